package wire

// Salvage is the client's request to turn items into bags of their materials. ACE skips in silence those that it cannot
// salvage, and sends no [UseDone].
type Salvage struct {
	ActionHeader
	Tool  ObjectID
	Items []ObjectID
}

func (m *Salvage) code(c *coder) {
	u32(c, &m.Tool)
	list(c, &m.Items, u32)
}

// SalvageOperationsResult is the server's list of what a [Salvage] yielded with one skill.
type SalvageOperationsResult struct {
	EventHeader
	Skill   SkillID
	Refused []ObjectID // always empty from ACE
	Yields  []SalvageYield
	Bonus   int32 // per cent, from augmentations
}

func (m *SalvageOperationsResult) code(c *coder) {
	u32(c, &m.Skill)
	list(c, &m.Refused, u32)
	list(c, &m.Yields, salvageYield)
	u32(c, &m.Bonus)
}

// SalvageYield is an amount of one material.
type SalvageYield struct {
	Material    uint32 // as in [WeenieDesc]
	Workmanship float64
	Units       uint32
}

func salvageYield(c *coder, m *SalvageYield) {
	u32(c, &m.Material)
	f64(c, &m.Workmanship)
	u32(c, &m.Units)
}
