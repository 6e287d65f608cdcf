package client

import (
	"cmp"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
	"github.com/derethkit/derethkit/runtime/internal/sim/steer"
)

// Kind is what an object is.
type Kind string

// The kinds of object.
const (
	KindPlayer    Kind = "player"
	KindCreature  Kind = "creature" // a monster or a townsman
	KindDoor      Kind = "door"
	KindPortal    Kind = "portal"
	KindLifestone Kind = "lifestone"
	KindCorpse    Kind = "corpse"
	KindOther     Kind = "other"
)

// Object is something in the world that a player could select, other than the player itself, at one moment.
type Object struct {
	ID         wire.ObjectID
	Name       string // without control characters
	Kind       Kind
	Class      uint32 // the server's weenie class id
	Position   space.Position
	Attackable bool
	Dead       bool
	Open       bool // of a door
}

// Player is the client's own character at one moment.
type Player struct {
	ID       wire.ObjectID // 0 offline
	Name     string
	Position space.Position
	Vitals   Vitals
	Grounded bool
	// Ready is whether it can act: it is in the world, alive and not in portal space.
	Ready     bool
	Attacking bool
}

// Distance returns the metres between two positions, which may be in different landblocks.
func Distance(a, b space.Position) float32 { return steer.Toward(a, b).Len() }

// Player returns the player as it is now.
func (c *Client) Player() Player {
	g, session := c.inside.Game, c.inside.Session
	p := Player{Position: c.position(), Vitals: c.vitals, Grounded: g.Status().Grounded, Ready: c.ready()}
	if session != nil && session.Objects.Player() != nil {
		p.ID, p.Name, p.Attacking = session.Objects.Player().ID, chat.OneLine(session.Objects.Player().Name()), session.Attacking
	}
	return p
}

// position is the body's, where a window draws the player a little in the past.
func (c *Client) position() space.Position {
	if walker := c.inside.Game.Walker(); walker != nil {
		return walker.Body().Position
	}
	return c.inside.Game.Player
}

// Objects returns all that have appeared and not left, as they are now, the nearest first.
func (c *Client) Objects() []Object {
	objects, here := make([]Object, 0, len(c.objects)), c.position()
	for _, s := range c.objects {
		objects = append(objects, s.describe())
	}
	slices.SortFunc(objects, func(a, b Object) int {
		return cmp.Or(cmp.Compare(Distance(here, a.Position), Distance(here, b.Position)), cmp.Compare(a.ID, b.ID))
	})
	return objects
}

// Object returns one of the Objects, or false.
func (c *Client) Object(id wire.ObjectID) (Object, bool) {
	if s := c.objects[id]; s != nil {
		return s.describe(), true
	}
	return Object{}, false
}

func (s *sighting) describe() Object {
	o := s.source
	if o.Name() != s.name {
		s.name, s.plain = o.Name(), chat.OneLine(o.Name())
	}
	return Object{
		ID: o.ID, Name: s.plain, Kind: kindOf(o), Class: o.Weenie.Class, Position: o.Position(),
		Attackable: o.IsAttackable(), Dead: o.IsDead(), Open: o.IsDoor() && o.Physics.State&wire.StateEthereal != 0,
	}
}

func kindOf(o *entity.Object) Kind {
	switch {
	case o.IsPlayer():
		return KindPlayer
	case o.IsCorpse():
		return KindCorpse
	case o.IsCreature():
		return KindCreature
	case o.IsDoor():
		return KindDoor
	case o.IsPortal():
		return KindPortal
	case o.IsLifestone():
		return KindLifestone
	}
	return KindOther
}
