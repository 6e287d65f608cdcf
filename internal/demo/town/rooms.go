package town

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/demo/interior"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// cellarFloor is below the terrain.
const cellarFloor = floorLevel - 3

// roomHeight is that of the ground floor.
const roomHeight = 2.9

// torchHeight is how far above the floor torches are fixed.
const torchHeight = 1.8

// partition is the Y of the wall between the hall and what lies behind it.
const partition = 1

// The numbers of the hall and the cellar among the cells of a house.
const hallCell, cellarCell = 1, 4

// sideDoor returns the Y of the doors in the side walls, which open into the hall.
func (h design) sideDoor() float32 {
	return shape.Half(partition + shape.Half(h.depth) - wallThickness)
}

// rooms lays out a hall and a back room. A cellar lies under the back room, with its stairs along the left wall.
// Each doorway is a cell as deep as its wall.
func (tb *Builder) rooms(h design) []interior.Space {
	const stairWidth, stairFoot, half = 2, -3.5, doorWidth / 2
	outerX, outerY := shape.Half(h.width), shape.Half(h.depth)
	x, y, p := outerX-wallThickness, outerY-wallThickness, tb.props
	homely := interior.Materials{Wall: h.upper.Surface, Floor: tb.planks.Surface, Ceiling: tb.boards.Surface}
	stony := interior.Materials{Wall: tb.rubble.Surface, Floor: tb.flagstone.Surface, Ceiling: tb.boards.Surface}
	room := func(west, east, south, north float32, furniture ...record.Stab) interior.Space {
		return interior.Space{West: west, East: east, South: south, North: north, Floor: floorLevel, Height: roomHeight, Materials: homely, Furniture: furniture}
	}
	doorway := func(west, east, south, north float32, exit interior.Side) interior.Space {
		s := room(west, east, south, north)
		s.Height, s.Exit, s.Materials.Wall = doorHeight, exit, tb.boards.Surface
		return s
	}
	sunk := func(s interior.Space) interior.Space {
		s.Floor, s.Height, s.Materials = cellarFloor, min(s.Height, 2.6), stony
		return s
	}

	backWest := -x
	if h.cellar {
		backWest += stairWidth + wallThickness
	}
	spaces := []interior.Space{
		doorway(-half, half, y, outerY, interior.North),
		room(-x, x, partition, y, stab(p.hearth, -1.7, partition+offWall, floorLevel, 0), stab(p.bench, 1.3-x, y-0.4, floorLevel, 0),
			stab(p.table, x-1.1, y-0.6, floorLevel, 0), stab(p.candle, x-1.1, y-0.6, floorLevel+tableHeight, 0),
			stab(p.torch, x-1.2, partition+offWall, floorLevel+torchHeight, 0), stab(p.lantern, 2.2-x, y-1.6, floorLevel+roomHeight-offWall, 0)),
		doorway(1-half, 1+half, partition-wallThickness, partition, 0),
		room(backWest, x, -y, partition-wallThickness, stab(p.table, 1, 1.6-y, floorLevel, 0), stab(p.bench, 1, 0.6-y, floorLevel, 0),
			stab(p.candle, 1.3, 1.6-y, floorLevel+tableHeight, 0), stab(p.brazier, x-0.7, 0.7-y, floorLevel, 0),
			stab(p.lantern, -0.8, -1.8, floorLevel+roomHeight-offWall, 0)),
	}
	if h.cellar {
		stairs := sunk(room(-x, stairWidth-x, stairFoot, partition, stab(p.torch, offWall-x, -1.2, cellarFloor+1.5+torchHeight, 90)))
		stairs.Rise, stairs.Steps = floorLevel-cellarFloor, 12
		spaces = append(spaces,
			sunk(room(backWest, x, -y, partition-wallThickness, stab(p.brazier, x-0.7, 0.7-y, cellarFloor, 0),
				stab(p.torch, 0, partition-wallThickness-offWall, cellarFloor+torchHeight, 180), stab(p.candle, backWest+0.8, -0.2, cellarFloor+0.9, 0),
				stab(p.barrel, x-0.6, -0.1, cellarFloor, 0), stab(p.barrel, x-1.7, -0.1, cellarFloor, 40), stab(p.crate, backWest+0.8, -0.2, cellarFloor, 15))),
			sunk(doorway(stairWidth-x, backWest, 0.2-y, 0.2-y+doorWidth, 0)),
			sunk(room(-x, stairWidth-x, -y, stairFoot, stab(p.torch, 1-x, offWall-y, cellarFloor+torchHeight, 0))),
			stairs)
	}
	side := h.sideDoor()
	if h.exits > 1 {
		spaces = append(spaces, doorway(x, outerX, side-half, side+half, interior.East))
	}
	if h.exits > 2 {
		spaces = append(spaces, doorway(-outerX, -x, side-half, side+half, interior.West))
	}
	return spaces
}
