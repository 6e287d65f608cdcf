package physics

import (
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// cell is a square of land or a room, with the objects of its own landblock that overlap it.
type cell struct {
	id        space.CellID
	land      *land // one of these two is set
	room      *room
	house     uint32 // the object that decides who may enter, or 0
	buildings []*object
	objects   []*object // in the order in which they are tested
}

// contains reports whether a point in the frame of the cell's landblock is in the cell. Land has no top or bottom.
func (c *cell) contains(point vec) bool {
	if c.land != nil {
		return c.land.covers(&point)
	}
	return c.room.reaches(point, epsilon)
}

// How far a body sinks into water.
const (
	openWaterDepth = 0.9  // in a cell whose four corners are water
	wetShoreDepth  = 0.45 // in a mixed cell, nearest to a corner that is water
	dryShoreDepth  = 0.1  // in a mixed cell, nearest to one that is not
)

// land is the ground of one cell.
type land struct {
	west, south float32
	planes      [2]Plane      // the triangles with the south and the north edge
	depths      [2][2]float32 // of the water in each quarter, by x and y
	northEast   bool          // how the cell is split
	sea         bool          // the whole landblock is water
}

func newLand(g *space.Ground, x, y int, sea bool) land {
	l := land{west: float32(x * space.CellSize), south: float32(y * space.CellSize), northEast: g.Landblock.SplitsNorthEast(x, y), sea: sea}
	for half, triangle := range g.Landblock.Triangles(x, y) {
		_, normal := g.At(l.west+space.CellSize/2, l.south+float32(1+half*(space.CellSize-2)))
		l.planes[half] = planeThrough(g.Vertex(triangle[0]), normal)
	}
	l.depths = waterDepths(g, x, y)
	return l
}

// waterDepths returns the depth of the water in each quarter of a cell, by x and y.
func waterDepths(g *space.Ground, x, y int) (depths [2][2]float32) {
	wet := 0
	corners := space.CornerVertices(x, y)
	for i, quarter := range [4][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		depths[quarter[0]][quarter[1]] = dryShoreDepth
		if g.Samples[corners[i]].Water() {
			depths[quarter[0]][quarter[1]] = wetShoreDepth
			wet++
		}
	}
	switch wet {
	case 0:
		return [2][2]float32{}
	case len(corners):
		return [2][2]float32{{openWaterDepth, openWaterDepth}, {openWaterDepth, openWaterDepth}}
	}
	return depths
}

func (l *land) covers(p *vec) bool {
	return p[0] >= l.west && p[0] <= l.west+space.CellSize && p[1] >= l.south && p[1] <= l.south+space.CellSize
}

// under returns the ground's plane and the water's depth at a point that the cell covers.
func (l *land) under(p *vec) (plane *Plane, depth float32) {
	x, y := p[0]-l.west, p[1]-l.south
	plane = &l.planes[0]
	if l.northEast && x < y || !l.northEast && x+y > space.CellSize {
		plane = &l.planes[1]
	}
	east, north := 0, 0
	if x >= space.CellSize/2 {
		east = 1
	}
	if y >= space.CellSize/2 {
		north = 1
	}
	return plane, l.depths[east][north]
}

// room is an interior cell.
type room struct {
	walls       part
	shape       *roomShape
	portals     []portal
	visible     []cache.CellNumber
	seenOutside bool
}

type portal struct {
	to    *cell // nil for the outdoors
	plane Plane // in the room's own space, facing out of it
}

// reaches reports whether a point of the landblock is within a distance of the inside of each of the room's planes.
func (r *room) reaches(point vec, distance float32) bool {
	local := r.walls.toLocal(point)
	for i := range r.shape.space {
		if r.shape.space[i].distance(&local) < -distance {
			return false
		}
	}
	return true
}

func (r *room) sees(other *cell) bool {
	return other.room != nil && slices.Contains(r.visible, cache.CellNumber(other.id))
}

func (r *room) localHull(h hull) *hull {
	for i := range h {
		h[i] = r.walls.toLocal(h[i])
	}
	return &h
}

func (r *room) overlaps(h hull) bool {
	return !slices.ContainsFunc(r.shape.space, r.localHull(h).behind)
}
