package datcheck

import (
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/datrefs"
	"github.com/derethkit/derethkit/internal/platform/plural"
)

// roomShapes is the ids of the polygons of each shape of an Environment, in order.
type roomShapes map[uint32][]uint16

func (c *checker) noteShapes(item catalog.Item) {
	if item.Key().Type() != record.TypeEnvironment {
		return
	}
	r, _ := c.in.Read(item) // a failure is reported with the other assets
	if environment, ok := r.(*record.Environment); ok {
		shapes := roomShapes{}
		for _, shape := range environment.Cells {
			var ids []uint16
			for _, polygon := range shape.Value.Polygons {
				ids = append(ids, polygon.Key)
			}
			slices.Sort(ids)
			shapes[shape.Key] = ids
		}
		c.shapes[item.ID] = shapes
	}
}

// landblock is the records of one landblock that could be read.
type landblock struct {
	id      space.Landblock
	terrain *record.LandBlock
	info    *record.LandBlockInfo
	cells   map[uint16]*record.EnvCell

	declared   uint64          // how many cells the LandBlockInfo declares
	undeclared []uint16        // the low words of the others
	edited     map[uint16]bool // by low word
}

func (b *landblock) declares(low uint16) bool { return uint64(low) < datrefs.FirstCell+b.declared }

func (b *landblock) key(low uint16) catalog.Key {
	return catalog.Key{Dat: dat.Cell, ID: space.ID(b.id)<<16 | space.ID(low)}
}

func (c *checker) checkLandblock(id space.Landblock) (found findings) {
	block := landblock{id: id, cells: map[uint16]*record.EnvCell{}, edited: map[uint16]bool{}}
	block.declared = c.declaredCells(id)
	var lows []uint16
	for _, item := range c.blocks[id] {
		low := uint16(item.ID)
		if item.Iteration > c.baseIteration {
			block.edited[low] = true
		}
		switch r := c.checkRecord(&found, item, item.Key().Type() != record.TypeEnvCell || block.declares(low)).(type) {
		case *record.LandBlock:
			block.terrain = r
		case *record.LandBlockInfo:
			block.info = r
		case *record.EnvCell:
			block.cells[low], lows = r, append(lows, low)
			if !block.declares(low) {
				block.undeclared = append(block.undeclared, low)
			}
		}
	}
	for _, low := range lows {
		polygons, known := c.checkShape(&found, block.key(low), block.cells[low])
		// In the game's own dats, nearly all the portals that nothing answers are in undeclared cells.
		if !block.declares(low) {
			continue
		}
		if known {
			checkPortalPolygons(&found, block.key(low), block.cells[low], polygons)
		}
		block.checkPortals(&found, low)
	}
	block.checkDeclarations(&found)
	if block.info != nil {
		block.checkBuildings(&found)
	}
	if block.terrain != nil {
		c.checkSeam(&found, &block, "east", 1, 0)
		c.checkSeam(&found, &block, "north", 0, 1)
	}
	return found
}

// declaredCells returns the NumCells of a landblock, or 0 if it has no LandBlockInfo that can be read.
func (c *checker) declaredCells(id space.Landblock) uint64 {
	at := findCell(c.blocks[id], id.InfoID())
	if at < 0 {
		return 0
	}
	r, _ := c.in.Read(c.blocks[id][at]) // a failure is reported in the record's turn
	if info, ok := r.(*record.LandBlockInfo); ok {
		return uint64(info.NumCells)
	}
	return 0
}

// checkShape returns the ids of the polygons of a cell's shape, and whether there is such a shape.
func (c *checker) checkShape(found *findings, key catalog.Key, cell *record.EnvCell) ([]uint16, bool) {
	shapes, known := c.shapes[cell.Environment()]
	if !known {
		return nil, false
	}
	polygons, known := shapes[uint32(cell.CellStructure)]
	if !known {
		found.add(Error, RuleShape, key, cell.Environment(), "Environment %v has no shape %d", cell.Environment(), cell.CellStructure)
	}
	return polygons, known
}

func checkPortalPolygons(found *findings, key catalog.Key, cell *record.EnvCell, polygons []uint16) {
	for i, portal := range cell.CellPortals {
		if _, ok := slices.BinarySearch(polygons, portal.PolygonID); !ok {
			found.add(Error, RulePortal, key, cell.Environment(), "portal %d is on polygon %d, which shape %d of Environment %v lacks",
				i, portal.PolygonID, cell.CellStructure, cell.Environment())
		}
	}
}

// noPortal stands for the other side's portal where none is named.
const noPortal = 0xFFFF

func (b *landblock) checkPortals(found *findings, low uint16) {
	for i, portal := range b.cells[low].CellPortals {
		if portal.OtherCellID != record.Outside {
			b.checkWayBack(found, b.key(low), low, portal.OtherCellID, portal.OtherPortalID, func() string { return fmt.Sprint("portal ", i) })
		}
	}
}

func (b *landblock) checkBuildings(found *findings) {
	key := catalog.Key{Dat: dat.Cell, ID: b.id.InfoID()}
	for i, building := range b.info.Buildings {
		for j, portal := range building.Portals {
			if portal.OtherCellID != record.Outside {
				b.checkWayBack(found, key, record.Outside, portal.OtherCellID, portal.OtherPortalID,
					func() string { return fmt.Sprintf("portal %d of building %d", j, i) })
			}
		}
	}
}

// checkWayBack checks that the cell behind a portal has a portal to where it came from, and at the index given.
func (b *landblock) checkWayBack(found *findings, key catalog.Key, from, to, index uint16, name func() string) {
	other, target := b.cells[to], b.key(to).ID
	leadsBack := func(p record.CellPortal) bool { return p.OtherCellID == from }
	var f *flaw
	switch {
	case !space.CellID(to).Indoors():
		found.add(Error, RulePortal, key, target, "%s leads to %v, which is not an indoor cell", name(), target)
	case other == nil: // reported as missing or undecodable
	case !slices.ContainsFunc(other.CellPortals, leadsBack):
		f = found.add(Error, RulePortal, key, target, "%s is one-way: %v has no portal back", name(), target)
	case index != noPortal && (int(index) >= len(other.CellPortals) || !leadsBack(other.CellPortals[index])):
		f = found.add(Error, RulePortal, key, target, "%s names portal %d of %v, which does not lead back", name(), index, target)
		f.misnumbered = len(b.undeclared) > 0
	}
	// Every portal of the game's own buildings is answered.
	if f != nil && from != record.Outside {
		f.kind, f.edited = unansweredPortal, b.edited[from] || b.edited[to]
	}
}

func (b *landblock) checkDeclarations(found *findings) {
	if b.info != nil && b.terrain != nil && !b.terrain.HasObjects && len(b.info.Objects)+len(b.info.Buildings) > 0 {
		found.add(Warning, RuleUndeclared, catalog.Key{Dat: dat.Cell, ID: b.id.TerrainID()}, b.id.InfoID(),
			"has_objects is false, yet LandBlockInfo %v places objects", b.id.InfoID())
	}
	if len(b.undeclared) == 0 {
		return
	}
	f := found.add(Warning, RuleUndeclared, b.key(b.undeclared[0]), b.id.InfoID(), "no LandBlockInfo declares it: landblock %v has %s, "+
		"whose portals were not checked", b.id, plural.Count(len(b.undeclared), "undeclared cell"))
	// Every landblock with cells has a LandBlockInfo in the game's own dats.
	if b.info != nil {
		f.kind, f.cells = undeclaredCells, len(b.undeclared)
		f.edited = b.edited[uint16(b.id.InfoID())] || slices.ContainsFunc(b.undeclared, func(low uint16) bool { return b.edited[low] })
	}
}

// checkSeam compares the heights along the edge that a landblock shares with the next one east or north.
func (c *checker) checkSeam(found *findings, block *landblock, side string, dx, dy int) {
	next, exists := space.LandblockAt(block.id.X()+dx, block.id.Y()+dy)
	at := findCell(c.blocks[next], next.TerrainID())
	if !exists || at < 0 {
		return
	}
	r, _ := c.in.Read(c.blocks[next][at]) // a failure is reported with that landblock
	neighbour, ok := r.(*record.LandBlock)
	if !ok {
		return
	}
	const points = space.BlockCells + 1
	var gaps []string
	for i := range points {
		theirs := i * (dy*points + dx)
		ours := theirs + space.BlockCells*(dx*points+dy)
		if a, b := block.terrain.Heights[ours], neighbour.Heights[theirs]; a != b {
			gaps = append(gaps, fmt.Sprintf("heights[%d] is %d and its heights[%d] is %d", ours, a, theirs, b))
		}
	}
	if gaps != nil {
		found.add(Error, RuleSeam, catalog.Key{Dat: dat.Cell, ID: block.id.TerrainID()}, next.TerrainID(),
			"its %s edge does not meet %v at %s: %s", side, next.TerrainID(), plural.Count(len(gaps), "point"), gaps[0])
	}
}
