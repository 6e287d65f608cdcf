package toolkit

import "slices"

// keyboard says where keys go.
type keyboard struct {
	focus      id // the field being edited
	editor     editor
	fields     []field // of this pass, in order
	selecting  id      // the scrollback that Copy reads
	capturing  id      // the button that waits for a key
	capturedIn int     // the last pass that had that button
	modifier   Key     // pressed during the capture
	skipText   bool    // the next character comes from a key that was captured
}

type field struct {
	id     id
	window *window
}

// WantsKeyboard reports whether keys belong to the interface, so that key bindings should not act.
func (u *UI) WantsKeyboard() bool { return u.focus != 0 || u.capturing != 0 || u.modal() != nil }

// IsTyping reports whether a field has the keyboard.
func (u *UI) IsTyping() bool { return u.focus != 0 }

// KeyPressed takes a key that no widget has a claim on. It lets a key open a window or focus a field in time for the
// characters that follow in the same frame.
func (u *UI) KeyPressed(c Chord) bool {
	if u.WantsKeyboard() || u.event.Mods != c.Mods {
		return false
	}
	return u.takeKey(c.Key)
}

func (u *UI) takeKey(k Key) bool {
	if u.taken || u.event.Kind != KeyDown || u.event.Key != k {
		return false
	}
	u.taken = true
	return true
}

func (u *UI) dispatchKey(e Event, build func()) bool {
	skip := u.skipText
	u.skipText = false
	wanted := u.WantsKeyboard()
	if e.Key == KeyKeypadEnter && u.capturing == 0 {
		e.Key = KeyEnter
	}
	escape := e.Kind == KeyDown && e.Key == KeyEscape
	switch {
	case e.Kind == TextInput && skip:
		return true
	case e.Kind == TextInput && !wanted:
		return false
	case e.Repeat && (!wanted || escape || e.Key == KeyEnter):
		return wanted // or the key that opened a dialog would answer it
	case e.Kind == KeyUp:
		if u.capturing != 0 {
			u.run(e, build)
			u.stale = true
		}
		return false // so that a key held since before the interface took the keyboard does not stick
	case escape && u.drag.moving:
		u.drag, u.active = drag{}, 0
		return true
	case escape && len(u.popups) > 0:
		u.popups, u.stale = u.popups[:len(u.popups)-1], true
		return true
	}
	u.stale = u.run(e, build) || wanted
	return u.stale
}

// updateFocus acts on Tab, and takes the keyboard from widgets that have gone or lie under a dialog.
func (u *UI) updateFocus() {
	if u.capturedIn != u.pass {
		u.capturing = 0
	}
	at := slices.IndexFunc(u.fields, func(f field) bool { return f.id == u.focus })
	owner := u.modal()
	if at < 0 || owner != nil && u.fields[at].window != owner {
		u.focus = 0
	} else {
		owner = u.fields[at].window
	}
	fields := slices.DeleteFunc(u.fields, func(f field) bool { return f.window != owner })
	if len(fields) == 0 {
		return
	}
	at = slices.IndexFunc(fields, func(f field) bool { return f.id == u.focus })
	switch {
	case at < 0:
		u.setFocus(fields[0].id, true)
	case u.takeKey(KeyTab):
		step := 1
		if u.event.Mods&Shift != 0 {
			step = len(fields) - 1
		}
		u.setFocus(fields[(at+step)%len(fields)].id, true)
	}
}

func (u *UI) setFocus(to id, selectAll bool) {
	if u.focus != to {
		u.focus, u.unsettled = to, true
		u.editor = editor{fresh: true, selectAll: selectAll}
	}
}
