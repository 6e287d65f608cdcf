// Package effects runs particles, physics scripts, animation hooks, animated static objects and the weather. It uses no
// GL, socket or clock: it hands meshes to a DrawSink and sounds to a SoundSink. docs/internals/effects.md gives the rules.
package effects

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/sim/sky"
)

// These meshes are in no cache. The renderer supplies each as an upright billboard, 1 m by 1 m about its origin.
const (
	RainDrop  space.ID = 0x01FFFFFE
	SnowFlake space.ID = 0x01FFFFFF
)

// DrawItem is one GfxObj to draw. The renderer applies the mesh's degrade levels and billboard modes itself.
type DrawItem struct {
	Mesh  space.ID
	Frame space.Frame // in the frame of the player's landblock, or for the sky relative to the eye
	Scale mgl32.Vec3
	Cell  space.CellID // 0 in the sky
	Owner mgl32.Vec3   // the origin of the object that it belongs to, in the same frame
	MaterialOverride
}

// MaterialOverride is what hooks and particles change about a mesh's surfaces. Its zero value changes nothing.
type MaterialOverride struct {
	Translucency        float32
	Luminosity, Diffuse Override
	Scroll              mgl32.Vec2 // added to the UVs, from 0 to 1
}

// Override replaces one of a surface's own values, if it is set.
type Override struct {
	Value float32
	Set   bool
}

// DrawSink receives the meshes that a System draws.
type DrawSink interface {
	// Visible reports whether a sphere may be in view. Any outdoor cell stands for all of the outdoors.
	Visible(cell space.CellID, centre mgl32.Vec3, radius float32) bool
	// Draw must copy what it keeps, since the item is reused.
	Draw(item *DrawItem)
}

// SoundSink receives the sounds that a System plays.
type SoundSink interface {
	Play(id space.ID, at space.Position, volume, priority float32)
	PlayFromTable(table space.ID, soundType uint32, at space.Position)
}

// FrameState is what a System needs to know of a frame.
type FrameState struct {
	Player      space.Position
	Eye         mgl32.Vec3 // in the frame of the player's landblock
	EyeCell     space.CellID
	Group       *cache.DayGroup // nil for no sky; another pointer means another group
	Sky         *sky.State      // as set from Group
	FogOverride bool
}

// IsAnimated reports whether a model is a Setup with a default animation, motion table or script. A System shows the
// static objects that have such a model, except buildings.
func IsAnimated(model *cache.Model) bool {
	if model == nil || len(model.Parts) == 0 {
		return false
	}
	return model.Defaults.Animation != 0 || model.Defaults.MotionTable != 0 || model.Defaults.Script != 0
}
