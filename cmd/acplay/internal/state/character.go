package state

import (
	"slices"
	"strconv"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
)

type characterKeys struct {
	Level        int             `json:"level"`
	Total        int64           `json:"total_xp"`
	Unassigned   int64           `json:"unassigned_xp"`
	SkillCredits int             `json:"skill_credits"`
	Vitae        float32         `json:"vitae"`
	Attributes   map[string]stat `json:"attributes"`
	Vitals       map[string]stat `json:"vitals"`
	Skills       map[string]stat `json:"skills"` // by id

	Spellbook    []wire.SpellID                       `json:"spellbook"`
	Formulas     map[wire.SpellID][]uint32            `json:"formulas"`
	SpellBars    [client.SpellBarCount][]wire.SpellID `json:"spell_bars"`
	Filters      wire.SpellbookFilters                `json:"spellbook_filters"`
	Desired      map[uint32]int                       `json:"desired_components"` // by class
	Enchantments []enchantment                        `json:"enchantments"`
}

type stat struct {
	Training wire.Training `json:"training,omitempty"`
	Start    int           `json:"start"`
	Ranks    int           `json:"ranks"`
	Spent    int64         `json:"xp"`
	Base     int           `json:"base"`
	Max      int           `json:"max,omitempty"` // of a vital, whose Current is how much there is
	Current  int           `json:"current"`
}

type enchantment struct {
	Spell     wire.SpellID          `json:"spell"`
	Layer     int                   `json:"layer"`
	Category  int                   `json:"category"`
	Power     int                   `json:"power"`
	Duration  float64               `json:"duration"` // seconds, or -1 for no end
	Left      float64               `json:"left"`
	StatType  wire.EnchantmentFlags `json:"stat_type"`
	StatKey   uint32                `json:"stat_key"`
	StatValue float32               `json:"stat_value"`
}

func statOf(s client.Stat) stat {
	return stat{Training: s.Training, Start: s.Start, Ranks: s.Ranks, Spent: s.Spent, Base: s.Base, Current: s.Current}
}

func characterKeysOf(c *client.Client) characterKeys {
	sheet, vitals := c.Sheet(), c.Player().Vitals
	keys := characterKeys{
		Level: sheet.Level, Total: sheet.Experience, Unassigned: sheet.Unspent, SkillCredits: sheet.SkillCredits, Vitae: sheet.Vitae,
		Attributes: map[string]stat{}, Vitals: map[string]stat{}, Skills: map[string]stat{}, Enchantments: []enchantment{},
	}
	for _, s := range sheet.Attributes {
		keys.Attributes[strings.ToLower(s.Name)] = statOf(s)
	}
	for i, s := range sheet.Vitals {
		vital := statOf(s)
		vital.Max, vital.Current = s.Current, []client.Level{vitals.Health, vitals.Stamina, vitals.Mana}[i].Current
		keys.Vitals[strings.ToLower(s.Name)] = vital
	}
	for _, s := range sheet.Skills {
		keys.Skills[strconv.Itoa(int(s.ID))] = statOf(s)
	}
	for _, e := range c.Enchantments() {
		duration := e.Duration.Seconds()
		if e.Permanent {
			duration = -1
		}
		keys.Enchantments = append(keys.Enchantments, enchantment{
			e.Spell, e.Layer, e.Category, e.Power, duration, e.Left.Seconds(), e.StatType, e.StatKey, e.StatValue,
		})
	}
	keys.addSpells(c)
	return keys
}

func (keys *characterKeys) addSpells(c *client.Client) {
	keys.SpellBars, keys.Filters = c.SpellBars(), c.SpellFilter()
	keys.Spellbook, keys.Formulas, keys.Desired = []wire.SpellID{}, map[wire.SpellID][]uint32{}, map[uint32]int{}
	for _, s := range c.Spells(client.SpellSearch{}) {
		keys.Spellbook = append(keys.Spellbook, s.ID)
		if needs, err := c.SpellNeeds(s.ID); err == nil { // one that the cache lacks has no formula
			keys.Formulas[s.ID] = needs.Formula
		}
	}
	slices.Sort(keys.Spellbook)
	for _, component := range c.Components() {
		if component.Desired > 0 {
			keys.Desired[component.Class] = component.Desired
		}
	}
}
