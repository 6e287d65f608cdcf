//go:build cgo

package render

import (
	"encoding/binary"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// newLandArray creates and binds an array of square textures. Its layers are uploaded later, each with its mipmaps.
func newLandArray(format int32, side, layers, levels int, wrap int32) (array uint32) {
	gl.GenTextures(1, &array)
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, array)
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MAX_LEVEL, int32(levels-1)) // lets a driver allocate only once
	for level := range levels {
		gl.TexImage3D(gl.TEXTURE_2D_ARRAY, int32(level), format, int32(side>>level), int32(side>>level), int32(layers), 0, gl.RED, gl.UNSIGNED_BYTE, nil)
	}
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MAX_LEVEL, 0) // there is nothing to make mipmaps of yet
	finishTexture(gl.TEXTURE_2D_ARRAY, wrap)
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MAX_LEVEL, int32(levels-1))
	return array
}

// fillLandArray uploads one layer of RGBA.
func (s *staging) fillLandArray(array uint32, layer int32, side int, levels [][]uint8) {
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, array)
	for level, pix := range levels {
		s.bindPixels(pix)
		gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, int32(level), 0, 0, layer, int32(side>>level), int32(side>>level), 1, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	}
	s.unbindPixels()
}

// landMipmaps returns a mip chain of the given number of levels for a square RGBA image.
func landMipmaps(pix []uint8, side, levels int) [][]uint8 {
	all := [][]uint8{pix}
	for ; len(all) < levels; side /= 2 {
		pix = halveTexels(pix, side)
		all = append(all, pix)
	}
	return all
}

// halveTexels averages two by two texels, or with an odd side the four such squares in three by three.
func halveTexels(pix []uint8, side int) []uint8 {
	// The channels of a texel are added side by side, in 16 bits each.
	spread := func(at int) uint64 {
		v := uint64(binary.LittleEndian.Uint32(pix[4*at:]))
		return (v | v<<24) & 0x00FF00FF00FF00FF
	}
	square := func(at int) uint64 { return spread(at) + spread(at+1) + spread(at+side) + spread(at+side+1) }
	half := make([]uint8, 0, side/2*(side/2)*4)
	for y := range side / 2 {
		for x := range side / 2 {
			at := 2 * (y*side + x)
			sum := 4 * square(at)
			if side%2 == 1 {
				sum = sum/4 + square(at+1) + square(at+side) + square(at+side+1)
			}
			mean := (sum + 0x0008000800080008) >> 4 & 0x00FF00FF00FF00FF
			half = binary.LittleEndian.AppendUint32(half, uint32(mean|mean>>24))
		}
	}
	return half
}
