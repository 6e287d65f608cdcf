package client

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/items"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
)

// Inventory is all that the player has, at one moment. Its Contents are the main pack.
type Inventory struct {
	Contents
	Wielded []Item `help:"what is worn and held"`
	Load
}

// All returns what is wielded, and then all that is in the packs.
func (v Inventory) All() []Item { return slices.Concat(v.Wielded, v.Contents.All()) }

// Count returns how many of a class the player has.
func (v Inventory) Count(class uint32) (count int) {
	for _, item := range v.All() {
		if item.Class == class {
			count += item.Stack
		}
	}
	return count
}

// In returns the first item that is wielded in any of some slots, or false.
func (v Inventory) In(slots wire.EquipSlots) (Item, bool) {
	for _, item := range v.Wielded {
		if item.Slots&slots != 0 {
			return item, true
		}
	}
	return Item{}, false
}

// Load is the player's coins and burden, and the event for a change in them.
type Load struct {
	Coins          int
	Burden         int
	BurdenCapacity int `help:"beyond it the player slows down, and beyond three times as much it picks nothing up"`
}

// EventName implements Event.
func (Load) EventName() string { return "load" }

func (l Load) text() string {
	return fmt.Sprintf("coins %d, burden %d/%d", l.Coins, l.Burden, l.BurdenCapacity)
}

// ItemAdded tells of an item that the player has come by.
type ItemAdded struct{ Item }

// ItemChanged tells that one of the player's items has changed, or has gone to another pack or slot.
type ItemChanged struct{ Item }

// ItemRemoved tells of an item that the player no longer has, as it was last told of.
type ItemRemoved struct{ Item }

// EventName implements Event.
func (ItemAdded) EventName() string { return "item_added" }

// EventName implements Event.
func (ItemChanged) EventName() string { return "item_changed" }

// EventName implements Event.
func (ItemRemoved) EventName() string { return "item_removed" }

// Inventory returns what the player has.
func (c *Client) Inventory() Inventory {
	f := &c.inventory
	return Inventory{c.contentsOf(f.places.Player), c.describeItems(f.places.Wielded()), f.load()}
}

// Has reports whether the player wields or carries an item.
func (c *Client) Has(id wire.ObjectID) bool { return c.inventory.places.Owns(id) }

// MainPackFill returns how many loose items the main pack has, and how many it holds.
func (c *Client) MainPackFill() (count, capacity int) {
	places := &c.inventory.places
	return len(places.Items(places.Player)), c.capacity(places.Player, false)
}

// FindItems searches all the packs, and what is wielded.
func (c *Client) FindItems(s ItemSearch) []Item { return s.Apply(c.Inventory().All()) }

// inventory is where the player's items are, and the request about one that the server has not answered.
type inventory struct {
	base
	places        items.Places
	coins, burden int

	unanswered unansweredRequest
	busyUntil  time.Duration // while the character straightens up
	turns      []*Request    // see item_request.go

	published     map[wire.ObjectID]Item
	publishedLoad Load
}

// unansweredRequest is kept apart from the Request that sent it, since that can end sooner, and a replay has none.
type unansweredRequest struct {
	message        wire.Message // nil for none
	sentAt, bentAt time.Duration
	hasBent        bool
}

func (f *inventory) reset() {
	*f = inventory{base: f.base, published: f.published, publishedLoad: f.publishedLoad}
}

func (f *inventory) load() Load { return Load{f.coins, f.burden, f.c.character.sheet.BurdenCapacity()} }

func (f *inventory) sent(m wire.Message) {
	if _, moves := items.Subject(m); moves {
		f.unanswered = unansweredRequest{message: m, sentAt: f.c.gameTime}
	}
}

func (f *inventory) received(message wire.Message) {
	c := f.c
	if self := c.table.Player(); self != nil {
		f.places.Player = self.ID
	}
	f.noteAnswer(message)
	switch m := message.(type) {
	case *wire.PlayerDescription: // it comes before the player's object
		f.places.Player = c.connection.character
		for _, entry := range m.Properties.Ints.Entries {
			f.setInt(entry.Key, entry.Value)
		}
	case *wire.UpdateInt:
		if !m.Public || m.Object == f.places.Player {
			f.setInt(m.Property, m.Value)
		}
	}
	moved := f.places.Apply(message, func(id wire.ObjectID) bool { return c.objects.tracked[id] != nil })
	if moved {
		f.publish()
		return
	}
	if subject := entity.SubjectOf(message); f.places.Owns(subject) {
		f.publishItem(subject)
	}
	f.publishLoad()
}

func (f *inventory) setInt(property wire.IntProperty, value int32) {
	switch property {
	case wire.IntCoins:
		f.coins = int(value)
	case wire.IntBurden:
		f.burden = int(value)
	default:
	}
}

// noteAnswer ends the unanswered request. A refusal does so whatever item it names. After bending down, ACE is busy for
// as long again.
func (f *inventory) noteAnswer(message wire.Message) {
	const ready, longestBend, margin = 3, 2 * time.Second, 100 * time.Millisecond
	u, now := &f.unanswered, f.c.gameTime
	if u.message == nil {
		return
	}
	if m, is := message.(*wire.UpdateMotion); is && m.Object == f.places.Player && !m.Autonomous {
		if command := m.Movement.State.Forward; command != 0 && command != ready {
			u.bentAt, u.hasBent = now, true
		}
	}
	_, refused := message.(*wire.InventoryServerSaveFailed)
	if !refused && !items.Answers(u.message, message) {
		return
	}
	if u.hasBent {
		f.busyUntil = now + min(now-u.bentAt, longestBend) + margin
	}
	*u = unansweredRequest{}
}

// isWaiting reports whether the server may still answer a request.
func (f *inventory) isWaiting() bool {
	return f.unanswered.message != nil && f.c.gameTime-f.unanswered.sentAt < itemTime
}

func (f *inventory) isPending(id wire.ObjectID) bool {
	subject, _ := items.Subject(f.unanswered.message)
	return id == subject && f.isWaiting()
}

func (f *inventory) publish() {
	for _, id := range slices.Sorted(maps.Keys(f.published)) {
		if !f.places.Owns(id) {
			f.c.emit(ItemRemoved{f.published[id]})
			delete(f.published, id)
		}
	}
	for _, id := range f.places.Owned() {
		f.publishItem(id)
	}
	f.publishLoad()
}

func (f *inventory) publishItem(id wire.ObjectID) {
	if !f.c.isLive() || f.c.description(id) == nil {
		return
	}
	now := f.c.describeItem(id)
	now.Pending = false // the request's own event tells of its end
	before, known := f.published[id]
	f.published[id] = now
	switch {
	case !known:
		f.c.emit(ItemAdded{now})
	case now != before:
		f.c.emit(ItemChanged{now})
	}
}

func (f *inventory) publishLoad() {
	var now Load
	if f.c.State().inWorld() {
		now = f.load()
	}
	if now != f.publishedLoad {
		f.publishedLoad = now
		f.c.emit(now)
	}
}

func (f *inventory) appendPresent(events []Event) []Event {
	for _, id := range f.places.Owned() {
		if item, known := f.published[id]; known {
			events = append(events, ItemAdded{item})
		}
	}
	if f.publishedLoad == (Load{}) {
		return events
	}
	return append(events, f.publishedLoad)
}

func inventoryAPI() []Entry {
	type one struct{ Item wire.ObjectID }
	return []Entry{
		event("The player has come by an item. Each that it has comes on entering the world.", ItemAdded.text),
		event("One of the player's items has changed, or has gone to another pack or slot.", ItemChanged.text),
		event("The player no longer has an item.", ItemRemoved.text),
		event("The player's coins or burden have changed.", Load.text),
		action("pick_up", "Takes an item from the ground or the open container, onto a like stack or into the first pack with room.", PickUp{}, RateRequest),
		action("move_item", "Moves an item, or part of a stack, into a pack or the open container. It also takes off what is wielded.", MoveItem{}, RateRequest),
		action("split_stack", "Makes part of a stack a stack of its own.", SplitStack{}, RateRequest),
		action("merge_stacks", "Moves as much of one stack onto another as fits.", MergeStacks{}, RateRequest),
		action("stack_all", "Joins the like stacks in all the packs.", StackAll{}, RateRequest),
		action("drop", "Puts an item, or part of a stack, on the ground.", Drop{}, RateRequest),
		action("give", "Goes to a player or a creature, and gives it an item or part of a stack.", Give{}, RateRequest),
		action("wield", "Wears or holds an item, after taking off what is in its way.", Wield{}, RateRequest),
		action("unwield", "Takes an item off, into the first pack with room.", Unwield{}, RateRequest),
		getter("inventory", "The main pack with its packs, what is wielded, coins and burden.", (*Client).Inventory),
		query("find_items", "Searches all the packs, and what is wielded.", func(c *Client, s ItemSearch) ([]Item, error) { return c.FindItems(s), nil }),
		query("item", "Anything that the player carries, sees or is offered, or nothing.", func(c *Client, a one) (*Item, error) {
			return orNil(c.Item(a.Item)), nil
		}),
	}
}

// orNil turns a query's two results into the one that scripts get.
func orNil[T any](value T, found bool) *T {
	if !found {
		return nil
	}
	return &value
}
