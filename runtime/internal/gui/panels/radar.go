package panels

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/ui"
)

var radarColors = map[client.RadarColor]ui.Color{
	client.RadarBlue: {100, 150, 255, 255}, client.RadarGold: {255, 170, 50, 255}, client.RadarPurple: {200, 130, 255, 255},
	client.RadarRed: {255, 80, 70, 255}, client.RadarPink: {255, 160, 200, 255}, client.RadarGreen: {70, 180, 80, 255},
	client.RadarYellow: {250, 240, 110, 255}, client.RadarCyan: {90, 230, 230, 255}, client.RadarBrightGreen: {100, 255, 100, 255},
}

func colorOf(o client.Object) ui.Color { return cmp.Or(radarColors[o.Color], ui.Colors().Text) }

// drawRadar has the way that the view faces at the top.
func drawRadar(e *Env, objects []client.Object) {
	c, here := &e.Canvas, e.View.Player()
	centre, metres := mgl32.Vec2{c.W - margin - radarRadius, margin + radarRadius}, float32(75)
	if here.Cell.Indoors() {
		metres = 25
	}
	turn := mgl32.Rotate2D(float32(e.View.Heading() * math.Pi / 180))
	place := func(way mgl32.Vec2) mgl32.Vec2 {
		way = turn.Mul2x1(way)
		return centre.Add(mgl32.Vec2{way[0], -way[1]})
	}
	c.Disc(centre, radarRadius, ui.Colors().Panel)
	north := place(mgl32.Vec2{0, radarRadius - 10})
	c.Centred(north[0], north[1]-ui.LineHeight/2, "N", ui.Colors().Faint)
	c.Disc(centre, 2, ui.Color{90, 230, 110, 255})
	for _, o := range objects {
		way := e.View.Nearby(o.Position).Sub(here.Origin).Vec2()
		if !o.OnRadar || way.Len() >= metres {
			continue
		}
		at := place(way.Mul((radarRadius - 4) / metres))
		if o.ID == e.Client.Selection().Object {
			c.Disc(at, 5, ui.Colors().Text)
		}
		c.Disc(at, 3, colorOf(o))
	}
}
