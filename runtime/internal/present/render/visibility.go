//go:build cgo

package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/present/portals"
)

// interiorView is an interior as the current frame sees it.
type interiorView struct {
	*interior
	block  space.Landblock
	offset mgl32.Vec3
	eye    portals.Eye
}

// visibility is the result of frustum and portal culling for one frame. It makes no GL calls.
type visibility struct {
	interiors                   []interiorView
	indoors, sealed             bool
	outside                     portals.Rect // the part of the screen that shows the outdoors
	viewFrustum, outsideFrustum frustum
	doors                       []doorway // into the rooms of zoneFarRooms
	exits                       [indoorZones][]doorway
}

func newVisibility() visibility {
	const capacity = 512 // so that turning round allocates nothing
	return visibility{
		interiors: make([]interiorView, 0, (2*houseRadius+1)*(2*houseRadius+1)+1), doors: make([]doorway, 0, capacity),
		exits: [...][]doorway{make([]doorway, 0, capacity), make([]doorway, 0, capacity)},
	}
}

func (o *visibility) addInterior(block, origin space.Landblock, in *interior, f *frameUniforms) {
	if len(in.rooms) == 0 {
		return
	}
	offset := space.Offset(origin, block)
	o.interiors = append(o.interiors, interiorView{in, block, offset, portals.Eye{At: f.Eye.Vec3().Sub(offset), Projection: f.ViewProjection.Mul4(mgl32.Translate3D(offset.Elem()))}})
	for _, w := range in.traversals {
		w.Reset()
	}
}

// find returns the interior and the room of a cell, or nil if this frame has no such room.
func (o *visibility) find(cell space.CellID) (*interiorView, portals.RoomIndex) {
	for i := range o.interiors {
		if s := &o.interiors[i]; s.block == cell.Landblock() {
			if index, found := s.find(cell); found {
				return s, index
			}
		}
	}
	return nil, 0
}

// compute finds what is visible from the eye's cell. Add the interiors first. Nothing is visible from a room that has
// not loaded.
func (o *visibility) compute(cell space.CellID, q *queue, f *frameUniforms) {
	o.doors, o.exits[zoneEyeRooms], o.exits[zoneFarRooms] = o.doors[:0], o.exits[zoneEyeRooms][:0], o.exits[zoneFarRooms][:0]
	o.viewFrustum, o.outside = frustumOf(f.ViewProjection), portals.Screen()
	if q.overhead {
		o.indoors, o.sealed, o.outsideFrustum = false, false, o.viewFrustum
		return
	}
	eyeInterior, index := o.find(cell)
	if !cell.Indoors() {
		eyeInterior, index = o.roomAtDoorway()
	}
	o.indoors = cell.Indoors() || eyeInterior != nil
	o.sealed = o.indoors && (eyeInterior == nil || eyeInterior.rooms[index].sealed)
	if o.indoors {
		o.outside = o.traverseFromEye(eyeInterior, index)
	}
	if o.outside.Empty() {
		return
	}
	o.outsideFrustum = frustumOf(o.outside.Crop(f.ViewProjection))
	for i := range o.interiors {
		s := &o.interiors[i]
		traversal := s.traversals[zoneFarRooms]
		for _, door := range s.doors {
			// The traversal from the eye has already gone through the doorway that the eye stands in.
			if door.Contains(s.eye.At) || !s.isOpen(door, q) {
				continue
			}
			if traversal.LookInto(&s.eye, door.Portal, o.outside) {
				s.allowVisibleCells(traversal, door.visible)
			}
		}
		traversal.Finish(&s.eye)
		o.doors, o.exits[zoneFarRooms] = s.appendDoorways(o.doors, traversal.Doors), s.appendDoorways(o.exits[zoneFarRooms], traversal.Exits)
	}
}

// isOpen reports whether a door's building is drawn at a level of detail that has doors.
func (s *interiorView) isOpen(d door, q *queue) bool {
	if d.shell == nil {
		return true
	}
	line := d.shell.transform.apply(d.shell.model.baseMesh.sortCentre).Sub(s.eye.At)
	viewer := q.viewer.Sub(s.offset)
	distance := q.lodDistance(&d.shell.transform, &line, cellDistance(&viewer, &d.shell.cellCentre))
	return d.shell.model.hasDoorsAt(distance)
}

// allowVisibleCells restricts a traversal to a list of visible cells. An empty list, as in a world made from a sketch,
// allows every room.
func (s *interiorView) allowVisibleCells(traversal *portals.Traversal, visible []cache.CellNumber) {
	for _, number := range visible {
		if index, found := s.find(s.block.Cell(uint16(number))); found {
			traversal.Allow(index)
		}
	}
}

// roomAtDoorway returns the room in whose doorway an outdoor eye stands, if any. Seen edge on, the doorway covers no
// pixels, so the traversal has to start inside.
func (o *visibility) roomAtDoorway() (*interiorView, portals.RoomIndex) {
	for i := range o.interiors {
		for _, door := range o.interiors[i].doors {
			if door.Contains(o.interiors[i].eye.At) {
				return &o.interiors[i], door.From
			}
		}
	}
	return nil, 0
}

func (o *visibility) traverseFromEye(eyeInterior *interiorView, index portals.RoomIndex) portals.Rect {
	if eyeInterior == nil {
		return portals.Rect{}
	}
	traversal := eyeInterior.traversals[zoneEyeRooms]
	traversal.Enter(index, portals.Screen())
	eyeInterior.allowVisibleCells(traversal, eyeInterior.rooms[index].visible)
	// An eye that has flown into the rock sees the dungeon from outside.
	if r := &eyeInterior.rooms[index]; r.sealed && eyeInterior.eye.At.Sub(r.walls.bounds.centre).Len() > r.walls.bounds.radius {
		for i := range eyeInterior.rooms {
			if r := &eyeInterior.rooms[i]; r.sealed && o.viewFrustum.intersects(r.walls.bounds, eyeInterior.offset) {
				traversal.Enter(portals.RoomIndex(i), portals.Screen())
			}
		}
	}
	outside := traversal.Finish(&eyeInterior.eye)
	o.exits[zoneEyeRooms] = eyeInterior.appendDoorways(o.exits[zoneEyeRooms], traversal.Exits)
	return outside
}

func (s *interiorView) appendDoorways(doorways []doorway, openings []*portals.Portal) []doorway {
	for _, p := range openings {
		doorways = append(doorways, doorway{p, s.offset})
	}
	return doorways
}

// zoneSet has a bit for each zone.
type zoneSet uint8

func (set zoneSet) has(z zone) bool { return set>>z&1 != 0 }

// zonesOf returns the zones in which to draw a sphere in a cell, and the cell's room if it is indoors. An object in a
// room next to a visible one is drawn too, since it may reach through the portal.
func (o *visibility) zonesOf(cell space.CellID, bounds sphere) (set zoneSet, s *interiorView, index portals.RoomIndex) {
	if !o.viewFrustum.intersects(bounds, mgl32.Vec3{}) {
		return 0, nil, 0
	}
	if !cell.Indoors() {
		if !o.outside.Empty() && o.outsideFrustum.intersects(bounds, mgl32.Vec3{}) {
			set = 1 << zoneOutside
		}
		return set, nil, 0
	}
	if s, index = o.find(cell); s == nil {
		return 0, nil, 0
	}
	for z, traversal := range s.traversals {
		seen := traversal.Visible(index)
		for i := 0; i < len(s.portals[index]) && !seen; i++ {
			to := s.portals[index][i].To
			seen = to != portals.Outside && traversal.Visible(to)
		}
		if seen {
			set |= 1 << z
		}
	}
	return set, s, index
}

// acrossDoorways returns the zones on both sides of each visible doorway that a sphere touches.
func (o *visibility) acrossDoorways(bounds sphere) (set zoneSet) {
	check := func(z zone, doorways []doorway) {
		for _, d := range doorways {
			if d.Touches(bounds.centre.Sub(d.offset), bounds.radius) {
				set |= 1<<z | 1<<zoneOutside
			}
		}
	}
	check(zoneEyeRooms, o.exits[zoneEyeRooms])
	check(zoneFarRooms, o.exits[zoneFarRooms])
	check(zoneFarRooms, o.doors)
	return set
}
