package client

import (
	"errors"
	"fmt"

	"github.com/derethkit/derethkit/formats/wire"
)

// TakeLoot takes what the loot profile asks for from the open container, and examines only the items that it cannot
// judge otherwise. It goes on past what is refused, and is then refused itself. It sells and salvages nothing: Looted
// says what is meant for that.
type TakeLoot struct{}

// Looted tells that TakeLoot has taken an item.
type Looted struct {
	Item wire.ObjectID `help:"none if it has joined a stack, or was split from one"`
	Name string
	LootDecision
}

// EventName implements Event.
func (Looted) EventName() string { return "looted" }

func (e Looted) text() string {
	return fmt.Sprintf("%v %d %s, to %s by %q", e.Item, e.Amount, e.Name, e.Action, e.Rule)
}

// lootTaker judges one item in each step, so that what it has taken counts for the next.
type lootTaker struct {
	c         *Client
	r         *Request
	container wire.ObjectID
	waiting   []wire.ObjectID
	examined  wire.ObjectID
	refusals  []error
}

func (TakeLoot) start(c *Client, r *Request) error {
	if err := c.requireReadyOnline(); err != nil {
		return err
	}
	open := c.inventory.places.Open
	switch {
	case c.lootRules.profile == nil:
		return errNoProfile
	case open == 0:
		return errNoContainer
	}
	t := &lootTaker{c: c, r: r, container: open}
	for _, id := range c.inventory.places.Within(open) {
		if len(c.inventory.places.Items(id)) == 0 { // a full pack would bring along what the profile has not asked for
			t.waiting = append(t.waiting, id)
		}
	}
	r.onStep = t.step
	return nil
}

func (t *lootTaker) step() {
	places := &t.c.inventory.places
	t.r.timeOutAfter(answerTime, errNoAnswer) // each step has a limit of its own
	switch {
	case t.r.child != nil:
	case len(t.waiting) == 0:
		t.r.endWith(leftBehind(t.refusals))
	case places.Open != t.container:
		t.r.interrupt(errors.New("the container closed"))
	case !places.InOpen(t.waiting[0]):
		t.finishItem(nil)
	default:
		t.judge(t.waiting[0])
	}
}

func (t *lootTaker) finishItem(refusal error) {
	t.waiting = t.waiting[1:]
	if refusal != nil {
		t.refusals = append(t.refusals, refusal)
	}
}

func (t *lootTaker) judge(id wire.ObjectID) {
	d, err := t.c.LootDecision(id)
	name := t.c.describeItem(id).Name
	if d.InDoubt {
		t.c.notice("The rule %q cannot be tested on %s, so the action is to %s it.", d.Rule, name, d.Action)
	}
	switch {
	case err != nil || d.Action == LootLeave:
		t.finishItem(err)
	case d.Action == LootExamine && t.examined == id:
		t.finishItem(fmt.Errorf("%s could not be examined", name))
	case d.Action == LootExamine:
		t.examined = id
		t.r.attempt(Examine{id}, func(*Request) {})
	default:
		t.r.try(PickUp{Item: id, Amount: d.Amount}, func(refusal error) {
			t.finishItem(refusal)
			if refusal == nil {
				t.taken(Looted{id, name, d})
			}
		})
	}
}

func (t *lootTaker) taken(e Looted) {
	if !t.c.inventory.places.Owns(e.Item) {
		e.Item = 0
	}
	t.c.emit(e)
}

func parseLoot(_ *Client, rest string) (Action, error) {
	if rest == "" {
		return TakeLoot{}, nil
	}
	return LoadLootProfile{rest}, nil
}
