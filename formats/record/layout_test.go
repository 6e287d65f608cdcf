package record

import (
	"bytes"
	"encoding/hex"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/fields"
)

// pinned is a record's bytes, written out from the format's description, and the fields that they mean.
type pinned struct {
	name  string
	dat   dat.Kind
	id    space.ID
	hex   string
	value Record
}

// Floats and frames that the bytes below repeat.
const (
	f0, f1, f2, f3 = " 00000000 ", " 0000803f ", " 00000040 ", " 00004040 "
	d1, d2         = " 000000000000f03f ", " 0000000000000040 "
	v123           = f1 + f2 + f3
	aFrame         = v123 + f1 + f0 + f0 + f2
	aSphere        = v123 + f2
	n0, n1         = " 00000000 ", " 01000000 "
)

func (p pinned) bytes() []byte {
	data, err := hex.DecodeString(strings.Join(strings.Fields(p.hex), ""))
	if err != nil {
		panic(p.name + ": " + err.Error())
	}
	return data
}

func testCodec() Codec {
	return Codec{map[uint32]PropertyType{1: PropertyBool, 2: PropertyArray, 3: PropertyBitfield64}}
}

func table[K comparable, V any](buckets uint16, key K, value V) Table[K, V] {
	return Table[K, V]{buckets, Entries[K, V]{{key, value}}}
}

func pinnedWorld() []pinned {
	vec := mgl32.Vec3{1, 2, 3}
	frame, sphere := space.Frame{Origin: vec, Orientation: mgl32.Quat{W: 1, V: mgl32.Vec3{0, 0, 2}}}, Sphere{vec, 2}
	terrain := &LandBlock{HasObjects: true}
	terrain.Terrain[0], terrain.Heights[80] = 0x0805, 61
	region := &Region{
		RegionNumber: 1, Version: 3, RegionName: "Der", PartsMask: RegionHasSky | RegionHasScene,
		LandDefs: LandDefs{255, 254, 1, 8, 1, 1, 2, 3, [256]float32{255: 2}}, GameTime: GameTime{ZeroTimeOfYear: 1, ZeroYear: 10, DayLength: 2, DaysPerYear: 360},
		SkyInfo: &SkyDesc{TickSize: 1, LightTickSize: 2}, SceneInfo: &SceneDesc{[]SceneType{{7, []space.ID{0x12000001}}}},
	}
	region.TerrainInfo.LandSurfaces.TexMerge = TexMerge{BaseTexSize: 1024, RoadMaps: []AlphaMap{{9, 0x05000001}}}
	return []pinned{
		{"terrain", dat.Cell, 0xA9B4FFFF, "ffffb4a9" + n1 + "0508" + strings.Repeat("00", 160+80) + "3d 00", terrain},
		{"buildings", dat.Cell, 0xA9B4FFFE, "feffb4a9 02000000" + n1 + "01000002" + aFrame + "0100 0100  02000001" + aFrame +
			"05000000" + n1 + "0200 0001 0300 0100 0101 0000  0100 0800 07000000 09000000",
			&LandBlockInfo{
				NumCells: 2, Objects: []Stab{{0x02000001, frame}}, PackMask: 1, RestrictionTable: table[uint32, uint32](8, 7, 9),
				Buildings: []Building{{0x01000002, frame, 5, []BuildingPortal{{PortalSide, 0x100, 3, []uint16{0x101}}}}},
			}},
		{"room", dat.Cell, 0xA9B40100, "0001b4a9 0a000000 0001b4a9 01 01 0200 3400 0500 0600" + aFrame + "0100 0200 ffff 0400  0101 0201" +
			n1 + "01000002" + aFrame + "78563412",
			&EnvCell{
				Flags: 10, Surfaces: []uint16{0x34}, EnvironmentID: 5, CellStructure: 6, Position: frame, VisibleCells: []uint16{0x101, 0x102},
				CellPortals: []CellPortal{{1, 2, Outside, 4}}, StaticObjects: []Stab{{0x02000001, frame}}, RestrictionObj: 0x12345678,
			}},
		{"room shape", dat.Portal, 0x0D000001, "0100000d" + n1 + "04000000" + n0 + n0 + n1 + n1 + n0 + "0700 0000  4641454c 02000000" +
			"4641454c 03000000" + n1 + aSphere + n0 + n0,
			&Environment{Cells: Entries[uint32, CellStruct]{{4, CellStruct{
				VertexArray: VertexArray{VertexType: 1}, Portals: []uint16{7}, CellBSP: &BSPNode{Type: BSPLeaf, LeafIndex: 2},
				PhysicsBSP: &BSPNode{Type: BSPLeaf, LeafIndex: 3, Solid: 1, BoundingSphere: sphere},
			}}}}},
		{"mesh", dat.Portal, 0x01000001, "01000001 0a000000 01 02000008" + n1 + n1 + "0500 0100" + v123 + f0 + f0 + f1 + f1 + f2 + v123 +
			"01 0900 02 04 02000000 0000 ffff 0500 0600 0001" + "6e6e5042" + v123 + f1 + "4641454c 07000000" + aSphere + n1 + "0900  01000011",
			&GfxObj{
				Flags: 10, Surfaces: []space.ID{0x08000002}, SortCenter: vec, DIDDegrade: 0x11000001,
				VertexArray: VertexArray{1, Entries[uint16, Vertex]{{5, Vertex{vec, mgl32.Vec3{0, 0, 1}, []mgl32.Vec2{{1, 2}}}}}},
				Polygons:    Entries[uint16, Polygon]{{9, Polygon{StipplingNoPosUVs, SidesSeparate, 0, -1, []uint16{5, 6}, nil, []uint8{0, 1}}}},
				DrawingBSP: &BSPNode{
					Type: BSPPositive, SplittingPlane: Plane{vec, 1}, PosNode: &BSPNode{Type: BSPLeaf, LeafIndex: 7}, BoundingSphere: sphere, Polygons: []uint16{9},
				},
			}},
		{"setup", dat.Portal, 0x02000001, "01000002 02000000" + n1 + "01000001" + v123 + n0 + n0 + n1 + "65000000" + aFrame + n0 +
			n1 + v123 + f1 + f2 + n0 + f3 + f2 + f1 + f0 + aSphere + aSphere + n0 + "01000003 01000033 01000009 01000020 01000034",
			&Setup{
				Flags: SetupHasDefaultScale, Parts: []space.ID{0x01000001}, DefaultScale: []mgl32.Vec3{vec}, CylSpheres: []CylSphere{{vec, 1, 2}},
				PlacementFrames: Entries[Placement, Keyframe]{{PlacementResting, Keyframe{Frames: []space.Frame{frame}}}},
				Height:          3, Radius: 2, StepUpHeight: 1, SortingSphere: sphere, SelectionSphere: sphere, DefaultAnimation: 0x03000001,
				DefaultScript: 0x33000001, DefaultMotionTable: 0x09000001, DefaultSoundTable: 0x20000001, DefaultScriptTable: 0x34000001,
			}},
		{"hooks", dat.Portal, 0x03000001, "01000003" + n0 + n1 + n1 + aFrame + "03000000" + "05000000 ffffffff 02 3412 00" +
			"15000000" + n1 + "0100000a" + v123 + "1a000000" + n0 + "01000032 04000000" + aFrame + "06000000",
			&Animation{NumParts: 1, PartFrames: []Keyframe{{[]space.Frame{frame}, []Hook{
				{HookType: HookReplaceObject, Direction: -1, PartIndex: 2, ID: 0x01001234},
				{HookType: HookSoundTweaked, Direction: 1, ID: 0x0A000001, Probability: 1, Priority: 2, Volume: 3},
				{HookType: HookCreateBlockingParticle, ID: 0x32000001, PartIndex: 4, Offset: frame, EmitterID: 6},
			}}}}},
		{"motions", dat.Portal, 0x09000001, "01000009 3d000080" + n0 + n1 + "03003d00 01 02 01 00 01000003" + n0 + "ffffffff" + f3 + v123 + n0 + n0,
			&MotionTable{DefaultStyle: 0x8000003D, Cycles: Entries[MotionKey, MotionData]{
				{0x3D0003, MotionData{Bitfield: 2, Flags: MotionHasVelocity, Anims: []AnimData{{0x03000001, 0, -1, 3}}, Velocity: vec}},
			}}},
		{"region", dat.Portal, RegionID, "00000013" + n1 + "03000000 0300 446572 000000 ff000000 fe000000" + f1 + "08000000" + n1 + v123 +
			strings.Repeat(f0, 255) + f2 + d1 + "0a000000" + f2 + "68010000" + n0 + n0 + n0 + n0 + "12000000" + d1 + d2 + n0 +
			n1 + "07000000" + n1 + "01000012" + n0 + n0 + "00040000" + n0 + n0 + n1 + "09000000 01000005" + n0, region},
	}
}

func pinnedAssets() []pinned {
	return []pinned{
		{"paletted image", dat.Highres, 0x06000001, "01000006 06000000 02000000" + n1 + "29000000 02000000 0001 01000004",
			&RenderSurface{DataCategory: 6, Width: 2, Height: 1, Format: FormatP8, SourceData: []byte{0, 1}, DefaultPaletteID: 0x04000001}},
		{"palette", dat.Portal, 0x04000001, "01000004" + n1 + "332211ff", &Palette{Colors: []Color{0xFF112233}}},
		{"surface without an id", dat.Portal, 0x08000001, "04000000 01000005" + n0 + v123,
			&Surface{Type: SurfaceClipMap, OrigTextureID: 0x05000001, Translucency: 1, Luminosity: 2, Diffuse: 3}},
		{"texture", dat.Portal, 0x05000001, "01000005 03000000 02" + n1 + "01000006",
			&SurfaceTexture{DataCategory: 3, Type: Texture2D, Textures: []space.ID{0x06000001}}},
		{"modifier of another layout", dat.Portal, 0x17000001, "01000017 ffffff", &MaterialModifier{Unknown: []byte{255, 255, 255}}},
		{"wave", dat.Portal, 0x0A000001, "0100000a 02000000" + n1 + "5500 7f", &Wave{Format: []byte{0x55, 0}, Data: []byte{0x7F}}},
		{"script", dat.Portal, 0x33000001, "01000033" + n1 + d2 + "0c000000" + n0 + f3 + f1,
			&PhysicsScript{ScriptData: []ScriptStep{{2, Hook{HookType: HookScale, End: 3, Time: 1}}}}},
		{"clothing", dat.Portal, 0x10000001, "01000010 0100 0800 01000002" + n1 + "09000000 02000001" + n1 + "01000005 02000005 0000 0000",
			&ClothingTable{ClothingBaseEffects: table[space.ID](8, 0x02000001, []ClothingPart{{9, 0x01000002, []ClothingTexture{{0x05000001, 0x05000002}}}})}},
		{"iteration with a lone patch", dat.Cell, IterationID, "04000000 fdffffff 01000000 09000000",
			&Iteration{CurrentIteration: 4, Runs: []IterationRun{{1, 3, false}, {9, 1, true}}}},
		{"unknown type", dat.Portal, 0x50000000, "abcd", &Unknown{Bytes: []byte{0xAB, 0xCD}}},
	}
}

func pinnedTables() []pinned {
	yes, wide := true, uint64(1<<63+1)
	return []pinned{
		{"padded text, with stale padding", dat.Portal, 0x0E000007, "0700000e 0100 2000 0200 4869 0100 80 cd 0000 0000",
			&ChatPoseTable{Header: Header{Quirks: []Quirk{{4, QuirkPadding, 0xCD}}}, ChatPoses: table(32, "Hi", "€")}},
		{"text with a needlessly long count", dat.Portal, 0x31000001, "01000031 8002 e981",
			&LanguageString{Header: Header{Quirks: []Quirk{{1, QuirkWidth, 2}}}, Value: "é\u0081"}},
		{"wide text with a lone surrogate", dat.Local, 0x23000001, "01000023" + n1 + "02 01 05000000" + n0 + n1 + "04 1404 3dd8 00de 00d8" + n0 + "01",
			&StringTable{Language: 1, Strings: table[uint32](2, 5, TableString{Strings: []string{"Д😀\xED\xA0\x80"}, IsVarNameTableWorthPacking: true})}},
		{"obfuscated text", dat.Portal, 0x0E00000D, "0d00000e 0200 8496 07000000" + n0, &ObjectHierarchy{RootNode: HierarchyNode{MenuName: "Hi", WCID: 7}}},
		// The hashes of "A" and "B" are 0x41 and 0x42, so component 1 is stored as 0x84.
		{"enciphered components", dat.Portal, 0x0E00000E, "0e00000e 0100 0100" + n1 + "0100 14 00 0100 24 00 02000000 01000006" + n0 + n0 + "0a000000" +
			f1 + f2 + n0 + f0 + n1 + f0 + "07000000" + n1 + d2 + "84000000" + strings.Repeat(n0, 7+3) + d1 + f0 + n0 + n0 + n0 + "0000 0000",
			&SpellTable{Spells: table[uint32](1, 1, Spell{
				Name: "A", Description: "B", School: 2, Icon: 0x06000001, BaseMana: 10, BaseRangeConstant: 1, BaseRangeMod: 2, FormulaVersion: 1,
				MetaSpellType: SpellPortalSummon, MetaSpellID: 1, PortalLifetime: 2, Components: [8]uint32{1}, RecoveryInterval: 1,
			})}},
		{"lists one longer than their counts", dat.Portal, 0x0E000018, "1800000e" + n1 + n0 + n0 + n0 + n0 +
			"01000000 02000000 03000000 04000000 05000000 0100000000000080 06000000",
			&ExperienceTable{
				Attributes: []uint32{1, 2}, Vitals: []uint32{3}, TrainedSkills: []uint32{4}, SpecializedSkills: []uint32{5},
				Levels: []uint64{wide}, SkillCredits: []uint32{6},
			}},
		{"character creation", dat.Portal, 0x0E000002, "0200000e 0200000e 01 01 41 00  03 00",
			&CharGen{DataID: 0x0E000002, StartingAreas: []StartingArea{{Name: "A"}}, HeritageGroups: Table[uint32, Heritage]{Buckets: 3}}},
		{"enum names", dat.Portal, 0x22000001, "01000022 02000022 01 01 07000000 02 4869",
			&EnumMapper{BaseEnumMap: 0x22000002, IDToStringMap: table[uint32](1, 7, "Hi")}},
		{"key bindings", dat.Portal, 0x14000000, "00000014 01 4b 0f" + strings.Repeat("00", 15) + n0 + n1 + "2a000000 02000000" + n0,
			&MasterInputMap{Name: "K", GUIDMap: GUID{15}, MetaKeys: []Control{{42, 2}}}},
		{"properties", dat.Portal, 0x78000001, "01000078 01 01 02000000 02000000 02000000 01000000 01 03000000 0100000000000080",
			&DBProperties{Properties: table[uint32](1, 2, Property{2, PropertyValue{Array: &[]Property{
				{1, PropertyValue{Bool: &yes}}, {3, PropertyValue{Bitfield64: &wide}},
			}}})}},
		{"interface", dat.Local, 0x21000001, "01000021 20030000 58020000 01 01 09000000" + n1 + "00 08000000 0000 01 05000000 05000000 01000006" + n1 +
			n0 + "09000000 03000000" + n0 + n0 + n0 + "40000000" + n1 + n0 + n0 + n0 + "0000 0000",
			&LayoutDesc{Width: 800, Height: 600, Elements: table[uint32](1, 9, Element{
				StateDesc: StateDesc{StateID: 1, IncorporationFlags: ElementHasWidth, Media: []Media{{Type: MediaImage, File: 0x06000001, DrawMode: 1}}},
				ElementID: 9, Type: 3, Width: 64, LeftEdge: 1,
			})}},
	}
}

func allPinned() []pinned { return slices.Concat(pinnedWorld(), pinnedAssets(), pinnedTables()) }

func TestLayoutsMatchTheirPinnedBytes(t *testing.T) {
	for _, p := range allPinned() {
		t.Run(p.name, func(t *testing.T) {
			p.value.Head().ID = p.id
			got, err := testCodec().Decode(p.dat, p.id, p.bytes())
			if changes := fields.Diff(p.value, got); err != nil || changes != nil {
				t.Errorf("decoding: %v %v", err, changes)
			}
			if data, err := testCodec().Encode(p.value); err != nil || !bytes.Equal(data, p.bytes()) {
				t.Errorf("encoding gave\n%x (%v), want\n%x", data, err, p.bytes())
			}
		})
	}
}
