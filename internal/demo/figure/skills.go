package figure

import (
	"regexp"
	"slices"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/icons"
)

// The game's numbers for attributes.
const (
	strength record.AttributeID = iota + 1
	endurance
	quickness
	coordination
	focus
	self
)

// The game's numbers for the skills that the templates have.
const (
	meleeDefense record.SkillID = 6
	arcaneLore   record.SkillID = 14
	magicDefense record.SkillID = 15
	healing      record.SkillID = 21
	jump         record.SkillID = 22
	run          record.SkillID = 24
	lifeMagic    record.SkillID = 33
	warMagic     record.SkillID = 34
	loyalty      record.SkillID = 36
	salvaging    record.SkillID = 40
	heavyWeapons record.SkillID = 44
	lightWeapons record.SkillID = 45
)

// formula is the sum of one or two attributes, divided.
func formula(divisor int32, attributes ...record.AttributeID) record.SkillFormula {
	f := record.SkillFormula{Attribute1: attributes[0], Attribute1Multiplier: 1, Divisor: divisor}
	if len(attributes) > 1 {
		f.Attribute2, f.Attribute2Multiplier = attributes[1], 1
	}
	return f
}

// spaced turns MeleeDefense into Melee Defense.
func spaced(name string) string { return regexp.MustCompile(`\B[A-Z]`).ReplaceAllString(name, " $0") }

// skillTable has the 38 skills that ACE gives a player. The costs and formulas are invented.
func skillTable() *record.SkillTable {
	const combat, other, magic record.SkillCategory = 1, 2, 3
	table := &record.SkillTable{Header: record.Header{ID: skillTableID}, Skills: Table[record.SkillID, record.Skill]()}
	add := func(category record.SkillCategory, description string, f record.SkillFormula, ids ...record.SkillID) {
		for _, id := range ids {
			skill := record.Skill{
				Name: spaced(id.String()), Description: description, IconID: icons.Skill(id), TrainedCost: 6, SpecializedCost: 12, Category: category,
				ChargenUse: true, MinLevel: 1, Formula: f, UpperBound: 900, LowerBound: 120, LearnMod: 1,
			}
			if slices.Contains([]record.SkillID{arcaneLore, magicDefense, jump, run, loyalty, salvaging}, id) {
				skill.TrainedCost, skill.SpecializedCost = 0, 4
			}
			table.Skills.Entries = append(table.Skills.Entries, record.Entry[record.SkillID, record.Skill]{Key: id, Value: skill})
		}
	}
	add(other, "How high you jump.", formula(2, strength, coordination), jump)
	add(other, "How fast you run.", formula(1, quickness), run)
	add(combat, "How well you dodge.", formula(3, quickness, coordination), meleeDefense, 7, 48)
	add(combat, "How well you fight.", formula(3, strength, coordination), 41, heavyWeapons, lightWeapons, 46, 47, 49, 50, 51, 52)
	add(magic, "How well you use magic.", formula(4, focus, self), arcaneLore, magicDefense, 16, 31, 32, lifeMagic, warMagic, 43, 54)
	add(other, "A trade or a talent.", formula(3, focus, coordination), 18, 19, 20, healing, 23, 27, 28, 29, 30, 35, loyalty, 37, 38, 39, salvaging)
	return table
}

func templates(icon space.ID) []record.Template {
	type skills = []record.SkillID
	return []record.Template{
		{
			Name: "Wanderer", IconID: icon, Strength: 60, Endurance: 60, Coordination: 60, Quickness: 90, Focus: 30, Self: 30,
			NormalSkills: skills{jump, run, meleeDefense, healing, heavyWeapons},
		},
		{
			Name: "Soldier", IconID: icon, Strength: 100, Endurance: 80, Coordination: 80, Quickness: 50, Focus: 10, Self: 10,
			NormalSkills: skills{jump, run, healing}, PrimarySkills: skills{meleeDefense, heavyWeapons},
		},
		{
			Name: "Courier", IconID: icon, Strength: 70, Endurance: 50, Coordination: 90, Quickness: 100, Focus: 10, Self: 10,
			NormalSkills: skills{meleeDefense, lightWeapons}, PrimarySkills: skills{jump, run},
		},
		{
			Name: "Scholar", IconID: icon, Strength: 30, Endurance: 50, Coordination: 20, Quickness: 30, Focus: 100, Self: 100,
			NormalSkills: skills{jump, run, arcaneLore}, PrimarySkills: skills{lifeMagic, warMagic},
		},
	}
}
