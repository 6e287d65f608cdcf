//go:build cgo

package view

import (
	"github.com/derethkit/derethkit/runtime/internal/gui/settings"
	"github.com/derethkit/derethkit/runtime/internal/present/audiovisual"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
	"github.com/derethkit/derethkit/runtime/internal/present/render"
	"github.com/derethkit/derethkit/runtime/internal/present/viewpoint"
	"github.com/derethkit/derethkit/runtime/internal/sim/scene"
)

// setScene makes a render scene show the game as it is now, and reuses its memory. A creature whose model the cache
// lacks gets a stand-in.
func setScene(s *render.Scene, game *scene.Scene, eye *viewpoint.Viewpoint, av *audiovisual.System, chosen *settings.Settings) {
	weather := game.Weather
	s.Player, s.View, s.EyeCell, s.Effects = game.Player.At, eye.View, eye.EyeCell, av.Effects
	s.Group, s.Sky, s.Seconds, s.FogOverride = weather.Group, &weather.State, weather.Clock.Ticks, weather.Fogged
	s.FogFollows, s.LODScale = chosen.Fog == settings.FogByDistance, float32(chosen.DetailDistance)
	s.NoFog = eye.Kind() == camera.Map && !eye.IsInHead()
	clear(s.Entities)
	s.Entities = s.Entities[:0]
	for o := range game.Objects.All() {
		if !o.Shown() {
			continue
		}
		e := render.Entity{PosedModel: o.Figure(), At: o.Drawn(), Scale: o.Physics.Scale, Translucency: o.Physics.Translucency, Actor: av.ActorOf(o)}
		if e.Actor != nil {
			e.Scale = e.Actor.Scale()
		}
		if o == game.Objects.Player() {
			e.At, e.Translucency = game.Player.At, 1-(1-e.Translucency)*eye.PlayerOpacity()
		}
		if e.PosedModel != nil || o.IsCreature() {
			s.Entities = append(s.Entities, e)
		}
	}
}
