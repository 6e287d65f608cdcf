package tables

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/demoids"
	"github.com/derethkit/derethkit/internal/demo/effects"
	"github.com/derethkit/derethkit/internal/demo/figure"
	"github.com/derethkit/derethkit/internal/demo/icons"
)

// The game's numbers for schools, flags and types of spell, and for the types of their targets.
const (
	war, life, item, creature record.MagicSchool = 1, 2, 3, 4

	resistible, beneficial, self, reversed, projectile record.SpellFlags = 0x1, 0x4, 0x8, 0x10, 0x100

	bolt, boost, recall record.SpellType = 2, 3, 6

	weapons, creatures record.ItemType = 0x101, 0x10
)

// spell returns one of the first level. Its formula is a scarab, the herb, the powder and the potion of its school, and
// a talisman.
func spell(name, description string, school record.MagicSchool, icon space.ID, flags record.SpellFlags, talisman uint32) record.Spell {
	middle := map[record.MagicSchool][3]uint32{
		war:      {demoids.ComponentThistle, demoids.ComponentOchre, demoids.ComponentOil},
		life:     {demoids.ComponentMint, demoids.ComponentChalk, demoids.ComponentBrine},
		item:     {demoids.ComponentThistle, demoids.ComponentChalk, demoids.ComponentOil},
		creature: {demoids.ComponentMint, demoids.ComponentOchre, demoids.ComponentBrine},
	}[school]
	s := record.Spell{
		Name: name, Description: description, School: school, Icon: icon, Bitfield: flags, BaseMana: 10, Power: 1, SpellEconomyMod: 1,
		FormulaVersion: 1, ComponentLoss: 0.1, MetaSpellType: record.SpellEnchantment, Duration: 1800, NonComponentTargetType: creatures,
		Components: [8]uint32{demoids.ComponentTinScarab, middle[0], middle[1], middle[2], talisman}, FizzleEffect: effects.Fizzle,
	}
	if flags&self == 0 {
		s.BaseRangeConstant, s.BaseRangeMod = 20, 0.25
	}
	return s
}

// secondLevel has a better scarab and a taper, which differs by account.
func secondLevel(s record.Spell, name, description string) record.Spell {
	c := s.Components
	s.Name, s.Description, s.Power, s.BaseMana = name, description, 50, 20
	s.Components = [8]uint32{demoids.ComponentBronzeScarab, demoids.ComponentFirstTaper, c[1], c[2], c[3], c[4]}
	return s
}

func spellTable() *record.SpellTable {
	const onSelf, onOther = demoids.ComponentSelfCharm, demoids.ComponentOtherCharm
	table := &record.SpellTable{Header: record.Header{ID: spellTableID}, Spells: figure.Table[uint32, record.Spell]()}
	add := func(id uint32, category record.SpellCategory, effect record.ScriptType, s record.Spell) {
		s.MetaSpellID, s.DisplayOrder, s.Category, s.TargetEffect = id, id, category, effect
		table.Spells.Entries = append(table.Spells.Entries, record.Entry[uint32, record.Spell]{Key: id, Value: s})
	}
	instant := func(kind record.SpellType, s record.Spell) record.Spell {
		s.MetaSpellType, s.Duration = kind, 0
		return s
	}

	strength := spell("Strength Self I", "Raises your Strength by 10.", creature, icons.Strength, beneficial|self, onSelf)
	add(demoids.SpellStrengthOther, 1, effects.AttributeUp,
		spell("Strength Other I", "Raises the target's Strength by 10.", creature, icons.Strength, beneficial, onOther))
	add(demoids.SpellStrengthSelf, 1, effects.AttributeUp, strength)
	weakness := spell("Weakness Other I", "Lowers the target's Strength by 10.", creature, icons.Weakness, resistible|reversed, onOther)
	weakness.Duration = 60
	add(demoids.SpellWeaknessOther, 2, effects.AttributeDown, weakness)
	add(demoids.SpellStrengthSelf2, 1, effects.AttributeUp, secondLevel(strength, "Strength Self II", "Raises your Strength by 20."))
	add(demoids.SpellHealOther, 3, effects.HealthUp,
		instant(boost, spell("Heal Other I", "Restores 10 to 20 points of the target's health.", life, icons.Heal, beneficial, onOther)))
	add(demoids.SpellHealSelf, 3, effects.HealthUp,
		instant(boost, spell("Heal Self I", "Restores 10 to 20 points of your health.", life, icons.Heal, beneficial|self, onSelf)))
	add(demoids.SpellRunSelf, 4, effects.SkillUp,
		spell("Fleet Foot Self I", "Raises your Run skill by 40.", creature, icons.Run, beneficial|self, onSelf))
	add(demoids.SpellArmorSelf, 5, effects.ShieldUp,
		spell("Armor Self I", "Raises your natural armor by 20.", life, icons.Armor, beneficial|self, onSelf))
	edge := spell("Keen Edge I", "Raises a weapon's damage by 2.", item, icons.KeenEdge, beneficial, demoids.ComponentItemCharm)
	edge.NonComponentTargetType = weapons
	add(demoids.SpellKeenEdge, 6, effects.EnchantUp, edge)
	flame := instant(bolt, spell("Flame Bolt I", "Hurls a bolt for 8 to 15 points of fire damage.", war, icons.Flame,
		resistible|projectile, demoids.ComponentWarCharm))
	add(demoids.SpellFlameBolt, 7, 0, flame)
	add(demoids.SpellFlameBolt2, 7, 0, secondLevel(flame, "Flame Bolt II", "Hurls a bolt for 16 to 30 points of fire damage."))
	vitae := spell("Vitae", "Death has weakened you. Experience will restore you.", life, icons.Vitae, self|reversed, onSelf)
	vitae.Duration = -1
	add(demoids.SpellVitae, 204, 0, vitae)
	add(demoids.SpellLifestoneRecall, 8, 0, instant(recall, spell("Lifestone Recall", "Takes you to your lifestone.", item, icons.Recall,
		beneficial|self, demoids.ComponentPortalCharm)))
	return table
}

// componentTables returns the components, and the map from each to the class of its items.
func componentTables() (*record.SpellComponentTable, *record.DualEnumIDMap) {
	const scarab, herb, powder, potion, talisman, taper record.ComponentType = 1, 2, 3, 4, 5, 6
	const noGesture record.MotionCommand = 0x80000000
	table := &record.SpellComponentTable{Header: record.Header{ID: componentTableID}, Components: figure.Table[uint32, record.SpellComponent]()}
	classes := &record.DualEnumIDMap{Header: record.Header{ID: record.ComponentClassesID}}
	add := func(id uint32, kind record.ComponentType, name, word string, gesture record.MotionCommand) {
		c := record.SpellComponent{Name: name, Category: uint32(kind) - 1, Icon: icons.Component(id), Type: kind, Gesture: gesture, Text: word, CDM: 1}
		if gesture != noGesture {
			c.Time = 1
		}
		table.Components.Entries = append(table.Components.Entries, record.Entry[uint32, record.SpellComponent]{Key: id, Value: c})
		classes.ClientEnumToID.Entries = append(classes.ClientEnumToID.Entries, record.Entry[uint32, uint32]{Key: id, Value: demoids.ComponentClassBase + id})
	}
	add(demoids.ComponentTinScarab, scarab, "Tin Scarab", "", noGesture)
	add(demoids.ComponentBronzeScarab, scarab, "Bronze Scarab", "", figure.FirstWindup+1)
	add(demoids.ComponentMint, herb, "Mint", "Oren", noGesture)
	add(demoids.ComponentThistle, herb, "Thistle", "Karth", noGesture)
	add(demoids.ComponentChalk, powder, "Chalk", "Vel", noGesture)
	add(demoids.ComponentOchre, powder, "Ochre", "Dur", noGesture)
	add(demoids.ComponentOil, potion, "Lamp Oil", "Ashi", noGesture)
	add(demoids.ComponentBrine, potion, "Brine", "Omai", noGesture)
	add(demoids.ComponentSelfCharm, talisman, "Amber Talisman", "", figure.MagicSelfHeart)
	add(demoids.ComponentOtherCharm, talisman, "Jade Talisman", "", figure.MagicBonus)
	add(demoids.ComponentWarCharm, talisman, "Garnet Talisman", "", figure.MagicBlast)
	add(demoids.ComponentItemCharm, talisman, "Silver Talisman", "", figure.MagicEnchantItem)
	add(demoids.ComponentPortalCharm, talisman, "Amethyst Talisman", "", figure.MagicPortal)
	for i, color := range []string{"Red", "Pink", "Orange", "Yellow", "Green", "Turquoise", "Blue", "Indigo", "Violet", "Brown", "White", "Grey"} {
		add(demoids.ComponentFirstTaper+uint32(i), taper, color+" Taper", "", noGesture)
	}
	add(demoids.ComponentPrismatic, taper, "Prismatic Taper", "", noGesture)
	return table, classes
}
