package toolkit

// drag is a payload on its way. It starts to move once the pointer has strayed from the press.
type drag struct {
	payload any
	icon    Image
	label   string
	source  id
	moving  bool
	claimed bool // by a target, in this pass
}

// WorldDrop is a drag that ended outside every window.
type WorldDrop struct {
	Payload any
	At      Point // in pixels, as events are
}

// Drag lets the user drag a payload from the widget. The icon follows the pointer, or the label if there is no icon.
// The payload is the one given when the button went down, whatever becomes of the widget.
func (r Response) Drag(payload any, icon Image, label string) Response {
	if r.Pressed {
		r.ui.drag = drag{payload: payload, icon: icon, label: label, source: r.id}
	}
	return r
}

// StartDrag drags a payload out of the world. Call it on a left ButtonDown that Frame handed back.
func (u *UI) StartDrag(payload any, icon Image, label string) {
	if u.held&(1<<LeftButton) != 0 && u.button == LeftButton {
		u.drag = drag{payload: payload, icon: icon, label: label, moving: u.strayed && payload != nil}
	}
}

// Dragging returns the payload that is being dragged, or nil.
func (u *UI) Dragging() any {
	if !u.drag.moving {
		return nil
	}
	return u.drag.payload
}

// DragOver reports whether a payload is being held over the widget.
func (r Response) DragOver() bool { return r.under && r.ui.drag.moving }

// Drop makes a widget a target for payloads of type T, and returns one when it is dropped there. The widget shows
// beforehand whether accept will take it; a nil accept takes all. Where targets overlap, the first to ask decides.
func Drop[T any](r Response, accept func(T) bool) (payload T, dropped bool) {
	u := r.ui
	if !r.DragOver() || u.drag.claimed || u.disabled {
		return payload, false
	}
	offered, matches := u.drag.payload.(T)
	if !matches {
		return payload, false
	}
	u.drag.claimed = true
	if u.drag.source == r.id {
		return payload, false
	}
	accepted, c := accept == nil || accept(offered), ColorBad
	if accepted {
		c = ColorGood
	}
	u.over.painter.Fill(r.Rect, c.Fade(0.15))
	u.over.painter.Outline(r.Rect, 0, c)
	if !accepted || u.event.Kind != ButtonUp {
		return payload, false
	}
	return offered, true
}

func (u *UI) endDrag() {
	if u.drag.moving && u.over == nil && u.modal() == nil && u.screen.Contains(u.at) {
		u.out.Drops = append(u.out.Drops, WorldDrop{u.drag.payload, u.at.Mul(u.scale)})
	}
	u.drag = drag{}
}

func (u *UI) drawDragged() {
	if !u.drag.moving {
		return
	}
	w := u.openWindow(id(0).with(uint64(layerTooltip)), "Drag", layerTooltip)
	w.clickThrough = true
	if u.drag.icon.Load != nil {
		w.painter.Icon(square(u.at, IconSize), u.drag.icon, White.Fade(0.85))
	} else {
		w.painter.TextAt(u.at.Add(Point{14, 6}), u.drag.label, Style{Font: Bold, Outlined: true})
	}
}
