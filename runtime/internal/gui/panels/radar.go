package panels

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

const (
	radarRadius = 70 // points, with the rim
	radarRim    = 10 // which holds the letters of the compass
	radarHeight = 2*radarRadius + 6 + toolkit.LineHeight
)

var radarWindow = toolkit.Window{
	Name: "Radar", Frame: toolkit.Bare, W: 2 * radarRadius, Anchor: toolkit.TopRight, Offset: toolkit.Point{-margin, margin}, Lazy: true,
}

// radarColors are the game's.
var radarColors = map[client.RadarColor]toolkit.Color{
	client.RadarBlue: toolkit.RGB(0x40A8FF), client.RadarGold: toolkit.RGB(0xFFAB00), client.RadarPurple: toolkit.RGB(0xBF63FF),
	client.RadarRed: toolkit.RGB(0xFF4063), client.RadarPink: toolkit.RGB(0xFFA8BF), client.RadarGreen: toolkit.RGB(0x008040),
	client.RadarYellow: toolkit.RGB(0xFFFF80), client.RadarCyan: toolkit.RGB(0x00FFFF), client.RadarBrightGreen: toolkit.RGB(0x00FF00),
}

func colorOf(c client.RadarColor) toolkit.Color { return cmp.Or(radarColors[c], toolkit.White) }

// Blip is an object's mark on the radar.
type Blip struct {
	*client.Object
	Offset toolkit.Point // from the radar's middle
	Dimmed bool          // it is on another floor
}

// radarTurn turns a way east and north into one on the screen, on which the view's heading is up.
func radarTurn(e *Env) mgl32.Mat2 {
	flipped := mgl32.Mat2{1, 0, 0, -1}
	return flipped.Mul2(mgl32.Rotate2D(float32(e.View.Heading() * math.Pi / 180)))
}

// Blips returns what the radar shows. The next call reuses the slice.
func Blips(e *Env) []Blip {
	const outdoors, indoors, otherFloor = 75, 25, 5 // metres
	here, reach := e.View.Player(), float32(outdoors)
	if here.Cell.Indoors() {
		reach = indoors
	}
	toRadar := radarTurn(e).Mul((radarRadius - radarRim - 2) / reach)
	e.blips = e.blips[:0]
	for i := range e.objects {
		o := &e.objects[i]
		at := e.View.Nearby(o.Position)
		east, north, up := at[0]-here.Origin[0], at[1]-here.Origin[1], at[2]-here.Origin[2]
		if o.OnRadar && east*east+north*north < (reach-1)*(reach-1) {
			offset := toolkit.Point{toRadar[0]*east + toRadar[2]*north, toRadar[1]*east + toRadar[3]*north}
			e.blips = append(e.blips, Blip{o, offset, mgl32.Abs(up) >= otherFloor})
		}
	}
	return e.blips
}

func drawRadar(e *Env) {
	e.Window(radarWindow, func() {
		blips, selected := Blips(e), e.Client.Selection().Object
		disc := e.Area("Disc", toolkit.Area{W: 2 * radarRadius, H: 2 * radarRadius, MovesWindow: true}, func(p *toolkit.Painter, box toolkit.Rect) {
			drawRadarDisc(e, p, box.Centre())
			for _, b := range blips {
				drawBlip(p, box.Centre().Add(b.Offset), b, b.ID == selected)
			}
		})
		var under client.Object
		if e.WantsPointer() {
			under = objectNear(blips, e.Pointer().Sub(disc.Rect.Centre()))
		}
		e.ObjectClicks(disc, under.ID).Tooltip(under.Name)
		drawCoordinates(e)
	})
}

func drawRadarDisc(e *Env, p *toolkit.Painter, centre toolkit.Point) {
	const inner = radarRadius - radarRim
	frame, turn := toolkit.RGB(0x86693B), radarTurn(e)
	p.Disc(centre, radarRadius-1, toolkit.RGB(0x2B231C).Fade(0.9))
	p.Disc(centre, inner-2, toolkit.Black.Fade(0.6))
	p.Circle(centre, radarRadius-1.5, 1.5, frame)
	p.Circle(centre, inner-2, 1, frame.Fade(0.7))
	p.Circle(centre, inner/2, 1, frame.Fade(0.25))
	for i, way := range [...]mgl32.Vec2{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
		style := toolkit.Style{Color: toolkit.ColorMuted, Font: toolkit.Small, Align: toolkit.AlignCentre, Outlined: true}
		if i == 0 {
			style.Color = toolkit.ColorAccent
		}
		p.TextAt(centre.Add(turn.Mul2x1(way.Mul(inner+3))), "NESW"[i:i+1], style)
	}
	facing := e.View.Player().Heading() * math.Pi / 180
	ahead := turn.Mul2x1(mgl32.Vec2{float32(math.Sin(facing)), float32(math.Cos(facing))})
	aside, back := toolkit.Point{-ahead[1], ahead[0]}.Mul(3), centre.Sub(ahead.Mul(3))
	p.Triangle(centre.Add(ahead.Mul(4.5)), back.Add(aside), back.Sub(aside), radarColors[client.RadarBrightGreen])
}

func drawBlip(p *toolkit.Painter, at toolkit.Point, b Blip, selected bool) {
	const arm, width = 3, 2
	color := colorOf(b.Color)
	if b.Dimmed {
		color = color.Mix(toolkit.Black, 0.35)
	}
	from := func(x, y float32) toolkit.Point { return at.Add(toolkit.Point{x, y}) }
	switch b.Shape {
	case client.RadarTriangle:
		p.Triangle(from(0, -arm-1), from(arm+1, arm), from(-arm-1, arm), color)
	case client.RadarInverted:
		p.Triangle(from(0, arm+1), from(-arm-1, -arm), from(arm+1, -arm), color)
	case client.RadarBox:
		p.Fill(toolkit.Rect{X: at[0] - arm, Y: at[1] - arm, W: 2 * arm, H: 2 * arm}, color)
	case client.RadarCross:
		p.Line(from(-arm, -arm), from(arm, arm), width, color)
		p.Line(from(-arm, arm), from(arm, -arm), width, color)
	default:
		p.Fill(toolkit.Rect{X: at[0] - arm, Y: at[1] - width/2, W: 2 * arm, H: width}, color)
		p.Fill(toolkit.Rect{X: at[0] - width/2, Y: at[1] - arm, W: width, H: 2 * arm}, color)
	}
	if selected {
		p.Outline(toolkit.Rect{X: at[0] - 6, Y: at[1] - 6, W: 12, H: 12}, 0, toolkit.White)
	}
}

// objectNear returns the object whose blip a point from the radar's middle is on, or one with the ID 0.
func objectNear(blips []Blip, offset toolkit.Point) (nearest client.Object) {
	least := float32(7)
	for _, b := range blips {
		if gap := b.Offset.Sub(offset).Len(); gap < least {
			nearest, least = *b.Object, gap
		}
	}
	return nearest
}

func drawCoordinates(e *Env) {
	here := e.View.Player()
	text := here.MapCoordinates()
	if text == "" {
		return
	}
	line := e.Area("Coordinates", toolkit.Area{H: toolkit.LineHeight, MovesWindow: true}, func(p *toolkit.Painter, box toolkit.Rect) {
		ground := toolkit.Black.Fade(0.65)
		p.Rounded(box.Inset((box.W-e.TextWidth(text, toolkit.Regular))/2-8, 0), 5, ground, ground)
		p.Text(box, text, toolkit.Style{Align: toolkit.AlignCentre})
	})
	if line.Clicked {
		e.ShowPlace(space.Place{Position: here, Exact: true})
	}
	line.Menu(func() {
		if e.MenuItem("Copy the coordinates").Clicked {
			e.Copy(text)
		}
		if e.MenuItem("Copy the /loc line").Clicked {
			e.Copy(here.String())
		}
	})
}
