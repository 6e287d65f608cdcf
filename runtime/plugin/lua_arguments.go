package plugin

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	lua "github.com/yuin/gopher-lua"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
)

// options is a table of named arguments, which may have been left out.
type options struct {
	l     *lua.LState
	table *lua.LTable
}

// optionsAt refuses other names than those given, which would be misspellings.
func optionsAt(l *lua.LState, argument int, names ...string) options {
	t := l.OptTable(argument, l.CreateTable(0, 0))
	t.ForEach(func(key, _ lua.LValue) {
		if !slices.Contains(names, key.String()) {
			l.ArgError(argument, fmt.Sprintf("there is no option %.40q; there are %s", key.String(), strings.Join(names, ", ")))
		}
	})
	return options{l, t}
}

func option[T lua.LValue](o options, name string, otherwise T) T {
	given := o.table.RawGetString(name)
	if value, is := given.(T); is {
		return value
	} else if given != lua.LNil {
		o.l.RaiseError("%s must be a %v, not a %v", name, otherwise.Type(), given.Type())
	}
	return otherwise
}

func (o options) number(name string, otherwise float64) float64 {
	return float64(option(o, name, lua.LNumber(otherwise)))
}

func (o options) text(name, otherwise string) string {
	return string(option(o, name, lua.LString(otherwise)))
}

func (o options) flag(name string) bool { return bool(option(o, name, lua.LFalse)) }

// objectAt takes an object or its id.
func objectAt(l *lua.LState, argument int) (id wire.ObjectID) {
	value := l.Get(argument)
	if t, is := value.(*lua.LTable); is {
		value = t.RawGetString("id")
	}
	if n, is := value.(lua.LNumber); is && n >= 0 && n <= math.MaxUint32 {
		return wire.ObjectID(n)
	}
	if text, is := value.(lua.LString); !is || id.UnmarshalText([]byte(text)) != nil {
		l.ArgError(argument, "give an object or its id")
	}
	return id
}

func (s *script) placeAt(l *lua.LState, argument int) space.Position {
	at, err := s.place(l, l.Get(argument))
	if err != nil {
		l.ArgError(argument, err.Error())
	}
	return at
}

// place takes a position, anything that has one, or text. Where the height is left open, it is the ground's.
func (s *script) place(l *lua.LState, value lua.LValue) (space.Position, error) {
	if t, is := value.(*lua.LTable); is && t.RawGetString("position") != lua.LNil {
		value = t.RawGetString("position")
	}
	var at space.Place
	var err error
	switch v := value.(type) {
	case lua.LString:
		s.vm.Spend(worldSteps / 10)
		if at, err = space.ParsePlace(plain(string(v), maxChatLength)); err == nil && !at.Exact && at.Cell.Indoors() {
			err = fmt.Errorf("%v is a whole room; give a /loc line", at.Cell)
		}
	case *lua.LTable:
		at, err = tablePlace(options{l, v})
	default:
		err = fmt.Errorf("a place is a position, an object or text, not %v", value.Type())
	}
	if err != nil {
		return space.Position{}, err
	}
	if !at.Exact {
		if ground, err := s.ground(at.Position); err == nil { // one can head for a place that is not baked
			at.Origin[2] = ground.Z
		}
	}
	return at.Position, nil
}

func tablePlace(t options) (at space.Place, err error) {
	const farthest = space.WorldBlocks * space.BlockSize
	at.Origin = mgl32.Vec3{float32(t.number("x", math.NaN())), float32(t.number("y", math.NaN())), float32(t.number("z", 0))}
	at.Exact = t.table.RawGetString("z") != lua.LNil
	half := math.Remainder(t.number("heading", 0), 360) * math.Pi / 360
	at.Orientation = mgl32.Quat{W: float32(math.Cos(half)), V: mgl32.Vec3{0, 0, float32(0 - math.Sin(half))}}
	err = at.Cell.UnmarshalText([]byte(plain(t.text("cell", ""), maxLineLength)))
	if err != nil || !at.Cell.Indoors() && !at.Cell.Outdoors() || !(at.Origin.Len() <= farthest) || math.IsNaN(half) {
		return at, errors.New(`a position needs a cell such as "0xA9B40025", and an x and a y within the world`)
	}
	return at, nil
}
