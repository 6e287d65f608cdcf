package remote

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
)

const (
	// commandHoldTime is for how many seconds after an UpdateMotion the estimated speed does not change the gait.
	commandHoldTime = 0.5
	// A body changes to a walk below slowThreshold and to a run above fastThreshold, where 0 is its walking speed and 1
	// its running speed.
	slowThreshold, fastThreshold = 0.31, 0.46
	// minSpeedGap is by how many metres a second the two speeds must differ.
	minSpeedGap = 1.5
	// batchTime is how long to wait for more updates. Those that the network delayed together would give a false speed.
	batchTime = 0.12
	// An estimate counts only if the body kept its heading, and moved in its gait's direction, within these degrees.
	maxTurn, maxDeviation = 10, 20
	// Below minSpeedFraction of its walking speed, a body is taken to be blocked rather than walking.
	minSpeedFraction = 0.6
)

// speedEstimator measures a body's speed between updates.
type speedEstimator struct {
	now, commanded float64
	from, to       sample
	due            float64 // when to evaluate the segment between the two samples
	// measured covers the segment between the two samples, and since the time after it.
	measured, since  segmentFlags
	estimatedRunRate float64 // the run rate that a body never seen running has shown
}

type sample struct {
	known bool
	at    space.Position
	time  float64
}

// segmentFlags records why the speed over a segment may be misleading.
type segmentFlags struct{ invalid, blocked bool }

func (p *speedEstimator) reset() {
	p.from, p.to, p.measured, p.since = sample{}, sample{}, segmentFlags{}, segmentFlags{}
}
func (p *speedEstimator) invalidate()  { p.since.invalid = true }
func (p *speedEstimator) markBlocked() { p.since.blocked = true }

// onCommand restarts the estimate, from the position that came with the command if there is one.
func (p *speedEstimator) onCommand() {
	latest := p.to
	p.reset()
	if latest.known && latest.time == p.now {
		p.from = latest
	}
	p.commanded, p.estimatedRunRate = p.now, 0
}

func (p *speedEstimator) observe(at space.Position) {
	here := sample{true, at, p.now}
	if !p.from.known {
		p.from, p.since = here, segmentFlags{}
		return
	}
	if !p.to.known {
		p.due = p.now + batchTime
	}
	p.to = here
	p.measured, p.since = segmentFlags{p.measured.invalid || p.since.invalid, p.measured.blocked || p.since.blocked}, segmentFlags{}
}

// updateSpeedEstimate lets time pass, and changes between the slow and the fast gait if the latest updates call for it.
func (b *Body) updateSpeedEstimate(dt float64) {
	p := &b.speed
	if b.gait.Turn != 0 || b.body.GroundState != physics.Grounded || b.animator != nil && b.animator.Busy() {
		p.invalidate()
	}
	p.now += dt
	if !p.to.known || p.now < p.due || p.now < p.commanded+commandHoldTime {
		return
	}
	if !p.measured.invalid && p.to.time-p.from.time >= batchTime {
		b.chooseGait()
	}
	p.from, p.to, p.measured = p.to, sample{}, segmentFlags{}
}

func (b *Body) chooseGait() {
	p := &b.speed
	way, seconds := physics.Toward(p.from.at, p.to.at), p.to.time-p.from.time
	level, climb, heading := float64(exact.Hypot(way[0], way[1])), max(0, float64(way[2])), p.to.at.Heading()
	slow := b.velocityOf(withSpeed(b.gait, false, 1))
	if slow.Len() == 0 || level == 0 || math.Abs(math.Remainder(heading-p.from.at.Heading(), 360)) > maxTurn {
		return
	}
	// A slope reduces the horizontal speed and stairs do not, so uphill the speed is only known within a range.
	least, most := level/seconds, (level+climb*climb/level)/seconds
	rate := b.effectiveRunRate()
	if b.runRate == 0 && !isFast(b.gait) {
		rate = mgl64.Clamp(least/b.velocityOf(withSpeed(b.gait, true, 1)).Len(), 1, maxRunRate)
	}
	fast := b.velocityOf(withSpeed(b.gait, true, rate))
	spread := fast.Len() - slow.Len()
	goes := func(v mgl64.Vec2) bool {
		off := math.Atan2(float64(way[0]), float64(way[1])) - math.Atan2(v[0], v[1])
		return math.Abs(math.Remainder(mgl64.RadToDeg(off)-heading, 360)) <= maxDeviation
	}
	switch {
	case !(spread > minSpeedGap):
	case !isFast(b.gait) && least > slow.Len()+fastThreshold*spread && goes(fast):
		b.gait, p.estimatedRunRate = withSpeed(b.gait, true, rate), rate
	case isFast(b.gait) && most < slow.Len()+slowThreshold*spread && most > minSpeedFraction*slow.Len() && goes(slow) &&
		!p.measured.blocked && !p.since.blocked:
		b.gait = withSpeed(b.gait, false, 1)
	}
}
