package practice

import (
	"cmp"
	"fmt"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/appearance"
)

// looks is a body, as an ObjectCreate gives it.
type looks struct {
	setup, motions, sounds, scripts, icon space.ID
	scale                                 float32
	model                                 wire.ModelDesc
}

// plainLooks returns those of a Setup by itself, with a setup of 0 if the cache lacks it.
func plainLooks(c *cache.Cache, setup space.ID) (looks, error) {
	model, err := cache.Lookup[cache.Model](c, setup)
	if model == nil {
		return looks{}, err
	}
	return looks{setup: setup, motions: model.Defaults.MotionTable, sounds: model.Defaults.SoundTable, scripts: model.Defaults.ScriptTable, scale: 1}, nil
}

// chosen returns an entry of a list. An empty list offers no choice, so any index gives the zero value.
func chosen[T any](list []T, index uint32, what string, err *error) (entry T) {
	if has(list, index) {
		return list[index]
	}
	if len(list) > 0 {
		*err = cmp.Or(*err, fmt.Errorf("%w: %s %d", errNoSuchChoice, what, index))
	}
	return entry
}

func dress(c *cache.Cache, g *cache.Gender, a wire.Appearance) (_ looks, err error) {
	hair, eyes := chosen(g.HairStyles, a.HairStyle, "hair style", &err), chosen(g.EyeStrips, a.Eyes, "eyes", &err)
	if hair.Bald {
		eyes.ObjDesc = eyes.BaldObjDesc
	}
	var d appearance.Desc
	for _, feature := range []cache.Appearance{
		g.BaseObjDesc, hair.ObjDesc, eyes.ObjDesc, chosen(g.NoseStrips, a.Nose, "nose", &err).ObjDesc, chosen(g.MouthStrips, a.Mouth, "mouth", &err).ObjDesc,
	} {
		d.Add(&feature)
	}
	skinShade, errSkin := shade(c, g.SkinPalSet, a.SkinHue)
	hairShade, errHair := shade(c, chosen(g.HairColors, a.HairColor, "hair colour", &err), a.HairHue)
	d.SubPalettes = append(d.SubPalettes,
		appearance.SubPalette{Palette: hairShade, First: 192, Count: 64}, appearance.SubPalette{Palette: skinShade, Count: 192},
		appearance.SubPalette{Palette: chosen(g.EyeColors, a.EyeColor, "eye colour", &err), First: 256, Count: 64})

	garments := []appearance.Garment{
		{Table: chosen(g.Pants, a.PantsStyle, "trousers", &err).ClothingTable, Dye: a.PantsColor, Shade: a.PantsHue},
		{Table: chosen(g.Shirts, a.ShirtStyle, "shirt", &err).ClothingTable, Dye: a.ShirtColor, Shade: a.ShirtHue},
		{Table: chosen(g.Footwear, a.FootwearStyle, "footwear", &err).ClothingTable, Dye: a.FootwearColor, Shade: a.FootwearHue},
	}
	if a.HeadgearStyle != wire.NoHeadgear {
		garments = append(garments, appearance.Garment{
			Table: chosen(g.Headgears, a.HeadgearStyle, "headgear", &err).ClothingTable, Dye: a.HeadgearColor, Shade: a.HeadgearHue,
		})
	}
	l := looks{
		setup: cmp.Or(hair.AlternateSetup, g.SetupID), motions: g.MotionTable, sounds: g.SoundTable, scripts: g.PhysicsTable, icon: g.IconID,
		scale: float32(cmp.Or(g.Scale, 100)) / 100,
	}
	for _, garment := range garments {
		garment.Shade = share(garment.Shade)
		err = cmp.Or(err, d.Wear(c, l.setup, garment))
	}
	l.model = modelDesc(cmp.Or(g.BasePalette, d.Palette), d)
	return l, cmp.Or(err, errSkin, errHair)
}

// share keeps a number between 0 and 1, and makes 0 of what is no number.
func share(x float64) float64 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}

func shade(c *cache.Cache, id space.ID, hue float64) (space.ID, error) {
	set, err := cache.Lookup[cache.PaletteSet](c, id)
	if set == nil || len(set.Palettes) == 0 {
		return 0, err
	}
	return set.Palettes[int((float64(len(set.Palettes))-1e-6)*share(hue))], nil
}

func modelDesc(palette space.ID, d appearance.Desc) wire.ModelDesc {
	m := wire.ModelDesc{Palette: palette}
	for _, s := range d.SubPalettes {
		if s.Palette != 0 {
			m.Subpalettes = append(m.Subpalettes, wire.Subpalette{Palette: s.Palette, Offset: uint8(s.First / 8), Length: uint8(s.Count / 8)})
		}
	}
	for _, t := range d.Textures {
		m.Textures = append(m.Textures, wire.TextureChange{Part: uint8(t.Part), Old: t.Old, New: t.New})
	}
	for _, p := range d.Parts {
		m.Parts = append(m.Parts, wire.PartChange{Part: uint8(p.Part), Model: p.Model})
	}
	return m
}
