//go:build cgo

package render

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// assets holds what everything that is drawn shares. Taking may happen on any goroutine; uploading and giving back
// happen on the one with the GL context.
type assets struct {
	cache           *cache.Cache
	limits          Limits
	reducedTextures bool
	kits            pool[kitKey, *kit]
	meshes          pool[meshKey, *mesh]
	pictures        pool[pictureKey, *picture]
	palettes        pool[space.ID, *palette]

	decoded atomic.Int64 // bytes of pictures, ever

	geometry *arena[meshSlice]
	colors   *arena[paletteRow]
	album    album
	meter    *meter
}

func newAssets(c *cache.Cache, limits Limits, s *staging, m *meter) *assets {
	const (
		slices, rows = 1 << 13, 1 << 8 // to begin with
		mostRows     = 1 << 16         // that an entry can name
	)
	texels := uint32(limits.BufferTexels)
	return &assets{
		cache: c, limits: limits, meter: m, album: album{staging: s},
		geometry: newArena[meshSlice](s, gl.RGBA32F, slices, texels/sliceTexels),
		colors:   newArena[paletteRow](s, gl.RGBA8, rows, min(texels/uint32(len(paletteRow{})), mostRows)),
	}
}

// kitKey names a kit that is the same wherever it stands.
type kitKey struct {
	meshKey
	surfaces       string // a cell's, as text so that they can be compared
	shell, distant bool
}

func roomKey(cell *cache.Cell, surfaces []space.ID, shell bool) kitKey {
	return kitKey{meshKey: meshKey{cell.Environment, cell.Shape}, surfaces: fmt.Sprintf("%x", surfaces), shell: shell}
}

// take is given surfaces only for a room. The kit must be given back even if there is an error.
func (a *assets) take(key kitKey, surfaces []space.ID) (*kit, error) {
	return a.kits.take(key, func() (*kit, error) {
		return a.newKit(key.meshKey, &dressing{shell: key.shell, distant: key.distant, surfaces: surfaces})
	})
}

func (a *assets) giveBack(key kitKey) {
	if k, last := a.kits.giveBack(key); last {
		a.free(k)
	}
}

func (a *assets) upload(k *kit) {
	if k.uploaded {
		return
	}
	defer a.meter.leaveGL(a.meter.now())
	k.uploaded = true
	for _, l := range k.levels {
		if l.mesh.slices != nil {
			l.mesh.place, l.mesh.slices = a.geometry.put(l.mesh.slices), nil
		}
		for i := range l.batches {
			b := &l.batches[i]
			if p := b.picture; p.chain != nil {
				p.page, p.layer = a.album.put(p.chain, p.format)
				p.chain = nil
			}
			if p := b.palette; p != nil && p.rows != nil {
				p.place, p.rows = a.colors.put(p.rows), nil
			}
			b.plain = b.runOf(l.mesh)
		}
	}
}

func (a *assets) free(k *kit) {
	for _, key := range k.meshes {
		if m, last := a.meshes.giveBack(key); last {
			a.geometry.free(m.place)
		}
	}
	for _, key := range k.pictures {
		if p, last := a.pictures.giveBack(key); last && p.page != nil {
			start := a.meter.now()
			a.album.free(p.page, p.layer)
			a.meter.leaveGL(start)
		}
	}
	for _, id := range k.palettes {
		if p, last := a.palettes.giveBack(id); last {
			a.colors.free(p.place)
		}
	}
}

// overflow says if something was left out for want of room in a buffer.
func (a *assets) overflow() error {
	if a.geometry.full || a.colors.full {
		return errOverflow
	}
	return nil
}

var errOverflow = errors.New("more meshes or palettes are in range than the graphics driver can hold, so some are not drawn rightly; " +
	"choose a shorter distance for objects")
