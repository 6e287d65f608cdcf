package fields

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

const (
	lineWidth      = 100
	foldedItems    = 4  // of a list whose items take a line or more each
	foldedScalars  = 16 // of a list of numbers, ids or texts
	foldedBranches = 1  // levels of a tree below its root
	blobRow        = 32
)

// Text returns a value as indented lines for people to read, with the names of enums and flags. Long lists, trees
// and blobs are folded unless full is set; folded reports whether any was.
func Text(v any, full bool) (lines []string, folded bool) {
	p := printer{full: full}
	value, s := resolve(open(reflect.ValueOf(v)))
	if s.kind == kindStruct {
		p.members("", value, s)
	} else {
		p.item("", "value", value, s)
	}
	return p.lines, p.folded
}

type printer struct {
	full, folded bool
	lines        []string
	within       []*typeInfo // the structs that enclose the current line
}

func (p *printer) members(indent string, v reflect.Value, s *typeInfo) {
	for _, m := range s.members {
		if field := v.FieldByIndex(m.index); !m.absent(field) {
			p.item(indent, m.name, field, m.shape)
		}
	}
}

func (p *printer) item(indent, label string, v reflect.Value, s *typeInfo) {
	v, s = resolve(v, s)
	head, inner := indent+label+":", indent+"  "
	text, fits := inline(nil, v, s, lineWidth-len(head))
	switch {
	case s.kind == kindBlob && v.Len() > 0:
		p.lines, p.folded = append(p.lines, head+" "+string(text)), p.folded || !p.full
		if p.full {
			for row := range slices.Chunk(v.Bytes(), blobRow) {
				p.lines = append(p.lines, inner+hex.EncodeToString(row))
			}
		}
	case fits || s.isScalar():
		p.lines = append(p.lines, head+" "+string(text))
	case s.kind == kindStruct && !p.full && p.levelsOf(s) > foldedBranches:
		p.lines, p.folded = append(p.lines, head+" ..."), true
	case s.kind == kindStruct:
		p.lines, p.within = append(p.lines, head), append(p.within, s)
		p.members(inner, v, s)
		p.within = p.within[:len(p.within)-1]
	default:
		p.lines = append(p.lines, fmt.Sprintf("%s (%d)", head, v.Len()))
		p.items(inner, v, s)
	}
}

func (p *printer) levelsOf(s *typeInfo) (levels int) {
	for _, outer := range p.within {
		if outer == s {
			levels++
		}
	}
	return levels
}

func (p *printer) items(indent string, v reflect.Value, s *typeInfo) {
	shown, wrapped := v.Len(), s.elem.isScalar()
	if !p.full && wrapped {
		shown = min(shown, foldedScalars)
	} else if !p.full {
		shown = min(shown, foldedItems)
	}
	for i := range shown {
		item := v.Index(i)
		switch {
		case s.kind == kindTable:
			p.item(indent, "["+scalar(item.Field(0), s.key())+"]", item.Field(1), s.value())
		case !wrapped:
			p.item(indent, fmt.Sprintf("[%d]", i), item, s.elem)
		default:
			if last, text := &p.lines[len(p.lines)-1], scalar(item, s.elem); i > 0 && len(*last)+len(text) < lineWidth {
				*last += ", " + text
			} else {
				p.lines = append(p.lines, fmt.Sprintf("%s[%d]: %s", indent, i, text))
			}
		}
	}
	if shown < v.Len() {
		p.lines, p.folded = append(p.lines, fmt.Sprintf("%s... %d more", indent, v.Len()-shown)), true
	}
}

func (s *typeInfo) isScalar() bool { return s.kind <= kindQuat || s.vector }

func scalar(v reflect.Value, s *typeInfo) string {
	switch {
	case s.kind == kindOther:
		return None
	case s.kind == kindBlob:
		sum := sha256.Sum256(v.Bytes())
		return fmt.Sprintf("%d bytes (sha256 %x)", v.Len(), sum[:6])
	case s.named && (s.kind == kindInt || s.kind == kindUint):
		return strings.Trim(string(appendString(nil, v.Interface().(fmt.Stringer).String())), `"`)
	}
	text := string(appendJSON(nil, v, s))
	if s.kind == kindString {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, `"`, ""), ",", ", ")
}

// inline appends a value on one line, and gives up once the line is longer than the limit.
func inline(dst []byte, v reflect.Value, s *typeInfo, limit int) (text []byte, fits bool) {
	if v, s = resolve(v, s); s.isScalar() {
		dst = append(dst, scalar(v, s)...)
		return dst, len(dst) <= limit
	}
	separator := ""
	part := func(label string, v reflect.Value, s *typeInfo) bool {
		dst, fits = inline(append(append(dst, separator...), label...), v, s, limit)
		separator = ", "
		return fits
	}
	if len(dst) > limit {
		return dst, false
	}
	if s.kind == kindStruct {
		dst = append(dst, '{')
		for _, m := range s.members {
			if field := v.FieldByIndex(m.index); !m.absent(field) && !part(m.name+": ", field, m.shape) {
				return dst, false
			}
		}
		return append(dst, '}'), true
	}
	dst = append(dst, '[')
	for i := range v.Len() {
		label, item, itemShape := "", v.Index(i), s.elem
		if s.kind == kindTable {
			label, item, itemShape = scalar(item.Field(0), s.key())+": ", item.Field(1), s.value()
		}
		if !part(label, item, itemShape) {
			return dst, false
		}
	}
	return append(dst, ']'), true
}

// brief is the start of a value, for a Change.
func brief(v reflect.Value, s *typeInfo) string {
	text, fits := inline(nil, v, s, lineWidth)
	if !fits && !s.isScalar() {
		return strings.ToValidUTF8(string(text[:min(len(text), lineWidth)]), "") + "..."
	}
	return string(text)
}
