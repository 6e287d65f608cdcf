package cache

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
)

// CellNumber is the low word of a cell's id.
type CellNumber uint16

// Outside is the cell number of a portal that leads outdoors.
const Outside CellNumber = 0xFFFF

// PortalFlags describes a portal.
type PortalFlags uint16

// The flags of a portal.
const (
	PortalExactMatch   PortalFlags = 1
	PortalPositiveSide PortalFlags = 2
	PortalLeadsOutside PortalFlags = 4
)

// LeadsOutside reports whether the portal opens on the land. Either of its fields may say so.
func (p Portal) LeadsOutside() bool { return p.Cell == Outside || p.Flags&PortalLeadsOutside != 0 }

// Span is a range of one of the arrays in the same value.
type Span struct{ First, Count uint32 }

// Extend appends items to an array and returns where they went.
func Extend[T any](array *[]T, items ...T) Span {
	*array = append(*array, items...)
	return Span{uint32(len(*array) - len(items)), uint32(len(items))}
}

// In returns the stretch of an array that a span covers, or nothing if the array is too short.
func In[T any](array []T, s Span) []T {
	if uint64(s.First)+uint64(s.Count) > uint64(len(array)) {
		return nil
	}
	return array[s.First : s.First+s.Count]
}

// Cells is the interior of one landblock: the rooms of its buildings, or its dungeon.
type Cells struct {
	Cells    []Cell // in id order
	Surfaces []space.ID
	Portals  []Portal
	Visible  []CellNumber
	Statics  []Placed
}

// Find returns the cell with the given id, or nil.
func (c *Cells) Find(id space.CellID) *Cell {
	i, found := slices.BinarySearchFunc(c.Cells, id, func(cell Cell, id space.CellID) int { return cmp.Compare(cell.ID, id) })
	if !found {
		return nil
	}
	return &c.Cells[i]
}

// CellSeenOutside is the flag of a cell from which the open air can be seen.
const CellSeenOutside = 1

// Cell is one room: a Shape of an Environment, placed in the frame of its landblock.
type Cell struct {
	ID          space.CellID
	Flags       uint32
	Environment space.ID
	Shape       uint32
	space.Frame
	Surfaces, Portals, Visible, Statics Span
	Restriction                         uint32 // the object that decides who may enter, or 0
}

// Portal is a way out of a cell.
type Portal struct {
	Flags       PortalFlags
	Polygon     uint16 // the ID of one of the Shape's Openings
	Cell        CellNumber
	OtherPortal uint16
}

// Environment is a library of room shapes.
type Environment struct {
	Shapes  []Shape
	Clamped []Clamped // of each shape's Mesh
}

// ClampedIn returns the clamped surfaces of the shape with the given key.
func (e *Environment) ClampedIn(key uint32) Clamped {
	i := slices.IndexFunc(e.Shapes, func(s Shape) bool { return s.Key == key })
	if i < 0 || i >= len(e.Clamped) {
		return nil
	}
	return e.Clamped[i]
}

// Shape returns the shape with the given key, or nil.
func (e *Environment) Shape(key uint32) *Shape {
	if i := slices.IndexFunc(e.Shapes, func(s Shape) bool { return s.Key == key }); i >= 0 {
		return &e.Shapes[i]
	}
	return nil
}

// Shape is the geometry of a room. Its batches index the Surfaces of each Cell that uses it.
type Shape struct {
	Key      uint32
	Mesh     Mesh
	Solid    Solid
	Space    []Node // the room is what lies on the positive side of each plane
	Openings []Opening
}

// Opening is the polygon of a portal.
type Opening struct {
	ID      uint32 // in a Shape the polygon's id; in a Model the index of the BuildingPortal
	Plane   Plane
	Corners []mgl32.Vec3
}
