// Package shape builds the demo world's geometry, and turns it into GfxObjs and room shapes with their BSP trees.
package shape

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/dats/bsp"
)

// Vec is a point or a direction, in metres.
type Vec = mgl32.Vec3

// V returns a Vec. It rounds its arguments, so a product may be passed without being fused into a later sum.
func V(x, y, z float32) Vec { return Vec{float32(x), float32(y), float32(z)} }

// Half returns x/2, rounded as V rounds.
func Half(x float32) float32 { return exact.Mul(x, 0.5) }

// Around returns the point at a distance from the Z axis, so many degrees counter-clockwise from east.
func Around(degrees, radius, z float32) Vec {
	sin, cos := exact.SinCos(exact.Mul(float64(degrees), math.Pi/180))
	return V(float32(cos)*radius, float32(sin)*radius, z)
}

// Stand returns the upright frame at a point that faces so many degrees clockwise from north.
func Stand(at Vec, heading float32) space.Frame {
	return space.Frame{Origin: at, Orientation: exact.Heading(float64(heading))}
}

// Within returns a frame that is given in the space of outer, in the space around outer.
func Within(outer, inner space.Frame) space.Frame {
	return space.Frame{Origin: outer.Apply(inner.Origin), Orientation: exact.Compose(outer.Orientation, inner.Orientation)}
}

// Outline is the corners of a flat convex polygon, counter-clockwise seen from its front.
type Outline = bsp.Polygon

// Upright returns the rectangle of wall from left to right, as seen from its front, between two heights.
func Upright(left, right Vec, bottom, top float32) Outline {
	return Outline{V(left[0], left[1], bottom), V(right[0], right[1], bottom), V(right[0], right[1], top), V(left[0], left[1], top)}
}

// Box returns the six faces of a box.
func Box(low, high Vec) []Outline {
	return Prism(Outline{low, {high[0], low[1], low[2]}, {high[0], high[1], low[2]}, {low[0], high[1], low[2]}}, V(0, 0, high[2]-low[2]))
}

// Prism returns the faces of the solid that an outline sweeps when it is moved to its front: the sides, then the ends.
func Prism(base Outline, by Vec) []Outline {
	var faces []Outline
	var end Outline
	for i, p := range base {
		q := base[(i+1)%len(base)]
		faces, end = append(faces, Outline{p, q, q.Add(by), p.Add(by)}), append(end, p.Add(by))
	}
	return append(faces, end, base.Reversed())
}

// Beam returns the faces of a square timber between two points.
func Beam(from, to Vec, thickness float32) []Outline {
	right, up := axes(exact.Normalize(to.Sub(from)))
	return Prism(Card(from, exact.Scale(right, Half(thickness)), exact.Scale(up, Half(thickness))), to.Sub(from))
}

// Card returns the rectangle that reaches right and up from its centre, starting at its lower left corner.
func Card(centre, right, up Vec) Outline {
	return Outline{centre.Sub(right).Sub(up), centre.Add(right).Sub(up), centre.Add(right).Add(up), centre.Sub(right).Add(up)}
}

// Facing returns the square with the given side whose front looks along a unit normal.
func Facing(centre, normal Vec, side float32) Outline {
	right, up := axes(normal)
	return Card(centre, exact.Scale(right, Half(side)), exact.Scale(up, Half(side)))
}

// axes returns what is right and up to someone who looks at the front of a face with the given normal.
func axes(normal Vec) (right, up Vec) {
	right = Vec{1, 0, 0}
	if exact.Abs(normal[2]) < 0.999 {
		right = exact.Normalize(Vec{-normal[1], normal[0], 0})
	}
	return right, exact.Cross(normal, right)
}
