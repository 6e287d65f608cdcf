package entity

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity/remote"
)

// maxDistance is far beyond any dungeon's distance from its landblock, in metres.
const maxDistance = 10_000

// Usable normalises a position from the network, and reports whether it is valid. Refused counts those that are not.
func (t *Table) Usable(at space.Position) (space.Position, bool) {
	block := at.Cell.Landblock()
	_, onMap := space.LandblockAt(block.X(), block.Y())
	validCell := onMap && (at.Cell.Indoors() || at.Cell.Outdoors())
	ok := validCell && at.Origin.Len() <= maxDistance && exact.Finite(at.Orientation.Dot(at.Orientation))
	if ok {
		at.Orientation = exact.Unit(at.Orientation)
		at, ok = at.Rebased()
	}
	if !ok {
		t.Refused++
		return space.Position{}, false
	}
	return at, true
}

// resetPosition puts the object at a position, at rest, or takes it out of the world.
func (o *Object) resetPosition(at space.Position, inWorld bool) {
	t := o.table
	o.removeObstacle()
	o.reported, o.at, o.inWorld, o.body, o.dynamics, o.stopDelay = at, at, inWorld, nil, nil, 0
	o.extraDelay = 0
	if inWorld && o.collider != nil && o != t.player {
		o.body = remote.New(t.world, t.solids, o.collider, o.animator, o.Physics.Scale, at)
	}
}

// applyPosition takes an UpdatePosition, and reports whether that brought the object into the world.
func (o *Object) applyPosition(m *wire.UpdatePosition) (entered bool) {
	t, stamps := o.table, &o.Physics.Stamps
	if !m.PositionStamp.Newer(stamps.Position) || stamps.Teleport.Newer(m.TeleportStamp) {
		return false
	}
	at, ok := t.Usable(m.Position)
	if !ok {
		return false
	}
	stamps.Position, entered, o.server.velocity = m.PositionStamp, !o.inWorld, m.Velocity
	teleported, forced := advanceStamp(&stamps.Teleport, m.TeleportStamp), advanceStamp(&stamps.ForcePosition, m.ForcePositionStamp)
	if entered {
		o.Weenie.Container, o.Weenie.Wielder, o.Weenie.WieldedSlots = 0, 0, 0
		o.removeFromWorld(0, 0, m.Placement)
	}
	newCell := at.Cell != o.reported.Cell
	o.reported = at
	switch {
	case o == t.player:
		o.inWorld = true
		if teleported || entered {
			t.notifyPlaced(o, Teleported)
		} else if forced {
			t.notifyPlaced(o, Forced)
		}
		if newCell {
			t.removeExpired()
		}
	case o.body == nil:
		var omega mgl32.Vec3 // the message has none, so a spin goes on
		if o.dynamics != nil {
			omega = o.dynamics.omega
		}
		o.resetPosition(at, true)
		o.launch(m.Velocity, omega)
	case teleported || forced || o.expired:
		o.body.Place(at)
	default: // ACE's velocity lags a landing, so only a VectorUpdate launches a creature
		o.body.Update(at, m.Flags&wire.PositionGrounded != 0, t.at)
	}
	return entered
}

// doorGrace is for how many seconds a new obstacle stays ethereal if it overlaps the player, whose drawn position lags.
const doorGrace = 0.2

// updateObstacle brings the object's obstacle in the physics up to date with its position and state.
func (o *Object) updateObstacle(dt float64) {
	if o.shape == nil || !o.inWorld || o == o.table.player {
		return
	}
	t := o.table
	solid := !o.hasState(wire.StateEthereal|wire.StateHidden|wire.StateMissile) && (o.dynamics == nil || !o.dynamics.displaced)
	if o.body != nil {
		if o.creature == nil {
			o.creature = t.solids.AddCreature(o.shape, o.Physics.Scale)
		}
		o.creature.Move(o.body.Position(), solid && (!o.IsPlayer() || o.canFightPlayer()))
		return
	}
	if solid && o.solid == nil {
		o.solid, _ = t.solids.AddSolid(physics.SolidOptions{Shape: o.shape, At: o.at, Scale: o.Physics.Scale}) // all three were checked
	}
	if o.solid == nil {
		return
	}
	if solid && o.solidFor < doorGrace && t.player != nil {
		solid = !o.solid.Overlaps(physics.Body{Collider: t.player.collider, Position: t.at})
	}
	o.solidFor += dt
	if !solid {
		o.solidFor = 0
	}
	o.solid.SetEthereal(!solid)
}

// Touches reports whether a body overlaps the object's obstacle.
func (o *Object) Touches(b physics.Body) bool {
	return o.solid != nil && o.solid.Overlaps(b) || o.creature != nil && o.creature.Overlaps(b)
}

func (o *Object) removeObstacle() {
	if o.solid != nil {
		o.table.solids.RemoveSolid(o.solid)
	}
	if o.creature != nil {
		o.table.solids.RemoveCreature(o.creature)
	}
	o.solid, o.creature, o.solidFor = nil, nil, 0
}
