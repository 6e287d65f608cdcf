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
	// maxRunRate is the most that skill gives, and maxFactor the most that is believed of any speed.
	maxRunRate, maxFactor = 4.5, 20
	// slack allows for a factor that has been rounded to a float32.
	slack = 1.01
)

// Go sets the movement commands, as an UpdateMotion gives them.
func (b *Body) Go(g motion.Gait) {
	for _, speed := range [...]*float64{&g.Forward, &g.Sidestep, &g.Turn} {
		if !(math.Abs(*speed) <= maxFactor) {
			*speed = 0
		}
	}
	switch sidestep := math.Abs(g.Sidestep); {
	case g.Running && g.Forward > 0:
		b.SetRunRate(g.Forward)
	case -g.Forward > movement.BackwardFactor*slack:
		b.SetRunRate(-g.Forward / movement.BackwardFactor)
	case sidestep > movement.SidestepFactor*slack && (sidestep < movement.MaxSidestepFactor || b.runRate < sidestep/movement.SidestepFactor):
		b.SetRunRate(sidestep / movement.SidestepFactor)
	}
	b.gait, b.control, b.doubt = g, steer.Control{}, 0
	b.pace.command()
}

// Presume keeps the gait although the server has ended it, for as long as updates show the body moving.
func (b *Body) Presume() {
	if b.gait.Forward != 0 || b.gait.Sidestep != 0 {
		b.doubt = doubtTime
	}
}

func (b *Body) weighDoubt(dt float64) {
	if b.doubt == 0 || !b.Grounded() {
		return
	}
	b.doubt -= dt
	if b.doubt <= 0 {
		b.Go(motion.Gait{})
		b.queue.push(b.anchor)
	}
}

// Gait returns the movement commands that hold, which the pace of updates may have refined.
func (b *Body) Gait() motion.Gait { return b.gait }

// SetRunRate says how fast the body runs. ACE sends 0 when it means no change.
func (b *Body) SetRunRate(rate float64) {
	if rate > 0 && rate <= maxFactor {
		b.runRate = rate
	}
}

func (b *Body) rate() float64 {
	if b.runRate == 0 {
		return max(1, b.pace.guess)
	}
	return b.runRate
}

// RunSpeed returns the nominal speed of its run, in metres a second.
func (b *Body) RunSpeed() float64 { return movement.RunSpeed * b.rate() }

// Steer has a pilot's control stand in for the movement commands, until it says that it has ended.
func (b *Body) Steer(c steer.Control) {
	b.control, b.gait = c, motion.Gait{}
	b.pace.spoil()
	if c.Stuck {
		b.pull = b.pull.Add(c.Pull)
		return
	}
	b.gait = atPace(motion.Gait{Forward: c.Forward, Turn: c.Turn}, c.Run, b.rate())
	b.gait.Forward *= c.Speed
	b.gait.Turn *= c.Speed
	if c.Run {
		b.gait.Turn *= movement.RunTurnFactor
	}
}

// atPace returns the gait that goes the same way as another, slowly or at a run rate.
func atPace(g motion.Gait, fast bool, rate float64) motion.Gait {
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
	return g.Running || -g.Forward > movement.BackwardFactor*slack || math.Abs(g.Sidestep) > movement.SidestepFactor*slack
}

// nominal returns a gait's velocity to the right and ahead for a body without animations.
func nominal(g motion.Gait) mgl64.Vec2 {
	if g.Running {
		return mgl64.Vec2{g.Sidestep * movement.SidestepSpeed, g.Forward * movement.RunSpeed}
	}
	return mgl64.Vec2{g.Sidestep * movement.SidestepSpeed, g.Forward * movement.WalkSpeed}
}

// velocityOf returns a gait's velocity to the right and ahead by this body's own cycles.
func (b *Body) velocityOf(g motion.Gait) mgl64.Vec2 {
	v, forward := nominal(g), motion.WalkForward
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

// Animate plays one frame of the legs, and saves their root motion for the next Tick.
func (b *Body) Animate(dt float64) {
	b.refine(dt)
	b.weighDoubt(dt)
	gait := b.gait
	if a := b.animator; a != nil {
		gait.Airborne = b.body.GroundState != physics.Grounded
		if gait.Airborne != b.wasOff {
			a.SkipLinks()
		}
		b.wasOff, gait = gait.Airborne, a.SetGait(gait)
		moved := a.Advance(dt)
		b.travel = b.travel.Add(mgl64.Vec2{float64(moved.Origin[0]), float64(moved.Origin[1])})
		b.turn -= mgl64.RadToDeg(float64(moved.Spin[2]))
		if moved.Orientation.V[2] != 0 {
			b.turn += math.Remainder(moved.Heading(), 360)
		}
	}
	b.travel, b.turn = b.travel.Add(nominal(gait).Mul(dt)), b.turn+gait.Turn*mgl64.RadToDeg(movement.TurnSpeed)*dt
	b.fadeGlide(dt)
}

func (b *Body) fadeGlide(dt float64) {
	const unseen = 1e-3
	if b.glide.LenSqr() < unseen*unseen && math.Abs(b.glideTurn) < unseen {
		b.glide[0], b.glide[1], b.glide[2], b.glideTurn = 0, 0, 0, 0
		return
	}
	kept := exact.Exp(-glideRate * dt)
	b.glide, b.glideTurn = b.glide.Mul(float32(kept)), b.glideTurn*kept
}
