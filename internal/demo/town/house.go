package town

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/interior"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/rng"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// The roofs, as indices into Kit.roofs.
const (
	tiled = iota
	slated
	thatched
	shingled
)

// Measures that all houses share, in metres.
const (
	footing       = -0.5 // walls start below the ground
	floorLevel    = 0.08 // just above the terrain, which has no hole under a house
	storeyHeight  = 3.2
	wallThickness = 0.4
	doorWidth     = 1.7
	narrowDoor    = 1.2
	doorHeight    = 2.4
	overhang      = 0.05 // how far windows stand out from a wall
)

// design is a gabled house about the origin, with its front to +Y.
type design struct {
	width, depth float32
	storeys      int
	roofRise     float32
	sideGabled   bool // the ridge runs along the front rather than away from it
	lower, upper shape.Material
	roof, trim   int
	exits        int // open doorways: in front, on the right and on the left; with none, the door is shut
	Inside
}

// Inside is what a house has besides its hall and its back room.
type Inside struct {
	Cellar      bool
	Upstairs    bool
	Ramp        bool // leads upstairs, rather than steps
	NarrowDoors bool
	Cluttered   bool // it has thresholds, and furniture between its doors
}

// halfDoor returns half the width of the house's doorways.
func (h design) halfDoor() float32 {
	if h.NarrowDoors {
		return narrowDoor / 2
	}
	return doorWidth / 2
}

// Building is a shell that fits in one land cell, and the rooms within it, if any.
type Building struct {
	model    space.ID
	leaves   uint32
	plan     *interior.Plan
	upstairs int // how many of the plan's cells, which are its last
}

// shellUntil is where a building vanishes, as those of Holtburg do, in metres beyond the 50 within which nothing degrades.
const shellUntil = 390

func (tb *Builder) building(m *shape.Mesh) *Building {
	g := tb.lib.ModelWithLODs(m, library.Fixed, shellUntil)
	return &Building{model: g.ID, leaves: uint32(max(1, len(m.Portals)))}
}

// Place adds the building to a landblock and returns its EnvCells.
func (b *Building) Place(info *record.LandBlockInfo, frame space.Frame) []record.Record {
	return placeAll(info, placement{b, frame})
}

// placement is where a building stands.
type placement struct {
	*Building
	frame space.Frame
}

// placeAll adds buildings to a landblock and returns their EnvCells. The cells upstairs are numbered after all others.
func placeAll(info *record.LandBlockInfo, buildings ...placement) (cells []record.Record) {
	take := func(count int) []uint16 {
		taken := int(info.NumCells)
		info.NumCells += uint32(count)
		return interior.Numbers(taken, count)
	}
	downstairs := make([][]uint16, len(buildings))
	for i, b := range buildings {
		if b.plan != nil {
			downstairs[i] = take(b.plan.Cells() - b.upstairs)
		}
	}
	for i, b := range buildings {
		placed := record.Building{ModelID: b.model, Frame: b.frame, NumLeaves: b.leaves}
		if b.plan != nil {
			rooms, portals := b.plan.Place(space.CellID(info.ID).Landblock(), append(downstairs[i], take(b.upstairs)...), b.frame)
			cells, placed.Portals = append(cells, rooms...), portals
		}
		info.Buildings = append(info.Buildings, placed)
	}
	return cells
}

// RandomHouse writes a house that can be entered by up to three doors.
func (tb *Builder) RandomHouse(rnd *rng.Rand, exits int, inside Inside) *Building {
	storeys := 1 + rnd.Below(2)
	if inside.Upstairs {
		storeys = 2
	}
	return tb.house(design{
		width: float32(20+rnd.Below(6)) / 2, depth: float32(24+rnd.Below(4)) / 2, storeys: storeys, roofRise: rnd.Between(3.5, 6),
		sideGabled: rnd.Chance(0.5), lower: rng.Pick(rnd, []shape.Material{tb.ashlar, tb.rubble, tb.brick}), upper: rng.Pick(rnd, tb.plasters),
		roof: rnd.Below(len(tb.roofs)), trim: rnd.Below(len(tb.doors)), exits: exits, Inside: inside,
	}, false)
}

// shell is a house under construction.
type shell struct {
	design
	glazed        bool
	mesh          shape.Mesh
	rooms         []interior.Space
	windows       []interior.Window
	windowPortals []shape.Outline
}

// house writes a house. If it is glazed, the windows of its rooms are portals, and some of the others are lit.
func (tb *Builder) house(h design, glazed bool) *Building {
	s := &shell{design: h, glazed: glazed}
	var upstairs []interior.Space
	if h.Upstairs {
		upstairs = tb.upstairs(h)
	}
	if h.exits > 0 {
		s.rooms = append(tb.rooms(h), upstairs...)
	}
	x, y := shape.Half(h.width), shape.Half(h.depth)
	// Each wall runs left to right as seen from outside, in the order of the exits.
	walls := [][2]shape.Vec{{{x, y}, {-x, y}}, {{x, -y}, {x, y}}, {{-x, y}, {-x, -y}}, {{-x, -y}, {x, -y}}}
	sides := []interior.Side{interior.North, interior.East, interior.West, interior.South}
	doorsAt := []float32{x, y + h.sideDoor(), y - h.sideDoor(), 0}
	for i, ends := range walls {
		door := float32(-1)
		if i < max(1, h.exits) {
			door = doorsAt[i]
		}
		tb.wall(s, sides[i], ends[0], ends[1], door)
	}
	tb.roof(&s.mesh, h)
	s.mesh.Portals = append(s.mesh.Portals, s.windowPortals...)
	b := tb.building(&s.mesh)
	if h.exits > 0 {
		b.plan, b.upstairs = interior.AddPlan(tb.lib, s.rooms, s.windows...), len(upstairs)
	}
	return b
}

func (h design) eaves() float32 { return exact.Mul(float32(h.storeys), storeyHeight) }

// chimney returns the middle of the chimney's top.
func (h design) chimney() shape.Vec {
	z := h.eaves() + h.roofRise + 0.7
	if h.sideGabled {
		return shape.V(1.5-shape.Half(h.width), -1.3, z)
	}
	return shape.V(1.3, 1.5-shape.Half(h.depth), z)
}

// roof closes the shell. What collides is the plain gabled shape, without the overhang or the chimney.
func (tb *Builder) roof(m *shape.Mesh, h design) {
	const overhang = 0.55
	ridgewise, span, reach := shape.V(0, 1, 0), shape.Half(h.width), shape.Half(h.depth)
	if h.sideGabled {
		ridgewise, span, reach = shape.V(1, 0, 0), reach, span
	}
	eaves, ridge := h.eaves(), h.eaves()+h.roofRise
	drip := eaves - overhang*h.roofRise/span
	for _, along := range []shape.Vec{ridgewise, exact.Scale(ridgewise, -1)} {
		across := shape.V(along[1], -along[0], 0)
		at := func(a, c, z float32) shape.Vec {
			return exact.Scale(along, a).Add(exact.Scale(across, c)).Add(shape.V(0, 0, z))
		}
		slope := func(reach, span, low float32) shape.Outline {
			return shape.Outline{at(-reach, span, low), at(reach, span, low), at(reach, 0, ridge), at(-reach, 0, ridge)}
		}
		m.Hard(h.upper, shape.Outline{at(reach, span, eaves), at(reach, -span, eaves), at(reach, 0, ridge)})
		m.Solid = append(m.Solid, slope(reach, span, eaves))
		slab := shape.Prism(slope(reach+overhang, span+overhang, drip), shape.V(0, 0, 0.14))
		m.Flat(tb.timber, slab[0], slab[1], slab[3], slab[5])
		m.Flat(tb.roofs[h.roof], slab[4])

		collar, half := exact.Lerp(eaves, ridge, 0.5), shape.Half(span)
		for _, ends := range [][2]shape.Vec{
			{at(reach, 0, eaves), at(reach, 0, ridge-0.2)}, {at(reach, half-0.1, collar), at(reach, 0.1-half, collar)},
			{at(reach, 0, eaves), at(reach, half-0.1, collar)}, {at(reach, 0, eaves), at(reach, 0.1-half, collar)},
		} {
			m.Flat(tb.timber, shape.Beam(ends[0], ends[1], 0.18)[:4]...)
		}
		if along == ridgewise {
			m.Flat(tb.timber, shape.Beam(at(-reach-overhang, 0, ridge+0.08), at(reach+overhang, 0, ridge+0.08), 0.24)...)
		}
	}
	top := h.chimney()
	m.Flat(tb.brick, shape.Beam(shape.V(top[0], top[1], eaves), top, 0.9)[:5]...)
}
