package game

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
	"github.com/derethkit/derethkit/runtime/internal/sim/steer"
)

// replayed is the state of a served player that follows a recording. Time then passes by Advance and not by Step.
type replayed struct {
	advanced bool
	hooks    []*cache.Hook // since ClearHooks
	// The player is drawn this far from its body, and turned so many degrees, while a correction fades.
	lag     mgl32.Vec3
	lagTurn float64
}

// Advance is Step without the camera. It waits for collision, so that its result depends on nothing but its input.
func (g *Game) Advance(in Input, dt float64) error {
	const fadeTime = 0.12
	g.advanced = true
	g.Clock.Ticks += dt
	g.updateSky()
	if err := g.settleCollision(); err != nil || g.Flying {
		return err
	}
	err := g.walk(in, dt)
	if a := g.Animator(); a != nil {
		g.hooks = append(g.hooks, a.Hooks()...)
	}
	left := max(0, 1-dt/fadeTime)
	g.lag, g.lagTurn = g.lag.Mul(float32(left)), g.lagTurn*left
	if g.lag.Len() < 1e-4 && exact.Abs(g.lagTurn) < 1e-2 {
		g.lag, g.lagTurn = mgl32.Vec3{}, 0
	}
	g.drawLagging()
	return err
}

func (g *Game) drawLagging() {
	g.Player, g.heading = g.walker.Interpolated()
	g.heading += g.lagTurn
	g.Player.Origin, g.Player.Orientation = g.Player.Origin.Add(g.lag), exact.Heading(g.heading)
}

// ClearHooks empties Hooks, which Advance only adds to.
func (g *Game) ClearHooks() { g.hooks = g.hooks[:0] }

// Look moves only the camera, for dt real seconds in which the game runs at a speed.
func (g *Game) Look(look camera.Adjustment, dt, speed float64) {
	if g.Flying {
		facing := g.Player.Orientation
		_ = g.fly(Input{Look: look}, dt) // only turns the head of a served player
		g.Player.Orientation = facing
	} else {
		g.Camera.Adjust(look, dt)
	}
	g.aim(camera.Adjustment{}, dt*max(1, speed))
}

// SnapCamera starts the camera afresh where the player is, as after a seek.
func (g *Game) SnapCamera() { g.snapCamera() }

// ReloadCollision drops all collision, since what is kept depends on where the player has been.
func (g *Game) ReloadCollision() { g.blocks.Reload() }

// Correct brings the player's body to where a recording says it was. It is drawn gliding there, unless that is far.
func (g *Game) Correct(at space.Position, grounded bool) error {
	const same, fits = 0.001, 0.05
	if g.Flying || !(steer.Toward(g.Player, at).Len() <= farJump) {
		if _, err := g.Place(at); err != nil || g.Flying {
			return err
		}
	}
	was := g.walker.Body()
	body, err := was, error(nil)
	body.Orientation = at.Orientation
	if steer.Toward(was.Position, at).Len() > same {
		// A recorded client may have passed where this body cannot, and its word counts.
		if body, err = physics.Place(&g.solids, g.figure, at); err != nil || !grounded || steer.Toward(body.Position, at).Len() > fits {
			body, err = physics.PlaceExactly(&g.solids, g.figure, at)
		}
		if err != nil {
			_, err = g.Place(at)
			return err
		}
		body.Velocity = was.Velocity
		if body.GroundState == physics.Grounded && was.GroundState != physics.Grounded {
			body.Velocity[2] = 0 // it has landed, and slides on
		}
	}
	g.walker.Correct(body)
	drawn, heading := g.walker.Interpolated()
	g.lag, g.lagTurn = steer.Toward(drawn, g.Player), math.Remainder(g.heading-heading, 360)
	g.drawLagging()
	return nil
}
