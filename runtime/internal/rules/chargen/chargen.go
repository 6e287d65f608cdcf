// Package chargen turns a few choices into a request for a new character, by the baked tables.
package chargen

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
)

// Choices describes a character. All but the name are places in the lists of a Menu, so the zero of each is the first.
type Choices struct {
	Name                             string
	Heritage, Gender, Template, Town int
}

// Menu is the names of what can be chosen. All but the heritages depend on the heritage.
type Menu struct{ Heritages, Genders, Templates, Towns []string }

// Tables is what characters are made from.
type Tables struct {
	heritages []cache.Pair[uint32, cache.Heritage]
	towns     []string
	skills    []cache.Pair[uint32, cache.Skill]
}

// Load reads the tables, and leaves out any heritage that offers no choice of something.
func Load(c *cache.Cache) (*Tables, error) {
	gen, errGen := cache.Lookup[cache.CharGen](c, cache.CharGenID)
	skills, errSkills := cache.Lookup[cache.Skills](c, cache.SkillsID)
	if err := cmp.Or(errGen, errSkills); err != nil {
		return nil, err
	}
	gen = cmp.Or(gen, new(cache.CharGen))
	t := &Tables{skills: cmp.Or(skills, new(cache.Skills)).Skills}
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

// Request makes the message, less its account and slot. The looks follow from the name.
func (t *Tables) Request(c Choices) (*wire.CharacterCreate, error) {
	name, menu := strings.Join(strings.Fields(c.Name), " "), t.Menu(c.Heritage)
	if err := checkName(name); err != nil {
		return nil, err
	}
	if min(c.Gender, c.Template, c.Town) < 0 || c.Gender >= len(menu.Genders) || c.Template >= len(menu.Templates) || c.Town >= len(menu.Towns) {
		return nil, fmt.Errorf("%+v is not among the choices, which are %+v", c, menu)
	}
	heritage := &t.heritages[c.Heritage]
	index := templatesOf(&heritage.Value)[c.Template]
	gender, template := &heritage.Value.Genders[c.Gender], &heritage.Value.Templates[index]
	levels := attributesOf(template, heritage.Value.AttributeCredits)
	return &wire.CharacterCreate{
		Name: name, Heritage: heritage.Key, Gender: uint32(gender.Key), Template: index, StartArea: uint32(t.townsOf(&heritage.Value)[c.Town]),
		Strength: levels[0], Endurance: levels[1], Coordination: levels[2], Quickness: levels[3], Focus: levels[4], Self: levels[5],
		Appearance: looksOf(name, &gender.Value), Skills: t.training(&heritage.Value, template),
	}, nil
}

// attributesOf shares out evenly what a template leaves unspent. A blank one leaves nearly all, and credits
// that are not spent now are lost.
func attributesOf(t *cache.Template, credits uint32) (levels [6]uint32) {
	const least, most = 10, 100
	var spent uint32
	for i, level := range [...]int32{t.Strength, t.Endurance, t.Coordination, t.Quickness, t.Focus, t.Self} {
		levels[i] = uint32(min(max(level, least), most))
		spent += levels[i]
	}
	for i := 0; spent < credits && i < len(levels)*most; i++ {
		if level := &levels[i%len(levels)]; *level < most {
			*level, spent = *level+1, spent+1
		}
	}
	return levels
}

// training gives the template's skills as far as the credits go, and every skill that is free.
func (t *Tables) training(h *cache.Heritage, template *cache.Template) []wire.Training {
	levels, credits := make([]wire.Training, wire.SkillSlots), int64(h.SkillCredits)
	for _, s := range t.skills {
		if s.Key >= wire.SkillSlots {
			continue
		}
		trained, specialized := int64(s.Value.TrainedCost), int64(s.Value.SpecializedCost)
		for _, own := range h.Skills {
			if own.ID == s.Key {
				trained, specialized = int64(own.NormalCost), int64(own.NormalCost)+int64(own.PrimaryCost)
			}
		}
		primary := slices.Contains(template.PrimarySkills, s.Key)
		switch {
		case primary && specialized <= credits:
			levels[s.Key], credits = wire.TrainingSpecialized, credits-specialized
		case trained == 0 || (primary || slices.Contains(template.NormalSkills, s.Key)) && trained <= credits:
			levels[s.Key], credits = wire.TrainingTrained, credits-trained
		default:
			levels[s.Key] = wire.TrainingUntrained
		}
	}
	return levels
}

func looksOf(name string, g *cache.Gender) wire.Appearance {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	random := rand.New(rand.NewPCG(hash.Sum64(), 0)) //nolint:gosec // the same name is meant to give the same face
	among := func(n int) uint32 { return uint32(random.IntN(max(n, 1))) }
	dye := func() uint32 {
		if len(g.ClothingColors) == 0 {
			return 0
		}
		return g.ClothingColors[among(len(g.ClothingColors))]
	}
	return wire.Appearance{
		Eyes: among(len(g.EyeStrips)), Nose: among(len(g.NoseStrips)), Mouth: among(len(g.MouthStrips)),
		HairColor: among(len(g.HairColors)), EyeColor: among(len(g.EyeColors)), HairStyle: among(len(g.HairStyles)), HeadgearStyle: wire.NoHeadgear,
		ShirtStyle: among(len(g.Shirts)), ShirtColor: dye(), PantsStyle: among(len(g.Pants)), PantsColor: dye(),
		FootwearStyle: among(len(g.Footwear)), FootwearColor: dye(),
		SkinHue: random.Float64(), HairHue: random.Float64(), ShirtHue: random.Float64(), PantsHue: random.Float64(), FootwearHue: random.Float64(),
	}
}
