package panels

import (
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

const (
	noticeTime    = 3 // seconds, and more for a long text
	complaintTime = 12
	readingRate   = 25 // bytes a second
	fadeTime      = 0.4
	maxNotices    = 4
)

// notices is the lines that show for a moment, over everything else.
type notices struct {
	shown []notice
	avoid toolkit.Rect // the selection strip, if it shows
}

type notice struct {
	text  string
	color toolkit.Color
	until float64

	lines        []string // kept, so that showing a notice allocates nothing
	width, scale float32  // that they were wrapped for
}

// Notice shows a line for a moment.
func (e *Env) Notice(format string, args ...any) {
	e.notices.add(fmt.Sprintf(format, args...), toolkit.ColorText, e.Now, noticeTime)
}

// add shows a notice. It replaces one of the same text, so that a key that is tried again does not fill the screen.
func (n *notices) add(text string, color toolkit.Color, now, seconds float64) {
	const longest = 15 // seconds
	n.shown = slices.DeleteFunc(n.shown, func(old notice) bool { return old.text == text })
	until := now + min(seconds+float64(len(text))/readingRate, longest)
	n.shown = append(n.shown[max(0, len(n.shown)+1-maxNotices):], notice{text: text, color: color, until: until})
}

func (n *notices) draw(e *Env, p *toolkit.Painter) {
	const widest, padding, mostLines = 560, 10, 6
	n.shown = slices.DeleteFunc(n.shown, func(old notice) bool { return old.until < e.Now })
	screen := e.Screen()
	room, y := min(widest, screen.W-4*padding), screen.H/8
	if !n.avoid.Intersect(toolkit.Rect{X: screen.W / 2, Y: y, W: 1, H: 2 * toolkit.LineHeight}).Empty() {
		y = n.avoid.Bottom() + 4
	}
	n.avoid = toolkit.Rect{}
	for i := range n.shown {
		it := &n.shown[i]
		if it.width != room || it.scale != e.Scale() {
			lines := e.Wrap(it.text, room, true)
			it.lines, it.width, it.scale = lines[:min(len(lines), mostLines)], room, e.Scale()
		}
		var width float32
		for _, line := range it.lines {
			width = max(width, e.TextWidth(line, toolkit.Bold))
		}
		opacity := float32(min(1, (it.until-e.Now)/fadeTime))
		box := toolkit.Rect{X: (screen.W-width)/2 - padding, Y: y, W: width + 2*padding, H: float32(len(it.lines))*toolkit.LineHeight + 6}
		ground := toolkit.Black.Fade(0.72 * opacity)
		p.Rounded(box, 5, ground, ground)
		style := toolkit.Style{Color: it.color.Fade(max(opacity, 0.01)), Font: toolkit.Bold, Align: toolkit.AlignCentre}
		for row, line := range it.lines {
			p.TextAt(toolkit.Point{screen.W / 2, y + 3 + (float32(row)+0.5)*toolkit.LineHeight}, line, style)
		}
		y += box.H + 4
	}
}
