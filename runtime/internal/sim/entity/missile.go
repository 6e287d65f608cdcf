package entity

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/physics"
)

const (
	// missileRadius is that of the sphere, resting on its origin, by which a missile collides.
	missileRadius = 0.05
	// missileTimeout is when ACE destroys a missile, in seconds.
	missileTimeout = 30
)

// fly moves a missile, and reports whether it is still in flight. It runs in every frame, so a missile needs no
// interpolation. It passes through creatures: the server says what it hit.
func (o *Object) fly(seconds float64) bool {
	d, dt := o.dynamics, float32(seconds)
	d.moved = mgl32.Vec3{}
	d.flightTime += seconds
	move := d.velocity.Mul(dt)
	if o.hasState(wire.StateGravity) {
		move[2] -= physics.Gravity * dt * dt / 2
		d.velocity[2] = max(d.velocity[2]-physics.Gravity*dt, -physics.MaxSpeed)
	}
	from := o.at
	from.Origin[2] += missileRadius
	to, err := physics.SweepSphere(o.table.solids, from, move, missileRadius)
	inWorld := true
	if err != nil { // there is no collision here
		to.Cell, to.Origin = from.Cell, from.Origin.Add(move)
		to, inWorld = to.Rebased()
	}
	if !inWorld || d.flightTime > missileTimeout {
		return false
	}
	o.at.Cell, o.at.Origin = to.Cell, to.Origin.Sub(mgl32.Vec3{0, 0, missileRadius})
	o.alignToPath()
	const rounding = 0.005
	return physics.Toward(from, to).Sub(move).Len() <= rounding
}
