package effects

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// particleType says how particles move. In a name, L is local and G global; V is velocity, A acceleration and R
// rotation.
type particleType uint32

const (
	still particleType = iota + 1
	localVelocity
	parabolicLVGA
	parabolicLVGAGR
	swarm
	explode
	implode
	parabolicLVLA
	parabolicLVLALR
	parabolicGVGA
	parabolicGVGAGR
	globalVelocity
)

// The bits of an emitter's type. The first wins if both are set.
const (
	perSecond = 1 << iota
	perMetre
)

const (
	tick     = 1.0 / 30 // seconds between the game's updates of an object
	epsilon  = 0.0002
	maxValue = 1e6 // no valid number is larger, and products of such numbers stay finite

	smallestParticle, largestParticle = 0.1, 10
	maxPerEmitter                     = 1024
)

// emitterDef is an emitter's description, checked and clamped so that it is safe to run.
type emitterDef struct {
	cache.Emitter
	motionType  particleType
	mesh        meshExtent
	interval    float64 // the least time between two particles
	maxLifespan float64 // in seconds
	maxTravel   float32 // the farthest that a particle is seen from where it was born
}

// newEmitterDef returns nil for an emitter that can show nothing.
func newEmitterDef(baked *cache.Emitter, mesh meshExtent) *emitterDef {
	s := &emitterDef{Emitter: *baked, motionType: particleType(baked.ParticleType), mesh: mesh, interval: tick}
	if s.MaxParticles <= 0 || math.IsNaN(s.Birthrate+s.TotalSeconds+s.Lifespan+s.LifespanRand) ||
		!inRange(s.OffsetDir.Len(), s.A.Len(), s.B.Len(), s.C.Len(), s.MinOffset, s.MaxOffset, s.MinA, s.MaxA, s.MinB, s.MaxB, s.MinC, s.MaxC,
			s.StartScale, s.FinalScale, s.ScaleRand, s.StartTrans, s.FinalTrans, s.TransRand) {
		return nil
	}
	s.MaxParticles = min(s.MaxParticles, maxPerEmitter)
	s.InitialParticles = min(max(s.InitialParticles, 0), s.MaxParticles)
	s.Lifespan, s.LifespanRand = min(max(s.Lifespan, -maxValue), maxValue), min(math.Abs(s.LifespanRand), maxValue)
	s.maxLifespan = s.Lifespan + s.LifespanRand
	if s.maxLifespan <= 0 {
		return nil
	}
	if s.timed() {
		s.interval = min(max(s.Birthrate, tick), maxValue)
	}
	a, b, c := s.A.Len()*maxAbs(s.MinA, s.MaxA), s.B.Len()*maxAbs(s.MinB, s.MaxB), s.C.Len()*maxAbs(s.MinC, s.MaxC)
	t := float32(s.maxLifespan)
	switch s.motionType {
	case localVelocity, globalVelocity:
		s.maxTravel = a * t
	case swarm:
		s.maxTravel = a*t + c
	case explode:
		s.maxTravel = (b*t + 2*a) * t
	case implode:
		s.maxTravel = b * t * t
	case parabolicLVGA, parabolicLVGAGR, parabolicLVLA, parabolicLVLALR, parabolicGVGA, parabolicGVGAGR:
		s.maxTravel = (b*t/2 + a) * t
	}
	s.maxTravel = min(s.maxTravel, maxValue) + mesh.radius*clampScale(max(s.StartScale, s.FinalScale)+exact.Abs(s.ScaleRand))
	return s
}

// inRange reports whether every value is a number no larger than maxValue.
func inRange(values ...float32) bool {
	for _, v := range values {
		if !(exact.Abs(v) <= maxValue) {
			return false
		}
	}
	return true
}

func maxAbs(a, b float32) float32 { return max(a, -a, b, -b) }

func clampScale(scale float32) float32 { return mgl32.Clamp(scale, smallestParticle, largestParticle) }

func (s *emitterDef) timed() bool { return s.EmitterType&perSecond != 0 }

func (s *emitterDef) endless() bool { return s.TotalParticles <= 0 && s.TotalSeconds <= 0 }

// meanInterval returns the mean time between particles. It exceeds the interval if MaxParticles holds them back.
func (s *emitterDef) meanInterval() float64 {
	return max(s.interval, s.Lifespan/float64(s.MaxParticles))
}

// boundingRadius returns how far from their parent's origin the particles can be seen.
func (s *emitterDef) boundingRadius(offset mgl32.Vec3) float32 {
	start := offset.Len() + maxAbs(s.MinOffset, s.MaxOffset)
	if s.motionType == implode {
		start *= 2 * s.C.Len() * maxAbs(s.MinC, s.MaxC)
	}
	return min(start, maxValue) + s.maxTravel
}

// newParticle makes a particle at an offset from its parent's frame.
func (s *emitterDef) newParticle(d *rng, parent space.Frame, offset mgl32.Vec3, now float64) particle {
	p := particle{
		born: now, life: max(0, d.around(float32(s.Lifespan), float32(s.LifespanRand))), parent: parent,
		offset: exact.Rotate(parent.Orientation, offset.Add(s.randomOffset(d))),
		a:      s.A.Mul(d.between(s.MinA, s.MaxA)), b: s.B.Mul(d.between(s.MinB, s.MaxB)), c: s.C.Mul(d.between(s.MinC, s.MaxC)),
		scale:        [2]float32{clampScale(d.around(s.StartScale, s.ScaleRand)), clampScale(d.around(s.FinalScale, s.ScaleRand))},
		translucency: [2]float32{mgl32.Clamp(d.around(s.StartTrans, s.TransRand), 0, 1), mgl32.Clamp(d.around(s.FinalTrans, s.TransRand), 0, 1)},
	}
	switch s.motionType {
	case parabolicLVLALR:
		p.c = exact.Rotate(parent.Orientation, p.c)
		fallthrough
	case parabolicLVLA:
		p.b = exact.Rotate(parent.Orientation, p.b)
		fallthrough
	case localVelocity, parabolicLVGA, parabolicLVGAGR, swarm:
		p.a = exact.Rotate(parent.Orientation, p.a)
	case explode:
		north, east := math.Sincos(float64(d.between(-math.Pi, math.Pi)))
		up, level := math.Sincos(float64(d.between(-math.Pi, math.Pi)))
		p.c = direction(exact.Stretch(mgl32.Vec3{float32(east * level), float32(north * level), float32(up)}, p.c))
	case implode:
		p.offset = exact.Stretch(p.offset, p.c)
	}
	return p
}

// randomOffset returns a random offset at right angles to OffsetDir.
func (s *emitterDef) randomOffset(d *rng) mgl32.Vec3 {
	v := mgl32.Vec3{d.between(-1, 1), d.between(-1, 1), d.between(-1, 1)}
	return direction(v.Sub(s.OffsetDir.Mul(v.Dot(s.OffsetDir)))).Mul(d.between(s.MinOffset, s.MaxOffset))
}

// direction returns v at unit length, or zero if it is tiny.
func direction(v mgl32.Vec3) mgl32.Vec3 {
	if length := v.Len(); length >= epsilon {
		return v.Mul(1 / length)
	}
	return mgl32.Vec3{}
}
