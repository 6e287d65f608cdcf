package wire

import "slices"

// PlayerOptions are the settings that a client keeps on the server.
type PlayerOptions struct {
	Fields           OptionsFields
	Options          uint32 // the first word of bits; see [PlayerOptions.Has]
	Shortcuts        []Shortcut
	SpellBars        [8][]LayeredSpell
	Components       Table[uint32, uint32] // how many of each spell component to buy, by weenie class id
	SpellbookFilters SpellbookFilters
	MoreOptions      uint32          // the second word
	TimestampFormat  string          // ACE neither keeps nor sends it
	Qualities        OptionQualities // ACE neither keeps nor sends them
	Gameplay         []byte          // the retail client's window settings, which ACE hands back unread
}

// playerOptions codes all but the window settings, whose end depends on the message, and reports whether they follow.
func playerOptions(c *coder, m *PlayerOptions) (hasGameplay bool) {
	p := flagWord(c, &m.Fields)
	u32(c, &m.Options)
	optionalList(p, OptionsHasShortcuts, &m.Shortcuts, shortcut)
	bars := m.SpellBars[:1]
	switch {
	case p.has(OptionsHasFiveSpellBars, false):
		bars = m.SpellBars[:5]
	case p.has(OptionsHasSevenSpellBars, false):
		bars = m.SpellBars[:7]
	case p.has(OptionsHasEightSpellBars, slices.ContainsFunc(m.SpellBars[1:], func(b []LayeredSpell) bool { return len(b) > 0 })):
		bars = m.SpellBars[:]
	}
	for i := range bars {
		list(c, &bars[i], layeredSpell)
	}
	optionalTable(p, OptionsHasComponents, &m.Components, u32)
	optional(p, OptionsHasSpellbookFilters, &m.SpellbookFilters, u32)
	optional(p, OptionsHasMoreOptions, &m.MoreOptions, u32)
	optional(p, OptionsHasTimestampFormat, &m.TimestampFormat, text)
	if p.has(OptionsHasQualities, m.Qualities.any()) {
		optionQualities(c, &m.Qualities)
	}
	return p.has(OptionsHasGameplay, len(m.Gameplay) > 0)
}

// OptionQualities are further settings of the retail client, by keys of its own.
type OptionQualities struct {
	Fields  OptionQualitiesFields
	Ints    Table[uint32, int32]
	Bools   Table[uint32, bool]
	Floats  Table[uint32, float64]
	Strings Table[uint32, string]
}

func optionQualities(c *coder, m *OptionQualities) {
	p := flagWord(c, &m.Fields)
	optionalTable(p, OptionQualitiesHasInts, &m.Ints, u32)
	optionalTable(p, OptionQualitiesHasBools, &m.Bools, bool32)
	optionalTable(p, OptionQualitiesHasFloats, &m.Floats, f64)
	optionalTable(p, OptionQualitiesHasStrings, &m.Strings, text)
}

func (m *OptionQualities) any() bool {
	return m.Fields != 0 || len(m.Ints.Entries)+len(m.Bools.Entries)+len(m.Floats.Entries)+len(m.Strings.Entries) > 0
}

// OptionQualitiesFields says which tables of [OptionQualities] travel.
type OptionQualitiesFields uint32

// The flags of [OptionQualitiesFields].
const (
	OptionQualitiesHasInts    OptionQualitiesFields = 0x1
	OptionQualitiesHasBools   OptionQualitiesFields = 0x2
	OptionQualitiesHasFloats  OptionQualitiesFields = 0x4
	OptionQualitiesHasStrings OptionQualitiesFields = 0x8
)

// OptionsFields says which fields of [PlayerOptions] travel.
type OptionsFields uint32

// The flags of [OptionsFields].
const (
	OptionsHasShortcuts        OptionsFields = 0x1
	OptionsHasFiveSpellBars    OptionsFields = 0x4
	OptionsHasComponents       OptionsFields = 0x8
	OptionsHasSevenSpellBars   OptionsFields = 0x10
	OptionsHasSpellbookFilters OptionsFields = 0x20
	OptionsHasMoreOptions      OptionsFields = 0x40
	OptionsHasTimestampFormat  OptionsFields = 0x80
	OptionsHasQualities        OptionsFields = 0x100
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
