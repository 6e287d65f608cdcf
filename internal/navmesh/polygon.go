package navmesh

import (
	"math"

	"github.com/derethkit/derethkit/internal/codec/exact"
)

// sliver is the width in metres below which nothing is cut off a polygon.
const sliver = 0.002

// Polygon is convex, and counter-clockwise from above.
type Polygon []Point

func (p Polygon) box() Box {
	b := emptyBox()
	for _, corner := range p {
		b.include(corner)
	}
	return b
}

// Area returns the square metres.
func (p Polygon) Area() (area float64) {
	for i := 2; i < len(p); i++ {
		area += p[i-1].Sub(p[0]).Cross(p[i].Sub(p[0]))
	}
	return exact.Mul(area, 0.5)
}

// Centre returns the mean of the corners.
func (p Polygon) Centre() (sum Point) {
	for _, corner := range p {
		sum = sum.Add(corner)
	}
	return sum.Scale(1 / float64(len(p)))
}

// roughLength is between the length of a vector and 1.42 times that, and needs no root.
func roughLength(v Point) float64 { return math.Abs(v.X) + math.Abs(v.Y) }

// Contains reports whether a point lies in the polygon, or within about a tolerance of it.
func (p Polygon) Contains(point Point, tolerance float64) bool {
	start := p[len(p)-1]
	for _, end := range p {
		along := end.Sub(start)
		if along.Cross(point.Sub(start)) < -exact.Mul(tolerance, roughLength(along)) {
			return false
		}
		start = end
	}
	return true
}

// Nearest returns the point of the polygon that is nearest to another.
func (p Polygon) Nearest(point Point) (nearest Point) {
	if p.Contains(point, 0) {
		return point
	}
	least, start := math.MaxFloat64, p[len(p)-1]
	for _, end := range p {
		onEdge := Segment{start, end}.Nearest(point)
		if distance := onEdge.Distance(point); distance < least {
			least, nearest = distance, onEdge
		}
		start = end
	}
	return nearest
}

// Inset returns a point of the polygon moved away from its nearest side, so that it is some metres from that. In a narrow
// polygon it goes half way across.
func (p Polygon) Inset(point Point, metres float64) Point {
	nearest, start := halfPlane{limit: math.MaxFloat64}, p[len(p)-1]
	for _, end := range p {
		outward := end.Sub(start).Unit().Right()
		if side := (halfPlane{outward, outward.Dot(end)}); roughLength(end.Sub(start)) > sliver && side.beyond(point) > nearest.beyond(point) {
			nearest = side
		}
		start = end
	}
	lacking := metres + nearest.beyond(point)
	if lacking <= 0 {
		return point
	}
	across := Segment{point, point.Sub(nearest.outward.Scale(2 * lacking))}
	_, leaves := p.Span(across)
	return across.At(exact.Mul(max(leaves, 0), 0.5))
}

// Span returns at which fractions of its length a segment enters and leaves the polygon. If it misses, it enters later
// than it leaves.
func (p Polygon) Span(s Segment) (enters, leaves float64) {
	const tolerance = 2 * sliver
	enters, leaves = 0, 1
	way, start := s.B.Sub(s.A), p[len(p)-1]
	for _, end := range p {
		along := end.Sub(start)
		inside := along.Cross(s.A.Sub(start)) + exact.Mul(tolerance, roughLength(along))
		switch closing := along.Cross(way); {
		case closing > 0:
			enters = max(enters, -inside/closing)
		case closing < 0:
			leaves = min(leaves, -inside/closing)
		case inside < 0:
			return 1, 0
		}
		start = end
	}
	return enters, leaves
}

// extent returns how far beyond a line the nearest and the farthest corner lie.
func (p Polygon) extent(h halfPlane) (nearest, farthest float64) {
	nearest, farthest = math.MaxFloat64, -math.MaxFloat64
	for _, corner := range p {
		beyond := h.beyond(corner)
		if beyond < nearest {
			nearest = beyond
		}
		if beyond > farthest {
			farthest = beyond
		}
	}
	return nearest, farthest
}

// appendWithin appends the corners of the part of the polygon that lies in a half-plane.
func (p Polygon) appendWithin(to Polygon, h halfPlane) Polygon {
	const onLine = 1e-9
	start := p[len(p)-1]
	before := h.beyond(start)
	for _, end := range p {
		after := h.beyond(end)
		if before < -onLine && after > onLine || before > onLine && after < -onLine {
			to = append(to, Segment{start, end}.At(before/(before-after)))
		}
		if after <= onLine {
			to = append(to, end)
		}
		start, before = end, after
	}
	return to
}

// diameter returns the two corners that are farthest apart.
func (p Polygon) diameter() Segment {
	most, longest := 0.0, Segment{p[0], p[0]}
	for i, a := range p {
		for _, b := range p[:i] {
			between := b.Sub(a)
			if squared := between.Dot(between); squared > most {
				most, longest = squared, Segment{a, b}
			}
		}
	}
	return longest
}

// clipper intersects a polygon with half-planes, without allocating.
type clipper struct{ result, spare Polygon }

func (c *clipper) start(p Polygon) { c.result = append(c.result[:0], p...) }

// keep drops what lies beyond a line, and reports whether anything is left.
func (c *clipper) keep(h halfPlane) bool {
	if len(c.result) > 0 {
		c.result, c.spare = c.result.appendWithin(c.spare[:0], h), c.result
	}
	return len(c.result) > 0
}

func (c *clipper) keepAll(all []halfPlane) bool {
	for _, h := range all {
		if !c.keep(h) {
			return false
		}
	}
	return true
}
