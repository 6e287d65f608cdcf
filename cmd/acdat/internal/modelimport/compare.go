package modelimport

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// exportedFaces returns a GfxObj's triangles as they are exported.
func exportedFaces(model *record.GfxObj) (faces []face) {
	cut := record.Triangulate(model.VertexArray, model.Polygons)
	for _, group := range cut.Groups {
		for triangle := range slices.Chunk(group.Indices, 3) {
			f := face{repeats: group.Repeats, corners: []record.TriangleVertex{cut.Vertices[triangle[0]], cut.Vertices[triangle[1]], cut.Vertices[triangle[2]]}}
			if group.Surface >= 0 && group.Surface < len(model.Surfaces) {
				f.surface = model.Surfaces[group.Surface]
			}
			faces = append(faces, f)
		}
	}
	return faces
}

// positionTolerance is how far a trip through a modelling program may move a corner, in metres.
const positionTolerance = 0.001

// pairFaces reports whether each face of a has one of b at its place for which alike is true, and none is left over.
// Programs reorder faces, and start them at other corners.
func pairFaces(a, b []face, alike func(a, b face) bool) bool {
	if len(a) != len(b) {
		return false
	}
	type cell [3]int64
	const cellSize = 20 * positionTolerance
	cellOf := func(f face, shift mgl32.Vec3) (c cell) {
		for axis, v := range f.polygon().Centre().Add(shift) {
			c[axis] = int64(math.Floor(float64(v / cellSize)))
		}
		return c
	}
	unpaired := map[cell][]face{}
	for _, f := range b {
		unpaired[cellOf(f, mgl32.Vec3{})] = append(unpaired[cellOf(f, mgl32.Vec3{})], f)
	}
	pair := func(f face) bool {
		for corner := range 8 { // of the box in which a matching face may have its centre
			side := func(bit int) float32 { return [2]float32{-positionTolerance, positionTolerance}[corner>>bit&1] }
			c := cellOf(f, mgl32.Vec3{side(0), side(1), side(2)})
			for i, other := range unpaired[c] {
				if rotated, ok := rotateToMatch(other, f); ok && alike(f, rotated) {
					unpaired[c] = slices.Delete(unpaired[c], i, i+1)
					return true
				}
			}
		}
		return false
	}
	return !slices.ContainsFunc(a, func(f face) bool { return !pair(f) })
}

// rotateToMatch starts a triangle at the corner at which another starts, if they lie in the same place.
func rotateToMatch(f, other face) (rotated face, ok bool) {
	near := func(a, b record.TriangleVertex) bool {
		return exact.Len(a.Position.Sub(b.Position)) <= positionTolerance
	}
	for first := range f.corners {
		if near(f.corners[first], other.corners[0]) && near(f.corners[(first+1)%3], other.corners[1]) && near(f.corners[(first+2)%3], other.corners[2]) {
			f.corners = slices.Concat(f.corners[first:], f.corners[:first])
			return f, true
		}
	}
	return f, false
}

// looksAlike compares two faces whose corners are in the same places.
func looksAlike(a, b face) bool {
	return a.surface == b.surface && a.twoSided == b.twoSided && a.passable == b.passable &&
		slices.EqualFunc(a.corners, b.corners, func(a, b record.TriangleVertex) bool {
			const sameUV, sameNormal = 0.0005, 0.05
			return exact.Len(a.UV.Sub(b.UV).Vec3(0)) <= sameUV && exact.Len(a.Normal.Sub(b.Normal)) <= sameNormal
		})
}
