package client

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
)

// pyrealClass is the weenie class of coins.
const pyrealClass = 273

// Carried returns how much of a payment's kind the player has in its packs. Trade notes count as pyreals.
func (c *Client) Carried(p Payment) (total int) {
	for _, item := range c.Inventory().Contents.All() {
		total += worthTowards(p, item)
	}
	return total
}

func worthTowards(p Payment, item Item) int {
	switch {
	case item.Class == p.Class:
		return item.Stack
	case p.Class == pyrealClass && item.Type&wire.ItemPromissoryNote != 0:
		return item.Value
	}
	return 0
}

// itemsFor chooses what to pay with, and says what is lacking. Coins go first and then the smallest notes, since a
// server gives no change.
func (c *Client) itemsFor(payments []Payment) (chosen []wire.ObjectID, lacking error) {
	carried := c.Inventory().Contents.All()
	noteValue := func(item Item) int {
		if item.Type&wire.ItemPromissoryNote == 0 {
			return 0
		}
		return item.Value / max(item.Stack, 1)
	}
	slices.SortStableFunc(carried, func(a, b Item) int { return cmp.Compare(noteValue(a), noteValue(b)) })
	for _, p := range payments {
		owed := p.Needed - p.Paid
		for _, item := range carried {
			if worth := worthTowards(p, item); owed > 0 && worth > 0 {
				chosen, owed = append(chosen, item.ID), owed-worth
			}
		}
		if owed > 0 && lacking == nil {
			lacking = fmt.Errorf("that takes %d more %s than you carry", owed, p.Name)
		}
	}
	return chosen, lacking
}

func (c *Client) openHouseOffer() (HouseOffer, error) {
	if err := c.requireReadyOnline(); err != nil {
		return HouseOffer{}, err
	}
	if c.housing.offer == nil {
		return HouseOffer{}, errors.New("use the house's crystal first")
	}
	return c.HouseOffer(), nil
}

// awaitHouse ends a request when a state has come about. ACE changes a house in the background, so what it says at once
// is only taken for a refusal after some seconds.
func awaitHouse(r *Request, worked func() bool, m wire.Message) {
	r.sendThen(func(said reaction) {
		if said.refusal != nil {
			r.refuse(said.refusal)
			return
		}
		until := r.c.now + 2*answerTime
		r.timeOutAfter(time.Minute, errNoAnswer)
		r.onStep = func() {
			if worked() {
				r.complete()
			} else if r.c.now > until {
				r.refuse(cmp.Or(said.objection(), errIgnored))
			}
		}
	}, m)
}

// BuyHouse buys the house of the HouseOffer.
type BuyHouse struct {
	Items []wire.ObjectID `api:",optional" help:"what to pay with; by default it is chosen from the packs"`
}

func (a BuyHouse) start(c *Client, r *Request) error {
	offer, err := c.openHouseOffer()
	switch {
	case err != nil:
		return err
	case offer.Owner != 0:
		return fmt.Errorf("that house belongs to %s", offer.OwnerName)
	case len(a.Items) == 0:
		a.Items, err = c.itemsFor(offer.Price)
	}
	if err != nil {
		return err
	}
	before := c.House().Bought
	bought := func() bool { return c.HouseOffer().Owner == c.connection.character || c.House().Bought > before }
	awaitHouse(r, bought, &wire.BuyHouse{Crystal: offer.Crystal, Items: a.Items})
	return nil
}

// PayRent pays towards the rent of the house of the HouseOffer, which may be anybody's.
type PayRent struct {
	Items []wire.ObjectID `api:",optional" help:"what to pay with; by default as much as the packs have of what is owed"`
}

func (a PayRent) start(c *Client, r *Request) error {
	offer, err := c.openHouseOffer()
	switch {
	case err != nil:
		return err
	case offer.Owner == 0:
		return errors.New("that house has no owner, and so no rent")
	case len(a.Items) == 0:
		a.Items, err = c.itemsFor(offer.Rent)
	}
	if len(a.Items) == 0 {
		return cmp.Or(err, errors.New("no rent is owed for this period"))
	}
	paid := func() bool {
		now := c.HouseOffer()
		return now.Crystal == offer.Crystal && !slices.Equal(now.Rent, offer.Rent)
	}
	awaitHouse(r, paid, &wire.RentHouse{Crystal: offer.Crystal, Items: a.Items})
	return nil
}

// AbandonHouse gives up the house. What is stored in it is lost.
type AbandonHouse struct{}

func (AbandonHouse) start(c *Client, r *Request) error {
	if err := c.requireState(Playing); err != nil {
		return err
	}
	if c.housing.data == nil {
		return errors.New("you have no house")
	}
	awaitHouse(r, func() bool { return c.housing.data == nil }, new(wire.AbandonHouse))
	return nil
}
