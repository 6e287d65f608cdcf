package toolkit

// Button is a button with a label.
func (u *UI) Button(label string) Response { return u.textButton(label, 0, false) }

// PrimaryButton is a button that stands out as the one to press.
func (u *UI) PrimaryButton(label string) Response { return u.textButton(label, 0, true) }

// Toggle is a button that stays down while a value is true.
func (u *UI) Toggle(label string, on *bool) Response { return flip(u.textButton(label, 0, *on), on) }

func flip(res Response, on *bool) Response {
	if res.Clicked {
		*on, res.Changed = !*on, true
	}
	return res
}

func (u *UI) textButton(label string, minWidth float32, chosen bool) Response {
	r := u.placeCompact(larger(u.TextWidth(label, Regular)+24, minWidth), ControlHeight)
	res := u.interact(u.newID(label), label, r)
	u.noteSelected(res, label, chosen)
	u.drawButton(res, chosen)
	s := Style{Align: AlignCentre}
	if chosen {
		s.Color = RGB(0xFFF6DF)
	}
	u.painter.Text(r.Inset(4, 0), label, s)
	return res
}

// IconButton is a square button with an icon, which looks pressed while on is true. Its name is not shown.
func (u *UI) IconButton(name string, icon Image, on bool) Response {
	const side = IconSize + 6
	r := u.placeCompact(side, side)
	res := u.interact(u.newID(name), name, r)
	u.noteSelected(res, name, on)
	u.drawButton(res, on)
	u.painter.Icon(square(r.Centre(), IconSize), icon, White)
	return res
}

func (u *UI) drawButton(res Response, chosen bool) {
	top, bottom, edge := colorRaisedTop, colorRaisedBase, colorFrame.Mix(colorEdge, 0.4)
	if chosen {
		top, bottom, edge = colorChosenTop, colorChosenBase, ColorAccent.Mix(colorFrame, 0.4)
	}
	switch {
	case res.Held && res.Hovered:
		top = bottom.Mix(Black, 0.25)
	case res.lit():
		top, bottom, edge = top.Mix(ColorAccent, 0.15), bottom.Mix(ColorAccent, 0.1), edge.Mix(ColorAccent, 0.6)
	}
	u.painter.Rounded(res.Rect, cornerSize, top, bottom)
	u.painter.Outline(res.Rect, cornerSize, edge)
}

// Checkbox is a box with a label that sets a value.
func (u *UI) Checkbox(label string, on *bool) Response {
	r := u.placeCompact(u.TextWidth(label, Regular)+24, 20)
	res := flip(u.interact(u.newID(label), label, r), on)
	u.noteSelected(res, label, *on)
	box := Rect{r.X, r.Y + u.snap(2), u.snap(16), u.snap(16)}
	edge := colorFrame
	if res.lit() {
		edge = ColorAccent
	}
	u.painter.well(box, edge)
	if *on {
		u.painter.tick(box.Centre(), ColorAccent)
	}
	u.painter.Text(Rect{r.X + 23, r.Y, r.W - 23, r.H}, label, Style{})
	return res
}

// Tabs is a strip of tabs that sets the index of one. Holding a dragged payload over a tab turns to it. Wrap each
// page in a Scope if pages have widgets of the same name.
func (u *UI) Tabs(chosen *int, labels ...string) Response {
	const margin = 22
	var text float32
	for _, label := range labels {
		text += u.TextWidth(label, Regular)
	}
	count := float32(len(labels))
	r := u.place(text+margin*count, ControlHeight+2)
	strip := u.passive(u.newID("\x00tabs"), "", r)
	// Where room is short the margins give way first, and then the labels.
	gap := clamp((r.W-text)/count, 8, margin)
	squeeze := smaller((r.W-gap*count)/text, 1)
	p, x := u.painter, r.X
	p.Fill(Rect{r.X, r.Bottom() - u.hairline, r.W, u.hairline}, colorEdge)
	for i, label := range labels {
		tab := Rect{x, r.Y, u.TextWidth(label, Regular)*squeeze + gap, r.H}
		x += tab.W
		res := u.interact(u.newID(label), label, tab)
		if (res.Pressed || res.DragOver() && !u.disabled) && i != *chosen {
			*chosen, strip.Changed, u.unsettled = i, true, true
		}
		u.noteSelected(res, label, i == *chosen)
		s := Style{Color: ColorMuted, Align: AlignCentre}
		if i == *chosen {
			p.Gradient(tab, ColorAccent.Fade(0), ColorAccent.Fade(0.18))
			p.Fill(Rect{tab.X, tab.Bottom() - 2*u.hairline, tab.W, 2 * u.hairline}, ColorAccent)
			s.Color = ColorAccent.Mix(White, 0.35)
		} else if res.lit() {
			p.Gradient(tab, colorHover.Fade(0), colorHover)
			s.Color = ColorText
		}
		p.Text(tab.Inset(2, 0), label, s)
	}
	return strip
}

// KeyButton shows a chord, and once clicked sets it to the next key pressed. Escape leaves it as it was. A modifier
// that is pressed and released alone counts as a key, and so does any mouse button but the left.
func (u *UI) KeyButton(name string, chord *Chord) Response {
	r := u.placeCompact(120, ControlHeight)
	res := u.interact(u.newID(name), name, r)
	if res.Clicked {
		u.capturing, u.modifier = res.id, ""
	}
	if u.capturing == res.id && !u.disabled {
		u.capturedIn = u.pass
		res.Changed = u.capture(chord)
	}
	waiting := u.capturing == res.id
	u.drawButton(res, waiting)
	label, s := chord.String(), Style{Align: AlignCentre}
	if waiting {
		label = "Press a key…"
	} else if chord.Key == "" {
		label, s.Color = "+", ColorMuted
	}
	u.painter.Text(r.Inset(4, 0), label, s)
	return res
}

func (u *UI) capture(chord *Chord) (changed bool) {
	e, was := u.event, *chord
	isModifier := e.Key == KeyShift || e.Key == KeyCtrl || e.Key == KeyAlt
	switch {
	case e.Kind == KeyDown && isModifier:
		u.modifier = e.Key
		return false
	case e.Kind == KeyUp && isModifier && e.Key == u.modifier:
		*chord = Chord{Key: e.Key}
	case e.Kind != KeyDown || e.Key == "":
		return false
	case e.Key != KeyEscape:
		*chord, u.skipText = Chord{e.Key, e.Mods}, true
	}
	u.capturing, u.taken = 0, true
	return *chord != was
}
