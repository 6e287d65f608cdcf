package state

import (
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
)

type socialKeys struct {
	Fellowship *fellowship `json:"fellowship"`
	Allegiance *allegiance `json:"allegiance"`
	Friends    []friend    `json:"friends"`
	Titles     []uint32    `json:"titles"`
	Title      uint32      `json:"title"`
}

type fellowship struct {
	Name            string        `json:"name"`
	Leader          wire.ObjectID `json:"leader"`
	ShareExperience bool          `json:"share_experience"`
	EvenShares      bool          `json:"even_shares"`
	Open            bool          `json:"open"`
	Locked          bool          `json:"locked"`
	Members         []fellow      `json:"members"`
}

type fellow struct {
	ID    wire.ObjectID `json:"id"`
	Name  string        `json:"name"`
	Level int           `json:"level"`
}

type allegiance struct {
	Monarch wire.ObjectID   `json:"monarch"`
	Patron  wire.ObjectID   `json:"patron,omitempty"`
	Vassals []wire.ObjectID `json:"vassals"`
	Rank    int             `json:"rank"`
	Size    int             `json:"size"`
}

type friend struct {
	ID     wire.ObjectID `json:"id"`
	Online bool          `json:"online"`
}

func socialKeysOf(c *client.Client) socialKeys {
	keys := socialKeys{Fellowship: fellowshipOf(c.Fellowship()), Allegiance: allegianceOf(c.Allegiance()), Friends: []friend{}, Titles: []uint32{}}
	for _, f := range c.Friends() {
		keys.Friends = append(keys.Friends, friend{f.ID, f.Online})
	}
	for _, title := range c.Titles() {
		keys.Titles = append(keys.Titles, title.ID)
		if title.Shown {
			keys.Title = title.ID
		}
	}
	return keys
}

func fellowshipOf(f client.Fellowship) *fellowship {
	if len(f.Members) == 0 {
		return nil
	}
	keys := &fellowship{f.Name, f.Leader, f.ShareExperience, f.EvenShares, f.Open, f.Locked, nil}
	for _, member := range f.Members {
		keys.Members = append(keys.Members, fellow{member.ID, member.Name, member.Level})
	}
	return keys
}

func allegianceOf(a client.Allegiance) *allegiance {
	if a.Monarch == nil {
		return nil
	}
	keys := &allegiance{Monarch: a.Monarch.ID, Vassals: []wire.ObjectID{}, Rank: a.Rank, Size: a.Size}
	if a.Patron != nil {
		keys.Patron = a.Patron.ID
	}
	for _, vassal := range a.Vassals {
		keys.Vassals = append(keys.Vassals, vassal.ID)
	}
	return keys
}
