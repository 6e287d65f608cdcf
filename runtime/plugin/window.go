package plugin

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/internal/codec/exact"
)

// Window describes a window of a plugin. The game draws it with its own widgets.
type Window struct {
	Title   string  // the key, if empty
	Width   float64 // in points; 0 for 300
	Widgets []Widget
}

// WidgetKind is what a Widget is.
type WidgetKind string

// The kinds of widget, each with the fields that it uses. All but a heading, a separator and a row can have a Tooltip.
const (
	Text      WidgetKind = "text"      // Label, which wraps
	Heading   WidgetKind = "heading"   // Label
	Separator WidgetKind = "separator" // a line across
	Progress  WidgetKind = "progress"  // Label, and a Value from 0 to 1
	Row       WidgetKind = "row"       // Children, side by side
	Button    WidgetKind = "button"    // Label
	Checkbox  WidgetKind = "checkbox"  // Label, Checked
	Slider    WidgetKind = "slider"    // Label, Value, Min, Max, Step
	Field     WidgetKind = "field"     // Label, Text
	Choice    WidgetKind = "choice"    // Label, Options, Chosen: a drop-down list
	List      WidgetKind = "list"      // Options, Chosen
	Tabs      WidgetKind = "tabs"      // Options, Chosen; the plugin describes the chosen page below them
)

var widgetKinds = []WidgetKind{Text, Heading, Separator, Progress, Row, Button, Checkbox, Slider, Field, Choice, List, Tabs}

// Widget is a part of a Window.
type Widget struct {
	Kind           WidgetKind
	Label, Tooltip string
	Disabled       bool

	Checked               bool
	Value, Min, Max, Step float64 // a Step of 0 allows any value
	Text                  string
	Options               []string
	Chosen                int // an index of Options, or -1 for none
	Children              []Widget

	// On, unless nil, gets the widget with its new value: on a click, when a slider is let go, and when a field is left
	// with a new text or by Enter.
	On func(Widget)
}

// ShownWindow is a Window as its host has it, with no control characters in its texts.
type ShownWindow struct {
	Window
	Plugin, Key string
	// Open is false once the player has closed it. Describing it anew does not open it again.
	Open bool

	api *API
}

// SetWindow opens a window, or replaces the plugin's window of the same key. Texts that are too long are cut.
func (a *API) SetWindow(key string, w Window) error {
	if key == "" || key != plain(key, maxLineLength) {
		return fmt.Errorf("%.40q cannot be a window's key; use a line of up to %d characters", key, maxLineLength)
	}
	w.Title, w.Width = plain(cmp.Or(w.Title, key), maxLineLength), cmp.Or(w.Width, 300)
	if !(w.Width >= minWindowWidth && w.Width <= maxWindowWidth) {
		return fmt.Errorf("a window cannot be %v wide; choose from %d to %d", w.Width, minWindowWidth, maxWindowWidth)
	}
	var err error
	w.Widgets, err = new(widgetCopier).copyAll(w.Widgets, false)
	if err != nil {
		return fmt.Errorf("window %q: %w", key, err)
	}
	if i := a.windowIndex(key); i >= 0 && !a.stopped {
		a.windows[i].Window = w
		return nil
	}
	if !a.hasRoom(len(a.windows), maxWindows, "windows") {
		return ErrStopped
	}
	a.windows = append(a.windows, &ShownWindow{w, a.slot.name, key, true, a})
	a.host.gatherOverlay()
	return nil
}

// RemoveWindow takes a window away, if it is there.
func (a *API) RemoveWindow(key string) {
	if i := a.windowIndex(key); i >= 0 {
		a.windows = slices.Delete(a.windows, i, i+1)
		a.host.gatherOverlay()
	}
}

func (a *API) windowIndex(key string) int {
	return slices.IndexFunc(a.windows, func(w *ShownWindow) bool { return w.Key == key })
}

// Windows returns the plugins' windows, for a program that draws them. The list is good until a plugin next runs.
func (h *Host) Windows() []*ShownWindow { return h.windows }

// Tell lets the plugin know that the player has used one of the window's widgets, which has its new value by then.
func (w *ShownWindow) Tell(widget Widget) {
	if widget.On != nil {
		w.api.call(func() { widget.On(widget) })
	}
}

// widgetCopier checks widgets and copies them, so that the player's changes do not reach the plugin's own slices.
type widgetCopier struct{ widgets, options int }

var (
	errTooManyWidgets = fmt.Errorf("a window may have %d widgets and %d options in all", maxWidgets, maxOptions)
	errRowInRow       = errors.New("a row cannot hold a row")
)

func (c *widgetCopier) copyAll(widgets []Widget, inRow bool) ([]Widget, error) {
	c.widgets += len(widgets)
	if c.widgets > maxWidgets {
		return nil, errTooManyWidgets
	}
	copies := make([]Widget, len(widgets))
	for i, w := range widgets {
		var err error
		copies[i], err = c.copyOne(w, inRow)
		if err != nil {
			return nil, fmt.Errorf("widget %d: %w", i+1, err)
		}
	}
	return copies, nil
}

func (c *widgetCopier) copyOne(w Widget, inRow bool) (_ Widget, err error) {
	c.options += len(w.Options)
	switch {
	case !slices.Contains(widgetKinds, w.Kind):
		return w, fmt.Errorf("there is no kind %.40q; there are %v", w.Kind, widgetKinds)
	case c.options > maxOptions:
		return w, errTooManyWidgets
	case w.Kind == Row && inRow:
		return w, errRowInRow
	case w.Kind != Row && len(w.Children) > 0:
		return w, errors.New("only a row can hold widgets")
	case !exact.Finite(w.Value + w.Step + w.Max - w.Min):
		return w, errors.New("its numbers must be finite")
	case w.Kind == Slider && (w.Min >= w.Max || w.Step < 0):
		return w, errors.New("a slider needs a min below its max, and a step of 0 or more")
	}
	w.Label, w.Tooltip, w.Text = plain(w.Label, maxChatLength), plain(w.Tooltip, maxChatLength), plain(w.Text, maxChatLength)
	w.Options = slices.Clone(w.Options)
	for i, option := range w.Options {
		w.Options[i] = plain(option, maxLineLength)
	}
	w.Children, err = c.copyAll(w.Children, true)
	return w, err
}
