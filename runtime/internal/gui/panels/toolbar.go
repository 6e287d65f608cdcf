package panels

import (
	"slices"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

const toolbarWidth = 420 // which holds ten slots in a row

// toolbar has the panels' strips and buttons, and the combat mode. Offline it leaves the view clear until the pointer
// moves.
type toolbar struct {
	pointer    toolkit.Point
	hasPointer bool
	until      float64
}

func (t *toolbar) shows(e *Env) bool {
	const lingers = 3 // seconds
	at := e.Pointer()
	if t.hasPointer && (at != t.pointer || e.WantsPointer()) {
		t.until = e.Now + lingers
	}
	t.pointer, t.hasPointer = at, e.Screen().Contains(at)
	return e.IsOnline() || e.Now < t.until
}

func (t *toolbar) Draw(e *Env) {
	if !t.shows(e) {
		return
	}
	window := toolkit.Window{Name: "Toolbar", Frame: toolkit.Panel, Anchor: toolkit.BottomRight, Offset: toolkit.Point{-margin, -margin}}
	if e.IsOnline() {
		window.W = toolbarWidth
		window.Lazy = e.Client.Combat().Mode == client.ModePeace // in a fight its power bar moves
	}
	if window.Lazy {
		window.Revision = e.revision
	}
	e.Window(window, func() {
		each(e, func(p ToolbarStrip) { p.DrawInToolbar(e) })
		e.Row(buttonColumns(e), func() {
			if e.IsOnline() {
				e.Disabled(e.IsReplay(), func() { drawCombatToggle(e) })
			}
			for _, entry := range e.entries {
				if entry.button != "" && e.has(entry) {
					e.Toggle(entry.button, entry.open).Tooltip(e.WithKey(entry.window.Name, entry.key))
				}
			}
			e.MenuButton("More", func() { drawMoreMenu(e) })
		})
	})
}

// buttonColumns spreads the buttons evenly over as few lines as they need. Offline they keep their own widths.
func buttonColumns(e *Env) toolkit.Widths {
	const mostInLine = 4
	if !e.IsOnline() {
		return nil
	}
	count := 2 // the combat mode and the menu
	for _, entry := range e.entries {
		if entry.button != "" && e.has(entry) {
			count++
		}
	}
	lines := (count + mostInLine - 1) / mostInLine
	return slices.Repeat(toolkit.Widths{toolkit.Flex(1)}, (count+lines-1)/lines)
}

func drawCombatToggle(e *Env) {
	fighting := e.Client.Combat().Mode != client.ModePeace
	if e.Toggle("Combat", &fighting).Tooltip(e.WithKey("Draw or sheathe", controls.Combat)).Changed {
		e.Do(client.SetCombat{On: fighting})
	}
}

func drawMoreMenu(e *Env) {
	if e.MenuItem(e.WithKey("Help", controls.Help)).Clicked {
		e.Open(helpWindow.Name)
	}
	drawPluginMenu(e)
	e.MenuCheck("Lock the windows", &e.Settings.LockWindows)
	e.Submenu("Debugging", func() {
		e.MenuCheck(e.WithKey("Info", controls.Info), &e.Settings.Info)
		e.MenuCheck(e.WithKey("Frame graph", controls.FrameGraph), &e.Settings.FrameGraph)
		e.MenuCheck(e.WithKey("Compass", controls.Compass), &e.Settings.Compass)
		e.MenuCheck(e.WithKey("Collision wireframes", controls.Wireframes), &e.Debug.Wireframes)
	})
	e.Separator()
	if e.IsOnline() && !e.IsReplay() && e.MenuItem("Log off").Clicked {
		e.Confirm("Log off", "Leave the world, and go back to the list of characters?", "Log off", func() { e.Do(client.LogOff{}) })
	}
	if e.MenuItem("Quit").Clicked {
		e.Confirm("Quit", "Leave the game?", "Quit", func() { e.Do(client.Quit{}) })
	}
}
