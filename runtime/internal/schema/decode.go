package schema

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
)

// Table is a script's table, or a JSON object or array. Its values are as Decoder.Set takes them.
type Table interface {
	Get(key string) any
	Item(index int) any // from 0
}

// Decoder checks a script's arguments, and fills a struct with them.
type Decoder struct {
	// Ground returns the terrain's height at a place that was given without one, or false if that is not baked.
	Ground func(space.Position) (z float32, baked bool)
}

// Set fills one field of a struct from nil, a bool, a float64, a string or a Table. Anything else is refused. With nil,
// an optional field stays as it is.
func (d Decoder) Set(record reflect.Value, f Field, given any) error {
	if given == nil && f.Optional {
		return nil
	}
	into := record.FieldByIndex(f.Index)
	if len(f.OneOf) == 0 {
		return d.set(into, given)
	}
	word, _ := given.(string)
	i := slices.Index(f.OneOf, strings.ToLower(word))
	if i < 0 {
		return fmt.Errorf("give one of %s", strings.Join(f.OneOf, ", "))
	}
	return setInteger(into, float64(i+1))
}

func (d Decoder) set(into reflect.Value, given any) error {
	if into.Kind() == reflect.Pointer {
		into.Set(reflect.New(into.Type().Elem()))
		into = into.Elem()
	}
	number, isNumber := given.(float64)
	text, isText := given.(string)
	flag, isFlag := given.(bool)
	table, isTable := given.(Table)
	switch kind := KindOf(into.Type()); {
	case kind == ID:
		id, err := objectID(given)
		into.SetUint(uint64(id))
		return err
	case kind == Position:
		return d.setPlace(into, given)
	case kind == Boolean && isFlag:
		into.SetBool(flag)
	case kind == Text && isText:
		into.SetString(text)
	case kind == Number && isNumber:
		into.SetFloat(number)
	case kind == Integer && isNumber:
		return setInteger(into, number)
	case kind == Seconds && isNumber && number >= 0:
		const longest = 100 * 365 * 24 * time.Hour // which keeps sums of times from overflowing
		into.SetInt(int64(min(number, longest.Seconds()) * float64(time.Second)))
	case kind == List && isTable:
		return d.setList(into, table)
	case kind == Record && isTable:
		return d.setRecord(into, table)
	default:
		return errors.New(wanted[kind])
	}
	return nil
}

var wanted = map[Kind]string{
	Boolean: "give true or false", Text: "give text", Number: "give a number", Integer: "give a whole number",
	Seconds: "give 0 or more seconds", List: "give a list", Record: "give a table",
}

func setInteger(into reflect.Value, n float64) error {
	const largest = 1 << 53
	switch {
	case n != math.Trunc(n) || math.Abs(n) > largest:
		return errors.New(wanted[Integer])
	case into.CanInt() && !into.OverflowInt(int64(n)):
		into.SetInt(int64(n))
	case into.CanUint() && n >= 0 && !into.OverflowUint(uint64(n)):
		into.SetUint(uint64(n))
	default:
		return fmt.Errorf("%v is out of range", n)
	}
	return nil
}

func (d Decoder) setList(into reflect.Value, table Table) error {
	const longest = 1000
	into.SetZero()
	for i := 0; table.Item(i) != nil; i++ {
		if i == longest {
			return fmt.Errorf("give a list of at most %d", longest)
		}
		into.Set(reflect.Append(into, reflect.Zero(into.Type().Elem())))
		if err := d.set(into.Index(i), table.Item(i)); err != nil {
			return fmt.Errorf("item %d: %w", i+1, err)
		}
	}
	return nil
}

func (d Decoder) setRecord(into reflect.Value, table Table) error {
	for _, f := range FieldsOf(into.Type()) {
		if err := d.Set(into, f, table.Get(f.Name)); err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return nil
}

// objectID takes an object or its id.
func objectID(given any) (id wire.ObjectID, err error) {
	if table, isTable := given.(Table); isTable {
		given = table.Get("id")
	}
	if n, isNumber := given.(float64); isNumber && n >= 0 && n <= math.MaxUint32 {
		return wire.ObjectID(n), nil
	}
	text, isText := given.(string)
	if !isText || id.UnmarshalText([]byte(text)) != nil {
		return 0, errors.New("give an object or its id")
	}
	return id, nil
}

func (d Decoder) setPlace(into reflect.Value, given any) error {
	if into.Type() == reflect.TypeFor[space.Place]() {
		place, err := placeOf(given)
		into.Set(reflect.ValueOf(place))
		return err
	}
	at, err := d.Position(given)
	into.Set(reflect.ValueOf(at))
	return err
}

// Position takes a position, anything that has one, or text. Where the height is left open, it is the ground's.
func (d Decoder) Position(given any) (space.Position, error) {
	place, err := placeOf(given)
	if err != nil || place.Exact {
		return place.Position, err
	}
	if _, isText := given.(string); isText && place.Cell.Indoors() {
		return space.Position{}, fmt.Errorf("%v is a whole room; give a /loc line", place.Cell)
	}
	if z, baked := d.Ground(place.Position); baked { // one can head for a place that is not
		place.Origin[2] = z
	}
	return place.Position, nil
}

func placeOf(given any) (space.Place, error) {
	const longestText = 1000
	if table, isTable := given.(Table); isTable && table.Get("position") != nil {
		given = table.Get("position")
	}
	switch v := given.(type) {
	case string:
		return space.ParsePlace(v[:min(len(v), longestText)])
	case Table:
		return placeInTable(v)
	}
	return space.Place{}, errors.New("a place is a position, an object or text")
}

// placeInTable takes x, y and z as Lua has them, or pos as JSON has it.
func placeInTable(t Table) (at space.Place, err error) {
	const farthest = space.WorldBlocks * space.BlockSize
	x, y, z := t.Get("x"), t.Get("y"), t.Get("z")
	if pos, isList := t.Get("pos").(Table); isList {
		x, y, z = pos.Item(0), pos.Item(1), pos.Item(2)
	}
	at.Origin, at.Exact = mgl32.Vec3{float32(numberOr(x, math.NaN())), float32(numberOr(y, math.NaN())), float32(numberOr(z, 0))}, z != nil
	half := math.Remainder(numberOr(t.Get("heading"), 0), 360) * math.Pi / 360
	at.Orientation = mgl32.Quat{W: float32(math.Cos(half)), V: mgl32.Vec3{0, 0, float32(0 - math.Sin(half))}}
	cell, _ := t.Get("cell").(string)
	err = at.Cell.UnmarshalText([]byte(cell))
	if err != nil || !at.Cell.Indoors() && !at.Cell.Outdoors() || !(at.Origin.Len() <= farthest) || math.IsNaN(half) {
		return at, errors.New(`a position needs a cell such as "0xA9B40025", and an x and a y within the world`)
	}
	return at, nil
}

// numberOr returns NaN for what is there and is no number.
func numberOr(given any, absent float64) float64 {
	switch v := given.(type) {
	case nil:
		return absent
	case float64:
		return v
	}
	return math.NaN()
}

// Arguments returns a copy of a struct that can be filled.
func Arguments(defaults any) reflect.Value {
	record := reflect.New(reflect.TypeOf(defaults)).Elem()
	record.Set(reflect.ValueOf(defaults))
	return record
}
