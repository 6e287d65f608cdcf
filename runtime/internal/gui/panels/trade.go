package panels

import (
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

var tradeWindow = toolkit.Window{Name: "Trade", W: 440, Anchor: toolkit.TopLeft, Offset: toolkit.Point{margin, 100}}

// lookTime is how many seconds an offer must have been on screen before it can be accepted, so that no click meant for
// one offer lands on the next.
const lookTime = 1.5

// tradePanel shows both sides of a trade.
type tradePanel struct {
	window  gameWindow
	offer   int // the one that is shown
	shownAt float64

	opening *client.Request // of a trade that began with a drop
	brought DraggedObject
}

// offerTo offers an item that was dropped on a player, once a trade is open.
func (p *tradePanel) offerTo(e *Env, player wire.ObjectID, d DraggedObject) {
	p.opening, p.brought = e.Do(client.OpenTrade{Player: player}), d
}

func (p *tradePanel) Hear(e *Env, event client.Event) {
	if ended, is := event.(client.RequestEnded); is && ended.Request == p.opening && ended.OK {
		e.Do(client.OfferItem{Item: p.brought.ID, Amount: p.brought.Amount})
	}
}

func (p *tradePanel) Draw(e *Env) {
	trade, present := e.Client.Trade()
	if trade.Offer != p.offer {
		if p.offer == 0 {
			e.Open(inventoryWindow.Name)
		}
		p.offer, p.shownAt = trade.Offer, e.Now
	}
	window := tradeWindow
	window.Title = "Trade with " + trade.Name
	r := p.window.show(e, window, present, client.CloseTrade{}, func() {
		e.Row(toolkit.Widths{toolkit.Flex(1), toolkit.Flex(1)}, func() {
			e.Column(func() { drawOffer(e, "You give", trade.Own, trade.Accepted, "Drag items here.") })
			e.Column(func() { drawOffer(e, "You get", trade.Theirs, trade.PartnerAccepted, "Nothing yet.") })
		})
		e.Disabled(e.IsReplay(), func() { p.drawButtons(e, trade) })
	})
	if present {
		takeDrops(e, r, func(d DraggedObject) client.Action { return client.OfferItem{Item: d.ID, Amount: d.Amount} })
	}
}

func drawOffer(e *Env, title string, items []client.Item, accepted bool, empty string) {
	e.Heading(title)
	e.List(title, toolkit.List{Count: len(items), Height: 170, Empty: empty}, func(i int) {
		r := itemRow(e, items[i]).Tooltip(items[i].Label())
		if !r.DoubleClicked {
			e.ObjectClicks(r, items[i].ID)
		}
	})
	if accepted {
		e.StyledLabel("Accepted", toolkit.Style{Color: toolkit.ColorGood, Font: toolkit.Bold})
	} else {
		e.StyledLabel("Not accepted", muted)
	}
}

func (p *tradePanel) drawButtons(e *Env, trade client.Trade) {
	isEmpty := len(trade.Own)+len(trade.Theirs) == 0
	e.Flow(func() {
		if trade.Accepted {
			if e.Button("Take back").Clicked {
				e.Do(client.DeclineTrade{})
			}
		} else {
			e.Disabled(isEmpty || e.Now-p.shownAt < lookTime, func() {
				if e.PrimaryButton("Accept").Clicked {
					e.Do(client.AcceptTrade{Offer: p.offer})
				}
			})
		}
		e.Disabled(isEmpty, func() {
			if e.Button("Clear both sides").Clicked {
				e.Do(client.ClearTrade{})
			}
		})
	})
}
