package panels

import (
	"fmt"
	"math"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

var mapGround = toolkit.RGB(0x14110E)

// drawMapMarks draws what the radar shows once the map is near enough, the plugins' markers, and the player.
func drawMapMarks(e *Env, p *toolkit.Painter, toScreen func(space.Position) toolkit.Point, zoom float32) {
	const objectsFromZoom = 0.5
	if zoom >= objectsFromZoom {
		for _, b := range Blips(e) {
			drawBlip(p, toScreen(b.Position), b, b.ID == e.Client.Selection().Object)
		}
	}
	for _, m := range e.Plugins.Markers() {
		drawMapMark(p, toScreen(m.Position), m.Label, markerColor(m))
	}
	here := e.View.Player()
	at, heading := toScreen(here), here.Heading()*math.Pi/180
	ahead := toolkit.Point{float32(math.Sin(heading)), -float32(math.Cos(heading))}
	arrow := func(size float32, color toolkit.Color) {
		aside, back := toolkit.Point{-ahead[1], ahead[0]}.Mul(0.65*size), at.Sub(ahead.Mul(0.6*size))
		p.Triangle(at.Add(ahead.Mul(1.2*size)), back.Add(aside), back.Sub(aside), color)
	}
	arrow(9.5, toolkit.Black)
	arrow(7, toolkit.White)
}

func drawMapMark(p *toolkit.Painter, at toolkit.Point, label string, color toolkit.Color) {
	p.Disc(at, 5.5, toolkit.Black)
	p.Disc(at, 4, color)
	p.TextAt(at.Sub(toolkit.Point{0, 14}), label, toolkit.Style{Font: toolkit.Small, Align: toolkit.AlignCentre, Outlined: true})
}

// drawScaleBar shows the longest round distance that fits a hundred points.
func drawScaleBar(p *toolkit.Painter, box toolkit.Rect, zoom float32) {
	const longest = 100
	metres := 1
	for _, round := range []int{2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000} {
		if float32(round)*zoom <= longest {
			metres = round
		}
	}
	text := fmt.Sprintf("%d m", metres)
	if metres >= 1000 {
		text = fmt.Sprintf("%d km", metres/1000)
	}
	bar := toolkit.Rect{X: box.X + 10, Y: box.Bottom() - 12, W: float32(metres) * zoom, H: 2}
	p.Fill(bar.Inset(-1, -1), toolkit.Black)
	p.Fill(bar, toolkit.ColorText)
	p.TextAt(toolkit.Point{bar.X, bar.Y - 10}, text, toolkit.Style{Font: toolkit.Small, Outlined: true})
}
