package client

import (
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
)

// SpellBarCount is how many spell bars there are. They are counted from 1.
const SpellBarCount = 8

// SpellBarChanged tells what is now on a bar.
type SpellBarChanged struct {
	Bar    int `help:"from 1 to 8"`
	Spells []wire.SpellID
}

// EventName implements Event.
func (SpellBarChanged) EventName() string { return "spell_bar" }

// SpellBars returns the spells on each bar. The server keeps them.
func (c *Client) SpellBars() (bars [SpellBarCount][]wire.SpellID) {
	for i, bar := range c.spellbook.bars {
		bars[i] = append([]wire.SpellID{}, bar...)
	}
	return bars
}

func (f *spellbook) addToBar(m *wire.AddSpellFavorite) {
	if m.Bar >= SpellBarCount || slices.Contains(f.bars[m.Bar], m.Spell.Spell) {
		return
	}
	bar := f.bars[m.Bar]
	f.bars[m.Bar] = slices.Insert(bar, int(min(m.Index, uint32(len(bar)))), m.Spell.Spell)
	f.publish()
}

func (f *spellbook) removeFromBar(m *wire.RemoveSpellFavorite) {
	if m.Bar < SpellBarCount {
		f.bars[m.Bar] = slices.DeleteFunc(f.bars[m.Bar], func(id wire.SpellID) bool { return id == m.Spell.Spell })
		f.publish()
	}
}

// takeOff reports whether the spell was on the bar, which is counted from 0.
func (f *spellbook) takeOff(bar int, id wire.SpellID) bool {
	if !slices.Contains(f.bars[bar], id) {
		return false
	}
	f.c.send(&wire.RemoveSpellFavorite{Spell: wire.LayeredSpell{Spell: id}, Bar: uint32(bar)})
	return true
}

func (f *spellbook) publish() {
	for i, now := range f.bars {
		if !f.c.isLive() {
			now = nil
		}
		if !slices.Equal(now, f.publishedBars[i]) {
			f.publishedBars[i] = slices.Clone(now)
			f.c.emit(SpellBarChanged{i + 1, slices.Clone(now)})
		}
	}
}

func (f *spellbook) appendPresent(events []Event) []Event {
	for i, bar := range f.publishedBars {
		if len(bar) > 0 {
			events = append(events, SpellBarChanged{i + 1, slices.Clone(bar)})
		}
	}
	return events
}

func (c *Client) requireBar(bar int) error {
	if bar < 1 || bar > SpellBarCount {
		return invalid("the spell bars go from 1 to %d, not %d", SpellBarCount, bar)
	}
	return c.requireState(Playing)
}

// AddToBar puts a spell of the spellbook on a bar, or moves it along the bar that it is on.
type AddToBar struct {
	Spell wire.SpellID
	Bar   int `api:",optional" help:"from 1 to 8"`
	Place int `api:",optional" help:"where it is to be, from 1; by default the end"`
}

func (a AddToBar) start(c *Client, r *Request) error {
	if a.Place < 0 {
		return invalid("the places on a bar go from 1, not %d", a.Place)
	}
	if err := c.requireBar(a.Bar); err != nil {
		return err
	}
	if err := c.requireKnown(a.Spell); err != nil {
		return err
	}
	c.spellbook.takeOff(a.Bar-1, a.Spell)
	index := len(c.spellbook.bars[a.Bar-1])
	if a.Place > 0 {
		index = min(index, a.Place-1)
	}
	c.send(&wire.AddSpellFavorite{Spell: wire.LayeredSpell{Spell: a.Spell}, Index: uint32(index), Bar: uint32(a.Bar - 1)})
	r.complete()
	return nil
}

// RemoveFromBar takes a spell off a bar.
type RemoveFromBar struct {
	Spell wire.SpellID
	Bar   int `api:",optional" help:"from 1 to 8"`
}

func (a RemoveFromBar) start(c *Client, r *Request) error {
	if err := c.requireBar(a.Bar); err != nil {
		return err
	}
	if !c.spellbook.takeOff(a.Bar-1, a.Spell) {
		return fmt.Errorf("%s is not on bar %d", c.spellName(a.Spell), a.Bar)
	}
	r.complete()
	return nil
}
