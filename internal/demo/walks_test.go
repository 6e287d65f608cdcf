package demo

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/demo/bulk"
	"github.com/derethkit/derethkit/internal/demo/interior"
	"github.com/derethkit/derethkit/internal/demo/shape"
	"github.com/derethkit/derethkit/internal/physics"
)

// walker moves a human through a baked world.
type walker struct {
	*world
	library *physics.Library
	loaded  physics.World
}

func (w *world) checkWalks(t *testing.T, cacheDir string) {
	c, err := cache.Open(cacheDir)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = c.Close() }()
	k := &walker{world: w, library: physics.NewLibrary(c)}
	t.Run("every room of every kind of house is reached and left", k.checkHouses)
	t.Run("every room of a dungeon with three levels is reached", k.checkDungeon)
	t.Run("each piece of dungeon takes a walk or a jump, as it should", k.checkPieces)
}

func inOrder[R record.Record](records map[space.ID]record.Record) []R {
	return slices.SortedFunc(slices.Values(all[R](records)), func(a, b R) int { return cmp.Compare(a.Head().ID, b.Head().ID) })
}

func (k *walker) stand(t *testing.T, cell space.CellID, at shape.Vec) physics.Body {
	t.Helper()
	if !k.loaded.Has(cell.Landblock()) {
		block, err := k.library.Load(cell.Landblock())
		if err != nil {
			t.Fatal(err)
		}
		k.loaded.Add(block)
	}
	b, err := physics.Place(&k.loaded, physics.Human(), space.Position{Cell: cell, Frame: shape.Stand(at, 0)})
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// step moves a body for a tenth of a second, at the game's pace.
func (k *walker) step(t *testing.T, b physics.Body, in physics.Input) physics.Body {
	for range 3 {
		next, err := physics.Step(&k.loaded, b, in, 1.0/30)
		if err != nil {
			t.Fatal(err)
		}
		b, in.Jump = next, shape.Vec{}
	}
	return b
}

// explore walks every way in strides, without jumping, for as long as the body is in bounds. It goes on once from
// each square of a grid, and returns a body in each cell that it comes to.
func (k *walker) explore(t *testing.T, start physics.Body, stride, grid float32, inBounds func(physics.Body) bool) map[space.CellID]physics.Body {
	reached, seen := map[space.CellID]physics.Body{}, map[[3]float64]bool{}
	for queue := []physics.Body{start}; len(queue) > 0; queue = queue[1:] {
		for quarter := range 4 {
			b := k.step(t, queue[0], physics.Input{Move: shape.Around(float32(90*quarter), 10*stride, 0)})
			at := b.Origin.Mul(1 / grid)
			square := [3]float64{math.Round(float64(at[0])), math.Round(float64(at[1])), math.Round(float64(b.Origin[2]))}
			if b.GroundState != physics.Grounded || !inBounds(b) {
				continue
			}
			reached[b.Cell] = b
			if !seen[square] {
				seen[square], queue = true, append(queue, b)
			}
		}
	}
	return reached
}

func (k *walker) checkHouses(t *testing.T) {
	tried, upstairs := map[space.ID]bool{}, 0
	for _, info := range inOrder[*record.LandBlockInfo](k.cells) {
		block := space.CellID(info.ID).Landblock()
		for _, house := range info.Buildings {
			if len(house.Portals) == 0 || tried[house.ModelID] {
				continue
			}
			tried[house.ModelID] = true
			door := k.doorway(k.cells[space.ID(block.Cell(house.Portals[0].OtherCellID))].(*record.EnvCell), 0)
			doorstep := door.Centre().Sub(door.Plane().Normal).Sub(shape.V(0, 0, 1))
			start := k.stand(t, block.CellAt(doorstep[0], doorstep[1]), doorstep)
			inBounds := func(b physics.Body) bool { return b.Cell.Indoors() || b.Origin.Sub(doorstep).Len() < 2 }
			reached, highest := k.explore(t, start, 0.3, 0.15, inBounds), start
			for _, number := range house.Portals[0].StabList {
				b, found := reached[block.Cell(number)]
				if !found {
					t.Errorf("house %v: %v cannot be reached", house.ModelID, block.Cell(number))
				} else if b.Origin[2] > highest.Origin[2] {
					highest = b
				}
			}
			if highest.Origin[2] > start.Origin[2]+3 {
				upstairs++
			}
			_, left := k.explore(t, highest, 0.3, 0.15, inBounds)[start.Cell]
			if !left {
				t.Errorf("house %v: there is no way out from %v", house.ModelID, highest.Position)
			}
		}
	}
	if upstairs != 3 {
		t.Errorf("%d kinds of house have an upstairs, want the inn, one with stairs and one with a ramp", upstairs)
	}
}

func isPiece(cell *record.EnvCell, piece bulk.Piece, storey int) bool {
	return cell.Environment() == bulk.PiecesID && cell.CellStructure == piece.Shape(storey)
}

func (k *walker) checkDungeon(t *testing.T) {
	for _, info := range inOrder[*record.LandBlockInfo](k.cells) {
		block := space.CellID(info.ID).Landblock()
		levels, obstacles := map[float32]bool{}, 0
		for _, number := range interior.Numbers(0, int(info.NumCells)) {
			cell := k.cells[space.ID(block.Cell(number))].(*record.EnvCell)
			levels[cell.Position.Origin[2]] = true
			if cell.Environment() == bulk.PiecesID && cell.CellStructure >= bulk.Drop.Shape(0) {
				obstacles++
			}
		}
		if len(info.Buildings) > 0 || len(levels) != 3 || obstacles > 0 || info.NumCells > 250 {
			continue
		}
		first := k.cells[space.ID(block.Cell(interior.FirstCell))].(*record.EnvCell)
		start := k.stand(t, space.CellID(first.ID), first.Position.Origin.Add(shape.V(2, 2, 0.1)))
		reached := k.explore(t, start, 1, 1, func(physics.Body) bool { return true })
		if len(reached) != int(info.NumCells) {
			t.Errorf("%d of the %d rooms of %v are reached", len(reached), info.NumCells, block)
		}
		return
	}
	t.Error("no small dungeon has three levels and no obstacle")
}

// crosses reports whether a run from one end of a piece, with jumps at so many metres before its middle, comes out at
// the other end.
func (k *walker) crosses(t *testing.T, cell *record.EnvCell, from uint16, jumpSpeed float32, jumpsAt []float32) bool {
	door := k.doorway(cell, from)
	onwards := door.Plane().Normal
	b := k.stand(t, space.CellID(cell.ID), door.Centre().Add(onwards.Mul(0.2)).Sub(shape.V(0, 0, 1.4)))
	for range 60 {
		in := physics.Input{Move: onwards.Mul(4)}
		if len(jumpsAt) > 0 && b.GroundState == physics.Grounded && cell.Position.Origin.Sub(b.Origin).Dot(onwards) < jumpsAt[0] {
			in.Jump, jumpsAt = in.Move.Add(shape.V(0, 0, jumpSpeed)), jumpsAt[1:]
		}
		b = k.step(t, b, in)
		if uint16(b.Cell) == cell.CellPortals[1-from].OtherCellID {
			return true
		}
	}
	return false
}

func (k *walker) checkPieces(t *testing.T) {
	const north, south = 0, 1
	const hop, leap = 2.7, 5.6 // in m/s, to rise 0.37 and 1.6 m
	cells := inOrder[*record.EnvCell](k.cells)
	for _, c := range []struct {
		name      string
		piece     bulk.Piece
		from      uint16
		jumpSpeed float32
		jumpsAt   []float32
		want      bool
	}{
		{"up a ramp", bulk.Ramp, south, 0, nil, true},
		{"down a ramp", bulk.Ramp, north, 0, nil, true},
		{"up stairs", bulk.Stairs, south, 0, nil, true},
		{"down stairs", bulk.Stairs, north, 0, nil, true},
		{"a hop down a shaft", bulk.Shaft, north, hop, []float32{4.5}, true},
		{"a leap up a shaft", bulk.Shaft, south, leap, []float32{-2}, false},
		{"a hop over a drop", bulk.Drop, south, hop, []float32{-1.4}, true},
		{"a leap up a drop", bulk.Drop, north, leap, []float32{4}, false},
		{"a walk at a ledge", bulk.Ledge, south, 0, nil, false},
		{"leaps on and off a ledge", bulk.Ledge, south, leap, []float32{3.8, -1.2}, true},
		{"a walk at a gap", bulk.Gap, south, 0, nil, false},
		{"a leap over a gap", bulk.Gap, south, leap, []float32{2}, true},
	} {
		for storey := range 3 {
			i := slices.IndexFunc(cells, func(cell *record.EnvCell) bool { return isPiece(cell, c.piece, storey) })
			if i < 0 {
				t.Fatalf("%s: no dungeon has shape %d", c.name, c.piece.Shape(storey))
			}
			got := k.crosses(t, cells[i], c.from, c.jumpSpeed, c.jumpsAt)
			if got != c.want {
				t.Errorf("%s in %v: crosses is %v, want %v", c.name, cells[i].ID, got, c.want)
			}
		}
	}
}
