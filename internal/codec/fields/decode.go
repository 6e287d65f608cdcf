package fields

import (
	"encoding"
	"encoding/base64"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Decode fills what target points at from JSON as [AppendJSON] writes it. Every field that is not optional must be
// there, and no other. Integers may also be strings: in decimal, with 0x, or an enum's name. Maps and interfaces
// cannot be read. The error is an *[Error] that names the field by its place in the JSON.
func Decode(n *Node, target any) error {
	v, s := open(reflect.ValueOf(target).Elem())
	path := make(Path, 0, 8)
	if n.Key != "" {
		path = append(path, step{name: n.Key})
	}
	return decode(n, v, s, path)
}

func faultAt(n *Node, path Path, format string, args ...any) error {
	return &Error{n.Line, strings.TrimPrefix(path.String()+": ", ": ") + fmt.Sprintf(format, args...)}
}

func (s *typeInfo) wants() NodeKind {
	switch s.kind {
	case kindBool:
		return Bool
	case kindInt, kindUint, kindFloat:
		return Number
	case kindString, kindText, kindBlob:
		return String
	case kindQuat, kindList, kindTable:
		return Array
	}
	return Object
}

func decode(n *Node, v reflect.Value, s *typeInfo, path Path) error {
	switch wanted := s.wants(); {
	case n.Kind == Null && (s.kind == kindPointer || v.Kind() == reflect.Slice):
		v.SetZero()
		return nil
	case s.kind == kindPointer:
		v.Set(reflect.New(v.Type().Elem()))
		return decode(n, v.Elem(), s.elem, path)
	case n.Kind != wanted && (wanted != Number || n.Kind != String):
		return faultAt(n, path, "this is %s; write %s", n.Kind, wanted)
	case s.kind == kindStruct:
		return decodeStruct(n, v, s, path)
	case wanted == Array:
		return decodeItems(n, v, s, path)
	}
	if err := decodeScalar(n.Text, v, s); err != nil {
		return faultAt(n, path, "%v", err)
	}
	return nil
}

func decodeStruct(n *Node, v reflect.Value, s *typeInfo, path Path) error {
	given := make([]bool, len(s.members))
	for i := range n.Items {
		item := &n.Items[i]
		at := slices.IndexFunc(s.members, func(m member) bool { return m.name == item.Key })
		if at < 0 {
			var names []string
			for _, m := range s.members {
				names = append(names, m.name)
			}
			return faultAt(item, path, "there is no field %.60q; the fields are %s", item.Key, strings.Join(names, ", "))
		}
		m := &s.members[at]
		if given[at] {
			return faultAt(item, path, "the field %q is given twice; keep one", m.name)
		}
		given[at] = true
		if err := decode(item, v.FieldByIndex(m.index), m.shape, append(path, step{name: m.name})); err != nil {
			return err
		}
	}
	for i, m := range s.members {
		if !given[i] && !m.optional {
			return faultAt(n, path, "the field %q is missing; add it", m.name)
		}
	}
	return nil
}

func decodeItems(n *Node, v reflect.Value, s *typeInfo, path Path) error {
	item, elem, length := v.Index, s.elem, len(n.Items)
	switch {
	case s.kind == kindQuat:
		parts := quatParts(v)
		item, elem, length = func(i int) reflect.Value { return parts[i] }, &typeInfo{kind: kindFloat}, len(parts)
	case v.Kind() == reflect.Array:
		length = v.Len()
	default:
		v.SetZero()
	}
	if len(n.Items) != length {
		return faultAt(n, path, "this has %d items; give exactly %d", len(n.Items), length)
	}
	for i := range n.Items {
		if v.Kind() == reflect.Slice {
			v.Grow(1)
			v.SetLen(i + 1)
		}
		if err := decode(&n.Items[i], item(i), elem, append(path, step{index: i})); err != nil {
			return err
		}
	}
	return nil
}

// settable is an enum that can be given by name.
type settable interface{ Set(name string) error }

func decodeScalar(text string, v reflect.Value, s *typeInfo) error {
	switch s.kind {
	case kindBool:
		v.SetBool(text == "true")
	case kindString:
		v.SetString(text)
	case kindInt, kindUint:
		if enum, ok := v.Addr().Interface().(settable); ok && strings.IndexFunc(text, unicode.IsLetter) == 0 {
			return enum.Set(text)
		}
		return decodeInteger(text, v)
	case kindFloat:
		return decodeFloat(text, v)
	case kindBlob:
		data, err := base64.StdEncoding.DecodeString(text)
		if err != nil {
			return fmt.Errorf("write the bytes in base64 (%w)", err)
		}
		v.SetBytes(append([]byte(nil), data...))
	default:
		if target, ok := v.Addr().Interface().(encoding.TextUnmarshaler); ok {
			return target.UnmarshalText([]byte(text))
		}
		return fmt.Errorf("a %v cannot be read from JSON", v.Type())
	}
	return nil
}

func decodeInteger(text string, v reflect.Value) error {
	digits, base, size := text, 10, v.Type().Bits()
	if rest, isHex := strings.CutPrefix(strings.ToLower(text), "0x"); isHex {
		digits, base = rest, 16
	} else if strings.ContainsAny(text, ".eE") { // some tools write every number as a float
		if f, err := strconv.ParseFloat(text, 64); err == nil && math.Abs(f) < maxExact {
			digits = strconv.FormatFloat(f, 'f', -1, 64)
		}
	}
	const advice = "%.40q does not fit; write a whole number from %d to %d"
	if v.CanInt() {
		n, err := strconv.ParseInt(digits, base, size)
		if err != nil {
			return fmt.Errorf(advice, text, int64(math.MinInt64)>>(64-size), int64(math.MaxInt64)>>(64-size))
		}
		v.SetInt(n)
		return nil
	}
	n, err := strconv.ParseUint(digits, base, size)
	if err != nil {
		return fmt.Errorf(advice, text, 0, uint64(math.MaxUint64)>>(64-size))
	}
	v.SetUint(n)
	return nil
}

func decodeFloat(text string, v reflect.Value) error {
	size := v.Type().Bits()
	payload, hasPayload := strings.CutPrefix(text, "NaN:0x")
	f, err := strconv.ParseFloat(text, size)
	bits := uint64(quietNaN64)
	switch {
	case hasPayload:
		bits, err = strconv.ParseUint(payload, 16, size)
	case !math.IsNaN(f) && err == nil:
		v.SetFloat(f)
		return nil
	case size == 32:
		bits = quietNaN32
	}
	if size == 32 {
		*(*uint32)(v.Addr().UnsafePointer()) = uint32(bits)
	} else {
		v.SetFloat(math.Float64frombits(bits))
	}
	if err != nil || !math.IsNaN(v.Float()) {
		return fmt.Errorf(`%.40q does not fit a %d-bit float; write a number, "Infinity", "-Infinity" or "NaN"`, text, size)
	}
	return nil
}

// Locate returns the deepest node on the way to the field that a [Change] names, in the JSON that filled v.
func Locate(n *Node, v any, path string) *Node {
	value, s := open(reflect.ValueOf(v))
	for path = "." + path; path != ""; {
		value, s = resolve(value, s)
		enter := func(label string) (entered bool) {
			rest, ok := strings.CutPrefix(path, label)
			if entered = ok && (rest == "" || rest[0] == '.' || rest[0] == '['); entered {
				path = rest
			}
			return entered
		}
		var next *Node
		if at := slices.IndexFunc(s.members, func(m member) bool { return enter("." + m.name) }); at >= 0 {
			m := s.members[at]
			next, value, s = n.Get(m.name), value.FieldByIndex(m.index), m.shape
		}
		for i := 0; next == nil && n.Kind == Array && s.elem != nil && i < min(value.Len(), len(n.Items)); i++ {
			if s.kind == kindList && enter(fmt.Sprintf("[%d]", i)) {
				next, value, s = &n.Items[i], value.Index(i), s.elem
			} else if s.kind == kindTable && enter("["+scalar(value.Index(i).Field(0), s.key())+"]") {
				next, value, s = n.Items[i].Get("value"), value.Index(i).Field(1), s.value()
			}
		}
		if next == nil {
			break
		}
		n = next
	}
	return n
}
