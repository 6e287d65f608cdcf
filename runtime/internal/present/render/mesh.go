//go:build cgo

package render

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// sliceVertices is the size of the slices into which every mesh is cut. Since all are equal, the vertex shader finds
// its slice by dividing the vertex id, and one call can draw any mix of meshes. OpenGL 4.1 has no multi-draw indirect.
const sliceVertices = 8 * 3

// sliceTexels is how many texels of four floats a slice takes.
const sliceTexels = 2 * sliceVertices

// meshSlice is a fixed number of triangles. A submesh's last slice is padded with degenerate ones.
type meshSlice [sliceVertices]cache.Vertex

// meshKey is a GfxObj, or a shape of an Environment.
type meshKey struct {
	id    space.ID
	shape uint32
}

// mesh is geometry without materials. One that the cache lacks has no submeshes.
type mesh struct {
	slices    []meshSlice // until they are uploaded
	span      cache.Span
	submeshes []submesh
	bounds    sphere

	surfaces   []space.ID // of a GfxObj; a room's come from its cell
	sortCentre mgl32.Vec3
	degrade    space.ID
	portals    []cache.Opening // of a room or a building
}

// submesh is the triangles of a mesh that share a surface.
type submesh struct {
	surface int
	slices  cache.Span // within the mesh
	centre  mgl32.Vec3
	repeats bool // or else its texture clamps
}

func loadMesh(c *cache.Cache, key meshKey) (*mesh, error) {
	if cache.IsMesh(key.id) {
		baked, err := cache.Lookup[cache.Model](c, key.id)
		if baked == nil {
			return new(mesh), err
		}
		m := newMesh(&baked.Mesh, baked.Clamped)
		m.surfaces, m.sortCentre, m.degrade, m.portals = baked.Surfaces, baked.SortCenter, baked.Degrade, baked.Openings
		return m, nil
	}
	environment, err := cache.Lookup[cache.Environment](c, key.id)
	if environment == nil || environment.Shape(key.shape) == nil {
		return new(mesh), err
	}
	shape := environment.Shape(key.shape)
	m := newMesh(&shape.Mesh, environment.ClampedIn(key.shape))
	m.portals = shape.Openings
	return m, nil
}

func newMesh(from *cache.Mesh, clamped cache.Clamped) *mesh {
	m := &mesh{bounds: sphereAround(from.Bounds)}
	for _, b := range from.Batches {
		indices := cache.In(from.Indices, b.Indices)
		if b.Surface < 0 || len(indices) == 0 || int(slices.Max(indices)) >= len(from.Vertices) {
			continue
		}
		p := submesh{surface: int(b.Surface), slices: cache.Span{First: uint32(len(m.slices))}, repeats: !slices.Contains(clamped, b.Surface)}
		for some := range slices.Chunk(indices, sliceVertices) {
			var slice meshSlice
			for i, index := range some {
				v := from.Vertices[index]
				slice[i], p.centre = v, p.centre.Add(v.Position.Mul(1/float32(len(indices))))
			}
			m.slices, p.slices.Count = append(m.slices, slice), p.slices.Count+1
		}
		m.submeshes = append(m.submeshes, p)
	}
	return m
}
