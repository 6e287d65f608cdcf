package chargen

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
)

// Face is the choices from a Wardrobe that are not clothes. Its numbers count from 1, and 0 is the first too. Its
// shades run from 0 to 1.
type Face struct {
	HairStyle, HairColor, Eyes, EyeColor, Nose, Mouth int
	SkinShade, HairShade                              float64
}

// Garment is one of a Wardrobe's styles, with numbers as in a Face. A headgear of style 0 is none.
type Garment struct {
	Style, Color int
	Shade        float64
}

// Looks is a face and the four garments.
type Looks struct {
	Face                                Face
	Headgear, Shirt, Trousers, Footwear Garment
}

// Style is a garment on offer.
type Style struct {
	Name string
	Dyes []uint32
}

// Wardrobe is what a gender of a heritage offers.
type Wardrobe struct {
	HairStyles, HairColors, Eyes, EyeColors, Noses, Mouths int
	Headgear, Shirts, Trousers, Footwear                   []Style
}

type gearList = []struct {
	Name          string
	ClothingTable space.ID
	WeenieDefault uint32
}

func (t *Tables) wardrobeOf(g *cache.Gender) (w Wardrobe, err error) {
	styles := func(gear gearList) (all []Style) {
		for _, garment := range gear {
			dyes, errDyes := t.dyesOf(garment.ClothingTable, g.ClothingColors)
			all, err = append(all, Style{garment.Name, dyes}), errors.Join(err, errDyes)
		}
		return all
	}
	w = Wardrobe{
		len(g.HairStyles), len(g.HairColors), len(g.EyeStrips), len(g.EyeColors), len(g.NoseStrips), len(g.MouthStrips),
		styles(g.Headgears), styles(g.Shirts), styles(g.Pants), styles(g.Footwear),
	}
	return w, err
}

// dyesOf returns those on offer that a garment takes. If it takes none of them, they all look the same.
func (t *Tables) dyesOf(garment space.ID, offered []uint32) (dyes []uint32, err error) {
	table, err := cache.Lookup[cache.Clothing](t.cache, garment)
	for _, dye := range offered {
		if table != nil && slices.ContainsFunc(table.ClothingSubPalEffects, func(p cache.Pair[uint32, cache.Dye]) bool { return p.Key == dye }) {
			dyes = append(dyes, dye)
		}
	}
	if dyes == nil {
		return offered[:min(len(offered), 1)], err
	}
	return dyes, err
}

func (w *Wardrobe) looksFor(name string) *Looks {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	random := rand.New(rand.NewPCG(hash.Sum64(), 0)) //nolint:gosec // the same name is meant to give the same face
	among := func(n int) int { return 1 + random.IntN(max(n, 1)) }
	garment := func(styles []Style) Garment {
		g := Garment{Style: among(len(styles)), Color: 1, Shade: random.Float64()}
		if len(styles) > 0 {
			g.Color = among(len(styles[g.Style-1].Dyes))
		}
		return g
	}
	return &Looks{
		Face: Face{
			among(w.HairStyles), among(w.HairColors), among(w.Eyes), among(w.EyeColors), among(w.Noses), among(w.Mouths), random.Float64(), random.Float64(),
		},
		Shirt: garment(w.Shirts), Trousers: garment(w.Trousers), Footwear: garment(w.Footwear),
	}
}

// looksChecker turns choices into a message's values, and keeps what is wrong with them.
type looksChecker struct{ err error }

// index also replaces a choice of 0 with 1.
func (c *looksChecker) index(what string, choice *int, count int) uint32 {
	if *choice < 0 || *choice > max(count, 1) {
		c.err = errors.Join(c.err, fmt.Errorf("there is no %s %d; choose from 1 to %d", what, *choice, max(count, 1)))
		return 0
	}
	*choice = max(*choice, 1)
	return uint32(*choice - 1)
}

func (c *looksChecker) shade(what string, shade float64) float64 {
	if !(shade >= 0 && shade <= 1) {
		c.err = errors.Join(c.err, fmt.Errorf("the shade of the %s cannot be %v; choose from 0 to 1", what, shade))
	}
	return shade
}

// garment minds that a message has a colour's value, and not its place in the list.
func (c *looksChecker) garment(what string, g *Garment, styles []Style) (style, dye uint32, shade float64) {
	style = c.index(what, &g.Style, len(styles))
	if len(styles) > 0 && len(styles[style].Dyes) > 0 {
		dyes := styles[style].Dyes
		dye = dyes[c.index(what+" colour", &g.Color, len(dyes))]
	}
	return style, dye, c.shade(what, g.Shade)
}

func (w *Wardrobe) appearance(l *Looks) (wire.Appearance, error) {
	var c looksChecker
	f := &l.Face
	a := wire.Appearance{
		HairStyle: c.index("hair style", &f.HairStyle, w.HairStyles), HairColor: c.index("hair colour", &f.HairColor, w.HairColors),
		Eyes: c.index("eyes", &f.Eyes, w.Eyes), EyeColor: c.index("eye colour", &f.EyeColor, w.EyeColors),
		Nose: c.index("nose", &f.Nose, w.Noses), Mouth: c.index("mouth", &f.Mouth, w.Mouths),
		SkinHue: c.shade("skin", f.SkinShade), HairHue: c.shade("hair", f.HairShade), HeadgearStyle: wire.NoHeadgear,
	}
	switch {
	case l.Headgear.Style == 0:
	case len(w.Headgear) == 0:
		return a, errors.New("this heritage has no headgear")
	default:
		a.HeadgearStyle, a.HeadgearColor, a.HeadgearHue = c.garment("headgear", &l.Headgear, w.Headgear)
	}
	a.ShirtStyle, a.ShirtColor, a.ShirtHue = c.garment("shirt", &l.Shirt, w.Shirts)
	a.PantsStyle, a.PantsColor, a.PantsHue = c.garment("trousers", &l.Trousers, w.Trousers)
	a.FootwearStyle, a.FootwearColor, a.FootwearHue = c.garment("footwear", &l.Footwear, w.Footwear)
	return a, c.err
}
