package toolkit

// Response is what the user did to a widget. Its methods add a tooltip, a menu or dragging.
type Response struct {
	Rect          Rect
	Hovered       bool
	Pressed       bool // the left button has just gone down on it
	Held          bool // and has not come up before this pass
	Clicked       bool
	DoubleClicked bool // comes with the second Clicked
	RightClicked  bool
	Changed       bool // the widget has changed the value that it was given
	Submitted     bool // Enter was pressed in a field, or a slider was let go
	Mods          Mods // held during the click
	Link          any  // of the span that was clicked

	ui          *UI
	id          id
	takesClicks bool
	under       bool // the pointer is in the widget, even if it is busy with another
}

// target is a box that takes the pointer.
type target struct {
	id   id
	rect Rect
}

// passive registers a widget that leaves clicks to whatever is behind it.
func (u *UI) passive(i id, name string, r Rect) Response {
	shown := r.Intersect(u.painter.clip)
	u.noteWidget(name, shown)
	under := u.over == u.window && shown.Contains(u.at)
	return Response{Rect: r, Hovered: under && u.held == 0, ui: u, id: i, under: under}
}

// interact registers a widget that takes the pointer.
func (u *UI) interact(i id, name string, r Rect) Response {
	res := u.passive(i, name, r)
	if shown := r.Intersect(u.painter.clip); !shown.Empty() {
		u.window.nextTargets = append(u.window.nextTargets, target{i, shown})
	}
	res.takesClicks = true
	res.Hovered = u.hot == i && (u.held == 0 || u.active == i) && !u.drag.moving
	if u.active != i || u.disabled || u.drag.moving {
		return res
	}
	left, released := u.button == LeftButton, u.event.Kind == ButtonUp && u.hot == i
	res.Mods = u.event.Mods
	res.Held = left
	res.Pressed = left && u.event.Kind == ButtonDown
	res.Clicked = left && released
	res.DoubleClicked = res.Clicked && u.clicks%2 == 0
	res.RightClicked = u.button == RightButton && released
	return res
}

// lit reports whether a widget should look ready for a click.
func (r Response) lit() bool { return r.Hovered && !r.ui.disabled }

func (r Response) showCursor(c Cursor) {
	if r.lit() || r.Held {
		r.ui.out.Cursor = c
	}
}

// Focus gives a field the keyboard, with the caret at the end.
func (r Response) Focus() { r.ui.setFocus(r.id, false) }

// Focused reports whether a field has the keyboard.
func (r Response) Focused() bool { return r.ui.focus == r.id }
