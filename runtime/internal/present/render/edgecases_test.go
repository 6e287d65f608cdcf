//go:build cgo && linux

package render

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/shape"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
)

func TestADXTPolygonWithoutUVsAndAnImageOnlyInTheHighresDatAreDrawn(t *testing.T) {
	const bare, sharp space.ID = 0xF000, 0xF001
	dats := worldtest.Village(t)
	put := func(n space.ID, kind dat.Kind, rgb565 uint16, edit func(*record.GfxObj)) {
		header := func(kind space.ID) record.Header { return record.Header{ID: kind<<24 | n} }
		block := []byte{byte(rgb565), byte(rgb565 >> 8), 0, 0, 0, 0, 0, 0}
		dats.Put(t, kind, &record.RenderSurface{Header: header(6), Width: 8, Height: 8, Format: record.FormatDXT1, SourceData: slices.Repeat(block, 4)})
		dats.Put(t, dat.Portal, &record.SurfaceTexture{Header: header(5), Type: 2, Textures: []space.ID{header(6).ID}})
		dats.Put(t, dat.Portal, &record.Surface{Header: header(8), Type: 2, OrigTextureID: header(5).ID, Luminosity: 1})
		var m shape.Mesh
		m.Panel(header(8).ID, shape.Upright(shape.V(-1, 0, 0), shape.V(1, 0, 0), -1, 1))
		mesh := m.GfxObj(header(8).ID)
		mesh.Header = header(1)
		edit(mesh)
		dats.Put(t, dat.Portal, mesh)
	}
	put(sharp, dat.Highres, 0x07E0, func(*record.GfxObj) {})
	put(bare, dat.Portal, 0xF800, func(mesh *record.GfxObj) {
		for i := range mesh.Polygons {
			p := &mesh.Polygons[i].Value
			p.Stippling, p.PosUVIndices, p.NegUVIndices = record.StipplingNoPosUVs|record.StipplingNoNegUVs, nil, nil
		}
		for i := range mesh.VertexArray.Vertices {
			mesh.VertexArray.Vertices[i].Value.UVs = nil
		}
	})
	s := newFixture(t, dats)
	s.SetDistances(Distances{1, 0})
	for n, want := range map[space.ID]color.NRGBA{bare: {255, 0, 0, 255}, sharp: {0, 255, 0, 255}} {
		mdl, err := s.assets.acquire(modelKey{meshKey: meshKey{id: 1<<24 | n}}, nil)
		if err != nil {
			t.Fatal(err)
		}
		s.assets.upload(mdl)
		if got := s.through([]*model{mdl}, 2); got != want {
			t.Errorf("mesh %v is %v, not %v", n, got, want)
		}
	}
}

func TestAPartWithADefaultScaleIsAsBigToSeeAsToTouch(t *testing.T) {
	const mesh, setup space.ID = 0x0100F000, 0x0200F000
	const side, middle = 3, 102
	// crate is always the same size in the end. It stands on the road ahead of the player, and is an entity too.
	crate := func(scale float32) (img *image.NRGBA) {
		t.Run("", func(t *testing.T) {
			dats, half := worldtest.Village(t), side/scale/2
			dats.Put(t, dat.Portal, &record.Surface{Header: record.Header{ID: 0x0800F000}, Type: 1, ColorValue: 0xFFFF00FF, Luminosity: 1})
			var m shape.Mesh
			m.Hard(shape.Material{Surface: 0x0800F000, Repeat: 1}, shape.Box(shape.V(-half, -half, -half), shape.V(half, half, half))...)
			box := m.GfxObj(0x0800F000)
			box.ID = mesh
			dats.Put(t, dat.Portal, box)
			dats.Put(t, dat.Portal, &record.Setup{
				Header: record.Header{ID: setup}, Flags: record.SetupHasDefaultScale | record.SetupHasPhysicsBSP, Parts: []space.ID{mesh},
				DefaultScale: []mgl32.Vec3{{scale, scale, scale}}, PlacementFrames: library.Resting(shape.Stand(shape.V(0, 0, 1), 0)),
			})
			worldtest.Edit(t, dats, dat.Cell, 0xA9B4FFFE, func(info *record.LandBlockInfo) {
				info.Objects = append(info.Objects, record.Stab{ID: setup, Frame: shape.Stand(shape.V(96, middle, 48), 0)})
			})
			s := newFixture(t, dats)
			body, err := appearance.NewModel(s.World.Cache, setup, appearance.Desc{})
			if err != nil {
				t.Fatal(err)
			}
			scene := s.portrait(160, 90)
			scene.View = camera.View{Eye: mgl32.Vec3{96, 93, 49.5}, Forward: mgl32.Vec3{0, 1, 0}}
			scene.Entities[0].PosedModel, scene.Entities[0].At.Origin = &appearance.PosedModel{Model: body, Pose: body.Pose(appearance.Resting)}, mgl32.Vec3{101, middle, 48}
			img = s.capture(scene)
			const radius = 0.48
			s.play(240, client.Controls{Forward: 1, Walk: true})
			if exact.Abs(middle-side/2.0-radius-s.Player.Origin[1]) > 0.11 {
				t.Errorf("with a scale of %v, a walk ends at %v", scale, s.Player)
			}
		})
		return img
	}
	if plain, scaled := crate(1), crate(4); plain != nil && scaled != nil {
		seen := func(x int) bool { c := scaled.NRGBAAt(x, 45); return c.R > 200 && c.G < 50 }
		if n := differing(plain, scaled, 2); n > 0 || !seen(80) || !seen(125) {
			t.Errorf("%d pixels differ; the crate is seen: %v, and the entity: %v", n, seen(80), seen(125))
		}
	}
}

func TestManyRecolouredEntitiesLeakNothing(t *testing.T) {
	const hours, framesApart = 2, 60 * 20
	dats := worldtest.Village(t)
	textures, palettes := dats.IDs(dat.Portal, record.TypeSurfaceTexture), dats.IDs(dat.Portal, record.TypePalette)
	s := newFixture(t, dats)
	c, base := s.modelCache, s.Figure().Model.Recolored
	held := func() [3]int {
		return [...]int{s.MemoryStats().Textures, int(s.assets.geometry.used()), int(s.assets.colors.used())}
	}
	before, upperLimit, room := held(), 0, s.assets.colors.size
	for i := range hours * 3600 * 60 / framesApart {
		d := appearance.Desc{Palette: base, SubPalettes: []appearance.SubPalette{{Palette: palettes[i%len(palettes)], Count: 1 + i%8}}}
		for _, old := range textures[:len(textures)*min(1, i%8/7)] { // every eighth wears something new
			d.Textures = append(d.Textures, appearance.TextureSwap{Old: old, New: textures[i/8%len(textures)]})
		}
		passer := s.dress(d)
		for frame := range framesApart {
			c.beginFrame()
			if frame < framesApart*3/4 {
				c.parts(passer)
			}
			if _, err := c.uploadNext(true); err != nil {
				t.Fatal(err)
			}
		}
		upperLimit = max(upperLimit, len(c.entries))
	}
	if busy := held(); busy[2] == before[2] || upperLimit > 2 || s.assets.colors.size != room {
		t.Errorf("the GPU holds %v, for at most %d entities; the palettes' room went from %d to %d", busy, upperLimit, room, s.assets.colors.size)
	}
	for range 2 * keepFrames {
		c.beginFrame()
	}
	if held() != before || len(c.shown) > 0 {
		t.Errorf("%v stayed on the GPU, where %v had been", held(), before)
	}
}

func TestTheOrderOfCallsDoesNotFollowTheOrderOfLoading(t *testing.T) {
	small, large, indexed := arrayFormat{8, 8, rgba}, arrayFormat{64, 8, rgba}, arrayFormat{8, 8, indexed}
	for _, loaded := range [][]arrayFormat{{small, large, indexed}, {indexed, large, small}, {large, small, indexed}} {
		var p texturePool
		var calls []drawCall
		for i, s := range loaded {
			p.arrays, calls = append(p.arrays, &textureArray{arrayFormat: s}), append(calls, drawCall{state: drawState(i) * statesPerArray})
		}
		p.sortCalls(calls)
		for i, want := range []arrayFormat{small, large, indexed} {
			if got := loaded[calls[i].state/statesPerArray]; got != want {
				t.Errorf("after loading %v, call %d is of %v", loaded, i, got)
			}
		}
	}
}
