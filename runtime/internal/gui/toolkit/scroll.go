package toolkit

const wheelStep = 3 * LineHeight

type scrollState struct {
	usedIn          int
	offset, content float32
	revealed        any // what a list last scrolled to
}

func (u *UI) scrollOf(i id) *scrollState {
	s := u.scrolls[i]
	if s == nil {
		s = new(scrollState)
		u.scrolls[i] = s
	}
	s.usedIn = u.frame
	return s
}

func (s *scrollState) overflows(view Rect) bool { return s.content > view.H+0.75 }

// Scroll shows the widgets of body in an area that scrolls. A height of 0 fills the window.
func (u *UI) Scroll(name string, height float32, body func()) Response {
	i, r := u.newID(name), u.place(defaultFill, height)
	res := u.passive(i, name, r)
	outer := u.scope
	u.scope = i
	u.scrolled(i, r, 0, false, body)
	u.scope = outer
	return res
}

// scrolled lays body out in a box, with a scroll bar if it needs one, and returns the size that it would like.
func (u *UI) scrolled(i id, box Rect, margin float32, grows bool, body func()) Point {
	s := u.scrollOf(i)
	inner, bar := box.Inset(margin, margin), float32(0)
	if s.overflows(box) {
		bar = larger(u.snap(barWidth+4)-margin, 0)
		u.scrollBar(i, s, box.Inset(u.snap(margin/5), u.snap(margin/5)), box.H)
	} else {
		s.offset = 0
	}
	inner.W -= bar
	inner.Y -= u.snap(s.offset)
	limit := inner.Bottom()
	if grows {
		limit = unbounded
	}
	var size Point
	edge := smaller(margin, 2*u.hairline)
	u.painter.Clip(box.Inset(edge, edge), func() { size = u.within(u.newLayout(i, down, inner, limit), body) })
	overflowed := s.overflows(box)
	s.content = size[1] + 2*margin
	u.unsettled = u.unsettled || overflowed != s.overflows(box) || s.offset > larger(s.content-box.H, 0)+0.1
	u.scrollByWheel(s, box)
	return Point{size[0] + bar, size[1]}
}

// scrollByWheel is called after the content, so that the innermost area that can scroll takes the wheel.
func (u *UI) scrollByWheel(s *scrollState, view Rect) {
	if s.overflows(view) && u.takeWheel(view) {
		s.offset = clamp(s.offset-u.event.Notches*wheelStep, 0, s.content-view.H)
	}
}

func (u *UI) takeWheel(r Rect) bool {
	if u.event.Kind != Wheel || u.taken || u.over != u.window || !r.Intersect(u.painter.clip).Contains(u.at) {
		return false
	}
	u.taken = true
	return true
}

// scrollBar draws a bar inside the right edge of a box, for a view of some height.
func (u *UI) scrollBar(i id, s *scrollState, box Rect, view float32) {
	track := Rect{box.Right() - u.snap(barWidth), box.Y, u.snap(barWidth), box.H}.Inset(0, u.snap(2))
	length, most := clamp(track.H*view/s.content, smaller(20, track.H/2), track.H), s.content-view
	travel := larger(track.H-length, 1)
	res := u.interact(i.with(3), "Scroll bar", track)
	if res.Pressed {
		u.grabbed[1] = u.at[1] - track.Y - travel*s.offset/most
		if u.grabbed[1] < 0 || u.grabbed[1] > length {
			u.grabbed[1] = length / 2
		}
	}
	if res.Held {
		s.offset = (u.at[1] - u.grabbed[1] - track.Y) / travel * most
	}
	s.offset = clamp(s.offset, 0, most)
	c := colorFrame.Mix(colorEdge, 0.3)
	if res.lit() || res.Held {
		c = ColorAccent.Mix(colorFrame, 0.4)
	}
	track = track.Inset(u.snap(3), 0)
	u.painter.Rounded(track, 3, Black.Fade(0.4), Black.Fade(0.4))
	u.painter.Rounded(Rect{track.X, track.Y + travel*s.offset/most, track.W, length}, 3, c, c)
}

// virtual shows content of a known height. It gives draw the box of the whole content, most of which may be clipped.
func (u *UI) virtual(i id, s *scrollState, view Rect, draw func(content Rect)) {
	content := view
	if s.overflows(view) {
		u.scrollBar(i, s, view, view.H)
		content.W -= u.snap(barWidth)
	} else {
		s.offset = 0
	}
	content.Y, content.H = view.Y-u.snap(s.offset), s.content
	u.painter.Clip(view, func() { draw(content) })
	u.scrollByWheel(s, view)
}
