package modelimport

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/dats/bsp"
)

// face is a convex polygon on its way into a GfxObj.
type face struct {
	corners                     []record.TriangleVertex
	surface                     space.ID
	twoSided, repeats, passable bool
}

func (f face) polygon() bsp.Polygon {
	polygon := make(bsp.Polygon, len(f.corners))
	for i, c := range f.corners {
		polygon[i] = c.Position
	}
	return polygon
}

func polygonsOf(faces []face) []bsp.Polygon {
	polygons := make([]bsp.Polygon, len(faces))
	for i, f := range faces {
		polygons[i] = f.polygon()
	}
	return polygons
}

// mesh is the triangles of one GfxObj.
type mesh struct {
	drawn     []face
	collision []face // if there are any, they are solid instead of the drawn ones
}

func (m mesh) polygons() []bsp.Polygon { return polygonsOf(slices.Concat(m.drawn, m.collision)) }

// solid returns what stops bodies.
func (m mesh) solid() (triangles []bsp.Triangle) {
	faces := m.collision
	if faces == nil {
		faces = m.drawn
	}
	for _, f := range faces {
		if !f.passable {
			triangles = append(triangles, bsp.Triangle(f.polygon()))
		}
	}
	return triangles
}

// moveInto takes the mesh from a Setup's space into that of one of its parts.
func (m mesh) moveInto(frame space.Frame, scale mgl32.Vec3) {
	back := exact.Unit(frame.Orientation).Conjugate()
	for axis, s := range scale {
		if !(exact.Abs(s) > 1e-4) {
			scale[axis] = 1
		}
	}
	shrink := mgl32.Vec3{1 / scale[0], 1 / scale[1], 1 / scale[2]}
	for _, f := range slices.Concat(m.drawn, m.collision) {
		for i, c := range f.corners {
			f.corners[i].Position = exact.Stretch(exact.Rotate(back, c.Position.Sub(frame.Origin)), shrink)
			f.corners[i].Normal = exact.Normalize(exact.Stretch(exact.Rotate(back, c.Normal), scale))
		}
		if mirrored := scale[0]*scale[1]*scale[2] < 0; mirrored {
			slices.Reverse(f.corners[1:])
		}
	}
}
