package wire

import "slices"

// PlayerOptions are the settings that a client keeps on the server.
type PlayerOptions struct {
	Fields           OptionsFields
	Options          uint32 // ACE's CharacterOptions1
	Shortcuts        []Shortcut
	SpellBars        [8][]LayeredSpell
	Components       Table[uint32, uint32] // how many of each spell component to buy
	SpellbookFilters uint32
	MoreOptions      uint32 // ACE's CharacterOptions2
	Gameplay         []byte // the retail client's window settings, which ACE hands back unread
}

func playerOptions(c *coder, m *PlayerOptions) {
	p := flagWord(c, &m.Fields)
	u32(c, &m.Options)
	optionalList(p, OptionsHasShortcuts, &m.Shortcuts, shortcut)
	bars := m.SpellBars[:1]
	if p.has(OptionsHasEightSpellBars, slices.ContainsFunc(m.SpellBars[1:], func(b []LayeredSpell) bool { return len(b) > 0 })) {
		bars = m.SpellBars[:]
	}
	for i := range bars {
		list(c, &bars[i], layeredSpell)
	}
	optionalTable(p, OptionsHasComponents, &m.Components, u32)
	optional(p, OptionsHasSpellbookFilters, &m.SpellbookFilters, u32)
	optional(p, OptionsHasMoreOptions, &m.MoreOptions, u32)
	if p.has(OptionsHasGameplay, len(m.Gameplay) > 0) {
		if c.writing {
			c.rest(&m.Gameplay)
		} else {
			m.Gameplay = slices.Clone(c.take(gameplaySize(c.data[c.at:])))
		}
	}
}

// OptionsFields says which fields of [PlayerOptions] travel.
type OptionsFields uint32

// The flags of [OptionsFields].
const (
	OptionsHasShortcuts        OptionsFields = 0x1
	OptionsHasComponents       OptionsFields = 0x8
	OptionsHasSpellbookFilters OptionsFields = 0x20
	OptionsHasMoreOptions      OptionsFields = 0x40
	OptionsHasGameplay         OptionsFields = 0x200
	OptionsHasEightSpellBars   OptionsFields = 0x400
)

// Shortcut is an entry of the shortcut bar.
type Shortcut struct {
	Index  uint32
	Object ObjectID
	Spell  LayeredSpell
}

func shortcut(c *coder, m *Shortcut) {
	u32(c, &m.Index)
	u32(c, &m.Object)
	layeredSpell(c, &m.Spell)
}
