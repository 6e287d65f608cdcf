package route

import (
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/navmesh"
)

const (
	// coarseWeight scales the heuristic, as in weighted A*. It makes a search many times as quick, for a slightly longer way.
	coarseWeight = 1.2
	// jumpCost is how many metres a route goes round rather than jump.
	jumpCost = 15
	// townCost is the same for a landblock with buildings, which is slow both to plan and to run through.
	townCost = 80
)

// coarseSearch is A* over the baked regions. It is reused, since it has a node for each.
type coarseSearch struct {
	*graph
	nodes []coarseNode
	round uint32
	open  queue
}

type coarseNode struct {
	x, y           float32 // where the region is entered
	cost, estimate float32
	round          uint32 // in which the node was last reached
	parent         regionID
	border         int32 // by which it is entered, or -1
	closed         bool
}

func (n *coarseNode) at() navmesh.Point { return navmesh.Point{X: float64(n.x), Y: float64(n.y)} }

func newCoarseSearch(g *graph) *coarseSearch {
	return &coarseSearch{graph: g, nodes: make([]coarseNode, len(g.regions))}
}

// stage is a landblock that a route passes through, and the gate by which it enters.
type stage struct {
	landblock space.Landblock
	gate
}

// stages returns the landblocks on a short way between two regions that connect. The last is the goal itself.
func (g *graph) stages(from, to regionID, start, goal navmesh.Point, jumpHeight float32) []stage {
	s := g.searches.Get().(*coarseSearch)
	defer g.searches.Put(s)
	s.round++
	s.open = s.open[:0]
	s.reach(from, coarseNode{parent: -1, border: -1}, start, goal)
	for len(s.open) > 0 {
		id := regionID(s.open.pop())
		if id == to {
			return s.trace(to, goal)
		}
		if n := &s.nodes[id]; !n.closed {
			n.closed = true
			s.expand(id, goal, jumpHeight)
		}
	}
	return nil
}

func (s *coarseSearch) gateOf(from regionID, b *border) gate {
	return newGate(navmesh.EdgeSegment(s.regions[from].landblock, b.side, b.start, b.end))
}

func (s *coarseSearch) expand(id regionID, goal navmesh.Point, jumpHeight float32) {
	n, r := &s.nodes[id], &s.regions[id]
	here, spent := n.at(), n.cost
	if r.hasBuildings {
		spent += townCost
	}
	for i := r.borders.First; i < r.borders.First+r.borders.Count; i++ {
		b := &s.borders[i]
		if next := &s.nodes[b.to]; next.round == s.round && next.closed {
			continue
		}
		g := s.gateOf(id, b)
		g.aim(here, goal)
		s.reach(b.to, coarseNode{cost: spent + float32(here.Distance(g.at)), parent: id, border: int32(i)}, g.at, goal)
	}
	for _, l := range cache.In(s.links, r.links) {
		if l.height <= jumpHeight {
			cost := spent + float32(here.Distance(l.start)+l.start.Distance(l.end)+jumpCost)
			s.reach(l.to, coarseNode{cost: cost, parent: id, border: -1}, l.end, goal)
		}
	}
}

func (s *coarseSearch) reach(id regionID, n coarseNode, at, goal navmesh.Point) {
	left := at.Distance(goal)
	n.x, n.y, n.estimate, n.round = float32(at.X), float32(at.Y), n.cost+float32(left), s.round
	if old := &s.nodes[id]; old.round != s.round || !old.closed && n.estimate < old.estimate {
		*old = n
		s.open.push(float64(n.cost)+float64(left*coarseWeight), int32(id))
	}
}

func (s *coarseSearch) trace(last regionID, goal navmesh.Point) []stage {
	stages := []stage{{s.regions[last].landblock, fixedGate(goal)}}
	for id := last; id >= 0; id = s.nodes[id].parent {
		n := &s.nodes[id]
		g := fixedGate(n.at())
		if n.border >= 0 {
			g = s.gateOf(n.parent, &s.borders[n.border])
			g.at = n.at()
		}
		stages = append(stages, stage{s.regions[id].landblock, g})
	}
	slices.Reverse(stages)
	tighten(len(stages), func(i int) *gate { return &stages[i].gate })
	return stages
}
