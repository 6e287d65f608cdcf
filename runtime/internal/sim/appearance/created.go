package appearance

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
)

// Created returns the Setup and the looks of a new character, in the clothes that it was created with.
func Created(c *cache.Cache, g *cache.Gender, a wire.Appearance) (space.ID, Desc, error) {
	setup, d, err := Character(c, g, Features{
		HairStyle: a.HairStyle, HairColor: a.HairColor, Eyes: a.Eyes, EyeColor: a.EyeColor, Nose: a.Nose, Mouth: a.Mouth,
		SkinShade: a.SkinHue, HairShade: a.HairHue,
	})
	if err != nil {
		return setup, d, err
	}
	for _, garment := range []Garment{
		{elementAt(g.Pants, a.PantsStyle).ClothingTable, a.PantsColor, a.PantsHue},
		{elementAt(g.Shirts, a.ShirtStyle).ClothingTable, a.ShirtColor, a.ShirtHue},
		{elementAt(g.Footwear, a.FootwearStyle).ClothingTable, a.FootwearColor, a.FootwearHue},
		{elementAt(g.Headgears, a.HeadgearStyle).ClothingTable, a.HeadgearColor, a.HeadgearHue},
	} {
		if err := d.Wear(c, setup, garment); err != nil {
			return setup, d, err
		}
	}
	return setup, d, nil
}
