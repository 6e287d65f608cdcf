package session

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/ui"
	"github.com/derethkit/derethkit/runtime/internal/net/online"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
	"github.com/derethkit/derethkit/runtime/internal/sim/steer"
)

// The sizes of the bars and the radar, in points.
const (
	barWidth, barHeight = 170, 20
	vitalsHeight        = 3*(barHeight+2) + margin
	radarRadius         = 64
	targetTop           = 2*margin + 2*radarRadius
)

// hud is what is drawn over the world online.
type hud struct {
	chatWindow
	vitals    [3]client.Level
	labels    [3]string
	power     int // in tenths
	clickedAt float64
	sightings map[wire.ObjectID]sighting
}

func newHUD() *hud { return &hud{power: 5, sightings: map[wire.ObjectID]sighting{}} }

func (h *hud) setVitals(v client.Vitals) {
	h.vitals = [...]client.Level{v.Health, v.Stamina, v.Mana}
	for i, name := range [...]string{"Health", "Stamina", "Mana"} {
		h.labels[i] = fmt.Sprintf("%s %d / %d", name, h.vitals[i].Current, h.vitals[i].Max)
	}
}

func (s *Session) bar(box ui.Rect, share float32, color ui.Color, label string) {
	c := &s.Canvas
	c.Fill(box, ui.Colors().Panel)
	c.Fill(ui.Rect{X: box.X + 2, Y: box.Y + 2, W: (box.W - 4) * share, H: box.H - 4}, color)
	c.Centred(box.X+box.W/2, box.Y+(box.H-ui.LineHeight)/2, label, ui.Colors().Text)
}

func healthColor() ui.Color { return ui.Color{170, 44, 40, 255} }

func (s *Session) drawHUD() {
	c, o := &s.Canvas, s.Online
	if o.InPortalSpace() {
		c.Fill(ui.Rect{W: c.W, H: c.H}, ui.Color{30, 8, 60, 235})
	} else {
		s.drawNames()
	}
	for i, color := range [...]ui.Color{healthColor(), {156, 116, 20, 255}, {44, 84, 180, 255}} {
		level := s.hud.vitals[i]
		s.bar(ui.Rect{X: margin, Y: margin + float32(i)*(barHeight+2), W: barWidth, H: barHeight}, float32(level.Current)/float32(max(level.Max, 1)), color, s.hud.labels[i])
	}
	s.drawRadar()
	s.drawTarget()
	switch {
	case o.State == online.LoggingOff:
		s.banner("Logging off…")
	case !o.InWorld():
		s.banner("Not in the world")
	case o.InPortalSpace():
		s.banner("In portal space…")
	case o.Sheet.Vitals.Health.Current == 0:
		s.banner("You have died")
	}
}

func (s *Session) banner(text string) {
	c := &s.Canvas
	s.bar(ui.Rect{X: (c.W-c.Width(text))/2 - 2*margin, Y: c.H / 3, W: c.Width(text) + 4*margin, H: 30}, 0, ui.Color{}, text)
}

// drawTarget shows what is selected, and in combat the power of the next blow, below the radar.
func (s *Session) drawTarget() {
	c, o := &s.Canvas, s.Online
	box := ui.Rect{X: c.W - margin - barWidth, Y: targetTop, W: barWidth, H: barHeight}
	if target := o.Objects.Get(o.Selected); target != nil {
		s.bar(box, o.TargetHealth, healthColor(), c.Head(chat.Plain(target.Name()), barWidth-margin))
	}
	box.Y += barHeight + 2
	if o.InCombat() {
		label := "Power"
		if o.Attacking {
			label = "Attacking"
		}
		s.bar(box, float32(s.hud.power)/10, ui.Color{150, 84, 24, 255}, label)
	}
}

// drawRadar has the way that the view faces at the top.
func (s *Session) drawRadar() {
	c, g := &s.Canvas, s.Game
	centre, metres := mgl32.Vec2{c.W - margin - radarRadius, margin + radarRadius}, float32(75)
	if g.Player.Cell.Indoors() {
		metres = 25
	}
	turn := mgl32.Rotate2D(float32(g.ViewHeading() * math.Pi / 180))
	place := func(way mgl32.Vec2) mgl32.Vec2 {
		way = turn.Mul2x1(way)
		return centre.Add(mgl32.Vec2{way[0], -way[1]})
	}
	c.Disc(centre, radarRadius, ui.Colors().Panel)
	north := place(mgl32.Vec2{0, radarRadius - 10})
	c.Centred(north[0], north[1]-ui.LineHeight/2, "N", ui.Colors().Faint)
	c.Disc(centre, 2, ui.Color{90, 230, 110, 255})
	for o := range s.Online.Objects.All() {
		if !online.Selectable(o) || o == s.Online.Objects.Player() || o.Weenie.RadarBehavior <= wire.RadarShowNever {
			continue
		}
		if way := steer.Toward(g.Player, o.Drawn()).Vec2(); way.Len() < metres {
			at := place(way.Mul((radarRadius - 4) / metres))
			if o.ID == s.Online.Selected {
				c.Disc(at, 5, ui.Colors().Text)
			}
			c.Disc(at, 3, colorOf(o))
		}
	}
}

func colorOf(o *entity.Object) ui.Color {
	chosen := o.Weenie.RadarColor
	switch {
	case chosen != 0:
	case o.IsPortal():
		chosen = wire.RadarPurple
	case o.IsLifestone():
		chosen = wire.RadarBlue
	case o.IsPlayer() || !o.IsCreature():
	case o.Weenie.Flags&wire.DescriptionAttackable != 0:
		chosen = wire.RadarGold
	default:
		chosen = wire.RadarYellow
	}
	colors := [...]ui.Color{
		wire.RadarBlue: {100, 150, 255, 255}, wire.RadarGold: {255, 170, 50, 255}, wire.RadarPurple: {200, 130, 255, 255}, wire.RadarRed: {255, 80, 70, 255},
		wire.RadarPink: {255, 160, 200, 255}, wire.RadarGreen: {70, 180, 80, 255}, wire.RadarYellow: {250, 240, 110, 255}, wire.RadarCyan: {90, 230, 230, 255},
		wire.RadarBrightGreen: {100, 255, 100, 255},
	}
	if int(chosen) < len(colors) && colors[chosen][3] != 0 {
		return colors[chosen]
	}
	return ui.Colors().Text
}

func (s *Session) changePower(by int) {
	s.hud.power = min(max(s.hud.power+by, 0), 10)
	s.Toast("Power %d%%", 10*s.hud.power)
}
