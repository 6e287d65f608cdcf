package toolkit

// Inspection is what the last frame showed, for tests.
type Inspection struct {
	Widgets []WidgetInfo
	Texts   []TextInfo
	Passes  int // how often the interface has been built
}

// WidgetInfo is a widget that is at least partly in view. A window is listed as a widget with no name.
type WidgetInfo struct {
	Window, Name string
	Rect         Rect // the part in view, in points
	Disabled     bool
	Selected     bool // also checked, or switched on
}

// TextInfo is a piece of text that was drawn.
type TextInfo struct {
	Window, Text string
	Rect         Rect // of a single line; else empty
}

// Inspect makes every later frame describe itself in the result.
func (u *UI) Inspect() *Inspection {
	if u.inspection == nil {
		u.inspection = new(Inspection)
	}
	return u.inspection
}

// WindowAt returns the name of the top window at a point, or "" for the world.
func (u *UI) WindowAt(at Point) (name string) {
	for _, w := range u.shown {
		if !w.clickThrough && w.rect.Contains(at) {
			name = w.name
		}
	}
	return name
}

func (in *Inspection) reset() {
	if in != nil {
		*in = Inspection{in.Widgets[:0], in.Texts[:0], in.Passes + 1}
	}
}

func (u *UI) noteWidget(name string, shown Rect) {
	if u.inspection != nil && name != "" && !shown.Empty() {
		u.inspection.Widgets = append(u.inspection.Widgets, WidgetInfo{Window: u.window.name, Name: name, Rect: shown, Disabled: u.disabled})
	}
}

func (u *UI) noteWindow(w *window) {
	if u.inspection != nil {
		u.inspection.Widgets = append(u.inspection.Widgets, WidgetInfo{Window: w.name, Rect: w.rect})
	}
}

// noteSelected describes the widget that was registered last.
func (u *UI) noteSelected(r Response, name string, selected bool) {
	if u.inspection != nil && name != "" && u.painter.visible(r.Rect) {
		u.inspection.Widgets[len(u.inspection.Widgets)-1].Selected = selected
	}
}

func (u *UI) noteText(window, text string, box Rect) {
	if u.inspection != nil {
		u.inspection.Texts = append(u.inspection.Texts, TextInfo{window, text, box})
	}
}
