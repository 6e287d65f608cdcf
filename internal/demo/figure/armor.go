package figure

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/demoids"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// armorDye is the range of one piece of armour, so that each can have its own metal.
func armorDye(piece int) paletteRange { return paletteRange{576 + 32*piece, 32} }

const (
	armorPieces = 5
	steelColor  = 0xC8D0DC
)

// paintArmor gives every piece's range the shades of one metal.
func paintArmor(palette *record.Palette, rgb uint32) {
	for piece := range armorPieces {
		d := armorDye(piece)
		for step := range d.count {
			palette.Colors[d.first+step] = paint.Hex(rgb).Shade(0.45, 1.15, float32(step)/float32(d.count)).Packed()
		}
	}
}

// addArmor writes clothing tables that put plates over parts of the body.
func (b bodyBuilder) addArmor(body []*shape.Mesh) {
	var dyes []space.ID
	for _, metal := range []uint32{steelColor, 0xC08848, 0x50505C} {
		palette := blackPalette()
		paintArmor(palette, metal)
		dyes = append(dyes, b.lib.Add(&record.PalSet{Palettes: []space.ID{b.lib.Add(palette)}}))
	}
	r, origin := shape.R, shape.Stand(shape.Vec{}, 0)
	type plate struct {
		parts []uint32
		depth float32
		rings []shape.Ring
	}
	for i, piece := range [armorPieces]struct {
		id, icon space.ID
		plates   []plate
	}{
		{demoids.ClothingHelm, demoids.IconHelm, []plate{
			{[]uint32{head}, 1.1, []shape.Ring{r(0, 0.185), r(0.125, 0.185), r(0.112, 0.25), r(0.06, 0.31), r(0, 0.35)}},
		}},
		{demoids.ClothingBreastplate, demoids.IconBreastplate, []plate{
			{[]uint32{chest}, 0.72, []shape.Ring{r(0.18, -0.02), r(0.18, 0.1), r(0.225, 0.33), r(0.205, 0.46), r(0.07, 0.525)}},
			{[]uint32{upperArms, upperArms + 1}, 1, []shape.Ring{r(0, -0.13), r(0.082, -0.13), r(0.085, -0.02), r(0.06, 0.05), r(0, 0.07)}},
		}},
		{demoids.ClothingGauntlets, demoids.IconGauntlets, []plate{
			{[]uint32{forearms, forearms + 1}, 1, []shape.Ring{r(0, -0.395), r(0.053, -0.325), r(0.042, -0.25), r(0.064, -0.12), r(0, -0.12)}},
		}},
		{demoids.ClothingLeggings, demoids.IconLeggings, []plate{
			{[]uint32{thighs, thighs + 1}, 1, []shape.Ring{r(0, -0.5), r(0.08, -0.45), r(0.095, -0.17), r(0.065, -0.02)}},
		}},
		{demoids.ClothingBoots, demoids.IconBoots, []plate{
			{[]uint32{shins, shins + 1}, 1, []shape.Ring{r(0.068, -0.46), r(0.062, -0.38), r(0.082, -0.15), r(0.08, -0.05), r(0, -0.05)}},
		}},
	} {
		d := armorDye(i)
		metal := b.material(func(_, v float32) (paletteRange, float32) {
			if int(v*36)%14 == 13 { // the seam between two plates
				return d, 0.5
			}
			return d, 0.85
		})
		var replaced []record.ClothingPart
		for _, p := range piece.plates {
			m := limb(metal, p.depth, p.rings...)
			m.Add(body[p.parts[0]], origin)
			model := b.lib.Model(m)
			for _, part := range p.parts {
				replaced = append(replaced, record.ClothingPart{Index: part, ModelID: model})
			}
		}
		dyed := record.ColorRange{Offset: uint32(d.first), NumColors: uint32(d.count)}
		b.lib.Pin(piece.id, Clothing(library.PlayerSetup, piece.icon, replaced, dyed, dyes...))
	}
}
