package toolkit

import (
	"cmp"
	"math"
	"strconv"
	"strings"
)

// Range is the values that a slider can take.
type Range struct {
	Min, Max float64
	Step     float64 // 0 for any value
}

// Slider sets a value by dragging. It reports Changed on the way, and Submitted when it is let go.
func (u *UI) Slider(name string, value *float64, limits Range) Response {
	r := u.place(140, 20)
	res := u.interact(u.newID(name), name, r)
	track, span := r.Inset(7, 0), limits.Max-limits.Min
	// The value follows only the pointer's movement, so that a slider may move or rescale under a still pointer.
	if pixel := u.at.Mul(u.scale); res.Held && (res.Pressed || pixel.Sub(u.grabbed).Len() > 0.1) {
		u.grabbed = pixel
		along := span * float64(clamp((u.at[0]-track.X)/track.W, 0, 1))
		if limits.Step > 0 && along < span {
			along = math.Round(along/limits.Step) * limits.Step
		}
		to := min(limits.Min+along, limits.Max)
		res.Changed = to != *value
		*value, u.unsettled = to, u.unsettled || res.Changed
	}
	res.Submitted = res.Held && u.event.Kind == ButtonUp

	p := u.painter
	knob := Point{track.X + track.W*clamp(float32((*value-limits.Min)/span), 0, 1), r.Centre()[1]}
	groove := Rect{r.X, r.Y + u.snap(7), r.W, r.H - 2*u.snap(7)}
	p.well(groove, colorEdge)
	groove.W = knob[0] - r.X
	p.Rounded(groove, cornerSize, colorChosenTop.Mix(ColorAccent, 0.3), colorChosenTop)
	c := ColorAccent
	if res.lit() || res.Held {
		c = c.Mix(White, 0.4)
	}
	p.Disc(knob, 7, colorWell)
	p.Disc(knob, 6, c)
	p.Disc(knob, 2.5, colorChosenBase)
	return res
}

// IntSlider is a Slider for whole numbers.
func (u *UI) IntSlider(name string, value *int, low, high int) Response {
	v := float64(*value)
	res := u.Slider(name, &v, Range{float64(low), float64(high), 1})
	if res.Changed {
		*value = int(math.Round(v))
	}
	return res
}

// Number is a field for a whole number, which is kept between low and high. The up and down keys step it.
func (u *UI) Number(name string, value *int, low, high int) Response {
	i, was := u.newID(name), *value
	text := strconv.Itoa(*value)
	if u.focus == i && !u.editor.fresh && u.editor.number == *value {
		text = u.editor.text // which may be unfinished, such as a lone minus
	}
	digits := func(r rune) bool { return r >= '0' && r <= '9' || r == '-' && low < 0 }
	res := u.field(i, name, u.placeCompact(72, ControlHeight), &text, Field{MaxLength: 18, Allow: digits})
	if typed, err := strconv.Atoi(strings.TrimSpace(text)); res.Changed && err == nil {
		*value = max(low, min(typed, high))
	}
	if u.focus == i {
		u.editor.number = *value
		if *value < high && u.takeKey(KeyUpArrow) {
			*value++
		}
		if *value > low && u.takeKey(KeyDownArrow) {
			*value--
		}
	}
	res.Changed = *value != was
	return res
}

// Bar describes a progress bar.
type Bar struct {
	Fraction float32
	Text     string
	Color    Color
	Height   float32 // 0 for one that holds a line of text
}

// Progress shows how full something is.
func (u *UI) Progress(name string, b Bar) Response {
	r := u.place(larger(150, u.TextWidth(b.Text, Small)+12), cmp.Or(b.Height, LineHeight))
	p, c := u.painter, cmp.Or(b.Color, colorChosenTop)
	ground := colorWell.Mix(c, 0.12)
	p.Rounded(r, cornerSize, ground, ground)
	filled := r
	filled.W *= clamp(b.Fraction, 0, 1)
	p.Clip(filled, func() { p.Rounded(r, cornerSize, c.Mix(White, 0.18), c.Mix(Black, 0.3)) })
	p.Outline(r, cornerSize, colorFrame.Mix(colorEdge, 0.5))
	p.Text(r, b.Text, Style{Color: White, Font: Small, Align: AlignCentre, Outlined: true})
	return u.passive(u.newID(name), name, r)
}
