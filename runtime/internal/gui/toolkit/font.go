package toolkit

import (
	"image"
	"math"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Font is one of the interface's typefaces.
type Font uint8

// The fonts.
const (
	Regular Font = iota
	Bold
	Small // bold, for badges and marks on a map
	Large // bold, for the title of a screen
	fontCount
)

var fontSizes = [fontCount]float32{Regular: 13, Bold: 13, Small: 11, Large: 22}

var (
	regularFont = sync.OnceValue(func() *opentype.Font { return embedded(opentype.Parse(goregular.TTF)) })
	boldFont    = sync.OnceValue(func() *opentype.Font { return embedded(opentype.Parse(gobold.TTF)) })
)

// embedded unwraps a result that depends only on the fonts built into the program.
func embedded[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// face is a font at one scale. Its lengths are whole pixels.
type face struct {
	source    font.Face
	capHeight float32
	outline   int
	latin     [256]*glyph
	others    map[rune]*glyph
}

type glyph struct {
	shown           rune
	advance         float32
	atlas           *atlas // that holds the sprites
	left, top       float32
	shape, outlined sprite
}

func newFace(f Font, scale float32) *face {
	parsed := boldFont()
	if f == Regular {
		parsed = regularFont()
	}
	size := larger(round(fontSizes[f]*scale), 9)
	source := embedded(opentype.NewFace(parsed, &opentype.FaceOptions{Size: float64(size), DPI: 72}))
	capital, _, _ := source.GlyphBounds('H')
	return &face{
		source: source, capHeight: float32(-capital.Min.Y.Round()), outline: int(larger(1, round(scale*0.7))),
		others: map[rune]*glyph{},
	}
}

func (f *face) glyph(r rune) *glyph {
	if uint32(r) < uint32(len(f.latin)) && f.latin[r] != nil {
		return f.latin[r]
	}
	return f.findGlyph(r)
}

func (f *face) findGlyph(r rune) *glyph {
	if g := f.others[r]; g != nil {
		return g
	}
	shown := r
	if unicode.IsSpace(r) || unicode.IsControl(r) {
		shown = ' '
	}
	advance, found := f.source.GlyphAdvance(shown)
	if !found {
		return f.glyph('?')
	}
	g := &glyph{shown: shown, advance: float32(advance.Round())}
	if uint32(r) < uint32(len(f.latin)) {
		f.latin[r] = g
	} else {
		f.others[r] = g
	}
	return g
}

// width returns a text's width in pixels.
func (f *face) width(text string) (width float32) {
	for _, r := range text {
		width += f.glyph(r).advance
	}
	return width
}

// rasterise puts a glyph and its outline in the atlas.
func (f *face) rasterise(g *glyph, a *atlas) {
	g.atlas, g.shape, g.outlined = a, sprite{}, sprite{}
	// Centring the glyph in its rounded advance keeps the gaps between letters even.
	exact, _ := f.source.GlyphAdvance(g.shown)
	box, mask, from, _, _ := f.source.Glyph(fixed.Point26_6{X: (fixed.I(int(g.advance)) - exact) / 2}, g.shown)
	if box.Empty() {
		return
	}
	shape := image.NewAlpha(box)
	for i := range shape.Pix {
		_, _, _, cover := mask.At(from.X+i%box.Dx(), from.Y+i/box.Dx()).RGBA()
		// Blending is not gamma-correct, which would leave light text on a dark ground too thin.
		shape.Pix[i] = uint8(255 * math.Pow(float64(cover)/0xFFFF, 0.8))
	}
	outlined := dilate(shape, f.outline)
	g.left, g.top = float32(box.Min.X), float32(box.Min.Y)
	g.shape, g.outlined = a.add(shape, box), a.add(outlined, outlined.Rect)
}

func dilate(shape *image.Alpha, by int) *image.Alpha {
	wider := image.NewAlpha(shape.Rect.Inset(-by))
	for i := range wider.Pix {
		x, y := wider.Rect.Min.X+i%wider.Stride, wider.Rect.Min.Y+i/wider.Stride
		for dy := -by; dy <= by; dy++ {
			for dx := -by; dx <= by; dx++ {
				if dx*dx+dy*dy <= by*by+1 {
					wider.Pix[i] = max(wider.Pix[i], shape.AlphaAt(x+dx, y+dy).A)
				}
			}
		}
	}
	return wider
}

// TextWidth returns the width of a line of text.
func (u *UI) TextWidth(text string, f Font) float32 { return u.faces[f].width(text) / u.scale }
