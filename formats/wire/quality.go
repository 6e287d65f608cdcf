package wire

// The keys of each type of property. Their numbers are those of ACE's enums, such as PropertyInt.
type (
	// IntProperty is the key of a 32-bit number.
	IntProperty uint32
	// Int64Property is the key of a 64-bit number.
	Int64Property uint32
	// BoolProperty is the key of a truth value.
	BoolProperty uint32
	// FloatProperty is the key of a real number.
	FloatProperty uint32
	// StringProperty is the key of a text.
	StringProperty uint32
	// DataIDProperty is the key of the id of a record in the dats.
	DataIDProperty uint32
	// InstanceIDProperty is the key of the id of another object.
	InstanceIDProperty uint32
	// PositionProperty is the key of a remembered place.
	PositionProperty uint32
)

// AttributeID names an attribute.
type AttributeID uint32

// The values of [AttributeID].
const (
	AttributeStrength     AttributeID = 1
	AttributeEndurance    AttributeID = 2
	AttributeQuickness    AttributeID = 3
	AttributeCoordination AttributeID = 4
	AttributeFocus        AttributeID = 5
	AttributeSelf         AttributeID = 6
)

// Attribute is the level of an attribute before enchantments: Initial plus Ranks.
type Attribute struct {
	Ranks      uint32
	Initial    uint32
	Experience uint32 // spent on it
}

func attribute(c *coder, m *Attribute) {
	u32(c, &m.Ranks)
	u32(c, &m.Initial)
	u32(c, &m.Experience)
}

// VitalID names the maximum or the present level of a vital.
type VitalID uint32

// The values of [VitalID].
const (
	VitalMaxHealth  VitalID = 1
	VitalHealth     VitalID = 2
	VitalMaxStamina VitalID = 3
	VitalStamina    VitalID = 4
	VitalMaxMana    VitalID = 5
	VitalMana       VitalID = 6
)

// Vital is health, stamina or mana. Its maximum is Initial plus Ranks plus a formula of the attributes.
type Vital struct {
	Attribute
	Current uint32
}

func vital(c *coder, m *Vital) {
	attribute(c, &m.Attribute)
	u32(c, &m.Current)
}

// Training is how well a skill was learnt.
type Training uint32

// The values of [Training].
const (
	TrainingInactive    Training = 0
	TrainingUntrained   Training = 1
	TrainingTrained     Training = 2
	TrainingSpecialized Training = 3
)

// Skill is the level of a skill before enchantments: Initial plus Ranks plus a formula of the attributes.
type Skill struct {
	Ranks          uint16
	AdjustPoints   uint16 // always 1 from ACE
	Training       Training
	Experience     uint32 // spent on it
	Initial        uint32
	LastResistance uint32  // the difficulty of its last check
	LastUsed       float64 // seconds
}

func skill(c *coder, m *Skill) {
	u16(c, &m.Ranks)
	u16(c, &m.AdjustPoints)
	u32(c, &m.Training)
	u32(c, &m.Experience)
	u32(c, &m.Initial)
	u32(c, &m.LastResistance)
	f64(c, &m.LastUsed)
}
