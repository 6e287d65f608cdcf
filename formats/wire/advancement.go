package wire

// RaiseVital is the client's request to spend experience on a vital. An [UpdateVital] answers it.
type RaiseVital struct {
	ActionHeader
	Vital      VitalID // its maximum, such as [VitalMaxHealth]
	Experience uint32
}

func (m *RaiseVital) code(c *coder) {
	u32(c, &m.Vital)
	u32(c, &m.Experience)
}

// RaiseAttribute is the client's request to spend experience on an attribute. An [UpdateAttribute] answers it.
type RaiseAttribute struct {
	ActionHeader
	Attribute  AttributeID
	Experience uint32
}

func (m *RaiseAttribute) code(c *coder) {
	u32(c, &m.Attribute)
	u32(c, &m.Experience)
}

// RaiseSkill is the client's request to spend experience on a skill. An [UpdateSkill] answers it, or nothing if it
// cannot be paid for.
type RaiseSkill struct {
	ActionHeader
	Skill      SkillID
	Experience uint32
}

func (m *RaiseSkill) code(c *coder) {
	u32(c, &m.Skill)
	u32(c, &m.Experience)
}

// TrainSkill is the client's request to train a skill. An [UpdateSkill] answers it, or nothing if it cannot be paid
// for.
type TrainSkill struct {
	ActionHeader
	Skill   SkillID
	Credits int32 // exactly the price in the skill table
}

func (m *TrainSkill) code(c *coder) {
	u32(c, &m.Skill)
	u32(c, &m.Credits)
}
