package client

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/physics"
)

// Body is a player's body at one moment. It is a value: moving it gives a new one. Place and Suspend make the first.
type Body struct{ inner physics.Body }

// Position returns where the body's feet are.
func (b Body) Position() space.Position { return b.inner.Position }

// Velocity returns the velocity from jumping, falling and bouncing. Walking is not part of it.
func (b Body) Velocity() mgl32.Vec3 { return b.inner.Velocity }

// Grounded reports whether the body is on a face that it can stand on.
func (b Body) Grounded() bool { return b.inner.GroundState == physics.Grounded }

// Contact returns the normal of the face that the body rests against, however steep, or false if there is none.
func (b Body) Contact() (normal mgl32.Vec3, touching bool) {
	return b.inner.Contact.Normal, b.inner.GroundState != physics.Airborne
}

// Place puts a body at rest at a position or as near as it fits, and sets it down if a floor is within a step below.
func (w *World) Place(at space.Position) (Body, error) { return w.newBody(at, physics.Place) }

// Suspend puts a body at rest exactly at a position, touching nothing, without asking whether it fits.
func (w *World) Suspend(at space.Position) (Body, error) { return w.newBody(at, physics.PlaceExactly) }

func (w *World) newBody(at space.Position, put func(*physics.World, *physics.Collider, space.Position) (physics.Body, error)) (b Body, err error) {
	figure, err := w.inner.Library.Collider(physics.PlayerSetup, 1)
	if err != nil {
		return b, err
	}
	err = w.solids.Around(at, 0, func(around *physics.World) (err error) {
		b.inner, err = put(around, figure, at)
		return err
	})
	return b, w.inner.Explain(err)
}

// Sweep moves a body by an offset as far as the world lets it, with no gravity. It also reports whether the body slid,
// was stopped, was held at an edge or landed on terrain.
func (w *World) Sweep(b Body, offset mgl32.Vec3) (moved Body, collided bool, err error) {
	var outcome physics.SweepResult
	err = w.solids.Around(b.Position(), offset.Len(), func(around *physics.World) (err error) {
		b.inner, outcome, err = physics.Sweep(around, b.inner, offset)
		return err
	})
	return b, outcome.Collided, err
}

// Move is what a body tries to do during one step. Both velocities are in the world's axes.
type Move struct {
	Walk mgl32.Vec2 // counts only while the body is grounded
	Jump mgl32.Vec3 // unless zero, the body leaves the ground with this velocity
}

// Step advances a body by one step of physics, of up to 2 seconds. The game's own steps last from 1/30 to 0.2.
func (w *World) Step(b Body, move Move, seconds float32) (Body, error) {
	reach := (move.Walk.Len() + physics.MaxSpeed) * seconds
	err := w.solids.Around(b.Position(), reach, func(around *physics.World) (err error) {
		b.inner, err = physics.Step(around, b.inner, physics.Input{Move: move.Walk.Vec3(0), Jump: move.Jump}, seconds)
		return err
	})
	return b, err
}
