//go:build cgo

package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/derethkit/derethkit/internal/codec/pixels"
	"github.com/derethkit/derethkit/runtime/internal/present/mipmap"
)

// The texture arrays of one format start small and grow by half, so that a rare size wastes little memory and a common
// one needs few draw calls.
const (
	firstArrayPixels = 1 << 18
	maxArrayPixels   = 1 << 20
	maxArrayLayers   = 256 // every driver allows this many, and a layer's index fits in a byte
)

// The pixel formats of a texture array, besides the three DXT formats. Each borrows the dats' format of the same size.
const (
	rgba    = pixels.A8R8G8B8 // but with red in the first byte
	indexed = pixels.Index16
)

// arrayFormat is the size and pixel format that all layers of a texture array share.
type arrayFormat struct {
	width, height int
	format        pixels.Format
}

// textureArray is a GL array texture. Surfaces whose textures are in one array can share a draw call.
type textureArray struct {
	arrayFormat
	index      int // in texturePool.arrays
	id         uint32
	layers     int
	bytes      int
	freeLayers []uint8
}

// texturePool stores the textures of all objects as layers of texture arrays. A freed array leaves a nil in the list.
type texturePool struct {
	arrays  []*textureArray
	staging *staging
}

// formats returns the GL enums for the pixel format. A compressed format has only an internal one.
func (s arrayFormat) formats() (internal, format, kind uint32) {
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

func (p *texturePool) add(chain *mipmap.Chain, as pixels.Format) (array *textureArray, layer uint8) {
	array = p.arrayWithFreeLayer(arrayFormat{chain.Width, chain.Height, as}, chain)
	layer, array.freeLayers = array.freeLayers[len(array.freeLayers)-1], array.freeLayers[:len(array.freeLayers)-1]
	internal, format, kind := array.formats()
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, array.id)
	for level, data := range chain.Levels {
		p.staging.bindPixels(data)
		width, height := chain.Size(level)
		if as.Compressed() {
			gl.CompressedTexSubImage3D(gl.TEXTURE_2D_ARRAY, int32(level), 0, 0, int32(layer), int32(width), int32(height), 1, internal, int32(len(data)), nil)
		} else {
			gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, int32(level), 0, 0, int32(layer), int32(width), int32(height), 1, format, kind, nil)
		}
	}
	p.staging.unbindPixels()
	return array, layer
}

func (p *texturePool) arrayWithFreeLayer(arrayFmt arrayFormat, chain *mipmap.Chain) *textureArray {
	area, layers := arrayFmt.width*arrayFmt.height, 0
	for _, array := range p.arrays {
		if array != nil && array.arrayFormat == arrayFmt {
			layers += array.layers
			if len(array.freeLayers) > 0 {
				return array
			}
		}
	}
	array := &textureArray{arrayFormat: arrayFmt, layers: max(1, min(max(layers/2, firstArrayPixels/area), maxArrayPixels/area, maxArrayLayers))}
	for layer := range array.layers {
		array.freeLayers = append(array.freeLayers, uint8(layer))
	}
	array.index = slices.Index(p.arrays, nil)
	if array.index < 0 {
		array.index, p.arrays = len(p.arrays), append(p.arrays, nil)
	}
	p.arrays[array.index] = array
	internal, format, kind := arrayFmt.formats()
	gl.GenTextures(1, &array.id)
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, array.id)
	for level := range chain.Levels {
		width, height := chain.Size(level)
		size := len(chain.Levels[level]) * array.layers
		array.bytes += size
		if arrayFmt.format.Compressed() {
			gl.CompressedTexImage3D(gl.TEXTURE_2D_ARRAY, int32(level), internal, int32(width), int32(height), int32(array.layers), 0, int32(size), nil)
		} else {
			gl.TexImage3D(gl.TEXTURE_2D_ARRAY, int32(level), int32(internal), int32(width), int32(height), int32(array.layers), 0, format, kind, nil)
		}
	}
	return array
}

func (p *texturePool) free(array *textureArray, layer uint8) {
	array.freeLayers = append(array.freeLayers, layer)
	if len(array.freeLayers) == array.layers {
		gl.DeleteTextures(1, &array.id)
		p.arrays[array.index] = nil
	}
}

// sortCalls orders draw calls by the formats of their texture arrays. Of two surfaces at the same depth the first drawn
// wins, and that must not depend on the arrays' indices, which follow the order of loading.
func (p *texturePool) sortCalls(calls []drawCall) {
	rank := func(c drawCall) uint64 {
		array := p.arrays[c.state/statesPerArray]
		return uint64(array.format)<<32 | uint64(array.width)<<18 | uint64(array.height)<<4 | uint64(c.state%statesPerArray)
	}
	slices.SortStableFunc(calls, func(x, y drawCall) int { return cmp.Compare(rank(x), rank(y)) })
}

func (p *texturePool) counts() (arrays, textures, bytes int) {
	for _, array := range p.arrays {
		if array != nil {
			arrays, textures = arrays+1, textures+array.layers-len(array.freeLayers)
			bytes += array.bytes
		}
	}
	return arrays, textures, bytes
}
