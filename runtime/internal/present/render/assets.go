//go:build cgo

package render

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
)

// assets holds the reference-counted models, meshes, textures and palettes. Any goroutine may acquire them; only the
// one with the GL context may upload and release them.
type assets struct {
	cache           *cache.Cache
	limits          Limits
	reducedTextures bool
	models          pool[modelKey, *model]
	meshes          pool[meshKey, *mesh]
	textures        pool[textureKey, *texture]
	palettes        pool[space.ID, *palette]

	decoded atomic.Int64 // bytes of textures decoded so far

	geometry    *arena[meshSlice]
	colors      *arena[paletteRow]
	texturePool texturePool
	timer       *glTimer
}

func newAssets(c *cache.Cache, limits Limits, s *staging, timer *glTimer) *assets {
	const (
		slices, rows = 1 << 13, 1 << 8 // initial sizes
		maxRows      = 1 << 16         // runData.paletteRow has 16 bits
	)
	texels := uint32(limits.BufferTexels)
	return &assets{
		cache: c, limits: limits, timer: timer, texturePool: texturePool{staging: s},
		geometry: newArena[meshSlice](s, gl.RGBA32F, slices, texels/sliceTexels),
		colors:   newArena[paletteRow](s, gl.RGBA8, rows, min(texels/uint32(len(paletteRow{})), maxRows)),
	}
}

// modelKey identifies a model that all of its instances can share.
type modelKey struct {
	meshKey
	surfaces             string // a room's surface ids, as a string so that the key is comparable
	swaps                string // of an entity's part, and never empty for one
	shell, distant, dyed bool
}

func roomKey(cell *cache.Cell, surfaces []space.ID, shell bool) modelKey {
	return modelKey{meshKey: meshKey{cell.Environment, cell.Shape}, surfaces: fmt.Sprintf("%x", surfaces), shell: shell}
}

// acquirePart is acquire for a part of an entity. It also returns the key by which to release it.
func (a *assets) acquirePart(part *appearance.Part) (modelKey, *model, error) {
	key := modelKey{meshKey: meshKey{id: part.Model}, swaps: part.Swaps(), dyed: part.Dyed}
	mdl, err := a.models.acquire(key, func() (*model, error) { return a.newModel(key.meshKey, &modelOptions{part: part}) })
	return key, mdl, err
}

// acquire loads a model or adds a reference to it. Only a room has surfaces. The model must be released even if there
// is an error.
func (a *assets) acquire(key modelKey, surfaces []space.ID) (*model, error) {
	return a.models.acquire(key, func() (*model, error) {
		return a.newModel(key.meshKey, &modelOptions{shell: key.shell, distant: key.distant, surfaces: surfaces})
	})
}

func (a *assets) release(key modelKey) {
	if mdl, last := a.models.release(key); last {
		a.free(mdl)
	}
}

func (a *assets) upload(mdl *model) {
	if mdl.uploaded {
		return
	}
	defer a.timer.addSince(a.timer.now())
	mdl.uploaded = true
	for _, l := range mdl.lods {
		if l.mesh.slices != nil {
			l.mesh.span, l.mesh.slices = a.geometry.alloc(l.mesh.slices), nil
		}
		for i := range l.primitives {
			prim := &l.primitives[i]
			if tex := prim.texture; tex.chain != nil {
				tex.array, tex.layer = a.texturePool.add(tex.chain, tex.format)
				tex.chain = nil
			}
			a.uploadPalette(prim.palette)
			prim.defaultRun = prim.runOf(l.mesh)
		}
	}
}

// uploadPalette does nothing for nil, or for a palette that has been uploaded.
func (a *assets) uploadPalette(p *palette) {
	if p != nil && p.rows != nil {
		p.span, p.rows = a.colors.alloc(p.rows), nil
	}
}

func (a *assets) free(mdl *model) {
	for _, key := range mdl.meshes {
		if m, last := a.meshes.release(key); last {
			a.geometry.free(m.span)
		}
	}
	for _, key := range mdl.textures {
		if tex, last := a.textures.release(key); last && tex.array != nil {
			start := a.timer.now()
			a.texturePool.free(tex.array, tex.layer)
			a.timer.addSince(start)
		}
	}
	for _, id := range mdl.palettes {
		if p, last := a.palettes.release(id); last {
			a.colors.free(p.span)
		}
	}
}

// overflow returns an error if a mesh or a palette did not fit in its buffer.
func (a *assets) overflow() error {
	if a.geometry.full || a.colors.full {
		return errOverflow
	}
	return nil
}

var errOverflow = errors.New("more meshes or palettes are in range than the graphics driver can hold, so some are not drawn rightly; " +
	"choose a shorter distance for objects")
