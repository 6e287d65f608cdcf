// Package chargen turns a player's choices into a request for a new character, by the baked tables.
package chargen

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
)

// Choices describes a character.
type Choices struct {
	Name string
	// These are places in the lists of a Menu, so the zero of each is the first.
	Heritage, Gender, Template, Town int

	Attributes *Attributes // nil for the template's
	Skills     *Skills     // likewise
	Looks      *Looks      // nil for those that follow from the name
}

// Menu is the names of what can be chosen. All but the heritages depend on the heritage.
type Menu struct{ Heritages, Genders, Templates, Towns []string }

// Tables is what characters are made from.
type Tables struct {
	cache     *cache.Cache
	heritages []cache.Pair[uint32, cache.Heritage]
	towns     []string
	skills    []cache.Pair[uint32, cache.Skill]
	vitals    cache.Vitals
}

// Load reads the tables, and leaves out any heritage that offers no choice of something.
func Load(c *cache.Cache) (*Tables, error) {
	gen, errGen := cache.Lookup[cache.CharGen](c, cache.CharGenID)
	skills, errSkills := cache.Lookup[cache.Skills](c, cache.SkillsID)
	vitals, errVitals := cache.Lookup[cache.Vitals](c, cache.VitalsID)
	if err := errors.Join(errGen, errSkills, errVitals); err != nil {
		return nil, err
	}
	gen = cmp.Or(gen, new(cache.CharGen))
	t := &Tables{cache: c, skills: cmp.Or(skills, new(cache.Skills)).Skills, vitals: *cmp.Or(vitals, new(cache.Vitals))}
	for _, area := range gen.StartingAreas {
		t.towns = append(t.towns, area.Name)
	}
	for _, h := range gen.HeritageGroups {
		slices.SortFunc(h.Value.Genders, byKey)
		if len(h.Value.Genders) > 0 && len(h.Value.Templates) > 0 && len(t.townsOf(&h.Value)) > 0 {
			t.heritages = append(t.heritages, h)
		}
	}
	slices.SortFunc(t.heritages, byKey)
	if len(t.heritages) == 0 {
		return nil, fmt.Errorf("the cache in %s has no tables for making characters; bake the server's dats with 'acbake build'", c.Dir())
	}
	return t, nil
}

func byKey[K cmp.Ordered, V any](a, b cache.Pair[K, V]) int { return cmp.Compare(a.Key, b.Key) }

func (t *Tables) townsOf(h *cache.Heritage) (towns []int32) {
	for _, town := range slices.Concat(h.PrimaryStartAreas, h.SecondaryStartAreas) {
		if town >= 0 && int(town) < len(t.towns) && !slices.Contains(towns, town) {
			towns = append(towns, town)
		}
	}
	return towns
}

// templatesOf puts last any template without skills, which is meant for a player to fill in. A server gives a weapon
// only for a skill.
func templatesOf(h *cache.Heritage) (order []int32) {
	var blank []int32
	for i, t := range h.Templates {
		if len(t.NormalSkills)+len(t.PrimarySkills) == 0 {
			blank = append(blank, int32(i))
		} else {
			order = append(order, int32(i))
		}
	}
	return append(order, blank...)
}

// Menu returns what can be chosen with one of the heritages.
func (t *Tables) Menu(heritage int) (m Menu) {
	for _, h := range t.heritages {
		m.Heritages = append(m.Heritages, h.Value.Name)
	}
	if heritage < 0 || heritage >= len(t.heritages) {
		return m
	}
	h := &t.heritages[heritage].Value
	for _, g := range h.Genders {
		m.Genders = append(m.Genders, g.Value.Name)
	}
	for _, template := range templatesOf(h) {
		m.Templates = append(m.Templates, h.Templates[template].Name)
	}
	for _, town := range t.townsOf(h) {
		m.Towns = append(m.Towns, t.towns[town])
	}
	return m
}

const longestName = 32

// ErrName is about a name that a server could not take. ACE garbles any letter beyond ASCII.
var ErrName = errors.New("a name needs from 1 to 32 letters from A to Z, spaces, hyphens or apostrophes, and starts with a letter")

func checkName(name string) error {
	letter := func(r rune) bool { return r|' ' >= 'a' && r|' ' <= 'z' }
	if name == "" || len(name) > longestName || !letter(rune(name[0])) ||
		strings.ContainsFunc(name, func(r rune) bool { return !letter(r) && !strings.ContainsRune(" -'", r) }) {
		return ErrName
	}
	return nil
}

// Plan is a character with every choice made, which may still be more than a server allows.
type Plan struct {
	Attributes Attributes
	Skills     []Skill
	Looks      Looks
	Wardrobe   Wardrobe

	AttributeCredits, SkillCredits int // that are left
	Health, Stamina, Mana          int

	Gender  *cache.Gender
	Message *wire.CharacterCreate // less its account and slot
}

// Plan fills in what the choices leave open. An error is about a choice that does not exist.
func (t *Tables) Plan(c Choices) (*Plan, error) {
	name, menu := strings.Join(strings.Fields(c.Name), " "), t.Menu(c.Heritage)
	if min(c.Gender, c.Template, c.Town) < 0 || c.Gender >= len(menu.Genders) || c.Template >= len(menu.Templates) || c.Town >= len(menu.Towns) {
		return nil, fmt.Errorf("%+v is not among the choices, which are %+v", c, menu)
	}
	heritage := &t.heritages[c.Heritage].Value
	index, gender := templatesOf(heritage)[c.Template], &heritage.Genders[c.Gender]
	template := &heritage.Templates[index]
	p := &Plan{Gender: &gender.Value, Attributes: *cmp.Or(c.Attributes, attributesOf(template, heritage.AttributeCredits))}
	if err := p.spendOnAttributes(heritage, &t.vitals); err != nil {
		return nil, err
	}
	if err := p.spendOnSkills(t.skillsOf(heritage), int(heritage.SkillCredits), template, c.Skills); err != nil {
		return nil, err
	}
	var err error
	if p.Wardrobe, err = t.wardrobeOf(p.Gender); err != nil {
		return nil, err
	}
	p.Looks = *cmp.Or(c.Looks, p.Wardrobe.looksFor(name))
	looks, err := p.Wardrobe.appearance(&p.Looks)
	if err != nil {
		return nil, err
	}
	a := p.Attributes
	p.Message = &wire.CharacterCreate{
		Name: name, Heritage: t.heritages[c.Heritage].Key, Gender: uint32(gender.Key), Template: index, StartArea: uint32(t.townsOf(heritage)[c.Town]),
		Strength: uint32(a.Strength), Endurance: uint32(a.Endurance), Coordination: uint32(a.Coordination),
		Quickness: uint32(a.Quickness), Focus: uint32(a.Focus), Self: uint32(a.Self),
		Appearance: looks, Skills: make([]wire.Training, wire.SkillSlots),
	}
	for _, s := range p.Skills {
		p.Message.Skills[s.ID] = s.Training
	}
	return p, nil
}

// Check returns why a server would refuse the character, or nil.
func (p *Plan) Check() error {
	switch {
	case p.AttributeCredits < 0:
		return fmt.Errorf("the attributes take %d more credits than there are; lower some", -p.AttributeCredits)
	case p.SkillCredits < 0:
		return fmt.Errorf("the skills take %d more credits than there are; give up some", -p.SkillCredits)
	}
	return checkName(p.Message.Name)
}

// Request makes the message, less its account and slot.
func (t *Tables) Request(c Choices) (*wire.CharacterCreate, error) {
	p, err := t.Plan(c)
	if err != nil {
		return nil, err
	}
	return p.Message, p.Check()
}
