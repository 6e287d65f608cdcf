package panels

import (
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/runtime/internal/gui/ui"
)

const (
	toastTime = 3 // seconds
	maxToasts = 4
)

// Toasts is the lines that show for a moment.
type Toasts struct{ shown []toast }

type toast struct {
	text  string
	left  float64 // seconds
	alarm bool
}

// Toast shows a line for a moment.
func (t *Toasts) Toast(format string, args ...any) {
	t.add(toast{fmt.Sprintf(format, args...), toastTime, false})
}

func (t *Toasts) add(next toast) { t.shown = append(t.shown[max(0, len(t.shown)+1-maxToasts):], next) }

// Age lets some seconds pass.
func (t *Toasts) Age(seconds float64) {
	for i := range t.shown {
		t.shown[i].left -= seconds
	}
	t.shown = slices.DeleteFunc(t.shown, func(t toast) bool { return t.left < 0 })
}

// draw stacks them upwards from a height.
func (t *Toasts) draw(c *ui.Canvas, y float32) {
	for _, toast := range slices.Backward(t.shown) {
		color := ui.Colors().Text
		if toast.alarm {
			color = ui.Colors().Alarm
		}
		for _, line := range slices.Backward(c.Wrap(toast.text, c.W-6*margin)) {
			y -= ui.LineHeight + 2
			c.Fill(ui.Rect{X: (c.W-c.Width(line))/2 - margin, Y: y, W: c.Width(line) + 2*margin, H: ui.LineHeight + 2}, ui.Colors().Panel)
			c.Centred(c.W/2, y+1, line, color)
		}
		y -= 3
	}
}
