// Package icons draws the demo world's icons, and writes the maps that lead to their backgrounds and tiles.
package icons

import (
	"image"
	"image/color"
	"maps"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/demoids"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/paint"
)

// The colours that icons share.
const (
	steel     = 0xC4CCD8
	iron      = 0x7C8490
	gold      = 0xE8B838
	bronze    = 0xC08040
	wood      = 0x9C6838
	leather   = 0x7A4E2C
	parchment = 0xE8D8A8
	ivory     = 0xF0ECE0
	ink       = 0x2A2224
	skin      = 0xE0B08C
	red       = 0xD83830
	orange    = 0xF88820
	yellow    = 0xFCE060
	green     = 0x58A840
	blue      = 0x3C78D8
	sky       = 0x98D0FC
	purple    = 0x9850E0
)

type canvas = paint.Canvas

// drawings holds how each icon is drawn, by its id.
type drawings map[space.ID]func(*canvas)

// Add writes every icon, and the master map.
func Add(lib *library.Library) {
	for _, group := range []drawings{weapons(), clothes(), goods(), scenery(), spells(), components()} {
		for _, id := range slices.Sorted(maps.Keys(group)) {
			var c canvas
			group[id](&c)
			lib.PinImage(id, c.Outlined())
		}
	}
	addSkills(lib)
	lib.PinImage(demoids.IconUnderlay, paint.Pixels(func(x, y int) color.NRGBA {
		glow := paint.Lit(gold, 100)
		glow.A = uint8(max(0, 230-fromMiddle(x, y)/6))
		return glow
	}))
	var overlay canvas
	sparkle(&overlay, yellow, 51, 13, 10)
	lib.PinImage(demoids.IconOverlay, overlay.Outlined())
	addMaps(lib)
}

// fromMiddle returns the square of a pixel's distance from the middle, in half pixels.
func fromMiddle(x, y int) int {
	dx, dy := 2*x+1-paint.IconSize, 2*y+1-paint.IconSize
	return dx*dx + dy*dy
}

// background is brightest in the middle, and has a raised rim.
func background(rgb uint32) *image.NRGBA {
	return paint.Pixels(func(x, y int) color.NRGBA {
		switch {
		case max(x, y) == paint.IconSize-1:
			return paint.Lit(rgb, 45)
		case min(x, y) == 0:
			return paint.Lit(rgb, 120)
		}
		return paint.Lit(rgb, 118-fromMiddle(x, y)/36)
	})
}

// tile is brightest at the top.
func tile(rgb uint32) *image.NRGBA {
	return paint.Pixels(func(_, y int) color.NRGBA { return paint.Lit(rgb, 120-y) })
}

// cornerMark is a disc for each of so many people, in the upper left corner.
func cornerMark(rgb uint32, people int) *image.NRGBA {
	var c canvas
	for i := people - 1; i >= 0; i-- {
		c.Disc(ink, 10+8*i, 10, 8)
		c.Disc(rgb, 10+8*i, 10, 6)
	}
	return c.Picture()
}
