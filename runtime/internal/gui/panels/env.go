// Package panels draws the interface over the world. A panel reads the client's queries, calls Do, and holds none of
// the game's state.
package panels

import (
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/settings"
	"github.com/derethkit/derethkit/runtime/internal/gui/ui"
	"github.com/derethkit/derethkit/runtime/internal/present/viewpoint"
	"github.com/derethkit/derethkit/runtime/plugin"
)

const margin = 10 // points

// Env is what every panel works with.
type Env struct {
	Client   *client.Client
	Plugins  *plugin.Host
	View     *viewpoint.Viewpoint
	Settings settings.Settings
	Keys     controls.State
	Canvas   ui.Canvas
	Form     ui.Form
	Now      float64 // seconds
	Warn     func(error)

	Toasts
}

func (e *Env) isOnline() bool { return e.Client.State() != client.Offline }

// Complain shows an error, if there is one, on screen and in the log.
func (e *Env) Complain(err error) {
	if err == nil {
		return
	}
	e.add(toast{err.Error(), 4 * toastTime, true})
	if e.Warn != nil {
		e.Warn(err)
	}
}

// refusalOf returns why the client has refused a request at once, or nil.
func refusalOf(r *client.Request) error {
	if r.Outcome() == client.Refused {
		return r.Err()
	}
	return nil
}

func bar(e *Env, box ui.Rect, share float32, color ui.Color, label string) {
	c := &e.Canvas
	c.Fill(box, ui.Colors().Panel)
	c.Fill(ui.Rect{X: box.X + 2, Y: box.Y + 2, W: (box.W - 4) * share, H: box.H - 4}, color)
	c.Centred(box.X+box.W/2, box.Y+(box.H-ui.LineHeight)/2, label, ui.Colors().Text)
}

func banner(e *Env, text string) {
	c := &e.Canvas
	bar(e, ui.Rect{X: (c.W-c.Width(text))/2 - 2*margin, Y: c.H / 3, W: c.Width(text) + 4*margin, H: 30}, 0, ui.Color{}, text)
}

// table draws rows of a name and a value on a panel, from a top left corner.
func table(e *Env, x, y float32, rows [][2]string) {
	c, size := &e.Canvas, measure(e, rows)
	c.Fill(ui.Rect{X: x, Y: y, W: size.W, H: size.H}, ui.Colors().Panel)
	for i, row := range rows {
		top := y + margin/2 + float32(i)*ui.LineHeight
		c.Text(x+margin, top, row[0], ui.Colors().Faint)
		c.Text(x+size.X, top, row[1], ui.Colors().Text)
	}
}

// measure returns a table's size, and as X where its second column starts.
func measure(e *Env, rows [][2]string) ui.Rect {
	var names, values float32
	for _, row := range rows {
		names, values = max(names, e.Canvas.Width(row[0])), max(values, e.Canvas.Width(row[1]))
	}
	return ui.Rect{X: names + 2*margin, W: names + values + 3*margin, H: float32(len(rows))*ui.LineHeight + margin}
}
