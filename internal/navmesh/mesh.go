// Package navmesh works out where in a landblock a body can stand, and how those places connect.
//
// One method serves land, objects, buildings and dungeons. Every face that is level enough is a floor. All that a body
// would hit while it stands there is widened by its radius and cut out of that floor, which leaves convex pieces. Pieces
// that touch or overlap within a step of each other are joined, and what is joined is a region. The physics then tries
// steps, drops and jumps between regions.
//
// The bake stores only the Summary of each Mesh, and a route planner builds the meshes that it needs again. So all
// arithmetic here is unfused, and gives the same bits on every CPU. Both leave scenery out: it seldom closes a way, and
// the planner steers round it.
package navmesh

import (
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/physics"
)

// The human body, in metres, as the physics moves it.
const (
	// Radius is a little under the real one, since the corners of what is cut out are not round.
	Radius = 0.46
	// StepHeight is what a body climbs from close by. Its foot is round, so that is more than its Setup says.
	StepHeight = 0.7
	// FootHeight is that of the centre of the lower sphere.
	FootHeight = 0.475

	headHeight = 1.35 // the centre of the upper sphere
	bodyHeight = 1.82
	overhang   = 0.22 // how far beyond a floor's edge the body still stands
)

// PieceIndex numbers the pieces of one Mesh.
type PieceIndex int32

// Mesh is the standing places of one landblock: all that lies over its square, and its own dungeon wherever that lies.
type Mesh struct {
	Landblock space.Landblock
	Pieces    []Piece
	Joins     []Join
	Regions   []Region
	Edges     []Edge
	// Overhangs is as in cache.BlockRoutes.
	Overhangs uint16
	// Incomplete means that the landblock has more geometry than a Builder takes, and some is missing.
	Incomplete bool

	ground  space.Ground
	areas   []area
	joinsOf []int32 // indices into Joins, piece by piece
}

// Piece is a convex part of a floor. A body fits with its centre anywhere on it.
type Piece struct {
	Corners Polygon
	Box     Box
	Room    space.CellID // 0 outdoors
	Region  int32
	Surface Surface
	Sealed  bool // it is in a room that no portals connect with the outdoors
	OnEdge  bool // it reaches the edge of the landblock

	plane plane
	joins cache.Span
}

// Surface is what a piece lies on.
type Surface uint8

// The surfaces.
const (
	OnObject      Surface = iota
	OnRoomFloor           // the room's own, not its furniture
	OnTerrain             // in a square of land that has objects
	OnOpenTerrain         // with nothing but scenery near it; it may span many squares
)

// IsTerrain reports whether the surface is the land itself.
func (s Surface) IsTerrain() bool { return s >= OnTerrain }

// Join is a line that lies on two pieces, so that a body can pass from one to the other anywhere along it.
type Join struct {
	Pieces [2]PieceIndex
	Segment
}

// Other returns the piece that is not the given one.
func (j *Join) Other(piece PieceIndex) PieceIndex { return j.Pieces[0] ^ j.Pieces[1] ^ piece }

// Region is pieces that are joined with each other.
type Region struct {
	// Minor marks a table top, a nook or the ground inside something solid, which is not worth baking.
	Minor   bool
	Largest PieceIndex
}

// Edge is where one piece reaches the edge of the landblock.
type Edge struct {
	Piece PieceIndex
	cache.Crossing
}

// area is the pieces of one room, or of one rectangle of land cells.
type area struct {
	first, end PieceIndex
	box        Box
	near       []int32 // the areas that a body can enter from it
}

// JoinsOf returns the indices of a piece's Joins.
func (m *Mesh) JoinsOf(piece PieceIndex) []int32 { return cache.In(m.joinsOf, m.Pieces[piece].joins) }

// Height returns how high a body's feet are at a point of a piece.
func (m *Mesh) Height(piece PieceIndex, at Point) float64 {
	p := &m.Pieces[piece]
	if !p.Surface.IsTerrain() {
		return p.plane.at(at)
	}
	local := at.Sub(Corner(m.Landblock))
	x, y := float32(local.X), float32(local.Y)
	z, _ := m.ground.At(x, y)
	return float64(z - physics.WaterDepth(&m.ground, x, y))
}

// Position returns a point of a piece as the game names it. Near a portal the physics may name the next cell.
func (m *Mesh) Position(piece PieceIndex, at Point) space.Position {
	spot := cache.Spot{Cell: m.Pieces[piece].Room}
	block := m.Landblock
	if spot.Cell != 0 {
		block = spot.Cell.Landblock()
	}
	local := at.Sub(Corner(block))
	spot.Origin = [3]float32{float32(local.X), float32(local.Y), float32(m.Height(piece, at))}
	if spot.Cell == 0 {
		spot.Cell = block.CellAt(spot.Origin[0], spot.Origin[1])
	}
	return spot.Position()
}

// Clone returns a copy that outlives the next Build, in as little memory as it can.
func (m *Mesh) Clone() *Mesh {
	c := *m
	c.Pieces, c.Joins, c.Regions = slices.Clone(m.Pieces), slices.Clone(m.Joins), slices.Clone(m.Regions)
	c.Edges, c.joinsOf, c.areas = slices.Clone(m.Edges), slices.Clone(m.joinsOf), slices.Clone(m.areas)
	cornerCount, nearCount := 0, 0
	for i := range m.Pieces {
		cornerCount += len(m.Pieces[i].Corners)
	}
	for i := range m.areas {
		nearCount += len(m.areas[i].near)
	}
	corners, near := make([]Point, 0, cornerCount), make([]int32, 0, nearCount)
	for i := range c.Pieces {
		span := cache.Extend(&corners, c.Pieces[i].Corners...)
		c.Pieces[i].Corners = cache.In(corners, span)
	}
	for i := range c.areas {
		span := cache.Extend(&near, c.areas[i].near...)
		c.areas[i].near = cache.In(near, span)
	}
	return &c
}
