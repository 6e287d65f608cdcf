package practice

import (
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/items"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
)

// itemSession is what a player does with items during one stay in the world.
type itemSession struct {
	open                   *object // the chest or corpse, or nil
	bending                bool
	trade                  *tradeSide // nil for none
	question               *question  // nil for none
	questions              uint32
	burdenStamp, coinStamp wire.ByteStamp
}

// outfit gives a new character its first items.
func (s *Server) outfit(ch *character) {
	ch.pack = container{id: ch.id, capacity: mainPackItems, packCapacity: mainPackPacks}
	if s.kinds == nil {
		return
	}
	for _, l := range s.starterGear {
		ch.pack.insert(s.newItem(l), mainPackItems)
	}
	sword := s.newItem(lot{Sword, 1})
	ch.wield(sword, wire.SlotMeleeWeapon)
}

// describeItems adds a character's items to what is sent on entering.
func (p *player) describeItems(d *wire.PlayerDescription) {
	ch := p.character
	p.Weenie.ItemCapacity, p.Weenie.ContainerCapacity, p.holds = mainPackItems, mainPackPacks, &ch.pack
	d.Properties.Ints.Set(wire.IntBurden, int32(ch.burden()))
	d.Properties.Ints.Set(wire.IntCoins, int32(ch.coins()))
	d.Inventory, d.Options.Shortcuts = ch.pack.listing(), ch.options.Shortcuts
	for _, it := range ch.wielded.items {
		d.Equipped = append(d.Equipped, wire.EquippedItem{Item: it.Object, Slots: it.Weenie.WieldedSlots, Coverage: it.Weenie.Coverage})
	}
	p.dress()
}

// sendItems describes all that the player has, but for what it holds, which comes with the player.
func (p *player) sendItems() {
	for _, it := range slices.Concat(p.character.wielded.items, p.character.pack.items, p.character.pack.packs) {
		if it.Physics.Parent == 0 {
			p.send(&it.ObjectCreate)
			p.sendContents(it.holds)
		}
	}
}

// sendContents lists a container and describes its items. It does nothing for nil.
func (p *player) sendContents(c *container) {
	if c == nil {
		return
	}
	p.send(&wire.ViewContents{Container: c.id, Items: c.listing()})
	for _, it := range slices.Concat(c.items, c.packs) {
		p.send(&it.ObjectCreate)
		p.sendContents(it.holds)
	}
}

func (p *player) sendLoad() {
	p.send(
		&wire.UpdateInt{QualityHeader: nextHeader(&p.burdenStamp), Property: wire.IntBurden, Value: int32(p.character.burden())},
		&wire.UpdateInt{QualityHeader: nextHeader(&p.coinStamp), Property: wire.IntCoins, Value: int32(p.character.coins())},
	)
}

func (p *player) sendPlace(it *item, index int) {
	p.send(&wire.InventoryPutObjInContainer{Item: it.Object, Container: it.in.id, Index: int32(index), Kind: items.KindOf(&it.Weenie)})
}

func (p *player) owned(id wire.ObjectID) *item { return findItem(p.character.all(), id) }

func (p *player) owns(c *container) bool {
	return c != nil && (c.root() == &p.character.pack || c == &p.character.wielded)
}

// reachable returns an item of the player's, of the open container or on the ground, or nil.
func (p *player) reachable(id wire.ObjectID) *item {
	if it := p.owned(id); it != nil {
		return it
	}
	if o := p.server.object(id); o != nil {
		return o.item
	}
	if p.open != nil {
		return findItem(p.open.holds.all(), id)
	}
	return nil
}

// canCarry reports whether the load would stay within three times the character's capacity.
func (p *player) canCarry(burden int) bool {
	return p.character.burden()+burden <= 3*p.character.levels.BurdenCapacity()
}

// receiveItem puts a new item first in the first pack with room, and reports whether there was one. As in ACE, its place
// comes before its description.
func (p *player) receiveItem(it *item) bool {
	c := p.character.withRoom(it)
	if c == nil {
		return false
	}
	c.insert(it, 0)
	p.sendContents(it.holds)
	p.sendPlace(it, 0)
	p.sendLoad()
	p.send(&it.ObjectCreate)
	return true
}

// take removes an item from wherever it is. The caller tells the player where it has gone.
func (p *player) take(it *item) {
	wasWielded := it.in == &p.character.wielded
	it.detach()
	if !wasWielded {
		return
	}
	if it.Physics.Parent != 0 {
		p.broadcast(it.pickupEvent())
	}
	it.Weenie.Wielder, it.Weenie.WieldedSlots = 0, 0
	it.Physics.Parent, it.Physics.ParentLocation, it.Physics.Placement = 0, 0, resting
	p.redress()
}

// resize changes a stack's size, and with 0 destroys it.
func (p *player) resize(it *item, size int) {
	if size > 0 {
		it.setStack(size)
		update := &wire.SetStackSize{Item: it.Object, Size: uint32(size), Value: it.Weenie.Value}
		if it.in == nil {
			it.broadcast(update)
		} else {
			p.send(update)
		}
		return
	}
	p.send(&wire.InventoryRemoveObject{Item: it.Object})
	if it.in == nil {
		p.server.remove(it.object)
	} else {
		p.take(it)
	}
}

// consume uses up an amount of one of the player's items.
func (p *player) consume(it *item, amount int) {
	p.resize(it, it.stack()-amount)
	p.sendLoad()
}

func (ch *character) wield(it *item, slots wire.EquipSlots) {
	const inRightHand, asSecondWeapon, inLeftHand, asShield wire.Placement = 1, 2, 3, 6
	ch.wielded.insert(it, len(ch.wielded.items))
	it.Weenie.Wielder, it.Weenie.WieldedSlots = ch.id, slots
	held := &it.Physics
	switch {
	case slots == wire.SlotShield && it.Weenie.Type == wire.ItemArmor:
		held.ParentLocation, held.Placement = wire.LocationShield, asShield
	case slots == wire.SlotShield:
		held.ParentLocation, held.Placement = wire.LocationLeftWeapon, asSecondWeapon
	case slots == wire.SlotMissileWeapon && it.Weenie.AmmoType != 0:
		held.ParentLocation, held.Placement = wire.LocationLeftHand, inLeftHand
	case slots&items.MainHand != 0:
		held.ParentLocation, held.Placement = wire.LocationRightHand, inRightHand
	default:
		return
	}
	held.Parent = ch.id
}

// equip wields an item that is nowhere, and shows it to everybody.
func (p *player) equip(it *item, slots wire.EquipSlots) {
	p.character.wield(it, slots)
	p.send(&wire.WieldObject{Item: it.Object, Slots: slots})
	if held := &it.Physics; held.Parent != 0 {
		held.Stamps.Position++
		p.broadcast(&it.ObjectCreate, &wire.ParentEvent{
			Parent: p.Object, Child: it.Object, Location: held.ParentLocation, Placement: held.Placement,
			InstanceStamp: p.Physics.Stamps.Instance, PositionStamp: held.Stamps.Position,
		})
	} else {
		p.send(&it.ObjectCreate)
	}
	p.redress()
}

// dress works out the player's looks, what it holds and how it fights from what it wields.
func (p *player) dress() {
	ch, s := p.character, p.server
	var armor appearance.Desc
	p.held, p.Physics.Children = nil, nil
	for _, it := range ch.wielded.items {
		if it.Physics.Parent != 0 {
			p.held = append(p.held, it.object)
			p.Physics.Children = append(p.Physics.Children, wire.Child{Object: it.Object, Location: it.Physics.ParentLocation})
		}
		if err := armor.Wear(s.world.Cache, ch.visuals.setup, appearance.Garment{Table: it.kind.clothing, Dye: it.kind.dye}); err != nil {
			s.logf("%s does not show: %v", it.name(), err)
		}
	}
	plain, over := ch.visuals.model, armor.Wire()
	p.Model = wire.ModelDesc{
		Palette: plain.Palette, Subpalettes: slices.Concat(plain.Subpalettes, over.Subpalettes),
		Textures: slices.Concat(plain.Textures, over.Textures), Parts: slices.Concat(plain.Parts, over.Parts),
	}
	_, stance := ch.fightingStyle()
	if stance != p.combatMotions.stance {
		p.combatMotions = s.loadCombatMotions(ch.visuals, stance)
	}
}

func (p *player) redress() {
	p.dress()
	p.Physics.Stamps.Model++
	p.broadcast(&wire.ObjDescEvent{Object: p.Object, Model: p.Model, InstanceStamp: p.Physics.Stamps.Instance, ModelStamp: p.Physics.Stamps.Model})
	if p.mode != wire.ModeNonCombat {
		p.requestedMode, _ = p.character.fightingStyle()
		p.changeMode(p.requestedMode)
	}
}

// handleItems handles all that is about items, and reports whether the message was.
func (p *player) handleItems(message wire.Message) bool {
	return p.handleMoves(message) || p.handleItemUse(message) || p.handleBooks(message) || p.handleDeals(message) || p.handleTrade(message)
}

// checkItems ends what the player has left behind.
func (p *player) checkItems() {
	if p.open != nil && (p.open.deleted || p.leaving || p.edgeDistance(p.open) > p.open.Weenie.UseRadius+1) {
		p.closeContainer()
	}
	if p.trade != nil && (p.leaving || p.mode != wire.ModeNonCombat) {
		p.closeTrade()
	}
	if p.question != nil && p.server.now > p.question.until {
		p.send(&wire.ConfirmationDone{Type: wire.ConfirmCraft, Context: p.questions})
		p.question = nil
	}
}
