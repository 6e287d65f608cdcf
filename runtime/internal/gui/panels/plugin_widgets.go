package panels

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/plugin"
)

// pluginWindows draws the windows that plugins describe.
type pluginWindows struct {
	// A value that is being typed or dragged is kept here, since the plugin may describe its window anew at any moment.
	texts   map[widgetPlace]string
	numbers map[widgetPlace]float64
	seen    map[widgetPlace]bool // in this pass
}

type widgetPlace struct {
	window *plugin.ShownWindow
	index  int // among all of the window's widgets
	label  string
}

func (w *pluginWindows) Draw(e *Env) {
	const cascade = 28
	if w.seen == nil {
		w.texts, w.numbers, w.seen = map[widgetPlace]string{}, map[widgetPlace]float64{}, map[widgetPlace]bool{}
	}
	clear(w.seen)
	for i, shown := range slices.Clone(e.Plugins.Windows()) { // which a plugin's answer may change
		if !shown.Open {
			continue
		}
		step := float32(i%8) * cascade
		window := toolkit.Window{
			Name: shown.Plugin + ": " + shown.Key, Title: shown.Title, Open: &shown.Open, W: float32(shown.Width),
			Anchor: toolkit.TopLeft, Offset: toolkit.Point{margin + step, 100 + step},
		}
		e.Window(window, func() { w.drawAll(e, &widgetPlace{window: shown}, shown.Widgets) })
	}
	forgetUnseen(w.texts, w.seen)
	forgetUnseen(w.numbers, w.seen)
}

func forgetUnseen[T any](values map[widgetPlace]T, seen map[widgetPlace]bool) {
	for place := range values {
		if !seen[place] {
			delete(values, place)
		}
	}
}

func (w *pluginWindows) drawAll(e *Env, place *widgetPlace, widgets []plugin.Widget) {
	for i := range widgets {
		widget := &widgets[i]
		place.index++
		place.label = widget.Label
		e.Disabled(widget.Disabled, func() {
			if w.drawOne(e, place, widget) {
				place.window.Tell(*widget)
			}
		})
	}
}

// drawOne reports whether the player has used the widget.
func (w *pluginWindows) drawOne(e *Env, place *widgetPlace, widget *plugin.Widget) (used bool) {
	label, tip := widget.Label, widget.Tooltip
	switch widget.Kind {
	case plugin.Text:
		e.Text(label).Tooltip(tip)
	case plugin.Heading:
		e.Heading(label)
	case plugin.Separator:
		e.Separator()
	case plugin.Progress:
		e.Progress(label, toolkit.Bar{Fraction: float32(widget.Value), Text: label}).Tooltip(tip)
	case plugin.Row:
		e.Row(slices.Repeat(toolkit.Widths{toolkit.Flex(1)}, len(widget.Children)), func() { w.drawAll(e, place, widget.Children) })
	case plugin.Button:
		return e.Button(label).Tooltip(tip).Clicked
	case plugin.Checkbox:
		return e.Checkbox(label, &widget.Checked).Tooltip(tip).Changed
	case plugin.Tabs:
		return e.Tabs(&widget.Chosen, widget.Options...).Tooltip(tip).Changed
	case plugin.List:
		return drawPluginList(e, widget)
	case plugin.Choice:
		labelled(e, label, func() { used = e.Choice(label, &widget.Chosen, widget.Options...).Tooltip(tip).Changed })
	case plugin.Slider:
		labelled(e, label, func() { used = w.drawSlider(e, *place, widget) })
	case plugin.Field:
		labelled(e, label, func() { used = w.drawField(e, *place, widget) })
	}
	return used
}

func labelled(e *Env, label string, widget func()) {
	if label == "" {
		widget()
		return
	}
	e.Row(toolkit.Widths{toolkit.Flex(1), toolkit.Flex(2)}, func() {
		e.Label(label)
		widget()
	})
}

func drawPluginList(e *Env, widget *plugin.Widget) (used bool) {
	const fewestRows, mostRows = 2, 8
	height := float32(min(max(len(widget.Options), fewestRows), mostRows))*toolkit.ControlHeight + 3
	e.List(cmp.Or(widget.Label, "List"), toolkit.List{Count: len(widget.Options), Height: height, Reveal: &widget.Chosen}, func(i int) {
		if e.Item(toolkit.Item{Name: widget.Options[i], Selected: i == widget.Chosen}).Tooltip(widget.Tooltip).Clicked {
			widget.Chosen, used = i, true
		}
	})
	return used
}

func (w *pluginWindows) drawSlider(e *Env, place widgetPlace, widget *plugin.Widget) (used bool) {
	value, held := w.numbers[place]
	if !held {
		value = widget.Value
	}
	e.Row(toolkit.Widths{toolkit.Flex(1), 44}, func() {
		slider := e.Slider(widget.Label, &value, toolkit.Range{Min: widget.Min, Max: widget.Max, Step: widget.Step}).Tooltip(widget.Tooltip)
		e.StyledLabel(fmt.Sprintf("%.5g", value), mutedRight)
		w.numbers[place], w.seen[place], used = value, slider.Held && !slider.Submitted, slider.Submitted
	})
	if used {
		widget.Value = value
	}
	return used
}

func (w *pluginWindows) drawField(e *Env, place widgetPlace, widget *plugin.Widget) (used bool) {
	text, edited := w.texts[place]
	if !edited {
		text = widget.Text
	}
	field := e.Field(widget.Label, &text, toolkit.Field{}).Tooltip(widget.Tooltip)
	if field.Focused() && (edited || field.Changed) {
		w.texts[place], w.seen[place] = text, true
		return false
	}
	used = field.Submitted || text != widget.Text
	widget.Text = text
	return used
}

// drawPluginMenu lets the player open again what was closed.
func drawPluginMenu(e *Env) {
	if len(e.Plugins.Windows()) == 0 {
		return
	}
	e.Submenu("Plugins", func() {
		for _, shown := range e.Plugins.Windows() {
			e.MenuCheck(shown.Title, &shown.Open)
		}
	})
}
