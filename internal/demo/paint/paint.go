// Package paint draws the demo world's textures and stores them in the dats' pixel formats.
package paint

import (
	"image"
	"image/color"
	"math"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// Color has channels from 0 to 255, with alpha not multiplied in.
type Color struct{ R, G, B, A float32 }

// Hex returns the opaque colour 0xRRGGBB.
func Hex(rgb uint32) Color {
	return Color{float32(rgb >> 16 & 255), float32(rgb >> 8 & 255), float32(rgb & 255), 255}
}

// Mix returns the colour t of the way from c to other.
func (c Color) Mix(other Color, t float32) Color {
	return Color{exact.Lerp(c.R, other.R, t), exact.Lerp(c.G, other.G, t), exact.Lerp(c.B, other.B, t), exact.Lerp(c.A, other.A, t)}
}

// Shade multiplies the brightness by a factor t of the way from low to high.
func (c Color) Shade(low, high, t float32) Color {
	f := exact.Lerp(low, high, t)
	return Color{exact.Mul(c.R, f), exact.Mul(c.G, f), exact.Mul(c.B, f), c.A}
}

// Faded returns the colour with an opacity from 0 to 1.
func (c Color) Faded(opacity float32) Color { return Color{c.R, c.G, c.B, exact.Mul(opacity, 255)} }

// Packed returns the colour as records hold it.
func (c Color) Packed() record.Color { return pack(c.bytes()) }

func (c Color) bytes() color.NRGBA {
	channel := func(v float32) uint8 { return uint8(max(0, min(255, int(v+0.5)))) }
	return color.NRGBA{channel(c.R), channel(c.G), channel(c.B), channel(c.A)}
}

func pack(c color.NRGBA) record.Color {
	return record.Color(c.A)<<24 | record.Color(c.R)<<16 | record.Color(c.G)<<8 | record.Color(c.B)
}

// Render colours each pixel by its centre, with u running right and v down from 0 to 1.
func Render(width, height int, shader func(u, v float32) Color) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			picture.SetNRGBA(x, y, shader(centre(x, width), centre(y, height)).bytes())
		}
	}
	return picture
}

func centre(pixel, size int) float32 { return float32(float32(2*pixel+1) / float32(2*size)) }

// Plain returns a square of one colour.
func Plain(size int, c Color) *image.NRGBA {
	return Render(size, size, func(_, _ float32) Color { return c })
}

// Mean returns the average colour of a picture.
func Mean(picture *image.NRGBA) record.Color {
	var sums [4]int
	for i, channel := range picture.Pix {
		sums[i%4] += int(channel)
	}
	n := len(picture.Pix) / 4
	return pack(color.NRGBA{uint8(sums[0] / n), uint8(sums[1] / n), uint8(sums[2] / n), uint8(sums[3] / n)})
}

// Halved returns the picture at half its width and height.
func Halved(picture *image.NRGBA) *image.NRGBA {
	half := image.NewNRGBA(image.Rect(0, 0, picture.Rect.Dx()/2, picture.Rect.Dy()/2))
	for y := range half.Rect.Dy() {
		upper, lower := picture.Pix[2*y*picture.Stride:], picture.Pix[(2*y+1)*picture.Stride:]
		for i := range half.Stride {
			at := i/4*8 + i%4
			half.Pix[y*half.Stride+i] = uint8((int(upper[at]) + int(upper[at+4]) + int(lower[at]) + int(lower[at+4])) / 4)
		}
	}
	return half
}

// stroke is a mark in the shape of a leaf. Its measures are fractions of the picture's width.
type stroke struct {
	u, v          float32 // where it starts
	degrees       float32 // clockwise from up
	length, width float32
	color         Color
}

// tip returns where the stroke ends.
func (s stroke) tip() (u, v float32) {
	sin, cos := exact.SinCos(exact.Mul(float64(s.degrees), math.Pi/180))
	return exact.MulAdd(float32(sin), s.length, s.u), exact.MulAdd(float32(-cos), s.length, s.v)
}

// draw wraps round the edges of a square picture, so that it still tiles.
func (s stroke) draw(picture *image.NRGBA) {
	size := picture.Rect.Dx()
	scale := float32(size)
	u1, v1 := s.tip()
	du, dv := (u1-s.u)/s.length, (v1-s.v)/s.length
	for y := int((min(s.v, v1)-s.width)*scale) - 1; y <= int((max(s.v, v1)+s.width)*scale); y++ {
		for x := int((min(s.u, u1)-s.width)*scale) - 1; x <= int((max(s.u, u1)+s.width)*scale); x++ {
			u, v := centre(x, size)-s.u, centre(y, size)-s.v
			along := (exact.Mul(u, du) + exact.Mul(v, dv)) / s.length
			across := exact.Mul(u, dv) - exact.Mul(v, du)
			if along <= 0 || along >= 1 || exact.Abs(across) > s.width*exact.Sqrt(along*(1-along)) {
				continue
			}
			c := s.color.Shade(0.86, 1.1, along)
			if across < 0 {
				c = c.Shade(0.92, 0.92, 0)
			}
			picture.SetNRGBA((x+size)%size, (y+size)%size, c.bytes())
		}
	}
}
