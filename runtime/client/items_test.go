package client_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
)

func TestItems(t *testing.T) {
	dir := baked.World(t, worldtest.Demo(t))
	for name, play := range map[string]func(*testing.T, *shopper){
		"an item lands to the left of another":            landsToTheLeft,
		"a full pack overflows into the next":             overflows,
		"a key loses value with each use":                 wornKey,
		"stacks split, merge and join":                    stacks,
		"what is in the way comes off first":              conflictsComeOff,
		"a teleport does not leave the hands empty":       teleportWhileWielding,
		"names have their material and plural":            namesInFull,
		"requests wait their turn, and show as pending":   takeTurns,
		"a silent server ends every request":              silentAboutItems,
		"a chest is unlocked, looted and closed":          chestAndKey,
		"a corpse has loot, and takes nothing":            corpseLoot,
		"leaving a chest closes it on the server too":     leavesChest,
		"a use is judged by what the server does":         useJudgedByServer,
		"a vendor charges and pays what was shown":        vendorPrices,
		"nothing is destroyed without a yes":              asksFirst,
		"an altar is used only after a yes":               asksBeforeAltars,
		"a rare item is used only after a yes":            asksBeforeRares,
		"good news is told apart from a refusal":          goodNews,
		"the server's question is answered or runs out":   serverAsks,
		"a question that ran out gets the no ACE needs":   lapsedQuestions,
		"a book is read and written":                      books,
		"items and creatures are examined":                examining,
		"shortcuts last, and go with their items":         shortcutsLast,
		"a trade is made":                                 tradeIsMade,
		"only the offer that was seen is accepted":        onlyTheOfferSeen,
		"an acceptance that crosses a change is recalled": crossedAcceptance,
		"events tell all that the query does":             eventsMatchQuery,
	} {
		t.Run(name, func(t *testing.T) { play(t, atMarket(newRig(t, dir), "Wren")) })
	}
}

// shopper is a guest at the market.
type shopper struct {
	*guest
	r    *rig
	name string
}

func atMarket(r *rig, name string) *shopper {
	r.t.Helper()
	s := &shopper{r.join(name), r, name}
	r.travel(s.guest, "market")
	r.Await("the market", func() bool { return s.find(practice.Chest) != nil })
	return s
}

func (s *shopper) does(a client.Action) {
	s.r.t.Helper()
	s.r.finish(s.Do(a), client.Completed, "")
}

func (s *shopper) cannot(a client.Action, words string) {
	s.r.t.Helper()
	s.r.finish(s.Do(a), client.Refused, words)
}

func (s *shopper) grant(kind string, amount int) wire.ObjectID {
	s.r.t.Helper()
	id := s.r.Server.Grant(s.name, kind, amount)
	s.r.Await("the gift of "+kind, func() bool { return s.item(id).Name != "" })
	return id
}

func (s *shopper) item(id wire.ObjectID) client.Item {
	item, _ := s.Item(id)
	return item
}

func (s *shopper) has(name string) (ids []wire.ObjectID) {
	for _, item := range s.Inventory().All() {
		if item.Name == name {
			ids = append(ids, item.ID)
		}
	}
	return ids
}

func (s *shopper) goods(name string) client.Goods {
	s.r.t.Helper()
	shop, _ := s.Shop()
	i := slices.IndexFunc(shop.Stock, func(g client.Goods) bool { return g.Name == name })
	if i < 0 {
		s.r.t.Fatalf("there is no %s in %+v", name, shop)
	}
	return shop.Stock[i]
}

func labels(items []client.Item) string {
	var all []string
	for _, item := range items {
		all = append(all, item.Label())
	}
	return strings.Join(all, ", ")
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// agrees compares the client with the server.
func (s *shopper) agrees(t testing.TB) {
	t.Helper()
	want, coins, burden := s.r.Server.Holdings(s.name)
	inventory := s.Inventory()
	var got []practice.Holding
	for _, item := range inventory.All() {
		got = append(got, practice.Holding{ID: item.ID, Container: item.Container, Name: item.Name, Stack: item.Stack, Slots: item.Slots})
	}
	same(t, s.name+"'s items", got, want)
	equal(t, "coins", inventory.Coins, coins)
	equal(t, "burden", inventory.Burden, burden)
}

func landsToTheLeft(t *testing.T, s *shopper) {
	coins, apples, kit := s.has(practice.Coins)[0], s.has(practice.Apple)[0], s.has(practice.HealingKit)[0]
	s.does(client.MoveItem{Item: coins, Before: kit})
	equal(t, "after a move to the right", labels(s.Inventory().Items), "5 Apples, 500 Coins, Healing Kit")
	s.does(client.MoveItem{Item: kit, Before: apples})
	s.does(client.MoveItem{Item: apples, Last: true})
	equal(t, "after two more", labels(s.Inventory().Items), "Healing Kit, 500 Coins, 5 Apples")
	s.does(client.MoveItem{Item: coins, Before: coins})
	s.does(client.MoveItem{Item: coins, Before: apples})
	equal(t, "messages, with none for a drop on itself or its right neighbour", len(sentBy[*wire.PutItemInContainer](s.guest)), 3)
	s.agrees(t)
}

func wornKey(t *testing.T, s *shopper) {
	key := s.grant(practice.Key, 1)
	s.does(client.UseOn{Item: key, Target: s.find(practice.Chest).ID})
	s.does(client.Examine{Object: key})
	told, _ := s.Appraisal(key)
	equal(t, "its value, as the server tells it", told.Value("Value"), "10")
	equal(t, "its value, as the client has worked it out", s.item(key).Value, 10)
}

func overflows(t *testing.T, s *shopper) {
	pouch, satchel, self := s.grant(practice.Pouch, 1), s.has(practice.Satchel)[0], s.Player().ID
	for range 4 {
		s.does(client.MoveItem{Item: s.grant(practice.Key, 1), Container: pouch})
	}
	kit := s.has(practice.HealingKit)[0]
	s.does(client.MoveItem{Item: kit, Container: satchel})
	s.does(client.MoveItem{Item: kit, Container: pouch})
	equal(t, "where the fifth item goes", s.item(kit).Container, self)
	for range s.Inventory().Capacity - len(s.Inventory().Items) {
		s.r.Server.Grant(s.name, practice.Arrow, 1)
	}
	s.r.Run(time.Second)
	book := s.find(practice.Book).ID
	s.does(client.Use{Object: book})
	equal(t, "where a pickup goes", s.item(book).Container, satchel)
	s.does(client.MoveItem{Item: pouch, Container: satchel})
	equal(t, "where a pack stays", s.item(pouch).Container, self)
	for range 23 {
		s.r.Server.Grant(s.name, practice.Arrow, 1)
	}
	s.r.Run(time.Second)
	s.cannot(client.PickUp{Item: s.find(practice.Key).ID}, "all your packs are full")
	s.cannot(client.SplitStack{Item: s.has(practice.Apple)[0], Amount: 1}, "no room")
	s.cannot(client.Unwield{Item: s.has(practice.Sword)[0]}, "no room")
	s.agrees(t)
}

func stacks(t *testing.T, s *shopper) {
	apples := s.has(practice.Apple)[0]
	s.does(client.SplitStack{Item: apples, Amount: 2})
	equal(t, "after a split", labels(s.FindItems(client.ItemSearch{Text: "APP food"})), "2 Apples, 3 Apples")
	equal(t, "the burden of three", s.item(apples).Burden, 15)
	s.cannot(client.SplitStack{Item: apples, Amount: 3}, "fewer than that")
	s.cannot(client.MergeStacks{From: apples, To: s.has(practice.Coins)[0]}, "does not stack")
	nearlyFull := s.grant(practice.Apple, 19)
	s.does(client.MergeStacks{From: apples, To: nearlyFull})
	equal(t, "after a merge that is cut to the room", labels(s.FindItems(client.ItemSearch{Text: "apple"})), "20 Apples, 2 Apples, 2 Apples")
	s.does(client.StackAll{})
	equal(t, "after stacking all", labels(s.FindItems(client.ItemSearch{Text: "apple", Order: client.ByValue})), "20 Apples, 4 Apples")
	s.does(client.Drop{Item: nearlyFull, Amount: 3})
	s.r.Await("the apples on the ground", func() bool { return s.find(practice.Apple) != nil })
	s.does(client.Use{Object: s.find(practice.Apple).ID})
	equal(t, "stacks after a pickup", len(s.has(practice.Apple)), 2)
	s.agrees(t)
}

func conflictsComeOff(t *testing.T, s *shopper) {
	s.does(client.Use{Object: s.grant(practice.Shield, 1)})
	equal(t, "things in hand", len(s.self().Held()), 2)
	s.cannot(client.Wield{Item: s.grant(practice.GiantSword, 1)}, "not strong enough")
	equal(t, "after a refusal", labels(s.Inventory().Wielded), "Practice Sword, Oak Shield")
	greatsword := s.grant(practice.Greatsword, 1)
	equal(t, "what a greatsword replaces", labels(s.Replaces(greatsword)), "Practice Sword, Oak Shield")
	s.does(client.Wield{Item: greatsword})
	equal(t, "with both hands", labels(s.Inventory().Wielded), practice.Greatsword)
	s.does(client.Wield{Item: s.grant(practice.Dagger, 1), Slots: wire.SlotShield})
	s.does(client.Wield{Item: s.has(practice.Sword)[0]})
	plain := len(s.self().Model.Parts)
	s.does(client.Wield{Item: s.grant(practice.Cuirass, 1)})
	s.does(client.Wield{Item: s.grant(practice.Breastplate, 1)})
	if len(s.self().Model.Parts) == plain {
		t.Error("armour does not show")
	}
	for range 3 {
		s.does(client.Wield{Item: s.grant(practice.Ring, 1)})
	}
	arrows := s.grant(practice.Arrow, 30)
	s.does(client.Wield{Item: arrows, Amount: 10})
	s.does(client.Wield{Item: arrows})
	equal(t, "wielded", labels(s.Inventory().Wielded), "Iron Dagger, Practice Sword, Steel Breastplate, Silver Ring, Silver Ring, 30 Arrows")
	s.cannot(client.Wield{Item: s.has(practice.Apple)[0]}, "cannot be worn")
	s.cannot(client.Wield{Item: greatsword, Slots: wire.SlotHeadWear}, "does not go there")
	s.agrees(t)
}

func teleportWhileWielding(t *testing.T, s *shopper) {
	s.does(client.Use{Object: s.grant(practice.Shield, 1)})
	wielding := s.Do(client.Wield{Item: s.grant(practice.Greatsword, 1)})
	s.r.Server.Teleport(s.name, s.at())
	s.r.Await("the end of the wielding", wielding.Done)
	equal(t, "it has succeeded", wielding.OK(), false)
	s.r.Run(5 * time.Second)
	equal(t, "things in hand", len(s.Inventory().Wielded), 2)
	s.agrees(t)
}

func namesInFull(t *testing.T, s *shopper) {
	s.cannot(client.Say{Line: "/use " + practice.Anvil[1:]}, "give the whole name, such as "+practice.Anvil)
	ring := s.item(s.grant(practice.Ring, 1))
	equal(t, "the ring's material", ring.MaterialName, "Silver")
	for want, item := range map[string]client.Item{
		"Silver Ring":             ring,
		"Iron Sabre":              {Name: "Sabre", MaterialName: "Iron"},
		"Oak Oaken Staff":         {Name: "Oaken Staff", MaterialName: "Oak"},
		"Steel Salvage (40)":      {Name: "Salvage (40)", MaterialName: "Steel"},
		"Loaf":                    {Name: "Loaf", PluralName: "Loaves", Stack: 1},
		"2 Loaves":                {Name: "Loaf", PluralName: "Loaves", Stack: 2},
		"3 Iron Arrows":           {Name: "Arrow", MaterialName: "Iron", Stack: 3},
		"4 Torches":               {Name: "Torch", Stack: 4},
		"5 Rubies":                {Name: "Ruby", Stack: 5},
		"6 Keys":                  {Name: "Key", Stack: 6},
		"7 Shafts":                {Name: "Shafts", Stack: 7},
		"8 Bundles of Arrowheads": {Name: "Bundle of Arrowheads", Stack: 8},
		"9 Trade Note (100)":      {Name: "Trade Note (100)", Stack: 9},
	} {
		equal(t, "the label", item.Label(), want)
		equal(t, "found by "+want, len(client.ItemSearch{Text: want}.Apply([]client.Item{item})), 1)
	}
}

func takeTurns(t *testing.T, s *shopper) {
	key, book := s.find(practice.Key).ID, s.find(practice.Book).ID
	requests := []*client.Request{s.Do(client.Use{Object: key}), s.Do(client.Use{Object: book}), s.Do(client.Drop{Item: key}), s.Do(client.Use{Object: s.has(practice.Apple)[0]})}
	equal(t, "messages at once", len(sentBy[*wire.PutItemInContainer](s.guest)), 1)
	equal(t, "the first is pending", s.item(key).Pending, true)
	equal(t, "busy", s.Busy(), true)
	for _, request := range requests {
		s.r.finish(request, client.Completed, "")
	}
	equal(t, "told of being too busy", s.heard("busy"), false)
	s.cannot(client.PickUp{Item: s.find(practice.Anvil).ID}, "more than you can carry")

	first, second := s.Do(client.PickUp{Item: key}), s.Do(client.PickUp{Item: s.find(practice.Anvil).ID})
	keys := s.Do(client.Controls{Forward: -1})
	s.r.finish(first, client.Interrupted, "a later order")
	s.r.finish(second, client.Interrupted, "a later order")
	keys.Cancel()
	s.agrees(t)
}

func silentAboutItems(t *testing.T, s *shopper) {
	apples := s.has(practice.Apple)[0]
	s.r.Down = true
	drop, examine := s.Do(client.Drop{Item: apples}), s.Do(client.Examine{Object: apples})
	s.r.finish(examine, client.TimedOut, "did not answer")
	s.ReceiveData(must(wire.Encode(&wire.InventoryServerSaveFailed{Item: s.Player().ID})))
	s.r.finish(drop, client.Refused, "the server would not move Apple")
	equal(t, "pending after a refusal that names another", s.item(apples).Pending, false)
	drop = s.Do(client.Drop{Item: apples})
	s.r.Await("the end of a request with no answer", drop.Done)
	equal(t, "it has succeeded", drop.OK(), false)
}

func chestAndKey(t *testing.T, s *shopper) {
	chest, key := s.find(practice.Chest).ID, s.find(practice.Key).ID
	s.cannot(client.Use{Object: chest}, "Market Chest is locked")
	s.cannot(client.PickUp{Item: chest}, "cannot be picked up")
	s.does(client.Use{Object: key})
	if err := s.Use(key); !errors.Is(err, client.ErrNeedsTarget) {
		t.Errorf("using a key gives %v", err)
	}
	s.cannot(client.UseOn{Item: key}, "cannot be used on yourself")
	s.cannot(client.UseOn{Item: key, Target: s.find(practice.Vendor).ID}, "does not work on Shopkeeper")
	s.does(client.UseOn{Item: key, Target: chest})
	equal(t, "uses left", s.item(key).Uses, 2)
	s.does(client.Use{Object: chest})
	open, _ := s.Container()
	equal(t, "in the chest", labels(open.All()), "Steel Breastplate, Steel Greatsword, Silver Ring, Village Badge, Steel Salvage, 150 Coins")
	s.does(client.MoveItem{Item: s.has(practice.Apple)[0], Container: chest, Amount: 2})
	s.does(client.Wield{Item: open.Items[0].ID})
	s.does(client.TakeAll{})
	open, _ = s.Container()
	equal(t, "left in the chest", labels(open.All()), "")
	equal(t, "stacks of coins", len(s.has(practice.Coins)), 1)
	s.cannot(client.Drop{Item: s.has(practice.Badge)[0]}, "")
	s.does(client.CloseContainer{})
	s.cannot(client.TakeAll{}, "no chest or corpse is open")
	s.r.Run(client.TickLength)
	events := eventsOf[client.Container](s.guest)
	equal(t, "items in the first event", len(events[0].Items), 6)
	equal(t, "the object of the last", events[len(events)-1].Object, 0)
	s.agrees(t)
}

func (s *shopper) unlocksChest() wire.ObjectID {
	chest, key := s.find(practice.Chest).ID, s.find(practice.Key).ID
	s.does(client.Use{Object: key})
	s.does(client.UseOn{Item: key, Target: chest})
	return chest
}

func leavesChest(t *testing.T, s *shopper) {
	chest := s.unlocksChest()
	for way, leave := range map[string]func(){
		"a teleport": func() { s.r.travel(s.guest, "market") },
		"a shop":     func() { s.does(client.Use{Object: s.find(practice.Vendor).ID}) },
	} {
		s.r.travel(s.guest, "market")
		s.does(client.Use{Object: chest})
		before := len(sentBy[*wire.NoLongerViewingContents](s.guest))
		leave()
		equal(t, "closings sent after "+way, len(sentBy[*wire.NoLongerViewingContents](s.guest))-before, 1)
	}
}

// useJudgedByServer plays ACE's answers to uses of a chest.
func useJudgedByServer(_ *testing.T, s *shopper) {
	chest := s.unlocksChest()
	s.r.Run(time.Second)
	s.r.Down = true
	answer := func(messages ...wire.Message) {
		for _, m := range append(messages, new(wire.UseDone)) {
			s.ReceiveData(must(wire.Encode(m)))
		}
	}
	use := func(id wire.ObjectID) *client.Request {
		sent, request := len(sentBy[*wire.Use](s.guest)), s.Do(client.Use{Object: id})
		s.r.Await("the use", func() bool { return len(sentBy[*wire.Use](s.guest)) > sent })
		return request
	}

	stillOpen := use(chest)
	answer(&wire.CloseGroundContainer{Container: chest})
	answer(&wire.ViewContents{Container: chest})
	s.r.finish(stillOpen, client.Completed, "")
	s.Do(client.CloseContainer{})

	s.r.finish(s.Do(client.WalkTo{To: s.find(practice.Vendor).Position(), WalkOptions: client.WalkOptions{Within: 1.5}}), client.Arrived, "")
	fromAfar := use(chest)
	answer(&wire.ViewContents{Container: chest})
	s.r.finish(fromAfar, client.Completed, "")
	s.Do(client.CloseContainer{})

	vanished := use(chest)
	answer()
	s.ReceiveData(must(wire.Encode(&wire.ObjectDelete{Object: chest, InstanceStamp: s.find(practice.Chest).Physics.Stamps.Instance})))
	s.r.finish(vanished, client.Refused, "Market Chest is gone")
}

func corpseLoot(t *testing.T, s *shopper) {
	s.r.travel(s.guest, "wolf")
	s.r.Await("the wolf", func() bool { return s.find(practice.Wolf) != nil })
	s.does(strike(s.find(practice.Wolf)))
	const name = "Corpse of " + practice.Wolf
	s.r.Await("the corpse", func() bool { return s.find(name) != nil })
	corpse := s.find(name).ID
	s.does(client.Use{Object: corpse})
	s.cannot(client.MoveItem{Item: s.has(practice.Apple)[0], Container: corpse}, "nothing can be put into a corpse")
	s.does(client.TakeAll{})
	equal(t, "pelts", len(s.has(practice.Pelt)), 1)
	s.r.Await("the corpse's decay closing it", func() bool {
		_, open := s.Container()
		return !open
	})
	s.agrees(t)
}

func vendorPrices(t *testing.T, s *shopper) {
	s.cannot(client.Buy{Lots: []client.Lot{{Item: 1}}}, "no shop is open")
	s.does(client.Use{Object: s.find(practice.Vendor).ID})
	lot := client.Lot{Item: s.goods(practice.Apple).ID, Amount: 45}
	equal(t, "the price of one apple", s.goods(practice.Apple).Price, 6)
	equal(t, "the cost of two stacks and five", must(s.Cost(lot)), 2*104+26)
	s.does(client.Buy{Lots: []client.Lot{lot, {Item: s.goods(practice.Pouch).ID}}})
	equal(t, "coins after buying", s.Inventory().Coins, 500-234-20)
	s.cannot(client.Buy{Lots: []client.Lot{{Item: s.goods(practice.Helm).ID, Amount: 2}}}, "costs 286 coins, and you have 246")

	part := client.Lot{Item: s.FindItems(client.ItemSearch{Text: "apple", Order: client.ByValue})[0].ID, Amount: 7}
	equal(t, "the payout for seven", must(s.Payout(part)), 22)
	s.does(client.Sell{Lots: []client.Lot{part}})
	equal(t, "coins after selling", s.Inventory().Coins, 246+22)
	equal(t, "what is left of the stack", s.item(part.Item).Stack, 13)
	shop, _ := s.Shop()
	resold := shop.Stock[len(shop.Stock)-1]
	s.cannot(client.Buy{Lots: []client.Lot{{Item: resold.ID, Amount: 1}}}, "from 7 to 7")
	s.does(client.Buy{Lots: []client.Lot{{Item: resold.ID}}})
	equal(t, "coins after buying back", s.Inventory().Coins, 268-resold.Price)

	s.cannot(client.Sell{Lots: []client.Lot{{Item: s.has(practice.Coins)[0]}}}, "does not buy")
	s.does(client.MoveItem{Item: part.Item, Container: s.has(practice.Pouch)[0]})
	s.cannot(client.Sell{Lots: []client.Lot{{Item: s.has(practice.Pouch)[0]}}}, "must be emptied")
	s.r.hold(s.guest, client.Controls{Forward: -1}, 3)
	_, open := s.Shop()
	equal(t, "open after walking away", open, false)
	s.agrees(t)
}

// answers answers the one question, which must hold some words.
func (s *shopper) answers(words string, yes bool) {
	s.r.t.Helper()
	s.r.Await("a question", func() bool { return len(s.Questions()) > 0 })
	q := s.Questions()[0]
	if !strings.Contains(q.Text, words) {
		s.r.t.Errorf("the question is %q", q.Text)
	}
	s.does(client.Answer{Question: q.ID, Yes: yes})
}

func asksFirst(t *testing.T, s *shopper) {
	stone, ring, dagger := s.grant(practice.ManaStone, 1), s.grant(practice.Ring, 1), s.grant(practice.Dagger, 1)
	s.cannot(client.Salvage{Items: []wire.ObjectID{dagger}}, "needs a salvaging tool")
	s.grant(practice.SalvageTool, 1)
	s.cannot(client.Salvage{Items: []wire.ObjectID{dagger, stone}}, "no material")
	for target, action := range map[wire.ObjectID]client.Action{ring: client.UseOn{Item: stone, Target: ring}, dagger: client.Salvage{Items: []wire.ObjectID{dagger}}} {
		request := s.Do(action)
		s.answers("destroy", false)
		s.r.finish(request, client.Interrupted, "the answer was no")
		s.r.finish(s.Do(action), client.TimedOut, "nothing was done")
		equal(t, "questions left", len(s.Questions()), 0)
		equal(t, "whose it still is", s.item(target).Container, s.Player().ID)
		request = s.Do(action)
		s.answers("destroy", true)
		s.r.finish(request, client.Completed, "")
		equal(t, "what is left of it", s.item(target).Name, "")
	}
	s.does(client.UseOn{Item: stone, Target: s.grant(practice.Ring, 1)}) // a full stone destroys nothing
	equal(t, "told of the yield", s.heard("You salvage 6 Iron of workmanship 3.00."), true)
	s.does(client.UseOn{Item: s.grant(practice.Arrowheads, 2), Target: s.grant(practice.Shafts, 1)})
	equal(t, "after crafting", labels(s.FindItems(client.ItemSearch{Text: "arrow"})), "10 Arrows, Arrowheads")
	s.agrees(t)
}

// usesAfterYes checks that a use brings a question with some words, and that only a yes or Confirmed sends it.
func (s *shopper) usesAfterYes(t *testing.T, id wire.ObjectID, words string) {
	t.Helper()
	before := len(sentBy[*wire.Use](s.guest))
	uses := func() int { return len(sentBy[*wire.Use](s.guest)) - before }
	request := s.Do(client.Use{Object: id})
	s.answers(words, false)
	s.r.finish(request, client.Interrupted, "the answer was no")
	equal(t, "uses after a no", uses(), 0)

	request = s.Do(client.Use{Object: id})
	s.answers(words, true)
	s.r.finish(request, client.Completed, "")
	equal(t, "uses after a yes", uses(), 1)

	s.does(client.Use{Object: id, Confirmed: true})
	equal(t, "uses after a confirmed one", uses(), 2)
}

func asksBeforeAltars(t *testing.T, s *shopper) {
	altar := s.find(practice.Vendor).ID // the practice server has no altar, and only the flag tells one
	s.AddFlags(altar, wire.DescriptionNPKSwitch)
	s.usesAfterYes(t, altar, "no longer a player killer")
	s.AddFlags(altar, wire.DescriptionPKSwitch)
	s.usesAfterYes(t, altar, "can then attack you")
}

func asksBeforeRares(t *testing.T, s *shopper) {
	rare := s.grant(practice.Apple, 5)
	s.AddFlags(rare, wire.DescriptionVolatileRare)
	s.does(client.SetOption{Option: wire.OptionConfirmRares, On: false})
	s.does(client.Use{Object: rare})
	equal(t, "questions without the option", len(eventsOf[client.Question](s.guest)), 0)
	s.does(client.SetOption{Option: wire.OptionConfirmRares, On: true})
	s.usesAfterYes(t, rare, "rare item")
}

func goodNews(t *testing.T, s *shopper) {
	for text, isNews := range map[string]bool{"Bram has accepted the offer": true, "The items are being traded": true, "You cannot trade that!": false} {
		s.ReceiveData(must(wire.Encode(&wire.TransientString{Text: text})))
		s.r.Await(text, func() bool { return s.heard(text) })
		lines := eventsOf[client.Chat](s.guest)
		equal(t, text+" is news", lines[len(lines)-1].IsNews, isNews)
	}
}

func serverAsks(t *testing.T, s *shopper) {
	tinker := client.UseOn{Item: s.grant(practice.SteelSalvage, 1), Target: s.grant(practice.Helm, 1)}
	s.does(client.SetOption{Option: wire.OptionCraftDialog, On: false})
	request := s.Do(tinker)
	s.answers("A failure destroys it", false)
	s.r.finish(request, client.Interrupted, "")
	s.does(client.SetOption{Option: wire.OptionCraftDialog, On: true})
	untrained := s.Do(tinker) // ACE answers with chat alone
	s.ReceiveData(must(wire.Encode(&wire.ServerMessage{Text: "You are not trained."})))
	s.ReceiveData(must(wire.Encode(new(wire.UseDone))))
	s.r.finish(untrained, client.Refused, "You are not trained.")
	s.answers("", false)
	s.does(tinker)
	equal(t, "the kind", s.Questions()[0].Kind, client.AskCraft)
	s.r.Run(31 * time.Second)
	s.cannot(client.Answer{Question: 3, Yes: true}, "left too long")
	s.does(tinker)
	s.answers("90 per cent", true)
	s.r.Await("the salvage being used up", func() bool { return s.has(practice.SteelSalvage) == nil })

	s.r.Server.Send(s.name, &wire.ConfirmationRequest{Type: wire.ConfirmFellowship, Context: 7, Text: "Bram"})
	s.answers("Bram invites you", true)
	sent := sentBy[*wire.ConfirmationResponse](s.guest)
	last := sent[len(sent)-1]
	equal(t, "the answer", fmt.Sprint(last.Type, last.Context, last.Accepted), "4 7 true")
}

func lapsedQuestions(t *testing.T, s *shopper) {
	for _, wait := range []time.Duration{time.Second, 31 * time.Second} { // the client may have dropped it first
		for _, kind := range []wire.ConfirmationType{wire.ConfirmCraft, wire.ConfirmFellowship} {
			s.ReceiveData(must(wire.Encode(&wire.ConfirmationRequest{Type: kind, Context: 7})))
			s.r.Run(wait)
			s.ReceiveData(must(wire.Encode(&wire.ConfirmationDone{Type: kind, Context: 7})))
			equal(t, "questions left", len(s.Questions()), 0)
		}
	}
	var answers []string
	for _, m := range sentBy[*wire.ConfirmationResponse](s.guest) {
		answers = append(answers, fmt.Sprint(m.Type, m.Context, m.Accepted))
	}
	same(t, "the answers", answers, []string{"5 7 false", "5 7 false"})
	for _, closed := range eventsOf[client.QuestionClosed](s.guest) {
		equal(t, "told as answered", closed.Answered, false)
	}
}

func books(t *testing.T, s *shopper) {
	id := s.grant(practice.Book, 1)
	s.cannot(client.ReadPage{Page: 1}, "no book is open")
	s.does(client.Use{Object: id})
	s.does(client.ReadPage{Page: 1})
	s.cannot(client.ReadPage{Page: 3}, "has no page 3")
	s.cannot(client.WritePage{Page: 1, Text: "Mine"}, "only Lamplighter")
	s.does(client.AddPage{})
	s.cannot(client.WritePage{Page: 3, Text: strings.Repeat("x", 1001)}, "holds 1000 characters")
	s.does(client.WritePage{Page: 3, Text: "Wren\nwas here."})
	s.does(client.Use{Object: id})
	s.does(client.ReadPage{Page: 3})
	book, _ := s.Book()
	equal(t, "the page", book.Pages[2], client.Page{Author: "Wren", Text: "Wren\nwas here.", Read: true, Writable: true})
	s.does(client.DeletePage{Page: 3})
	book, _ = s.Book()
	equal(t, "pages", len(book.Pages), 2)
	s.r.Server.Send(s.name, &wire.InventoryRemoveObject{Item: id})
	s.r.Run(time.Second)
	_, open := s.Book()
	equal(t, "open once it has gone", open, false)
}

func examining(t *testing.T, s *shopper) {
	sword, ring := s.has(practice.Sword)[0], s.grant(practice.Ring, 1)
	s.does(client.Inscribe{Item: sword, Text: "Sharp end out."})
	seen, _ := s.Appraisal(sword)
	equal(t, "damage", seen.Value("Damage"), "4.95 - 9 slashing")
	equal(t, "the scribe", seen.Value("Inscribed by"), "Wren")
	s.cannot(client.Inscribe{Item: s.has(practice.Apple)[0], Text: "x"}, "cannot be inscribed")
	s.does(client.Use{Object: s.find(practice.Vendor).ID})
	helm := s.goods(practice.Helm).ID
	s.does(client.Select{Object: helm})
	s.does(client.Examine{Object: helm})
	seen, _ = s.Appraisal(helm)
	equal(t, "the material of goods", seen.Value("Material"), "Steel")
	s.does(client.CloseShop{})
	s.r.Run(client.TickLength)
	equal(t, "selected once the shop has closed", s.Selection().Object, 0)
	s.does(client.Select{Object: ring})
	s.r.Await("the ring's mana", func() bool { return s.Selection().HasMana })
	equal(t, "its mana", s.Selection().Mana, 0.5)
}

func shortcutsLast(t *testing.T, s *shopper) {
	apples, kit := s.has(practice.Apple)[0], s.has(practice.HealingKit)[0]
	s.does(client.SetShortcut{Slot: 1, Item: kit})
	s.does(client.SetShortcut{Slot: 18, Item: kit})
	s.does(client.SetShortcut{Slot: 2, Item: apples})
	s.cannot(client.SetShortcut{Slot: 19, Item: apples}, "from 1 to 18")
	s.does(client.Drop{Item: apples})
	s.does(client.LogOff{})
	equal(t, "items in the lobby", len(s.Inventory().All()), 0)
	s.does(client.EnterWorld{Name: s.name})
	same(t, "shortcuts", s.Shortcuts(), []client.Shortcut{{Slot: 18, Item: kit}})
	s.r.Run(time.Second)
	s.agrees(t)
}

func (s *shopper) tradesWith(name string) *shopper {
	s.r.t.Helper()
	partner := atMarket(s.r, name)
	partner.does(client.SetOption{Option: wire.OptionIgnoreTrade, On: false})
	s.r.Run(2 * time.Second)
	s.does(client.Use{Object: partner.Player().ID})
	s.r.Run(time.Second / 2)
	return partner
}

func (s *shopper) offer() int {
	trade, _ := s.Trade()
	return trade.Offer
}

func tradeIsMade(t *testing.T, wren *shopper) {
	bram := wren.tradesWith("Bram")
	trade, _ := bram.Trade()
	equal(t, "the partner of who was asked", trade.Name, "Wren")
	wren.cannot(client.OfferItem{Item: wren.grant(practice.Badge, 1)}, "")
	wren.does(client.OfferItem{Item: wren.has(practice.Coins)[0], Amount: 120})
	kit := bram.has(practice.HealingKit)[0]
	bram.does(client.OfferItem{Item: kit})
	bram.cannot(client.Drop{Item: kit}, "on offer")
	wren.r.Run(40 * time.Second) // the table forgets what is in another's pack
	wren.does(client.Examine{Object: kit})
	bram.does(client.AcceptTrade{Offer: bram.offer()})
	wren.does(client.AcceptTrade{Offer: wren.offer()})
	wren.r.Run(time.Second)
	traded := eventsOf[client.Traded](wren.guest)
	equal(t, "traded", labels(traded[0].Given)+" for "+labels(traded[0].Received), "120 Coins for Healing Kit")
	equal(t, "the chat's record", wren.heard("You give Bram 120 Coins, and get Healing Kit."), true)
	equal(t, "Bram's coins", bram.Inventory().Coins, 620)
	wren.does(client.CloseTrade{})
	wren.does(client.Give{Item: kit, To: bram.Player().ID})
	wren.cannot(client.Give{Item: wren.has(practice.Apple)[0], To: wren.find(practice.Vendor).ID}, "")
	wren.agrees(t)
	bram.agrees(t)
}

func onlyTheOfferSeen(t *testing.T, wren *shopper) {
	bram := wren.tradesWith("Bram")
	bram.does(client.OfferItem{Item: bram.has(practice.Coins)[0]})
	wren.r.Run(time.Second)
	seen := wren.offer()
	bram.does(client.ClearTrade{})
	bram.does(client.OfferItem{Item: bram.has(practice.Coins)[0], Amount: 5})
	wren.r.Run(time.Second)
	wren.cannot(client.AcceptTrade{Offer: seen}, "the offer has changed")
	seen = wren.offer()
	trade, _ := wren.Trade()
	wren.r.Server.Send(wren.name, &wire.SetStackSize{Item: trade.Theirs[0].ID, Size: 1, Value: 1})
	wren.r.Run(time.Second)
	wren.cannot(client.AcceptTrade{Offer: seen}, "the offer has changed")
	equal(t, "acceptances sent", len(sentBy[*wire.AcceptTrade](wren.guest)), 0)
}

// crossedAcceptance has the server hear of the change first, and so count the acceptance for the new offer.
func crossedAcceptance(t *testing.T, wren *shopper) {
	bram := wren.tradesWith("Bram")
	wren.does(client.OfferItem{Item: wren.has(practice.HealingKit)[0]})
	bram.Do(client.OfferItem{Item: bram.has(practice.Apple)[0]})
	wren.r.Do(bram.Step(client.TickLength))
	wren.r.StepServer(client.TickLength)
	wren.cannot(client.AcceptTrade{Offer: wren.offer()}, "the offer has changed")
	wren.r.Server.Send(wren.name, &wire.TransientString{Text: "Trade confirmation failed..."})
	wren.r.Run(time.Second)
	equal(t, "Wren is told why", wren.heard("The offer has changed. Look at it"), true)
	equal(t, "Wren hears of a failure", wren.heard("confirmation failed"), false)
	equal(t, "Bram is told", bram.heard("Wren does not accept the offer."), true)
	bram.does(client.AcceptTrade{Offer: bram.offer()})
	wren.r.Run(time.Second)
	equal(t, "trades made", len(eventsOf[client.Traded](wren.guest)), 0)
}

func eventsMatchQuery(t *testing.T, s *shopper) {
	told := followItems(s.Client)
	stacks(t, s)
	s.does(client.Unwield{Item: s.has(practice.Sword)[0]})
	s.does(client.MoveItem{Item: s.has(practice.Sword)[0], Container: s.has(practice.Satchel)[0]})
	s.does(client.Drop{Item: s.has(practice.Satchel)[0]})
	s.r.Run(time.Second)
	told.check(t, s.Client)
}

// toldItems is what a subscriber makes of the events.
type toldItems map[wire.ObjectID]client.Item

func followItems(c *client.Client) toldItems {
	told := toldItems{}
	c.Subscribe(func(event client.Event) {
		switch e := event.(type) {
		case client.ItemAdded:
			told[e.ID] = e.Item
		case client.ItemChanged:
			told[e.ID] = e.Item
		case client.ItemRemoved:
			delete(told, e.ID)
		}
	})
	return told
}

func (told toldItems) check(t *testing.T, c *client.Client) {
	t.Helper()
	all := c.Inventory().All()
	equal(t, "items told of", len(told), len(all))
	for _, item := range all {
		equal(t, "as told", told[item.ID], item)
	}
}
