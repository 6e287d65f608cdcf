package follow

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/movement"
)

// In degrees. A server hears of each turn, so small errors are left alone until they have grown.
const (
	beginTurn, endTurn = 1.2, 0.3
	// A body starts within startAngle of its bearing, and stops to turn beyond stopAngle.
	startAngle, stopAngle = 5, gentleBend + 6
)

type steering struct{ turning, moving bool }

// turnBetween returns the degrees clockwise from one heading to another, from -180 to 180.
func turnBetween(from, to float64) float64 { return math.Remainder(to-from, 360) }

// steer heads for a point of the leg a little way ahead, which brings the body back to the line.
func (f *Follower) steer(self *Self, l *leg, dt float64) movement.Intent {
	const lookAhead = 3 // metres
	way := l.toEnd.Sub(l.along.Mul(max(0, l.left-lookAhead)))
	off := turnBetween(self.Heading, physics.Bearing(againstSlope(way, self.Contact.Normal)))
	in := movement.Intent{Turn: f.turn(off, !f.Walk, dt)}
	f.moving = math.Abs(off) <= startAngle || f.moving && math.Abs(off) <= stopAngle
	if f.moving {
		in.Forward = 1
	}
	return in
}

// againstSlope returns the direction to face in order to go a certain way. A slope turns a body that climbs it aside.
func againstSlope(way mgl32.Vec2, ground mgl32.Vec3) mgl32.Vec2 {
	downhill := ground.Vec2()
	if rise := way.Dot(downhill); rise < 0 && ground[2] > 0 {
		return way.Add(downhill.Mul(rise / (ground[2] * ground[2])))
	}
	return way
}

// turn returns how hard to turn, for a body that is so many degrees off.
func (s *steering) turn(off float64, running bool, dt float64) float64 {
	const settleTime = 0.05 // seconds over which the last of a turn is spread
	s.turning = math.Abs(off) > beginTurn || s.turning && math.Abs(off) > endTurn
	if !s.turning {
		return 0
	}
	rate := mgl64.RadToDeg(movement.TurnSpeed)
	if running {
		rate *= movement.RunTurnFactor
	}
	return mgl64.Clamp(off/(rate*max(dt, settleTime)), -1, 1)
}
