package worldtest

import (
	"math"
	"math/rand/v2"
	"reflect"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
)

// Vandal puts NaN, huge numbers, -1 and 0xFFFF into records and messages.
type Vandal struct {
	Random *rand.Rand
	Rarity int        // it spoils one number in so many
	IDs    []space.ID // what it makes ids and their low words name; those of the record's own type go in circles
}

// Spoil changes what a pointer leads to.
func (v *Vandal) Spoil(pointer any) { v.spoil(reflect.ValueOf(pointer)) }

func (v *Vandal) spoil(value reflect.Value) {
	switch kind := value.Kind(); {
	case kind == reflect.Struct && value.Type() != reflect.TypeFor[record.Header]():
		for _, field := range value.Fields() {
			v.spoil(field)
		}
	case kind == reflect.Slice, kind == reflect.Array:
		for i := range value.Len() {
			v.spoil(value.Index(i))
		}
	case kind == reflect.Pointer, kind == reflect.Interface:
		v.spoil(value.Elem())
	case !value.CanSet() || v.Random.IntN(v.Rarity) > 0:
	case value.CanFloat():
		value.SetFloat(pick(v, math.NaN(), math.Inf(1), math.Inf(-1), math.MaxFloat32, -1e19, 1e9, 9000, 500, 19, -1, 0.002, 1e-30, 0))
	case value.CanInt():
		value.SetInt(pick[int64](v, -1, 0xFFFF))
	case value.Type() == reflect.TypeFor[space.CellID]():
		value.SetUint(value.Uint() | pick[uint64](v, math.MaxUint32, 0xFFFF, 0x100))
	case value.Type() == reflect.TypeFor[space.ID](), value.Type() == reflect.TypeFor[uint16]() && pick(v, true, false):
		value.SetUint(uint64(pick(v, v.IDs...)))
	case value.CanUint() && value.Type().PkgPath() == "": // named ones are mostly flags, which decide the layout
		value.SetUint(pick[uint64](v, math.MaxUint32, 0xFFFF))
	}
}

func pick[T any](v *Vandal, among ...T) T { return among[v.Random.IntN(len(among))] }
