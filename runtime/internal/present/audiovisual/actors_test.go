//go:build cgo

package audiovisual_test

import (
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/present/audiovisual"
	"github.com/derethkit/derethkit/runtime/internal/present/effects"
	"github.com/derethkit/derethkit/runtime/internal/present/viewpoint"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

func TestAHeldItemPlaysItsEffectsAndAnswersItsHoldersHooks(t *testing.T) {
	const item, rightHand, mostParts = 0x7F000001, 1, 64
	r := clienttest.New(t, baked.World(t, worldtest.Demo(t)))
	c := r.Join("Wren")
	s, err := audiovisual.New(c, viewpoint.New(c.Scene()), audiovisual.Options{})
	r.Do(err)
	defer func() { r.Do(s.Close()) }()
	receive := func(m wire.Message) {
		r.Server.Send("Wren", m)
		r.Run(time.Second)
		r.Do(s.Step(1))
	}
	isHeld := func(actor *effects.Actor) bool {
		for part := range mostParts {
			if s.ActorOf(c.Scene().Objects.Player()).Held(part) == actor {
				return true
			}
		}
		return false
	}

	create := &wire.ObjectCreate{Object: item}
	create.Physics.Setup = c.Scene().Objects.Get(r.Find(c, practice.Door).ID).Physics.Setup
	create.Physics.Parent, create.Physics.ParentLocation = c.Player().ID, rightHand
	receive(create)
	object := c.Scene().Objects.Get(item)
	actor := s.ActorOf(object)
	if actor == nil || !isHeld(actor) {
		t.Fatalf("the item's actor is %v, and no part of the player holds it", actor)
	}
	receive(&wire.ObjectDelete{Object: item})
	if s.ActorOf(object) != nil || isHeld(actor) {
		t.Error("the actor outlasts its item")
	}
}
