package edits

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
)

// objectList is where an object is listed: in a room, or outdoors if that is nil.
type objectList struct {
	block *landblock
	room  *record.EnvCell
}

func (h objectList) objects() *[]record.Stab {
	if h.room != nil {
		return &h.room.StaticObjects
	}
	return &h.block.info.Objects
}

func (h objectList) add(object record.Stab) {
	*h.objects() = append(*h.objects(), object)
	if h.room != nil {
		h.room.Flags |= record.CellHasStaticObjects
	}
}

// object is one of the objects in a list.
type object struct {
	objectList
	index int
}

func (o object) stab() *record.Stab { return &(*o.objects())[o.index] }

func (o object) position() space.Position {
	frame := o.stab().Frame
	if o.room != nil {
		return space.Position{Cell: o.block.id.Cell(uint16(o.room.ID)), Frame: frame}
	}
	return space.Position{Cell: o.block.id.CellAt(frame.Origin[0], frame.Origin[1]), Frame: frame}
}

func (o object) String() string { return fmt.Sprintf("%v at %s", o.stab().ID, describe(o.position())) }

func (o object) remove() {
	*o.objects() = slices.Delete(*o.objects(), o.index, o.index+1)
	if o.room != nil && len(o.room.StaticObjects) == 0 {
		o.room.Flags &^= record.CellHasStaticObjects
	}
}

func (e *editor) placeObject(t *table, at place) error {
	model := t.id("model")
	if t.err != nil {
		return t.err
	}
	measured, err := e.modelInfoOf(model)
	if err != nil {
		return t.errorAt("model", err)
	}
	if measured.hasOpenings {
		e.warn(`%v is a building's shell, and as an object it has no rooms; write building = "%[1]v" to get them`, model)
	}
	h, frame, err := e.findObjectList(at, false)
	if err != nil {
		return t.errorAt("at", err)
	}
	h.add(record.Stab{ID: model, Frame: frame})
	return nil
}

func (e *editor) moveObject(t *table, c moveSpec) error {
	o, err := e.findObject(t)
	if err != nil {
		return err
	}
	to, err := e.destination(o.position(), c)
	if err != nil {
		return t.errorAt(c.key, err)
	}
	h, frame := o.objectList, to.Frame
	if c.to != nil || c.by != (mgl32.Vec3{}) {
		if h, frame, err = e.findObjectList(to, c.to == nil); err != nil {
			return t.errorAt(c.key, err)
		}
	}
	o.stab().Frame = frame
	if h != o.objectList {
		h.add(*o.stab())
		o.remove()
	}
	return nil
}

func (e *editor) removeObject(t *table) error {
	o, err := e.findObject(t)
	if err == nil {
		o.remove()
	}
	return err
}

// findObjectList returns where an object at a place is listed, and its frame there. The game draws an object from
// inside a building only if a room lists it, so a place outdoors that lies in a room counts as that room's.
func (e *editor) findObjectList(at place, mayLeaveRooms bool) (objectList, space.Frame, error) {
	if at.Cell.Indoors() {
		b, err := e.landblockWithRooms(at.Cell.Landblock())
		if err != nil {
			return objectList{}, at.Frame, err
		}
		named := b.rooms[uint16(at.Cell)]
		if named == nil {
			return objectList{}, at.Frame, fmt.Errorf("there is no room %v; 'acbake show cells %v' lists them", at.Cell, b.id)
		}
		room, frame, err := e.findRoom(b, named, at)
		if err != nil || room != nil {
			return objectList{b, room}, frame, err
		}
		if !mayLeaveRooms || named.Flags&record.CellSeenOutside == 0 {
			return objectList{}, frame, fmt.Errorf("%s lies in no room, or has no floor under it; stand there and copy what /loc says", describe(at.Position))
		}
	}
	b, position, err := e.outdoors(at)
	if err != nil {
		return objectList{}, at.Frame, err
	}
	room, err := e.roomHolding(b, position.Origin, record.CellSeenOutside)
	if err != nil || room == nil || at.hasHeight {
		return objectList{b, room}, position.Frame, err
	}
	shape, err := e.shapeOf(room)
	if floor, found := floorOf(room, shape, position.Origin); found {
		position.Origin[2] = floor
	}
	return objectList{b, room}, position.Frame, err
}

// How near to an object a place must be, in metres.
const (
	objectReach      = 1
	objectReachModel = 5    // if the model is given too
	objectTie        = 0.05 // two objects whose distances differ by less cannot be told apart
)

// findObject returns the object that the keys object and model name.
func (e *editor) findObject(t *table) (object, error) {
	at, reach, model := t.place("object"), float32(objectReach), space.ID(0)
	if t.has("model") {
		reach, model = objectReachModel, t.id("model")
	}
	if t.err != nil {
		return object{}, t.err
	}
	near, err := e.objectsAround(at.Cell.Landblock())
	if err != nil {
		return object{}, err
	}
	near = slices.DeleteFunc(near, func(o object) bool { return model != 0 && o.stab().ID != model })
	slices.SortStableFunc(near, func(a, b object) int { return cmp.Compare(at.distanceTo(a.position()), at.distanceTo(b.position())) })
	switch {
	case len(near) == 0 || at.distanceTo(near[0].position()) == infinitelyFar:
		err = errors.New("no such object is there; 'acbake show objects' and 'acbake show cells' list them, and scenery changes with [[paint]]")
	case at.distanceTo(near[0].position()) > reach:
		err = fmt.Errorf("no such object is within %v m, and the nearest is %v; scenery changes with [[paint]]", reach, near[0])
	case len(near) > 1 && *near[0].stab() != *near[1].stab() && at.distanceTo(near[1].position())-at.distanceTo(near[0].position()) < objectTie:
		err = fmt.Errorf("this could be %v or %v; give its exact place, or add model = \"%v\"", near[0], near[1], near[0].stab().ID)
	default:
		return near[0], nil
	}
	return object{}, t.errorAt("object", err)
}

// objectsAround lists the objects outdoors in and around a landblock, and those in its rooms.
func (e *editor) objectsAround(id space.Landblock) (objects []object, err error) {
	blocks, err := e.landblocksAround(id)
	if err != nil {
		return nil, err
	}
	middle, err := e.landblockWithRooms(id)
	if err != nil {
		return nil, err
	}
	var lists []objectList
	for _, b := range blocks {
		lists = append(lists, objectList{block: b})
	}
	for _, number := range middle.roomNumbers() {
		lists = append(lists, objectList{middle, middle.rooms[number]})
	}
	for _, h := range lists {
		for i := range *h.objects() {
			objects = append(objects, object{h, i})
		}
	}
	return objects, nil
}
