package figure

import (
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// The ids that the game fixes for its tables.
const (
	charGenID    space.ID = 0x0E000002
	vitalTableID space.ID = 0x0E000003
	skillTableID space.ID = 0x0E000004
)

// The game's numbers for attributes.
const (
	strength record.AttributeID = iota + 1
	endurance
	quickness
	coordination
	_
	self
)

// The game's numbers for the skills that movement uses.
const (
	jump record.SkillID = 22
	run  record.SkillID = 24
)

// Table returns a hash table of entries, in the form that has a 16-bit count of buckets.
func Table[K comparable, V any](entries ...record.Entry[K, V]) record.Table[K, V] {
	return record.Table[K, V]{Buckets: 8, Entries: entries}
}

// Clothing returns a garment, with no id, that replaces parts of one Setup and is dyed from each palette set.
func Clothing(wearer, icon space.ID, replaced []record.ClothingPart, dyed record.ColorRange, paletteSets ...space.ID) *record.ClothingTable {
	table := &record.ClothingTable{
		ClothingBaseEffects:   Table(record.Entry[space.ID, []record.ClothingPart]{Key: wearer, Value: replaced}),
		ClothingSubPalEffects: Table[uint32, record.ClothingDye](),
	}
	for i, set := range paletteSets {
		table.ClothingSubPalEffects.Entries = append(table.ClothingSubPalEffects.Entries, record.Entry[uint32, record.ClothingDye]{
			Key:   uint32(i + 1),
			Value: record.ClothingDye{Icon: icon, CloSubPalettes: []record.ClothingPalette{{Ranges: []record.ColorRange{dyed}, PaletteSet: set}}},
		})
	}
	return table
}

func (t tailor) addTables(body *record.Setup, meshes []*shape.Mesh, start space.Position) {
	icon := t.lib.Image(dat.Portal, paint.Glow(32, 0.3, paint.Hex(0xF0D070), paint.Hex(0x2F62A8)), record.FormatA8R8G8B8)
	palettes := []space.ID{
		t.palette, addPalette(t.lib, 0xB88058, 0xC8A050, 0x3C7840, 0xA83830, 0xC8B888), addPalette(t.lib, 0x7A5238, 0x24201E, 0x5A3A20, 0x3C8048, 0x6A6050),
	}
	shades := t.lib.Add(&record.PalSet{Palettes: palettes})
	hats, shirts, pants := t.addGarments(meshes, icon, palettes)
	combat := t.lib.Add(&record.CombatTable{})

	// The byte that starts an ObjDesc is always 0x11.
	plain := record.ObjDesc{UnknownByte: 0x11}
	heritage := record.Heritage{
		Name: "Islander", IconID: icon, SetupID: body.ID, EnvironmentSetupID: body.ID, AttributeCredits: 330, SkillCredits: 52,
		PrimaryStartAreas: []int32{0},
		Templates: []record.Template{{
			Name: "Wanderer", IconID: icon, Strength: 60, Endurance: 60, Coordination: 60, Quickness: 90, Focus: 30, Self: 30,
			NormalSkills: []record.SkillID{jump, run},
		}},
	}
	for i, name := range []string{"Male", "Female"} {
		heritage.Genders.Entries = append(heritage.Genders.Entries, record.Entry[int32, record.Gender]{Key: int32(i + 1), Value: record.Gender{
			Name: name, Scale: 100, SetupID: body.ID, SoundTable: body.DefaultSoundTable, IconID: icon, BasePalette: t.palette, SkinPalSet: shades,
			PhysicsTable: body.DefaultScriptTable, MotionTable: body.DefaultMotionTable, CombatTable: combat, BaseObjDesc: plain,
			HairColors: []space.ID{shades}, HairStyles: []record.HairStyle{{IconID: icon, ObjDesc: plain}}, EyeColors: palettes,
			EyeStrips:  []record.EyeStrip{{IconID: icon, BaldIconID: icon, ObjDesc: plain, BaldObjDesc: plain}},
			NoseStrips: []record.FaceStrip{{IconID: icon, ObjDesc: plain}}, MouthStrips: []record.FaceStrip{{IconID: icon, ObjDesc: plain}},
			Headgears: hats, Shirts: shirts, Pants: pants, ClothingColors: []uint32{3, 1, 2},
		}})
	}

	formula := func(attribute record.AttributeID, divisor int32) record.SkillFormula {
		return record.SkillFormula{Attribute1: attribute, Attribute1Multiplier: 1, Divisor: divisor}
	}
	skill := func(id record.SkillID, description string, f record.SkillFormula) record.Entry[record.SkillID, record.Skill] {
		const otherCategory = 2
		return record.Entry[record.SkillID, record.Skill]{Key: id, Value: record.Skill{
			Name: id.String(), Description: description, IconID: icon, SpecializedCost: 4, Category: otherCategory, ChargenUse: true,
			MinLevel: 1, Formula: f, UpperBound: 900, LowerBound: 120, LearnMod: 1,
		}}
	}
	leaping := formula(strength, 2)
	leaping.Attribute2, leaping.Attribute2Multiplier = coordination, 1
	t.lib.Put(dat.Portal,
		&record.CharGen{
			Header:         record.Header{ID: charGenID},
			StartingAreas:  []record.StartingArea{{Name: "The village", Locations: []space.Position{start}}},
			HeritageGroups: record.Table[uint32, record.Heritage]{Entries: record.Entries[uint32, record.Heritage]{{Key: 1, Value: heritage}}},
		},
		&record.VitalTable{Header: record.Header{ID: vitalTableID}, Health: formula(endurance, 2), Stamina: formula(endurance, 1), Mana: formula(self, 1)},
		&record.SkillTable{Header: record.Header{ID: skillTableID}, Skills: Table(
			skill(jump, "How high you jump.", leaping), skill(run, "How fast you run.", formula(quickness, 1)),
		)},
	)
}
