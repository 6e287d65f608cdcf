package panels

import (
	"fmt"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/ui"
)

// The sizes of the bars and the radar, in points.
const (
	barWidth, barHeight = 170, 20
	vitalsHeight        = 3*(barHeight+2) + margin
	radarRadius         = 64
	targetTop           = 2*margin + 2*radarRadius
)

var healthColor, powerColor = ui.Color{170, 44, 40, 255}, ui.Color{150, 84, 24, 255}

func drawVitals(e *Env) {
	v := e.Client.Player().Vitals
	box := ui.Rect{X: margin, Y: margin, W: barWidth, H: barHeight}
	draw := func(name string, level client.Level, color ui.Color) {
		bar(e, box, float32(level.Current)/float32(max(level.Max, 1)), color, fmt.Sprintf("%s %d / %d", name, level.Current, level.Max))
		box.Y += barHeight + 2
	}
	draw("Health", v.Health, healthColor)
	draw("Stamina", v.Stamina, ui.Color{156, 116, 20, 255})
	draw("Mana", v.Mana, ui.Color{44, 84, 180, 255})
}

func drawBanner(e *Env) {
	switch p := e.Client.Player(); {
	case e.Client.State() == client.LoggingOff:
		banner(e, "Logging off…")
	case p.InPortalSpace:
		banner(e, "In portal space…")
	case e.Client.State() != client.Playing:
		banner(e, "Not in the world")
	case p.Dead:
		banner(e, "You have died")
	}
}

// drawTarget shows what is selected, and in combat the power of the next blow, below the radar.
func drawTarget(e *Env) {
	c, selection, combat := &e.Canvas, e.Client.Selection(), e.Client.Combat()
	box := ui.Rect{X: c.W - margin - barWidth, Y: targetTop, W: barWidth, H: barHeight}
	if selection.Object != 0 {
		bar(e, box, selection.Health, healthColor, c.Head(selection.Name, barWidth-margin))
	}
	box.Y += barHeight + 2
	if combat.Attacking {
		bar(e, box, combat.Power, powerColor, "Attacking")
	} else if combat.Mode != client.ModePeace {
		bar(e, box, combat.Power, powerColor, "Power")
	}
}

func drawJumpPower(e *Env) {
	if power := e.Client.Player().JumpPower; power > 0 {
		bar(e, ui.Rect{X: e.Canvas.W/2 - 90, Y: e.Canvas.H * 0.72, W: 180, H: 14}, float32(power), ui.Colors().Accent, "")
	}
}
