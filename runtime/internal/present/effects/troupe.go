package effects

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

const (
	// primingTime is how many seconds of its script a static object has behind it when it arrives.
	primingTime = 2
	// speckDistance is how many times its radius away a part is about a pixel wide.
	speckDistance = 2000
)

// troupe is the lively static objects of one landblock, outdoors or in.
type troupe struct {
	block    space.Landblock
	interior bool
	statics  []static
	airy     map[space.CellID]bool // the interior cells from which the open air can be seen
	stirring bool                  // some may be awake

	origins                         cache.Box
	reach, awakeWithin, shownWithin float32 // the greatest among them
}

// static is an actor that stays put. Asleep it has no particles and its scripts wait, but its animation, spin, fades
// and scrolling go on, since those follow from the time alone.
type static struct {
	Actor
	sealed      bool
	awake       bool
	stepped     float64
	shownWithin float32
}

func (t *troupe) add(a Actor) {
	if len(t.statics) == 0 {
		t.origins = cache.Box{Min: a.at.Origin, Max: a.at.Origin}
	}
	for i, x := range a.at.Origin {
		t.origins.Min[i], t.origins.Max[i] = min(t.origins.Min[i], x), max(t.origins.Max[i], x)
	}
	r := a.role
	scale := larger(a.scale.to, r.largest)
	s := static{Actor: a, sealed: t.interior && !t.airy[a.at.Cell], shownWithin: scale * (r.reach + r.widest*speckDistance)}
	t.reach, t.awakeWithin = max(t.reach, scale*r.reach+r.sprayReach), max(t.awakeWithin, r.awakeWithin)
	t.statics, t.shownWithin = append(t.statics, s), max(t.shownWithin, s.shownWithin, r.awakeWithin)
}

// distance2 returns the square of the distance from a point to the box that they stand in.
func (t *troupe) distance2(p mgl32.Vec3) float32 {
	for i := range p {
		p[i] -= mgl32.Clamp(p[i], t.origins.Min[i], t.origins.Max[i])
	}
	return p.LenSqr()
}

func (t *troupe) step(eye mgl32.Vec3, since float64) {
	t.stirring = true
	for i := range t.statics {
		s := &t.statics[i]
		// The dungeons of neighbouring landblocks can lie in the same space.
		walledOff := s.sealed && s.stage.eye.Cell.Landblock() != t.block
		if distance2 := s.at.Origin.Sub(eye).LenSqr(); !walledOff && distance2 <= s.role.awakeWithin*s.role.awakeWithin {
			s.live(distance2, since)
		} else {
			s.sleep()
		}
	}
}

func (t *troupe) sleep() {
	for i := 0; t.stirring && i < len(t.statics); i++ {
		t.statics[i].sleep()
	}
	t.stirring = false
}

func (t *troupe) show(v DrawSink, eye, shift mgl32.Vec3) {
	if len(t.statics) == 0 || t.distance2(eye) > t.shownWithin*t.shownWithin {
		return
	}
	half := t.origins.Max.Sub(t.origins.Min).Mul(0.5)
	if !t.interior && !v.Visible(t.statics[0].at.Cell, t.origins.Min.Add(half).Add(shift), half.Len()+t.reach) {
		return
	}
	for i := range t.statics {
		s := &t.statics[i]
		if !s.hidden && s.at.Origin.Sub(eye).LenSqr() <= s.shownWithin*s.shownWithin {
			s.showParts(v, shift)
		}
		if s.awake {
			s.showParticles(v, shift)
		}
	}
}

// prime acts out a loop of the animation and the start of the script, so that the object looks right from afar.
func (s *static) prime() {
	start := s.stage.now - primingTime
	s.priming = true
	s.playlist.play(s.script(s.role.defaults.Script), start)
	for _, h := range s.role.loop {
		s.fire(h, start, start)
	}
	s.runScripts()
	s.priming, s.stepped = false, s.stage.now
}

// live takes the time at which this step of the stage began.
func (s *static) live(distance2 float32, since float64) {
	if !s.awake {
		s.playlist.postpone(since - s.stepped)
	}
	s.awake, s.stepped = true, s.stage.now
	if len(s.role.loop) > 0 {
		s.stage.hooks = s.role.animation.AppendHooks(s.stage.hooks[:0], since, s.stage.now)
		s.RunHooks(s.stage.hooks)
	}
	s.step(distance2)
}

func (s *static) sleep() {
	if s.awake {
		s.awake = false
		s.rest()
	}
}

func (s *static) showParts(v DrawSink, shift mgl32.Vec3) {
	scale, now := s.Scale(), s.stage.now
	if !v.Visible(s.at.Cell, s.at.Origin.Add(shift), exact.Abs(scale)*s.role.reach) {
		return
	}
	whole, piece := s.frameAt(now), &s.stage.piece
	whole.Origin = whole.Origin.Add(shift)
	for i, frame := range s.role.poseAt(now) {
		look, part := s.looks[i].at(now), &s.role.parts[i]
		if look.Hidden {
			continue
		}
		*piece = DrawItem{Mesh: part.Model, Frame: within(whole, scale, frame), Scale: part.Scale.Mul(scale), Cell: s.at.Cell, Owner: whole.Origin, MaterialOverride: look.MaterialOverride}
		if look.Mesh != 0 {
			piece.Mesh = look.Mesh
		}
		v.Draw(piece)
	}
}
