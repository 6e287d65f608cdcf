package client

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/rules/items"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
)

// codeTradeComplete is the notice that the items have changed hands.
const codeTradeComplete wire.ErrorCode = 0x529

// Trade is the open trade with another player, and the event for a change in it.
type Trade struct {
	Partner wire.ObjectID `help:"none once it has closed"`
	Name    string
	// Offer numbers what lies on both sides. Any change to that gives a new number, and AcceptTrade must name the latest.
	Offer           int `help:"the number of what lies on both sides, which accept_trade must name"`
	Own, Theirs     []Item
	Accepted        bool
	PartnerAccepted bool
}

// EventName implements Event.
func (Trade) EventName() string { return "trade" }

func (t Trade) text() string {
	if t.Partner == 0 {
		return "closed"
	}
	accepted := map[bool]string{true: " (accepted)"}
	return fmt.Sprintf("offer %d: you give %s%s; %s gives %s%s", t.Offer, itemsText(t.Own), accepted[t.Accepted], t.Name, itemsText(t.Theirs), accepted[t.PartnerAccepted])
}

func (t Trade) equal(other Trade) bool {
	return t.Partner == other.Partner && t.Offer == other.Offer && t.Accepted == other.Accepted && t.PartnerAccepted == other.PartnerAccepted
}

// Traded tells that the items of a trade have changed hands. The trade stays open.
type Traded struct {
	Partner         wire.ObjectID
	Name            string
	Given, Received []Item
}

// EventName implements Event.
func (Traded) EventName() string { return "traded" }

func (e Traded) text() string {
	return fmt.Sprintf("you gave %s; %s gave %s", itemsText(e.Given), e.Name, itemsText(e.Received))
}

// Trade returns the open trade, or false.
func (c *Client) Trade() (Trade, bool) {
	f := &c.trading
	if f.partner == 0 {
		return Trade{}, false
	}
	return Trade{f.partner, f.name, f.offer, c.offeredItems(f.own), c.offeredItems(f.theirs), f.accepted, f.partnerAccepted}, true
}

// offered keeps an item's description, since the table forgets what lies in another player's pack.
type offered struct {
	id          wire.ObjectID
	description *wire.WeenieDesc // nil until it has come
}

func (c *Client) offeredItem(o offered) Item {
	if o.description == nil {
		return Item{ID: o.id, Stack: 1, MaxStack: 1}
	}
	return c.itemOf(o.id, o.description)
}

func (c *Client) offeredItems(side []offered) []Item {
	list := make([]Item, len(side))
	for i, o := range side {
		list[i] = c.offeredItem(o)
	}
	return list
}

func indexOfOffered(side []offered, id wire.ObjectID) int {
	return slices.IndexFunc(side, func(o offered) bool { return o.id == id })
}

type trading struct {
	base
	tradeState
	offer     int // it only grows, so that no number stands for two offers
	published Trade
}

type tradeState struct {
	partner                   wire.ObjectID
	name                      string
	own, theirs               []offered
	accepted, partnerAccepted bool
	consented                 bool  // an acceptance has been sent, and may count on the server
	agreed                    Trade // as it was when both had accepted
}

func (f *trading) reset() { f.tradeState = tradeState{} }

func (f *trading) sent(message wire.Message) {
	switch message.(type) {
	case *wire.AcceptTrade:
		f.consented = true
	case *wire.DeclineTrade, *wire.AddToTrade, *wire.ResetTrade:
		f.consented = false
	}
}

func (f *trading) received(message wire.Message) {
	self := f.c.inventory.places.Player
	if m, is := message.(*wire.RegisterTrade); is {
		f.open(m, self)
	}
	if f.partner == 0 {
		return
	}
	switch m := message.(type) {
	case *wire.TradeClosed:
		f.reset()
	case *wire.TradeItemAdded:
		f.add(m)
	case *wire.TradeItemRemoved:
		isIt := func(o offered) bool { return o.id == m.Item }
		f.own, f.theirs = slices.DeleteFunc(f.own, isIt), slices.DeleteFunc(f.theirs, isIt)
		f.changed()
	case *wire.TradeAccepted:
		f.setAccepted(m.Trader == self, true)
	case *wire.TradeDeclined:
		f.setAccepted(m.Trader == self, false)
		if m.Trader != self {
			f.c.announce("%s does not accept the offer.", f.name)
		}
	case *wire.TradeFailure: // ACE has voided both acceptances before it looked at the item
		f.accepted, f.partnerAccepted = false, false
	case *wire.TradeReset:
		f.empty()
	case *wire.ClearTradeAcceptance: // ACE has also emptied both sides, which other servers may not have
		f.empty()
		f.c.send(new(wire.ResetTrade))
	case *wire.WeenieError:
		if m.Code == codeTradeComplete {
			f.consented = false
			f.c.emit(Traded{f.partner, f.name, f.agreed.Own, f.agreed.Theirs})
			f.c.show(chat.Note(chat.System, "You give %s %s, and get %s.", f.name, labelsOf(f.agreed.Own), labelsOf(f.agreed.Theirs)))
		}
	default:
		f.redescribe(entity.SubjectOf(message))
	}
	f.publish()
}

// open takes for the partner whichever is not the player, since ACE names the initiator twice to the other.
func (f *trading) open(m *wire.RegisterTrade, self wire.ObjectID) {
	f.tradeState = tradeState{partner: m.Partner}
	if m.Partner == self {
		f.partner = m.Initiator
	}
	f.name = f.c.describeItem(f.partner).Name
	f.offer++
}

func (f *trading) add(m *wire.TradeItemAdded) {
	side := &f.theirs
	if m.Side == wire.TradeSideOwn {
		side = &f.own
	}
	if indexOfOffered(*side, m.Item) < 0 {
		*side = append(*side, offered{m.Item, f.copyDescription(m.Item)})
	}
	f.changed()
}

func (f *trading) copyDescription(id wire.ObjectID) *wire.WeenieDesc {
	if o := f.c.table.Get(id); o != nil {
		return new(o.Weenie)
	}
	return nil
}

// redescribe follows a change to an item that is on offer, until the items are changing hands.
func (f *trading) redescribe(id wire.ObjectID) {
	for _, side := range [][]offered{f.own, f.theirs} {
		i := indexOfOffered(side, id)
		if i < 0 || f.accepted && f.partnerAccepted {
			continue
		}
		now := offered{id, f.copyDescription(id)}
		if f.c.offeredItem(now) != f.c.offeredItem(side[i]) {
			side[i] = now
			f.changed()
		}
	}
}

func (f *trading) empty() {
	f.own, f.theirs = nil, nil
	f.changed()
}

// changed voids both acceptances. Ours may have crossed the change on its way, and ACE would then count it for the new
// offer, so it is taken back.
func (f *trading) changed() {
	f.offer++
	f.accepted, f.partnerAccepted = false, false
	if f.consented {
		f.c.send(new(wire.DeclineTrade))
		f.c.announce("The offer has changed. Look at it, and accept again.")
	}
}

func labelsOf(list []Item) string {
	labels := make([]string, len(list))
	for i, item := range list {
		labels[i] = item.Label()
	}
	return cmp.Or(strings.Join(labels, ", "), "nothing")
}

func (f *trading) setAccepted(own, accepted bool) {
	if own {
		f.accepted = accepted
	} else {
		f.partnerAccepted = accepted
	}
	if accepted {
		f.agreed, _ = f.c.Trade()
	}
}

func (f *trading) publish() {
	if now, _ := f.c.Trade(); !now.equal(f.published) {
		f.published = now
		f.c.emit(now)
	}
}

func (f *trading) appendPresent(events []Event) []Event {
	if now, open := f.c.Trade(); open {
		return append(events, now)
	}
	return events
}

// offeredDescription returns that of something in the open shop or in the partner's offer, or nil.
func (c *Client) offeredDescription(id wire.ObjectID) *wire.WeenieDesc {
	if goods := c.shopping.goods(id); goods != nil {
		return &goods.Weenie
	}
	if i := indexOfOffered(c.trading.theirs, id); i >= 0 {
		return c.trading.theirs[i].description
	}
	return nil
}

func (c *Client) isOffered(id wire.ObjectID) bool { return indexOfOffered(c.trading.own, id) >= 0 }

// isOnOffer reports whether the player has offered an item, the pack that it is in, or something that it holds.
func (c *Client) isOnOffer(id wire.ObjectID) bool {
	places := &c.inventory.places
	place, placed := places.Of(id)
	return placed && (c.isOffered(id) || c.isOffered(place.Container) || slices.ContainsFunc(places.Items(id), c.isOffered))
}

func (c *Client) requireTrade() error {
	if err := c.requireState(Playing); err != nil {
		return err
	}
	if c.trading.partner == 0 {
		return notNow("no trade is open")
	}
	return nil
}

// OpenTrade goes to another player and opens a trade. Both must be at peace.
type OpenTrade struct{ Player wire.ObjectID }

func (a OpenTrade) start(c *Client, r *Request) error {
	if err := c.requireReadyOnline(); err != nil {
		return err
	}
	partner, err := c.findObject(a.Player)
	switch {
	case err != nil:
		return err
	case !partner.IsPlayer():
		return fmt.Errorf("%s is not a player", nameOf(&partner.Weenie))
	case c.trading.partner == a.Player:
		r.complete()
		return nil
	case c.trading.partner != 0:
		return notNow("a trade with %s is open", c.trading.name)
	}
	r.takeBody()
	return r.goTo(a.Player, func() {
		r.timeOutAfter(itemTime, errNoAnswer)
		r.onMessage = func(m wire.Message) {
			if c.trading.partner == a.Player {
				r.complete()
			} else if refusal := refusalIn(m); refusal != nil {
				r.refuse(refusal)
			}
		}
		c.send(&wire.OpenTradeNegotiations{Partner: a.Player})
	})
}

// OfferItem adds an item to the player's side of the trade. Part of a stack is first split off.
type OfferItem struct {
	Item   wire.ObjectID
	Amount int `api:",option" help:"by default the whole stack"`
}

func (a OfferItem) start(c *Client, r *Request) error {
	return r.inTurn(func() error { return a.begin(c, r) })
}

func (a OfferItem) begin(c *Client, r *Request) error {
	if err := c.requireTrade(); err != nil {
		return err
	}
	w, amount, err := c.owned(a.Item, a.Amount)
	if err != nil {
		return err
	}
	if amount < items.Stack(w) {
		r.splitOff(Lot{a.Item, amount}, func(part wire.ObjectID) error { return OfferItem{Item: part}.begin(c, r) })
		return nil
	}
	refusal := fmt.Errorf("%s cannot be traded", nameOf(w))
	r.timeOutAfter(answerTime, errNoAnswer)
	r.onMessage = func(m wire.Message) {
		if words := refusalIn(m); words != nil {
			refusal = words
		}
		failure, failed := m.(*wire.TradeFailure)
		switch {
		case c.isOffered(a.Item):
			r.complete()
		case failed && failure.Item == a.Item:
			r.refuse(refusal)
		case c.trading.partner == 0:
			r.refuse(errors.New("the trade has closed"))
		}
	}
	c.send(&wire.AddToTrade{Item: a.Item, Index: uint32(len(c.trading.own))})
	return nil
}

// AcceptTrade accepts the offer with a number, and no other. If the offer changes, the acceptance is taken back. It ends
// when the server has noted it; Traded follows if the partner accepts too.
type AcceptTrade struct {
	Offer int `help:"the number that the trade had when you looked at it"`
}

var errOfferChanged = errors.New("the offer has changed; look at it again")

func (a AcceptTrade) start(c *Client, r *Request) error {
	if err := c.requireTrade(); err != nil {
		return err
	}
	f := &c.trading
	switch {
	case a.Offer != f.offer:
		return errOfferChanged
	case slices.ContainsFunc(f.theirs, func(o offered) bool { return o.description == nil }):
		return notNow("the server has not described all that is offered")
	case slices.ContainsFunc(c.inventory.turns, func(other *Request) bool { return !other.Done() && other != r.root() }):
		return notNow("a request about your items has not ended")
	}
	r.onMessage = func(wire.Message) {
		switch {
		case a.Offer != f.offer || f.partner == 0:
			r.refuse(errOfferChanged)
		case f.accepted:
			r.complete()
		}
	}
	c.send(&wire.AcceptTrade{
		Partner: f.partner, Initiator: c.inventory.places.Player, Accepted: true, PartnerAccepted: f.partnerAccepted,
		Own: contained(f.own), Theirs: contained(f.theirs),
	})
	return nil
}

func contained(side []offered) (list []wire.ContainedItem) {
	for _, o := range side {
		entry := wire.ContainedItem{Item: o.id}
		if o.description != nil {
			entry.Kind = items.KindOf(o.description)
		}
		list = append(list, entry)
	}
	return list
}

// DeclineTrade takes back the player's acceptance.
type DeclineTrade struct{}

func (DeclineTrade) start(_ *Client, r *Request) error {
	return changeTrade[*wire.TradeDeclined](r, new(wire.DeclineTrade))
}

// ClearTrade empties both sides of the trade. Nothing takes back a single item.
type ClearTrade struct{}

func (ClearTrade) start(_ *Client, r *Request) error {
	return changeTrade[*wire.TradeReset](r, new(wire.ResetTrade))
}

// CloseTrade ends the trade.
type CloseTrade struct{}

func (CloseTrade) start(_ *Client, r *Request) error {
	return changeTrade[*wire.TradeClosed](r, new(wire.CloseTradeNegotiations))
}

// changeTrade sends a request, and ends with a message of the type that answers it or with the trade's end.
func changeTrade[M wire.Message](r *Request, request wire.Message) error {
	if err := r.c.requireTrade(); err != nil {
		return err
	}
	r.onMessage = func(m wire.Message) {
		if _, answers := m.(M); answers || r.c.trading.partner == 0 {
			r.complete()
		}
	}
	r.c.send(request)
	return nil
}

func tradingAPI() []Entry {
	return []Entry{
		event("A trade has opened or closed, or its offer or an acceptance has changed.", Trade.text),
		event("The items of a trade have changed hands.", Traded.text),
		action("open_trade", "Goes to another player and opens a trade.", OpenTrade{}, RateRequest),
		action("offer_item", "Adds an item to the player's side of the trade. Part of a stack is first split off.", OfferItem{}, RateRequest),
		action("accept_trade", "Accepts the offer with a number, and no other.", AcceptTrade{}, RateRequest),
		action("decline_trade", "Takes back the player's acceptance.", DeclineTrade{}, RateRequest),
		action("clear_trade", "Empties both sides of the trade.", ClearTrade{}, RateRequest),
		action("close_trade", "Ends the trade.", CloseTrade{}, RateRequest),
		getter("trade", "The open trade, or nothing.", func(c *Client) *Trade { return orNil(c.Trade()) }),
	}
}
