package icons

import (
	"image"
	"image/color"
)

var white, black = rgb(0xFFFFFF), rgb(0x000000)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

func filled(c color.NRGBA) *image.NRGBA { return paint(func(_, _ int) color.NRGBA { return c }) }

// plainItemBackground gives neighbouring types different dark colours.
func plainItemBackground(kind uint32) *image.NRGBA {
	colors := [...]uint32{0x34383E, 0x4A2E2E, 0x2E3A4E, 0x2E4644, 0x463250, 0x3E3A30, 0x36462C, 0x4A4228}
	return filled(rgb(colors[kind%uint32(len(colors))]))
}

// plainEffectTile has a colour for each effect: magical, poisoned, the three vitals, and the types of damage.
func plainEffectTile(effect uint32) *image.NRGBA {
	colors := [...]uint32{
		1: 0x4890FF, 0x58B030, 0xE83838, 0x3858F0, 0xF0D030, 0xFF7820, 0xC068FF, 0xB0E8FF, 0x90F030, 0xA8A090, 0xC8C8D0, 0xD8C8A8, 0x7030A0,
	}
	if effect >= uint32(len(colors)) {
		return filled(black)
	}
	return filled(rgb(colors[effect]))
}

func plainSpellBackground() *image.NRGBA { return filled(rgb(0x2C3050)) }

func plainSpellTile(number uint32) *image.NRGBA {
	if number == harmfulTile {
		return filled(rgb(0xC02828))
	}
	return filled(black)
}

// plainSpellOverlay marks the upper left corner.
func plainSpellOverlay(number uint32) *image.NRGBA {
	mark := rgb(0xF0D060)
	if number == fellowshipOverlay {
		mark = rgb(0x60D070)
	}
	return paint(func(x, y int) color.NRGBA {
		if x+y < Size/4 {
			return mark
		}
		return color.NRGBA{}
	})
}

// plainSubject is a grey diamond with a white edge, so that effects still show.
func plainSubject() *image.NRGBA {
	const radius = 20 // in half pixels
	fromMiddle := func(v int) int { return max(2*v+1-Size, Size-2*v-1) }
	return paint(func(x, y int) color.NRGBA {
		switch distance := fromMiddle(x) + fromMiddle(y); {
		case distance <= radius:
			return rgb(0x9CA0A8)
		case distance <= radius+2:
			return white
		}
		return color.NRGBA{}
	})
}
