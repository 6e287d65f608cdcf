package route

import (
	"cmp"
	"math"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/navmesh"
	"github.com/derethkit/derethkit/internal/physics"
)

// Bypass is the result of Detour: the short straight moves by which a body gets past something and back to its route.
type Bypass struct {
	moves       []physics.Body // from where the body was stuck
	highestStep float32
	// Passed counts the route's waypoints that are behind the body at the end.
	Passed int
}

// End returns the body after the detour.
func (w *Bypass) End() physics.Body { return w.moves[len(w.moves)-1] }

// Waypoints returns the detour as a few waypoints, for a body that can walk straight to where it begins.
func (w *Bypass) Waypoints(world *physics.World, body physics.Body) (waypoints []Waypoint) {
	const lead, lookAhead = 2, 4
	if stuck := w.moves[0].Position; physics.Toward(body.Position, stuck).Len() > 2*lead {
		// Only the last of a long leg is tried again and again.
		way := physics.Toward(body.Position, stuck)
		before := stuck
		before.Origin = before.Origin.Sub(exact.Scale(way, lead/exact.Len(way)))
		if near, arrived := physics.TryWalk(world, body, before); arrived {
			body, waypoints = near, append(waypoints, Waypoint{Position: near.Position})
		}
	}
	for next := 0; next < len(w.moves); {
		farthest := next
		for i := next + 1; i < len(w.moves) && i <= farthest+lookAhead; i++ {
			if _, arrived := walkTo(world, body, w.moves[i].Position, w.highestStep); arrived {
				farthest = i
			}
		}
		body, next = w.moves[farthest], farthest+1
		waypoints = append(waypoints, Waypoint{Position: body.Position})
	}
	return waypoints
}

// The search keeps one body for each box of a grid. That is finer than the room to spare in a narrow doorway.
const (
	detourStride = 0.25
	detourSquare = 0.18
	detourLayer  = 0.6
	detourWeight = 1.5
)

// rejoin is a point of the route at which a detour may end.
type rejoin struct {
	at       navmesh.Point
	z, slack float32 // its height, and how uncertain that is
	leg      int     // the waypoint that it leads to
	shortOf  float64 // how far before the last such point it lies
}

type detourNode struct {
	body   physics.Body
	cost   float64
	parent int32
}

// DetourOptions bounds a search for a detour.
type DetourOptions struct {
	Limit       int     // how many places it tries
	HighestStep float32 // metres; 0 for any
}

type detourSearch struct {
	DetourOptions
	world   *physics.World
	route   []space.Position
	rejoins []rejoin
	nodes   []detourNode
	seen    map[[3]int32]bool
	open    queue
}

// Detour has the physics search for a way on, for a body that is stuck on its way to the first of some waypoints. The
// way ends on the route, at the last waypoint at the latest.
func Detour(w *physics.World, body physics.Body, route []space.Position, options DetourOptions) (*Bypass, bool) {
	options.HighestStep = cmp.Or(options.HighestStep, anyStep)
	s := detourSearch{DetourOptions: options, world: w, route: route, rejoins: rejoinsOf(body.Position, route), seen: map[[3]int32]bool{}}
	s.add(detourNode{body: body, parent: -1})
	for expanded := 0; len(s.open) > 0 && expanded < s.Limit; expanded++ {
		number := s.open.pop()
		if way := s.finish(number); way != nil {
			return way, true
		}
		s.expand(number)
	}
	return nil, false
}

// rejoinsOf returns points a metre apart on the first stretch of a route, and its last waypoint if that is near.
func rejoinsOf(from space.Position, route []space.Position) (rejoins []rejoin) {
	const first, last = 1.5, 14.0
	done, next := 0.0, first
	for leg, to := range route {
		line := navmesh.Segment{A: navmesh.PointOf(from), B: navmesh.PointOf(to)}
		length := line.Len()
		for ; next < done+length && next <= last; next++ {
			along := next - done
			z := exact.Lerp(from.Origin[2], to.Origin[2], float32(along/length))
			slack := float32(sameFloor)
			if from.Cell.Outdoors() || to.Cell.Outdoors() { // the land rises and falls under a leg
				slack += float32(min(along, length-along))
			}
			rejoins = append(rejoins, rejoin{line.At(along / length), z, slack, leg, -next})
		}
		done, from = done+length, to
		if done > last {
			break
		}
		if leg == len(route)-1 {
			rejoins = append(rejoins, rejoin{line.B, to.Origin[2], sameFloor, len(route), -done})
		}
	}
	farthest := rejoins[len(rejoins)-1].shortOf
	for i := range rejoins {
		rejoins[i].shortOf -= farthest
	}
	return rejoins
}

func gridBox(b *physics.Body) [3]int32 {
	at := navmesh.PointOf(b.Position).Scale(1 / detourSquare)
	return [3]int32{int32(math.Floor(at.X)), int32(math.Floor(at.Y)), int32(math.Floor(float64(b.Origin[2]) / detourLayer))}
}

func (s *detourSearch) add(n detourNode) {
	const shortfallCost = 0.9 // the cost of each metre by which a rejoin is short of the farthest
	at, left := navmesh.PointOf(n.body.Position), math.MaxFloat64
	for i := range s.rejoins {
		r := &s.rejoins[i]
		above := max(0, exact.Abs(n.body.Origin[2]-r.z)-r.slack)
		left = min(left, at.Distance(r.at)+float64(above)+float64(r.shortOf*shortfallCost))
	}
	s.seen[gridBox(&n.body)] = true
	s.nodes = append(s.nodes, n)
	s.open.push(n.cost+float64(left*detourWeight), int32(len(s.nodes)-1))
}

func (s *detourSearch) expand(number int32) {
	const straight, diagonal = detourStride, detourStride * math.Sqrt2 / 2
	from := s.nodes[number]
	for _, stride := range [...][2]float32{
		{straight, 0}, {diagonal, diagonal}, {0, straight}, {-diagonal, diagonal},
		{-straight, 0}, {-diagonal, -diagonal}, {0, -straight}, {diagonal, -diagonal},
	} {
		slid, standing := physics.Stride(s.world, from.body, stride[0], stride[1])
		if !standing || slid.Origin[2]-from.body.Origin[2] > s.HighestStep || s.seen[gridBox(&slid)] {
			continue
		}
		body, arrived := slid, true
		if moved := physics.Toward(from.body.Position, slid.Position); exact.Hypot(moved[0]-stride[0], moved[1]-stride[1]) > 0.01 {
			body, arrived = walkTo(s.world, from.body, slid.Position, s.HighestStep) // a slide is no straight line
		}
		if arrived && !s.seen[gridBox(&body)] {
			s.add(detourNode{body, from.cost + float64(exact.Len(physics.Toward(from.body.Position, body.Position))), number})
		}
	}
}

// finish returns the way that ends at a node, if the route goes on from there.
func (s *detourSearch) finish(number int32) *Bypass {
	const near, nearEnd = 0.5, 0.8
	body := s.nodes[number].body
	at := navmesh.PointOf(body.Position)
	for _, r := range slices.Backward(s.rejoins) {
		distance, isEnd := at.Distance(r.at), r.leg == len(s.route)
		if isEnd && distance <= nearEnd {
			if end, arrived := walkTo(s.world, body, s.route[r.leg-1], s.HighestStep); arrived {
				return s.trace(number, r.leg, end)
			}
		}
		if isEnd || distance > near || exact.Abs(body.Origin[2]-r.z) > r.slack {
			continue
		}
		if s.canContinue(body, s.route[r.leg]) {
			return s.trace(number, r.leg)
		}
	}
	return nil
}

// canContinue reports whether a body gets some way towards a waypoint, and is not on the floor above or below it.
func (s *detourSearch) canContinue(body physics.Body, to space.Position) bool {
	const least, most = 1.5, 30 // metres
	way := physics.Toward(body.Position, to)
	isNear := exact.Hypot(way[0], way[1]) <= most
	if !isNear {
		to.Origin = to.Origin.Sub(exact.Scale(way, 1-2*least/exact.Len(way)))
	}
	end, arrived := physics.TryLevelWalk(s.world, body, to, s.HighestStep)
	if arrived {
		return !isNear || exact.Abs(end.Origin[2]-to.Origin[2]) <= sameFloor
	}
	return exact.Len(physics.Toward(body.Position, end.Position)) >= least
}

func (s *detourSearch) trace(last int32, passed int, then ...physics.Body) *Bypass {
	way := &Bypass{Passed: passed, highestStep: s.HighestStep}
	for number := last; number >= 0; number = s.nodes[number].parent {
		way.moves = append(way.moves, s.nodes[number].body)
	}
	slices.Reverse(way.moves)
	way.moves = append(way.moves, then...)
	return way
}
