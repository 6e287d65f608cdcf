package town

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// props is the models that stand in streets and rooms. Boxy ones are bare GfxObjs, and the rest Setups.
type props struct {
	lamp, brazier, torch, candle, lantern, hearth space.ID
	barrel, haystack, signpost, well              space.ID
	fence, crate, table, bench, bed, rug          space.ID
	stalls                                        []space.ID
}

const tableHeight = 0.8

// fenceLength is that of one section, which runs along its X axis.
const fenceLength = 3

func (tb *Builder) addProps() {
	tb.props = props{
		lamp: tb.lamp(), brazier: tb.brazier(), torch: tb.torch(), candle: tb.candle(), lantern: tb.lantern(), hearth: tb.hearth(),
		well: tb.well(), signpost: tb.signpost(), fence: tb.fence(), crate: tb.crate(),
		barrel:   tb.round(tb.planks, shape.R(0.36, 0), shape.R(0.46, 0.35), shape.R(0.46, 0.7), shape.R(0.36, 1.05), shape.R(0, 1.05)),
		haystack: tb.round(tb.roofs[thatched], shape.R(1.5, -0.2), shape.R(1.7, 1), shape.R(1.2, 2.1), shape.R(0, 3)),
		table:    tb.table(0.9, 0.5, tableHeight), bench: tb.table(0.9, 0.2, 0.45), bed: tb.bed(), rug: tb.rug(),
	}
	for _, awning := range tb.awnings {
		tb.props.stalls = append(tb.props.stalls, tb.stall(awning))
	}
}

func cylinder(radius, height float32) record.Setup {
	return record.Setup{CylSpheres: []record.CylSphere{{Radius: radius, Height: height}}}
}

// round writes a lathed object whose second ring is its widest.
func (tb *Builder) round(material shape.Material, rings ...shape.Ring) space.ID {
	var m shape.Mesh
	m.Turn(shape.Lathe{Material: material, Sides: 10, Rings: rings})
	return tb.lib.Setup(cylinder(rings[1].Radius, rings[len(rings)-1].Z), &m)
}

func (tb *Builder) well() space.ID {
	var m shape.Mesh
	m.Turn(shape.Lathe{Material: tb.rubble, Sides: 12, Rings: []shape.Ring{
		shape.R(1.3, 0), shape.R(1.3, 0.9), shape.R(1.26, 0.95), shape.R(1, 0.95), shape.R(0.96, 0.4),
	}})
	m.Turn(shape.Lathe{Material: tb.iron, Sides: 12, Rings: []shape.Ring{shape.R(1, 0.45), shape.R(0, 0.45)}})
	for _, x := range []float32{-1.13, 1.13} {
		m.Flat(tb.timber, shape.Beam(shape.V(x, 0, 0.9), shape.V(x, 0, 3.2), 0.16)...)
	}
	m.Flat(tb.planks, shape.Beam(shape.V(-1.1, 0, 1.9), shape.V(1.1, 0, 1.9), 0.18)...)
	for _, y := range []float32{-1, 1} {
		slope := shape.Outline{shape.V(1.6*y, 1.3*y, 2.4), shape.V(-1.6*y, 1.3*y, 2.4), shape.V(-1.6*y, 0, 3.25), shape.V(1.6*y, 0, 3.25)}
		m.Flat(tb.roofs[tiled], shape.Prism(slope, shape.V(0, 0, 0.1))...)
	}
	return tb.lib.Setup(cylinder(1.3, 3.3), &m)
}

func (tb *Builder) signpost() space.ID {
	var m shape.Mesh
	m.Flat(tb.timber, shape.Beam(shape.V(0, 0, 0), shape.V(0, 0, 2.7), 0.14)...)
	arm := shape.Outline{{-0.2, 0.03, 0}, {0.8, 0.03, 0}, {1, 0.03, 0.12}, {0.8, 0.03, 0.24}, {-0.2, 0.03, 0.24}}
	var board shape.Mesh
	board.Flat(tb.planks, shape.Prism(arm, shape.V(0, -0.06, 0))...)
	for i, heading := range []float32{0, 180, 270} {
		m.Add(&board, shape.Stand(shape.V(0, 0, exact.MulAdd(float32(i), 0.28, 1.8)), heading))
	}
	return tb.lib.Setup(cylinder(0.12, 2.7), &m)
}

func (tb *Builder) fence() space.ID {
	const end = fenceLength / 2.0
	m := shape.Mesh{Solid: shape.Box(shape.V(-end, -0.08, -0.3), shape.V(end, 0.08, 1.1))}
	for _, x := range []float32{0.07 - end, 0, end - 0.07} {
		m.Flat(tb.boards, shape.Beam(shape.V(x, 0, -0.3), shape.V(x, 0, 1.15), 0.14)[:5]...)
	}
	for _, z := range []float32{0.42, 0.88} {
		m.Flat(tb.planks, shape.Beam(shape.V(-end, 0, z), shape.V(end, 0, z), 0.1)[:4]...)
	}
	return tb.lib.Model(&m)
}

func (tb *Builder) crate() space.ID {
	var m shape.Mesh
	m.Hard(tb.planks, shape.Box(shape.V(-0.45, -0.45, 0), shape.V(0.45, 0.45, 0.9))...)
	for _, z := range []float32{0.02, 0.76} {
		m.Flat(tb.boards, shape.Box(shape.V(-0.48, -0.48, z), shape.V(0.48, 0.48, z+0.11))...)
	}
	return tb.lib.Model(&m)
}

// legs adds four posts at the corners of a rectangle about the origin.
func (tb *Builder) legs(m *shape.Mesh, x, y, height float32) {
	for _, foot := range shape.Card(shape.Vec{}, shape.V(x, 0, 0), shape.V(0, y, 0)) {
		m.Flat(tb.timber, shape.Beam(foot, foot.Add(shape.V(0, 0, height)), 0.1)[:4]...)
	}
}

func (tb *Builder) table(x, y, height float32) space.ID {
	m := shape.Mesh{Solid: shape.Box(shape.V(-x, -y, 0), shape.V(x, y, height))}
	m.Flat(tb.planks, shape.Box(shape.V(-x, -y, height-0.07), shape.V(x, y, height))...)
	tb.legs(&m, x-0.1, y-0.08, height-0.07)
	return tb.lib.Model(&m)
}

func (tb *Builder) stall(awning space.ID) space.ID {
	var m shape.Mesh
	m.Hard(tb.planks, shape.Box(shape.V(-1.6, -0.9, 0), shape.V(1.6, 0.9, 0.9))...)
	tb.legs(&m, 1.58, 0.88, 2.55)
	for _, y := range []float32{-1, 1} {
		left, right := shape.V(1.9*y, 1.4*y, 2.3), shape.V(-1.9*y, 1.4*y, 2.3)
		m.Panel(awning, shape.Outline{left, right, shape.V(right[0], 0, 3), shape.V(left[0], 0, 3)}).TwoSided = true
		m.Panel(awning, shape.Upright(left, right, 2.05, 2.3)).TwoSided = true
	}
	return tb.lib.Model(&m)
}
