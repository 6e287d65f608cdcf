// Package mipmap builds mip chains for colour, DXT and paletted images.
package mipmap

import (
	"cmp"
	"encoding/binary"
	"image"
	"math/bits"
	"slices"

	xdraw "golang.org/x/image/draw"

	"github.com/derethkit/derethkit/internal/codec/pixels"
)

// MaxSide is four times the side of the game's largest images.
const MaxSide = 4096

// Chain is an image at every size down to one pixel. Its sides are powers of two.
type Chain struct {
	Width, Height int
	Levels        [][]byte
}

// Size returns the sides of a level.
func (c *Chain) Size(level int) (width, height int) {
	return max(1, c.Width>>level), max(1, c.Height>>level)
}

// Shrink drops the largest levels until no side is longer than a limit. It leaves both sides a whole DXT block.
func (c *Chain) Shrink(longest int) {
	for max(c.Width, c.Height) > longest && min(c.Width, c.Height) > 4 {
		c.Width, c.Height, c.Levels = c.Width/2, c.Height/2, slices.Clone(c.Levels[1:])
	}
}

func powerOfTwo(side int) int { return min(MaxSide, 1<<bits.Len(uint(side-1))) }

// rowPair is the two rows that one row of the next level covers, as pixel offsets into their level.
type rowPair struct {
	upper, lower int
	right        int // from one pixel of a pair to the other, which is 0 if the level is one pixel wide
}

// extend adds every smaller level, a row at a time.
func (c *Chain) extend(pixelSize int, halve func(into, from []byte, rows rowPair)) {
	for level := 0; c.Width>>level > 1 || c.Height>>level > 1; level++ {
		wide, high := c.Size(level)
		width, height := c.Size(level + 1)
		into, rowSize := make([]byte, width*height*pixelSize), width*pixelSize
		for y := range height {
			halve(into[y*rowSize:][:rowSize], c.Levels[level], rowPair{2 * y * wide, min(2*y+1, high-1) * wide, min(1, wide-1)})
		}
		c.Levels = append(c.Levels, into)
	}
}

func halveColors(into, from []byte, rows rowPair) {
	upper, lower := from[4*rows.upper:], from[4*rows.lower:]
	if rows.right == 0 {
		upper, lower = slices.Repeat(upper[:4], 2), slices.Repeat(lower[:4], 2)
	}
	const alternate, half = 0x00FF00FF00FF00FF, 0x00020002 // every other channel of two pixels, with room to add
	for ; len(into) >= 4 && len(upper) >= 8 && len(lower) >= 8; into, upper, lower = into[4:], upper[8:], lower[8:] {
		a, b := binary.LittleEndian.Uint64(upper), binary.LittleEndian.Uint64(lower)
		even, odd := a&alternate+b&alternate, a>>8&alternate+b>>8&alternate
		even, odd = (even+even>>32+half)>>2&alternate, (odd+odd>>32+half)>>2&alternate
		binary.LittleEndian.PutUint32(into, uint32(even|odd<<8))
	}
}

// Colors makes a chain of RGBA pixels, and may change the image. With an alpha cutoff above 0, each level keeps the
// same coverage under alpha testing, so that leaves do not thin out with distance.
func Colors(img *image.NRGBA, alphaCutoff uint8) Chain {
	if alphaCutoff > 0 {
		bleedColor(img.Pix)
	}
	c := Chain{Width: powerOfTwo(img.Rect.Dx()), Height: powerOfTwo(img.Rect.Dy()), Levels: [][]byte{img.Pix}}
	if bounds := image.Rect(0, 0, c.Width, c.Height); bounds != img.Rect {
		stretched := image.NewRGBA(bounds) // as RGBA, so that the channels are taken as they are
		xdraw.ApproxBiLinear.Scale(stretched, bounds, (*image.RGBA)(img), img.Rect, xdraw.Src, nil)
		c.Levels[0] = stretched.Pix
	}
	c.extend(4, halveColors)
	if alphaCutoff > 0 {
		solid := alphaCoverage(c.Levels[0])[alphaCutoff]
		for _, level := range c.Levels[1:] {
			preserveCoverage(level, solid, alphaCutoff)
		}
	}
	return c
}

// StaysCompressed reports whether Compressed can keep an image as it is.
func StaysCompressed(m pixels.Image) bool {
	width, height := int(m.Width), int(m.Height)
	return m.Format.Compressed() && min(width, height) >= 4 && powerOfTwo(width) == width && powerOfTwo(height) == height
}

// Compressed is Colors for a DXT image that StaysCompressed, given its decoded pixels. The first level is the image's
// own blocks, and the others are compressed anew.
func Compressed(m pixels.Image, decoded *image.NRGBA, alphaCutoff uint8) Chain {
	const halfClear = 128
	c := Colors(decoded, alphaCutoff)
	c.Levels[0] = m.Data[:m.Format.Size(c.Width, c.Height)]
	for level := 1; level < len(c.Levels); level++ {
		width, height := c.Size(level)
		img := &image.NRGBA{Pix: c.Levels[level], Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
		c.Levels[level] = pixels.EncodeDXT(img, m.Format, cmp.Or(alphaCutoff, halfClear))
	}
	return c
}

// bleedColor gives transparent pixels the image's mean colour, so that filtering leaves no dark fringe.
func bleedColor(rgba []byte) {
	var sum [3]int
	solid := 0
	for pixel := range slices.Chunk(rgba, 4) {
		if pixel[3] != 0 {
			sum[0], sum[1], sum[2], solid = sum[0]+int(pixel[0]), sum[1]+int(pixel[1]), sum[2]+int(pixel[2]), solid+1
		}
	}
	if solid == 0 {
		return
	}
	mean := []byte{uint8(sum[0] / solid), uint8(sum[1] / solid), uint8(sum[2] / solid)}
	for pixel := range slices.Chunk(rgba, 4) {
		if pixel[3] == 0 {
			copy(pixel, mean)
		}
	}
}

// alphaCoverage returns the share of pixels that have at least each alpha.
func alphaCoverage(rgba []byte) (coverage [256]float32) {
	var counts [256]int
	for i := 3; i < len(rgba); i += 4 {
		counts[rgba[i]]++
	}
	for alpha, sum := 255, 0; alpha >= 0; alpha-- {
		sum += counts[alpha]
		coverage[alpha] = float32(sum) / float32(len(rgba)/4)
	}
	return coverage
}

func preserveCoverage(rgba []byte, solid float32, alphaCutoff uint8) {
	coverage, limit := alphaCoverage(rgba), 255
	for limit > 1 && coverage[limit] < solid {
		limit--
	}
	for i := 3; i < len(rgba) && limit < int(alphaCutoff); i += 4 {
		rgba[i] = uint8(min(255, int(rgba[i])*int(alphaCutoff)/limit))
	}
}

// Indices makes a chain of 16-bit indices from a valid paletted image. The mean of indices is an unrelated colour, so
// of each four it keeps the one nearest to their mean colour. The chain then serves any recolouring of the palette.
func Indices(m pixels.Image, palette []pixels.Color) Chain {
	c := Chain{Width: powerOfTwo(int(m.Width)), Height: powerOfTwo(int(m.Height))}
	top := make([]byte, 0, 2*c.Width*c.Height)
	for y := range c.Height {
		for x := range c.Width {
			at := y*int(m.Height)/c.Height*int(m.Width) + x*int(m.Width)/c.Width
			index := uint16(m.Data[at])
			if m.Format == pixels.Index16 {
				index = binary.LittleEndian.Uint16(m.Data[2*at:])
			}
			top = binary.LittleEndian.AppendUint16(top, uint16(min(int(index), len(palette)-1)))
		}
	}
	// Each choice aims at the true mean, not that of earlier choices, whose errors would add up.
	means := make([][4]int32, c.Width*c.Height)
	for i := range means {
		means[i] = channels(palette[binary.LittleEndian.Uint16(top[2*i:])])
	}
	c.Levels = [][]byte{top}
	next := 0
	choose := func(into, from []byte, four [4]int) {
		if four[0] == 0 {
			next = 0
		}
		var mean [4]int32
		for channel := range mean {
			mean[channel] = (means[four[0]][channel] + means[four[1]][channel] + means[four[2]][channel] + means[four[3]][channel]) / 4
		}
		means[next], next = mean, next+1 // this overwrites only means that have been read already
		least := int32(1 << 30)
		for _, at := range four {
			var distance2 int32
			for channel, value := range channels(palette[binary.LittleEndian.Uint16(from[2*at:])]) {
				distance2 += (value - mean[channel]) * (value - mean[channel])
			}
			if distance2 < least {
				least, into[0], into[1] = distance2, from[2*at], from[2*at+1]
			}
		}
	}
	c.extend(2, func(into, from []byte, rows rowPair) {
		for x := 0; x < len(into); x += 2 { // bytes of the new row, and so pixels of the old
			choose(into[x:], from, [4]int{rows.upper + x, rows.upper + x + rows.right, rows.lower + x, rows.lower + x + rows.right})
		}
	})
	return c
}

func channels(c pixels.Color) [4]int32 {
	return [4]int32{int32(uint8(c)), int32(uint8(c >> 8)), int32(uint8(c >> 16)), int32(c >> 24)}
}
