package client

import (
	"time"

	"github.com/derethkit/derethkit/formats/wire"
)

// standing is the few properties of the character that the social commands need.
type standing struct {
	base
	away       bool
	possessive string // "his", "her" or ""
}

func (f *standing) reset() { *f = standing{base: f.base} }

func (f *standing) isOwn(h wire.QualityHeader) bool {
	return h.Object == 0 || h.Object == f.c.connection.character
}

func (f *standing) received(message wire.Message) {
	const genderProperty wire.IntProperty = 113
	switch m := message.(type) {
	case *wire.PlayerDescription:
		gender, _ := m.Properties.Ints.Get(genderProperty)
		f.possessive = map[int32]string{1: "his", 2: "her"}[gender]
		f.away, _ = m.Properties.Bools.Get(wire.BoolAway)
	case *wire.UpdateBool:
		if m.Property == wire.BoolAway && f.isOwn(m.QualityHeader) {
			f.away = m.Value
		}
	}
}

// Away reports whether the player is marked as away from the keyboard.
func (c *Client) Away() bool { return c.standing.away }

// SetAway marks the player as away from the keyboard, or as back.
type SetAway struct {
	On      bool
	Message string `api:",optional" help:"what those who send a tell are told; by default the last one"`
}

func (a SetAway) start(c *Client, r *Request) error {
	text, err := c.outgoing(a.Message)
	if err != nil {
		return err
	}
	if text != "" {
		c.send(&wire.SetAwayMessage{Text: text})
	}
	r.demand(func() bool { return c.Away() == a.On }, &wire.SetAwayMode{Away: a.On})
	return nil
}

// EnterPKLite makes the character a player killer lite, who can fight others of that kind and loses nothing by dying.
type EnterPKLite struct{}

func (EnterPKLite) start(c *Client, r *Request) error {
	const gestureTime = 20 * time.Second
	if err := c.requireReadyOnline(); err != nil {
		return err
	}
	r.sendThen(func(said reaction) {
		if said.refusal != nil {
			r.refuse(said.refusal)
		}
		r.timeOutAfter(gestureTime, errNoAnswer)
		r.onStep = func() {
			if self := c.table.Player(); self != nil && self.Weenie.Flags&wire.DescriptionPKLite != 0 {
				r.complete()
			}
		}
	}, new(wire.EnterPKLite))
	return nil
}

func standingAPI() []Entry {
	return []Entry{
		action("set_away", "Marks the player as away from the keyboard, or as back.", SetAway{}, RateRequest),
		action("enter_pk_lite", "Makes the character a player killer lite.", EnterPKLite{}, RateRequest),
		getter("away", "Whether the player is marked as away.", (*Client).Away),
	}
}
