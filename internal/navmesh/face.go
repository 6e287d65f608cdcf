package navmesh

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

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
