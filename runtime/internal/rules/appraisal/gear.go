package appraisal

import (
	"fmt"
	"math"

	"github.com/derethkit/derethkit/formats/wire"
)

func (w *writer) weapon() {
	if w.Fields&wire.AppraisalHasWeapon != 0 && w.object.Type&wire.ItemCaster == 0 {
		w.weaponProfile()
	}
	if w.bonus("Melee defence", w.real(wire.FloatWeaponDefense)) {
		w.mark(w.WeaponHighlight, wire.FigureWeaponDefense)
	}
	w.bonus("Missile defence", w.real(wire.FloatWeaponMissileDefense))
	w.bonus("Magic defence", w.real(wire.FloatWeaponMagicDefense))
	if slain := w.integer(wire.IntSlayerCreatureType); slain != 0 {
		w.add("Slays", "%s", named(creatureName, "Creature type", slain))
	}
}

func (w *writer) weaponProfile() {
	p, h := &w.Weapon, w.WeaponHighlight
	isMissile := w.object.ValidSlots&wire.SlotMissileWeapon != 0
	if p.Skill != 0 {
		w.add("Skill", "%s", named(w.Skill, "Skill", int(p.Skill)))
	}
	if isMissile && w.object.AmmoType != 0 {
		w.add("Damage bonus", "%d", p.Damage)
		w.mark(h, wire.FigureWeaponDamage)
		w.add("Damage modifier", "%s", percent(p.DamageFactor-1))
		w.mark(h, wire.FigureWeaponDamageFactor)
	} else {
		least := math.Round(float64(p.Damage)*(1-p.Variance)*100) / 100
		w.add("Damage", "%g - %d %s", least, p.Damage, flagNames(uint32(p.DamageType), damageNames()))
		w.mark(h, wire.FigureWeaponDamage|wire.FigureWeaponVariance)
	}
	w.count("Elemental damage bonus", wire.IntElementalDamageBonus)
	if w.object.ValidSlots&wire.SlotAmmo != 0 {
		return
	}
	w.add("Speed", "%s (%d)", speedName(p.Time), p.Time)
	w.mark(h, wire.FigureWeaponTime)
	if isMissile && p.MaxVelocity > 0 {
		w.add("Range", "%d yards", yards(p.MaxVelocity))
	}
	if w.bonus("Attack", p.Offense) {
		w.mark(h, wire.FigureWeaponOffense)
	}
}

func speedName(time uint32) string {
	switch {
	case time <= 10:
		return "very fast"
	case time <= 30:
		return "fast"
	case time <= 49:
		return "average"
	case time <= 79:
		return "slow"
	}
	return "very slow"
}

func yards(velocity float64) int {
	const gravity, yardsInAMetre, farthest = 9.8, 1.094, 85
	exact := min(farthest, velocity*velocity/gravity*yardsInAMetre)
	if exact < 10 {
		return int(math.Ceil(exact))
	}
	return int(exact) / 5 * 5
}

func (w *writer) armor() {
	level := w.integer(wire.IntArmorLevel)
	if level == 0 {
		return
	}
	w.add("Armour level", "%d", level)
	w.mark(w.ArmorHighlight, wire.FigureArmorLevel)
	if w.object.CombatUse == wire.CombatUseShield && w.ShieldSkill > 0 {
		w.add("With your skill", "%d", min(level, w.ShieldSkill))
	}
	if w.Fields&wire.AppraisalHasArmor == 0 {
		return
	}
	a := &w.Armor
	for _, kind := range []struct {
		label  string
		factor float32
		figure wire.Figures
	}{
		{"Slashing", a.Slash, wire.FigureArmorSlash}, {"Piercing", a.Pierce, wire.FigureArmorPierce}, {"Bludgeoning", a.Bludgeon, wire.FigureArmorBludgeon},
		{"Fire", a.Fire, wire.FigureArmorFire}, {"Cold", a.Cold, wire.FigureArmorCold}, {"Acid", a.Acid, wire.FigureArmorAcid},
		{"Electric", a.Electric, wire.FigureArmorElectric}, {"Nether", a.Nether, 0},
	} {
		w.add(kind.label, "%s (%.0f)", protectionName(kind.factor), float32(level)*kind.factor)
		w.mark(w.ArmorHighlight, kind.figure)
	}
}

func protectionName(factor float32) string {
	switch {
	case factor <= 0:
		return "none"
	case factor < 0.4:
		return "poor"
	case factor < 0.8:
		return "below average"
	case factor < 1.2:
		return "average"
	case factor < 1.6:
		return "above average"
	case factor < 2:
		return "excellent"
	}
	return "unparalleled"
}

func (w *writer) magic() {
	if conversion := w.real(wire.FloatManaConversionMod); conversion != 0 {
		w.add("Mana conversion", "%s", percent(conversion))
		w.mark(w.ResistHighlight, wire.FigureManaConversion)
	}
	if factor := w.real(wire.FloatElementalDamageMod); factor != 0 && factor != 1 {
		element := flagNames(uint32(w.integer(wire.IntDamageType)), damageNames())
		w.add("Elemental bonus", "%s %s, %s against players", percent(factor-1), element, percent((factor-1)/4))
		w.mark(w.ResistHighlight, wire.FigureElementalDamage)
	}
	w.count("Spellcraft", wire.IntSpellcraft)
	w.outOf("Mana", wire.IntItemMana, wire.IntItemMaxMana)
	if rate := w.real(wire.FloatManaRate); rate < 0 {
		w.add("Mana drain", "1 every %.0f s", -1/rate)
	}
	if efficiency := w.real(wire.FloatItemEfficiency); efficiency > 0 {
		w.add("Efficiency", "%.0f%%", 100*efficiency)
	}
	for _, spell := range w.Spells {
		label := "Spell"
		if spell.Layer&wire.ItemEnchantmentLayer != 0 {
			label = "Enchantment"
		}
		w.add(label, "%s", named(w.Spell, "Spell", int(spell.Spell)))
	}
}

func (w *writer) requirements() {
	for _, first := range []wire.IntProperty{wire.IntWieldRequirement, wire.IntWieldRequirement2, wire.IntWieldRequirement3, wire.IntWieldRequirement4} {
		if kind := wire.WieldRequirement(w.integer(first)); kind != 0 {
			w.add("To wield", "%s", w.wieldRequirement(kind, w.integer(first+1), w.integer(first+2)))
		}
	}
	atLeast := func(label, what string, p wire.IntProperty) {
		if least := w.integer(p); least > 0 {
			w.add(label, "%s %d", what, least)
		}
	}
	atLeast("To activate", named(w.Skill, "Skill", int(wire.SkillArcaneLore)), wire.IntItemDifficulty)
	atLeast("To activate", "allegiance rank", wire.IntItemAllegianceRankLimit)
	atLeast("To activate", named(w.Skill, "Skill", w.integer(wire.IntAppraisalItemSkill)), wire.IntItemSkillLevelLimit)
	atLeast("To use", "level", wire.IntUseRequiresLevel)
	atLeast("To use", named(w.Skill, "Skill", w.integer(wire.IntUseRequiresSkill)), wire.IntUseRequiresSkillLevel)
	atLeast("To use", "level", wire.IntMinLevel)
	atLeast("To use", "at most level", wire.IntMaxLevel)
}

func (w *writer) wieldRequirement(kind wire.WieldRequirement, stat, value int) string {
	base := ""
	if kind == wire.RequiresBaseSkill || kind == wire.RequiresBaseAttribute || kind == wire.RequiresBaseVital {
		base = "base "
	}
	switch kind {
	case wire.RequiresSkill, wire.RequiresBaseSkill:
		return fmt.Sprintf("%s%s %d", base, named(w.Skill, "Skill", stat), value)
	case wire.RequiresAttribute, wire.RequiresBaseAttribute:
		return fmt.Sprintf("%s%s %d", base, named(attributeName, "Attribute", stat), value)
	case wire.RequiresVital, wire.RequiresBaseVital:
		return fmt.Sprintf("%s%s %d", base, vitalName(stat), value)
	case wire.RequiresLevel:
		return fmt.Sprintf("level %d", value)
	case wire.RequiresTraining:
		if wire.Training(value) == wire.TrainingSpecialized {
			return named(w.Skill, "Skill", stat) + " specialised"
		}
		return named(w.Skill, "Skill", stat) + " trained"
	case wire.RequiresCreatureType:
		return named(creatureName, "Creature type", value)
	case wire.RequiresHeritage:
		return named(heritageName, "Heritage", value)
	default:
		return fmt.Sprintf("property %d at %d", stat, value)
	}
}
