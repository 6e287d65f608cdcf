package entity

import (
	"cmp"

	"github.com/derethkit/derethkit/formats/wire"
)

// A scale outside these limits is replaced by 1.
const minScale, maxScale = 0.001, 1000

// create adds an object or describes it anew. An UpdateObject as the cause does not move the player.
func (t *Table) create(m *wire.ObjectCreate, cause wire.Message) error {
	_, fresh := cause.(*wire.ObjectCreate)
	o, instance := t.byID[m.Object], m.Physics.Stamps.Instance
	if o != nil && o.Physics.Stamps.Instance.Newer(instance) && !o.expired || o == nil && isSpentMissile(&m.Physics) {
		t.audit(Stale, m.Object, cause, nil, nil)
		return nil
	}
	if o != nil && (o.expired || o.Physics.Stamps.Instance != instance) {
		t.remove(o, cause)
		o = nil
	}
	listener, outcome, before := t.Listener.Changed, WasUpdated, o.facts()
	if o == nil {
		o = t.add(m.Object)
		if o == nil {
			t.Refused++
			t.audit(WasRefused, m.Object, cause, nil, nil)
			return nil
		}
		listener, outcome, fresh = t.Listener.Appeared, WasCreated, true
	}
	err := o.applyCreate(m)
	t.audit(outcome, o.ID, cause, before, o.facts())
	o.showIfInSight()
	o.notify(listener)
	if o == t.player {
		t.notifyAll()
	}
	if fresh {
		t.notifyPlaced(o, Created)
	}
	for _, waiting := range t.takeDeferred(o.ID) {
		errDeferred := t.dispatch(waiting)
		err = cmp.Or(err, errDeferred)
	}
	return err
}

// isSpentMissile recognises an arrow that has struck. ACE can create one again after deleting it, and never deletes that.
func isSpentMissile(p *wire.PhysicsDesc) bool {
	const inFlight = 52
	return p.Placement == inFlight && p.State&wire.StateMissile == 0
}

// add puts a blank object into the table. It returns nil if the table is full.
func (t *Table) add(id wire.ObjectID) *Object {
	if id == 0 || len(t.objects) >= MaxObjects && !t.evictOldest() && id != t.playerID {
		return nil
	}
	o := &Object{ID: id, slot: t.takeSlot(), table: t}
	if id == t.playerID {
		t.player = o
	}
	t.byID[id], t.objects = o, append(t.objects, o)
	for _, item := range t.objects {
		if item.Physics.Parent == id {
			item.attach()
		}
	}
	return o
}

func (t *Table) takeSlot() Slot {
	last := len(t.freeSlots) - 1
	if last < 0 {
		return Slot(len(t.objects))
	}
	slot := t.freeSlots[last]
	t.freeSlots = t.freeSlots[:last]
	return slot
}

func (o *Object) applyCreate(m *wire.ObjectCreate) error {
	o.resetPosition(o.reported, false)
	o.Weenie, o.Model, o.Physics, o.lastSeen = m.Weenie, m.Model, m.Physics, o.table.now
	o.order = moveOrder{}
	p := &o.Physics
	o.server = serverState{p.State, p.Movement, p.Velocity, p.Omega}
	if !(p.Scale >= minScale && p.Scale <= maxScale) {
		p.Scale = 1
	}
	p.Translucency = min(p.Translucency, 1)
	if !(p.Translucency > 0) {
		p.Translucency = 0
	}
	err := o.load()
	o.attach()
	// What is held or carried may come with the position where it last lay.
	if p.Position.Cell != 0 && p.Parent == 0 && o.Weenie.Container == 0 && o.Weenie.Wielder == 0 {
		o.resetPosition(o.table.Usable(p.Position))
	}
	if p.Movement != nil {
		o.applyInitialMotion(p.Movement)
	}
	o.launch(p.Velocity, p.Omega)
	return err
}
