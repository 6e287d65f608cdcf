package appearance

import (
	"cmp"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/demo/figure"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

func open(t *testing.T, dats worldtest.World) *cache.Cache {
	t.Helper()
	c, err := cache.Open(baked.World(t, dats))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	return c
}

// editFirstHeritage changes the heritage that the offline player is of.
func editFirstHeritage(t *testing.T, dats worldtest.World, change func(*record.Heritage)) {
	t.Helper()
	worldtest.Edit(t, dats, dat.Portal, cache.CharGenID, func(g *record.CharGen) { change(&g.HeritageGroups.Entries[0].Value) })
}

func TestABaldStyleTakesTheBaldEyes(t *testing.T) {
	const head = 2
	const face, withHair, withoutHair space.ID = 0x05000001, 0x05007020, 0x05007021
	swap := func(to space.ID) record.ObjDesc {
		return record.ObjDesc{UnknownByte: 0x11, TextureChanges: []record.TextureChange{{PartIndex: head, OldTexture: face, NewTexture: to}}}
	}
	dats := worldtest.Village(t)
	editFirstHeritage(t, dats, func(h *record.Heritage) {
		g := &h.Genders.Entries[0].Value
		g.HairStyles[0].Bald = true
		g.EyeStrips[0].ObjDesc, g.EyeStrips[0].BaldObjDesc = swap(withHair), swap(withoutHair)
		g.NoseStrips[0].ObjDesc.TextureChanges, g.MouthStrips[0].ObjDesc.TextureChanges = nil, nil
	})
	c := open(t, dats)
	w, err := OpenWardrobe(c, human)
	if err != nil {
		t.Fatal(err)
	}
	body, err := firstOutfit(w)
	if err != nil {
		t.Fatal(err)
	}
	if got := body.Parts[head].Texture(face); got != withoutHair {
		t.Errorf("the offline player's face is %v, want the bald %v", got, withoutHair)
	}
	for style, want := range []space.ID{withoutHair, withHair, withoutHair} {
		_, d, err := Character(c, &w.gender, Features{HairStyle: uint32(style)})
		if err != nil || len(d.Textures) != 1 || d.Textures[0].New != want {
			t.Errorf("style %d gives %v and %v, want the face %v", style, d.Textures, err, want)
		}
	}
}

func TestAGarmentFallsBackOnTheHeritagesPlainBody(t *testing.T) {
	const coat space.ID = 0x1000F000
	const skeleton, stranger space.ID = 0x02001A9C, 0x02001234
	// For each body that it is made for, the coat swaps in a model that is numbered as that body is.
	table := figure.Clothing(0, 0, nil, record.ColorRange{})
	table.ID, table.ClothingBaseEffects.Entries[0].Value = coat, []record.ClothingPart{{ModelID: 1}}
	for _, body := range []space.ID{human, 0x0200196D, 0x0200196E, 0x0200196F, 0x02001970, 0x02001A0C, 0x02001A0E, 0x02001A96} {
		fit := record.Entry[space.ID, []record.ClothingPart]{Key: body, Value: []record.ClothingPart{{ModelID: body}}}
		table.ClothingBaseEffects.Entries = append(table.ClothingBaseEffects.Entries, fit)
	}
	dats := worldtest.Village(t)
	dats.Put(t, dat.Portal, table)
	c := open(t, dats)
	for wearer, want := range map[space.ID]space.ID{
		skeleton: 0x02001A0E, 0x02001A9D: 0x02001A0E, 0x02001AA0: 0x02001A0C, 0x02001AA1: 0x02001A0C,
		0x02001A5F: 0x0200196F, 0x02001A5E: 0x02001970, 0x02001A5D: 0x0200196E, 0x02001A5C: 0x0200196D,
		0x02001A96: 0x02001A96, // an entry of its own comes first
		stranger:   0,
	} {
		var d Desc
		err := d.Wear(c, wearer, Garment{Table: coat})
		if got := elementAt(d.Parts, 0).Model; err != nil || got != want {
			t.Errorf("%v dresses as %v, want %v: %v", wearer, got, want, err)
		}
	}
}

func TestThePlayersTables(t *testing.T) {
	tablesOf := func(dats worldtest.World) Tables {
		w, err := OpenWardrobe(open(t, dats), human)
		if err != nil {
			t.Fatal(err)
		}
		return w.Tables()
	}
	dats := worldtest.Village(t)
	if got, want := tablesOf(dats), (Tables{0x09000001, 0x20000001, 0x34000001}); got != want {
		t.Errorf("character creation gives %v, want %v", got, want)
	}
	delete(dats[dat.Portal], cache.CharGenID)
	worldtest.Edit(t, dats, dat.Portal, human, func(s *record.Setup) { s.DefaultSoundTable = 0x20000002 })
	if got, want := tablesOf(dats), (Tables{0x09000001, 0x20000002, 0x34000004}); got != want {
		t.Errorf("without it the tables are %v, want %v", got, want)
	}
}

func TestTheWeaponIsAKnownSwordOrNone(t *testing.T) {
	const swordModel, longSwordModel space.ID = 0x01000001, 0x01000002
	demo := worldtest.Village(t)
	sword := worldtest.Get[*record.Setup](t, demo, dat.Portal, 0x02000002)
	for id, model := range map[space.ID]space.ID{0x02000002: swordModel, 0x02000065: longSwordModel} {
		sword.ID, sword.Parts[0] = id, model
		demo.Put(t, dat.Portal, sword)
	}
	other, game := demo.Clone(), demo.Clone()
	delete(other[dat.Portal], 0x02008004)
	editFirstHeritage(t, game, func(h *record.Heritage) { h.Name = "Aluvian" })
	lookalike := game.Clone()
	worldtest.Edit(t, lookalike, dat.Portal, 0x02000065, func(s *record.Setup) { s.PlacementFrames = s.PlacementFrames[:1] })

	for name, c := range map[string]struct {
		dats worldtest.World
		want space.ID
	}{
		"the demo": {demo, swordModel}, "the game": {game, longSwordModel}, "another world": {other, 0}, "something that no hand can hold": {lookalike, 0},
	} {
		_, weapon, err := FindWeapon(open(t, c.dats))
		if got := elementAt(cmp.Or(weapon, new(Model)).Parts, 0).Model; err != nil || got != c.want {
			t.Errorf("%s: the weapon's model is %v, want %v: %v", name, got, c.want, err)
		}
	}
}

func firstOutfit(w *Wardrobe) (*Model, error) {
	setup, d, err := w.Outfit(0)
	if err != nil {
		return nil, err
	}
	return NewModel(w.cache, setup, d)
}
