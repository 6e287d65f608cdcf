package space

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// The size of the world.
const (
	WorldBlocks = 255                   // landblocks along each axis
	BlockCells  = 8                     // land cells along a landblock's side
	CellSize    = 24                    // metres
	BlockSize   = BlockCells * CellSize // metres
)

// Landblock is a 192 m square of the world, written as four hex digits: its X, then its Y.
type Landblock uint16

// LandblockAt returns the landblock in column x and row y, and whether the world reaches that far.
func LandblockAt(x, y int) (Landblock, bool) {
	if x < 0 || y < 0 || x >= WorldBlocks || y >= WorldBlocks {
		return 0, false
	}
	return Landblock(x<<8 | y), true
}

// ParseLandblock reads four hex digits, or the eight of any id in that landblock.
func ParseLandblock(text string) (Landblock, error) {
	digits := hexDigits(text)
	n, err := strconv.ParseUint(digits, 16, 32)
	if len(digits) >= 7 {
		n >>= 16
	}
	b, inWorld := LandblockAt(int(n>>8), int(n&0xFF))
	if err != nil || !inWorld || len(digits) < 3 || len(digits) == 5 || len(digits) == 6 {
		return 0, fmt.Errorf("%q is not a landblock: write four hex digits from 0000 to FEFE, such as A9B4", text)
	}
	return b, nil
}

// X returns the landblock's column, counted from the west.
func (b Landblock) X() int { return int(b >> 8) }

// Y returns the landblock's row, counted from the south.
func (b Landblock) Y() int { return int(b & 0xFF) }

// Cell returns the cell of this landblock that has the given low word.
func (b Landblock) Cell(number uint16) CellID { return CellID(b)<<16 | CellID(number) }

// CellAt returns the land cell under a point, or the nearest one if the point is outside the landblock.
func (b Landblock) CellAt(x, y float32) CellID {
	return b.Cell(uint16(cellOf(x)*BlockCells + cellOf(y) + 1))
}

// TerrainID returns the id of the landblock's terrain record in the cell dat.
func (b Landblock) TerrainID() ID { return ID(b.Cell(0xFFFF)) }

// InfoID returns the id of the record that lists the landblock's buildings and objects.
func (b Landblock) InfoID() ID { return ID(b.Cell(0xFFFE)) }

func (b Landblock) String() string { return fmt.Sprintf("%04X", uint16(b)) }

// MarshalText writes the landblock as String does.
func (b Landblock) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads the landblock as ParseLandblock does.
func (b *Landblock) UnmarshalText(text []byte) (err error) {
	*b, err = ParseLandblock(string(text))
	return err
}

// Area is a rectangle of landblocks from its south-west to its north-east corner, both included.
type Area struct{ Min, Max Landblock }

// WholeWorld returns the area 0000-FEFE.
func WholeWorld() Area { return Area{0x0000, 0xFEFE} }

// ParseArea reads one landblock, or any two opposite corners such as A7B2-ACB7.
func ParseArea(text string) (Area, error) {
	first, second, isPair := strings.Cut(text, "-")
	if !isPair {
		second = first
	}
	a, errA := ParseLandblock(first)
	b, errB := ParseLandblock(second)
	if errA != nil || errB != nil {
		return Area{}, fmt.Errorf("%q is not an area: write two opposite corners, such as A7B2-ACB7", text)
	}
	return Area{a, a}.Including(b), nil
}

// Including returns the smallest area that holds both a and b.
func (a Area) Including(b Landblock) Area {
	return Area{
		Min: Landblock(min(a.Min.X(), b.X())<<8 | min(a.Min.Y(), b.Y())),
		Max: Landblock(max(a.Max.X(), b.X())<<8 | max(a.Max.Y(), b.Y())),
	}
}

// Contains reports whether b lies in the area.
func (a Area) Contains(b Landblock) bool {
	return b.X() >= a.Min.X() && b.X() <= a.Max.X() && b.Y() >= a.Min.Y() && b.Y() <= a.Max.Y()
}

// Size returns the area's extent in landblocks.
func (a Area) Size() (columns, rows int) { return a.Max.X() - a.Min.X() + 1, a.Max.Y() - a.Min.Y() + 1 }

// Landblocks yields the area's landblocks in id order.
func (a Area) Landblocks() iter.Seq[Landblock] {
	return func(yield func(Landblock) bool) {
		for x := a.Min.X(); x <= a.Max.X(); x++ {
			for y := a.Min.Y(); y <= a.Max.Y(); y++ {
				if !yield(Landblock(x<<8 | y)) {
					return
				}
			}
		}
	}
}

// Around returns a landblock with so many rings of its neighbours, as far as the world goes.
func (b Landblock) Around(rings int) Area {
	clamped := func(x, y int) Landblock {
		return Landblock(max(0, min(x, WorldBlocks-1))<<8 | max(0, min(y, WorldBlocks-1)))
	}
	return Area{clamped(b.X()-rings, b.Y()-rings), clamped(b.X()+rings, b.Y()+rings)}
}

// Neighbours returns the up to eight landblocks around one, in id order.
func (b Landblock) Neighbours() []Landblock {
	around := slices.AppendSeq(make([]Landblock, 0, 9), b.Around(1).Landblocks())
	return slices.DeleteFunc(around, func(other Landblock) bool { return other == b })
}

// LandblocksUnder yields those that a rectangle touches. Its sides are in metres from the world's south-west corner.
func LandblocksUnder(west, south, east, north float64) iter.Seq[Landblock] {
	return areaUnder(west, south, east, north).Landblocks()
}

// areaUnder returns an area without landblocks for a rectangle that lies outside the world.
func areaUnder(west, south, east, north float64) Area {
	const side = WorldBlocks * BlockSize
	if !(west < side && south < side && east >= 0 && north >= 0) {
		return Area{Min: 1, Max: 0}
	}
	index := func(metres float64) int { return int(min(max(metres, 0)/BlockSize, WorldBlocks-1)) }
	return Area{Landblock(index(west)<<8 | index(south)), Landblock(index(east)<<8 | index(north))}
}

// LandblocksWithin yields those that come within some metres of a position, along both axes. It is small enough to be
// inlined, so that a loop over it allocates nothing.
func (p Position) LandblocksWithin(metres float64) iter.Seq[Landblock] {
	return p.areaWithin(metres).Landblocks()
}

func (p Position) areaWithin(metres float64) Area {
	block := p.Cell.Landblock()
	x, y := float64(block.X()*BlockSize)+float64(p.Origin[0]), float64(block.Y()*BlockSize)+float64(p.Origin[1])
	return areaUnder(x-metres, y-metres, x+metres, y+metres)
}

func (a Area) String() string { return a.Min.String() + "-" + a.Max.String() }

// MarshalText writes the area as String does.
func (a Area) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText reads the area as ParseArea does.
func (a *Area) UnmarshalText(text []byte) (err error) {
	*a, err = ParseArea(string(text))
	return err
}
