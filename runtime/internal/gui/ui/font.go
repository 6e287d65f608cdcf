// Package ui is a small immediate-mode interface: text, shapes and widgets as one list of triangles. It knows no GL.
package ui

import (
	"image"
	"image/draw"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/encoding/charmap"
)

const fontSize = 14

// Font is the glyphs of Windows-1252, the game's text, drawn for one scale so that each texel lands on one pixel.
type Font struct {
	lines  []string     // for Wrap
	Atlas  *image.Alpha // its top left corner is solid, for shapes
	scale  float32
	ascent float32
	glyphs [256]glyph
}

type glyph struct {
	box     image.Rectangle // around the pen
	at      image.Point     // in the atlas
	advance float32
}

// NewFont draws the embedded font for a display scale.
func NewFont(scale float32) (*Font, error) {
	parsed, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: float64(fontSize * scale), DPI: 72, Hinting: font.HintingFull})
	if err != nil {
		return nil, err
	}
	slot := int(1.5*fontSize*scale) + 2
	f := &Font{Atlas: image.NewAlpha(image.Rect(0, 0, 16*slot, 16*slot)), scale: scale, ascent: float32(face.Metrics().Ascent.Round())}
	draw.Draw(f.Atlas, image.Rect(0, 0, 4, 4), image.Opaque, image.Point{}, draw.Src)
	for code := int(' '); code < 256; code++ {
		if box, mask, from, advance, ok := face.Glyph(fixed.Point26_6{}, charmap.Windows1252.DecodeByte(byte(code))); ok {
			at := image.Pt(code%16, code/16).Mul(slot)
			draw.Draw(f.Atlas, box.Sub(box.Min).Add(at), mask, from, draw.Src)
			f.glyphs[code] = glyph{box, at, float32(advance.Round())}
		}
	}
	return f, face.Close()
}

// Scale returns the display scale that the font was drawn for.
func (f *Font) Scale() float32 { return f.scale }

func (f *Font) glyph(r rune) *glyph {
	code, known := charmap.Windows1252.EncodeRune(r)
	if !known || !unicode.IsPrint(r) {
		code = '?'
	}
	return &f.glyphs[code]
}

// Width returns a text's width in points.
func (f *Font) Width(text string) (width float32) {
	for _, r := range text {
		width += f.glyph(r).advance
	}
	return width / f.scale
}
