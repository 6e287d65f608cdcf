package wire

// SkillID is a key of the skill table.
type SkillID uint32

// The values of [SkillID].
const (
	SkillAxe                 SkillID = 1 // not in use
	SkillBow                 SkillID = 2 // not in use
	SkillCrossbow            SkillID = 3 // not in use
	SkillDagger              SkillID = 4 // not in use
	SkillMace                SkillID = 5 // not in use
	SkillMeleeDefense        SkillID = 6
	SkillMissileDefense      SkillID = 7
	SkillSling               SkillID = 8  // not in use
	SkillSpear               SkillID = 9  // not in use
	SkillStaff               SkillID = 10 // not in use
	SkillSword               SkillID = 11 // not in use
	SkillThrownWeapon        SkillID = 12 // not in use
	SkillUnarmedCombat       SkillID = 13 // not in use
	SkillArcaneLore          SkillID = 14
	SkillMagicDefense        SkillID = 15
	SkillManaConversion      SkillID = 16
	SkillSpellcraft          SkillID = 17 // not in use
	SkillItemTinkering       SkillID = 18
	SkillAssessPerson        SkillID = 19
	SkillDeception           SkillID = 20
	SkillHealing             SkillID = 21
	SkillJump                SkillID = 22
	SkillLockpick            SkillID = 23
	SkillRun                 SkillID = 24
	SkillAwareness           SkillID = 25 // not in use
	SkillArmsAndArmorRepair  SkillID = 26 // not in use
	SkillAssessCreature      SkillID = 27
	SkillWeaponTinkering     SkillID = 28
	SkillArmorTinkering      SkillID = 29
	SkillMagicItemTinkering  SkillID = 30
	SkillCreatureEnchantment SkillID = 31
	SkillItemEnchantment     SkillID = 32
	SkillLifeMagic           SkillID = 33
	SkillWarMagic            SkillID = 34
	SkillLeadership          SkillID = 35
	SkillLoyalty             SkillID = 36
	SkillFletching           SkillID = 37
	SkillAlchemy             SkillID = 38
	SkillCooking             SkillID = 39
	SkillSalvaging           SkillID = 40
	SkillTwoHandedCombat     SkillID = 41
	SkillGearcraft           SkillID = 42 // not in use
	SkillVoidMagic           SkillID = 43
	SkillHeavyWeapons        SkillID = 44
	SkillLightWeapons        SkillID = 45
	SkillFinesseWeapons      SkillID = 46
	SkillMissileWeapons      SkillID = 47
	SkillShield              SkillID = 48
	SkillDualWield           SkillID = 49
	SkillRecklessness        SkillID = 50
	SkillSneakAttack         SkillID = 51
	SkillDirtyFighting       SkillID = 52
	SkillChallenge           SkillID = 53 // not in use
	SkillSummoning           SkillID = 54
)
