package steer

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/movement"
)

const (
	// The human table's degrees a second. A body that turns at another rate still settles, sooner or later.
	walkTurnRate = movement.TurnSpeed * 180 / math.Pi
	runTurnRate  = movement.RunTurnFactor * walkTurnRate
	// settleTime is over how long the last of a turn is spread, so that a heading known a tick late does not overshoot.
	settleTime = 0.1
	// In degrees: a turn ends within facingAngle, a body starts moving within startAngle, and stops to turn beyond
	// stopAngle.
	facingAngle, startAngle, stopAngle = 1, 5, 90

	stickGap, stickTime = 0.3, 1
	// stickRate is how many times its running speed a body is pulled at.
	stickRate = 5

	// A body that moves less than stuckMetres in stuckTime gives up. The game would keep trying for ever.
	stuckMetres, stuckTime = 0.25, 5
)

// Status is the progress of an order.
type Status uint8

// The statuses. Arrived and Failed are each reported once.
const (
	Idle Status = iota
	Steering
	Arrived
	Failed // the target is gone, or too far, or the body is stuck
)

// Control is what to do for one frame.
type Control struct {
	Status Status
	movement.Intent
	// Speed is a factor on the motions that the Intent stands for.
	Speed float64
	// Stuck is set while the body sticks to its target; it does not mean blocked. An attack has no root motion, so the
	// caller moves the body by Pull, in metres and the world's axes, and turns it to Face at once. The Intent leads to
	// the same place.
	Stuck bool
	Pull  mgl32.Vec3
	Face  float64
}

type phase uint8

const (
	starting phase = iota
	turning
	moving
	finishing
	sticking
)

// Pilot follows one order at a time. The zero value has none.
type Pilot struct {
	order      Order
	phase      phase
	direction  direction
	run        bool
	start      space.Position
	nearest    float64        // the least distance so far
	progressAt space.Position // where the body last made progress
	timer      float64        // seconds since then, or since it began to stick
}

// Start replaces the order. An order with a number that is not finite, other than FailDistance, is ignored.
func (p *Pilot) Start(o Order) {
	if !exact.Finite(o.Distance, o.MinDistance, o.RunBeyond, o.Heading, o.Speed) {
		o = Order{}
	}
	const fastest = 10
	o.Speed = min(o.Speed, fastest)
	if o.Speed <= 0 {
		o.Speed = 1
	}
	*p = Pilot{order: o}
}

// Stop drops the order.
func (p *Pilot) Stop() { *p = Pilot{} }

// Kind returns that of the order, or None.
func (p *Pilot) Kind() Kind { return p.order.Kind }

// Active reports whether there is an order.
func (p *Pilot) Active() bool { return p.order.Kind != None }

// Step returns what to do for the next dt seconds. The target is nil if it is gone, and TurnToHeading needs none.
// Its own running speed, in metres a second, sets how hard a body that sticks is pulled.
func (p *Pilot) Step(self Subject, target *Subject, runSpeed, dt float64) Control {
	o := &p.order
	switch {
	case o.Kind == None:
		return Control{}
	case o.Kind == TurnToHeading:
		target = &self
	case target == nil:
		return p.end(Failed)
	}
	way, distance := physics.Toward(self.Position, target.Position), o.distance(self, *target)
	if !exact.Finite(distance) {
		return p.end(Failed)
	}
	aim := physics.Bearing(way.Vec2())
	if exact.Hypot(way[0], way[1]) < 1e-3 {
		aim = self.Heading()
	}
	if p.phase == starting {
		p.begin(self, distance)
	}
	p.timer += dt
	if p.phase == sticking {
		return p.stick(self, *target, aim, runSpeed, dt)
	}
	if physics.Toward(p.progressAt, self.Position).Len() > stuckMetres {
		p.progressAt, p.timer = self.Position, 0
	}
	if p.phase != finishing && p.hasArrived(distance) {
		p.phase, p.timer = finishing, 0
	}
	switch {
	case p.timer > stuckTime:
		return p.end(Failed)
	case p.phase == finishing:
		return p.finish(self, aim, dt)
	case o.FailDistance > 0 && float64(physics.Toward(p.start, self.Position).Len()) > o.FailDistance:
		return p.end(Failed)
	}
	return p.travel(self, aim, dt)
}

func (p *Pilot) begin(self Subject, distance float64) {
	p.start, p.progressAt, p.nearest, p.phase = self.Position, self.Position, distance, finishing
	switch o := &p.order; o.Kind {
	case Stick:
		p.phase = sticking
	case MoveToObject, MoveToPosition:
		p.direction, p.run = o.direction(distance), o.runs(distance)
		if p.direction != stay {
			p.phase = turning
		}
	default:
	}
}

func (p *Pilot) hasArrived(distance float64) bool {
	if p.direction != approach {
		return distance >= p.order.MinDistance
	}
	passed := p.nearest < 1 && distance > p.nearest && !p.order.has(UseSpheres) // a point is never hit exactly
	p.nearest = min(p.nearest, distance)
	return distance <= p.order.Distance || passed
}

func (p *Pilot) travel(self Subject, aim, dt float64) Control {
	if p.direction == flee {
		aim += 180
	}
	c, off := p.turn(self, aim, dt)
	if off <= startAngle {
		p.phase = moving
	} else if off > stopAngle {
		p.phase = turning
	}
	if p.phase == moving {
		c.Forward = 1
		if p.direction == backOff {
			c.Forward = -1
		}
	}
	return c
}

func (p *Pilot) finish(self Subject, aim, dt float64) Control {
	o := &p.order
	switch {
	case o.Kind == TurnToObject:
	case o.Kind == TurnToHeading, o.Kind == MoveToPosition && o.has(UseFinalHeading):
		aim = o.Heading
	case o.has(UseFinalHeading):
		aim += o.Heading
	default:
		aim = self.Heading()
	}
	c, off := p.turn(self, aim, dt)
	switch {
	case off > facingAngle:
		return c
	case o.has(Sticky) && (o.Kind == MoveToObject || o.Kind == TurnToObject):
		p.phase, p.timer = sticking, 0
		return c
	}
	return p.end(Arrived)
}

func (p *Pilot) stick(self, target Subject, aim, runSpeed, dt float64) Control {
	if p.timer > stickTime {
		return p.end(Arrived)
	}
	p.run = true
	c, off := p.turn(self, aim, dt)
	way := physics.Toward(self.Position, target.Position)
	slack, reach := float64(exact.Hypot(way[0], way[1])-self.Radius-target.Radius)-stickGap, stickRate*runSpeed*dt
	east, north := exact.SinCos(exact.Radians(aim))
	c.Stuck, c.Face, c.Pull = true, aim, mgl32.Vec3{float32(east), float32(north), 0}.Mul(float32(mgl64.Clamp(slack, -reach, reach)))
	if slack > stickGap && off < stopAngle {
		c.Forward = 1
	}
	return c
}

// turn returns the control that turns the body towards a heading, and by how many degrees it is off.
func (p *Pilot) turn(self Subject, aim, dt float64) (c Control, off float64) {
	c = Control{Status: Steering, Intent: movement.Intent{Run: p.run}, Speed: p.order.Speed}
	rate := walkTurnRate
	if p.run {
		rate = runTurnRate
	}
	off = math.Remainder(aim-self.Heading(), 360)
	if math.Abs(off) > facingAngle {
		c.Turn = mgl64.Clamp(off/(rate*c.Speed*max(dt, settleTime)), -1, 1)
	}
	return c, math.Abs(off)
}

func (p *Pilot) end(status Status) Control {
	p.Stop()
	return Control{Status: status}
}
