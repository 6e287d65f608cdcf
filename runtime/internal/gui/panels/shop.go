package panels

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

var shopWindow = toolkit.Window{
	Name: "Shop", W: 380, H: 400, Resizable: true, MinW: 340, MinH: 260, Anchor: toolkit.TopLeft, Offset: toolkit.Point{margin, 100},
}

// The pages of the shop.
const (
	stockPage = iota
	buyPage
	sellPage
)

// shopPanel shows a vendor's stock, a list to buy and one to sell.
type shopPanel struct {
	window         gameWindow
	vendor         wire.ObjectID
	page, category int
	amount         int
	toBuy, toSell  []client.Lot
	deal           *client.Request
	dealtList      *[]client.Lot // is emptied if the deal is made

	brought *DraggedObject // was dropped on a vendor whose shop was not open
}

func (p *shopPanel) Hear(e *Env, event client.Event) {
	switch event := event.(type) {
	case client.Shop:
		if event.Vendor == p.vendor {
			return
		}
		brought := p.brought
		*p = shopPanel{vendor: event.Vendor, amount: 1}
		if event.Vendor != 0 {
			e.Open(inventoryWindow.Name)
		}
		if event.Vendor != 0 && brought != nil {
			p.addToSell(e, *brought)
		}
	case client.RequestEnded:
		if event.Request == p.deal && event.OK && p.dealtList != nil {
			*p.dealtList = nil
		}
		if event.Action == "use" && !event.OK {
			p.brought = nil
		}
	}
}

// offerTo puts an item that was dropped on a vendor on the list to sell.
func (p *shopPanel) offerTo(e *Env, vendor wire.ObjectID, d DraggedObject) {
	if vendor == p.vendor {
		p.addToSell(e, d)
		return
	}
	p.brought = &d
	e.Do(client.Use{Object: vendor})
}

// addToSell takes a pack with contents for those of them that the vendor buys.
func (p *shopPanel) addToSell(e *Env, d DraggedObject) {
	p.page = sellPage
	lots := []client.Lot{{Item: d.ID, Amount: d.Amount}}
	inventory := e.Client.Inventory()
	for _, pack := range append(inventory.Packs, client.Pack{Item: mainPack(e), Items: inventory.Items}) {
		if pack.ID == d.ID && len(pack.Items) > 0 {
			lots = nil
			for _, item := range pack.Items {
				lots = append(lots, client.Lot{Item: item.ID})
			}
		}
	}
	var refusal error
	added := false
	for _, lot := range lots {
		if _, err := e.Client.Payout(lot); err != nil {
			refusal = err
			continue
		}
		p.toSell, added = append(without(p.toSell, lot.Item), lot), true
	}
	if !added {
		e.Refuse(refusal)
	}
}

func without(lots []client.Lot, id wire.ObjectID) []client.Lot {
	return slices.DeleteFunc(lots, func(lot client.Lot) bool { return lot.Item == id })
}

func (p *shopPanel) Draw(e *Env) {
	shop, present := e.Client.Shop()
	window := shopWindow
	window.Title = shop.Name
	r := p.window.show(e, window, present, client.CloseShop{}, func() {
		e.Tabs(&p.page, "Stock", "To buy", "To sell")
		e.Scope(p.page, func() {
			switch p.page {
			case stockPage:
				p.drawStock(e, shop)
			case buyPage:
				p.drawLots(e, &p.toBuy, e.Client.Cost, "Choose goods from the stock.", "Buy all", shop.CurrencyName, client.Buy{Lots: p.toBuy})
			default:
				p.drawLots(e, &p.toSell, e.Client.Payout, "Drag items or a whole pack here.", "Sell all", "coins", client.Sell{Lots: p.toSell})
			}
		})
		e.StyledLabel(fmt.Sprintf("You have %d %s.", shop.Money, shop.CurrencyName), muted)
	})
	if !present {
		return
	}
	if _, carries := e.Dragging().(DraggedObject); carries && e.WindowAt(e.Pointer()) == window.Name {
		p.page = sellPage
	}
	if d, dropped := toolkit.Drop[DraggedObject](r, nil); dropped {
		p.addToSell(e, d)
	}
}

func (p *shopPanel) drawStock(e *Env, shop client.Shop) {
	categories := []string{"Everything"}
	for _, goods := range shop.Stock {
		if !slices.Contains(categories, goods.Category) {
			categories = append(categories, goods.Category)
		}
	}
	slices.Sort(categories[1:])
	p.category = min(p.category, len(categories)-1)
	e.Choice("Category", &p.category, categories...)
	stock := slices.DeleteFunc(shop.Stock, func(g client.Goods) bool { return p.category != 0 && g.Category != categories[p.category] })
	columns := []toolkit.Column{{Title: "Goods", Width: toolkit.Flex(1)}, {Title: "Left", Width: 50, Align: toolkit.AlignRight}, {Title: "Price", Width: 70, Align: toolkit.AlignRight}}
	e.List("Goods", toolkit.List{Count: len(stock), Columns: columns, Empty: "Nothing is for sale."}, func(i int) {
		goods, left := stock[i], ""
		if goods.Count > 0 && !goods.Whole {
			left = strconv.Itoa(goods.Count)
		}
		if !goods.Whole {
			goods.Stack = 1
		}
		r := itemRow(e, goods.Item, left, strconv.Itoa(goods.Price))
		if r.DoubleClicked {
			p.makeDeal(e, client.Buy{Lots: []client.Lot{{Item: goods.ID}}}, nil)
		} else {
			e.ObjectClicks(r, goods.ID)
		}
	})
	chosen := slices.IndexFunc(stock, func(g client.Goods) bool { return g.ID == e.Client.Selection().Object })
	var lot client.Lot
	if chosen >= 0 {
		lot = client.Lot{Item: stock[chosen].ID, Amount: p.amount}
	}
	if chosen >= 0 && stock[chosen].Whole {
		lot.Amount = 0
	}
	e.Disabled(chosen < 0, func() { p.drawPurchase(e, lot) })
}

func (p *shopPanel) drawPurchase(e *Env, lot client.Lot) {
	const most = 10_000
	e.Row(toolkit.Widths{70, toolkit.Flex(1), toolkit.Fit, toolkit.Fit}, func() {
		e.Number("Amount", &p.amount, 1, most)
		price, err := e.Client.Cost(lot)
		if err == nil {
			e.Label(fmt.Sprintf("for %d", price))
		} else {
			e.Space(0)
		}
		if e.Button("Add to list").Clicked {
			e.Refuse(err)
			if err == nil {
				p.toBuy = append(without(p.toBuy, lot.Item), lot)
			}
		}
		if e.PrimaryButton("Buy").Clicked {
			p.makeDeal(e, client.Buy{Lots: []client.Lot{lot}}, nil)
		}
	})
}

func (p *shopPanel) makeDeal(e *Env, deal client.Action, list *[]client.Lot) {
	p.deal, p.dealtList = e.Do(deal), list
}

func (p *shopPanel) drawLots(e *Env, list *[]client.Lot, price func(client.Lot) (int, error), empty, button, currency string, deal client.Action) {
	total, isDealing := 0, p.deal != nil && !p.deal.Done()
	var lots []client.Lot
	for _, lot := range *list {
		if each, err := price(lot); err == nil {
			total, lots = total+each, append(lots, lot)
		}
	}
	if len(lots) < len(*list) && !isDealing { // some have gone, so the deal has to be made anew
		*list, deal = lots, nil
	}
	columns := []toolkit.Column{{Title: "Item", Width: toolkit.Flex(1)}, {Title: "Price", Width: 70, Align: toolkit.AlignRight}}
	e.List("List", toolkit.List{Count: len(lots), Columns: columns, Empty: empty}, func(i int) {
		item, _ := e.Client.Item(lots[i].Item)
		each, _ := price(lots[i])
		remove := func() { *list = without(slices.Clone(*list), item.ID) }
		listedHabits(e, itemRow(e, partOf(item, lots[i].Amount), strconv.Itoa(each)), item, shopWindow.Name, remove)
	})
	e.Disabled(len(lots) == 0 || isDealing, func() {
		e.Row(toolkit.Widths{toolkit.Flex(1), toolkit.Fit, toolkit.Fit}, func() {
			e.Label(fmt.Sprintf("Total: %d %s", total, currency))
			if e.Button("Clear").Clicked {
				*list = nil
			}
			if e.PrimaryButton(button).Clicked && deal != nil {
				p.makeDeal(e, deal, list)
			}
		})
	})
}

// listedHabits lets a double click or a drag take an item off a list.
func listedHabits(e *Env, r toolkit.Response, item client.Item, window string, remove func()) {
	if r.DoubleClicked {
		remove()
	} else {
		e.ObjectClicks(r, item.ID)
	}
	r.Drag(listedItem{item.ID, window, remove}, e.Image(item.Icon), item.FullName())
}
