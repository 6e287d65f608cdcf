package state

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"github.com/derethkit/derethkit/formats/wire"
)

type socialTruth struct {
	Fellowship *struct {
		Name         string
		Leader       uint32
		Shares       bool `json:"share_xp"`
		Even         bool `json:"even_share"`
		Open, Locked bool
		Members      []struct {
			GUID  uint32
			Name  string
			Level int
		}
	}
	Allegiance *struct {
		Monarch, Patron uint32
		Vassals         []uint32
		Rank, Members   int
	}
	Friends []struct {
		GUID   uint32
		Online bool
	}
	Titles []uint32
	Title  uint32
}

func (truth socialTruth) keys() socialKeys {
	keys := socialKeys{Titles: slices.Sorted(slices.Values(truth.Titles)), Title: truth.Title}
	if f := truth.Fellowship; f != nil {
		keys.Fellowship = &fellowship{f.Name, wire.ObjectID(f.Leader), f.Shares, f.Even, f.Open, f.Locked, nil}
		for _, m := range f.Members {
			keys.Fellowship.Members = append(keys.Fellowship.Members, fellow{wire.ObjectID(m.GUID), m.Name, m.Level})
		}
		slices.SortFunc(keys.Fellowship.Members, func(a, b fellow) int { return cmp.Compare(a.Name, b.Name) })
	}
	if a := truth.Allegiance; a != nil {
		keys.Allegiance = &allegiance{Monarch: wire.ObjectID(a.Monarch), Patron: wire.ObjectID(a.Patron), Rank: a.Rank, Size: a.Members}
		for _, id := range a.Vassals {
			keys.Allegiance.Vassals = append(keys.Allegiance.Vassals, wire.ObjectID(id))
		}
	}
	for _, f := range truth.Friends {
		keys.Friends = append(keys.Friends, friend{wire.ObjectID(f.GUID), f.Online})
	}
	return keys
}

func TestSocialStateEqualsTheServersTruth(t *testing.T) {
	eachCheckpoint(t, func(t *testing.T, at checkpoint, truth socialTruth) {
		compare := func(what string, got, want any) {
			if fmt.Sprint(got) != fmt.Sprint(want) {
				t.Errorf("%s:\n got %v\nwant %v", what, got, want)
			}
		}
		got, want := at.line, truth.keys()
		compare("fellowship", got.Fellowship, want.Fellowship)
		compare("friends", got.Friends, want.Friends)
		compare("titles", got.Titles, want.Titles)
		compare("the title shown", got.Title, want.Title)
		if !at.isUntold("allegiance", 0) {
			compare("allegiance", got.Allegiance, want.Allegiance)
		}
	})
}
