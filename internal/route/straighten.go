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

// cast walks straight from a spot to the point, and reports whether the meshes go so far.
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

// hasRoom reports whether a straight walk would also succeed if it strayed a little to either side. The ends are spared,
// since they may be in doorways.
func (p *plan) hasRoom(from, to spot) bool {
	const spared, least, most = 1, 0.25, 1.5
	length := from.at.Distance(to.at)
	if length < 2*spared {
		return true
	}
	aside := to.at.Sub(from.at).Unit().Right().Scale(min(max(length/25, least), most))
	short := max(spared, length/20)
	for _, end := range [2][2]spot{{from, to}, {to, from}} {
		near := end[1].at.Towards(end[0].at, short)
		for _, point := range [2]navmesh.Point{near.Add(aside), near.Sub(aside)} {
			if _, ok := p.cast(end[0], point); !ok {
				return false
			}
		}
	}
	return true
}

// straighten keeps only those steps of a corridor at which the way bends or jumps.
func (p *plan) straighten(steps []step) []step {
	tighten(len(steps), func(i int) *gate { return &steps[i].gate })
	steps = p.shortcut(steps)
	p.loosen(steps)
	return p.shortcut(steps)
}

func (s *step) spot() spot { return spot{s.place, s.at} }

// shortcut leaves out each step that a straight walk can pass by. It reuses the list.
func (p *plan) shortcut(steps []step) []step {
	const patience = 5 // how many steps that cannot be seen are looked past
	kept := steps[:1]
	for i := 0; i < len(steps)-1; {
		from, farthest := steps[i].spot(), i+1
		for j := i + 2; j < len(steps) && j <= farthest+patience && steps[j-1].link == nil && steps[j].link == nil; j++ {
			to := steps[j].spot()
			if from.at.Distance(to.at) > longestLeg {
				break
			}
			if _, ok := p.sees(from, to); ok && p.hasRoom(from, to) {
				farthest = j
			}
		}
		kept, i = append(kept, steps[farthest]), farthest
	}
	return kept
}

// loosen moves each bend along its gate to where the way is shortest, now that its neighbours are the next bends.
func (p *plan) loosen(steps []step) {
	const worthwhile = 0.3 // metres
	for i := 1; i < len(steps)-1; i++ {
		before, moved, after := steps[i-1].spot(), steps[i], steps[i+1].spot()
		moved.aim(before.at, after.at)
		if moved.at.Distance(steps[i].at) < worthwhile {
			continue
		}
		_, seenBefore := p.sees(before, moved.spot())
		_, seesAfter := p.sees(moved.spot(), after)
		if seenBefore && seesAfter && p.hasRoom(before, moved.spot()) && p.hasRoom(moved.spot(), after) {
			steps[i] = moved
		}
	}
}
