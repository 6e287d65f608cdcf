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

func (v *visibility) addInterior(block, origin space.Landblock, in *interior, f *frameUniforms) {
	if len(in.rooms) == 0 {
		return
	}
	offset := space.Offset(origin, block)
	v.interiors = append(v.interiors, interiorView{in, block, offset, portals.Eye{At: f.Eye.Vec3().Sub(offset), Projection: f.ViewProjection.Mul4(mgl32.Translate3D(offset.Elem()))}})
	for _, w := range in.traversals {
		w.Reset()
	}
}

// find returns the interior and the room of a cell, or nil if this frame has no such room.
func (v *visibility) find(cell space.CellID) (*interiorView, portals.RoomIndex) {
	for i := range v.interiors {
		if view := &v.interiors[i]; view.block == cell.Landblock() {
			if index, found := view.find(cell); found {
				return view, index
			}
		}
	}
	return nil, 0
}

// compute finds what is visible from the eye's cell. Add the interiors first. Nothing is visible from a room that has
// not loaded.
func (v *visibility) compute(cell space.CellID, q *queue, f *frameUniforms) {
	v.doors, v.exits[zoneEyeRooms], v.exits[zoneFarRooms] = v.doors[:0], v.exits[zoneEyeRooms][:0], v.exits[zoneFarRooms][:0]
	v.viewFrustum, v.outside = frustumOf(f.ViewProjection), portals.Screen()
	if q.overhead {
		v.indoors, v.sealed, v.outsideFrustum = false, false, v.viewFrustum
		return
	}
	eyeInterior, index := v.find(cell)
	if !cell.Indoors() {
		eyeInterior, index = v.roomAtDoorway()
	}
	v.indoors = cell.Indoors() || eyeInterior != nil
	v.sealed = v.indoors && (eyeInterior == nil || eyeInterior.rooms[index].sealed)
	if v.indoors {
		v.outside = v.traverseFromEye(eyeInterior, index)
	}
	if v.outside.Empty() {
		return
	}
	v.outsideFrustum = frustumOf(v.outside.Crop(f.ViewProjection))
	for i := range v.interiors {
		view := &v.interiors[i]
		traversal := view.traversals[zoneFarRooms]
		for _, door := range view.doors {
			// The traversal from the eye has already gone through the doorway that the eye stands in.
			if door.Contains(view.eye.At) || !view.isOpen(door, q) {
				continue
			}
			if traversal.LookInto(&view.eye, door.Portal, v.outside) {
				view.allowVisibleCells(traversal, door.visible)
			}
		}
		traversal.Finish(&view.eye)
		v.doors, v.exits[zoneFarRooms] = view.appendDoorways(v.doors, traversal.Doors), view.appendDoorways(v.exits[zoneFarRooms], traversal.Exits)
	}
}

// isOpen reports whether a door's building is drawn at a level of detail that has doors.
func (view *interiorView) isOpen(d door, q *queue) bool {
	if d.shell == nil {
		return true
	}
	line := d.shell.transform.lineFrom(&view.eye.At, &d.shell.model.baseMesh.sortCentre)
	viewer := q.viewer.sub(vectorOf(&view.offset))
	distance := q.lodDistance(&d.shell.transform, line, cellDistance(viewer, d.shell.cellCentre))
	return d.shell.model.hasDoorsAt(distance)
}

// allowVisibleCells restricts a traversal to a list of visible cells. An empty list, as in a world made from a sketch,
// allows every room.
func (view *interiorView) allowVisibleCells(traversal *portals.Traversal, visible []cache.CellNumber) {
	for _, number := range visible {
		if index, found := view.find(view.block.Cell(uint16(number))); found {
			traversal.Allow(index)
		}
	}
}

// roomAtDoorway returns the room in whose doorway an outdoor eye stands, if any. Seen edge on, the doorway covers no
// pixels, so the traversal has to start inside.
func (v *visibility) roomAtDoorway() (*interiorView, portals.RoomIndex) {
	for i := range v.interiors {
		for _, door := range v.interiors[i].doors {
			if door.Contains(v.interiors[i].eye.At) {
				return &v.interiors[i], door.From
			}
		}
	}
	return nil, 0
}

func (v *visibility) traverseFromEye(eyeInterior *interiorView, index portals.RoomIndex) portals.Rect {
	if eyeInterior == nil {
		return portals.Rect{}
	}
	traversal := eyeInterior.traversals[zoneEyeRooms]
	traversal.Enter(index, portals.Screen())
	eyeInterior.allowVisibleCells(traversal, eyeInterior.rooms[index].visible)
	// An eye that has flown into the rock sees the dungeon from outside.
	if r := &eyeInterior.rooms[index]; r.sealed && eyeInterior.eye.At.Sub(r.walls.bounds.centre).Len() > r.walls.bounds.radius {
		for i := range eyeInterior.rooms {
			if r := &eyeInterior.rooms[i]; r.sealed && v.viewFrustum.intersects(r.walls.bounds, eyeInterior.offset) {
				traversal.Enter(portals.RoomIndex(i), portals.Screen())
			}
		}
	}
	outside := traversal.Finish(&eyeInterior.eye)
	v.exits[zoneEyeRooms] = eyeInterior.appendDoorways(v.exits[zoneEyeRooms], traversal.Exits)
	return outside
}

func (view *interiorView) appendDoorways(doorways []doorway, openings []*portals.Portal) []doorway {
	for _, p := range openings {
		doorways = append(doorways, doorway{p, view.offset})
	}
	return doorways
}

// zoneSet has a bit for each zone.
type zoneSet uint8

func (set zoneSet) has(z zone) bool { return set>>z&1 != 0 }

// zonesOf returns the zones in which to draw a sphere in a cell, and the cell's room if it is indoors. An object in a
// room next to a visible one is drawn too, since it may reach through the portal.
func (v *visibility) zonesOf(cell space.CellID, bounds sphere) (set zoneSet, view *interiorView, index portals.RoomIndex) {
	if !v.viewFrustum.intersects(bounds, mgl32.Vec3{}) {
		return 0, nil, 0
	}
	if !cell.Indoors() {
		if !v.indoors || !v.outside.Empty() && v.outsideFrustum.intersects(bounds, mgl32.Vec3{}) {
			set = 1 << zoneOutside
		}
		return set, nil, 0
	}
	if view, index = v.find(cell); view == nil {
		return 0, nil, 0
	}
	for z, traversal := range view.traversals {
		seen := traversal.Visible(index)
		for i := 0; i < len(view.portals[index]) && !seen; i++ {
			to := view.portals[index][i].To
			seen = to != portals.Outside && traversal.Visible(to)
		}
		if seen {
			set |= 1 << z
		}
	}
	return set, view, index
}

// acrossDoorways returns the zones on both sides of each visible doorway that a sphere touches.
func (v *visibility) acrossDoorways(bounds sphere) (set zoneSet) {
	centre := vectorOf(&bounds.centre)
	check := func(z zone, doorways []doorway) {
		for i := range doorways {
			d := &doorways[i]
			if d.Touches(centre.sub(vectorOf(&d.offset)).array(), bounds.radius) {
				set |= 1<<z | 1<<zoneOutside
			}
		}
	}
	check(zoneEyeRooms, v.exits[zoneEyeRooms])
	check(zoneFarRooms, v.exits[zoneFarRooms])
	check(zoneFarRooms, v.doors)
	return set
}
