package client

import (
	"errors"
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/items"
)

// MoveItem moves an item into a pack or the open container, from anywhere. If the pack is full, the item goes into the
// main pack, or else into the first with room. Without Before or Last, it comes first there.
type MoveItem struct {
	Item      wire.ObjectID
	Container wire.ObjectID `api:",optional" help:"by default the main pack"`
	Amount    int           `api:",option" help:"by default the whole stack"`
	Before    wire.ObjectID `api:",option" help:"the item in the container that it is to come before"`
	Last      bool          `api:",option" help:"it is to come last"`
	Join      bool          `api:",option" help:"it joins a like stack in the container, if one has room for it all"`
}

func (a MoveItem) start(c *Client, r *Request) error {
	return r.inTurn(func() error { return a.begin(c, r) })
}

func (a MoveItem) begin(c *Client, r *Request) error {
	m, err := a.plan(c)
	if err != nil {
		return err
	}
	if m == nil {
		r.complete()
		return nil
	}
	if a.Container == 0 {
		return r.exchange(m, a.Item)
	}
	return r.exchange(m, a.Item, a.Container)
}

// CheckMove returns why the client would refuse a move as things stand, or nil.
func (c *Client) CheckMove(a MoveItem) error {
	_, err := a.plan(c)
	return err
}

// plan returns the message that makes the move, or nil if the item is there already.
func (a MoveItem) plan(c *Client) (wire.Message, error) {
	places := &c.inventory.places
	w, amount, err := c.movable(a.Item, a.Amount)
	if err != nil {
		return nil, err
	}
	if a.Container == 0 {
		a.Container = places.Player
	}
	if err := c.checkContainer(a.Container); err != nil {
		return nil, err
	}
	if err := c.checkHook(a.Container, w); err != nil {
		return nil, err
	}
	if a.Join {
		if stack := c.stackWithRoom(a.Item, amount, places.Items(a.Container)); stack != 0 {
			return &wire.StackableMerge{From: a.Item, To: stack, Amount: int32(amount)}, nil
		}
	}
	isWhole, isPack := amount == items.Stack(w), items.KindOf(w) != wire.ContainerNone
	leaving := a.Item
	if !isWhole { // part of a stack needs a free slot even in its own pack
		leaving = 0
	}
	container, err := c.containerWithRoom(a.Container, leaving, isPack)
	if err != nil {
		return nil, fmt.Errorf("there is no room for %s, since %w", nameOf(w), err)
	}
	list, index := c.listOf(container, isPack), 0
	switch {
	case container != a.Container:
	case a.Before != 0:
		index = slices.Index(list, a.Before)
		if index < 0 {
			return nil, invalid("%s cannot come before %v, which is not in that list", nameOf(w), a.Before)
		}
	case a.Last:
		index = len(list)
	}
	if !isWhole {
		return &wire.StackableSplitToContainer{Stack: a.Item, Container: container, Index: int32(index), Amount: int32(amount)}, nil
	}
	was := slices.Index(list, a.Item)
	if was >= 0 && was < index { // the server takes the item out first
		index--
	}
	if was == index {
		return nil, nil
	}
	return &wire.PutItemInContainer{Item: a.Item, Container: container, Index: int32(index)}, nil
}

func (c *Client) checkContainer(id wire.ObjectID) error {
	places := &c.inventory.places
	w, err := c.findItem(id)
	if err != nil {
		return err
	}
	root := places.Root(id)
	switch {
	case id != places.Player && w.ItemCapacity == 0:
		return fmt.Errorf("%s holds nothing", nameOf(w))
	case root == places.Player && c.isOffered(id):
		return fmt.Errorf("%s is on offer in the trade; clear that first", nameOf(w))
	case root == places.Player:
		return nil
	case root != places.Open:
		return fmt.Errorf("%s is not open", nameOf(w))
	}
	if open := c.table.Get(root); open != nil && open.IsCorpse() {
		return errors.New("nothing can be put into a corpse")
	}
	return nil
}

func (c *Client) listOf(container wire.ObjectID, packs bool) []wire.ObjectID {
	if packs {
		return c.inventory.places.Packs(container)
	}
	return c.inventory.places.Items(container)
}

// containerWithRoom chooses where an item goes, since ACE does not. The item that is leaving makes room.
func (c *Client) containerWithRoom(wanted, leaving wire.ObjectID, isPack bool) (wire.ObjectID, error) {
	places := &c.inventory.places
	root := places.Root(wanted)
	for _, id := range slices.Concat([]wire.ObjectID{wanted, root}, places.Packs(root)) {
		list, capacity := c.listOf(id, isPack), c.capacity(id, isPack)
		hasRoom := capacity == items.Unbounded || len(list) < capacity || slices.Contains(list, leaving)
		if hasRoom && id != leaving && !c.isOffered(id) && (id == root || !isPack) {
			return id, nil
		}
	}
	switch {
	case root != places.Player:
		return 0, errors.New("the container is full")
	case isPack:
		return 0, errors.New("all your pack slots are taken")
	}
	return 0, errors.New("all your packs are full")
}

// stackWithRoom returns the first of some items that an amount of a stack fits onto, or 0.
func (c *Client) stackWithRoom(stack wire.ObjectID, amount int, among []wire.ObjectID) wire.ObjectID {
	from := c.description(stack)
	for _, id := range among {
		to := c.description(id)
		if id != stack && to != nil && items.Room(from, to) >= amount && !c.isOnOffer(id) {
			return id
		}
	}
	return 0
}

// PickUp takes an item from the ground or the open container. The player goes there first. A stack joins a like one if
// it all fits, and then its id is gone.
type PickUp struct {
	Item   wire.ObjectID
	Amount int `api:",option" help:"by default the whole stack"`
}

func (a PickUp) start(c *Client, r *Request) error {
	return r.inTurn(func() error {
		places := &c.inventory.places
		w, amount, err := c.movable(a.Item, a.Amount)
		if err != nil {
			return err
		}
		if places.Owns(a.Item) {
			return fmt.Errorf("you have %s already", nameOf(w))
		}
		if stack := c.stackWithRoom(a.Item, amount, places.Within(places.Player)); stack != 0 {
			return r.exchange(&wire.StackableMerge{From: a.Item, To: stack, Amount: int32(amount)}, a.Item)
		}
		return MoveItem{Item: a.Item, Amount: amount}.begin(c, r)
	})
}

// SplitStack makes part of a stack a stack of its own, just before it.
type SplitStack struct {
	Item   wire.ObjectID
	Amount int
}

func (a SplitStack) start(c *Client, r *Request) error {
	return r.inTurn(func() error {
		w, amount, err := c.owned(a.Item, a.Amount)
		if err != nil {
			return err
		}
		if amount == items.Stack(w) {
			return invalid("there are %d of %s, so split off at least 1 and fewer than that", amount, nameOf(w))
		}
		move := MoveItem{Item: a.Item, Amount: amount}
		if place, _ := c.inventory.places.Of(a.Item); place.Container != 0 {
			move.Container, move.Before = place.Container, a.Item
		}
		return move.begin(c, r)
	})
}

// MergeStacks moves one stack onto another, as far as there is room.
type MergeStacks struct {
	From, To wire.ObjectID
	Amount   int `api:",option" help:"by default the whole stack"`
}

func (a MergeStacks) start(c *Client, r *Request) error {
	return r.inTurn(func() error {
		from, amount, err := c.movable(a.From, a.Amount)
		if err != nil {
			return err
		}
		to, _, err := c.movable(a.To, 0)
		if err != nil {
			return err
		}
		place, _ := c.inventory.places.Of(a.To)
		switch {
		case a.From == a.To || from.Class != to.Class || to.MaxStackSize <= 1:
			return fmt.Errorf("%s does not stack with %s", nameOf(from), nameOf(to))
		case items.Room(from, to) == 0:
			return fmt.Errorf("that stack of %s is full", nameOf(to))
		case place.Container != 0:
			if err := c.checkContainer(place.Container); err != nil {
				return err
			}
		}
		return r.exchange(&wire.StackableMerge{From: a.From, To: a.To, Amount: int32(min(amount, items.Room(from, to)))}, a.From, a.To)
	})
}

// StackAll joins the like stacks in all the packs, the later onto the earlier.
type StackAll struct{}

func (StackAll) start(c *Client, r *Request) error {
	merged := map[MergeStacks]bool{} // so that it ends even if the server's numbers do not add up
	var next func()
	next = func() {
		merge, found := c.nextMerge()
		if !found || merged[merge] {
			r.complete()
			return
		}
		merged[merge] = true
		r.run(merge, next)
	}
	return r.inTurn(func() error {
		next()
		return nil
	})
}

func (c *Client) nextMerge() (MergeStacks, bool) {
	places := &c.inventory.places
	withRoom := map[uint32]wire.ObjectID{} // the first of each class
	for _, item := range c.describeItems(places.Within(places.Player)) {
		switch {
		case item.Stack >= item.MaxStack || c.isOnOffer(item.ID):
		case withRoom[item.Class] != 0:
			return MergeStacks{From: item.ID, To: withRoom[item.Class]}, true
		default:
			withRoom[item.Class] = item.ID
		}
	}
	return MergeStacks{}, false
}

// Drop puts an item on the ground.
type Drop struct {
	Item   wire.ObjectID
	Amount int `api:",option" help:"by default the whole stack"`
}

func (a Drop) start(c *Client, r *Request) error {
	return r.inTurn(func() error {
		w, amount, err := c.owned(a.Item, a.Amount)
		switch {
		case err != nil:
			return err
		case !c.body.Grounded():
			return notNow("the character is in mid-air")
		case amount < items.Stack(w):
			return r.exchange(&wire.StackableSplitTo3D{Stack: a.Item, Amount: int32(amount)})
		}
		return r.exchange(&wire.DropItem{Item: a.Item})
	})
}

// Give gives an item to a player or a creature. The player goes there first.
type Give struct {
	Item, To wire.ObjectID
	Amount   int `api:",option" help:"by default the whole stack"`
}

func (a Give) start(c *Client, r *Request) error {
	return r.inTurn(func() error {
		_, amount, err := c.owned(a.Item, a.Amount)
		if err != nil {
			return err
		}
		recipient, err := c.findObject(a.To)
		if err != nil {
			return err
		}
		if !recipient.IsCreature() {
			return fmt.Errorf("%s takes no gifts", nameOf(&recipient.Weenie))
		}
		return r.exchange(&wire.GiveObjectRequest{Target: a.To, Item: a.Item, Amount: int32(amount)}, a.To)
	})
}
