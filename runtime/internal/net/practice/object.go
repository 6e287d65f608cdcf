package practice

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

const firstDynamicID wire.ObjectID = 0x80000000

// object is anything in the world. Its ObjectCreate is kept up to date, stamps included.
type object struct {
	wire.ObjectCreate
	server  *Server
	visuals visuals
	radius  float32
	held    []*object
	deleted bool

	actions uint16
	task    task
	onTick  func()        // nil unless the server moves the object
	onUse   func(*player) // nil if it cannot be used
	onClose func()        // may be nil
	monster *monster      // nil if it cannot be attacked
	item    *item         // nil if it cannot be carried
	holds   *container    // nil if it holds nothing
}

func (s *Server) newID() wire.ObjectID {
	s.lastID = max(s.lastID+1, firstDynamicID)
	return s.lastID
}

// newObject creates an object. Server.add puts it into the world.
func (s *Server) newObject(id wire.ObjectID, v visuals, at space.Position, state wire.PhysicsState, weenie wire.WeenieDesc) *object {
	o := &object{server: s, visuals: v, radius: 0.5, actions: 1} // ACE numbers the first action 2
	o.Object, o.Model, o.Weenie, o.Weenie.Icon = id, v.model, weenie, v.icon
	o.Physics = wire.PhysicsDesc{
		State: state, Position: at, Setup: v.setup, MotionTable: v.motions, SoundTable: v.sounds, ScriptTable: v.scripts, Scale: v.scale,
	}
	if v.motions == 0 {
		o.Physics.Placement = resting
	} else {
		o.Physics.Movement = new(stateMotion(motion.NonCombat, motion.Ready))
	}
	if shape, _ := cache.Lookup[cache.Collision](s.world.Cache, v.setup); shape != nil && shape.Radius > 0 && shape.Radius < 10 {
		o.radius = shape.Radius * v.scale
	}
	return o
}

func (s *Server) add(o *object) *object {
	s.objects = append(s.objects, o)
	return o
}

// remove deletes an object and tells the players who know of it. A player is not told of its own deletion.
func (s *Server) remove(o *object) {
	o.deleted = true
	s.objects = slices.DeleteFunc(s.objects, func(other *object) bool { return other == o })
	for _, p := range s.players {
		if _, known := p.known[o]; known {
			delete(p.known, o)
			p.send(&wire.ObjectDelete{Object: o.Object, InstanceStamp: o.Physics.Stamps.Instance})
			for _, held := range o.held {
				p.send(&wire.ObjectDelete{Object: held.Object})
			}
		}
	}
}

func (s *Server) object(id wire.ObjectID) *object {
	if i := slices.IndexFunc(s.objects, func(o *object) bool { return o.Object == id }); i >= 0 {
		return s.objects[i]
	}
	return nil
}

func (o *object) name() string       { return o.Weenie.Name }
func (o *object) at() space.Position { return o.Physics.Position }

// broadcast sends messages to every player who knows of the object, and to the object itself if it is a player.
func (o *object) broadcast(messages ...wire.Message) {
	for _, p := range o.server.players {
		if _, known := p.known[o]; known || p.object == o {
			p.send(messages...)
		}
	}
}

func (o *object) setState(state wire.PhysicsState) {
	stamps := &o.Physics.Stamps
	o.Physics.State = state
	stamps.State++
	o.broadcast(&wire.SetState{Object: o.Object, State: state, InstanceStamp: stamps.Instance, StateStamp: stamps.State})
}

func (o *object) positionUpdate(grounded bool) *wire.UpdatePosition {
	stamps := &o.Physics.Stamps
	stamps.Position++
	m := &wire.UpdatePosition{
		Object: o.Object, Position: o.at(), InstanceStamp: stamps.Instance, PositionStamp: stamps.Position,
		TeleportStamp: stamps.Teleport, ForcePositionStamp: stamps.ForcePosition,
	}
	if grounded {
		m.Flags = wire.PositionGrounded
	}
	return m
}

func (o *object) sound(kind wire.SoundType, volume float32) {
	o.broadcast(&wire.Sound{Object: o.Object, Type: kind, Volume: volume})
}

func blocksApart(a, b space.Position) int {
	from, to := a.Cell.Landblock(), b.Cell.Landblock()
	return max(from.X()-to.X(), to.X()-from.X(), from.Y()-to.Y(), to.Y()-from.Y())
}

// edgeDistance returns the metres between two objects' sides.
func (o *object) edgeDistance(other *object) float32 {
	return physics.Toward(o.at(), other.at()).Len() - o.radius - other.radius
}

// angleTo returns the degrees, clockwise and from -180 to 180, by which the object must turn to face a position.
func (o *object) angleTo(to space.Position) float64 {
	return math.Remainder(physics.Bearing(physics.Toward(o.at(), to).Vec2())-o.at().Heading(), 360)
}

func facing(heading float64) mgl32.Quat { return exact.Turn(mgl32.Vec3{0, 0, -1}, heading) }
