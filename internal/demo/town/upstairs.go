package town

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/interior"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// upperFloor is the level of the rooms upstairs.
const upperFloor = floorLevel + storeyHeight

// stairHeadroom is as much as fits between two flights. With less, a body that runs down bumps its head and stops.
const stairHeadroom = 2.72

// upstairs lays out a landing and two bedrooms. Their stairs start from the back room and lie over the cellar's.
func (tb *Builder) upstairs(h design) []interior.Space {
	const floor, ceiling = upperFloor, upperFloor + roomHeight - offWall
	const divide, backDoor = 0.3, -1 // the X of the wall beside the landing, and of the door behind it
	x, y := h.inner()
	p, half, backWest := tb.props, h.halfDoor(), h.backWest()
	raised := func(s interior.Space) interior.Space {
		s.Floor = floor
		return s
	}

	stairs := tb.room(h, -x, stairWidth-x, stairFoot, partition, stab(p.torch, offWall-x, -1.2, floorLevel+1.5+torchHeight, 90))
	stairs.Height, stairs.Rise = stairHeadroom, storeyHeight
	if !h.Ramp {
		stairs.Steps, stairs.Undercut = 12, true
	}
	return []interior.Space{
		tb.doorway(h, stairWidth-x, backWest, 0.2-y, 0.2-y+half+half, 0),
		tb.room(h, -x, stairWidth-x, -y, stairFoot, stab(p.lantern, 1-x, 1-y, floorLevel+roomHeight-offWall, 0)),
		stairs,
		raised(tb.room(h, -x, divide, partition, y, stab(p.bench, -3, y-0.4, floor, 0), stab(p.barrel, divide-0.6, y-0.6, floor, 0),
			stab(p.rug, -2.4, h.sideDoor(), floor, 0), stab(p.lantern, -2.4, h.sideDoor(), ceiling, 0))),
		raised(tb.doorway(h, divide, divide+wallThickness, h.sideDoor()-half, h.sideDoor()+half, 0)),
		raised(tb.room(h, divide+wallThickness, x, partition, y, stab(p.bed, x-1.15, partition+0.8, floor, 270),
			stab(p.crate, x-0.6, partition+2.1, floor, 0), stab(p.candle, x-0.6, partition+2.1, floor+0.9, 0), stab(p.bench, 2.6, y-0.4, floor, 0),
			stab(p.lantern, 2.6, h.sideDoor(), ceiling, 0))),
		raised(tb.doorway(h, backDoor-half, backDoor+half, partition-wallThickness, partition, 0)),
		raised(tb.room(h, backWest, x, -y, partition-wallThickness, stab(p.bed, 0, 1.15-y, floor, 0), stab(p.bed, 3, 1.15-y, floor, 0),
			stab(p.table, x-1.6, 0, floor, 0), stab(p.candle, x-1.6, 0, floor+tableHeight, 0), stab(p.rug, 1, -1.8, floor, 0),
			stab(p.barrel, backWest+0.6, 0.6-y, floor, 0), stab(p.lantern, 1.4, -2.6, ceiling, 0))),
	}
}

// The bedrooms' furniture has fixed ids.
const bedID, rugID space.ID = 0x01008100, 0x01008101

// bed has its head to -Y.
func (tb *Builder) bed() space.ID {
	const x, y, top = 0.65, 1.05, 0.7
	m := shape.Mesh{Solid: shape.Box(shape.V(-x, -y, 0), shape.V(x, y, top))}
	tb.legs(&m, x-0.05, y-0.05, 0.85)
	m.Flat(tb.boards, shape.Box(shape.V(-x, -y, 0.22), shape.V(x, y, 0.42))...)
	m.Flat(tb.boards, shape.Box(shape.V(0.02-x, -y-0.02, 0.42), shape.V(x-0.02, 0.06-y, 1.15))...)
	m.Flat(tb.plasters[0], shape.Box(shape.V(0.08-x, 0.06-y, 0.42), shape.V(x-0.08, y-0.12, top-0.08))...)
	m.Flat(tb.plasters[0], shape.Box(shape.V(-0.4, 0.12-y, top-0.08), shape.V(0.4, 0.5-y, top+0.04))...)
	m.Flat(shape.Material{Surface: tb.awnings[1], Repeat: 1.3}, shape.Box(shape.V(0.04-x, -0.4, 0.42), shape.V(x-0.04, y-0.1, top-0.03))...)
	tb.lib.Pin(bedID, m.GfxObj(tb.lib.PortalSurface()))
	return bedID
}

func (tb *Builder) rug() space.ID {
	var m shape.Mesh
	m.Panel(tb.awnings[2], shape.Card(shape.V(0, 0, 0.015), shape.V(1.3, 0, 0), shape.V(0, 0.8, 0)))
	tb.lib.Pin(rugID, m.GfxObj(tb.lib.PortalSurface()))
	return rugID
}
