package practice

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/demo/demoids"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/rules/magic"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

// ACE's figures for casting.
const (
	gestureSpeed = 2
	recoilTime   = time.Second
	recallDelay  = 2 * time.Second
	fizzleMana   = 5

	codeNoTarget wire.ErrorCode  = 0x42C
	scriptFizzle wire.ScriptType = 0x51
)

// cast is one spell on its way, from the request to the recoil.
type cast struct {
	caster *player
	id     wire.SpellID
	*cache.Spell
	target  *object
	wand    *item // whose own spell it is, or nil
	fizzles bool
}

// handleCasts reports whether the message asked for a cast.
func (p *player) handleCasts(message wire.Message) bool {
	switch m := message.(type) {
	case *wire.CastTargetedSpell:
		p.requestCast(m.Spell.Spell, m.Target, nil)
	case *wire.CastUntargetedSpell:
		p.requestCast(m.Spell.Spell, p.Object, nil)
	case *wire.UseWithTarget:
		wand := p.character.wieldedIn(wire.SlotHeld)
		if wand == nil || wand.Object != m.Object || wand.Weenie.Spell == 0 {
			return false
		}
		p.requestCast(wand.Weenie.Spell, m.Target, wand)
	default:
		return false
	}
	return true
}

// requestCast starts a cast, which gets one UseDone. Outside magic mode that has no error, and nothing happens.
func (p *player) requestCast(id wire.SpellID, targetID wire.ObjectID, wand *item) {
	c := &cast{caster: p, id: id, Spell: p.server.spell(id), target: p.server.object(targetID), wand: wand}
	if own := p.owned(targetID); own != nil {
		c.target = own.object
	}
	switch {
	case p.mode != wire.ModeMagic:
		p.send(&wire.UseDone{})
	case p.busy() || p.hidden || p.casting.pending():
		p.send(&wire.UseDone{Code: wire.CodeTooBusy})
	case c.Spell == nil || wand == nil && !slices.Contains(p.character.spells, id):
		p.send(&wire.UseDone{Code: magic.CodeUnknownSpell})
	case c.target == nil:
		p.send(&wire.UseDone{Code: codeNoTarget})
	case c.isRemote():
		p.casting = p.server.after(p.orderTurn(c.target), c.begin)
	default:
		c.begin()
	}
}

func (c *cast) isRemote() bool {
	return c.target != c.caster.object && c.caster.owned(c.target.Object) == nil
}

func (c *cast) suitsTarget() bool {
	switch {
	case magic.IsOnSelf(c.Spell):
		return c.target == c.caster.object
	case c.Flags&cache.SpellBeneficial == 0:
		return c.target.monster.alive()
	case c.caster.server.playerOf(c.target) != nil:
		return true
	}
	return c.target.item != nil && c.target.Weenie.Type&magic.TargetTypes(c.Spell) != 0
}

// components returns a stack for each that the cast needs, and whether the caster has them all.
func (c *cast) components() (stacks []*item, complete bool) {
	if c.wand != nil {
		return nil, true
	}
	table, _ := c.caster.server.world.Tables.Components() // a missing table has none
	carried := c.caster.character.all()
	for _, id := range magic.Formula(c.Spell, c.caster.client.account.name) {
		i := slices.IndexFunc(carried, func(it *item) bool { return table.OfClass(it.Weenie.Class) == id })
		if i < 0 {
			return nil, false
		}
		stacks = append(stacks, carried[i])
	}
	return stacks, true
}

func (c *cast) begin() {
	p := c.caster
	skill, available := p.character.levels.Skill(magic.SchoolOf(c.Spell).Skill), p.character.vitals[mana].current
	if c.wand != nil {
		available = int(c.wand.mana)
	}
	_, complete := c.components()
	c.fizzles = c.wand == nil && p.server.random.Float64() >= magic.Chance(c.Spell, skill.Current)
	switch {
	case !complete:
		p.send(&wire.UseDone{Code: magic.CodeNoComponents})
	case !c.suitsTarget():
		p.notice("%s cannot be cast on %s.", c.Name, c.target.name())
		p.send(&wire.UseDone{})
	case c.isRemote() && physics.Toward(p.at(), c.target.at()).Vec2().Len() > magic.Range(c.Spell, skill.Start+skill.Ranks):
		p.send(&wire.UseDone{Code: magic.CodeOutOfRange})
	case c.manaCost() > available:
		p.send(&wire.UseDone{Code: magic.CodeNoMana})
	default:
		c.gesture(c.speak())
	}
}

func (c *cast) manaCost() int {
	if c.fizzles {
		return fizzleMana
	}
	return int(c.BaseMana)
}

// speak says the components' words, and returns their gestures.
func (c *cast) speak() (gestures []motion.Command) {
	p, words := c.caster, ""
	table, _ := p.server.world.Tables.Components() // a missing table has none
	for _, id := range c.Formula {
		if component := table.Component(id); component != nil {
			words += " " + component.Words
			gestures = append(gestures, motion.Command(component.Gesture))
		}
	}
	if c.wand == nil {
		p.broadcastNearby(&wire.HearSpeech{Text: strings.Join(strings.Fields(words), " "), SenderName: p.name(), Sender: p.Object, Type: wire.ChatSpellcasting})
	}
	return slices.DeleteFunc(gestures, func(g motion.Command) bool { return short(g) == 0 })
}

func (c *cast) gesture(left []motion.Command) {
	const gestureTime = 600 * time.Millisecond
	p := c.caster
	if len(left) == 0 {
		c.release()
		return
	}
	m := stateMotion(p.stance, left[0])
	m.State.ForwardSpeed = gestureSpeed
	p.setMotion(m, false)
	p.casting = p.server.after(gestureTime, func() { c.gesture(left[1:]) })
}

func (c *cast) release() {
	p := c.caster
	p.casting = p.server.after(recoilTime, func() { p.send(&wire.UseDone{}) })
	if p.busy() {
		return
	}
	c.pay()
	switch {
	case c.fizzles || p.mode != wire.ModeMagic:
		p.send(&wire.WeenieError{Code: magic.CodeFizzled})
		p.broadcast(&wire.PlayEffect{Object: p.Object, Type: scriptFizzle, Intensity: 0.5})
	case c.target.deleted:
		p.send(&wire.WeenieError{Code: codeNoTarget})
	case c.Type == magic.TypeProjectile:
		p.launchBolt(c.Name, c.target, c.hit)
	case !c.isResisted():
		c.work()
	}
	p.setMotion(stateMotion(p.stance, motion.Ready), false)
}

func (c *cast) pay() {
	p := c.caster
	if c.wand != nil {
		c.wand.mana -= int32(c.manaCost())
		return
	}
	p.changeVital(mana, -c.manaCost())
	stacks, _ := c.components()
	for _, stack := range stacks {
		if stack.in != nil && p.server.random.Float32() < c.ComponentLoss {
			p.consume(stack, 1)
		}
	}
}

func (c *cast) isResisted() bool {
	b := c.target.monster
	if !b.alive() {
		return false
	}
	b.aggro(c.caster, false)
	resisted := c.caster.server.random.IntN(5) == 0
	if resisted {
		c.caster.sendMessage(wire.ChatMagic, b.name()+" resists your spell")
	}
	return resisted
}

func (c *cast) hit() {
	b := c.target.monster
	if !b.alive() || c.isResisted() {
		return
	}
	damage := magic.Level(c.Spell) * (8 + b.server.random.IntN(8))
	if b.wound(c.caster, damage) {
		c.caster.sendMessage(wire.ChatMagic, fmt.Sprintf("%s burns %s for %d points.", c.Name, b.name(), damage))
	}
}

// work has the effect of any spell but a projectile. Only on a player does that change anything.
func (c *cast) work() {
	p, patient := c.caster, c.caster.server.playerOf(c.target)
	p.sendMessage(wire.ChatMagic, fmt.Sprintf("You cast %s on %s.", c.Name, c.target.name()))
	if c.TargetEffect != 0 {
		c.target.broadcast(&wire.PlayEffect{Object: c.target.Object, Type: wire.ScriptType(c.TargetEffect), Intensity: 1})
	}
	switch {
	case patient == nil || !patient.alive() || magic.ReachesEquipment(c.Spell):
	case c.Type == magic.TypeRecall:
		p.schedule(recallDelay, func() {
			if !p.busy() {
				p.teleport(p.character.home)
			}
		})
	case c.Type == magic.TypeBoost:
		patient.changeVital(health, 10+p.server.random.IntN(11))
		patient.reportHealth()
	case c.Type == magic.TypeEnchantment:
		patient.enchant(c.enchantment())
	}
}

// enchantment has what the demo's spells say that they do, which no dat holds.
func (c *cast) enchantment() wire.Enchantment {
	e := wire.Enchantment{
		ID: wire.LayeredSpell{Spell: c.id, Layer: 1}, Category: uint16(c.Category), Power: c.Power, Duration: c.Duration, Caster: c.caster.Object,
		Flags: wire.EnchantBeneficial | wire.EnchantAdditive | wire.EnchantSingleStat,
	}
	switch c.id {
	case demoids.SpellStrengthOther, demoids.SpellStrengthSelf, demoids.SpellStrengthSelf2:
		e.Flags |= wire.EnchantAttribute
		e.Key, e.Value = uint32(wire.AttributeStrength), float32(10*magic.Level(c.Spell))
	case demoids.SpellRunSelf:
		e.Flags |= wire.EnchantSkill
		e.Key, e.Value = uint32(wire.SkillRun), 40
	default:
		e.Flags |= wire.EnchantBodyArmor
		e.Value = 20
	}
	return e
}
