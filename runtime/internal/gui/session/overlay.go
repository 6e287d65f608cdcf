package session

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/ui"
)

const (
	margin    = 10 // points
	toastTime = 3  // seconds
	maxToasts = 4
)

type toast struct {
	text  string
	until float64
	alarm bool
}

// Toast shows a line for a moment.
func (s *Session) Toast(format string, args ...any) {
	s.addToast(toast{fmt.Sprintf(format, args...), s.now + toastTime, false})
}

func (s *Session) addToast(t toast) {
	s.toasts = append(s.toasts[max(0, len(s.toasts)+1-maxToasts):], t)
}

// Draw fills the canvas for a window of so many pixels, and lets the settings panel act on the pointer.
func (s *Session) Draw(width, height int, displayScale float32) error {
	c := &s.Canvas
	if err := s.form.Begin(width, height, displayScale*float32(s.Settings.TextScale), &s.Pointer); err != nil {
		return err
	}
	if s.inLobby() {
		s.drawLobby()
	} else {
		s.drawPlay()
	}
	if s.Settings.Info {
		s.drawInfo()
	}
	if s.Settings.FrameGraph {
		s.drawGraph()
	}
	if s.Settings.Compass {
		s.drawCompass()
	}
	if power := s.Game.Status().JumpPower; power > 0 {
		bar := ui.Rect{X: c.W/2 - 90, Y: c.H * 0.72, W: 180, H: 14}
		c.Fill(bar, ui.Colors().Panel)
		c.Fill(ui.Rect{X: bar.X + 2, Y: bar.Y + 2, W: (bar.W - 4) * float32(power), H: bar.H - 4}, ui.Colors().Accent)
	}
	switch s.panel {
	case controls.Help:
		s.drawHelp()
	case controls.Settings:
		s.drawSettings()
		s.touched = true
	}
	s.drawToasts()
	if s.touched && !s.Pointer.Down { // not on every frame of a drag
		s.Save()
	}
	return nil
}

func (s *Session) drawPlay() {
	if s.screen != "" {
		s.screen = ""
		s.form.Blur()
	}
	s.drawMarkers()
	if s.Online != nil {
		s.drawHUD()
	}
	s.drawPanels()
	if s.showsChat() {
		s.drawChat()
	}
	if s.inside.Deck != nil {
		s.drawTimeBar()
	}
}

func (s *Session) drawToasts() {
	c := &s.Canvas
	s.toasts = slices.DeleteFunc(s.toasts, func(t toast) bool { return t.until < s.now })
	y := c.H - margin
	if s.showsChat() {
		y = s.chatBox().Y - margin
	}
	for _, t := range slices.Backward(s.toasts) {
		color := ui.Colors().Text
		if t.alarm {
			color = ui.Colors().Alarm
		}
		for _, line := range slices.Backward(c.Wrap(t.text, c.W-6*margin)) {
			y -= ui.LineHeight + 2
			c.Fill(ui.Rect{X: (c.W-c.Width(line))/2 - margin, Y: y, W: c.Width(line) + 2*margin, H: ui.LineHeight + 2}, ui.Colors().Panel)
			c.Centred(c.W/2, y+1, line, color)
		}
		y -= 3
	}
}

// table draws rows of a name and a value on a panel, from a top left corner.
func (s *Session) table(x, y float32, rows [][2]string) {
	c, size := &s.Canvas, s.measure(rows)
	c.Fill(ui.Rect{X: x, Y: y, W: size.W, H: size.H}, ui.Colors().Panel)
	for i, row := range rows {
		top := y + margin/2 + float32(i)*ui.LineHeight
		c.Text(x+margin, top, row[0], ui.Colors().Faint)
		c.Text(x+size.X, top, row[1], ui.Colors().Text)
	}
}

// measure returns a table's size, and as X where its second column starts.
func (s *Session) measure(rows [][2]string) ui.Rect {
	var names, values float32
	for _, row := range rows {
		names, values = max(names, s.Canvas.Width(row[0])), max(values, s.Canvas.Width(row[1]))
	}
	return ui.Rect{X: names + 2*margin, W: names + values + 3*margin, H: float32(len(rows))*ui.LineHeight + margin}
}

func (s *Session) infoRows() [][2]string {
	g, status := s.Game, s.Game.Status()
	body := "in the air"
	if g.Flying {
		body = "flying"
	} else if status.Grounded {
		body = "grounded"
	}
	if status.Colliding {
		body += ", colliding"
	}
	nearest := "none"
	if model, distance := s.survey.Nearest(g.Player.Origin); model != 0 {
		nearest = fmt.Sprintf("%v at %.1f m", model, distance)
	}
	return [][2]string{
		{"/loc", g.Player.String()}, {"Map", cmp.Or(g.Player.MapCoordinates(), "indoors")},
		{"Heading", fmt.Sprintf("%d°", int(math.Round(g.Player.Heading()))%360)}, {"Cell", g.Player.Cell.String()},
		{"Date", g.Clock.String()}, {"Sky", g.Group.Name}, {"Nearest", nearest}, {"Body", body},
	}
}

const compassHeight = 44

func (s *Session) drawInfo() {
	top := float32(margin)
	if s.Settings.Compass {
		top += compassHeight + margin
	}
	if s.Online != nil {
		top = margin + vitalsHeight
	}
	s.table(margin, top, s.infoRows())
}

func (s *Session) drawGraph() {
	const barWidth, height, fullScale, target = 2, 60, 0.05, 1.0 / 60 // points, then seconds
	var sum float32
	counted := 0
	for _, took := range s.frames {
		if took > 0 {
			sum, counted = sum+took, counted+1
		}
	}
	mean, figures := sum/float32(max(counted, 1)), s.Streaming
	rows := [][2]string{
		{"Frame", fmt.Sprintf("%.1f ms, %.0f a second", 1000*mean, 1/max(mean, 1e-4))}, {"Slowest", fmt.Sprintf("%.1f ms", 1000*slices.Max(s.frames[:]))},
		{"Terrain", fmt.Sprint(figures.Terrains, " landblocks")}, {"Objects", fmt.Sprint(figures.Crowds, " landblocks")},
		{"Loading", strconv.Itoa(figures.Waiting)}, {"Meshes", fmt.Sprint(figures.Meshes, " in ", figures.DrawCalls, " draw calls")},
	}
	c := &s.Canvas
	graph := ui.Rect{X: margin, Y: c.H - margin - height, W: barWidth * float32(len(s.frames)), H: height}
	if s.showsChat() { // which has that corner
		graph.X = c.W - margin - max(graph.W, s.measure(rows).W)
	}
	s.table(graph.X, graph.Y-s.measure(rows).H-2, rows)
	c.Fill(graph, ui.Colors().Panel)
	for i, took := range s.frames {
		bar, color := height*min(1, took/fullScale), ui.Colors().Accent
		if took > 2*target {
			color = ui.Colors().Alarm
		}
		c.Fill(ui.Rect{X: graph.X + float32(i)*barWidth, Y: graph.Y + height - bar, W: barWidth, H: bar}, color)
	}
	c.Fill(ui.Rect{X: graph.X, Y: graph.Y + height*(1-target/fullScale), W: graph.W, H: 1}, ui.Colors().Text)
}

// drawCompass shows half the horizon around the view's heading, with a mark where the character faces.
func (s *Session) drawCompass() {
	const width, pointsPerDegree = 380, 2
	c, heading := &s.Canvas, s.Game.ViewHeading()
	place := func(degrees float64) (x float32, visible bool) {
		off := math.Remainder(degrees-heading, 360)
		return c.W/2 + float32(off)*pointsPerDegree, math.Abs(off) <= 90
	}
	c.Fill(ui.Rect{X: (c.W - width) / 2, Y: margin, W: width, H: compassHeight}, ui.Colors().Panel)
	for degrees := 0; degrees < 360; degrees += 15 {
		x, visible := place(float64(degrees))
		if visible && degrees%45 == 0 {
			c.Centred(x, margin+2, [...]string{"N", "NE", "E", "SE", "S", "SW", "W", "NW"}[degrees/45], ui.Colors().Text)
		} else if visible {
			c.Fill(ui.Rect{X: x, Y: margin + 8, W: 1, H: 8}, ui.Colors().Faint)
		}
	}
	if x, visible := place(s.Game.Player.Heading()); visible {
		c.Fill(ui.Rect{X: x - 3, Y: margin + 21, W: 6, H: 3}, ui.Colors().Accent)
	}
	c.Centred(c.W/2, margin+24, fmt.Sprintf("%d°", int(math.Round(heading))%360), ui.Colors().Accent)
}
