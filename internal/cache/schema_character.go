package cache

import "github.com/derethkit/derethkit/formats/space"

// CharGen holds the choices of character creation.
type CharGen struct {
	StartingAreas []struct {
		Name      string
		Locations []space.Position
	}
	HeritageGroups []Pair[uint32, Heritage]
}

// Heritage is one of the peoples that a character can belong to.
type Heritage struct {
	Name                                   string
	IconID, SetupID, EnvironmentSetupID    space.ID
	AttributeCredits, SkillCredits         uint32
	PrimaryStartAreas, SecondaryStartAreas []int32
	Skills                                 []struct {
		ID                      uint32
		NormalCost, PrimaryCost int32
	}
	Templates []Template
	Genders   []Pair[int32, Gender]
}

// Template is a ready-made profession.
type Template struct {
	Name                                                      string
	IconID                                                    space.ID
	Title                                                     uint32
	Strength, Endurance, Coordination, Quickness, Focus, Self int32
	NormalSkills, PrimarySkills                               []uint32
}

// Gender is the body and the looks on offer to one gender of a heritage.
type Gender struct {
	Name                                                 string
	Scale                                                uint32
	SetupID, SoundTable, IconID, BasePalette, SkinPalSet space.ID
	PhysicsTable, MotionTable                            space.ID
	BaseObjDesc                                          Appearance
	HairColors, EyeColors                                []space.ID
	HairStyles                                           []struct {
		IconID, AlternateSetup space.ID
		Bald                   bool
		ObjDesc                Appearance
	}
	EyeStrips []struct {
		IconID, BaldIconID   space.ID
		ObjDesc, BaldObjDesc Appearance
	}
	NoseStrips, MouthStrips []struct {
		IconID  space.ID
		ObjDesc Appearance
	}
	Headgears, Shirts, Pants, Footwear []struct {
		Name          string
		ClothingTable space.ID
		WeenieDefault uint32
	}
	ClothingColors []uint32
}

// Appearance changes how a Model looks.
type Appearance struct {
	PaletteID   space.ID
	SubPalettes []struct {
		SubID             space.ID
		Offset, NumColors uint8
	}
	TextureChanges []struct {
		PartIndex              uint8
		OldTexture, NewTexture space.ID
	}
	AnimPartChanges []struct {
		PartIndex uint8
		PartID    space.ID
	}
}

// Formula derives a skill or a vital from two attributes.
type Formula struct {
	AdditiveBonus, Attribute1Multiplier, Attribute2Multiplier, Divisor int32
	Attribute1, Attribute2                                             uint32
}

// Skills holds every skill.
type Skills struct{ Skills []Pair[uint32, Skill] }

// Skill is one skill.
type Skill struct {
	Name, Description            string
	IconID                       space.ID
	TrainedCost, SpecializedCost int32
	Category, MinLevel           uint32
	ChargenUse                   bool
	Formula                      Formula
}

// Vitals holds the formulas of the three vitals.
type Vitals struct{ Health, Stamina, Mana Formula }
