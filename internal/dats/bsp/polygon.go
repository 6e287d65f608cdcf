// Package bsp builds the trees with which a model is drawn and collided with. Its arithmetic is unfused, so the same
// polygons give the same tree on every CPU.
package bsp

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/aabb"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// Polygon is the corners of a flat convex polygon, counter-clockwise seen from its front.
type Polygon []mgl32.Vec3

// Plane returns the plane that the polygon lies in, facing as it does.
func (o Polygon) Plane() record.Plane {
	var sum mgl32.Vec3
	for i := 2; i < len(o); i++ {
		sum = sum.Add(exact.Cross(o[i-1].Sub(o[0]), o[i].Sub(o[0])))
	}
	normal := exact.Normalize(sum)
	return record.Plane{Normal: normal, D: -exact.Dot(normal, o[0])}
}

// Reversed returns the polygon facing the other way.
func (o Polygon) Reversed() Polygon {
	back := slices.Clone(o)
	slices.Reverse(back)
	return back
}

// Centre returns the mean of the corners.
func (o Polygon) Centre() mgl32.Vec3 {
	var sum mgl32.Vec3
	for _, p := range o {
		sum = sum.Add(p)
	}
	return exact.Scale(sum, 1/float32(len(o)))
}

func distance(plane record.Plane, point mgl32.Vec3) float32 {
	return exact.Dot(plane.Normal, point) + plane.D
}

// OnPlane is how near to a plane a corner counts as lying in it, in metres.
const OnPlane = 0.001

// sides reports whether any corner lies in front of a plane, and whether any lies behind it.
func (o Polygon) sides(plane record.Plane) (front, back bool) {
	for _, p := range o {
		d := distance(plane, p)
		front, back = front || d > OnPlane, back || d < -OnPlane
	}
	return front, back
}

// Cut returns the parts in front of a plane and behind it. Both are nil if the polygon lies in the plane.
func (o Polygon) Cut(plane record.Plane) (front, back Polygon) {
	anyFront, anyBack := o.sides(plane)
	switch {
	case !anyFront && !anyBack:
		return nil, nil
	case !anyBack:
		return o, nil
	case !anyFront:
		return nil, o
	}
	for i, p := range o {
		q := o[(i+1)%len(o)]
		dp, dq := distance(plane, p), distance(plane, q)
		if dp >= -OnPlane {
			front = append(front, p)
		}
		if dp <= OnPlane {
			back = append(back, p)
		}
		if min(dp, dq) < -OnPlane && max(dp, dq) > OnPlane {
			crossing := p.Add(exact.Scale(q.Sub(p), dp/(dp-dq)))
			front, back = append(front, crossing), append(back, crossing)
		}
	}
	return front, back
}

// sphereAround returns the zero sphere for an empty box.
func sphereAround(box aabb.Box) record.Sphere {
	if box.Empty() {
		return record.Sphere{}
	}
	return Bounds([]Polygon{{box.Min, box.Max}})
}

// Bounds returns a sphere that holds every polygon.
func Bounds(polygons []Polygon) record.Sphere {
	if len(polygons) == 0 {
		return record.Sphere{}
	}
	low, high := polygons[0][0], polygons[0][0]
	for _, o := range polygons {
		for _, p := range o {
			for axis, v := range p {
				if v < low[axis] {
					low[axis] = v
				} else if v > high[axis] {
					high[axis] = v
				}
			}
		}
	}
	centre := exact.Scale(low.Add(high), 0.5)
	var farthest float32
	for _, o := range polygons {
		for _, p := range o {
			if d := exact.Dot(p.Sub(centre), p.Sub(centre)); d > farthest {
				farthest = d
			}
		}
	}
	return record.Sphere{Origin: centre, Radius: exact.Sqrt(farthest) + OnPlane}
}
