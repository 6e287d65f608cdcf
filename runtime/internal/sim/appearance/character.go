package appearance

import (
	"cmp"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// Where a player's palette has its skin, hair and eyes, as ACE recolours them.
const (
	skinFirst, skinCount = 0, 192
	hairFirst, hairCount = 192, 64
	eyeFirst, eyeCount   = 256, 64
)

// Features is what character creation asks about a body. The zero value takes the first of everything.
type Features struct {
	// HairStyle and the next five are indices into a gender's lists. One that is out of range changes nothing.
	HairStyle, HairColor, Eyes, EyeColor, Nose, Mouth uint32
	SkinShade, HairShade                              float64 // from 0 to 1
}

// Character returns the Setup and the appearance of a character without clothes. A hair style can bring a Setup of its
// own, and a bald one takes the eyes' bald variant.
func Character(c *cache.Cache, g *cache.Gender, f Features) (setup space.ID, d Desc, err error) {
	hair, eyes := elementAt(g.HairStyles, f.HairStyle), elementAt(g.EyeStrips, f.Eyes)
	if hair.Bald {
		eyes.ObjDesc = eyes.BaldObjDesc
	}
	nose, mouth := elementAt(g.NoseStrips, f.Nose), elementAt(g.MouthStrips, f.Mouth)
	for _, feature := range []*cache.Appearance{&g.BaseObjDesc, &hair.ObjDesc, &eyes.ObjDesc, &nose.ObjDesc, &mouth.ObjDesc} {
		d.Add(feature)
	}
	d.Palette = cmp.Or(g.BasePalette, d.Palette)

	skinColor, errSkin := shadeOf(c, g.SkinPalSet, f.SkinShade)
	hairColor, errHair := shadeOf(c, elementAt(g.HairColors, f.HairColor), f.HairShade)
	eyeColor := elementAt(g.EyeColors, f.EyeColor)
	for _, s := range []SubPalette{{hairColor, hairFirst, hairCount}, {skinColor, skinFirst, skinCount}, {eyeColor, eyeFirst, eyeCount}} {
		if s.Palette != 0 {
			d.SubPalettes = append(d.SubPalettes, s)
		}
	}
	return cmp.Or(hair.AlternateSetup, g.SetupID), d, cmp.Or(errSkin, errHair)
}

// elementAt returns the zero value for an index that is out of range.
func elementAt[T any](list []T, index uint32) (value T) {
	if uint64(index) < uint64(len(list)) {
		return list[index]
	}
	return value
}

// baseSetup returns the Setup whose version of a garment to use if the garment has none for this one, or 0. The ids are
// those of ACE's SetupConst and of lifestone. Gear Knights and Olthoi have no such Setup.
func baseSetup(setup space.ID) space.ID {
	switch setup {
	case 0x02001972, 0x02001A5F, 0x02001A6F: // Umbraen men
		return 0x0200196F
	case 0x02001A5E, 0x02001A6E: // Umbraen women
		return 0x02001970
	case 0x02001971, 0x02001A5D, 0x02001A70: // Penumbraen men
		return 0x0200196E
	case 0x02001A5C, 0x02001A71: // Penumbraen women
		return 0x0200196D
	case 0x02001A0F, 0x02001A9C, 0x02001A9E, 0x02001A9D, 0x02001A96: // Undead men, with the skeletons and zombies
		return 0x02001A0E
	case 0x02001A0D, 0x02001AA0, 0x02001A9F, 0x02001AA1, 0x02001AA2: // Undead women, likewise
		return 0x02001A0C
	case 0x02001AA3: // Anakshay men, who dress as humans
		return 0x02000001
	case 0x02001AA4: // Anakshay women
		return 0x0200004E
	}
	return 0
}
