package toolkit

import (
	"slices"
	"time"
)

// pointer is the state of the mouse.
type pointer struct {
	at        Point
	over      *window // the top one under the pointer
	hot       id      // the widget under the pointer
	active    id      // the widget on which the held button went down
	held      uint32  // a bit for each button
	inWorld   bool    // the held buttons went down outside the interface
	button    Button  // the first of those held
	pressedAt Point
	pressTime time.Duration
	pressedOn id
	clicks    int   // in quick succession
	strayed   bool  // too far for a click
	grabbed   Point // what the active widget noted when it was pressed
}

// Pointer returns where the pointer is, in points.
func (u *UI) Pointer() Point { return u.at }

// IsPressed reports whether a mouse button is down.
func (u *UI) IsPressed() bool { return u.held != 0 }

// WantsPointer reports whether the pointer belongs to the interface, so that the world should not react to it.
func (u *UI) WantsPointer() bool {
	if u.held != 0 {
		return !u.inWorld || u.drag.moving
	}
	return u.over != nil || len(u.popups) > 0 || u.modal() != nil
}

// dispatch handles an event, and reports whether it belonged to the interface.
func (u *UI) dispatch(e Event, build func()) bool {
	switch e.Kind {
	case PointerMove:
		u.moveTo(e.At)
		return u.WantsPointer()
	case ButtonDown:
		u.moveTo(e.At)
		if u.capturing != 0 && e.Button != LeftButton {
			return u.dispatchKey(Event{Kind: KeyDown, Key: e.Button.Key(), Mods: e.Mods}, build)
		}
		return u.press(e, build)
	case ButtonUp:
		u.moveTo(e.At)
		return u.release(e, build)
	case Wheel:
		u.moveTo(e.At)
		if !u.WantsPointer() {
			return false
		}
		u.run(e, build)
		u.stale = true
		return true
	case KeyDown, KeyUp, TextInput:
		return u.dispatchKey(e, build)
	case FocusLost:
		u.held, u.active, u.drag, u.capturing, u.popups = 0, 0, drag{}, 0, nil
	}
	return false
}

func (u *UI) moveTo(pixel Point) {
	u.at = pixel.Mul(1 / u.scale)
	if u.held != 0 && u.at.Sub(u.pressedAt).Len() > dragDistance {
		u.strayed = true
		u.drag.moving = u.drag.payload != nil
	}
	u.findHot()
}

// findHot looks for the pointer in what the last pass laid out.
func (u *UI) findHot() {
	u.over, u.hot = nil, 0
	if u.held != 0 && u.inWorld && !u.drag.moving {
		return
	}
	for _, w := range slices.Backward(u.shown) {
		if !w.clickThrough && w.rect.Contains(u.at) {
			u.over = w
			break
		}
		if w.layer == layerDialog {
			return
		}
	}
	if u.over == nil {
		return
	}
	for _, t := range slices.Backward(u.over.targets) {
		if t.rect.Contains(u.at) {
			u.hot = t.id
			return
		}
	}
}

func (u *UI) press(e Event, build func()) bool {
	others := u.held &^ (1 << e.Button)
	if others != 0 {
		u.held |= 1 << e.Button
		return !u.inWorld
	}
	u.held, u.drag = 0, drag{} // in case the release was never reported
	u.findHot()
	u.inWorld = !u.WantsPointer()
	u.held = 1 << e.Button
	again := e.Button == u.button && u.hot == u.pressedOn && u.now-u.pressTime <= doubleClickTime
	if !again || u.strayed || u.at.Sub(u.pressedAt).Len() > dragDistance {
		u.clicks = 0
	}
	u.clicks++
	u.button, u.pressedAt, u.pressTime, u.pressedOn, u.strayed = e.Button, u.at, u.now, u.hot, false
	u.active, u.capturing = 0, 0
	if len(u.popups) > 0 && (u.over == nil || u.over.layer != layerPopup) {
		u.popups, u.stale = nil, true
		return true
	}
	if u.hot != u.focus && u.modal() == nil {
		u.focus = 0
	}
	if u.hot != u.selecting {
		u.selecting = 0
	}
	if u.over != nil {
		u.active = u.hot
		u.raise(u.over)
		u.run(e, build)
		u.stale = true
	}
	return !u.inWorld
}

func (u *UI) release(e Event, build func()) bool {
	if u.held&(1<<e.Button) == 0 {
		return false
	}
	if e.Button == u.button {
		if u.active != 0 || u.drag.moving {
			u.run(e, build)
			u.stale = true
		}
		u.endDrag()
		u.active = 0
	}
	u.held &^= 1 << e.Button
	u.findHot()
	return !u.inWorld
}
