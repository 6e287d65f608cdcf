package wire

import (
	"math"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// text codes a 16-bit length and Windows-1252 bytes, padded so that together they fill whole words.
func text(c *coder, v *string) {
	size := uint16(c.fit(utf8.RuneCountInString(*v), math.MaxUint16))
	u16(c, &size)
	if c.writing {
		for _, r := range *v {
			c.data = append(c.data, textByte(r))
		}
	} else {
		var s strings.Builder
		raw := c.take(int(size))
		s.Grow(len(raw))
		for _, b := range raw {
			s.WriteRune(textRune(b))
		}
		*v = s.String()
	}
	c.pad(-(2 + int(size)) & 3)
}

// textRune gives the five bytes that Windows-1252 leaves out the control characters of their numbers, as Windows does.
func textRune(b byte) rune {
	if r := charmap.Windows1252.DecodeByte(b); r != utf8.RuneError {
		return r
	}
	return rune(b)
}

func textByte(r rune) byte {
	if r <= math.MaxUint8 && textRune(byte(r)) == r {
		return byte(r)
	}
	if b, ok := charmap.Windows1252.EncodeRune(r); ok && r != utf8.RuneError {
		return b
	}
	return '?'
}
