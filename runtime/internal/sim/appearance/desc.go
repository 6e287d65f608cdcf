// Package appearance works out how a Setup looks under an ObjDesc and clothing. It makes no GL calls.
package appearance

import (
	"cmp"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

const (
	// paletteSize is the number of colours in a palette.
	paletteSize = 2048
	// colorUnit is how many colours an ObjDesc's offsets and lengths count at a time.
	colorUnit = 8
)

// Desc is a list of changes to a Setup's appearance. Of two for the same target, the later wins.
type Desc struct {
	Parts    []PartSwap
	Textures []TextureSwap
	// Palette is the one whose surfaces SubPalettes recolour.
	Palette     space.ID
	SubPalettes []SubPalette
}

// PartSwap gives a part another mesh.
type PartSwap struct {
	Part  int
	Model space.ID
}

// TextureSwap replaces a texture that a part's surfaces originally have.
type TextureSwap struct {
	Part     int
	Old, New space.ID
}

// SubPalette takes a range of colours from the same positions of another palette.
type SubPalette struct {
	Palette      space.ID
	First, Count int
}

// Add appends the changes of an ObjDesc.
func (d *Desc) Add(a *cache.Appearance) {
	d.Palette = cmp.Or(a.PaletteID, d.Palette)
	for _, p := range a.AnimPartChanges {
		d.Parts = append(d.Parts, PartSwap{int(p.PartIndex), p.PartID})
	}
	for _, t := range a.TextureChanges {
		d.Textures = append(d.Textures, TextureSwap{int(t.PartIndex), t.OldTexture, t.NewTexture})
	}
	for _, s := range a.SubPalettes {
		d.Recolor(s.SubID, s.Offset, s.NumColors)
	}
}

// Recolor appends a sub-palette as an ObjDesc gives it: in units of eight colours, and with a length of 0 for all.
func (d *Desc) Recolor(palette space.ID, offset, length uint8) {
	d.SubPalettes = append(d.SubPalettes, SubPalette{palette, colorUnit * int(offset), cmp.Or(colorUnit*int(length), paletteSize)})
}

// Garment is a clothing table, one of its dyes, and a shade of that from 0 to 1.
type Garment struct {
	Table space.ID
	Dye   uint32 // if the table lacks it, its first is used
	Shade float64
}

// Wear appends a garment's changes to a Setup. It does nothing if the garment is missing, or fits neither that Setup
// nor the base Setup of its heritage.
func (d *Desc) Wear(c *cache.Cache, setup space.ID, g Garment) error {
	table, err := cache.Lookup[cache.Clothing](c, g.Table)
	if table == nil {
		return err
	}
	fit := indexOf(table.ClothingBaseEffects, setup)
	if plain := baseSetup(setup); fit < 0 && plain != 0 {
		fit = indexOf(table.ClothingBaseEffects, plain)
	}
	if fit < 0 {
		return nil
	}
	for _, p := range table.ClothingBaseEffects[fit].Value {
		d.Parts = append(d.Parts, PartSwap{int(p.Index), p.ModelID})
		for _, t := range p.CloTextureEffects {
			d.Textures = append(d.Textures, TextureSwap{int(p.Index), t.OldTexture, t.NewTexture})
		}
	}
	dyes := table.ClothingSubPalEffects
	if len(dyes) == 0 {
		return nil
	}
	for _, sub := range dyes[max(0, indexOf(dyes, g.Dye))].Value.CloSubPalettes {
		palette, err := shadeOf(c, sub.PaletteSet, g.Shade)
		if err != nil {
			return err
		}
		for _, r := range sub.Ranges {
			d.SubPalettes = append(d.SubPalettes, SubPalette{palette, int(r.Offset), int(r.NumColors)})
		}
	}
	return nil
}

func indexOf[K comparable, V any](pairs []cache.Pair[K, V], key K) int {
	return slices.IndexFunc(pairs, func(p cache.Pair[K, V]) bool { return p.Key == key })
}

// shadeOf picks from a palette set. It returns 0 if the set is missing or empty, or the shade is out of range.
func shadeOf(c *cache.Cache, id space.ID, shade float64) (space.ID, error) {
	set, err := cache.Lookup[cache.PaletteSet](c, id)
	if set == nil || len(set.Palettes) == 0 || !(shade >= 0 && shade <= 1) {
		return 0, err
	}
	return set.Palettes[int((float64(len(set.Palettes))-1e-6)*shade)], nil
}
