package toolkit

import (
	"cmp"
	"strings"
)

// naturalTextWidth is where text wraps in a window that fits its content, such as a tooltip.
const naturalTextWidth = 256

// Label is one line of text.
func (u *UI) Label(text string) Response { return u.StyledLabel(text, Style{}) }

// StyledLabel is one line of text with a colour, font or alignment.
func (u *UI) StyledLabel(text string, s Style) Response {
	height := float32(LineHeight)
	if s.Font == Large {
		height = 30
	}
	r := u.place(u.TextWidth(text, s.Font), height)
	u.painter.Text(r, text, s)
	return u.passive(u.newID(text), text, r)
}

// Heading starts a section.
func (u *UI) Heading(text string) {
	width := u.TextWidth(text, Bold)
	r := u.place(width, 22)
	u.painter.Text(r, text, Style{Color: ColorAccent, Font: Bold})
	u.painter.Fill(Rect{r.X + width + 8, r.Y + u.snap(11), r.W - width - 8, u.hairline}, colorEdge)
}

// Icon shows a square icon.
func (u *UI) Icon(name string, m Image, side float32) Response {
	r := u.placeCompact(side, side)
	u.painter.Icon(square(r.Centre(), side), m, White)
	return u.passive(u.newID(name), name, r)
}

// Span is a stretch of text with one look.
type Span struct {
	Text  string
	Color Color
	Bold  bool
	Link  any // if not nil, a click on the span reports it in Response.Link
}

func (s Span) font() Font {
	if s.Bold {
		return Bold
	}
	return Regular
}

// Text is a paragraph that wraps.
func (u *UI) Text(text string) Response { return u.RichText(Span{Text: text}) }

// RichText is a paragraph of spans that wraps.
func (u *UI) RichText(spans ...Span) Response {
	t := newParagraph(spans)
	widest := t.wrap(u, naturalTextWidth)
	t.wrap(u, u.cell(widest).W)
	height := u.snap(LineHeight)
	r := u.place(widest, height*float32(len(t.lines)))
	res := u.passive(u.newID("\x00text"), "", r)
	if u.painter.visible(r) {
		u.noteText(u.window.name, t.text, Rect{})
	}
	for n, l := range t.lines {
		t.drawLine(u, l, Rect{r.X, r.Y + height*float32(n), r.W, height}, func(s Span, box Rect) bool {
			link := u.interact(u.newID(s.Text), s.Text, box)
			link.showCursor(CursorHand)
			if link.Clicked {
				res.Link = s.Link
			}
			return link.lit()
		})
	}
	return res
}

// Wrap breaks a text into lines that fit a width.
func (u *UI) Wrap(text string, width float32, bold bool) []string {
	t := newParagraph([]Span{{Text: text, Bold: bold}})
	t.wrap(u, width)
	lines := make([]string, len(t.lines))
	for i, l := range t.lines {
		lines[i] = strings.TrimSpace(text[l.from:l.to])
	}
	return lines
}

// paragraph is spans broken into lines. Positions are byte offsets into the joined text.
type paragraph struct {
	text  string
	spans []Span
	lines []line
}

type line struct{ from, to int }

func newParagraph(spans []Span) paragraph {
	if len(spans) == 1 {
		return paragraph{text: spans[0].Text, spans: spans}
	}
	var text strings.Builder
	for _, s := range spans {
		text.WriteString(s.Text)
	}
	return paragraph{text: text.String(), spans: spans}
}

// pieces yields the part of each span that lies in a line, with the position where it starts.
func (t *paragraph) pieces(l line, yield func(s Span, start int, text string)) {
	start := 0
	for _, s := range t.spans {
		if from, to := max(start, l.from), min(start+len(s.Text), l.to); from < to {
			yield(s, from, t.text[from:to])
		}
		start += len(s.Text)
	}
}

// wrap breaks lines after spaces, or inside a word that is longer than a line. It returns the widest line's width.
func (t *paragraph) wrap(u *UI, width float32) float32 {
	t.lines = t.lines[:0]
	room := round(width * u.scale)
	var from, word int // the starts of the line and of its last word
	var used, beforeWord, widest float32
	t.pieces(line{0, len(t.text)}, func(s Span, start int, text string) {
		f := u.faces[s.font()]
		for i, r := range text {
			at, advance := start+i, f.glyph(r).advance
			if r == '\n' {
				t.lines, widest = append(t.lines, line{from, at}), larger(widest, used)
				from, word, used = at+1, at+1, 0
				continue
			}
			for r != ' ' && used+advance > room && at > from {
				if word <= from {
					word, beforeWord = at, used
				}
				t.lines, widest = append(t.lines, line{from, word}), larger(widest, beforeWord)
				from, used = word, used-beforeWord
			}
			used += advance
			if r == ' ' {
				word, beforeWord = at+1, used
			}
		}
	})
	t.lines = append(t.lines, line{from, len(t.text)})
	return smaller(larger(widest, used), room) / u.scale
}

// width returns how wide a stretch of a line is, in points.
func (t *paragraph) width(u *UI, l line) (width float32) {
	t.pieces(l, func(s Span, _ int, text string) { width += u.TextWidth(text, s.font()) })
	return width
}

// positionAt returns the position nearest to a distance along a line.
func (t *paragraph) positionAt(u *UI, l line, x float32) int {
	found := l.to
	x *= u.scale
	t.pieces(l, func(s Span, start int, text string) {
		for i, r := range text {
			advance := u.faces[s.font()].glyph(r).advance
			if x < advance/2 {
				found = min(found, start+i)
			}
			x -= advance
		}
	})
	return found
}

// drawLine draws a line in a box. It asks link whether the pointer is on each span that is one.
func (t *paragraph) drawLine(u *UI, l line, r Rect, link func(Span, Rect) bool) {
	p := u.painter
	if !p.visible(r) {
		return
	}
	t.pieces(l, func(s Span, _ int, text string) {
		r.W = u.TextWidth(text, s.font())
		style := Style{Color: s.Color, Font: s.font()}
		if s.Link != nil {
			style.Color = cmp.Or(s.Color, ColorAccent)
			underline := style.Color.Fade(0.35)
			if link(s, r) {
				style.Color = style.Color.Mix(White, 0.4)
				underline = style.Color
			}
			p.Fill(Rect{r.X, r.Bottom() - u.snap(3), r.W, u.hairline}, underline)
		}
		p.glyphs(p.px(r.X), r, text, style)
		r.X += r.W
	})
}
