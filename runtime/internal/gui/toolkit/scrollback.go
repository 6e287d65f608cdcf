package toolkit

import (
	"cmp"
	"slices"
	"strings"
)

// Log is the messages of a Scrollback, with its scroll position and selection. The zero value is ready to use.
type Log struct {
	Limit int // of messages kept; 0 for 2,000

	messages      []paragraph
	dropped       int // messages, so that positions outlast them
	width, scale  float32
	wrapped       int // how many of the messages
	lines         int // in those
	droppedLines  int // since the last pass
	scroll        scrollState
	scrolledUp    bool
	anchor, caret logPosition
}

type logPosition struct{ message, at int }

func (a logPosition) compare(b logPosition) int {
	return cmp.Or(cmp.Compare(a.message, b.message), cmp.Compare(a.at, b.at))
}

// Add appends a message, and drops the oldest if there are too many.
func (g *Log) Add(spans ...Span) {
	g.messages = append(g.messages, newParagraph(slices.Clone(spans)))
	for len(g.messages) > max(cmp.Or(g.Limit, 2000), 1) {
		if g.wrapped > 0 {
			g.wrapped--
			g.lines -= len(g.messages[0].lines)
			g.droppedLines += len(g.messages[0].lines)
		}
		g.messages[0] = paragraph{}
		g.messages = g.messages[1:]
		g.dropped++
	}
}

// Clear removes every message.
func (g *Log) Clear() { *g = Log{Limit: g.Limit} }

// Len returns the number of messages.
func (g *Log) Len() int { return len(g.messages) }

// ScrollToEnd returns to the newest message, and follows new ones again.
func (g *Log) ScrollToEnd() { g.scrolledUp = false }

// ScrollUp scrolls by so many lines towards older messages, or with a negative number towards newer ones.
func (g *Log) ScrollUp(lines int) {
	g.scroll.offset -= float32(lines) * LineHeight
	g.scrolledUp = true // until it is drawn at the end
}

func (g *Log) wrap(u *UI, width float32) {
	if !near(width, g.width) || u.scale != g.scale {
		g.width, g.scale, g.wrapped, g.lines = width, u.scale, 0, 0
	}
	for ; g.wrapped < len(g.messages); g.wrapped++ {
		g.messages[g.wrapped].wrap(u, width)
		g.lines += len(g.messages[g.wrapped].lines)
	}
}

// selected returns the part of a message that is selected, and whether any is.
func (g *Log) selected(index int) (line, bool) {
	from, to := g.anchor, g.caret
	if from.compare(to) > 0 {
		from, to = to, from
	}
	message, part := index+g.dropped, line{0, len(g.messages[index].text)}
	if message == from.message {
		part.from = from.at
	}
	if message == to.message {
		part.to = to.at
	}
	return part, from != to && message >= from.message && message <= to.message
}

func (g *Log) selectedText() string {
	var parts []string
	for i := range g.messages {
		if part, some := g.selected(i); some {
			parts = append(parts, g.messages[i].text[part.from:part.to])
		}
	}
	return strings.Join(parts, "\n")
}

// positionAt takes a point measured from the top left of the first line.
func (g *Log) positionAt(u *UI, at Point) logPosition {
	n := int(floor(at[1] / u.snap(LineHeight)))
	if n < 0 {
		return logPosition{g.dropped, 0}
	}
	end := logPosition{g.dropped, 0}
	for i := range g.messages {
		t := &g.messages[i]
		if n < len(t.lines) {
			return logPosition{g.dropped + i, t.positionAt(u, t.lines[n], at[0])}
		}
		n -= len(t.lines)
		end = logPosition{g.dropped + i, len(t.text)}
	}
	return end
}

// Scrollback shows a log, and follows its end unless the user has scrolled up. Its text can be selected and copied,
// without taking the keyboard. A height of 0 fills the window.
func (u *UI) Scrollback(name string, g *Log, height float32) Response {
	r := u.place(naturalTextWidth, height)
	res := u.interact(u.newID(name), name, r)
	u.painter.Rounded(r, cornerSize, colorWell.Fade(0.6), colorWell.Fade(0.6))
	view, margin, lineHeight := r.Inset(0, u.snap(2)), u.snap(6), u.snap(LineHeight)
	g.wrap(u, view.W-margin-u.snap(barWidth))

	s := &g.scroll
	s.content = float32(g.lines) * lineHeight
	s.offset -= float32(g.droppedLines) * lineHeight
	g.droppedLines = 0
	if !g.scrolledUp {
		s.offset = s.content - view.H
	}
	if res.Held && u.frame != s.usedIn { // selecting past an edge scrolls, once a frame
		s.offset += (u.at[1] - clamp(u.at[1], view.Y, view.Bottom())) / 4
	}
	s.usedIn = u.frame
	u.virtual(res.id, s, view, func(content Rect) {
		content.X += margin
		content.Y += larger(view.H-content.H, 0) // a short log keeps to the bottom
		u.selectInLog(g, res, content)
		res.Link = u.drawLog(g, res, content)
	})
	g.scrolledUp = s.offset < s.content-view.H-1
	if g.scrolledUp {
		box := square(Point{view.Right() - barWidth - 14, view.Bottom() - 13}, 20)
		newest := u.interact(res.id.with(6), "Newest", box)
		u.drawButton(newest, true)
		u.painter.arrow(box.Centre(), Point{0, 1}, White)
		g.scrolledUp = !newest.Clicked
	}
	return res
}

func (u *UI) selectInLog(g *Log, res Response, content Rect) {
	res.showCursor(CursorText)
	if res.Held && len(g.messages) > 0 && (res.Pressed || u.strayed) {
		g.caret = g.positionAt(u, u.at.Sub(Point{content.X, content.Y}))
		if res.Pressed && (res.Mods&Shift == 0 || u.selecting != res.id) {
			g.anchor = g.caret
		}
		u.selecting = res.id
		text := g.messages[g.caret.message-g.dropped].text
		if res.Pressed && u.clicks == 2 {
			g.anchor.message = g.caret.message
			g.anchor.at, g.caret.at = wordAround(text, g.caret.at)
		} else if res.Pressed && u.clicks > 2 {
			g.anchor, g.caret.at = logPosition{g.caret.message, 0}, len(text)
		}
	}
	if u.selecting != res.id {
		g.anchor = g.caret
	}
	editorHasSelection := u.focus != 0 && u.editor.caret != u.editor.anchor
	if u.event.Command == Copy && g.anchor != g.caret && !u.taken && !editorHasSelection {
		u.out.Copied, u.taken = g.selectedText(), true
	}
}

// drawLog draws the lines in view, and returns the link that was clicked, if any.
func (u *UI) drawLog(g *Log, res Response, content Rect) (clicked any) {
	p, height := u.painter, u.snap(LineHeight)
	link := func(s Span, box Rect) bool {
		under := u.passive(0, s.Text, box).under && res.lit()
		if under {
			u.out.Cursor = CursorHand
		}
		if under && res.Clicked && !u.strayed {
			clicked = s.Link
		}
		return under
	}
	// Counting from the end finds the first message in view soonest.
	first, n := len(g.messages), g.lines
	for first > 0 && content.Y+float32(n)*height > p.clip.Y {
		first--
		n -= len(g.messages[first].lines)
	}
	for i := first; i < len(g.messages) && content.Y+float32(n)*height < p.clip.Bottom(); i++ {
		t := &g.messages[i]
		u.noteText(p.window, t.text, Rect{})
		part, some := g.selected(i)
		for _, l := range t.lines {
			r := Rect{content.X, content.Y + float32(n)*height, content.W, height}
			if from, to := max(part.from, l.from), min(part.to, l.to); some && from < to {
				p.Fill(Rect{r.X + t.width(u, line{l.from, from}), r.Y, t.width(u, line{from, to}), r.H}, colorSelection)
			}
			t.drawLine(u, l, r, link)
			n++
		}
	}
	return clicked
}
