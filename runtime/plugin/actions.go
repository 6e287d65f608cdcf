package plugin

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
)

// hold is what a plugin's latest order keeps the player doing.
type hold struct {
	keys, fight bool
	errand      *client.Errand
}

func (a *API) drive(h hold, refusal error) error {
	if refusal == nil {
		a.hold, a.host.driver = h, a
	}
	return refusal
}

// releaseControl ends the plugin's latest order, unless another plugin's has replaced it.
func (a *API) releaseControl() {
	if a.host.driver != a {
		return
	}
	a.host.driver = nil
	if a.keys || a.errand != nil && !a.errand.Done() {
		_ = a.client.Move(client.Controls{}) // stopping always succeeds
	}
	if a.fight {
		_ = a.client.SetCombat(false) // refused only when there is no fight to end
	}
}

// Move is [client.Client.Move]. The keys are let go when the plugin stops.
func (a *API) Move(controls client.Controls) error {
	if err := a.spend(&a.orders); err != nil {
		return err
	}
	return a.drive(hold{keys: controls != client.Controls{}}, a.client.Move(controls))
}

// TurnTo is [client.Client.TurnTo]. The turn is interrupted when the plugin stops.
func (a *API) TurnTo(heading float64) (*client.Errand, error) {
	if err := a.spend(&a.orders); err != nil {
		return nil, err
	}
	errand, err := a.client.TurnTo(heading)
	return errand, a.drive(hold{errand: errand}, err)
}

// WalkTo is [client.Client.WalkTo]. The walk is interrupted when the plugin stops.
func (a *API) WalkTo(to space.Position, o client.WalkOptions) (*client.Errand, error) {
	if err := a.spend(&a.orders); err != nil {
		return nil, err
	}
	errand, err := a.client.WalkTo(to, o)
	return errand, a.drive(hold{errand: errand}, err)
}

// Jump is [client.Client.Jump].
func (a *API) Jump(power float64) error {
	if err := a.spend(&a.requests); err != nil {
		return err
	}
	return a.client.Jump(power)
}

// Use is [client.Client.Use].
func (a *API) Use(id wire.ObjectID) error {
	if err := a.spend(&a.requests); err != nil {
		return err
	}
	return a.drive(hold{}, a.client.Use(id))
}

// Attack is [client.Client.Attack]. The player leaves combat mode when the plugin stops.
func (a *API) Attack(id wire.ObjectID, height wire.AttackHeight, power float32) error {
	if err := a.spend(&a.requests); err != nil {
		return err
	}
	return a.drive(hold{fight: true}, a.client.Attack(id, height, power))
}

// SetCombat is [client.Client.SetCombat].
func (a *API) SetCombat(on bool) error {
	if err := a.spend(&a.requests); err != nil {
		return err
	}
	return a.client.SetCombat(on)
}

// Say is [client.Client.Say]: a line that starts with / or @ is a command of the client or the server, never a plugin's.
func (a *API) Say(line string) error {
	if err := a.spend(&a.chat); err != nil {
		return err
	}
	return a.client.Say(plain(line, maxChatLength))
}

// Print is [client.Client.Print], for one line.
func (a *API) Print(line string) {
	if a.spend(&a.prints) == nil {
		a.client.Print(plain(line, maxChatLength))
	}
}
