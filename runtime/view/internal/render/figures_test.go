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
	"github.com/derethkit/derethkit/internal/worldtest"
	"github.com/derethkit/derethkit/runtime/internal/appearance"
	"github.com/derethkit/derethkit/runtime/internal/camera"
	"github.com/derethkit/derethkit/runtime/internal/physics"
)

func (s *stage) dress(d appearance.Desc) *appearance.Figure {
	s.t.Helper()
	body, err := appearance.Dress(s.World.Cache, physics.PlayerSetup, d)
	if body == nil {
		s.t.Fatal("no body", err)
	}
	return &appearance.Figure{Body: body, Pose: body.Pose(appearance.Resting)}
}

func TestRecolouringOneFigureLeavesTheOtherAndCopiesNoTexture(t *testing.T) {
	dats := worldtest.Village(t)
	const green space.ID = 0x0400F000
	dats.Put(t, dat.Portal, &record.Palette{Header: record.Header{ID: green}, Colors: slices.Repeat([]record.Color{0xFF00FF00}, 2048)})
	s := newStage(t, dats)
	base := s.Figure().Body.Recolored
	dye := func(palette space.ID) *appearance.Figure {
		return s.dress(appearance.Desc{Palette: palette, SubPalettes: []appearance.SubPalette{{Palette: green, Count: 2048}}})
	}
	plain := s.dress(appearance.Desc{})
	pair := func(left, right *appearance.Figure) *image.NRGBA {
		scene := s.portrait(200, 200)
		scene.View, scene.Figure = camera.View{Eye: mgl32.Vec3{96.5, 94, 49}, Forward: mgl32.Vec3{0, 1, 0}}, left
		s.figures.add(right, mgl32.Translate3D(97, 96, 48), 1)
		return s.capture(scene)
	}
	held := &s.figures.costumes
	both := pair(plain, plain)
	textures := len(held.indices.slots)
	mixed, greens := pair(plain, dye(base)), 0
	for y := range 200 {
		for x := range 200 {
			c := mixed.NRGBAAt(x, y)
			if x < 100 && c != both.NRGBAAt(x, y) {
				t.Fatalf("the figure on the left changed at %d, %d", x, y)
			}
			if c.R == 0 && c.B == 0 && c.G > 0 {
				greens++
			}
		}
	}
	if greens < 500 || textures == 0 || len(held.indices.slots) != textures || len(held.palettes.slots) != 1 {
		t.Errorf("%d pixels are green, with %d textures where there were %d", greens, len(held.indices.slots), textures)
	}
	if n := differing(pair(plain, dye(green)), both, 0); n > 0 {
		t.Errorf("recolouring a palette that no part has changed %d pixels", n)
	}
	nobody := s.portrait(8, 8)
	nobody.Figure = nil
	if s.capture(nobody); len(held.byBody)+len(held.meshes.slots)+len(held.skins.slots)+len(held.indices.slots)+len(held.palettes.slots) > 0 {
		t.Error("something stayed on the GPU after its figure had gone")
	}
}

func TestThePaletteOnTheGPUAgreesWithDecodingFirst(t *testing.T) {
	s := newStage(t, worldtest.Village(t))
	scene := s.portrait(400, 400)
	scene.Figure, scene.View = s.dress(appearance.Desc{}), camera.View{Eye: mgl32.Vec3{96, 96.35, 49.68}, Forward: mgl32.Vec3{0, -1, 0}}
	indexed := s.capture(scene)
	var err error
	if s.player, err = s.assets.loadModel(physics.PlayerSetup); err != nil {
		t.Fatal(err)
	}
	scene.Figure = nil
	decoded := s.capture(scene)
	scene.ShowPlayer = false
	// The two minify differently, which shows only where the face curves away.
	if wrong, all := differing(indexed, decoded, 8), differing(indexed, s.capture(scene), 8); all < 20000 || wrong > all/100 {
		t.Errorf("%d of the figure's %d pixels differ", wrong, all)
	}
}

func TestAFadingFigureShowsOnlyItsNearestSurface(t *testing.T) {
	s := newStage(t, worldtest.Village(t))
	at := func(opacity float32) *image.NRGBA {
		scene := s.portrait(320, 190)
		scene.PlayerOpacity = opacity
		return s.capture(scene)
	}
	opaque, mean := at(1), at(0)
	seen := differing(opaque, mean, 16)
	for i := range mean.Pix {
		mean.Pix[i] = uint8((int(mean.Pix[i]) + int(opaque.Pix[i])) / 2)
	}
	if wrong := differing(at(0.5), mean, 3); seen < 1000 || wrong > 0 {
		t.Errorf("%d of %d pixels are not halfway between the figure and what is behind it", wrong, seen)
	}
}

func TestAStaticPlaysItsDefaultAnimation(t *testing.T) {
	s := newStage(t, worldtest.Village(t))
	at := func(seconds float64) *image.NRGBA {
		scene := s.portrait(160, 160)
		scene.View, scene.Seconds = camera.View{Eye: mgl32.Vec3{96, 109.9, 52}, Forward: mgl32.Vec3{0, 0.02, -1}}, seconds
		return s.capture(scene)
	}
	const lap = 8
	if moved, back := differing(at(0), at(lap/2), 16), differing(at(0), at(lap), 0); moved < 50 || back > 0 {
		t.Errorf("half a lap of the fox changed %d pixels, and a whole one %d", moved, back)
	}
}
