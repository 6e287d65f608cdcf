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

// Wardrobe is the outfits that character creation offers to one Setup.
type Wardrobe struct {
	cache  *cache.Cache
	setup  space.ID
	gender cache.Gender
}

// OpenWardrobe takes the first gender of any heritage that has the Setup. Without one, the only outfit is the bare Setup.
func OpenWardrobe(c *cache.Cache, setup space.ID) (*Wardrobe, error) {
	w := &Wardrobe{cache: c, setup: setup}
	charGen, err := cache.Lookup[cache.CharGen](c, cache.CharGenID)
	if charGen == nil {
		return w, err
	}
	for _, heritage := range charGen.HeritageGroups {
		for _, gender := range heritage.Value.Genders {
			if gender.Value.SetupID == setup {
				w.gender = gender.Value
				return w, nil
			}
		}
	}
	return w, nil
}

// MotionTable returns the one that character creation gives the Setup, or 0.
func (w *Wardrobe) MotionTable() space.ID { return w.gender.MotionTable }

// Outfits returns how many it takes to show every garment.
func (w *Wardrobe) Outfits() int {
	return max(len(w.gender.Shirts), len(w.gender.Pants), len(w.gender.Footwear), len(w.gender.Headgears)+1)
}

// Dress returns the body in an outfit, counted from 0, or nil if the cache lacks the Setup. Outfit n has the nth
// garment of each kind, in the nth colour and those after it, and the first is bareheaded.
func (w *Wardrobe) Dress(outfit int) (*Body, error) {
	d, err := w.person()
	g := &w.gender
	var worn []space.ID
	for _, gear := range [...]gearList{g.Pants, g.Shirts, g.Footwear} {
		if len(gear) > 0 {
			worn = append(worn, gear[outfit%len(gear)].ClothingTable)
		}
	}
	if outfit > 0 && len(g.Headgears) > 0 {
		worn = append(worn, g.Headgears[(outfit-1)%len(g.Headgears)].ClothingTable)
	}
	for i, table := range worn {
		garment := Garment{Table: table}
		if len(g.ClothingColors) > 0 {
			garment.Dye = g.ClothingColors[(outfit+i)%len(g.ClothingColors)]
		}
		err = cmp.Or(err, d.Wear(w.cache, w.setup, garment))
	}
	if err != nil {
		return nil, err
	}
	return Dress(w.cache, w.setup, d)
}

type gearList = []struct {
	Name          string
	ClothingTable space.ID
	WeenieDefault uint32
}

// person takes the first choice of each feature.
func (w *Wardrobe) person() (Desc, error) {
	g := &w.gender
	var d Desc
	d.Add(&g.BaseObjDesc)
	if len(g.HairStyles) > 0 {
		d.Add(&g.HairStyles[0].ObjDesc)
	}
	if len(g.EyeStrips) > 0 {
		d.Add(&g.EyeStrips[0].ObjDesc)
	}
	if len(g.NoseStrips) > 0 {
		d.Add(&g.NoseStrips[0].ObjDesc)
	}
	if len(g.MouthStrips) > 0 {
		d.Add(&g.MouthStrips[0].ObjDesc)
	}
	d.Palette = cmp.Or(g.BasePalette, d.Palette)
	skin, errSkin := shadeOf(w.cache, g.SkinPalSet, 0)
	hair, errHair := shadeOf(w.cache, first(g.HairColors), 0)
	for _, s := range [...]SubPalette{{skin, skinFirst, skinCount}, {hair, hairFirst, hairCount}, {first(g.EyeColors), eyeFirst, eyeCount}} {
		if s.Palette != 0 {
			d.SubPalettes = append(d.SubPalettes, s)
		}
	}
	return d, cmp.Or(errSkin, errHair)
}

func first(ids []space.ID) space.ID {
	if len(ids) == 0 {
		return 0
	}
	return ids[0]
}
