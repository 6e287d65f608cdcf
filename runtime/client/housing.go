package client

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

// Payment is one kind of item in a house's price or rent.
type Payment struct {
	Class        uint32 `help:"the server's weenie class id"`
	Name         string
	Needed, Paid int
}

// Guest is a player who may enter the house.
type Guest struct {
	ID      wire.ObjectID
	Name    string
	Storage bool `help:"it may also use the storage"`
}

// House is the account's house, and the event for a change in it. Without one it is empty.
type House struct {
	Size     string `help:"cottage, villa, mansion or apartment; empty without a house"`
	Position *space.Position
	Bought   int64     `help:"in seconds since 1970"`
	RentDue  int64     `help:"when this period ends, in seconds since 1970"`
	Rent     []Payment `help:"for this period; none if it is free"`

	Open              bool `help:"to everybody"`
	AllegianceEnters  bool
	AllegianceStorage bool
	Guests            []Guest
}

// EventName implements Event.
func (House) EventName() string { return "house" }

func (h House) text() string {
	if h.Size == "" {
		return "none"
	}
	text := h.Size
	if h.Position != nil {
		text += " at " + placeText(*h.Position)
	}
	if len(h.Rent) > 0 {
		text += fmt.Sprintf("; rent until %s: %s", time.Unix(h.RentDue, 0).Format(time.DateOnly), paymentsText(h.Rent))
	}
	for _, guest := range h.Guests {
		text += "; guest " + guest.Name
	}
	return text
}

// placeText gives map coordinates where there are any.
func placeText(at space.Position) string {
	if at.Cell.Indoors() {
		return at.Cell.String()
	}
	return at.MapCoordinates()
}

func paymentsText(payments []Payment) string {
	var parts []string
	for _, p := range payments {
		parts = append(parts, fmt.Sprintf("%d of %d %s", p.Paid, p.Needed, p.Name))
	}
	return strings.Join(parts, ", ")
}

// HouseOffer is what a house's crystal tells the player who uses it, and the event for that.
type HouseOffer struct {
	Crystal     wire.ObjectID `help:"none once the offer is closed"`
	Size        string
	Owner       wire.ObjectID `help:"none if the house is for sale"`
	OwnerName   string
	MinLevel    int  `help:"of a buyer, or 0"`
	MinRank     int  `help:"of a buyer in its allegiance, or 0"`
	MonarchOnly bool `help:"only a monarch may buy it"`
	Price, Rent []Payment
}

// EventName implements Event.
func (HouseOffer) EventName() string { return "house_offer" }

func (o HouseOffer) text() string {
	switch {
	case o.Crystal == 0:
		return "none"
	case o.Owner == 0:
		return fmt.Sprintf("%s for sale: %s", o.Size, paymentsText(o.Price))
	}
	return fmt.Sprintf("%s of %s; rent: %s", o.Size, o.OwnerName, paymentsText(o.Rent))
}

func houseSize(t wire.HouseType) string {
	sizes := map[wire.HouseType]string{wire.HouseCottage: "cottage", wire.HouseVilla: "villa", wire.HouseMansion: "mansion", wire.HouseApartment: "apartment"}
	return cmp.Or(sizes[t], "house")
}

func paymentsOf(told []wire.HousePayment, free bool) (payments []Payment) {
	if free {
		return nil
	}
	for _, p := range told {
		name := p.Name
		if p.Needed != 1 {
			name = cmp.Or(p.PluralName, name)
		}
		payments = append(payments, Payment{p.Class, chat.OneLine(name), int(p.Needed), int(p.Paid)})
	}
	return payments
}

// House returns the account's house, as the server last told it. RefreshHouse asks again, and for the guests.
func (c *Client) House() House {
	data, access := c.housing.data, &c.housing.access
	if data == nil {
		return House{}
	}
	period := int64(30 * 24 * 3600)
	if data.Type == wire.HouseApartment {
		period *= 3
	}
	h := House{
		Size: houseSize(data.Type), Position: knownPosition(data.Position), Bought: int64(data.Bought), RentDue: int64(data.RentStart) + period,
		Rent: paymentsOf(data.Rent, data.MaintenanceFree), Open: access.Flags&wire.AccessEveryone != 0,
		AllegianceEnters: access.Flags&(wire.AccessAllegiance|wire.AccessAllegianceStorage) != 0, AllegianceStorage: access.Flags&wire.AccessAllegianceStorage != 0,
	}
	for _, e := range access.Guests.Entries {
		h.Guests = append(h.Guests, Guest{e.Key, chat.OneLine(e.Value.Name), e.Value.Storage})
	}
	slices.SortFunc(h.Guests, func(a, b Guest) int { return cmp.Compare(a.Name, b.Name) })
	return h
}

// HouseOffer returns what the crystal that was last used has told. It is empty once it is closed, or after a teleport.
func (c *Client) HouseOffer() HouseOffer {
	m := c.housing.offer
	if m == nil {
		return HouseOffer{}
	}
	return HouseOffer{
		Crystal: m.Crystal, Size: houseSize(m.Type), Owner: m.Owner, OwnerName: chat.OneLine(m.OwnerName),
		MinLevel: int(max(m.MinLevel, 0)), MinRank: int(max(m.MinRank, 0)), MonarchOnly: m.Flags&wire.HouseRequiresMonarch != 0,
		Price: paymentsOf(m.Price, false), Rent: paymentsOf(m.Rent, m.MaintenanceFree),
	}
}

type housing struct {
	base
	data        *wire.HouseData // nil without a house
	access      wire.HouseAccess
	offer       *wire.HouseProfile
	latestHouse latest[House]
	latestOffer latest[HouseOffer]
}

func (f *housing) reset() { f.data, f.access, f.offer = nil, wire.HouseAccess{}, nil }

func (f *housing) publish() {
	f.latestHouse.publish(f.c, f.c.House)
	f.latestOffer.publish(f.c, f.c.HouseOffer)
}

func (f *housing) appendPresent(events []Event) []Event {
	return f.latestOffer.appendPresent(f.latestHouse.appendPresent(events))
}

func (f *housing) received(message wire.Message) {
	switch m := message.(type) {
	case *wire.PlayerCreate:
		f.c.send(new(wire.HouseQuery))
	case *wire.HouseData:
		f.data = new(*m)
	case *wire.HouseStatus:
		f.data, f.access = nil, wire.HouseAccess{}
	case *wire.HouseAccess:
		f.access = *m
	case *wire.UpdateRentTime, *wire.UpdateRentPayment: // ACE leaves both empty
		f.c.send(new(wire.HouseQuery))
	case *wire.HouseProfile:
		f.offer = m
	case *wire.PlayerTeleport:
		f.offer = nil
	case *wire.AvailableHouses:
		f.c.show(chat.Note(chat.System, "%s", availableText(m)))
	default:
		return
	}
	f.publish()
}

func availableText(m *wire.AvailableHouses) string {
	text := fmt.Sprintf("There are %d %ss for sale.", m.Total, houseSize(m.Type))
	if m.Total == 1 {
		text = fmt.Sprintf("There is one %s for sale.", houseSize(m.Type))
	}
	if m.Type == wire.HouseApartment { // they are not on the map
		return text
	}
	for _, cell := range m.Cells {
		const middle = space.CellSize / 2
		at := space.Position{Cell: cell.Landblock().Cell(1)}
		if cell.Outdoors() {
			number := int(uint16(cell)) - 1
			at.Cell = cell
			at.Origin[0], at.Origin[1] = float32(number/space.BlockCells*space.CellSize+middle), float32(number%space.BlockCells*space.CellSize+middle)
		}
		text += "  " + at.MapCoordinates()
	}
	return text
}

// checkHook refuses what does not go on a house's hook. Any other container passes.
func (c *Client) checkHook(container wire.ObjectID, item *wire.WeenieDesc) error {
	o := c.table.Get(container)
	if o == nil || o.Weenie.HookItemTypes == 0 {
		return nil
	}
	if item.HookType&o.Weenie.HookType == 0 || item.Type&o.Weenie.HookItemTypes == 0 {
		return fmt.Errorf("%s does not go on that kind of hook", nameOf(item))
	}
	return nil
}

// RefreshHouse asks the server for the account's house and its guests.
type RefreshHouse struct{}

func (RefreshHouse) start(c *Client, r *Request) error {
	r.run(serverCommand{new(wire.HouseQuery)}, func() {
		if c.housing.data == nil {
			r.complete()
			return
		}
		r.run(serverCommand{new(wire.RequestFullGuestList)}, r.complete)
	})
	return nil
}

// CloseHouseOffer forgets the HouseOffer.
type CloseHouseOffer struct{}

func (CloseHouseOffer) start(c *Client, r *Request) error {
	c.housing.offer = nil
	c.housing.publish()
	r.complete()
	return nil
}

func housingAPI() []Entry {
	return []Entry{
		event("The account's house has changed.", House.text),
		event("A house's crystal has told its price and rent, or that offer is closed.", HouseOffer.text),
		action("buy_house", "Buys the house whose crystal was last used.", BuyHouse{}, RateRequest),
		action("pay_rent", "Pays towards the rent of the house whose crystal was last used.", PayRent{}, RateRequest),
		action("close_house_offer", "Forgets what the crystal has told.", CloseHouseOffer{}, RateRequest),
		action("abandon_house", "Gives up the house, with all that is in it.", AbandonHouse{}, RateRequest),
		action("refresh_house", "Asks the server for the house and its guests.", RefreshHouse{}, RateRequest),
		action("manage_house", "Does one of the owner's commands of /house. The server answers in the chat.", ManageHouse{}, RateRequest),
		getter("house", "The account's house, as the server last told it.", (*Client).House),
		getter("house_offer", "What the crystal that was last used has told.", (*Client).HouseOffer),
	}
}
