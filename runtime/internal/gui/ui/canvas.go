package ui

import (
	"image"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"
)

// LineHeight is the distance between lines of text, in points.
const LineHeight = 19

// Color is red, green, blue and alpha.
type Color [4]uint8

// Vertex is a corner of a triangle, in pixels from the top left and texels of the font's atlas.
type Vertex struct {
	At, UV mgl32.Vec2
	Color  Color
}

// Rect is a box in points, which are pixels at a display scale of 1.
type Rect struct{ X, Y, W, H float32 }

// Contains reports whether a point lies in the box.
func (r Rect) Contains(p mgl32.Vec2) bool {
	return p[0] >= r.X && p[0] < r.X+r.W && p[1] >= r.Y && p[1] < r.Y+r.H
}

// Canvas collects one frame's triangles.
type Canvas struct {
	*Font
	W, H     float32 // points
	Vertices []Vertex
}

// Begin starts a frame of so many pixels.
func (c *Canvas) Begin(width, height int) {
	c.W, c.H, c.Vertices = float32(width)/c.scale, float32(height)/c.scale, c.Vertices[:0]
}

func (c *Canvas) pixel(points float32) float32 { return float32(math.Round(float64(points * c.scale))) }

func (c *Canvas) quad(from, to, uvFrom, uvTo mgl32.Vec2, color Color) {
	a, d := Vertex{from, uvFrom, color}, Vertex{to, uvTo, color}
	b := Vertex{mgl32.Vec2{to[0], from[1]}, mgl32.Vec2{uvTo[0], uvFrom[1]}, color}
	e := Vertex{mgl32.Vec2{from[0], to[1]}, mgl32.Vec2{uvFrom[0], uvTo[1]}, color}
	c.Vertices = append(c.Vertices, a, b, d, a, d, e)
}

// Fill draws a box on whole pixels.
func (c *Canvas) Fill(r Rect, color Color) {
	solid := mgl32.Vec2{1, 1}
	c.quad(mgl32.Vec2{c.pixel(r.X), c.pixel(r.Y)}, mgl32.Vec2{c.pixel(r.X + r.W), c.pixel(r.Y + r.H)}, solid, solid, color)
}

// Text draws a line from its top left corner.
func (c *Canvas) Text(x, y float32, text string, color Color) {
	pen := mgl32.Vec2{c.pixel(x), c.pixel(y+1) + c.ascent}
	vector := func(p image.Point) mgl32.Vec2 { return mgl32.Vec2{float32(p.X), float32(p.Y)} }
	for _, r := range text {
		g := c.glyph(r)
		c.quad(pen.Add(vector(g.box.Min)), pen.Add(vector(g.box.Max)), vector(g.at), vector(g.at.Add(g.box.Size())), color)
		pen[0] += g.advance
	}
}

// Centred draws a line about a point on its top edge.
func (c *Canvas) Centred(x, y float32, text string, color Color) {
	c.Text(x-c.Width(text)/2, y, text, color)
}

// Wrap breaks a text into lines of at most a width, where it has spaces. The next call reuses the slice.
func (f *Font) Wrap(text string, width float32) []string {
	f.lines = f.lines[:0]
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		end, used := 0, float32(0)
		for i, r := range text {
			if unicode.IsSpace(r) {
				end = i
			}
			used += f.glyph(r).advance / f.scale
			if r == '\n' || used > width && end > 0 {
				break
			}
			if _, size := utf8.DecodeRuneInString(text[i:]); i+size == len(text) {
				end = len(text)
			}
		}
		f.lines, text = append(f.lines, strings.TrimSpace(text[:end])), text[end:]
	}
	return f.lines
}

// Head returns as much of a text's start as fits a width.
func (f *Font) Head(text string, width float32) string {
	for i, r := range text {
		width -= f.glyph(r).advance / f.scale
		if width < 0 {
			return text[:i]
		}
	}
	return text
}

// Disc draws a filled circle.
func (c *Canvas) Disc(centre mgl32.Vec2, radius float32, color Color) {
	sides, solid := int(min(8+radius, 48)), mgl32.Vec2{1, 1}
	rim := func(i int) Vertex {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		return Vertex{centre.Add(mgl32.Vec2{float32(cos), float32(sin)}.Mul(radius)).Mul(c.scale), solid, color}
	}
	for i := range sides {
		c.Vertices = append(c.Vertices, Vertex{centre.Mul(c.scale), solid, color}, rim(i), rim(i+1))
	}
}
