package client

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/rules/magic"
)

// SpellTarget is what a spell is cast on.
type SpellTarget string

// The targets.
const (
	TargetSelf     SpellTarget = "self"
	TargetCreature SpellTarget = "creature" // a player too
	TargetObject   SpellTarget = "object"   // an item, a portal or a lifestone
	TargetNone     SpellTarget = "none"
)

// Spell is one of the game's spells. Of one that the cache lacks, only the id and a name made of that are known.
type Spell struct {
	ID          wire.SpellID
	Name        string
	Description string
	School      string `help:"war, life, item, creature or void"`
	Kind        string `help:"enchantment, projectile, boost, transfer, portal, dispel or other; a boost changes a vital at once"`
	Level       int    `help:"from 1 to 8"`
	Mana        int    `help:"its cost before Mana Conversion"`
	Difficulty  int
	Duration    time.Duration `help:"of its enchantment"`
	Category    int           `help:"of its enchantment; only the most powerful of each counts"`
	Target      SpellTarget   `help:"self, creature, object or none"`
	Helpful     bool
	Known       bool `help:"it is in the spellbook"`
	Icon        Icon `api:"-"`
}

// SpellLearned tells of a spell that has come into the spellbook. It does not come on entering the world.
type SpellLearned struct{ Spell }

// SpellForgotten tells of a spell that has left the spellbook.
type SpellForgotten struct{ Spell }

// EventName implements Event.
func (SpellLearned) EventName() string { return "spell_learned" }

// EventName implements Event.
func (SpellForgotten) EventName() string { return "spell_forgotten" }

func (s Spell) text() string { return fmt.Sprintf("%d %s", s.ID, s.Name) }

// SpellSearch chooses spells of the spellbook. The zero value chooses all.
type SpellSearch struct {
	Text     string `api:",optional" help:"words that the name or the description must all contain, in any letter case"`
	School   string `api:",option" help:"war, life, item, creature or void"`
	Level    int    `api:",option"`
	Filtered bool   `api:",option" help:"leave out what the spellbook's filter hides"`
}

// Spells returns those of the spellbook that match, by name.
func (c *Client) Spells(s SpellSearch) []Spell {
	words, found := strings.Fields(strings.ToLower(s.Text)), []Spell{}
	for _, entry := range c.spellbook.sorted() {
		switch {
		case s.School != "" && !strings.EqualFold(s.School, entry.School):
		case s.Level != 0 && s.Level != entry.Level:
		case s.Filtered && !isShown(entry.Spell, c.spellbook.filter):
		case slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(entry.searched, word) }):
		default:
			found = append(found, entry.Spell)
		}
	}
	return found
}

// SchoolFilter returns the flag of the spellbook's filter for a Spell's School, or 0.
func SchoolFilter(school string) wire.SpellbookFilters {
	switch school {
	case "creature":
		return wire.SpellbookCreature
	case "item":
		return wire.SpellbookItem
	case "life":
		return wire.SpellbookLife
	case "war":
		return wire.SpellbookWar
	case "void":
		return wire.SpellbookVoid
	}
	return 0
}

// LevelFilter returns the flag of the spellbook's filter for a Spell's Level, or 0.
func LevelFilter(level int) wire.SpellbookFilters {
	if level < 1 || level > 9 {
		return 0
	}
	return wire.SpellbookLevel1 << (level - 1)
}

// isShown takes a filter of 0, which some servers give a new character, for one that hides nothing.
func isShown(s Spell, filter wire.SpellbookFilters) bool {
	needed := SchoolFilter(s.School) | LevelFilter(s.Level)
	return filter == 0 || filter&needed == needed
}

// Spell returns any of the game's spells, or false.
func (c *Client) Spell(id wire.SpellID) (Spell, bool) {
	about, _ := c.findSpell(id)
	s := Spell{ID: id, Name: c.spellName(id), Target: TargetNone, Known: c.spellbook.known[id], Icon: Icon{Kind: IconSpell, ID: uint32(id)}}
	if about == nil {
		return s, s.Known
	}
	s.Description, s.School, s.Level = chat.Plain(about.Description), magic.SchoolOf(about).Name, magic.Level(about)
	s.Mana, s.Difficulty, s.Category = int(about.BaseMana), int(about.Power), int(about.Category)
	s.Kind, s.Target, s.Helpful = magic.Kind(about), targetOf(about), about.Flags&cache.SpellBeneficial != 0
	if about.Duration > 0 {
		s.Duration = time.Duration(min(about.Duration, math.MaxInt32) * float64(time.Second))
	}
	return s, true
}

func targetOf(spell *cache.Spell) SpellTarget {
	switch types := magic.TargetTypes(spell); {
	case magic.IsOnSelf(spell):
		return TargetSelf
	case types == 0:
		return TargetNone
	case types&wire.ItemCreature != 0:
		return TargetCreature
	}
	return TargetObject
}

// findSpell returns a spell as the cache has it.
func (c *Client) findSpell(id wire.SpellID) (*cache.Spell, error) {
	spells, err := c.world.inner.Tables.Spells()
	if err != nil {
		return nil, err
	}
	spell := spells.Spell(uint32(id))
	if spell == nil {
		return nil, invalid("the cache has no spell %d; if the server has, bake the cache from that server's dats", id)
	}
	return spell, nil
}

func (c *Client) requireKnown(id wire.SpellID) error {
	if !c.spellbook.known[id] {
		return fmt.Errorf("you do not know %s; learn it from a scroll", c.spellName(id))
	}
	return nil
}

// spellbook is the spells that the player knows, and what it has the server keep about them.
type spellbook struct {
	base
	known   map[wire.SpellID]bool
	listed  []listedSpell // nil until it is asked for, and after each change
	filter  wire.SpellbookFilters
	bars    [SpellBarCount][]wire.SpellID
	desired map[uint32]int // by the class of a component

	publishedBars [SpellBarCount][]wire.SpellID
}

type listedSpell struct {
	Spell
	searched string // in lower case
}

func (f *spellbook) reset() {
	*f = spellbook{base: f.base, known: map[wire.SpellID]bool{}, desired: map[uint32]int{}, publishedBars: f.publishedBars}
}

func (f *spellbook) sorted() []listedSpell {
	if f.listed != nil {
		return f.listed
	}
	for id := range maps.Keys(f.known) {
		s, _ := f.c.Spell(id)
		f.listed = append(f.listed, listedSpell{s, strings.ToLower(s.Name + " " + s.Description)})
	}
	slices.SortFunc(f.listed, func(a, b listedSpell) int { return cmp.Or(strings.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID)) })
	return f.listed
}

func (f *spellbook) received(message wire.Message) {
	switch m := message.(type) {
	case *wire.PlayerDescription:
		f.describe(m)
		f.publish()
	case *wire.SpellLearned:
		f.setKnown(m.Spell.Spell, true)
	case *wire.SpellForgotten:
		f.setKnown(m.Spell.Spell, false)
	}
}

func (f *spellbook) describe(m *wire.PlayerDescription) {
	f.reset()
	for _, entry := range m.Spells.Entries {
		if entry.Key <= math.MaxUint16 {
			f.known[wire.SpellID(entry.Key)] = true
		}
	}
	for bar, spells := range m.Options.SpellBars {
		for _, s := range spells {
			f.bars[bar] = append(f.bars[bar], s.Spell)
		}
	}
	for _, entry := range m.Options.Components.Entries {
		f.desired[entry.Key] = int(entry.Value)
	}
	f.filter = m.Options.SpellbookFilters
}

func (f *spellbook) setKnown(id wire.SpellID, known bool) {
	if f.known[id] == known {
		return
	}
	f.known[id], f.listed = true, nil
	if !known {
		delete(f.known, id)
	}
	s, _ := f.c.Spell(id)
	if known {
		f.c.emit(SpellLearned{s})
	} else {
		f.c.emit(SpellForgotten{s})
	}
}

// sent keeps what the server stores without an answer.
func (f *spellbook) sent(message wire.Message) {
	switch m := message.(type) {
	case *wire.AddSpellFavorite:
		f.addToBar(m)
	case *wire.RemoveSpellFavorite:
		f.removeFromBar(m)
	case *wire.SetSpellbookFilters:
		f.filter = m.Filters
	case *wire.SetDesiredComponentLevel:
		f.desired[m.Class] = int(m.Amount)
	}
}

// ForgetSpell takes a spell out of the spellbook, and off the bars, for good.
type ForgetSpell struct{ Spell wire.SpellID }

func (a ForgetSpell) start(c *Client, r *Request) error {
	if err := c.requireState(Playing); err != nil {
		return err
	}
	if err := c.requireKnown(a.Spell); err != nil {
		return err
	}
	r.onMessage = func(wire.Message) {
		if c.spellbook.known[a.Spell] {
			return
		}
		for bar := range SpellBarCount {
			c.spellbook.takeOff(bar, a.Spell)
		}
		r.complete()
	}
	c.send(&wire.ForgetSpell{Spell: wire.LayeredSpell{Spell: a.Spell}})
	return nil
}

// SpellFilter returns the schools and levels that the spellbook shows. The server keeps them.
func (c *Client) SpellFilter() wire.SpellbookFilters { return c.spellbook.filter }

// SetSpellFilter chooses the schools and levels that the spellbook shows.
type SetSpellFilter struct {
	Filter wire.SpellbookFilters `help:"the sum of 1 creature, 2 item, 4 life, 8 war, 8192 void, and 16 for level 1, 32 for level 2 and so on"`
}

func (a SetSpellFilter) start(c *Client, r *Request) error {
	if a.Filter&^wire.SpellbookAll != 0 {
		return invalid("a filter goes up to %d, not %d", wire.SpellbookAll, a.Filter)
	}
	if err := c.requireState(Playing); err != nil {
		return err
	}
	c.send(&wire.SetSpellbookFilters{Filters: a.Filter})
	r.complete()
	return nil
}

func spellbookAPI() []Entry {
	type one struct{ Spell wire.SpellID }
	return []Entry{
		event("A spell has come into the spellbook. It does not come on entering the world.", SpellLearned.text),
		event("A spell has left the spellbook.", SpellForgotten.text),
		event[SpellBarChanged]("A spell bar has changed. Each that has spells comes on entering the world.", nil),
		action("forget_spell", "Takes a spell out of the spellbook for good.", ForgetSpell{}, RateRequest),
		action("set_spell_filter", "Chooses the schools and levels that the spellbook shows.", SetSpellFilter{}, RateRequest),
		action("add_to_bar", "Puts a spell on a bar, or moves it there.", AddToBar{Bar: 1}, RateRequest),
		action("remove_from_bar", "Takes a spell off a bar.", RemoveFromBar{Bar: 1}, RateRequest),
		query("spells", "Searches the spellbook, and sorts by name.", func(c *Client, s SpellSearch) ([]Spell, error) { return c.Spells(s), nil }),
		query("spell", "Any of the game's spells, or nothing.", func(c *Client, a one) (*Spell, error) { return orNil(c.Spell(a.Spell)), nil }),
		getter("spell_bars", "The ids of the spells on each of the eight bars.", (*Client).SpellBars),
		getter("spell_filter", "The schools and levels that the spellbook shows.", (*Client).SpellFilter),
	}
}
