package pixels

import (
	"encoding/binary"
	"image"
	"slices"
)

// block is sixteen texels of RGBA, row by row.
type block [64]byte

// Compressed reports whether the format is one of the three DXT formats.
func (f Format) Compressed() bool { return f == DXT1 || f == DXT3 || f == DXT5 }

// To565 packs the red, green and blue at the start of a pixel into 16 bits.
func To565(p []byte) uint16 { return uint16(p[0]>>3)<<11 | uint16(p[1]>>2)<<5 | uint16(p[2]>>3) }

// EncodeDXT compresses a picture quickly rather than well. DXT1 makes holes of the texels with less than some alpha.
func EncodeDXT(picture *image.NRGBA, format Format, holesBelow uint8) []byte {
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	data := make([]byte, 0, format.Size(width, height))
	if format != DXT1 {
		holesBelow = 0
	}
	var b block
	for top := 0; top < height; top += 4 {
		for left := 0; left < width; left += 4 {
			b.read(picture, left, top)
			switch format {
			case DXT3:
				data = binary.LittleEndian.AppendUint64(data, b.explicitAlpha())
			case DXT5:
				data = binary.LittleEndian.AppendUint64(data, b.interpolatedAlpha())
			}
			data = binary.LittleEndian.AppendUint64(data, b.colors(holesBelow))
		}
	}
	return data
}

// read repeats the last row and column where the block overhangs the picture.
func (b *block) read(picture *image.NRGBA, left, top int) {
	for y := range 4 {
		row := picture.Pix[min(top+y, picture.Rect.Dy()-1)*picture.Stride:][:4*picture.Rect.Dx()]
		into := b[16*y:][:16]
		for filled := copy(into, row[4*left:]); filled < len(into); filled += 4 {
			copy(into[filled:], row[len(row)-4:])
		}
	}
}

// colors spans the lightest and the darkest of the texels that are not holes.
func (b *block) colors(holesBelow uint8) uint64 {
	const hole = 3
	var lightness [16]int
	var holes uint64
	light, dark := -1, -1
	for i := range lightness {
		if b[4*i+3] < holesBelow {
			holes |= hole << (32 + 2*i)
			continue
		}
		lightness[i] = int(b[4*i]) + 2*int(b[4*i+1]) + int(b[4*i+2])
		if light < 0 || lightness[i] > lightness[light] {
			light = i
		}
		if dark < 0 || lightness[i] < lightness[dark] {
			dark = i
		}
	}
	if light < 0 {
		return holes
	}
	first, second := To565(b[4*light:]), To565(b[4*dark:])
	if first == second {
		return uint64(first) | uint64(second)<<16 | holes
	}

	// The order of the two words says whether the last choice is a hole or a fourth colour.
	steps, choices := 3, [4]uint64{1, 3, 2, 0} // from dark to light
	if holes != 0 {
		steps, choices = 2, [4]uint64{1, 2, 0}
	}
	if (first < second) == (holes == 0) {
		first, second = second, first
		slices.Reverse(choices[:steps+1])
	}
	encoded := uint64(first) | uint64(second)<<16 | holes
	step := steps << 16 / (lightness[light] - lightness[dark])
	for i, l := range lightness {
		encoded |= choices[(max(l-lightness[dark], 0)*step+1<<15)>>16] << (32 + 2*i)
	}
	return encoded
}

func (b *block) explicitAlpha() (encoded uint64) {
	for i := range 16 {
		encoded |= uint64(b[4*i+3]>>4) << (4 * i)
	}
	return encoded
}

// interpolatedAlpha spans the least and the greatest alpha in eight steps.
func (b *block) interpolatedAlpha() uint64 {
	least, most := 255, 0
	for i := range 16 {
		least, most = min(least, int(b[4*i+3])), max(most, int(b[4*i+3]))
	}
	encoded := uint64(most) | uint64(least)<<8
	if least == most {
		return encoded
	}
	choices := [8]uint64{1, 7, 6, 5, 4, 3, 2, 0} // from the least to the greatest
	for i := range 16 {
		step := ((int(b[4*i+3])-least)*7 + (most-least)/2) / (most - least)
		encoded |= choices[step] << (16 + 3*i)
	}
	return encoded
}
