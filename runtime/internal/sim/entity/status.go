package entity

import "github.com/derethkit/derethkit/formats/wire"

// status is the part of what Listener.Changed covers that can change without a message that says so.
type status struct {
	shown, inWorld, dead, attackable bool
	state                            wire.PhysicsState
}

func (o *Object) status() status {
	return status{o.Shown(), o.inWorld, o.IsDead(), o.IsAttackable(), o.Physics.State}
}

// notify calls Appeared or Changed, and notes what the listener now knows.
func (o *Object) notify(listener func(*Object)) {
	o.notified = o.status()
	o.table.callListener(listener, o)
}

// notifyIfChanged calls Changed if the status is not what the listener last saw.
func (o *Object) notifyIfChanged() {
	if o.status() != o.notified {
		o.notify(o.table.Listener.Changed)
	}
}

// notifyAll follows a change to the player, on whom other objects' status depends.
func (t *Table) notifyAll() {
	for _, o := range t.objects {
		o.notifyIfChanged()
	}
}
