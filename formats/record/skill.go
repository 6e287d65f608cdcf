package record

import "github.com/derethkit/derethkit/formats/space"

// SkillFormula derives a skill or a vital from two attributes.
type SkillFormula struct {
	AdditiveBonus, Attribute1Multiplier, Attribute2Multiplier, Divisor int32
	Attribute1, Attribute2                                             AttributeID
}

func (f *SkillFormula) code(c *coder) {
	u32(c, &f.AdditiveBonus, &f.Attribute1Multiplier, &f.Attribute2Multiplier, &f.Divisor)
	u32(c, &f.Attribute1, &f.Attribute2)
}

// VitalTable holds the formulas of the three vitals.
type VitalTable struct {
	Header
	Health, Stamina, Mana SkillFormula
}

func (r *VitalTable) code(c *coder) {
	u32(c, &r.ID)
	r.Health.code(c)
	r.Stamina.code(c)
	r.Mana.code(c)
}

// SkillTable holds every skill.
type SkillTable struct {
	Header
	Skills Table[SkillID, Skill]
}

func (r *SkillTable) code(c *coder) {
	u32(c, &r.ID)
	packedTable(c, &r.Skills, word32, each)
}

// Skill is one skill.
type Skill struct {
	Description, Name                string
	IconID                           space.ID
	TrainedCost, SpecializedCost     int32
	Category                         SkillCategory
	ChargenUse                       bool
	MinLevel                         uint32
	Formula                          SkillFormula
	UpperBound, LowerBound, LearnMod float64
}

func (s *Skill) code(c *coder) {
	c.paddedText(&s.Description)
	c.paddedText(&s.Name)
	u32(c, &s.IconID)
	u32(c, &s.TrainedCost, &s.SpecializedCost)
	u32(c, &s.Category)
	c.bool32(&s.ChargenUse)
	u32(c, &s.MinLevel)
	s.Formula.code(c)
	c.f64(&s.UpperBound, &s.LowerBound, &s.LearnMod)
}

// ExperienceTable gives the experience that each rank and level needs, from 0 up.
type ExperienceTable struct {
	Header
	Attributes, Vitals, TrainedSkills, SpecializedSkills []uint32
	Levels                                               []uint64
	SkillCredits                                         []uint32 // one for each level
}

func (r *ExperienceTable) code(c *coder) {
	u32(c, &r.ID)
	ranks := []*[]uint32{&r.Attributes, &r.Vitals, &r.TrainedSkills, &r.SpecializedSkills}
	var highest [4]int
	for i, s := range ranks {
		highest[i] = c.count(4, len(*s)-1)
	}
	highestLevel := c.count(4, len(r.Levels)-1)
	for i, s := range ranks {
		items(c, s, highest[i]+1, word32)
	}
	items(c, &r.Levels, highestLevel+1, u64)
	items(c, &r.SkillCredits, highestLevel+1, word32)
}

// CombatTable says which motion makes each attack.
type CombatTable struct {
	Header
	CombatManeuvers []CombatManeuver
}

func (r *CombatTable) code(c *coder) {
	u32(c, &r.ID)
	list(c, &r.CombatManeuvers, each)
}

// CombatManeuver is one attack in one stance.
type CombatManeuver struct {
	Style         MotionCommand
	AttackHeight  AttackHeight
	AttackType    AttackType
	MinSkillLevel uint32
	Motion        MotionCommand
}

func (m *CombatManeuver) code(c *coder) {
	u32(c, &m.Style)
	u32(c, &m.AttackHeight)
	u32(c, &m.AttackType)
	u32(c, &m.MinSkillLevel)
	u32(c, &m.Motion)
}
