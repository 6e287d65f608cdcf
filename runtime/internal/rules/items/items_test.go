package items

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/derethkit/derethkit/formats/wire"
)

func TestPrices(t *testing.T) {
	cake := &wire.WeenieDesc{Value: 5, StackSize: 1, MaxStackSize: 20}
	pebbles, note := &wire.WeenieDesc{Value: 192, StackSize: 16, MaxStackSize: 20}, &wire.WeenieDesc{Value: 1000, Type: wire.ItemPromissoryNote}
	for name, c := range map[string]struct{ got, want int }{
		"seven cakes, as ACE charged":   {Cost(1.35, cake, 7), 48},
		"a stack and one":               {Cost(1.35, cake, 21), 135 + 7},
		"three pebbles, as ACE paid":    {Payout(0.75, pebbles, 3), 27},
		"a note, bought":                {Cost(2, note, 1), 1150},
		"a note, sold":                  {Payout(0.5, note, 1), 1000},
		"a product that float32 rounds": {Payout(0.9, &wire.WeenieDesc{Value: 10_000_000}, 1), 9_000_000},
		"what is worth nothing":         {Cost(1.35, new(wire.WeenieDesc), 1), 1},
		"a rate that is no number":      {Cost(float32(math.NaN()), cake, 1), 1},
	} {
		if c.got != c.want {
			t.Errorf("%s: %d, not %d", name, c.got, c.want)
		}
	}
}

func TestConflicts(t *testing.T) {
	worn := func(slots wire.EquipSlots, w wire.WeenieDesc) Worn { return Worn{Slots: slots, WeenieDesc: &w} }
	var (
		shield  = worn(wire.SlotShield, wire.WeenieDesc{ValidSlots: wire.SlotShield})
		second  = worn(wire.SlotShield, wire.WeenieDesc{ValidSlots: wire.SlotMeleeWeapon})
		sword   = worn(wire.SlotMeleeWeapon, wire.WeenieDesc{})
		javelin = worn(wire.SlotMissileWeapon, wire.WeenieDesc{})
		bow     = worn(wire.SlotMissileWeapon, wire.WeenieDesc{AmmoType: wire.AmmoArrow})
		wand    = worn(wire.SlotHeld, wire.WeenieDesc{Type: wire.ItemCaster})
		arrows  = worn(wire.SlotAmmo, wire.WeenieDesc{AmmoType: wire.AmmoArrow})
		bolts   = worn(wire.SlotAmmo, wire.WeenieDesc{AmmoType: wire.AmmoBolt})
		shirt   = worn(wire.SlotChestWear|wire.SlotAbdomenWear, wire.WeenieDesc{Coverage: wire.CoverUnderChest})
		hose    = worn(wire.SlotAbdomenWear|wire.SlotUpperLegWear, wire.WeenieDesc{Coverage: wire.CoverUnderAbdomen})
		boots   = worn(wire.SlotFootWear, wire.WeenieDesc{Coverage: wire.CoverFeet | wire.CoverOuterLowerLegs})
		greaves = worn(wire.SlotLowerLegArmor, wire.WeenieDesc{Coverage: wire.CoverOuterLowerLegs})
	)
	for i, c := range []struct {
		a, b Worn
		want bool
	}{
		{sword, shield, false}, {sword, second, false}, {javelin, shield, false}, {javelin, second, true}, {bow, shield, true}, {wand, shield, true},
		{sword, wand, true}, {bow, arrows, false}, {bow, bolts, true}, {sword, bolts, false}, {shirt, hose, false}, {boots, greaves, true},
	} {
		if conflict(c.a, c.b) != c.want || conflict(c.b, c.a) != c.want {
			t.Errorf("pair %d: the conflict is not %v both ways", i, c.want)
		}
	}
}

func TestAStackMergedOutOfAChestDoesNotComeBack(t *testing.T) {
	p, inWorld := Places{Player: 1}, func(id wire.ObjectID) bool { return id == 2 }
	for _, m := range []wire.Message{
		&wire.ViewContents{Container: 2, Items: []wire.ContainedItem{{Item: 3}, {Item: 4}}},
		&wire.InventoryRemoveObject{Item: 3},
		&wire.ObjectCreate{Object: 3, Weenie: wire.WeenieDesc{Container: 2}},
	} {
		p.Apply(m, inWorld)
	}
	if got := p.Within(p.Open); !slices.Equal(got, []wire.ObjectID{4}) {
		t.Errorf("the chest holds %v", got)
	}
}

func TestATinkeredItemGoesToTheFront(t *testing.T) {
	p, nowhere := Places{Player: 1}, func(wire.ObjectID) bool { return false }
	p.Apply(&wire.PlayerDescription{Inventory: []wire.ContainedItem{{Item: 3}, {Item: 4}}, Equipped: []wire.EquippedItem{{Item: 5, Slots: 1}, {Item: 6, Slots: 2}}}, nowhere)
	p.Apply(&wire.UpdateObject{Object: 4}, nowhere)
	p.Apply(&wire.UpdateObject{Object: 6}, nowhere)
	if got := p.Owned(); !slices.Equal(got, []wire.ObjectID{5, 6, 4, 3}) {
		t.Errorf("the order is %v", got)
	}
}

// TestAnyMessagesKeepPlacesAndListsInStep includes containers inside themselves, and the id 0.
func TestAnyMessagesKeepPlacesAndListsInStep(t *testing.T) {
	random, p := rand.New(rand.NewPCG(1, 0)), Places{Player: 1}
	id := func() wire.ObjectID { return wire.ObjectID(random.IntN(8)) }
	kind := func() wire.ContainerKind { return wire.ContainerKind(random.IntN(3)) }
	for range 20_000 {
		messages := []wire.Message{
			&wire.InventoryPutObjInContainer{Item: id(), Container: id(), Index: random.Int32N(9) - 3, Kind: kind()},
			&wire.ViewContents{Container: id(), Items: []wire.ContainedItem{{Item: id(), Kind: kind()}, {Item: id(), Kind: kind()}}},
			&wire.WieldObject{Item: id(), Slots: wire.SlotNeck}, &wire.ObjectDelete{Object: id()}, &wire.CloseGroundContainer{Container: id()},
		}
		p.Apply(messages[random.IntN(len(messages))], func(id wire.ObjectID) bool { return id > 5 })
		listed := 0
		for key, ids := range p.lists {
			for _, id := range ids {
				listed++
				if p.places[id].list() != key {
					t.Fatalf("%v is in the list %v, and has the place %v", id, key, p.places[id])
				}
			}
		}
		if listed != len(p.places) {
			t.Fatalf("%d items are listed, and %d placed", listed, len(p.places))
		}
	}
}
