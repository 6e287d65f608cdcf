package client

import (
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/items"
)

// Wield wears or holds an item. What is in its way is first taken off, and an item that lies elsewhere is picked up.
// Ammunition joins its like in the quiver. It succeeds at once if the item is already there. If it fails, what was
// taken off is put back on.
type Wield struct {
	Item   wire.ObjectID
	Slots  wire.EquipSlots `api:",option" help:"a mask that chooses a wrist or a finger, or the shield hand for a weapon"`
	Amount int             `api:",option" help:"by default the whole stack"`
}

func (a Wield) start(c *Client, r *Request) error {
	return r.inTurn(func() error { return a.begin(c, r, nil) })
}

func (a Wield) begin(c *Client, r *Request, takenOff []items.Worn) error {
	w, amount, err := c.movable(a.Item, a.Amount)
	if err != nil {
		return err
	}
	place, _ := c.inventory.places.Of(a.Item)
	worn := c.worn()
	slots := items.ChooseSlots(w, a.Slots, worn)
	switch {
	case w.ValidSlots == 0:
		return fmt.Errorf("%s cannot be worn or held", nameOf(w))
	case slots == 0:
		return fmt.Errorf("%s does not go there", nameOf(w))
	case place.Slots != 0 && (a.Slots == 0 || place.Slots&a.Slots != 0):
		r.complete()
		return nil
	}
	// After each step things are looked at anew. No step is repeated, since each one's success changes its item's place.
	again := func(refusal error) {
		if refusal == nil {
			refusal = a.begin(c, r, takenOff)
		}
		if refusal != nil {
			r.putBackOn(takenOff, refusal)
		}
	}
	finish := func(refusal error) {
		if refusal != nil {
			r.putBackOn(takenOff, refusal)
		} else {
			r.complete()
		}
	}
	conflicts := items.Conflicts(items.Worn{ID: a.Item, Slots: slots, WeenieDesc: w}, worn)
	switch {
	case len(conflicts) == 1 && items.Room(w, conflicts[0].WeenieDesc) >= amount:
		r.try(MergeStacks{From: a.Item, To: conflicts[0].ID, Amount: amount}, finish)
	case !c.inventory.places.Owns(a.Item):
		r.try(MoveItem{Item: a.Item}, again)
	case len(conflicts) > 0:
		takenOff = append(takenOff, conflicts[0])
		r.onEnd = func() {
			if !r.OK() {
				(&Request{c: c, quiet: true}).begin(putBackOnLater{takenOff})
			}
		}
		r.try(Unwield{conflicts[0].ID}, again)
	case amount < items.Stack(w):
		r.try(itemStep{&wire.StackableSplitToWield{Stack: a.Item, Slots: slots, Amount: int32(amount)}}, finish)
	default:
		r.try(itemStep{&wire.GetAndWieldItem{Item: a.Item, Slots: slots}}, finish)
	}
	return nil
}

// putBackOn wields some items again as far as it can, and then refuses the request.
func (r *Request) putBackOn(takenOff []items.Worn, refusal error) {
	for i, item := range takenOff {
		if r.c.situationOf(item.ID) == items.Carried {
			r.try(itemStep{&wire.GetAndWieldItem{Item: item.ID, Slots: item.Slots}}, func(error) { r.putBackOn(takenOff[i+1:], refusal) })
			return
		}
	}
	r.refuse(refusal)
}

// putBackOnLater follows a Wield that a teleport or another order has cut short. It waits until the player can act and
// has nothing else to do with items, and then wields again what nothing has replaced.
type putBackOnLater struct{ takenOff []items.Worn }

func (a putBackOnLater) start(c *Client, r *Request) error {
	r.timeOutAfter(turnTime, errNoAnswer)
	r.onStep = func() {
		isBusy := !c.inventory.isIdle() || slices.ContainsFunc(c.inventory.turns, func(turn *Request) bool { return !turn.Done() })
		switch {
		case c.State() != Playing:
			r.complete()
		case c.isReady() && !isBusy:
			r.onStep = nil
			replaced := func(item items.Worn) bool {
				return c.situationOf(item.ID) != items.Carried || len(items.Conflicts(item, c.worn())) > 0
			}
			r.putBackOn(slices.DeleteFunc(slices.Clone(a.takenOff), replaced), errCancelled)
		}
	}
	return nil
}

// itemStep is the step of a sequence that sends one request about the player's own items.
type itemStep struct{ request wire.Message }

func (a itemStep) start(_ *Client, r *Request) error {
	return r.inTurn(func() error { return r.exchange(a.request) })
}

func (c *Client) worn() (worn []items.Worn) {
	places := &c.inventory.places
	for _, id := range places.Wielded() {
		place, _ := places.Of(id)
		if w := c.description(id); w != nil {
			worn = append(worn, items.Worn{ID: id, Slots: place.Slots, WeenieDesc: w})
		}
	}
	return worn
}

// Replaces returns what Wield would take off for an item, which may be anywhere.
func (c *Client) Replaces(id wire.ObjectID) (replaced []Item) {
	w := c.description(id)
	if w == nil || w.ValidSlots == 0 || c.situationOf(id) == items.Wielded {
		return nil
	}
	worn := c.worn()
	item := items.Worn{ID: id, Slots: items.ChooseSlots(w, 0, worn), WeenieDesc: w}
	for _, other := range items.Conflicts(item, worn) {
		replaced = append(replaced, c.describeItem(other.ID))
	}
	return replaced
}

// Unwield takes an item off, into the main pack or the first with room.
type Unwield struct{ Item wire.ObjectID }

func (a Unwield) start(c *Client, r *Request) error {
	return r.inTurn(func() error {
		w, _, err := c.owned(a.Item, 0)
		if err != nil {
			return err
		}
		if c.situationOf(a.Item) != items.Wielded {
			return fmt.Errorf("%s is not worn or held", nameOf(w))
		}
		return MoveItem{Item: a.Item}.begin(c, r)
	})
}
