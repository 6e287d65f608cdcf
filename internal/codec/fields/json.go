package fields

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	quietNaN32 = 0x7FC00000
	quietNaN64 = 0x7FF8000000000000
	// maxExact is the largest integer that survives a JSON reader which keeps numbers as doubles.
	maxExact = 1 << 53
)

// AppendJSON appends a value as one line of JSON, without a newline. [Decode] reads it back bit for bit.
//
// Blobs are base64, tables and maps are arrays of {key, value}, and quaternions are [w, x, y, z]. What a JSON number
// cannot hold is a string: "Infinity", "-Infinity", "NaN", "NaN:0xFFC00001" and integers beyond 2^53.
func AppendJSON(dst []byte, v any) []byte {
	value, s := open(reflect.ValueOf(v))
	return appendJSON(dst, value, s)
}

func appendJSON(dst []byte, v reflect.Value, s *typeInfo) []byte {
	switch v, s = resolve(v, s); s.kind {
	case kindBool:
		return strconv.AppendBool(dst, v.Bool())
	case kindInt:
		if n := v.Int(); n > maxExact || n < -maxExact {
			return fmt.Appendf(dst, `"%d"`, n)
		}
		return strconv.AppendInt(dst, v.Int(), 10)
	case kindUint:
		if v.Uint() > maxExact {
			return fmt.Appendf(dst, `"%d"`, v.Uint())
		}
		return strconv.AppendUint(dst, v.Uint(), 10)
	case kindFloat:
		return appendFloat(dst, v)
	case kindString:
		return appendString(dst, v.String())
	case kindText:
		return appendString(dst, marshalText(v))
	case kindBlob:
		return append(base64.StdEncoding.AppendEncode(append(dst, '"'), v.Bytes()), '"')
	case kindQuat:
		dst = append(dst, '[')
		for _, part := range quatParts(v) {
			dst = append(appendFloat(dst, part), ',')
		}
		return closeWith(dst, ']')
	case kindList, kindTable:
		dst = append(dst, '[')
		for i := range v.Len() {
			dst = append(appendJSON(dst, v.Index(i), s.elem), ',')
		}
		return closeWith(dst, ']')
	case kindStruct:
		dst = append(dst, '{')
		for i := range s.members {
			m := &s.members[i]
			if field := v.FieldByIndex(m.index); !m.absent(field) {
				dst = append(append(append(dst, '"'), m.name...), '"', ':')
				dst = append(appendJSON(dst, field, m.shape), ',')
			}
		}
		return closeWith(dst, '}')
	}
	return append(dst, "null"...)
}

func closeWith(dst []byte, bracket byte) []byte {
	return append(bytes.TrimSuffix(dst, []byte{','}), bracket)
}

func appendFloat(dst []byte, v reflect.Value) []byte {
	f, size := v.Float(), v.Type().Bits()
	switch magnitude := math.Abs(f); {
	case math.IsNaN(f):
		if bits := floatBits(v); bits != quietNaN32 && bits != quietNaN64 {
			return fmt.Appendf(dst, `"NaN:0x%X"`, bits)
		}
		return append(dst, `"NaN"`...)
	case math.IsInf(f, 1):
		return append(dst, `"Infinity"`...)
	case math.IsInf(f, -1):
		return append(dst, `"-Infinity"`...)
	case f == 0 && math.Signbit(f):
		return append(dst, "-0.0"...) // some readers take -0 for the integer 0
	case f != 0 && (magnitude < 1e-6 || magnitude >= 1e15):
		return strconv.AppendFloat(dst, f, 'e', -1, size)
	}
	return strconv.AppendFloat(dst, f, 'f', -1, size)
}

// appendString also escapes what could steer a terminal, and writes WTF-8's lone surrogates as their escapes.
func appendString(dst []byte, text string) []byte {
	dst = append(dst, '"')
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if size == 1 && len(text) >= 3 && text[0] == 0xED && text[1]&0xE0 == 0xA0 && text[2]&0xC0 == 0x80 {
			r, size = 0xD000|rune(text[1]&0x3F)<<6|rune(text[2]&0x3F), 3
		}
		switch {
		case r == '"' || r == '\\':
			dst = append(dst, '\\', byte(r))
		case r == '\n':
			dst = append(dst, `\n`...)
		case unicode.IsControl(r), r > 0xFF && (utf16.IsSurrogate(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)):
			dst = fmt.Appendf(dst, `\u%04x`, r)
		default:
			dst = utf8.AppendRune(dst, r)
		}
		text = text[size:]
	}
	return append(dst, '"')
}
