package effects

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// particle never changes after it is emitted: its position is a function of its age. One that is not drawn costs
// nothing.
type particle struct {
	born                float64
	life                float32
	parent              space.Frame // as it was at birth
	offset, a, b, c     mgl32.Vec3
	scale, translucency [2]float32 // at birth and at death
}

func (p *particle) dies() float64 { return p.born + float64(p.life) }

// place sets a frame to where the particle is at an age.
func (p *particle) place(f *space.Frame, path particleType, parent *space.Frame, t float32) {
	moved := &f.Origin
	f.Orientation = mgl32.QuatIdent()
	switch path {
	case localVelocity, globalVelocity:
		setSum(moved, &p.a, t, &p.b, 0)
	case parabolicLVGAGR, parabolicLVLALR, parabolicGVGAGR:
		f.Orientation = exact.Compose(parent.Orientation, spinRotation(p.c, float64(t)))
		fallthrough
	case parabolicLVGA, parabolicLVLA, parabolicGVGA:
		setSum(moved, &p.a, t, &p.b, t*t/2)
	case swarm:
		orbit := exact.Stretch(mgl32.Vec3{cos(p.b[0] * t), float32(math.Sin(float64(p.b[1] * t))), cos(p.b[2] * t)}, p.c)
		setSum(moved, &p.a, t, &orbit, 1)
	case explode:
		setSum(moved, &p.c, p.a[0]*t, &p.b, t*t)
		moved[2] += p.a[2] * t
	case implode:
		setSum(moved, &p.offset, cos(p.a[0]*t), &p.b, t*t)
	default:
		*moved = mgl32.Vec3{}
	}
	for i := range moved {
		moved[i] += parent.Origin[i] + p.offset[i]
	}
}

// setSum sets a vector to a*x + b*y. It takes pointers, since copying vectors costs more than the arithmetic.
func setSum(sum, a *mgl32.Vec3, x float32, b *mgl32.Vec3, y float32) {
	sum[0], sum[1], sum[2] = a[0]*x+b[0]*y, a[1]*x+b[1]*y, a[2]*x+b[2]*y
}

func cos(radians float32) float32 { return float32(math.Cos(float64(radians))) }

// spinRotation returns the rotation after some seconds at an angular velocity.
func spinRotation(spin mgl32.Vec3, seconds float64) mgl32.Quat {
	rate := spin.Len()
	if rate < epsilon {
		return mgl32.QuatIdent()
	}
	sin, cos := math.Sincos(float64(rate) * seconds / 2)
	return mgl32.Quat{W: float32(cos), V: spin.Mul(float32(sin) / rate)}
}
