package route

import (
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/navmesh"
)

// fineWeight is coarseWeight for the search over pieces.
const fineWeight = 1.05

// step is a piece of a corridor, and how it is entered: through a gate, or by a link that ends at that gate's point.
type step struct {
	place
	gate
	link *navmesh.Link
}

// fineSearch is A* over the pieces of the meshes.
type fineSearch struct {
	*plan
	guide   guide
	nodes   []fineNode
	numbers map[*block][]int32 // of each piece's node, plus one
	open    queue
}

type fineNode struct {
	step
	cost, estimate float64
	parent         int32
	closed         bool
}

// corridor returns the pieces from a start to a goal, and then the goal itself. It returns nil if there are none within
// the guide.
func (p *plan) corridor(start, goal spot, g guide) []step {
	s := fineSearch{plan: p, guide: g, numbers: map[*block][]int32{}}
	s.reach(fineNode{step: step{place: start.place, gate: fixedGate(start.at)}, parent: -1}, g[start.Landblock])
	for len(s.open) > 0 && p.err == nil {
		number := s.open.pop()
		n := &s.nodes[number]
		if n.place == goal.place {
			return s.trace(number, goal)
		}
		if !n.closed {
			n.closed = true
			s.expand(number)
		}
	}
	return nil
}

// slot returns where the number of a piece's node is kept.
func (s *fineSearch) slot(at place) *int32 {
	numbers := s.numbers[at.block]
	if numbers == nil {
		numbers = make([]int32, len(at.Pieces))
		s.numbers[at.block] = numbers
	}
	return &numbers[at.index]
}

func (s *fineSearch) reach(n fineNode, b heuristic) {
	left := n.at.Distance(b.target) + b.beyond
	n.estimate = n.cost + left
	slot := s.slot(n.place)
	switch {
	case *slot == 0:
		s.nodes = append(s.nodes, n)
		*slot = int32(len(s.nodes))
	case !s.nodes[*slot-1].closed && n.estimate < s.nodes[*slot-1].estimate:
		s.nodes[*slot-1] = n
	default:
		return
	}
	s.open.push(n.cost+float64(left*fineWeight), *slot-1)
}

func (s *fineSearch) expand(number int32) {
	from, cost := s.nodes[number].step, s.nodes[number].cost
	own, numbers := s.guide[from.Landblock], s.numbers[from.block]
	cross := func(to place, line navmesh.Segment, b heuristic) {
		g := newGate(line)
		g.aim(from.at, b.target)
		s.reach(fineNode{step: step{place: to, gate: g}, cost: cost + from.at.Distance(g.at), parent: number}, b)
	}
	for _, index := range from.JoinsOf(from.index) {
		join := &from.Joins[index]
		if next := join.Other(from.index); numbers[next] == 0 || !s.nodes[numbers[next]-1].closed {
			cross(place{from.block, next}, join.Segment, own)
		}
	}
	isGuided := func(next space.Landblock) bool {
		_, guided := s.guide[next]
		return guided
	}
	s.acrossEdges(from.place, isGuided, func(to place, line navmesh.Segment) { cross(to, line, s.guide[to.Landblock]) })
	for _, links := range [...][]navmesh.Link{from.links, s.minorLinks[from.block]} {
		for i := range links {
			if l := &links[i]; l.Pieces[0] == from.index && s.mayTake(l) {
				start, end := navmesh.PointOf(l.Start.Position()), navmesh.PointOf(l.End.Position())
				next := step{place{from.block, l.Pieces[1]}, fixedGate(end), l}
				s.reach(fineNode{step: next, cost: cost + from.at.Distance(start) + start.Distance(end) + jumpCost, parent: number}, own)
			}
		}
	}
}

func (p *plan) mayTake(l *navmesh.Link) bool {
	return l.Height <= p.JumpHeight && !slices.Contains(p.failedLinks, l.Start)
}

// acrossEdges visits the pieces of other landblocks that one leads to, with the line that they share.
func (p *plan) acrossEdges(from place, isWanted func(space.Landblock) bool, visit func(place, navmesh.Segment)) {
	if !from.piece().OnEdge {
		return
	}
	for i := range from.Edges {
		own := &from.Edges[i]
		if own.Piece != from.index {
			continue
		}
		if landblock, inWorld := own.Side.Beyond(from.Landblock); inWorld && isWanted(landblock) {
			p.acrossEdge(p.block(landblock), &own.Crossing, visit)
		}
	}
}

func (p *plan) acrossEdge(next *block, own *cache.Crossing, visit func(place, navmesh.Segment)) {
	for i := range next.Edges {
		other := &next.Edges[i]
		if other.Side != own.Side.Opposite() {
			continue
		}
		if start, end, ok := own.Meets(&other.Crossing); ok {
			visit(place{next, other.Piece}, navmesh.EdgeSegment(next.Landblock, other.Side, start, end))
		}
	}
}

func (s *fineSearch) trace(last int32, goal spot) []step {
	steps := []step{{place: goal.place, gate: fixedGate(goal.at)}}
	for number := last; number >= 0; number = s.nodes[number].parent {
		n := &s.nodes[number]
		steps = append(steps, n.step)
		if n.link != nil {
			takeOff := fixedGate(navmesh.PointOf(n.link.Start.Position()))
			steps = append(steps, step{place: s.nodes[n.parent].place, gate: takeOff})
		}
	}
	slices.Reverse(steps)
	return steps
}
