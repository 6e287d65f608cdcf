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

// The numbers of the hall, the back room and the cellar among the cells of a house.
const hallCell, backCell, cellarCell = 1, 3, 4

// sideDoor returns the Y of the doors in the side walls, which open into the hall.
func (h design) sideDoor() float32 {
	return shape.Half(partition + shape.Half(h.depth) - wallThickness)
}

// The stairs run along the left wall, from the partition to this Y.
const stairWidth, stairFoot = 2, -3.5

// inner returns the X and Y of the inside of the walls.
func (h design) inner() (x, y float32) {
	return shape.Half(h.width) - wallThickness, shape.Half(h.depth) - wallThickness
}

// backWest returns the X of the back room's left wall, which leaves room for any stairs.
func (h design) backWest() float32 {
	x, _ := h.inner()
	if h.Cellar || h.Upstairs {
		return -x + (stairWidth + wallThickness)
	}
	return -x
}

// room is a room on the ground floor.
func (tb *Builder) room(h design, west, east, south, north float32, furniture ...record.Stab) interior.Space {
	homely := interior.Materials{Wall: h.upper.Surface, Floor: tb.planks.Surface, Ceiling: tb.boards.Surface}
	return interior.Space{West: west, East: east, South: south, North: north, Floor: floorLevel, Height: roomHeight, Materials: homely, Furniture: furniture}
}

// doorway is a cell as deep as its wall.
func (tb *Builder) doorway(h design, west, east, south, north float32, exit interior.Side) interior.Space {
	s := tb.room(h, west, east, south, north)
	s.Height, s.Exit, s.Materials.Wall = doorHeight, exit, tb.boards.Surface
	return s
}

// rooms lays out a hall and a back room. A cellar lies under the back room.
func (tb *Builder) rooms(h design) []interior.Space {
	outerX, outerY := shape.Half(h.width), shape.Half(h.depth)
	x, y := h.inner()
	p, half, backWest := tb.props, h.halfDoor(), h.backWest()
	stony := interior.Materials{Wall: tb.rubble.Surface, Floor: tb.flagstone.Surface, Ceiling: tb.boards.Surface}
	sunk := func(s interior.Space) interior.Space {
		s.Floor, s.Height, s.Materials = cellarFloor, min(s.Height, 2.6), stony
		return s
	}

	spaces := []interior.Space{
		tb.doorway(h, -half, half, y, outerY, interior.North),
		tb.room(h, -x, x, partition, y, stab(p.hearth, -1.7, partition+offWall, floorLevel, 0), stab(p.bench, 1.3-x, y-0.4, floorLevel, 0),
			stab(p.table, x-1.1, y-0.6, floorLevel, 0), stab(p.candle, x-1.1, y-0.6, floorLevel+tableHeight, 0),
			stab(p.torch, x-1.2, partition+offWall, floorLevel+torchHeight, 0), stab(p.lantern, 2.2-x, y-1.6, floorLevel+roomHeight-offWall, 0)),
		tb.doorway(h, 1-half, 1+half, partition-wallThickness, partition, 0),
		tb.room(h, backWest, x, -y, partition-wallThickness, stab(p.table, 1, 1.6-y, floorLevel, 0), stab(p.bench, 1, 0.6-y, floorLevel, 0),
			stab(p.candle, 1.3, 1.6-y, floorLevel+tableHeight, 0), stab(p.brazier, x-0.7, 0.7-y, floorLevel, 0),
			stab(p.lantern, -0.8, -1.8, floorLevel+roomHeight-offWall, 0)),
	}
	if h.Cellar {
		stairs := sunk(tb.room(h, -x, stairWidth-x, stairFoot, partition, stab(p.torch, offWall-x, -1.2, cellarFloor+1.5+torchHeight, 90)))
		stairs.Height, stairs.Rise, stairs.Steps = stairHeadroom, floorLevel-cellarFloor, 12
		spaces = append(spaces,
			sunk(tb.room(h, backWest, x, -y, partition-wallThickness, stab(p.brazier, x-0.7, 0.7-y, cellarFloor, 0),
				stab(p.torch, 0, partition-wallThickness-offWall, cellarFloor+torchHeight, 180), stab(p.candle, backWest+0.8, -0.2, cellarFloor+0.9, 0),
				stab(p.barrel, x-0.6, -0.1, cellarFloor, 0), stab(p.barrel, x-1.7, -0.1, cellarFloor, 40), stab(p.crate, backWest+0.8, -0.2, cellarFloor, 15))),
			sunk(tb.doorway(h, stairWidth-x, backWest, 0.2-y, 0.2-y+(half+half), 0)),
			sunk(tb.room(h, -x, stairWidth-x, -y, stairFoot, stab(p.torch, 1-x, offWall-y, cellarFloor+torchHeight, 0))),
			stairs)
	}
	side := h.sideDoor()
	if h.exits > 1 {
		spaces = append(spaces, tb.doorway(h, x, outerX, side-half, side+half, interior.East))
	}
	if h.exits > 2 {
		spaces = append(spaces, tb.doorway(h, -outerX, -x, side-half, side+half, interior.West))
	}
	if h.Cluttered {
		tb.clutter(h, spaces)
	}
	return spaces
}

// clutter lays a threshold in each outer doorway, and puts furniture on the straight way through the house.
func (tb *Builder) clutter(h design, spaces []interior.Space) {
	const thresholdHeight = 0.2
	var m shape.Mesh
	m.Hard(tb.timber, shape.Box(shape.V(-h.halfDoor(), -0.15, 0), shape.V(h.halfDoor(), 0.15, thresholdHeight))...)
	threshold := tb.lib.Model(&m)
	for i := range spaces {
		s := &spaces[i]
		if s.Exit != 0 {
			heading := float32(90 * (s.Exit - interior.North))
			s.Furniture = append(s.Furniture, stab(threshold, shape.Half(s.West+s.East), shape.Half(s.South+s.North), floorLevel, heading))
		}
	}
	hall, back := &spaces[hallCell], &spaces[backCell]
	hall.Furniture = append(hall.Furniture, stab(tb.props.table, 0.6, h.sideDoor(), floorLevel, 10))
	back.Furniture = append(back.Furniture, stab(tb.props.crate, 1, -1.4, floorLevel, 25), stab(tb.props.barrel, 0, -1.7, floorLevel, 0))
}
