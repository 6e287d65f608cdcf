package plugin

import (
	"encoding/hex"
	"encoding/json"
	"strings"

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
			e := encoder{script: s, l: l, noun: "a setting", limit: store.MaxSize, tooLarge: store.ErrFull}
			return raiseIf(l, a.SetSetting(e.text(sandbox.CheckString(l, 1)), e.toJSON(l.Get(2), 0)))
		},
	}
}
