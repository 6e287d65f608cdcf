package raster

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// corner is a vertex as the camera sees it. Its position is the sample's column and row, each times the distance ahead,
// and then that distance. Triangles are scanned in those coordinates, so they need no clipping (Olano and Greer, 1997).
type corner struct {
	position   mgl64.Vec3
	uv         mgl32.Vec2
	brightness float32
}

// plane is a quantity that varies evenly across the picture: its steps along a row and a column, and its value at 0, 0.
type plane mgl64.Vec3

func (p *plane) at(x, y float64) float64 { return p[0]*x + p[1]*y + p[2] }

// outline is where a triangle lies.
type outline struct {
	edges       [3]mgl64.Vec3 // each is negative inside
	determinant float64
	top, bottom int // the rows that it may cover
}

// set reports whether the triangle faces the camera and may cover a sample.
func (o *outline) set(a, b, c *mgl64.Vec3, width, height int) bool {
	o.edges[0] = b.Cross(*c)
	o.determinant = o.edges[0].Dot(*a)
	if !(o.determinant < 0) || a[2] <= 0 && b[2] <= 0 && c[2] <= 0 {
		return false
	}
	o.top, o.bottom = 0, height
	if a[2] > 0 && b[2] > 0 && c[2] > 0 {
		sa, sb, sc := 1/a[2], 1/b[2], 1/c[2]
		left, right := samplesBetween(a[0]*sa, b[0]*sb, c[0]*sc, width)
		o.top, o.bottom = samplesBetween(a[1]*sa, b[1]*sb, c[1]*sc, height)
		if left >= right || o.top >= o.bottom {
			return false
		}
	}
	o.edges[1], o.edges[2] = c.Cross(*a), a.Cross(*b)
	return true
}

// samplesBetween returns the samples whose middles lie between the least and the greatest of three coordinates.
func samplesBetween(a, b, c float64, count int) (first, end int) {
	return sampleFrom(min(a, b, c), count), sampleFrom(max(a, b, c), count)
}

// sampleFrom returns the first sample whose middle is not before a coordinate, from 0 to count.
func sampleFrom(at float64, count int) int {
	switch {
	case !(at > 0):
		return 0
	case at > float64(count):
		return count
	}
	return int(math.Ceil(at - 0.5))
}

// span returns the samples that the triangle covers in a row. Two that share an edge find the same crossing, so they
// leave no gap.
func (o *outline) span(y float64, width int) (left, right int) {
	right = width
	for i := range o.edges {
		e := &o.edges[i]
		rest := e[1]*y + e[2]
		switch {
		case e[0] < 0:
			left = max(left, sampleFrom(-rest/e[0], width))
		case e[0] > 0:
			right = min(right, sampleFrom(-rest/e[0], width))
		case rest > 0 || rest == 0 && e[1] > 0:
			return 0, 0
		}
	}
	return left, right
}

// through returns the plane of a quantity over the distance ahead, given its values at the corners.
func (o *outline) through(a, b, c float32) plane {
	e, scale := &o.edges, 1/o.determinant
	x, y, z := float64(a)*scale, float64(b)*scale, float64(c)*scale
	return plane{x*e[0][0] + y*e[1][0] + z*e[2][0], x*e[0][1] + y*e[1][1] + z*e[2][1], x*e[0][2] + y*e[1][2] + z*e[2][2]}
}

// triangle is what it takes to colour one.
type triangle struct {
	material                   *Material
	invDepth, u, v, brightness plane // each over the distance ahead
}

func (o *outline) triangle(a, b, c *corner, m *Material) triangle {
	return triangle{
		material: m, invDepth: o.through(1, 1, 1), brightness: o.through(a.brightness, b.brightness, c.brightness),
		u: o.through(a.uv[0], b.uv[0], c.uv[0]), v: o.through(a.uv[1], b.uv[1], c.uv[1]),
	}
}

// paint returns the material's colour at a sample, and the distance to it. A pixel has so many samples a side.
func (t *triangle) paint(x, y float64, grid int) (c Color, distance float64) {
	distance = 1 / t.invDepth.at(x, y)
	u, v := t.u.at(x, y)*distance, t.v.at(x, y)*distance
	step := distance * float64(grid)
	ux, vx := (t.u[0]-u*t.invDepth[0])*step, (t.v[0]-v*t.invDepth[0])*step
	uy, vy := (t.u[1]-u*t.invDepth[1])*step, (t.v[1]-v*t.invDepth[1])*step
	area := math.Abs(ux*vy - uy*vx)
	return t.material.Paint.Sample(float32(u), float32(v), float32(area)), distance
}

// lit returns a colour at the triangle's brightness.
func (t *triangle) lit(c Color, x, y, distance float64) Color {
	brightness := max(float32(t.brightness.at(x, y)*distance), t.material.Luminosity)
	return Color(0).Mix(c, to256ths(brightness))&0xFFFFFF | c&^0xFFFFFF
}

// to256ths turns a number from 0 to 1 into 256ths.
func to256ths(of float32) uint32 { return uint32(max(0, min(int32(of*256), 256))) }
