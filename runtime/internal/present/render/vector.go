//go:build cgo

package render

import "github.com/go-gl/mathgl/mgl32"

// vector is for the arithmetic that is done for every instance. Go keeps a small struct in registers, but passes an
// array such as mgl32.Vec3 through memory.
type vector struct{ x, y, z float32 }

func vectorOf(v *mgl32.Vec3) vector { return vector{v[0], v[1], v[2]} }

func (v vector) array() mgl32.Vec3 { return mgl32.Vec3{v.x, v.y, v.z} }

func (v vector) sub(o vector) vector { return vector{v.x - o.x, v.y - o.y, v.z - o.z} }

func (v vector) cross(o vector) vector {
	return vector{v.y*o.z - v.z*o.y, v.z*o.x - v.x*o.z, v.x*o.y - v.y*o.x}
}

func (v vector) lenSqr() float32 { return v.x*v.x + v.y*v.y + v.z*v.z }
