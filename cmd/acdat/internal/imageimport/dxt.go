package imageimport

import (
	"encoding/binary"
	"image"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/pixels"
)

// alphaThreshold is the alpha below which a pixel becomes a hole, where there are no steps between.
const alphaThreshold = 128

// block is four by four pixels of RGBA, row by row.
type block [16][4]uint8

// readBlock repeats the last row and column where the block overhangs the picture.
func readBlock(picture *image.NRGBA, left, top int) (b block) {
	for i := range b {
		x, y := min(left+i%4, picture.Rect.Dx()-1), min(top+i/4, picture.Rect.Dy()-1)
		b[i] = [4]uint8(picture.Pix[picture.PixOffset(x, y):])
	}
	return b
}

func (b *block) same(other block) bool {
	for i := range b {
		if !samePixel(b[i][:], other[i][:]) {
			return false
		}
	}
	return true
}

// encodeDXT compresses a picture well rather than quickly, unlike pixels.EncodeDXT. Blocks that are as in old keep
// their bytes, so that an edit costs the rest of the image nothing. Old may be nil.
func encodeDXT(picture *image.NRGBA, format record.PixelFormat, old *stored) []byte {
	blockSize := pixels.Format(format).Size(4, 4)
	mayKeep := old.matches(picture, format)
	var data []byte
	for top := 0; top < picture.Rect.Dy(); top += 4 {
		for left := 0; left < picture.Rect.Dx(); left += 4 {
			b := readBlock(picture, left, top)
			if mayKeep && b.same(readBlock(old.picture, left, top)) {
				data = append(data, old.SourceData[len(data):][:blockSize]...)
				continue
			}
			switch format {
			case record.FormatDXT3:
				data = binary.LittleEndian.AppendUint64(data, b.explicitAlpha())
			case record.FormatDXT5:
				data = binary.LittleEndian.AppendUint64(data, b.interpolatedAlpha())
			}
			data = binary.LittleEndian.AppendUint64(data, b.colors(format == record.FormatDXT1))
		}
	}
	return data
}

func (b *block) explicitAlpha() (encoded uint64) {
	for i, pixel := range b {
		encoded |= uint64(narrow(pixel[3], 4)) << (4 * i)
	}
	return encoded
}

// interpolatedAlpha takes the better of DXT5's two modes: eight steps, or six and both extremes.
func (b *block) interpolatedAlpha() uint64 {
	least, most, innerLeast, innerMost := 255, 0, 255, 0
	for _, pixel := range b {
		alpha := int(pixel[3])
		least, most = min(least, alpha), max(most, alpha)
		if alpha != 0 && alpha != 255 {
			innerLeast, innerMost = min(innerLeast, alpha), max(innerMost, alpha)
		}
	}
	eight, eightError := b.alphaBetween(most, least)
	six, sixError := b.alphaBetween(min(innerLeast, innerMost), innerMost)
	if sixError < eightError {
		return six
	}
	return eight
}

// alphaBetween encodes the alpha with two ends, whose order is the mode.
func (b *block) alphaBetween(first, second int) (encoded uint64, squaredError int) {
	choices, steps := [8]int{0: first, 1: second, 7: 255}, 5
	if first > second {
		steps = 7
	}
	for i := 1; i < steps; i++ {
		choices[i+1] = (first*(steps-i) + second*i) / steps
	}
	encoded = uint64(first) | uint64(second)<<8
	for i, pixel := range b {
		best := 0
		for choice, alpha := range choices {
			if square(alpha-int(pixel[3])) < square(choices[best]-int(pixel[3])) {
				best = choice
			}
		}
		encoded |= uint64(best) << (16 + 3*i)
		squaredError += square(choices[best] - int(pixel[3]))
	}
	return encoded, squaredError
}

func square(n int) int { return n * n }
