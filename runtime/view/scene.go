//go:build cgo

package view

import (
	"github.com/derethkit/derethkit/runtime/internal/gui/settings"
	"github.com/derethkit/derethkit/runtime/internal/net/online"
	"github.com/derethkit/derethkit/runtime/internal/present/render"
	"github.com/derethkit/derethkit/runtime/internal/present/senses"
	"github.com/derethkit/derethkit/runtime/internal/sim/game"
)

// setScene makes a scene show the game as it is now, and reuses its memory.
func setScene(s *render.Scene, g *game.Game, from *senses.Senses, chosen *settings.Settings) {
	s.Player, s.View, s.EyeCell, s.Effects = g.Player, g.View, g.EyeCell, from.Stage
	s.Group, s.Sky, s.Seconds, s.FogFollows, s.FogOverride = g.Group, &g.Sky, g.Clock.Ticks, chosen.Fog == settings.FogByDistance, g.Fogged
	s.LODScale = float32(chosen.DetailDistance)
	clear(s.Entities)
	s.Entities = s.Entities[:0]
	if !g.Served() {
		s.Entities = append(s.Entities, render.Entity{
			PosedModel: g.Figure(), At: g.Player, Scale: from.Player.Scale(), Translucency: 1 - g.PlayerOpacity(), Actor: from.Player,
		})
	}
}

// addObjects adds a server's objects, the player among them. A creature whose model the cache lacks gets a stand-in.
func addObjects(s *render.Scene, session *online.Session, from *senses.Senses) {
	for o := range session.Objects.All() {
		if !o.Shown() {
			continue
		}
		f := render.Entity{PosedModel: o.Figure(), At: o.Drawn(), Scale: o.Physics.Scale, Translucency: o.Physics.Translucency, Actor: from.ActorOf(o)}
		if f.Actor != nil {
			f.Scale = f.Actor.Scale()
		}
		if o == session.Objects.Player() {
			f.Translucency = 1 - (1-f.Translucency)*session.Game.PlayerOpacity()
		}
		if f.PosedModel != nil || o.IsCreature() {
			s.Entities = append(s.Entities, f)
		}
	}
}
