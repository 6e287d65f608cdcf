package navmesh

import (
	"math"

	"github.com/derethkit/derethkit/internal/codec/exact"
)

// octagon is how far something reaches in each of the eight directions.
type octagon [8]float64

// direction returns one of an octagon's directions, given the first. The four square ones come first, so that cutting
// an octagon out of a floor leaves four large pieces and four small ones.
func direction(i int, axis Point) Point {
	const s = math.Sqrt2 / 2
	local := [...]Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {s, s}, {-s, -s}, {-s, s}, {s, -s}}[i]
	return axis.Scale(local.X).Sub(axis.Right().Scale(local.Y))
}

var east = Point{1, 0}

func regularOctagon(reach float64) octagon {
	return octagon{reach, reach, reach, reach, reach, reach, reach, reach}
}

func emptyOctagon() octagon { return regularOctagon(-math.MaxFloat64) }

func (o *octagon) isEmpty() bool { return o[0] == -math.MaxFloat64 }

// include widens the octagon over some points.
func (o *octagon) include(points Polygon, axis Point) {
	for _, p := range points {
		x, y := p.Dot(axis), axis.Cross(p)
		rising, falling := exact.Mul(x+y, math.Sqrt2/2), exact.Mul(y-x, math.Sqrt2/2)
		o.widen(&octagon{x, -x, y, -y, rising, -rising, falling, -falling})
	}
}

func (o *octagon) widen(by *octagon) {
	for i, reach := range by {
		if reach > o[i] {
			o[i] = reach
		}
	}
}

// appendSides appends the octagon's sides, scaled, moved to a centre and then pushed out by a margin.
func (o *octagon) appendSides(to []halfPlane, centre, axis Point, scale, margin float64) []halfPlane {
	for i, reach := range o {
		outward := direction(i, axis)
		to = append(to, halfPlane{outward, outward.Dot(centre) + exact.Mul(reach, scale) + margin})
	}
	return to
}

func (o *octagon) polygon() Polygon {
	var c clipper
	box := Box{Point{-o[1], -o[3]}, Point{o[0], o[2]}}
	corners := box.corners()
	c.start(corners[:])
	c.keepAll(o.appendSides(nil, Point{}, east, 1, 0)[4:])
	return c.result
}
