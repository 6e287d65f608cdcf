package client_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
)

// TestRandomItemActions has two players act at once, often without waiting, on a bad network.
func TestRandomItemActions(t *testing.T) {
	const rounds, actionsInARound = 30, 100
	random := rand.New(rand.NewPCG(17, 0))
	r := newRig(t, baked.World(t, worldtest.Demo(t)))
	r.Wrap = func(socket link.Socket) link.Socket {
		return link.Faulty(socket, link.Faults{Seed: random.Uint64(), Loss: 0.05, Reorder: 0.1, Duplicate: 0.02})
	}
	players := []*shopper{atMarket(r, "Wren"), atMarket(r, "Bram")}
	told := []toldItems{followItems(players[0].Client), followItems(players[1].Client)}
	succeeded := map[string]int{}
	for round := range rounds {
		var requests []*client.Request
		for _, s := range players {
			s.Do(client.SetOption{Option: wire.OptionIgnoreTrade, On: false})
			for _, kind := range []string{practice.Key, practice.Pouch, practice.SalvageTool, practice.Dagger, practice.Arrow, practice.Apple, practice.Shafts, practice.Arrowheads} {
				if s.has(kind) == nil {
					r.Server.Grant(s.name, kind, 15)
				}
			}
			r.Server.Grant(s.name, practice.Coins, 200)
		}
		for range actionsInARound {
			s := pick(random, players)
			action := s.randomAction(random)
			request := s.Do(action)
			requests = append(requests, request)
			if random.IntN(3) > 0 {
				r.Await(fmt.Sprintf("the end of %#v", action), request.Done)
			}
			if request.OK() {
				succeeded[fmt.Sprintf("%T", action)]++
			}
		}
		r.Await("the end of every request", func() bool { return !slices.ContainsFunc(requests, func(q *client.Request) bool { return !q.Done() }) })
		r.Run(5 * time.Second)
		for i, s := range players {
			s.agrees(t)
			told[i].check(t, s.Client)
			for _, e := range eventsOf[client.RequestEnded](s.guest) {
				if e.Outcome == client.TimedOut {
					t.Errorf("%s timed out: %v", e.Action, e.Err)
				}
			}
			s.events, s.sent = nil, nil
		}
		if t.Failed() {
			t.Fatalf("in round %d", round)
		}
	}
	for _, action := range []client.Action{
		client.MoveItem{}, client.SplitStack{}, client.MergeStacks{}, client.Drop{}, client.PickUp{}, client.Wield{}, client.Unwield{}, client.Give{},
		client.Buy{}, client.Sell{}, client.TakeAll{}, client.UseOn{}, client.Salvage{}, client.OfferItem{}, client.AcceptTrade{},
	} {
		if succeeded[fmt.Sprintf("%T", action)] == 0 {
			t.Errorf("%T never succeeded; the others did so often: %v", action, succeeded)
		}
	}
	t.Log(succeeded)
}

func pick[T any](random *rand.Rand, among []T) (chosen T) {
	if len(among) > 0 {
		chosen = among[random.IntN(len(among))]
	}
	return chosen
}

func (s *shopper) randomAction(random *rand.Rand) client.Action {
	inventory := s.Inventory()
	open, _ := s.Container()
	shop, _ := s.Shop()
	var near, people []wire.ObjectID
	for _, o := range s.Objects() {
		switch {
		case client.Distance(o.Position, s.at()) > 8:
		case o.Kind == client.KindPlayer:
			people = append(people, o.ID)
		case o.Kind == client.KindOther:
			near = append(near, o.ID)
		}
	}
	own, other, worn := pick(random, inventory.All()), pick(random, slices.Concat(inventory.All(), open.All())), pick(random, inventory.Wielded)
	stack := pick(random, slices.DeleteFunc(inventory.All(), func(i client.Item) bool { return i.MaxStack == 1 }))
	like := pick(random, s.FindItems(client.ItemSearch{Text: stack.Name}))
	amount := random.IntN(2) * random.IntN(own.Stack+2)
	chest := s.find(practice.Chest).ID
	return pick(random, []client.Action{
		client.MoveItem{Item: other.ID, Container: pick(random, inventory.Packs).ID, Join: amount == 0},
		client.MoveItem{Item: own.ID, Container: other.Container, Before: other.ID, Amount: amount},
		client.MoveItem{Item: own.ID, Container: open.Object, Last: true},
		client.SplitStack{Item: stack.ID, Amount: random.IntN(stack.Stack + 1)}, client.MergeStacks{From: stack.ID, To: like.ID}, client.StackAll{},
		client.Drop{Item: own.ID, Amount: amount}, client.PickUp{Item: pick(random, near)}, client.Use{Object: pick(random, near)},
		client.Wield{Item: other.ID}, client.Wield{Item: own.ID, Slots: wire.SlotShield | wire.SlotAmmo, Amount: amount}, client.Unwield{Item: worn.ID},
		client.UseOn{Item: pick(random, s.has(practice.Arrowheads)), Target: pick(random, s.has(practice.Shafts))},
		client.Use{Object: other.ID}, client.UseOn{Item: own.ID, Target: other.ID, Confirmed: true},
		client.UseOn{Item: pick(random, s.has(practice.Key)), Target: chest}, client.Use{Object: chest}, client.TakeAll{},
		client.Use{Object: s.find(practice.Vendor).ID}, client.Buy{Lots: []client.Lot{{Item: pick(random, shop.Stock).ID}}},
		client.Sell{Lots: []client.Lot{{Item: own.ID, Amount: amount}, {Item: other.ID}}},
		client.Give{Item: own.ID, To: pick(random, people), Amount: amount}, client.Examine{Object: other.ID},
		client.Salvage{Items: []wire.ObjectID{own.ID}, Confirmed: true},
		client.OpenTrade{Player: pick(random, people)}, client.OfferItem{Item: own.ID, Amount: amount},
		client.AcceptTrade{Offer: s.offer()}, client.AcceptTrade{Offer: s.offer()},
		pick(random, []client.Action{client.CloseTrade{}, client.ClearTrade{}, client.DeclineTrade{}, client.CloseContainer{}, client.Stop{}}),
	})
}
