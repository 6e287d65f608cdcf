package sheet

import (
	"testing"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
)

// runner has 60 strength, 80 endurance and 100 quickness, and 10 points of Run.
func runner() *Sheet {
	of := func(attribute wire.AttributeID, divisor int32) cache.Formula {
		return cache.Formula{Attribute1Multiplier: 1, Divisor: divisor, Attribute1: uint32(attribute)}
	}
	s := New(&Tables{
		vitals: cache.Vitals{Health: of(wire.AttributeEndurance, 2), Stamina: of(wire.AttributeEndurance, 1)},
		run:    cache.Skill{Formula: of(wire.AttributeQuickness, 1)},
	})
	m := new(wire.PlayerDescription)
	a := &m.Attributes
	a.Strength.Initial, a.Endurance.Initial, a.Quickness, a.Health.Current, a.Stamina.Current = 60, 80, wire.Attribute{Initial: 90, Ranks: 10}, 30, 70
	m.Skills.Set(wire.SkillRun, wire.Skill{Training: wire.TrainingSpecialized, Initial: 10})
	m.Properties.Ints.Set(wire.IntBurden, 4500)
	s.Apply(m)
	return s
}

func enchant(spell wire.SpellID, category uint16, power uint32, flags wire.EnchantmentFlags, key uint32, value float32) wire.Message {
	return &wire.UpdateEnchantment{Enchantment: wire.Enchantment{ID: wire.LayeredSpell{Spell: spell}, Category: category, Power: power, Flags: flags, Key: key, Value: value}}
}

func TestTheRunSkillFollowsEachChange(t *testing.T) {
	s := runner()
	if s.Vitals.Health != (Level{30, 40}) || s.Abilities.Burden != 0.5 || s.Abilities.RunSkill != 110 {
		t.Fatalf("got %+v and %+v", s.Vitals, s.Abilities)
	}
	const skill, attribute = wire.EnchantSkill | wire.EnchantAdditive, wire.EnchantAttribute | wire.EnchantAdditive
	for i, c := range []struct {
		message wire.Message
		want    int
	}{
		{&wire.UpdateInt{Property: jackOfAllTrades, Value: 1}, 115},
		{enchant(1, 7, 100, skill, uint32(wire.SkillRun), 20), 135},
		{enchant(2, 7, 50, skill, uint32(wire.SkillRun), 10), 135}, // the weaker of a category
		{&wire.RemoveEnchantment{ID: wire.LayeredSpell{Spell: 1}}, 125},
		{enchant(3, 8, 50, attribute, uint32(wire.AttributeQuickness), 30), 155},
		{enchant(666, 9, 30, wire.EnchantVitae|wire.EnchantSkill|wire.EnchantVital|wire.EnchantMultipleStats|wire.EnchantMultiplicative, 0, 0.9), 141},
		{new(wire.PurgeEnchantments), 104},
		{&wire.UpdateVitalLevel{QualityHeader: wire.QualityHeader{Stamp: 255}, Vital: wire.VitalStamina}, 0},
		{&wire.UpdateVitalLevel{QualityHeader: wire.QualityHeader{Stamp: 254}, Vital: wire.VitalStamina, Value: 9}, 0},
		{&wire.UpdateVitalLevel{QualityHeader: wire.QualityHeader{Stamp: 1, Public: true}, Vital: wire.VitalStamina, Value: 9}, 0},
		{&wire.UpdateVitalLevel{QualityHeader: wire.QualityHeader{Stamp: 0}, Vital: wire.VitalStamina, Value: 9}, 104},
		{&wire.UpdateVitalLevel{Vital: 99}, 104},
		{&wire.UpdateAttribute{Attribute: 99}, 104},
	} {
		s.Apply(c.message)
		if s.Abilities.RunSkill != c.want || s.Abilities.Check() != nil {
			t.Errorf("after message %d the abilities are %+v, not a run of %d", i, s.Abilities, c.want)
		}
	}
}
