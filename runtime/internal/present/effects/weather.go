package effects

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/sim/sky"
)

// weather runs the scripts of the day group's sky objects.
type weather struct {
	group         *cache.DayGroup
	skyActors     []skyActor // one for each of its objects
	precipitation precipitation
	started       uint64
}

// skyActor runs the script of a sky object. Weather is fixed in the world, so its particles stay behind when the eye
// moves on. The rest of the sky is fixed to the corner of the player's landblock.
type skyActor struct {
	properties uint32
	model      space.ID
	actor      Actor // it has no prototype if there is no script to run
}

func (w *weather) step(s *System, since float64) {
	frame := &s.frame
	if frame.Group != w.group {
		w.change(s, frame.Group)
	}
	underground := s.eye.Cell.Indoors() && !s.indoors.seenOutside(s.eye.Cell)
	for i := range w.skyActors {
		var state sky.Object
		if frame.Sky != nil && i < len(frame.Sky.Objects) && !underground {
			state = frame.Sky.Objects[i]
		}
		a := &w.skyActors[i]
		if state.Model != a.model {
			a.actor.freeParticles()
			a.model, a.actor = state.Model, w.instantiate(s, state.Model, since)
		}
		if a.actor.proto != nil {
			a.actor.SetPosition(a.position(s, state))
			a.actor.step(0)
		}
	}
}

func (w *weather) change(s *System, group *cache.DayGroup) {
	for i := range w.skyActors {
		w.skyActors[i].actor.freeParticles()
	}
	w.group, w.skyActors, w.precipitation = group, nil, precipitation{}
	if group != nil {
		for _, o := range group.Objects {
			w.skyActors = append(w.skyActors, skyActor{properties: o.Properties})
		}
		w.precipitation = precipitationOf(group, s.seed)
	}
}

func (w *weather) instantiate(s *System, model space.ID, start float64) Actor {
	proto := fetch(s, s.library.prototypes, nil, model)
	if proto == nil {
		return Actor{}
	}
	w.started++
	a := s.instantiate(proto, space.Position{}, 1, ^w.started)
	a.inSky = true
	a.scripts.play(a.script(proto.defaults.Script), start)
	return a
}

func (a *skyActor) position(s *System, state sky.Object) space.Position {
	const anywhere space.CellID = 1
	p := space.Position{Cell: anywhere, Frame: state.Frame(a.properties, s.frame.Eye)}
	p.Origin = p.Origin.Add(s.frame.Eye)
	if a.properties&cache.SkyWeather != 0 {
		p.Cell = s.centre.Cell(1)
	}
	return p
}

func (w *weather) submit(s *System, sink DrawSink, afterLandscape bool) {
	indoors := s.eye.Cell.Indoors()
	if afterLandscape && indoors {
		return
	}
	for i := range w.skyActors {
		switch a := &w.skyActors[i]; {
		case afterLandscape != (a.properties&cache.SkyAfterLandscape != 0):
		case s.frame.FogOverride && a.properties&cache.SkyHiddenByFog != 0:
		case a.properties&cache.SkyWeather == 0 || !indoors:
			a.actor.submitParticles(sink, s.frame.Eye.Mul(-1))
		}
	}
	if afterLandscape {
		w.precipitation.submit(s, sink)
	}
}
