package movement

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

// chargeTime is how many seconds a jump takes to reach full power.
const chargeTime = 1

// Controller is a body under a player's control. It belongs to one goroutine.
type Controller struct {
	Abilities Abilities
	// OnStep, unless nil, is called after each step of physics.
	OnStep func(physics.Body)
	// OnJump, unless nil, is called before the step in which a jump begins. The velocity is in the body's own axes.
	OnJump func(power float64, velocity mgl32.Vec3)
	// Animator, unless nil, follows the keys, and its root motion moves the body in place of the nominal speeds.
	Animator *motion.Animator

	body    physics.Body
	heading float64 // degrees clockwise from north
	clock   accumulator

	wasAirborne bool // as last told to the animator

	// The movement that was asked for during the pending time. Summing it makes a key count for as long as it was held.
	travel mgl64.Vec2
	turn   float64

	charge jumpCharge
	jump   *pendingJump // a jump that waits for the next step

	previous        space.Position // before the latest step
	previousHeading float64
}

type jumpCharge struct {
	held bool
	// standing marks a jump begun from a standstill: the keys then aim it, without moving the body.
	standing bool
	power    float64
}

type pendingJump struct {
	horizontal mgl64.Vec2 // to the right and ahead
	up, power  float64
}

// NewController takes control of a placed body.
func NewController(body physics.Body, abilities Abilities) *Controller {
	heading := math.Remainder(body.Heading(), 360)
	body.Orientation = exact.Heading(heading)
	return &Controller{Abilities: abilities, body: body, heading: heading, previous: body.Position, previousHeading: heading}
}

// Body returns the body as the latest step left it.
func (ctl *Controller) Body() physics.Body { return ctl.body }

// Drag adds a move in the world's axes to the next steps, and turns the body to a heading. It is for a melee attack
// that sticks to its target, which has no root motion.
func (ctl *Controller) Drag(by mgl32.Vec3, heading float64) {
	sin, cos := exact.SinCos(exact.Radians(heading))
	x, y := float64(by[0]), float64(by[1])
	ctl.travel, ctl.turn = ctl.travel.Add(mgl64.Vec2{x*cos - y*sin, x*sin + y*cos}), 0
	ctl.heading = ctl.previousHeading + math.Remainder(heading-ctl.previousHeading, 360)
}

// PendingPosition returns where the body will be once it has made the moves already asked of it.
func (ctl *Controller) PendingPosition() space.Position {
	sin, cos := exact.SinCos(exact.Radians(ctl.heading))
	at, v := ctl.body.Position, ctl.travel
	at.Origin = at.Origin.Add(mgl32.Vec3{float32(v[0]*cos + v[1]*sin), float32(v[1]*cos - v[0]*sin), 0})
	return at
}

// PendingHeading is PendingPosition for the heading.
func (ctl *Controller) PendingHeading() float64 { return ctl.heading + ctl.turn }

// AimingJump reports whether the keys only aim a jump that began from a standstill.
func (ctl *Controller) AimingJump() bool { return ctl.charge.standing }

// JumpPower returns how far a jump has charged, from 0 to 1.
func (ctl *Controller) JumpPower() float64 { return ctl.charge.power }

// Advance lets the time of one frame pass, and takes the steps that are then due.
func (ctl *Controller) Advance(w *physics.World, in Intent, seconds float64) error {
	if !(seconds >= 0) || !exact.Finite(in.Forward, in.Right, in.Turn, in.SpeedFactor) {
		return fmt.Errorf("a frame needs a time of 0 or more and finite controls, not %v and %+v", seconds, in)
	}
	if err := ctl.Abilities.Check(); err != nil {
		return err
	}
	ctl.chargeJump(in, seconds)
	travel, turned := ctl.frameMotion(in, seconds)
	if !ctl.clock.add(seconds) {
		ctl.travel, ctl.turn, ctl.jump = mgl64.Vec2{}, 0, nil
		return nil
	}
	ctl.travel, ctl.turn = ctl.travel.Add(travel), ctl.turn+turned
	for {
		pending := ctl.clock.pending
		dt, due := ctl.clock.next()
		if !due {
			return nil
		}
		velocity, turn := ctl.travel.Mul(1/pending), ctl.turn*(dt/pending)
		ctl.travel, ctl.turn = velocity.Mul(ctl.clock.pending), ctl.turn-turn
		if err := ctl.step(w, velocity, turn, dt); err != nil {
			return err
		}
	}
}

func (ctl *Controller) chargeJump(in Intent, seconds float64) {
	switch {
	case !ctl.Abilities.CanJump():
		ctl.charge = jumpCharge{}
	case in.Jump:
		if !ctl.charge.held {
			still := in.Forward == 0 && in.Right == 0 && in.Turn == 0
			ctl.charge = jumpCharge{held: true, standing: still && ctl.body.GroundState == physics.Grounded}
		}
		ctl.charge.power = min(1, ctl.charge.power+seconds/chargeTime)
	case ctl.charge.held:
		ctl.jump, ctl.charge = &pendingJump{ctl.Abilities.Velocity(in), ctl.Abilities.JumpSpeed(ctl.charge.power), ctl.charge.power}, jumpCharge{}
	}
}

func (ctl *Controller) step(w *physics.World, velocity mgl64.Vec2, turn, dt float64) (err error) {
	// Moving along the heading at the middle of the step keeps a curve the same for steps of any length.
	sin, cos := exact.SinCos(exact.Radians(ctl.heading + turn/2))
	inWorld := func(v mgl64.Vec2, up float64) mgl32.Vec3 {
		return mgl32.Vec3{float32(v[0]*cos + v[1]*sin), float32(v[1]*cos - v[0]*sin), float32(up)}
	}
	in := physics.Input{Move: inWorld(velocity, 0), Momentum: true, StepOff: true}
	if ctl.jump != nil && ctl.body.GroundState == physics.Grounded {
		in.Jump = inWorld(ctl.jump.horizontal, ctl.jump.up)
		if ctl.OnJump != nil {
			ctl.OnJump(ctl.jump.power, mgl32.Vec3{float32(ctl.jump.horizontal[0]), float32(ctl.jump.horizontal[1]), float32(ctl.jump.up)})
		}
	}
	ctl.jump, ctl.previous, ctl.previousHeading = nil, ctl.body.Position, math.Remainder(ctl.heading, 360)
	ctl.heading = ctl.previousHeading + turn
	ctl.body.Orientation = exact.Heading(ctl.heading)
	if ctl.body, err = physics.Step(w, ctl.body, in, float32(dt)); err == nil && ctl.OnStep != nil {
		ctl.OnStep(ctl.body)
	}
	return err
}

// Interpolated returns where to draw the player, between the last two steps, and its heading in degrees. The cell is the
// body's, which the position may not quite have reached.
func (ctl *Controller) Interpolated() (at space.Position, heading float64) {
	at, behind := ctl.body.Position, 1-ctl.clock.blend()
	from := ctl.previous.Origin.Add(space.Offset(at.Cell.Landblock(), ctl.previous.Cell.Landblock()))
	heading = exact.Lerp(ctl.heading, ctl.previousHeading, behind)
	at.Origin, at.Orientation = at.Origin.Add(from.Sub(at.Origin).Mul(float32(behind))), exact.Heading(heading)
	return at, heading
}
