package controls

import (
	"errors"
	"math"
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
)

type actionMaker = func(*client.Client) (client.Action, error)

var errNoTarget = errors.New("there is nothing to do that to; select something first")

func always(a client.Action) actionMaker {
	return func(*client.Client) (client.Action, error) { return a, nil }
}

func toggleFlight(c *client.Client) (client.Action, error) {
	return client.Fly{On: !c.Player().Flying}, nil
}

func toggleCombat(c *client.Client) (client.Action, error) {
	return client.SetCombat{On: c.Combat().Mode == client.ModePeace}, nil
}

func useSelection(c *client.Client) (client.Action, error) {
	if c.Selection().Object == 0 {
		return nil, errNoTarget
	}
	return client.Use{Object: c.Selection().Object}, nil
}

func changePower(tenths float64) actionMaker {
	return func(c *client.Client) (client.Action, error) {
		power := (math.Round(10*float64(c.Combat().Power)) + tenths) / 10
		return client.SetPower{Power: float32(min(max(power, 0), 1))}, nil
	}
}

// attack strikes what is selected, or else the nearest that can be struck. Offline it strikes at the air.
func attack(height wire.AttackHeight) actionMaker {
	return func(c *client.Client) (client.Action, error) {
		if c.State() == client.Offline {
			return client.Swing{}, nil
		}
		target, _ := c.Object(c.Selection().Object)
		if !target.Attackable {
			target.ID = nextObject(c, func(o client.Object) bool { return o.Attackable })
		}
		if target.ID == 0 {
			return nil, errNoTarget
		}
		return client.Attack{Object: target.ID, Height: height, Power: c.Combat().Power}, nil
	}
}

func isThing(o client.Object) bool {
	return o.Kind != client.KindCreature && o.Kind != client.KindPlayer
}

func isLivingCreature(o client.Object) bool { return !isThing(o) && !o.Dead }

func selectNext(wanted func(client.Object) bool) actionMaker {
	return func(c *client.Client) (client.Action, error) {
		if id := nextObject(c, wanted); id != 0 {
			return client.Select{Object: id}, nil
		}
		return nil, nil
	}
}

// nextObject cycles through the wanted objects by distance: it returns the one after the selected one, or else the
// nearest, or 0 if there is none.
func nextObject(c *client.Client, wanted func(client.Object) bool) wire.ObjectID {
	const farthest = 60
	here := c.Player().Position
	candidates := slices.DeleteFunc(c.Objects(), func(o client.Object) bool { return !wanted(o) || client.Distance(here, o.Position) > farthest })
	if len(candidates) == 0 {
		return 0
	}
	selected := slices.IndexFunc(candidates, func(o client.Object) bool { return o.ID == c.Selection().Object })
	return candidates[(selected+1)%len(candidates)].ID
}
