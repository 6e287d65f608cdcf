package nature

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

func (g grower) bush(l leaves) space.ID {
	var m shape.Mesh
	g.crown(&m, l, shape.V(0, 0, 0.5), 1.1, 0.85, 11)
	return g.lib.SetupOf(record.Setup{}, g.lib.Graded(&m, library.Fixed, bushUntil))
}

// tuft is a patch of crossed cards of grass, in flower if it is given colours.
func (g grower) tuft(height float32, blossoms ...uint32) space.ID {
	var colors []paint.Color
	for _, rgb := range blossoms {
		colors = append(colors, paint.Hex(rgb))
	}
	surface := g.cutout(paint.Tuft(g.dice, paint.Hex(0x4A7A2C), paint.Hex(0x8FB64C), colors...))
	var m shape.Mesh
	for clump := range 3 {
		centre := shape.Around(float32(clump*120), g.dice.Between(0.3, 0.9), shape.Half(height)-0.06)
		turn := g.dice.Between(0, 90)
		for _, degrees := range []float32{turn, turn + 90} {
			m.Leaves(surface, shape.Facing(centre, shape.Around(degrees, 1, 0), height), shape.V(0, 0, -20))
		}
	}
	return g.lib.SetupOf(record.Setup{}, g.lib.Graded(&m, library.Fixed, tuftUntil))
}

func (g grower) rock(stone shape.Material) space.ID {
	radius, centre := g.dice.Between(0.9, 1.4), shape.V(0, 0, 0.15)
	var lump, m shape.Mesh
	m.Flat(stone, lump.Turn(shape.Lathe{Base: centre, Sides: 7, Rings: shape.Ball(radius*1.08, radius*0.9, 5), Lumps: 0.2, Noise: g.dice.Noise()})...)
	return g.lib.SetupOf(record.Setup{Spheres: []record.Sphere{{Origin: centre, Radius: radius}}}, g.lib.Graded(&m, library.Fixed, rockUntil))
}
