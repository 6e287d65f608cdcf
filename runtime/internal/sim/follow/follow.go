// Package follow takes a body along a route. It only says which keys to hold, and knows no clock, planner or server.
package follow

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/navmesh"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/route"
	"github.com/derethkit/derethkit/runtime/internal/sim/movement"
)

// Status is how a route is going.
type Status uint8

// The statuses.
const (
	Going Status = iota
	Arrived
	// Obstructed means that something is in the way at Obstruction. The caller clears it, or calls Evade.
	Obstructed
	// Lost means that the body is far off the route, as after a fall or a jump that fell short.
	Lost
)

const (
	arrivalRadius = 0.06 // metres from a waypoint
	lostDistance  = 3    // metres beside the route, or above or below a waypoint, at which the body is lost
	checkDistance = 2.5  // metres that the physics looks ahead
	checkInterval = 1    // metres between two such checks
	gentleBend    = 12   // degrees of bend that are taken without a stop
	leastProgress = 0.1  // a body that makes fewer metres in stallTime is obstructed
	// stallTime is in seconds of running.
	stallTime = 0.6
)

// Self is the body that follows the route.
type Self struct {
	physics.Body
	// Ahead and Heading are where the body will be once it has made the moves already asked of it.
	Ahead     space.Position
	Heading   float64
	Abilities movement.Abilities
}

// Follower follows one route.
type Follower struct {
	// Walk keeps the body from running, other than into a jump.
	Walk bool
	// ChecksAhead has the physics look ahead, which is only worth its cost among a server's objects.
	ChecksAhead bool
	// StopShort is how many metres before the end the caller means to stop. What lies in those is no obstruction.
	StopShort float32

	from      space.Position // where the present leg starts
	waypoints []route.Waypoint
	steering
	jump jump

	checkedAt   space.Position // where the way ahead was last checked; zero if a check is due
	leastLeft   float32        // metres of the leg that were left at the latest progress
	stalled     float64        // seconds since then
	obstruction physics.Body
	recovery    recovery
}

// Start replaces the route.
func (f *Follower) Start(r *route.Route) {
	f.waypoints, f.jump, f.recovery = slices.Clone(r.Waypoints), jump{}, recovery{}
	f.beginLeg(r.Start)
}

// Stop drops the route.
func (f *Follower) Stop() { f.waypoints, f.jump = nil, jump{} }

// Waypoints returns those that are still ahead. They are only to be read.
func (f *Follower) Waypoints() []route.Waypoint { return f.waypoints }

// IsJumping reports whether a jump is charging or under way.
func (f *Follower) IsJumping() bool { return f.jump.phase > aiming }

// IsWithin reports whether the rest of the route is at most some metres long, and needs no jump.
func (f *Follower) IsWithin(at space.Position, metres float32) bool {
	for _, w := range f.waypoints {
		metres -= physics.Toward(at, w.Position).Len()
		if metres < 0 || w.IsJump() {
			return false
		}
		at = w.Position
	}
	return true
}

// Passes reports whether the rest of the route comes within some metres of a place, on its floor.
func (f *Follower) Passes(at, place space.Position, metres float32) bool {
	const storey = 2
	point := navmesh.PointOf(place)
	for _, w := range f.waypoints {
		line := navmesh.Segment{A: navmesh.PointOf(at), B: navmesh.PointOf(w.Position)}
		low, high := min(at.Origin[2], w.Origin[2]), max(at.Origin[2], w.Origin[2])
		isLevel := place.Origin[2] > low-storey && place.Origin[2] < high+storey
		if line.Nearest(point).Distance(point) < float64(metres) && (isLevel || place.Cell.Outdoors() && w.Cell.Outdoors()) {
			return true
		}
		at = w.Position
	}
	return false
}

// Obstruction returns where the body gets stuck, and the waypoint that it cannot get on to.
func (f *Follower) Obstruction() (at, towards space.Position) {
	return f.obstruction.Position, f.waypoints[0].Position
}

func (f *Follower) beginLeg(from space.Position) {
	f.from, f.checkedAt, f.stalled = from, space.Position{}, 0
	if len(f.waypoints) > 0 {
		f.leastLeft = levelDistance(from, f.waypoints[0].Position) + 2*lostDistance
	}
}

func (f *Follower) passWaypoint() {
	passed := f.waypoints[0].Position
	f.waypoints = f.waypoints[1:]
	f.beginLeg(passed)
}

func levelOffset(from, to space.Position) mgl32.Vec2 { return physics.Toward(from, to).Vec2() }

func levelDistance(from, to space.Position) float32 { return levelOffset(from, to).Len() }

// leg is where a body is in relation to the line of the present leg.
type leg struct {
	along      mgl32.Vec2 // at unit length
	toEnd      mgl32.Vec2
	left, side float32 // metres
}

func (f *Follower) legAt(at space.Position) leg {
	end := f.waypoints[0].Position
	l := leg{along: levelOffset(f.from, end), toEnd: levelOffset(at, end)}
	if l.along.Len() < arrivalRadius {
		l.along = l.toEnd
	}
	if length := l.along.Len(); length > 0 {
		l.along = l.along.Mul(1 / length)
	}
	l.left, l.side = l.toEnd.Dot(l.along), exact.Abs(l.toEnd[0]*l.along[1]-l.toEnd[1]*l.along[0])
	return l
}

// bendAfter returns the degrees by which the route turns at the next waypoint. A jump or the end counts as a full stop.
func (f *Follower) bendAfter(l *leg) float64 {
	if len(f.waypoints) < 2 || f.waypoints[1].IsJump() {
		return 180
	}
	return exact.Abs(turnBetween(physics.Bearing(l.along), physics.Bearing(levelOffset(f.waypoints[0].Position, f.waypoints[1].Position))))
}

// Step returns what to do for the next dt seconds.
func (f *Follower) Step(w *physics.World, self *Self, dt float64) (movement.Intent, Status) {
	idle := movement.Intent{Run: !f.Walk}
	switch {
	case len(f.waypoints) == 0:
		return idle, Arrived
	case dt <= 0:
		return idle, Going
	case f.recovery.seconds > 0:
		return f.stepRecovery(dt), Going
	case f.waypoints[0].IsJump():
		return f.stepJump(self, dt)
	case self.GroundState != physics.Grounded:
		return idle, Going
	}
	stride := float32(self.Abilities.Velocity(movement.Intent{Forward: 1, Run: !f.Walk}).Len() * dt)
	l := f.legAt(self.Ahead)
	isGentle := f.bendAfter(&l) <= gentleBend
	const nearEnough = 0.3 // metres beside a waypoint that has been passed
	if l.toEnd.Len() <= arrivalRadius || l.side <= nearEnough && (l.left <= 0 || isGentle && l.left <= stride/2) {
		if exact.Abs(self.Origin[2]-f.waypoints[0].Origin[2]) > lostDistance/2 {
			return idle, Lost
		}
		f.passWaypoint()
		return f.Step(w, self, dt)
	}
	if l.side > lostDistance || l.left < -lostDistance {
		return idle, Lost
	}
	if f.ChecksAhead && f.isBlockedAhead(w, self) {
		return idle, Obstructed
	}
	in := f.steer(self, &l, dt)
	in.Run = !f.Walk
	if f.recovery.shortStridesFor > 0 {
		f.recovery.shortStridesFor -= dt
		in.Forward = min(in.Forward, shortStride/float64(stride))
	}
	if !isGentle || l.left <= 0 {
		in.Forward = min(in.Forward, float64(l.toEnd.Len()/stride))
	}
	if f.hasStalled(l.toEnd.Len(), in.Forward != 0, self.Collided, dt) {
		f.obstruction = self.Body
		return idle, Obstructed
	}
	return in, Going
}

func (f *Follower) hasStalled(left float32, pushing, collided bool, dt float64) bool {
	// A turn takes a few seconds at most, and a body that has hit something need not wait to be sure.
	const whileTurning, afterCollision = 0.1, 4
	if left < f.leastLeft-leastProgress {
		f.leastLeft, f.stalled = left, 0
		return false
	}
	if !pushing {
		dt *= whileTurning
	} else if collided {
		dt *= afterCollision
	}
	f.stalled += dt
	if f.stalled < stallTime {
		return false
	}
	f.stalled = 0
	return true
}

// isBlockedAhead has the physics try the next few metres, if it has not done so lately.
func (f *Follower) isBlockedAhead(w *physics.World, self *Self) bool {
	if f.checkedAt.Cell != 0 && levelDistance(f.checkedAt, self.Position) < checkInterval {
		return false
	}
	f.checkedAt = self.Position
	to := f.waypoints[0].Position
	way := physics.Toward(self.Position, to)
	length := way.Vec2().Len()
	reach := min(length, checkDistance)
	if len(f.waypoints) == 1 {
		reach = min(reach, length-f.StopShort)
	}
	if reach <= arrivalRadius {
		return false
	}
	to.Origin = to.Origin.Sub(way.Mul(1 - reach/length))
	var isFree bool
	f.obstruction, isFree = physics.TryWalk(w, self.Body, to)
	return !isFree
}

// CheckAgain makes the next step look ahead anew, since what was in the way may have gone.
func (f *Follower) CheckAgain() { f.checkedAt = space.Position{} }
