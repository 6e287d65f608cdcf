package physics

import (
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// Outline is what a body collides with in a model, for code that reasons about the geometry rather than sweeps it.
// Holding it keeps the model's shape in its Library.
type Outline struct {
	Parts     []OutlinePart
	Cylinders []cache.Cylinder
	Spheres   []cache.Sphere
	shape     *Shape
}

// OutlinePart is a BSP in its model's space: scaled, then turned, then moved.
type OutlinePart struct {
	Solid *cache.Solid
	Frame space.Frame
	Scale float32
}

// Outline returns the geometry of the shape as an object.
func (s *Shape) Outline() Outline {
	o := Outline{Cylinders: s.cylinders, Spheres: s.spheres, shape: s}
	for _, p := range s.parts {
		o.Parts = append(o.Parts, OutlinePart{p.baked, p.frame, p.scale})
	}
	return o
}

// ShellOutline returns the geometry of the shape as a building.
func (s *Shape) ShellOutline() Outline { return s.shell().Outline() }

// RoomOutline is the geometry of a room, in its own space. Holding it keeps the room's shape in its Library.
type RoomOutline struct {
	Walls  *cache.Solid // its floors and ceilings too
	Space  []Plane      // the room is in front of them all
	Bounds cache.Box
	shape  *roomShape
}

// RoomOutline returns one shape of an Environment, or nil if there is none.
func (l *Library) RoomOutline(environment space.ID, key uint32) (*RoomOutline, error) {
	shape, err := l.roomShape(environment, key)
	if shape == nil {
		return nil, err
	}
	return &RoomOutline{shape.baked, shape.space, cache.Box{Min: shape.bounds.min, Max: shape.bounds.max}, shape}, nil
}

// IsSea reports whether a landblock is all water, which no body can enter.
func IsSea(g *space.Ground) bool {
	return !slices.ContainsFunc(g.Samples[:], func(s space.Sample) bool { return !s.Water() })
}

// WaterDepth returns how far below the terrain a body stands at a point of a landblock.
func WaterDepth(g *space.Ground, x, y float32) float32 {
	column, row := min(max(cellIndex(x), 0), space.BlockCells-1), min(max(cellIndex(y), 0), space.BlockCells-1)
	l := land{west: float32(column * space.CellSize), south: float32(row * space.CellSize), depths: waterDepths(g, column, row)}
	_, depth := l.under(&vec{x, y, 0})
	return depth
}
