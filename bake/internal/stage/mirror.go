package stage

import (
	"reflect"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// Mirror fills a baked value from a record, field by field of the same name, and notes every id in it as used.
// It serves the kinds that the client needs just as the dats have them. The baked type chooses the fields; numbers
// are converted, and a table or another wrapper stands for its Entries.
func Mirror[T any](t *Task, from any) T {
	var baked T
	mirror(t, reflect.ValueOf(&baked).Elem(), reflect.Indirect(reflect.ValueOf(from)))
	return baked
}

func mirror(t *Task, to, from reflect.Value) {
	switch to.Kind() {
	case reflect.Struct:
		for field, value := range to.Fields() {
			mirror(t, value, from.FieldByName(field.Name))
		}
	case reflect.Slice:
		if from.Kind() == reflect.Struct {
			from = from.FieldByName("Entries")
		}
		to.Set(reflect.MakeSlice(to.Type(), from.Len(), from.Len()))
		for i := range from.Len() {
			mirror(t, to.Index(i), from.Index(i))
		}
	default:
		if from.Type() != to.Type() {
			from = from.Convert(to.Type())
		}
		to.Set(from)
		if to.Type() == reflect.TypeFor[space.ID]() {
			t.Use(space.ID(to.Uint()))
		}
	}
}

// Mirrored returns a stage that reads the record with the key's id and mirrors it whole.
func Mirrored[R interface {
	comparable
	record.Record
}, T any](t *Task) cache.Value {
	var none R
	r := Read[R](t, Asset(t.Line.Key.ID), 0)
	if r == none {
		return nil
	}
	return new(Mirror[T](t, r))
}
