package paint

import (
	"encoding/binary"
	"image"
	"image/color"
	"slices"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/pixels"
)

// PaletteSize is the number of colours in a palette.
const PaletteSize = 2048

// Encode stores a picture in a format with colours of its own, or only its red channel in an alpha format.
// For FormatIndex16 use [Quantize].
func Encode(picture *image.NRGBA, format record.PixelFormat) []byte {
	switch format {
	case record.FormatDXT1, record.FormatDXT3, record.FormatDXT5:
		return encodeDXT(picture, format)
	case record.FormatR5G6B5:
		return encodeWords(picture, to565)
	case record.FormatA4R4G4B4:
		return encodeWords(picture, func(p []byte) uint16 {
			return uint16(p[3]>>4)<<12 | uint16(p[0]>>4)<<8 | uint16(p[1]>>4)<<4 | uint16(p[2]>>4)
		})
	case record.FormatA8, record.FormatLandscapeAlpha, record.FormatP8:
		return encodeChannels(picture, 0)
	case record.FormatLandscapeRGB:
		return encodeChannels(picture, 0, 1, 2)
	case record.FormatR8G8B8:
		return encodeChannels(picture, 2, 1, 0)
	default:
		return encodeChannels(picture, 2, 1, 0, 3)
	}
}

func encodeChannels(picture *image.NRGBA, order ...int) []byte {
	data := make([]byte, len(picture.Pix)/4*len(order))
	for place, channel := range order {
		for from, to := channel, place; from < len(picture.Pix); from, to = from+4, to+len(order) {
			data[to] = picture.Pix[from]
		}
	}
	return data
}

func encodeWords(picture *image.NRGBA, word func(pixel []byte) uint16) []byte {
	data := make([]byte, 0, len(picture.Pix)/2)
	for pixel := range slices.Chunk(picture.Pix, 4) {
		data = binary.LittleEndian.AppendUint16(data, word(pixel))
	}
	return data
}

func to565(p []byte) uint16 { return uint16(p[0]>>3)<<11 | uint16(p[1]>>2)<<5 | uint16(p[2]>>3) }

// Quantize stores a picture as 16-bit indices and a palette. Transparent pixels get index 0, which is a hole on a
// clip-mapped surface.
func Quantize(picture *image.NRGBA) (indices []byte, palette []record.Color) {
	// Low bits are dropped until the colours fit.
	for dropped := 1; ; dropped++ {
		keep := record.Color(0xFF<<dropped&0xFF) * 0x010101
		palette = make([]record.Color, pixels.ClipIndices, PaletteSize)
		known := map[record.Color]uint16{}
		indices = encodeWords(picture, func(p []byte) uint16 {
			c := pack(color.NRGBA{p[0], p[1], p[2], 255})
			if p[3] < 128 {
				palette[0] = c
				return 0
			}
			index, ok := known[c&keep]
			if !ok {
				index = uint16(len(palette))
				known[c&keep], palette = index, append(palette, c)
			}
			return index
		})
		if len(palette) <= PaletteSize {
			return indices, palette[:PaletteSize]
		}
	}
}

// encodeDXT needs a width and a height that are multiples of four. DXT1 comes out opaque.
func encodeDXT(picture *image.NRGBA, format record.PixelFormat) []byte {
	data := make([]byte, 0, pixels.Format(format).Size(picture.Rect.Dx(), picture.Rect.Dy()))
	var block [64]byte
	for top := 0; top < picture.Rect.Dy(); top += 4 {
		for left := 0; left < picture.Rect.Dx(); left += 4 {
			for row := range 4 {
				copy(block[16*row:16*row+16], picture.Pix[picture.PixOffset(left, top+row):])
			}
			if format != record.FormatDXT1 {
				data = binary.LittleEndian.AppendUint64(data, alphaBlock(&block, format))
			}
			data = binary.LittleEndian.AppendUint64(data, colorBlock(&block))
		}
	}
	return data
}

// colorBlock spans the lightest and the darkest of sixteen texels.
func colorBlock(block *[64]byte) uint64 {
	var lightness [16]int
	light, dark := 0, 0
	for i := range lightness {
		lightness[i] = int(block[4*i]) + 2*int(block[4*i+1]) + int(block[4*i+2])
		if lightness[i] > lightness[light] {
			light = i
		} else if lightness[i] < lightness[dark] {
			dark = i
		}
	}
	first, second := to565(block[4*light:]), to565(block[4*dark:])
	if first == second {
		return uint64(first) | uint64(second)<<16
	}
	// The larger word must come first, or the block would have a transparent choice.
	choices := [4]uint64{1, 3, 2, 0}
	if first < second {
		first, second, choices = second, first, [4]uint64{0, 2, 3, 1}
	}
	encoded := uint64(first) | uint64(second)<<16
	step := 3 << 16 / (lightness[light] - lightness[dark])
	for i, l := range lightness {
		encoded |= choices[((l-lightness[dark])*step+1<<15)>>16] << (32 + 2*i)
	}
	return encoded
}

func alphaBlock(block *[64]byte, format record.PixelFormat) (encoded uint64) {
	// With the ends 255 and 0, these are DXT5's choices from clear to opaque.
	choices := [8]uint64{1, 7, 6, 5, 4, 3, 2, 0}
	for i := range 16 {
		if alpha := block[4*i+3]; format == record.FormatDXT3 {
			encoded |= uint64(alpha>>4) << (4 * i)
		} else {
			encoded |= 255 | choices[alpha>>5]<<(16+3*i)
		}
	}
	return encoded
}
