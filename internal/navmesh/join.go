package navmesh

import (
	"math"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

const (
	joinGap      = 2.5 * sliver // metres that may lie between two pieces that touch
	shortestJoin = 0.03
)

// joinWithin joins the pieces from first on with each other.
func (b *Builder) joinWithin(first int) { b.joinFrom(first, first) }

// joinFrom is joinWithin where those before firstNew are joined with each other already.
func (b *Builder) joinFrom(first, firstNew int) {
	pieces := b.mesh.Pieces
	for i := firstNew; i < len(pieces) && b.spend(i-first, 1); i++ {
		box := pieces[i].Box.Grown(joinGap)
		for j := first; j < i; j++ {
			if box.Near(&pieces[j].Box, 0) {
				b.join(PieceIndex(j), PieceIndex(i))
			}
		}
	}
}

func (b *Builder) joinAreas() {
	m := &b.mesh
	for i := range m.areas {
		a := &m.areas[i]
		for _, j := range a.near {
			other := &m.areas[j]
			if int(j) > i {
				continue
			}
			for p := a.first; p < a.end && b.spend(1, 1); p++ {
				box := m.Pieces[p].Box.Grown(joinGap)
				if !box.Near(&other.box, 0) || !b.spend(int(other.end-other.first), 1) {
					continue
				}
				for q := other.first; q < other.end; q++ {
					if box.Near(&m.Pieces[q].Box, 0) {
						b.join(q, p)
					}
				}
			}
		}
	}
}

// join joins two pieces if they share a line on which they are within a step of each other.
func (b *Builder) join(i, j PieceIndex) {
	p, q := &b.mesh.Pieces[i], &b.mesh.Pieces[j]
	onTerrain := p.Surface.IsTerrain() && q.Surface.IsTerrain()
	if !onTerrain && (p.Surface == OnOpenTerrain || q.Surface == OnOpenTerrain) || !b.spend(1, splitCost) {
		return
	}
	shared := Point{min(p.Box.Max.X, q.Box.Max.X) - max(p.Box.Min.X, q.Box.Min.X), min(p.Box.Max.Y, q.Box.Max.Y) - max(p.Box.Min.Y, q.Box.Min.Y)}
	if shared.X < shortestJoin/2 && shared.Y < shortestJoin/2 { // they meet in a corner
		return
	}
	rise := p.plane.minus(q.plane)
	var lowest, highest float64
	if !onTerrain && rise != (plane{}) {
		lowest, highest = rise.over(&p.Box)
	}
	if lowest > StepHeight || highest < -StepHeight || !b.overlap(p.Corners, q.Corners) {
		return
	}
	if highest > StepHeight && !b.clip.keep(rise.atMost(StepHeight, p.Corners[0])) {
		return
	}
	if lowest < -StepHeight && !b.clip.keep(plane{}.minus(rise).atMost(StepHeight, p.Corners[0])) {
		return
	}
	line := b.clip.result.diameter()
	if way := line.B.Sub(line.A); way.Dot(way) >= shortestJoin*shortestJoin {
		b.mesh.Joins = append(b.mesh.Joins, Join{[2]PieceIndex{i, j}, line})
	}
}

// overlap leaves in the clipper what two polygons share, give or take joinGap, and reports whether that is anything.
func (b *Builder) overlap(p, q Polygon) bool {
	// Most sides of q have all of p on one side, which is quicker to see than to clip.
	b.sides = b.sides[:0]
	start := q[len(q)-1]
	for _, end := range q {
		// The normal need not be at unit length, since nothing is measured with it.
		outward := end.Sub(start).Right()
		side := halfPlane{outward, outward.Dot(end) + exact.Mul(joinGap, roughLength(outward))}
		nearest, farthest := p.extent(side)
		if nearest > 0 {
			return false
		}
		if farthest > 0 {
			b.sides = append(b.sides, side)
		}
		start = end
	}
	b.clip.start(p)
	return b.clip.keepAll(b.sides)
}

// listJoins gives each piece the list of its joins.
func (b *Builder) listJoins() {
	m := &b.mesh
	for i := range m.Joins {
		for _, piece := range m.Joins[i].Pieces {
			m.Pieces[piece].joins.Count++
		}
	}
	next := uint32(0)
	for i := range m.Pieces {
		joins := &m.Pieces[i].joins
		*joins, next = cache.Span{First: next}, next+joins.Count
	}
	m.joinsOf = slices.Grow(m.joinsOf, int(next))[:next]
	for i := range m.Joins {
		for _, piece := range m.Joins[i].Pieces {
			joins := &m.Pieces[piece].joins
			m.joinsOf[joins.First+joins.Count] = int32(i)
			joins.Count++
		}
	}
}

// findEdges lists where pieces reach the sides of the landblock.
func (b *Builder) findEdges() {
	m := &b.mesh
	inner := b.square.Grown(-sliver)
	for i := range m.Pieces {
		p := &m.Pieces[i]
		if p.Sealed || inner.contains(&p.Box) {
			continue
		}
		for side, h := range b.square.sides() {
			if c, reaches := b.crossing(p, cache.Side(side), h); reaches {
				m.Edges, p.OnEdge = append(m.Edges, Edge{PieceIndex(i), c}), true
			}
		}
	}
}

func (b *Builder) crossing(p *Piece, side cache.Side, edge halfPlane) (c cache.Crossing, reaches bool) {
	c = cache.Crossing{Side: side, From: space.BlockSize}
	low, high := math.MaxFloat64, -math.MaxFloat64
	for _, corner := range p.Corners {
		if edge.beyond(corner) < -sliver {
			continue
		}
		local := corner.Sub(b.square.Min)
		along := float32(local.Y)
		if side >= cache.South {
			along = float32(local.X)
		}
		c.From, c.To = max(0, min(c.From, along)), min(space.BlockSize, max(c.To, along))
		low, high = min(low, p.plane.at(corner)), max(high, p.plane.at(corner))
	}
	if !p.Surface.IsTerrain() {
		c.Raised, c.Low, c.High = 1, float32(low), float32(high)
	}
	return c, c.To-c.From > sliver
}
