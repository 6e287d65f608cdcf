package panels

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/runtime/internal/gui/ui"
)

// drawPanels stacks the plugins' panels down the right edge, as far as there is room.
func drawPanels(e *Env) {
	const widest = 320
	c, y := &e.Canvas, float32(margin)
	if e.isOnline() {
		y = targetTop + 2*barHeight + margin
	}
	for _, panel := range e.Plugins.Panels() {
		rows := min(1+len(panel.Lines), int((c.H-y-2*margin)/ui.LineHeight))
		if rows < 1 {
			return
		}
		width := c.Width(panel.Title)
		for _, line := range panel.Lines {
			width = max(width, c.Width(line))
		}
		width = min(width+1, widest)
		box := ui.Rect{X: c.W - width - 3*margin, Y: y, W: width + 2*margin, H: float32(rows)*ui.LineHeight + margin}
		c.Fill(box, ui.Colors().Panel)
		c.Text(box.X+margin, y+margin/2, c.Head(panel.Title, width), ui.Colors().Accent)
		for i, line := range panel.Lines[:rows-1] {
			c.Text(box.X+margin, y+margin/2+float32(i+1)*ui.LineHeight, c.Head(line, width), ui.Colors().Text)
		}
		y += box.H + margin/2
	}
}

// drawMarkers draws each as a pin that shows through walls.
func drawMarkers(e *Env) {
	const farthest, pinMetres, shortest, tallest = 1000, 1.2, 14, 60
	c, lens := &e.Canvas, lensOf(e)
	for _, m := range e.Plugins.Markers() {
		foot, away := project(e, e.View.Nearby(m.Position), &lens)
		if away < 0 || away > farthest {
			continue
		}
		head, _ := project(e, e.View.Nearby(m.Position).Add(mgl32.Vec3{0, 0, pinMetres}), &lens)
		top, color := foot[1]-mgl32.Clamp(foot[1]-head[1], shortest, tallest), ui.Color{m.Color[0], m.Color[1], m.Color[2], 255}
		c.Fill(ui.Rect{X: foot[0] - 1, Y: top, W: 2, H: foot[1] - top}, color)
		c.Disc(mgl32.Vec2{foot[0], top}, 6, ui.Colors().Panel)
		c.Disc(mgl32.Vec2{foot[0], top}, 4.5, color)
		label(e, foot[0], top-ui.LineHeight-7, m.Label, color)
	}
}
