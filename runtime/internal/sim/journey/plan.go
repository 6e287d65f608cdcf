package journey

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/route"
)

// What a teleport costs, as the metres that could be run in its time. A recall begins with a long gesture.
const portalCost, recallCost = 80, 250

// Query is a journey to plan.
type Query struct {
	route.Query
	// Book has what may be used. Its places have their heights.
	Book Book
}

// Hop is one teleport. It has either a portal or a recall.
type Hop struct {
	Portal *Portal
	Recall *Recall
}

// To returns where it leads.
func (h Hop) To() space.Place {
	if h.Portal != nil {
		return h.Portal.To
	}
	return h.Recall.To
}

// Reach returns how many metres from a place the thing that it names may be.
func Reach(p space.Place) float32 {
	if p.Exact {
		return 3
	}
	return space.CellSize
}

// node is the start, or the far end of a hop.
type node struct {
	Hop
	at      space.Position
	reach   float32
	cost    float64
	parent  *node
	settled bool
}

type search struct {
	ctx    context.Context
	router *route.Router
	Query
	err error
}

// walkCost guesses at the length of a walk. The way through a dungeon winds more.
func walkCost(from, to space.Position) float64 {
	winding := 1.15
	if from.Cell.Indoors() && to.Cell.Indoors() {
		winding = 2
	}
	return winding * float64(physics.Toward(from, to).Len())
}

func (s *search) connects(from *node, to space.Position, reach float32) bool {
	start, errStart := s.router.Anchor(s.ctx, from.at, from.reach)
	goal, errGoal := s.router.Anchor(s.ctx, to, reach)
	s.err = cmp.Or(s.err, errStart, errGoal)
	return s.router.Connects(start, goal, s.JumpHeight)
}

// Plan returns the teleports of the quickest journey that it knows, which are none if that is a walk. Between them the
// traveller walks. It is Dijkstra's search, which asks the routes only about walks that would be an improvement.
func Plan(ctx context.Context, router *route.Router, q Query) ([]Hop, error) {
	s := search{ctx: ctx, router: router, Query: q}
	const startReach = 3
	start := &node{at: q.From, reach: startReach}
	nodes := []*node{start}
	for i := range q.Book.Recalls {
		r := &q.Book.Recalls[i]
		nodes = append(nodes, &node{Hop: Hop{Recall: r}, at: r.To.Position, reach: Reach(r.To), cost: recallCost, parent: start})
	}
	for i := range q.Book.Portals {
		if p := &q.Book.Portals[i]; p.To.Cell != 0 {
			nodes = append(nodes, &node{Hop: Hop{Portal: p}, at: p.To.Position, reach: Reach(p.To), cost: math.Inf(1)})
		}
	}
	best, last := math.Inf(1), (*node)(nil)
	for n := start; n != nil && n.cost < best && s.err == nil; n = cheapest(nodes) {
		n.settled = true
		if cost := n.cost + walkCost(n.at, q.To); cost < best && s.connects(n, q.To, max(q.Within, startReach)) {
			best, last = cost, n
		}
		s.relax(n, nodes, best)
	}
	if s.err != nil {
		return nil, s.err
	}
	if last == nil {
		return nil, fmt.Errorf("%w on foot, nor by the portals and recalls that are known", route.ErrNoWay)
	}
	var hops []Hop
	for n := last; n != start; n = n.parent {
		hops = append(hops, n.Hop)
	}
	slices.Reverse(hops)
	return hops, nil
}

// relax offers the portals that can be walked to from a node, if the journey would then cost less than a bound.
func (s *search) relax(from *node, nodes []*node, bound float64) {
	for _, n := range nodes {
		if n.settled || n.Portal == nil || s.err != nil {
			continue
		}
		entrance := n.Portal.At
		cost := from.cost + walkCost(from.at, entrance.Position) + portalCost
		if cost < min(n.cost, bound) && s.connects(from, entrance.Position, Reach(entrance)) {
			n.cost, n.parent = cost, from
		}
	}
}

func cheapest(nodes []*node) (found *node) {
	for _, n := range nodes {
		if !n.settled && (found == nil || n.cost < found.cost) {
			found = n
		}
	}
	return found
}
