package physics

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// pose places a shape in its landblock: scaled, then rotated, then translated. Whether a body that slides exactly along
// a face counts as moving into it depends on the last bit of a dot product. So points go into local space by a matrix
// with fused sums, and directions come out by the quaternion, which rounds as ACE does on .NET 10.
type pose struct {
	origin   vec
	rotation mgl32.Quat
	axes     [3]vec // the shape's x, y and z
	scale    float32
}

func newPose(f space.Frame, scale float32) pose {
	q := f.Orientation
	if !(exact.Abs(square(q.W)+lengthSquared(q.V)-1) < epsilon) {
		q = exact.Unit(q)
	}
	twice := func(a, b, c, d float32) float32 { return float32(2 * (float32(a*b) + float32(c*d))) }
	w, x, y, z := q.W, q.V[0], q.V[1], q.V[2]
	return pose{f.Origin, q, [3]vec{
		{1 - twice(y, y, z, z), twice(x, y, w, z), twice(x, z, -w, y)},
		{twice(x, y, -w, z), 1 - twice(z, z, x, x), twice(y, z, w, x)},
		{twice(x, z, w, y), twice(y, z, -w, x), 1 - twice(y, y, x, x)},
	}, scale}
}

// fused returns a*b+c without rounding the product. A float64 holds that product exactly, so every CPU agrees.
func fused(a, b, c float32) float32 { return float32(float64(a)*float64(b) + float64(c)) }

// toLocal takes a point of the landblock into the shape's own space.
func (p *pose) toLocal(point vec) vec {
	x, y, z, shrink := point[0]-p.origin[0], point[1]-p.origin[1], point[2]-p.origin[2], 1/p.scale
	along := func(axis *vec) float32 { return float32(fused(axis[2], z, fused(axis[1], y, axis[0]*x)) * shrink) }
	return vec{along(&p.axes[0]), along(&p.axes[1]), along(&p.axes[2])}
}

// rotate takes a direction from the shape's own space to the landblock's.
func (p *pose) rotate(v vec) vec {
	w, x, y, z := p.rotation.W, p.rotation.V[0], p.rotation.V[1], p.rotation.V[2]
	// The direction times the rotation's inverse, and then the rotation times that.
	tw := float32(x*v[0]) + float32(y*v[1]) + float32(z*v[2])
	tx := float32(w*v[0]) - float32(z*v[1]) + float32(y*v[2])
	ty := float32(z*v[0]) + float32(w*v[1]) - float32(x*v[2])
	tz := float32(x*v[1]) - float32(y*v[0]) + float32(w*v[2])
	return vec{
		float32(tx*w) + float32(tw*x) + float32(tz*y) - float32(ty*z),
		float32(ty*w) - float32(tz*x) + float32(tw*y) + float32(tx*z),
		float32(tz*w) + float32(ty*x) - float32(tx*y) + float32(tw*z),
	}
}

// toBlock takes a point out of the shape's own space.
func (p *pose) toBlock(point vec) vec { return p.origin.Add(scaled(p.rotate(point), p.scale)) }

// up returns the world's up in the shape's own space.
func (p *pose) up() vec { return vec{p.axes[0][2], p.axes[1][2], p.axes[2][2]} }

func (p *pose) hull(b box) hull {
	h := b.hull()
	for i := range h {
		h[i] = p.toBlock(h[i])
	}
	return h
}
