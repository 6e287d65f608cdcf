package remote

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/steer"
)

const (
	// commandWins is for how many seconds nothing refines an UpdateMotion.
	commandWins = 0.5
	// The shares of the way from the slow speed to the fast one below which a body drops, and above which it rises.
	dropShare, riseShare = 0.31, 0.46
	// leastSpread is by how many metres a second the two speeds must differ.
	leastSpread = 1.5
	// bunchTime is how long an update waits for others that were held up with it, which would undo what it shows.
	bunchTime = 0.12
	// A pace counts only if the body kept its heading, and went the way of its gait, within so many degrees.
	mostTurn, mostDrift = 10, 20
	// leastShare of the slow speed is slower than any gait, so something was in the way.
	leastShare = 0.6
)

// pace measures a body's speed between updates.
type pace struct {
	now, commanded float64
	from, to       fix
	due            float64 // when to judge the stretch that ends at to
	// measured is the stretch up to to, and since what has happened after it.
	measured, since stretch
	guess           float64 // the run rate that a body never seen running has shown
}

type fix struct {
	known bool
	at    space.Position
	time  float64
}

// stretch is what makes a speed mean less than it seems to.
type stretch struct{ spoiled, hindered bool }

func (p *pace) forget() { p.from, p.to, p.measured, p.since = fix{}, fix{}, stretch{}, stretch{} }
func (p *pace) spoil()  { p.since.spoiled = true }
func (p *pace) hinder() { p.since.hindered = true }

// command starts afresh, from a position that came with the command if there is one.
func (p *pace) command() {
	latest := p.to
	p.forget()
	if latest.known && latest.time == p.now {
		p.from = latest
	}
	p.commanded, p.guess = p.now, 0
}

func (p *pace) observe(at space.Position) {
	here := fix{true, at, p.now}
	if !p.from.known {
		p.from, p.since = here, stretch{}
		return
	}
	if !p.to.known {
		p.due = p.now + bunchTime
	}
	p.to = here
	p.measured, p.since = stretch{p.measured.spoiled || p.since.spoiled, p.measured.hindered || p.since.hindered}, stretch{}
}

// refine lets time pass, and changes between the slow and the fast gait if the latest updates call for it.
func (b *Body) refine(dt float64) {
	p := &b.pace
	if b.gait.Turn != 0 || b.body.GroundState != physics.Grounded || b.animator != nil && b.animator.Busy() {
		p.spoil()
	}
	p.now += dt
	if !p.to.known || p.now < p.due || p.now < p.commanded+commandWins {
		return
	}
	if !p.measured.spoiled && p.to.time-p.from.time >= bunchTime {
		b.judge()
	}
	p.from, p.to, p.measured = p.to, fix{}, stretch{}
}

func (b *Body) judge() {
	p := &b.pace
	way, seconds := steer.Toward(p.from.at, p.to.at), p.to.time-p.from.time
	level, climb, heading := float64(exact.Hypot(way[0], way[1])), max(0, float64(way[2])), p.to.at.Heading()
	slow := b.velocityOf(atPace(b.gait, false, 1))
	if slow.Len() == 0 || level == 0 || math.Abs(math.Remainder(heading-p.from.at.Heading(), 360)) > mostTurn {
		return
	}
	// A slope takes from the level speed and stairs do not, so uphill the pace is only known to lie between two.
	least, most := level/seconds, (level+climb*climb/level)/seconds
	rate := b.rate()
	if b.runRate == 0 && !isFast(b.gait) {
		rate = mgl64.Clamp(least/b.velocityOf(atPace(b.gait, true, 1)).Len(), 1, maxRunRate)
	}
	fast := b.velocityOf(atPace(b.gait, true, rate))
	spread := fast.Len() - slow.Len()
	goes := func(v mgl64.Vec2) bool {
		off := math.Atan2(float64(way[0]), float64(way[1])) - math.Atan2(v[0], v[1])
		return math.Abs(math.Remainder(mgl64.RadToDeg(off)-heading, 360)) <= mostDrift
	}
	switch {
	case !(spread > leastSpread):
	case !isFast(b.gait) && least > slow.Len()+riseShare*spread && goes(fast):
		b.gait, p.guess = atPace(b.gait, true, rate), rate
	case isFast(b.gait) && most < slow.Len()+dropShare*spread && most > leastShare*slow.Len() && goes(slow) &&
		!p.measured.hindered && !p.since.hindered:
		b.gait = atPace(b.gait, false, 1)
	}
}
