// Package physics moves bodies through the baked world as the game does: a sweep of two spheres against terrain, rooms
// and objects, placement, and one tick of motion. docs/internals/physics.md explains the model. A Library loads immutable Blocks
// from a cache, a World holds those that are loaded, and Place, Sweep and Step are functions of a World and a Body.
// Nothing here reads a clock, and moving a body allocates nothing.
package physics

// The constants of the game's physics.
const (
	// FloorZ is the least normal z of a face that can be stood on, 48.38 degrees from level.
	FloorZ = 0.66417414
	// LandingZ is the least normal z of a face that a falling body comes into contact with, 85 degrees from level.
	LandingZ = 0.0871557
	// Gravity is in metres per second squared, downwards.
	Gravity = 9.8
	// MaxSpeed caps a body's velocity, in metres per second.
	MaxSpeed = 50

	epsilon = 0.0002 // the game's general tolerance
)
