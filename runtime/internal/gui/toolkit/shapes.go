package toolkit

import "math"

// largestDiscSprite is the radius in pixels up to which a disc is one quad from the atlas.
const largestDiscSprite = 24

// Line draws a smooth line of a width.
func (p *Painter) Line(from, to Point, width float32, c Color) {
	along := to.Sub(from)
	if along.Len() == 0 {
		return
	}
	side := Point{-along[1], along[0]}.Normalize().Mul(larger(width, 1/p.ui.scale) / 2)
	p.Polygon(c, from.Add(side), to.Add(side), to.Sub(side), from.Sub(side))
}

// Triangle draws a smooth, filled triangle.
func (p *Painter) Triangle(a, b, c Point, color Color) { p.Polygon(color, a, b, c) }

// Disc draws a smooth, filled circle.
func (p *Painter) Disc(centre Point, radius float32, c Color) {
	if k := p.px(radius); k >= 2 && k <= largestDiscSprite {
		x, y := p.px(centre[0]), p.px(centre[1])
		p.quad(x-k, y-k, x+k, y+k, p.ui.atlas.ring(k, k), c, c)
		return
	}
	p.radial(centre, radius, 0, radius*p.ui.scale-0.5, c, c)
	p.radial(centre, radius, radius*p.ui.scale-0.5, radius*p.ui.scale+0.5, c, c.Fade(0))
}

// Circle draws a smooth ring of a width.
func (p *Painter) Circle(centre Point, radius, width float32, c Color) {
	middle, half := radius*p.ui.scale, larger(width*p.ui.scale-1, 0)/2
	p.radial(centre, radius, middle-half-1, middle-half, c.Fade(0), c)
	p.radial(centre, radius, middle-half, middle+half, c, c)
	p.radial(centre, radius, middle+half, middle+half+1, c, c.Fade(0))
}

// radial shades the band between two radii in pixels. The radius in points chooses the number of sides.
func (p *Painter) radial(centre Point, radius, inner, outer float32, innerColor, outerColor Color) {
	if !(outer > inner) || !p.visible(square(centre, 2*outer/p.ui.scale)) {
		return
	}
	sides := int(clamp(5*float32(math.Sqrt(float64(radius*p.ui.scale))), 8, 128))
	sin, cos := math.Sincos(2 * math.Pi / float64(sides))
	centre, inner = centre.Mul(p.ui.scale), larger(inner, 0)
	q := Quad{2: p.vertex(centre.Add(Point{outer, 0}), outerColor), 3: p.vertex(centre.Add(Point{inner, 0}), innerColor)}
	x, y := 1.0, 0.0
	for range sides {
		x, y = x*cos-y*sin, x*sin+y*cos
		q[0], q[1] = q[3], q[2]
		q[2].X, q[2].Y = centre[0]+float32(x)*outer, centre[1]+float32(y)*outer
		q[3].X, q[3].Y = centre[0]+float32(x)*inner, centre[1]+float32(y)*inner
		p.shape(&q)
	}
}

// Polygon draws a smooth, filled, convex polygon.
func (p *Painter) Polygon(c Color, corners ...Point) {
	n := len(corners)
	var area float32
	for i := 2; i < n; i++ {
		a, b := corners[i-1].Sub(corners[0]), corners[i].Sub(corners[0])
		area += a[0]*b[1] - a[1]*b[0]
	}
	if area == 0 {
		return
	}
	normal := func(i int) Point {
		edge := corners[(i+1)%n].Sub(corners[i%n])
		length := math.Sqrt(float64(edge.Dot(edge)))
		if length == 0 {
			return Point{}
		}
		return Point{edge[1], -edge[0]}.Mul(float32(math.Copysign(1/length, float64(area))))
	}
	// The colour fades out over the pixel that straddles each edge.
	rim := func(i int) (inner, outer Vertex) {
		out := normal(i + n - 1).Add(normal(i)).Mul(0.5)
		out = out.Mul(0.5 / larger(out.Dot(out), 0.25))
		at := corners[i%n].Mul(p.ui.scale)
		return p.vertex(at.Sub(out), c), p.vertex(at.Add(out), c.Fade(0))
	}
	inner, outer := rim(0)
	first := inner
	for i := 1; i <= n; i++ {
		nextInner, nextOuter := rim(i)
		p.shape(&Quad{inner, outer, nextOuter, nextInner})
		if i > 1 && i < n {
			p.shape(&Quad{first, inner, nextInner, nextInner})
		}
		inner, outer = nextInner, nextOuter
	}
}

func (p *Painter) vertex(pixel Point, c Color) Vertex {
	return Vertex{pixel[0], pixel[1], solidTexel, solidTexel, c.Fade(p.opacity)}
}

// shape adds a convex quad of plain colours, cut to the clip.
func (p *Painter) shape(q *Quad) {
	inside := func(v *Vertex) bool { return v.X >= p.left && v.X <= p.right && v.Y >= p.top && v.Y <= p.bottom }
	if inside(&q[0]) && inside(&q[1]) && inside(&q[2]) && inside(&q[3]) {
		p.quads = append(p.quads, *q)
		return
	}
	for _, v := range q {
		if sum := float64(v.X + v.Y); math.IsNaN(sum) || math.IsInf(sum, 0) {
			return
		}
	}
	var a, b [8]Vertex
	kept := cut(a[:0], q[:], Point{1, 0}, p.left)
	kept = cut(b[:0], kept, Point{-1, 0}, -p.right)
	kept = cut(a[:0], kept, Point{0, 1}, p.top)
	kept = cut(b[:0], kept, Point{0, -1}, -p.bottom)
	for i := 2; i < len(kept); i++ {
		p.quads = append(p.quads, Quad{kept[0], kept[i-1], kept[i], kept[i]})
	}
}

// cut appends the part of a polygon that lies at least a distance along an axis.
func cut(kept, polygon []Vertex, axis Point, distance float32) []Vertex {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		da, db := axis.Dot(Point{a.X, a.Y})-distance, axis.Dot(Point{b.X, b.Y})-distance
		if da >= 0 {
			kept = append(kept, a)
		}
		if (da >= 0) != (db >= 0) {
			t := da / (da - db)
			kept = append(kept, Vertex{a.X + (b.X-a.X)*t, a.Y + (b.Y-a.Y)*t, a.U, a.V, a.Color.Mix(b.Color, t)})
		}
	}
	return kept
}

// arrow draws a small triangle that points along an axis.
func (p *Painter) arrow(centre, direction Point, c Color) {
	side, base := Point{-direction[1], direction[0]}.Mul(4), centre.Sub(direction.Mul(2))
	base = Point{p.ui.snap(base[0]), p.ui.snap(base[1])}
	p.Triangle(base.Add(side), base.Sub(side), base.Add(direction.Mul(4.5)), c)
}

func (p *Painter) tick(centre Point, c Color) {
	p.Line(centre.Add(Point{-4, 0}), centre.Add(Point{-0.7, 3.5}), 2, c)
	p.Line(centre.Add(Point{-1.7, 3.5}), centre.Add(Point{4.2, -3.5}), 2, c)
}

// well draws the sunken ground of a field or a list.
func (p *Painter) well(r Rect, edge Color) {
	p.Rounded(r, cornerSize, colorWell, colorWell)
	p.Outline(r, cornerSize, edge)
}
