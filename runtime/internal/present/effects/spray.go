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
	tick    = 1.0 / 30 // seconds between the game's updates of an object
	epsilon = 0.0002
	huge    = 1e6 // no sound figure is larger, and products of such figures stay finite

	smallestParticle, largestParticle = 0.1, 10
	mostPerEmitter                    = 1024
)

// spray is an emitter's description, made safe to run.
type spray struct {
	cache.Emitter
	path     particleType
	mesh     extent
	interval float64 // the least time between two births
	longest  float64 // of the particles' lives
	travel   float32 // the farthest that a particle is seen from where it was born
}

// newSpray returns nil for an emitter that can show nothing.
func newSpray(baked *cache.Emitter, mesh extent) *spray {
	s := &spray{Emitter: *baked, path: particleType(baked.ParticleType), mesh: mesh, interval: tick}
	if s.MaxParticles <= 0 || math.IsNaN(s.Birthrate+s.TotalSeconds+s.Lifespan+s.LifespanRand) ||
		!modest(s.OffsetDir.Len(), s.A.Len(), s.B.Len(), s.C.Len(), s.MinOffset, s.MaxOffset, s.MinA, s.MaxA, s.MinB, s.MaxB, s.MinC, s.MaxC,
			s.StartScale, s.FinalScale, s.ScaleRand, s.StartTrans, s.FinalTrans, s.TransRand) {
		return nil
	}
	s.MaxParticles = min(s.MaxParticles, mostPerEmitter)
	s.InitialParticles = min(max(s.InitialParticles, 0), s.MaxParticles)
	s.Lifespan, s.LifespanRand = min(max(s.Lifespan, -huge), huge), min(math.Abs(s.LifespanRand), huge)
	s.longest = s.Lifespan + s.LifespanRand
	if s.longest <= 0 {
		return nil
	}
	if s.timed() {
		s.interval = min(max(s.Birthrate, tick), huge)
	}
	a, b, c := s.A.Len()*larger(s.MinA, s.MaxA), s.B.Len()*larger(s.MinB, s.MaxB), s.C.Len()*larger(s.MinC, s.MaxC)
	t := float32(s.longest)
	switch s.path {
	case localVelocity, globalVelocity:
		s.travel = a * t
	case swarm:
		s.travel = a*t + c
	case explode:
		s.travel = (b*t + 2*a) * t
	case implode:
		s.travel = b * t * t
	case parabolicLVGA, parabolicLVGAGR, parabolicLVLA, parabolicLVLALR, parabolicGVGA, parabolicGVGAGR:
		s.travel = (b*t/2 + a) * t
	}
	s.travel = min(s.travel, huge) + mesh.radius*sized(max(s.StartScale, s.FinalScale)+exact.Abs(s.ScaleRand))
	return s
}

// modest reports whether all are numbers of a sensible size.
func modest(values ...float32) bool {
	for _, v := range values {
		if !(exact.Abs(v) <= huge) {
			return false
		}
	}
	return true
}

func larger(a, b float32) float32 { return max(a, -a, b, -b) }

func sized(scale float32) float32 { return mgl32.Clamp(scale, smallestParticle, largestParticle) }

func (s *spray) timed() bool { return s.EmitterType&perSecond != 0 }

func (s *spray) endless() bool { return s.TotalParticles <= 0 && s.TotalSeconds <= 0 }

// pace returns the mean time between births, which is longer than the interval if they must wait for room.
func (s *spray) pace() float64 { return max(s.interval, s.Lifespan/float64(s.MaxParticles)) }

// reach returns how far from the origin of their parent the particles can be seen.
func (s *spray) reach(offset mgl32.Vec3) float32 {
	start := offset.Len() + larger(s.MinOffset, s.MaxOffset)
	if s.path == implode {
		start *= 2 * s.C.Len() * larger(s.MinC, s.MaxC)
	}
	return min(start, huge) + s.travel
}

// bear makes a particle at an offset from its parent's frame.
func (s *spray) bear(d *dice, parent space.Frame, offset mgl32.Vec3, now float64) particle {
	p := particle{
		born: now, life: max(0, d.around(float32(s.Lifespan), float32(s.LifespanRand))), parent: parent,
		offset: exact.Rotate(parent.Orientation, offset.Add(s.scatter(d))),
		a:      s.A.Mul(d.between(s.MinA, s.MaxA)), b: s.B.Mul(d.between(s.MinB, s.MaxB)), c: s.C.Mul(d.between(s.MinC, s.MaxC)),
		scale:        [2]float32{sized(d.around(s.StartScale, s.ScaleRand)), sized(d.around(s.FinalScale, s.ScaleRand))},
		translucency: [2]float32{mgl32.Clamp(d.around(s.StartTrans, s.TransRand), 0, 1), mgl32.Clamp(d.around(s.FinalTrans, s.TransRand), 0, 1)},
	}
	switch s.path {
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

// scatter returns a random offset at right angles to OffsetDir.
func (s *spray) scatter(d *dice) mgl32.Vec3 {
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
