package entity

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/steer"
)

const (
	// missileRadius is that of the sphere, resting on its origin, by which a flying thing meets the world.
	missileRadius = 0.05
	// longestFlight is when ACE gives up on a missile, in seconds.
	longestFlight = 30
)

// flight is the motion of something that is not a creature.
type flight struct {
	velocity, omega mgl32.Vec3
	seconds         float64
}

// launch starts a jump or a flight. A velocity of zero ends a flight.
func (o *Object) launch(velocity, omega mgl32.Vec3) {
	speed := velocity.Len()
	if !o.inWorld || o == o.table.player || !exact.Finite(speed, omega.Len()) {
		return
	}
	if speed > physics.MaxSpeed {
		velocity = velocity.Mul(physics.MaxSpeed / speed)
	}
	switch {
	case o.body != nil:
		if velocity[2] <= 0 {
			return
		}
		o.body.Launch(velocity)
		if o.lull > 0 {
			o.lull = 0
			o.body.Presume()
		}
	case speed == 0:
		o.flight = nil
	default:
		o.unblock()
		o.flight = &flight{velocity: velocity, omega: omega}
		o.align()
	}
}

// fly runs in every frame, so a missile needs no smoothing. It passes through creatures: the server says what it hit.
func (o *Object) fly(seconds float64) {
	f, dt := o.flight, float32(seconds)
	move := f.velocity.Mul(dt)
	if o.in(wire.StateGravity) {
		move[2] -= physics.Gravity * dt * dt / 2
		f.velocity[2] = max(f.velocity[2]-physics.Gravity*dt, -physics.MaxSpeed)
	}
	from := o.at
	from.Origin[2] += missileRadius
	to, err := physics.SweepSphere(o.table.solids, from, move, missileRadius)
	inWorld := true
	if err != nil { // there is no collision here
		to.Cell, to.Origin = from.Cell, from.Origin.Add(move)
		to, inWorld = to.Rebased()
	}
	f.seconds += seconds
	if !inWorld || f.seconds > longestFlight {
		o.flight = nil
		return
	}
	o.at.Cell, o.at.Origin = to.Cell, to.Origin.Sub(mgl32.Vec3{0, 0, missileRadius})
	if spin := f.omega.Len(); spin > 0 {
		o.at.Orientation = exact.Unit(mgl32.QuatRotate(spin*dt, f.omega.Mul(1/spin)).Mul(o.at.Orientation))
	}
	const rounding = 0.005
	o.align()
	if steer.Toward(from, to).Sub(move).Len() > rounding {
		o.flight = nil
	}
}

// align points an arrow along its path.
func (o *Object) align() {
	if o.in(wire.StateAlignPath) {
		x, y, z := float64(o.flight.velocity[0]), float64(o.flight.velocity[1]), float64(o.flight.velocity[2])
		yaw, pitch := float32(-math.Atan2(x, y)), float32(math.Atan2(z, math.Hypot(x, y)))
		o.at.Orientation = mgl32.QuatRotate(yaw, mgl32.Vec3{0, 0, 1}).Mul(mgl32.QuatRotate(pitch, mgl32.Vec3{1, 0, 0}))
	}
}
