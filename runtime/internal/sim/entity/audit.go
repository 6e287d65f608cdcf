package entity

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
)

// Outcome is what became of an object, or of a message about it.
type Outcome string

// The outcomes.
const (
	WasCreated   Outcome = "created"
	WasUpdated   Outcome = "updated"
	Unchanged    Outcome = "unchanged" // updated to what it already was
	WasDeleted   Outcome = "deleted"
	WasForgotten Outcome = "forgotten"  // out of sight for too long
	WasRecalled  Outcome = "remembered" // and back in sight
	Played       Outcome = "played"     // a sound, an effect or a script
	Waits        Outcome = "waiting"    // the message is kept until its object comes
	Unknown      Outcome = "unknown"    // dropped, since the object never came
	Stale        Outcome = "stale"      // dropped for its stamps
	WasRefused   Outcome = "refused"    // dropped for its position, or for lack of room
)

// Facts is what the server has said of an object. Nothing that the client simulates is in it.
type Facts struct {
	Weenie  wire.WeenieDesc
	Model   wire.ModelDesc
	Physics wire.PhysicsDesc // its Position, Velocity, Omega and Movement are the latest too
	InWorld bool
}

// Finding is one entry of a table's audit.
type Finding struct {
	Outcome Outcome
	Object  wire.ObjectID
	Name    string       // "" if the object is not known
	Message wire.Message // nil for what follows from time, or from another object's message
	// Before and After are nil on a side where there is no object, or if nothing can have changed.
	Before, After *Facts
}

// serverState is the server's latest values for the fields that the simulation changes.
type serverState struct {
	state           wire.PhysicsState
	movement        *wire.Movement
	velocity, omega mgl32.Vec3
}

// facts returns nil unless there is an audit.
func (o *Object) facts() *Facts {
	if o == nil || o.table.Audit == nil {
		return nil
	}
	f := &Facts{Weenie: o.Weenie, Model: o.Model, Physics: o.Physics, InWorld: o.inWorld}
	p := &f.Physics
	p.State, p.Movement, p.Velocity, p.Omega, p.Position = o.server.state, o.server.movement, o.server.velocity, o.server.omega, o.reported
	if !o.inWorld {
		p.Position = space.Position{}
	}
	return f
}

func (t *Table) audit(outcome Outcome, id wire.ObjectID, m wire.Message, before, after *Facts) {
	if t.Audit == nil {
		return
	}
	f := Finding{Outcome: outcome, Object: id, Message: m, Before: before, After: after}
	if o := t.byID[id]; o != nil {
		f.Name = o.Name()
	}
	t.Audit(f)
}

// auditedUpdate calls update and reports the outcome to the audit. A message was accepted if it changed a stamp.
func (o *Object) auditedUpdate(m wire.Message) error {
	t := o.table
	before, stamps, refused := o.facts(), o.Physics.Stamps, t.Refused
	err := o.update(m)
	switch m.(type) {
	case *wire.Sound, *wire.PlayEffect, *wire.PlayScriptID:
		t.audit(Played, o.ID, m, nil, nil)
		return err
	}
	switch {
	case itemOf(m) != 0 || o.Physics.Stamps != stamps:
		t.audit(WasUpdated, o.ID, m, before, o.facts())
	case t.Refused != refused:
		t.audit(WasRefused, o.ID, m, nil, nil)
	default:
		t.audit(Stale, o.ID, m, nil, nil)
	}
	return err
}
