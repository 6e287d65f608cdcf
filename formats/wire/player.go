package wire

import "github.com/derethkit/derethkit/formats/space"

// PlayerDescription is the server's account of all that only the player may know, sent on entering the world.
type PlayerDescription struct {
	EventHeader
	Properties   Properties
	Fields       PlayerFields
	HasHealth    bool
	Attributes   Attributes
	Skills       Table[SkillID, Skill]
	Spells       Table[uint32, float32] // by spell id; ACE gives each the value 2
	Enchantments Enchantments
	Options      PlayerOptions
	Inventory    []ContainedItem
	Equipped     []EquippedItem
}

func (m *PlayerDescription) code(c *coder) {
	properties(c, &m.Properties)
	p := flagWord(c, &m.Fields)
	bool32(c, &m.HasHealth)
	optional(p, PlayerHasAttributes, &m.Attributes, attributes)
	optionalTable(p, PlayerHasSkills, &m.Skills, skill)
	optionalTable(p, PlayerHasSpells, &m.Spells, f32)
	if p.has(PlayerHasEnchantments, m.Enchantments.any()) {
		enchantments(c, &m.Enchantments)
	}
	if playerOptions(c, &m.Options) {
		gameplay(c, &m.Options.Gameplay)
	}
	list(c, &m.Inventory, containedItem)
	list(c, &m.Equipped, equippedItem)
}

// PlayerFields says which fields of a [PlayerDescription] travel.
type PlayerFields uint32

// The flags of [PlayerFields].
const (
	PlayerHasAttributes   PlayerFields = 0x1
	PlayerHasSkills       PlayerFields = 0x2
	PlayerHasSpells       PlayerFields = 0x100
	PlayerHasEnchantments PlayerFields = 0x200
)

// Properties are the player's properties of each type.
type Properties struct {
	Fields      PropertiesFields
	WeenieType  uint32 // 10 is a creature
	Ints        Table[IntProperty, int32]
	Int64s      Table[Int64Property, int64]
	Bools       Table[BoolProperty, bool]
	Floats      Table[FloatProperty, float64]
	Strings     Table[StringProperty, string]
	DataIDs     Table[DataIDProperty, space.ID]
	InstanceIDs Table[InstanceIDProperty, ObjectID]
	Positions   Table[PositionProperty, space.Position]
}

func properties(c *coder, m *Properties) {
	p := flagWord(c, &m.Fields)
	u32(c, &m.WeenieType)
	optionalTable(p, PropertiesHasInts, &m.Ints, u32)
	optionalTable(p, PropertiesHasInt64s, &m.Int64s, u64)
	optionalTable(p, PropertiesHasBools, &m.Bools, bool32)
	optionalTable(p, PropertiesHasFloats, &m.Floats, f64)
	optionalTable(p, PropertiesHasStrings, &m.Strings, text)
	optionalTable(p, PropertiesHasDataIDs, &m.DataIDs, u32)
	optionalTable(p, PropertiesHasInstanceIDs, &m.InstanceIDs, u32)
	optionalTable(p, PropertiesHasPositions, &m.Positions, position)
}

// PropertiesFields says which tables of [Properties] travel.
type PropertiesFields uint32

// The flags of [PropertiesFields].
const (
	PropertiesHasInts        PropertiesFields = 0x1
	PropertiesHasBools       PropertiesFields = 0x2
	PropertiesHasFloats      PropertiesFields = 0x4
	PropertiesHasDataIDs     PropertiesFields = 0x8
	PropertiesHasStrings     PropertiesFields = 0x10
	PropertiesHasPositions   PropertiesFields = 0x20
	PropertiesHasInstanceIDs PropertiesFields = 0x40
	PropertiesHasInt64s      PropertiesFields = 0x80
)

// Attributes are the player's attributes and vitals.
type Attributes struct {
	Fields                                                    AttributesFields
	Strength, Endurance, Quickness, Coordination, Focus, Self Attribute
	Health, Stamina, Mana                                     Vital
}

func attributes(c *coder, m *Attributes) {
	p := flagWord(c, &m.Fields)
	for i, a := range []*Attribute{&m.Strength, &m.Endurance, &m.Quickness, &m.Coordination, &m.Focus, &m.Self} {
		optional(p, AttributesHasStrength<<i, a, attribute)
	}
	for i, v := range []*Vital{&m.Health, &m.Stamina, &m.Mana} {
		optional(p, AttributesHasHealth<<i, v, vital)
	}
}

// AttributesFields says which fields of [Attributes] travel.
type AttributesFields uint32

// The flags of [AttributesFields].
const (
	AttributesHasStrength     AttributesFields = 0x1
	AttributesHasEndurance    AttributesFields = 0x2
	AttributesHasQuickness    AttributesFields = 0x4
	AttributesHasCoordination AttributesFields = 0x8
	AttributesHasFocus        AttributesFields = 0x10
	AttributesHasSelf         AttributesFields = 0x20
	AttributesHasHealth       AttributesFields = 0x40
	AttributesHasStamina      AttributesFields = 0x80
	AttributesHasMana         AttributesFields = 0x100
)
