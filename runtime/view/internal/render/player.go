//go:build cgo

package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// newStandIn makes a plain figure of human height, for a cache that lacks the player's Setup.
func newStandIn() *crowd {
	c := newCrowd()
	mesh := unitCube()
	cube := &look{mesh: mesh, batches: []batch{{plainMaterial(0x4A6FA5), cache.Span{Count: uint32(len(mesh.Indices))}}}}
	cube.upload()
	for _, limb := range [][2]mgl32.Vec3{ // centre and half size
		{{0, 0, 1.7}, {0.11, 0.12, 0.135}}, {{0, 0, 1.2}, {0.21, 0.12, 0.33}},
		{{-0.28, 0, 1.17}, {0.055, 0.06, 0.33}}, {{0.28, 0, 1.17}, {0.055, 0.06, 0.33}},
		{{-0.11, 0, 0.43}, {0.085, 0.09, 0.43}}, {{0.11, 0, 0.43}, {0.085, 0.09, 0.43}},
	} {
		c.place(&c.open, cube, frameMatrix(space.Frame{Origin: limb[0]}, limb[1]))
	}
	return c
}

// unitCube reaches from -1 to 1 on each axis.
func unitCube() *cache.Mesh {
	mesh := new(cache.Mesh)
	for face := range 6 {
		var normal, across mgl32.Vec3
		normal[face%3], across[(face+1)%3] = float32(1-face/3*2), 1
		up, first := normal.Cross(across), uint32(len(mesh.Vertices))
		for _, corner := range [4]mgl32.Vec2{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
			mesh.Vertices = append(mesh.Vertices, cache.Vertex{Position: normal.Add(across.Mul(corner[0])).Add(up.Mul(corner[1])), Normal: normal})
		}
		mesh.Indices = append(mesh.Indices, first, first+1, first+2, first, first+2, first+3)
	}
	return mesh
}
