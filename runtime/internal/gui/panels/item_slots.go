package panels

import (
	"fmt"
	"strconv"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// lookOf returns how an item shows in a slot or a row.
func lookOf(e *Env, item client.Item) toolkit.Item {
	look := toolkit.Item{Name: item.Name, Icon: e.Image(item.Icon), Selected: e.Client.Selection().Object == item.ID, Pending: item.Pending}
	switch {
	case item.ID == e.Client.Player().ID:
		look.Icon = toolkit.Image{Key: mainPackKey{}, Load: paintMainPack}
	case item.Stack >= 10_000:
		look.Badge = fmt.Sprintf("%dk", item.Stack/1000)
	case item.Stack > 1:
		look.Badge = strconv.Itoa(item.Stack)
	case item.MaxUses > 0:
		look.Badge = strconv.Itoa(item.Uses)
	}
	return look
}

// itemHabits gives a slot or a row the clicks, the tooltip and the drag of an item.
func itemHabits(e *Env, r toolkit.Response, item client.Item, from string) toolkit.Response {
	payload := DraggedObject{ID: item.ID, Amount: Find[*itemPointer](e).amountOf(item), From: from}
	return e.ObjectClicks(r, item.ID).Tooltip(item.Label()).Drag(payload, e.Image(item.Icon), item.FullName())
}

// takeDrops makes a widget do an action with what is dropped on it. choose returns nil for what it does not take.
func takeDrops(e *Env, r toolkit.Response, choose func(DraggedObject) client.Action) {
	dragged, dropped := toolkit.Drop(r, func(d DraggedObject) bool {
		action := choose(d)
		if move, moves := action.(client.MoveItem); moves {
			return e.Client.CheckMove(move) == nil
		}
		return action != nil
	})
	if dropped {
		e.Do(choose(dragged))
	}
}

// stacksOnto reports whether a dragged item is to be merged into another.
func stacksOnto(e *Env, d DraggedObject, other client.Item) bool {
	item, _ := e.Client.Item(d.ID)
	return d.ID != other.ID && item.Class == other.Class && other.Stack < other.MaxStack
}

// packView shows a container's packs in a row, and the items of the chosen one in a grid.
type packView struct{ chosen wire.ObjectID }

func (v *packView) draw(e *Env, window string, outer client.Item, contents client.Contents, height float32) {
	packs := append([]client.Pack{{Item: outer, Capacity: contents.Capacity, Items: contents.Items}}, contents.Packs...)
	shown := packs[0]
	for _, pack := range packs {
		if pack.ID == v.chosen && pack.Capacity != 0 {
			shown = pack
		}
	}
	if len(packs) > 1 || outer.ID == e.Client.Player().ID {
		e.Flow(func() {
			for i, pack := range packs {
				e.Scope(pack.ID, func() { v.drawPack(e, window, outer.ID, pack, i == 0, pack.ID == shown.ID) })
			}
			for i := len(contents.Packs); i < contents.PackCapacity; i++ {
				takeDrops(e, e.Slot(toolkit.Item{Name: "Free pack slot"}).Tooltip("A free pack slot"), func(d DraggedObject) client.Action {
					return client.MoveItem{Item: d.ID, Container: outer.ID, Amount: d.Amount, Last: true}
				})
			}
		})
	}
	e.Scope(shown.ID, func() { drawItemGrid(e, window, shown, height) })
}

func (v *packView) drawPack(e *Env, window string, outer wire.ObjectID, pack client.Pack, isOuter, isShown bool) {
	look := lookOf(e, pack.Item)
	look.Selected = isShown
	tooltip := pack.Name
	if pack.Capacity > 0 {
		look.Fill = float32(len(pack.Items)) / float32(pack.Capacity)
		tooltip = fmt.Sprintf("%s: %d of %d", pack.Name, len(pack.Items), pack.Capacity)
	}
	r := e.Slot(look).Tooltip(tooltip)
	switch {
	case r.Clicked && e.ClickObject(pack.ID), r.Clicked && e.IsReplay():
		v.chosen = pack.ID
	case r.RightClicked:
		e.Examine(pack.ID)
	}
	r.Drag(DraggedObject{ID: pack.ID, From: window}, look.Icon, pack.Name)
	takeDrops(e, r, func(d DraggedObject) client.Action {
		if item, _ := e.Client.Item(d.ID); item.TakesPackSlot && !isOuter {
			return client.MoveItem{Item: d.ID, Container: outer, Before: pack.ID}
		}
		return client.MoveItem{Item: d.ID, Container: pack.ID, Amount: d.Amount, Join: true}
	})
}

// slotCount returns how many slots to show. A container without a limit always has a free one.
func slotCount(capacity int, items []client.Item) int {
	if capacity <= 0 {
		return len(items) + 1
	}
	return max(capacity, len(items))
}

func drawItemGrid(e *Env, window string, pack client.Pack, height float32) {
	e.Grid("Items", toolkit.Grid{Count: slotCount(pack.Capacity, pack.Items), Height: height}, func(i int) {
		if i >= len(pack.Items) {
			takeDrops(e, e.Slot(toolkit.Item{Name: "Free slot"}), func(d DraggedObject) client.Action {
				return client.MoveItem{Item: d.ID, Container: pack.ID, Amount: d.Amount, Last: true}
			})
			return
		}
		item := pack.Items[i]
		takeDrops(e, itemHabits(e, e.Slot(lookOf(e, item)), item, window), func(d DraggedObject) client.Action {
			if stacksOnto(e, d, item) {
				return client.MergeStacks{From: d.ID, To: item.ID, Amount: d.Amount}
			}
			return client.MoveItem{Item: d.ID, Container: pack.ID, Amount: d.Amount, Before: item.ID}
		})
	})
}

// listedItem is the payload of a drag out of a list of things to sell or salvage, or off a shortcut. It is no
// DraggedObject, so it never reaches the ground. Letting go outside its window takes the item off the list.
type listedItem struct {
	id     wire.ObjectID
	window string
	remove func()
}

// gameWindow is a window that shows while something is open in the game, and whose closing closes that.
type gameWindow struct {
	open, shown bool
	closing     *client.Request
}

func (w *gameWindow) show(e *Env, window toolkit.Window, present bool, closes client.Action, body func()) (r toolkit.Response) {
	if !present || w.closing != nil && w.closing.Done() {
		*w = gameWindow{}
	}
	if !present {
		return r
	}
	if !w.shown {
		w.shown, w.open = true, true
		e.Raise(window.Name)
	}
	window.Open = &w.open
	r = e.Window(window, body)
	if !w.open && w.closing == nil {
		w.closing = e.Do(closes)
	}
	return r
}

// itemRow shows an item with its count and some further columns.
func itemRow(e *Env, item client.Item, cells ...string) toolkit.Response {
	return e.Item(rowOf(e, item, cells...))
}

func rowOf(e *Env, item client.Item, cells ...string) toolkit.Item {
	look := lookOf(e, item)
	look.Name, look.Cells, look.Badge = item.Label(), cells, ""
	return look
}

// partOf returns an item as if its stack were an amount, or with 0 as it is.
func partOf(item client.Item, amount int) client.Item {
	if amount != 0 {
		item.Stack = amount
	}
	return item
}
