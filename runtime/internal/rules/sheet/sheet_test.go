package sheet

import (
	"math"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
)

// runner has 60 strength, 80 endurance and 100 quickness, and 10 points of Run.
func runner() *Sheet {
	of := func(attribute wire.AttributeID, divisor int32) cache.Formula {
		return cache.Formula{Attribute1Multiplier: 1, Divisor: divisor, Attribute1: uint32(attribute)}
	}
	s := New(&Tables{
		Vitals: cache.Vitals{Health: of(wire.AttributeEndurance, 2), Stamina: of(wire.AttributeEndurance, 1)},
		Skills: &cache.Skills{Skills: []cache.Pair[uint32, cache.Skill]{{Key: uint32(wire.SkillRun), Value: cache.Skill{Formula: of(wire.AttributeQuickness, 1)}}}},
	})
	m := new(wire.PlayerDescription)
	a := &m.Attributes
	a.Strength.Initial, a.Endurance.Initial, a.Quickness, a.Health.Current, a.Stamina.Current = 60, 80, wire.Attribute{Initial: 90, Ranks: 10}, 30, 70
	m.Skills.Set(wire.SkillRun, wire.Skill{Training: wire.TrainingSpecialized, Initial: 10})
	m.Properties.Ints.Set(wire.IntBurden, 4500)
	s.Apply(m, 0)
	return s
}

const addsToOne = wire.EnchantAdditive | wire.EnchantSingleStat

func enchant(spell wire.SpellID, category uint16, power uint32, flags wire.EnchantmentFlags, key uint32, value float32) wire.Message {
	return &wire.UpdateEnchantment{Enchantment: wire.Enchantment{ID: wire.LayeredSpell{Spell: spell}, Category: category, Power: power, Flags: flags, Key: key, Value: value}}
}

func TestTheRunSkillFollowsEachChange(t *testing.T) {
	s := runner()
	if s.Vitals.Health != (Level{30, 40}) || s.Abilities.Burden != 0.5 || s.Abilities.RunSkill != 110 {
		t.Fatalf("got %+v and %+v", s.Vitals, s.Abilities)
	}
	const skill, attribute = wire.EnchantSkill | addsToOne, wire.EnchantAttribute | addsToOne
	for i, c := range []struct {
		message wire.Message
		want    int
	}{
		{&wire.UpdateInt{Property: wire.IntAugmentationJackOfAllTrades, Value: 1}, 115},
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
		s.Apply(c.message, 0)
		if s.Abilities.RunSkill != c.want || s.Abilities.Check() != nil {
			t.Errorf("after message %d the abilities are %+v, not a run of %d", i, s.Abilities, c.want)
		}
	}
}

func TestTheLatestOfEqualEnchantmentsCountsAndTheOtherReturns(t *testing.T) {
	s := runner()
	strength := func(spell wire.SpellID, value float32, start float64) wire.Message {
		m := enchant(spell, 1, 50, wire.EnchantAttribute|addsToOne, uint32(wire.AttributeStrength), value).(*wire.UpdateEnchantment)
		m.Enchantment.Start, m.Enchantment.Duration = start, 100
		return m
	}
	s.Apply(strength(1, 10, 0), time.Minute)
	s.Apply(strength(2, 20, -30), time.Minute) // told later, but begun earlier
	if got := s.Attribute(wire.AttributeStrength); got.Current != 70 || got.Base != 60 {
		t.Errorf("strength is %+v", got)
	}
	if s.Enchantments.IsSurpassed(0) || !s.Enchantments.IsSurpassed(1) {
		t.Error("the wrong one is surpassed")
	}
	for now, want := range map[time.Duration]time.Duration{time.Minute: 70 * time.Second, time.Hour: 0} {
		if left := s.Enchantments[1].Left(now); left != want {
			t.Errorf("at %v, %v is left and not %v", now, left, want)
		}
	}
	s.Apply(&wire.DispelEnchantment{ID: wire.LayeredSpell{Spell: 1}}, time.Minute)
	if got := s.Attribute(wire.AttributeStrength).Current; got != 80 {
		t.Errorf("without the winner, strength is %d", got)
	}
}

func TestLevelsKeepTheirLimitsWhateverAServerSends(t *testing.T) {
	for value, want := range map[float32]int{-1000: 10, -math.MaxFloat32: 10, math.MaxFloat32: highest, float32(math.NaN()): 60} {
		s := runner()
		s.Apply(enchant(1, 1, 1, wire.EnchantAttribute|addsToOne, uint32(wire.AttributeStrength), value), 0)
		if got := s.Attribute(wire.AttributeStrength).Current; got != want {
			t.Errorf("with %v added, strength is %d and not %d", value, got, want)
		}
		if err := s.Abilities.Check(); err != nil {
			t.Errorf("with %v added: %v", value, err)
		}
	}
}

func TestADebuffOfAllAttackSkillsSparesTheOthers(t *testing.T) {
	s := runner()
	s.Apply(&wire.UpdateSkill{Skill: wire.SkillWarMagic, Value: wire.Skill{Training: wire.TrainingTrained, Ranks: 50}}, 0)
	s.Apply(&wire.UpdateInt{Property: wire.IntAugmentationSkilledMagic, Value: 1}, 0)
	s.Apply(enchant(1, 1, 1, wire.EnchantSkill|wire.EnchantAdditive|wire.EnchantAttackSkills, 0, -20), 0)
	if war := s.Skill(wire.SkillWarMagic); war.Base != 60 || war.Current != 40 {
		t.Errorf("war magic is %+v", war)
	}
	if run := s.Skill(wire.SkillRun).Current; run != 110 {
		t.Errorf("run is %d", run)
	}
}

func TestThePricesOfRanks(t *testing.T) {
	ranks := Ranks{0, 10, 30, 60, 100}
	for _, c := range []struct {
		stat       Stat
		more       int
		cost       int64
		affordable int // with 45 unspent
	}{
		{Stat{}, 1, 10, 2},
		{Stat{Ranks: 1, Experience: 15}, 2, 45, 2}, // part of a rank is kept
		{Stat{Ranks: 3, Experience: 60}, 10, 40, 1},
		{Stat{Ranks: 4, Experience: 100}, 1, 0, 0},
		{Stat{Ranks: 1, Experience: 35}, 1, 1, 2},
		{Stat{Ranks: 9}, 1, 0, 0},
	} {
		if cost := ranks.Cost(c.stat, c.more); cost != c.cost {
			t.Errorf("%d more of %+v cost %d, not %d", c.more, c.stat, cost, c.cost)
		}
		if affordable := ranks.Affordable(c.stat, 45); affordable != c.affordable {
			t.Errorf("%+v can have %d more, not %d", c.stat, affordable, c.affordable)
		}
	}
}
