// Package player moves the player's own body, on foot or in flight, and keeps the collision around it loaded. It knows
// no server, camera or clock.
package player

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
	"github.com/derethkit/derethkit/runtime/internal/sim/movement"
	"github.com/derethkit/derethkit/runtime/internal/sim/stream"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

// Input is what moves the player during one step.
type Input struct {
	movement.Intent
	Rise float64 // in flight, from -1 to 1
}

// Pose is where the player is drawn, which is a little behind its body.
type Pose struct {
	At      space.Position
	Heading float64 // degrees clockwise from north
	// Flying is set while the player has no body: in flight, or in a place that is not baked.
	Flying bool
	Pitch  float64 // of the view while it flies, in degrees above the horizon
	// Jumps counts the moves that were too far for a camera to glide after.
	Jumps int
}

// Player belongs to one goroutine.
type Player struct {
	Pose
	// MayFly lets the player move without a body. It then also flies where there is no room to stand.
	MayFly bool
	// OnStep and OnJump are as in movement.Controller.
	OnStep func(physics.Body)
	OnJump func(power float64, velocity mgl32.Vec3)

	world      *world.World
	solids     physics.World
	blocks     *stream.Stream[*physics.Block]
	setup      space.ID
	scale      float32
	collider   *physics.Collider
	animator   *motion.Animator
	abilities  movement.Abilities
	controller *movement.Controller // nil while it flies
	lag        lag
}

// New returns a player that is nowhere yet. It must be closed.
func New(w *world.World) *Player {
	p := &Player{Pose: Pose{Flying: true}, world: w, collider: physics.Human()}
	p.blocks = stream.New(collisionLoader{w.Library, &p.solids}, collisionRadius)
	return p
}

// Close stops the background loading.
func (p *Player) Close() { p.blocks.Close() }

// Embody gives the player a Setup's size, and the animator whose root motion moves it, which may be nil. One that is too
// big or too small to sweep moves as a human.
func (p *Player) Embody(setup space.ID, scale float32, animator *motion.Animator) error {
	p.animator = animator
	if p.controller != nil {
		p.controller.Animator = animator
	}
	if setup == p.setup && scale == p.scale {
		return nil
	}
	collider, err := p.world.Library.Collider(setup, scale)
	if err != nil {
		collider = physics.Human()
	}
	p.setup, p.scale, p.collider = setup, scale, collider
	if errors.Is(err, physics.ErrCollider) {
		return nil
	}
	return err
}

// SetAbilities changes how fast the player runs and how high it jumps.
func (p *Player) SetAbilities(a movement.Abilities) {
	p.abilities = a
	if p.controller != nil {
		p.controller.Abilities = a
	}
}

// Controller returns the player's body under its controls, or nil while it has none.
func (p *Player) Controller() *movement.Controller { return p.controller }

// Position returns where the body is.
func (p *Player) Position() space.Position {
	if p.controller == nil {
		return p.At
	}
	return p.controller.Body().Position
}

// Grounded reports whether the player stands on something.
func (p *Player) Grounded() bool {
	return p.controller != nil && p.controller.Body().GroundState == physics.Grounded
}

// Step moves and animates the player for dt seconds.
func (p *Player) Step(in Input, dt float64) error {
	if err := p.streamCollision(); err != nil {
		return err
	}
	if p.controller == nil {
		return p.fly(in, dt)
	}
	if err := p.awaitNearCollision(); err != nil {
		return err
	}
	err := p.controller.Advance(&p.solids, in.Intent, dt)
	p.lag.fade(dt)
	p.followBody()
	return err
}

func (p *Player) followBody() {
	p.At, p.Heading = p.controller.Interpolated()
	if p.lag != (lag{}) {
		p.Heading += p.lag.degrees
		p.At.Origin, p.At.Orientation = p.At.Origin.Add(p.lag.offset), exact.Heading(p.Heading)
	}
}
