package client

import (
	"errors"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
)

// RecallPlace is somewhere that a server takes a character on request.
type RecallPlace int

// The places.
const (
	ToLifestone RecallPlace = iota + 1
	ToMarketplace
	ToHouse
	ToMansion  // the monarch's villa or mansion
	ToHometown // the allegiance's
	ToPKArena
	ToPKLiteArena
)

// Recall teleports the character after a gesture of some seconds, which going away spoils. It ends on arrival.
type Recall struct {
	To RecallPlace `oneof:"lifestone marketplace house mansion hometown pk_arena pk_lite_arena"`
}

func (a Recall) start(c *Client, r *Request) error {
	request := map[RecallPlace]wire.Message{
		ToLifestone: new(wire.TeleToLifestone), ToMarketplace: new(wire.TeleToMarketplace), ToHouse: new(wire.TeleToHouse),
		ToMansion: new(wire.TeleToMansion), ToHometown: new(wire.RecallAllegianceHometown),
		ToPKArena: new(wire.TeleToPKArena), ToPKLiteArena: new(wire.TeleToPKLiteArena),
	}[a.To]
	if request == nil {
		return invalid("there is no place %d to recall to", a.To)
	}
	if err := c.requireReadyOnline(); err != nil {
		return err
	}
	r.takeBody()
	r.root().releaseBody() // the server goes on with a recall whatever the player does next
	c.movement.halt()
	r.sendThen(func(said reaction) { awaitRecall(r, said) }, request)
	return nil
}

func awaitRecall(r *Request, said reaction) {
	const movedTooFar wire.ErrorCode = 0x498
	const longest = 45 * time.Second // ACE's gestures take up to 15
	if objection := said.objectionAbout("attuned", "no such place"); objection != nil {
		r.refuse(objection)
		return
	}
	c, teleported := r.c, false
	r.timeOutAfter(longest, errors.New("the recall did not take place; try again"))
	r.onMessage = func(message wire.Message) {
		if m, isCode := message.(*wire.WeenieError); isCode && m.Code == movedTooFar {
			r.refuse(refusalIn(m))
		}
	}
	r.onStep = func() {
		teleported = teleported || c.arrival.inPortal
		switch {
		case c.character.isDead():
			r.interrupt(errors.New("the character died"))
		case teleported && !c.arrival.inPortal:
			r.complete()
		}
	}
}

func recallAPI() []Entry {
	return []Entry{action("recall", "Recalls to a place, and waits for the arrival.", Recall{ToLifestone}, RateRequest)}
}
