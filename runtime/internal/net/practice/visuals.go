package practice

import (
	"cmp"
	"fmt"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
)

// visuals is the models, tables and colours that an ObjectCreate gives an object.
type visuals struct {
	setup, motions, sounds, scripts, icon space.ID
	scale                                 float32
	model                                 wire.ModelDesc
}

// setupVisuals returns a Setup's default visuals. Their setup is 0 if the cache lacks it.
func setupVisuals(c *cache.Cache, setup space.ID) (visuals, error) {
	model, err := cache.Lookup[cache.Model](c, setup)
	if model == nil {
		return visuals{}, err
	}
	return visuals{setup: setup, motions: model.Defaults.MotionTable, sounds: model.Defaults.SoundTable, scripts: model.Defaults.ScriptTable, scale: 1}, nil
}

// choice returns an entry of a list. An empty list offers no choice, so any index gives the zero value.
func choice[T any](list []T, index uint32, what string, err *error) (entry T) {
	if inRange(list, index) {
		return list[index]
	}
	if len(list) > 0 {
		*err = cmp.Or(*err, fmt.Errorf("%w: %s %d", errNoSuchChoice, what, index))
	}
	return entry
}

func characterVisuals(c *cache.Cache, g *cache.Gender, a wire.Appearance) (_ visuals, err error) {
	choice(g.HairStyles, a.HairStyle, "hair style", &err)
	choice(g.HairColors, a.HairColor, "hair colour", &err)
	choice(g.EyeStrips, a.Eyes, "eyes", &err)
	choice(g.EyeColors, a.EyeColor, "eye colour", &err)
	choice(g.NoseStrips, a.Nose, "nose", &err)
	choice(g.MouthStrips, a.Mouth, "mouth", &err)
	setup, d, errPerson := appearance.Character(c, g, appearance.Features{
		HairStyle: a.HairStyle, HairColor: a.HairColor, Eyes: a.Eyes, EyeColor: a.EyeColor, Nose: a.Nose, Mouth: a.Mouth,
		SkinShade: clampUnit(a.SkinHue), HairShade: clampUnit(a.HairHue),
	})
	garments := []appearance.Garment{
		{Table: choice(g.Pants, a.PantsStyle, "trousers", &err).ClothingTable, Dye: a.PantsColor, Shade: a.PantsHue},
		{Table: choice(g.Shirts, a.ShirtStyle, "shirt", &err).ClothingTable, Dye: a.ShirtColor, Shade: a.ShirtHue},
		{Table: choice(g.Footwear, a.FootwearStyle, "footwear", &err).ClothingTable, Dye: a.FootwearColor, Shade: a.FootwearHue},
	}
	if a.HeadgearStyle != wire.NoHeadgear {
		garments = append(garments, appearance.Garment{
			Table: choice(g.Headgears, a.HeadgearStyle, "headgear", &err).ClothingTable, Dye: a.HeadgearColor, Shade: a.HeadgearHue,
		})
	}
	v := visuals{
		setup: setup, motions: g.MotionTable, sounds: g.SoundTable, scripts: g.PhysicsTable, icon: g.IconID,
		scale: float32(cmp.Or(g.Scale, 100)) / 100,
	}
	for _, garment := range garments {
		garment.Shade = clampUnit(garment.Shade)
		errWear := d.Wear(c, v.setup, garment)
		err = cmp.Or(err, errWear)
	}
	v.model = d.Wire()
	return v, cmp.Or(err, errPerson)
}

// clampUnit clamps a number to the range from 0 to 1. NaN becomes 0.
func clampUnit(x float64) float64 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}
