//go:build cgo && linux

package render

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/pixels"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
	"github.com/derethkit/derethkit/runtime/internal/sim/sky"
)

// The expected colours in this file are worked out from the game's rules, not taken from this renderer.

var (
	eastward  = mgl32.Vec3{1, 0, 0}
	northward = mgl32.Vec3{0, 1, 0}
	upward    = mgl32.Vec3{0, 0, 1}
)

// The ids that tests add start at these.
const (
	testMesh    space.ID = 0x0100F000
	testSetup   space.ID = 0x0200F000
	testTexture space.ID = 0x0500F000
	testSurface space.ID = 0x0800F000
)

func putSurface(t *testing.T, dats worldtest.World, n space.ID, s record.Surface) space.ID {
	t.Helper()
	s.ID = testSurface + n
	dats.Put(t, dat.Portal, &s)
	return s.ID
}

// glowing returns a surface that shows its colour whatever the light.
func glowing(c record.Color) record.Surface {
	return record.Surface{Type: 1, ColorValue: c, Luminosity: 1}
}

// board returns an upright square that faces south.
func board(n, surface space.ID, side float32) *record.GfxObj {
	return worldtest.Rectangle(testMesh+n, surface, mgl32.Vec3{}, eastward.Mul(side/2), upward.Mul(side/2), 1)
}

// onField looks from a point of the field under a white sun overhead, of brightness 0.5, and an ambient light of 0.3.
func (s *fixture) onField(eye, forward mgl32.Vec3) *Scene {
	s.t.Helper()
	cell := worldtest.Field.CellAt(eye[0], eye[1])
	s.SetDistances(Distances{20, 4})
	if err := s.WaitLoaded(s.t.Context(), worldtest.Field, cell); err != nil {
		s.t.Fatal(err)
	}
	white := [3]uint8{255, 255, 255}
	return &Scene{
		Width: 65, Height: 65, Player: space.Position{Cell: cell, Frame: space.Frame{Origin: eye}}, EyeCell: cell,
		View: camera.View{Eye: eye, Forward: forward.Normalize()}, Group: s.Group,
		Sky: &sky.State{Sun: upward.Mul(0.5), SunColor: white, Ambient: 0.3, AmbientColor: white},
	}
}

func middle(img *image.NRGBA) color.NRGBA {
	return img.NRGBAAt(img.Rect.Dx()/2, img.Rect.Dy()/2)
}

func expectColor(t *testing.T, what any, got color.NRGBA, want pixels.Color) {
	t.Helper()
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 2 }
	if c := want.NRGBA(); !near(got.R, c.R) || !near(got.G, c.G) || !near(got.B, c.B) {
		t.Errorf("%v: got %02X%02X%02X, want %06X", what, got.R, got.G, got.B, uint32(want))
	}
}

func grey(level pixels.Color) pixels.Color { return level * 0x010101 }

func TestLevelsChangeAtTheirGreatestDistanceFromTheMiddleOfALandCell(t *testing.T) {
	const red, yellow, blue, backdrop = 0xFF0000, 0xFFFF00, 0x0000FF, 0x00FF00
	dats := worldtest.Village(t)
	var levels []record.Degrade
	for i, c := range []record.Color{red, yellow, blue, backdrop} {
		n := space.ID(i)
		dats.Put(t, dat.Portal, board(n, putSurface(t, dats, n, glowing(c)), 40))
		far := float32(int(50) << i)
		levels = append(levels, record.Degrade{ID: testMesh + n, DegradeMode: 1, MinDist: far / 5, IdealDist: far / 2, MaxDist: far})
	}
	dats.PutDegrades(t, board(0, testSurface, 40), levels[:3]...)
	// The boards stand at the near edge of the cell whose middle is (108, 180).
	dats.Flatten(t, worldtest.Stand(testMesh, 108, 169, 30), worldtest.Stand(testMesh+3, 108, 175, 30))
	s := newFixture(t, dats)
	for _, c := range []struct {
		metres, scale float32
		want          pixels.Color
	}{
		{20, 1, red}, {99, 1, red}, {101, 1, yellow}, {149, 1, yellow}, {151, 1, blue}, {249, 1, blue}, {251, 1, backdrop},
		{199, 2, red}, {499, 2, blue}, {501, 2, backdrop}, {130, 0.5, backdrop},
	} {
		scene := s.onField(mgl32.Vec3{108, 180 - c.metres, 30}, northward)
		scene.LODScale = c.scale
		expectColor(t, c, middle(s.capture(scene)), c.want)
	}
}

func TestEveryPartOfAnEntityUsesItsOwnLODs(t *testing.T) {
	dats := worldtest.Village(t)
	dats.Put(t, dat.Portal, board(1, putSurface(t, dats, 1, glowing(0xFF0000)), 40))
	dats.PutDegrades(t, board(0, putSurface(t, dats, 0, glowing(0x0000FF)), 40),
		record.Degrade{ID: testMesh + 1, DegradeMode: 1, MaxDist: 20}, record.Degrade{ID: testMesh, DegradeMode: 1, MaxDist: 100})
	putSetup(t, dats, testMesh)
	dats.Flatten(t)
	s := newFixture(t, dats)
	for metres, want := range map[float32]pixels.Color{30: 0xFF0000, 120: 0x0000FF} {
		scene := s.onField(mgl32.Vec3{108, 180 - metres, 30}, northward)
		scene.Entities = []Entity{s.entityAt(worldtest.Field.CellAt(108, 180), mgl32.Vec3{108, 180, 30}, appearance.Desc{})}
		expectColor(t, metres, middle(s.capture(scene)), want)
	}
}

// putSetup adds testSetup, with one part.
func putSetup(t *testing.T, dats worldtest.World, part space.ID, lights ...record.Light) {
	t.Helper()
	setup := &record.Setup{Header: record.Header{ID: testSetup}, Parts: []space.ID{part}}
	for i, l := range lights {
		setup.Lights = append(setup.Lights, record.Entry[int32, record.Light]{Key: int32(i), Value: l})
	}
	dats.Put(t, dat.Portal, setup)
}

// entityAt returns testSetup as an entity.
func (s *fixture) entityAt(cell space.CellID, at mgl32.Vec3, d appearance.Desc) Entity {
	s.t.Helper()
	body, err := appearance.NewModel(s.World.Cache, testSetup, d)
	if body == nil {
		s.t.Fatal("no body", err)
	}
	return Entity{
		PosedModel: &appearance.PosedModel{Model: body, Pose: body.Pose(appearance.Resting)},
		At:         space.Position{Cell: cell, Frame: space.Frame{Origin: at}}, Scale: 1,
	}
}

func paintTheGround(t *testing.T, dats worldtest.World, c record.Color) {
	t.Helper()
	dats.PutTexture(t, testTexture, c)
	worldtest.Edit(t, dats, dat.Portal, record.RegionID, func(r *record.Region) {
		described := r.TerrainInfo.LandSurfaces.TexMerge.TerrainDesc
		for i := range described {
			described[i].Value.TextureID = testTexture
		}
	})
}

func TestOnlyObjectsGetAShareOfTheSunAsAmbientLightAndDiffuseIsIgnored(t *testing.T) {
	dats := worldtest.Village(t)
	paintTheGround(t, dats, 0x00C8C8C8) // its alpha means nothing
	for i, diffuse := range []float32{1, 0.2} {
		n := space.ID(i)
		surface := putSurface(t, dats, n, record.Surface{Type: 1, ColorValue: 0x00C8C8C8, Diffuse: diffuse})
		dats.Put(t, dat.Portal, worldtest.Rectangle(testMesh+n, surface, mgl32.Vec3{}, eastward.Mul(5), northward.Mul(5), 1))
	}
	dats.Flatten(t, worldtest.Stand(testMesh, 20, 100, 1), worldtest.Stand(testMesh+1, 40, 100, 1))
	s := newFixture(t, dats)
	// 200 * (0.3 + 0.2*0.5 + 0.5) on both floors, and 200 * (0.3 + 0.5) on the ground.
	for x, want := range map[float32]pixels.Color{20: grey(180), 40: grey(180), 60: grey(160)} {
		expectColor(t, x, middle(s.capture(s.onField(mgl32.Vec3{x, 99, 11}, mgl32.Vec3{0, 1, -10}))), want)
	}
}

func TestEachSurfaceTypeIsDrawnAsInTheGame(t *testing.T) {
	const behind = 40
	cases := []struct {
		kind  record.SurfaceType
		alpha record.Color // of a texel of grey 200; the translucency is 0.25
		part  float32      // the translucency of the whole part
		want  pixels.Color
	}{
		{0x1, 0, 0, 200}, {0x2, 102, 0, 200},
		{0x4, 199, 0, behind}, {0x4, 204, 0, 208}, {0x4, 255, 0, 200},
		{0x104, 199, 0, behind}, {0x104, 204, 0, 168},
		{0x10104, 199, 0, behind}, {0x10104, 204, 0, 200},
		{0x10004, 199, 0, behind}, {0x10004, 204, 0, 240},
		{0x102, 102, 0, 104}, {0x10102, 102, 0, 120}, {0x10112, 102, 0, 100}, {0x10002, 102, 0, 240}, {0x10011, 0, 0, 240},
		{0x12, 102, 0, 88}, {0x14, 102, 0, 88}, {0x112, 102, 0, 88}, {0x10114, 102, 0, 88},
		{0x11, 0, 0, 130},
		{0x2, 255, 0.5, 120}, {0x12, 255, 0.5, 120}, {0x12, 255, 0.1, 184}, {0x11, 0, 0.5, 100},
	}
	dats := worldtest.Village(t)
	dats.Put(t, dat.Portal, board(0xFF, putSurface(t, dats, 0xFF, glowing(record.Color(grey(behind)))), 40))
	for i, c := range cases {
		n, texel := space.ID(i), c.alpha<<24|0xC8C8C8
		dats.PutTexture(t, testTexture+n, texel)
		surface := record.Surface{Type: c.kind, OrigTextureID: testTexture + n, ColorValue: texel, Translucency: 0.25, Luminosity: 1}
		dats.Put(t, dat.Portal, board(n, putSurface(t, dats, n, surface), 4))
	}
	putSetup(t, dats, testMesh)
	dats.Flatten(t, worldtest.Stand(testMesh+0xFF, 100, 110, 30))
	s := newFixture(t, dats)
	for i, c := range cases {
		scene := s.onField(mgl32.Vec3{100, 100, 30}, northward)
		swap := appearance.Desc{Parts: []appearance.PartSwap{{Model: testMesh + space.ID(i)}}}
		scene.Entities = []Entity{s.entityAt(scene.EyeCell, mgl32.Vec3{100, 105, 30}, swap)}
		scene.Entities[0].Translucency = c.part
		expectColor(t, c, middle(s.capture(scene)), grey(c.want))
	}
}

func TestATextureRepeatsOnlyWithStippling(t *testing.T) {
	const red, blue = 0xFFFF0000, 0xFF0000FF
	dats := worldtest.Village(t)
	dats.PutTexture(t, testTexture, red, red, red, red, blue, blue, blue, blue)
	surface := putSurface(t, dats, 0, record.Surface{Type: 2, OrigTextureID: testTexture, Luminosity: 1})
	for stippling := range record.Stippling(2) {
		mesh := worldtest.Rectangle(testMesh+space.ID(stippling), surface, mgl32.Vec3{}, eastward.Mul(5), upward.Mul(5), 2.5)
		mesh.Polygons[0].Value.Stippling = stippling
		dats.Put(t, dat.Portal, mesh)
	}
	dats.Flatten(t, worldtest.Stand(testMesh, 50, 105, 30), worldtest.Stand(testMesh+1, 100, 105, 30))
	s := newFixture(t, dats)
	for x, want := range map[float32]pixels.Color{50: blue, 100: red} { // at u = 1.25
		expectColor(t, x, middle(s.capture(s.onField(mgl32.Vec3{x, 100, 30}, northward))), want)
	}
}

func TestOnlyBuildingsAndRoomsGetTheDetailTexture(t *testing.T) {
	dats := worldtest.Village(t)
	dats.PutTexture(t, testTexture, 0xFF646464)
	dats.PutTexture(t, testTexture+1, 0x80333333)
	dats.PutTexture(t, testTexture+2, 0xFF00FF00)
	worldtest.Edit(t, dats, dat.Portal, record.RegionID, func(r *record.Region) {
		described := r.TerrainInfo.LandSurfaces.TexMerge.TerrainDesc
		described[1].Value.DetailTextureID, described[2].Value.DetailTextureID = testTexture+1, testTexture+2
	})
	dats.Put(t, dat.Portal, board(0, putSurface(t, dats, 0, record.Surface{Type: 2, OrigTextureID: testTexture, Luminosity: 1}), 4))
	dats.Flatten(t, worldtest.Stand(testMesh, 50, 105, 30))
	worldtest.Edit(t, dats, dat.Cell, worldtest.Field.InfoID(), func(info *record.LandBlockInfo) {
		info.Buildings = []record.Building{{ModelID: testMesh, Frame: worldtest.Stand(0, 100, 105, 30).Frame}}
	})
	s := newFixture(t, dats)
	for x, want := range map[float32]pixels.Color{50: grey(100), 100: grey(70)} { // 100 * (0.2 + 1 - 0.5)
		expectColor(t, x, middle(s.capture(s.onField(mgl32.Vec3{x, 100, 30}, northward))), want)
	}
	scene := s.sceneAt(view{loc: "0xA9B40101 [85 109 48.08]" + west})
	scene.View.Forward = mgl32.Vec3{0, 0.01, 1}
	if ceiling := middle(s.capture(scene)); ceiling.R > 0 || ceiling.B > 0 || ceiling.G == 0 {
		t.Errorf("under a green detail texture, the inn's ceiling is %v", ceiling)
	}
}

func TestAFloorOnTheGroundDoesNotFlickerFromAfar(t *testing.T) {
	dats := worldtest.Village(t)
	paintTheGround(t, dats, 0xFF00FF00)
	dats.Put(t, dat.Portal, worldtest.Rectangle(testMesh, putSurface(t, dats, 0, glowing(0xFF0000)), mgl32.Vec3{}, eastward.Mul(90), northward.Mul(90), 1))
	dats.Flatten(t)
	worldtest.Edit(t, dats, dat.Cell, worldtest.Field.InfoID(), func(info *record.LandBlockInfo) {
		info.ID, info.Objects = (worldtest.Field + 4).InfoID(), []record.Stab{worldtest.Stand(testMesh, 96, 96, 0)}
	})
	s := newFixture(t, dats)
	for step := range 12 {
		eye := mgl32.Vec3{90 + float32(step), 10 + 7.3*float32(step), 300}
		scene := s.onField(eye, mgl32.Vec3{96, 4*space.BlockSize + 96, 0}.Sub(eye))
		scene.Width, scene.Height = 400, 400
		img := s.capture(scene)
		for i := range 25 {
			expectColor(t, eye, img.NRGBAAt(190+i%5*5, 198+i/5), 0xFF0000)
		}
	}
}

func TestRoomsAreNotSeenOnceTheirShellHasVanished(t *testing.T) {
	dats := worldtest.Village(t)
	for _, b := range worldtest.Get[*record.LandBlockInfo](t, dats, dat.Cell, 0xA9B4FFFE).Buildings {
		shell := worldtest.Get[*record.GfxObj](t, dats, dat.Portal, b.ModelID)
		dats.PutDegrades(t, shell, record.Degrade{ID: shell.ID, DegradeMode: 1, MaxDist: 20})
	}
	s := newFixture(t, dats)
	doorsSeen := func(loc string) int {
		s.capture(s.sceneAt(view{loc: loc + west, time: 0.42}))
		return len(s.builder.doors)
	}
	if near, far := doorsSeen("0xA9B40025 [110 109 50]"), doorsSeen("0xAAB40005 [10 109 50]"); near == 0 || far > 0 {
		t.Errorf("%d doors are open from near by, and %d from afar", near, far)
	}
}

func TestTheTraversalKeepsToTheVisibleCellsAndADungeonLoadsNoLand(t *testing.T) {
	const first space.CellID = 0x99A40100
	roomsSeen := func(t *testing.T, dats worldtest.World) int {
		s := newFixture(t, dats)
		s.capture(s.sceneAt(view{loc: "0x99A40100 [150 40 -12]" + east}))
		for block := range s.outdoors.Resident {
			if block == first.Landblock() {
				t.Error("the land over the dungeon was loaded")
			}
		}
		interiorInView, _ := s.builder.find(first)
		return len(interiorInView.traversals[zoneEyeRooms].Rooms)
	}
	t.Run("whole list", func(t *testing.T) {
		if n := roomsSeen(t, worldtest.Demo(t)); n < 2 {
			t.Errorf("%d rooms are seen", n)
		}
	})
	t.Run("short list", func(t *testing.T) {
		dats := worldtest.Demo(t)
		worldtest.Edit(t, dats, dat.Cell, space.ID(first), func(c *record.EnvCell) { c.VisibleCells = []uint16{0x100} })
		if n := roomsSeen(t, dats); n != 1 {
			t.Errorf("%d rooms are seen", n)
		}
	})
}

func TestEntitiesAndWhatTheyHoldLightARoomWhileTheirLightsAreOn(t *testing.T) {
	dats := worldtest.Demo(t)
	putSetup(t, dats, 0, record.Light{Color: 0xFF00FF00, Intensity: 100, Falloff: 6, ConeAngle: math.Float32frombits(0xCDCDCDCD)})
	s := newFixture(t, dats)
	scene := s.sceneAt(view{loc: "0x99A40100 [150 40 -12]" + east})
	scene.Effects, scene.Entities = nil, nil
	dark := s.capture(scene)
	lamp := s.entityAt(scene.EyeCell, scene.View.Eye.Add(eastward), appearance.Desc{})
	holder := Entity{PosedModel: s.dress(appearance.Desc{}), At: lamp.At, Scale: 1, Translucency: 1}
	for _, lit := range []bool{false, true} {
		lamp.Lit = lit
		holder.Held = []appearance.Attachment{{PosedModel: *lamp.PosedModel, Location: appearance.RightHand}}
		for _, e := range []Entity{lamp, holder} {
			scene.Entities = []Entity{e}
			if changed := differing(s.capture(scene), dark, 10); lit != (changed > 1000) {
				t.Errorf("with the light on %v and %d things held, %d pixels change", lit, len(e.Held), changed)
			}
		}
	}
}

func TestDyeIsDecidedForEachPartByItsFirstPalettedSurface(t *testing.T) {
	const base, other, dye space.ID = 0x0400F000, 0x0400F001, 0x0400F002
	const baseColor, otherColor, dyeColor = 0xFFFF0000, 0xFF0000FF, 0xFF00FF00
	dats := worldtest.Village(t)
	for id, c := range map[space.ID]record.Color{base: baseColor, other: otherColor, dye: dyeColor} {
		dats.Put(t, dat.Portal, &record.Palette{Header: record.Header{ID: id}, Colors: slices.Repeat([]record.Color{c}, 2048)})
	}
	for i, palette := range []space.ID{base, other} {
		n := space.ID(i)
		dats.PutTexture(t, testTexture+n, 0)
		worldtest.Edit(t, dats, dat.Portal, testTexture+n+0x01000000, func(r *record.RenderSurface) {
			r.Format, r.SourceData, r.DefaultPaletteID = record.FormatIndex16, []byte{9, 0}, palette
		})
		dats.Put(t, dat.Portal, board(n, putSurface(t, dats, n, record.Surface{Type: 2, OrigTextureID: testTexture + n, Luminosity: 1}), 4))
	}
	putSetup(t, dats, testMesh)
	dats.Flatten(t)
	s := newFixture(t, dats)
	for _, c := range []struct {
		own, shown space.ID // 0 has the base palette, and 1 the other
		want       pixels.Color
	}{{0, 0, dyeColor}, {0, 1, dyeColor}, {1, 1, otherColor}, {1, 0, baseColor}} {
		scene := s.onField(mgl32.Vec3{100, 100, 30}, northward)
		scene.Entities = []Entity{s.entityAt(scene.EyeCell, mgl32.Vec3{100, 105, 30}, appearance.Desc{
			Parts:    []appearance.PartSwap{{Model: testMesh + c.own}},
			Textures: []appearance.TextureSwap{{Old: testTexture + c.own, New: testTexture + c.shown}},
			Palette:  base, SubPalettes: []appearance.SubPalette{{Palette: dye, Count: 2048}},
		})}
		expectColor(t, c, middle(s.capture(scene)), c.want)
	}
}
