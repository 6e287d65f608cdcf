package panels

import (
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

const shortcutsInARow = client.ShortcutSlots / 2

// shortcutStrip is the main pack and the shortcuts, in the toolbar. The second row shows when it is in use, and during
// a drag.
type shortcutStrip struct{}

func shortcutBar(e *Env) (bar [client.ShortcutSlots + 1]wire.ObjectID) {
	for _, s := range e.Client.Shortcuts() {
		bar[s.Slot] = s.Item
	}
	return bar
}

func (shortcutStrip) TakeKey(e *Env, action controls.Action) bool {
	slot := controls.ShortcutSlot(action)
	if slot == 0 || !e.canPoint() {
		return false
	}
	if id := shortcutBar(e)[slot]; id != 0 {
		useShortcut(e, id)
	} else {
		e.Notice("Shortcut %d is empty. Drag an item onto it.", slot)
	}
	return true
}

// useShortcut uses an item, or gives it as the target that is awaited.
func useShortcut(e *Env, id wire.ObjectID) {
	pointer := Find[*itemPointer](e)
	switch {
	case pointer.TakeClick(e, id):
	case id == e.Client.Player().ID:
		e.Do(client.Select{Object: id})
	default:
		pointer.use(e, id)
	}
}

func (shortcutStrip) DrawInToolbar(e *Env) {
	bar := shortcutBar(e)
	widths := slices.Repeat(toolkit.Widths{toolkit.Flex(1)}, shortcutsInARow+1)
	isSet := func(id wire.ObjectID) bool { return id != 0 }
	e.Row(widths, func() {
		_, carriesItem := e.Dragging().(DraggedObject)
		if carriesItem || slices.ContainsFunc(bar[shortcutsInARow+1:], isSet) { // above, so that the first row stays put
			e.Space(0)
			for slot := shortcutsInARow + 1; slot <= client.ShortcutSlots; slot++ {
				e.Scope(slot, func() { drawShortcut(e, slot, bar[slot]) })
			}
		}
		drawMainPack(e)
		for slot := 1; slot <= shortcutsInARow; slot++ {
			e.Scope(slot, func() { drawShortcut(e, slot, bar[slot]) })
		}
	})
}

func drawMainPack(e *Env) {
	pack := mainPack(e)
	count, capacity := e.Client.MainPackFill()
	look := lookOf(e, pack)
	look.Fill = float32(count) / float32(max(1, capacity))
	r := e.Slot(look).Tooltip(fmt.Sprintf("Main pack: %d of %d. As a target, it stands for you.", count, capacity))
	if r.Clicked && !Find[*itemPointer](e).TakeClick(e, pack.ID) {
		e.TakeKey(controls.Inventory)
	}
	r.Drag(DraggedObject{ID: pack.ID, From: "Toolbar"}, look.Icon, pack.Name)
	takeDrops(e, r, func(d DraggedObject) client.Action { return client.MoveItem{Item: d.ID, Amount: d.Amount, Join: true} })
}

func drawShortcut(e *Env, slot int, id wire.ObjectID) {
	item, _ := e.Client.Item(id)
	if id == e.Client.Player().ID {
		item = mainPack(e)
	}
	look := toolkit.Item{}
	if id != 0 {
		look = lookOf(e, item)
	}
	look.Name = fmt.Sprintf("Shortcut %d", slot)
	r := e.Slot(look)
	if id == 0 {
		r.Tooltip(e.WithKey(look.Name, controls.Shortcut(slot)))
	} else {
		e.ObjectClicks(r, id).Tooltip(e.WithKey(item.Label(), controls.Shortcut(slot)))
		r.Drag(listedItem{id, "Toolbar", func() { e.Do(client.SetShortcut{Slot: slot}) }}, look.Icon, item.FullName())
	}
	payload, dropped := toolkit.Drop(r, func(payload any) bool { return shortcutFor(e, payload) != 0 })
	if dropped {
		e.Do(client.SetShortcut{Slot: slot, Item: shortcutFor(e, payload)})
	}
}

// shortcutFor returns the item that a payload would make a shortcut of, or 0.
func shortcutFor(e *Env, payload any) wire.ObjectID {
	switch p := payload.(type) {
	case DraggedObject:
		if e.Client.Has(p.ID) || p.ID == e.Client.Player().ID {
			return p.ID
		}
	case listedItem:
		if p.window == "Toolbar" {
			return p.id
		}
	}
	return 0
}
