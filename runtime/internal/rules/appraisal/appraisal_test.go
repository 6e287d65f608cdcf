package appraisal

import (
	"fmt"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/wire"
)

func show(m *wire.IdentifyObjectResponse, object wire.WeenieDesc, ints map[wire.IntProperty]int32, floats map[wire.FloatProperty]float64) string {
	for p, value := range ints {
		m.Ints.Set(p, value)
	}
	for p, value := range floats {
		m.Floats.Set(p, value)
	}
	unknown := func(uint32) string { return "" }
	var parts []string
	for _, line := range Lines(m, &object, Context{Skill: unknown, Spell: unknown, Material: unknown, Title: unknown, ShieldSkill: 35}) {
		parts = append(parts, fmt.Sprintf("%s: %s%s", line.Label, line.Value, []string{" (worse)", "", " (better)"}[line.Change+1]))
	}
	return strings.Join(parts, "; ")
}

func TestLines(t *testing.T) {
	type (
		ints   = map[wire.IntProperty]int32
		floats = map[wire.FloatProperty]float64
		answer = wire.IdentifyObjectResponse
	)
	for want, got := range map[string]string{
		"Skill: Skill 44; Damage: 15 - 20 slashing, fire (better); Elemental damage bonus: 3; Speed: slow (50) (worse); Attack: +8%; " +
			"Melee defence: +12.5%; Magic defence: -1%; To wield: base Skill 44 250; To wield: Skill 48 specialised": show(&answer{
			Fields: wire.AppraisalHasWeapon, Weapon: wire.WeaponProfile{DamageType: 0x11, Skill: 44, Damage: 20, Variance: 0.25, Time: 50, Offense: 1.08},
			WeaponHighlight: wire.Highlight{Enchanted: wire.FigureWeaponDamage | wire.FigureWeaponTime, Raised: wire.FigureWeaponDamage},
		}, wire.WeenieDesc{}, ints{204: 3, 158: 2, 159: 44, 160: 250, 276: 8, 277: 48, 278: 3}, floats{29: 1.125, 149: 1, 150: 0.99}),

		"Damage bonus: 2; Damage modifier: +110%; Speed: very fast (10); Range: 65 yards": show(&answer{
			Fields: wire.AppraisalHasWeapon, Weapon: wire.WeaponProfile{Damage: 2, DamageFactor: 2.1, Time: 10, MaxVelocity: 25, Offense: 1},
		}, wire.WeenieDesc{ValidSlots: wire.SlotMissileWeapon, AmmoType: wire.AmmoArrow}, nil, nil),

		"Armour level: 100; With your skill: 35; Slashing: none (0); Piercing: poor (30); Bludgeoning: below average (40); Fire: above average (120); " +
			"Cold: average (80); Acid: excellent (160); Electric: average (100); Nether: unparalleled (200)": show(&answer{
			Fields: wire.AppraisalHasArmor, Armor: wire.ArmorProfile{Pierce: 0.3, Bludgeon: 0.4, Cold: 0.8, Fire: 1.2, Acid: 1.6, Nether: 2, Electric: 1},
		}, wire.WeenieDesc{CombatUse: wire.CombatUseShield}, ints{28: 100}, nil),

		"Mana conversion: +7%; Elemental bonus: +16% fire, +4% against players; Spellcraft: 300; Mana: 40 / 900; Mana drain: 1 every 20 s; Spell: Spell 5; " +
			"Enchantment: Spell 9; To activate: Skill 14 210; To activate: allegiance rank 3; To activate: Skill 34 280; To use: level 50; To use: Skill 54 310": show(&answer{
			Spells: []wire.LayeredSpell{{Spell: 5}, {Spell: 9, Layer: wire.ItemEnchantmentLayer}},
		}, wire.WeenieDesc{Type: wire.ItemCaster}, ints{45: 0x10, 106: 300, 107: 40, 108: 900, 109: 210, 110: 3, 176: 34, 115: 280, 369: 50, 366: 54, 367: 310}, floats{144: 0.07, 152: 1.16, 5: -0.05}),

		"Value: 0; Burden: 5; Workmanship: 7; Material: Material 64; Times tinkered: 2; Imbued: critical strike, fire rending; Set: Adept's; " +
			"Uses left: 3 / 5; Properties: attuned, bonded; Critical rating: 1; Vitality: 4": show(new(answer), wire.WeenieDesc{},
			ints{19: 0, 5: 5, 105: 7, 131: 64, 171: 2, 179: 1, 303: 0x200, 265: 14, 92: 3, 91: 5, 114: 1, 33: 1, 372: 1, 379: 4}, nil),

		// ACE leaves the units of a bag of salvage out of its appraisal.
		"Workmanship: 5.50; Uses left: 60 / 100": show(new(answer), wire.WeenieDesc{Structure: 60, MaxStructure: 100}, ints{105: 11, 170: 2, 91: 100}, nil),

		"Level: 9; Kind: Anekshay; Health: 25%": show(&answer{
			Fields: wire.AppraisalHasCreature, Creature: wire.CreatureProfile{Health: 10, MaxHealth: 40},
		}, wire.WeenieDesc{}, ints{25: 9, 2: 101}, nil),

		"Heritage: Sho female; Status: player killer; Deaths: 0; Health: 10 / 40 (better); Armour, chest: 120": show(&answer{
			Success: true, Fields: wire.AppraisalHasCreature, ArmorLevels: [9]uint32{1: 9999 + 120},
			Creature: wire.CreatureProfile{Health: 10, MaxHealth: 40, Highlight: wire.Highlight{Enchanted: wire.FigureHealth, Raised: wire.FigureHealth}},
		}, wire.WeenieDesc{Flags: wire.DescriptionPlayer | wire.DescriptionPlayerKiller}, ints{188: 3, 113: 2, 43: 0}, nil),
	} {
		if got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}

func TestYards(t *testing.T) {
	for velocity, want := range map[float64]int{5: 3, 10: 10, 20: 40, 40: 85} {
		if got := yards(velocity); got != want {
			t.Errorf("%v m/s carries %d yards, not %d", velocity, got, want)
		}
	}
}
