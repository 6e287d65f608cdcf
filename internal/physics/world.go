package physics

import (
	"errors"
	"fmt"
	"slices"
	"sort"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// Errors to test for with errors.Is.
var (
	// ErrNotLoaded means that the World does not hold the landblock yet.
	ErrNotLoaded = errors.New("its landblock is not loaded")
	// ErrNoCell means that there is no such cell, or that the point lies in none.
	ErrNoCell = errors.New("no cell is there")
)

// World is the landblocks that are present, and the solids that come and go in them. The zero World is empty. Any
// number of goroutines may move bodies through it while nothing changes it.
type World struct {
	// Barred, unless nil, is asked whether a house keeps out a body that is about to enter its cells. Bodies that pass
	// through creatures pass through barriers too.
	Barred func(house uint32) bool

	columns [256]*[256]*Block
	// linked holds the objects that cellLinks add to each cell. It is kept apart from the Blocks, so that no Block
	// points into another.
	linked    map[space.CellID][]*object
	solids    []*Solid
	creatures []*Creature
}

func (w *World) block(landblock space.Landblock) *Block {
	if column := w.columns[landblock.X()]; column != nil {
		return column[landblock.Y()]
	}
	return nil
}

func (w *World) cell(id space.CellID) *cell { return w.block(id.Landblock()).cell(id) }

// Has reports whether a landblock has been added.
func (w *World) Has(landblock space.Landblock) bool { return w.block(landblock) != nil }

// Add makes a landblock present, in place of any earlier version of it.
func (w *World) Add(b *Block) {
	w.Remove(b.landblock)
	column := &w.columns[b.landblock.X()]
	if *column == nil {
		*column = new([256]*Block)
	}
	(*column)[b.landblock.Y()] = b
	w.link(b.overhangs)
	w.relinkSolids(b.landblock)
}

// Remove drops a landblock, and what of it overhangs its neighbours. Its Solids wait for it to come back.
func (w *World) Remove(landblock space.Landblock) {
	if b := w.block(landblock); b != nil {
		w.unlink(b.overhangs)
		w.columns[landblock.X()][landblock.Y()] = nil
		w.relinkSolids(landblock)
	}
}

func (w *World) link(links []cellLink) {
	if w.linked == nil {
		w.linked = map[space.CellID][]*object{}
	}
	for _, link := range links {
		// Sorted by landblock, so that the order of streaming cannot change what a body meets first.
		present := w.linked[link.cell]
		i := sort.Search(len(present), func(i int) bool { return present[i].block >= link.object.block })
		w.linked[link.cell] = slices.Insert(present, i, link.object)
	}
}

func (w *World) unlink(links []cellLink) {
	for _, link := range links {
		w.linked[link.cell] = slices.DeleteFunc(w.linked[link.cell], func(o *object) bool { return o == link.object })
		if len(w.linked[link.cell]) == 0 {
			delete(w.linked, link.cell)
		}
	}
}

// maxCoordinate is far beyond any real position, and still leaves a float32 a few millimetres of precision.
const maxCoordinate = 1 << 16

func checkPosition(at space.Position) error {
	q := at.Orientation
	if !(lengthSquared(at.Origin) <= maxCoordinate*maxCoordinate) || !finite(q.V) || !finite(vec{q.W}) {
		return fmt.Errorf("%v is not a usable position", at)
	}
	if !at.Cell.Indoors() && !at.Cell.Outdoors() {
		return fmt.Errorf("%v: %w", at, ErrNoCell)
	}
	return nil
}

// cellAt returns the cell that a position names. An outdoor position is first rebased to the land cell under it.
func (w *World) cellAt(at space.Position) (space.Position, *cell, error) {
	if err := checkPosition(at); err != nil {
		return at, nil, err
	}
	at, inWorld := at.Rebased()
	c := w.cell(at.Cell)
	switch {
	case inWorld && !w.Has(at.Cell.Landblock()):
		return at, nil, fmt.Errorf("%v: %w", at, ErrNotLoaded)
	case !inWorld || c == nil:
		return at, nil, fmt.Errorf("%v: %w", at, ErrNoCell)
	}
	return at, c, nil
}

// Locate returns a point's position in the cell that really holds it. From a room it searches the rooms that are
// connected to it, and then the outdoors if that can be seen; from outdoors, the buildings there and then the land.
func (w *World) Locate(at space.Position) (space.Position, error) {
	at, c, err := w.cellAt(at)
	if err != nil {
		return at, err
	}
	var few [fewRooms]*cell
	rooms, search := few[:0], roomSearch{}
	if c.room != nil {
		rooms = search.add(rooms, c)
	}
	for _, objects := range [...][]*object{c.buildings, w.linked[c.id]} {
		for _, o := range objects {
			for _, r := range o.entrances {
				rooms = search.add(rooms, r)
			}
		}
	}
	for i := 0; i < len(rooms); i++ {
		r := rooms[i]
		if point := at.Origin.Add(space.Offset(r.id.Landblock(), at.Cell.Landblock())); r.contains(point) {
			at.Cell, at.Origin = r.id, point
			return at, nil
		}
		for _, p := range r.room.portals {
			rooms = search.add(rooms, p.to)
		}
	}
	if c.room != nil && !c.room.seenOutside {
		return at, fmt.Errorf("%v: %w", at, ErrNoCell)
	}
	at.Cell = at.Cell.Landblock().Cell(1)
	at, _, err = w.cellAt(at)
	return at, err
}

// roomSearch lists each room once. The camera searches in every frame, so a few houses' rooms cost no allocation.
type roomSearch struct{ more map[*cell]bool }

const fewRooms = 128

func (s *roomSearch) add(rooms []*cell, r *cell) []*cell {
	if r == nil || slices.Contains(rooms[:min(len(rooms), fewRooms)], r) || s.more[r] {
		return rooms
	}
	if len(rooms) == fewRooms {
		s.more = map[*cell]bool{r: true}
	} else if len(rooms) > fewRooms {
		s.more[r] = true
	}
	return append(rooms, r)
}

// MaySee reports whether the game counts one cell as visible from another: a room that it lists, or the outdoors and
// what can be seen from it in the nine landblocks around. A room that is not loaded counts as visible.
func (w *World) MaySee(from, to space.CellID) bool {
	a, b := from.Landblock(), to.Landblock()
	switch {
	case max(a.X()-b.X(), b.X()-a.X(), a.Y()-b.Y(), b.Y()-a.Y()) > 1:
		return false
	case from == to:
		return true
	case from.Indoors():
		c := w.cell(from)
		return c == nil || c.room.seenOutside || a == b && slices.Contains(c.room.visible, cache.CellNumber(to))
	}
	return w.cell(to) == nil || w.SeesOutside(to)
}

// SeesOutside reports whether a cell is outdoors, or is a loaded room from which that can be seen.
func (w *World) SeesOutside(id space.CellID) bool {
	c := w.cell(id)
	return !id.Indoors() || c != nil && c.room.seenOutside
}
