package nature

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

func (b builder) bush(l leaves) space.ID {
	var m shape.Mesh
	b.crown(&m, l, shape.V(0, 0, 0.5), 1.1, 0.85, 11)
	return b.lib.SetupOf(record.Setup{}, b.lib.ModelWithLODs(&m, library.Fixed, bushUntil))
}

// tuft is a patch of crossed cards of grass, in flower if it is given colours.
func (b builder) tuft(height float32, blossoms ...uint32) space.ID {
	var colors []paint.Color
	for _, rgb := range blossoms {
		colors = append(colors, paint.Hex(rgb))
	}
	surface := b.cutout(paint.Tuft(b.rnd, paint.Hex(0x4A7A2C), paint.Hex(0x8FB64C), colors...))
	var m shape.Mesh
	for clump := range 3 {
		centre := shape.Around(float32(clump*120), b.rnd.Between(0.3, 0.9), shape.Half(height)-0.06)
		turn := b.rnd.Between(0, 90)
		for _, degrees := range []float32{turn, turn + 90} {
			m.Leaves(surface, shape.Facing(centre, shape.Around(degrees, 1, 0), height), shape.V(0, 0, -20))
		}
	}
	return b.lib.SetupOf(record.Setup{}, b.lib.ModelWithLODs(&m, library.Fixed, tuftUntil))
}

func (b builder) rock(stone shape.Material) space.ID {
	radius, centre := b.rnd.Between(0.9, 1.4), shape.V(0, 0, 0.15)
	var lump, m shape.Mesh
	m.Flat(stone, lump.Turn(shape.Lathe{Base: centre, Sides: 7, Rings: shape.Ball(radius*1.08, radius*0.9, 5), Lumps: 0.2, Noise: b.rnd.Noise()})...)
	return b.lib.SetupOf(record.Setup{Spheres: []record.Sphere{{Origin: centre, Radius: radius}}}, b.lib.ModelWithLODs(&m, library.Fixed, rockUntil))
}
