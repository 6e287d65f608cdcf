package town

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/dice"
	"github.com/derethkit/derethkit/internal/demo/interior"
	"github.com/derethkit/derethkit/internal/demo/shape"
	"github.com/derethkit/derethkit/internal/exact"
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
	doorHeight    = 2.4
	proud         = 0.05 // how far windows stand out from a wall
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
	cellar       bool
}

// Building is a shell that fits in one land cell, and the rooms within it, if any.
type Building struct {
	model  space.ID
	leaves uint32
	plan   *interior.Plan
}

func (k *Kit) building(m *shape.Mesh) *Building {
	g := m.GfxObj(k.lib.Unseen())
	return &Building{model: k.lib.Add(g), leaves: uint32(max(1, len(m.Portals)))}
}

// Place adds the building to a landblock and returns its EnvCells.
func (b *Building) Place(info *record.LandBlockInfo, frame space.Frame) (cells []record.Record) {
	placed := record.Building{ModelID: b.model, Frame: frame, NumLeaves: b.leaves}
	if b.plan != nil {
		first := space.CellID(info.ID).Landblock().Cell(interior.FirstCell + uint16(info.NumCells))
		cells, placed.Portals = b.plan.Place(first, frame)
		info.NumCells += uint32(len(cells))
	}
	info.Buildings = append(info.Buildings, placed)
	return cells
}

// RandomHouse writes a house that can be entered by one to three doors.
func (k *Kit) RandomHouse(d *dice.Dice, exits int, cellar bool) *Building {
	return k.house(design{
		width: float32(20+d.Below(6)) / 2, depth: float32(24+d.Below(4)) / 2, storeys: 1 + d.Below(2), roofRise: d.Between(3.5, 6),
		sideGabled: d.Chance(0.5), lower: dice.Pick(d, []shape.Material{k.ashlar, k.rubble, k.brick}), upper: dice.Pick(d, k.plasters),
		roof: d.Below(len(k.roofs)), trim: d.Below(len(k.doors)), exits: exits, cellar: cellar,
	})
}

func (k *Kit) house(h design) *Building {
	var m shape.Mesh
	x, y := shape.Half(h.width), shape.Half(h.depth)
	// Each wall runs left to right as seen from outside, in the order of the exits.
	walls := [][2]shape.Vec{{{x, y}, {-x, y}}, {{x, -y}, {x, y}}, {{-x, y}, {-x, -y}}, {{-x, -y}, {x, -y}}}
	doorsAt := []float32{x, y + h.sideDoor(), y - h.sideDoor(), 0}
	for i, ends := range walls {
		door := float32(-1)
		if i < max(1, h.exits) {
			door = doorsAt[i]
		}
		k.wall(&m, h, ends[0], ends[1], door)
	}
	k.roof(&m, h)
	b := k.building(&m)
	if h.exits > 0 {
		b.plan = interior.AddPlan(k.lib, k.rooms(h))
	}
	return b
}

func (h design) eaves() float32 { return exact.Mul(float32(h.storeys), storeyHeight) }

// wall adds one side of a house. Its door, unless negative, is so many metres from its left end.
func (k *Kit) wall(m *shape.Mesh, h design, left, right shape.Vec, door float32) {
	length, along := exact.Len(right.Sub(left)), exact.Normalize(right.Sub(left))
	out := shape.V(along[1], -along[0], 0)
	at := func(metres, z float32) shape.Vec { return left.Add(exact.Scale(along, metres)).Add(shape.V(0, 0, z)) }
	panel := func(surface space.ID, middle, width, bottom, top float32) {
		lift := exact.Scale(out, proud)
		m.Panel(surface, shape.Upright(at(middle-shape.Half(width), 0).Add(lift), at(middle+shape.Half(width), 0).Add(lift), bottom, top))
	}
	beam := func(from, to shape.Vec) { m.Flat(k.timber, shape.Beam(from, to, 0.2)[:4]...) }

	var openings []shape.Opening
	if door >= 0 && h.exits > 0 {
		o := shape.Opening{From: door - doorWidth/2, To: door + doorWidth/2, Bottom: floorLevel, Top: floorLevel + doorHeight}
		openings = append(openings, o)
		beam(at(o.From-0.11, 0), at(o.From-0.11, o.Top))
		beam(at(o.To+0.11, 0), at(o.To+0.11, o.Top))
		m.Flat(k.timber, shape.Beam(at(o.From-0.4, o.Top+0.13), at(o.To+0.4, o.Top+0.13), 0.24)...)
	} else if door >= 0 {
		panel(k.doors[h.trim], door, doorWidth, 0, doorHeight)
	}
	pieces, holes := shape.Wall(left, right, footing, storeyHeight, openings)
	m.Hard(h.lower, pieces...)
	m.Portals = append(m.Portals, holes...)
	if h.storeys > 1 {
		m.Hard(h.upper, shape.Upright(left, right, storeyHeight, h.eaves()))
	}

	bays := int(length / 2.9)
	bay := func(halves int) float32 { return length * float32(halves) / float32(2*bays) }
	m.Flat(k.timber, shape.Beam(at(0, footing), at(0, h.eaves()), 0.3)[:4]...)
	for storey := range h.storeys {
		base := exact.Mul(float32(storey), storeyHeight)
		top := base + storeyHeight - 0.1
		beam(at(0, top), at(length, top))
		for i := range bays {
			if middle := bay(2*i + 1); storey > 0 || door < 0 || exact.Abs(middle-door) > 2.1 {
				panel(k.windows[h.trim], middle, 2, base+1.15, base+2.35)
			}
			if storey > 0 && i > 0 {
				beam(at(bay(2*i), base), at(bay(2*i), top))
			}
		}
		if storey > 0 {
			m.Flat(k.timber, shape.Beam(at(0, base+0.95), at(length, base+0.95), 0.14)[:4]...)
		}
	}
}

// roof closes the shell. What collides is the plain gabled shape, without the overhang or the chimney.
func (k *Kit) roof(m *shape.Mesh, h design) {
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
		m.Flat(k.timber, slab[0], slab[1], slab[3], slab[5])
		m.Flat(k.roofs[h.roof], slab[4])

		collar, half := exact.Lerp(eaves, ridge, 0.5), shape.Half(span)
		for _, ends := range [][2]shape.Vec{
			{at(reach, 0, eaves), at(reach, 0, ridge-0.2)}, {at(reach, half-0.1, collar), at(reach, 0.1-half, collar)},
			{at(reach, 0, eaves), at(reach, half-0.1, collar)}, {at(reach, 0, eaves), at(reach, 0.1-half, collar)},
		} {
			m.Flat(k.timber, shape.Beam(ends[0], ends[1], 0.18)[:4]...)
		}
		if along == ridgewise {
			m.Flat(k.timber, shape.Beam(at(-reach-overhang, 0, ridge+0.08), at(reach+overhang, 0, ridge+0.08), 0.24)...)
			m.Flat(k.brick, shape.Beam(at(1.5-reach, 1.3, eaves), at(1.5-reach, 1.3, ridge+0.7), 0.9)[:5]...)
		}
	}
}
