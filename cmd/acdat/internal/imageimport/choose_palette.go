package imageimport

import (
	"fmt"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
)

// maxPaletteError is the mean squared distance from the new colours to a palette's own within which the palette is kept.
const maxPaletteError = 3 * 3 * 3

// paletteUse is a palette as one format reaches it. A new image has none, and so an id of 0.
type paletteUse struct {
	id     space.ID
	format record.PixelFormat
}

// paletted is the whole picture as indices, and the palette that they need.
type paletted struct {
	*indexed
	id space.ID
}

// index keeps the target's palette if that has the picture's colours, or nearly. Other images share it, so otherwise the
// picture gets a copy with the missing colours added.
func (c *conversion) index(t target) (paletted, error) {
	use, old := paletteUse{format: t.format}, t.old
	var palette []record.Color
	if old != nil && old.picture != nil && old.Format.Paletted() {
		use.id, palette = old.DefaultPaletteID, old.palette
	} else {
		old = nil
	}
	if done, ok := c.indexed[use]; ok {
		return done, nil
	}
	p := paletted{matchExactly(c.picture, t.format, palette, old), use.id}
	choices, meanError := p.nearest(old)
	surface, recolored := c.usage.recolored[t.key.ID]
	switch {
	case old != nil && len(p.missing) == 0, choices != nil && meanError <= maxPaletteError:
	case choices != nil && recolored:
		c.warn("Palette %v lacks some of its colours, which become the nearest that it has, since Surface %v names a palette; "+
			"paint with that palette's colours, or name the file with another format, as in ID.dxt1.png", use.id, surface)
	default:
		p.addMissing()
		choices, _ = p.nearest(old)
		var err error
		if p.id, err = c.records.Add(&record.Palette{Colors: p.palette}); err != nil {
			return p, fmt.Errorf("its palette cannot be added: %w", err)
		}
		if old != nil {
			c.warn("Palette %v lacks some of its colours, so it gets the new Palette %v; if it is dyed, paint with the old one's colours instead",
				use.id, p.id)
		}
	}
	p.decide(choices)
	c.indexed[use] = p
	return p, nil
}
