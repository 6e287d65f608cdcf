package client

import (
	"go/token"
	"reflect"

	"github.com/derethkit/derethkit/internal/codec/fields"
	"github.com/derethkit/derethkit/runtime/internal/schema"
)

// Field describes a value of an event, an argument, or a query's answer, as Lua sees it.
type Field struct {
	Name string `json:"name,omitempty"`
	// Type is boolean, integer, number, seconds, text, id, position, list or record.
	Type  string   `json:"type"`
	Help  string   `json:"help,omitempty"`
	OneOf []string `json:"one_of,omitempty"`
	// An argument that is Optional may be left out. An Option is optional, and in Lua goes by name in a last table.
	Optional bool `json:"optional,omitempty"`
	Option   bool `json:"option,omitempty"`
	Default  any  `json:"default,omitempty"`

	Record string  `json:"record,omitempty"` // a record's name, if it has one
	Fields []Field `json:"fields,omitempty"` // of a record
	Items  *Field  `json:"items,omitempty"`  // of a list
}

// Fields describes an event's values, or the arguments of an action or a query.
func (e Entry) Fields() []Field { return describeFields(reflect.ValueOf(e.Value)) }

// Answer describes what a query returns, or is nil.
func (e Entry) Answer() *Field {
	if e.Kind != QueryEntry {
		return nil
	}
	return new(describeType(reflect.TypeOf(e.Result)))
}

func describeFields(record reflect.Value) []Field {
	described := []Field{}
	for _, f := range schema.FieldsOf(record.Type()) {
		d := describeType(f.Type)
		d.Name, d.Help, d.Optional, d.Option = f.Name, f.Help, f.Optional, f.Option
		value := record.FieldByIndex(f.Index)
		if !value.IsZero() {
			d.Default = value.Interface()
		}
		if len(f.OneOf) > 0 {
			d.Type, d.OneOf = string(schema.Text), f.OneOf
		}
		if len(f.OneOf) > 0 && !value.IsZero() {
			d.Default = f.OneOf[value.Convert(reflect.TypeFor[int]()).Int()-1]
		}
		described = append(described, d)
	}
	return described
}

func describeType(t reflect.Type) Field {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	kind := schema.KindOf(t)
	d := Field{Type: string(kind)}
	switch kind {
	case schema.Record:
		d.Fields = describeFields(reflect.Zero(t))
		if token.IsExported(t.Name()) {
			d.Record = fields.SnakeCase(t.Name())
		}
	case schema.List:
		d.Items = new(describeType(t.Elem()))
	default:
	}
	return d
}
