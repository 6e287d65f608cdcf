package panels

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/present/debugdraw"
)

var (
	infoWindow    = toolkit.Window{Name: "Info", Frame: toolkit.Panel, Anchor: toolkit.TopLeft, Offset: toolkit.Point{margin, 140}}
	graphWindow   = toolkit.Window{Name: "Frame graph", Frame: toolkit.Panel, W: 252, Anchor: toolkit.Right, Offset: toolkit.Point{-margin, 0}}
	compassWindow = toolkit.Window{Name: "Compass", Frame: toolkit.Panel, W: 380, H: 54, Anchor: toolkit.Top, Offset: toolkit.Point{0, margin}}
)

// Streaming is a few figures for the frame graph.
type Streaming struct{ Terrains, StaticBatches, Waiting, Meshes, DrawCalls int }

// Debug is the info panel, the frame graph and the compass.
type Debug struct {
	Inspector  *debugdraw.Inspector
	Streaming  Streaming
	Wireframes bool
	frames     [120]float32 // seconds, oldest first
}

// AddFrame takes the seconds that a frame took.
func (d *Debug) AddFrame(seconds float64) {
	copy(d.frames[:], d.frames[1:])
	d.frames[len(d.frames)-1] = float32(seconds)
}

func (d *Debug) drawInfo(e *Env) {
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
	e.Table([][2]string{
		{"/loc", at.String()}, {"Map", cmp.Or(at.MapCoordinates(), "indoors")},
		{"Heading", fmt.Sprintf("%d°", int(math.Round(at.Heading()))%360)}, {"Cell", at.Cell.String()},
		{"Date", weather.Date}, {"Sky", weather.Sky}, {"Nearest", nearest}, {"Body", body},
	})
}

func (d *Debug) drawGraph(e *Env) {
	const height, fullScale, target = 60, 0.05, 1.0 / 60 // points, then seconds
	var sum float32
	counted := 0
	for _, took := range d.frames {
		if took > 0 {
			sum, counted = sum+took, counted+1
		}
	}
	mean, figures := sum/float32(max(counted, 1)), d.Streaming
	e.Table([][2]string{
		{"Frame", fmt.Sprintf("%.1f ms, %.0f a second", 1000*mean, 1/max(mean, 1e-4))}, {"Slowest", fmt.Sprintf("%.1f ms", 1000*slices.Max(d.frames[:]))},
		{"Terrain", fmt.Sprint(figures.Terrains, " landblocks")}, {"Objects", fmt.Sprint(figures.StaticBatches, " landblocks")},
		{"Loading", strconv.Itoa(figures.Waiting)}, {"Meshes", fmt.Sprint(figures.Meshes, " in ", figures.DrawCalls, " draw calls")},
	})
	e.Area("Graph", toolkit.Area{H: height, MovesWindow: true}, func(p *toolkit.Painter, box toolkit.Rect) {
		p.Fill(box, toolkit.Black.Fade(0.4))
		width := box.W / float32(len(d.frames))
		for i, took := range d.frames {
			bar, color := height*min(1, took/fullScale), toolkit.ColorAccent
			if took > 2*target {
				color = toolkit.ColorBad
			}
			p.Fill(toolkit.Rect{X: box.X + float32(i)*width, Y: box.Bottom() - bar, W: width, H: bar}, color)
		}
		p.Fill(toolkit.Rect{X: box.X, Y: box.Y + height*(1-target/fullScale), W: box.W, H: 1}, toolkit.ColorText)
	})
}

// drawCompass shows half the horizon around the view's heading, with a mark where the character faces.
func drawCompass(e *Env) {
	const pointsPerDegree = 2
	heading := e.View.Heading()
	e.Area("Horizon", toolkit.Area{H: 41, MovesWindow: true}, func(p *toolkit.Painter, box toolkit.Rect) {
		xOf := func(degrees float64) float32 {
			return box.Centre()[0] + float32(math.Remainder(degrees-heading, 360))*pointsPerDegree
		}
		for degrees := 0; degrees < 360; degrees += 15 {
			x := xOf(float64(degrees))
			if degrees%45 == 0 {
				p.TextAt(toolkit.Point{x, box.Y + 9}, [...]string{"N", "NE", "E", "SE", "S", "SW", "W", "NW"}[degrees/45], toolkit.Style{Align: toolkit.AlignCentre})
			} else {
				p.Fill(toolkit.Rect{X: x, Y: box.Y + 5, W: 1, H: 8}, toolkit.ColorMuted)
			}
		}
		p.Fill(toolkit.Rect{X: xOf(e.View.Player().Heading()) - 3, Y: box.Y + 19, W: 6, H: 3}, toolkit.ColorAccent)
		degrees := fmt.Sprintf("%d°", int(math.Round(heading))%360)
		p.TextAt(toolkit.Point{box.Centre()[0], box.Y + 32}, degrees, toolkit.Style{Color: toolkit.ColorAccent, Align: toolkit.AlignCentre})
	})
}
