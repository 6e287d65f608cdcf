//go:build cgo

package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
)

// transform is an affine transform: the top three rows of a 4 by 4 matrix.
type transform [3]mgl32.Vec4

func unitScale() mgl32.Vec3 { return mgl32.Vec3{1, 1, 1} }

// transformOf scales, then rotates, then translates. An orientation of all zeros is no rotation.
func transformOf(f space.Frame, scale mgl32.Vec3) (t transform) {
	t.set(&f, &scale)
	return t
}

// set is transformOf without its copies.
func (t *transform) set(f *space.Frame, scale *mgl32.Vec3) {
	w, x, y, z := f.Orientation.W, f.Orientation.V[0], f.Orientation.V[1], f.Orientation.V[2]
	s := rotationFactor(w, x, y, z)
	t[0][0], t[0][1], t[0][2], t[0][3] = (1-s*(y*y+z*z))*scale[0], s*(x*y-w*z)*scale[1], s*(x*z+w*y)*scale[2], f.Origin[0]
	t[1][0], t[1][1], t[1][2], t[1][3] = s*(x*y+w*z)*scale[0], (1-s*(x*x+z*z))*scale[1], s*(y*z-w*x)*scale[2], f.Origin[1]
	t[2][0], t[2][1], t[2][2], t[2][3] = s*(x*z-w*y)*scale[0], s*(y*z+w*x)*scale[1], (1-s*(x*x+y*y))*scale[2], f.Origin[2]
}

// rotationFactor is the 2 in the matrix of a unit quaternion, corrected for one of another length.
func rotationFactor(w, x, y, z float32) float32 {
	length2 := w*w + x*x + y*y + z*z
	if !(length2 > 1e-12) {
		return 0
	}
	return 2 / length2
}

// setPart is root.mul(transformOf(f, scale)). It is the inner loop of a crowd, so it is written out to stay in registers.
func (t *transform) setPart(root *transform, f *space.Frame, scale *mgl32.Vec3) {
	w, x, y, z := f.Orientation.W, f.Orientation.V[0], f.Orientation.V[1], f.Orientation.V[2]
	s := rotationFactor(w, x, y, z)
	x2, y2, z2 := s*x, s*y, s*z
	xx, yy, zz, xy, xz, yz, wx, wy, wz := x*x2, y*y2, z*z2, x*y2, x*z2, y*z2, w*x2, w*y2, w*z2
	x, y, z = (1-yy-zz)*scale[0], (xy+wz)*scale[0], (xz-wy)*scale[0]
	t[0][0], t[1][0], t[2][0] = dot(&root[0], x, y, z), dot(&root[1], x, y, z), dot(&root[2], x, y, z)
	x, y, z = (xy-wz)*scale[1], (1-xx-zz)*scale[1], (yz+wx)*scale[1]
	t[0][1], t[1][1], t[2][1] = dot(&root[0], x, y, z), dot(&root[1], x, y, z), dot(&root[2], x, y, z)
	x, y, z = (xz+wy)*scale[2], (yz-wx)*scale[2], (1-xx-yy)*scale[2]
	t[0][2], t[1][2], t[2][2] = dot(&root[0], x, y, z), dot(&root[1], x, y, z), dot(&root[2], x, y, z)
	x, y, z = f.Origin[0], f.Origin[1], f.Origin[2]
	t[0][3], t[1][3], t[2][3] = dot(&root[0], x, y, z)+root[0][3], dot(&root[1], x, y, z)+root[1][3], dot(&root[2], x, y, z)+root[2][3]
}

func dot(row *mgl32.Vec4, x, y, z float32) float32 { return row[0]*x + row[1]*y + row[2]*z }

// mul returns the transform that applies the inner one first.
func (t *transform) mul(inner transform) (out transform) {
	x, y, z := &inner[0], &inner[1], &inner[2]
	for i := range t {
		row, a, b, c := &out[i], t[i][0], t[i][1], t[i][2]
		row[0] = a*x[0] + b*y[0] + c*z[0]
		row[1] = a*x[1] + b*y[1] + c*z[1]
		row[2] = a*x[2] + b*y[2] + c*z[2]
		row[3] = a*x[3] + b*y[3] + c*z[3] + t[i][3]
	}
	return out
}

func (t *transform) apply(p mgl32.Vec3) mgl32.Vec3 { return t.applyVector(vectorOf(&p)).array() }

func (t *transform) applyVector(p vector) vector {
	return vector{
		t[0][0]*p.x + t[0][1]*p.y + t[0][2]*p.z + t[0][3],
		t[1][0]*p.x + t[1][1]*p.y + t[1][2]*p.z + t[1][3],
		t[2][0]*p.x + t[2][1]*p.y + t[2][2]*p.z + t[2][3],
	}
}

// lineFrom returns the vector from an eye to a transformed point.
func (t *transform) lineFrom(eye, p *mgl32.Vec3) vector {
	return t.applyVector(vectorOf(p)).sub(vectorOf(eye))
}

// column returns where an axis points, or with 3 the origin.
func (t *transform) column(i int) vector { return vector{t[0][i], t[1][i], t[2][i]} }

func (t *transform) applySphere(s sphere) sphere {
	widest := max(t.column(0).lenSqr(), t.column(1).lenSqr(), t.column(2).lenSqr())
	return sphere{t.apply(s.centre), s.radius * float32(math.Sqrt(float64(widest)))}
}

// billboardMode is a level of detail's degrade mode, which says how its mesh turns to face the eye.
type billboardMode uint32

const (
	billboardFull billboardMode = 2
	billboardX    billboardMode = 3
	billboardZ    billboardMode = 5 // about Z
)

func (f billboardMode) isBillboard() bool { return f >= billboardFull && f <= billboardZ }

// orientBillboard turns a billboard, given the vector from the eye to it. Its axes keep their lengths.
func (t *transform) orientBillboard(f billboardMode, line vector) {
	const tiny = 1e-8
	fixedAxis, forwardAxis, pole := 2, 1, vector{0, 0, 1}
	if f != billboardFull {
		fixedAxis = int(f - billboardX)
		forwardAxis, pole = (fixedAxis+2)%3, t.column(fixedAxis)
	}
	across := line.cross(pole)
	if !(across.lenSqr() > tiny) {
		if f != billboardFull || !(line.lenSqr() > tiny) {
			return
		}
		across = vector{1, 0, 0} // straight above or below the eye
	}
	if f == billboardFull {
		pole = across.cross(line)
		t.setAxis(fixedAxis, pole)
	}
	t.setAxis(forwardAxis, pole.cross(across))
	t.setAxis(3-fixedAxis-forwardAxis, across)
}

func (t *transform) setAxis(axis int, direction vector) {
	scale := float32(math.Sqrt(float64(t.column(axis).lenSqr() / direction.lenSqr())))
	t[0][axis], t[1][axis], t[2][axis] = direction.x*scale, direction.y*scale, direction.z*scale
}
