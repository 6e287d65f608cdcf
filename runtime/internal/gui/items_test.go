package gui_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/testkit/guitest"
)

const packs = "Inventory"

// customer is at the market, with the inventory open.
type customer struct {
	*guitest.Person
	t *testing.T
}

func atMarket(t *testing.T) customer {
	t.Helper()
	p := customer{guitest.Online(t), t}
	p.Travel("market")
	p.Play(2 * time.Second)
	p.Tap("I")
	return p
}

func (p customer) grant(kind string, amount int) wire.ObjectID {
	id := p.Rig.Server.Grant("Wren", kind, amount)
	p.Play(time.Second / 4)
	return id
}

// settle plays until the server has answered all.
func (p customer) settle() {
	p.t.Helper()
	for range 3 {
		p.Play(time.Second / 2)
		p.Await("the answer", func() bool { return !p.Client.Busy() })
	}
}

func (p customer) object(name string) wire.ObjectID { return p.Rig.Find(p.Client, name).ID }

// lyingAhead drops a new item, and steps back from it.
func (p customer) lyingAhead(kind string) wire.ObjectID {
	id := p.grant(kind, 1)
	p.Client.Do(client.Drop{Item: id})
	p.settle()
	p.Hold("S")
	p.Play(time.Second)
	p.Release("S")
	p.settle()
	return id
}

func (p customer) use(name string) {
	p.GUI.UseObject(p.object(name))
	p.settle()
}

func (p customer) wantItems(what string, items []client.Item, want string) {
	p.t.Helper()
	var labels []string
	for _, item := range items {
		labels = append(labels, item.Label())
	}
	if got := strings.Join(labels, ", "); got != want {
		p.t.Errorf("%s: %q, not %q; the notices are %q", what, got, want, p.Notices())
	}
}

func (p customer) wantLoose(want string) {
	p.t.Helper()
	p.settle()
	p.wantItems("the main pack", p.Client.Inventory().Items, want)
}

// sky is a point of the world with nothing at it.
var sky = toolkit.Point{700, 130}

func TestAClickSelectsADoubleClickUsesAndARightClickExamines(t *testing.T) {
	p := atMarket(t)
	p.Click(packs, practice.Apple)
	p.WantText("Selection", "Apple")
	p.WantText("Selection", "of 5")
	p.DoubleClick(packs, practice.Apple)
	p.WantText(toolkit.ForegroundWindow, "Busy")
	p.wantLoose("500 Coins, 4 Apples, Healing Kit")
	p.grant(practice.Cuirass, 1)
	p.DoubleClick(packs, practice.Cuirass)
	p.grant(practice.Breastplate, 1)
	p.RightClick(packs, practice.Breastplate)
	p.WantText(toolkit.ForegroundWindow, "Busy")
	p.settle()
	p.WantText("Examine", "Worn: Bronze")
	p.WantText("Examine", "Armour level\n90\n60\n")
	p.SavePicture("examine")
	p.Click(packs, practice.HealingKit)
	p.settle()
	p.WantText("Examine", "Uses left\n5 / 5")
}

func TestAPluginsAppraisalShowsNothing(t *testing.T) {
	p := atMarket(t)
	p.Client.Do(client.Examine{Object: p.object(practice.Vendor)})
	p.Frame()
	if text := p.Text(toolkit.ForegroundWindow); strings.Contains(text, "Busy") {
		t.Errorf("the pointer shows %q", text)
	}
	p.settle()
	if p.Has("Examine", "") {
		t.Error("the window has opened")
	}
}

func TestWithNothingSelectedTheKeysGiveACursor(t *testing.T) {
	p := atMarket(t)
	p.Tap("R")
	p.WantText(toolkit.ForegroundWindow, "Use…")
	p.Click(packs, practice.Apple)
	p.wantLoose("500 Coins, 4 Apples, Healing Kit")
	p.Tap("Y")
	p.Tap("Escape")
	if !p.Has(packs, "") {
		t.Error("Escape has closed the window, not ended the cursor")
	}
	p.Tap("Y")
	p.Click(packs, practice.Sword)
	p.settle()
	p.WantText("Examine", "slashing")
}

func TestADragLandsToTheLeftAndMovesTheChosenAmount(t *testing.T) {
	p := atMarket(t)
	p.Drag(packs, practice.HealingKit, packs, practice.Apple)
	p.wantLoose("500 Coins, Healing Kit, 5 Apples")
	p.Click(packs, practice.Apple)
	p.Tap("Shift+T")
	p.Command(toolkit.SelectAll)
	p.Type("2")
	p.Tap("Enter")
	p.Drag(packs, practice.Coins, packs, practice.Apple) // not the selected stack, so all of it
	p.wantLoose("Healing Kit, 500 Coins, 5 Apples")
	p.SavePicture("inventory")
	p.Drag(packs, practice.Apple, packs, practice.Satchel)
	p.wantLoose("Healing Kit, 500 Coins, 3 Apples")
	p.Drag(packs, practice.Apple, packs, practice.Satchel)
	p.settle()
	p.wantItems("the satchel, whose stacks join", p.Client.Inventory().Packs[0].Items, "5 Apples")

	p.grant(practice.Pouch, 1)
	p.Drag(packs, practice.Satchel, packs, practice.Pouch)
	p.settle()
	if first := p.Client.Inventory().Packs[0].Name; first != practice.Satchel {
		t.Errorf("the first pack is the %s", first)
	}
	p.grant(practice.Dagger, 1)
	p.Drag(packs, practice.Dagger, packs, "Shield")
	p.settle()
	p.Drag(packs, practice.Sword, packs, practice.Coins)
	p.wantLoose("Healing Kit, Practice Sword, 500 Coins")
	p.wantItems("wielded", p.Client.Inventory().Wielded, practice.Dagger)
}

func TestDragsToAndFromTheWorld(t *testing.T) {
	p := atMarket(t)
	p.DragBetween(p.PointOn(p.lyingAhead(practice.Book)), p.Centre(packs, practice.Coins))
	p.wantLoose("Village Almanac, 500 Coins, 5 Apples, Healing Kit")
	p.DragBetween(p.Centre(packs, practice.Apple), sky)
	p.wantLoose("Village Almanac, 500 Coins, Healing Kit")
	p.Travel("market")
	p.Play(2 * time.Second)
	window := p.Find(packs, "").Rect
	title := toolkit.Point{window.X + 40, window.Y + 12}
	p.DragBetween(title, title.Add(toolkit.Point{200, 0})) // off the vendor
	p.DragBetween(p.Centre(packs, practice.HealingKit), p.PointOn(p.object(practice.Vendor)))
	p.settle()
	p.WantText("Shop", "Total: 40 coins")
}

func TestSearchSortAndStackAll(t *testing.T) {
	p := atMarket(t)
	p.Client.Do(client.MoveItem{Item: p.grant(practice.Apple, 3), Container: p.Client.Inventory().Packs[0].ID})
	p.settle()
	p.Fill(packs, "Search", "food")
	p.WantText(packs, "3 Apples")
	p.Click(packs, "Stack all")
	p.settle()
	p.WantText(packs, "8 Apples")
	p.Fill(packs, "Search", "e")
	p.Choose(packs, "Sort", "By value")
	p.WantText(packs, "500 Coins\n500\n0\nSatchel")
	p.WantText(packs, "Practice Sword (worn)")
	p.SavePicture("search")
}

func TestAKeyAsksForItsTargetAndAChestIsLooted(t *testing.T) {
	p := atMarket(t)
	p.use(practice.Chest)
	if !strings.Contains(p.Notices(), "Market Chest is locked") {
		t.Errorf("the notices are %q", p.Notices())
	}
	p.grant(practice.Key, 1)
	p.DoubleClick(packs, practice.Key)
	p.WantText(toolkit.ForegroundWindow, "Use Chest Key on…")
	p.ClickAt(p.PointOn(p.object(practice.Chest)), toolkit.LeftButton)
	p.settle()
	p.use(practice.Chest)
	p.SavePicture("container")
	p.Click("Container", "Take all")
	p.Play(8 * time.Second)
	p.Click(packs, practice.Ring)
	p.settle()
	p.WantText("Selection", "Mana 50%")
	p.Click("Container", "Close")
	p.settle()
	if _, open := p.Client.Container(); open {
		t.Error("the chest is still open")
	}
}

func TestTheShop(t *testing.T) {
	p := atMarket(t)
	p.use(practice.Vendor)
	p.DoubleClick("Shop", practice.Dagger)
	p.wantLoose("Iron Dagger, 441 Coins, 5 Apples, Healing Kit")
	p.Choose("Shop", "Category", "food")
	p.Click("Shop", practice.Apple)
	p.Fill("Shop", "Amount", "10")
	p.Click("Shop", "Add to list")
	p.SavePicture("shop")
	p.Click("Shop", "To buy")
	p.WantText("Shop", "Total: 52 coins")
	p.Click("Shop", "Buy all")
	p.wantLoose("10 Apples, Iron Dagger, 389 Coins, 5 Apples, Healing Kit")
	p.WantText("Shop", "Total: 0 coins") // it keeps its page

	p.Drag(packs, practice.Dagger, "Shop", "List") // which turns to the selling page
	p.Drag(packs, practice.HealingKit, "Shop", "List")
	p.WantText("Shop", "Total: 76 coins")
	p.SavePicture("selling")
	p.DragBetween(p.Centre("Shop", practice.HealingKit), sky)
	p.Click("Shop", "Sell all")
	p.wantLoose("36 Coins, 10 Apples, 389 Coins, 5 Apples, Healing Kit")
}

func TestSalvageAsksFirstAndItsListDropsNothing(t *testing.T) {
	p := atMarket(t)
	p.grant(practice.Dagger, 1)
	p.grant(practice.Helm, 1)
	p.grant(practice.SalvageTool, 1)
	p.DoubleClick(packs, practice.SalvageTool)
	p.Drag(packs, practice.Dagger, "Salvage", "List")
	p.Drag(packs, practice.Helm, "Salvage", "List")
	p.DragBetween(p.Centre("Salvage", practice.Helm), sky)
	p.Click("Salvage", "Salvage all")
	p.WantText("Question", "Salvage Iron Dagger?")
	p.SavePicture("salvage")
	p.Tap("Escape")
	p.wantLoose("Salvaging Hook, Steel Helm, Iron Dagger, 500 Coins, 5 Apples, Healing Kit")
	p.Click("Salvage", "Salvage all")
	p.Click("Question", "Yes")
	p.wantLoose("Iron Salvage, Salvaging Hook, Steel Helm, 500 Coins, 5 Apples, Healing Kit")
}

func TestShortcuts(t *testing.T) {
	p := atMarket(t)
	p.Drag(packs, practice.Apple, "Toolbar", "Shortcut 2")
	p.Drag(packs, practice.HealingKit, "Toolbar", "Shortcut 3")
	p.Tap("2")
	p.wantLoose("500 Coins, 4 Apples, Healing Kit")
	p.Tap("3")
	p.WantText(toolkit.ForegroundWindow, "Use Healing Kit on…")
	p.Click("Toolbar", "Main pack")
	p.settle()
	if !strings.Contains(p.Notices(), "Wren needs no healing") {
		t.Errorf("the notices are %q", p.Notices())
	}
	p.Client.Do(client.SetShortcut{Slot: 10, Item: p.Client.Inventory().Items[1].ID})
	p.Tap("Alt+1")
	p.wantLoose("500 Coins, 3 Apples, Healing Kit")
	p.SavePicture("shortcuts")
	p.DragBetween(p.Centre("Toolbar", "Shortcut 3"), sky)
	p.wantLoose("500 Coins, 3 Apples, Healing Kit")
	if left := p.Client.Shortcuts(); len(left) != 1 {
		t.Errorf("the shortcuts are %v", left)
	}
}

func TestABook(t *testing.T) {
	p := atMarket(t)
	p.grant(practice.Book, 1)
	p.DoubleClick(packs, practice.Book)
	p.settle()
	p.WantText("Book", "The key by the market")
	p.Click("Book", "Add a page")
	p.settle()
	p.Fill("Book", "Text", "Wren")
	p.Click("Book", "New line")
	p.Type("was here")
	p.Click("Book", "Save")
	p.settle()
	p.SavePicture("book")
	if book, _ := p.Client.Book(); book.Pages[2].Text != "Wren\nwas here" {
		t.Errorf("the pages are %+v", book.Pages)
	}
	p.Click("Book", "Back")
	p.settle()
	p.WantText("Book", "The hook salvages")
}

func TestAChangedOfferCannotBeAcceptedAtOnce(t *testing.T) {
	p := atMarket(t)
	bram := p.Rig.Join("Bram")
	p.Rig.Travel(bram, "market")
	bram.Do(client.SetOption{Option: wire.OptionIgnoreTrade, On: false})
	p.Play(2 * time.Second)
	p.use("Bram")
	p.Drag(packs, practice.Apple, "Trade", "You give")
	p.Play(time.Second / 2)
	bram.Do(client.OfferItem{Item: bram.Inventory().Items[0].ID, Amount: 30})
	p.Await("the offer", func() bool { return strings.Contains(p.Text("Trade"), "30 Coins") })
	if !p.Find("Trade", "Accept").Disabled {
		t.Error("the offer can be accepted as it appears")
	}
	trade, _ := bram.Trade()
	bram.Do(client.AcceptTrade{Offer: trade.Offer})
	p.Play(2 * time.Second)
	p.Wait(2 * time.Second)
	p.SavePicture("trade")
	p.Click("Trade", "Accept")
	p.wantLoose("30 Coins, 500 Coins, Healing Kit")
}

func TestACorpseIsClickedWhereItLies(t *testing.T) {
	const name = "Corpse of " + practice.Wolf
	p := customer{guitest.Online(t), t}
	p.Travel("wolf")
	p.Client.Do(client.Attack{Object: p.object(practice.Wolf), Height: wire.AttackMedium, Power: 0.5})
	p.Await("the corpse", func() bool {
		return slices.ContainsFunc(p.Client.Objects(), func(o client.Object) bool { return o.Name == name })
	})
	p.Play(3 * time.Second)
	corpse := p.Client.Scene().Objects.Get(p.object(name))
	screen := p.GUI.Screen()
	view := p.GUI.View.View
	lens := view.Lens(screen.W/screen.H, 1, 2)
	box, _ := p.GUI.BoxOf(corpse.ID)
	for i, part := range corpse.Figure().Pose {
		offset := corpse.Drawn().Orientation.Rotate(part.Origin.Mul(corpse.Physics.Scale))
		clip := lens.Mul4x1(p.GUI.View.Nearby(corpse.Drawn()).Add(offset).Sub(view.Eye).Vec4(1))
		at := toolkit.Point{(1 + clip[0]/clip[3]) * screen.W / 2, (1 - clip[1]/clip[3]) * screen.H / 2}
		if !box.Contains(at) {
			t.Errorf("part %d is drawn at %v, outside the box %v that takes clicks", i, at, box)
		}
	}
	p.PointOn(corpse.ID)
	apple := p.lyingAhead(practice.Apple)
	onApple, _ := p.GUI.BoxOf(apple)
	picked := p.GUI.ObjectAt(onApple.Centre())
	if picked.ID != apple {
		t.Errorf("a click on an apple beside the corpse picks %q", picked.Name)
	}
}
