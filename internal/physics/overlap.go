package physics

import (
	"math"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
)

// maxFootprint bounds the land cells that one object is listed in along each axis, whatever size the data claims.
const maxFootprint = 4 * space.BlockCells

// cellIndex returns the column or row of land cells that holds a coordinate, counted from the landblock's corner.
func cellIndex(metres float32) int {
	const worldCells = space.WorldBlocks * space.BlockCells
	if !(metres > -worldCells*space.CellSize) {
		return -worldCells
	}
	return int(math.Floor(float64(min(metres/space.CellSize, worldCells))))
}

// landCellID names the land cell in a column and row counted from a landblock's corner, if the world reaches it.
func landCellID(from space.Landblock, x, y int) (space.CellID, bool) {
	block, inWorld := space.LandblockAt(from.X()+x>>3, from.Y()+y>>3)
	return block.Cell(uint16(x&7*space.BlockCells + y&7 + 1)), inWorld
}

// landUnder returns the land cells, of any landblock, under the box around some hulls.
func landUnder(from space.Landblock, hulls []hull) (ids []space.CellID) {
	if len(hulls) == 0 {
		return nil
	}
	bounds := boxAround(hulls[0][0])
	for _, h := range hulls {
		bounds = bounds.union(boxAround(h[:]...))
	}
	span := func(axis int) (first, last int) {
		first, last = cellIndex(bounds.min[axis]), cellIndex(bounds.max[axis])
		middle := (first + last) / 2
		return max(first, middle-maxFootprint/2), min(last, middle+maxFootprint/2)
	}
	west, east := span(0)
	south, north := span(1)
	for x := west; x <= east; x++ {
		for y := south; y <= north; y++ {
			if id, inWorld := landCellID(from, x, y); inWorld {
				ids = append(ids, id)
			}
		}
	}
	return ids
}

// overlapped returns the cells that an object's hulls reach, through portals, from its room or (if home is nil) from
// the outdoors.
func (b *Block) overlapped(hulls []hull, home *cell) (ids []space.CellID) {
	if len(hulls) == 0 {
		return nil
	}
	outside := home == nil
	if outside {
		ids = landUnder(b.landblock, hulls)
	} else {
		ids = append(ids, home.id)
	}
	enter := func(c *cell) {
		if !slices.Contains(ids, c.id) && slices.ContainsFunc(hulls, c.room.overlaps) {
			ids = append(ids, c.id)
		}
	}
	for i := 0; i < len(ids); i++ {
		c := b.cell(ids[i])
		if c == nil {
			continue
		}
		for _, building := range c.buildings {
			for _, entrance := range building.entrances {
				enter(entrance)
			}
		}
		if c.room == nil {
			continue
		}
		for _, p := range c.room.portals {
			switch crosses := slices.ContainsFunc(hulls, func(h hull) bool { return !c.room.localHull(h).behind(p.plane) }); {
			case crosses && p.to != nil:
				enter(p.to)
			case crosses && !outside:
				outside, ids = true, append(ids, landUnder(b.landblock, hulls)...)
			}
		}
	}
	return ids
}
