package exact

import "github.com/go-gl/mathgl/mgl32"

// Scale returns v*s.
func Scale(v mgl32.Vec3, s float32) mgl32.Vec3 {
	return mgl32.Vec3{float32(v[0] * s), float32(v[1] * s), float32(v[2] * s)}
}

// Stretch scales each axis of v by that of s.
func Stretch(v, s mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{float32(v[0] * s[0]), float32(v[1] * s[1]), float32(v[2] * s[2])}
}

// Dot returns the dot product.
func Dot(a, b mgl32.Vec3) float32 {
	return float32(a[0]*b[0]) + float32(a[1]*b[1]) + float32(a[2]*b[2])
}

// Cross returns the cross product.
func Cross(a, b mgl32.Vec3) mgl32.Vec3 {
	x, y, z := cross(a[0], a[1], a[2], b[0], b[1], b[2])
	return mgl32.Vec3{x, y, z}
}

func cross(ax, ay, az, bx, by, bz float32) (x, y, z float32) {
	return float32(ay*bz) - float32(az*by), float32(az*bx) - float32(ax*bz), float32(ax*by) - float32(ay*bx)
}

// Len returns the length of v.
func Len(v mgl32.Vec3) float32 { return Sqrt(Dot(v, v)) }

// Normalize returns v at unit length, or straight up if v has no direction.
func Normalize(v mgl32.Vec3) mgl32.Vec3 {
	length := Len(v)
	if length == 0 || !Finite(length) {
		return mgl32.Vec3{0, 0, 1}
	}
	return mgl32.Vec3{v[0] / length, v[1] / length, v[2] / length}
}

// Rotate turns v by the unit quaternion q. It works number by number, since Go passes arrays through memory.
func Rotate(q mgl32.Quat, v mgl32.Vec3) mgl32.Vec3 {
	x, y, z := q.V[0], q.V[1], q.V[2]
	tx, ty, tz := cross(x, y, z, v[0], v[1], v[2])
	tx, ty, tz = tx+tx, ty+ty, tz+tz
	ux, uy, uz := cross(x, y, z, tx, ty, tz)
	return mgl32.Vec3{v[0] + float32(tx*q.W) + ux, v[1] + float32(ty*q.W) + uy, v[2] + float32(tz*q.W) + uz}
}

// Compose returns the rotation that applies b and then a.
func Compose(a, b mgl32.Quat) mgl32.Quat {
	x, y, z := cross(a.V[0], a.V[1], a.V[2], b.V[0], b.V[1], b.V[2])
	return mgl32.Quat{W: float32(a.W*b.W) - Dot(a.V, b.V), V: mgl32.Vec3{
		x + float32(b.V[0]*a.W) + float32(a.V[0]*b.W),
		y + float32(b.V[1]*a.W) + float32(a.V[1]*b.W),
		z + float32(b.V[2]*a.W) + float32(a.V[2]*b.W),
	}}
}

// Unit returns q at unit length, or no rotation if q has no length.
func Unit(q mgl32.Quat) mgl32.Quat {
	length := Sqrt(float32(q.W*q.W) + Dot(q.V, q.V))
	if length == 0 || !Finite(length) {
		return mgl32.QuatIdent()
	}
	return mgl32.Quat{W: q.W / length, V: mgl32.Vec3{q.V[0] / length, q.V[1] / length, q.V[2] / length}}
}

// Turn returns a counter-clockwise rotation about a unit axis.
func Turn(axis mgl32.Vec3, degrees float64) mgl32.Quat {
	sin, cos := SinCos(Mul(degrees, 3.141592653589793/360))
	return mgl32.Quat{W: float32(cos), V: Scale(axis, float32(sin))}
}

// Heading returns the upright rotation that faces so many degrees clockwise from north.
func Heading(degrees float64) mgl32.Quat {
	sin, cos := SinCos(Mul(degrees, 3.141592653589793/360))
	return mgl32.Quat{W: float32(cos), V: mgl32.Vec3{0, 0, float32(-sin)}}
}
