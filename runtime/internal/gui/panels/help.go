package panels

import (
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

var helpWindow = toolkit.Window{Name: "Help", W: 440, H: 480, Resizable: true, MinW: 300, MinH: 200}

// drawHelp lists the keys as they are bound now.
func drawHelp(e *Env) {
	var rows [][2]string
	for _, d := range controls.Actions() {
		if keys := e.Keys.Bindings.Describe(d.Action); keys != "" && d.Applies(e.IsOnline()) {
			rows = append(rows, [2]string{d.Text, keys})
		}
	}
	if e.IsOnline() {
		rows = append(rows, [2]string{"Examine", "Right click"})
	}
	rows = append(rows, [2]string{"Zoom", "Wheel"}, [2]string{"Close a window", "Escape"})
	e.List("Keys", toolkit.List{Count: len(rows), Columns: []toolkit.Column{{Title: "To do this"}, {Title: "Press"}}}, func(i int) {
		e.Item(toolkit.Item{Name: rows[i][0], Cells: rows[i][1:]})
	})
}

// greeting names the most useful keys, once the world first shows.
type greeting struct{ given bool }

// Draw implements Drawer.
func (g *greeting) Draw(e *Env) {
	if g.given {
		return
	}
	g.given = true
	if e.IsReplay() {
		e.Notice("Space pauses, Left and Right seek, and Up and Down change the speed")
	} else if keys := e.Keys.Bindings[controls.Help]; len(keys) > 0 {
		e.Notice("Press %v for help", keys[0])
	}
}
