// Package icons layers the dats' images into icons, as the game does.
package icons

import (
	"image"
	"image/color"
	"image/draw"
	"math/bits"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// Size is the width and the height of a layered icon.
const Size = 32

// The numbers under which the maps have images that no bit stands for.
const (
	noBit = 0x21

	harmfulTile       = 1
	helpfulTile       = 2
	selfOverlay       = 3
	fellowshipOverlay = 4
)

// Art is what icons are made of. Whatever it lacks gets a plain stand-in.
type Art struct {
	Maps cache.IconMaps
	// Image returns an image of the dats, or nil.
	Image func(space.ID) *image.NRGBA
}

// Item is how a server describes an item's icon.
type Item struct {
	Image, Underlay, Overlay space.ID
	Type, Effects            uint32 // masks
}

// Item returns the background of an item's type, with its underlay, its image and its overlay on top.
func (a Art) Item(item Item) *image.NRGBA {
	kind, effect := lowestBit(item.Type), lowestBit(item.Effects)
	tile := a.layer(a.Maps.EffectTiles.Image(effect))
	if tile == nil && effect != noBit {
		tile = a.layer(a.Maps.EffectTiles.Image(noBit))
	}
	if tile == nil {
		tile = plainEffectTile(effect)
	}
	background := a.layer(a.Maps.ItemBackgrounds.Image(kind))
	if background == nil {
		background = plainItemBackground(kind)
	}
	return stack(background, a.layer(item.Underlay), replaceWhite(a.subject(item.Image), tile), replaceWhite(a.layer(item.Overlay), tile))
}

// Spell returns the background of a spell's power, with its image and the mark of its target on top. The spell may be nil.
func (a Art) Spell(spell *cache.Spell) *image.NRGBA {
	if spell == nil {
		spell = new(cache.Spell)
	}
	background := a.layer(a.Maps.SpellBackgrounds.Image(power(spell.Formula)))
	if background == nil {
		background = plainSpellBackground()
	}
	tileNumber := uint32(helpfulTile)
	if spell.Flags&cache.SpellReversed != 0 {
		tileNumber = harmfulTile
	}
	tile := a.layer(a.Maps.SpellTiles.Image(tileNumber))
	if tile == nil {
		tile = plainSpellTile(tileNumber)
	}
	return stack(background, replaceWhite(a.subject(spell.Icon), tile), a.spellOverlay(spell.Flags))
}

func (a Art) spellOverlay(flags cache.SpellFlags) *image.NRGBA {
	var number uint32
	switch {
	case flags&cache.SpellFellowship != 0:
		number = fellowshipOverlay
	case flags&cache.SpellSelf != 0:
		number = selfOverlay
	default:
		return nil
	}
	if overlay := a.layer(a.Maps.SpellTiles.Image(number)); overlay != nil {
		return overlay
	}
	return plainSpellOverlay(number)
}

// Component returns a component's image, with black for its white.
func (a Art) Component(id space.ID) *image.NRGBA { return replaceWhite(a.subject(id), filled(black)) }

// Plain returns an image as it is, at its own size.
func (a Art) Plain(id space.ID) *image.NRGBA {
	if picture := a.read(id); picture != nil {
		return picture
	}
	return a.Component(0)
}

func (a Art) read(id space.ID) *image.NRGBA {
	if id == 0 {
		return nil
	}
	picture := a.Image(id)
	if picture == nil || picture.Rect.Empty() {
		return nil
	}
	return picture
}

// layer returns a copy of an image at the size of an icon, or nil.
func (a Art) layer(id space.ID) *image.NRGBA {
	source := a.read(id)
	if source == nil {
		return nil
	}
	from := source.Rect
	return paint(func(x, y int) color.NRGBA {
		return source.NRGBAAt(from.Min.X+x*from.Dx()/Size, from.Min.Y+y*from.Dy()/Size)
	})
}

// subject is layer for the image that an icon cannot do without.
func (a Art) subject(id space.ID) *image.NRGBA {
	if picture := a.layer(id); picture != nil {
		return picture
	}
	return plainSubject()
}

// lowestBit counts from 1.
func lowestBit(mask uint32) uint32 { return uint32(bits.TrailingZeros32(mask)) + 1 }

// power returns 1 to 10 by a formula's first component, or 0 if that is no scarab.
func power(formula []uint32) uint32 {
	switch {
	case len(formula) == 0:
		return 0
	case formula[0] <= 6:
		return formula[0]
	}
	return map[uint32]uint32{110: 7, 112: 8, 192: 9, 193: 10}[formula[0]]
}

// replaceWhite gives each opaque white pixel of a layer, which may be nil, the colour of the tile there.
func replaceWhite(layer, tile *image.NRGBA) *image.NRGBA {
	if layer == nil {
		return nil
	}
	return paint(func(x, y int) color.NRGBA {
		if c := layer.NRGBAAt(x, y); c != white {
			return c
		}
		return tile.NRGBAAt(x, y)
	})
}

// stack draws layers onto a background, and skips those that are nil.
func stack(background *image.NRGBA, layers ...*image.NRGBA) *image.NRGBA {
	for _, layer := range layers {
		if layer != nil {
			draw.Draw(background, background.Rect, layer, image.Point{}, draw.Over)
		}
	}
	return background
}

func paint(at func(x, y int) color.NRGBA) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, Size, Size))
	for y := range Size {
		for x := range Size {
			picture.SetNRGBA(x, y, at(x, y))
		}
	}
	return picture
}
