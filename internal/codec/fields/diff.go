package fields

import (
	"bytes"
	"reflect"
	"strings"
)

// None stands in a Change for the side on which there is no such item.
const None = "(none)"

// Change is one field that differs.
type Change struct {
	Path string `json:"path"`
	Old  string `json:"old"`
	New  string `json:"new"`
}

func (c Change) String() string {
	return strings.TrimPrefix(c.Path+": ", ": ") + c.Old + " -> " + c.New
}

// Diff lists the differences between two values, in the order of their fields. Lists are matched by index and
// tables by key, floats are compared by their bits, and a nil list equals an empty one.
func Diff(before, after any) []Change {
	var d differ
	a, shapeA := open(reflect.ValueOf(before))
	b, shapeB := open(reflect.ValueOf(after))
	d.compare(a, b, shapeA, shapeB, make(Path, 0, 8))
	return d.changes
}

type differ struct{ changes []Change }

func (d *differ) add(path Path, before, after string) {
	d.changes = append(d.changes, Change{path.String(), before, after})
}

func (d *differ) compare(a, b reflect.Value, s, shapeB *typeInfo, path Path) {
	a, s = resolve(a, s)
	b, shapeB = resolve(b, shapeB)
	switch {
	case s.kind == kindOther && shapeB.kind == kindOther:
	case s.kind == kindOther || shapeB.kind == kindOther || a.Type() != b.Type():
		d.add(path, brief(a, s), brief(b, shapeB))
	case s.kind == kindStruct:
		for _, m := range s.members {
			d.compare(a.FieldByIndex(m.index), b.FieldByIndex(m.index), m.shape, m.shape, append(path, step{name: m.name}))
		}
	case s.kind == kindTable:
		d.compareTables(a, b, s, path)
	case s.kind == kindList && !s.vector:
		for i := range max(a.Len(), b.Len()) {
			path := append(path, step{index: i})
			switch {
			case i >= a.Len():
				d.add(path, None, brief(b.Index(i), s.elem))
			case i >= b.Len():
				d.add(path, brief(a.Index(i), s.elem), None)
			default:
				d.compare(a.Index(i), b.Index(i), s.elem, s.elem, path)
			}
		}
	case !sameScalar(a, b, s):
		d.add(path, scalar(a, s), scalar(b, s))
	}
}

func sameScalar(a, b reflect.Value, s *typeInfo) bool {
	switch {
	case s.kind == kindBlob:
		return bytes.Equal(a.Bytes(), b.Bytes())
	case s.kind == kindFloat:
		return floatBits(a) == floatBits(b)
	case s.vector:
		for i := range a.Len() {
			if floatBits(a.Index(i)) != floatBits(b.Index(i)) {
				return false
			}
		}
		return true
	case s.kind == kindQuat, a.Kind() == reflect.Struct, !a.Comparable():
		return bytes.Equal(appendJSON(nil, a, s), appendJSON(nil, b, s))
	}
	return a.Equal(b)
}

// compareTables pairs the nth entry under a key with the nth under the same key, since keys may repeat.
func (d *differ) compareTables(a, b reflect.Value, s *typeInfo, path Path) {
	keyOf := func(entry reflect.Value) string { return string(appendJSON(nil, entry.Field(0), s.key())) }
	waiting := make(map[string][]int, b.Len())
	for i := range b.Len() {
		key := keyOf(b.Index(i))
		waiting[key] = append(waiting[key], i)
	}
	matched := make([]bool, b.Len())
	last, reordered := -1, false
	for i := range a.Len() {
		entry := a.Index(i)
		key, path := keyOf(entry), append(path, step{key: entry.Field(0)})
		if len(waiting[key]) == 0 {
			d.add(path, brief(entry.Field(1), s.value()), None)
			continue
		}
		j := waiting[key][0]
		waiting[key], matched[j] = waiting[key][1:], true
		last, reordered = j, reordered || j < last
		d.compare(entry.Field(1), b.Index(j).Field(1), s.value(), s.value(), path)
	}
	for j, isMatched := range matched {
		entry := b.Index(j)
		if !isMatched {
			d.add(append(path, step{key: entry.Field(0)}), None, brief(entry.Field(1), s.value()))
		}
	}
	if reordered {
		d.add(path, "(one order)", "(another order)")
	}
}
