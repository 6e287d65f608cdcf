package practice

import (
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
)

// spellbook is the spells that a character knows, and those that are on it.
type spellbook struct {
	spells       []wire.SpellID
	enchantments []enchantment
}

type enchantment struct {
	wire.Enchantment
	began time.Duration
}

// spell returns nil for one that the cache lacks.
func (s *Server) spell(id wire.SpellID) *cache.Spell {
	spells, _ := s.world.Tables.Spells() // a missing table has none
	return spells.Spell(uint32(id))
}

func (b *spellbook) describeSpells(d *wire.PlayerDescription, now time.Duration) {
	const knownForGood = 2
	for _, id := range b.spells {
		d.Spells.Buckets = d.Skills.Buckets
		d.Spells.Set(uint32(id), knownForGood)
	}
	for _, e := range b.enchantments {
		e.Start = (e.began - now).Seconds()
		d.Enchantments.Additive = append(d.Enchantments.Additive, e.Enchantment)
	}
}

// learn reports whether the spell was new.
func (p *player) learn(id wire.SpellID) bool {
	ch, spell := p.character, p.server.spell(id)
	if spell == nil || slices.Contains(ch.spells, id) {
		return false
	}
	ch.spells = append(ch.spells, id)
	p.send(&wire.SpellLearned{Spell: wire.LayeredSpell{Spell: id}})
	p.sendMessage(wire.ChatBroadcast, "You learn "+spell.Name+".")
	return true
}

func readScroll(p *player, scroll *item) {
	if p.learn(scroll.Weenie.Spell) {
		p.consume(scroll, 1)
	} else {
		p.notice("You already know that spell.")
	}
}

// handleSpellbook reports whether the message was about the spellbook, the bars or the desired components.
func (p *player) handleSpellbook(message wire.Message) bool {
	const mostDesired = 5000
	ch, options := p.character, &p.character.options
	components, _ := p.server.world.Tables.Components() // a missing table has none
	switch m := message.(type) {
	case *wire.ForgetSpell:
		if i := slices.Index(ch.spells, m.Spell.Spell); i >= 0 {
			ch.spells = slices.Delete(ch.spells, i, i+1)
			p.send(&wire.SpellForgotten{Spell: m.Spell})
		}
	case *wire.AddSpellFavorite:
		spell := wire.LayeredSpell{Spell: m.Spell.Spell}
		if inRange(options.SpellBars[:], m.Bar) && slices.Contains(ch.spells, spell.Spell) && !slices.Contains(options.SpellBars[m.Bar], spell) {
			bar := &options.SpellBars[m.Bar]
			*bar = slices.Insert(*bar, int(min(m.Index, uint32(len(*bar)))), spell)
		}
	case *wire.RemoveSpellFavorite:
		if inRange(options.SpellBars[:], m.Bar) {
			options.SpellBars[m.Bar] = slices.DeleteFunc(options.SpellBars[m.Bar], func(s wire.LayeredSpell) bool { return s.Spell == m.Spell.Spell })
		}
	case *wire.SetSpellbookFilters:
		options.SpellbookFilters = m.Filters
	case *wire.SetDesiredComponentLevel:
		if components.OfClass(m.Class) != 0 {
			options.Components.Set(m.Class, min(m.Amount, mostDesired))
		}
	default:
		return false
	}
	return true
}

// enchant replaces an earlier casting of the same spell, and keeps the others of its category.
func (p *player) enchant(e wire.Enchantment) {
	ch := p.character
	ch.enchantments = slices.DeleteFunc(ch.enchantments, func(old enchantment) bool { return old.ID == e.ID })
	ch.enchantments = append(ch.enchantments, enchantment{e, p.server.now})
	p.send(&wire.UpdateEnchantment{Enchantment: e})
	p.server.recalculate(ch)
}

// expireEnchantments runs at each heartbeat, as in ACE.
func (p *player) expireEnchantments() {
	ch, before := p.character, len(p.character.enchantments)
	ch.enchantments = slices.DeleteFunc(ch.enchantments, func(e enchantment) bool {
		over := p.server.now >= e.began+seconds(e.Duration)
		if over {
			p.send(&wire.RemoveEnchantment{ID: e.ID})
		}
		return over
	})
	if len(ch.enchantments) != before {
		p.server.recalculate(ch)
	}
}
