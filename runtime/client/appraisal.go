package client

import (
	"fmt"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/appraisal"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

// keptAppraisals is how many of the latest appraisals a client remembers.
const keptAppraisals = 512

// Appraisal is what examining an item or a creature has shown, and the event for that.
type Appraisal struct {
	Object  wire.ObjectID
	Name    string
	Success bool            `help:"false if a creature has resisted, and shows little but its health"`
	Lines   []AppraisalLine `help:"all of it in words"`

	Level    int    `help:"of a creature, or 0"`
	Restores string `help:"health, stamina or mana, for food, a potion or a healing kit; else empty"`

	Ints    []Property[int64]   `help:"by the numbers of ACE's PropertyInt"`
	Floats  []Property[float64] `help:"by those of PropertyFloat"`
	Strings []Property[string]  `help:"by those of PropertyString"`
	Spells  []wire.SpellID      `help:"its own, without enchantments on it"`
}

// AppraisalLine is one thing that an Appraisal says.
type AppraisalLine struct {
	Label  string `help:"empty for a passage of text"`
	Value  string
	Change int `help:"1 if enchantments have made it better, -1 if worse"`
}

// Property is one of an object's values, under the server's number for it.
type Property[T any] = struct {
	Key   uint32
	Value T
}

// EventName implements Event.
func (Appraisal) EventName() string { return "appraisal" }

// Value returns the value of the first line with a label, or "".
func (a Appraisal) Value(label string) string {
	for _, line := range a.Lines {
		if line.Label == label {
			return line.Value
		}
	}
	return ""
}

func (a Appraisal) text() string {
	parts := []string{fmt.Sprintf("%v %s", a.Object, a.Name)}
	for _, line := range a.Lines {
		parts = append(parts, chat.OneLine(line.Label+" "+line.Value))
	}
	return strings.Join(parts, "; ")
}

// Appraisal returns the latest of an object, or false if it has not been examined.
func (c *Client) Appraisal(id wire.ObjectID) (Appraisal, bool) {
	kept := c.appraisals.kept
	if i := slices.IndexFunc(kept, func(a Appraisal) bool { return a.Object == id }); i >= 0 {
		return kept[i].clone(), true
	}
	return Appraisal{}, false
}

func (a Appraisal) clone() Appraisal {
	a.Lines, a.Spells = slices.Clone(a.Lines), slices.Clone(a.Spells)
	a.Ints, a.Floats, a.Strings = slices.Clone(a.Ints), slices.Clone(a.Floats), slices.Clone(a.Strings)
	return a
}

type appraisals struct {
	base
	kept []Appraisal // the oldest first
}

func (f *appraisals) reset() { f.kept = nil }

func (f *appraisals) received(message wire.Message) {
	m, is := message.(*wire.IdentifyObjectResponse)
	if !is {
		return
	}
	w := f.c.description(m.Object)
	if w == nil || isUnknown(m) {
		return
	}
	a := Appraisal{Object: m.Object, Name: nameOf(w), Success: m.Success}
	for _, line := range appraisal.Lines(m, w, f.c.appraisalContext()) {
		a.Lines = append(a.Lines, AppraisalLine{line.Label, chat.Plain(line.Value), line.Change})
	}
	level, _ := m.Ints.Get(wire.IntLevel)
	a.Level, a.Restores = int(level), appraisal.Restores(m, w)
	a.Ints = properties(m.Ints, func(v int32) int64 { return int64(v) })
	a.Floats = properties(m.Floats, func(v float64) float64 { return v })
	a.Strings = properties(m.Strings, chat.Plain)
	for _, spell := range m.Spells {
		if spell.Layer&wire.ItemEnchantmentLayer == 0 {
			a.Spells = append(a.Spells, spell.Spell)
		}
	}
	f.kept = append(slices.DeleteFunc(f.kept, func(old Appraisal) bool { return old.Object == a.Object }), a)
	f.kept = f.kept[max(0, len(f.kept)-keptAppraisals):]
	f.c.emit(a.clone())
}

// isUnknown reports whether an appraisal is of something that the server does not find.
func isUnknown(m *wire.IdentifyObjectResponse) bool { return !m.Success && m.Fields == 0 }

func properties[K ~uint32, V, T any](table wire.Table[K, V], convert func(V) T) (list []Property[T]) {
	for _, e := range table.Entries {
		list = append(list, Property[T]{uint32(e.Key), convert(e.Value)})
	}
	return list
}

// appraisalContext gives numbers in place of names for a table that the cache lacks.
func (c *Client) appraisalContext() appraisal.Context {
	tables := c.world.inner.Tables
	skills, _ := tables.Skills()
	spells, _ := tables.Spells()
	materials, _ := tables.Materials()
	titles, _ := tables.Titles()
	return appraisal.Context{
		Material: materials.Name, Title: titles.Name, ShieldSkill: c.shieldSkill(),
		Skill: func(id uint32) string {
			if skill := skills.Skill(id); skill != nil {
				return skill.Name
			}
			return ""
		},
		Spell: func(id uint32) string {
			if spell := spells.Spell(id); spell != nil {
				return spell.Name
			}
			return ""
		},
	}
}

// shieldSkill returns the most armour that the character gets from a shield.
func (c *Client) shieldSkill() int {
	for _, skill := range c.Sheet().Skills {
		switch {
		case skill.ID != uint32(wire.SkillShield):
		case skill.Training == wire.TrainingSpecialized:
			return skill.Current
		default:
			return skill.Current / 2
		}
	}
	return 0
}

// Examine appraises an item or a creature, wherever it is. It ends with an Appraisal, and waits for no other request.
type Examine struct{ Object wire.ObjectID }

func (a Examine) start(c *Client, r *Request) error {
	if err := c.requireState(Playing); err != nil {
		return err
	}
	w, err := c.findItem(a.Object)
	if err != nil {
		return err
	}
	r.onMessage = func(message wire.Message) {
		m, is := message.(*wire.IdentifyObjectResponse)
		switch {
		case !is || m.Object != a.Object:
		case isUnknown(m) || c.description(a.Object) == nil:
			r.refuse(fmt.Errorf("%s cannot be examined; it may have left", nameOf(w)))
		default:
			r.complete()
		}
	}
	c.send(&wire.IdentifyObject{Object: a.Object})
	return nil
}

// Inscribe writes on one of the player's items, or with no text erases what the player wrote. The server does not
// answer that, so the item is then examined.
type Inscribe struct {
	Item wire.ObjectID
	Text string `api:",optional"`
}

// CanInscribe reports whether an item is the player's, and takes an inscription.
func (c *Client) CanInscribe(id wire.ObjectID) bool {
	w, _, err := c.owned(id, 0)
	return err == nil && w.Flags&wire.DescriptionInscribable != 0
}

func (a Inscribe) start(c *Client, r *Request) error {
	text, err := c.outgoing(a.Text)
	if err != nil {
		return err
	}
	w, _, err := c.owned(a.Item, 0)
	if err != nil {
		return err
	}
	if !c.CanInscribe(a.Item) {
		return fmt.Errorf("%s cannot be inscribed", nameOf(w))
	}
	c.send(&wire.SetInscription{Item: a.Item, Text: text})
	r.run(Examine{a.Item}, func() {
		if now, _ := c.Appraisal(a.Item); now.Value("Inscription") != chat.Plain(text) {
			r.refuse(fmt.Errorf("the inscription of %s was not changed; only who wrote one can change it", nameOf(w)))
			return
		}
		r.complete()
	})
	return nil
}

func appraisalsAPI() []Entry {
	type one struct{ Object wire.ObjectID }
	return []Entry{
		event("An item or a creature has been examined.", Appraisal.text),
		action("examine", "Appraises an item or a creature. Once it has ended, appraisal has the answer.", Examine{}, RateRequest),
		action("inscribe", "Writes on one of the player's items, or erases what the player wrote.", Inscribe{}, RateRequest),
		query("appraisal", "The latest appraisal of an object, or nothing.", func(c *Client, a one) (*Appraisal, error) {
			return orNil(c.Appraisal(a.Object)), nil
		}),
	}
}
