package edits

import (
	"iter"
	"math"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// vertex is a point of the terrain's grid, counted across the whole world.
type vertex struct{ x, y int }

// worldPoint returns an outdoor position in metres from the world's corner.
func worldPoint(at space.Position) (x, y float64) {
	corner := space.Offset(0, at.Cell.Landblock())
	return float64(corner[0]) + float64(at.Origin[0]), float64(corner[1]) + float64(at.Origin[1])
}

func nearestVertex(at space.Position) vertex {
	x, y := worldPoint(at)
	return vertex{int(math.Round(x / space.CellSize)), int(math.Round(y / space.CellSize))}
}

// slot is where a landblock stores a vertex.
type slot struct {
	*landblock
	index int
}

// slotsOf returns where a vertex is stored: in two landblocks on a border, in four on a corner, and in none off the land.
func (e *editor) slotsOf(v vertex) (slots []slot, err error) {
	const cells = space.BlockCells
	for column := (v.x - 1) / cells; column <= v.x/cells && v.x >= 0; column++ {
		for row := (v.y - 1) / cells; row <= v.y/cells && v.y >= 0; row++ {
			id, inWorld := space.LandblockAt(column, row)
			if !inWorld {
				continue
			}
			b, err := e.landblock(id)
			if err != nil {
				return nil, err
			}
			if b.terrain != nil {
				slots = append(slots, slot{b, (v.x-column*cells)*(cells+1) + v.y - row*cells})
			}
		}
	}
	return slots, nil
}

// brush is the part of the land that an edit works on: a circle with a soft edge, or a whole landblock.
type brush struct {
	at              place
	radius, falloff float32
}

// maxRadius keeps a slip of the finger from rewriting the world.
const maxRadius = 5000

func readBrush(t *table) brush {
	b := brush{t.place("at"), t.number("radius", 0, maxRadius), t.number("falloff", 0, maxRadius)}
	b.at.wholeLandblock = b.at.wholeLandblock && !t.has("radius") && !t.has("falloff")
	return b
}

// vertices yields those under the brush with its strength there, above 0 and up to 1. The one nearest to its middle
// always gets the full strength.
func (b brush) vertices(yield func(vertex, float32) bool) {
	middle := nearestVertex(b.at.Position)
	reach := int((b.radius+b.falloff)/space.CellSize) + 1
	if b.at.wholeLandblock {
		reach = space.BlockCells / 2
	}
	x, y := worldPoint(b.at.Position)
	for i := middle.x - reach; i <= middle.x+reach; i++ {
		for j := middle.y - reach; j <= middle.y+reach; j++ {
			beyond := float32(exact.Hypot(float64(i*space.CellSize)-x, float64(j*space.CellSize)-y)) - b.radius
			strength := float32(1)
			switch {
			case beyond <= 0 || b.at.wholeLandblock || (vertex{i, j}) == middle:
			case beyond < b.falloff:
				near := 1 - beyond/b.falloff
				strength = exact.Mul(exact.Mul(near, near), 3-exact.Mul(2, near)) // level at the top and at the foot
			default:
				continue
			}
			if !yield(vertex{i, j}, strength) {
				return
			}
		}
	}
}

// line yields the vertices from one to another, each beside the last or diagonally across a cell from it.
func line(from, to vertex) iter.Seq[vertex] {
	return func(yield func(vertex) bool) {
		dx, dy := to.x-from.x, to.y-from.y
		steps := max(dx, -dx, dy, -dy, 1)
		along := func(distance, step int) int { return int(math.Round(float64(distance*step) / float64(steps))) }
		for step := range steps + 1 {
			if !yield(vertex{from.x + along(dx, step), from.y + along(dy, step)}) {
				return
			}
		}
	}
}
