package client_test

import (
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
)

// No capture has a house, so these messages follow ACE's source.
func houseLife(t *testing.T, r *rig, wren, _ *guest) {
	const crystal, writ, writClass = 0x7000BBBB, 0x8000BBBB, 11710
	self := wren.Player().ID
	r.refused(wren, "/house buy", "crystal first")
	r.refused(wren, "/house guest add Bram", "house")
	price := []wire.HousePayment{{Needed: 2, Class: writClass, Name: "Writ", PluralName: "Writs"}}
	offer := wire.HouseProfile{Crystal: crystal, Type: wire.HouseApartment, MinLevel: -1, Price: price, Rent: price}
	r.Server.Send("Wren", &offer)
	r.Await("the offer", func() bool { return wren.HouseOffer().Crystal == crystal })
	r.refused(wren, "/house buy", "2 more Writs")

	writs := &wire.ObjectCreate{Object: writ, Weenie: wire.WeenieDesc{Name: "Writ", Class: writClass, StackSize: 3, MaxStackSize: 9, Container: self}}
	r.Server.Send("Wren", writs, &wire.InventoryPutObjInContainer{Item: writ, Container: self})
	r.Await("the writs", func() bool { return wren.Carried(wren.HouseOffer().Price[0]) == 3 })
	buying := wren.Do(client.BuyHouse{})
	r.Run(2 * time.Second)
	offer.Owner, offer.OwnerName = self, "Wren"
	access := &wire.HouseAccess{Flags: wire.AccessEveryone}
	access.Guests.Set(0x50000002, wire.Guest{Name: "Bram", Storage: true})
	r.Server.Send("Wren", &wire.HouseData{Bought: 1000, RentStart: 1000, Type: wire.HouseApartment, Rent: price}, access, &offer)
	r.finish(buying, client.Completed, "")
	same(t, "what was paid", sentBy[*wire.BuyHouse](wren)[0].Items, []wire.ObjectID{writ})
	house := wren.House()
	if house.RentDue != 1000+90*24*3600 {
		t.Errorf("an apartment's rent is due at %d", house.RentDue)
	}
	same(t, "guests", house.Guests, []client.Guest{{ID: 0x50000002, Name: "Bram", Storage: true}})

	paying := wren.Do(client.PayRent{})
	offer.Rent = []wire.HousePayment{{Needed: 2, Paid: 2, Class: writClass}}
	r.Server.Send("Wren", &offer)
	r.finish(paying, client.Completed, "")
	r.refused(wren, "/house rent", "no rent is owed")
	r.refused(wren, "/house abandon", "abandon yes")
	if len(sentBy[*wire.AbandonHouse](wren)) > 0 {
		t.Error("the house was abandoned without a yes")
	}
}

func TestABarrierKeepsStrangersOut(t *testing.T) {
	const house, village wire.ObjectID = 0x7A9B4100, 0xA9B4
	dats := worldtest.Village(t)
	plot := space.Landblock(village).Cell(space.BlockCells + 1) // x from 24 to 48, y up to 24
	worldtest.Edit(t, dats, dat.Cell, plot.Landblock().InfoID(), func(info *record.LandBlockInfo) {
		info.PackMask |= 1
		info.RestrictionTable.Entries = []record.Entry[uint32, uint32]{{Key: uint32(plot), Value: uint32(house)}}
	})
	r := newRig(t, baked.World(t, dats))
	p := r.join("Wren")
	outside := must(r.World.Ground(plot.Landblock(), 21, 12))
	r.travel(p, space.Position{Cell: plot.Landblock().Cell(1), Frame: space.Frame{Origin: [3]float32{21, 12, outside.Z}, Orientation: p.at().Orientation}}.String())
	closed := wire.HouseRestrictions{Version: 0x10000002}
	r.Server.Send("Wren", &wire.ObjectCreate{Object: house, Weenie: wire.WeenieDesc{Name: "Cottage", HouseOwner: 0x50000009, Restrictions: closed}})
	inside := space.Position{Cell: plot, Frame: space.Frame{Origin: [3]float32{30, 12, must(r.World.Ground(plot.Landblock(), 30, 12)).Z}}}
	r.finish(must(p.WalkTo(inside, client.WalkOptions{})), client.Blocked, "")
	r.hears(p, "A barrier keeps you out")

	closed.Guests.Set(p.Player().ID, false)
	r.Server.Send("Wren", &wire.HouseUpdateRestrictions{House: house, Restrictions: closed})
	r.finish(must(p.WalkTo(inside, client.WalkOptions{})), client.Arrived, "")
}
