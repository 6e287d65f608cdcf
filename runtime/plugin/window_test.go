package plugin_test

import (
	"strings"
	"testing"

	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
	"github.com/derethkit/derethkit/runtime/plugin"
)

func windows(t *testing.T, r *clienttest.Rig) {
	for script, want := range map[string]string{
		`window("a", {{kind = "knob"}})`:                                                           `widget 1: there is no kind "knob"`,
		`window("a", {{kind = "button", lable = "Go"}})`:                                           `there is no option "lable"`,
		`window("a", {{kind = "button", on = 3}})`:                                                 "on must be a function",
		`window("a", {{kind = "slider", min = 2}})`:                                                "a min below its max",
		`window("a", {{kind = "progress", value = 0/0}})`:                                          "must be finite",
		`window("a", {}, {width = 1e9})`:                                                           "cannot be 1e+09 wide",
		`window("", {})`:                                                                           "cannot be a window's key",
		`local t = {} t[1] = {kind = "row", widgets = t} window("a", t)`:                           "a row cannot hold a row",
		`local t = {} for i = 1, 201 do t[i] = "x" end window("a", t)`:                             "may have 200 widgets",
		`for i = 1, 9 do window("w" .. i, {}) end`:                                                 "too many windows",
		`local t = {} for i = 1, 2001 do t[i] = i end window("a", {{kind = "list", options = t}})`: "2000 options",
	} {
		s := offline(t, r)
		if err := s.load(script); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", script, err)
		}
		if len(s.Windows()) > 0 {
			t.Errorf("%s leaves a window", script)
		}
	}
	s := offline(t, r)
	r.Do(s.load(`window("a", {}) window("b", {"x\ty"}) window("a")`))
	if shown := s.Windows(); len(shown) != 1 || shown[0].Title != "b" || shown[0].Widgets[0].Label != "x y" {
		t.Errorf("the windows are %+v", shown)
	}

	var told []bool
	r.Do(s.add(func(a *plugin.API) {
		box := plugin.Widget{Kind: plugin.Checkbox, On: func(w plugin.Widget) { told = append(told, w.Checked) }}
		r.Do(a.SetWindow("go", plugin.Window{Widgets: []plugin.Widget{box}}))
	}))
	shown := s.Windows()[1]
	shown.Widgets[0].Checked = true
	shown.Tell(shown.Widgets[0])
	r.Do(s.Close())
	shown.Tell(shown.Widgets[0])
	if len(told) != 1 || !told[0] {
		t.Errorf("before and after it stopped, the plugin was told %v", told)
	}
}
