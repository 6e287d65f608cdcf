package panels

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
)

// A panel has whichever of these methods it needs. Where one returns a bool, the first panel that says true has it.
type (
	// Drawer shows widgets.
	Drawer interface{ Draw(e *Env) }

	// Hearer is told of each of the client's events, also while it is closed.
	Hearer interface {
		Hear(e *Env, event client.Event)
	}

	// Stopper ends its work in the background when the program ends.
	Stopper interface{ Stop() }

	// KeyTaker may take the press of a key's action, before that has its usual effect.
	KeyTaker interface {
		TakeKey(e *Env, action controls.Action) bool
	}

	// Canceller may take Escape, before that closes a window or clears the selection.
	Canceller interface{ Cancel(e *Env) bool }

	// ClickTaker may take a click on an object before that selects it, as the choice of a target does. The object is 0
	// for a click on the bare world.
	ClickTaker interface {
		TakeClick(e *Env, object wire.ObjectID) bool
	}

	// Examiner takes the right click on an object.
	Examiner interface {
		Examine(e *Env, object wire.ObjectID)
	}

	// DragStarter is asked when the left button goes down on an object in the world, and may call e.StartDrag.
	DragStarter interface {
		DragFromWorld(e *Env, object client.Object) bool
	}

	// DropTaker may take what is dropped on the world. The target has the ID 0 if no object is under the pointer.
	DropTaker interface {
		DropOnWorld(e *Env, payload any, target client.Object) bool
	}

	// ToolbarStrip adds widgets to the toolbar, above its buttons. It may add none.
	ToolbarStrip interface{ DrawInToolbar(e *Env) }

	// SelectionStrip adds widgets under the name of what is selected, such as the slider of a stack.
	SelectionStrip interface {
		DrawInSelection(e *Env, selection client.Selection)
	}

	// PlaceShower takes a click on coordinates.
	PlaceShower interface {
		ShowPlace(e *Env, place space.Place)
	}
)

// drawer is a panel that has no state.
type drawer func(*Env)

func (d drawer) Draw(e *Env) { d(e) }

// DraggedObject is the payload of every drag of a game object, from a slot, a row or the world.
type DraggedObject struct {
	ID     wire.ObjectID
	Amount int    // of a stack; 0 for all
	From   string // the name of the window or the list where the drag began; "" for the world
}

// ask offers something to each panel of a kind that is there, and reports whether one took it.
func ask[T any](e *Env, takes func(T) bool) bool {
	for _, entry := range e.entries {
		if panel, is := entry.panel.(T); is && e.has(entry) && takes(panel) {
			return true
		}
	}
	return false
}

// each calls a function with each panel of a kind that is there.
func each[T any](e *Env, call func(T)) {
	ask(e, func(panel T) bool {
		call(panel)
		return false
	})
}

// Find returns the panel of a type, as in Find[*options](e), or the zero value.
func Find[T any](e *Env) (found T) {
	for _, entry := range e.entries {
		if panel, is := entry.panel.(T); is {
			return panel
		}
	}
	return found
}

// ShowPlace shows coordinates on the map, or else copies them.
func (e *Env) ShowPlace(place space.Place) {
	shown := ask(e, func(p PlaceShower) bool {
		p.ShowPlace(e, place)
		return true
	})
	if !shown {
		e.Copy(place.MapCoordinates())
		e.Notice("Copied %s", place.MapCoordinates())
	}
}
