package practice

import (
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/demo/demoids"
	"github.com/derethkit/derethkit/runtime/internal/rules/items"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

// The names of what stands at the market.
const (
	Vendor = "Shopkeeper"
	Chest  = "Market Chest"
)

const (
	buyRate, sellRate = 0.8, 1.3
	maxResold         = 20 // the vendor forgets the oldest beyond that
	restockTime       = time.Minute
	vendorBuys        = wire.ItemMeleeWeapon | wire.ItemMissileWeapon | wire.ItemArmor | wire.ItemJewelry | wire.ItemFood | wire.ItemMisc |
		wire.ItemContainer | wire.ItemManaStone | wire.ItemWritable | wire.ItemFletchingIntermediate | wire.ItemCaster | wire.ItemSpellComponent
)

// market is the kinds of item, and the one shop.
type market struct {
	kinds         map[string]*itemKind // nil unless the cache is the demo world's
	itemVisuals   map[space.ID]visuals
	starterGear   []lot
	vendor        *object
	stock, resold []*item
}

// addMarket adds a vendor, a locked chest and some things on the ground, unless the cache was baked without them.
func (s *Server) addMarket() error {
	if err := s.addKinds(slices.Concat(gearKinds(), sundryKinds())...); err != nil {
		return err
	}
	chest, err := setupVisuals(s.world.Cache, demoids.SetupChest)
	if chest.setup == 0 {
		s.logf("the demo world was made by an older version, so there is no market")
		return err
	}
	s.starterGear = []lot{{Coins, 500}, {Apple, 5}, {HealingKit, 1}, {Satchel, 1}}
	s.places = append(s.places, place{"market", inVillage(90.5, 89, 270)})
	s.addVendor(inVillage(87.5, 90.5, 100), Apple, HealingKit, Key, Dagger, GiantSword, Shield, Helm, Cuirass, Satchel, Pouch, ManaStone, SalvageTool, Shafts, Arrowheads, Arrow)
	s.addChest(chest, inVillage(87.5, 87.5, 90), lot{Breastplate, 1}, lot{Greatsword, 1}, lot{Ring, 1}, lot{Badge, 1}, lot{SteelSalvage, 1}, lot{Coins, 150})
	for i, name := range []string{Key, Book, Anvil} {
		s.newItem(lot{name, 1}).lay(inVillage(89+float32(i), 86.5, 0))
	}
	return nil
}

func (s *Server) addVendor(at space.Position, stock ...string) {
	weenie := creatureDesc(Vendor, wire.DescriptionVendor)
	weenie.Usable, weenie.UseRadius, weenie.RadarColor = wire.UsableRemote, 3, wire.RadarYellow
	s.vendor = s.add(s.newObject(s.newID(), s.villagerVisuals(3), at, creatureState, weenie))
	s.vendor.onUse = func(p *player) { p.schedule(Tick, p.sendShop) } // after the use has ended, as in ACE
	for _, name := range stock {
		s.stock = append(s.stock, s.newItem(lot{name, 1}))
	}
}

// onOffer returns what a player may look at in the shop, and in a trade.
func (s *Server) onOffer(p *player) []*item {
	all := slices.Concat(s.stock, s.resold)
	if p.trade != nil {
		all = append(all, p.trade.partner.trade.offer...)
	}
	return all
}

func (p *player) sendShop() {
	s := p.server
	m := &wire.ApproachVendor{Vendor: s.vendor.Object, Buys: vendorBuys, MaxValue: -1, BuysMagic: true, BuyRate: buyRate, SellRate: sellRate}
	for _, it := range s.stock {
		m.Items = append(m.Items, wire.VendorItem{Count: wire.UnlimitedStock, Item: it.Object, Weenie: it.Weenie})
	}
	for _, it := range s.resold {
		m.Items = append(m.Items, wire.VendorItem{Count: int32(it.stack()), Item: it.Object, Weenie: it.Weenie})
	}
	p.send(m)
}

func (p *player) handleDeals(message wire.Message) bool {
	var vendor wire.ObjectID
	var deal func() bool
	switch m := message.(type) {
	case *wire.Buy:
		vendor, deal = m.Vendor, func() bool { return p.buy(m.Items) }
	case *wire.Sell:
		vendor, deal = m.Vendor, func() bool { return p.sell(m.Items) }
	default:
		return false
	}
	if v := p.server.vendor; v != nil && v.Object == vendor && !p.busy() && deal() {
		p.sendShop()
	} else {
		p.send(&wire.InventoryServerSaveFailed{Item: p.Object})
	}
	p.send(&wire.UseDone{})
	return true
}

// hasRoomFor reports whether the player has the slots and the strength for some new items.
func (p *player) hasRoomFor(goods []*item) bool {
	main := &p.character.pack
	slots, packSlots, burden := main.capacity-len(main.items), main.packCapacity-len(main.packs), 0
	for _, pack := range main.packs {
		if pack.holds != nil {
			slots += pack.holds.capacity - len(pack.holds.items)
		}
	}
	for _, it := range goods {
		burden += burdenOf(it.withContents())
		if items.KindOf(&it.Weenie) == wire.ContainerNone {
			slots--
		} else {
			packSlots--
		}
	}
	return slots >= 0 && packSlots >= 0 && p.canCarry(burden)
}

// newStacks makes as many stacks as an amount takes, but no more than a player could ever carry.
func (s *Server) newStacks(l lot) (stacks []*item) {
	const tooMany = mainPackItems * (mainPackPacks + 1)
	full := max(1, int(s.kinds[l.name].MaxStackSize))
	for left := l.amount; left > 0 && len(stacks) < tooMany; left -= full {
		stacks = append(stacks, s.newItem(lot{l.name, min(left, full)}))
	}
	return stacks
}

// buy says nothing to a player who is too poor, as in ACE.
func (p *player) buy(lines []wire.ItemAmount) bool {
	s := p.server
	var goods []*item
	for _, line := range lines {
		if it := findItem(s.stock, line.Item); it != nil {
			goods = append(goods, s.newStacks(lot{it.name(), int(line.Amount)})...)
		}
		if it := findItem(s.resold, line.Item); it != nil && !slices.Contains(goods, it) {
			goods = append(goods, it)
		}
		if !p.hasRoomFor(goods) {
			p.notice("You cannot carry all that.")
			return false
		}
	}
	price := 0
	for _, it := range goods {
		price += items.Cost(sellRate, &it.Weenie, it.stack())
	}
	if len(goods) == 0 || price > p.character.coins() {
		return false
	}
	for _, coins := range p.character.all() {
		if paid := min(price, coins.stack()); coins.name() == Coins && paid > 0 {
			p.consume(coins, paid)
			price -= paid
		}
	}
	for _, it := range goods {
		p.receiveItem(it)
	}
	s.resold = slices.DeleteFunc(s.resold, func(it *item) bool { return it.in != nil })
	return true
}

// sell takes whole stacks whatever the amounts, as in ACE.
func (p *player) sell(lines []wire.ItemAmount) bool {
	s, payout := p.server, 0
	var sold []*item
	for _, line := range lines {
		switch it := p.owned(line.Item); {
		case it == nil || slices.Contains(sold, it):
		case it.Weenie.Type&vendorBuys == 0 || it.Weenie.Value == 0 || len(it.withContents()) > 1 || p.isTrading(it):
			p.notice("The %s does not buy %s.", Vendor, it.name())
		default:
			sold, payout = append(sold, it), payout+items.Payout(buyRate, &it.Weenie, it.stack())
		}
	}
	coins := s.newStacks(lot{Coins, payout})
	if !p.hasRoomFor(coins) {
		p.notice("You have no room for the coins.")
		return false
	}
	for _, it := range sold {
		p.take(it)
		p.send(&wire.InventoryPutObjInContainer{Item: it.Object, Container: s.vendor.Object})
	}
	for _, stack := range coins {
		p.receiveItem(stack)
	}
	s.resold = append(s.resold, sold...)
	s.resold = s.resold[max(0, len(s.resold)-maxResold):]
	return len(sold) > 0
}

// addChest adds a chest that is locked and filled anew once it has been left shut for a while.
func (s *Server) addChest(v visuals, at space.Position, loot ...lot) {
	v.icon = demoids.IconChest
	o := s.add(s.newObject(s.newID(), v, at, wire.StateGravity|wire.StateIgnoreCollisions|wire.StateReportCollisions, wire.WeenieDesc{
		Name: Chest, Class: 6, Type: wire.ItemContainer, Flags: fixtureFlags, Usable: wire.UsableViewed | wire.UsableRemote, UseRadius: 1.5,
	}))
	o.Physics.Movement = new(stateMotion(motion.NonCombat, doorShut))
	o.fill(loot...)
	o.onClose = func() {
		o.setMotion(stateMotion(motion.NonCombat, doorShut), false)
		o.task = s.after(restockTime, func() {
			o.fill(loot...)
			o.setLocked(true)
		})
	}
	o.onUse = func(p *player) {
		if p.toggleContainer(o) {
			o.task = task{}
			o.setMotion(stateMotion(motion.NonCombat, doorOpen), false)
		}
	}
}

// fill makes an object a container with some loot.
func (o *object) fill(loot ...lot) {
	const capacity, packCapacity = 24, 2
	o.Weenie.ItemCapacity, o.Weenie.ContainerCapacity = capacity, packCapacity
	o.holds = &container{id: o.Object, capacity: capacity, packCapacity: packCapacity}
	for _, l := range loot {
		o.holds.insert(o.server.newItem(l), capacity)
	}
}

// loot returns what an object's corpse holds. A player keeps all its items.
func (o *object) loot() []lot {
	s := o.server
	if o.monster == nil || s.vendor == nil {
		return nil
	}
	return []lot{{Pelt, 1}, {Coins, 10 + int(o.Object%20)}, {Dagger, 1}}
}

func (o *object) setLocked(locked bool) {
	o.Weenie.Flags |= wire.DescriptionOpenable
	if locked {
		o.Weenie.Flags &^= wire.DescriptionOpenable
	}
	o.broadcast(&wire.UpdateBool{QualityHeader: wire.QualityHeader{Object: o.Object}, Property: wire.BoolLocked, Value: locked})
}

// toggleContainer reports whether it opened. A lock is answered with a sound alone, as in ACE.
func (p *player) toggleContainer(o *object) bool {
	const soundLocked wire.SoundType = 0x94
	switch {
	case p.open == o:
		p.closeContainer()
	case o.Weenie.Flags&wire.DescriptionOpenable == 0:
		o.sound(soundLocked, 1)
	case slices.ContainsFunc(p.server.players, func(other *player) bool { return other.open == o }):
		p.notice("Somebody else is looking into the %s.", o.name())
	default:
		p.closeContainer()
		p.open = o
		p.sendContents(o.holds)
	}
	return p.open == o
}

func (p *player) closeContainer() {
	o := p.open
	if o == nil {
		return
	}
	p.open = nil
	p.send(&wire.CloseGroundContainer{Container: o.Object})
	if o.onClose != nil {
		o.onClose()
	}
}
