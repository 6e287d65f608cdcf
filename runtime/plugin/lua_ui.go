package plugin

import (
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"github.com/derethkit/derethkit/runtime/internal/lua/sandbox"
	"github.com/derethkit/derethkit/runtime/internal/lua/store"
)

// uiFuncs returns the functions for the panel, the windows, the markers and the settings.
func (s *script) uiFuncs() functions {
	a := s.api
	return functions{
		"window": s.window,
		"panel": func(l *lua.LState) int {
			given := l.OptTable(2, l.CreateTable(0, 0))
			var lines []string
			for i := 1; given.RawGetInt(i) != lua.LNil; i++ {
				s.vm.Spend(callSteps)
				lines = append(lines, sandbox.Text(given.RawGetInt(i)))
			}
			a.SetPanel(sandbox.OptString(l, 1, ""), lines...)
			return 0
		},
		"marker": func(l *lua.LState) int {
			o := optionsAt(l, 3, "label", "color")
			color, err := hex.DecodeString(strings.TrimPrefix(o.text("color", "#FFD040"), "#"))
			if err != nil || len(color) != 3 {
				l.ArgError(3, `give a color as "#RRGGBB"`)
			}
			s.vm.Spend(len(a.markers))
			return raiseIf(l, a.SetMarker(sandbox.CheckString(l, 1), Marker{s.placeAt(l, 2), o.text("label", ""), [3]uint8(color)}))
		},
		"remove_marker": func(l *lua.LState) int {
			s.vm.Spend(len(a.markers))
			a.RemoveMarker(sandbox.CheckString(l, 1))
			return 0
		},
		"setting": func(l *lua.LState) int {
			var text json.RawMessage
			var value any
			raiseIf(l, a.Setting(sandbox.CheckString(l, 1), &text))
			if text != nil {
				s.vm.Spend(len(text))
				raiseIf(l, json.Unmarshal(text, &value))
			}
			if value == nil {
				return sandbox.Return(l, l.Get(2))
			}
			return sandbox.Return(l, s.fromJSON(value))
		},
		"set_setting": func(l *lua.LState) int {
			e := encoder{script: s, l: l}
			return raiseIf(l, a.SetSetting(e.text(sandbox.CheckString(l, 1)), e.toJSON(l.Get(2), 0)))
		},
	}
}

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
	l    *lua.LState
	size int
}

func (e *encoder) grow(bytes int) {
	e.vm.Spend(10 + bytes/8)
	if e.size+bytes > store.MaxSize {
		e.vm.Abort(store.ErrFull)
	}
	e.size += bytes
}

func (e *encoder) text(text string) string {
	e.grow(len(text))
	if !utf8.ValidString(text) {
		e.l.RaiseError("the text in a setting must be UTF-8")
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
			e.l.RaiseError("a setting cannot contain itself, or tables more than %d deep", deepest)
		}
		return e.tableToJSON(v, depth+1)
	}
	e.l.RaiseError("a setting cannot hold a %v", value.Type())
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
			e.l.RaiseError("a table in a setting must be a list without gaps, or have only strings for keys")
		}
	})
	if len(named) > 0 {
		return named
	}
	return list
}
