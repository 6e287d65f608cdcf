package views

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/derethkit/derethkit/formats/space"
)

// The colours of plans and charts, which suit a light and a dark page.
var (
	backgroundColor = color.RGBA{0x26, 0x2C, 0x38, 0xFF}
	lineColor       = color.RGBA{0xDD, 0xE3, 0xEE, 0xFF}
	amber           = color.RGBA{0xFF, 0xC2, 0x3D, 0xFF}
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
		fill(picture, stroke.Inset(-1), backgroundColor)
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
	drawer := font.Drawer{Dst: picture, Src: image.NewUniform(lineColor), Face: p.face, Dot: fixed.P(x, y)}
	drawer.DrawString(text)
}

// drapeGrid draws a grid on the ground of a side's last picture wherever the two sides differ in height. Without it a
// green hill before a green plain hardly shows.
func (p *Painter) drapeGrid(picture *image.RGBA, side *library, from space.Landblock) {
	const spacing, least, nearGround = 8, 0.05, 0.6 // metres
	crosses := func(a, b mgl32.Vec3) bool {
		square := func(metres float32) int { return int(metres/spacing + 1024) } // positive, so it rounds down
		return (square(a[0]) != square(b[0]) || square(a[1]) != square(b[1])) && a.Sub(b).Len() < spacing/2
	}
	row := make([]mgl32.Vec3, picture.Rect.Dx()) // this row's points so far, and then those of the row above
	for y := range picture.Rect.Dy() {
		for x, above := range row {
			point, shows := side.renderer.PointAt(x, y)
			row[x] = point
			if !shows || x == 0 || !crosses(point, row[x-1]) && !crosses(point, above) {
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
