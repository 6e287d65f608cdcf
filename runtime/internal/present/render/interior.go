//go:build cgo

package render

import (
	"cmp"
	"maps"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/present/portals"
)

// interior is the rooms of one landblock. Its static batch holds the objects in them.
type interior struct {
	*staticBatch
	rooms         []room         // in the order of their ids
	ids           []space.CellID // of the rooms, for a search that reads little memory
	portals       [][]portals.Portal
	doors         []door
	lights        []light
	instanceRooms []portals.RoomIndex // the room of each instance

	traversals [indoorZones]*portals.Traversal
	queuedIn   []uint32 // for each instance, the traversalID at which it was last queued
}

type room struct {
	id        space.CellID
	sealed    bool // the outdoors cannot be seen from it
	walls     instance
	visible   []cache.CellNumber // the other rooms that can be seen from it
	instances []int32            // those that stand in it, or reach into it
	lights    []int32            // those that reach it, the nearest first
}

// sees reports whether a cell of the same landblock is the room, or is among those that can be seen from it.
func (r *room) sees(cell space.CellID) bool {
	return cell == r.id || slices.Contains(r.visible, cache.CellNumber(cell))
}

// door is a portal through which a building is entered.
type door struct {
	*portals.Portal
	shell   *instance          // the building's first part, or nil
	visible []cache.CellNumber // the rooms that can be seen through it
}

// find returns false if the interior lacks the cell.
func (in *interior) find(id space.CellID) (portals.RoomIndex, bool) {
	i, found := slices.BinarySearch(in.ids, id)
	return portals.RoomIndex(i), found
}

// interiorLoader loads all of a landblock's rooms, or only those that can be seen from outside. Most of the world's
// rooms are in dungeons, which a player on the surface does not need.
type interiorLoader struct {
	assets   *assets
	backlog  *backlog
	allRooms bool
}

func (l interiorLoader) Load(block space.Landblock) (*interior, error) {
	in := new(interior)
	_, err := l.backlog.load(l.assets, func(batch *staticBatch) error {
		in.staticBatch = batch
		return in.load(block, l.allRooms)
	})
	return in, err
}

func (l interiorLoader) Activate(_ space.Landblock, in *interior) {
	in.upload()
	l.backlog.release(in.staticBatch)
}

func (l interiorLoader) Unload(_ space.Landblock, in *interior) {
	in.release()
	l.backlog.release(in.staticBatch)
}

func (in *interior) load(block space.Landblock, allRooms bool) error {
	objects, err := cache.Lookup[cache.Objects](in.assets.cache, block)
	if err != nil {
		return err
	}
	objects = cmp.Or(objects, new(cache.Objects))
	if !allRooms && len(objects.Buildings) == 0 {
		return nil
	}
	baked, err := cache.Lookup[cache.Cells](in.assets.cache, block)
	if baked == nil {
		return err
	}
	seenInto := roomsSeenInto(objects.Buildings)
	cells := slices.DeleteFunc(baked.Cells, func(c cache.Cell) bool {
		return !allRooms && c.Flags&cache.CellSeenOutside == 0 && !seenInto[cache.CellNumber(c.ID)]
	})
	if err := in.build(baked, cells); err != nil {
		return err
	}
	for i := range objects.Buildings {
		if err := in.addDoors(block, &objects.Buildings[i]); err != nil {
			return err
		}
	}
	return nil
}

func roomsSeenInto(buildings []cache.Building) map[cache.CellNumber]bool {
	seen := map[cache.CellNumber]bool{}
	for _, b := range buildings {
		for _, p := range b.Portals {
			seen[p.Cell] = true
			for _, cell := range p.Visible {
				seen[cell] = true
			}
		}
	}
	return seen
}

// addDoors adds the portals to the outdoors of every room that a building's portals lead into.
func (in *interior) addDoors(block space.Landblock, b *cache.Building) error {
	if len(b.Portals) == 0 {
		return nil
	}
	shell, err := in.shellOf(b)
	if err != nil {
		return err
	}
	visibleFrom := map[cache.CellNumber][]cache.CellNumber{}
	for _, p := range b.Portals {
		visibleFrom[p.Cell] = append(visibleFrom[p.Cell], p.Visible...)
	}
	for _, entered := range slices.Sorted(maps.Keys(visibleFrom)) {
		index, found := in.find(block.Cell(uint16(entered)))
		if !found {
			continue
		}
		visible := slices.Compact(slices.Sorted(slices.Values(visibleFrom[entered])))
		for i := range in.portals[index] {
			if p := &in.portals[index][i]; p.To == portals.Outside {
				in.doors = append(in.doors, door{p, shell, visible})
			}
		}
	}
	return nil
}

// shellOf returns a building's first part, whose level of detail decides from how far its doors can be seen through.
func (in *interior) shellOf(b *cache.Building) (*instance, error) {
	setup, err := in.setup(b.Model)
	if err != nil || len(setup.Parts) == 0 {
		return nil, err
	}
	part := setup.Parts[0]
	mdl, err := in.acquire(modelKey{meshKey: meshKey{id: part.Model}, shell: true}, nil)
	if err != nil {
		return nil, err
	}
	allRooms := transformOf(b.Frame, unitScale())
	return new(newInstance(mdl, allRooms.mul(transformOf(part.Frame, part.Scale)), b.Origin)), nil
}

func (in *interior) build(baked *cache.Cells, cells []cache.Cell) error {
	textured, err := in.assets.cache.AnyTextured(baked.Surfaces)
	if err != nil {
		return err
	}
	for i := range cells {
		cell := &cells[i]
		surfaces := cache.In(baked.Surfaces, cell.Surfaces)
		mdl, err := in.acquire(roomKey(cell, surfaces, textured), surfaces)
		if err != nil {
			return err
		}
		in.ids = append(in.ids, cell.ID)
		in.rooms = append(in.rooms, room{
			id: cell.ID, sealed: cell.Flags&cache.CellSeenOutside == 0, visible: cache.In(baked.Visible, cell.Visible),
			walls: newInstance(mdl, transformOf(cell.Frame, unitScale()), cell.Origin),
		})
	}
	for i := range cells {
		in.portals = append(in.portals, in.placePortals(portals.RoomIndex(i), cache.In(baked.Portals, cells[i].Portals)))
	}
	roomLights := make([]cache.Span, len(cells)) // the lights in each room
	for i := range cells {
		for _, placed := range cache.In(baked.Statics, cells[i].Statics) {
			first := len(in.instances)
			if err := in.addObject(placed, 1, false); err != nil {
				return err
			}
			for ; first < len(in.instances); first++ {
				in.instanceRooms = append(in.instanceRooms, portals.RoomIndex(i))
				in.linkInstance(int32(first), portals.RoomIndex(i))
			}
			lights := cache.Extend(&in.lights, lightsOf(in.setups[placed.Model], placed.Frame)...)
			roomLights[i].Count += lights.Count
		}
		roomLights[i].First = uint32(len(in.lights)) - roomLights[i].Count
	}
	for i := range cells {
		in.gatherLights(portals.RoomIndex(i), roomLights)
	}
	for i := range in.traversals {
		in.traversals[i] = portals.NewTraversal(in.portals)
	}
	in.queuedIn = make([]uint32, len(in.instances))
	return nil
}

// placePortals leaves out those that lead nowhere or have no polygon.
func (in *interior) placePortals(from portals.RoomIndex, baked []cache.Portal) (placed []portals.Portal) {
	r := &in.rooms[from]
	t, openings := &r.walls.transform, r.walls.model.baseMesh.portals
	for _, p := range baked {
		to, found := in.find(r.id.Landblock().Cell(uint16(p.Cell)))
		if p.LeadsOutside() {
			to, found = portals.Outside, true
		}
		i := slices.IndexFunc(openings, func(o cache.Opening) bool { return o.ID == uint32(p.Polygon) })
		if !found || i < 0 {
			continue
		}
		normal, corners := t.apply(openings[i].Plane.Normal).Sub(t.column(3).array()), slices.Clone(openings[i].Corners)
		if p.Flags&cache.PortalPositiveSide != 0 {
			normal = normal.Mul(-1)
		}
		for j := range corners {
			corners[j] = t.apply(corners[j])
		}
		placed = append(placed, portals.NewPortal(from, to, normal, corners))
	}
	return placed
}

// linkInstance lists an instance in its own room and in every room that it overlaps, so that it is drawn if any of them
// is visible.
func (in *interior) linkInstance(instance int32, origin portals.RoomIndex) {
	const farthest = 64 // rooms
	bounds, reached := in.instances[instance].bounds, []portals.RoomIndex{origin}
	for i := 0; i < len(reached) && i < farthest; i++ {
		r := &in.rooms[reached[i]]
		r.instances = append(r.instances, instance)
		for _, p := range in.portals[reached[i]] {
			if p.To != portals.Outside && p.Touches(bounds.centre, bounds.radius) && !slices.Contains(reached, p.To) {
				reached = append(reached, p.To)
			}
		}
	}
}
