package client

import (
	"fmt"
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/rules/sheet"
)

// EnchantmentKind is what an Enchantment is.
type EnchantmentKind string

// The kinds of enchantment.
const (
	EnchantmentHelpful  EnchantmentKind = "helpful"
	EnchantmentHarmful  EnchantmentKind = "harmful"
	EnchantmentVitae    EnchantmentKind = "vitae"
	EnchantmentCooldown EnchantmentKind = "cooldown"
)

// Enchantment is a spell at work on the player, the penalty for dying or an item's cooldown, at one moment.
type Enchantment struct {
	Spell     wire.SpellID `help:"for a cooldown, 32768 plus the number that its items share"`
	Layer     int          `help:"tells castings of one spell apart"`
	Name      string
	Kind      EnchantmentKind `help:"helpful, harmful, vitae or cooldown"`
	Category  int             `help:"of each category only the most powerful counts"`
	Power     int
	Surpassed bool `help:"another of its category counts in its place"`
	Permanent bool `help:"it lasts until it is taken away, as the spell of a worn item does"`
	Duration  time.Duration
	Left      time.Duration `help:"it stays at 0 for the few seconds until the server ends it"`
	Caster    wire.ObjectID `help:"a creature or an item"`

	StatType  wire.EnchantmentFlags `help:"the game's mask of what it changes, and how"`
	StatKey   uint32
	StatValue float32 `help:"a factor, or what is added"`
	Icon      Icon    `api:"-"`
}

// EnchantmentAdded tells of an enchantment that has begun or has been renewed.
type EnchantmentAdded struct{ Enchantment }

// EnchantmentRemoved tells of an enchantment that has ended.
type EnchantmentRemoved struct{ Enchantment }

// EventName implements Event.
func (EnchantmentAdded) EventName() string { return "enchantment_added" }

// EventName implements Event.
func (EnchantmentRemoved) EventName() string { return "enchantment_removed" }

func (e Enchantment) text() string {
	if e.Left == 0 {
		return e.Name
	}
	return fmt.Sprintf("%s, %v left", e.Name, e.Left.Round(time.Second))
}

// Enchantments returns all that are on the player, the oldest first.
func (c *Client) Enchantments() []Enchantment {
	list := c.character.sheet.Enchantments
	all := make([]Enchantment, len(list))
	for i := range list {
		all[i] = c.describeEnchantment(list, i)
	}
	return all
}

// Cooldown returns how long an item cannot be used again, or 0.
func (c *Client) Cooldown(item wire.ObjectID) time.Duration {
	o := c.table.Get(item)
	if o == nil || o.Weenie.Cooldown == 0 {
		return 0
	}
	for _, e := range c.character.sheet.Enchantments {
		if shared, is := e.Cooldown(); is && shared == o.Weenie.Cooldown {
			return e.Left(c.sessionTime())
		}
	}
	return 0
}

func (c *Client) describeEnchantment(list sheet.Enchantments, index int) Enchantment {
	e := &list[index]
	d := Enchantment{
		Spell: e.ID.Spell, Layer: int(e.ID.Layer), Name: c.spellName(e.ID.Spell), Kind: EnchantmentHarmful,
		Category: int(e.Category), Power: int(e.Power), Surpassed: list.IsSurpassed(index), Permanent: e.IsPermanent(),
		Duration: e.Length(), Left: e.Left(c.sessionTime()), Caster: e.Caster, StatType: e.Flags, StatKey: e.Key, StatValue: e.Value,
		Icon: Icon{Kind: IconSpell, ID: uint32(e.ID.Spell)},
	}
	_, isCooldown := e.Cooldown()
	switch {
	case e.IsVitae():
		d.Kind, d.Name = EnchantmentVitae, "Vitae"
	case isCooldown:
		d.Kind, d.Name = EnchantmentCooldown, "Cooldown"
		if item := c.table.Get(e.Caster); item != nil && !item.IsCreature() {
			d.Name = "Cooldown of " + chat.OneLine(item.Name())
		}
	case e.Flags&wire.EnchantBeneficial != 0:
		d.Kind = EnchantmentHelpful
	}
	return d
}

// spellName also names a spell that the cache lacks.
func (c *Client) spellName(id wire.SpellID) string {
	spells, _ := c.world.inner.Tables.Spells()
	if spell := spells.Spell(uint32(id)); spell != nil {
		return chat.OneLine(spell.Name)
	}
	return fmt.Sprintf("Spell %d", id)
}

func (ch *character) publishEnchantments() {
	var now sheet.Enchantments
	if ch.c.isLive() {
		now = ch.sheet.Enchantments
	}
	before := ch.publishedEnchantments
	if slices.Equal(now, before) {
		return
	}
	ch.publishedEnchantments = slices.Clone(now)
	for i, old := range before {
		if !slices.ContainsFunc(now, func(e sheet.Enchantment) bool { return e.ID == old.ID }) {
			ended := ch.c.describeEnchantment(before, i)
			ended.Left = 0
			ch.c.emit(EnchantmentRemoved{ended})
		}
	}
	for i, e := range now {
		if !slices.Contains(before, e) {
			ch.c.emit(EnchantmentAdded{ch.c.describeEnchantment(now, i)})
		}
	}
}

// noteExpiry tells the player of enchantments that run out, for which a server has no words.
func (ch *character) noteExpiry(message wire.Message) {
	var ids []wire.LayeredSpell
	switch m := message.(type) {
	case *wire.RemoveEnchantment:
		ids = append(ids, m.ID)
	case *wire.RemoveEnchantments:
		ids = m.IDs
	default:
		return
	}
	for _, e := range ch.sheet.Enchantments {
		_, isCooldown := e.Cooldown()
		switch {
		case isCooldown || !slices.Contains(ids, e.ID):
		case e.IsVitae():
			ch.c.notice("You have worked off your vitae.")
		default:
			ch.c.notice("%s has run out.", ch.c.spellName(e.ID.Spell))
		}
	}
}

func enchantmentsAPI() []Entry {
	type one struct{ Item wire.ObjectID }
	return []Entry{
		event("An enchantment, vitae or a cooldown has begun or has been renewed.", EnchantmentAdded.text),
		event("An enchantment, vitae or a cooldown has ended.", EnchantmentRemoved.text),
		getter("enchantments", "All that are on the player, with vitae and cooldowns, the oldest first.", (*Client).Enchantments),
		query("cooldown", "Seconds until an item can be used again, or 0.", func(c *Client, a one) (time.Duration, error) { return c.Cooldown(a.Item), nil }),
	}
}
