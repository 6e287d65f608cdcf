package cells

import (
	"cmp"
	"slices"

	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// maxMissing is how many mentions of missing rooms are listed for a landblock's rooms, and for its LandBlockInfo.
const maxMissing = 64

// roomFinder notes the rooms of one landblock that are named and that the cell dat lacks.
type roomFinder struct {
	block    space.Landblock
	entries  []dat.Entry // of its rooms
	problems []cache.Problem
}

func newRoomFinder(dats *stage.Dats, block space.Landblock) *roomFinder {
	first, _ := search(dats.Cells, space.ID(block.Cell(space.FirstRoom)))
	end, _ := search(dats.Cells, block.InfoID())
	return &roomFinder{block: block, entries: dats.Cells[first:end]}
}

func search(entries []dat.Entry, id space.ID) (int, bool) {
	return slices.BinarySearchFunc(entries, id, func(e dat.Entry, id space.ID) int { return cmp.Compare(e.ID, id) })
}

func (f *roomFinder) lacks(number uint16) bool {
	// Rooms are nearly always numbered without gaps, and the world's name one another 58 million times.
	if i := int(number) - space.FirstRoom; i >= 0 && i < len(f.entries) && uint16(f.entries[i].ID) == number {
		return false
	}
	id := f.block.Cell(number)
	_, found := search(f.entries, space.ID(id))
	return id.Indoors() && !found
}

// need notes a problem if a room that a record names is missing.
func (f *roomFinder) need(number uint16, referrer space.ID) {
	if len(f.problems) > maxMissing || !f.lacks(number) {
		return
	}
	problem := cache.Problem{Record: stage.Cell(space.ID(f.block.Cell(number))), Referrer: referrer, Reason: stage.Missing}
	if slices.Contains(f.problems, problem) {
		return
	}
	if len(f.problems) == maxMissing {
		problem = cache.Problem{Record: stage.Cell(referrer), Reason: "names more missing rooms than are listed"}
	}
	f.problems = append(f.problems, problem)
}

// needNeighbours checks the rooms that a room leads to and sees. Many rooms see each one, so only the first is noted.
func (f *roomFinder) needNeighbours(r *record.EnvCell) {
	for _, portal := range r.CellPortals {
		f.need(portal.OtherCellID, r.ID)
	}
	for _, number := range r.VisibleCells {
		if f.lacks(number) && !slices.ContainsFunc(f.problems, func(p cache.Problem) bool { return uint16(p.Record.ID) == number }) {
			f.need(number, r.ID)
		}
	}
}

// MissingRooms returns a problem for each room that a LandBlockInfo declares or leads to, and that the dats lack.
func MissingRooms(dats *stage.Dats, block space.Landblock, info *record.LandBlockInfo) []cache.Problem {
	f := newRoomFinder(dats, block)
	for _, building := range info.Buildings {
		for _, portal := range building.Portals {
			f.need(portal.OtherCellID, block.InfoID())
			for _, number := range portal.StabList {
				f.need(number, block.InfoID())
			}
		}
	}
	for i := range min(info.NumCells, record.Outside-space.FirstRoom) {
		f.need(uint16(space.FirstRoom+i), block.InfoID())
	}
	return f.problems
}
