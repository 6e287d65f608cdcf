package edits

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/codec/fields"
	"github.com/derethkit/derethkit/internal/platform/suggest"
)

// table reads the values of one edit. The first error sticks, and what is read after it is zero.
type table struct {
	*fields.Node
	err error
}

func newTable(node *fields.Node, keys []string) (*table, error) {
	for _, item := range node.Items {
		if !slices.Contains(keys, item.Key) {
			return nil, lineError(item.Line, "%s has no key %.40q; %s", node.Key, item.Key, suggest.Among(item.Key, keys))
		}
	}
	return &table{Node: node}, nil
}

func (t *table) has(key string) bool { return t.Get(key) != nil }

// errorAt gives an error the line of a key.
func (t *table) errorAt(key string, err error) error {
	if err == nil {
		return nil
	}
	return lineError(cmp.Or(t.Get(key), t.Node).Line, "%s: %v", key, err)
}

func (t *table) fail(err error) {
	if t.err == nil {
		t.err = err
	}
}

// need returns the value of a key that must be there.
func (t *table) need(key string) *fields.Node {
	if !t.has(key) {
		t.fail(lineError(t.Line, "%s needs %q; add it", t.Key, key))
		return &fields.Node{}
	}
	return t.Get(key)
}

// atMostOne returns which of the keys is there, or "".
func (t *table) atMostOne(keys ...string) (given string) {
	for _, key := range keys {
		if t.has(key) && given != "" {
			t.fail(t.errorAt(key, fmt.Errorf("this does not go with %q; keep one", given)))
		} else if t.has(key) {
			given = key
		}
	}
	return given
}

// exactlyOne returns which of the keys is there.
func (t *table) exactlyOne(keys ...string) string {
	given := t.atMostOne(keys...)
	if given == "" {
		t.fail(lineError(t.Line, "%s needs one of %s; add it", t.Key, strings.Join(keys, ", ")))
	}
	return given
}

// onlyWith refuses a key that means nothing without another.
func (t *table) onlyWith(key, other string) {
	if t.has(key) && !t.has(other) {
		t.fail(t.errorAt(key, fmt.Errorf("this only goes with %q; leave it out", other)))
	}
}

// parseValue reads a single value, with or without quotes.
func parseValue[T any](t *table, key string, n *fields.Node, parse func(text string) (T, error)) T {
	value, err := parse(strings.TrimSpace(n.Text))
	if n.Kind == fields.Array || n.Kind == fields.Object {
		err = fmt.Errorf("this is %s; write a single value", n.Kind)
	}
	if err != nil {
		t.fail(lineError(n.Line, "%s: %v", key, err))
	}
	return value
}

func (t *table) text(key string) string {
	return parseValue(t, key, t.need(key), func(text string) (string, error) { return text, nil })
}

func (t *table) id(key string) space.ID { return parseValue(t, key, t.need(key), space.ParseID) }

func (t *table) place(key string) place { return parseValue(t, key, t.need(key), parsePlace) }

// number returns 0 if the key is not there.
func (t *table) number(key string, least, most float32) float32 {
	if !t.has(key) {
		return 0
	}
	return parseValue(t, key, t.Get(key), numberParser(least, most))
}

func numberParser(least, most float32) func(string) (float32, error) {
	return func(text string) (float32, error) {
		v, err := strconv.ParseFloat(text, 32)
		if err != nil || !(float32(v) >= least && float32(v) <= most) {
			return 0, fmt.Errorf("%.40q will not do; write a number from %v to %v, with a point for decimals", text, least, most)
		}
		return float32(v), nil
	}
}

func (t *table) integer(key string, least, most int) int {
	return parseValue(t, key, t.need(key), func(text string) (int, error) {
		v, err := strconv.ParseFloat(text, 64)
		if err != nil || v != math.Floor(v) || v < float64(least) || v > float64(most) {
			return 0, fmt.Errorf("%.40q will not do; write a whole number from %d to %d", text, least, most)
		}
		return int(v), nil
	})
}

// flag returns false if the key is not there.
func (t *table) flag(key string) bool {
	return t.has(key) && parseValue(t, key, t.Get(key), func(text string) (bool, error) {
		v, err := strconv.ParseBool(strings.ToLower(text))
		if err != nil {
			return false, fmt.Errorf("%.40q will not do; write true or false", text)
		}
		return v, nil
	})
}

// list returns the items of an array, of which a single value counts as one.
func (t *table) list(key string) []fields.Node {
	switch n := t.Get(key); {
	case n == nil:
		return nil
	case n.Kind == fields.Array:
		return n.Items
	default:
		return []fields.Node{*n}
	}
}

// offset reads metres east, north and perhaps up.
func (t *table) offset(key string) (by mgl32.Vec3, hasHeight bool) {
	const across = space.WorldBlocks * space.BlockSize
	items := t.list(key)
	if len(items) != 2 && len(items) != 3 {
		t.fail(t.errorAt(key, errors.New("write metres east, north and up, as in [0, -10, 0]")))
		return by, false
	}
	for i := range items {
		by[i] = parseValue(t, key, &items[i], numberParser(-across, across))
	}
	return by, len(items) == 3
}

// angle reads degrees clockwise as a rotation.
func (t *table) angle(key string) mgl32.Quat {
	q := exact.Heading(float64(t.number(key, -360, 360)))
	q.V = q.V.Add(mgl32.Vec3{}) // turns -0 into 0
	return q
}
