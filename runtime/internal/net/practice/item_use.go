package practice

import (
	"fmt"
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/items"
)

const codeDeclinedCraft wire.ErrorCode = 0x526

// question is the one that the server has asked, which is always about tinkering.
type question struct {
	until time.Duration
	yes   func()
}

func (p *player) handleItemUse(message wire.Message) bool {
	switch m := message.(type) {
	case *wire.Use:
		return p.useOwned(p.owned(m.Object))
	case *wire.UseWithTarget:
		p.useWithTarget(m)
	case *wire.NoLongerViewingContents:
		if p.open != nil && p.open.Object == m.Container {
			p.closeContainer()
		}
	case *wire.ConfirmationResponse:
		return p.answerCraft(m)
	case *wire.Salvage:
		p.salvage(m)
	case *wire.IdentifyObject:
		p.send(p.appraise(m.Object))
	case *wire.QueryItemMana:
		if it := p.owned(m.Item); it != nil {
			p.send(&wire.QueryItemManaResponse{Item: m.Item, Mana: float32(it.mana) / float32(max(1, it.kind.mana)), Success: it.kind.mana > 0})
		}
	case *wire.SetInscription:
		if it := p.owned(m.Item); it != nil && it.Weenie.Flags&wire.DescriptionInscribable != 0 && (it.inscription == "" || it.scribe == p.name()) {
			it.inscription, it.scribe = sanitizeText(m.Text), p.name()
		}
	case *wire.AddShortcut:
		p.setShortcut(m.Shortcut)
	case *wire.RemoveShortcut:
		p.setShortcut(wire.Shortcut{Index: m.Index})
	default:
		return false
	}
	return true
}

func (p *player) setShortcut(s wire.Shortcut) {
	const slots = 18
	list := &p.character.options.Shortcuts
	*list = slices.DeleteFunc(*list, func(other wire.Shortcut) bool { return other.Index == s.Index })
	if s.Object != 0 && s.Index < slots {
		*list = append(*list, s)
	}
}

// useOwned reports false for nil, which leaves the use to the world.
func (p *player) useOwned(it *item) bool {
	switch {
	case it == nil:
		return false
	case p.busy() || p.bending:
		p.send(&wire.UseDone{Code: wire.CodeTooBusy})
	case p.isTrading(it):
		p.send(&wire.UseDone{Code: codeBeingTraded})
	case it.kind.use != nil:
		it.kind.use(p, it)
		fallthrough
	default:
		p.send(&wire.UseDone{})
	}
	return true
}

func (p *player) useWithTarget(m *wire.UseWithTarget) {
	done := func() { p.send(&wire.UseDone{}) }
	it, target, at := p.owned(m.Object), p.server.object(m.Target), p.server.object(m.Target)
	if own := p.owned(m.Target); own != nil {
		target = own.object
	}
	switch {
	case p.busy() || p.bending:
		p.send(&wire.UseDone{Code: wire.CodeTooBusy})
	case it == nil || target == nil || target == it.object:
		done()
	case p.isTrading(it) || target.item != nil && p.isTrading(target.item):
		p.send(&wire.UseDone{Code: codeBeingTraded})
	case it.kind.useOn == nil || it.Weenie.TargetType&target.Weenie.Type == 0 || at != nil && it.Weenie.Usable == usableOnOwned:
		p.notice("%s does not work on %s.", it.name(), target.name())
		done()
	case at == nil || at == p.object:
		it.kind.useOn(p, it, target)
		done()
	default:
		p.goTo(at, func() {
			if p.owned(it.Object) != nil {
				it.kind.useOn(p, it, target)
			}
			done()
		}, done)
	}
}

func (p *player) notice(format string, args ...any) {
	p.send(&wire.TransientString{Text: fmt.Sprintf(format, args...)})
}

func (p *player) setInt(it *item, property wire.IntProperty, value int32) {
	p.send(&wire.UpdateInt{QualityHeader: wire.QualityHeader{Object: it.Object}, Property: property, Value: value})
}

// wear spends one of an item's uses. Its value falls without a message, as in ACE.
func (p *player) wear(it *item) {
	it.Weenie.Value -= it.kind.Value / uint32(it.kind.MaxStructure)
	it.Weenie.Structure--
	if it.Weenie.Structure == 0 {
		p.consume(it, 1)
	} else {
		p.setInt(it, wire.IntStructure, int32(it.Weenie.Structure))
	}
}

func eat(p *player, it *item) {
	p.changeVital(stamina, appleStamina)
	p.sendMessage(wire.ChatBroadcast, fmt.Sprintf("You eat the %s.", it.name()))
	p.consume(it, 1)
}

func heal(p *player, kit *item, target *object) {
	const points = 15
	patient := p.server.playerOf(target)
	if patient == nil || !patient.alive() || target.health().current == target.health().max {
		p.notice("%s needs no healing.", target.name())
		return
	}
	patient.changeVital(health, points)
	patient.reportHealth()
	p.sendMessage(wire.ChatBroadcast, fmt.Sprintf("You bandage %s.", target.name()))
	p.wear(kit)
}

func unlock(p *player, key *item, chest *object) {
	if chest.holds == nil || chest.Weenie.Flags&wire.DescriptionOpenable != 0 {
		p.notice("%s is not locked.", chest.name())
		return
	}
	chest.setLocked(false)
	p.sendMessage(wire.ChatBroadcast, fmt.Sprintf("You unlock the %s.", chest.name()))
	p.wear(key)
}

func moveMana(p *player, stone *item, target *object) {
	it := target.item
	switch {
	case it.kind.mana == 0:
		p.notice("%s holds no mana.", it.name())
		return
	case stone.mana == 0:
		stone.mana, stone.Weenie.IconEffects = max(1, it.mana), wire.IconMagical
		p.sendMessage(wire.ChatBroadcast, fmt.Sprintf("The stone takes %d mana from the %s, which crumbles.", stone.mana, it.name()))
		p.consume(it, 1)
	default:
		p.sendMessage(wire.ChatBroadcast, fmt.Sprintf("The stone gives its mana to the %s.", it.name()))
		it.mana, stone.mana, stone.Weenie.IconEffects = min(it.mana+stone.mana, it.kind.mana), 0, 0
	}
	p.setInt(stone, wire.IntIconEffects, int32(stone.Weenie.IconEffects))
}

func fletch(p *player, heads *item, target *object) {
	if target.name() != Shafts {
		p.notice("%s does not work on %s.", heads.name(), target.name())
		return
	}
	if !p.receiveItem(p.server.newItem(lot{Arrow, 10})) {
		p.notice("You have no room for the arrows.")
		return
	}
	p.consume(heads, 1)
	p.consume(target.item, 1)
	p.sendMessage(wire.ChatBroadcast, "You make ten arrows.")
}

// tinker asks first if the player has the option for it. As in ACE, the use then ends with the question.
func tinker(p *player, bag *item, target *object) {
	const bonus, answerTime = 20, 30 * time.Second
	it := target.item
	chance := max(10, 90-20*int(it.tinkered))
	apply := func() {
		if p.owned(bag.Object) == nil || p.owned(it.Object) == nil || p.isTrading(bag) || p.isTrading(it) {
			p.notice("You no longer have both at hand.")
			return
		}
		p.consume(bag, 1)
		if p.server.random.IntN(100) >= chance {
			p.sendMessage(wire.ChatBroadcast, fmt.Sprintf("You fail, and ruin the %s.", it.name()))
			p.consume(it, 1)
			return
		}
		it.armor, it.tinkered = it.armor+bonus, it.tinkered+1
		p.sendMessage(wire.ChatBroadcast, fmt.Sprintf("You strengthen the %s.", it.name()))
	}
	switch {
	case bag.Weenie.Structure < bag.Weenie.MaxStructure || bag.Weenie.Material != bag.kind.Material:
		p.notice("That takes a full bag of steel.")
	case !p.hasOption(wire.OptionCraftDialog):
		apply()
	case p.question != nil:
		p.notice("Answer the last question first.")
	default:
		p.questions++
		p.question = &question{p.server.now + answerTime, apply}
		p.send(&wire.ConfirmationRequest{Type: wire.ConfirmCraft, Context: p.questions, Text: fmt.Sprintf("Your chance of success is %d per cent.", chance)})
	}
}

// answerCraft reports false for an answer to another type of question.
func (p *player) answerCraft(m *wire.ConfirmationResponse) bool {
	q := p.question
	if m.Type != wire.ConfirmCraft || q == nil || m.Context != p.questions {
		return false
	}
	p.question = nil
	if m.Accepted {
		q.yes()
	} else {
		p.send(&wire.WeenieError{Code: codeDeclinedCraft})
	}
	return true
}

// salvage makes a bag of each item. Like ACE, it skips in silence what it cannot salvage.
func (p *player) salvage(m *wire.Salvage) {
	tool := p.owned(m.Tool)
	if tool == nil || tool.Weenie.Type != wire.ItemTinkeringTool {
		return
	}
	result := &wire.SalvageOperationsResult{Skill: wire.SkillSalvaging}
	materials, _ := p.server.world.Tables.Materials() // without names, the bags have none
	for _, id := range m.Items {
		it := p.owned(id)
		if it == nil || it.in == &p.character.wielded || items.CheckSalvage(&it.Weenie) != nil || p.isTrading(it) {
			continue
		}
		bag, w := p.server.newItem(lot{SteelSalvage, 1}), &it.Weenie
		bag.Weenie.Name, bag.Weenie.Material, bag.Weenie.Workmanship = materials.Name(w.Material)+" Salvage", w.Material, w.Workmanship
		bag.Weenie.Structure = uint16(2 * w.Workmanship)
		result.Yields = append(result.Yields, wire.SalvageYield{Material: w.Material, Workmanship: float64(w.Workmanship), Units: uint32(bag.Weenie.Structure)})
		p.consume(it, 1)
		p.receiveItem(bag) // the item has left room for it
	}
	p.send(result)
}

// appraise always succeeds for what the player can see.
func (p *player) appraise(id wire.ObjectID) *wire.IdentifyObjectResponse {
	m := &wire.IdentifyObjectResponse{Object: id, Success: true}
	o, it := p.server.object(id), p.reachable(id)
	if it == nil {
		it = findItem(p.server.onOffer(p), id)
	}
	switch {
	case it != nil:
		it.appraise(m)
	case o == nil:
		m.Success = false
	case o.Weenie.Type == wire.ItemCreature:
		m.Ints.Set(wire.IntLevel, 1)
		m.Creature.Health, m.Creature.MaxHealth = uint32(o.health().current), uint32(o.health().max)
		if other := p.server.playerOf(o); other != nil {
			c, a, v := &m.Creature, &other.character.attributes, &other.character.vitals
			c.Strength, c.Endurance, c.Quickness, c.Coordination, c.Focus, c.Self = a[1], a[2], a[3], a[4], a[5], a[6]
			c.Stamina, c.MaxStamina, c.Mana, c.MaxMana = uint32(v[stamina].current), uint32(v[stamina].max), uint32(v[mana].current), uint32(v[mana].max)
		}
	case o.holds != nil:
		m.Bools.Set(wire.BoolLocked, o.Weenie.Flags&wire.DescriptionOpenable == 0)
	}
	return m
}

func (it *item) appraise(m *wire.IdentifyObjectResponse) {
	k, w := it.kind, &it.Weenie
	m.Ints.Set(wire.IntValue, int32(w.Value))
	m.Ints.Set(wire.IntBurden, int32(burdenOf(it.withContents())))
	for _, e := range []wire.Entry[wire.IntProperty, int32]{
		{Key: wire.IntMaterial, Value: int32(w.Material)}, {Key: wire.IntWorkmanship, Value: int32(w.Workmanship)},
		{Key: wire.IntStructure, Value: int32(w.Structure)}, {Key: wire.IntMaxStructure, Value: int32(w.MaxStructure)},
		{Key: wire.IntArmorLevel, Value: it.armor}, {Key: wire.IntNumTimesTinkered, Value: it.tinkered},
		{Key: wire.IntItemMana, Value: it.mana}, {Key: wire.IntItemMaxMana, Value: k.mana},
		{Key: wire.IntBoostedVital, Value: k.restores}, {Key: wire.IntBoostValue, Value: k.boost},
	} {
		if e.Value != 0 {
			m.Ints.Set(e.Key, e.Value)
		}
	}
	if k.strength != 0 {
		m.Ints.Set(wire.IntWieldRequirement, int32(wire.RequiresBaseAttribute))
		m.Ints.Set(wire.IntWieldStat, int32(wire.AttributeStrength))
		m.Ints.Set(wire.IntWieldDifficulty, int32(k.strength))
	}
	if k.attuned {
		m.Ints.Set(wire.IntAttuned, 1)
	}
	if k.about != "" {
		m.Strings.Set(wire.StringLongDesc, k.about)
	}
	if it.inscription != "" {
		m.Strings.Set(wire.StringInscription, it.inscription)
		m.Strings.Set(wire.StringScribeName, it.scribe)
	}
	if it.armor != 0 {
		m.Armor = wire.ArmorProfile{Slash: 1.3, Pierce: 1, Bludgeon: 1, Cold: 0.4, Fire: 0.4, Acid: 0.6, Nether: 1, Electric: 0.3}
	}
	m.Weapon = k.weapon
}
