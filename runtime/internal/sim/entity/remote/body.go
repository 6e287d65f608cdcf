// Package remote moves a creature whose place a server decides: by its animation between updates, and towards each
// update as it comes. docs/internals/objects.md has the rules. It knows no clock; time is passed in.
package remote

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
	"github.com/derethkit/derethkit/runtime/internal/sim/steer"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

const (
	// snapRange is the distance from the player beyond which a body snaps to each update, in metres.
	snapRange = 96
	// A snap shorter than maxSmoothDistance is smoothed when drawing. The offset decays at smoothingRate a second.
	maxSmoothDistance, smoothingRate = 2, 12
	// maxPlaceShift is how many metres placement may shift a body. Beyond that it moves without collision instead.
	maxPlaceShift = 1
	// presumeTime is a little more than the second that a moving player lets pass between updates.
	presumeTime = 1.5
)

// Body is one creature. It belongs to one goroutine.
type Body struct {
	// What Drawn reads in each frame comes first, to lie in few lines of memory.
	moved                 mgl32.Vec3 // in the latest tick
	smoothing             mgl32.Vec3 // what remains of a smoothed snap
	turned, smoothingTurn float64    // the same two for the heading
	heading               float64
	body                  physics.Body
	collider              physics.Collider // of body

	world    *world.World
	solids   *physics.World
	animator *motion.Animator // nil if it has none
	scale    float64

	// simulated is whether the body is in the physics. Otherwise it keeps its height over the terrain.
	simulated bool
	// placeFailed is set once the physics has had its landblock and found no room.
	placeFailed bool
	ground      *space.Ground
	groundCell  space.CellID // where ground was last looked for

	gait    motion.Gait
	runRate float64 // 0 until it is seen to run
	control steer.Control
	// presumedFor is how many more seconds on the ground a presumed gait lasts, or 0. See PresumeMoving.
	presumedFor float64
	wasAirborne bool // as last given to the animator

	// The movement that has accumulated since the last tick.
	rootMotion mgl64.Vec2
	turn       float64
	pull       mgl32.Vec3
	jump       mgl32.Vec3

	queue      queue
	lastUpdate space.Position // the last position that was accepted
	speed      speedEstimator

	velocity mgl32.Vec3
}

// New returns a body at a position, which must be finite.
func New(w *world.World, solids *physics.World, f *physics.Collider, a *motion.Animator, scale float32, at space.Position) *Body {
	b := &Body{world: w, solids: solids, animator: a, scale: float64(scale), collider: *f.IgnoringCreatures()}
	b.body.Collider = &b.collider
	b.queue.nodes = make([]space.Position, 0, usualNodes)
	b.reset(at)
	return b
}

// SetWorld has the body read the ground from another world.
func (b *Body) SetWorld(w *world.World) { b.world, b.groundCell, b.placeFailed = w, 0, false }

// Position returns where the body is as of the latest tick.
func (b *Body) Position() space.Position { return b.body.Position }

// PendingPosition is Position with the pull and the turn that wait for the next tick, so that a pilot does not ask for them twice.
func (b *Body) PendingPosition() space.Position {
	at := b.body.Position
	at.Origin, at.Orientation = at.Origin.Add(b.pull), exact.Heading(b.heading+b.turn)
	return at
}

// Grounded reports whether it is on its feet.
func (b *Body) Grounded() bool { return b.body.GroundState == physics.Grounded }

// Velocity returns how fast the latest tick moved the body, walking included.
func (b *Body) Velocity() mgl32.Vec3 { return b.velocity }

// Drawn returns the interpolated position, a fraction of the latest tick in the past.
func (b *Body) Drawn(behind float64) space.Position {
	at := b.body.Position
	for i := range at.Origin {
		at.Origin[i] = at.Origin[i] - b.moved[i]*float32(behind) + b.smoothing[i]
	}
	if back := b.smoothingTurn - b.turned*behind; back != 0 {
		at.Orientation = exact.Heading(b.heading + back)
	}
	return at
}

// Place puts the body at a position at once. It goes on with its motion from there.
func (b *Body) Place(at space.Position) {
	from, heading := b.body.Position, b.heading
	b.reset(at)
	if back := physics.Toward(b.body.Position, from).Add(b.smoothing); back.Len() < maxSmoothDistance {
		b.smoothing, b.smoothingTurn = back, math.Remainder(heading+b.smoothingTurn-b.heading, 360)
	} else {
		b.moved, b.smoothing, b.turned, b.smoothingTurn = mgl32.Vec3{}, mgl32.Vec3{}, 0, 0
	}
}

func (b *Body) reset(at space.Position) {
	b.queue.clear()
	b.speed.reset()
	b.heading, b.lastUpdate, b.jump = at.Heading(), at, mgl32.Vec3{}
	at.Orientation = exact.Heading(b.heading)
	b.body, b.simulated, b.placeFailed = physics.Body{Collider: b.body.Collider, Position: at, GroundState: physics.Grounded}, false, false
	b.placeInPhysics()
}

// placeInPhysics hands the body to the physics, if that has its landblock.
func (b *Body) placeInPhysics() {
	if !b.solids.Has(b.body.Cell.Landblock()) {
		return
	}
	placed, err := physics.Place(b.solids, b.body.Collider, b.body.Position)
	if shift := physics.Toward(b.body.Position, placed.Position); err == nil && exact.Hypot(shift[0], shift[1]) <= maxPlaceShift {
		b.body, b.simulated = placed, true
	}
	b.placeFailed = !b.simulated
}

// Update takes a position from the server that is not a teleport. A body far from the player snaps to it.
func (b *Body) Update(at space.Position, grounded bool, player space.Position) {
	switch {
	case !grounded:
		b.speed.invalidate()
	case b.placeFailed, physics.Toward(player, b.body.Position).Len() >= snapRange,
		physics.Toward(b.queue.tail(b.body.Position), at).Len() > snapDistance(b.body.Cell):
		b.Place(at)
	default:
		if b.presumedFor > 0 && physics.Toward(b.lastUpdate, at).Len() > reachedDistance {
			b.presumedFor = presumeTime
		}
		b.lastUpdate = at
		b.speed.observe(at)
		if physics.Toward(b.body.Position, at).Len() > reachedDistance {
			b.queue.push(at)
			return
		}
		b.queue.clear()
		b.face(at.Heading())
	}
}

// face adopts the server's heading, unless the body is steering, and draws the turn over a few frames.
func (b *Body) face(heading float64) {
	if b.control.Status != steer.Steering {
		b.smoothingTurn = math.Remainder(b.smoothingTurn+b.heading-heading, 360)
		b.heading, b.body.Orientation = heading, exact.Heading(heading)
	}
}

// Launch gives the body a velocity in the world's axes, as for a jump.
func (b *Body) Launch(velocity mgl32.Vec3) {
	if b.simulated && exact.Finite(velocity.LenSqr()) {
		b.jump = velocity
		b.speed.invalidate()
	}
}
