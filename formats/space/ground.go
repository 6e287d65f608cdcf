package space

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/internal/codec/exact"
)

const (
	sideVertices = BlockCells + 1

	// BlockVertices is the number of terrain vertices in a landblock. Vertex (x, y) has index x*9 + y.
	BlockVertices = sideVertices * sideVertices

	roadHalfWidth = 5
)

// Sample is the terrain word of one vertex.
type Sample uint16

// NewSample packs a terrain type and a scene type (0 to 31) and the road bits (0 to 3).
func NewSample(terrainType, sceneType, road int) Sample {
	return Sample(road&3 | terrainType&31<<2 | sceneType&31<<11)
}

// Road returns the road bits; any value but 0 is a road.
func (s Sample) Road() int { return int(s & 3) }

// Type returns the terrain type, an index into the Region's list.
func (s Sample) Type() int { return int(s >> 2 & 31) }

// Scene returns which of the terrain type's scene lists grows here.
func (s Sample) Scene() int { return int(s >> 11) }

// Water reports whether the terrain type is one of the five kinds of water.
func (s Sample) Water() bool { return s.Type() >= 16 && s.Type() <= 20 }

// Corners is a set of a cell's corners.
type Corners uint8

// The corners of a cell, counter-clockwise from above.
const (
	SouthWest Corners = 1 << iota
	SouthEast
	NorthEast
	NorthWest
	AllCorners = SouthWest | SouthEast | NorthEast | NorthWest
)

// CornerVertices returns the indices of the vertices of cell (x, y): south-west, south-east, north-east, north-west.
func CornerVertices(x, y int) [4]int {
	sw := x*sideVertices + y
	return [4]int{sw, sw + sideVertices, sw + sideVertices + 1, sw + 1}
}

// SplitsNorthEast reports whether cell (x, y) is cut from south-west to north-east rather than along its other
// diagonal.
func (b Landblock) SplitsNorthEast(x, y int) bool {
	gx, gy := uint32(b.X()*BlockCells+x), uint32(b.Y()*BlockCells+y)
	return (gx*gy*0x0CCAC033-gx*0x421BE3BD+gy*0x6C1AC587-0x519B8F25)>>31 == 1
}

// Triangles returns the vertex indices of the two triangles of cell (x, y), counter-clockwise from above. The
// first has the cell's south edge and the second its north edge.
func (b Landblock) Triangles(x, y int) [2][3]int {
	v := CornerVertices(x, y)
	if b.SplitsNorthEast(x, y) {
		return [2][3]int{{v[0], v[1], v[2]}, {v[0], v[2], v[3]}}
	}
	return [2][3]int{{v[0], v[1], v[3]}, {v[1], v[2], v[3]}}
}

// Ground is the terrain of one landblock.
type Ground struct {
	Heights   [BlockVertices]float32
	Samples   [BlockVertices]Sample
	Landblock Landblock
}

// Vertex returns the position of the vertex with the given index.
func (g *Ground) Vertex(index int) mgl32.Vec3 {
	return mgl32.Vec3{float32(index / sideVertices * CellSize), float32(index % sideVertices * CellSize), g.Heights[index]}
}

// At returns the height of the ground at a point of the landblock, and the unit normal of the triangle there.
func (g *Ground) At(x, y float32) (z float32, normal mgl32.Vec3) {
	cx, cy := cellOf(x), cellOf(y)
	dx, dy := x-float32(cx*CellSize), y-float32(cy*CellSize)
	v := CornerVertices(cx, cy)
	sw, se, ne, nw := g.Heights[v[0]], g.Heights[v[1]], g.Heights[v[2]], g.Heights[v[3]]

	// Each triangle is a height above the south-west corner and a rise across the cell on each axis.
	var base, east, north float32
	switch rising := g.Landblock.SplitsNorthEast(cx, cy); {
	case rising && dx > dy:
		base, east, north = sw, se-sw, ne-se
	case rising:
		base, east, north = sw, ne-nw, nw-sw
	case dx+dy <= CellSize:
		base, east, north = sw, se-sw, nw-sw
	default:
		base, east, north = se+nw-ne, ne-nw, ne-se
	}
	z = base + (exact.Mul(east, dx)+exact.Mul(north, dy))/CellSize
	length := exact.Sqrt(exact.Mul(east, east) + exact.Mul(north, north) + CellSize*CellSize)
	return z, mgl32.Vec3{(0 - east) / length, (0 - north) / length, CellSize / length} // 0-x avoids a negative zero
}

// RoadCorners returns the corners of cell (x, y) that a road passes through.
func (g *Ground) RoadCorners(x, y int) Corners {
	var corners Corners
	for i, v := range CornerVertices(x, y) {
		if g.Samples[v].Road() != 0 {
			corners |= 1 << i
		}
	}
	return corners
}

// OnRoad reports whether a point of the landblock lies on the 10 m ribbon of a road.
func (g *Ground) OnRoad(x, y float32) bool {
	cx, cy := cellOf(x), cellOf(y)
	dx, dy := x-float32(cx*CellSize), y-float32(cy*CellSize)
	corners := g.RoadCorners(cx, cy)
	switch corners {
	case 0:
		return false
	case AllCorners:
		return true
	case SouthWest:
		return dx+dy < roadHalfWidth
	case SouthEast:
		return CellSize-dx+dy < roadHalfWidth
	case NorthEast:
		return 2*CellSize-dx-dy < roadHalfWidth
	case NorthWest:
		return CellSize+dx-dy < roadHalfWidth
	case SouthWest | NorthEast:
		return exact.Abs(dx-dy) < roadHalfWidth
	case SouthEast | NorthWest:
		return exact.Abs(dx+dy-CellSize) < roadHalfWidth
	}
	along := func(edge Corners) bool { return corners&edge == edge }
	return along(SouthWest|NorthWest) && dx < roadHalfWidth ||
		along(SouthEast|NorthEast) && dx > CellSize-roadHalfWidth ||
		along(SouthWest|SouthEast) && dy < roadHalfWidth ||
		along(NorthWest|NorthEast) && dy > CellSize-roadHalfWidth
}

// cellOf returns the cell row or column that holds a coordinate, or the nearest one.
func cellOf(metres float32) int {
	if !(metres > 0) {
		return 0
	}
	if metres >= BlockSize-CellSize {
		return BlockCells - 1
	}
	return int(metres / CellSize)
}
