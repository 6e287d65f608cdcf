//go:build cgo && linux

package render

import (
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
)

func (s *fixture) dress(d appearance.Desc) *appearance.PosedModel {
	s.t.Helper()
	body, err := appearance.NewModel(s.World.Cache, physics.PlayerSetup, d)
	if body == nil {
		s.t.Fatal("no body", err)
	}
	return &appearance.PosedModel{Model: body, Pose: body.Pose(appearance.Resting)}
}

func TestRecolouringOneEntityLeavesTheOtherAndCopiesNoTexture(t *testing.T) {
	dats := worldtest.Village(t)
	const green space.ID = 0x0400F000
	dats.Put(t, dat.Portal, &record.Palette{Header: record.Header{ID: green}, Colors: slices.Repeat([]record.Color{0xFF00FF00}, 2048)})
	s := newFixture(t, dats)
	base := s.Figure().Model.Recolored
	dye := func(palette space.ID) *appearance.PosedModel {
		return s.dress(appearance.Desc{Palette: palette, SubPalettes: []appearance.SubPalette{{Palette: green, Count: 2048}}})
	}
	plain := s.dress(appearance.Desc{})
	pair := func(left, right *appearance.PosedModel) *image.NRGBA {
		scene := s.portrait(200, 200)
		scene.View = camera.View{Eye: mgl32.Vec3{96.5, 94, 49}, Forward: mgl32.Vec3{0, 1, 0}}
		scene.Entities = []Entity{{PosedModel: left, At: s.Player, Scale: 1}, {PosedModel: right, At: s.Player, Scale: 1}}
		scene.Entities[1].At.Origin[0]++
		return s.capture(scene)
	}
	nobody := s.portrait(8, 8)
	nobody.Entities = nil
	s.capture(nobody)
	held := func() [3]int {
		return [...]int{s.MemoryStats().Textures, int(s.assets.geometry.used()), int(s.assets.colors.used())}
	}
	without := held()
	both := pair(plain, plain)
	textures := held()[0]
	mixed, greens := pair(plain, dye(base)), 0
	for y := range 200 {
		for x := range 200 {
			c := mixed.NRGBAAt(x, y)
			if x < 100 && c != both.NRGBAAt(x, y) {
				t.Fatalf("the entity on the left changed at %d, %d", x, y)
			}
			if c.R == 0 && c.B == 0 && c.G > 0 {
				greens++
			}
		}
	}
	switch {
	case greens < 500:
		t.Errorf("only %v pixels are green", greens)
	case textures == without[0]:
		t.Error("the entities added no texture")
	case held()[0] != textures:
		t.Errorf("recolouring changed the number of textures from %v to %v", textures, held()[0])
	case len(s.assets.palettes.entries) != 1:
		t.Errorf("%v shared palettes, want 1", len(s.assets.palettes.entries))
	}
	if n := differing(pair(plain, dye(green)), both, 0); n > 0 {
		t.Errorf("recolouring a palette that no part has changed %d pixels", n)
	}
	for range 2 * keepFrames {
		s.Prepare(nobody)
	}
	if held() != without || len(s.modelCache.shown) > 0 {
		t.Errorf("%v stayed on the GPU after the entities had gone, where %v had been", held(), without)
	}
}

func TestThePaletteOnTheGPUAgreesWithDecodingFirst(t *testing.T) {
	dats := worldtest.Village(t)
	worldtest.Edit(t, dats, dat.Portal, physics.PlayerSetup, func(s *record.Setup) { s.DefaultMotionTable = 0 }) // so that it can be a plain static
	s := newFixture(t, dats)
	scene := s.portrait(400, 400)
	scene.Entities[0].PosedModel, scene.View = s.dress(appearance.Desc{}), camera.View{Eye: mgl32.Vec3{96, 96.35, 49.68}, Forward: mgl32.Vec3{0, -1, 0}}
	indexed := s.capture(scene)
	scene.Entities = nil
	empty := s.capture(scene)
	for _, village := range s.outdoors.Resident { // the nearest comes first
		village.setups = map[space.ID]*cache.Model{}
		if err := village.addObject(cache.Placed{Model: physics.PlayerSetup, Frame: s.Player.Frame}, 1, false); err != nil {
			t.Fatal(err)
		}
		village.upload()
		break
	}
	decoded := s.capture(scene)
	// The two minify differently, which shows only where the face curves away.
	if wrong, all := differing(indexed, decoded, 8), differing(indexed, empty, 8); all < 20000 || wrong > all/100 {
		t.Errorf("%d of the entity's %d pixels differ", wrong, all)
	}
}

func TestAFadingEntityShowsOnlyItsNearestSurface(t *testing.T) {
	s := newFixture(t, worldtest.Village(t))
	at := func(opacity float32) *image.NRGBA {
		scene := s.portrait(320, 190)
		scene.Entities[0].Translucency = 1 - opacity
		return s.capture(scene)
	}
	opaque, mean := at(1), at(0)
	seen := differing(opaque, mean, 16)
	for i := range mean.Pix {
		mean.Pix[i] = uint8((int(mean.Pix[i]) + int(opaque.Pix[i])) / 2)
	}
	if wrong := differing(at(0.5), mean, 3); seen < 1000 || wrong > 0 {
		t.Errorf("%d of %d pixels are not halfway between the entity and what is behind it", wrong, seen)
	}
}
