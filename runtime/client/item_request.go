package client

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/items"
)

const (
	// itemTime is how long the server gets to move an item. ACE gives up a walk to one after 15 s.
	itemTime = 20 * time.Second
	// turnTime is how long a request waits for those before it.
	turnTime = 2 * time.Minute
	// maxTurns is how many requests may wait.
	maxTurns = 256
	// describeTime is how long a request that has succeeded waits for the descriptions of new items.
	describeTime = 3 * time.Second
)

// inTurn calls begin once the item requests before this one have ended, and the server has answered them and any use.
// A server takes only one at a time. The steps of a sequence share its turn. An error from begin refuses the request.
func (r *Request) inTurn(begin func() error) error {
	c, f := r.c, &r.c.inventory
	if err := c.requireReadyOnline(); err != nil {
		return err
	}
	f.turns = slices.DeleteFunc(f.turns, (*Request).Done)
	if len(f.turns) >= maxTurns {
		return notNow("%d requests about items are waiting", maxTurns)
	}
	if !r.hasTurn() {
		f.turns = append(f.turns, r)
	}
	r.timeOutAfter(turnTime, errors.New("earlier requests about items took too long; try again"))
	r.orderBefore = c.Order()
	r.onStep = func() {
		if !r.hasTurn() || !f.isIdle() {
			return
		}
		r.onStep = nil
		r.timeOutAfter(answerTime, errNoAnswer)
		err := c.requireReady()
		if err == nil {
			err = begin()
		}
		if err != nil {
			r.refuse(err)
		}
	}
	r.onStep()
	return nil
}

func (r *Request) hasTurn() bool {
	turns := r.c.inventory.turns
	first := slices.IndexFunc(turns, func(other *Request) bool { return !other.Done() })
	for ; first >= 0 && r != nil; r = r.parent {
		if r == turns[first] {
			return true
		}
	}
	return false
}

func (f *inventory) isIdle() bool {
	return !f.isWaiting() && f.c.gameTime >= f.busyUntil && !f.c.using.blocksItems()
}

// takeBodyInTurn is takeBody for a request that has waited. It gives way to an order that came meanwhile.
func (r *Request) takeBodyInTurn() bool {
	order := r.c.Order()
	if order != nil && order != r.orderBefore && order != r.root() {
		r.interrupt(errSuperseded)
		return false
	}
	r.takeBody()
	return true
}

// goTo brings the player near enough for the server to take it the rest of the way to an object, and then calls next.
func (r *Request) goTo(id wire.ObjectID, next func()) error {
	const farthest, near = 40, 20 // metres; ACE gives up a walk after 15 s
	c := r.c
	object, err := c.findObject(id)
	if err != nil || !r.takeBodyInTurn() {
		return err
	}
	r.onEnd = func() {
		if !r.OK() {
			c.movement.stopSteering()
		}
	}
	arrived := func() {
		c.movement.halt()
		next()
	}
	if c.needsApproach(object, farthest) {
		r.run(approach{object, near}, arrived)
	} else {
		arrived()
	}
	return nil
}

// exchange sends a request to move an item, and ends with its answer. If any of the objects that it involves is out in
// the world, or in a container there, the player goes to it.
func (r *Request) exchange(request wire.Message, involved ...wire.ObjectID) error {
	places := &r.c.inventory.places
	for _, id := range involved {
		if root := places.Root(id); root != places.Player {
			return r.goTo(root, func() { r.sendItemRequest(request) })
		}
	}
	r.sendItemRequest(request)
	return nil
}

func (r *Request) sendItemRequest(request wire.Message) {
	c := r.c
	subject, _ := items.Subject(request)
	name := c.describeItem(subject).Name
	var refusal error
	r.timeOutAfter(itemTime, errNoAnswer)
	r.onMessage = func(m wire.Message) {
		if words := refusalIn(m); words != nil {
			refusal = words
		}
		_, refused := m.(*wire.InventoryServerSaveFailed)
		switch {
		case refused && refusal != nil:
			r.refuse(refusal)
		case refused:
			r.refuse(fmt.Errorf("the server would not move %s", name))
		case items.Answers(request, m):
			r.completeWhenDescribed()
		}
	}
	c.send(request)
}

// completeWhenDescribed lets whoever waits for the request find any new items with their names.
func (r *Request) completeWhenDescribed() {
	c, places := r.c, &r.c.inventory.places
	until := c.gameTime + describeTime
	r.timeOutAfter(2*describeTime, errNoAnswer)
	r.onMessage = nil
	r.onStep = func() {
		lacking := slices.ContainsFunc(slices.Concat(places.Owned(), places.Within(places.Open)), func(id wire.ObjectID) bool { return c.table.Get(id) == nil })
		if !lacking || c.gameTime >= until {
			r.complete()
		}
	}
}

// movable returns an item that the player may move, and the amount of it that is meant: with 0, all.
func (c *Client) movable(id wire.ObjectID, amount int) (*wire.WeenieDesc, int, error) {
	w, err := c.findItem(id)
	if err != nil {
		return nil, 0, err
	}
	stack := items.Stack(w)
	switch {
	case amount < 0 || amount > stack:
		return nil, 0, invalid("there are %d of %s, so give an amount from 1 to that, not %d", stack, nameOf(w), amount)
	case c.situationOf(id) == items.InWorld && c.objects.tracked[id] == nil:
		return nil, 0, fmt.Errorf("%s is not yours", nameOf(w))
	case w.Type&wire.ItemCreature != 0 || w.Flags&wire.DescriptionStuck != 0 && !c.inventory.places.Owns(id):
		return nil, 0, fmt.Errorf("%s cannot be picked up", nameOf(w))
	case c.isOnOffer(id):
		return nil, 0, fmt.Errorf("%s is on offer in the trade; clear that first", nameOf(w))
	case amount == 0:
		amount = stack
	}
	return w, amount, nil
}

// owned is movable for an item that the player must have already.
func (c *Client) owned(id wire.ObjectID, amount int) (*wire.WeenieDesc, int, error) {
	w, amount, err := c.movable(id, amount)
	if err == nil && !c.inventory.places.Owns(id) {
		err = fmt.Errorf("you do not have %s; pick it up first", nameOf(w))
	}
	return w, amount, err
}
