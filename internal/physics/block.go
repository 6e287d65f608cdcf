package physics

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// Block is the collision of one landblock: its ground, its rooms and all that stands in them. It never changes, so
// any number of Worlds may hold it.
type Block struct {
	landblock space.Landblock
	land      []cell // by cell number less one; none if the landblock has no terrain
	rooms     []cell // in id order
	overhangs []cellLink
}

// cellLink puts an object in a cell whose own lists lack it, such as a cell of the next landblock.
type cellLink struct {
	cell   space.CellID
	object *object
}

// Landblock returns which landblock this is.
func (b *Block) Landblock() space.Landblock { return b.landblock }

// Load reads one landblock. One that the cache lacks gives a Block without cells.
func (l *Library) Load(landblock space.Landblock) (*Block, error) {
	return l.blocks.Get(landblock, func() (*Block, error) { return l.read(landblock) })
}

func (l *Library) read(landblock space.Landblock) (*Block, error) {
	outdoors, err := l.cache.Outdoors(landblock)
	if err != nil {
		return nil, err
	}
	interior, err := cache.Lookup[cache.Cells](l.cache, landblock)
	if err != nil {
		return nil, err
	}
	return l.Build(landblock, outdoors, interior)
}

// Build is Load for a caller that has read the landblock already. Either part may be nil.
func (l *Library) Build(landblock space.Landblock, outdoors *cache.Outdoors, interior *cache.Cells) (*Block, error) {
	b := &Block{landblock: landblock}
	if outdoors != nil {
		b.buildLand(&outdoors.Terrain.Ground)
	}
	outdoors, interior = cmp.Or(outdoors, &cache.Outdoors{}), cmp.Or(interior, &cache.Cells{})
	for _, barrier := range outdoors.Objects.Barriers {
		if c := b.cell(barrier.Key); c != nil {
			c.house = barrier.Value
		}
	}
	err := b.buildRooms(l, interior)
	if err == nil {
		err = b.addBuildings(l, outdoors.Objects.Buildings)
	}
	if err == nil {
		err = b.addObjects(l, outdoors, interior)
	}
	if err != nil {
		return nil, fmt.Errorf("landblock %v: %w", landblock, err)
	}
	return b, nil
}

// cell returns nil if the block has no such cell.
func (b *Block) cell(id space.CellID) *cell {
	switch {
	case b == nil || id.Landblock() != b.landblock:
	case id.Outdoors() && b.land != nil:
		return &b.land[uint16(id)-1]
	case id.Indoors() && b.rooms != nil:
		if i := int(uint16(id)) - int(uint16(b.rooms[0].id)); i >= 0 && i < len(b.rooms) && b.rooms[i].id == id {
			return &b.rooms[i] // rooms are nearly always numbered without gaps
		}
		if i, found := sort.Find(len(b.rooms), func(i int) int { return cmp.Compare(id, b.rooms[i].id) }); found {
			return &b.rooms[i]
		}
	}
	return nil
}

func (b *Block) room(number cache.CellNumber) *cell {
	if id := b.landblock.Cell(uint16(number)); id.Indoors() {
		return b.cell(id)
	}
	return nil
}

func (b *Block) buildLand(g *space.Ground) {
	sea := IsSea(g)
	lands := make([]land, space.BlockCells*space.BlockCells)
	b.land = make([]cell, len(lands))
	for i := range lands {
		lands[i] = newLand(g, i/space.BlockCells, i%space.BlockCells, sea)
		b.land[i] = cell{id: b.landblock.Cell(uint16(i + 1)), land: &lands[i]}
	}
}

func (b *Block) buildRooms(l *Library, interior *cache.Cells) error {
	for _, c := range interior.Cells {
		shape, err := l.roomShape(c.Environment, c.Shape)
		if err != nil {
			return err
		}
		if shape != nil {
			b.rooms = append(b.rooms, cell{id: c.ID, house: c.Restriction, room: &room{
				walls: part{newPose(c.Frame, 1), shape.walls}, shape: shape,
				visible: cache.In(interior.Visible, c.Visible), seenOutside: c.Flags&cache.CellSeenOutside != 0,
			}})
		}
	}
	for _, c := range b.rooms {
		b.linkPortals(c.room, cache.In(interior.Portals, interior.Find(c.id).Portals))
	}
	return nil
}

// linkPortals leaves out those that lead nowhere, which then stop a body as a wall does.
func (b *Block) linkPortals(r *room, baked []cache.Portal) {
	for _, p := range baked {
		plane, hasPlane := r.shape.openings[uint32(p.Polygon)]
		if p.Flags&cache.PortalPositiveSide != 0 {
			plane = Plane{scaled(plane.Normal, -1), -plane.D}
		}
		switch to := b.room(p.Cell); {
		case p.LeadsOutside() && hasPlane:
			r.portals = append(r.portals, portal{nil, plane})
		case to != nil:
			r.portals = append(r.portals, portal{to, plane})
		}
	}
}

// noPortal in a building's portal means that the room behind it has no way back, and cannot be entered there.
const noPortal = 0xFFFF

func (b *Block) addBuildings(l *Library, buildings []cache.Building) error {
	for _, baked := range buildings {
		shape, err := l.Shape(baked.Model)
		if err != nil {
			return err
		}
		o, hulls := newObject(shape.shell(), b.landblock, baked.Frame, 1)
		o.building = true
		for _, p := range baked.Portals {
			if to := b.room(p.Cell); to != nil && p.OtherPortal != noPortal && !slices.Contains(o.entrances, to) {
				o.entrances = append(o.entrances, to)
				hulls = append(hulls, to.room.walls.hull(to.room.shape.bounds))
			}
		}
		for _, id := range landUnder(b.landblock, hulls) {
			if c := b.cell(id); c != nil {
				c.buildings = append(c.buildings, o)
			} else {
				b.overhangs = append(b.overhangs, cellLink{id, o})
			}
		}
	}
	return nil
}

// addObjects adds everything but the buildings.
func (b *Block) addObjects(l *Library, outdoors *cache.Outdoors, interior *cache.Cells) (err error) {
	add := func(p cache.Placed, scale float32, home *cell) {
		shape, shapeErr := l.Shape(p.Model)
		if shapeErr != nil {
			err = shapeErr
			return
		}
		o, hulls := newObject(shape, b.landblock, p.Frame, scale)
		for _, id := range b.overlapped(hulls, home) {
			if c := b.cell(id); c != nil {
				c.objects = append(c.objects, o)
			} else {
				b.overhangs = append(b.overhangs, cellLink{id, o})
			}
		}
	}
	for _, p := range outdoors.Objects.Statics {
		add(p, 1, nil)
	}
	for _, s := range outdoors.Scenery.Spawns {
		add(s.Placed, s.Scale, nil)
	}
	for i := range b.rooms {
		for _, p := range cache.In(interior.Statics, interior.Find(b.rooms[i].id).Statics) {
			add(p, 1, &b.rooms[i])
		}
	}
	for _, cells := range [][]cell{b.land, b.rooms} {
		for _, c := range cells {
			slices.Reverse(c.objects) // the newest is met first, which decides a corner between two
		}
	}
	return err
}
