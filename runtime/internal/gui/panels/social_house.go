package panels

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

func (s *social) drawHouse(e *Env) {
	h := e.Client.House()
	if h.Size == "" {
		e.hint("You have no house. Use the crystal in front of one to see its price.")
		e.MenuButton("List those for sale", func() {
			for _, size := range []string{"apartment", "cottage", "villa", "mansion"} {
				e.actionItem(size+"s", client.ManageHouse{Command: "available " + size})
			}
		})
		return
	}
	e.placeLine("Your "+h.Size, h.Position)
	if len(h.Rent) > 0 {
		e.Heading("Rent, to be paid at the crystal by " + time.Unix(h.RentDue, 0).Format("2 January 2006"))
		drawPayments(e, h.Rent, true)
	}
	e.Heading("Who may enter")
	choose := func(label string, on bool, commandOn, commandOff, name string) {
		e.actionCheckbox(label, on, func(on bool) client.Action {
			return client.ManageHouse{Command: map[bool]string{true: commandOn, false: commandOff}[on], Argument: name}
		})
	}
	e.Flow(func() {
		choose("Everybody", h.Open, "open", "close", "")
		choose("The allegiance", h.AllegianceEnters, "guest add_allegiance", "guest remove_allegiance", "")
		choose("The allegiance, with storage", h.AllegianceStorage, "storage add_allegiance", "storage remove_allegiance", "")
	})
	e.Row(toolkit.Widths{toolkit.Flex(1), toolkit.Fit, toolkit.Fit}, func() {
		for _, guest := range h.Guests {
			e.Label(guest.Name)
			choose("Storage", guest.Storage, "storage add", "storage remove", guest.Name)
			e.actionButton("Remove", client.ManageHouse{Command: "guest remove", Argument: guest.Name})
		}
	})
	s.askName(e, "A character's name", "Add guest", func(name string) client.Action { return client.ManageHouse{Command: "guest add", Argument: name} })
	e.Separator()
	e.Flow(func() {
		e.actionButton("Go there", client.Recall{To: client.ToHouse})
		e.actionButton("Show hooks", client.ManageHouse{Command: "hooks on"})
		e.actionButton("Hide hooks", client.ManageHouse{Command: "hooks off"})
		e.actionButton("Put visitors out", client.ManageHouse{Command: "boot_all"})
		if e.Button("Abandon").Clicked {
			e.Confirm("Abandon the house", "The house and all that is stored in it will be lost.", "Abandon", func() { e.Do(client.AbandonHouse{}) })
		}
	})
}

func drawPayments(e *Env, payments []client.Payment, withPaid bool) {
	e.Row(toolkit.Widths{toolkit.Flex(1), toolkit.Fit, 140}, func() {
		for _, p := range payments {
			carried, amount, style := e.Client.Carried(p), strconv.Itoa(p.Needed), mutedRight
			if withPaid {
				amount = fmt.Sprintf("%d of %d paid", p.Paid, p.Needed)
			}
			if carried < p.Needed-p.Paid {
				style.Color = toolkit.ColorBad
			}
			e.Label(p.Name)
			e.StyledLabel(amount, toolkit.Style{Align: toolkit.AlignRight})
			e.StyledLabel(fmt.Sprint("you carry ", carried), style)
		}
	})
}

// houseOffer shows what a house's crystal has told.
type houseOffer struct{ open, shown bool }

func (h *houseOffer) Draw(e *Env) {
	if h.shown && !h.open {
		e.Do(client.CloseHouseOffer{})
	}
	offer := e.Client.HouseOffer()
	h.open, h.shown = offer.Crystal != 0, offer.Crystal != 0
	e.Window(toolkit.Window{Name: "House", Open: &h.open, W: 420}, func() {
		if offer.Owner == 0 {
			drawHouseForSale(e, offer)
			return
		}
		e.Text(fmt.Sprintf("This %s belongs to %s.", offer.Size, offer.OwnerName))
		if len(offer.Rent) == 0 {
			return
		}
		e.Heading("Rent")
		drawPayments(e, offer.Rent, true)
		if !slices.ContainsFunc(offer.Rent, func(p client.Payment) bool { return p.Paid < p.Needed }) {
			e.Text("The rent for this period is paid.")
			return
		}
		drawPayButton(e, "Pay", "Pay the rent", "Pay what you carry of "+offer.OwnerName+"'s rent?", client.PayRent{})
	})
}

func drawHouseForSale(e *Env, offer client.HouseOffer) {
	text := fmt.Sprintf("This %s is for sale.", offer.Size)
	if offer.MinLevel > 0 {
		text += fmt.Sprintf(" It takes level %d.", offer.MinLevel)
	}
	if offer.MonarchOnly {
		text += " Only a monarch may buy it."
	}
	if offer.MinRank > 0 {
		text += fmt.Sprintf(" It takes rank %d in an allegiance.", offer.MinRank)
	}
	e.Text(text)
	e.Heading("Price")
	drawPayments(e, offer.Price, false)
	if len(offer.Rent) > 0 {
		e.Heading("Rent for each period")
		drawPayments(e, offer.Rent, false)
	}
	drawPayButton(e, "Buy", "Buy the house", "Pay the price out of your packs?", client.BuyHouse{})
}

func drawPayButton(e *Env, label, title, question string, payment client.Action) {
	e.Disabled(e.IsReplay(), func() {
		if e.PrimaryButton(label).Clicked {
			e.Confirm(title, question+" Trade notes give no change.", label, func() { e.Do(payment) })
		}
	})
}
