package navmesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// transform places a shape: it is scaled, then turned, then moved.
type transform struct {
	axes   [3]vec // at unit length
	scale  float64
	origin vec
}

func newTransform(f space.Frame, scale float32) transform {
	q := exact.Unit(f.Orientation)
	axis := func(v mgl32.Vec3) vec { return vecOf(exact.Rotate(q, v)) }
	return transform{[3]vec{axis(mgl32.Vec3{1, 0, 0}), axis(mgl32.Vec3{0, 1, 0}), axis(mgl32.Vec3{0, 0, 1})}, float64(scale), vecOf(f.Origin)}
}

// placement takes a shape to its place in the world.
func placement(block space.Landblock, f space.Frame) transform {
	t := newTransform(f, 1)
	t.origin.Point = t.origin.Add(Corner(block))
	return t
}

func (t *transform) turn(v vec) vec {
	return t.axes[0].times(v.X).add(t.axes[1].times(v.Y)).add(t.axes[2].times(v.z))
}

func (t *transform) apply(v vec) vec { return t.origin.add(t.turn(v).times(t.scale)) }

// after returns the transform that applies inner and then t.
func (t *transform) after(inner *transform) transform {
	axes := [3]vec{t.turn(inner.axes[0]), t.turn(inner.axes[1]), t.turn(inner.axes[2])}
	return transform{axes, exact.Mul(t.scale, inner.scale), t.apply(inner.origin)}
}

// isUpright reports whether the transform turns only about the vertical.
func (t *transform) isUpright() bool { return t.axes[2].z > 1-1e-6 }

func (t *transform) applyToBounds(b *bounds) bounds {
	abs := func(v vec) vec { return vec{Point{math.Abs(v.X), math.Abs(v.Y)}, math.Abs(v.z)} }
	half := vec{b.Max.Sub(b.Min), b.high - b.low}.times(0.5)
	middle := t.apply(vec{b.Min, b.low}.add(half))
	widest := transform{axes: [3]vec{abs(t.axes[0]), abs(t.axes[1]), abs(t.axes[2])}}
	reach := widest.turn(half).times(t.scale)
	return bounds{Box{middle.Sub(reach.Point), middle.Add(reach.Point)}, middle.z - reach.z, middle.z + reach.z}
}
