package remote

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
)

// Tick moves the body through the time of the frames that it has animated since the last one.
func (b *Body) Tick(seconds float64) {
	switch {
	case !b.solids.Has(b.body.Cell.Landblock()):
		b.simulated, b.placeFailed, b.body.GroundState, b.body.Velocity = false, false, physics.Grounded, mgl32.Vec3{}
	case !b.simulated && !b.placeFailed:
		b.placeInPhysics()
	}
	dt, from := float32(seconds), b.body.Position
	if b.control.Stuck {
		b.turn = math.Remainder(b.control.Face-b.heading, 360)
	}
	var move mgl32.Vec3
	catchingUp := len(b.queue.nodes) > 0 && b.body.GroundState == physics.Grounded
	if catchingUp {
		move, b.body.Velocity = b.catchUp(dt), mgl32.Vec3{} // the server's position includes any slide after landing
	} else {
		move = b.rootMove()
	}
	b.turned = b.turn
	if b.turn != 0 {
		b.heading = math.Remainder(b.heading+b.turn, 360)
		b.body.Orientation = exact.Heading(b.heading)
	}
	b.rootMotion, b.turn, b.pull = mgl64.Vec2{}, 0, mgl32.Vec3{}
	if b.simulated {
		b.sweep(move, dt)
	} else {
		b.moveWithoutCollision(move, catchingUp)
	}
	b.moved = physics.Toward(from, b.body.Position)
	b.velocity = b.moved.Mul(1 / dt)
	if catchingUp && len(b.queue.nodes) > 0 {
		b.checkProgress()
	}
}

// rootMove returns the root motion in the world's axes, along the ground and scaled by extrapolationFactor.
func (b *Body) rootMove() mgl32.Vec3 {
	move := b.pull
	if v := b.rootMotion.Mul(b.scale); v != (mgl64.Vec2{}) && !b.control.Stuck {
		sin, cos := exact.SinCos(exact.Radians(b.heading + b.turn/2))
		move = mgl32.Vec3{float32(v[0]*cos + v[1]*sin), float32(v[1]*cos - v[0]*sin), 0}
	}
	if b.simulated && b.body.GroundState == physics.Grounded {
		move = alongPlane(move, b.body.Contact.Normal)
	}
	return move.Mul(extrapolationFactor(b.body.Cell, physics.Toward(b.lastUpdate, b.body.Position).Len()))
}

// alongPlane returns what is left of a motion on a plane with a unit normal.
func alongPlane(motion, normal mgl32.Vec3) mgl32.Vec3 {
	return motion.Sub(normal.Mul(motion.Dot(normal)))
}

func (b *Body) sweep(move mgl32.Vec3, dt float32) {
	in := physics.Input{Move: move.Mul(1 / dt), Jump: b.jump, Momentum: true, StepOff: true}
	b.jump = mgl32.Vec3{}
	if in.Jump != (mgl32.Vec3{}) {
		b.queue.clear() // it would be walked back to where it took off
	}
	next, err := physics.Step(b.solids, b.body, in, dt)
	if err != nil { // the move is too long to sweep, so go back to the server's position
		b.reset(b.lastUpdate)
		return
	}
	const most = 0.9
	gained := physics.Toward(b.body.Position, next.Position)
	if next.Collided && exact.Hypot(gained[0], gained[1]) < most*exact.Hypot(move[0], move[1]) {
		b.speed.markBlocked()
	}
	b.body = next
}

// moveWithoutCollision moves a body that has no collision around it. Its own motion counts only over terrain.
func (b *Body) moveWithoutCollision(move mgl32.Vec3, catchingUp bool) {
	b.speed.markBlocked() // without collision, it may have been blocked
	if move == (mgl32.Vec3{}) || !exact.Finite(move.LenSqr()) {
		return
	}
	at := b.body.Position
	before, overTerrain := b.terrain()
	at.Origin = at.Origin.Add(move)
	at, inWorld := at.Rebased()
	if !inWorld || !catchingUp && !overTerrain {
		return
	}
	b.body.Position = at
	if after, ok := b.terrain(); ok && !catchingUp {
		b.body.Origin[2] += after - before
	}
}

func (b *Body) terrain() (z float32, ok bool) {
	if b.body.Cell.Indoors() {
		return 0, false
	}
	if block := b.body.Cell.Landblock(); b.groundCell != block.Cell(1) {
		b.groundCell = block.Cell(1)
		b.ground, _ = b.world.Ground(block) // without it, the body waits for the server
	}
	if b.ground == nil {
		return 0, false
	}
	z, _ = b.ground.At(b.body.Origin[0], b.body.Origin[1])
	return z, true
}
