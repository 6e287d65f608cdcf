//go:build cgo

package render

import (
	"math"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/present/effects"
	"github.com/derethkit/derethkit/runtime/internal/sim/sky"
)

// skyComposer queues the sky's objects, in their listed order and measured from the eye, and their particles.
type skyComposer struct {
	*composer
	parts map[space.ID][]cache.Part // of every model that any day group may show
	zone  zone
}

func newSkyComposer(c *composer, from *cache.Cache, s *cache.Sky) (*skyComposer, error) {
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
	return &skyComposer{composer: c, parts: parts}, nil
}

// keep holds on to all that the day's sky may show, so that nothing is late for its hour.
func (c *skyComposer) keep(group *cache.DayGroup) {
	keep := func(model space.ID) {
		for _, part := range c.parts[model] {
			c.lender.mesh(part.Model)
		}
	}
	for i := range group.Objects {
		keep(group.Objects[i].Model)
	}
	for i := range group.Keyframes {
		for _, r := range group.Keyframes[i].Replaces {
			keep(r.Model)
		}
	}
}

// add queues what lies behind the land (zoneSky) or in front of it (zoneWeather).
func (c *skyComposer) add(s *Scene, z zone) {
	for i, o := range s.Sky.Objects {
		fixed := &s.Group.Objects[i]
		has := func(property uint32) bool { return fixed.Properties&property != 0 }
		if has(cache.SkyAfterLandscape) != (z == zoneWeather) || has(cache.SkyHiddenByFog) && s.FogOverride {
			continue
		}
		shine := &o.InForce
		how := look{MaterialOverride: effects.MaterialOverride{Luminosity: percent(shine.Luminosity), Diffuse: percent(shine.MaxBright), Translucency: percent(shine.Transparent).Value}}
		for axis, speed := range fixed.Scroll {
			how.Scroll[axis] = float32(math.Mod(float64(speed)*s.Seconds, 1))
		}
		whole := transformOf(o.Frame(fixed.Properties, s.View.Eye), unscaled())
		for _, part := range c.parts[o.Model] {
			if k := c.lender.mesh(part.Model); k != nil {
				c.queue.add(z, k, whole.after(transformOf(part.Frame, part.Scale)), &how)
			}
		}
	}
	c.zone = z
	if s.Effects != nil {
		s.Effects.SubmitSky(c, z == zoneWeather)
	}
}

func percent(value float32) effects.Override {
	if value == sky.Unset {
		return effects.Override{}
	}
	return effects.Override{Value: value / 100, Set: true}
}

// Draw is for effects.Viewer. Our own rain and snow fall among the things of the world, which hide them.
func (c *skyComposer) Draw(p *effects.DrawItem) {
	t, how := transformOf(p.Frame, p.Scale), look{MaterialOverride: p.MaterialOverride}
	switch p.Mesh {
	case effects.RainDrop:
		c.queue.add(zoneOutside, c.builtins.rainDrop, t.moved(c.queue.eye), &how)
	case effects.SnowFlake:
		c.queue.add(zoneOutside, c.builtins.snowFlake, t.moved(c.queue.eye), &how)
	default:
		if k := c.lender.mesh(p.Mesh); k != nil {
			c.queue.add(c.zone, k, t, &how)
		}
	}
}
