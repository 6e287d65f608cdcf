package plugin

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/derethkit/derethkit/runtime/internal/lua/sandbox"
)

// window is window(KEY, WIDGETS, {title, width}), and window(KEY) to remove it.
func (s *script) window(l *lua.LState) int {
	key := sandbox.CheckString(l, 1)
	r := &widgetReader{script: s, l: l}
	defer func() { // the functions of the description that is not shown, also after a mistake
		for _, f := range r.held {
			s.vm.Release(f)
		}
	}()
	if l.Get(2) == lua.LNil {
		s.api.RemoveWindow(key)
		r.held = s.windowFuncs[key]
		delete(s.windowFuncs, key)
		return 0
	}
	o := optionsAt(l, 3, "title", "width")
	w := Window{Title: r.text(o.text("title", "")), Width: o.number("width", 0), Widgets: r.readAll(l.CheckTable(2), false)}
	raiseIf(l, s.api.SetWindow(key, w))
	r.held, s.windowFuncs[key] = s.windowFuncs[key], r.held
	return 0
}

// widgetReader counts as it goes, since a small table can name a large one many times, or itself.
type widgetReader struct {
	*script
	l                *lua.LState
	widgets, options int
	held             []*sandbox.Held
}

func (r *widgetReader) text(text string) string {
	r.vm.Spend(1 + min(len(text), maxChatLength))
	return text
}

func (r *widgetReader) readAll(list *lua.LTable, inRow bool) (widgets []Widget) {
	for i := 1; list.RawGetInt(i) != lua.LNil; i++ {
		r.vm.Spend(callSteps)
		r.widgets++
		if r.widgets > maxWidgets {
			raiseIf(r.l, errTooManyWidgets)
		}
		switch given := list.RawGetInt(i).(type) {
		case lua.LString:
			widgets = append(widgets, Widget{Kind: Text, Label: r.text(string(given))})
		case *lua.LTable:
			widgets = append(widgets, r.read(given, inRow))
		default:
			r.l.RaiseError("widget %d must be a table or a string, not a %v", i, given.Type())
		}
	}
	return widgets
}

func (r *widgetReader) read(t *lua.LTable, inRow bool) Widget {
	o := optionsIn(r.l, 2, t, "kind", "label", "tooltip", "disabled", "value", "min", "max", "step", "options", "widgets", "on")
	w := Widget{
		Kind: WidgetKind(o.text("kind", "")), Label: r.text(o.text("label", "")), Tooltip: r.text(o.text("tooltip", "")), Disabled: o.flag("disabled", false),
		Min: o.number("min", 0), Max: o.number("max", 1), Step: o.number("step", 0),
	}
	switch w.Kind {
	case Checkbox:
		w.Checked = o.flag("value", false)
	case Field:
		w.Text = r.text(o.text("value", ""))
	case Choice, List, Tabs:
		w.Options = r.readOptions(option(o, "options", new(lua.LTable)))
		w.Chosen = -1
		if chosen := o.number("value", 0); chosen >= 1 && chosen <= float64(len(w.Options)) {
			w.Chosen = int(chosen) - 1
		}
	case Row:
		if inRow {
			raiseIf(r.l, errRowInRow)
		}
		w.Children = r.readAll(option(o, "widgets", new(lua.LTable)), true)
	default:
		w.Value = o.number("value", w.Min)
	}
	if f := option(o, "on", (*lua.LFunction)(nil)); f != nil {
		w.On = r.callback(f)
	}
	return w
}

func (r *widgetReader) readOptions(list *lua.LTable) (options []string) {
	for i := 1; list.RawGetInt(i) != lua.LNil; i++ {
		r.options++
		if r.options > maxOptions {
			raiseIf(r.l, errTooManyWidgets)
		}
		options = append(options, r.text(sandbox.Text(list.RawGetInt(i))))
	}
	return options
}

func (r *widgetReader) callback(f *lua.LFunction) func(Widget) {
	s, held := r.script, r.vm.Hold(f)
	r.held = append(r.held, held)
	return func(w Widget) {
		s.call(sandbox.Call{Function: held, Argument: func() lua.LValue { return s.valueOf(w) }})
	}
}

// valueOf returns what Lua knows as a widget's value.
func (s *script) valueOf(w Widget) lua.LValue {
	switch w.Kind {
	case Checkbox:
		return lua.LBool(w.Checked)
	case Field:
		return s.vm.String(w.Text)
	case Choice, List, Tabs:
		return lua.LNumber(w.Chosen + 1)
	case Slider:
		return lua.LNumber(w.Value)
	default:
		return lua.LNil
	}
}
