package raster

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
)

// Color is red in the lowest byte, then green, blue and alpha. The alpha is multiplied into the other three.
type Color uint32

// ColorOf converts a colour.
func ColorOf(c color.Color) Color {
	r, g, b, a := c.RGBA()
	return Color(r>>8 | g>>8<<8 | b>>8<<16 | a>>8<<24)
}

// The even bytes of a colour. Each leaves room for a product, so two channels are multiplied at once.
const evenBytes = 0x00FF00FF

// Mix returns the colour that lies so many 256ths of the way to another.
func (c Color) Mix(other Color, share uint32) Color {
	a, b := uint32(c), uint32(other)
	even := (a&evenBytes*(256-share) + b&evenBytes*share) >> 8
	odd := a>>8&evenBytes*(256-share) + b>>8&evenBytes*share
	return Color(even&evenBytes | odd&^evenBytes)
}

func mean(a, b, c, d Color) Color {
	const rounding = 0x00020002
	even := a&evenBytes + b&evenBytes + c&evenBytes + d&evenBytes + rounding
	odd := a>>8&evenBytes + b>>8&evenBytes + c>>8&evenBytes + d>>8&evenBytes + rounding
	return even>>2&evenBytes | odd>>2&evenBytes<<8
}

func (c Color) alpha() uint32 { return uint32(c >> 24) }

// Sampler gives the colour at a texture coordinate, for a pixel that covers so much area of those coordinates.
type Sampler interface {
	Sample(u, v, area float32) Color
}

// Sample makes a colour the Sampler that gives it everywhere.
func (c Color) Sample(_, _, _ float32) Color { return c }

// Texture is a Sampler of a picture, which repeats.
type Texture struct {
	levels  []level // each half as wide as the one before
	clamped bool
}

type level struct {
	width, height int
	texels        []Color
}

// NewTexture makes a texture of a picture that is not empty, halved until no side is longer than maxSide. With opaque,
// the picture's alpha is ignored.
func NewTexture(picture *image.NRGBA, opaque bool, maxSide int) *Texture {
	l := levelOf(picture, opaque).within(maxSide)
	t := &Texture{levels: []level{l}}
	for len(l.texels) > 1 {
		l = l.halved()
		t.levels = append(t.levels, l)
	}
	return t
}

// Shrink halves a picture until no side is longer than maxSide.
func Shrink(picture *image.NRGBA, maxSide int) *image.RGBA {
	l := levelOf(picture, false).within(maxSide)
	small := image.NewRGBA(image.Rect(0, 0, l.width, l.height))
	for i, c := range l.texels {
		binary.LittleEndian.PutUint32(small.Pix[4*i:], uint32(c))
	}
	return small
}

func levelOf(picture *image.NRGBA, opaque bool) level {
	l := level{width: picture.Rect.Dx(), height: picture.Rect.Dy()}
	l.texels = make([]Color, 0, l.width*l.height)
	for y := range l.height {
		for row := picture.Pix[y*picture.Stride:][:4*l.width]; len(row) >= 4; row = row[4:] {
			c := Color(binary.LittleEndian.Uint32(row))
			if a := c.alpha(); opaque || a == 255 {
				c |= 0xFF << 24
			} else {
				c = Color(0).Mix(c, a)&0xFFFFFF | Color(a)<<24
			}
			l.texels = append(l.texels, c)
		}
	}
	return l
}

func (l level) within(maxSide int) level {
	for max(l.width, l.height) > max(maxSide, 1) {
		l = l.halved()
	}
	return l
}

func (l level) halved() level {
	half := level{width: (l.width + 1) / 2, height: (l.height + 1) / 2}
	half.texels = make([]Color, 0, half.width*half.height)
	for y := 0; y < l.height; y += 2 {
		upper, lower := l.texels[y*l.width:], l.texels[min(y+1, l.height-1)*l.width:]
		for x := 0; x < l.width; x += 2 {
			right := min(x+1, l.width-1)
			half.texels = append(half.texels, mean(upper[x], upper[right], lower[x], lower[right]))
		}
	}
	return half
}

// Clamped returns the same texture with its edges stretched outwards in place of repeats.
func (t *Texture) Clamped() *Texture { return &Texture{t.levels, true} }

// Sample filters the four nearest texels of the level that suits the area.
func (t *Texture) Sample(u, v, area float32) Color {
	const exponentShift, exponentBias = 23, 127
	texels := area * float32(len(t.levels[0].texels))
	doublings := int(math.Float32bits(texels)>>exponentShift) - exponentBias
	l := &t.levels[max(0, min(doublings/2, len(t.levels)-1))]
	left, right, across := t.neighbours(u, l.width)
	top, bottom, down := t.neighbours(v, l.height)
	upper, lower := l.texels[top*l.width:], l.texels[bottom*l.width:]
	return upper[left].Mix(upper[right], across).Mix(lower[left].Mix(lower[right], across), down)
}

// neighbours returns the two texels around a coordinate, and the second one's share in 256ths.
func (t *Texture) neighbours(at float32, size int) (first, second int, share uint32) {
	const one = 1 << 16
	fraction := int64(at * one) // NaN gives some number, which is brought into range like any other
	if t.clamped {
		fraction = max(0, min(fraction, one-1))
	}
	position := int(fraction&(one-1)*int64(size)>>8) - 128
	first, second, share = position>>8, position>>8+1, uint32(position&255)
	switch {
	case t.clamped:
		return max(first, 0), min(second, size-1), share
	case first < 0 || second == size:
		return size - 1, 0, share
	}
	return first, second, share
}
