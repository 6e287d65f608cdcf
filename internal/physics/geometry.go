package physics

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/internal/codec/exact"
)

type vec = mgl32.Vec3

// The vector helpers are unfused, so that a walk takes the same path on every CPU.

func dot(a, b vec) float32 { return exact.Dot(a, b) }

func cross(a, b vec) vec { return exact.Cross(a, b) }

func scaled(v vec, s float32) vec { return exact.Scale(v, s) }

func square(x float32) float32 { return float32(x * x) }

func lengthSquared(v vec) float32 { return square(v[0]) + square(v[1]) + square(v[2]) }

func flatLengthSquared(v vec) float32 { return square(v[0]) + square(v[1]) }

func finite(v vec) bool { return v[0]-v[0] == 0 && v[1]-v[1] == 0 && v[2]-v[2] == 0 }

// negligible reports whether a vector is within the tolerance of zero on every axis.
func negligible(v vec) bool {
	return exact.Abs(v[0]) <= epsilon && exact.Abs(v[1]) <= epsilon && exact.Abs(v[2]) <= epsilon
}

// unit returns v at unit length, or false if it is too short to have a direction.
func unit(v vec) (vec, bool) {
	length := exact.Sqrt(lengthSquared(v))
	if length < epsilon {
		return vec{}, false
	}
	return scaled(v, 1/length), true
}

// Plane is the points p for which Normal·p + D is 0.
type Plane struct {
	Normal mgl32.Vec3
	D      float32
}

func planeThrough(point, normal vec) Plane { return Plane{normal, -dot(normal, point)} }

// distance is positive in front of the plane.
func (p *Plane) distance(point *vec) float32 {
	return float32(p.Normal[0]*point[0]) + float32(p.Normal[1]*point[1]) + float32(p.Normal[2]*point[2]) + p.D
}

func (p Plane) moved(by vec) Plane { return Plane{p.Normal, p.D - dot(p.Normal, by)} }

type sphere struct {
	centre vec
	radius float32
}

func (s *sphere) overlaps(o *sphere) bool {
	return square(s.centre[0]-o.centre[0])+square(s.centre[1]-o.centre[1])+square(s.centre[2]-o.centre[2]) < square(s.radius+o.radius)
}

func (s sphere) box() box {
	reach := vec{s.radius, s.radius, s.radius}
	return box{s.centre.Sub(reach), s.centre.Add(reach)}
}

// box is aligned with the axes.
type box struct{ min, max vec }

func boxAround(points ...vec) box {
	b := box{points[0], points[0]}
	for _, p := range points[1:] {
		b = b.union(box{p, p})
	}
	return b
}

func (b box) union(o box) box {
	for axis := range 3 {
		b.min[axis], b.max[axis] = min(b.min[axis], o.min[axis]), max(b.max[axis], o.max[axis])
	}
	return b
}

// near reports whether a point lies within reach of the box on every axis.
func (b *box) near(x, y, z, reach float32) bool {
	return x+reach >= b.min[0] && x-reach <= b.max[0] && y+reach >= b.min[1] && y-reach <= b.max[1] &&
		z+reach >= b.min[2] && z-reach <= b.max[2]
}

// hull is the corners of a box that may have been turned.
type hull [8]vec

func (b box) hull() (h hull) {
	ends := [2]vec{b.min, b.max}
	for i := range h {
		h[i] = vec{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]}
	}
	return h
}

// behind reports whether the whole hull lies behind a plane.
func (h *hull) behind(p Plane) bool {
	for i := range h {
		if p.distance(&h[i]) >= -epsilon {
			return false
		}
	}
	return true
}
