// Package nature makes the demo world's trees, bushes, flowers and rocks.
package nature

import (
	"image"
	"slices"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/rng"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// Models is the Setups of wild things, a few of each kind. Trees collide as cylinders and rocks as spheres; the rest
// can be walked through.
type Models struct {
	Oaks, Maples, Cherries, Birches, Poplars, Pines, SnowyPines, Palms []space.ID
	Bushes, Flowers, Grasses, Reeds, Rocks                             []space.ID
}

// builder holds what every plant is made with.
type builder struct {
	lib      *library.Library
	rnd      *rng.Rand
	pictures map[space.ID]*image.NRGBA // by surface, for billboards
}

func (b builder) material(picture *image.NRGBA, format record.PixelFormat, repeat float32) shape.Material {
	m := b.lib.Material(picture, format, repeat)
	b.pictures[m.Surface] = picture
	return m
}

func (b builder) cutout(picture *image.NRGBA) space.ID {
	surface := b.lib.Cutout(picture)
	b.pictures[surface] = picture
	return surface
}

// leaves is the two materials of a crown: its solid core and the sprigs that stand out from it.
type leaves struct {
	core  shape.Material
	sprig space.ID
}

// Add writes the models.
func Add(lib *library.Library) *Models {
	rnd := lib.Rand("nature")
	b := builder{lib, rnd, map[space.ID]*image.NRGBA{}}
	bark := b.material(paint.Bark(rnd, paint.Hex(0x43301F), paint.Hex(0x7C6244)), record.FormatR8G8B8, 1.6)
	birchBark := b.material(paint.BirchBark(rnd), record.FormatIndex16, 1.6)
	palmBark := b.material(paint.Bark(rnd, paint.Hex(0x77603F), paint.Hex(0xA88E66)), record.FormatDXT1, 1)
	stone := b.material(paint.Rock(rnd, 128, paint.Hex(0x73726C), paint.Hex(0xA6A398)), record.FormatDXT1, 2.5)
	green, lime := b.leaves(0x2F5A22, 0x74A63C), b.leaves(0x54822C, 0xB0CC58)
	autumn, blossom := b.leaves(0x9C3E18, 0xF0A030), b.leaves(0xC8789A, 0xFFE0EA)
	needles := b.cutout(paint.Needles(rnd, paint.Hex(0x1F4228), paint.Hex(0x569050)))
	snowyNeedles := b.cutout(paint.Needles(rnd, paint.Hex(0x2F5340), paint.Hex(0xFFFFFF)))
	frond := b.cutout(paint.Frond(rnd, paint.Hex(0x356E26), paint.Hex(0x82B446)))

	m := &Models{}
	for range 2 {
		m.Oaks = append(m.Oaks, b.broadleaf(bark, green, 0.5, 3.9, 3.1))
		m.Maples = append(m.Maples, b.broadleaf(bark, autumn, 0.38, 3.2, 3))
		m.Cherries = append(m.Cherries, b.broadleaf(bark, blossom, 0.24, 2.3, 1.7))
		m.Birches = append(m.Birches, b.broadleaf(birchBark, lime, 0.22, 2.2, 3.3))
		m.Poplars = append(m.Poplars, b.broadleaf(bark, green, 0.3, 1.7, 5.6))
		m.Pines = append(m.Pines, b.conifer(bark, needles))
		m.SnowyPines = append(m.SnowyPines, b.conifer(bark, snowyNeedles))
		m.Palms = append(m.Palms, b.palm(palmBark, frond))
		m.Rocks = append(m.Rocks, b.rock(stone), b.rock(stone))
	}
	m.Bushes = []space.ID{b.bush(green), b.bush(lime)}
	m.Flowers = []space.ID{b.tuft(0.7, 0xE03828, 0xF06030), b.tuft(0.6, 0xFFFFFF, 0xFFE048), b.tuft(0.75, 0x6A78F0, 0xB070E0)}
	m.Grasses = []space.ID{b.tuft(0.8)}
	m.Reeds = []space.ID{b.tuft(2)}
	return m
}

func (b builder) leaves(dark, light uint32) leaves {
	return leaves{
		core:  b.material(paint.Foliage(b.rnd, paint.Hex(dark), paint.Hex(light)), record.FormatDXT1, 3),
		sprig: b.cutout(paint.Sprig(b.rnd, paint.Hex(dark), paint.Hex(light))),
	}
}

// trunk starts below the ground, so that it meets a slope all round.
func trunk(m *shape.Mesh, bark shape.Material, sides int, radius, height float32) {
	m.Turn(shape.Lathe{Material: bark, Sides: sides, Rings: []shape.Ring{
		shape.R(radius*1.7, -0.8), shape.R(radius, 0.7), shape.R(radius*0.6, height),
	}})
}

// How far each level of detail is drawn, in metres beyond the 50 within which nothing degrades. These are
// distances that the game's own tables have, which were made for short views.
const (
	tuftUntil, bushUntil, rockUntil           = 45, 100, 200
	treeUntil, cheapTreeUntil, billboardUntil = 50, 100, 390
)

// tree writes a tree whose levels of detail are the mesh, a cheaper mesh if it has one, and a billboard.
func (b builder) tree(near, cheap *shape.Mesh, radius, height float32) space.ID {
	card := b.billboard(near)
	meshes := []*shape.Mesh{near, card}
	if cheap != nil {
		meshes = append(meshes, cheap)
	}
	shape.ShareSurfaces(meshes...)
	levels := []library.Level{{Model: b.lib.Model(card), Mode: library.Upright, Until: billboardUntil}}
	if cheap != nil {
		levels = slices.Insert(levels, 0, library.Level{Model: b.lib.Model(cheap), Mode: library.Fixed, Until: cheapTreeUntil})
	}
	s := record.Setup{CylSpheres: []record.CylSphere{{Radius: radius, Height: height}}}
	return b.lib.SetupOf(s, b.lib.ModelWithLODs(near, library.Fixed, treeUntil, levels...))
}

// core adds the solid middle of a crown.
func (b builder) core(m *shape.Mesh, l leaves, centre shape.Vec, rings []shape.Ring, sides int) {
	m.Turn(shape.Lathe{Material: l.core, Base: centre, Sides: sides, Rings: rings, Lumps: 0.2, Noise: b.rnd.Noise()})
}

// crown adds a core, and sprigs in a spiral that covers it evenly.
func (b builder) crown(m *shape.Mesh, l leaves, centre shape.Vec, radius, halfHeight float32, sprigs int) {
	const goldenAngle = 137.5
	b.core(m, l, centre, shape.Ball(radius*0.76, halfHeight*0.8, 4), 6)
	for i := range sprigs {
		z := exact.Lerp(-0.75, 0.97, float32(i)/float32(sprigs-1))
		out := shape.Around(float32(i)*goldenAngle, exact.Sqrt(1-exact.Mul(z, z)), z)
		at := exact.Scale(exact.Stretch(out, shape.V(radius, radius, halfHeight)), b.rnd.Between(0.68, 0.88))
		tilt := shape.V(b.rnd.Between(-0.9, 0.9), b.rnd.Between(-0.9, 0.9), b.rnd.Between(-0.5, 0.5))
		card := shape.Facing(centre.Add(at), exact.Normalize(out.Add(tilt)), (radius+halfHeight)*0.56)
		m.Leaves(l.sprig, card, centre.Sub(shape.V(0, 0, halfHeight*0.6)))
	}
}

func (b builder) broadleaf(bark shape.Material, l leaves, girth, radius, halfHeight float32) space.ID {
	centre := shape.V(0, 0, halfHeight+b.rnd.Between(2, 2.8))
	var near, far shape.Mesh
	trunk(&near, bark, 6, girth, centre[2])
	b.crown(&near, l, centre, radius, halfHeight, 26)
	trunk(&far, bark, 3, girth, centre[2])
	b.core(&far, l, centre, shape.Ball(radius*1.1, halfHeight*1.1, 3), 6)
	return b.tree(&near, &far, girth, centre[2])
}

func (b builder) conifer(bark shape.Material, needles space.ID) space.ID {
	const girth = 0.32
	height, spread := b.rnd.Between(12, 15), b.rnd.Between(3.1, 3.8)
	grow := func(tiers, sides int) *shape.Mesh {
		m := &shape.Mesh{}
		trunk(m, bark, sides-2, girth, height*0.6)
		for tier := range tiers {
			t := float32(tier) / float32(tiers)
			hem, tip := exact.Lerp(1.5, height, t), exact.Lerp(1.5, height, min(1.08, t+2/float32(tiers)))
			m.Turn(shape.Lathe{
				Material: shape.Material{Surface: needles}, Sides: sides, Wraps: 3, Lumps: 0.14, Noise: b.rnd.Noise(),
				Rings: []shape.Ring{shape.R(exact.Lerp(spread, 0.5, t), hem), shape.R(0.02, tip)},
			})
		}
		return m
	}
	near := grow(5, 7)
	for i := range near.Faces {
		near.Faces[i].TwoSided = near.Faces[i].Surface == needles // the boughs are seen from below
	}
	return b.tree(near, grow(3, 5), girth, height)
}

func (b builder) palm(bark shape.Material, frond space.ID) space.ID {
	const girth, fronds = 0.24, 10
	top := shape.V(0, 0, b.rnd.Between(6, 8))
	var m shape.Mesh
	trunk(&m, bark, 6, girth, top[2])
	for i := range fronds {
		degrees := float32(i*360/fronds) + b.rnd.Between(-10, 10)
		side, lift := shape.Around(degrees-90, 0.8, 0), b.rnd.Between(0.3, 1.6)
		spine := []shape.Vec{top, top.Add(shape.Around(degrees, 1.9, lift)), top.Add(shape.Around(degrees, 3.9, lift-1.3))}
		for half := range 2 {
			from, to := spine[half], spine[half+1]
			m.Leaves(frond, shape.Outline{from.Sub(side), from.Add(side), to.Add(side), to.Sub(side)}, shape.Vec{})
			for _, face := range m.Faces[len(m.Faces)-2:] { // each half of the frond shows half of the picture
				for c := range face.Corners {
					face.Corners[c].UV[1] = shape.Half(face.Corners[c].UV[1] + float32(1-half))
				}
			}
		}
	}
	return b.tree(&m, nil, girth, top[2])
}
