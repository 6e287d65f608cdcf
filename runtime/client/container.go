package client

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
)

// Container is the chest or corpse that the player has open, and the event for a change in it. Use opens one.
type Container struct {
	Object wire.ObjectID `help:"none once it has closed"`
	Name   string
	Contents
}

// EventName implements Event.
func (Container) EventName() string { return "container" }

func (e Container) text() string {
	if e.Object == 0 {
		return "closed"
	}
	return fmt.Sprintf("%v %s holds %s", e.Object, e.Name, itemsText(e.All()))
}

func itemsText(list []Item) (text string) {
	for i, item := range list {
		if i > 0 {
			text += ", "
		}
		text += item.text()
	}
	return cmp.Or(text, "nothing")
}

// Container returns the open chest or corpse, or false.
func (c *Client) Container() (Container, bool) {
	id := c.inventory.places.Open
	if id == 0 {
		return Container{}, false
	}
	return Container{id, c.describeItem(id).Name, c.contentsOf(id)}, true
}

// looting publishes the open container, whose places the inventory keeps.
type looting struct {
	base
	published      wire.ObjectID
	publishedItems []Item
}

func (f *looting) sent(message wire.Message) {
	if m, is := message.(*wire.NoLongerViewingContents); is {
		f.c.inventory.places.Close(m.Container)
		f.publish()
	}
}

func (f *looting) received(m wire.Message) {
	places := &f.c.inventory.places
	subject := entity.SubjectOf(m)
	switch m.(type) {
	case *wire.PlayerTeleport, *wire.ApproachVendor: // once a shop is open, ACE no longer finds the contents
		f.leave()
	}
	wasListed := slices.ContainsFunc(f.publishedItems, func(i Item) bool { return i.ID == subject })
	if places.Open != f.published || places.InOpen(subject) || wasListed {
		f.publish()
	}
}

// leave closes the container, which ACE would keep open until its next heartbeat. A use would then close it.
func (f *looting) leave() {
	places := &f.c.inventory.places
	if open := places.Open; open != 0 {
		f.c.send(&wire.NoLongerViewingContents{Container: open})
		places.Close(open) // for a replay, which sends nothing
		f.publish()
	}
}

// publish waits until all the contents have been described.
func (f *looting) publish() {
	now, _ := f.c.Container()
	all := now.All()
	for i := range all {
		all[i].Pending = false
		if f.c.description(all[i].ID) == nil {
			return
		}
	}
	if now.Object != f.published || !slices.Equal(all, f.publishedItems) {
		f.published, f.publishedItems = now.Object, all
		f.c.emit(now)
	}
}

func (f *looting) appendPresent(events []Event) []Event {
	if now, open := f.c.Container(); open {
		return append(events, now)
	}
	return events
}

var errNoContainer = notNow("no chest or corpse is open; use one first")

// CloseContainer closes the open chest or corpse.
type CloseContainer struct{}

func (CloseContainer) start(c *Client, r *Request) error {
	if err := c.requireState(Playing); err != nil {
		return err
	}
	open := c.inventory.places.Open
	if open == 0 {
		r.complete()
		return nil
	}
	r.quiet = true // it is closed for the player whatever the server says
	r.onMessage = func(m wire.Message) {
		if _, closed := m.(*wire.CloseGroundContainer); closed {
			r.complete()
		}
	}
	c.send(&wire.NoLongerViewingContents{Container: open})
	return nil
}

// TakeAll picks up all that is in the open container. It goes on past what is refused, and is then refused itself.
type TakeAll struct{}

func (TakeAll) start(c *Client, r *Request) error {
	places := &c.inventory.places
	var waiting []wire.ObjectID
	var refusals []error
	var next func()
	next = func() {
		waiting = slices.DeleteFunc(waiting, func(id wire.ObjectID) bool { return !places.InOpen(id) && places.Open != 0 })
		switch {
		case len(waiting) > 0 && places.Open == 0:
			r.interrupt(errors.New("the container closed"))
		case len(waiting) > 0:
			id := waiting[0]
			waiting = waiting[1:]
			r.try(PickUp{Item: id}, func(err error) {
				if err != nil {
					refusals = append(refusals, err)
				}
				next()
			})
		default:
			r.endWith(leftBehind(refusals))
		}
	}
	return r.inTurn(func() error {
		if places.Open == 0 {
			return errNoContainer
		}
		waiting = places.Within(places.Open)
		next()
		return nil
	})
}

// leftBehind makes one refusal of those of several items, or nil of none.
func leftBehind(refusals []error) error {
	switch len(refusals) {
	case 0:
		return nil
	case 1:
		return refusals[0]
	}
	return fmt.Errorf("%d items were left behind: %s", len(refusals), refusals[0].Error())
}

func lootingAPI() []Entry {
	return []Entry{
		event("A chest or corpse has opened or closed, or its contents have changed.", Container.text),
		action("take_all", "Picks up all that is in the open chest or corpse. It goes on past what is refused.", TakeAll{}, RateRequest),
		action("close_container", "Closes the open chest or corpse.", CloseContainer{}, RateRequest),
		getter("container", "The open chest or corpse, or nothing.", func(c *Client) *Container { return orNil(c.Container()) }),
	}
}
