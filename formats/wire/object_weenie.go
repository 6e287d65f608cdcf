package wire

import "github.com/derethkit/derethkit/formats/space"

// WeenieDesc is what an object is in the game.
type WeenieDesc struct {
	Fields            WeenieFields
	Name              string
	Class             uint32 // the weenie class id
	Icon              space.ID
	Type              ItemType
	Flags             DescriptionFlags
	MoreFields        MoreWeenieFields
	PluralName        string
	ItemCapacity      uint8
	ContainerCapacity uint8
	AmmoType          AmmoType
	Value             uint32 // in pyreals
	Usable            Usable
	UseRadius         float32 // metres
	TargetType        ItemType
	IconEffects       IconEffects
	CombatUse         CombatUse
	Structure         uint16 // uses left
	MaxStructure      uint16
	StackSize         uint16
	MaxStackSize      uint16
	Container         ObjectID
	Wielder           ObjectID
	ValidSlots        EquipSlots
	WieldedSlots      EquipSlots
	Coverage          Coverage
	RadarColor        RadarColor
	RadarBehavior     RadarBehavior
	Script            uint16
	Workmanship       float32
	Burden            uint16
	Spell             SpellID
	HouseOwner        ObjectID
	Restrictions      HouseRestrictions
	HookItemTypes     ItemType
	Monarch           ObjectID
	HookType          HookType
	IconOverlay       space.ID
	IconUnderlay      space.ID
	Material          uint32
	Cooldown          uint32  // shared by the items that cool down together
	CooldownDuration  float64 // seconds
	PetOwner          ObjectID
}

func weenieDesc(c *coder, m *WeenieDesc) {
	p := flagWord(c, &m.Fields)
	text(c, &m.Name)
	packed(c, &m.Class)
	iconID(c, &m.Icon)
	u32(c, &m.Type)
	flags := flagWord(c, &m.Flags)
	c.align()
	more := &presence[MoreWeenieFields]{c: c}
	if flags.has(DescriptionMoreFields,
		m.MoreFields != 0 || m.IconUnderlay != 0 || m.Cooldown != 0 || m.CooldownDuration != 0 || m.PetOwner != 0) {
		more = flagWord(c, &m.MoreFields)
	}
	optional(p, WeenieHasPluralName, &m.PluralName, text)
	optional(p, WeenieHasItemCapacity, &m.ItemCapacity, u8)
	optional(p, WeenieHasContainerCapacity, &m.ContainerCapacity, u8)
	optional(p, WeenieHasAmmoType, &m.AmmoType, u16)
	optional(p, WeenieHasValue, &m.Value, u32)
	optional(p, WeenieHasUsable, &m.Usable, u32)
	optional(p, WeenieHasUseRadius, &m.UseRadius, f32)
	optional(p, WeenieHasTargetType, &m.TargetType, u32)
	optional(p, WeenieHasIconEffects, &m.IconEffects, u32)
	optional(p, WeenieHasCombatUse, &m.CombatUse, u8)
	optional(p, WeenieHasStructure, &m.Structure, u16)
	optional(p, WeenieHasMaxStructure, &m.MaxStructure, u16)
	optional(p, WeenieHasStackSize, &m.StackSize, u16)
	optional(p, WeenieHasMaxStackSize, &m.MaxStackSize, u16)
	optional(p, WeenieHasContainer, &m.Container, u32)
	optional(p, WeenieHasWielder, &m.Wielder, u32)
	optional(p, WeenieHasValidSlots, &m.ValidSlots, u32)
	optional(p, WeenieHasWieldedSlots, &m.WieldedSlots, u32)
	optional(p, WeenieHasCoverage, &m.Coverage, u32)
	optional(p, WeenieHasRadarColor, &m.RadarColor, u8)
	optional(p, WeenieHasRadarBehavior, &m.RadarBehavior, u8)
	optional(p, WeenieHasScript, &m.Script, u16)
	optional(p, WeenieHasWorkmanship, &m.Workmanship, f32)
	optional(p, WeenieHasBurden, &m.Burden, u16)
	optional(p, WeenieHasSpell, &m.Spell, u16)
	optional(p, WeenieHasHouseOwner, &m.HouseOwner, u32)
	if p.has(WeenieHasRestrictions, m.Restrictions.Version != 0) {
		houseRestrictions(c, &m.Restrictions)
	}
	optional(p, WeenieHasHookItemTypes, &m.HookItemTypes, u32)
	optional(p, WeenieHasMonarch, &m.Monarch, u32)
	optional(p, WeenieHasHookType, &m.HookType, u16)
	optional(p, WeenieHasIconOverlay, &m.IconOverlay, iconID)
	optional(more, WeenieHasIconUnderlay, &m.IconUnderlay, iconID)
	optional(p, WeenieHasMaterial, &m.Material, u32)
	optional(more, WeenieHasCooldown, &m.Cooldown, u32)
	optional(more, WeenieHasCooldownDuration, &m.CooldownDuration, f64)
	optional(more, WeenieHasPetOwner, &m.PetOwner, u32)
	c.align()
}

// HouseRestrictions says who may enter a house.
type HouseRestrictions struct {
	Version uint32 // never 0 when present
	Open    bool
	Monarch ObjectID              // whose followers may enter
	Guests  Table[ObjectID, bool] // true for those who may also use its storage
}

func houseRestrictions(c *coder, m *HouseRestrictions) {
	u32(c, &m.Version)
	bool32(c, &m.Open)
	u32(c, &m.Monarch)
	table(c, &m.Guests, bool32)
}

// WeenieFields says which fields of a [WeenieDesc] travel.
type WeenieFields uint32

// The flags of [WeenieFields].
const (
	WeenieHasPluralName        WeenieFields = 0x1
	WeenieHasItemCapacity      WeenieFields = 0x2
	WeenieHasContainerCapacity WeenieFields = 0x4
	WeenieHasValue             WeenieFields = 0x8
	WeenieHasUsable            WeenieFields = 0x10
	WeenieHasUseRadius         WeenieFields = 0x20
	WeenieHasMonarch           WeenieFields = 0x40
	WeenieHasIconEffects       WeenieFields = 0x80
	WeenieHasAmmoType          WeenieFields = 0x100
	WeenieHasCombatUse         WeenieFields = 0x200
	WeenieHasStructure         WeenieFields = 0x400
	WeenieHasMaxStructure      WeenieFields = 0x800
	WeenieHasStackSize         WeenieFields = 0x1000
	WeenieHasMaxStackSize      WeenieFields = 0x2000
	WeenieHasContainer         WeenieFields = 0x4000
	WeenieHasWielder           WeenieFields = 0x8000
	WeenieHasValidSlots        WeenieFields = 0x10000
	WeenieHasWieldedSlots      WeenieFields = 0x20000
	WeenieHasCoverage          WeenieFields = 0x40000
	WeenieHasTargetType        WeenieFields = 0x80000
	WeenieHasRadarColor        WeenieFields = 0x100000
	WeenieHasBurden            WeenieFields = 0x200000
	WeenieHasSpell             WeenieFields = 0x400000
	WeenieHasRadarBehavior     WeenieFields = 0x800000
	WeenieHasWorkmanship       WeenieFields = 0x1000000
	WeenieHasHouseOwner        WeenieFields = 0x2000000
	WeenieHasRestrictions      WeenieFields = 0x4000000
	WeenieHasScript            WeenieFields = 0x8000000
	WeenieHasHookType          WeenieFields = 0x10000000
	WeenieHasHookItemTypes     WeenieFields = 0x20000000
	WeenieHasIconOverlay       WeenieFields = 0x40000000
	WeenieHasMaterial          WeenieFields = 0x80000000
)

// MoreWeenieFields continues [WeenieFields].
type MoreWeenieFields uint32

// The flags of [MoreWeenieFields].
const (
	WeenieHasIconUnderlay     MoreWeenieFields = 0x1
	WeenieHasCooldown         MoreWeenieFields = 0x2
	WeenieHasCooldownDuration MoreWeenieFields = 0x4
	WeenieHasPetOwner         MoreWeenieFields = 0x8
)
