package wire

import (
	"slices"

	"github.com/derethkit/derethkit/formats/space"
)

// IdentifyObject is the client's request to appraise an object.
type IdentifyObject struct {
	ActionHeader
	Object ObjectID
}

func (m *IdentifyObject) code(c *coder) { u32(c, &m.Object) }

// IdentifyObjectResponse is the server's answer to [IdentifyObject].
type IdentifyObjectResponse struct {
	EventHeader
	Object          ObjectID
	Fields          AppraisalFields
	Success         bool
	Ints            Table[IntProperty, int32]
	Int64s          Table[Int64Property, int64]
	Bools           Table[BoolProperty, bool]
	Floats          Table[FloatProperty, float64]
	Strings         Table[StringProperty, string]
	DataIDs         Table[DataIDProperty, space.ID]
	Spells          []LayeredSpell // its own, and enchantments with [ItemEnchantmentLayer]
	Armor           ArmorProfile
	Creature        CreatureProfile
	Weapon          WeaponProfile
	Hook            HookProfile
	ArmorHighlight  Highlight
	WeaponHighlight Highlight
	ResistHighlight Highlight
	ArmorLevels     [9]uint32 // indexed by [BodyPart]
}

func (m *IdentifyObjectResponse) code(c *coder) {
	u32(c, &m.Object)
	p := flagWord(c, &m.Fields)
	bool32(c, &m.Success)
	optionalTable(p, AppraisalHasInts, &m.Ints, u32)
	optionalTable(p, AppraisalHasInt64s, &m.Int64s, u64)
	optionalTable(p, AppraisalHasBools, &m.Bools, bool32)
	optionalTable(p, AppraisalHasFloats, &m.Floats, f64)
	optionalTable(p, AppraisalHasStrings, &m.Strings, text)
	optionalTable(p, AppraisalHasDataIDs, &m.DataIDs, u32)
	optionalList(p, AppraisalHasSpells, &m.Spells, layeredSpell)
	optional(p, AppraisalHasArmor, &m.Armor, armorProfile)
	optional(p, AppraisalHasCreature, &m.Creature, creatureProfile)
	optional(p, AppraisalHasWeapon, &m.Weapon, weaponProfile)
	optional(p, AppraisalHasHook, &m.Hook, hookProfile)
	optional(p, AppraisalHasArmorHighlight, &m.ArmorHighlight, highlight)
	optional(p, AppraisalHasWeaponHighlight, &m.WeaponHighlight, highlight)
	optional(p, AppraisalHasResistHighlight, &m.ResistHighlight, highlight)
	optional(p, AppraisalHasArmorLevels, &m.ArmorLevels, func(c *coder, levels *[9]uint32) {
		for i := range levels {
			u32(c, &levels[i])
		}
	})
}

// AppraisalFields says which fields of an [IdentifyObjectResponse] travel.
type AppraisalFields uint32

// The flags of [AppraisalFields].
const (
	AppraisalHasInts            AppraisalFields = 0x1
	AppraisalHasBools           AppraisalFields = 0x2
	AppraisalHasFloats          AppraisalFields = 0x4
	AppraisalHasStrings         AppraisalFields = 0x8
	AppraisalHasSpells          AppraisalFields = 0x10
	AppraisalHasWeapon          AppraisalFields = 0x20
	AppraisalHasHook            AppraisalFields = 0x40
	AppraisalHasArmor           AppraisalFields = 0x80
	AppraisalHasCreature        AppraisalFields = 0x100
	AppraisalHasArmorHighlight  AppraisalFields = 0x200
	AppraisalHasResistHighlight AppraisalFields = 0x400
	AppraisalHasWeaponHighlight AppraisalFields = 0x800
	AppraisalHasDataIDs         AppraisalFields = 0x1000
	AppraisalHasInt64s          AppraisalFields = 0x2000
	AppraisalHasArmorLevels     AppraisalFields = 0x4000
)

// ArmorProfile is a piece of armour's protection from each kind of damage, as factors of its armour level.
type ArmorProfile struct {
	Slash    float32
	Pierce   float32
	Bludgeon float32
	Cold     float32
	Fire     float32
	Acid     float32
	Nether   float32
	Electric float32
}

func armorProfile(c *coder, m *ArmorProfile) {
	f32(c, &m.Slash)
	f32(c, &m.Pierce)
	f32(c, &m.Bludgeon)
	f32(c, &m.Cold)
	f32(c, &m.Fire)
	f32(c, &m.Acid)
	f32(c, &m.Nether)
	f32(c, &m.Electric)
}

// CreatureProfile is what an appraisal shows of a creature.
type CreatureProfile struct {
	Fields                                                    CreatureFields
	Health, MaxHealth                                         uint32
	Strength, Endurance, Quickness, Coordination, Focus, Self uint32
	Stamina, Mana, MaxStamina, MaxMana                        uint32
	Highlight                                                 Highlight
}

func creatureProfile(c *coder, m *CreatureProfile) {
	p := flagWord(c, &m.Fields)
	each(c, u32, &m.Health, &m.MaxHealth)
	attributes := []*uint32{
		&m.Strength, &m.Endurance, &m.Quickness, &m.Coordination, &m.Focus, &m.Self,
		&m.Stamina, &m.Mana, &m.MaxStamina, &m.MaxMana,
	}
	if p.has(CreatureHasAttributes, slices.ContainsFunc(attributes, func(v *uint32) bool { return *v != 0 })) {
		each(c, u32, attributes...)
	}
	optional(p, CreatureHasHighlight, &m.Highlight, highlight)
}

// CreatureFields says which fields of a [CreatureProfile] travel. The attributes run from Strength to MaxMana.
type CreatureFields uint32

// The flags of [CreatureFields].
const (
	CreatureHasHighlight  CreatureFields = 0x1
	CreatureHasAttributes CreatureFields = 0x8
)

// WeaponProfile is what an appraisal shows of a weapon.
type WeaponProfile struct {
	DamageType           DamageType
	Time                 uint32 // lower is faster
	Skill                SkillID
	Damage               uint32
	Variance             float64
	DamageFactor         float64
	Length               float64
	MaxVelocity          float64
	Offense              float64
	MaxVelocityEstimated uint32
}

func weaponProfile(c *coder, m *WeaponProfile) {
	u32(c, &m.DamageType)
	u32(c, &m.Time)
	u32(c, &m.Skill)
	u32(c, &m.Damage)
	f64(c, &m.Variance)
	f64(c, &m.DamageFactor)
	f64(c, &m.Length)
	f64(c, &m.MaxVelocity)
	f64(c, &m.Offense)
	u32(c, &m.MaxVelocityEstimated)
}

// HookProfile is what an appraisal shows of an item on a house's hook.
type HookProfile struct {
	Flags      HookFlags
	ValidSlots EquipSlots
	AmmoType   AmmoType
}

func hookProfile(c *coder, m *HookProfile) {
	u32(c, &m.Flags)
	u32(c, &m.ValidSlots)
	u16(c, &m.AmmoType)
	c.pad(2)
}
