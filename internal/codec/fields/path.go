package fields

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Path leads from a value to a part of it. It is valid only during the call that receives it.
type Path []step

// step is a member's name, a table's key or a list's index.
type step struct {
	name  string
	key   reflect.Value
	index int
}

// String writes the path as in spells.entries[12].name, where a table's brackets hold the key.
func (p Path) String() string {
	var out []byte
	for _, s := range p {
		switch {
		case s.name != "":
			out = append(append(out, '.'), s.name...)
		case s.key.IsValid():
			out = fmt.Appendf(out, "[%s]", scalar(open(s.key)))
		default:
			out = fmt.Appendf(out, "[%d]", s.index)
		}
	}
	return strings.TrimPrefix(string(out), ".")
}

// Visit calls found for each T within v, in order. T is a string type or an encoding.TextMarshaler.
func Visit[T any](v any, found func(path Path, value T)) {
	target := reflect.TypeFor[T]()
	wanted := typeInfoOf(target).kind
	var walk func(reflect.Value, *typeInfo, Path)
	walk = func(v reflect.Value, s *typeInfo, path Path) {
		switch v, s = resolve(v, s); {
		case s.holds&(1<<wanted) == 0:
		case s.kind == wanted:
			if v.Type() == target {
				found(path, *v.Addr().Interface().(*T))
			}
		case s.kind == kindList:
			for i := range v.Len() {
				walk(v.Index(i), s.elem, append(path, step{index: i}))
			}
		case s.kind == kindTable:
			for i := range v.Len() {
				key := v.Index(i).Field(0)
				walk(key, s.key(), append(path, step{key: key}))
				walk(v.Index(i).Field(1), s.value(), append(path, step{key: key}))
			}
		default:
			for i := range s.members {
				if m := &s.members[i]; m.shape.holds&(1<<wanted) != 0 {
					walk(v.FieldByIndex(m.index), m.shape, append(path, step{name: m.name}))
				}
			}
		}
	}
	value, s := open(reflect.ValueOf(v))
	walk(value, s, make(Path, 0, 6))
}

// MayHold reports whether a value of v's type can have a T within it.
func MayHold[T any](v any) bool {
	seen := map[reflect.Type]bool{}
	var search func(reflect.Type) bool
	search = func(t reflect.Type) bool {
		if seen[t] {
			return false
		}
		seen[t] = true
		switch s := typeInfoOf(t); {
		case t == reflect.TypeFor[T](), s.kind == kindAny, s.kind == kindMap:
			return true
		case s.elem != nil:
			return search(t.Elem())
		default:
			return slices.ContainsFunc(s.members, func(m member) bool { return search(t.FieldByIndex(m.index).Type) })
		}
	}
	return search(reflect.TypeOf(v))
}
