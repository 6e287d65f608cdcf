package wire

// LayeredSpell names an enchantment: the layer tells castings of the same spell apart.
type LayeredSpell struct {
	Spell SpellID
	Layer uint16
}

func layeredSpell(c *coder, m *LayeredSpell) {
	u16(c, &m.Spell)
	u16(c, &m.Layer)
}

// Enchantment is a spell at work on the player. Of those in one category, only the most powerful counts.
type Enchantment struct {
	ID              LayeredSpell
	Category        uint16
	HasSet          bool // implied by a Set
	Power           uint32
	Start           float64 // seconds from now, so 0 or less
	Duration        float64 // seconds, or -1 for no end
	Caster          ObjectID
	DegradeModifier float32
	DegradeLimit    float32
	LastDegraded    float64
	Flags           EnchantmentFlags
	Key             uint32  // the attribute, vital, skill or property that it changes, as Flags say
	Value           float32 // a factor or an addend, as Flags say
	Set             uint32  // the equipment set that it comes from
}

func enchantment(c *coder, m *Enchantment) {
	layeredSpell(c, &m.ID)
	u16(c, &m.Category)
	hasSet := m.HasSet || m.Set != 0
	bool16(c, &hasSet)
	set(c, &m.HasSet, hasSet)
	u32(c, &m.Power)
	each(c, f64, &m.Start, &m.Duration)
	u32(c, &m.Caster)
	each(c, f32, &m.DegradeModifier, &m.DegradeLimit)
	f64(c, &m.LastDegraded)
	u32(c, &m.Flags)
	u32(c, &m.Key)
	f32(c, &m.Value)
	if hasSet {
		u32(c, &m.Set)
	}
}

// EnchantmentFlags says what an enchantment changes, and how.
type EnchantmentFlags uint32

// The flags of [EnchantmentFlags].
const (
	EnchantAttribute             EnchantmentFlags = 0x1
	EnchantVital                 EnchantmentFlags = 0x2
	EnchantInt                   EnchantmentFlags = 0x4
	EnchantFloat                 EnchantmentFlags = 0x8
	EnchantSkill                 EnchantmentFlags = 0x10
	EnchantBodyDamage            EnchantmentFlags = 0x20
	EnchantBodyDamageVariance    EnchantmentFlags = 0x40
	EnchantBodyArmor             EnchantmentFlags = 0x80
	EnchantSingleStat            EnchantmentFlags = 0x1000
	EnchantMultipleStats         EnchantmentFlags = 0x2000
	EnchantMultiplicative        EnchantmentFlags = 0x4000
	EnchantAdditive              EnchantmentFlags = 0x8000
	EnchantAttackSkills          EnchantmentFlags = 0x10000
	EnchantDefenseSkills         EnchantmentFlags = 0x20000
	EnchantMultiplicativeDegrade EnchantmentFlags = 0x100000
	EnchantAdditiveDegrade       EnchantmentFlags = 0x200000
	EnchantVitae                 EnchantmentFlags = 0x800000
	EnchantCooldown              EnchantmentFlags = 0x1000000
	EnchantBeneficial            EnchantmentFlags = 0x2000000
)

// Enchantments are all the enchantments on a player.
type Enchantments struct {
	Fields         EnchantmentsFields
	Multiplicative []Enchantment
	Additive       []Enchantment
	Cooldowns      []Enchantment
	Vitae          Enchantment // the penalty for dying
}

func enchantments(c *coder, m *Enchantments) {
	p := flagWord(c, &m.Fields)
	optionalList(p, EnchantmentsHasMultiplicative, &m.Multiplicative, enchantment)
	optionalList(p, EnchantmentsHasAdditive, &m.Additive, enchantment)
	optionalList(p, EnchantmentsHasCooldowns, &m.Cooldowns, enchantment)
	optional(p, EnchantmentsHasVitae, &m.Vitae, enchantment)
}

func (m *Enchantments) any() bool {
	return m.Fields != 0 || len(m.Multiplicative)+len(m.Additive)+len(m.Cooldowns) > 0 || m.Vitae != Enchantment{}
}

// EnchantmentsFields says which fields of [Enchantments] travel.
type EnchantmentsFields uint32

// The flags of [EnchantmentsFields].
const (
	EnchantmentsHasMultiplicative EnchantmentsFields = 0x1
	EnchantmentsHasAdditive       EnchantmentsFields = 0x2
	EnchantmentsHasVitae          EnchantmentsFields = 0x4
	EnchantmentsHasCooldowns      EnchantmentsFields = 0x8
)

// UpdateEnchantment is the server's word of a new or renewed enchantment.
type UpdateEnchantment struct {
	EventHeader
	Enchantment Enchantment
}

func (m *UpdateEnchantment) code(c *coder) { enchantment(c, &m.Enchantment) }

// UpdateEnchantments is [UpdateEnchantment] for several.
type UpdateEnchantments struct {
	EventHeader
	Enchantments []Enchantment
}

func (m *UpdateEnchantments) code(c *coder) { list(c, &m.Enchantments, enchantment) }

// RemoveEnchantment is the server's word that an enchantment has run out.
type RemoveEnchantment struct {
	EventHeader
	ID LayeredSpell
}

func (m *RemoveEnchantment) code(c *coder) { layeredSpell(c, &m.ID) }

// RemoveEnchantments is [RemoveEnchantment] for several.
type RemoveEnchantments struct {
	EventHeader
	IDs []LayeredSpell
}

func (m *RemoveEnchantments) code(c *coder) { list(c, &m.IDs, layeredSpell) }

// DispelEnchantment is the server's word that an enchantment was taken away.
type DispelEnchantment struct {
	EventHeader
	ID LayeredSpell
}

func (m *DispelEnchantment) code(c *coder) { layeredSpell(c, &m.ID) }

// DispelEnchantments is [DispelEnchantment] for several.
type DispelEnchantments struct {
	EventHeader
	IDs []LayeredSpell
}

func (m *DispelEnchantments) code(c *coder) { list(c, &m.IDs, layeredSpell) }

// PurgeEnchantments is the server's word that death has ended the player's enchantments. Vitae stays.
type PurgeEnchantments struct{ EventHeader }

func (*PurgeEnchantments) code(*coder) {}

// PurgeBadEnchantments is [PurgeEnchantments] for the harmful ones alone.
type PurgeBadEnchantments struct{ EventHeader }

func (*PurgeBadEnchantments) code(*coder) {}
