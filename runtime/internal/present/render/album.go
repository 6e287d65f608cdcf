//go:build cgo

package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/derethkit/derethkit/internal/codec/pixels"
	"github.com/derethkit/derethkit/runtime/internal/present/mipmap"
)

// The pages of one size start small and grow by half, so that a rare size wastes little and a common one needs few calls.
const (
	firstPagePixels   = 1 << 18
	largestPagePixels = 1 << 20
	maxPageLayers     = 256 // which every driver allows, and a byte can count
)

// The formats of a page, besides the three DXT formats. They are named for the dats' formats of the same size.
const (
	rgba    = pixels.A8R8G8B8 // though red comes first
	indexed = pixels.Index16
)

// pageShape is what all the pictures of a page have in common.
type pageShape struct {
	width, height int
	format        pixels.Format
}

// page is an array texture. All that shows its pictures can be drawn in one call.
type page struct {
	pageShape
	number  int // in the album
	texture uint32
	layers  int
	bytes   int
	free    []uint8
}

// album holds every picture of every object. A page that was freed leaves a nil.
type album struct {
	pages   []*page
	staging *staging
}

// formats returns what GL calls the page's format. For a compressed one, only the first counts.
func (s pageShape) formats() (internal, format, kind uint32) {
	switch s.format {
	case indexed:
		return gl.R16UI, gl.RED_INTEGER, gl.UNSIGNED_SHORT
	case pixels.DXT1:
		return gl.COMPRESSED_RGBA_S3TC_DXT1_EXT, 0, 0
	case pixels.DXT3:
		return gl.COMPRESSED_RGBA_S3TC_DXT3_EXT, 0, 0
	case pixels.DXT5:
		return gl.COMPRESSED_RGBA_S3TC_DXT5_EXT, 0, 0
	}
	return gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE
}

func (a *album) put(chain *mipmap.Chain, as pixels.Format) (p *page, layer uint8) {
	p = a.pageWithRoom(pageShape{chain.Width, chain.Height, as}, chain)
	layer, p.free = p.free[len(p.free)-1], p.free[:len(p.free)-1]
	internal, format, kind := p.formats()
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, p.texture)
	for level, data := range chain.Levels {
		a.staging.bindPixels(data)
		width, height := chain.Size(level)
		if as.Compressed() {
			gl.CompressedTexSubImage3D(gl.TEXTURE_2D_ARRAY, int32(level), 0, 0, int32(layer), int32(width), int32(height), 1, internal, int32(len(data)), nil)
		} else {
			gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, int32(level), 0, 0, int32(layer), int32(width), int32(height), 1, format, kind, nil)
		}
	}
	a.staging.unbindPixels()
	return p, layer
}

func (a *album) pageWithRoom(shape pageShape, chain *mipmap.Chain) *page {
	area, held := shape.width*shape.height, 0
	for _, p := range a.pages {
		if p != nil && p.pageShape == shape {
			held += p.layers
			if len(p.free) > 0 {
				return p
			}
		}
	}
	p := &page{pageShape: shape, layers: max(1, min(max(held/2, firstPagePixels/area), largestPagePixels/area, maxPageLayers))}
	for layer := range p.layers {
		p.free = append(p.free, uint8(layer))
	}
	p.number = slices.Index(a.pages, nil)
	if p.number < 0 {
		p.number, a.pages = len(a.pages), append(a.pages, nil)
	}
	a.pages[p.number] = p
	internal, format, kind := shape.formats()
	gl.GenTextures(1, &p.texture)
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, p.texture)
	for level := range chain.Levels {
		width, height := chain.Size(level)
		size := len(chain.Levels[level]) * p.layers
		p.bytes += size
		if shape.format.Compressed() {
			gl.CompressedTexImage3D(gl.TEXTURE_2D_ARRAY, int32(level), internal, int32(width), int32(height), int32(p.layers), 0, int32(size), nil)
		} else {
			gl.TexImage3D(gl.TEXTURE_2D_ARRAY, int32(level), int32(internal), int32(width), int32(height), int32(p.layers), 0, format, kind, nil)
		}
	}
	return p
}

func (a *album) free(p *page, layer uint8) {
	p.free = append(p.free, layer)
	if len(p.free) == p.layers {
		gl.DeleteTextures(1, &p.texture)
		a.pages[p.number] = nil
	}
}

// arrange orders calls by their pages' shapes. Where two surfaces are equally far the first drawn wins, and that must not
// depend on the pages' numbers, which follow the order of loading.
func (a *album) arrange(calls []call) {
	rank := func(c call) uint64 {
		p := a.pages[c.state/statesOfPage]
		return uint64(p.format)<<32 | uint64(p.width)<<18 | uint64(p.height)<<4 | uint64(c.state%statesOfPage)
	}
	slices.SortStableFunc(calls, func(x, y call) int { return cmp.Compare(rank(x), rank(y)) })
}

func (a *album) counts() (pages, pictures, bytes int) {
	for _, p := range a.pages {
		if p != nil {
			pages, pictures = pages+1, pictures+p.layers-len(p.free)
			bytes += p.bytes
		}
	}
	return pages, pictures, bytes
}
