package panels

import (
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// Start makes the panels, and has them hear the client. The Env must not be copied afterwards.
func (e *Env) Start() {
	e.entries, e.revision = list(e), 1
	for _, entry := range e.entries {
		if entry.open == nil {
			entry.open = new(bool)
		}
		entry.window.Open, entry.window.Lazy = entry.open, entry.window.Frame == toolkit.Titled
		entry.drawer, _ = entry.panel.(Drawer)
		entry.hearer, _ = entry.panel.(Hearer)
	}
	e.addCommands()
	e.Client.Subscribe(e.hear)
}

// Stop undoes Start.
func (e *Env) Stop() {
	for _, entry := range e.entries {
		if panel, is := entry.panel.(Stopper); is {
			panel.Stop()
		}
	}
}

func (e *Env) hear(event client.Event) {
	switch event.(type) {
	case client.Tick, client.ObjectMoved, client.Chat:
	default:
		e.revision++
	}
	if change, is := event.(client.StateChanged); is && change.State != client.Playing {
		e.questions = nil
	}
	if _, changed := event.(client.WorldChanged); changed {
		e.worlds++
	}
	for _, entry := range e.entries {
		if entry.hearer != nil {
			entry.hearer.Hear(e, event)
		}
	}
}

// has reports whether a panel is there now.
func (e *Env) has(entry *entry) bool {
	lobby := e.Lobby.Shows(e)
	switch entry.when {
	case inWorld:
		return !lobby
	case online:
		return !lobby && e.IsOnline()
	case inLobby:
		return lobby
	default:
		return true
	}
}

// Build describes the whole interface to the toolkit.
func (e *Env) Build() {
	e.objects = e.Client.AppendObjects(e.objects[:0])
	for _, entry := range e.entries {
		switch {
		case entry.drawer == nil || !e.has(entry):
		case entry.window.Name == "":
			entry.drawer.Draw(e)
		case *entry.open:
			if entry.followsEvents {
				entry.window.Revision = e.revision
			}
			e.Window(entry.window, func() { entry.drawer.Draw(e) })
		}
	}
	e.drawQuestion()
	e.Foreground(func(p *toolkit.Painter) { e.notices.draw(e, p) })
}

// entryOf panics for a name that is not in the list, which is a mistake in the program.
func (e *Env) entryOf(window string) *entry {
	for _, entry := range e.entries {
		if entry.window.Name == window {
			return entry
		}
	}
	panic("panels: the list has no window called " + window)
}

// Open opens a window of the list by its name, and brings it to the front.
func (e *Env) Open(window string) {
	*e.entryOf(window).open = true
	e.Raise(window)
}

// Close closes a window of the list.
func (e *Env) Close(window string) { *e.entryOf(window).open = false }

// IsOpen reports whether a window of the list is open.
func (e *Env) IsOpen(window string) bool { return *e.entryOf(window).open }

// TakeKey offers the press of a key's action to the panels, and reports whether one took it.
func (e *Env) TakeKey(action controls.Action) bool {
	if ask(e, func(p KeyTaker) bool { return p.TakeKey(e, action) }) {
		return true
	}
	for _, entry := range e.entries {
		if entry.key == action && e.has(entry) {
			*entry.open = !*entry.open
			return true
		}
	}
	return false
}

// Escape ends what a panel has under way, or else closes the front window. It reports whether there was anything.
func (e *Env) Escape() bool {
	return ask(e, func(p Canceller) bool { return p.Cancel(e) }) || e.CloseFront()
}
