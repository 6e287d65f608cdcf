//go:build cgo

package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/derethkit/derethkit/runtime/view/internal/mipmap"
)

// The pages of one size start small and double, so that a rare size wastes little and a common one needs few calls.
const (
	firstPagePixels   = 1 << 18
	largestPagePixels = 1 << 22
	maxPageLayers     = 256 // which every driver allows, and a byte can count
)

// pageShape is what all the pictures of a page have in common.
type pageShape struct {
	width, height int
	indexed       bool // the pixels are indices into a palette
}

// page is an array texture. All that shows its pictures can be drawn in one call.
type page struct {
	pageShape
	number  int // in the album
	texture uint32
	layers  int
	free    []uint8
}

// album holds every picture of every object. A page that was freed leaves a nil.
type album struct{ pages []*page }

func (s pageShape) formats() (internal int32, format, kind uint32) {
	if s.indexed {
		return gl.R16UI, gl.RED_INTEGER, gl.UNSIGNED_SHORT
	}
	return gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE
}

func (a *album) put(chain *mipmap.Chain, indexed bool) (p *page, layer uint8) {
	p = a.pageWithRoom(pageShape{chain.Width, chain.Height, indexed}, chain)
	layer, p.free = p.free[len(p.free)-1], p.free[:len(p.free)-1]
	_, format, kind := p.formats()
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, p.texture)
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	for level, data := range chain.Levels {
		width, height := chain.Size(level)
		gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, int32(level), 0, 0, int32(layer), int32(width), int32(height), 1, format, kind, gl.Ptr(&data[0]))
	}
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 4)
	return p, layer
}

func (a *album) pageWithRoom(shape pageShape, chain *mipmap.Chain) *page {
	area, held := shape.width*shape.height, 0
	for _, p := range a.pages {
		if p != nil && p.pageShape == shape {
			if held += p.layers; len(p.free) > 0 {
				return p
			}
		}
	}
	p := &page{pageShape: shape, layers: max(1, min(max(held, firstPagePixels/area), largestPagePixels/area, maxPageLayers))}
	for layer := range p.layers {
		p.free = append(p.free, uint8(layer))
	}
	if p.number = slices.Index(a.pages, nil); p.number < 0 {
		p.number, a.pages = len(a.pages), append(a.pages, nil)
	}
	a.pages[p.number] = p
	internal, format, kind := shape.formats()
	gl.GenTextures(1, &p.texture)
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, p.texture)
	for level := range chain.Levels {
		width, height := chain.Size(level)
		gl.TexImage3D(gl.TEXTURE_2D_ARRAY, int32(level), internal, int32(width), int32(height), int32(p.layers), 0, format, kind, nil)
	}
	return p
}

func (a *album) free(p *page, layer uint8) {
	if p.free = append(p.free, layer); len(p.free) == p.layers {
		gl.DeleteTextures(1, &p.texture)
		a.pages[p.number] = nil
	}
}

// arrange orders calls by their pages' shapes. Where two surfaces are equally far the first drawn wins, and that must not
// depend on the pages' numbers, which follow the order of loading.
func (a *album) arrange(calls []call) {
	rank := func(c call) uint64 {
		p := a.pages[c.state/statesOfPage]
		size := uint64(p.width)<<32 | uint64(p.height)<<8 | uint64(c.state%statesOfPage)
		if p.indexed {
			return 1<<63 | size
		}
		return size
	}
	slices.SortStableFunc(calls, func(x, y call) int { return cmp.Compare(rank(x), rank(y)) })
}

func (a *album) counts() (pages, pictures, bytes int) {
	for _, p := range a.pages {
		if p != nil {
			pages, pictures = pages+1, pictures+p.layers-len(p.free)
			bytes += p.layers * p.width * p.height * 4 * 4 / 3 // at most, with the smaller levels
		}
	}
	return pages, pictures, bytes
}
