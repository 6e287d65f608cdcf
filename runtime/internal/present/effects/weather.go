package effects

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/sim/sky"
)

// weather runs the scripts of the day group's sky objects.
type weather struct {
	group    *cache.DayGroup
	carriers []carrier // one for each of its objects
	fall     fall
	started  uint64
}

// carrier is a sky object. Weather lives in the world, so its particles stay behind when the eye moves on. The rest of
// the sky goes with the corner of whichever landblock the player is in.
type carrier struct {
	properties uint32
	model      space.ID
	actor      Actor // it has no role if there is no script to run
}

func (w *weather) step(s *System, since float64) {
	m := &s.moment
	if m.Group != w.group {
		w.change(s, m.Group)
	}
	underground := s.eye.Cell.Indoors() && !s.indoors.airy(s.eye.Cell)
	for i := range w.carriers {
		var state sky.Object
		if m.Sky != nil && i < len(m.Sky.Objects) && !underground {
			state = m.Sky.Objects[i]
		}
		c := &w.carriers[i]
		if state.Model != c.model {
			c.actor.rest()
			c.model, c.actor = state.Model, w.cast(s, state.Model, since)
		}
		if c.actor.role != nil {
			c.actor.SetPosition(c.position(s, state))
			c.actor.step(0)
		}
	}
}

func (w *weather) change(s *System, group *cache.DayGroup) {
	for i := range w.carriers {
		w.carriers[i].actor.rest()
	}
	w.group, w.carriers, w.fall = group, nil, fall{}
	if group != nil {
		for _, o := range group.Objects {
			w.carriers = append(w.carriers, carrier{properties: o.Properties})
		}
		w.fall = fallOf(group, s.seed)
	}
}

func (w *weather) cast(s *System, model space.ID, start float64) Actor {
	r := fetch(s, &s.library.roles, nil, model)
	if r == nil {
		return Actor{}
	}
	w.started++
	a := s.cast(r, space.Position{}, 1, ^w.started)
	a.inSky = true
	a.playlist.play(a.script(r.defaults.Script), start)
	return a
}

func (c *carrier) position(s *System, state sky.Object) space.Position {
	const anywhere space.CellID = 1
	p := space.Position{Cell: anywhere, Frame: state.Frame(c.properties, s.moment.Eye)}
	p.Origin = p.Origin.Add(s.moment.Eye)
	if c.properties&cache.SkyWeather != 0 {
		p.Cell = s.centre.Cell(1)
	}
	return p
}

func (w *weather) show(s *System, v DrawSink, afterLandscape bool) {
	indoors := s.eye.Cell.Indoors()
	if afterLandscape && indoors {
		return
	}
	for i := range w.carriers {
		switch c := &w.carriers[i]; {
		case afterLandscape != (c.properties&cache.SkyAfterLandscape != 0):
		case s.moment.FogOverride && c.properties&cache.SkyHiddenByFog != 0:
		case c.properties&cache.SkyWeather == 0 || !indoors:
			c.actor.showParticles(v, s.moment.Eye.Mul(-1))
		}
	}
	if afterLandscape {
		w.fall.show(s, v)
	}
}
