// Package scene is what a client shows to those who draw it and make its sound.
package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
	"github.com/derethkit/derethkit/runtime/internal/sim/player"
	"github.com/derethkit/derethkit/runtime/internal/sim/sky"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

// Scene is the game after a step. It is only to be read, and is good until the next step.
type Scene struct {
	World   *world.World
	Solids  *physics.World // the collision around the player
	Weather *sky.Weather
	Objects *entity.Table // the player among them

	Player player.Pose
	// Ground is the normal of what the player touches, or zero in the air.
	Ground mgl32.Vec3

	// Cues and Ticks are from the latest step, and empty while a replay seeks.
	Cues  []Cue
	Ticks []physics.Body // the player's, after each tick of physics
	// Pace is the seconds of play in a real one, which is 1 unless this is a replay.
	Pace float64
}

// Cue is a sound or an effect that the server has asked an object for. Its Message is a *wire.Sound, a *wire.PlayEffect
// or a *wire.PlayScriptID.
type Cue struct {
	Object  *entity.Object
	Message wire.Message
}

// GroundOf returns the normal of what a body touches, or zero in the air.
func GroundOf(body physics.Body) mgl32.Vec3 {
	if body.GroundState == physics.Airborne {
		return mgl32.Vec3{}
	}
	return body.Contact.Normal
}
