package bulk

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/rng"
)

const (
	patternSide = 256
	// shades is the number of colours in an image. With the grain, it sets how well images compress.
	shades = 128
)

// painter paints images quickly, by mixing two of a few patterns, adding grain and colouring the result.
type painter struct {
	seed     uint64
	palettes idRange
	patterns []*image.NRGBA
}

func newPainter(seed uint64, palettes idRange) *painter {
	rnd, black, white := rng.New(seed, "patterns", 0), paint.Hex(0), paint.Hex(0xFFFFFF)
	p := &painter{seed: seed, palettes: palettes}
	for i := range 2 {
		p.patterns = append(p.patterns, paint.Soil(rnd, black, white), paint.Rock(rnd, patternSide, black, white),
			paint.Cobbles(rnd, patternSide, 5+4*i, black, white, black), paint.Masonry(rnd, patternSide, 3+2*i, 8, black, white, black))
	}
	return p
}

// ramp returns colours from dark to light.
func ramp(rnd *rng.Rand) (colors [shades]paint.Color) {
	dark, light := randomColor(rnd).Shade(0.2, 0.6, rnd.Between(0, 1)), randomColor(rnd).Shade(1, 1.5, rnd.Between(0, 1))
	for i := range colors {
		colors[i] = dark.Mix(light, float32(i)/shades)
	}
	return colors
}

// shading returns a shade for each pixel. A reduced copy takes every other pixel of the patterns.
func (p *painter) shading(rnd *rng.Rand, s imageSpec) []uint8 {
	const wrap = patternSide - 1
	first, second := rng.Pick(rnd, p.patterns).Pix, rng.Pick(rnd, p.patterns).Pix
	x1, y1, x2, y2 := rnd.Below(patternSide), rnd.Below(patternSide), rnd.Below(patternSide), rnd.Below(patternSide)
	weight, graininess := 5+rnd.Below(8), uint64(4+rnd.Below(22))
	step := 1
	if s.halved {
		step = 2
	}
	step *= max(1, patternSide/2/(s.width*step))
	out := make([]uint8, 0, s.width*s.height)
	for y := range s.height {
		row1, row2 := first[((y*step+y1)&wrap)*4*patternSide:], second[((y*step/2+y2)&wrap)*4*patternSide:]
		grain := rnd.Bits()
		for x := range s.width {
			grain = grain*6364136223846793005 + 1442695040888963407
			mixed := int(row1[((x*step+x1)&wrap)*4])*weight + int(row2[((x*step/2+x2)&wrap)*4])*(16-weight)
			out = append(out, uint8(min(255, mixed/16+int(grain>>56*graininess>>8))/(256/shades)))
		}
	}
	return out
}

func (p *painter) paint(s imageSpec) *record.RenderSurface {
	rnd := rng.New(p.seed, "image", s.number)
	r := &record.RenderSurface{Width: int32(s.width), Height: int32(s.height), Format: s.format}
	colors, palette, firstIndex := ramp(rnd), p.palettes.pick(rnd), shades*rnd.Below(paint.PaletteSize/shades)
	shading := p.shading(rnd, s)
	switch s.format {
	case record.FormatP8:
		r.SourceData, r.DefaultPaletteID = shading, palette
	case record.FormatIndex16:
		r.SourceData, r.DefaultPaletteID = make([]byte, 2*len(shading)), palette
		for i, shade := range shading {
			binary.LittleEndian.PutUint16(r.SourceData[2*i:], uint16(firstIndex+int(shade)))
		}
	case record.FormatJPEG:
		r.Width, r.Height, r.SourceData = 0, 0, encodeJPEG(colorize(s, shading, colors), s.progressive)
	default:
		r.SourceData = paint.Encode(colorize(s, shading, colors), s.format)
	}
	return r
}

func encodeJPEG(picture *image.NRGBA, progressive bool) []byte {
	if progressive {
		return progressiveJPEG(picture)
	}
	var stream bytes.Buffer
	_ = jpeg.Encode(&stream, picture, nil) // a bytes.Buffer takes everything
	return stream.Bytes()
}

// colorize leaves the darkest shades transparent.
func colorize(s imageSpec, shading []uint8, colors [shades]paint.Color) *image.NRGBA {
	var table [shades]uint32
	for i, c := range colors {
		p := c.Faded(min(1, float32(i)/8)).Packed().NRGBA()
		table[i] = binary.LittleEndian.Uint32([]byte{p.R, p.G, p.B, p.A})
	}
	picture := image.NewNRGBA(image.Rect(0, 0, s.width, s.height))
	for i, shade := range shading {
		binary.LittleEndian.PutUint32(picture.Pix[4*i:], table[shade])
	}
	return picture
}
