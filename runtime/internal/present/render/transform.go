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
	s := float32(0)
	if length2 := w*w + x*x + y*y + z*z; length2 > 1e-12 {
		s = 2 / length2
	}
	t[0][0], t[0][1], t[0][2], t[0][3] = (1-s*(y*y+z*z))*scale[0], s*(x*y-w*z)*scale[1], s*(x*z+w*y)*scale[2], f.Origin[0]
	t[1][0], t[1][1], t[1][2], t[1][3] = s*(x*y+w*z)*scale[0], (1-s*(x*x+z*z))*scale[1], s*(y*z-w*x)*scale[2], f.Origin[1]
	t[2][0], t[2][1], t[2][2], t[2][3] = s*(x*z-w*y)*scale[0], s*(y*z+w*x)*scale[1], (1-s*(x*x+y*y))*scale[2], f.Origin[2]
}

// mul returns the transform that applies the inner one first.
func (t *transform) mul(inner transform) (out transform) {
	out.setProduct(t, &inner)
	return out
}

// setProduct is mul without its copies, for the parts of a crowd. The result must not be one of the factors.
func (t *transform) setProduct(outer, inner *transform) {
	x, y, z := &inner[0], &inner[1], &inner[2]
	for i := range t {
		row, a, b, c := &t[i], outer[i][0], outer[i][1], outer[i][2]
		row[0] = a*x[0] + b*y[0] + c*z[0]
		row[1] = a*x[1] + b*y[1] + c*z[1]
		row[2] = a*x[2] + b*y[2] + c*z[2]
		row[3] = a*x[3] + b*y[3] + c*z[3] + outer[i][3]
	}
}

func (t transform) translated(by mgl32.Vec3) transform {
	t[0][3], t[1][3], t[2][3] = t[0][3]+by[0], t[1][3]+by[1], t[2][3]+by[2]
	return t
}

func (t *transform) apply(p mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{
		t[0][0]*p[0] + t[0][1]*p[1] + t[0][2]*p[2] + t[0][3],
		t[1][0]*p[0] + t[1][1]*p[1] + t[1][2]*p[2] + t[1][3],
		t[2][0]*p[0] + t[2][1]*p[1] + t[2][2]*p[2] + t[2][3],
	}
}

// lineFrom returns the vector from an eye to a transformed point.
func (t *transform) lineFrom(eye, p *mgl32.Vec3) (x, y, z float32) {
	return t[0][0]*p[0] + t[0][1]*p[1] + t[0][2]*p[2] + t[0][3] - eye[0],
		t[1][0]*p[0] + t[1][1]*p[1] + t[1][2]*p[2] + t[1][3] - eye[1],
		t[2][0]*p[0] + t[2][1]*p[1] + t[2][2]*p[2] + t[2][3] - eye[2]
}

func (t *transform) axis(i int) mgl32.Vec3 { return mgl32.Vec3{t[0][i], t[1][i], t[2][i]} }

func (t *transform) applySphere(s sphere) sphere {
	widest := max(t.axis(0).LenSqr(), t.axis(1).LenSqr(), t.axis(2).LenSqr())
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
func (t *transform) orientBillboard(f billboardMode, line mgl32.Vec3) {
	const tiny = 1e-8
	fixedAxis, forwardAxis, pole := 2, 1, mgl32.Vec3{0, 0, 1}
	if f != billboardFull {
		fixedAxis = int(f - billboardX)
		forwardAxis, pole = (fixedAxis+2)%3, t.axis(fixedAxis)
	}
	across := cross(&line, &pole)
	if !(lenSqr(&across) > tiny) {
		if f != billboardFull || !(lenSqr(&line) > tiny) {
			return
		}
		across = mgl32.Vec3{1, 0, 0} // straight above or below the eye
	}
	if f == billboardFull {
		pole = cross(&across, &line)
		t.setAxis(fixedAxis, &pole)
	}
	ahead := cross(&pole, &across)
	t.setAxis(forwardAxis, &ahead)
	t.setAxis(3-fixedAxis-forwardAxis, &across)
}

func (t *transform) setAxis(axis int, direction *mgl32.Vec3) {
	x, y, z := t[0][axis], t[1][axis], t[2][axis]
	scale := float32(math.Sqrt(float64((x*x + y*y + z*z) / lenSqr(direction))))
	t[0][axis], t[1][axis], t[2][axis] = direction[0]*scale, direction[1]*scale, direction[2]*scale
}

// cross and lenSqr take pointers, since copying the arrays costs more than the arithmetic, and a forest has thousands
// of billboards.

func cross(a, b *mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

func lenSqr(v *mgl32.Vec3) float32 { return v[0]*v[0] + v[1]*v[1] + v[2]*v[2] }
