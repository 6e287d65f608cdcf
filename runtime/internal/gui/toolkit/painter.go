package toolkit

import "cmp"

// Painter draws in points from the screen's top left corner. It is valid only in the function that was given it.
type Painter struct {
	ui                       *UI
	window                   string
	quads                    []Quad
	runs                     []Batch // without their counts
	clip                     Rect
	left, top, right, bottom float32 // the clip, in pixels
	opacity                  float32
}

func (p *Painter) begin(u *UI, window string) {
	p.ui, p.window, p.quads, p.runs, p.opacity = u, window, p.quads[:0], p.runs[:0], 1
	p.use(u.atlas.Texture)
	p.setClip(u.screen)
}

func (p *Painter) use(t *Texture) { p.runs = append(p.runs, Batch{Texture: t, First: len(p.quads)}) }

func (p *Painter) px(points float32) float32 { return round(points * p.ui.scale) }

func (p *Painter) setClip(r Rect) {
	p.clip = r
	p.left, p.top, p.right, p.bottom = p.px(r.X), p.px(r.Y), p.px(r.Right()), p.px(r.Bottom())
}

func (p *Painter) visible(r Rect) bool { return !r.Intersect(p.clip).Empty() }

// Clip confines what a function draws to a box.
func (p *Painter) Clip(r Rect, draw func()) {
	outer := p.clip
	p.setClip(outer.Intersect(r))
	draw()
	p.setClip(outer)
}

// quad draws a sprite over a box of pixels, shaded from top to bottom.
func (p *Painter) quad(x0, y0, x1, y1 float32, s sprite, top, bottom Color) {
	u0, v0, u1, v1 := s.x, s.y, s.x+s.w, s.y+s.h
	if x0 < p.left || x1 > p.right || y0 < p.top || y1 > p.bottom {
		left, right, upper, lower := larger(x0, p.left), smaller(x1, p.right), larger(y0, p.top), smaller(y1, p.bottom)
		if left >= right || upper >= lower {
			return
		}
		w, h := x1-x0, y1-y0
		u0, u1 = s.x+s.w*(left-x0)/w, s.x+s.w*(right-x0)/w
		v0, v1 = s.y+s.h*(upper-y0)/h, s.y+s.h*(lower-y0)/h
		top, bottom = top.Mix(bottom, (upper-y0)/h), top.Mix(bottom, (lower-y0)/h)
		x0, y0, x1, y1 = left, upper, right, lower
	}
	if !(x0 < x1 && y0 < y1) { // which also refuses NaNs
		return
	}
	if p.opacity < 1 {
		top, bottom = top.Fade(p.opacity), bottom.Fade(p.opacity)
	}
	// Filling the quad in place saves copying it.
	n := len(p.quads)
	if n == cap(p.quads) {
		p.quads = append(p.quads, Quad{})
	}
	p.quads = p.quads[:n+1]
	q := &p.quads[n]
	q[0].set(x0, y0, u0, v0, top)
	q[1].set(x1, y0, u1, v0, top)
	q[2].set(x1, y1, u1, v1, bottom)
	q[3].set(x0, y1, u0, v1, bottom)
}

func (v *Vertex) set(x, y, texelX, texelY float32, c Color) {
	v.X, v.Y, v.U, v.V, v.Color = x, y, texelX, texelY, c
}

var solid = sprite{x: solidTexel, y: solidTexel}

// Fill draws a box on whole pixels.
func (p *Painter) Fill(r Rect, c Color) { p.Gradient(r, c, c) }

// Gradient draws a box shaded from top to bottom.
func (p *Painter) Gradient(r Rect, top, bottom Color) {
	p.quad(p.px(r.X), p.px(r.Y), p.px(r.Right()), p.px(r.Bottom()), solid, top, bottom)
}

// Rounded draws a box with round corners, shaded from top to bottom.
func (p *Painter) Rounded(r Rect, radius float32, top, bottom Color) {
	x0, y0, x1, y1 := p.px(r.X), p.px(r.Y), p.px(r.Right()), p.px(r.Bottom())
	k := p.cornerPixels(radius, x1-x0, y1-y0)
	if k == 0 || !p.visible(r) {
		p.quad(x0, y0, x1, y1, solid, top, bottom)
		return
	}
	p.corners(x0, y0, x1, y1, k, k, top, bottom)
	p.quad(x0+k, y0, x1-k, y0+k, solid, top, top)
	p.quad(x0, y0+k, x1, y1-k, solid, top, bottom)
	p.quad(x0+k, y1-k, x1-k, y1, solid, bottom, bottom)
}

// Outline draws a thin line just inside a box, whose corners may be round.
func (p *Painter) Outline(r Rect, radius float32, c Color) {
	if !p.visible(r) {
		return
	}
	x0, y0, x1, y1 := p.px(r.X), p.px(r.Y), p.px(r.Right()), p.px(r.Bottom())
	k, t := p.cornerPixels(radius, x1-x0, y1-y0), p.px(p.ui.hairline)
	if k > 0 {
		p.corners(x0, y0, x1, y1, k, t, c, c)
	}
	p.quad(x0+k, y0, x1-k, y0+t, solid, c, c)
	p.quad(x0+k, y1-t, x1-k, y1, solid, c, c)
	k = larger(k, t)
	p.quad(x0, y0+k, x0+t, y1-k, solid, c, c)
	p.quad(x1-t, y0+k, x1, y1-k, solid, c, c)
}

func (p *Painter) cornerPixels(radius, width, height float32) float32 {
	return clamp(p.px(radius), 0, smaller(floor(smaller(width, height)/2), largestIcon/2))
}

func (p *Painter) corners(x0, y0, x1, y1, k, thickness float32, top, bottom Color) {
	s := p.ui.atlas.ring(k, thickness)
	p.quad(x0, y0, x0+k, y0+k, sprite{s.x, s.y, k, k}, top, top)
	p.quad(x1-k, y0, x1, y0+k, sprite{s.x + k, s.y, k, k}, top, top)
	p.quad(x0, y1-k, x0+k, y1, sprite{s.x, s.y + k, k, k}, bottom, bottom)
	p.quad(x1-k, y1-k, x1, y1, sprite{s.x + k, s.y + k, k, k}, bottom, bottom)
}

// Align says where text lies across its box.
type Align uint8

// The alignments.
const (
	AlignLeft Align = iota
	AlignCentre
	AlignRight
)

// Style is how a line of text looks. The zero value is ordinary text.
type Style struct {
	Color    Color
	Font     Font
	Align    Align
	Outlined bool // in black, to be read over the world or an icon
}

// Text draws one line in a box, midway between its top and bottom. What does not fit ends in an ellipsis.
func (p *Painter) Text(r Rect, text string, s Style) {
	if text == "" || !p.visible(r) {
		return
	}
	p.ui.noteText(p.window, text, r)
	f, room := p.ui.faces[s.Font], p.px(r.W)
	width := f.width(text)
	if width > room+1 {
		text = f.shorten(text, room)
		width = f.width(text)
	}
	p.glyphs(p.px(r.X)+floor((room-width)*float32(s.Align)/2), r, text, s)
}

// TextAt draws one line at a point, which is midway up the text, and at its left, centre or right as the style says.
func (p *Painter) TextAt(at Point, text string, s Style) {
	width := p.ui.TextWidth(text, s.Font)
	p.Text(Rect{at[0] - width*float32(s.Align)/2, at[1] - LineHeight/2, width, LineHeight}, text, s)
}

func (f *face) shorten(text string, room float32) string {
	room -= f.glyph('…').advance
	for i, r := range text {
		room -= f.glyph(r).advance
		if room < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

// glyphs draws text from a pixel column, midway up a box.
func (p *Painter) glyphs(x float32, line Rect, text string, s Style) {
	f, c := p.ui.faces[s.Font], cmp.Or(s.Color, ColorText)
	baseline := p.px(line.Y) + floor((p.px(line.H)+f.capHeight)/2)
	if s.Outlined {
		p.glyphRun(f, x, baseline, text, Color{A: c.A}.Fade(0.9), true)
	}
	p.glyphRun(f, x, baseline, text, c, false)
}

func (p *Painter) glyphRun(f *face, pen, baseline float32, text string, c Color, outline bool) {
	for _, r := range text {
		g := f.glyph(r)
		if g.atlas != p.ui.atlas {
			f.rasterise(g, p.ui.atlas)
		}
		x, y, s := pen+g.left, baseline+g.top, g.shape
		if outline {
			x, y, s = x-float32(f.outline), y-float32(f.outline), g.outlined
		}
		p.quad(x, y, x+s.w, y+s.h, s, c, c)
		pen += g.advance
	}
}
