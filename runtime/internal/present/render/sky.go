//go:build cgo

package render

import (
	"math"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/present/effects"
	"github.com/derethkit/derethkit/runtime/internal/sim/sky"
)

// skyBuilder queues the sky's objects, in their listed order and measured from the eye, and their particles.
type skyBuilder struct {
	*frameBuilder
	parts map[space.ID][]cache.Part // of every model that any day group may show
	zone  zone
}

func newSkyBuilder(b *frameBuilder, from *cache.Cache, s *cache.Sky) (*skyBuilder, error) {
	parts := map[space.ID][]cache.Part{}
	for _, group := range s.Groups {
		for _, o := range group.Objects {
			parts[o.Model] = nil
		}
		for _, keyframe := range group.Keyframes {
			for _, r := range keyframe.Replaces {
				parts[r.Model] = nil
			}
		}
	}
	for id := range parts {
		var err error
		if parts[id], err = from.Parts(id); err != nil {
			return nil, err
		}
	}
	return &skyBuilder{frameBuilder: b, parts: parts}, nil
}

// preload keeps every model of a day group in the cache, so that none is missing when its time of day comes.
func (b *skyBuilder) preload(group *cache.DayGroup) {
	preload := func(id space.ID) {
		for _, part := range b.parts[id] {
			b.modelCache.mesh(part.Model)
		}
	}
	for i := range group.Objects {
		preload(group.Objects[i].Model)
	}
	for i := range group.Keyframes {
		for _, r := range group.Keyframes[i].Replaces {
			preload(r.Model)
		}
	}
}

// add queues what lies behind the land (zoneSky) or in front of it (zoneWeather).
func (b *skyBuilder) add(s *Scene, z zone) {
	for i, o := range s.Sky.Objects {
		fixed := &s.Group.Objects[i]
		has := func(property uint32) bool { return fixed.Properties&property != 0 }
		if has(cache.SkyAfterLandscape) != (z == zoneWeather) || has(cache.SkyHiddenByFog) && s.FogOverride {
			continue
		}
		current := &o.InForce
		params := drawParams{MaterialOverride: effects.MaterialOverride{Luminosity: percent(current.Luminosity), Diffuse: percent(current.MaxBright), Translucency: percent(current.Transparent).Value}}
		for axis, speed := range fixed.Scroll {
			params.Scroll[axis] = float32(math.Mod(float64(speed)*s.Seconds, 1))
		}
		root := transformOf(o.Frame(fixed.Properties, s.View.Eye), unitScale())
		for _, part := range b.parts[o.Model] {
			if mdl := b.modelCache.mesh(part.Model); mdl != nil {
				b.queue.add(z, mdl, new(root.mul(transformOf(part.Frame, part.Scale))), &params)
			}
		}
	}
	b.zone = z
	if s.Effects != nil {
		s.Effects.SubmitSky(b, z == zoneWeather)
	}
}

func percent(value float32) effects.Override {
	if value == sky.Unset {
		return effects.Override{}
	}
	return effects.Override{Value: value / 100, Set: true}
}

// Draw implements effects.DrawSink. Built-in rain and snow are drawn with the outdoors, so that objects hide them.
func (b *skyBuilder) Draw(item *effects.DrawItem) {
	t, params := transformOf(item.Frame, item.Scale), drawParams{MaterialOverride: item.MaterialOverride}
	switch item.Mesh {
	case effects.RainDrop:
		params.offset = b.queue.eye
		b.queue.add(zoneOutside, b.builtins.rainDrop, &t, &params)
	case effects.SnowFlake:
		params.offset = b.queue.eye
		b.queue.add(zoneOutside, b.builtins.snowFlake, &t, &params)
	default:
		if mdl := b.modelCache.mesh(item.Mesh); mdl != nil {
			b.queue.add(b.zone, mdl, &t, &params)
		}
	}
}
