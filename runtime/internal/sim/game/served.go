package game

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
	"github.com/derethkit/derethkit/runtime/internal/sim/movement"
)

// Avatar is the player as a server describes it.
type Avatar struct {
	Figure   func() *appearance.PosedModel // which may return nil, as Animator may be
	Animator *motion.Animator
	Setup    space.ID
	Scale    float32
}

// Serve hands the player over to a server. It then has no body until Place, cannot fly, and neither dresses nor
// fights by itself. Leapt is as in movement.Player.
func (g *Game) Serve(leapt func(power float64, velocity mgl32.Vec3)) {
	g.served, g.leapt, g.Flying, g.character, g.forcedGroup = true, leapt, true, new(character), nil
	g.avatar, g.replayed = Avatar{}, replayed{}
	g.snapCamera()
}

// Served reports whether a server has the player.
func (g *Game) Served() bool { return g.served }

// Solids returns the collision around the player.
func (g *Game) Solids() *physics.World { return &g.solids }

// Embody changes what the served player looks like and how it moves. One too big or small to sweep moves as a human.
func (g *Game) Embody(a Avatar) (err error) {
	if a.Setup != g.avatar.Setup || a.Scale != g.avatar.Scale {
		if g.figure, err = g.World.Library.Collider(a.Setup, a.Scale); err != nil {
			g.figure = physics.Human()
		}
		if errors.Is(err, physics.ErrCollider) {
			err = nil
		}
	}
	g.avatar, g.character.animator = a, a.Animator
	if g.walker != nil {
		g.walker.Animator = a.Animator
	}
	return err
}

// SetAbilities changes how fast the player runs and how high it jumps.
func (g *Game) SetAbilities(a movement.Abilities) {
	g.abilities = a
	if g.walker != nil {
		g.walker.Abilities = a
	}
}

// Place puts the served player where a server says, and reports whether it has a body there. In a place that was not
// baked it hangs still until it is placed again.
func (g *Game) Place(at space.Position) (embodied bool, err error) {
	jumped := at.Cell.Landblock() != g.Player.Cell.Landblock() || at.Origin.Sub(g.Player.Origin).Len() > farJump
	g.Player, g.heading, g.flyPitch, g.Flying = at, at.Heading(), 0, true
	g.lag, g.lagTurn = mgl32.Vec3{}, 0
	if err := g.settleCollision(); err != nil {
		return false, err
	}
	body, err := physics.Place(&g.solids, g.figure, at)
	if errors.Is(err, physics.ErrNoRoom) {
		body, err = physics.PlaceExactly(&g.solids, g.figure, at)
	}
	if err == nil {
		g.Flying = false
		g.control(body)
	}
	if jumped || g.Flying {
		g.snapCamera()
	}
	return !g.Flying, nil
}

// farJump is the metres beyond which the camera does not glide after the player.
const farJump = 10

// Walker returns the player's body under its controls, or nil while it has none.
func (g *Game) Walker() *movement.Controller {
	if g.Flying {
		return nil
	}
	return g.walker
}
