package navmesh

import (
	"math"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// Point is a place seen from above, in metres east and north of the world's south-west corner.
type Point struct{ X, Y float64 }

// Corner returns a landblock's south-west corner.
func Corner(block space.Landblock) Point {
	return Point{float64(block.X() * space.BlockSize), float64(block.Y() * space.BlockSize)}
}

// PointOf returns a position seen from above.
func PointOf(at space.Position) Point {
	return Corner(at.Cell.Landblock()).Add(Point{float64(at.Origin[0]), float64(at.Origin[1])})
}

// Landblock returns the one whose square holds the point, and whether the world reaches so far.
func (p Point) Landblock() (space.Landblock, bool) {
	return space.LandblockAt(int(math.Floor(p.X/space.BlockSize)), int(math.Floor(p.Y/space.BlockSize)))
}

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Scale returns p*s.
func (p Point) Scale(s float64) Point { return Point{float64(p.X * s), float64(p.Y * s)} }

// Dot returns the dot product.
func (p Point) Dot(q Point) float64 { return float64(p.X*q.X) + float64(p.Y*q.Y) }

// Cross returns how far q lies to the left of p, times the length of p.
func (p Point) Cross(q Point) float64 { return float64(p.X*q.Y) - float64(p.Y*q.X) }

// Len returns the length.
func (p Point) Len() float64 { return math.Sqrt(p.Dot(p)) }

// Distance returns the metres to q.
func (p Point) Distance(q Point) float64 { return p.Sub(q).Len() }

// Right returns the vector turned clockwise by a right angle.
func (p Point) Right() Point { return Point{p.Y, -p.X} }

// Unit returns the vector at length 1, or east if it has no direction.
func (p Point) Unit() Point {
	length := p.Len()
	if !(length > 1e-12) {
		return Point{1, 0}
	}
	return p.Scale(1 / length)
}

// Towards returns the point so many metres from p in the direction of q.
func (p Point) Towards(q Point, metres float64) Point { return p.Add(q.Sub(p).Unit().Scale(metres)) }

// Segment is a straight line between two points.
type Segment struct{ A, B Point }

// At returns the point that lies a fraction of the way along.
func (s Segment) At(fraction float64) Point { return s.A.Add(s.B.Sub(s.A).Scale(fraction)) }

// Len returns the length.
func (s Segment) Len() float64 { return s.A.Distance(s.B) }

// Nearest returns the point of the segment that is nearest to p.
func (s Segment) Nearest(p Point) Point {
	along := s.B.Sub(s.A)
	fraction := p.Sub(s.A).Dot(along) / along.Dot(along)
	if !(fraction > 0) {
		return s.A
	}
	return s.At(min(fraction, 1))
}

// EdgeSegment returns a stretch of a landblock's side.
func EdgeSegment(block space.Landblock, side cache.Side, from, to float32) Segment {
	start, along := Corner(block), Point{0, 1}
	if side >= cache.South {
		along = Point{1, 0}
	}
	if side == cache.East || side == cache.North {
		start = start.Add(Point{along.Y, along.X}.Scale(space.BlockSize))
	}
	return Segment{start.Add(along.Scale(float64(from))), start.Add(along.Scale(float64(to)))}
}

// Box is a rectangle that is aligned with the axes.
type Box struct{ Min, Max Point }

// Square returns a landblock's square.
func Square(block space.Landblock) Box {
	corner := Corner(block)
	return Box{corner, corner.Add(Point{space.BlockSize, space.BlockSize})}
}

func emptyBox() Box {
	return Box{Point{math.MaxFloat64, math.MaxFloat64}, Point{-math.MaxFloat64, -math.MaxFloat64}}
}

// include uses comparisons, since min and max take several times as long over NaNs and signed zeros.
func (b *Box) include(p Point) {
	if p.X < b.Min.X {
		b.Min.X = p.X
	}
	if p.X > b.Max.X {
		b.Max.X = p.X
	}
	if p.Y < b.Min.Y {
		b.Min.Y = p.Y
	}
	if p.Y > b.Max.Y {
		b.Max.Y = p.Y
	}
}

// Grown returns the box with a margin all round.
func (b Box) Grown(margin float64) Box {
	return Box{b.Min.Sub(Point{margin, margin}), b.Max.Add(Point{margin, margin})}
}

// Near reports whether two boxes are at most some metres apart on both axes.
func (b *Box) Near(o *Box, metres float64) bool {
	return b.Min.X-metres <= o.Max.X && o.Min.X <= b.Max.X+metres && b.Min.Y-metres <= o.Max.Y && o.Min.Y <= b.Max.Y+metres
}

// Reaches reports whether a point is at most some metres from the box on both axes.
func (b *Box) Reaches(p Point, metres float64) bool { return b.Near(&Box{p, p}, metres) }

func (b *Box) contains(o *Box) bool { return b.Reaches(o.Min, 0) && b.Reaches(o.Max, 0) }

func (b *Box) centre() Point { return Segment{b.Min, b.Max}.At(0.5) }

func (b *Box) corners() [4]Point {
	return [4]Point{b.Min, {b.Max.X, b.Min.Y}, b.Max, {b.Min.X, b.Max.Y}}
}

func (b *Box) sides() [4]halfPlane {
	return [4]halfPlane{{Point{-1, 0}, -b.Min.X}, {Point{1, 0}, b.Max.X}, {Point{0, -1}, -b.Min.Y}, {Point{0, 1}, b.Max.Y}}
}

// halfPlane is the points that are not beyond a line.
type halfPlane struct {
	outward Point // at unit length
	limit   float64
}

// beyond returns how far outside a point lies.
func (h halfPlane) beyond(p Point) float64 { return h.outward.Dot(p) - h.limit }

// plane gives a height for each point.
type plane struct {
	slope Point
	base  float64
}

func planeThrough(point, normal vec) plane {
	slope := normal.Scale(-1 / normal.z)
	return plane{slope, point.z - slope.Dot(point.Point)}
}

func (p plane) at(point Point) float64 { return p.base + p.slope.Dot(point) }

func (p plane) minus(o plane) plane { return plane{p.slope.Sub(o.slope), p.base - o.base} }

// over returns the least and the greatest height within a box.
func (p plane) over(b *Box) (low, high float64) {
	middle := p.at(b.centre())
	spread := Point{exact.Abs(p.slope.X), exact.Abs(p.slope.Y)}.Dot(b.Max.Sub(b.Min).Scale(0.5))
	return middle - spread, middle + spread
}

// atMost returns where the plane is no higher than a limit. A level plane gives everywhere or nowhere, and near says
// where that is to be judged.
func (p plane) atMost(limit float64, near Point) halfPlane {
	const level, far = 1e-6, 1e9
	steepness := p.slope.Len()
	switch {
	case steepness > level:
		return halfPlane{p.slope.Scale(1 / steepness), (limit - p.base) / steepness}
	case p.at(near) <= limit:
		return halfPlane{Point{1, 0}, far}
	}
	return halfPlane{Point{1, 0}, -far}
}
