package ui

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"
)

// Begin starts a frame of so many pixels. It takes the click, and the typing up to a key that moves the focus; the
// rest is for the field that has it in the next frame.
func (f *Form) Begin(width, height int, scale float32, in *Input) (err error) {
	if scale = mgl32.Clamp(scale, 0.5, 8); f.Font == nil || f.Scale() != scale {
		if f.Font, err = NewFont(scale); err != nil {
			return err
		}
	}
	f.Canvas.Begin(width, height)
	f.Input, in.Clicked, in.Typed = *in, false, ""
	f.Mouse, f.ClickedAt = f.Mouse.Mul(1/scale), f.ClickedAt.Mul(1/scale)
	if end := strings.IndexAny(f.Typed, "\t\n"); end >= 0 {
		f.Typed, in.Typed = f.Typed[:end+1], f.Typed[end+1:]
	}
	return nil
}

// Dialog draws a box in the middle with a title, a text, room for so many rows and then any problem.
func (f *Form) Dialog(width float32, title, text string, rows int, problem error) {
	const margin = 10
	width, trouble := min(width, f.W-2*margin), ""
	if problem != nil {
		trouble = Sentence(problem)
	}
	paragraph := func(text string) float32 { return float32(len(f.Wrap(text, width-2*margin))) * LineHeight }
	above := RowHeight + paragraph(text) + min(paragraph(text), margin)
	below := above + float32(rows)*RowHeight
	box := Rect{X: (f.W - width) / 2, Y: max(0, (f.H-below-2*RowHeight)/3), W: width, H: below + paragraph(trouble) + 2*margin}
	f.Fill(box, Colors().Panel)
	write := func(y float32, text string, color Color) {
		for i, line := range f.Wrap(text, width-2*margin) {
			f.Text(box.X+margin, box.Y+margin+y+float32(i)*LineHeight, f.Head(line, width-margin), color)
		}
	}
	write(0, title, Colors().Accent)
	write(RowHeight, text, Colors().Text)
	write(below, trouble, Colors().Alarm)
	f.Row = Rect{X: box.X + margin, Y: box.Y + margin + above, W: width - 2*margin}
}

// Sentence gives an error a capital and a full stop.
func Sentence(err error) string {
	first, size := utf8.DecodeRuneInString(err.Error())
	return string(unicode.ToUpper(first)) + err.Error()[size:] + "."
}

// Progress takes a whole row for a bar that is filled to a share.
func (f *Form) Progress(text string, share float32) {
	box := Rect{f.Row.X, f.Row.Y, f.Row.W, RowHeight - 4}
	f.Row.Y += RowHeight
	f.Fill(box, Colors().Control)
	f.Fill(Rect{box.X, box.Y, box.W * mgl32.Clamp(share, 0, 1), box.H}, Color{150, 84, 24, 255})
	f.Centred(box.X+box.W/2, box.Y+2, text, Colors().Text)
}

// WideField is a TextField without a label, across a whole row.
func (f *Form) WideField(label, hint string, text *string) (entered bool) {
	box := Rect{f.Row.X, f.Row.Y, f.Row.W, RowHeight - 4}
	f.Row.Y += RowHeight
	f.Fill(box, Color{8, 10, 14, 255})
	entered = f.Edit(label, box, text)
	f.ShowLine(label, box, hint, *text)
	return entered
}
