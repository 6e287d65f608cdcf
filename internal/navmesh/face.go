package navmesh

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
)

// vec is a point or a direction in space.
type vec struct {
	Point
	z float64
}

func vecOf(v mgl32.Vec3) vec { return vec{Point{float64(v[0]), float64(v[1])}, float64(v[2])} }

func (v vec) add(o vec) vec { return vec{v.Add(o.Point), v.z + o.z} }

func (v vec) times(s float64) vec { return vec{v.Scale(s), float64(v.z * s)} }

func (v vec) dot(o vec) float64 { return v.Dot(o.Point) + float64(v.z*o.z) }

// bounds is a box in space.
type bounds struct {
	Box
	low, high float64
}

func emptyBounds() bounds { return bounds{emptyBox(), math.MaxFloat64, -math.MaxFloat64} }

func (b *bounds) add(v vec) {
	b.include(v.Point)
	if v.z < b.low {
		b.low = v.z
	}
	if v.z > b.high {
		b.high = v.z
	}
}

func (b *bounds) addBounds(o *bounds) {
	b.add(vec{o.Min, o.low})
	b.add(vec{o.Max, o.high})
}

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

// face is a convex polygon that a body collides with.
type face struct {
	corners []vec
	normal  vec
	bounds
}

func (f *face) isFloor() bool { return f.normal.z >= physics.FloorZ }

func (f *face) plane() plane { return planeThrough(f.corners[0], f.normal) }

func newFace(corners []vec, normal vec) face {
	f := face{corners, normal, emptyBounds()}
	for _, corner := range corners {
		f.add(corner)
	}
	return f
}

// maxCorners is for one face. Polygons are compared corner by corner.
const maxCorners = 64

// facesOf returns the polygons that the leaves of a BSP list, since only those are collided with.
func facesOf(s *cache.Solid) (faces []face) {
	for _, index := range slices.Compact(slices.Sorted(slices.Values(s.Listed))) {
		polygon := &s.Polygons[index]
		baked := cache.In(s.Corners, polygon.Corners)
		var corners []vec
		for i := 0; i < len(baked); i += 1 + len(baked)/maxCorners {
			corners = append(corners, vecOf(baked[i]))
		}
		faces = append(faces, newFace(corners, vecOf(polygon.Plane.Normal)))
	}
	return faces
}

// appendSlice appends, seen from above, the part of the face that lies between two heights over a floor.
func (f *face) appendSlice(to Polygon, floor plane, low, high float64) Polygon {
	start := f.corners[len(f.corners)-1]
	before := start.z - floor.at(start.Point)
	for _, end := range f.corners {
		after := end.z - floor.at(end.Point)
		first, second := low, high
		if before > after {
			first, second = high, low
		}
		if (before < first) != (after < first) {
			to = append(to, Segment{start.Point, end.Point}.At((first-before)/(after-before)))
		}
		if (before < second) != (after < second) {
			to = append(to, Segment{start.Point, end.Point}.At((second-before)/(after-before)))
		}
		if after >= low && after < high {
			to = append(to, end.Point)
		}
		start, before = end, after
	}
	return to
}

// clearance returns the height of the face's lowest corner over a floor.
func (f *face) clearance(floor plane) float64 {
	least := math.MaxFloat64
	for _, corner := range f.corners {
		if height := corner.z - floor.at(corner.Point); height < least {
			least = height
		}
	}
	return least
}

// heightOver returns how high the face is over a point, and whether it is over or under that point at all.
func (f *face) heightOver(p Point) (z float64, over bool) {
	if math.Abs(f.normal.z) < 1e-3 || !f.Reaches(p, 0) {
		return 0, false
	}
	start := f.corners[len(f.corners)-1]
	for _, end := range f.corners {
		if exact.Mul(end.Sub(start.Point).Cross(p.Sub(start.Point)), f.normal.z) < 0 {
			return 0, false
		}
		start = end
	}
	return f.plane().at(p), true
}
