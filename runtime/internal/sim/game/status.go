package game

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
)

// Teleport puts the player at a place. If there is no such place, the player stays.
func (g *Game) Teleport(place space.Place) error {
	if _, err := g.World.Resolve(place); err != nil {
		return err
	}
	err := g.enter(Options{At: &place, Fly: g.Flying, Abilities: g.abilities})
	g.snapCamera()
	return err
}

// SetTime moves the clock to another fraction of the same day.
func (g *Game) SetTime(time float64) {
	g.Clock.SetTime(time)
	g.updateSky()
}

// ForcedGroup returns the day group that every day gets, or nil if each gets its own.
func (g *Game) ForcedGroup() *int { return g.forcedGroup }

// ForceGroup sets what ForcedGroup returns.
func (g *Game) ForceGroup(index *int) {
	g.forcedGroup = index
	g.updateSky()
}

// Status is how the player's body is doing.
type Status struct {
	Grounded, Colliding bool
	JumpPower           float64 // from 0 to 1
}

// Status returns nothing but zeros while the player flies.
func (g *Game) Status() Status {
	if g.Flying {
		return Status{}
	}
	body := g.walker.Body()
	return Status{body.GroundState == physics.Grounded, body.Collided, g.walker.JumpPower()}
}

// ViewHeading returns where the camera looks, from 0 up to 360 degrees.
func (g *Game) ViewHeading() float64 { return camera.Heading(g.View.Forward) }

// InOpenAir reports whether the player is outdoors, or in a room from which that can be seen.
func (g *Game) InOpenAir() bool { return g.solids.SeesOutside(g.Player.Cell) }
