package ui

import "testing"

func TestTheUpperHalfOfWindows1252HasGlyphs(t *testing.T) {
	f := newForm(t, 1).Font
	for r, code := range map[rune]byte{'\u2019': 0x92, '\u00E9': 0xE9, '\x1b': '?', '\u009D': '?'} {
		if g := f.glyph(r); g != &f.glyphs[code] || g.box.Empty() {
			t.Errorf("%q is drawn as %+v", r, g)
		}
	}
}
