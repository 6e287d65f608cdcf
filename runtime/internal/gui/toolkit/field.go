package toolkit

import (
	"cmp"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	secretMark = "•"
	blinkTime  = 530 * time.Millisecond
)

// Field describes a line editor.
type Field struct {
	Placeholder string
	Secret      bool            // shown as dots, never copied and never kept in the history
	History     *History        // may be nil
	MaxLength   int             // in characters; 0 for 1,000
	Allow       func(rune) bool // nil for all
}

func (o Field) maxLength() int { return cmp.Or(o.MaxLength, 1000) }

// Field edits a line of text. Enter reports Submitted and gives the keyboard back, as Escape does without the report.
func (u *UI) Field(name string, text *string, o Field) Response {
	return u.field(u.newID(name), name, u.place(160, ControlHeight), text, o)
}

func (u *UI) field(i id, name string, r Rect, text *string, o Field) Response {
	res := u.interact(i, name, r)
	res.showCursor(CursorText)
	if !u.disabled {
		u.fields = append(u.fields, field{i, u.window})
	}
	if res.Pressed {
		u.setFocus(i, false)
	}
	inner := r.Inset(u.snap(7), u.hairline)
	if u.focus == i && !u.disabled {
		e := &u.editor
		if e.fresh || e.text != *text {
			e.setText(*text)
			if e.fresh && e.selectAll {
				e.anchor = 0
			}
			e.fresh, e.touched = false, u.now
		}
		u.editByPointer(res, inner, o)
		res.Submitted = u.editByKey(o)
		res.Changed = e.text != *text
		*text = e.text
	}

	edge := colorEdge
	if u.focus == i {
		edge = ColorAccent.Mix(colorFrame, 0.3)
	} else if res.lit() {
		edge = colorFrame
	}
	u.painter.well(r, edge)
	if *text == "" {
		u.painter.Text(inner, o.Placeholder, Style{Color: ColorMuted.Fade(0.75)})
	}
	if u.focus == i {
		u.painter.Clip(inner.Inset(-2, 0), func() { u.drawEditor(inner, o) })
	} else {
		u.painter.Text(inner, o.shown(*text), Style{})
	}
	return res
}

func (o Field) shown(text string) string {
	if o.Secret {
		return strings.Repeat(secretMark, utf8.RuneCountInString(text))
	}
	return text
}

func (u *UI) editByPointer(res Response, inner Rect, o Field) {
	if !res.Held {
		return
	}
	e := &u.editor
	at, x := len(e.text), (u.at[0]-inner.X)*u.scale+e.scroll
	for i, r := range e.text {
		width := u.faces[Regular].width(o.shown(string(r)))
		if x < width/2 {
			at = i
			break
		}
		x -= width
	}
	e.touched = u.now
	switch {
	case u.clicks == 1:
		e.moveCaret(at, !res.Pressed || res.Mods&Shift != 0)
	case u.clicks == 2 && !o.Secret:
		e.anchor, e.caret = wordAround(e.text, at)
	default:
		e.anchor, e.caret = 0, len(e.text)
	}
}

func (u *UI) editByKey(o Field) (submitted bool) {
	e, event := &u.editor, u.event
	if u.taken || event.Kind != KeyDown && event.Kind != TextInput {
		return false
	}
	e.touched, u.taken = u.now, true
	from, to := e.selection()
	switch {
	case event.Kind == TextInput || event.Command == Paste:
		e.insert(event.Text, o)
	case event.Command == SelectAll:
		e.anchor, e.caret = 0, len(e.text)
	case event.Command == Copy || event.Command == Cut:
		if o.Secret || from == to {
			u.taken = false
			break
		}
		u.out.Copied = e.text[from:to]
		if event.Command == Cut {
			e.replaceSelection("")
		}
	case event.Key == KeyEnter || event.Key == KeyEscape:
		submitted = event.Key == KeyEnter
		if submitted && o.History != nil && !o.Secret {
			o.History.add(e.text)
		}
		if u.window.layer == layerDialog {
			u.taken = false // the dialog acts on the key, and keeps the focus while it is open
		} else {
			u.focus = 0
		}
	default:
		u.taken = e.key(event, o)
	}
	return submitted
}

func (u *UI) drawEditor(inner Rect, o Field) {
	e, p := &u.editor, u.painter
	if e.fresh {
		return // the next pass has its text
	}
	xOf := func(at int) float32 { return u.faces[Regular].width(o.shown(e.text[:at])) }
	room, caret := p.px(inner.W), xOf(e.caret)
	e.scroll = clamp(clamp(e.scroll, caret-room, caret), 0, xOf(len(e.text))-room)
	left, top, bottom := p.px(inner.X)-e.scroll, p.px(inner.Y+3), p.px(inner.Bottom()-3)
	if from, to := e.selection(); from != to {
		p.quad(left+xOf(from), top, left+xOf(to), bottom, solid, colorSelection, colorSelection)
	}
	if e.text != "" {
		u.noteText(p.window, o.shown(e.text), inner)
	}
	p.glyphs(left, inner, o.shown(e.text), Style{})
	if (u.now-e.touched)/blinkTime%2 == 0 {
		p.quad(left+caret, top, left+caret+p.px(u.hairline), bottom, solid, ColorAccent, ColorAccent)
	}
}
