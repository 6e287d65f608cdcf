package plugin

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/lua/sandbox"
	"github.com/derethkit/derethkit/runtime/internal/schema"
)

// arguments checks a call, and returns a value like the entry's. The options may also have the names in more.
func (s *script) arguments(l *lua.LState, entry *client.Entry, more ...string) (any, options) {
	record, decoder, position := schema.Arguments(entry.Value), s.decoder(), 1
	fields, names := schema.FieldsOf(record.Type()), more
	for _, f := range fields {
		if f.Option {
			names = append(names, f.Name)
			continue
		}
		if err := decoder.Set(record, f, s.positional(l, position, f)); err != nil {
			l.ArgError(position, err.Error())
		}
		position++
	}
	if _, isTable := l.Get(position).(*lua.LTable); !isTable && len(names) == len(more) || len(names) == 0 {
		return record.Interface(), options{l: l} // as with any Lua function, further arguments are ignored
	}
	given := optionsAt(l, position, names...)
	for _, f := range fields {
		if !f.Option {
			continue
		}
		if err := decoder.Set(record, f, s.fromLua(given.get(f.Name))); err != nil {
			l.ArgError(position, fmt.Sprintf("%s: %v", f.Name, err))
		}
	}
	return record.Interface(), given
}

// positional converts between numbers and text, as Lua's own functions do.
func (s *script) positional(l *lua.LState, position int, f schema.Field) any {
	value := l.Get(position)
	switch kind := schema.KindOf(f.Type); {
	case kind == schema.Text && value.Type() == lua.LTNumber:
		return sandbox.CheckString(l, position)
	case len(f.OneOf) == 0 && (kind == schema.Number || kind == schema.Integer || kind == schema.Seconds) && value.Type() == lua.LTString:
		return sandbox.CheckNumber(l, position)
	}
	return s.fromLua(value)
}

func (s *script) decoder() schema.Decoder {
	const groundSteps = 200
	return schema.Decoder{Ground: func(at space.Position) (float32, bool) {
		s.vm.Spend(groundSteps)
		ground, err := s.api.World().Ground(at.Cell.Landblock(), at.Origin[0], at.Origin[1])
		return ground.Z, err == nil
	}}
}

// fromLua returns a value for a schema.Decoder. Text is cut to one line of chat.
func (s *script) fromLua(value lua.LValue) any {
	switch v := value.(type) {
	case *lua.LNilType:
		return nil
	case lua.LBool:
		return bool(v)
	case lua.LNumber:
		return float64(v)
	case lua.LString:
		s.vm.Spend(min(len(v), maxChatLength))
		return plain(string(v), maxChatLength)
	case *lua.LTable:
		return luaTable{s, v}
	}
	return value
}

type luaTable struct {
	script *script
	table  *lua.LTable
}

func (t luaTable) Get(key string) any { return t.script.fromLua(t.table.RawGetString(key)) }

func (t luaTable) Item(index int) any {
	t.script.vm.Spend(1)
	return t.script.fromLua(t.table.RawGetInt(index + 1))
}

func (s *script) placeAt(l *lua.LState, argument int) space.Position {
	at, err := s.decoder().Position(s.fromLua(l.Get(argument)))
	if err != nil {
		l.ArgError(argument, err.Error())
	}
	return at
}

// options is a table of named arguments.
type options struct {
	l     *lua.LState
	table *lua.LTable // nil if it was left out
}

// optionsAt refuses other names than those given, which would be misspellings.
func optionsAt(l *lua.LState, argument int, names ...string) options {
	t := l.OptTable(argument, nil)
	if t == nil {
		return options{l: l}
	}
	return optionsIn(l, argument, t, names...)
}

// optionsIn is optionsAt for a table within an argument.
func optionsIn(l *lua.LState, argument int, t *lua.LTable, names ...string) options {
	t.ForEach(func(key, _ lua.LValue) {
		if !slices.Contains(names, key.String()) {
			l.ArgError(argument, fmt.Sprintf("there is no option %.40q; there are %s", key.String(), strings.Join(names, ", ")))
		}
	})
	return options{l, t}
}

func (o options) get(name string) lua.LValue {
	if o.table == nil {
		return lua.LNil
	}
	return o.table.RawGetString(name)
}

func option[T lua.LValue](o options, name string, otherwise T) T {
	given := o.get(name)
	if value, is := given.(T); is {
		return value
	}
	if given != lua.LNil {
		o.l.RaiseError("%s must be a %v, not a %v", name, otherwise.Type(), given.Type())
	}
	return otherwise
}

func (o options) text(name, otherwise string) string {
	return string(option(o, name, lua.LString(otherwise)))
}

func (o options) flag(name string, otherwise bool) bool {
	return bool(option(o, name, lua.LBool(otherwise)))
}

func (o options) number(name string, otherwise float64) float64 {
	return float64(option(o, name, lua.LNumber(otherwise)))
}
