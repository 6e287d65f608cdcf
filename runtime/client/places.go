package client

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/physics"
)

// Distance returns the metres between two positions, which may be in different landblocks.
func Distance(a, b space.Position) float32 { return physics.Toward(a, b).Len() }

func positionText(p space.Position) string { return fmt.Sprintf("%v %.1f", p.Cell, p.Origin) }

// The arguments and results of the queries about places. Lua gets the fields of a result that is marked "apart" as
// separate values.
type (
	placeArguments struct{ Place space.Position }
	twoPlaces      struct {
		From space.Position
		To   *space.Position `api:",optional" help:"by default the player"`
	}
	heightResult struct {
		Z      float32 `api:",apart"`
		OnRoad bool    `api:",apart"`
	}
	sweepArguments struct {
		From space.Position
		DX   float32 `api:"dx"`
		DY   float32 `api:"dy"`
		DZ   float32 `api:"dz,optional"`
	}
	sweepResult struct {
		Position space.Position `api:",apart"`
		Collided bool           `api:",apart"`
	}
)

func (a sweepArguments) offset() mgl32.Vec3 { return mgl32.Vec3{a.DX, a.DY, a.DZ} }

func askDistance(c *Client, a twoPlaces) (float32, error) {
	if a.To == nil {
		return Distance(a.From, c.body.Position()), nil
	}
	return Distance(a.From, *a.To), nil
}

func askHeight(c *Client, a placeArguments) (heightResult, error) {
	ground, err := c.world.Ground(a.Place.Cell.Landblock(), a.Place.Origin[0], a.Place.Origin[1])
	return heightResult{ground.Z, ground.OnRoad}, err
}

func askSweep(c *Client, a sweepArguments) (sweepResult, error) {
	if length := a.offset().Len(); !(length <= space.BlockSize) {
		return sweepResult{}, invalid("a sweep goes at most %d m, not %v", space.BlockSize, length)
	}
	body, err := c.world.Place(a.From)
	if err != nil {
		return sweepResult{}, err
	}
	body, collided, err := c.world.Sweep(body, a.offset())
	return sweepResult{body.Position(), collided}, err
}

func placesAPI() []Entry {
	// What a question to the world costs. It may have to read landblocks.
	const worldSteps, sweepStepsPerMetre = 2000, 500
	steps := func(n int) func(any) int { return func(any) int { return n } }
	sweepSteps := func(arguments any) int {
		metres := arguments.(sweepArguments).offset().Len()
		if !(metres <= space.BlockSize) { // it will be refused
			return 0
		}
		return worldSteps + int(metres)*sweepStepsPerMetre
	}
	return []Entry{
		query("place", "A place as a position. In Lua, what is no place gives nil and a message.", func(_ *Client, a placeArguments) (space.Position, error) {
			return a.Place, nil
		}).anyTime(),
		query("loc", "The /loc line of a place.", func(_ *Client, a placeArguments) (string, error) { return a.Place.String(), nil }).anyTime(),
		query("distance", "The metres between two places.", askDistance),
		query("height", "The terrain's height, and whether there is a road.", askHeight).anyTime().costing(steps(worldSteps / 10)),
		query("locate", "A place in the terms of the cell that holds it, which may be a room.", func(c *Client, a placeArguments) (space.Position, error) {
			return c.world.Locate(a.Place)
		}).anyTime().costing(steps(worldSteps)),
		query("sweep", "Where a body gets to that is moved by up to 192 m, and whether it hit anything. It meets what is baked, not the server's objects.", askSweep).
			anyTime().costing(sweepSteps),
	}
}
