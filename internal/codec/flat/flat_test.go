package flat

import (
	"encoding/hex"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

type padded struct {
	Small uint8
	Large uint32
}

type sample struct {
	Flag   bool
	Name   string
	Points [][2]float32
	Padded []padded
	Nested [][]uint16
}

func TestBytesAreAsDocumented(t *testing.T) {
	layout := For(reflect.TypeFor[sample]())
	want := sample{true, "ab", [][2]float32{{1, 2}}, []padded{{7, 9}}, [][]uint16{nil, {5}}}
	data := layout.Encode(nil, &want)
	const bytes = "01" + "020000006162" + "01000000" + "0000000000" + "0000803f00000040" + "010000000709000000" +
		"02000000" + "00000000" + "01000000" + "00" + "0500"
	if got := hex.EncodeToString(data); got != bytes {
		t.Errorf("got  %s\nwant %s", got, bytes)
	}
	var got sample
	if err := layout.Decode(data, &got); err != nil || !cmp.Equal(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestLaterFieldsMayBeAbsent(t *testing.T) {
	var got sample
	if err := For(reflect.TypeFor[sample]()).Decode([]byte{1, 1, 0, 0, 0, 'x'}, &got); err != nil || got.Name != "x" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestCountsAreDoubted(t *testing.T) {
	for _, text := range []string{"", "0105", "01ffffffff", "0100000000ffffff7f", "010000000000000000ffffffff00"} {
		data, _ := hex.DecodeString(text)
		if err := For(reflect.TypeFor[sample]()).Decode(data, new(sample)); !errors.Is(err, ErrShort) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestMakeFiniteMendsOnlyFloats(t *testing.T) {
	type numbers struct {
		Name   string
		Bits   uint32
		One    float32
		Points [][2]float32
		Nested []struct {
			Flag bool
			Wide []float64
		}
	}
	fill := func(nan, high, low float32, wideNaN, wideLow float64) (n numbers) {
		n = numbers{Name: "odd", Bits: 0xFFFFFFFF, One: nan, Points: [][2]float32{{1, high}, {low, 2}}}
		n.Nested = slices.Grow(n.Nested, 2)[:2]
		n.Nested[1].Wide = []float64{3, wideNaN, wideLow}
		return n
	}
	layout, inf := For(reflect.TypeFor[numbers]()), float32(math.Inf(1))
	got := layout.Encode(nil, new(fill(float32(math.NaN()), inf, -inf, math.NaN(), math.Inf(-1))))
	want := layout.Encode(nil, new(fill(0, math.MaxFloat32, -math.MaxFloat32, 0, -math.MaxFloat64)))
	if !layout.MakeFinite(got) || layout.MakeFinite(got) || !slices.Equal(got, want) {
		t.Errorf("got  %x\nwant %x", got, want)
	}
}

func TestDecodeRefusesNumbersThatAreNotFinite(t *testing.T) {
	type item struct {
		Count uint32
		Small float32
		Large float64
	}
	type value struct {
		One  item
		Many []item
	}
	layout := For(reflect.TypeFor[value]())
	for name, c := range map[string]struct {
		value value
		want  error
	}{
		"finite":         {value{item{math.MaxUint32, math.MaxFloat32, -math.MaxFloat64}, []item{{Count: math.MaxUint32}}}, nil},
		"in a field":     {value{One: item{Small: float32(math.NaN())}}, ErrNotFinite},
		"small, in list": {value{Many: []item{{}, {Small: float32(math.Inf(1))}}}, ErrNotFinite},
		"large, in list": {value{Many: []item{{}, {Large: math.Inf(-1)}}}, ErrNotFinite},
	} {
		if err := layout.Decode(layout.Encode(nil, &c.value), new(value)); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
