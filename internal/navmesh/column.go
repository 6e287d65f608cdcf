package navmesh

import (
	"math"
	"slices"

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

// column stands for something that no body gets into, such as a barrel, by a stack of octagons of equal height. Cutting
// one of those out of a floor leaves a few pieces, where the faces of a barrel would leave a hundred.
type column []octagon

// A regular octagon around a circle reaches 8% farther at its corners. This one halves the error.
const roundness = 0.96

var (
	unitCylinder = column{regularOctagon(roundness)}
	unitSphere   = newUnitSphere()
)

func newUnitSphere() column {
	c := make(column, 16)
	for i := range c {
		z := float64(2*i+1-len(c)) / float64(len(c))
		c[i] = regularOctagon(exact.Mul(roundness, math.Sqrt(1-exact.Mul(z, z))))
	}
	return c
}

// between returns the outline of the part that lies between two heights, given as fractions of the column's own.
func (c column) between(low, high float64) octagon {
	o := emptyOctagon()
	if !(low < 1 && high > 0) {
		return o
	}
	layer := func(fraction float64) int { return int(exact.MulAdd(min(max(fraction, 0), 1), float64(len(c)), 0.5)) }
	first := min(layer(low), len(c)-1)
	for i := first; i < max(layer(high), first+1); i++ {
		o.widen(&c[i])
	}
	return o
}

// newColumn returns nil for faces that are too wide to be one, or that a body could get in between.
func newColumn(faces []face, b *bounds) column {
	const widest, layerHeight, maxLayers, maxFaces = 5, 0.1, 48, 1024
	height, size := b.high-b.low, b.Max.Sub(b.Min)
	if !(size.X <= widest && size.Y <= widest && height > sliver) || len(faces) > maxFaces {
		return nil
	}
	for low := StepHeight; low < min(height, widest); low++ {
		if !isClosed(faces, b.low+low, b.low+low+bodyHeight-StepHeight) {
			return nil
		}
	}
	c := make(column, int(min(maxLayers, math.Ceil(height/layerHeight))))
	each := height / float64(len(c))
	var slice Polygon
	for i := range c {
		low := exact.MulAdd(float64(i), each, b.low)
		c[i] = emptyOctagon()
		for j := range faces {
			if f := &faces[j]; f.high >= low && f.low <= low+each {
				slice = f.appendSlice(slice[:0], plane{}, low-1e-9, low+each+1e-9)
				c[i].include(slice, east)
			}
		}
	}
	return c
}

// isClosed reports whether the faces between two heights leave no opening for a body in the octagon around them.
func isClosed(faces []face, low, high float64) bool {
	const spacing, reach = 0.25, 0.3
	outline := emptyOctagon()
	var walls []Segment
	var slice Polygon
	for i := range faces {
		slice = faces[i].appendSlice(slice[:0], plane{}, low, high)
		outline.include(slice, east)
		for j := range slice {
			walls = append(walls, Segment{slice[j], slice[(j+1)%len(slice)]})
		}
	}
	if outline.isEmpty() {
		return true
	}
	rim := outline.polygon()
	for i := range rim {
		side := Segment{rim[i], rim[(i+1)%len(rim)]}
		samples := math.Ceil(side.Len() / spacing)
		for sample := range int(samples) {
			p := side.At(float64(sample) / samples)
			if !slices.ContainsFunc(walls, func(wall Segment) bool { return wall.Nearest(p).Distance(p) <= reach }) {
				return false
			}
		}
	}
	return true
}

// columnFloors returns what can be stood on in a column. Level faces at one height become one, and small slanted ones
// are left out.
func columnFloors(faces []face) (floors []face) {
	const smallestLevel, smallestSlanted = 0.1, 0.3 // square metres
	type level struct {
		z, area float64
		outline octagon
	}
	var levels []level
	for _, f := range faces {
		if !f.isFloor() {
			continue
		}
		var seen Polygon
		for _, corner := range f.corners {
			seen = append(seen, corner.Point)
		}
		if f.high-f.low > 0.01 {
			if seen.Area() >= smallestSlanted {
				floors = append(floors, f)
			}
			continue
		}
		i := slices.IndexFunc(levels, func(l level) bool { return math.Abs(l.z-f.high) <= 0.01 })
		if i < 0 {
			i, levels = len(levels), append(levels, level{z: f.high, outline: emptyOctagon()})
		}
		levels[i].area += seen.Area()
		levels[i].outline.include(seen, east)
	}
	for _, l := range levels {
		if l.area >= smallestLevel {
			floors = append(floors, levelFace(&l.outline, l.z))
		}
	}
	return floors
}

func levelFace(outline *octagon, z float64) face {
	var corners []vec
	for _, p := range outline.polygon() {
		corners = append(corners, vec{p, z})
	}
	return newFace(corners, vec{z: 1})
}
