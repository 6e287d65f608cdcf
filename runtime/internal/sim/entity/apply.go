package entity

import (
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
)

// A message about an unknown object waits deferTime seconds for its creation. At most maxDeferred messages wait.
const deferTime, maxDeferred = 5, 256

type deferredMessage struct {
	object  wire.ObjectID
	message wire.Message
	time    float64
}

// Apply takes a message from the server, and ignores one that is not about objects. It keeps parts of the message. An
// error means that the cache could not be read; the table is still valid, and the object lacks what was unreadable.
func (t *Table) Apply(m wire.Message) error {
	switch m := m.(type) {
	case *wire.PlayerCreate:
		t.SetPlayer(m.Object)
	case *wire.ObjectCreate:
		return wrapError(m.Object, t.create(m, m))
	case *wire.UpdateObject:
		return wrapError(m.Object, t.create((*wire.ObjectCreate)(m), m))
	case *wire.ObjectDelete:
		if o := t.byID[m.Object]; o == nil || !o.Physics.Stamps.Instance.Newer(m.InstanceStamp) {
			t.delete(m.Object, m)
		} else {
			t.audit(Stale, m.Object, m, nil, nil)
		}
	case *wire.InventoryRemoveObject:
		t.delete(m.Item, m)
	default:
		return t.dispatch(m)
	}
	return nil
}

func wrapError(id wire.ObjectID, err error) error {
	if err != nil {
		return fmt.Errorf("object %v: %w", id, err)
	}
	return nil
}

// delete does not wait for an unknown object: ACE deletes wielded things that it never created, and may create them later.
func (t *Table) delete(id wire.ObjectID, cause wire.Message) {
	for _, m := range t.takeDeferred(id) {
		t.audit(Unknown, id, m, nil, nil)
	}
	if o := t.byID[id]; o != nil {
		t.remove(o, cause)
	} else {
		t.audit(Unknown, id, cause, nil, nil)
	}
}

func (t *Table) dispatch(m wire.Message) error {
	id, instance := subject(m)
	o := t.byID[id]
	switch {
	case id == 0:
	case o == nil || instance != nil && instance.Newer(o.Physics.Stamps.Instance):
		if len(t.deferred) == maxDeferred {
			t.audit(Unknown, t.deferred[0].object, t.deferred[0].message, nil, nil)
			t.deferred = slices.Delete(t.deferred, 0, 1)
		}
		t.deferred = append(t.deferred, deferredMessage{id, m, t.now})
		t.audit(Waits, id, m, nil, nil)
	case instance == nil || *instance == o.Physics.Stamps.Instance:
		return wrapError(id, o.auditedUpdate(m))
	default:
		t.audit(Stale, id, m, nil, nil)
	}
	return nil
}

func (t *Table) takeDeferred(id wire.ObjectID) (messages []wire.Message) {
	t.deferred = slices.DeleteFunc(t.deferred, func(e deferredMessage) bool {
		if e.object == id {
			messages = append(messages, e.message)
		}
		return e.object == id
	})
	return messages
}

// subject returns the object that a message changes, or 0, and which instance of it if the message says.
func subject(m wire.Message) (wire.ObjectID, *wire.Stamp) {
	switch m := m.(type) {
	case *wire.UpdatePosition:
		return m.Object, &m.InstanceStamp
	case *wire.UpdateMotion:
		return m.Object, &m.InstanceStamp
	case *wire.VectorUpdate:
		return m.Object, &m.InstanceStamp
	case *wire.SetState:
		return m.Object, &m.InstanceStamp
	case *wire.ObjDescEvent:
		return m.Object, &m.InstanceStamp
	case *wire.PickupEvent:
		return m.Object, &m.InstanceStamp
	case *wire.ParentEvent:
		return m.Child, nil
	case *wire.Sound:
		return m.Object, nil
	case *wire.PlayEffect:
		return m.Object, nil
	case *wire.PlayScriptID:
		return m.Object, nil
	}
	return itemOf(m), nil
}

// advanceStamp stores a stamp if it is newer, and reports whether it was.
func advanceStamp(have *wire.Stamp, got wire.Stamp) bool {
	newer := got.Newer(*have)
	if newer {
		*have = got
	}
	return newer
}

func (o *Object) update(m wire.Message) (err error) {
	stamps, changed := &o.Physics.Stamps, false
	switch m := m.(type) {
	case *wire.UpdatePosition:
		changed = o.applyPosition(m)
	case *wire.UpdateMotion:
		if advanceStamp(&stamps.Movement, m.MovementStamp) {
			advanceStamp(&stamps.ServerControl, m.ServerControlStamp)
			o.server.movement = &m.Movement
			o.applyMotion(&m.Movement, m.Autonomous)
		}
	case *wire.VectorUpdate:
		if advanceStamp(&stamps.Vector, m.VectorStamp) {
			o.server.velocity, o.server.omega = m.Velocity, m.Omega
			o.launch(m.Velocity, m.Omega)
		}
	case *wire.SetState:
		changed = advanceStamp(&stamps.State, m.StateStamp)
		if changed {
			o.server.state = m.State
			o.replaceState(m.State)
		}
	case *wire.ObjDescEvent:
		changed = advanceStamp(&stamps.Model, m.ModelStamp)
		if changed {
			o.Model = m.Model
			err = o.loadModel()
		}
	case *wire.PickupEvent:
		changed = advanceStamp(&stamps.Position, m.PositionStamp)
		if changed {
			o.removeFromWorld(0, 0, o.Physics.Placement)
		}
	case *wire.ParentEvent:
		parent := o.table.byID[m.Parent]
		stale := parent != nil && parent.Physics.Stamps.Instance.Newer(m.InstanceStamp)
		changed = !stale && advanceStamp(&stamps.Position, m.PositionStamp)
		if changed {
			o.removeFromWorld(m.Parent, m.Location, m.Placement)
		}
	case *wire.Sound, *wire.PlayEffect, *wire.PlayScriptID:
		o.notifyEffect(m)
	default:
		changed = o.applyProperty(m)
	}
	o.showIfInSight()
	if !changed {
		o.notifyIfChanged()
		return err
	}
	o.notify(o.table.Listener.Changed)
	if o == o.table.player {
		o.table.notifyAll()
	}
	return err
}

func (o *Object) notifyEffect(m wire.Message) {
	if o.expired {
		return
	}
	l := &o.table.Listener
	switch m := m.(type) {
	case *wire.Sound:
		if l.Sound != nil {
			l.Sound(o, m.Type, m.Volume)
		}
	case *wire.PlayEffect:
		if l.Effect != nil {
			l.Effect(o, m.Type, m.Intensity)
		}
	case *wire.PlayScriptID:
		if l.Script != nil {
			l.Script(o, m.Script)
		}
	}
}
