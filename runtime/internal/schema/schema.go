// Package schema derives the names and types that scripts see from Go structs, and converts values both ways.
//
// A field's name is its Go name in snake case, and embedded structs are flattened. Its tags are:
//
//	api:"NAME,FLAG..."  another name, or - to hide it; the flags are optional, option, omitempty and apart
//	help:"..."          what it means
//	oneof:"a b c"       words for the integers from 1
package schema

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/fields"
)

// Field is one exported field of a struct.
type Field struct {
	Name, Help string
	Type       reflect.Type
	Index      []int
	// An argument that is Optional may be left out. An Option is optional, and in Lua goes by name in a last table.
	Optional, Option bool
	OmitEmpty        bool // JSON leaves it out when it is zero
	Apart            bool // Lua returns it as a value of its own
	OneOf            []string
}

var fieldsByType sync.Map

// FieldsOf returns a struct's fields in their order. The result is shared, and must not be changed.
func FieldsOf(t reflect.Type) []Field {
	if known, found := fieldsByType.Load(t); found {
		return known.([]Field)
	}
	var all []Field
	for f := range t.Fields() {
		name, flags, _ := strings.Cut(f.Tag.Get("api"), ",")
		has := func(flag string) bool { return slices.Contains(strings.Split(flags, ","), flag) }
		switch {
		case !f.IsExported() || name == "-":
		case f.Anonymous:
			for _, inner := range FieldsOf(f.Type) {
				inner.Index = slices.Concat(f.Index, inner.Index)
				all = append(all, inner)
			}
		default:
			all = append(all, Field{
				Name: cmp.Or(name, fields.SnakeCase(f.Name)), Help: f.Tag.Get("help"), Type: f.Type, Index: f.Index,
				Optional: has("optional") || has("option"), Option: has("option"), OmitEmpty: has("omitempty"), Apart: has("apart"),
				OneOf: strings.Fields(f.Tag.Get("oneof")),
			})
		}
	}
	fieldsByType.Store(t, all)
	return all
}

// Kind is how scripts see a Go type.
type Kind string

// The kinds.
const (
	Boolean  Kind = "boolean"
	Integer  Kind = "integer"
	Number   Kind = "number"
	Seconds  Kind = "seconds"
	Text     Kind = "text"
	ID       Kind = "id" // of an object
	Position Kind = "position"
	List     Kind = "list"
	Record   Kind = "record"
)

// KindOf returns the kind of a type, or of what it points to.
func KindOf(t reflect.Type) Kind {
	switch t {
	case reflect.TypeFor[space.Position](), reflect.TypeFor[space.Place]():
		return Position
	case reflect.TypeFor[wire.ObjectID]():
		return ID
	case reflect.TypeFor[time.Duration]():
		return Seconds
	case reflect.TypeFor[error](), reflect.TypeFor[space.Landblock](), reflect.TypeFor[space.CellID](), reflect.TypeFor[space.ID]():
		return Text
	}
	switch t.Kind() {
	case reflect.Pointer:
		return KindOf(t.Elem())
	case reflect.Bool:
		return Boolean
	case reflect.String:
		return Text
	case reflect.Float32, reflect.Float64:
		return Number
	case reflect.Slice, reflect.Array:
		return List
	case reflect.Struct:
		return Record
	default:
		return Integer
	}
}

// Indirect follows a pointer, and returns false for one that is nil, as for no error.
func Indirect(v reflect.Value) (reflect.Value, bool) {
	switch {
	case !v.IsValid():
		return v, false
	case v.Kind() == reflect.Pointer:
		return v.Elem(), !v.IsNil()
	case v.Kind() == reflect.Interface:
		return v, !v.IsNil()
	}
	return v, true
}

// TextOf returns a value of the kind Text or ID.
func TextOf(v reflect.Value) string {
	if v.Kind() == reflect.String {
		return v.String()
	}
	return fmt.Sprint(v.Interface())
}
