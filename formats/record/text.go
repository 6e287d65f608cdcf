package record

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// The five bytes that Windows-1252 leaves undefined stand for the control characters of the same number, as they do
// on Windows, so every byte string has a text and returns from it.

func decode1252(b []byte) string {
	text := make([]byte, 0, len(b))
	for _, char := range b {
		r := charmap.Windows1252.DecodeByte(char)
		if r == utf8.RuneError {
			r = rune(char)
		}
		text = utf8.AppendRune(text, r)
	}
	return string(text)
}

func (c *coder) encode1252(text string) []byte {
	b := make([]byte, 0, len(text))
	for _, r := range text {
		char, ok := charmap.Windows1252.EncodeRune(r)
		if !ok && r < 0x100 && charmap.Windows1252.DecodeByte(byte(r)) == utf8.RuneError {
			char, ok = byte(r), true
		}
		if !ok {
			c.fail(ErrCorrupt, "the text %q has the character %q, which Windows-1252 lacks", text, r)
		}
		b = append(b, char)
	}
	return b
}

// narrowText codes Windows-1252 text after its length, with each byte's halves swapped if it is obfuscated.
func (c *coder) narrowText(text *string, length func(int) int, obfuscated bool) {
	var b []byte
	swap := func() {
		for i := 0; obfuscated && i < len(b); i++ {
			b[i] = bits.RotateLeft8(b[i], 4)
		}
	}
	if c.writing {
		b = c.encode1252(*text)
		swap()
	}
	n := length(len(b))
	c.spendOnText(n)
	c.bytes(&b, n)
	if !c.writing {
		swap()
		*text = decode1252(b)
	}
}

// spendOnText counts characters at the three bytes of UTF-8 that each may take. A length that the record cannot back
// is left to be reported as damage.
func (c *coder) spendOnText(characters int) {
	if characters <= c.left() {
		c.spend(characters, 3)
	}
}

// paddedLength is 16 bits, or FFFF and then 32.
func (c *coder) paddedLength(n int) int {
	const escape = 0xFFFF
	short := min(n, escape)
	if c.site(QuirkWidth) == 6 {
		short = escape
	}
	if short = c.count(2, short); short != escape {
		return short
	}
	n = c.count(4, n)
	c.noteQuirk(n < escape, QuirkWidth, 6)
	return n
}

func (c *coder) paddedText(text *string) {
	c.narrowText(text, c.paddedLength, false)
	c.align()
}

func (c *coder) obfuscatedText(text *string) {
	c.narrowText(text, func(n int) int { return c.count(2, n) }, true)
	c.align()
}

func (c *coder) shortText(text *string) { c.narrowText(text, c.compressed, false) }

// wideText codes UTF-16. Half a surrogate pair is kept as the three bytes that UTF-8 would give its number.
func (c *coder) wideText(text *string) {
	if c.writing {
		units := toUTF16(*text)
		shortList(c, &units, u16)
		return
	}
	n := c.compressed(0)
	c.spendOnText(n)
	b := c.take(2 * n)
	out := make([]byte, 0, len(b)/2)
	for ; len(b) > 0; b = b[2:] {
		r := rune(binary.LittleEndian.Uint16(b))
		if len(b) >= 4 {
			if pair := utf16.DecodeRune(r, rune(binary.LittleEndian.Uint16(b[2:]))); pair != utf8.RuneError {
				r, b = pair, b[2:]
			}
		}
		if utf16.IsSurrogate(r) {
			out = append(out, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
		} else {
			out = utf8.AppendRune(out, r)
		}
	}
	*text = string(out)
}

func toUTF16(text string) []uint16 {
	units := make([]uint16, 0, len(text))
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if size == 1 && len(text) >= 3 && text[0] == 0xED {
			units, size = append(units, 0xD000|uint16(text[1]&0x3F)<<6|uint16(text[2]&0x3F)), 3
		} else {
			units = utf16.AppendRune(units, r)
		}
		text = text[size:]
	}
	return units
}

func (c *coder) wideTexts(texts ...*string) {
	for _, text := range texts {
		c.wideText(text)
	}
}
