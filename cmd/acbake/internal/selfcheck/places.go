package selfcheck

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
)

// Place is a position at which a player has stood.
type Place struct {
	Name      string
	At        space.Position
	Tolerance float32 // of the height, in metres
}

const (
	// A body gets three seconds to come to rest, in which it can fall 44 m.
	settlingSteps, stepSeconds = 90, 1.0 / 30
	// maxDrift is how far sideways, in metres, it may be pushed. That is about its own radius.
	maxDrift = 0.5
)

func parsePlace(name, text string) (Place, error) {
	position, within, _ := strings.Cut(text, " within ")
	place, err := space.ParsePlace(position)
	if err != nil {
		return Place{}, err
	}
	tolerance, err := strconv.ParseFloat(within, 32)
	return Place{name, place.Position, float32(tolerance)}, err
}

func formatPosition(at space.Position) string { return fmt.Sprintf("%v %.3f", at.Cell, at.Origin) }

// compare puts the player's body at the place, and lets it come to rest.
func (p Place) compare(c *cache.Cache) (Result, error) {
	r := Result{Check: "place: " + p.Name, Status: Differs, Expected: fmt.Sprintf("at rest at %s, within %g m of that height", formatPosition(p.At), p.Tolerance)}
	if !c.Area.Contains(p.At.Cell.Landblock()) {
		r.Status, r.Got = Skipped, outsideArea(c)
		return r, nil
	}
	library := physics.NewLibrary(c)
	figure, err := library.Collider(physics.PlayerSetup, 1)
	if err != nil {
		return r, err
	}
	world, err := loadAround(library, p.At.Cell.Landblock())
	if err != nil {
		return r, err
	}

	body, err := physics.Place(world, figure, p.At)
	for i := 0; i < settlingSteps && err == nil; i++ {
		body, err = physics.Step(world, body, physics.Input{}, stepSeconds)
	}
	switch {
	case err != nil:
		r.Got = err.Error()
	case body.GroundState != physics.Grounded:
		r.Got = "on no floor, at " + formatPosition(body.Position)
	default:
		r.Got = "at rest at " + formatPosition(body.Position)
		moved := body.Origin.Add(space.Offset(p.At.Cell.Landblock(), body.Cell.Landblock())).Sub(p.At.Origin)
		sameSide := body.Cell.Indoors() == p.At.Cell.Indoors()
		if sameSide && exact.Abs(moved[2]) <= p.Tolerance && exact.Hypot(moved[0], moved[1]) <= maxDrift {
			r.Status = OK
		}
	}
	return r, nil
}

// loadAround loads a landblock with its neighbours, whose objects may reach into it.
func loadAround(library *physics.Library, middle space.Landblock) (*physics.World, error) {
	world := new(physics.World)
	for landblock := range middle.Around(1).Landblocks() {
		block, err := library.Load(landblock)
		if err != nil {
			return nil, err
		}
		world.Add(block)
	}
	return world, nil
}
