package client

import (
	"errors"
	"fmt"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

// Selection is what the player has selected, and the event for a change in that or in its health.
type Selection struct {
	Object wire.ObjectID `help:"none if nothing is selected"` // 0 for nothing
	Name   string
	// Health is from 0 to 1. The server gives it for creatures, a moment after they are selected.
	Health    float32 `help:"from 0 to 1"`
	HasHealth bool    `help:"it is a creature, and the server has given its health"`
	Mana      float32 `help:"from 0 to 1"`
	HasMana   bool    `help:"it is one of the player's items, and holds mana"`
}

// EventName implements Event.
func (Selection) EventName() string { return "selection" }

func (s Selection) text() string {
	switch {
	case s.Object == 0:
		return "nothing"
	case s.HasHealth:
		return fmt.Sprintf("%v %s, health %.0f%%", s.Object, s.Name, 100*s.Health)
	}
	return fmt.Sprintf("%v %s", s.Object, s.Name)
}

// Selection returns what is selected.
func (c *Client) Selection() Selection { return c.selection.published }

type selection struct {
	base
	now, published Selection
}

func (s *selection) reset() { s.now = Selection{} }

func (s *selection) received(message wire.Message) {
	switch m := message.(type) {
	case *wire.UpdateHealth:
		if m.Object != 0 && m.Object == s.now.Object && m.Health >= 0 {
			s.now.Health, s.now.HasHealth = min(m.Health, 1), true
			s.publish()
		}
	case *wire.QueryItemManaResponse:
		if m.Item != 0 && m.Item == s.now.Object && m.Success && m.Mana >= 0 {
			s.now.Mana, s.now.HasMana = min(m.Mana, 1), true
			s.publish()
		}
	case *wire.PlayerTeleport:
		s.choose(0)
	}
}

func (s *selection) sent(message wire.Message) {
	switch m := message.(type) {
	case *wire.QueryHealth:
		if m.Target != 0 || s.isCreature() { // anything but a creature is sent as 0
			s.set(m.Target)
		}
	case *wire.TargetedMeleeAttack:
		s.set(m.Target)
	case *wire.TargetedMissileAttack:
		s.set(m.Target)
	}
}

func (s *selection) isCreature() bool {
	o := s.c.table.Get(s.now.Object)
	return o != nil && o.IsCreature()
}

func (s *selection) set(id wire.ObjectID) {
	if s.c.table.Get(id) == nil && s.c.description(id) == nil {
		id = 0
	}
	if id != s.now.Object {
		s.now = Selection{Object: id}
		s.publish()
	}
}

// choose selects an object, and has the server keep a creature's health up to date.
func (s *selection) choose(id wire.ObjectID) {
	if id == s.now.Object {
		return
	}
	s.set(id)
	if s.c.inventory.places.Owns(id) {
		s.c.send(&wire.QueryItemMana{Item: id})
	}
	if !s.isCreature() {
		id = 0
	}
	s.c.send(&wire.QueryHealth{Target: id})
}

// forget follows an object's leaving.
func (s *selection) forget(id wire.ObjectID) {
	if id == s.now.Object {
		s.set(0)
	}
}

// checkItem lets go of an item that is no longer at hand.
func (s *selection) checkItem() {
	if s.now.Object != 0 && !s.isCreature() && s.c.description(s.now.Object) == nil {
		s.set(0)
	}
}

func (s *selection) publish() {
	if w := s.c.description(s.now.Object); w != nil {
		s.now.Name = nameOf(w)
	} else if o := s.c.table.Get(s.now.Object); o != nil {
		s.now.Name = chat.OneLine(o.Name())
	}
	if s.now != s.published {
		s.published = s.now
		s.c.emit(s.now)
	}
}

func (s *selection) appendPresent(events []Event) []Event {
	if s.published.Object == 0 {
		return events
	}
	return append(events, s.published)
}

// Select chooses an object or an item, or with 0 none. For a creature it ends when the server has given its health.
type Select struct {
	Object wire.ObjectID `api:",optional" help:"by default nothing"`
}

func (a Select) start(c *Client, r *Request) error {
	if err := c.requireState(Playing); err != nil {
		return err
	}
	if a.Object != 0 {
		if _, err := c.findItem(a.Object); err != nil {
			return err
		}
	}
	s := &c.selection
	s.choose(a.Object)
	r.quiet = true
	r.onStep = func() {
		switch {
		case s.now.Object != a.Object:
			r.interrupt(errors.New("it is no longer selected"))
		case s.now.HasHealth || !s.isCreature():
			r.complete()
		}
	}
	r.onStep()
	return nil
}

func selectionAPI() []Entry {
	return []Entry{
		event("The selection has changed, or its health has.", Selection.text),
		action("select_object", "Selects an object or an item, or nothing. For a creature it ends once the health is known.", Select{}, RateRequest),
		getter("selection", "What is selected.", (*Client).Selection),
	}
}
