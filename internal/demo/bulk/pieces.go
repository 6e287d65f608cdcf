package bulk

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/interior"
)

// Piece is a dungeon's passage whose floor is not level. Its portal 0 is at its north end, and 1 at its south end.
type Piece int

// The pieces. The first three are a storey higher at their north end.
const (
	none   Piece = iota
	Ramp         // leads both ways
	Stairs       // likewise
	Shaft        // a sheer fall of a storey, southwards
	Drop         // a ramp that ends in a fall of 3.5 m, northwards
	Ledge        // a block 1.2 m high, across the way
	Gap          // a pit 2.5 m across and 1.8 m deep
)

// PiecesID is the Environment that holds every piece.
const PiecesID space.ID = 0x0D008100

// storeyHeights lists how far apart the levels of a dungeon can be, in metres.
func storeyHeights() []float32 { return []float32{6, 7, 8} }

// tallestRoom fits under the lowest storey.
const tallestRoom = 5.9

// Shape returns the piece's key in its Environment, given an index into the heights of storeys: 6, 7 and 8 m.
func (p Piece) Shape(storey int) uint16 { return uint16(int(p-Ramp)*len(storeyHeights()) + storey) }

func (p Piece) room(storey float32) interior.Room {
	const end = tileSide / 2
	r := tileRoom(layouts()[passage], tallestRoom)
	switch p {
	case Ramp:
		r.Height, r.Rise = 4, storey
	case Stairs:
		r.Height, r.Rise, r.Steps = 4, storey, 3*int(storey)
	case Shaft:
		r.Height, r.Rise = 4, storey
		r.Profile = interior.Profile{{-end, 0}, {4, 0}, {4, storey}, {end, storey}}
	case Drop:
		r.Profile = interior.Profile{{-end, 0}, {-4, 0}, {1, 3.5}, {2, 3.5}, {2, 0}, {end, 0}}
	case Ledge:
		r.Profile = interior.Profile{{-end, 0}, {-1.5, 0}, {-1.5, 1.2}, {1.5, 1.2}, {1.5, 0}, {end, 0}}
	default:
		r.Profile = interior.Profile{{-end, 0}, {-1.25, 0}, {-1.25, -1.8}, {1.25, -1.8}, {1.25, 0}, {end, 0}}
	}
	return r
}

func (f *Filler) addPieces() {
	environment := &record.Environment{}
	for p := Ramp; p <= Gap; p++ {
		for storey, height := range storeyHeights() {
			environment.Cells = append(environment.Cells, record.Entry[uint32, record.CellStruct]{Key: uint32(p.Shape(storey)), Value: p.room(height).Shape()})
		}
	}
	f.lib.Pin(PiecesID, environment)
}
