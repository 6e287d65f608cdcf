package route

import (
	"math"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/navmesh"
)

// longestLeg is in metres. It bounds the work of straightening, and lets one sweep of the physics cover a leg.
const longestLeg = 300

// ray is where a straight walk over the meshes ends.
type ray struct {
	spot
	open bool // it met only terrain without objects
}

// cast walks straight from a spot towards a point as far as the meshes go, and reports whether that is all the way.
func (p *plan) cast(from spot, to navmesh.Point) (ray, bool) {
	const slack = 0.02 // metres between one piece and the next
	line := navmesh.Segment{A: from.at, B: to}
	tolerance := slack / line.Len()
	r := ray{spot{from.place, to}, true}
	_, done := from.piece().Corners.Span(line)
	done = max(done, 0)
	for {
		r.open = r.open && r.piece().Surface == navmesh.OnOpenTerrain
		if done >= 1 {
			return r, true
		}
		here, exit, reached := r.place, line.At(done), done
		consider := func(next place, _ navmesh.Segment) {
			piece := next.piece()
			if !piece.Box.Reaches(exit, slack) {
				return
			}
			enters, leaves := piece.Corners.Span(line)
			if enters <= done+tolerance && enters <= leaves && leaves > reached && isOneStep(spot{here, exit}, spot{next, exit}) {
				r.place, reached = next, leaves
			}
		}
		for _, index := range here.JoinsOf(here.index) {
			consider(place{here.block, here.Joins[index].Other(here.index)}, navmesh.Segment{})
		}
		p.acrossEdges(here, func(next space.Landblock) bool {
			square := navmesh.Square(next)
			return square.Reaches(exit, slack)
		}, consider)
		if reached == done {
			r.at = exit
			return r, false
		}
		done = reached
	}
}

// isOneStep reports whether a body can pass between two pieces at a point.
func isOneStep(a, b spot) bool {
	if a.place == b.place || a.piece().Surface.IsTerrain() && b.piece().Surface.IsTerrain() {
		return true
	}
	return math.Abs(a.height()-b.height()) <= navmesh.StepHeight
}

// sees reports whether a straight walk leads from one spot to another.
func (p *plan) sees(from, to spot) (r ray, ok bool) {
	r, ok = p.cast(from, to.at)
	return r, ok && isOneStep(r.spot, to)
}

// The metres beside a leg that are to be free. A longer leg gets more.
const leastRoom, ampleRoom = 0.3, 1.5

// hasRoom reports whether a straight walk would also succeed if it strayed a little to either side. At each end it asks
// for no more room than there is, since that may be a doorway.
func (p *plan) hasRoom(from, to spot, most float64) bool {
	const share = 0.7
	right := to.at.Sub(from.at).Unit().Right().Scale(min(max(from.at.Distance(to.at)/25, leastRoom), most))
	for _, aside := range [2]navmesh.Point{right, right.Scale(-1)} {
		edge := func(s spot) navmesh.Point {
			r, _ := p.cast(s, s.at.Add(aside))
			return navmesh.Segment{A: s.at, B: r.at}.At(share)
		}
		start, _ := p.cast(from, edge(from))
		if _, ok := p.cast(start.spot, edge(to)); !ok {
			return false
		}
	}
	return true
}

// centre moves a spot away from the rim of the mesh, or to the middle of a narrow passage.
func (p *plan) centre(s spot) spot {
	const clearance, diagonal = 0.35, math.Sqrt2 / 2
	for _, axis := range [...]navmesh.Point{{X: 1}, {Y: 1}, {X: diagonal, Y: diagonal}, {X: diagonal, Y: -diagonal}} {
		ahead, freeAhead := p.cast(s, s.at.Add(axis.Scale(clearance)))
		behind, freeBehind := p.cast(s, s.at.Sub(axis.Scale(clearance)))
		if !freeAhead || !freeBehind {
			moved, _ := p.cast(s, navmesh.Segment{A: ahead.at, B: behind.at}.At(0.5))
			s = moved.spot
		}
	}
	return s
}

// centreAll centres the steps of a corridor. A short gate may run along a wall, and a body that brushes a door's frame is
// stopped dead.
func (p *plan) centreAll(steps []step) {
	for i := 1; i < len(steps)-1; i++ {
		s := &steps[i]
		if s.piece().Surface == navmesh.OnOpenTerrain || s.link != nil || steps[i+1].link != nil {
			continue
		}
		moved := p.centre(s.spot())
		if moved.at == s.at {
			continue
		}
		_, seenBefore := p.sees(steps[i-1].spot(), moved)
		_, seesAfter := p.sees(moved, steps[i+1].spot())
		if seenBefore && seesAfter {
			s.place, s.gate = moved.place, fixedGate(moved.at)
		}
	}
}

// straighten keeps only those steps of a corridor at which the way bends or jumps.
func (p *plan) straighten(steps []step) []step {
	tighten(len(steps), func(i int) *gate { return &steps[i].gate })
	steps = awayFromSides(steps)
	p.centreAll(steps)
	steps = p.shortcut(steps)
	p.slideBends(steps)
	return p.shortcut(steps)
}

// awayFromSides adds a step in each piece of open land that the way would cross along one side. A slope that is too steep
// may begin there, and stops a body dead.
func awayFromSides(steps []step) []step {
	const clearance = 1.5
	spaced := make([]step, 0, len(steps)+len(steps)/4)
	for i, s := range steps {
		spaced = append(spaced, s)
		if i == len(steps)-1 || steps[i+1].link != nil || !s.piece().Surface.IsTerrain() {
			continue
		}
		line := navmesh.Segment{A: s.at, B: steps[i+1].at}
		middle := line.At(0.5)
		if line.Len() < 2*clearance {
			continue
		}
		if inset := s.piece().Corners.Inset(middle, clearance); inset.Distance(middle) > clearance/2 {
			spaced = append(spaced, step{place: s.place, gate: fixedGate(inset)})
		}
	}
	return spaced
}

func (s *step) spot() spot { return spot{s.place, s.at} }

// shortcut leaves out each step that a straight walk can pass by. It reuses the list.
func (p *plan) shortcut(steps []step) []step {
	const lookAhead = 5 // how many steps that cannot be seen are looked past
	kept := steps[:1]
	for i := 0; i < len(steps)-1; {
		from, farthest := steps[i].spot(), i+1
		for j := i + 2; j < len(steps) && j <= farthest+lookAhead && steps[j-1].link == nil && steps[j].link == nil; j++ {
			to := steps[j].spot()
			if from.at.Distance(to.at) > longestLeg {
				break
			}
			if _, ok := p.sees(from, to); ok && p.hasRoom(from, to, ampleRoom) {
				farthest = j
			}
		}
		kept, i = append(kept, steps[farthest]), farthest
	}
	return kept
}

// slideBends moves each bend along its gate to where the way is shortest, now that its neighbours are the next bends.
func (p *plan) slideBends(steps []step) {
	const worthwhile = 0.3 // metres
	for i := 1; i < len(steps)-1; i++ {
		before, moved, after := steps[i-1].spot(), steps[i], steps[i+1].spot()
		moved.aim(before.at, after.at)
		if moved.at.Distance(steps[i].at) < worthwhile {
			continue
		}
		if p.centre(moved.spot()).at != moved.at {
			continue
		}
		_, seenBefore := p.sees(before, moved.spot())
		_, seesAfter := p.sees(moved.spot(), after)
		if seenBefore && seesAfter && p.hasRoom(before, moved.spot(), ampleRoom) && p.hasRoom(moved.spot(), after, ampleRoom) {
			steps[i] = moved
		}
	}
}
