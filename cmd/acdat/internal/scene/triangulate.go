package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// maxCorners bounds the work on one face, which grows faster than their square.
const maxCorners = 512

// triangulate cuts ears off a face, which may be concave. Of one that crosses itself it makes a fan.
func triangulate(face []record.TriangleVertex) (triangles [][3]record.TriangleVertex) {
	var normal mgl32.Vec3
	for i := 2; i < len(face); i++ {
		normal = normal.Add(exact.Cross(face[i-1].Position.Sub(face[0].Position), face[i].Position.Sub(face[0].Position)))
	}
	turn := func(a, b, c mgl32.Vec3) float32 { return exact.Dot(exact.Cross(b.Sub(a), c.Sub(a)), normal) }
	around := func(i int) [3]record.TriangleVertex {
		return [3]record.TriangleVertex{face[(i+len(face)-1)%len(face)], face[i], face[(i+1)%len(face)]}
	}
	isEar := func(t [3]record.TriangleVertex) bool {
		a, b, c := t[0].Position, t[1].Position, t[2].Position
		return turn(a, b, c) > 0 && !slices.ContainsFunc(face, func(v record.TriangleVertex) bool {
			p := v.Position
			return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0
		})
	}
	for at, misses := 1, 0; len(face) > 3 && misses < len(face); at %= len(face) {
		if ear := around(at); isEar(ear) {
			triangles, face, misses = append(triangles, ear), slices.Delete(face, at, at+1), 0
		} else {
			at, misses = at+1, misses+1
		}
	}
	for i := 2; i < len(face); i++ {
		triangles = append(triangles, [3]record.TriangleVertex{face[0], face[i-1], face[i]})
	}
	return triangles
}
