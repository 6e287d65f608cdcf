package client

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
)

// ErrNoObject means that an action names an object that the client does not know.
var ErrNoObject = errors.New("there is no object")

// Kind is what an object is.
type Kind string

// The kinds of object.
const (
	KindPlayer    Kind = "player"
	KindCreature  Kind = "creature" // a monster or a townsman
	KindDoor      Kind = "door"
	KindPortal    Kind = "portal"
	KindLifestone Kind = "lifestone"
	KindCorpse    Kind = "corpse"
	KindOther     Kind = "other"
)

// Object is something in the world that a player could select, other than the player itself, at one moment.
type Object struct {
	ID         wire.ObjectID
	Name       string // without control characters
	Kind       Kind   `help:"player, creature, door, portal, lifestone, corpse or other"`
	Class      uint32 `help:"the server's weenie class id"` // the server's weenie class id
	Position   space.Position
	Attackable bool
	Dead       bool
	Open       bool `help:"of a door"` // of a door
	Vendor     bool

	Color   RadarColor `help:"of its name and its mark on the radar"`
	OnRadar bool
	Shape   RadarShape `help:"of its mark on the radar"`
}

// ObjectAppeared tells of an object that has come into sight.
type ObjectAppeared struct{ Object }

// ObjectMoved comes for each half metre that an object goes, at most once a tick, and when it comes to rest.
type ObjectMoved struct{ Object }

// ObjectChanged tells of a change in anything but an object's position.
type ObjectChanged struct{ Object }

// ObjectLeft tells of an object that is gone, as it was last told of.
type ObjectLeft struct{ Object }

// EventName implements Event.
func (ObjectAppeared) EventName() string { return "object_appeared" }

// EventName implements Event.
func (ObjectMoved) EventName() string { return "object_moved" }

// EventName implements Event.
func (ObjectChanged) EventName() string { return "object_changed" }

// EventName implements Event.
func (ObjectLeft) EventName() string { return "object_left" }

func (o Object) text() string {
	kind := string(o.Kind)
	if o.Dead {
		kind += ", dead"
	} else if o.Open {
		kind += ", open"
	}
	return fmt.Sprintf("%v %s (%s) at %s", o.ID, o.Name, kind, positionText(o.Position))
}

// Objects returns all that have appeared and not left, as they are now, the nearest first.
func (c *Client) Objects() []Object { return c.FindObjects(ObjectSearch{}) }

// AppendObjects appends the Objects in the order in which they appeared. It suits a caller that asks in every frame,
// since it neither sorts nor needs new memory.
func (c *Client) AppendObjects(list []Object) []Object {
	for _, t := range c.objects.inOrder {
		list = append(list, t.published)
		list[len(list)-1].Position = t.source.Position()
	}
	return list
}

// ObjectSearch chooses objects. The zero value chooses all.
type ObjectSearch struct {
	Kind   Kind    `api:",option" help:"player, creature, door, portal, lifestone, corpse or other; by default any"`
	Within float32 `api:",option" help:"metres from the player; by default any"`
}

// FindObjects returns those of the Objects that match, the nearest first.
func (c *Client) FindObjects(s ObjectSearch) []Object {
	// Bots ask at every tick, so what is sorted is plain numbers: the distance's bits, and below them the id.
	keys, here := make([]uint64, 0, len(c.objects.inOrder)), c.body.Position()
	for _, t := range c.objects.inOrder {
		if s.Kind != "" && t.published.Kind != s.Kind {
			continue
		}
		if distance := Distance(here, t.source.Position()); s.Within == 0 || distance <= s.Within {
			keys = append(keys, uint64(math.Float32bits(distance))<<32|uint64(t.published.ID))
		}
	}
	slices.Sort(keys)
	found := make([]Object, len(keys))
	for i, key := range keys {
		found[i] = c.objects.tracked[wire.ObjectID(key)].now()
	}
	return found
}

// Object returns one of the Objects, or false.
func (c *Client) Object(id wire.ObjectID) (Object, bool) {
	if t := c.objects.tracked[id]; t != nil {
		return t.now(), true
	}
	return Object{}, false
}

// findObject returns one of the Objects as the table has it.
func (c *Client) findObject(id wire.ObjectID) (*entity.Object, error) {
	if t := c.objects.tracked[id]; t != nil {
		return t.source, nil
	}
	return nil, fmt.Errorf("%w %v; it may have left", ErrNoObject, id)
}

// objects passes messages to the table, and turns what the table reports into events.
type objects struct {
	base
	tracked map[wire.ObjectID]*trackedObject
	inOrder []*trackedObject // as they appeared
}

// trackedObject is an object that has appeared.
type trackedObject struct {
	source    *entity.Object
	published Object
	sampled   space.Position // at the latest tick
}

func (t *trackedObject) now() Object {
	o := t.published
	o.Position = t.source.Position()
	return o
}

func (f *objects) listener() entity.Listener {
	c := f.c
	return entity.Listener{
		Appeared: f.update, Changed: f.update, Left: f.remove, Placed: c.arrival.placed,
		Sound: func(o *entity.Object, sound wire.SoundType, volume float32) {
			c.addCue(o, &wire.Sound{Object: o.ID, Type: sound, Volume: volume})
		},
		Effect: func(o *entity.Object, script wire.ScriptType, intensity float32) {
			c.addCue(o, &wire.PlayEffect{Object: o.ID, Type: script, Intensity: intensity})
		},
		Script: func(o *entity.Object, script space.ID) { c.addCue(o, &wire.PlayScriptID{Object: o.ID, Script: script}) },
	}
}

func (f *objects) received(m wire.Message) { f.c.fail(f.c.table.Apply(m)) }

func (f *objects) reset() {
	for len(f.inOrder) > 0 {
		f.remove(f.inOrder[0].source)
	}
	f.c.table.Clear()
}

func (f *objects) publish() {
	for o := range f.c.table.All() {
		f.update(o)
	}
}

func (f *objects) appendPresent(events []Event) []Event {
	for _, t := range f.inOrder {
		events = append(events, ObjectAppeared{t.published})
	}
	return events
}

func (f *objects) update(o *entity.Object) {
	c, t := f.c, f.tracked[o.ID]
	selectable := o.Shown() && o.Weenie.Flags&wire.DescriptionUIHidden == 0 && o.Physics.State&wire.StateMissile == 0
	if !selectable || !c.isLive() || o == c.table.Player() {
		f.remove(o)
		f.followPlayer(o)
		return
	}
	now := describeObject(o)
	now.Shape = c.radarShapeOf(o)
	if c.fellowship.find(o.ID) != nil && o.Weenie.RadarColor == 0 {
		now.Color = RadarBrightGreen
	}
	switch {
	case t == nil:
		t = &trackedObject{source: o, published: now, sampled: now.Position}
		f.tracked[o.ID], f.inOrder = t, append(f.inOrder, t)
		c.emit(ObjectAppeared{now})
		c.portals.see(o)
	case now != t.now():
		t.published = now
		c.emit(ObjectChanged{now})
		c.selection.publish()
	}
}

// followPlayer describes the others anew if the player has changed, since their marks depend on it.
func (f *objects) followPlayer(changed *entity.Object) {
	if changed != f.c.table.Player() {
		return
	}
	for _, t := range slices.Clone(f.inOrder) {
		if t.source.IsPlayer() && t.source != changed {
			f.update(t.source)
		}
	}
}

func (f *objects) remove(o *entity.Object) {
	t := f.tracked[o.ID]
	if t == nil {
		return
	}
	f.c.selection.forget(o.ID)
	delete(f.tracked, o.ID)
	i := slices.Index(f.inOrder, t)
	f.inOrder = slices.Delete(f.inOrder, i, i+1)
	f.c.emit(ObjectLeft{t.published})
}

func (f *objects) publishMoves() {
	const stride, nudge, turn = 0.5, 0.01, 1 // metres and degrees
	for _, t := range f.inOrder {
		if t.source.IsBehind() { // or it would seem to have come to rest
			continue
		}
		at, was := t.source.Position(), t.published.Position
		resting := at == t.sampled
		t.sampled = at
		if at == was {
			continue
		}
		gone := Distance(was, at)
		if gone >= stride || resting && (gone >= nudge || degreesBetween(was, at) >= turn) {
			t.published.Position = at
			f.c.emit(ObjectMoved{t.published})
		}
	}
}

func degreesBetween(a, b space.Position) float64 {
	return math.Abs(math.Remainder(b.Heading()-a.Heading(), 360))
}

func describeObject(o *entity.Object) Object {
	return Object{
		ID: o.ID, Name: chat.OneLine(o.Name()), Kind: kindOf(o), Class: o.Weenie.Class, Position: o.Position(),
		Attackable: o.IsAttackable(), Dead: o.IsDead(), Open: o.IsDoor() && o.Physics.State&wire.StateEthereal != 0,
		Vendor: o.Weenie.Flags&wire.DescriptionVendor != 0, Color: radarColorOf(o), OnRadar: o.Weenie.RadarBehavior > wire.RadarShowNever,
	}
}

func kindOf(o *entity.Object) Kind {
	switch {
	case o.IsPlayer():
		return KindPlayer
	case o.IsCorpse():
		return KindCorpse
	case o.IsCreature():
		return KindCreature
	case o.IsDoor():
		return KindDoor
	case o.IsPortal():
		return KindPortal
	case o.IsLifestone():
		return KindLifestone
	}
	return KindOther
}

func askObjects(c *Client, s ObjectSearch) ([]Object, error) {
	kinds := []Kind{"", KindPlayer, KindCreature, KindDoor, KindPortal, KindLifestone, KindCorpse, KindOther}
	if !slices.Contains(kinds, s.Kind) {
		return nil, invalid("the kinds of object are %v, not %.20q", kinds[1:], s.Kind)
	}
	return c.FindObjects(s), nil
}

func objectsAPI() []Entry {
	type one struct{ Object wire.ObjectID }
	return []Entry{
		event("Something that the player could select has come into sight.", ObjectAppeared.text),
		event("Anything but an object's position has changed.", ObjectChanged.text),
		event("An object is gone, or out of sight.", ObjectLeft.text),
		event("An object has gone half a metre, or has come to rest.", ObjectMoved.text),
		query("objects", "The objects in sight, the nearest first.", askObjects),
		query("object", "An object as it is now, or nothing.", func(c *Client, a one) (*Object, error) {
			if o, found := c.Object(a.Object); found {
				return &o, nil
			}
			return nil, nil
		}),
	}
}
