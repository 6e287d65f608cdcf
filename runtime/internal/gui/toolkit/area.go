package toolkit

import (
	"cmp"
	"math"
)

// View is the part of a plane that an area shows. The plane's y runs down, as the screen's does.
type View struct {
	Centre           Point   // in the plane's units
	Zoom             float32 // points to a unit; 0 means 1
	MinZoom, MaxZoom float32 // 0 for 1/1,000 and 1,000
}

func (v *View) zoom() float32 { return cmp.Or(v.Zoom, 1) }

// ToScreen returns where a point of the plane lies, when the view fills a box.
func (v *View) ToScreen(box Rect, at Point) Point {
	return box.Centre().Add(at.Sub(v.Centre).Mul(v.zoom()))
}

// FromScreen is the inverse of ToScreen.
func (v *View) FromScreen(box Rect, at Point) Point {
	return v.Centre.Add(at.Sub(box.Centre()).Mul(1 / v.zoom()))
}

// Area describes a box that the caller draws.
type Area struct {
	W, H        float32 // a width of 0 is that of the cell, and a height of 0 fills the window
	View        *View   // if given, dragging pans it and the wheel zooms it about the pointer
	MovesWindow bool    // dragging moves the window, as for a radar that fills its own
}

// Area calls draw with a painter clipped to the area. A drag is not a click, and Changed says that the view moved.
// [UI.Pointer] says where a click was.
func (u *UI) Area(name string, o Area, draw func(p *Painter, box Rect)) Response {
	r := u.place(cmp.Or(o.W, defaultFill), o.H)
	if o.W > 0 {
		r.W = u.snap(o.W)
	}
	res := u.interact(u.newID(name), name, r)
	if u.strayed {
		res.Clicked, res.DoubleClicked = false, false
	}
	if o.View != nil && !u.disabled {
		was := *o.View
		u.panAndZoom(o.View, res)
		res.Changed = was != *o.View
	}
	if o.MovesWindow && res.Held && u.strayed && u.event.Kind == 0 {
		u.active, u.window.grabbed = u.window.id, u.window.rect
	}
	u.painter.Clip(r, func() { draw(u.painter, r) })
	return res
}

func (u *UI) panAndZoom(v *View, res Response) {
	if res.Pressed {
		u.grabbed = u.at
	}
	if res.Held && u.strayed {
		v.Centre = v.Centre.Sub(u.at.Sub(u.grabbed).Mul(1 / v.zoom()))
		u.grabbed = u.at
	}
	if u.takeWheel(res.Rect) {
		before := v.FromScreen(res.Rect, u.at)
		zoom := v.zoom() * float32(math.Pow(1.25, float64(u.event.Notches)))
		v.Zoom = clamp(zoom, cmp.Or(v.MinZoom, 1e-3), cmp.Or(v.MaxZoom, 1e3))
		v.Centre = v.Centre.Add(before.Sub(v.FromScreen(res.Rect, u.at)))
	}
}

// At lays the widgets of body out in a box of the screen, whatever the layout around it. In an Area's draw function,
// it puts slots on a figure or buttons on a map.
func (u *UI) At(box Rect, body func()) {
	box = Rect{u.snap(box.X), u.snap(box.Y), u.snap(box.W), u.snap(box.H)}
	u.within(u.newLayout(u.newID("\x00at"), down, box, box.Bottom()), body)
}
