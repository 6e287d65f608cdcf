package navmesh

import (
	"math"
	"slices"

	"github.com/derethkit/derethkit/internal/codec/exact"
)

// column stands for something that no body gets into, such as a barrel, by a stack of octagons of equal height. Cutting
// one of those out of a floor leaves a few pieces, where the faces of a barrel would leave a hundred.
type column []octagon

// roundness halves the error of a regular octagon around a circle, which reaches 8% farther at its corners.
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
