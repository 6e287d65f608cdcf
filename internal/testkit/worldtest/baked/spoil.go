package baked

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// Spoil changes numbers and the lengths of lists in the values of a cache, up to so many times in each. It takes back
// the changes for which the value would be refused, so what is left is all that readers must bear.
func Spoil(t testing.TB, dir string, seed uint64, changes int, spared ...space.ID) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	Rewrite(t, dir, func(key cache.Key, value cache.Value) {
		if slices.Contains(spared, key.ID) {
			return
		}
		for range random.IntN(changes + 1) {
			part := pickPart(random, reflect.ValueOf(value).Elem())
			before := reflect.New(part.Type()).Elem()
			before.Set(part)
			spoil(random, part, key.ID)
			if cache.Check(key, value) != nil {
				part.Set(before)
			}
		}
	})
}

// pickPart returns a number, a text or a list within a value.
func pickPart(random *rand.Rand, v reflect.Value) reflect.Value {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		return pickPart(random, v.Field(random.IntN(v.NumField())))
	case kind == reflect.Array, kind == reflect.Slice && v.Len() > 0 && random.IntN(6) > 0:
		return pickPart(random, v.Index(random.IntN(v.Len())))
	}
	return v
}

func spoil(random *rand.Rand, v reflect.Value, self space.ID) {
	switch {
	case v.Type() == reflect.TypeFor[space.ID]():
		v.SetUint(pick(random, 0, uint64(self), v.Uint()+1, v.Uint()^0x03000000, math.MaxUint32))
	case v.CanFloat():
		v.SetFloat(pick(random, math.MaxFloat32, -1e19, 1e9, 9000, -500, -1, 1e-30, 0))
	case v.CanInt():
		v.SetInt(pick(random, -2, -1, 0, v.Int()+1, math.MaxInt16, math.MaxInt32, math.MinInt32))
	case v.CanUint():
		v.SetUint(pick(random, 0, v.Uint()+1, v.Uint()-1, 0x100, 0xFFFF, 1<<31, math.MaxUint64))
	case v.Kind() == reflect.Bool:
		v.SetBool(!v.Bool())
	case v.Kind() == reflect.String:
		v.SetString("")
	default:
		longer := reflect.Append(v.Slice3(0, v.Len(), v.Len()), reflect.Zero(v.Type().Elem()))
		v.Set(pick(random, v.Slice(0, 0), v.Slice(0, random.IntN(v.Len()+1)), longer))
	}
}

func pick[T any](random *rand.Rand, among ...T) T { return among[random.IntN(len(among))] }
