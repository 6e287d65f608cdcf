package bulk

import (
	"strings"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/rng"
)

// The first ids of what the language dat holds.
const (
	firstLayout      space.ID = 0x21000000
	firstStringTable space.ID = record.TitleStringsID + 1 // the island has the first
	languageInfoID   space.ID = 0x41000000
	firstFont        space.ID = 0x40000000
)

func (f *Filler) addInterface() {
	f.write("fonts", dat.Portal, idRange{firstFont, f.scaled(49)}, func(rnd *rng.Rand, _ int) record.Record {
		font := &record.Font{
			MaxCharHeight: 1, MaxCharWidth: 1, BaselineOffset: 1,
			ForegroundSurfaceDataID: f.glyphSheets.pick(rnd), BackgroundSurfaceDataID: f.glyphSheets.pick(rnd),
		}
		// A pixel each keeps the glyphs within even the smallest sheet.
		for letter := uint16(' '); letter <= '~'; letter++ {
			font.CharDescs = append(font.CharDescs, record.Glyph{
				Unicode: letter, OffsetX: letter % 16, OffsetY: letter / 16, Width: 1, Height: 1, HorizontalOffsetAfter: int8(rnd.Below(3)),
			})
		}
		return font
	})
	f.write("layouts", dat.Local, idRange{firstLayout, f.scaled(101)}, func(rnd *rng.Rand, _ int) record.Record {
		return &record.LayoutDesc{Width: 800, Height: 600, Elements: f.elements(rnd, 2)}
	})
	f.write("string tables", dat.Local, idRange{firstStringTable, f.scaled(15) - 1}, func(rnd *rng.Rand, _ int) record.Record {
		const english = 1
		words := strings.Fields("the a your old lost bright iron sword road tower sea opens falls waits beyond under north of and")
		table := &record.StringTable{Language: english}
		for key := range uint32(100 + rnd.Below(200)) {
			sentence := make([]string, 4+rnd.Below(16))
			for i := range sentence {
				sentence[i] = rng.Pick(rnd, words)
			}
			table.Strings.Entries = append(table.Strings.Entries, record.Entry[uint32, record.TableString]{
				Key: key + 1, Value: record.TableString{Strings: []string{strings.Join(sentence, " ")}},
			})
		}
		return table
	})
	f.lib.Put(dat.Local, &record.LanguageInfo{
		Header: record.Header{ID: languageInfoID}, Version: 1, Base: 10, NumDecimalDigits: 2, LeadingZero: true, GroupingSize: 3,
		Numerals: "0123456789", DecimalSeparator: ".", GroupingSeparator: ",", IsOneSingular: true,
	})
}

// elements returns a tree of pictures that is so many levels deep.
func (f *Filler) elements(rnd *rng.Rand, levels int) (table record.Table[uint32, record.Element]) {
	if levels == 0 {
		return table
	}
	for order := range uint32(3 + rnd.Below(7)) {
		e := record.Element{
			StateDesc: record.StateDesc{
				IncorporationFlags: record.ElementHasX | record.ElementHasY | record.ElementHasWidth | record.ElementHasHeight,
				Media:              []record.Media{{Type: record.MediaImage, File: f.icons.pick(rnd), DrawMode: 1}},
			},
			ReadOrder: order, ElementID: uint32(levels)<<8 | order, X: uint32(rnd.Below(768)), Y: uint32(rnd.Below(568)), Width: 32, Height: 32,
			Children: f.elements(rnd, levels-1),
		}
		table.Entries = append(table.Entries, record.Entry[uint32, record.Element]{Key: e.ElementID, Value: e})
	}
	return table
}
