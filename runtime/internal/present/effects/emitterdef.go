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
	def := &emitterDef{Emitter: *baked, motionType: particleType(baked.ParticleType), mesh: mesh, interval: tick}
	if def.MaxParticles <= 0 || math.IsNaN(def.Birthrate+def.TotalSeconds+def.Lifespan+def.LifespanRand) ||
		!inRange(def.OffsetDir.Len(), def.A.Len(), def.B.Len(), def.C.Len(), def.MinOffset, def.MaxOffset, def.MinA, def.MaxA, def.MinB, def.MaxB, def.MinC, def.MaxC,
			def.StartScale, def.FinalScale, def.ScaleRand, def.StartTrans, def.FinalTrans, def.TransRand) {
		return nil
	}
	def.MaxParticles = min(def.MaxParticles, maxPerEmitter)
	def.InitialParticles = min(max(def.InitialParticles, 0), def.MaxParticles)
	def.Lifespan, def.LifespanRand = min(max(def.Lifespan, -maxValue), maxValue), min(math.Abs(def.LifespanRand), maxValue)
	def.maxLifespan = def.Lifespan + def.LifespanRand
	if def.maxLifespan <= 0 {
		return nil
	}
	if def.timed() {
		def.interval = min(max(def.Birthrate, tick), maxValue)
	}
	a, b, c := def.A.Len()*maxAbs(def.MinA, def.MaxA), def.B.Len()*maxAbs(def.MinB, def.MaxB), def.C.Len()*maxAbs(def.MinC, def.MaxC)
	t := float32(def.maxLifespan)
	switch def.motionType {
	case localVelocity, globalVelocity:
		def.maxTravel = a * t
	case swarm:
		def.maxTravel = a*t + c
	case explode:
		def.maxTravel = (b*t + 2*a) * t
	case implode:
		def.maxTravel = b * t * t
	case parabolicLVGA, parabolicLVGAGR, parabolicLVLA, parabolicLVLALR, parabolicGVGA, parabolicGVGAGR:
		def.maxTravel = (b*t/2 + a) * t
	}
	def.maxTravel = min(def.maxTravel, maxValue) + mesh.radius*clampScale(max(def.StartScale, def.FinalScale)+exact.Abs(def.ScaleRand))
	return def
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

func (def *emitterDef) timed() bool { return def.EmitterType&perSecond != 0 }

func (def *emitterDef) endless() bool { return def.TotalParticles <= 0 && def.TotalSeconds <= 0 }

// meanInterval returns the mean time between particles. It exceeds the interval if MaxParticles holds them back.
func (def *emitterDef) meanInterval() float64 {
	return max(def.interval, def.Lifespan/float64(def.MaxParticles))
}

// boundingRadius returns how far from their parent's origin the particles can be seen.
func (def *emitterDef) boundingRadius(offset mgl32.Vec3) float32 {
	start := offset.Len() + maxAbs(def.MinOffset, def.MaxOffset)
	if def.motionType == implode {
		start *= 2 * def.C.Len() * maxAbs(def.MinC, def.MaxC)
	}
	return min(start, maxValue) + def.maxTravel
}

// newParticle makes a particle at an offset from its parent's frame.
func (def *emitterDef) newParticle(r *rng, parent space.Frame, offset mgl32.Vec3, now float64) particle {
	p := particle{
		born: now, life: max(0, r.around(float32(def.Lifespan), float32(def.LifespanRand))), parent: parent,
		offset: exact.Rotate(parent.Orientation, offset.Add(def.randomOffset(r))),
		a:      def.A.Mul(r.between(def.MinA, def.MaxA)), b: def.B.Mul(r.between(def.MinB, def.MaxB)), c: def.C.Mul(r.between(def.MinC, def.MaxC)),
		scale:        [2]float32{clampScale(r.around(def.StartScale, def.ScaleRand)), clampScale(r.around(def.FinalScale, def.ScaleRand))},
		translucency: [2]float32{mgl32.Clamp(r.around(def.StartTrans, def.TransRand), 0, 1), mgl32.Clamp(r.around(def.FinalTrans, def.TransRand), 0, 1)},
	}
	switch def.motionType {
	case parabolicLVLALR:
		p.c = exact.Rotate(parent.Orientation, p.c)
		fallthrough
	case parabolicLVLA:
		p.b = exact.Rotate(parent.Orientation, p.b)
		fallthrough
	case localVelocity, parabolicLVGA, parabolicLVGAGR, swarm:
		p.a = exact.Rotate(parent.Orientation, p.a)
	case explode:
		north, east := math.Sincos(float64(r.between(-math.Pi, math.Pi)))
		up, level := math.Sincos(float64(r.between(-math.Pi, math.Pi)))
		p.c = direction(exact.Stretch(mgl32.Vec3{float32(east * level), float32(north * level), float32(up)}, p.c))
	case implode:
		p.offset = exact.Stretch(p.offset, p.c)
	}
	return p
}

// randomOffset returns a random offset at right angles to OffsetDir.
func (def *emitterDef) randomOffset(r *rng) mgl32.Vec3 {
	v := mgl32.Vec3{r.between(-1, 1), r.between(-1, 1), r.between(-1, 1)}
	return direction(v.Sub(def.OffsetDir.Mul(v.Dot(def.OffsetDir)))).Mul(r.between(def.MinOffset, def.MaxOffset))
}

// direction returns v at unit length, or zero if it is tiny.
func direction(v mgl32.Vec3) mgl32.Vec3 {
	if length := v.Len(); length >= epsilon {
		return v.Mul(1 / length)
	}
	return mgl32.Vec3{}
}
