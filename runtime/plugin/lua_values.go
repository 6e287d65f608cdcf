package plugin

import (
	"reflect"
	"strconv"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/lua/sandbox"
	"github.com/derethkit/derethkit/runtime/internal/schema"
)

func field(name string, value lua.LValue) sandbox.Field {
	return sandbox.Field{Name: name, Value: value}
}

func (s *script) event(e client.Event) lua.LValue {
	return s.vm.Record(append(s.fields(reflect.ValueOf(e)), field("event", lua.LString(e.EventName())))...)
}

// results returns one value, or the fields of a record that are marked to go apart.
func (s *script) results(v reflect.Value) (values []lua.LValue) {
	if v.Kind() != reflect.Struct || !schema.FieldsOf(v.Type())[0].Apart {
		return []lua.LValue{s.toLua(v)}
	}
	for _, f := range s.fields(v) {
		values = append(values, f.Value)
	}
	return values
}

func (s *script) fields(record reflect.Value) []sandbox.Field {
	described := schema.FieldsOf(record.Type())
	fields := make([]sandbox.Field, len(described), len(described)+1)
	for i, f := range described {
		fields[i] = field(f.Name, s.toLua(record.FieldByIndex(f.Index)))
	}
	return fields
}

func (s *script) toLua(v reflect.Value) lua.LValue {
	v, exists := schema.Indirect(v)
	if !exists {
		return lua.LNil
	}
	switch kind := schema.KindOf(v.Type()); {
	case kind == schema.ID && v.IsZero():
		return lua.LNil
	case kind == schema.Text || kind == schema.ID: // ids are text, as cells and landblocks are, since that prints well
		return s.vm.String(schema.TextOf(v))
	case kind == schema.Boolean:
		return lua.LBool(v.Bool())
	case kind == schema.Seconds:
		return lua.LNumber(time.Duration(v.Int()).Seconds())
	case kind == schema.Position:
		return s.position(v.Interface().(space.Position))
	case kind == schema.Record:
		return s.vm.Record(s.fields(v)...)
	case kind == schema.List:
		items := make([]lua.LValue, v.Len())
		for i := range items {
			s.vm.Spend(callSteps)
			items[i] = s.toLua(v.Index(i))
		}
		return s.vm.List(items)
	case v.Kind() == reflect.Float32:
		return decimal(float32(v.Float()))
	}
	return lua.LNumber(v.Convert(reflect.TypeFor[float64]()).Float())
}

// decimal is the shortest number that gives the same float32 back, so that 0.1 is not shown as 0.10000000149.
func decimal(value float32) lua.LValue {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(float64(value), 'g', -1, 32), 64)
	return lua.LNumber(short)
}

func (s *script) position(p space.Position) lua.LValue {
	return s.vm.Record(
		field("cell", lua.LString(p.Cell.String())), field("x", decimal(p.Origin[0])), field("y", decimal(p.Origin[1])),
		field("z", decimal(p.Origin[2])), field("heading", decimal(float32(p.Heading()))),
	)
}
