package practice

import (
	"strconv"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/demo/demoids"
)

// The names of the weapons for missiles and magic. A scroll's is ScrollOf and its spell's, and a component's its own.
const (
	Bow       = "Short Bow"
	Crossbow  = "Light Crossbow"
	Quarrel   = "Quarrel"
	Javelin   = "Javelin"
	Wand      = "Ash Wand"
	FlameWand = "Wand of Flame"
	ScrollOf  = "Scroll of "
)

func armoryKinds() []itemKind {
	taking := func(ammo wire.AmmoType) func(*wire.WeenieDesc) {
		return func(w *wire.WeenieDesc) { w.AmmoType = ammo }
	}
	return []itemKind{
		itemKind{WeenieDesc: goods(Bow, wire.ItemMissileWeapon, demoids.IconBow, 60, 150), setup: demoids.SetupBow}.
			wornAt(wire.SlotMissileWeapon, 0, wire.CombatUseMissile).with(taking(wire.AmmoArrow)),
		itemKind{WeenieDesc: goods(Crossbow, wire.ItemMissileWeapon, demoids.IconCrossbow, 90, 300), setup: demoids.SetupCrossbow}.
			wornAt(wire.SlotMissileWeapon, 0, wire.CombatUseMissile).with(taking(wire.AmmoBolt)),
		itemKind{WeenieDesc: goods(Quarrel, wire.ItemMissileWeapon, demoids.IconQuarrel, 1, 2), setup: demoids.SetupArrow}.
			wornAt(wire.SlotAmmo, 0, wire.CombatUseAmmo).stacksTo(250).with(taking(wire.AmmoBolt)),
		itemKind{WeenieDesc: goods(Javelin, wire.ItemMissileWeapon, demoids.IconJavelin, 3, 15), setup: demoids.SetupJavelin}.
			wornAt(wire.SlotMissileWeapon, 0, wire.CombatUseMissile).stacksTo(100),
		itemKind{WeenieDesc: goods(Wand, wire.ItemCaster, demoids.IconWand, 40, 50), setup: demoids.SetupWand}.wornAt(wire.SlotHeld, 0, 0),
		itemKind{WeenieDesc: goods(FlameWand, wire.ItemCaster, demoids.IconWand, 300, 50), setup: demoids.SetupWand, mana: 200, about: "It holds a spell of its own."}.
			wornAt(wire.SlotHeld, 0, 0).usable(wire.UsableWielded|wire.UsableRemote<<16, wire.ItemCreature, 0).
			with(func(w *wire.WeenieDesc) { w.Spell, w.IconEffects = demoids.SpellFlameBolt, wire.IconFire }),
	}
}

// addArmory has the vendor sell those weapons, each component and a scroll for each spell.
func (s *Server) addArmory() error {
	spells, errSpells := s.world.Tables.Spells()
	components, errComponents := s.world.Tables.Components()
	if s.vendor == nil || errSpells != nil || errComponents != nil {
		s.logf("the cache lacks the demo world's items or spells, so there are no bows and no magic")
		return nil
	}
	kinds := armoryKinds()
	for _, spell := range spells.Spells {
		if spell.Key != demoids.SpellVitae {
			scroll := itemKind{WeenieDesc: goods(ScrollOf+spell.Value.Name, wire.ItemWritable, demoids.IconScroll, 20, 5), setup: demoids.SetupScroll, use: readScroll}
			scroll.Spell, scroll.about = wire.SpellID(spell.Key), spell.Value.Description
			kinds = append(kinds, scroll.usable(wire.UsableContained, 0, 0))
		}
	}
	for _, component := range components.Components {
		k := itemKind{WeenieDesc: goods(component.Value.Name, wire.ItemSpellComponent, component.Value.Icon, 1, 1)}
		k.Class = component.Value.Class
		kinds = append(kinds, k.stacksTo(100))
	}
	if err := s.addKinds(kinds...); err != nil {
		return err
	}
	for _, k := range kinds {
		s.stock = append(s.stock, s.newItem(lot{k.Name, 1}))
	}
	return nil
}

// grantKit is the command @kit.
func (p *player) grantKit(kit string) {
	s := p.server
	var lots []lot
	switch {
	case s.kinds[Wand] == nil:
		p.sendMessage(wire.ChatBroadcast, "This world has no kits.")
	case strings.EqualFold(kit, "archer"):
		lots = []lot{{Bow, 1}, {Arrow, 30}}
	case strings.EqualFold(kit, "mage"):
		lots = []lot{{Wand, 1}}
		for _, ware := range s.stock {
			if ware.Weenie.Type == wire.ItemSpellComponent {
				lots = append(lots, lot{ware.name(), 20})
			}
			if ware.Weenie.Type == wire.ItemWritable {
				p.learn(ware.Weenie.Spell)
			}
		}
	default:
		p.sendMessage(wire.ChatBroadcast, "The kits are mage and archer.")
	}
	for _, l := range lots {
		if !p.receiveItem(s.newItem(l)) {
			p.notice("You have no room for the rest of the kit.")
			return
		}
	}
}

// grantExperience is the command @xp.
func (p *player) grantExperience(amount string) {
	n, err := strconv.ParseUint(amount, 10, 40)
	if err != nil {
		p.sendMessage(wire.ChatBroadcast, "Give @xp an amount, such as 100000.")
		return
	}
	p.earn(int64(n))
}
