package controls

import (
	"cmp"
	"slices"

	"github.com/derethkit/derethkit/runtime/client"
)

// Driver turns the movement keys into orders. A change of keys is a new order, and so takes the body from a script, a
// use or an attack. Keys that stay down wait until that has ended.
type Driver struct {
	Autorun bool
	held    client.Controls
	order   *client.Request
}

// Drive gives the order that the keys stand for. With no turning key down, turn counts in its place.
func (d *Driver) Drive(c *client.Client, keys *State, turn int) {
	hasBody := d.order != nil && c.Order() == d.order
	if d.order != nil && !hasBody {
		d.order, d.Autorun = nil, false
	}
	if slices.Contains(keys.Begun(), Autorun) {
		d.Autorun = !d.Autorun
	}
	wanted := d.read(keys, turn)
	wanted.Sink = wanted.Sink && c.Player().Flying // its key is a modifier too
	before := d.held
	d.held = wanted
	isStill := wanted == client.Controls{Walk: wanted.Walk}
	switch {
	case isStill:
		if hasBody {
			d.order.Cancel()
			d.order = nil
		}
	case !c.Player().Ready:
		d.Autorun = false
	case hasBody && wanted != before, !hasBody && (c.Order() == nil || pressesMore(wanted, before)):
		d.order = c.Do(wanted)
	}
}

// IsDriving reports whether the keys have the body.
func (d *Driver) IsDriving() bool { return d.order != nil }

func (d *Driver) read(keys *State, turn int) client.Controls {
	for _, action := range keys.Begun() {
		if action == Forward || action == Back || action == Stop {
			d.Autorun = false
		}
	}
	axis := func(positive, negative Action) int { return int(keys.Axis(positive, negative)) }
	wanted := client.Controls{Walk: keys.Held(Walk), Jump: keys.Held(Jump), Sink: keys.Held(Sink)}
	if keys.Held(Stop) {
		return wanted
	}
	wanted.Forward, wanted.Right, wanted.Turn = axis(Forward, Back), axis(StepRight, StepLeft), cmp.Or(axis(TurnRight, TurnLeft), turn)
	if d.Autorun {
		wanted.Forward = 1
	}
	return wanted
}

// pressesMore reports whether a key has gone down. Letting one go must not interrupt another order.
func pressesMore(now, before client.Controls) bool {
	pressed := func(now, before int) bool { return now != 0 && now != before }
	return pressed(now.Forward, before.Forward) || pressed(now.Right, before.Right) || pressed(now.Turn, before.Turn) || now.Jump && !before.Jump
}
