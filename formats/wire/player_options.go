package wire

import (
	"encoding/binary"
	"slices"
)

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

// gameplaySize finds the end of the window settings, which have no length, in the rest of a PlayerDescription. Settings
// of a form not known here must not keep a player out, so failing a walk through them it takes the first place from
// which the inventory would end the message. It returns -1 if there is none.
func gameplaySize(data []byte) int {
	c := &coder{data: data}
	skipGameplay(c)
	if c.err == nil && isInventory(data[c.at:]) {
		return c.at
	}
	for size := range data {
		if isInventory(data[size:]) {
			return size
		}
	}
	return -1
}

// isInventory reports whether data is exactly a list of contained items and one of equipped items.
func isInventory(data []byte) bool {
	for _, itemSize := range []uint64{8, 12} {
		if len(data) < 4 {
			return false
		}
		size := 4 + itemSize*uint64(binary.LittleEndian.Uint32(data))
		if size > uint64(len(data)) {
			return false
		}
		data = data[size:]
	}
	return len(data) == 0
}

func skipGameplay(c *coder) {
	c.take(4) // a version
	skipSettings(c, 0)
	c.align()
}

// skipSettings passes a bucket byte, a count and that many settings, each a key and then a value that repeats the key.
func skipSettings(c *coder, depth int) {
	var buckets, count uint8
	each(c, u8, &buckets, &count)
	for range count {
		c.take(4)
		skipSetting(c, depth)
	}
}

func skipSetting(c *coder, depth int) {
	const maxDepth = 2 // the list of windows, and a window
	var key uint32
	u32(c, &key)
	switch {
	case key == 0x1000008A: // whether a window shows
		c.take(1)
	case key == 0x10000080, key == 0x10000081, key >= 0x10000086 && key <= 0x10000089: // opacity, place and size
		c.take(4)
	case key == 0x1000007F: // a chat filter
		c.take(8)
	case key == 0x1000008D: // a title: a text of its own, or an entry of a string table
		if c.word(1)[0] == 1 {
			c.take(2 * int(c.word(1)[0]))
		} else {
			c.take(8)
		}
		c.take(6)
	case key == 0x1000008B && depth < maxDepth: // a window
		skipSettings(c, depth+1)
	case key == 0x1000008C && depth < maxDepth: // the list of windows
		var count uint32
		for u32(c, &count); count > 0 && c.err == nil; count-- {
			skipSetting(c, depth+1)
		}
	default:
		c.fail("unknown setting 0x%08X", key)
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
