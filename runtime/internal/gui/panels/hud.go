package panels

import (
	"fmt"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

var vitalsWindow = toolkit.Window{Name: "Vitals", Frame: toolkit.Panel, W: 200, Anchor: toolkit.TopLeft, Offset: toolkit.Point{margin, margin}}

func drawVitals(e *Env) {
	v := e.Client.Player().Vitals
	if v.Health.Max == 0 { // the server has not told them yet
		return
	}
	bar := func(name string, level client.Level, color toolkit.Color) {
		text := fmt.Sprintf("%s %d / %d", name, level.Current, level.Max)
		e.Progress(name, toolkit.Bar{Fraction: float32(level.Current) / float32(max(level.Max, 1)), Text: text, Color: color})
	}
	window := vitalsWindow
	window.Revision = e.revision
	e.Window(window, func() {
		bar("Health", v.Health, toolkit.ColorHealth)
		bar("Stamina", v.Stamina, toolkit.ColorStamina)
		bar("Mana", v.Mana, toolkit.ColorMana)
	})
}

func drawBanner(e *Env) {
	var text string
	switch p := e.Client.Player(); {
	case e.Client.State() == client.LoggingOff:
		text = "Logging off…"
	case p.InPortalSpace:
		text = "In portal space…"
	case e.Client.State() != client.Playing:
		text = "Not in the world"
	case p.Dead:
		text = "You have died"
	}
	e.Overlay(func(p *toolkit.Painter) {
		at := toolkit.Point{e.Screen().W / 2, e.Screen().H * 0.4}
		p.TextAt(at, text, toolkit.Style{Color: toolkit.ColorAccent, Font: toolkit.Large, Align: toolkit.AlignCentre, Outlined: true})
	})
}

func drawJumpPower(e *Env) {
	const width, height = 180, 12
	power := float32(e.Client.Player().JumpPower)
	if power == 0 {
		return
	}
	e.Overlay(func(p *toolkit.Painter) {
		box := toolkit.Rect{X: (e.Screen().W - width) / 2, Y: e.Screen().H * 0.68, W: width, H: height}
		ground := toolkit.Black.Fade(0.7)
		p.Rounded(box.Inset(-2, -2), 4, ground, ground)
		box.W *= power
		p.Gradient(box, toolkit.ColorAccent, toolkit.ColorStamina)
	})
}
