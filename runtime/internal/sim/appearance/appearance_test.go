package appearance

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/codec/pixels"
	"github.com/derethkit/derethkit/internal/demo/figure"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

const human space.ID = 0x02000001

func TestAnObjDescCountsColoursInEights(t *testing.T) {
	var baked cache.Appearance
	baked.SubPalettes = slices.Grow(baked.SubPalettes, 2)[:2]
	baked.SubPalettes[0].Offset, baked.SubPalettes[1].NumColors = 3, 2
	var d Desc
	d.Add(&baked)
	if !slices.Equal(d.SubPalettes, []SubPalette{{0, 24, 2048}, {0, 0, 16}}) {
		t.Errorf("got %v", d.SubPalettes)
	}
}

func TestAHoldingLocationFollowsItsPart(t *testing.T) {
	ahead := space.Frame{Origin: mgl32.Vec3{0, 1, 0}, Orientation: exact.Heading(45)}
	f := PosedModel{
		Model: &Model{Setup: &cache.Model{Holding: []cache.Socket{{Location: 1, Frame: ahead}, {Location: 4, Part: -1, Frame: ahead}}}},
		Pose:  []space.Frame{{Origin: mgl32.Vec3{0, 0, 2}, Orientation: exact.Heading(90)}},
	}
	if hand, _ := f.AttachmentFrame(RightHand); hand.Origin.Sub(mgl32.Vec3{1, 0, 2}).Len() > 1e-5 || math.Abs(hand.Heading()-135) > 1e-3 {
		t.Errorf("the hand is at %v", hand)
	}
	belt, _ := f.AttachmentFrame(Belt)
	if _, found := f.AttachmentFrame(2); found || belt != ahead {
		t.Errorf("the belt is at %v; there is a left hand: %v", belt, found)
	}
}

func TestDressing(t *testing.T) {
	const base, red, blue, set, coat space.ID = 0x0400F000, 0x0400F001, 0x0400F002, 0x0F00F000, 0x1000F000
	const coarse, fine, levels space.ID = 0x0100F000, 0x01000002, 0x1100F000
	dats := worldtest.Village(t)
	for n, id := range []space.ID{base, red, blue} {
		palette := &record.Palette{Header: record.Header{ID: id}}
		for i := range paletteSize {
			palette.Colors = append(palette.Colors, record.Color(n*10000+i))
		}
		dats.Put(t, dat.Portal, palette)
	}
	dats.Put(t, dat.Portal, &record.PalSet{Header: record.Header{ID: set}, Palettes: []space.ID{red, blue}})
	clothing := figure.Clothing(human, 0, []record.ClothingPart{{Index: 1, ModelID: 0x01000001, CloTextureEffects: []record.ClothingTexture{{OldTexture: 7, NewTexture: 8}}}},
		record.ColorRange{Offset: 8, NumColors: 16}, set, 0x0F00FFFF)
	clothing.ID = coat
	dats.Put(t, dat.Portal, clothing)
	mesh := worldtest.Get[*record.GfxObj](t, dats, dat.Portal, fine)
	mesh.ID, mesh.Flags, mesh.DIDDegrade = coarse, mesh.Flags|record.GfxObjHasDegrade, levels
	dats.Put(t, dat.Portal, mesh)
	dats.Put(t, dat.Portal, &record.GfxObjDegradeInfo{Header: record.Header{ID: levels}, Degrades: []record.Degrade{{ID: fine}, {ID: coarse}}})
	c, err := cache.Open(baked.World(t, dats))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	dress := func(t *testing.T, d Desc) *Model {
		t.Helper()
		body, err := NewModel(c, human, d)
		if body == nil {
			t.Fatal("no body", err)
		}
		return body
	}

	t.Run("a later swap wins, and matches only the original texture of its part", func(t *testing.T) {
		parts := dress(t, Desc{
			Parts:    []PartSwap{{0, 5}, {0, 6}, {99, 7}, {-1, 7}, {2, coarse}},
			Textures: []TextureSwap{{0, 1, 2}, {0, 1, 3}, {0, 3, 4}, {99, 1, 5}},
		}).Parts
		switch {
		case parts[0].Model != 6:
			t.Errorf("part 0 has mesh %v, want 6", parts[0].Model)
		case parts[0].Texture(1) != 3:
			t.Errorf("part 0 shows texture %v, want 3", parts[0].Texture(1))
		case parts[1].Texture(1) != 1:
			t.Errorf("part 1 shows texture %v, want its own", parts[1].Texture(1))
		case parts[2].Model != coarse:
			t.Errorf("part 2 has mesh %v, want %v", parts[2].Model, coarse)
		}
	})

	t.Run("colours come from the same positions", func(t *testing.T) {
		body := dress(t, Desc{Palette: base, SubPalettes: []SubPalette{{red, 8, 3}, {blue, 10, 1}}})
		if got := body.Colors[7:12]; body.Recolored != base || !slices.Equal(got, []pixels.Color{7, 10008, 10009, 20010, 11}) {
			t.Errorf("got %d", got)
		}
	})

	t.Run("one bad sub-palette cancels them all", func(t *testing.T) {
		for _, bad := range []SubPalette{{0x0400FFFF, 0, 8}, {blue, 24, 2048}, {blue, -1, 1}, {blue, 3000, 0}} {
			if body := dress(t, Desc{Palette: base, SubPalettes: []SubPalette{{red, 0, 8}, bad}}); body.Colors != nil || body.Recolored != 0 {
				t.Errorf("%v was applied", bad)
			}
		}
	})

	t.Run("a garment", func(t *testing.T) {
		for garment, palette := range map[Garment]space.ID{{coat, 1, 0.5}: red, {coat, 1, 1}: blue, {coat, 9, 0.6}: blue, {coat, 2, 0}: 0, {coat, 1, 2}: 0} {
			var d Desc
			want := Desc{Parts: []PartSwap{{1, 0x01000001}}, Textures: []TextureSwap{{1, 7, 8}}, SubPalettes: []SubPalette{{palette, 8, 16}}}
			if err := d.Wear(c, human, garment); err != nil {
				t.Fatal(err)
			}
			if err := d.Wear(c, human+1, garment); err != nil {
				t.Fatal(err)
			}
			if !reflect.DeepEqual(d, want) {
				t.Errorf("%v gave %v, want %v", garment, d, want)
			}
		}
	})

	t.Run("a Setup that character creation does not know has one outfit", func(t *testing.T) {
		w, err := OpenWardrobe(c, human+1)
		if err != nil {
			t.Fatal(err)
		}
		body, err := firstOutfit(w)
		if err != nil {
			t.Fatal(err)
		}
		if w.Outfits() != 1 {
			t.Errorf("%d outfits, want 1", w.Outfits())
		}
		if body.Colors != nil {
			t.Error("the bare Setup is recoloured")
		}
	})
}
