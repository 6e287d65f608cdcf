package edits

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
)

// building is one of a landblock's buildings.
type building struct {
	block *landblock
	index int
}

func (b building) record() *record.Building { return &b.block.info.Buildings[b.index] }

func (b building) position() space.Position {
	frame := b.record().Frame
	return space.Position{Cell: b.block.id.CellAt(frame.Origin[0], frame.Origin[1]), Frame: frame}
}

func (b building) String() string {
	return fmt.Sprintf("building %v at %s", b.record().ModelID, describe(b.position()))
}

// fixturesOf returns the indices of the outdoor objects within a building's walls or just above its roof, such as a
// chimney's smoke. A building whose model is missing has none.
func (e *editor) fixturesOf(b building) (indices []int, err error) {
	const aboveRoof = 1
	if !e.records.Has(portalKey(b.record().ModelID)) {
		return nil, nil
	}
	measured, err := e.modelInfoOf(b.record().ModelID)
	if err != nil {
		return nil, err
	}
	for i, o := range b.block.info.Objects {
		local := toLocal(b.record().Frame, o.Frame.Origin)
		if measured.distanceTo(local) == 0 && local[2] >= measured.walls.Min[2] && local[2] <= measured.walls.Max[2]+aboveRoof {
			indices = append(indices, i)
		}
	}
	return indices, nil
}

// parts is what goes with a building.
type parts struct {
	rooms    []uint16
	fixtures []int
}

func (e *editor) partsOf(b building) (p parts, err error) {
	if err := e.loadRooms(b.block); err != nil {
		return p, err
	}
	p.rooms = b.block.roomsOf(b.record())
	for i, other := range b.block.info.Buildings {
		shares := func(portal record.BuildingPortal) bool { return slices.Contains(p.rooms, portal.OtherCellID) }
		if i != b.index && slices.ContainsFunc(other.Portals, shares) {
			return p, fmt.Errorf("its rooms lead into %v, so it cannot go alone; part them first with [[set]]", building{b.block, i})
		}
	}
	p.fixtures, err = e.fixturesOf(b)
	return p, err
}

func (e *editor) placeBuilding(t *table, at place) error {
	source, err := e.findTemplate(t)
	if err != nil {
		return err
	}
	p, err := e.partsOf(source)
	if err != nil {
		return t.errorAt("building", err)
	}
	target, position, err := e.findSite(at)
	if err != nil {
		return t.errorAt("at", err)
	}
	copies, err := e.copyBuilding(source, p, target, position.Frame)
	target.clearHouseOwner(copies)
	return err
}

func (e *editor) moveBuilding(t *table, c moveSpec) error {
	b, p, err := e.findBuildingAndParts(t)
	if err != nil {
		return err
	}
	to, err := e.destination(b.position(), c)
	if err != nil {
		return t.errorAt(c.key, err)
	}
	target, position, err := e.findSite(to)
	if err != nil {
		return t.errorAt(c.key, err)
	}
	if target != b.block {
		moved, err := e.copyBuilding(b, p, target, position.Frame)
		if err != nil {
			return err
		}
		e.warnOfNewNumbers(b.block.id, target.id, moved)
		return e.deleteBuilding(b, p)
	}
	m := rigidTransform{b.record().Frame, position.Frame}
	b.record().Frame = position.Frame
	for _, number := range p.rooms {
		m.applyToRoom(target.rooms[number])
	}
	for _, i := range p.fixtures {
		target.info.Objects[i].Frame = m.apply(target.info.Objects[i].Frame)
	}
	return e.warnOfSite(b)
}

func (e *editor) removeBuilding(t *table) error {
	b, p, err := e.findBuildingAndParts(t)
	if err != nil {
		return err
	}
	return e.deleteBuilding(b, p)
}

// findBuildingAndParts returns the building that is to leave its place, with its parts.
func (e *editor) findBuildingAndParts(t *table) (building, parts, error) {
	b, err := e.findBuilding(t)
	if err != nil {
		return b, parts{}, err
	}
	p, err := e.partsOf(b)
	if err != nil {
		return b, p, t.errorAt("building", err)
	}
	for _, number := range p.rooms {
		if house := b.block.rooms[number].RestrictionObj; house != 0 {
			e.warn("the building is the server's house %v, whose barrier on the land stays in the restriction_table of %v",
				space.ID(house), b.block.id.InfoID())
			break
		}
	}
	return b, p, nil
}

// findSite returns where a building stands for a place.
func (e *editor) findSite(at place) (*landblock, space.Position, error) {
	if err := e.needLand(at); err != nil {
		return nil, at.Position, err
	}
	return e.outdoors(at)
}

func (e *editor) copyBuilding(source building, p parts, target *landblock, frame space.Frame) (numbering, error) {
	if target.holdsDungeon() {
		e.warn("ACE takes a landblock with a building for one without a dungeon, and %v has one", target.id)
	}
	m := rigidTransform{source.record().Frame, frame}
	copies, err := target.copyRooms(source.block, p.rooms, m)
	if err != nil {
		return nil, err
	}
	placed, err := copies.building(*source.record())
	if err != nil {
		return nil, err
	}
	placed.Frame = frame
	target.info.Buildings = append(target.info.Buildings, placed)
	for _, i := range p.fixtures {
		fixture := source.block.info.Objects[i]
		target.info.Objects = append(target.info.Objects, record.Stab{ID: fixture.ID, Frame: m.apply(fixture.Frame)})
	}
	return copies, e.warnOfSite(building{target, len(target.info.Buildings) - 1})
}

func (e *editor) deleteBuilding(b building, p parts) error {
	info := b.block.info
	info.Buildings = slices.Delete(info.Buildings, b.index, b.index+1)
	for _, i := range slices.Backward(p.fixtures) {
		info.Objects = slices.Delete(info.Objects, i, i+1)
	}
	return e.removeRooms(b.block, p.rooms)
}

// warnOfSite says where ACE will not see a building as it is drawn. It keeps one building for each land cell, and
// tests it only against bodies in that cell.
func (e *editor) warnOfSite(b building) error {
	const slack = 0.5 // a body's radius, by which it is in the cell before it touches the wall
	at := b.position()
	for i := range b.block.info.Buildings {
		if other := (building{b.block, i}); i != b.index && other.position().Cell == at.Cell {
			e.warn("land cell %v also has %v, and ACE makes only one of them solid; give each a 24 m square of its own", at.Cell, other)
		}
	}
	measured, err := e.modelInfoOf(b.record().ModelID)
	if err != nil {
		return err
	}
	var beyond float32
	low, high := measured.walls.Min, measured.walls.Max
	for _, corner := range [...]mgl32.Vec3{low, high, {low[0], high[1]}, {high[0], low[1]}} {
		corner = at.Apply(corner)
		for axis := range 2 {
			start := float32(int(at.Origin[axis]/space.CellSize) * space.CellSize)
			beyond = max(beyond, start-corner[axis], corner[axis]-start-space.CellSize)
		}
	}
	if beyond > slack {
		e.warn("the building reaches %.1f m beyond its land cell %v, and ACE lets bodies through its walls there; keep it within the 24 m square",
			beyond, at.Cell)
	}
	return nil
}
