// Package aabb has axis-aligned bounding boxes.
package aabb

import "github.com/go-gl/mathgl/mgl32"

// Box is aligned with the axes. The zero Box is empty.
type Box struct {
	Min, Max mgl32.Vec3
	filled   bool
}

// Around returns the least box that holds the points.
func Around(points ...mgl32.Vec3) Box { return Box{}.Including(points...) }

// Empty reports whether the box holds no point.
func (b Box) Empty() bool { return !b.filled }

// Including returns the least box that holds the points too.
func (b Box) Including(points ...mgl32.Vec3) Box {
	for _, p := range points {
		if !b.filled {
			b = Box{p, p, true}
		}
		for axis, v := range p {
			b.Min[axis], b.Max[axis] = min(b.Min[axis], v), max(b.Max[axis], v)
		}
	}
	return b
}

// Union returns the least box around both.
func (b Box) Union(other Box) Box {
	if other.Empty() {
		return b
	}
	return b.Including(other.Min, other.Max)
}

// Moved returns the box at another place.
func (b Box) Moved(by mgl32.Vec3) Box { return Box{b.Min.Add(by), b.Max.Add(by), b.filled} }

// Centre returns the middle of the box.
func (b Box) Centre() mgl32.Vec3 { return b.Min.Add(b.Max).Mul(0.5) }

// Radius returns the distance from the middle to a corner.
func (b Box) Radius() float32 { return b.Max.Sub(b.Min).Len() / 2 }

// Contains reports whether a point lies in the box, or within a margin of it on every axis.
func (b Box) Contains(p mgl32.Vec3, margin float32) bool {
	for axis, v := range p {
		if !(v >= b.Min[axis]-margin && v <= b.Max[axis]+margin) {
			return false
		}
	}
	return b.filled
}

// Corners yields all eight, or none of an empty box.
func (b Box) Corners(yield func(mgl32.Vec3) bool) {
	ends := [2]mgl32.Vec3{b.Min, b.Max}
	for i := 0; i < 8 && b.filled; i++ {
		if !yield(mgl32.Vec3{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]}) {
			return
		}
	}
}
