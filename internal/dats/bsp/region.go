package bsp

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/aabb"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

func axisPlane(axis int, at float32) (plane record.Plane) {
	plane.Normal[axis], plane.D = 1, -at
	return plane
}

func flipped(plane record.Plane) record.Plane {
	return record.Plane{Normal: exact.Scale(plane.Normal, -1), D: -plane.D}
}

// region is the convex part of space that a node of a tree stands for, as far as it lies near the model.
type region struct {
	planes []record.Plane // it lies behind all of them
	faces  []Polygon
	around record.Sphere // holds it
}

func regionAround(model aabb.Box) region {
	const margin = 1
	r := region{around: sphereAround(model)}
	r.around.Radius += 2 * margin
	for axis := range 3 {
		r = r.behind(axisPlane(axis, model.Max[axis]+margin))
		r = r.behind(flipped(axisPlane(axis, model.Min[axis]-margin)))
	}
	return r
}

// behind returns the part of the region that lies behind a plane.
func (r region) behind(plane record.Plane) region {
	part := region{planes: append(slices.Clip(r.planes), plane), around: r.around}
	for _, face := range r.faces {
		if _, back := face.Cut(plane); back != nil {
			part.faces = append(part.faces, back)
		}
	}
	section := squareOn(plane, r.around)
	for _, wall := range slices.Backward(r.planes) {
		if _, section = section.Cut(wall); section == nil {
			return part
		}
	}
	part.faces = append(part.faces, section)
	return part
}

// squareOn returns a square that holds all of a plane that lies in a sphere.
func squareOn(plane record.Plane, s record.Sphere) Polygon {
	other := mgl32.Vec3{1, 0, 0}
	if exact.Abs(plane.Normal[0]) > 0.5 {
		other = mgl32.Vec3{0, 1, 0}
	}
	right := exact.Scale(exact.Normalize(exact.Cross(plane.Normal, other)), s.Radius)
	up := exact.Cross(plane.Normal, right)
	centre := s.Origin.Sub(exact.Scale(plane.Normal, distance(plane, s.Origin)))
	return Polygon{centre.Sub(right).Sub(up), centre.Add(right).Sub(up), centre.Add(right).Add(up), centre.Sub(right).Add(up)}
}

// innerPoint returns a point well inside the region, unless that is too thin to have one.
func (r region) innerPoint() (p mgl32.Vec3, ok bool) {
	if len(r.faces) == 0 {
		return p, false
	}
	p = slices.Concat(r.faces...).Centre()
	return p, !slices.ContainsFunc(r.planes, func(plane record.Plane) bool { return distance(plane, p) > -2*OnPlane })
}
