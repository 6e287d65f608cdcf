package views

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/derethkit/derethkit/formats/space"
)

// The colours of plans and charts, which suit a light and a dark page.
var (
	paper = color.RGBA{0x26, 0x2C, 0x38, 0xFF}
	ink   = color.RGBA{0xDD, 0xE3, 0xEE, 0xFF}
	amber = color.RGBA{0xFF, 0xC2, 0x3D, 0xFF}
)

func fill(picture *image.RGBA, area image.Rectangle, c color.Color) {
	draw.Draw(picture, area, image.NewUniform(c), image.Point{}, draw.Over)
}

// markCorners draws brackets around an area, unless that is most of the picture.
func markCorners(picture *image.RGBA, area image.Rectangle) {
	const margin, length, width = 8, 14, 2
	if area.Dx()*area.Dy() > picture.Rect.Dx()*picture.Rect.Dy()/2 {
		return
	}
	area = area.Inset(-margin).Intersect(picture.Rect.Inset(2 * width))
	var strokes []image.Rectangle
	for _, x := range [][2]int{{area.Min.X, 1}, {area.Max.X, -1}} {
		for _, y := range [][2]int{{area.Min.Y, 1}, {area.Max.Y, -1}} {
			strokes = append(strokes, image.Rect(x[0], y[0], x[0]+length*x[1], y[0]+width*y[1]),
				image.Rect(x[0], y[0], x[0]+width*x[1], y[0]+length*y[1]))
		}
	}
	for _, stroke := range strokes {
		fill(picture, stroke.Inset(-1), paper)
	}
	for _, stroke := range strokes {
		fill(picture, stroke, amber)
	}
}

// label writes text that starts at a point on its baseline.
func (p *Painter) label(picture *image.RGBA, x, y int, text string) {
	if p.face == nil {
		parsed, _ := opentype.Parse(goregular.TTF) // it is built in, and a test draws with it
		p.face, _ = opentype.NewFace(parsed, &opentype.FaceOptions{Size: 14, DPI: 72})
	}
	drawer := font.Drawer{Dst: picture, Src: image.NewUniform(ink), Face: p.face, Dot: fixed.P(x, y)}
	drawer.DrawString(text)
}

// drapeGrid draws a grid on the ground of a side's last picture wherever the two sides differ in height. Without it a
// green hill before a green plain hardly shows.
func (p *Painter) drapeGrid(picture *image.RGBA, side *library, from space.Landblock) {
	const spacing, least, nearGround = 8, 0.05, 0.6 // metres
	squareOf := func(point mgl32.Vec3) [2]float64 {
		return [2]float64{math.Floor(float64(point[0]) / spacing), math.Floor(float64(point[1]) / spacing)}
	}
	for y := range picture.Rect.Dy() - 1 {
		for x := range picture.Rect.Dx() - 1 {
			point, shows := side.renderer.PointAt(x, y)
			right, _ := side.renderer.PointAt(x+1, y)
			below, _ := side.renderer.PointAt(x, y+1)
			crosses := func(other mgl32.Vec3) bool {
				return squareOf(other) != squareOf(point) && other.Sub(point).Len() < spacing/2
			}
			if !shows || !crosses(right) && !crosses(below) {
				continue
			}
			before, _ := p.sides[0].groundHeight(from, point)
			after, _ := p.sides[1].groundHeight(from, point)
			own, _ := side.groundHeight(from, point)
			if mgl32.Abs(after-before) > least && mgl32.Abs(point[2]-own) < nearGround {
				picture.SetRGBA(x, y, amber)
			}
		}
	}
}
