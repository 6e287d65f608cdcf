package client

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/rules/items"
	"github.com/derethkit/derethkit/runtime/internal/rules/magic"
)

// Component is something that spells are cast with.
type Component struct {
	ID      uint32
	Name    string
	Class   uint32 `help:"of its items"`
	Carried int
	Desired int  `help:"how many fill_components stocks up to"`
	Icon    Icon `api:"-"`
}

// Components returns all of the game's components, in the order of their ids.
func (c *Client) Components() []Component {
	table, _ := c.world.inner.Tables.Components() // without it there are none, and a Cast says why
	if table == nil {
		return nil
	}
	carried, all := c.countByClass(), make([]Component, len(table.Components))
	for i, pair := range table.Components {
		all[i] = c.describeComponent(pair.Key, carried)
	}
	return all
}

func (c *Client) countByClass() map[uint32]int {
	counts := map[uint32]int{}
	for _, id := range c.inventory.places.Owned() {
		if w := c.description(id); w != nil && w.Class != 0 {
			counts[w.Class] += items.Stack(w)
		}
	}
	return counts
}

func (c *Client) describeComponent(id uint32, carried map[uint32]int) Component {
	table, _ := c.world.inner.Tables.Components()
	d := Component{ID: id, Name: fmt.Sprintf("Component %d", id), Icon: Icon{Kind: IconComponent, ID: id}}
	if about := table.Component(id); about != nil {
		d.Name, d.Class, d.Carried, d.Desired = chat.OneLine(about.Name), about.Class, carried[about.Class], c.spellbook.desired[about.Class]
	}
	return d
}

// SpellNeeds is what casting a spell would take now. Only the server decides, so Cast tries whatever is Missing.
type SpellNeeds struct {
	Formula    []uint32    `help:"the ids of its components for this account, without a focus"`
	Focus      bool        `help:"a focus or an infusion shortens the formula"`
	Components []Component `help:"what a cast takes now, with one entry for each that it needs"`
	Chance     float64     `help:"of not fizzling, from 0 to 1"`
	Range      float32     `help:"in metres"`
	Missing    []string    `help:"what the player lacks, in words"`
}

// SpellNeeds returns what casting a spell would take now.
func (c *Client) SpellNeeds(id wire.SpellID) (SpellNeeds, error) {
	spell, err := c.findSpell(id)
	if err != nil {
		return SpellNeeds{}, err
	}
	sheet, school := c.character.sheet, magic.SchoolOf(spell)
	skill := sheet.Skill(school.Skill)
	n := SpellNeeds{
		Formula: magic.Formula(spell, c.connection.account), Focus: c.hasFocus(school),
		Chance: magic.Chance(spell, skill.Current), Range: magic.Range(spell, skill.Start+skill.Ranks), Components: c.componentsFor(spell),
	}
	if _, found := c.weaponFor(wire.ModeMagic); !found {
		n.Missing = append(n.Missing, "a wand, an orb or a staff")
	}
	if n.Chance == 0 {
		n.Missing = append(n.Missing, "skill in "+school.Name+" magic")
	}
	if sheet.Vitals.Mana.Current < int(spell.BaseMana) {
		n.Missing = append(n.Missing, "mana")
	}
	if required, given := sheet.Bool(wire.BoolSpellComponentsRequired); required || !given {
		n.Missing = append(n.Missing, lacking(n.Components)...)
	}
	return n, nil
}

// hasFocus looks only in the main pack, as ACE does.
func (c *Client) hasFocus(school magic.School) bool {
	places := &c.inventory.places
	if school.Focus == 0 {
		return false
	}
	return c.character.sheet.Int(school.Infusion) > 0 ||
		slices.ContainsFunc(slices.Concat(places.Packs(places.Player), places.Items(places.Player)), func(id wire.ObjectID) bool {
			w := c.description(id)
			return w != nil && w.Class == school.Focus
		})
}

func (c *Client) componentsFor(spell *cache.Spell) (needed []Component) {
	formula := magic.Formula(spell, c.connection.account)
	if c.hasFocus(magic.SchoolOf(spell)) {
		formula = magic.FocusFormula(spell)
	}
	carried := c.countByClass()
	for _, id := range formula {
		needed = append(needed, c.describeComponent(id, carried))
	}
	return needed
}

// lacking names those of which fewer are carried than are listed.
func lacking(needed []Component) (names []string) {
	seen := map[uint32]int{}
	for _, component := range needed {
		seen[component.ID]++
		if seen[component.ID] == component.Carried+1 {
			names = append(names, component.Name)
		}
	}
	return names
}

// SetDesired says how many of a component FillComponents stocks up to. The server keeps that.
type SetDesired struct {
	Component uint32 `help:"its id"`
	Amount    int
}

func (a SetDesired) start(c *Client, r *Request) error {
	const most = 5000
	if err := c.requireState(Playing); err != nil {
		return err
	}
	table, err := c.world.inner.Tables.Components()
	if err != nil {
		return err
	}
	component := table.Component(a.Component)
	switch {
	case component == nil || component.Class == 0:
		return invalid("there is no component %d that can be bought", a.Component)
	case a.Amount < 0 || a.Amount > most:
		return invalid("give an amount from 0 to %d, not %d", most, a.Amount)
	}
	c.send(&wire.SetDesiredComponentLevel{Class: component.Class, Amount: uint32(a.Amount)})
	r.complete()
	return nil
}

// FillComponents buys from the open shop what is lacking of the desired components, as far as the shop has them.
type FillComponents struct{}

func (FillComponents) start(c *Client, r *Request) error {
	if err := c.requireReadyOnline(); err != nil {
		return err
	}
	shop, open := c.Shop()
	if !open {
		return errors.New("no shop is open; use a vendor who sells components")
	}
	var lots []Lot
	var unsold []string
	for _, component := range c.Components() {
		amount := component.Desired - component.Carried
		i := slices.IndexFunc(shop.Stock, func(g Goods) bool { return g.Class == component.Class && !g.Whole })
		switch {
		case amount <= 0:
		case i < 0:
			unsold = append(unsold, component.Name)
		default:
			lots = append(lots, Lot{shop.Stock[i].ID, min(amount, cmp.Or(max(0, shop.Stock[i].Count), amount))})
		}
	}
	notSold := fmt.Errorf("%s does not sell %s", shop.Name, strings.Join(unsold, ", "))
	switch {
	case len(lots) == 0 && len(unsold) > 0:
		return notSold
	case len(lots) == 0:
		c.notice("You have all the components that you have asked for.")
		r.complete()
		return nil
	case len(unsold) > 0:
		c.notice("%s", chat.Sentence(notSold))
	}
	r.run(Buy{lots}, r.complete)
	return nil
}

func componentsAPI() []Entry {
	type one struct{ Spell wire.SpellID }
	return []Entry{
		action("set_desired", "Says how many of a component fill_components stocks up to.", SetDesired{}, RateRequest),
		action("fill_components", "Buys from the open shop what is lacking of the desired components.", FillComponents{}, RateRequest),
		getter("components", "All of the game's spell components, with how many are carried.", (*Client).Components),
		query("spell_needs", "What casting a spell would take now, and what is missing.", func(c *Client, a one) (SpellNeeds, error) { return c.SpellNeeds(a.Spell) }),
	}
}
