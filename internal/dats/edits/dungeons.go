package edits

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
)

// holdsDungeon is ACE's test for a landblock with a dungeon.
func (b *landblock) holdsDungeon() bool { return b.info.NumCells > 0 && len(b.info.Buildings) == 0 }

// isOnlyDungeon is ACE's test for a landblock that is nothing else, and so needs no neighbours loaded.
func (b *landblock) isOnlyDungeon() bool {
	return b.holdsDungeon() && b.terrain != nil && b.terrain.Heights == [space.BlockVertices]uint8{}
}

// findDungeon returns the landblock that the key dungeon names, and those of its rooms that belong to no building.
func (e *editor) findDungeon(t *table) (*landblock, []uint16, error) {
	at := t.place("dungeon")
	if t.err != nil {
		return nil, nil, t.err
	}
	b, err := e.landblockWithRooms(at.Cell.Landblock())
	if err != nil {
		return nil, nil, err
	}
	rooms := maps.Clone(b.rooms)
	for i := range b.info.Buildings {
		for _, number := range b.roomsOf(&b.info.Buildings[i]) {
			delete(rooms, number)
		}
	}
	if len(rooms) == 0 {
		return nil, nil, t.errorAt("dungeon", fmt.Errorf("landblock %v has no rooms outside buildings; give the first four digits of a /loc in the dungeon", b.id))
	}
	return b, slices.Sorted(maps.Keys(rooms)), nil
}

func (e *editor) copyDungeon(t *table) error {
	to := t.place("to")
	source, rooms, err := e.findDungeon(t)
	if err != nil {
		return err
	}
	target, err := e.landblockWithRooms(to.Cell.Landblock())
	switch {
	case err != nil:
		return err
	case !to.wholeLandblock:
		return t.errorAt("to", fmt.Errorf(`a copy keeps its coordinates, so give only a landblock, such as "%v"`, target.id))
	case len(target.rooms) > 0:
		return t.errorAt("to", fmt.Errorf("landblock %v has rooms already; choose another, or take them out first with [[remove]]", target.id))
	case target.terrain == nil:
		if err := e.addTerrain(target, source); err != nil {
			return err
		}
	}
	copies, err := target.copyRooms(source, rooms, rigidTransform{})
	if err != nil {
		return err
	}
	target.clearHouseOwner(copies)
	// Rooms that the source leaves undeclared are leftovers with faulty portals, and stay undeclared.
	declared, _ := slices.BinarySearch(rooms, uint16(space.FirstRoom+min(source.info.NumCells, space.LastRoom-space.FirstRoom+1)))
	target.info.NumCells = uint32(cmp.Or(declared, len(rooms)))
	if source.isOnlyDungeon() && !target.isOnlyDungeon() {
		e.warn("ACE takes %v for open land, since it has buildings or ground above 0 m; a landblock in the open sea suits a dungeon better", target.id)
	}
	return nil
}

// addTerrain gives a landblock the flat ground that ACE expects over a dungeon. Its edges meet any neighbours.
func (e *editor) addTerrain(b, like *landblock) error {
	const side = space.BlockCells + 1
	terrain := &record.LandBlock{Header: record.Header{ID: b.id.TerrainID()}}
	if like.terrain != nil {
		terrain.Terrain = like.terrain.Terrain
	}
	for i := range space.BlockVertices {
		slots, err := e.slotsOf(vertex{b.id.X()*space.BlockCells + i/side, b.id.Y()*space.BlockCells + i%side})
		if err != nil {
			return err
		}
		for _, s := range slots {
			terrain.Heights[i], terrain.Terrain[i] = s.terrain.Heights[s.index], s.terrain.Terrain[s.index]
		}
	}
	terrain.HasObjects, b.terrain = true, terrain
	return nil
}

func (e *editor) removeDungeon(t *table) error {
	b, rooms, err := e.findDungeon(t)
	if err != nil {
		return err
	}
	return e.removeRooms(b, rooms)
}
