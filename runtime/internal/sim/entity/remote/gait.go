package remote

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
	"github.com/derethkit/derethkit/runtime/internal/sim/movement"
	"github.com/derethkit/derethkit/runtime/internal/sim/steer"
)

const (
	// maxRunRate is the highest rate that skill gives, and maxFactor the highest speed factor accepted from a server.
	maxRunRate, maxFactor = 4.5, 20
	// roundingMargin allows for a factor that has been rounded to a float32.
	roundingMargin = 1.01
)

// SetGait sets the movement commands, as an UpdateMotion gives them.
func (b *Body) SetGait(g motion.Gait) {
	for _, speed := range [...]*float64{&g.Forward, &g.Sidestep, &g.Turn} {
		if !(math.Abs(*speed) <= maxFactor) {
			*speed = 0
		}
	}
	switch sidestep := math.Abs(g.Sidestep); {
	case g.Running && g.Forward > 0:
		b.SetRunRate(g.Forward)
	case -g.Forward > movement.BackwardFactor*roundingMargin:
		b.SetRunRate(-g.Forward / movement.BackwardFactor)
	case sidestep > movement.SidestepFactor*roundingMargin && (sidestep < movement.MaxSidestepFactor || b.runRate < sidestep/movement.SidestepFactor):
		b.SetRunRate(sidestep / movement.SidestepFactor)
	}
	b.gait, b.control, b.presumedFor = g, steer.Control{}, 0
	b.speed.onCommand()
}

// PresumeMoving keeps the gait although the server has ended it, for as long as updates show the body moving.
func (b *Body) PresumeMoving() {
	if b.gait.Forward != 0 || b.gait.Sidestep != 0 {
		b.presumedFor = presumeTime
	}
}

func (b *Body) expirePresumedGait(dt float64) {
	if b.presumedFor == 0 || !b.Grounded() {
		return
	}
	b.presumedFor -= dt
	if b.presumedFor <= 0 {
		b.SetGait(motion.Gait{})
		b.queue.push(b.lastUpdate)
	}
}

// Gait returns the current movement commands, which the estimated speed may have corrected.
func (b *Body) Gait() motion.Gait { return b.gait }

// SetRunRate says how fast the body runs. ACE sends 0 when it means no change.
func (b *Body) SetRunRate(rate float64) {
	if rate > 0 && rate <= maxFactor {
		b.runRate = rate
	}
}

func (b *Body) effectiveRunRate() float64 {
	if b.runRate == 0 {
		return max(1, b.speed.estimatedRunRate)
	}
	return b.runRate
}

// RunSpeed returns the nominal speed of its run, in metres a second.
func (b *Body) RunSpeed() float64 { return movement.RunSpeed * b.effectiveRunRate() }

// Steer replaces the movement commands with a pilot's control.
func (b *Body) Steer(c steer.Control) {
	b.control, b.gait = c, motion.Gait{}
	b.speed.invalidate()
	if c.Stuck {
		b.pull = b.pull.Add(c.Pull)
		return
	}
	b.gait = withSpeed(motion.Gait{Forward: c.Forward, Turn: c.Turn}, c.Run, b.effectiveRunRate())
	b.gait.Forward *= c.Speed
	b.gait.Turn *= c.Speed
	if c.Run {
		b.gait.Turn *= movement.RunTurnFactor
	}
}

// withSpeed returns a gait in the same direction as another, at a walk or at a run rate.
func withSpeed(g motion.Gait, fast bool, rate float64) motion.Gait {
	g.Running = fast && g.Forward > 0
	if !fast {
		rate = 1
	}
	if g.Forward > 0 {
		g.Forward = rate
	} else if g.Forward < 0 {
		g.Forward = -movement.BackwardFactor * rate
	}
	if g.Sidestep != 0 {
		g.Sidestep = math.Copysign(min(movement.SidestepFactor*rate, movement.MaxSidestepFactor), g.Sidestep)
	}
	return g
}

func isFast(g motion.Gait) bool {
	return g.Running || -g.Forward > movement.BackwardFactor*roundingMargin || math.Abs(g.Sidestep) > movement.SidestepFactor*roundingMargin
}

// nominalVelocity returns a gait's velocity to the right and ahead for a body without animations.
func nominalVelocity(g motion.Gait) mgl64.Vec2 {
	if g.Running {
		return mgl64.Vec2{g.Sidestep * movement.SidestepSpeed, g.Forward * movement.RunSpeed}
	}
	return mgl64.Vec2{g.Sidestep * movement.SidestepSpeed, g.Forward * movement.WalkSpeed}
}

// velocityOf returns a gait's velocity to the right and ahead by this body's own cycles.
func (b *Body) velocityOf(g motion.Gait) mgl64.Vec2 {
	v, forward := nominalVelocity(g), motion.WalkForward
	if g.Running {
		forward = motion.RunForward
	}
	if b.animator != nil {
		if speed, ok := b.animator.Speed(motion.SideStepRight); ok {
			v[0] = speed * g.Sidestep
		}
		if speed, ok := b.animator.Speed(forward); ok {
			v[1] = speed * g.Forward
		}
	}
	return v.Mul(b.scale)
}

// Animate advances the animation by one frame, and accumulates its root motion for the next Tick.
func (b *Body) Animate(dt float64) {
	b.updateSpeedEstimate(dt)
	b.expirePresumedGait(dt)
	gait := b.gait
	if a := b.animator; a != nil {
		gait.Airborne = b.body.GroundState != physics.Grounded
		if gait.Airborne != b.wasAirborne {
			a.SkipLinks()
		}
		b.wasAirborne, gait = gait.Airborne, a.SetGait(gait)
		moved := a.Advance(dt)
		b.rootMotion = b.rootMotion.Add(mgl64.Vec2{float64(moved.Origin[0]), float64(moved.Origin[1])})
		b.turn -= mgl64.RadToDeg(float64(moved.Spin[2]))
		if moved.Orientation.V[2] != 0 {
			b.turn += math.Remainder(moved.Heading(), 360)
		}
	}
	b.rootMotion, b.turn = b.rootMotion.Add(nominalVelocity(gait).Mul(dt)), b.turn+gait.Turn*mgl64.RadToDeg(movement.TurnSpeed)*dt
	b.decaySmoothing(dt)
}

func (b *Body) decaySmoothing(dt float64) {
	const unseen = 1e-3
	if b.smoothing.LenSqr() < unseen*unseen && math.Abs(b.smoothingTurn) < unseen {
		b.smoothing[0], b.smoothing[1], b.smoothing[2], b.smoothingTurn = 0, 0, 0, 0
		return
	}
	kept := exact.Exp(-smoothingRate * dt)
	b.smoothing, b.smoothingTurn = b.smoothing.Mul(float32(kept)), b.smoothingTurn*kept
}
