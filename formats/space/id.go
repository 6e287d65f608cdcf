// Package space names things and places in Asheron's Call: record ids, landblocks, cells, positions and map
// coordinates. It also holds the one definition of the ground, which baking, drawing and walking all use.
//
// Units are metres. +X is east, +Y north and +Z up. Headings are degrees clockwise from north.
package space

import (
	"fmt"
	"strconv"
	"strings"
)

// ID names a record in a dat. As text it is 0x and eight upper-case digits.
type ID uint32

// ParseID reads a hexadecimal id in either case, with or without 0x and leading zeros.
func ParseID(text string) (ID, error) {
	n, err := strconv.ParseUint(hexDigits(text), 16, 32)
	if err != nil {
		return 0, fmt.Errorf("%q is not an id: write up to eight hex digits, such as 0x06000042", text)
	}
	return ID(n), nil
}

func hexDigits(text string) string {
	return strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "0x")
}

func (id ID) String() string { return fmt.Sprintf("0x%08X", uint32(id)) }

// MarshalText writes the id as String does.
func (id ID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads the id as ParseID does.
func (id *ID) UnmarshalText(text []byte) (err error) {
	*id, err = ParseID(string(text))
	return err
}

// CellID names a cell: a landblock in the high word, then 1 to 64 outdoors or 0x100 to 0xFFFD indoors.
type CellID uint32

// The numbers that the rooms of a landblock may have.
const (
	FirstRoom = 0x100
	LastRoom  = 0xFFFD
)

// Landblock returns the landblock that the cell belongs to.
func (c CellID) Landblock() Landblock { return Landblock(c >> 16) }

// Outdoors reports whether the cell is one of a landblock's 64 land cells.
func (c CellID) Outdoors() bool { return uint16(c) >= 1 && uint16(c) <= BlockCells*BlockCells }

// Indoors reports whether the cell is part of a building or a dungeon.
func (c CellID) Indoors() bool { return uint16(c) >= FirstRoom && uint16(c) <= LastRoom }

func (c CellID) String() string { return ID(c).String() }

// MarshalText writes the cell as String does.
func (c CellID) MarshalText() ([]byte, error) { return ID(c).MarshalText() }

// UnmarshalText reads the cell as ParseID does.
func (c *CellID) UnmarshalText(text []byte) error { return (*ID)(c).UnmarshalText(text) }
