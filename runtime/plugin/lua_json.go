package plugin

import (
	"maps"
	"slices"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"github.com/derethkit/derethkit/runtime/internal/lua/sandbox"
)

func (s *script) fromJSON(value any) lua.LValue {
	switch v := value.(type) {
	case bool:
		return lua.LBool(v)
	case float64:
		return lua.LNumber(v)
	case string:
		return s.vm.String(v)
	case []any:
		list := make([]lua.LValue, len(v))
		for i := range v {
			list[i] = s.fromJSON(v[i])
		}
		return s.vm.List(list)
	case map[string]any:
		var fields []sandbox.Field
		for _, name := range slices.Sorted(maps.Keys(v)) {
			s.vm.Allocate(len(name))
			fields = append(fields, field(name, s.fromJSON(v[name])))
		}
		return s.vm.Record(fields...)
	}
	return lua.LNil
}

// encoder adds up the size as it goes, since a small table can name a large one many times.
type encoder struct {
	*script
	l        *lua.LState
	noun     string // what it encodes, for errors
	limit    int
	tooLarge error
	size     int
}

func (e *encoder) grow(bytes int) {
	e.vm.Spend(10 + bytes/8)
	if e.size+bytes > e.limit {
		e.vm.Abort(e.tooLarge)
	}
	e.size += bytes
}

func (e *encoder) text(text string) string {
	e.grow(len(text))
	if !utf8.ValidString(text) {
		e.l.RaiseError("the text in %s must be UTF-8", e.noun)
	}
	return text
}

func (e *encoder) toJSON(value lua.LValue, depth int) any {
	const deepest = 32
	e.grow(2)
	switch v := value.(type) {
	case *lua.LNilType:
		return nil
	case lua.LBool:
		return bool(v)
	case lua.LNumber:
		return float64(v)
	case lua.LString:
		return e.text(string(v))
	case *lua.LTable:
		if depth == deepest {
			e.l.RaiseError("%s cannot contain itself, or tables more than %d deep", e.noun, deepest)
		}
		return e.tableToJSON(v, depth+1)
	}
	e.l.RaiseError("%s cannot hold a %v", e.noun, value.Type())
	return nil
}

func (e *encoder) tableToJSON(t *lua.LTable, depth int) any {
	list, named := []any{}, map[string]any{}
	t.ForEach(func(key, value lua.LValue) {
		switch name, is := key.(lua.LString); {
		case is && len(list) == 0:
			named[e.text(string(name))] = e.toJSON(value, depth)
		case key == lua.LNumber(len(list)+1):
			list = append(list, e.toJSON(value, depth))
		default:
			e.l.RaiseError("a table in %s must be a list without gaps, or have only strings for keys", e.noun)
		}
	})
	if len(named) > 0 {
		return named
	}
	return list
}
