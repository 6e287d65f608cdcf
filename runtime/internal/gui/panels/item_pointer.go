package panels

import (
	"fmt"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// itemPointer is what the next click or drag will do: the choice of a target, and how much of a stack is meant.
type itemPointer struct {
	prompt  string // beside the pointer, while a click is awaited
	onClick func(wire.ObjectID)

	stack       wire.ObjectID // whose amount has been chosen
	amount, of  int
	focusAmount bool

	listed *listedItem // being dragged
}

// amountOf returns how many of an item a drag moves, or 0 for all.
func (p *itemPointer) amountOf(item client.Item) int {
	if item.ID == p.stack && item.Stack == p.of && p.amount < p.of {
		return p.amount
	}
	return 0
}

func (p *itemPointer) await(prompt string, onClick func(wire.ObjectID)) {
	p.prompt, p.onClick = prompt, onClick
}

// use is Use, or whatever must come before that.
func (p *itemPointer) use(e *Env, id wire.ObjectID) {
	item, _ := e.Client.Item(id)
	switch e.Client.UseKindOf(id) {
	case client.UseNeedsTarget:
		p.await(fmt.Sprintf("Use %s on…", item.FullName()), func(target wire.ObjectID) { e.Do(client.UseOn{Item: id, Target: target}) })
	case client.UseSalvages:
		e.Open(salvageWindow.Name)
	case client.UsePicksUp:
		e.Do(client.PickUp{Item: id, Amount: p.amountOf(item)})
	default:
		e.Do(client.Use{Object: id})
	}
}

func (p *itemPointer) TakeClick(_ *Env, object wire.ObjectID) bool {
	onClick := p.onClick
	p.await("", nil)
	if onClick != nil && object != 0 {
		onClick(object)
	}
	return onClick != nil
}

func (p *itemPointer) Cancel(e *Env) bool { return p.TakeClick(e, 0) }

func (p *itemPointer) Hear(_ *Env, event client.Event) {
	switch event := event.(type) {
	case client.StateChanged:
		*p = itemPointer{}
	case client.Selection:
		if event.Object != p.stack {
			p.stack = 0
		}
	}
}

func (p *itemPointer) TakeKey(e *Env, action controls.Action) bool {
	selected := e.Client.Selection().Object
	switch {
	case !e.canPoint():
		return false
	case action == controls.Use && selected == 0:
		p.await("Use…", func(id wire.ObjectID) { p.use(e, id) })
	case action == controls.Use:
		p.use(e, selected)
	case action == controls.Examine && selected == 0:
		p.await("Examine…", e.Examine)
	case action == controls.Examine:
		e.Examine(selected)
	case action == controls.PickUp && selected != 0:
		item, _ := e.Client.Item(selected)
		e.Do(client.PickUp{Item: selected, Amount: p.amountOf(item)})
	case action == controls.PickUp:
		e.Notice("Select something to pick up first.")
	case action == controls.Split:
		item, _ := e.Client.Item(selected)
		p.focusAmount = item.Stack > 1
		if !p.focusAmount {
			e.Notice("Select a stack to split first.")
		}
	default:
		return false
	}
	return true
}

func (p *itemPointer) DrawInSelection(e *Env, selection client.Selection) {
	if selection.HasMana {
		e.Progress("Mana", toolkit.Bar{Fraction: selection.Mana, Text: fmt.Sprintf("Mana %.0f%%", 100*selection.Mana), Color: toolkit.ColorMana})
	}
	item, _ := e.Client.Item(selection.Object)
	if item.Stack <= 1 {
		return
	}
	if p.stack != item.ID || p.of != item.Stack {
		p.stack, p.amount, p.of = item.ID, item.Stack, item.Stack
	}
	e.Row(toolkit.Widths{toolkit.Flex(1), 64, toolkit.Fit}, func() {
		e.IntSlider("Part", &p.amount, 1, p.of).Tooltip("How many a drag of this stack moves")
		number := e.Number("Amount", &p.amount, 1, p.of)
		if p.focusAmount {
			number.Focus()
			p.focusAmount = false
		}
		e.StyledLabel(fmt.Sprintf("of %d", p.of), muted)
	})
}

func (p *itemPointer) Draw(e *Env) {
	p.followListed(e)
	text := p.prompt
	if p.onClick != nil {
		e.ShowCursor(toolkit.CursorCrosshair)
	} else if !e.IsReplay() && (e.Client.Busy() || Find[*examiner](e).isWaiting()) {
		text = "Busy…"
	}
	if text == "" {
		return
	}
	e.Foreground(func(painter *toolkit.Painter) {
		at := e.Pointer().Add(toolkit.Point{14, 24})
		at[0] = min(at[0], e.Screen().W-e.TextWidth(text, toolkit.Bold)-margin)
		painter.TextAt(at, text, toolkit.Style{Color: toolkit.ColorAccent, Font: toolkit.Bold, Outlined: true})
	})
}

func (p *itemPointer) followListed(e *Env) {
	if listed, is := e.Dragging().(listedItem); is {
		p.listed = &listed
		return
	}
	if p.listed != nil && e.WindowAt(e.Pointer()) != p.listed.window {
		p.listed.remove()
	}
	p.listed = nil
}

func (p *itemPointer) DragFromWorld(e *Env, object client.Object) bool {
	item, _ := e.Client.Item(object.ID)
	if e.Client.UseKindOf(object.ID) != client.UsePicksUp && !item.TakesPackSlot {
		return false
	}
	e.StartDrag(DraggedObject{ID: item.ID, Amount: p.amountOf(item)}, e.Image(item.Icon), item.FullName())
	return true
}

func (p *itemPointer) DropOnWorld(e *Env, payload any, target client.Object) bool {
	d, is := payload.(DraggedObject)
	if !is {
		return false
	}
	onto, _ := e.Client.Item(target.ID)
	open, _ := e.Client.Container()
	trade, _ := e.Client.Trade()
	self, _ := e.BoxOf(e.Client.Player().ID)
	switch {
	case !e.Client.Has(d.ID) && self.Contains(e.Pointer()):
		e.Do(client.PickUp{Item: d.ID, Amount: d.Amount})
	case target.ID != 0 && stacksOnto(e, d, onto):
		e.Do(client.MergeStacks{From: d.ID, To: target.ID, Amount: d.Amount})
	case d.From == "": // it lies in the world already
	case target.Vendor:
		Find[*shopPanel](e).offerTo(e, target.ID, d)
	case target.Kind == client.KindPlayer && (trade.Partner == target.ID || e.Client.Options().Has(wire.OptionDragOpensTrade)):
		Find[*tradePanel](e).offerTo(e, target.ID, d)
	case target.Kind == client.KindPlayer || target.Kind == client.KindCreature:
		e.Do(client.Give{Item: d.ID, To: target.ID, Amount: d.Amount})
	case target.ID != 0 && target.ID == open.Object:
		e.Do(client.MoveItem{Item: d.ID, Container: target.ID, Amount: d.Amount, Join: true})
	default:
		e.Do(client.Drop{Item: d.ID, Amount: d.Amount})
	}
	return true
}
