package sheet

import (
	"math"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
)

// Stat is an attribute, a vital's maximum or a skill. ACE works them out in float32, which decides some roundings.
type Stat struct {
	Training     wire.Training // of a skill
	Start, Ranks int
	Experience   int64 // spent on it
	// Base is without enchantments and vitae, and Current with them.
	Base, Current int
	Augmented     int // what Current has beyond Base even without those
}

// highest bounds every level, so that no sum of a server's numbers overflows.
const highest = 1 << 24

func bounded(n uint32) int { return int(min(n, highest)) }

func rounded(level float32) int {
	if !(level > 0) {
		return 0
	}
	return int(math.Round(float64(min(level, highest))))
}

func (s *Sheet) count(p wire.IntProperty) int { return min(max(0, s.Int(p)), highest) }

func statOf(a wire.Attribute) Stat {
	start, ranks := bounded(a.Initial), bounded(a.Ranks)
	return Stat{Start: start, Ranks: ranks, Experience: int64(a.Experience), Base: start + ranks, Current: start + ranks}
}

// lowest returns the least that enchantments leave of a level.
func lowest(level, usual int) int {
	if level < usual {
		return 1
	}
	return usual
}

// Attribute returns an attribute, or the zero Stat if there is no such.
func (s *Sheet) Attribute(id wire.AttributeID) Stat {
	if id == 0 || id > wire.AttributeSelf {
		return Stat{}
	}
	stat, key := statOf(s.attributes[id]), uint32(id)
	scaled := float32(float32(stat.Base) * s.Enchantments.factor(wire.EnchantAttribute, key))
	stat.Current = max(lowest(stat.Base, 10), rounded(scaled+s.Enchantments.addend(wire.EnchantAttribute, key)))
	return stat
}

// addFormula adds what the attributes give.
func (s *Sheet) addFormula(stat *Stat, f cache.Formula) {
	if f.Attribute1Multiplier == 0 || f.Divisor <= 0 {
		return
	}
	first, second := s.Attribute(wire.AttributeID(f.Attribute1)), s.Attribute(wire.AttributeID(f.Attribute2))
	stat.Base += rounded(float32(first.Base+second.Base) / float32(f.Divisor))
	stat.Current += rounded(float32(first.Current+second.Current) / float32(f.Divisor))
}

func (stat *Stat) add(points int) {
	stat.Base += points
	stat.Current += points
}

// scaled applies the multiplying enchantments and vitae. The conversions keep Go from fusing it with a later sum.
func (s *Sheet) scaled(level int, family wire.EnchantmentFlags, key uint32) float32 {
	return float32(float32(float32(level)*s.Enchantments.factor(family, key)) * s.Enchantments.Vitae())
}

// Vital returns a maximum, such as that of wire.VitalMaxHealth, or the zero Stat if there is no such.
func (s *Sheet) Vital(id wire.VitalID) Stat {
	v, t := s.vital(id), &s.tables.Vitals
	if v == nil {
		return Stat{}
	}
	stat := statOf(v.Attribute)
	s.addFormula(&stat, [...]cache.Formula{t.Health, t.Stamina, t.Mana}[(id-1)/2])
	if id == wire.VitalMaxHealth {
		stat.add(2*s.count(wire.IntEnlightenment) + s.count(wire.IntGearMaxHealth))
	}
	level := s.scaled(stat.Current, wire.EnchantVital, uint32(id)) + s.Enchantments.addend(wire.EnchantVital, uint32(id))
	stat.Current = max(lowest(stat.Current, 5), rounded(level))
	return stat
}

func (s *Sheet) level(id wire.VitalID) Level {
	current := bounded(s.vital(id).Current)
	return Level{current, max(current, s.Vital(id).Current)}
}

// Skill returns a skill. One that the server has not given is inactive.
func (s *Sheet) Skill(id wire.SkillID) Stat {
	skill := s.skills[id]
	stat := statOf(wire.Attribute{Initial: skill.Initial, Ranks: uint32(skill.Ranks), Experience: skill.Experience})
	stat.Training = skill.Training
	trained := skill.Training >= wire.TrainingTrained
	if about := s.tables.Skills.Skill(uint32(id)); about != nil && (trained || skill.Training == wire.TrainingUntrained && about.MinLevel == 1) {
		s.addFormula(&stat, about.Formula)
	}
	augmentation, group := groupsOf(id)
	stat.add(s.count(wire.IntLuminanceAllSkills))
	if augmentation != 0 {
		stat.add(10 * s.count(augmentation))
	}
	if trained {
		stat.add(s.count(wire.IntEnlightenment))
	}

	unscaled := 5 * s.count(wire.IntAugmentationJackOfAllTrades)
	if skill.Training == wire.TrainingSpecialized {
		unscaled += 2 * s.count(wire.IntLuminanceSkilledSpec)
	}
	stat.Augmented = unscaled
	added := s.Enchantments.addend(wire.EnchantSkill, uint32(id))
	if group != 0 {
		added += s.Enchantments.groupAddend(group)
	}
	stat.Current = rounded(float32(s.scaled(stat.Current, wire.EnchantSkill, uint32(id))+float32(unscaled)) + added)
	return stat
}

// groupsOf returns the augmentation that raises a skill, and the enchantments of many skills that reach it. Each may be 0.
func groupsOf(id wire.SkillID) (wire.IntProperty, wire.EnchantmentFlags) {
	switch id {
	case wire.SkillLightWeapons, wire.SkillHeavyWeapons, wire.SkillFinesseWeapons, wire.SkillDualWield, wire.SkillTwoHandedCombat,
		wire.SkillAxe, wire.SkillDagger, wire.SkillMace, wire.SkillSpear, wire.SkillStaff, wire.SkillSword, wire.SkillUnarmedCombat:
		return wire.IntAugmentationSkilledMelee, wire.EnchantAttackSkills
	case wire.SkillMissileWeapons, wire.SkillBow, wire.SkillCrossbow, wire.SkillSling, wire.SkillThrownWeapon:
		return wire.IntAugmentationSkilledMissile, wire.EnchantAttackSkills
	case wire.SkillLifeMagic, wire.SkillWarMagic, wire.SkillVoidMagic:
		return wire.IntAugmentationSkilledMagic, wire.EnchantAttackSkills
	case wire.SkillCreatureEnchantment, wire.SkillItemEnchantment:
		return wire.IntAugmentationSkilledMagic, 0
	case wire.SkillMeleeDefense, wire.SkillMissileDefense, wire.SkillMagicDefense, wire.SkillShield:
		return 0, wire.EnchantDefenseSkills
	default:
		return 0, 0
	}
}

// BurdenCapacity returns what the player carries without slowing down.
func (s *Sheet) BurdenCapacity() int {
	return s.Attribute(wire.AttributeStrength).Current * (150 + min(30*s.count(wire.IntCarryingAugmentations), 150))
}
