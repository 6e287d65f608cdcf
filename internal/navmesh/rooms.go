package navmesh

import (
	"cmp"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// room is an interior cell at its place. Its index in Builder.rooms is also that of its area.
type room struct {
	id     space.CellID
	shape  *roomShape
	placed transform
	bounds
	sealed, exit bool
	portals      []int32
	statics      []cache.Placed
	solids       []*solid // that reach into it
}

// gatherRooms places the rooms that a site has over the square and, if it is the landblock's own, its sealed ones.
func (b *Builder) gatherRooms(site *Site, own bool) {
	cells := site.Cells
	open := openRooms(site)
	indices := make([]int32, len(cells.Cells)) // of each cell's room, plus one
	for i := range cells.Cells {
		c := &cells.Cells[i]
		if !own && !open[i] {
			continue
		}
		shape, err := b.library.room(roomKey{c.Environment, c.Shape})
		if shape == nil {
			b.err = cmp.Or(b.err, err)
			continue
		}
		r := b.nextRoom()
		r.id, r.shape, r.placed, r.sealed, r.statics = c.ID, shape, placement(site.Landblock, c.Frame), !open[i], cache.In(cells.Statics, c.Statics)
		r.bounds = r.placed.applyToBounds(&shape.extent)
		if r.sealed || b.square.Near(&r.Box, clearMargin) {
			b.rooms = append(b.rooms, r)
			indices[i] = int32(len(b.rooms))
		}
	}
	for i, index := range indices {
		if index == 0 {
			continue
		}
		r := &b.rooms[index-1]
		for _, p := range cache.In(cells.Portals, cells.Cells[i].Portals) {
			r.exit = r.exit || p.LeadsOutside() && !r.sealed
			if to, found := findCell(cells, p.Cell); found && indices[to] != 0 && !p.LeadsOutside() {
				r.portals = append(r.portals, indices[to]-1)
			}
		}
	}
}

// nextRoom returns an empty room that reuses the lists of an earlier landblock's.
func (b *Builder) nextRoom() room {
	if len(b.rooms) == cap(b.rooms) {
		return room{}
	}
	old := &b.rooms[:len(b.rooms)+1][len(b.rooms)]
	return room{portals: old.portals[:0], solids: old.solids[:0]}
}

func findCell(cells *cache.Cells, number cache.CellNumber) (int, bool) {
	// Rooms are nearly always numbered without gaps.
	if len(cells.Cells) > 0 {
		i := int(number) - int(cache.CellNumber(cells.Cells[0].ID))
		if i >= 0 && i < len(cells.Cells) && cache.CellNumber(cells.Cells[i].ID) == number {
			return i, true
		}
	}
	return slices.BinarySearchFunc(cells.Cells, number, func(c cache.Cell, number cache.CellNumber) int {
		return cmp.Compare(cache.CellNumber(c.ID), number)
	})
}

// openRooms reports for each cell whether portals lead to it from a building's entrance.
func openRooms(site *Site) []bool {
	cells := site.Cells
	open := make([]bool, len(cells.Cells))
	var queue []int
	enter := func(number cache.CellNumber) {
		if i, found := findCell(cells, number); found && !open[i] {
			open[i], queue = true, append(queue, i)
		}
	}
	if site.Objects != nil {
		for _, building := range site.Objects.Buildings {
			for _, p := range building.Portals {
				enter(p.Cell)
			}
		}
	}
	for len(queue) > 0 {
		room := &cells.Cells[queue[0]]
		queue = queue[1:]
		for _, p := range cache.In(cells.Portals, room.Portals) {
			enter(p.Cell)
		}
	}
	return open
}

// reaches reports whether a solid can be a floor or an obstacle in the room.
func (r *room) reaches(s *solid) bool {
	return s.high > r.low-FootHeight && s.low < r.high+bodyHeight && r.Near(&s.Box, Radius)
}

// spread lists a solid in a room, and in those that it reaches from there through portals.
func (b *Builder) spread(s *solid, index int32) {
	r := &b.rooms[index]
	listed := len(r.solids) > 0 && r.solids[len(r.solids)-1] == s
	if listed || !b.spend(len(r.portals), splitCost) {
		return
	}
	r.solids = append(r.solids, s)
	for _, next := range r.portals {
		if b.rooms[next].reaches(s) {
			b.spread(s, next)
		}
	}
}

// furnishRooms lists each solid in the rooms that it reaches. The outdoor ones from firstExtra on may be in any room.
func (b *Builder) furnishRooms(firstExtra int) {
	ends := b.indices[:0]
	for i := range b.rooms {
		for _, static := range b.rooms[i].statics {
			b.furnish = b.place(b.furnish, b.rooms[i].id.Landblock(), static, 1, false, nil)
		}
		ends = append(ends, int32(len(b.furnish)))
	}
	b.indices = ends
	next := int32(0)
	for i, end := range ends {
		for ; next < end; next++ {
			b.spread(&b.furnish[next], int32(i))
		}
	}
	for i := range b.outdoors {
		s := &b.outdoors[i]
		if s.shell || !b.spend(len(b.rooms), 1) {
			continue
		}
		for j := range b.rooms {
			if r := &b.rooms[j]; (r.exit || i >= firstExtra) && r.reaches(s) {
				b.spread(s, int32(j))
			}
		}
	}
}

func (b *Builder) addRooms(firstExtra int) {
	b.furnishRooms(firstExtra)
	for i := range b.rooms {
		r := &b.rooms[i]
		first := len(b.mesh.Pieces)
		if b.work >= 0 {
			b.addRoom(r)
		}
		for j := first; j < len(b.mesh.Pieces); j++ {
			b.mesh.Pieces[j].Room, b.mesh.Pieces[j].Sealed = r.id, r.sealed
		}
		b.endArea(first, contents{r, r.solids})
	}
	for i := range b.rooms {
		if b.hasPieces(int32(i)) {
			b.connectRooms(int32(i), int32(i), maxEmptyRooms)
		}
	}
}

func (b *Builder) hasPieces(area int32) bool {
	return b.mesh.areas[area].end > b.mesh.areas[area].first
}

// maxEmptyRooms is through how many rooms without a floor, such as those of a shaft, two others still count as near.
const maxEmptyRooms = 2

// connectRooms connects one room's area with those of the rooms behind the portals of another.
func (b *Builder) connectRooms(from, through int32, depth int) {
	for _, next := range b.rooms[through].portals {
		switch {
		case b.hasPieces(next):
			b.connectAreas(from, next)
		case depth > 0 && b.spend(len(b.rooms[next].portals), splitCost):
			b.rooms[from].exit = b.rooms[from].exit || b.rooms[next].exit
			b.connectRooms(from, next, depth-1)
		}
	}
}

func (b *Builder) addRoom(r *room) {
	first, cutsBefore := len(b.mesh.Pieces), b.cuts
	var walls solid
	var bare *Mesh
	if r.placed.isUpright() {
		bare = r.shape.pieces()
		b.copyPieces(bare, r)
	} else {
		walls = b.placePart(&r.shape.walls, &r.placed, r.bounds)
		b.addRoomFloors(&walls, r.solids)
	}
	for _, s := range r.solids {
		b.addFurnitureFloors(r, s, &walls)
	}
	if !r.sealed && !b.square.contains(&r.Box) {
		b.keepWithinSquare(first)
		bare = nil
	}
	if bare == nil || b.cuts != cutsBefore {
		b.joinWithin(first)
		return
	}
	for _, j := range bare.Joins {
		j.Pieces[0], j.Pieces[1] = j.Pieces[0]+PieceIndex(first), j.Pieces[1]+PieceIndex(first)
		j.A, j.B = r.placed.apply(vec{Point: j.A}).Point, r.placed.apply(vec{Point: j.B}).Point
		b.mesh.Joins = append(b.mesh.Joins, j)
	}
	b.spend(len(bare.Joins), splitCost)
	b.joinFrom(first, first+len(bare.Pieces))
}

// addRoomFloors cuts a room's own floors by its walls and by some solids.
func (b *Builder) addRoomFloors(walls *solid, solids []*solid) {
	for i := range walls.floors {
		face := &walls.floors[i]
		if !face.isFloor() || !b.spend(1, pieceCost) {
			continue
		}
		b.widen(face)
		if !b.hasFloor() {
			continue
		}
		f := b.beginFloor(b.clip.result, face.plane(), OnRoomFloor)
		b.cutSolid(&f, walls)
		for _, s := range solids {
			b.cutSolid(&f, s)
		}
	}
}

// copyPieces places the pieces of the bare room, and cuts its furniture out of them.
func (b *Builder) copyPieces(bare *Mesh, r *room) {
	b.mesh.Incomplete = b.mesh.Incomplete || bare.Incomplete
	t := &r.placed
	for i := range bare.Pieces {
		p := &bare.Pieces[i]
		b.slice = b.slice[:0]
		for _, corner := range p.Corners {
			b.slice = append(b.slice, t.origin.Add(t.axes[0].Scale(corner.X)).Add(t.axes[1].Scale(corner.Y)))
		}
		slope := t.turn(vec{Point: p.plane.slope}).Point
		f := b.beginFloor(b.slice, plane{slope, p.plane.base + t.origin.z - slope.Dot(t.origin.Point)}, OnRoomFloor)
		for _, s := range r.solids {
			b.cutSolid(&f, s)
		}
	}
}

// addFurnitureFloors adds what can be stood on of a solid within a room. It places the room's walls if it needs them.
func (b *Builder) addFurnitureFloors(r *room, s *solid, walls *solid) {
	for i := range s.floors {
		face := &s.floors[i]
		if !face.isFloor() || !b.spend(1, pieceCost) {
			continue
		}
		on := face.plane()
		b.widen(face)
		b.sides = r.appendVolume(b.sides[:0], on, FootHeight, overhang)
		if !b.clip.keepAll(b.sides) || !b.hasFloor() {
			continue
		}
		f := b.beginFloor(b.clip.result, on, OnObject)
		if walls.faces == nil {
			*walls = b.placePart(&r.shape.walls, &r.placed, r.bounds)
		}
		b.cutSolid(&f, walls)
		for _, other := range r.solids {
			b.cutSolid(&f, other)
		}
	}
}

// appendVolume appends the sides of the part of a floor over which a point at some height is in the room, or within a
// margin of it.
func (r *room) appendVolume(to []halfPlane, floor plane, height, margin float64) []halfPlane {
	for _, p := range r.shape.volume {
		inward := r.placed.turn(vecOf(p.Normal))
		depth := plane{
			inward.Add(floor.slope.Scale(inward.z)),
			float64(p.D) - inward.dot(r.placed.origin) + exact.Mul(inward.z, floor.base+height),
		}
		to = append(to, plane{}.minus(depth).atMost(margin, r.centre()))
	}
	return to
}

// keepWithinSquare cuts off what lies over other landblocks, whose meshes have it.
func (b *Builder) keepWithinSquare(first int) {
	sides := b.square.sides()
	kept := b.mesh.Pieces[:first]
	for _, p := range b.mesh.Pieces[first:] {
		b.clip.start(p.Corners)
		if b.clip.keepAll(sides[:]) && len(b.clip.result) >= 3 {
			p.Corners, p.Box = b.points.copyOf(b.clip.result), b.clip.result.box()
			kept = append(kept, p)
		}
	}
	b.mesh.Pieces = kept
}
