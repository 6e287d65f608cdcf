package panels

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/derethkit/derethkit/runtime/internal/gui/ui"
	"github.com/derethkit/derethkit/runtime/internal/present/debugdraw"
)

// Streaming is a few figures for the frame graph.
type Streaming struct{ Terrains, StaticBatches, Waiting, Meshes, DrawCalls int }

// Debug is the info panel, the frame graph and the compass.
type Debug struct {
	Inspector *debugdraw.Inspector
	Streaming Streaming
	frames    [120]float32 // seconds, oldest first
}

// AddFrame takes the seconds that a frame took.
func (d *Debug) AddFrame(seconds float64) {
	copy(d.frames[:], d.frames[1:])
	d.frames[len(d.frames)-1] = float32(seconds)
}

func (d *Debug) draw(e *Env, showsChat bool) {
	if e.Settings.Info {
		d.drawInfo(e)
	}
	if e.Settings.FrameGraph {
		d.drawGraph(e, showsChat)
	}
	if e.Settings.Compass {
		drawCompass(e)
	}
}

// InfoRows returns the names and values of the info panel.
func (d *Debug) InfoRows(e *Env) [][2]string {
	p, at, weather := e.Client.Player(), e.View.Player(), e.Client.Weather()
	body := "in the air"
	if p.Flying {
		body = "flying"
	} else if p.Grounded {
		body = "grounded"
	}
	if p.Colliding {
		body += ", colliding"
	}
	nearest := "none"
	if model, distance := d.Inspector.Nearest(at.Origin); model != 0 {
		nearest = fmt.Sprintf("%v at %.1f m", model, distance)
	}
	return [][2]string{
		{"/loc", at.String()}, {"Map", cmp.Or(at.MapCoordinates(), "indoors")},
		{"Heading", fmt.Sprintf("%d°", int(math.Round(at.Heading()))%360)}, {"Cell", at.Cell.String()},
		{"Date", weather.Date}, {"Sky", weather.Sky}, {"Nearest", nearest}, {"Body", body},
	}
}

const compassHeight = 44

func (d *Debug) drawInfo(e *Env) {
	top := float32(margin)
	if e.Settings.Compass {
		top += compassHeight + margin
	}
	if e.isOnline() {
		top = margin + vitalsHeight
	}
	table(e, margin, top, d.InfoRows(e))
}

func (d *Debug) drawGraph(e *Env, showsChat bool) {
	const barWidth, height, fullScale, target = 2, 60, 0.05, 1.0 / 60 // points, then seconds
	var sum float32
	counted := 0
	for _, took := range d.frames {
		if took > 0 {
			sum, counted = sum+took, counted+1
		}
	}
	mean, figures := sum/float32(max(counted, 1)), d.Streaming
	rows := [][2]string{
		{"Frame", fmt.Sprintf("%.1f ms, %.0f a second", 1000*mean, 1/max(mean, 1e-4))}, {"Slowest", fmt.Sprintf("%.1f ms", 1000*slices.Max(d.frames[:]))},
		{"Terrain", fmt.Sprint(figures.Terrains, " landblocks")}, {"Objects", fmt.Sprint(figures.StaticBatches, " landblocks")},
		{"Loading", strconv.Itoa(figures.Waiting)}, {"Meshes", fmt.Sprint(figures.Meshes, " in ", figures.DrawCalls, " draw calls")},
	}
	c := &e.Canvas
	graph := ui.Rect{X: margin, Y: c.H - margin - height, W: barWidth * float32(len(d.frames)), H: height}
	if showsChat { // which has that corner
		graph.X = c.W - margin - max(graph.W, measure(e, rows).W)
	}
	table(e, graph.X, graph.Y-measure(e, rows).H-2, rows)
	c.Fill(graph, ui.Colors().Panel)
	for i, took := range d.frames {
		bar, color := height*min(1, took/fullScale), ui.Colors().Accent
		if took > 2*target {
			color = ui.Colors().Alarm
		}
		c.Fill(ui.Rect{X: graph.X + float32(i)*barWidth, Y: graph.Y + height - bar, W: barWidth, H: bar}, color)
	}
	c.Fill(ui.Rect{X: graph.X, Y: graph.Y + height*(1-target/fullScale), W: graph.W, H: 1}, ui.Colors().Text)
}

// drawCompass shows half the horizon around the view's heading, with a mark where the character faces.
func drawCompass(e *Env) {
	const width, pointsPerDegree = 380, 2
	c, heading := &e.Canvas, e.View.Heading()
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
	if x, visible := place(e.View.Player().Heading()); visible {
		c.Fill(ui.Rect{X: x - 3, Y: margin + 21, W: 6, H: 3}, ui.Colors().Accent)
	}
	c.Centred(c.W/2, margin+24, fmt.Sprintf("%d°", int(math.Round(heading))%360), ui.Colors().Accent)
}
