package wire

// CastUntargetedSpell is the client's request to cast a spell that has no target. It ends with [UseDone], which has no
// error after a fizzle.
type CastUntargetedSpell struct {
	ActionHeader
	Spell LayeredSpell // with layer 0
}

func (m *CastUntargetedSpell) code(c *coder) { layeredSpell(c, &m.Spell) }

// CastTargetedSpell is [CastUntargetedSpell] for a spell that has a target, which may be the player.
type CastTargetedSpell struct {
	ActionHeader
	Target ObjectID
	Spell  LayeredSpell // with layer 0
}

func (m *CastTargetedSpell) code(c *coder) {
	u32(c, &m.Target)
	layeredSpell(c, &m.Spell)
}

// SpellLearned is the server's word that a spell is now in the spellbook.
type SpellLearned struct {
	EventHeader
	Spell LayeredSpell // with layer 0
}

func (m *SpellLearned) code(c *coder) { layeredSpell(c, &m.Spell) }

// ForgetSpell is the client's request to take a spell out of the spellbook.
type ForgetSpell struct {
	ActionHeader
	Spell LayeredSpell // with layer 0
}

func (m *ForgetSpell) code(c *coder) { layeredSpell(c, &m.Spell) }

// SpellForgotten is the server's word that a spell has left the spellbook.
type SpellForgotten struct {
	EventHeader
	Spell LayeredSpell // with layer 0
}

func (m *SpellForgotten) code(c *coder) { layeredSpell(c, &m.Spell) }

// AddSpellFavorite is the client's request to put a spell on a bar. It has no answer.
type AddSpellFavorite struct {
	ActionHeader
	Spell LayeredSpell // with layer 0
	Index uint32       // from 0; later spells move along
	Bar   uint32       // from 0 to 7
}

func (m *AddSpellFavorite) code(c *coder) {
	layeredSpell(c, &m.Spell)
	u32(c, &m.Index)
	u32(c, &m.Bar)
}

// RemoveSpellFavorite is the client's request to take a spell off a bar. It has no answer.
type RemoveSpellFavorite struct {
	ActionHeader
	Spell LayeredSpell // with layer 0
	Bar   uint32       // from 0 to 7
}

func (m *RemoveSpellFavorite) code(c *coder) {
	layeredSpell(c, &m.Spell)
	u32(c, &m.Bar)
}

// SetSpellbookFilters is the client's request to store which spells its spellbook shows. It has no answer.
type SetSpellbookFilters struct {
	ActionHeader
	Filters SpellbookFilters
}

func (m *SetSpellbookFilters) code(c *coder) { u32(c, &m.Filters) }

// SetDesiredComponentLevel is the client's request to store how many of a component it wants to carry. It has no
// answer.
type SetDesiredComponentLevel struct {
	ActionHeader
	Class  uint32 // the component's weenie class id
	Amount uint32
}

func (m *SetDesiredComponentLevel) code(c *coder) {
	u32(c, &m.Class)
	u32(c, &m.Amount)
}

// SpellbookFilters is a set of the schools and levels that a spellbook shows.
type SpellbookFilters uint32

// The flags of [SpellbookFilters].
const (
	SpellbookCreature SpellbookFilters = 0x1
	SpellbookItem     SpellbookFilters = 0x2
	SpellbookLife     SpellbookFilters = 0x4
	SpellbookWar      SpellbookFilters = 0x8
	SpellbookLevel1   SpellbookFilters = 0x10
	SpellbookLevel2   SpellbookFilters = 0x20
	SpellbookLevel3   SpellbookFilters = 0x40
	SpellbookLevel4   SpellbookFilters = 0x80
	SpellbookLevel5   SpellbookFilters = 0x100
	SpellbookLevel6   SpellbookFilters = 0x200
	SpellbookLevel7   SpellbookFilters = 0x400
	SpellbookLevel8   SpellbookFilters = 0x800
	SpellbookLevel9   SpellbookFilters = 0x1000
	SpellbookVoid     SpellbookFilters = 0x2000
	SpellbookAll      SpellbookFilters = 0x3FFF
)
