package entity

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
)

const (
	// immobile is the states in which an object neither moves nor spins. It keeps its velocity for when they end.
	immobile = wire.StateStatic | wire.StateFrozen | wire.StateHidden
	// maxElasticity is ACE's limit.
	maxElasticity = 0.1
	// settleDistance is how many metres an object may move before its obstacle is taken away until it rests.
	settleDistance = 0.01
)

// dynamics is the motion of an object that is not a creature. An object at rest has none.
type dynamics struct {
	velocity, omega mgl32.Vec3

	collider *physics.Collider // nil if its Setup has no spheres, which in ACE lets it spin but not move
	body     physics.Body      // the zero value until the object's landblock is loaded
	moved    mgl32.Vec3        // by the latest tick
	// displaced is set once the object has left the place where its obstacle stood.
	displaced  bool
	flightTime float64 // of a missile, in seconds
}

// launch gives an object a velocity and a spin. For a creature, only an upward velocity counts: it is a jump.
func (o *Object) launch(velocity, omega mgl32.Vec3) {
	speed := velocity.Len()
	if !o.inWorld || o == o.table.player || !exact.Finite(speed, omega.Len()) {
		return
	}
	if speed > physics.MaxSpeed {
		velocity = velocity.Mul(physics.MaxSpeed / speed)
	}
	if o.body == nil {
		o.startDynamics(velocity, omega)
		return
	}
	if velocity[2] <= 0 {
		return
	}
	o.body.Launch(velocity)
	if o.stopDelay > 0 {
		o.stopDelay = 0
		o.body.PresumeMoving()
	}
}

func (o *Object) startDynamics(velocity, omega mgl32.Vec3) {
	if o.dynamics != nil {
		o.stopDynamics()
	}
	falls := o.hasState(wire.StateGravity) && !o.hasState(immobile)
	if !falls && velocity.Len() == 0 && omega.Len() == 0 {
		return
	}
	o.dynamics = &dynamics{velocity: velocity, omega: omega}
	if o.hasState(wire.StateMissile) {
		o.dynamics.displaced = true
		o.removeObstacle()
	} else {
		o.dynamics.collider = o.ownCollider()
	}
	o.alignToPath()
}

// stopDynamics puts the object to rest. Its obstacle is then added anew, where it lies.
func (o *Object) stopDynamics() {
	if o.dynamics.displaced {
		o.removeObstacle()
	}
	o.dynamics = nil
}

// ownCollider returns nil if the object's Setup has no spheres that can be swept. load has reported any read error.
func (o *Object) ownCollider() *physics.Collider {
	w := o.table.world
	baked, _ := cache.Lookup[cache.Collision](w.Cache, o.Physics.Setup)
	if baked == nil || len(baked.Spheres) == 0 {
		return nil
	}
	collider, err := w.Library.Collider(o.Physics.Setup, o.Physics.Scale)
	if err != nil {
		return nil
	}
	return collider.IgnoringCreatures()
}

// replaceState sets the physics state, and restarts the object's dynamics if that may make it move differently.
func (o *Object) replaceState(state wire.PhysicsState) {
	changed := o.Physics.State ^ state
	o.Physics.State = state
	if changed&(immobile|wire.StateGravity|wire.StateMissile) == 0 || o.body != nil {
		return
	}
	var velocity, omega mgl32.Vec3
	if d := o.dynamics; d != nil {
		velocity, omega = d.velocity, d.omega
	}
	o.launch(velocity, omega)
}

// simulate advances an object that is not at rest by one frame, in which a tick of physics may be due.
func (o *Object) simulate(dt float64, tickDue bool) {
	if o.hasState(immobile) {
		return
	}
	d, active := o.dynamics, true
	if spin := d.omega.Len(); spin > 0 {
		o.at.Orientation = exact.Unit(mgl32.QuatRotate(spin*float32(dt), d.omega.Mul(1/spin)).Mul(o.at.Orientation))
	}
	switch {
	case o.hasState(wire.StateMissile):
		active = o.fly(dt)
	case tickDue: // a shorter step would gain so little speed from gravity that the physics takes it for rest
		active = o.stepBody(float32(o.table.pending)) || d.omega.Len() > 0
	}
	if !active {
		o.stopDynamics()
	}
}

// stepBody lets the object fall, bounce and slide for one tick, and reports whether it may move again.
func (o *Object) stepBody(dt float32) bool {
	d, solids := o.dynamics, o.table.solids
	d.moved = mgl32.Vec3{}
	if d.collider == nil {
		d.velocity = mgl32.Vec3{}
	}
	falling := d.collider != nil && o.hasState(wire.StateGravity) && d.body.GroundState != physics.Grounded
	if !falling && d.velocity.Len() == 0 {
		return false
	}
	if !solids.Has(o.at.Cell.Landblock()) {
		return true // it waits, or it would fall through the floor
	}
	body, err := o.sweepBody(dt)
	if err != nil { // its cell is not baked, or it has left the world
		d.collider = nil
		return true
	}
	d.body, d.velocity, d.moved = body, body.Velocity, physics.Toward(o.at, body.Position)
	o.at.Cell, o.at.Origin = body.Cell, body.Origin
	if body.GroundState == physics.Grounded {
		d.omega = mgl32.Vec3{}
	}
	if !falling && body.Collided && d.moved.Len() == 0 {
		d.velocity = mgl32.Vec3{} // it is stuck
	}
	if !d.displaced && physics.Toward(o.reported, o.at).Len() > settleDistance {
		d.displaced = true
		o.removeObstacle()
	}
	o.alignToPath()
	return true
}

func (o *Object) sweepBody(dt float32) (physics.Body, error) {
	d, solids := o.dynamics, o.table.solids
	body := d.body
	if body.Collider == nil {
		var err error
		body, err = physics.PlaceExactly(solids, d.collider, o.at) // the server has made sure that it fits
		if err != nil {
			return body, err
		}
	}
	body.Velocity, body.Orientation = d.velocity, o.at.Orientation
	if o.solid != nil {
		o.solid.SetEthereal(true) // or it would collide with itself; updateObstacle undoes this
	}
	material := o.material()
	return physics.Step(solids, body, physics.Input{Material: &material}, dt)
}

// material follows ACE in ignoring a friction outside 0 to 1, and in clamping the elasticity.
func (o *Object) material() physics.Material {
	p, m := &o.Physics, physics.DefaultMaterial()
	m.Weightless, m.Inelastic, m.LeavesEdges = !o.hasState(wire.StateGravity), o.hasState(wire.StateInelastic), !o.hasState(wire.StateEdgeSlide)
	hasFriction := p.Friction != 0 || p.Fields&wire.PhysicsHasFriction != 0
	if hasFriction && p.Friction >= 0 && p.Friction <= 1 {
		const maxDrag = 1000 // stops it in one tick, where a friction of 1 would give infinity
		m.Drag = min(-math.Log1p(-float64(p.Friction)), maxDrag)
	}
	hasElasticity := p.Elasticity != 0 || p.Fields&wire.PhysicsHasElasticity != 0
	if hasElasticity && exact.Finite(p.Elasticity) {
		m.Elasticity = mgl32.Clamp(p.Elasticity, 0, maxElasticity)
	}
	return m
}

// alignToPath points an object such as an arrow along its velocity.
func (o *Object) alignToPath() {
	v := o.dynamics.velocity
	if !o.hasState(wire.StateAlignPath) || o.hasState(immobile) || v.Len() == 0 {
		return
	}
	x, y, z := float64(v[0]), float64(v[1]), float64(v[2])
	yaw, pitch := float32(-math.Atan2(x, y)), float32(math.Atan2(z, math.Hypot(x, y)))
	o.at.Orientation = mgl32.QuatRotate(yaw, mgl32.Vec3{0, 0, 1}).Mul(mgl32.QuatRotate(pitch, mgl32.Vec3{1, 0, 0}))
}
