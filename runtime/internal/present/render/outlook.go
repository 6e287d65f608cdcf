//go:build cgo

package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/present/portals"
)

// site is a landblock's rooms in the frame being drawn.
type site struct {
	*interior
	block  space.Landblock
	offset mgl32.Vec3
	eye    portals.Eye
}

// outlook is what the eye can see in one frame. It knows no GL.
type outlook struct {
	sites             []site
	indoors, sealed   bool
	outside           portals.Rect // the part of the screen that shows the open air
	inView, inOutside frustum
	doors             []doorway // into the rooms of zoneBeyond
	exits             [indoorZones][]doorway
}

func newOutlook() outlook {
	const room = 512 // so that turning round allocates nothing
	return outlook{
		sites: make([]site, 0, (2*houseRadius+1)*(2*houseRadius+1)+1), doors: make([]doorway, 0, room),
		exits: [...][]doorway{make([]doorway, 0, room), make([]doorway, 0, room)},
	}
}

func (o *outlook) addSite(block, origin space.Landblock, in *interior, f *frame) {
	if len(in.rooms) == 0 {
		return
	}
	offset := space.Offset(origin, block)
	o.sites = append(o.sites, site{in, block, offset, portals.Eye{At: f.Eye.Vec3().Sub(offset), Projection: f.ViewProjection.Mul4(mgl32.Translate3D(offset.Elem()))}})
	for _, w := range in.walks {
		w.Reset()
	}
}

// find returns nil unless a cell is among the sites' rooms.
func (o *outlook) find(cell space.CellID) (*site, portals.RoomIndex) {
	for i := range o.sites {
		if s := &o.sites[i]; s.block == cell.Landblock() {
			if index, found := s.find(cell); found {
				return s, index
			}
		}
	}
	return nil, 0
}

// look works out what is seen from a cell, once the sites are added. From a room that has not loaded, nothing is.
func (o *outlook) look(cell space.CellID, q *queue, f *frame) {
	o.doors, o.exits[zoneHome], o.exits[zoneBeyond] = o.doors[:0], o.exits[zoneHome][:0], o.exits[zoneBeyond][:0]
	o.inView, o.outside = frustumOf(f.ViewProjection), portals.Screen()
	if q.fromAbove {
		o.indoors, o.sealed, o.inOutside = false, false, o.inView
		return
	}
	home, index := o.find(cell)
	if !cell.Indoors() {
		home, index = o.threshold()
	}
	o.indoors = cell.Indoors() || home != nil
	o.sealed = o.indoors && (home == nil || home.rooms[index].sealed)
	if o.indoors {
		o.outside = o.lookAround(home, index)
	}
	if o.outside.Empty() {
		return
	}
	o.inOutside = frustumOf(o.outside.Crop(f.ViewProjection))
	for i := range o.sites {
		s := &o.sites[i]
		walk := s.walks[zoneBeyond]
		for _, door := range s.doors {
			// The eye's own doorway is already looked through.
			if door.Contains(s.eye.At) || !s.isOpen(door, q) {
				continue
			}
			if walk.LookInto(&s.eye, door.Portal, o.outside) {
				s.admit(walk, door.visible)
			}
		}
		walk.Finish(&s.eye)
		o.doors, o.exits[zoneBeyond] = s.appendDoorways(o.doors, walk.Doors), s.appendDoorways(o.exits[zoneBeyond], walk.Exits)
	}
}

// isOpen reports whether a door's building is drawn at a level of detail that has doors.
func (s *site) isOpen(d door, q *queue) bool {
	if d.shell == nil {
		return true
	}
	line := d.shell.transform.apply(d.shell.kit.own.sortCentre).Sub(s.eye.At)
	viewer := q.viewer.Sub(s.offset)
	distance := q.levelDistance(&d.shell.transform, &line, cellDistance(&viewer, &d.shell.cellCentre))
	return d.shell.kit.hasDoorsAt(distance)
}

// admit keeps a walk to the rooms of a list of visible cells. Sketches leave those lists empty, and get every room.
func (s *site) admit(walk *portals.Traversal, visible []cache.CellNumber) {
	for _, number := range visible {
		if index, found := s.find(s.block.Cell(uint16(number))); found {
			walk.Allow(index)
		}
	}
}

// threshold returns the room in whose door an outdoor eye stands, if any. A door that is seen edge on covers no pixels.
func (o *outlook) threshold() (*site, portals.RoomIndex) {
	for i := range o.sites {
		for _, door := range o.sites[i].doors {
			if door.Contains(o.sites[i].eye.At) {
				return &o.sites[i], door.From
			}
		}
	}
	return nil, 0
}

func (o *outlook) lookAround(home *site, index portals.RoomIndex) portals.Rect {
	if home == nil {
		return portals.Rect{}
	}
	walk := home.walks[zoneHome]
	walk.Enter(index, portals.Screen())
	home.admit(walk, home.rooms[index].visible)
	// An eye that has flown into the rock sees the dungeon from outside.
	if r := &home.rooms[index]; r.sealed && home.eye.At.Sub(r.walls.bounds.centre).Len() > r.walls.bounds.radius {
		for i := range home.rooms {
			if r := &home.rooms[i]; r.sealed && o.inView.sees(r.walls.bounds, home.offset) {
				walk.Enter(portals.RoomIndex(i), portals.Screen())
			}
		}
	}
	outside := walk.Finish(&home.eye)
	o.exits[zoneHome] = home.appendDoorways(o.exits[zoneHome], walk.Exits)
	return outside
}

func (s *site) appendDoorways(doorways []doorway, openings []*portals.Portal) []doorway {
	for _, p := range openings {
		doorways = append(doorways, doorway{p, s.offset})
	}
	return doorways
}

// zoneSet has a bit for each zone.
type zoneSet uint8

func (set zoneSet) has(z zone) bool { return set>>z&1 != 0 }

// zonesOf returns the zones in which something in a cell is to be drawn, and its room if it has one. What is in the
// room next to a visible one may reach into that.
func (o *outlook) zonesOf(cell space.CellID, bounds sphere) (set zoneSet, s *site, index portals.RoomIndex) {
	if !o.inView.sees(bounds, mgl32.Vec3{}) {
		return 0, nil, 0
	}
	if !cell.Indoors() {
		if !o.outside.Empty() && o.inOutside.sees(bounds, mgl32.Vec3{}) {
			set = 1 << zoneOutside
		}
		return set, nil, 0
	}
	if s, index = o.find(cell); s == nil {
		return 0, nil, 0
	}
	for z, walk := range s.walks {
		seen := walk.Visible(index)
		for i := 0; i < len(s.portals[index]) && !seen; i++ {
			to := s.portals[index][i].To
			seen = to != portals.Outside && walk.Visible(to)
		}
		if seen {
			set |= 1 << z
		}
	}
	return set, s, index
}

// acrossDoorways returns the zones on both sides of the visible doorways in which something stands.
func (o *outlook) acrossDoorways(bounds sphere) (set zoneSet) {
	check := func(z zone, doorways []doorway) {
		for _, d := range doorways {
			if d.Touches(bounds.centre.Sub(d.offset), bounds.radius) {
				set |= 1<<z | 1<<zoneOutside
			}
		}
	}
	check(zoneHome, o.exits[zoneHome])
	check(zoneBeyond, o.exits[zoneBeyond])
	check(zoneBeyond, o.doors)
	return set
}
