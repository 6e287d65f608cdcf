package effects

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

const (
	// prewarmTime is how many seconds of its script a static object has already run when it is loaded.
	prewarmTime = 2
	// radiiPerPixel is the distance, in radii, at which a part is about one pixel wide.
	radiiPerPixel = 2000
)

// blockEffects is the animated static objects of one landblock, outdoors or in.
type blockEffects struct {
	block       space.Landblock
	interior    bool
	statics     []static
	seenOutside map[space.CellID]bool // the interior cells from which the outdoors can be seen
	anyAwake    bool                  // false only if all are asleep

	origins                            cache.Box
	radius, wakeDistance, drawDistance float32 // the maxima over all statics
}

// static is an actor that never moves. Asleep it has no particles and its scripts wait, but its animation, spin, fades
// and scrolling go on, since those are functions of time.
type static struct {
	Actor
	sealed       bool
	awake        bool
	stepped      float64
	drawDistance float32
}

func (fx *blockEffects) add(a Actor) {
	if len(fx.statics) == 0 {
		fx.origins = cache.Box{Min: a.at.Origin, Max: a.at.Origin}
	}
	for i, x := range a.at.Origin {
		fx.origins.Min[i], fx.origins.Max[i] = min(fx.origins.Min[i], x), max(fx.origins.Max[i], x)
	}
	proto := a.proto
	scale := maxAbs(a.scale.to, proto.maxScale)
	s := static{Actor: a, sealed: fx.interior && !fx.seenOutside[a.at.Cell], drawDistance: scale * (proto.radius + proto.maxPartRadius*radiiPerPixel)}
	fx.radius, fx.wakeDistance = max(fx.radius, scale*proto.radius+proto.particleRadius), max(fx.wakeDistance, proto.wakeDistance)
	fx.statics, fx.drawDistance = append(fx.statics, s), max(fx.drawDistance, s.drawDistance, proto.wakeDistance)
}

// distance2 returns the squared distance from a point to the box around the statics' origins.
func (fx *blockEffects) distance2(p mgl32.Vec3) float32 {
	for i := range p {
		p[i] -= mgl32.Clamp(p[i], fx.origins.Min[i], fx.origins.Max[i])
	}
	return p.LenSqr()
}

func (fx *blockEffects) step(eye mgl32.Vec3, since float64) {
	fx.anyAwake = true
	for i := range fx.statics {
		s := &fx.statics[i]
		// The dungeons of neighbouring landblocks can lie in the same space.
		inOtherDungeon := s.sealed && s.system.eye.Cell.Landblock() != fx.block
		if distance2 := s.at.Origin.Sub(eye).LenSqr(); !inOtherDungeon && distance2 <= s.proto.wakeDistance*s.proto.wakeDistance {
			s.update(distance2, since)
		} else {
			s.sleep()
		}
	}
}

func (fx *blockEffects) sleep() {
	for i := 0; fx.anyAwake && i < len(fx.statics); i++ {
		fx.statics[i].sleep()
	}
	fx.anyAwake = false
}

func (fx *blockEffects) submit(sink DrawSink, eye, shift mgl32.Vec3) {
	if len(fx.statics) == 0 || fx.distance2(eye) > fx.drawDistance*fx.drawDistance {
		return
	}
	half := fx.origins.Max.Sub(fx.origins.Min).Mul(0.5)
	if !fx.interior && !sink.Visible(fx.statics[0].at.Cell, fx.origins.Min.Add(half).Add(shift), half.Len()+fx.radius) {
		return
	}
	for i := range fx.statics {
		s := &fx.statics[i]
		if !s.hidden && s.at.Origin.Sub(eye).LenSqr() <= s.drawDistance*s.drawDistance {
			s.submitParts(sink, shift)
		}
		if s.awake {
			s.submitParticles(sink, shift)
		}
	}
}

// prewarm runs the hooks of one loop of the animation and of the start of the script, so that the object looks right
// even while it is asleep.
func (s *static) prewarm() {
	start := s.system.now - prewarmTime
	s.prewarming = true
	s.scripts.play(s.script(s.proto.defaults.Script), start)
	for _, h := range s.proto.loopHooks {
		s.runHook(h, start, start)
	}
	s.runScripts()
	s.prewarming, s.stepped = false, s.system.now
}

// update wakes the object and advances it. Since is the time at which this step began.
func (s *static) update(distance2 float32, since float64) {
	if !s.awake {
		s.scripts.postpone(since - s.stepped)
	}
	s.awake, s.stepped = true, s.system.now
	if len(s.proto.loopHooks) > 0 {
		s.system.hooks = s.proto.animation.AppendHooks(s.system.hooks[:0], since, s.system.now)
		s.RunHooks(s.system.hooks)
	}
	s.step(distance2)
}

func (s *static) sleep() {
	if s.awake {
		s.awake = false
		s.freeParticles()
	}
}

func (s *static) submitParts(sink DrawSink, shift mgl32.Vec3) {
	scale, now := s.Scale(), s.system.now
	if !sink.Visible(s.at.Cell, s.at.Origin.Add(shift), exact.Abs(scale)*s.proto.radius) {
		return
	}
	root, item := s.frameAt(now), &s.system.item
	root.Origin = root.Origin.Add(shift)
	for i, frame := range s.proto.poseAt(now) {
		state, part := s.parts[i].at(now), &s.proto.parts[i]
		if state.Hidden {
			continue
		}
		*item = DrawItem{Mesh: part.Model, Frame: partToLandblock(root, scale, frame), Scale: part.Scale.Mul(scale), Cell: s.at.Cell, Owner: root.Origin, MaterialOverride: state.MaterialOverride}
		if state.Mesh != 0 {
			item.Mesh = state.Mesh
		}
		sink.Draw(item)
	}
}
