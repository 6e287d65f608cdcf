// Package sheet keeps what a server says of the player's attributes, skills and vitals, and works out their levels as
// ACE does.
package sheet

import (
	"cmp"
	"math"
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/sim/movement"
)

// Level is a vital.
type Level struct{ Current, Max int }

// Vitals is all three.
type Vitals struct{ Health, Stamina, Mana Level }

// Sheet is one character's. Its exported fields follow each message.
type Sheet struct {
	Vitals    Vitals
	Abilities movement.Abilities

	tables       *Tables
	attributes   [wire.AttributeSelf + 1]wire.Attribute
	vitals       [3]wire.Vital
	run, jump    wire.Skill
	ints         map[wire.IntProperty]int32 // those of counted
	enchantments enchantments
	stamps       map[quality]wire.ByteStamp
}

// The augmentations and gear that change a level.
const (
	jackOfAllTrades wire.IntProperty = 326
	specialist      wire.IntProperty = 344
	allSkills       wire.IntProperty = 365
	gearHealth      wire.IntProperty = 379
	enlightenment   wire.IntProperty = 390
)

func counted() []wire.IntProperty {
	return []wire.IntProperty{wire.IntBurden, wire.IntCarryingAugmentations, jackOfAllTrades, specialist, allSkills, gearHealth, enlightenment}
}

// quality is one thing that has a stamp of its own.
type quality struct {
	family wire.EnchantmentFlags
	key    uint32
}

// Tables is the formulas. Those that the cache lacks add nothing.
type Tables struct {
	vitals    cache.Vitals
	run, jump cache.Skill
}

// LoadTables reads the formulas from a cache.
func LoadTables(c *cache.Cache) (*Tables, error) {
	vitals, errVitals := cache.Lookup[cache.Vitals](c, cache.VitalsID)
	skills, errSkills := cache.Lookup[cache.Skills](c, cache.SkillsID)
	t := &Tables{vitals: *cmp.Or(vitals, new(cache.Vitals))}
	for _, s := range cmp.Or(skills, new(cache.Skills)).Skills {
		switch wire.SkillID(s.Key) {
		case wire.SkillRun:
			t.run = s.Value
		case wire.SkillJump:
			t.jump = s.Value
		}
	}
	return t, cmp.Or(errVitals, errSkills)
}

// New returns an empty sheet.
func New(t *Tables) *Sheet {
	return &Sheet{tables: t, ints: map[wire.IntProperty]int32{}, stamps: map[quality]wire.ByteStamp{}}
}

// Apply takes in a message, and reports whether it was about the sheet.
func (s *Sheet) Apply(message wire.Message) bool {
	switch m := message.(type) {
	case *wire.PlayerDescription:
		s.describe(m)
	case *wire.UpdateAttribute:
		if m.Attribute <= wire.AttributeSelf && s.fresh(m.QualityHeader, wire.EnchantAttribute, uint32(m.Attribute)) {
			s.attributes[m.Attribute] = m.Value
		}
	case *wire.UpdateVital:
		if v := s.vital(m.Vital); v != nil && s.fresh(m.QualityHeader, wire.EnchantVital, uint32(m.Vital)) {
			*v = m.Value
		}
	case *wire.UpdateVitalLevel:
		if v := s.vital(m.Vital); v != nil && s.fresh(m.QualityHeader, wire.EnchantVital, uint32(m.Vital)) {
			v.Current = m.Value
		}
	case *wire.UpdateSkill:
		if kept := map[wire.SkillID]*wire.Skill{wire.SkillRun: &s.run, wire.SkillJump: &s.jump}[m.Skill]; kept != nil && s.fresh(m.QualityHeader, wire.EnchantSkill, uint32(m.Skill)) {
			*kept = m.Value
		}
	case *wire.UpdateInt:
		if slices.Contains(counted(), m.Property) && s.fresh(m.QualityHeader, wire.EnchantInt, uint32(m.Property)) {
			s.ints[m.Property] = m.Value
		}
	default:
		if !s.enchantments.apply(message) {
			return false
		}
	}
	s.work()
	return true
}

func (s *Sheet) describe(m *wire.PlayerDescription) {
	a := &m.Attributes
	s.attributes = [...]wire.Attribute{{}, a.Strength, a.Endurance, a.Quickness, a.Coordination, a.Focus, a.Self}
	s.vitals = [...]wire.Vital{a.Health, a.Stamina, a.Mana}
	s.run, _ = m.Skills.Get(wire.SkillRun)
	s.jump, _ = m.Skills.Get(wire.SkillJump)
	for _, property := range counted() {
		s.ints[property], _ = m.Properties.Ints.Get(property)
	}
	s.enchantments = nil
	s.enchantments.add(m.Enchantments.Multiplicative...)
	s.enchantments.add(m.Enchantments.Additive...)
	s.enchantments.add(m.Enchantments.Vitae)
	clear(s.stamps)
}

func (s *Sheet) vital(id wire.VitalID) *wire.Vital {
	if id < wire.VitalMaxHealth || id > wire.VitalMana {
		return nil
	}
	return &s.vitals[(id-1)/2]
}

// fresh reports whether an update is about the player and has not been overtaken.
func (s *Sheet) fresh(h wire.QualityHeader, family wire.EnchantmentFlags, key uint32) bool {
	last, known := s.stamps[quality{family, key}]
	if h.Public || known && last.Newer(h.Stamp) {
		return false
	}
	s.stamps[quality{family, key}] = h.Stamp
	return true
}

func (s *Sheet) work() {
	t := s.tables
	s.Vitals = Vitals{s.level(wire.VitalMaxHealth, t.vitals.Health), s.level(wire.VitalMaxStamina, t.vitals.Stamina), s.level(wire.VitalMaxMana, t.vitals.Mana)}
	capacity := float64(s.BurdenCapacity())
	s.Abilities = movement.Abilities{Burden: s.count(wire.IntBurden) / capacity}
	if s.Vitals.Stamina.Current > 0 {
		s.Abilities.RunSkill, s.Abilities.JumpSkill = s.skill(wire.SkillRun, s.run, &t.run), s.skill(wire.SkillJump, s.jump, &t.jump)
	}
}

// BurdenCapacity returns the burden up to which the character moves freely.
func (s *Sheet) BurdenCapacity() int {
	return int(s.attribute(wire.AttributeStrength) * (150 + min(30*s.count(wire.IntCarryingAugmentations), 150)))
}

func (s *Sheet) count(p wire.IntProperty) float64 { return max(0, float64(s.ints[p])) }

func (s *Sheet) attribute(id wire.AttributeID) float64 {
	if id == 0 || id > wire.AttributeSelf {
		return 0
	}
	return max(1, s.enchantments.change(wire.EnchantAttribute, uint32(id), float64(s.attributes[id].Initial)+float64(s.attributes[id].Ranks)))
}

func (s *Sheet) derived(f cache.Formula) float64 {
	if f.Attribute1Multiplier == 0 || f.Divisor <= 0 {
		return 0
	}
	return math.Round((s.attribute(wire.AttributeID(f.Attribute1)) + s.attribute(wire.AttributeID(f.Attribute2))) / float64(f.Divisor))
}

func (s *Sheet) level(id wire.VitalID, f cache.Formula) Level {
	v := s.vital(id)
	base := float64(v.Initial) + float64(v.Ranks) + s.derived(f)
	if id == wire.VitalMaxHealth {
		base += 2*s.count(enlightenment) + s.count(gearHealth)
	}
	most := s.enchantments.change(wire.EnchantVital, uint32(id), base)
	return Level{int(v.Current), max(1, int(most), int(v.Current))}
}

func (s *Sheet) skill(id wire.SkillID, skill wire.Skill, about *cache.Skill) int {
	base, unscaled := float64(skill.Initial)+float64(skill.Ranks)+s.count(allSkills), 5*s.count(jackOfAllTrades)
	if skill.Training >= wire.TrainingTrained {
		base += s.count(enlightenment)
	}
	if skill.Training == wire.TrainingSpecialized {
		unscaled += 2 * s.count(specialist)
	}
	if uint32(skill.Training) >= max(1, about.MinLevel) {
		base += s.derived(about.Formula)
	}
	return int(min(s.enchantments.change(wire.EnchantSkill, uint32(id), base)+unscaled, movement.MaxSkill))
}
