package panels

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/plugin"
)

// drawPluginPanels stacks the plugins' panels down the right edge, until the player moves them.
func drawPluginPanels(e *Env) {
	const widest = 320
	y := float32(margin)
	if e.IsOnline() {
		y += radarHeight + margin
	}
	for _, panel := range e.Plugins.Panels() {
		width := e.TextWidth(panel.Title, toolkit.Bold)
		for _, line := range panel.Lines {
			width = max(width, e.TextWidth(line, toolkit.Regular))
		}
		window := toolkit.Window{Name: "Panel " + panel.Plugin, Frame: toolkit.Panel, Anchor: toolkit.TopRight, Offset: toolkit.Point{-margin, y}}
		shown := e.Window(window, func() {
			area := toolkit.Area{W: min(width+1, widest), H: float32(1+len(panel.Lines)) * toolkit.LineHeight, MovesWindow: true}
			e.Area("Text", area, func(p *toolkit.Painter, box toolkit.Rect) {
				box.H = toolkit.LineHeight
				p.Text(box, panel.Title, boldAccent)
				for _, line := range panel.Lines {
					box.Y += box.H
					p.Text(box, line, toolkit.Style{})
				}
			})
		})
		y += shown.Rect.H + margin/2
	}
}

func markerColor(m plugin.Marker) toolkit.Color {
	return toolkit.Color{R: m.Color[0], G: m.Color[1], B: m.Color[2], A: 255}
}

// drawMarkers draws each as a pin that shows through walls.
func drawMarkers(e *Env) {
	const farthest, pinMetres, shortest, tallest = 1000, 1.2, 14, 60
	lens := lensOf(e)
	e.Overlay(func(p *toolkit.Painter) {
		for _, m := range e.Plugins.Markers() {
			foot, away := lens.project(e.View.Nearby(m.Position))
			if away < 0 || away > farthest {
				continue
			}
			head, _ := lens.project(e.View.Nearby(m.Position).Add(mgl32.Vec3{0, 0, pinMetres}))
			top := toolkit.Point{foot[0], foot[1] - mgl32.Clamp(foot[1]-head[1], shortest, tallest)}
			color := markerColor(m)
			p.Line(foot, top, 2, color)
			p.Disc(top, 6, toolkit.Black.Fade(0.7))
			p.Disc(top, 4.5, color)
			label := toolkit.Rect{X: top[0] - widestName/2, Y: top[1] - toolkit.LineHeight - 7, W: widestName, H: toolkit.LineHeight}
			p.Text(label, m.Label, toolkit.Style{Color: color, Align: toolkit.AlignCentre, Outlined: true})
		}
	})
}
