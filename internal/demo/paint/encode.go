package paint

import (
	"encoding/binary"
	"image"
	"image/color"
	"slices"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/pixels"
)

// PaletteSize is the number of colours in a palette.
const PaletteSize = 2048

// Encode stores a picture in a format with colours of its own, or only its red channel in an alpha format.
// For FormatIndex16 use [Quantize].
func Encode(picture *image.NRGBA, format record.PixelFormat) []byte {
	switch format {
	case record.FormatDXT1, record.FormatDXT3, record.FormatDXT5:
		return pixels.EncodeDXT(picture, pixels.Format(format), 0)
	case record.FormatR5G6B5:
		return encodeWords(picture, pixels.To565)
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
