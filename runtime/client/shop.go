package client

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/rules/items"
)

// maxPurchase is the most of one kind of goods that can be bought at once.
const maxPurchase = math.MaxUint16

// Shop is the open shop of a vendor, and the event for its opening, closing and each new list. Use opens one, and it
// closes when the player walks away.
type Shop struct {
	Vendor       wire.ObjectID `help:"none once it has closed"`
	Name         string
	Currency     uint32 `help:"the class that its goods are paid with; 0 for coins, which are what it pays in any case"`
	CurrencyName string
	Money        int `help:"how much of that the player has"`
	Stock        []Goods
}

// Goods is something for sale.
type Goods struct {
	Item
	Count int  `help:"how many there are; -1 for any number"`
	Whole bool `help:"it is a stack that is only sold whole"`
	Price int  `help:"of one, or of the whole stack"`
}

// EventName implements Event.
func (Shop) EventName() string { return "shop" }

func (s Shop) text() string {
	if s.Vendor == 0 {
		return "closed"
	}
	text := fmt.Sprintf("%v %s sells for %s", s.Vendor, s.Name, s.CurrencyName)
	for _, g := range s.Stock {
		text += fmt.Sprintf("; %s at %d", g.text(), g.Price)
	}
	return text
}

// Lot is an amount of an item.
type Lot struct {
	Item   wire.ObjectID
	Amount int `api:",optional" help:"by default one of goods, or all of a stack"`
}

// Shop returns the open shop, or false.
func (c *Client) Shop() (Shop, bool) {
	list := c.shopping.list
	if list == nil {
		return Shop{}, false
	}
	s := Shop{Vendor: list.Vendor, Name: c.describeItem(list.Vendor).Name, Currency: list.Currency, CurrencyName: "coins", Money: c.inventory.coins}
	if list.Currency != 0 { // the list's own figure is out of date after a purchase
		s.CurrencyName, s.Money = cmp.Or(chat.OneLine(list.CurrencyName), "tokens"), c.Inventory().Count(list.Currency)
	}
	for i := range list.Items {
		entry := &list.Items[i]
		g := Goods{Item: c.itemOf(entry.Item, &entry.Weenie), Count: countOf(entry), Whole: isSoldWhole(entry)}
		amount := 1
		if g.Whole {
			amount = g.Stack
		}
		g.Price = items.Cost(list.SellRate, &entry.Weenie, amount)
		s.Stock = append(s.Stock, g)
	}
	return s, true
}

func countOf(entry *wire.VendorItem) int {
	if entry.Count <= 0 {
		return wire.UnlimitedStock
	}
	return int(entry.Count)
}

// isSoldWhole is true of a stack that a player has sold.
func isSoldWhole(entry *wire.VendorItem) bool { return entry.Count > 0 && entry.Weenie.StackSize > 1 }

type shopping struct {
	base
	list      *wire.ApproachVendor // nil while no shop is open
	published bool
}

func (f *shopping) reset() { f.list = nil }

func (f *shopping) vendor() wire.ObjectID {
	if f.list == nil {
		return 0
	}
	return f.list.Vendor
}

func (f *shopping) received(message wire.Message) {
	if m, is := message.(*wire.ApproachVendor); is {
		f.list, f.published = m, false
		f.publish()
	}
}

// checkRange closes the shop of a vendor that is out of reach, which no message does.
func (f *shopping) checkRange() {
	if f.list == nil {
		return
	}
	vendor, err := f.c.findObject(f.list.Vendor)
	if err != nil || !f.c.isInUseRange(vendor) {
		f.close()
	}
}

func (f *shopping) close() {
	f.list = nil
	f.publish()
}

func (f *shopping) publish() {
	if now, open := f.c.Shop(); open != f.published {
		f.published = open
		f.c.emit(now)
	}
}

func (f *shopping) appendPresent(events []Event) []Event {
	if now, open := f.c.Shop(); open {
		return append(events, now)
	}
	return events
}

// goods returns nil for what is not for sale.
func (f *shopping) goods(id wire.ObjectID) *wire.VendorItem {
	if f.list == nil {
		return nil
	}
	if i := slices.IndexFunc(f.list.Items, func(entry wire.VendorItem) bool { return entry.Item == id }); i >= 0 {
		return &f.list.Items[i]
	}
	return nil
}

var errNoShop = notNow("no shop is open; use a vendor first")

// Cost returns what the open shop charges for a lot of its goods, or why it does not sell that.
func (c *Client) Cost(lot Lot) (int, error) {
	entry, amount, err := c.purchase(lot)
	if err != nil {
		return 0, err
	}
	return items.Cost(c.shopping.list.SellRate, &entry.Weenie, amount), nil
}

func (c *Client) purchase(lot Lot) (entry *wire.VendorItem, amount int, err error) {
	if c.shopping.list == nil {
		return nil, 0, errNoShop
	}
	entry = c.shopping.goods(lot.Item)
	if entry == nil {
		return nil, 0, fmt.Errorf("%w %v in this shop", ErrNoObject, lot.Item)
	}
	least, most := 1, countOf(entry)
	if isSoldWhole(entry) {
		least, most = items.Stack(&entry.Weenie), items.Stack(&entry.Weenie)
	}
	if most == wire.UnlimitedStock {
		most = maxPurchase
	}
	amount = cmp.Or(lot.Amount, least)
	if amount < least || amount > most {
		return nil, 0, invalid("%s is sold in amounts from %d to %d, not %d", nameOf(&entry.Weenie), least, most, amount)
	}
	return entry, amount, nil
}

// Payout returns what the open shop pays for a lot of the player's items, or why it does not buy that.
func (c *Client) Payout(lot Lot) (int, error) {
	list := c.shopping.list
	if list == nil {
		return 0, errNoShop
	}
	w, amount, err := c.owned(lot.Item, lot.Amount)
	if err != nil {
		return 0, err
	}
	if len(c.inventory.places.Items(lot.Item)) > 0 {
		return 0, fmt.Errorf("%s must be emptied before it is sold", nameOf(w))
	}
	if err := items.CheckSale(list, w); err != nil {
		return 0, err
	}
	return items.Payout(list.BuyRate, w, amount), nil
}

// total adds up the prices of some lots.
func total(lots []Lot, price func(Lot) (int, error)) (sum int, err error) {
	if len(lots) == 0 {
		return 0, invalid("the list is empty; name at least one item")
	}
	named := map[wire.ObjectID]bool{}
	for _, lot := range lots {
		each, err := price(lot)
		if err != nil {
			return 0, err
		}
		if named[lot.Item] {
			return 0, invalid("%v is in the list twice; name it once, with its amount", lot.Item)
		}
		named[lot.Item] = true
		sum += each
	}
	return sum, nil
}

// Buy buys from the open shop: all of a list, or nothing.
type Buy struct{ Lots []Lot }

func (a Buy) start(c *Client, r *Request) error {
	a.Lots = slices.Clone(a.Lots)
	return r.inTurn(func() error {
		price, err := total(a.Lots, c.Cost)
		if err != nil {
			return err
		}
		shop, _ := c.Shop()
		if price > shop.Money {
			return fmt.Errorf("that costs %d %s, and you have %d", price, shop.CurrencyName, shop.Money)
		}
		request := &wire.Buy{Vendor: shop.Vendor, Currency: shop.Currency}
		for _, lot := range a.Lots {
			_, amount, _ := c.purchase(lot) // total has checked it
			request.Items = append(request.Items, wire.ItemAmount{Amount: int32(amount), Item: lot.Item})
		}
		r.deal(request, func() bool { return true })
		return nil
	})
}

// deal sends a purchase or a sale. It has failed if the server says so, or if it has not had its effect.
func (r *Request) deal(request wire.Message, hadEffect func() bool) {
	failed := false
	r.sendUse(request, func(refusal error) {
		if failed || !hadEffect() {
			r.refuse(cmp.Or(refusal, errors.New("the vendor would not make the deal")))
			return
		}
		r.completeWhenDescribed()
	})
	hear := r.onMessage
	r.onMessage = func(m wire.Message) {
		switch m := m.(type) {
		case *wire.InventoryServerSaveFailed:
			failed = true
		case *wire.UseDone:
			failed = failed || m.Code != wire.CodeNone && r.c.using.endsAll(m)
		}
		hear(m)
	}
}

// Sell sells to the open shop. Part of a stack is first split off, which needs a free slot, since ACE sells whole stacks.
type Sell struct{ Lots []Lot }

func (a Sell) start(c *Client, r *Request) error {
	a.Lots = slices.Clone(a.Lots)
	return r.inTurn(func() error { return a.begin(c, r) })
}

func (a Sell) begin(c *Client, r *Request) error {
	if _, err := total(a.Lots, c.Payout); err != nil {
		return err
	}
	request := &wire.Sell{Vendor: c.shopping.vendor()}
	for i, lot := range a.Lots {
		stack := items.Stack(c.description(lot.Item))
		if lot.Amount != 0 && lot.Amount < stack {
			r.splitOff(lot, func(part wire.ObjectID) error {
				a.Lots[i].Item = part
				return a.begin(c, r)
			})
			return nil
		}
		request.Items = append(request.Items, wire.ItemAmount{Amount: int32(stack), Item: lot.Item})
	}
	r.deal(request, func() bool {
		return !slices.ContainsFunc(a.Lots, func(lot Lot) bool { return c.inventory.places.Owns(lot.Item) })
	})
	return nil
}

// splitOff makes a lot a stack of its own, and gives next its id.
func (r *Request) splitOff(lot Lot, next func(part wire.ObjectID) error) {
	c := r.c
	before, class := c.inventory.places.Owned(), c.describeItem(lot.Item).Class
	r.run(SplitStack(lot), func() {
		for _, item := range c.Inventory().All() {
			if item.Class != class || item.Stack != lot.Amount || slices.Contains(before, item.ID) {
				continue
			}
			if err := next(item.ID); err != nil {
				r.refuse(err)
			}
			return
		}
		r.refuse(errors.New("the server did not make the new stack; try again"))
	})
}

// CloseShop closes the open shop.
type CloseShop struct{}

func (CloseShop) start(c *Client, r *Request) error {
	c.shopping.close()
	r.complete()
	return nil
}

func shoppingAPI() []Entry {
	return []Entry{
		event("A vendor's shop has opened or closed, or has a new list.", Shop.text),
		action("buy", "Buys a list of goods from the open shop.", Buy{}, RateRequest),
		action("sell", "Sells a list of items to the open shop. Part of a stack is first split off.", Sell{}, RateRequest),
		action("close_shop", "Closes the open shop.", CloseShop{}, RateRequest),
		getter("shop", "The open shop, or nothing.", func(c *Client) *Shop { return orNil(c.Shop()) }),
		query("cost", "What the open shop charges for goods.", (*Client).Cost),
		query("payout", "What the open shop pays for an item. It fails, with the reason, for what the shop does not buy.", (*Client).Payout),
	}
}
