package record

import "github.com/derethkit/derethkit/formats/space"

// SpellTable holds every spell, and those that sets of equipment grant.
type SpellTable struct {
	Header
	Spells     Table[uint32, Spell]
	SpellsSets Table[EquipmentSet, Table[uint32, []uint32]] // spell ids by set, then by tier
}

func (r *SpellTable) code(c *coder) {
	u32(c, &r.ID)
	packedTable(c, &r.Spells, word32, each)
	packedTable(c, &r.SpellsSets, word32, func(c *coder, tiers *Table[uint32, []uint32]) {
		packedTable(c, tiers, word32, words)
	})
}

func words(c *coder, s *[]uint32) { list(c, s, word32) }

// The types of spell that store more fields.
const (
	SpellEnchantment       SpellType = 1
	SpellPortalSummon      SpellType = 7
	SpellFellowEnchantment SpellType = 12
)

// Spell is one spell.
type Spell struct {
	Name, Description               string
	School                          MagicSchool
	Icon                            space.ID
	Category                        SpellCategory
	Bitfield                        SpellFlags
	BaseMana                        uint32
	BaseRangeConstant, BaseRangeMod float32
	Power                           uint32
	SpellEconomyMod                 float32
	FormulaVersion                  uint32
	ComponentLoss                   float32
	MetaSpellType                   SpellType
	MetaSpellID                     uint32
	Duration                        float64 // this and the next two belong to enchantments
	DegradeModifier, DegradeLimit   float32
	PortalLifetime                  float64
	// Components are plain keys of the SpellComponentTable, 0 for an empty slot. The file holds them enciphered
	// with the name and the description.
	Components                               [8]uint32
	CasterEffect, TargetEffect, FizzleEffect ScriptType
	RecoveryInterval                         float64
	RecoveryAmount                           float32
	DisplayOrder                             uint32
	NonComponentTargetType                   ItemType
	ManaMod                                  uint32
}

func (s *Spell) code(c *coder) {
	c.obfuscatedText(&s.Name)
	c.obfuscatedText(&s.Description)
	u32(c, &s.School)
	u32(c, &s.Icon)
	u32(c, &s.Category)
	u32(c, &s.Bitfield)
	u32(c, &s.BaseMana)
	c.f32(&s.BaseRangeConstant, &s.BaseRangeMod)
	u32(c, &s.Power)
	c.f32(&s.SpellEconomyMod)
	u32(c, &s.FormulaVersion)
	c.f32(&s.ComponentLoss)
	u32(c, &s.MetaSpellType)
	u32(c, &s.MetaSpellID)
	if s.MetaSpellType == SpellEnchantment || s.MetaSpellType == SpellFellowEnchantment {
		c.f64(&s.Duration)
		c.f32(&s.DegradeModifier, &s.DegradeLimit)
	}
	if s.MetaSpellType == SpellPortalSummon {
		c.f64(&s.PortalLifetime)
	}
	key := textHash(c.encode1252(s.Name))%0x12107680 + textHash(c.encode1252(s.Description))%0xBEADCF45
	for i := range s.Components {
		component(c, &s.Components[i], key)
	}
	u32(c, &s.CasterEffect, &s.TargetEffect, &s.FizzleEffect)
	c.f64(&s.RecoveryInterval)
	c.f32(&s.RecoveryAmount)
	u32(c, &s.DisplayOrder)
	u32(c, &s.NonComponentTargetType)
	u32(c, &s.ManaMod)
}

// component codes one slot. An empty slot is stored as 0, so the one stored value that would decipher to 0 trades
// places with it, and every stored value has a plain one of its own.
func component(c *coder, plain *uint32, key uint32) {
	stored := *plain + key
	switch *plain {
	case 0:
		stored = 0
	case -key:
		stored = key
	}
	u32(c, &stored)
	if c.writing {
		return
	}
	switch stored {
	case 0:
		*plain = 0
	case key:
		*plain = -key
	default:
		*plain = stored - key
	}
}

// textHash is the ELF hash over signed bytes.
func textHash(text []byte) uint32 {
	var h uint32
	for _, b := range text {
		h = h<<4 + uint32(int8(b))
		h = (h ^ h&0xF0000000>>24) & 0x0FFFFFFF
	}
	return h
}

// SpellComponentTable holds the things that spells are cast with.
type SpellComponentTable struct {
	Header
	Components Table[uint32, SpellComponent]
}

func (r *SpellComponentTable) code(c *coder) {
	u32(c, &r.ID)
	packedTable(c, &r.Components, word32, each)
}

// SpellComponent is one component, with the gesture and the words that go with it.
type SpellComponent struct {
	Name     string
	Category uint32
	Icon     space.ID
	Type     ComponentType
	Gesture  MotionCommand
	Time     float32
	Text     string
	CDM      float32
}

func (s *SpellComponent) code(c *coder) {
	c.obfuscatedText(&s.Name)
	u32(c, &s.Category)
	u32(c, &s.Icon)
	u32(c, &s.Type)
	u32(c, &s.Gesture)
	c.f32(&s.Time)
	c.obfuscatedText(&s.Text)
	c.f32(&s.CDM)
}
