package plugin_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/demo/demoids"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
	"github.com/derethkit/derethkit/runtime/plugin"
)

func TestHunter(t *testing.T) {
	dir := baked.World(t, worldtest.Demo(t))
	for name, play := range map[string]func(*testing.T, *clienttest.Rig){
		"needs no set-up": hunterInMelee, "shoots and buys arrows": hunterWithBow, "casts": hunterWithMagic,
		"buffs for melee": hunterBuffsForMelee, "puts the wand away": hunterPutsWandAway, "falls back on melee": hunterWithoutMeans, "heals": hunterHeals,
		"loots by rules": hunterLoots, "tries a corpse twice": hunterTriesTwice, "sells only loot": hunterSells, "comes back": hunterComesBack, "comes back through a portal": hunterTakesPortal,
		"says what it cannot buy": hunterGoesShort, "gathers fellows": hunterFellows, "checks its options": hunterOptions, "has a window": hunterWindow,
		"runs Virindi Tank's files": hunterWithVTank, "gives up a camp on a route": hunterGivesUpCamp,
	} {
		t.Run(name, func(t *testing.T) { play(t, clienttest.New(t, dir)) })
	}
}

// hunter is a seat with the example loaded.
type hunter struct {
	*seat
	kills int
	sent  map[string]int // how many of each action, and of each spell, have succeeded
}

func newHunter(t *testing.T, r *clienttest.Rig, name string, lines ...string) *hunter {
	h := &hunter{seat: connecting(t, r, name), sent: map[string]int{}}
	r.Do(h.Load(examples + "hunter.lua"))
	h.client.Subscribe(func(event client.Event) {
		switch e := event.(type) {
		case client.Killed:
			h.kills++
		case client.Casting:
			h.sent[e.Name]++
		case client.RequestEnded:
			if e.OK {
				h.sent[e.Action]++
			}
		}
	})
	t.Cleanup(func() {
		if len(h.warnings) > 0 {
			t.Errorf("the plugin has failed: %q", h.warnings)
		}
		if t.Failed() {
			t.Logf("%s's chat: %q", name, h.chat)
		}
	})
	h.awaitReady()
	for _, line := range lines {
		h.enter(line)
		r.Run(time.Second)
	}
	return h
}

func (h *hunter) awaitKills(more int) {
	h.t.Helper()
	goal := h.kills + more
	h.rig.Await(fmt.Sprint("kill ", goal), func() bool { return h.kills >= goal })
}

func (h *hunter) has(name string) (count int) {
	for _, item := range h.client.Inventory().All() {
		if item.Name == name {
			count += item.Stack
		}
	}
	return count
}

func (h *hunter) item(name string) client.Item {
	return h.client.FindItems(client.ItemSearch{Text: name})[0]
}

func (h *hunter) do(action client.Action) {
	h.t.Helper()
	request := h.client.Do(action)
	h.rig.Await("the action", request.Done)
	h.rig.Do(request.Err())
}

func (h *hunter) buy(name string) {
	h.t.Helper()
	h.do(client.Use{Object: h.rig.Find(h.client, practice.Vendor).ID})
	shop, _ := h.client.Shop()
	for _, goods := range shop.Stock {
		if goods.Name == name {
			h.do(client.Buy{Lots: []client.Lot{{Item: goods.ID}}})
		}
	}
}

func (h *hunter) expectNoTrouble() {
	h.t.Helper()
	if h.count("Hunter:") > 0 {
		h.t.Error("the hunter has reported trouble")
	}
}

func hunterInMelee(t *testing.T, r *clienttest.Rig) {
	h := newHunter(t, r, "Wren", "/hunt")
	h.awaitKills(2)
	r.Await("the second pelt", func() bool { return h.has(practice.Pelt) == 2 })
	h.expectNoTrouble()
	r.Await("the next fight", func() bool { return h.client.Combat().Attacking })
	h.enter("/hunt stop")
	h.hear("The hunt is over. Fights won: 2. Items looted: 6.")
	r.Run(30 * time.Second)
	if now := h.client.Combat(); now.Mode != client.ModePeace || h.kills != 2 {
		t.Errorf("after the hunt, the character is %+v with %d kills", now, h.kills)
	}
}

func hunterWithBow(t *testing.T, r *clienttest.Rig) {
	h := newHunter(t, r, "Wren", "@kit archer")
	h.do(client.Drop{Item: h.item(practice.Arrow).ID, Amount: 8})
	h.enter("/hunt bow")
	h.awaitKills(1)
	r.Await("new arrows", func() bool { return h.has(practice.Arrow) == 100 })
	h.awaitKills(1)
	if mode := h.client.Combat().Mode; mode != client.ModeMissile {
		t.Errorf("the archer is in %s mode", mode)
	}
	h.expectNoTrouble()
}

func hunterWithMagic(t *testing.T, r *clienttest.Rig) {
	h := newHunter(t, r, "Wren", "@kit mage", "/hunt magic")
	h.awaitKills(2)
	if h.sent["Flame Bolt I"]+h.sent["Flame Bolt II"] < 2 {
		t.Errorf("the mage has done %v", h.sent)
	}
}

func hunterBuffsForMelee(t *testing.T, r *clienttest.Rig) {
	h := newHunter(t, r, "Wren", "@kit mage")
	h.buy(practice.Shield)
	h.do(client.Wield{Item: h.item(practice.Shield).ID})
	h.enter("/hunt")
	h.awaitKills(1)
	if buffs := h.client.Enchantments(); len(buffs) != 2 {
		t.Errorf("the buffs are %+v, and not the two that its skills allow", buffs)
	}
	for _, name := range []string{practice.Sword, practice.Shield} {
		if h.item(name).Slots == 0 {
			t.Errorf("the %s was not taken up again", name)
		}
	}
}

func hunterPutsWandAway(t *testing.T, r *clienttest.Rig) {
	h := newHunter(t, r, "Wren", "@kit mage", "/hunt set range 5") // no monster is that near
	h.do(client.Wield{Item: h.item(practice.Sword).ID})
	armed := func() bool { return h.item(practice.Sword).Slots != 0 }
	h.enter("/hunt")
	r.Await("the first buff", func() bool { return len(h.client.Enchantments()) == 1 })
	h.enter("/hunt stop")
	r.Await("the sword after a hunt that ended among the buffs", func() bool { return armed() && h.client.Combat().Mode == client.ModePeace })
	h.enter("/hunt")
	r.Await("the wand", func() bool { return !armed() })
	h.enter("/hunt") // which must not take the wand for the style
	r.Await("the sword after the last buff", func() bool { return armed() && len(h.client.Enchantments()) == 2 })
	h.expectNoTrouble()
}

func hunterWithoutMeans(t *testing.T, r *clienttest.Rig) {
	h := newHunter(t, r, "Wren", "/hunt bow")
	h.hear("Fighting in melee, since you have no bow")
	h.enter("/hunt magic")
	h.hear("Fighting in melee, for want of a spell.")
	h.awaitKills(1)
}

func hunterHeals(t *testing.T, r *clienttest.Rig) {
	h := newHunter(t, r, "Wren", "/hunt set heal 70")
	r.Server.AddWolf("Second Wolf", position("0xA9B40025 [98 116 48]"))
	h.enter("/hunt")
	r.Await("a bandage", func() bool { return h.sent["use_on"] > 0 })
	h.awaitKills(1)
}

func hunterLoots(t *testing.T, r *clienttest.Rig) {
	h := newHunter(t, r, "Wren", "/hunt loot SKIP wolf pelt,, Keep money 1000 , keep Weapon 45", "/hunt")
	coins := h.client.Inventory().Coins
	r.Await("the corpse being closed", func() bool { return h.sent["close_container"] > 0 })
	got := [...]int{h.has(practice.Pelt), h.client.Inventory().Coins - coins, h.has(practice.Dagger)}
	if got != [...]int{0, 0, 1} {
		t.Errorf("the pelts, coins and daggers that were taken are %v", got)
	}
}

func hunterTriesTwice(t *testing.T, r *clienttest.Rig) {
	h := newHunter(t, r, "Wren", "/hunt")
	h.awaitKills(1)
	r.Await("the use of the corpse", h.client.Busy)
	r.Server.Send("Wren", &wire.TransientString{Text: "You are too busy."})
	r.Run(10 * time.Second)
	if h.has(practice.Pelt) != 1 {
		t.Error("the corpse was not looted")
	}
	h.expectNoTrouble()
}

func hunterSells(t *testing.T, r *clienttest.Rig) {
	h := newHunter(t, r, "Wren", "/hunt set full 5%")
	h.buy(practice.Dagger)
	own := h.item(practice.Dagger).ID
	h.enter("/hunt")
	r.Await("a sale", func() bool { return h.sent["sell"] > 0 })
	if left := h.has(practice.Dagger) + h.has(practice.Pelt); left != 1 || !h.client.Has(own) {
		t.Errorf("%d daggers and pelts are left, and of the character's own dagger it is %v", left, h.client.Has(own))
	}
	h.awaitKills(1)
	h.expectNoTrouble()
}

func hunterGoesShort(t *testing.T, r *clienttest.Rig) {
	h := newHunter(t, r, "Wren", "@kit archer", "/hunt loot skip", "/hunt set full 5")
	h.do(client.Drop{Item: h.item(practice.Arrow).ID, Amount: 12})
	h.do(client.Drop{Item: h.item(practice.Coins).ID})
	h.enter("/hunt bow")
	h.hear("Could not buy Arrow")
	h.enter("/hunt loot sell pelt")
	r.Await("a sale all the same", func() bool { return h.sent["sell"] > 0 })
}

func hunterComesBack(t *testing.T, r *clienttest.Rig) {
	h := newHunter(t, r, "Wren", "/hunt")
	fighting := func() bool { return h.client.Combat().Attacking }
	r.Await("a fight", fighting)
	h.enter("@die")
	h.awaitKills(1)
	if h.sent["take_all"] != 1 {
		t.Errorf("its own corpse was emptied %d times", h.sent["take_all"])
	}
	r.Await("the next fight", fighting)
	h.reconnect()
	h.awaitKills(1)

	h.enter("/hunt set range 5")
	for range 3 {
		h.awaitReady()
		h.enter("@die")
		r.Await("death", func() bool { return h.client.Player().Dead })
	}
	h.hear("You have died 3 times")
	h.hear("The hunt is over.")
}

func hunterTakesPortal(t *testing.T, r *clienttest.Rig) {
	h := newHunter(t, r, "Wren", "/hunt set range 5")
	isBelow := func() bool { return h.client.Player().Ready && h.client.Player().Position.Cell.Landblock() != 0xA9B4 }
	h.do(client.Use{Object: r.Find(h.client, practice.DungeonPortal).ID})
	r.Await("the dungeon", isBelow)
	h.enter("/hunt")
	h.enter("@die")
	r.Await("the lifestone", func() bool { return h.client.Player().Ready && !isBelow() })
	r.Await("its corpse", func() bool { return h.sent["take_all"] == 1 && isBelow() })
	h.expectNoTrouble()
}

func hunterGivesUpCamp(t *testing.T, r *clienttest.Rig) {
	h := newHunter(t, r, "Wren", "/hunt set range 5", "/hunt set route slow")
	h.write("slow.nav", strings.ReplaceAll("uTank2 NAV 1.2|1|1|3|0|0|0|0|600000", "|", "\r\n")) // one long pause
	following := func() bool {
		now, _ := h.client.Nav()
		return now.Following
	}
	r.Travel(h.client, "0xA9B40116 [85.8 107.2 51.3]") // in the inn
	r.Server.Lock(practice.Door)
	h.enter("/hunt")
	r.Await("the route", following)
	h.do(client.Stop{})
	r.Travel(h.client, "market")
	r.Await("the trouble", func() bool { return h.count("Could not reach the camp: no way leads there") > 0 })
	r.Await("the route again", following)
}

func hunterFellows(t *testing.T, r *clienttest.Rig) {
	const fellows = "/hunt set fellows wren , Bram"
	stranger := newHunter(t, r, "Ilse", "/hunt set fellows Ilse, Bram", "/hunt")
	bram := newHunter(t, r, "Bram", fellows, "/hunt")
	r.Run(10 * time.Second)
	wren := newHunter(t, r, "Wren", fellows, "/hunt")
	together := func() bool { return len(bram.client.Fellowship().Members) == 2 }
	r.Await("the fellowship", together)
	if members := stranger.client.Fellowship().Members; len(members) != 1 {
		t.Errorf("one who is not on the list has recruited %v", members)
	}
	stranger.enter("/hunt stop")
	r.Run(20 * time.Second)
	refusals := func() int { return wren.count("Somebody else") + bram.count("Somebody else") }
	opened, refused, kills := wren.sent["use"]+bram.sent["use"], refusals(), wren.kills+bram.kills
	r.Await("three kills", func() bool { return wren.kills+bram.kills >= kills+3 })
	r.Run(10 * time.Second)
	if now := wren.sent["use"] + bram.sent["use"]; now != opened+3 || refusals() != refused {
		t.Errorf("three corpses were opened %d times, and found in use %d times", now-opened, refusals()-refused)
	}
	bram.reconnect()
	r.Await("the fellowship again", together)
}

func hunterOptions(t *testing.T, r *clienttest.Rig) {
	alone := offline(t, r)
	r.Do(alone.Load(examples + "hunter.lua"))
	alone.enter("/hunt")
	alone.hear("Hunting takes a server.")

	h := newHunter(t, r, "Wren")
	for _, c := range [][2]string{
		{"/hunt set range 1e9", "Give a number from 5 to 150."}, {"/hunt set range nan", "Give a number"}, {"/hunt set Range 20 m", "range: 20 ("},
		{"/hunt set buff maybe", "Give on or off."}, {"/hunt set buff OFF", "buff: off"}, {"/hunt set style fists", "Give one of auto,"},
		{"/hunt set colour red", "There is no option colour."}, {"/hunt loot take all", "not take."}, {"/hunt loot", "loot: keep money"},
		{"/hunt set", "fellows: none"}, {"/hunt dance", "/hunt [melee"}, {"/hunt stop", "You are not hunting."},
	} {
		h.enter(c[0])
		h.hear(c[1])
	}
	h.enter("/hunt")
	r.Run(20 * time.Second)
	h.enter("/hunt status")
	h.hear("Looking for monsters. Fights won: 0.") // the wolf is beyond the range
}

func hunterWindow(t *testing.T, r *clienttest.Rig) {
	h := newHunter(t, r, "Wren", "/hunt show")
	change := func(kind plugin.WidgetKind, label string, to func(*plugin.Widget)) {
		t.Helper()
		shown := h.Windows()[0]
		i := slices.IndexFunc(shown.Widgets, func(w plugin.Widget) bool { return w.Kind == kind && w.Label == label })
		if i < 0 {
			t.Fatalf("there is no %s %q among %+v", kind, label, shown.Widgets)
		}
		widget := shown.Widgets[i]
		to(&widget)
		shown.Tell(widget)
		r.Run(time.Second)
	}
	click := func(*plugin.Widget) {}
	change(plugin.Button, "Hunt here", click)
	h.hear("Hunting within 50 m")
	change(plugin.Button, "Stop", click)
	h.hear("The hunt is over.")
	change(plugin.Tabs, "", func(w *plugin.Widget) { w.Chosen = 1 })
	change(plugin.Choice, "Fight by", func(w *plugin.Widget) { w.Chosen = 2 })
	change(plugin.Slider, "Range, m", func(w *plugin.Widget) { w.Value = 70 })
	change(plugin.Checkbox, "Keep buffs up", func(w *plugin.Widget) { w.Checked = false })
	change(plugin.Field, "Loot", func(w *plugin.Widget) { w.Text = "grab" })
	h.hear("not grab.")
	h.enter("/hunt set")
	for _, line := range []string{"style: bow", "range: 70", "buff: off", "loot: keep money"} {
		h.hear(line)
	}
}

// hunterWithVTank starts too far south to see the wolf, and with a profile that is missing.
func hunterWithVTank(t *testing.T, r *clienttest.Rig) {
	h := newHunter(t, r, "Wren", "/hunt set range 12", "/hunt set route north", "/hunt set profile wolves")
	h.buy(practice.SalvageTool)
	save := func(name, values string) { h.write(name, strings.ReplaceAll(values, "|", "\r\n")) }
	save("north.nav", "uTank2 NAV 1.2|2|2|0|33.65|42.4|0.2|0|0|33.65|42.55|0.2|0")
	coins := h.client.Inventory().Coins
	h.enter("/hunt")
	h.hear("Hunter: Could not read wolves: there is no wolves.utl")
	if h.sent["pick_up"] > 0 {
		t.Error("without its profile it has looted by other rules")
	}

	save("wolves.utl", "UTL|1|2|Iron||0;2;12|9|"+fmt.Sprint(demoids.MaterialIron)+"|131|Pelts||0;3;1|9|Pelt|1|")
	r.Await("salvaging", func() bool { return h.sent["salvage"] > 0 })
	r.Await("the way back", func() bool { return h.client.Player().Position.Origin[1] < 90 })
	if h.has(practice.Dagger) > 0 {
		t.Error("it has kept the dagger")
	}
	if h.has(practice.Pelt) == 0 {
		t.Error("it has left the pelt")
	}
	if h.client.Inventory().Coins != coins {
		t.Error("it has taken coins")
	}
	h.enter("/hunt stop")
	if now, _ := h.client.Nav(); now.Following {
		t.Error("the route goes on after the hunt")
	}
	h.expectNoTrouble()
}
