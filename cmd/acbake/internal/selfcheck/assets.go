package selfcheck

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/wav"
)

// assetCounter counts what the assets hold, and keeps what is needed to follow references among them.
type assetCounter struct {
	images      map[dat.Kind]map[space.ID]record.PixelFormat
	textures    map[space.ID][]space.ID // the images of each
	surfaces    map[space.ID]*record.Surface
	shapes      map[shapeKey]roomShape
	waveFormats map[wav.Format]bool
	heights     [256]float32
}

type shapeKey struct {
	environment space.ID
	number      uint32
}

type roomShape struct {
	low, high      mgl32.Vec3 // the corners of the box around its vertices
	drawn          bool
	portalSurfaces []int16 // for each portal polygon, an index into a cell's surfaces
}

func newAssetCounter() *assetCounter {
	return &assetCounter{
		images:      map[dat.Kind]map[space.ID]record.PixelFormat{dat.Portal: {}, dat.Highres: {}, dat.Local: {}},
		textures:    map[space.ID][]space.ID{},
		surfaces:    map[space.ID]*record.Surface{},
		shapes:      map[shapeKey]roomShape{},
		waveFormats: map[wav.Format]bool{},
	}
}

func (a *assetCounter) count(t totals, kind dat.Kind, r record.Record) {
	switch r := r.(type) {
	case *record.GfxObj:
		countMesh(t, r)
	case *record.Setup:
		countSetup(t, r)
	case *record.GfxObjDegradeInfo:
		countLevels(t, r)
	case *record.Environment:
		for _, shape := range r.Cells {
			a.shapes[shapeKey{r.ID, shape.Key}] = countShape(t, &shape.Value)
		}
	case *record.RenderSurface:
		a.images[kind][r.ID] = r.Format
		countImage(t, r)
	case *record.SurfaceTexture:
		a.textures[r.ID] = r.Textures
		t.addIf("SurfaceTextures with one image", len(r.Textures) == 1)
		t.addIf("SurfaceTextures with two images", len(r.Textures) == 2)
	case *record.Surface:
		a.surfaces[r.ID] = r
		t.add(fmt.Sprintf("Surfaces of type 0x%X", uint32(r.Type)), 1)
	case *record.Palette:
		t.add("colours of Palettes", len(r.Colors))
		t.addIf("Palettes that are not opaque", slices.ContainsFunc(r.Colors, func(c record.Color) bool { return c>>24 != 0xFF }))
	case *record.Wave:
		a.countWave(t, r)
	case *record.Region:
		a.heights = r.LandDefs.LandHeightTable
	default:
		countLists(t, r)
	}
}

// countLists is for the types of which only the lengths of lists are published.
func countLists(t totals, r record.Record) {
	switch r := r.(type) {
	case *record.Animation:
		t.add("keyframes of Animations", len(r.PartFrames))
		for _, keyframe := range r.PartFrames {
			t.add("hooks of Animations", len(keyframe.Hooks))
		}
	case *record.MotionTable:
		t.add("cycles of MotionTables", len(r.Cycles))
		t.add("modifiers of MotionTables", len(r.Modifiers))
		for _, link := range r.Links {
			t.add("link targets of MotionTables", len(link.Value))
		}
	case *record.SoundTable:
		t.add("sounds of SoundTables", len(r.Sounds))
		for _, sound := range r.Sounds {
			t.addIf("sounds with two variants", len(sound.Value.Entries) == 2)
		}
	case *record.PhysicsScript:
		t.add("hooks of PhysicsScripts", len(r.ScriptData))
	case *record.Scene:
		t.add("objects of Scenes", len(r.Objects))
	case *record.StringTable:
		t.add("strings of StringTables", len(r.Strings.Entries))
	case *record.SpellTable:
		t.add("spells", len(r.Spells.Entries))
	case *record.SpellComponentTable:
		t.add("spell components", len(r.Components.Entries))
	case *record.SkillTable:
		t.add("skills", len(r.Skills.Entries))
	}
}

// walk visits every node of a tree. The root has depth 0.
func walk(n *record.BSPNode, depth int, visit func(n *record.BSPNode, depth int)) {
	if n != nil {
		visit(n, depth)
		walk(n.PosNode, depth+1, visit)
		walk(n.NegNode, depth+1, visit)
	}
}

func countMesh(t totals, r *record.GfxObj) {
	t.addIf("GfxObjs with a degrade table", r.DIDDegrade != 0)
	t.add("vertices of GfxObjs", len(r.VertexArray.Vertices))
	t.add("polygons of GfxObjs", len(r.Polygons))
	t.add("physics polygons of GfxObjs", len(r.PhysicsPolygons))
	for _, vertex := range r.VertexArray.Vertices {
		t.addIf("vertices of GfxObjs with a zero normal", vertex.Value.Normal == mgl32.Vec3{})
	}
	for _, polygon := range r.Polygons {
		t.addIf("polygons of GfxObjs with sides 0", polygon.Value.SidesType == record.SidesOne)
		t.addIf("polygons of GfxObjs with sides 1", polygon.Value.SidesType == record.SidesBoth)
		t.addIf("polygons of GfxObjs with sides 2", polygon.Value.SidesType == record.SidesSeparate)
	}
	walk(r.PhysicsBSP, 0, func(_ *record.BSPNode, depth int) {
		t.add("physics nodes of GfxObjs", 1)
		t.atLeast("greatest depth of a GfxObj's physics node", depth)
	})
}

func countSetup(t totals, r *record.Setup) {
	const filler = 0xCDCDCDCD
	t.add("parts of Setups", len(r.Parts))
	t.add("placements of Setups", len(r.PlacementFrames))
	t.add("lights of Setups", len(r.Lights))
	t.addIf("Setups with a default animation", r.DefaultAnimation != 0)
	t.addIf("Setups with a script table", r.DefaultScriptTable != 0)
	t.addIf("Setups with placement 101", r.PlacementFrames.Get(record.PlacementResting) != nil)
	for _, light := range r.Lights {
		t.addIf("lights whose cone angle is filler", math.Float32bits(light.Value.ConeAngle) == filler)
	}
}

func countLevels(t totals, r *record.GfxObjDegradeInfo) {
	t.add("degrade levels", len(r.Degrades))
	for i, level := range r.Degrades {
		for mode := uint32(1); mode <= 5; mode++ {
			t.addIf(fmt.Sprint("degrade levels of mode ", mode), level.DegradeMode == mode)
		}
		if i == len(r.Degrades)-1 {
			t.addIf("degrade tables that end in an empty level without limit", level.ID == 0 && level.MaxDist == math.MaxFloat32)
		}
	}
}

func countShape(t totals, s *record.CellStruct) roomShape {
	t.add("room shapes", 1)
	t.add("polygons of room shapes", len(s.Polygons))
	t.add("physics polygons of room shapes", len(s.PhysicsPolygons))
	t.addIf("room shapes with no drawing tree", s.DrawingBSP == nil)
	for _, tree := range []*record.BSPNode{s.CellBSP, s.PhysicsBSP, s.DrawingBSP} {
		walk(tree, 0, func(n *record.BSPNode, depth int) {
			t.atLeast("most levels of a room shape's tree", depth+1)
			t.addIf("solid leaves of room shapes", n.Solid != 0)
		})
	}

	shape := roomShape{drawn: s.DrawingBSP != nil}
	for i, vertex := range s.VertexArray.Vertices {
		if i == 0 {
			shape.low, shape.high = vertex.Value.Origin, vertex.Value.Origin
		}
		for axis, at := range vertex.Value.Origin {
			shape.low[axis], shape.high[axis] = min(shape.low[axis], at), max(shape.high[axis], at)
		}
	}
	for _, id := range s.Portals {
		if polygon := s.Polygons.Get(id); polygon != nil {
			shape.portalSurfaces = append(shape.portalSurfaces, polygon.PosSurface)
		}
	}
	return shape
}

func countImage(t totals, r *record.RenderSurface) {
	t.add("bytes of images", len(r.SourceData))
	t.add("images in "+r.Format.String(), 1)
	isJPEG := r.Format == record.FormatJPEG
	t.addIf("JPEGs with a size of 0 by 0", isJPEG && r.Width == 0 && r.Height == 0)
	t.addIf("progressive JPEGs", isJPEG && isProgressive(r.SourceData))
}

// isProgressive follows a JPEG's segments to its frame header (ITU-T T.81, B.1.1).
func isProgressive(stream []byte) bool {
	const startOfScan, progressiveFrame = 0xDA, 0xC2
	stream, _ = bytes.CutPrefix(stream, []byte{0xFF, 0xD8})
	for len(stream) >= 4 && stream[0] == 0xFF && stream[1] != startOfScan {
		if stream[1] == progressiveFrame {
			return true
		}
		stream = stream[min(len(stream), 2+int(binary.BigEndian.Uint16(stream[2:]))):]
	}
	return false
}

func (a *assetCounter) countWave(t totals, r *record.Wave) {
	format, _ := wav.ParseFormat(r.Format)
	t.addIf("MP3 Waves", r.IsMP3())
	if format.Encoding != wav.PCM {
		return
	}
	a.waveFormats[wav.Format{Channels: format.Channels, Rate: format.Rate, Bits: format.Bits}] = true
	t.add("PCM Waves", 1)
	t.atLeast("formats of PCM Waves", len(a.waveFormats))
	t.addIf("stereo PCM Waves", format.Channels == 2)
}

// textureTotals follows the surfaces to their images, once all have been counted.
func (a *assetCounter) textureTotals() totals {
	t := totals{}
	portal, highres := a.images[dat.Portal], a.images[dat.Highres]
	for id := range portal {
		_, inHighres := highres[id]
		t.addIf("images in both dats", inHighres)
	}
	for _, images := range a.textures {
		for _, id := range images {
			_, inPortal := portal[id]
			_, inHighres := highres[id]
			t.addIf("images of SurfaceTextures that exist", inPortal || inHighres)
			t.addIf("images of SurfaceTextures in the highres dat", inHighres)
		}
	}
	isPaletted := func(id space.ID) bool { return portal[id].Paletted() || highres[id].Paletted() }
	for _, s := range a.surfaces {
		t.addIf("paletted Surfaces", slices.ContainsFunc(a.textures[s.OrigTextureID], isPaletted))
	}
	return t
}
