package panels

import (
	"cmp"
	"fmt"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// selectionStrip shows the name and the health of what is selected.
type selectionStrip struct {
	object wire.ObjectID
	since  float64
}

func (s *selectionStrip) Hear(e *Env, event client.Event) {
	if selection, is := event.(client.Selection); is && selection.Object != s.object {
		s.object, s.since = selection.Object, e.Now
	}
}

func (s *selectionStrip) Draw(e *Env) {
	const flashTime = 0.25 // seconds
	const usualHeight = 66 // with a health bar or a slider
	window := toolkit.Window{Name: "Selection", Frame: toolkit.Panel, W: 300, Anchor: toolkit.Top, Offset: toolkit.Point{0, margin}}
	window.W = min(window.W, e.Screen().W-2*vitalsWindow.W-4*margin) // between the vitals and the radar
	window.W = max(window.W, 180)
	if e.Settings.Compass {
		window.Offset[1] += compassWindow.H + margin
	}
	reserved := window
	reserved.H = usualHeight
	e.Reserve(reserved)
	selection := e.Client.Selection()
	if selection.Object == 0 {
		return
	}
	object, _ := e.Client.Object(selection.Object)
	name := cmp.Or(selection.Name, "Something")
	if item, isAtHand := e.Client.Item(selection.Object); isAtHand {
		name = cmp.Or(item.Label(), name)
	}
	color := toolkit.White.Mix(nameColorOf(object), float32((e.Now-s.since)/flashTime))
	shown := e.Window(window, func() {
		e.Row(toolkit.Widths{toolkit.Flex(1), toolkit.Fit}, func() {
			e.StyledLabel(name, toolkit.Style{Color: color, Font: toolkit.Bold})
			e.Disabled(e.IsReplay(), func() { drawSelectionButtons(e, selection.Object) })
		})
		if selection.HasHealth {
			e.Progress("Health", toolkit.Bar{Fraction: selection.Health, Text: fmt.Sprintf("%.0f%%", 100*selection.Health), Color: toolkit.ColorHealth})
		}
		each(e, func(p SelectionStrip) { p.DrawInSelection(e, selection) })
	})
	e.notices.avoid = shown.Rect
}

func drawSelectionButtons(e *Env, id wire.ObjectID) {
	e.Flow(func() {
		if e.Button("Use").Tooltip(e.WithKey("Use it", controls.Use)).Clicked {
			Find[*itemPointer](e).use(e, id)
		}
		if Find[Examiner](e) != nil && e.Button("Examine").Tooltip("Examine it, as a right click does").Clicked {
			e.Examine(id)
		}
	})
}
