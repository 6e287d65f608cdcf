package magic

import (
	"math"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
)

// School is what goes with one of the five schools of magic.
type School struct {
	Name     string
	Skill    wire.SkillID
	Focus    uint32           // the class of the item
	Infusion wire.IntProperty // the augmentation that stands for a focus
}

// SchoolOf returns a spell's school, or the zero School.
func SchoolOf(spell *cache.Spell) School {
	switch spell.School {
	case 1:
		return School{"war", wire.SkillWarMagic, 15271, wire.IntAugmentationInfusedWarMagic}
	case 2:
		return School{"life", wire.SkillLifeMagic, 15270, wire.IntAugmentationInfusedLifeMagic}
	case 3:
		return School{"item", wire.SkillItemEnchantment, 15269, wire.IntAugmentationInfusedItemMagic}
	case 4:
		return School{"creature", wire.SkillCreatureEnchantment, 15268, wire.IntAugmentationInfusedCreatureMagic}
	case 5:
		return School{"void", wire.SkillVoidMagic, 43173, wire.IntAugmentationInfusedVoidMagic}
	}
	return School{}
}

// Some values of a spell's Type.
const (
	TypeEnchantment = 1
	TypeProjectile  = 2
	TypeBoost       = 3
	TypeRecall      = 6
)

// Kind returns a word for a spell's Type, which ACE lists in SpellType.
func Kind(spell *cache.Spell) string {
	switch spell.Type {
	case TypeEnchantment, 12:
		return "enchantment"
	case TypeProjectile, 10, 15:
		return "projectile"
	case TypeBoost, 11:
		return "boost"
	case 4:
		return "transfer"
	case 5, TypeRecall, 7, 8, 13:
		return "portal"
	case 9, 14:
		return "dispel"
	}
	return "other"
}

// The codes by which a server ends a cast or a shot.
const (
	CodeUnknownSpell wire.ErrorCode = 0x3FC
	CodeNoComponents wire.ErrorCode = 0x400
	CodeNoMana       wire.ErrorCode = 0x401
	CodeFizzled      wire.ErrorCode = 0x402
	CodeOutOfRange   wire.ErrorCode = 0x550
)

// IsOnSelf reports whether a spell is sent at the caster's own id.
func IsOnSelf(spell *cache.Spell) bool {
	return spell.Flags&(cache.SpellSelf|cache.SpellFellowship) != 0
}

// RefusesTarget reports whether ACE takes a spell only without a target, even one for the caster, such as some recalls.
func RefusesTarget(spell *cache.Spell) bool {
	return SchoolOf(spell).Skill == wire.SkillItemEnchantment && spell.TargetType == 0
}

// TargetTypes returns what a spell can be cast on, or 0 if it takes no target. The talisman says whether it takes one,
// and the spell's own mask, which is what ACE checks, says which.
func TargetTypes(spell *cache.Spell) wire.ItemType {
	const items, portalsAndLifestones = 0x88B8F, 0x10010000
	own := wire.ItemType(spell.TargetType)
	if len(spell.Formula) == 0 {
		return own
	}
	var usual wire.ItemType
	switch talisman := spell.Formula[len(spell.Formula)-1]; {
	case talisman == 57:
		usual = items
	case talisman == 59:
		usual = portalsAndLifestones
	case talisman >= 49 && talisman <= 56, talisman >= 60 && talisman <= 62, talisman == 190:
		usual = wire.ItemCreature
	}
	if usual == 0 || own == 0 {
		return usual
	}
	return own
}

// ReachesEquipment reports whether a spell for items may be cast on a creature, and then works on what that wields.
func ReachesEquipment(spell *cache.Spell) bool {
	const equipment = wire.ItemMeleeWeapon | wire.ItemMissileWeapon | wire.ItemCaster | wire.ItemArmor | wire.ItemClothing
	types := TargetTypes(spell)
	return types != 0 && types&^equipment == 0
}

// Range returns how far a spell reaches over the ground, in metres. Only the skill's start and ranks count.
func Range(spell *cache.Spell, startAndRanks int) float32 {
	const farthest = 75
	reach := spell.RangeConstant + spell.RangeMod*float32(startAndRanks)
	if !(reach > 0) {
		return 0
	}
	return min(reach, farthest)
}

// Chance returns how likely a cast is not to fizzle, from 0 to 1.
func Chance(spell *cache.Spell, skill int) float64 {
	const hopeless, steepness = -50, 0.07
	margin := float64(skill) - float64(spell.Power)
	if skill <= 0 || margin < hopeless {
		return 0
	}
	return 1 / (1 + math.Exp(-steepness*margin))
}
