package ui

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Palette is the interface's colours.
type Palette struct{ Panel, Control, Hover, Accent, Text, Faint, Alarm Color }

// Colors returns the palette.
func Colors() Palette {
	return Palette{
		Panel: Color{16, 20, 28, 215}, Control: Color{52, 60, 76, 255}, Hover: Color{72, 84, 106, 255}, Accent: Color{232, 178, 74, 255},
		Text: Color{238, 238, 232, 255}, Faint: Color{164, 172, 186, 255}, Alarm: Color{240, 96, 80, 255},
	}
}

// Input is what the mouse and the keyboard did during a frame.
type Input struct {
	Mouse, ClickedAt mgl32.Vec2
	Down, Clicked    bool
	Typed            string // with \b for backspace, \t for tab and \n for enter
}

// Form lays widgets out in rows, and remembers which one has the mouse or the keyboard.
type Form struct {
	*Canvas
	Input
	Row      Rect // the next one
	dragging string
	focused  string
}

// RowHeight is the distance between rows, in points.
const RowHeight = 26

// Typing reports whether a text field has the keyboard.
func (f *Form) Typing() bool { return f.focused != "" }

// Blur takes the keyboard from the text field.
func (f *Form) Blur() { f.focused = "" }

// next draws a row's label and returns the box of its control.
func (f *Form) next(label string) Rect {
	const labelShare = 0.48
	row := f.Row
	f.Row.Y += RowHeight
	f.Text(row.X, row.Y+2, label, Colors().Faint)
	box, color := Rect{row.X + row.W*labelShare, row.Y, row.W * (1 - labelShare), RowHeight - 4}, Colors().Control
	if box.Contains(f.Mouse) {
		color = Colors().Hover
	}
	f.Fill(box, color)
	return box
}

func (f *Form) clicked(box Rect) bool { return f.Clicked && box.Contains(f.ClickedAt) }

// Checkbox toggles a flag.
func (f *Form) Checkbox(label string, value *bool) {
	box := f.next(label)
	if f.clicked(box) {
		*value = !*value
	}
	text := "off"
	f.Fill(Rect{box.X + 4, box.Y + 4, box.H - 8, box.H - 8}, Colors().Panel)
	if *value {
		f.Fill(Rect{box.X + 7, box.Y + 7, box.H - 14, box.H - 14}, Colors().Accent)
		text = "on"
	}
	f.Centred(box.X+box.W/2, box.Y+2, text, Colors().Text)
}

// Choice steps through some options: back on its left third, and forward elsewhere. It returns the one chosen.
func (f *Form) Choice(label string, options []string, chosen int) int {
	box := f.next(label)
	if f.clicked(Rect{box.X, box.Y, box.W / 3, box.H}) {
		chosen = (chosen + len(options) - 1) % len(options)
	} else if f.clicked(box) {
		chosen = (chosen + 1) % len(options)
	}
	f.Text(box.X+6, box.Y+2, "«", Colors().Accent)
	f.Text(box.X+box.W-14, box.Y+2, "»", Colors().Accent)
	f.Centred(box.X+box.W/2, box.Y+2, f.tail(options[chosen], box.W-32), Colors().Text)
	return chosen
}

// Slider sets a number to a multiple of step, and reports whether it did.
func (f *Form) Slider(label string, value *float64, least, most, step float64) bool {
	box, at := f.next(label), f.Mouse
	if f.clicked(box) {
		f.dragging = label
	}
	moved := f.dragging == label
	if moved {
		wanted := least + (most-least)*float64((at[0]-box.X)/box.W)
		*value = mgl64.Clamp(math.Round(wanted/step)/math.Round(1/step), least, most)
		if !f.Down {
			f.dragging = ""
		}
	}
	filled := box.W * float32((*value-least)/(most-least))
	f.Fill(Rect{box.X, box.Y + box.H - 3, filled, 3}, Colors().Accent)
	f.Centred(box.X+box.W/2, box.Y+1, strconv.FormatFloat(*value, 'f', max(0, int(math.Round(-math.Log10(step)))), 64), Colors().Text)
	return moved
}

// Button takes a whole row, and reports whether it was clicked.
func (f *Form) Button(text string) bool {
	box, color := Rect{f.Row.X, f.Row.Y, f.Row.W, RowHeight - 4}, Colors().Control
	f.Row.Y += RowHeight
	if box.Contains(f.Mouse) {
		color = Colors().Hover
	}
	f.Fill(box, color)
	f.Centred(box.X+box.W/2, box.Y+2, f.tail(text, box.W-12), Colors().Text)
	return f.clicked(box)
}

// Focus gives the keyboard to the text field with a label.
func (f *Form) Focus(label string) { f.focused = label }

// Focused returns the label of the text field that has the keyboard, or "".
func (f *Form) Focused() string { return f.focused }

// TextField edits a line, and reports whether Enter was pressed in it.
func (f *Form) TextField(label, hint string, text *string) (entered bool) {
	box := f.next(label)
	entered = f.Edit(label, box, text)
	f.ShowLine(label, box, hint, *text)
	return entered
}

// SecretField is a TextField that shows only how long its text is.
func (f *Form) SecretField(label string, text *string) (entered bool) {
	box := f.next(label)
	entered = f.Edit(label, box, text)
	f.ShowLine(label, box, "", strings.Repeat("•", utf8.RuneCountInString(*text)))
	return entered
}

// Edit lets a box take the keyboard, and types into its text.
func (f *Form) Edit(label string, box Rect, text *string) (entered bool) {
	const longest = 200
	if f.clicked(box) {
		f.focused = label
	} else if f.Clicked && f.focused == label {
		f.Blur()
	}
	if f.focused != label {
		return false
	}
	for _, r := range f.Typed {
		_, last := utf8.DecodeLastRuneInString(*text)
		switch {
		case entered, r == '\t':
		case r == '\n':
			entered = true
		case r == '\b':
			*text = (*text)[:len(*text)-last]
		case len(*text) < longest:
			*text += string(r)
		}
	}
	f.Typed = "" // so that a field which gets the keyboard next does not get this too
	return entered
}

// ShowLine draws the end of a text field's text.
func (f *Form) ShowLine(label string, box Rect, hint, text string) {
	color := Colors().Text
	if text == "" && f.focused != label {
		text, color = hint, Colors().Faint
	}
	text = f.tail(text, box.W-16)
	f.Text(box.X+6, box.Y+2, text, color)
	if f.focused == label {
		f.Text(box.X+6+f.Width(text), box.Y+2, "|", color)
	}
}

// tail returns as much of a text's end as fits a width.
func (f *Form) tail(text string, width float32) string {
	for text != "" && f.Width(text) > width {
		_, first := utf8.DecodeRuneInString(text)
		text = text[first:]
	}
	return text
}
