package selfcheck

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
)

// landblockCounter counts what the cell dat holds. It takes the records in order, and keeps one landblock's at a time.
type landblockCounter struct {
	totals totals
	assets *assetCounter
	meshes map[roomMesh]bool

	block   space.Landblock
	terrain *record.LandBlock
	info    *record.LandBlockInfo
	rooms   map[uint16]*record.EnvCell
}

// roomMesh is a shape with its surfaces. Many rooms share each.
type roomMesh struct {
	shapeKey
	surfaces string
}

func newLandblockCounter(t totals, assets *assetCounter) *landblockCounter {
	return &landblockCounter{totals: t, assets: assets, meshes: map[roomMesh]bool{}, rooms: map[uint16]*record.EnvCell{}}
}

func (c *landblockCounter) count(r record.Record) {
	id := space.CellID(r.Head().ID)
	if id.Landblock() != c.block {
		c.finish()
		c.block = id.Landblock()
	}
	switch r := r.(type) {
	case *record.LandBlock:
		c.terrain = r
	case *record.LandBlockInfo:
		c.info = r
	case *record.EnvCell:
		c.rooms[uint16(id)] = r
	}
}

// finish counts the landblock whose records have been gathered.
func (c *landblockCounter) finish() {
	t := c.totals
	if c.terrain != nil {
		t.addIf("landblocks whose has_objects is wrong", c.terrain.HasObjects != (c.info != nil))
	}
	if c.info == nil {
		c.info = new(record.LandBlockInfo)
	}
	countInfo(t, c.info)
	if len(c.rooms) > 0 {
		t.addIf("landblocks that declare too few cells", int64(c.info.NumCells) < int64(len(c.rooms)))
		t.add(c.category(), 1)
	}
	for number, room := range c.rooms {
		c.countRoom(room)
		c.countPortals(number, room)
	}
	c.terrain, c.info = nil, nil
	clear(c.rooms)
}

func countInfo(t totals, info *record.LandBlockInfo) {
	t.add("declared cells", int(info.NumCells))
	t.add("outdoor statics", len(info.Objects))
	t.add("buildings", len(info.Buildings))
	for _, object := range info.Objects {
		t.addIf("outdoor statics that are GfxObjs", object.ID>>24 == 0x01)
		t.addIf("outdoor statics that are Setups", object.ID>>24 == 0x02)
	}
	for _, building := range info.Buildings {
		t.add("portals of buildings", len(building.Portals))
		t.addIf("buildings with no portal", len(building.Portals) == 0)
		t.addIf("buildings that are GfxObjs", building.ModelID>>24 == 0x01)
	}
}

func shapeOf(room *record.EnvCell) shapeKey {
	return shapeKey{room.Environment(), uint32(room.CellStructure)}
}

func (c *landblockCounter) countRoom(room *record.EnvCell) {
	t := c.totals
	t.add("portals of cells", len(room.CellPortals))
	t.add("visible cells of cells", len(room.VisibleCells))
	t.add("statics of cells", len(room.StaticObjects))
	t.addIf("cells seen from outside", room.Flags&record.CellSeenOutside != 0)
	t.addIf("cells with a restriction", room.Flags&record.CellHasRestrictionObj != 0)
	shape, known := c.assets.shapes[shapeOf(room)]
	t.addIf("cells with no drawing tree", known && !shape.drawn)

	mesh := roomMesh{shapeOf(room), fmt.Sprint(room.Surfaces)}
	if c.meshes[mesh] {
		return
	}
	c.meshes[mesh] = true
	surfaces := room.SurfaceIDs()
	for _, index := range shape.portalSurfaces {
		var surface *record.Surface
		if index >= 0 && int(index) < len(surfaces) {
			surface = c.assets.surfaces[surfaces[index]]
		}
		t.addIf("textured portal polygons of distinct meshes", surface != nil && surface.Textured())
	}
}

func (c *landblockCounter) countPortals(number uint16, room *record.EnvCell) {
	declared := uint32(number-space.FirstRoom) < c.info.NumCells
	for _, portal := range room.CellPortals {
		other := c.rooms[portal.OtherCellID]
		if other == nil {
			continue
		}
		outOfRange := int(portal.OtherPortalID) >= len(other.CellPortals)
		unanswered := outOfRange || other.CellPortals[portal.OtherPortalID].OtherCellID != number
		c.totals.addIf("unanswered portals", unanswered)
		c.totals.addIf("unanswered portals with an index out of range", outOfRange)
		c.totals.addIf("unanswered portals of undeclared cells", unanswered && !declared)
	}
}

// category sorts a landblock that has rooms by lifestone's definitions. A dungeon has no building and no room that is
// seen from outside. Houses alone have no room that is cut off from their doors or wholly below the lowest ground.
func (c *landblockCounter) category() string {
	seenOutside, buried := false, false
	for _, room := range c.rooms {
		seenOutside = seenOutside || room.Flags&record.CellSeenOutside != 0
	}
	if len(c.info.Buildings) == 0 && !seenOutside {
		return "landblocks with only dungeons"
	}
	var lowestGround float32
	if c.terrain != nil {
		lowestGround = c.assets.heights[slices.Min(c.terrain.Heights[:])]
	}
	for _, room := range c.rooms {
		buried = buried || c.assets.shapes[shapeOf(room)].liesBelow(room.Position, lowestGround)
	}
	if !buried && c.roomsBehindDoors() == len(c.rooms) {
		return "landblocks with only houses"
	}
	return "landblocks with houses and other rooms"
}

func (s roomShape) liesBelow(at space.Frame, height float32) bool {
	ends := [2]mgl32.Vec3{s.low, s.high}
	for corner := range 8 {
		if at.Apply(mgl32.Vec3{ends[corner&1][0], ends[corner>>1&1][1], ends[corner>>2][2]})[2] >= height {
			return false
		}
	}
	return true
}

// roomsBehindDoors counts the rooms that portals join to the doors of buildings, whichever way they lead.
func (c *landblockCounter) roomsBehindDoors() int {
	neighbours := map[uint16][]uint16{}
	for number, room := range c.rooms {
		for _, portal := range room.CellPortals {
			neighbours[number] = append(neighbours[number], portal.OtherCellID)
			neighbours[portal.OtherCellID] = append(neighbours[portal.OtherCellID], number)
		}
	}
	var next []uint16
	for _, building := range c.info.Buildings {
		for _, portal := range building.Portals {
			next = append(next, portal.OtherCellID)
		}
	}
	reached := map[uint16]bool{}
	for ; len(next) > 0; next = next[1:] {
		if number := next[0]; c.rooms[number] != nil && !reached[number] {
			reached[number] = true
			next = append(next, neighbours[number]...)
		}
	}
	return len(reached)
}
