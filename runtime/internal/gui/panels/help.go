package panels

import (
	"slices"

	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/ui"
)

// HelpRows lists the keys as they are bound now.
func HelpRows(e *Env) (rows [][2]string) {
	for _, d := range controls.Actions() {
		if keys := e.Keys.Bindings.Describe(d.Action); keys != "" && d.Applies(e.isOnline()) {
			rows = append(rows, [2]string{d.Text, keys})
		}
	}
	return append(rows, [2]string{"Zoom", "Wheel"}, [2]string{"Close a panel", "Escape"})
}

// drawHelp takes as many columns as the window's height calls for.
func drawHelp(e *Env) {
	c, rows := &e.Canvas, HelpRows(e)
	fitting := max(1, int((c.H-3*margin)/ui.LineHeight))
	count := max(2, (len(rows)+fitting-1)/fitting)
	columns := slices.Collect(slices.Chunk(rows, (len(rows)+count-1)/count))
	var width float32
	for _, column := range columns {
		width += measure(e, column).W
	}
	x, y := max(0, (c.W-width)/2), max(0, (c.H-measure(e, columns[0]).H)/2)
	for _, column := range columns {
		table(e, x, y, append(column, make([][2]string, len(columns[0])-len(column))...))
		x += measure(e, column).W
	}
}
