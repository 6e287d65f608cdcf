package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/internal/codec/exact"
)

type vector [3]float64

func (v vector) vec3() mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

func (v vector) scaled(s float64) vector {
	return vector{exact.Mul(v[0], s), exact.Mul(v[1], s), exact.Mul(v[2], s)}
}

func (v vector) plus(w vector) vector { return vector{v[0] + w[0], v[1] + w[1], v[2] + w[2]} }

func (v vector) dot(w vector) float64 {
	return exact.Mul(v[0], w[0]) + exact.Mul(v[1], w[1]) + exact.Mul(v[2], w[2])
}

func (v vector) cross(w vector) (c vector) {
	for i := range c {
		j, k := (i+1)%3, (i+2)%3
		c[i] = exact.Mul(v[j], w[k]) - exact.Mul(v[k], w[j])
	}
	return c
}

// transform is where a node's axes and origin lie.
type transform struct {
	axes   [3]vector
	origin vector
}

func identity() transform { return transform{axes: [3]vector{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}} }

func (t transform) direction(v vector) vector {
	return t.axes[0].scaled(v[0]).plus(t.axes[1].scaled(v[1])).plus(t.axes[2].scaled(v[2]))
}

func (t transform) point(v vector) vector { return t.direction(v).plus(t.origin) }

// times returns the transform that applies inner and then t.
func (t transform) times(inner transform) transform {
	return transform{[3]vector{t.direction(inner.axes[0]), t.direction(inner.axes[1]), t.direction(inner.axes[2])}, t.point(inner.origin)}
}

func (t transform) mirrors() bool { return t.axes[0].dot(t.axes[1].cross(t.axes[2])) < 0 }

// forNormals returns the transform that keeps normals at right angles to stretched faces, though not their length.
func (t transform) forNormals() (n transform) {
	for i := range n.axes {
		n.axes[i] = t.axes[(i+1)%3].cross(t.axes[(i+2)%3])
		if t.mirrors() {
			n.axes[i] = n.axes[i].scaled(-1)
		}
	}
	return n
}

func (n *node) transform() transform {
	if m := n.Matrix; m != nil {
		return transform{[3]vector{vector(m[0:]), vector(m[4:]), vector(m[8:])}, vector(m[12:])}
	}
	t := identity()
	t.origin = n.Translation
	axis, w := vector(n.Rotation[:]), n.Rotation[3]
	if length := math.Sqrt(exact.MulAdd(w, w, axis.dot(axis))); length > 0 {
		axis, w = axis.scaled(1/length), w/length
	}
	for i, v := range t.axes {
		turn := axis.cross(v).scaled(2)
		t.axes[i] = v.plus(turn.scaled(w)).plus(axis.cross(turn))
		if n.Scale != nil {
			t.axes[i] = t.axes[i].scaled(n.Scale[i])
		}
	}
	return t
}

// uvTransform scales, turns and moves texture coordinates, in that order.
type uvTransform struct {
	Offset   [2]float64
	Rotation float64 // radians
	Scale    *[2]float64
}

func (t uvTransform) apply(u, v float64) mgl32.Vec2 {
	if t.Scale != nil {
		u, v = exact.Mul(u, t.Scale[0]), exact.Mul(v, t.Scale[1])
	}
	if t.Rotation != 0 {
		sin, cos := exact.SinCos(t.Rotation)
		u, v = exact.Mul(cos, u)+exact.Mul(sin, v), exact.Mul(cos, v)-exact.Mul(sin, u)
	}
	return mgl32.Vec2{float32(u + t.Offset[0]), float32(v + t.Offset[1])}
}
