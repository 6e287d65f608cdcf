// Package fields prints, reads, searches and compares plain structs by reflection.
//
// Keys are the exported fields' names in snake case, and embedded structs are flattened. A slice of structs that have
// just a Key and a Value is a table. A field's tag may hold, separated by commas: "optional" (left out when zero, as
// nil pointers always are), "numbers" (bytes that are a list and not a blob), "name=x" and "-" (ignored).
package fields

import (
	"cmp"
	"encoding"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

type kind uint8

const (
	kindOther kind = iota // functions and channels, which have no value to show
	kindBool
	kindInt
	kindUint
	kindFloat
	kindString
	kindText // an encoding.TextMarshaler
	kindBlob
	kindQuat
	kindList
	kindTable
	kindStruct
	kindPointer
	kindMap
	kindAny
)

// typeInfo is what has been worked out about a type. It never changes once built.
type typeInfo struct {
	kind    kind
	named   bool   // has a String method
	vector  bool   // a short array of floats, which is treated as one value
	holds   uint32 // a bit for each kind that can occur within
	elem    *typeInfo
	members []member
}

type member struct {
	name     string
	index    []int
	optional bool
	shape    *typeInfo
}

// typeInfos memoises a pure function of the type, as encoding/json does.
var typeInfos sync.Map

func typeInfoOf(t reflect.Type) *typeInfo {
	if s, ok := typeInfos.Load(t); ok {
		return s.(*typeInfo)
	}
	built := typeInfoBuilder{}
	root := built.shape(t)
	for _, s := range built {
		s.holds = s.reach(map[*typeInfo]bool{})
	}
	typeInfos.Store(t, root)
	return root
}

// open returns an addressable value and its shape. Only through its address does a float32 keep a NaN's bits.
func open(v reflect.Value) (reflect.Value, *typeInfo) {
	if !v.IsValid() {
		return v, &typeInfo{}
	}
	if !v.CanAddr() && v.Kind() != reflect.Pointer {
		clone := reflect.New(v.Type()).Elem()
		clone.Set(v)
		v = clone
	}
	return v, typeInfoOf(v.Type())
}

func (s *typeInfo) reach(seen map[*typeInfo]bool) uint32 {
	if s == nil || seen[s] {
		return 0
	}
	seen[s] = true
	if s.kind == kindAny || s.kind == kindMap {
		return math.MaxUint32
	}
	bits := 1<<s.kind | s.elem.reach(seen)
	for _, m := range s.members {
		bits |= m.shape.reach(seen)
	}
	return bits
}

type typeInfoBuilder map[reflect.Type]*typeInfo

func (b typeInfoBuilder) shape(t reflect.Type) *typeInfo {
	if s := b[t]; s != nil {
		return s
	}
	s := &typeInfo{kind: kindOf(t), named: t.Implements(reflect.TypeFor[fmt.Stringer]())}
	b[t] = s
	switch s.kind {
	case kindList, kindTable, kindPointer:
		s.elem = b.shape(t.Elem())
		s.vector = t.Kind() == reflect.Array && t.Len() <= 4 && s.elem.kind == kindFloat
	case kindStruct:
		s.members = b.members(t, nil)
	}
	return s
}

func kindOf(t reflect.Type) kind {
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.Pointer:
		return kindPointer
	case t.Kind() == reflect.Interface:
		return kindAny
	case t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return kindText
	case t == reflect.TypeFor[mgl32.Quat](), t == reflect.TypeFor[mgl64.Quat]():
		return kindQuat
	case zero.CanInt():
		return kindInt
	case zero.CanUint():
		return kindUint
	case zero.CanFloat():
		return kindFloat
	}
	switch t.Kind() {
	case reflect.Bool:
		return kindBool
	case reflect.String:
		return kindString
	case reflect.Struct:
		return kindStruct
	case reflect.Map:
		return kindMap
	case reflect.Array:
		return kindList
	case reflect.Slice:
		e := t.Elem()
		if e == reflect.TypeFor[byte]() {
			return kindBlob
		}
		if e.Kind() == reflect.Struct && e.NumField() == 2 && e.Field(0).Name == "Key" && e.Field(1).Name == "Value" {
			return kindTable
		}
		return kindList
	}
	return kindOther
}

func (b typeInfoBuilder) members(t reflect.Type, outer []int) []member {
	var members []member
	for i := range t.NumField() {
		f, index := t.Field(i), append(slices.Clone(outer), i)
		if f.Tag.Get("field") == "-" {
			continue
		}
		if f.Anonymous && kindOf(f.Type) == kindStruct {
			members = append(members, b.members(f.Type, index)...)
			continue
		}
		if !f.IsExported() {
			continue
		}
		m := member{SnakeCase(f.Name), index, f.Type.Kind() == reflect.Pointer, b.shape(f.Type)}
		for option := range strings.SplitSeq(f.Tag.Get("field"), ",") {
			if name, ok := strings.CutPrefix(option, "name="); ok {
				m.name = name
			}
			m.optional = m.optional || option == "optional"
			if option == "numbers" {
				m.shape = &typeInfo{kind: kindList, elem: b.shape(f.Type.Elem())}
			}
		}
		members = append(members, m)
	}
	return members
}

// SnakeCase returns the key for a Go name. It keeps initialisms whole, plural ones too: PosUVIndices is pos_uv_indices
// and VertexIDs is vertex_ids.
func SnakeCase(name string) string {
	upper := func(i int) bool { return i >= len(name) || name[i] >= 'A' && name[i] <= 'Z' }
	var out []byte
	for i := range len(name) {
		if i > 0 && upper(i) {
			plural := i+1 < len(name) && name[i+1] == 's' && upper(i+2)
			if !upper(i-1) || !upper(i+1) && !plural && name[i+1] > '9' {
				out = append(out, '_')
			}
		}
		out = append(out, name[i])
	}
	return strings.ToLower(string(out))
}

// absent reports whether a member is left out. A negative zero is a value, which reflect's IsZero would lose.
func (m *member) absent(v reflect.Value) bool { return m.optional && isZero(v, m.shape) }

func isZero(v reflect.Value, s *typeInfo) bool {
	switch {
	case v.Kind() == reflect.Slice:
		return v.Len() == 0
	case !v.IsZero():
		return false
	case s.kind == kindFloat:
		return floatBits(v) == 0
	case s.kind == kindQuat:
		parts := quatParts(v)
		return !slices.ContainsFunc(parts[:], func(part reflect.Value) bool { return floatBits(part) != 0 })
	case s.kind == kindList:
		for i := range v.Len() {
			if !isZero(v.Index(i), s.elem) {
				return false
			}
		}
	}
	return !slices.ContainsFunc(s.members, func(m member) bool { return !isZero(v.FieldByIndex(m.index), m.shape) })
}

func quatParts(q reflect.Value) [4]reflect.Value {
	v := q.Field(1)
	return [4]reflect.Value{q.Field(0), v.Index(0), v.Index(1), v.Index(2)}
}

func floatBits(v reflect.Value) uint64 {
	if v.Kind() == reflect.Float32 {
		return uint64(*(*uint32)(v.Addr().UnsafePointer()))
	}
	return math.Float64bits(v.Float())
}

func marshalText(v reflect.Value) string {
	text, err := v.Addr().Interface().(encoding.TextMarshaler).MarshalText()
	if err != nil {
		return err.Error()
	}
	return string(text)
}

// asTable turns a map into a table in order of key.
func asTable(m reflect.Value) (reflect.Value, *typeInfo) {
	keys := m.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int {
		switch {
		case a.CanInt():
			return cmp.Compare(a.Int(), b.Int())
		case a.CanUint():
			return cmp.Compare(a.Uint(), b.Uint())
		}
		return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b))
	})
	entry := reflect.StructOf([]reflect.StructField{{Name: "Key", Type: m.Type().Key()}, {Name: "Value", Type: m.Type().Elem()}})
	table := reflect.MakeSlice(reflect.SliceOf(entry), len(keys), len(keys))
	for i, key := range keys {
		table.Index(i).Field(0).Set(key)
		table.Index(i).Field(1).Set(m.MapIndex(key))
	}
	return open(table)
}

// resolve looks through pointers, interfaces and maps. A nil comes back as kindOther.
func resolve(v reflect.Value, s *typeInfo) (reflect.Value, *typeInfo) {
	switch {
	case s.kind == kindMap:
		return asTable(v)
	case s.kind == kindAny, s.kind == kindPointer && v.IsNil():
		return resolve(open(v.Elem()))
	case s.kind == kindPointer:
		return resolve(v.Elem(), s.elem)
	}
	return v, s
}

func (s *typeInfo) key() *typeInfo   { return s.elem.members[0].shape }
func (s *typeInfo) value() *typeInfo { return s.elem.members[1].shape }
