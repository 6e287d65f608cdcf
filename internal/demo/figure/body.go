// Package figure makes the demo world's player: a body, its movements, and the tables that create a character.
package figure

import (
	"encoding/binary"
	"slices"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/effects"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/rng"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// The parts of the body. Each limb's right part follows its left.
const (
	hips = iota
	chest
	head
	upperArms
	forearms = upperArms + 2
	thighs   = forearms + 2
	shins    = thighs + 2
	parts    = shins + 2
)

// The measures of the skeleton, in metres. Each part's origin is the joint that it hangs from.
const (
	hipHeight, thighLength     = 0.95, 0.44
	hipSpread                  = 0.1
	waistRise, neckRise        = 0.1, 0.5
	shoulderRise, shoulderSpan = 0.42, 0.235
	upperArmLength             = 0.29
)

// The ranges of the body's palette. The first three are where the ACE server recolours a player.
type paletteRange struct{ first, count int }

func skinDye() paletteRange    { return paletteRange{0, 192} }
func hairDye() paletteRange    { return paletteRange{192, 64} }
func eyeDye() paletteRange     { return paletteRange{256, 64} }
func tunicDye() paletteRange   { return paletteRange{320, 64} }
func trouserDye() paletteRange { return paletteRange{384, 64} }
func leatherDye() paletteRange { return paletteRange{448, 64} }
func hatDye() paletteRange     { return paletteRange{512, 64} }

// index returns the colour that is t of the way from the range's darkest to its lightest.
func (d paletteRange) index(t float32) uint16 { return uint16(d.first + int(t*float32(d.count-1))) }

func blackPalette() *record.Palette {
	return &record.Palette{Colors: slices.Repeat([]record.Color{0xFF000000}, paint.PaletteSize)}
}

// addPalette writes a palette in which each range holds the shades of one colour.
func addPalette(lib *library.Library, skin, hair, eyes, tunic, trousers uint32) space.ID {
	palette := blackPalette()
	paintArmor(palette, steelColor)
	colors := []uint32{skin, hair, eyes, tunic, trousers, 0x5C3E28, tunic}
	for i, d := range []paletteRange{skinDye(), hairDye(), eyeDye(), tunicDye(), trouserDye(), leatherDye(), hatDye()} {
		for step := range d.count {
			palette.Colors[d.first+step] = paint.Hex(colors[i]).Shade(0.55, 1.15, float32(step)/float32(d.count)).Packed()
		}
	}
	return lib.Add(palette)
}

// bodyBuilder makes the parts, all of which use one palette.
type bodyBuilder struct {
	lib      *library.Library
	palette  space.ID
	textures map[space.ID]space.ID // by the surfaces made so far
}

// material paints a texture with a palette range and a shade for each point. A quarter of the way across is a part's
// front.
func (b bodyBuilder) material(at func(u, v float32) (paletteRange, float32)) shape.Material {
	const size = 64
	image := &record.RenderSurface{Width: size, Height: size, Format: record.FormatIndex16, DefaultPaletteID: b.palette}
	for i := range size * size {
		d, shade := at(float32(float32(i%size)/(size-1)), float32(float32(i/size)/(size-1)))
		image.SourceData = binary.LittleEndian.AppendUint16(image.SourceData, d.index(shade))
	}
	texture := b.lib.TextureOf(b.lib.AddImage(dat.Portal, image))
	surface := b.lib.Surface(record.SurfaceImage, texture)
	b.textures[surface] = texture
	return shape.Material{Surface: surface}
}

// cloth paints one palette range above a hem and another below it.
func (b bodyBuilder) cloth(above, below paletteRange, hem float32) shape.Material {
	folds := b.lib.Rand("folds").Noise()
	return b.material(func(u, v float32) (paletteRange, float32) {
		shade := exact.Lerp(0.45, 0.95, folds.Tiled(u, v, 10, 2, 3))
		switch {
		case exact.Abs(v-hem) < 0.025:
			return above, 0.15
		case v > hem:
			return below, shade
		}
		return above, shade
	})
}

func (b bodyBuilder) face(bald bool) shape.Material {
	strands := b.lib.Rand("hair").Noise()
	return b.material(func(u, v float32) (paletteRange, float32) {
		aside := exact.Abs(u - 0.25)
		aside = min(aside, 1-aside)
		switch {
		case !bald && v < exact.Lerp(0.33, 0.7, rng.Ease(0.13, 0.3, aside)):
			return hairDye(), strands.Tiled(u, v, 24, 2, 2)
		case exact.Abs(aside-0.06) < 0.018 && exact.Abs(v-0.45) < 0.018:
			return eyeDye(), 0.3
		case aside < 0.045 && exact.Abs(v-0.62) < 0.01, aside < 0.012 && exact.Abs(v-0.54) < 0.02:
			return skinDye(), 0.2
		}
		return skinDye(), 0.75
	})
}

// limb returns a lathed part whose depth is a fraction of its width.
func limb(material shape.Material, depth float32, rings ...shape.Ring) *shape.Mesh {
	m := &shape.Mesh{}
	m.Turn(shape.Lathe{Material: material, Sides: 8, Wraps: 1, Rings: rings})
	for _, face := range m.Faces {
		for i := range face.Corners {
			face.Corners[i].At[1] *= depth
		}
	}
	return m
}

func torso(material shape.Material) *shape.Mesh {
	r := shape.R
	return limb(material, 0.68, r(0.16, -0.04), r(0.165, 0.1), r(0.205, 0.33), r(0.19, 0.45), r(0.06, 0.51), r(0, 0.51))
}

func skull(material shape.Material) *shape.Mesh {
	r := shape.R
	return limb(material, 1.1, r(0.05, -0.02), r(0.052, 0.04), r(0.088, 0.08), r(0.105, 0.17), r(0.09, 0.245), r(0, 0.285))
}

// addParts writes the parts, and returns their meshes too.
func (b bodyBuilder) addParts() (models []space.ID, meshes []*shape.Mesh) {
	r := shape.R
	tunic, boot := b.cloth(tunicDye(), tunicDye(), 0.95), b.cloth(trouserDye(), leatherDye(), 0.35)
	shin := limb(boot, 1, r(0, -0.5), r(0.058, -0.5), r(0.052, -0.38), r(0.07, -0.15), r(0.066, 0), r(0, 0.05))
	foot := limb(b.cloth(leatherDye(), leatherDye(), 0.9), 2.3, r(0, -0.51), r(0.058, -0.51), r(0.052, -0.45), r(0, -0.41))
	shin.Add(foot, shape.Stand(shape.V(0, 0.06, 0), 0))

	meshes = []*shape.Mesh{
		hips:  limb(tunic, 0.8, r(0, -0.13), r(0.235, -0.14), r(0.195, 0), r(0.155, 0.11)),
		chest: torso(b.cloth(tunicDye(), leatherDye(), 0.84)),
		head:  skull(b.face(false)),
	}
	for _, m := range meshes {
		models = append(models, b.lib.Model(m))
	}
	for _, m := range []*shape.Mesh{
		limb(tunic, 1, r(0, -0.32), r(0.052, -0.29), r(0.064, -0.05), r(0.05, 0.03), r(0, 0.05)),
		limb(b.cloth(tunicDye(), skinDye(), 0.45), 1, r(0, -0.38), r(0.044, -0.32), r(0.032, -0.25), r(0.05, -0.05), r(0, 0.03)),
		limb(b.cloth(trouserDye(), trouserDye(), 2), 1, r(0, -0.48), r(0.067, -0.44), r(0.085, -0.17), r(0.055, -0.02), r(0, 0.02)),
		shin,
	} {
		id := b.lib.Model(m)
		models, meshes = append(models, id, id), append(meshes, m, m)
	}
	return models, meshes
}

// Add writes the player's Setup and all that goes with it. New characters start in one of the areas.
func Add(lib *library.Library, starts []record.StartingArea) {
	const radius, height = 0.48, 1.835
	b := bodyBuilder{lib, addPalette(lib, 0xE0B08C, 0x6A4424, 0x3A6AA0, 0x2F62A8, 0x40465C), map[space.ID]space.ID{}}
	models, meshes := b.addParts()
	pose := standing(0).frames()
	for range anchors {
		models = append(models, anchorModel)
		pose = append(pose, shape.Stand(shape.Vec{}, 0))
	}
	// As the game's human does, it has only the default placement, and leaves its tables to character creation.
	setup := &record.Setup{
		Header: record.Header{ID: library.PlayerSetup}, Parts: models,
		PlacementFrames: record.Entries[record.Placement, record.Keyframe]{{Key: record.PlacementDefault, Value: record.Keyframe{Frames: pose}}},
		Spheres:         []record.Sphere{{Origin: shape.V(0, 0, 0.475), Radius: radius}, {Origin: shape.V(0, 0, 1.35), Radius: radius}},
		Height:          height, Radius: radius, StepUpHeight: 0.6, StepDownHeight: 1.5,
		SortingSphere:   record.Sphere{Origin: shape.V(0, 0, height/2), Radius: 1},
		SelectionSphere: record.Sphere{Origin: shape.V(0, 0, height/2), Radius: 1},
		HoldingLocations: record.Entries[record.ParentLocation, record.Location]{
			{Key: rightHand, Value: record.Location{PartID: forearms + 1, Frame: tilted(shape.V(0, 0, -0.32), -125)}},
			{Key: leftHand, Value: record.Location{PartID: forearms, Frame: tilted(shape.V(0, 0, -0.32), -125)}},
			{Key: belt, Value: record.Location{PartID: hips, Frame: tilted(shape.V(-0.2, 0.17, 0.1), 148)}},
			{Key: shieldArm, Value: record.Location{PartID: forearms, Frame: tilted(shape.V(-0.065, 0, -0.18), 0)}},
			{Key: offHand, Value: record.Location{PartID: forearms, Frame: tilted(shape.V(0, 0, -0.32), -125)}},
		},
	}
	lib.Put(dat.Portal, setup)
	gender := record.Gender{
		SetupID: setup.ID, MotionTable: addMotions(lib), SoundTable: effects.AddBodySounds(lib, 170), PhysicsTable: effects.AddBodyScripts(lib),
	}
	b.addTables(gender, meshes, starts)
	addSword(lib)
	lib.WithHighIDs(func() { b.addArmor(meshes) })
}

// The body's last parts are anchors, which clothes can replace. The model has the game's id.
const (
	anchors              = 3
	anchorModel space.ID = 0x010001EC
)

// AddAnchor writes the model of the body's unused parts. It is an editor marker, and magenta in case it is ever drawn.
func AddAnchor(lib *library.Library) {
	var m shape.Mesh
	magenta := lib.Add(&record.Surface{Type: record.SurfaceSolid, ColorValue: 0xFFFF00FF, Luminosity: 1})
	m.Flat(shape.Material{Surface: magenta, Repeat: 1}, shape.Box(shape.V(-0.2, -0.2, 0), shape.V(0.2, 0.2, 0.4))...)
	g := m.GfxObj(lib.PortalSurface())
	g.Flags |= record.GfxObjHasDegrade
	g.DIDDegrade = lib.Add(library.Degrades(library.Level{Model: anchorModel, Mode: library.Fixed}))
	lib.Pin(anchorModel, g)
}

// The places where a body holds things, under the game's numbers.
const (
	rightHand record.ParentLocation = 1
	leftHand  record.ParentLocation = 2
	shieldArm record.ParentLocation = 3
	belt      record.ParentLocation = 4
	offHand   record.ParentLocation = 8
)

// tilted returns a frame whose Z axis leans so many degrees backwards.
func tilted(at shape.Vec, degrees float64) space.Frame {
	return space.Frame{Origin: at, Orientation: exact.Turn(shape.V(1, 0, 0), degrees)}
}
