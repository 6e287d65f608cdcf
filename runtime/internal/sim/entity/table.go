// Package entity holds the objects that a server has created: what they are, where they are and how they look and move.
// docs/internals/objects.md has the rules. It uses no GL, socket or clock.
package entity

import (
	"iter"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

// MaxObjects is how many objects a table keeps. Beyond it, one that is out of sight makes room or the new one is refused.
const MaxObjects = 8192

// Listener hears what happens, in order, during Apply, Step and Clear. Any function may be nil. They may read the
// table but must not change it.
type Listener struct {
	// Appeared and Left bracket an object's time in the table, whether or not it is shown.
	Appeared, Left func(*Object)
	// Changed follows a new look or holder, and any change to Weenie, Physics.State, Shown, InWorld, IsDead or
	// IsAttackable, but not mere movement. Object.SetState calls it too.
	Changed func(*Object)

	Sound  func(o *Object, sound wire.SoundType, volume float32)
	Effect func(o *Object, script wire.ScriptType, intensity float32)
	Script func(o *Object, script space.ID)

	// Placed says that the server has put the player somewhere. Echoes of its own reports are not passed on.
	Placed func(at space.Position, why Cause)
	// Ordered says that the server has given the player a motion. Its stance, state and actions are already on the
	// player's animator, and Table.Steer carries out the rest.
	Ordered func(*wire.Movement)
}

// Cause is why the server placed the player.
type Cause uint8

// The causes.
const (
	Created Cause = iota
	Teleported
	Forced
)

// Table holds all the objects that a client knows of. It belongs to one goroutine.
type Table struct {
	Listener Listener
	// Refused counts the objects dropped because the table was full, and the invalid positions.
	Refused int
	// Audit, unless nil, hears what each message did. It must not change the table.
	Audit func(Finding)
	// Coarse moves distant objects only at every third tick, which would show if they were drawn.
	Coarse bool

	world  *world.World
	solids *physics.World

	byID      map[wire.ObjectID]*Object
	objects   []*Object // in order of creation
	due       []*Object // the memory that substep reuses
	freeSlots []Slot
	deferred  []deferredMessage

	playerID wire.ObjectID
	player   *Object        // nil until it is created
	at       space.Position // the player's, as the game draws it

	now           float64
	pending       float64                // the seconds since the latest tick of physics
	hasJustTicked bool                   // the latest substep was a tick
	latestStep    float64                // the seconds of the latest Step or Continue
	sincePhase    [distantPhases]float64 // the seconds since each phase of everyOtherTick was last due
	crowding      float32                // how many times farther objects count as being, for their rates
}

// New returns an empty table. It adds doors and creatures to solids, whose landblocks the caller streams.
func New(w *world.World, solids *physics.World) *Table {
	return &Table{world: w, solids: solids, byID: map[wire.ObjectID]*Object{}, crowding: 1}
}

// SetWorld follows a change of the land, whose collision the caller has replaced. The objects keep their models.
func (t *Table) SetWorld(w *world.World) {
	t.world = w
	for _, o := range t.objects {
		if o.body != nil {
			o.body.SetWorld(w)
		}
	}
}

// SetPlayer says which object is the player's own, as a PlayerCreate does.
func (t *Table) SetPlayer(id wire.ObjectID) {
	if id == t.playerID {
		return
	}
	if t.player != nil {
		t.remove(t.player, nil)
	}
	t.playerID = id
	if o := t.byID[id]; o != nil {
		t.markSeen(o)
		t.player = o
		o.resetPosition(o.reported, o.inWorld)
		t.notifyAll()
		t.notifyPlaced(o, Created)
	}
}

// Player returns the player's own object, or nil before it is created.
func (t *Table) Player() *Object { return t.player }

// Get returns an object, or nil.
func (t *Table) Get(id wire.ObjectID) *Object {
	if o := t.byID[id]; o != nil && !o.expired {
		return o
	}
	return nil
}

// All yields the objects in the order in which they were created.
func (t *Table) All() iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		for _, o := range t.objects {
			if !o.expired && !yield(o) {
				return
			}
		}
	}
}

// Clear forgets everything, as on logging off.
func (t *Table) Clear() {
	for len(t.objects) > 0 {
		t.remove(t.objects[len(t.objects)-1], nil)
	}
	t.deferred, t.playerID = nil, 0
}

func (t *Table) remove(o *Object, cause wire.Message) {
	t.audit(WasDeleted, o.ID, cause, nil, nil)
	t.callListener(t.Listener.Left, o)
	o.detach()
	for len(o.held) > 0 {
		o.held[0].detach()
	}
	o.resetPosition(o.reported, false)
	delete(t.byID, o.ID)
	i := slices.Index(t.objects, o)
	t.objects, t.freeSlots = slices.Delete(t.objects, i, i+1), append(t.freeSlots, o.slot)
	if t.player == o {
		t.player = nil
		t.notifyAll()
	}
}

func (t *Table) callListener(listener func(*Object), o *Object) {
	if listener != nil && !o.expired {
		listener(o)
	}
}

func (t *Table) notifyPlaced(o *Object, why Cause) {
	if o != t.player || !o.inWorld {
		return
	}
	o.order.pilot.Stop()
	t.at = o.reported
	if t.Listener.Placed != nil {
		t.Listener.Placed(o.reported, why)
	}
	if why != Forced {
		t.hideLeftBehind() // only now, since the listener loads the rooms that decide what is in sight
	}
}
