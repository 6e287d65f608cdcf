package icons

import (
	"image"
	"image/color"
	"testing"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// The layers of the tests. Any other id is an image filled with that number as its colour.
const (
	underlay space.ID = 0x06000001 + iota
	subject
	overlay
	missing
)

func testArt() Art {
	rows := map[space.ID]map[int]color.NRGBA{
		underlay: {1: rgb(0xAA), 2: rgb(0xAA), 6: white},
		subject:  {2: rgb(0xBB), 3: white, 4: rgb(0xBB), 7: rgb(0xFFFFFE)},
		overlay:  {4: rgb(0xCC), 5: white},
	}
	return Art{
		Maps: cache.IconMaps{
			ItemBackgrounds:  cache.IconMap{{Key: 2, Value: 0x12}, {Key: 0x21, Value: 0x13}},
			EffectTiles:      cache.IconMap{{Key: 6, Value: 0x26}, {Key: 0x21, Value: 0x27}},
			SpellBackgrounds: cache.IconMap{{Key: 2, Value: 0x32}, {Key: 9, Value: 0x39}},
			SpellTiles:       cache.IconMap{{Key: 1, Value: 0x41}, {Key: 2, Value: 0x42}, {Key: 3, Value: 0x43}, {Key: 4, Value: 0x44}},
		},
		Image: func(id space.ID) *image.NRGBA {
			switch {
			case id == missing:
				return nil
			case rows[id] == nil:
				return filled(rgb(uint32(id)))
			}
			return paint(func(_, y int) color.NRGBA { return rows[id][y] })
		},
	}
}

func TestIconsAreLayeredAsInTheGame(t *testing.T) {
	a := testArt()
	spell := func(scarab uint32, flags cache.SpellFlags) *image.NRGBA {
		return a.Spell(&cache.Spell{Icon: subject, Formula: []uint32{scarab, 7}, Flags: flags})
	}
	for name, c := range map[string]struct {
		icon *image.NRGBA
		rows []uint32
	}{
		"every layer": {
			a.Item(Item{Image: subject, Underlay: underlay, Overlay: overlay, Type: 0x6, Effects: 0x60}),
			[]uint32{0x12, 0xAA, 0xBB, 0x26, 0xCC, 0x26, 0xFFFFFF, 0xFFFFFE},
		},
		"no type or effect":       {a.Item(Item{Image: subject, Underlay: missing}), []uint32{0x13, 0x13, 0xBB, 0x27}},
		"an unmapped effect":      {a.Item(Item{Image: subject, Effects: 1}), []uint32{0x13, 0x13, 0xBB, 0x27}},
		"a helpful spell":         {spell(2, 0), []uint32{0x32, 0x32, 0xBB, 0x42}},
		"a harmful spell":         {spell(192, cache.SpellReversed), []uint32{0x39, 0x39, 0xBB, 0x41}},
		"a spell for oneself":     {spell(2, cache.SpellSelf), []uint32{0x43}},
		"a spell for the fellows": {spell(2, cache.SpellSelf|cache.SpellFellowship), []uint32{0x44}},
	} {
		for y, want := range c.rows {
			if got := c.icon.NRGBAAt(9, y); got != rgb(want) {
				t.Errorf("%s, row %d: got %v, want %v", name, y, got, rgb(want))
			}
		}
	}
	if got := a.Component(subject).NRGBAAt(9, 3); got != black {
		t.Errorf("a component's white became %v", got)
	}
	if got := a.Plain(subject).NRGBAAt(9, 3); got != white {
		t.Errorf("a plain image's white became %v", got)
	}
}

func TestMissingAndOddArtStillGivesAnIcon(t *testing.T) {
	for name, picture := range map[string]*image.NRGBA{"missing": nil, "empty": {}} {
		a := Art{Image: func(space.ID) *image.NRGBA { return picture }}
		for i, icon := range []*image.NRGBA{
			a.Item(Item{Image: subject, Overlay: overlay, Type: 1 << 31, Effects: 1 << 31}), a.Spell(nil), a.Component(subject), a.Plain(subject),
		} {
			if icon.Rect.Dx() != Size {
				t.Errorf("%s art, icon %d: the bounds are %v", name, i, icon.Rect)
			}
			if icon.NRGBAAt(Size/2, Size/2) == icon.NRGBAAt(Size-1, Size-1) {
				t.Errorf("%s art, icon %d: it is blank", name, i)
			}
		}
	}
	dot := image.NewNRGBA(image.Rect(5, 5, 6, 6))
	dot.SetNRGBA(5, 5, rgb(0x77))
	if got := (Art{Image: func(space.ID) *image.NRGBA { return dot }}).Component(subject).NRGBAAt(Size-1, Size-1); got != rgb(0x77) {
		t.Errorf("an image of one pixel was stretched to %v", got)
	}
}
