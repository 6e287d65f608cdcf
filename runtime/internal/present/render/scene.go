//go:build cgo

package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
	"github.com/derethkit/derethkit/runtime/internal/present/debugdraw"
	"github.com/derethkit/derethkit/runtime/internal/present/effects"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
	"github.com/derethkit/derethkit/runtime/internal/sim/sky"
)

// Scene is what one frame shows. The view is in the frame of the player's landblock.
type Scene struct {
	Width, Height int
	Player        space.Position
	View          camera.View
	EyeCell       space.CellID
	Overhead      float32 // metres across a map view; 0 for the ordinary one
	Group         *cache.DayGroup
	Sky           *sky.State
	LODScale      float32 // scales the distances at which objects lose detail and vanish; 0 means 1, as in the game
	FogFollows    bool    // the fog stretches with the view distance
	NoFog         bool    // as in the view from high above, which fog would hide
	FogOverride   bool    // a server has set the fog
	Seconds       float64
	Entities      []Entity
	Effects       *effects.System // may be nil
	Lines         []debugdraw.Line
	DrawList      *toolkit.DrawList // the interface; may be nil
}

// Entity is a posed model at a position, such as a creature or an item.
type Entity struct {
	*appearance.PosedModel // nil draws a placeholder
	At                     space.Position
	Scale                  float32
	Translucency           float32
	Actor                  *effects.Actor // has the overrides that hooks have set; may be nil
}

// transform places the entity in the frame of a landblock.
func (e *Entity) transform(origin space.Landblock) (t transform) {
	t.set(&e.At.Frame, &mgl32.Vec3{e.Scale, e.Scale, e.Scale})
	if block := e.At.Cell.Landblock(); block != origin {
		for i, metres := range space.Offset(origin, block) {
			t[i][3] += metres
		}
	}
	return t
}
