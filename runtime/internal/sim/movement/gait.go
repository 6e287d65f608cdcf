package movement

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

// Root motion beyond this offset in metres, plus this speed in metres a second, comes from a damaged animation.
const maxRootOffset, maxRootSpeed = 10, 100

const maxSpeedFactor = 4

// Gait returns the movement commands that the keys stand for.
func (a Abilities) Gait(in Intent) motion.Gait {
	g := motion.Gait{Forward: 1, Sidestep: SidestepFactor, Turn: 1, Running: in.Run && in.Forward > 0}
	if in.Run {
		rate := a.RunRate()
		g.Forward, g.Sidestep, g.Turn = rate, min(SidestepFactor*rate, MaxSidestepFactor), RunTurnFactor
	}
	if in.Forward < 0 {
		g.Forward *= BackwardFactor
	}
	g.Forward *= mgl64.Clamp(in.Forward, -1, 1) * mgl64.Clamp(cmp.Or(in.SpeedFactor, 1), 0, maxSpeedFactor)
	g.Sidestep *= mgl64.Clamp(in.Right, -1, 1)
	g.Turn *= mgl64.Clamp(in.Turn, -1, 1)
	return g
}

// nominalSpeeds returns a gait's speeds to the right and ahead, and its degrees a second clockwise.
func (a Abilities) nominalSpeeds(g motion.Gait) (velocity mgl64.Vec2, turn float64) {
	velocity = mgl64.Vec2{g.Sidestep * SidestepSpeed, g.Forward * WalkSpeed}
	if g.Running {
		velocity[1] = g.Forward * RunSpeed
	}
	if speed, limit := exact.Hypot(velocity[0], velocity[1]), RunSpeed*max(a.RunRate(), g.Forward); speed > limit {
		velocity = velocity.Mul(limit / speed)
	}
	return velocity, g.Turn * mgl64.RadToDeg(TurnSpeed)
}

// frameMotion returns how far the body tries to move and to turn in a frame. That is its animation's root motion, plus
// the nominal speed of any command that has no valid animation.
func (ctl *Controller) frameMotion(in Intent, seconds float64) (travel mgl64.Vec2, turn float64) {
	gait := ctl.Abilities.Gait(in)
	if ctl.charge.standing {
		gait.Forward, gait.Sidestep = 0, 0
	}
	if a := ctl.Animator; a != nil {
		gait.Airborne = ctl.body.GroundState != physics.Grounded
		if gait.Airborne != ctl.wasAirborne {
			a.SkipLinks()
		}
		ctl.wasAirborne = gait.Airborne
		unanimated, moved := a.SetGait(gait), a.Advance(seconds)
		root := mgl64.Vec2{float64(moved.Origin[0]), float64(moved.Origin[1])}
		rootTurn := math.Remainder(moved.Heading(), 360) - mgl64.RadToDeg(float64(moved.Spin[2]))
		if root.Len() <= maxRootOffset+maxRootSpeed*seconds && exact.Finite(rootTurn) {
			gait, travel, turn = unanimated, root, rootTurn
		}
	}
	velocity, turnRate := ctl.Abilities.nominalSpeeds(gait)
	return travel.Add(velocity.Mul(seconds)), turn + turnRate*seconds
}
