// Package sheet keeps what a server says of the player's properties, attributes, skills, vitals and enchantments, and
// works out their levels as ACE does.
package sheet

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/sim/movement"
)

// Level is a vital. Max is never below Current, though the server's can be for a moment.
type Level struct{ Current, Max int }

// Vitals is all three.
type Vitals struct{ Health, Stamina, Mana Level }

// Sheet is one character's. Its exported fields but Player follow each message.
type Sheet struct {
	Player       wire.ObjectID // whose public updates count too
	Vitals       Vitals
	Abilities    movement.Abilities
	Enchantments Enchantments

	tables     *Tables
	attributes [wire.AttributeSelf + 1]wire.Attribute
	vitals     [3]wire.Vital
	skills     map[wire.SkillID]wire.Skill
	ints       map[wire.IntProperty]int32
	int64s     map[wire.Int64Property]int64
	bools      map[wire.BoolProperty]bool
	positions  map[wire.PositionProperty]space.Position
	stamps     map[quality]wire.ByteStamp
}

// maxKey is above every key that the game has. It bounds what a server can make a sheet keep.
const maxKey = 1024

// quality is one thing that has a stamp of its own.
type quality struct {
	family family
	key    uint32
}

type family uint8

const (
	attributeFamily family = iota
	vitalFamily
	skillFamily
	intFamily
	int64Family
	boolFamily
	positionFamily
)

// Tables is the formulas. Those that the cache lacks add nothing.
type Tables struct {
	Vitals cache.Vitals
	Skills *cache.Skills
}

// LoadTables reads the formulas from a cache.
func LoadTables(c *cache.Cache) (*Tables, error) {
	vitals, errVitals := cache.Lookup[cache.Vitals](c, cache.VitalsID)
	skills, errSkills := cache.Lookup[cache.Skills](c, cache.SkillsID)
	return &Tables{*cmp.Or(vitals, new(cache.Vitals)), skills}, cmp.Or(errVitals, errSkills)
}

// New returns an empty sheet.
func New(t *Tables) *Sheet {
	s := &Sheet{tables: t}
	s.describe(new(wire.PlayerDescription), 0)
	return s
}

// Apply takes in a message that came at a time, and reports whether it was about the sheet.
func (s *Sheet) Apply(message wire.Message, now time.Duration) bool {
	if !s.apply(message, now) {
		return false
	}
	s.Vitals = Vitals{s.level(wire.VitalMaxHealth), s.level(wire.VitalMaxStamina), s.level(wire.VitalMaxMana)}
	s.Abilities = movement.Abilities{Burden: float64(s.count(wire.IntBurden)) / float64(max(1, s.BurdenCapacity()))}
	if s.Vitals.Stamina.Current > 0 {
		s.Abilities.RunSkill = min(s.Skill(wire.SkillRun).Current, movement.MaxSkill)
		s.Abilities.JumpSkill = min(s.Skill(wire.SkillJump).Current, movement.MaxSkill)
	}
	return true
}

func (s *Sheet) apply(message wire.Message, now time.Duration) bool {
	switch m := message.(type) {
	case *wire.PlayerDescription:
		s.describe(m, now)
	case *wire.UpdateAttribute:
		if m.Attribute <= wire.AttributeSelf && s.fresh(m.QualityHeader, attributeFamily, uint32(m.Attribute)) {
			s.attributes[m.Attribute] = m.Value
		}
	case *wire.UpdateVital:
		if v := s.vital(m.Vital); v != nil && s.fresh(m.QualityHeader, vitalFamily, uint32(m.Vital)) {
			*v = m.Value
		}
	case *wire.UpdateVitalLevel:
		if v := s.vital(m.Vital); v != nil && s.fresh(m.QualityHeader, vitalFamily, uint32(m.Vital)) {
			v.Current = m.Value
		}
	case *wire.UpdateSkill:
		return update(s, s.skills, m.QualityHeader, skillFamily, m.Skill, m.Value)
	case *wire.UpdateInt:
		return update(s, s.ints, m.QualityHeader, intFamily, m.Property, m.Value)
	case *wire.UpdateInt64:
		return update(s, s.int64s, m.QualityHeader, int64Family, m.Property, m.Value)
	case *wire.UpdateBool:
		return update(s, s.bools, m.QualityHeader, boolFamily, m.Property, m.Value)
	case *wire.UpdatePositionProperty:
		return update(s, s.positions, m.QualityHeader, positionFamily, m.Property, m.Value)
	default:
		return s.Enchantments.apply(message, now)
	}
	return true
}

func update[K ~uint32, V any](s *Sheet, values map[K]V, h wire.QualityHeader, f family, key K, value V) bool {
	if key >= maxKey || !s.fresh(h, f, uint32(key)) {
		return false
	}
	values[key] = value
	return true
}

func mapOf[K ~uint32, V any](table wire.Table[K, V]) map[K]V {
	values := map[K]V{}
	for _, entry := range table.Entries {
		if entry.Key < maxKey {
			values[entry.Key] = entry.Value
		}
	}
	return values
}

func (s *Sheet) describe(m *wire.PlayerDescription, now time.Duration) {
	a, p, e := &m.Attributes, &m.Properties, &m.Enchantments
	s.attributes = [...]wire.Attribute{{}, a.Strength, a.Endurance, a.Quickness, a.Coordination, a.Focus, a.Self}
	s.vitals = [...]wire.Vital{a.Health, a.Stamina, a.Mana}
	s.skills, s.ints, s.int64s, s.bools, s.positions = mapOf(m.Skills), mapOf(p.Ints), mapOf(p.Int64s), mapOf(p.Bools), mapOf(p.Positions)
	s.Enchantments, s.stamps = nil, map[quality]wire.ByteStamp{}
	s.Enchantments.add(now, slices.Concat(e.Multiplicative, e.Additive, e.Cooldowns, []wire.Enchantment{e.Vitae})...)
}

func (s *Sheet) vital(id wire.VitalID) *wire.Vital {
	if id < wire.VitalMaxHealth || id > wire.VitalMana {
		return nil
	}
	return &s.vitals[(id-1)/2]
}

// fresh reports whether an update is about the player and has not been overtaken.
func (s *Sheet) fresh(h wire.QualityHeader, f family, key uint32) bool {
	last, known := s.stamps[quality{f, key}]
	if h.Public && (h.Object != s.Player || s.Player == 0) || known && last.Newer(h.Stamp) {
		return false
	}
	s.stamps[quality{f, key}] = h.Stamp
	return true
}

// Int returns one of the player's properties, or 0.
func (s *Sheet) Int(p wire.IntProperty) int { return int(s.ints[p]) }

// Int64 returns one of the player's properties, or 0.
func (s *Sheet) Int64(p wire.Int64Property) int64 { return s.int64s[p] }

// Bool returns one of the player's properties, and whether the server has given it.
func (s *Sheet) Bool(p wire.BoolProperty) (value, given bool) {
	value, given = s.bools[p]
	return value, given
}

// Position returns one of the places that the server remembers, or false.
func (s *Sheet) Position(p wire.PositionProperty) (space.Position, bool) {
	at := s.positions[p]
	return at, at.Cell != 0
}

// SkillIDs returns those of the skills that the server has given, in order.
func (s *Sheet) SkillIDs() []wire.SkillID { return slices.Sorted(maps.Keys(s.skills)) }
