package query

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/usertext"
)

// failure is the answer to a line that has no other.
type failure struct {
	Name  json.RawMessage `json:"name,omitempty"`
	Error string          `json:"error"`
}

// failureOf keeps the query's name, by which its sender matches answers.
func failureOf(line []byte, err error) failure {
	var q struct{ Name json.RawMessage }
	if usertext.Check(line) == nil {
		_ = json.Unmarshal(line, &q) // what is not JSON has no name
	}
	return failure{q.Name, err.Error()}
}

// parse fills a struct of pointers from a line. If that or the check fails, it says why and shows a line that works.
func parse(line []byte, into any, check func() error, example string) error {
	if err := usertext.Check(line); err != nil {
		return err
	}
	err := explain(json.Unmarshal(line, into))
	if err == nil {
		err = check()
	}
	if err != nil {
		return fmt.Errorf("%w; write one line such as %s", err, example)
	}
	return nil
}

// explain words the decoder's errors by the user's keys.
func explain(err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("this is not a query, since it is not JSON at byte %d: %w", syntax.Offset, err)
	}
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return err
	case wrong.Field == "":
		return errors.New("this is not a query, since it is not an object")
	}
	key := strings.ToLower(wrong.Field)
	if number, isNumber := strings.CutPrefix(wrong.Value, "number "); isNumber {
		return fmt.Errorf("%q cannot take %.30s: it must be %s within range", key, number, describe(wrong.Type))
	}
	return fmt.Errorf("%q must be %s", key, describe(wrong.Type))
}

func describe(t reflect.Type) string {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch {
	case t == reflect.TypeFor[space.Landblock](), t == reflect.TypeFor[space.CellID](), t.Kind() == reflect.String:
		return "a string"
	case t == reflect.TypeFor[vector]():
		return "an array of numbers"
	case t.Kind() == reflect.Slice:
		return "an array"
	case t.Kind() == reflect.Struct:
		return "made of keys in braces"
	case t.Kind() == reflect.Bool:
		return "true or false"
	case t.Kind() == reflect.Int:
		return "a whole number"
	}
	return "a number"
}

func need(key string, present bool) error {
	if !present {
		return fmt.Errorf("%q is missing", key)
	}
	return nil
}

// whole also takes a whole number that is written with a point or an exponent, as Python writes 3 / 0.1.
type whole int

func (w *whole) UnmarshalJSON(text []byte) error {
	err := json.Unmarshal(text, (*int)(w))
	if err == nil {
		return nil
	}
	const exactUpTo = 1 << 53
	var n float64
	if json.Unmarshal(text, &n) != nil || n != math.Trunc(n) || math.Abs(n) > exactUpTo {
		return err
	}
	*w = whole(n)
	return nil
}

// vector refuses null, which JavaScript writes for NaN and which a plain slice would take for 0.
type vector []float32

func (v *vector) UnmarshalJSON(text []byte) error {
	var items []*float32
	if err := json.Unmarshal(text, &items); err != nil || slices.Contains(items, nil) {
		return &json.UnmarshalTypeError{Type: reflect.TypeFor[vector]()}
	}
	*v = nil
	if items != nil {
		*v = make(vector, len(items))
	}
	for i, item := range items {
		(*v)[i] = *item
	}
	return nil
}

func (v vector) need(key string, length int) error {
	if v != nil && len(v) != length {
		return fmt.Errorf("%q must have %d numbers, not %d", key, length, len(v))
	}
	return need(key, v != nil)
}
