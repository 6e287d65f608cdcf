package record

import "github.com/derethkit/derethkit/formats/space"

// CharGen holds the choices of character creation.
type CharGen struct {
	Header
	DataID         uint32
	StartingAreas  []StartingArea
	HeritageGroups Table[uint32, Heritage]
}

func (r *CharGen) code(c *coder) {
	u32(c, &r.ID)
	u32(c, &r.DataID)
	shortList(c, &r.StartingAreas, each)
	hashTable(c, &r.HeritageGroups, each)
}

// StartingArea is a town in which characters can start.
type StartingArea struct {
	Name      string
	Locations []space.Position
}

func (a *StartingArea) code(c *coder) {
	c.shortText(&a.Name)
	shortList(c, &a.Locations, (*coder).position)
}

// Heritage is one of the peoples that a character can belong to.
type Heritage struct {
	Name                                   string
	IconID, SetupID, EnvironmentSetupID    space.ID
	AttributeCredits, SkillCredits         uint32
	PrimaryStartAreas, SecondaryStartAreas []int32
	Skills                                 []SkillCost
	Templates                              []Template
	Genders                                Table[int32, Gender]
}

func (h *Heritage) code(c *coder) {
	c.shortText(&h.Name)
	u32(c, &h.IconID, &h.SetupID, &h.EnvironmentSetupID)
	u32(c, &h.AttributeCredits, &h.SkillCredits)
	shortList(c, &h.PrimaryStartAreas, word32)
	shortList(c, &h.SecondaryStartAreas, word32)
	shortList(c, &h.Skills, each)
	shortList(c, &h.Templates, each)
	hashTable(c, &h.Genders, each)
}

// SkillCost is what a skill costs one heritage.
type SkillCost struct {
	ID                      SkillID
	NormalCost, PrimaryCost int32
}

func (s *SkillCost) code(c *coder) {
	u32(c, &s.ID)
	u32(c, &s.NormalCost, &s.PrimaryCost)
}

// Template is a ready-made profession.
type Template struct {
	Name                                                      string
	IconID                                                    space.ID
	Title                                                     uint32
	Strength, Endurance, Coordination, Quickness, Focus, Self int32
	NormalSkills, PrimarySkills                               []SkillID
}

func (t *Template) code(c *coder) {
	c.shortText(&t.Name)
	u32(c, &t.IconID)
	u32(c, &t.Title)
	u32(c, &t.Strength, &t.Endurance, &t.Coordination, &t.Quickness, &t.Focus, &t.Self)
	shortList(c, &t.NormalSkills, word32)
	shortList(c, &t.PrimarySkills, word32)
}

// Gender is the body and the looks on offer to one gender of a heritage.
type Gender struct {
	Name                                   string
	Scale                                  uint32 // percent
	SetupID, SoundTable, IconID            space.ID
	BasePalette, SkinPalSet                space.ID
	PhysicsTable, MotionTable, CombatTable space.ID
	BaseObjDesc                            ObjDesc
	HairColors                             []space.ID
	HairStyles                             []HairStyle
	EyeColors                              []space.ID
	EyeStrips                              []EyeStrip
	NoseStrips, MouthStrips                []FaceStrip
	Headgears, Shirts, Pants, Footwear     []Gear
	ClothingColors                         []uint32
}

func (g *Gender) code(c *coder) {
	c.shortText(&g.Name)
	u32(c, &g.Scale)
	u32(c, &g.SetupID, &g.SoundTable, &g.IconID, &g.BasePalette, &g.SkinPalSet, &g.PhysicsTable, &g.MotionTable, &g.CombatTable)
	g.BaseObjDesc.code(c)
	shortList(c, &g.HairColors, word32)
	shortList(c, &g.HairStyles, each)
	shortList(c, &g.EyeColors, word32)
	shortList(c, &g.EyeStrips, each)
	shortList(c, &g.NoseStrips, each)
	shortList(c, &g.MouthStrips, each)
	for _, gear := range []*[]Gear{&g.Headgears, &g.Shirts, &g.Pants, &g.Footwear} {
		shortList(c, gear, each)
	}
	shortList(c, &g.ClothingColors, word32)
}

// HairStyle is a choice of hair.
type HairStyle struct {
	IconID         space.ID
	Bald           bool
	AlternateSetup space.ID
	ObjDesc        ObjDesc
}

func (s *HairStyle) code(c *coder) {
	u32(c, &s.IconID)
	c.bool8(&s.Bald)
	u32(c, &s.AlternateSetup)
	s.ObjDesc.code(c)
}

// EyeStrip is a choice of eyes.
type EyeStrip struct {
	IconID, BaldIconID   space.ID
	ObjDesc, BaldObjDesc ObjDesc
}

func (s *EyeStrip) code(c *coder) {
	u32(c, &s.IconID, &s.BaldIconID)
	s.ObjDesc.code(c)
	s.BaldObjDesc.code(c)
}

// FaceStrip is a choice of nose or mouth.
type FaceStrip struct {
	IconID  space.ID
	ObjDesc ObjDesc
}

func (s *FaceStrip) code(c *coder) {
	u32(c, &s.IconID)
	s.ObjDesc.code(c)
}

// Gear is a choice of starting clothes.
type Gear struct {
	Name          string
	ClothingTable space.ID
	WeenieDefault uint32
}

func (g *Gear) code(c *coder) {
	c.shortText(&g.Name)
	u32(c, &g.ClothingTable)
	u32(c, &g.WeenieDefault)
}
