package schema

import (
	"fmt"
	"math"
	"reflect"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/fields"
)

// AppendJSON appends a value as JSON.
func AppendJSON(line []byte, value any) []byte { return appendValue(line, reflect.ValueOf(value)) }

// AppendMembers appends a struct's fields as members of a JSON object, each after a comma. A position's members are
// flattened among them, as cell, pos and heading.
func AppendMembers(line []byte, record any) []byte {
	return appendMembers(line, reflect.ValueOf(record))
}

func appendMembers(line []byte, record reflect.Value) []byte {
	if at, isPosition := record.Interface().(space.Position); isPosition {
		line = fields.AppendJSON(append(line, `,"cell":`...), at.Cell)
		line = fields.AppendJSON(append(line, `,"pos":`...), at.Origin)
		return fields.AppendJSON(append(line, `,"heading":`...), math.Round(10*at.Heading())/10)
	}
	for _, f := range FieldsOf(record.Type()) {
		v := record.FieldByIndex(f.Index)
		switch {
		case f.OmitEmpty && v.IsZero():
		case f.Type == reflect.TypeFor[space.Position]():
			line = appendMembers(line, v)
		default:
			line = appendValue(fmt.Appendf(line, ",%q:", f.Name), v)
		}
	}
	return line
}

func appendValue(line []byte, v reflect.Value) []byte {
	v, exists := Indirect(v)
	if !exists {
		return append(line, "null"...)
	}
	start := len(line)
	switch KindOf(v.Type()) {
	case Text, ID:
		return fields.AppendJSON(line, TextOf(v))
	case Seconds:
		return fields.AppendJSON(line, time.Duration(v.Int()).Seconds())
	case Position, Record:
		return enclose(appendMembers(line, v), start, '{', '}')
	case List:
		for i := range v.Len() {
			line = appendValue(append(line, ','), v.Index(i))
		}
		return enclose(line, start, '[', ']')
	default:
		return fields.AppendJSON(line, v.Interface())
	}
}

// enclose puts brackets around the items from start on, each of which follows a comma.
func enclose(line []byte, start int, opening, closing byte) []byte {
	if len(line) == start {
		return append(line, opening, closing)
	}
	line[start] = opening
	return append(line, closing)
}

// FromJSON turns what encoding/json has read into a value for a Decoder.
func FromJSON(value any) any {
	switch v := value.(type) {
	case map[string]any:
		return jsonObject(v)
	case []any:
		return jsonArray(v)
	}
	return value
}

type jsonObject map[string]any

func (o jsonObject) Get(key string) any { return FromJSON(o[key]) }
func (jsonObject) Item(int) any         { return nil }

type jsonArray []any

func (jsonArray) Get(string) any { return nil }

func (a jsonArray) Item(i int) any {
	if i >= len(a) {
		return nil
	}
	return FromJSON(a[i])
}
