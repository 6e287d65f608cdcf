package plugin

import (
	"cmp"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
)

// Do is [client.Client.Do] within the plugin's limits. It returns no request for an action that is refused at once. When
// the plugin stops, so do its walk, its keys and its attack, unless a later order has taken their place.
func (a *API) Do(action client.Action) (*client.Request, error) {
	entry, _ := client.EntryOf(action)
	if err := a.spend(cmp.Or(entry.Rate, client.RateMove)); err != nil {
		return nil, err
	}
	r := a.client.Do(action)
	if r.Outcome() == client.Refused {
		return nil, r.Err()
	}
	if _, isUse := action.(client.Use); !isUse && a.client.Order() == r {
		a.order = r
	}
	return r, nil
}

func (a *API) do(action client.Action) error {
	_, err := a.Do(action)
	return err
}

// releaseBody ends the plugin's latest order, if that still has the body.
func (a *API) releaseBody() {
	if a.order == nil || a.client.Order() != a.order {
		return
	}
	attacking := a.client.Combat().Attacking
	a.order.Cancel()
	if attacking {
		a.client.Do(client.SetCombat{On: false})
	}
}

// Move is Do for [client.Controls].
func (a *API) Move(controls client.Controls) error { return a.do(controls) }

// TurnTo is Do for [client.TurnTo].
func (a *API) TurnTo(heading float64) (*client.Request, error) {
	return a.Do(client.TurnTo{Heading: heading})
}

// WalkTo is Do for [client.WalkTo].
func (a *API) WalkTo(to space.Position, o client.WalkOptions) (*client.Request, error) {
	return a.Do(client.WalkTo{To: to, WalkOptions: o})
}

// Jump is Do for [client.Jump].
func (a *API) Jump(power float64) error { return a.do(client.Jump{Power: power}) }

// Use is Do for [client.Use].
func (a *API) Use(id wire.ObjectID) error { return a.do(client.Use{Object: id}) }

// Attack is Do for [client.Attack].
func (a *API) Attack(id wire.ObjectID, height wire.AttackHeight, power float32) error {
	return a.do(client.Attack{Object: id, Height: height, Power: power})
}

// SetCombat is Do for [client.SetCombat].
func (a *API) SetCombat(on bool) error { return a.do(client.SetCombat{On: on}) }

// Say is Do for [client.Say]: a line that starts with / or @ is a command of the client or the server, never a plugin's.
func (a *API) Say(line string) error { return a.do(client.Say{Line: plain(line, maxChatLength)}) }

// Print is [client.Client.Print], for one line.
func (a *API) Print(line string) {
	if a.spend(client.RatePrint) == nil {
		a.client.Print(plain(line, maxChatLength))
	}
}
