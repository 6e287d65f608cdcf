package effects

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// PartState is the overrides that hooks have set on one part.
type PartState struct {
	MaterialOverride
	Hidden bool
	Mesh   space.ID // replaces the part's own, unless it is 0
}

// BoolOverride is a state that hooks turn on and off. Until one has, the object's own state holds.
type BoolOverride struct{ On, Set bool }

// Or returns the state, given the object's own.
func (s BoolOverride) Or(own bool) bool { return s.On || own && !s.Set }

// tween is a value that changes linearly over some seconds, and then stays.
type tween struct {
	start             float64
	from, to, seconds float32
	set               bool
}

func (t *tween) at(now float64) float32 {
	if passed := float32(now - t.start); t.seconds >= epsilon && passed < t.seconds {
		return exact.Lerp(t.from, t.to, max(0, passed)/t.seconds)
	}
	return t.to
}

// partAnimation gives a part's state as a function of time, so a fade needs no updates.
type partAnimation struct {
	translucency, luminosity, diffuse tween
	scroll                            mgl32.Vec2 // UVs a second
	mesh                              space.ID
	held                              *Actor
}

func (p *partAnimation) change(kind hookType, h *cache.Hook, at float64) {
	fade := tween{start: at, from: h.Start, to: h.End, seconds: h.Time, set: true}
	switch kind {
	case hookTransparent, hookTransparentPart:
		p.translucency = fade
	case hookLuminous, hookLuminousPart:
		p.luminosity = fade
	case hookDiffuse, hookDiffusePart:
		p.diffuse = fade
	case hookTextureVelocity, hookTextureVelocityPart:
		p.scroll = h.UVSpeed
	case hookReplacePart:
		p.mesh = h.ID
	}
}

func (p *partAnimation) at(now float64) PartState {
	state := PartState{Mesh: p.mesh, MaterialOverride: MaterialOverride{
		Translucency: mgl32.Clamp(p.translucency.at(now), 0, 1),
		Luminosity:   Override{p.luminosity.at(now), p.luminosity.set},
		Diffuse:      Override{p.diffuse.at(now), p.diffuse.set},
	}}
	for i, speed := range p.scroll {
		state.Scroll[i] = float32(fraction(float64(speed) * now))
	}
	state.Hidden = state.Translucency >= 1
	return state
}

func fraction(x float64) float64 { return x - math.Floor(x) }
