//go:build cgo

package render

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// assets holds what the loaded landblocks share. Taking may happen on any goroutine; uploading and giving back
// happen on the one with the GL context.
type assets struct {
	cache     *cache.Cache
	looks     pool[lookKey, *look]
	materials pool[space.ID, *material]
}

func newAssets(c *cache.Cache) *assets { return &assets{cache: c} }

// lookKey names a mesh with its materials: a GfxObj, or a room's shape with the surfaces that a cell gives it.
type lookKey struct {
	id       space.ID
	shape    uint32
	surfaces string // a cell's, as text so that they can be compared
	shell    bool   // the game leaves out the untextured polygons of buildings and rooms
}

// look is a mesh with its materials. One that the cache lacks has no batches.
type look struct {
	key       lookKey
	mesh      *cache.Mesh // until it is uploaded
	bounds    sphere
	batches   []batch
	surfaces  []space.ID // taken from the pool
	array     uint32
	buffers   [2]uint32
	instances []transform // of the frame being drawn
	first     int32       // where they start in the instance buffer
}

type batch struct {
	material *material
	indices  cache.Span
}

func (a *assets) newLook(key lookKey, mesh *cache.Mesh, surfaces []space.ID) (*look, error) {
	l := &look{key: key, mesh: mesh, bounds: sphereAround(mesh.Bounds)}
	for id, indices := range mesh.Drawn(surfaces) {
		m, err := a.materials.take(id, func() (*material, error) { return loadMaterial(a.cache, id) })
		if err != nil {
			return nil, err
		}
		if l.surfaces = append(l.surfaces, id); m.Texture != 0 || !key.shell || m.missing {
			l.batches = append(l.batches, batch{m, indices})
		}
	}
	return l, nil
}

func (a *assets) takeMesh(id space.ID, shell bool) (*look, error) {
	key := lookKey{id: id, shell: shell}
	return a.looks.take(key, func() (*look, error) {
		model, err := cache.Lookup[cache.Model](a.cache, id)
		if model == nil {
			return &look{key: key}, err
		}
		return a.newLook(key, &model.Mesh, model.Surfaces)
	})
}

func (l *look) upload() {
	if l.mesh == nil {
		return
	}
	gl.GenVertexArrays(1, &l.array)
	gl.BindVertexArray(l.array)
	gl.GenBuffers(2, &l.buffers[0])
	fillBuffer(gl.ARRAY_BUFFER, l.buffers[0], l.mesh.Vertices, gl.STATIC_DRAW)
	fillBuffer(gl.ELEMENT_ARRAY_BUFFER, l.buffers[1], l.mesh.Indices, gl.STATIC_DRAW)
	for attribute, floats := range [...]int32{3, 3, 2} {
		gl.EnableVertexAttribArray(uint32(attribute))
		gl.VertexAttribPointerWithOffset(uint32(attribute), floats, gl.FLOAT, false, int32(unsafe.Sizeof(cache.Vertex{})), uintptr(12*attribute))
	}
	l.mesh = nil
	for _, b := range l.batches {
		b.material.upload()
	}
}

func (a *assets) giveBack(l *look) {
	if _, last := a.looks.giveBack(l.key); !last {
		return
	}
	gl.DeleteVertexArrays(1, &l.array)
	gl.DeleteBuffers(2, &l.buffers[0])
	for _, id := range l.surfaces {
		if m, last := a.materials.giveBack(id); last {
			gl.DeleteTextures(1, &m.texture)
		}
	}
}
