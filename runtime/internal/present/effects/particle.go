package effects

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// maxParticles is the limit for a whole System: three times what the busiest known dungeon has.
const maxParticles = 1 << 14

// particle never changes after it is emitted: its position is a function of its age. One that is not drawn costs
// nothing.
type particle struct {
	born                float64
	life                float32
	next                slot
	parent              space.Frame // as it was at birth
	offset, a, b, c     mgl32.Vec3
	scale, translucency [2]float32 // at birth and at death
}

func (p *particle) dies() float64 { return p.born + float64(p.life) }

// frame returns where a particle is at an age.
func (p *particle) frame(path particleType, parent *space.Frame, t float32) space.Frame {
	var moved mgl32.Vec3
	orientation := mgl32.QuatIdent()
	switch path {
	case localVelocity, globalVelocity:
		moved = p.a.Mul(t)
	case parabolicLVGAGR, parabolicLVLALR, parabolicGVGAGR:
		orientation = parent.Orientation.Mul(spinRotation(p.c, float64(t)))
		fallthrough
	case parabolicLVGA, parabolicLVLA, parabolicGVGA:
		moved = p.a.Mul(t).Add(p.b.Mul(t * t / 2))
	case swarm:
		orbit := mgl32.Vec3{cos(p.b[0] * t), float32(math.Sin(float64(p.b[1] * t))), cos(p.b[2] * t)}
		moved = p.a.Mul(t).Add(exact.Stretch(orbit, p.c))
	case explode:
		moved = p.c.Mul(p.a[0] * t).Add(p.b.Mul(t * t))
		moved[2] += p.a[2] * t
	case implode:
		moved = p.offset.Mul(cos(p.a[0] * t)).Add(p.b.Mul(t * t))
	}
	for i := range moved {
		moved[i] += parent.Origin[i] + p.offset[i]
	}
	return space.Frame{Origin: moved, Orientation: orientation}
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

// slot is an index into a pool, where 0 ends a list.
type slot int32

// pool holds every particle, each in the list of its emitter or in the free list.
type pool struct {
	particles []particle
	free      slot
}

func newPool() pool { return pool{particles: make([]particle, 1, 1+maxParticles)} }

// push puts a particle at the head of a list, and reports whether there was room.
func (p *pool) push(list *slot, born particle) bool {
	i := p.free
	switch {
	case i != 0:
		p.free = p.particles[i].next
	case len(p.particles) < cap(p.particles):
		i, p.particles = slot(len(p.particles)), p.particles[:len(p.particles)+1]
	default:
		return false
	}
	born.next, *list = *list, i
	p.particles[i] = born
	return true
}

// pop frees the head of a list.
func (p *pool) pop(list *slot) {
	i := *list
	*list, p.particles[i].next, p.free = p.particles[i].next, p.free, i
}
