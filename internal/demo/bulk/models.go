package bulk

import (
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/figure"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/rng"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// addModels writes lathed shapes about a metre tall. The first come in pairs of a mesh and its reduced version, and
// some of the rest are convex solids with physics.
func (f *Filler) addModels() {
	f.models = f.reserve(record.TypeGfxObj, f.remaining(record.TypeGfxObj, 15_318))
	degrades := f.reserve(record.TypeGfxObjDegradeInfo, min(f.models.count/2, f.remaining(record.TypeGfxObjDegradeInfo, retailTables)))
	f.write("degrade tables", dat.Portal, degrades, func(rnd *rng.Rand, i int) record.Record {
		return degradeTable(rnd, f.models.at(2*i), f.models.at(2*i+1))
	})
	f.firstUnpaired = 2 * degrades.count
	f.write("models", dat.Portal, f.models, func(rnd *rng.Rand, i int) record.Record {
		if i >= f.firstUnpaired {
			g := f.lathed(rnd, 1, isSolid(i)).GfxObj(f.lib.PortalSurface())
			f.addModelQuirks(g, i-f.firstUnpaired)
			return g
		}
		g := f.lathed(rng.New(f.lib.Seed, "model pair", i/2), 1+i%2, false).GfxObj(f.lib.PortalSurface())
		if i%2 == 0 {
			g.Flags, g.DIDDegrade = g.Flags|record.GfxObjHasDegrade, degrades.at(i/2)
		}
		return g
	})
}

// isSolid says whether a model that is not one of a pair has physics.
func isSolid(model int) bool { return model%4 == 0 }

// lathed returns a random vase, with fewer polygons the greater the coarseness. A solid one is an ellipsoid.
func (f *Filler) lathed(rnd *rng.Rand, coarseness int, solid bool) *shape.Mesh {
	lathe := shape.Lathe{Base: shape.V(0, 0, 0.5), Sides: (6+rnd.Below(6))/coarseness + coarseness - 1, Wraps: 1}
	lathe.Rings = shape.Ball(rnd.Between(0.2, 0.7), 0.5, (5+rnd.Below(7))/coarseness+coarseness-1)
	profile, surfaces := rnd.Noise(), f.surfaces.several(rnd, 1+rnd.Below(3))
	for i, ring := range lathe.Rings {
		if !solid {
			lathe.Rings[i].Radius *= exact.Lerp(0.4, 1.4, profile.At(0, ring.Z*4))
		}
	}
	m := &shape.Mesh{}
	outlines := m.Turn(lathe)
	if solid {
		m.Solid = outlines
	}
	twoSided := rnd.Below(retailPolygons) < retailTwoSided
	for i := range m.Faces {
		m.Faces[i].Surface, m.Faces[i].TwoSided = surfaces[i*len(surfaces)/len(m.Faces)], twoSided
	}
	return m
}

// creatureParts is the number of parts of every creature, so that any animation fits any of them.
const creatureParts = 20

// addSetups writes a creature for each motion table, and static objects for the remaining Setups.
func (f *Filler) addSetups() {
	f.creatures = f.reserve(record.TypeSetup, f.motionTables.count)
	f.write("creatures", dat.Portal, f.creatures, func(rnd *rng.Rand, i int) record.Record {
		s := f.stack(rnd, creatureParts, 0.1)
		s.DefaultMotionTable, s.DefaultSoundTable, s.DefaultScriptTable = f.motionTables.at(i), f.soundTables.pick(rnd), f.scriptTables.pick(rnd)
		s.Spheres = []record.Sphere{{Origin: shape.V(0, 0, 0.5), Radius: 0.5}, {Origin: shape.V(0, 0, 1.5), Radius: 0.5}}
		s.StepUpHeight, s.StepDownHeight = 0.6, 1.5
		return s
	})
	f.addBrokenSetups()
	f.addStatics()
	f.add("clothing", record.TypeClothingTable, 1917, func(rnd *rng.Rand, _ int) record.Record {
		var parts []record.ClothingPart
		for part := rnd.Below(6); part < creatureParts; part += 1 + rnd.Below(6) {
			parts = append(parts, record.ClothingPart{Index: uint32(part), ModelID: f.models.pick(rnd),
				CloTextureEffects: []record.ClothingTexture{{OldTexture: f.textures.pick(rnd), NewTexture: f.textures.pick(rnd)}}})
		}
		dyed := record.ColorRange{Offset: uint32(shades * rnd.Below(paint.PaletteSize/shades)), NumColors: shades}
		return figure.Clothing(f.creatures.pick(rnd), f.icons.pick(rnd), parts, dyed, f.paletteSets.several(rnd, 4+rnd.Below(20))...)
	})
}

// stack returns a Setup whose parts stand on one another, each scaled to the given height.
func (f *Filler) stack(rnd *rng.Rand, parts int, partHeight float32) *record.Setup {
	s := &record.Setup{Flags: record.SetupHasDefaultScale | record.SetupHasParent, Parts: f.models.several(rnd, parts)}
	var frames []space.Frame
	for i, part := range s.Parts {
		if model := int(part - f.models.first); model >= f.firstUnpaired && isSolid(model) {
			s.Flags |= record.SetupHasPhysicsBSP
		}
		frames = append(frames, shape.Stand(shape.V(0, 0, float32(i)*partHeight), rnd.Between(0, 360)))
		s.ParentIndex = append(s.ParentIndex, uint32(i-1)) // the first part's is all ones: it has no parent
		s.DefaultScale = append(s.DefaultScale, shape.V(partHeight, partHeight, partHeight))
	}
	s.PlacementFrames = library.Resting(frames...)
	for placement := range record.Placement(rng.Pick(rnd, []int{0, 1, 3})) {
		s.PlacementFrames = append(s.PlacementFrames, record.Entry[record.Placement, record.Keyframe]{Key: placement + 1, Value: record.Keyframe{Frames: frames}})
	}
	s.Height, s.Radius = exact.Mul(float32(parts), partHeight), exact.Mul(partHeight, 0.6)
	s.SortingSphere = record.Sphere{Origin: shape.V(0, 0, shape.Half(s.Height)), Radius: shape.Half(s.Height) + partHeight}
	s.SelectionSphere = s.SortingSphere
	return s
}
