package wire

// Coverage is a set of the layers of the body. Two garments that share one cannot be worn together.
type Coverage uint32

// The flags of [Coverage].
const (
	CoverUnderUpperLegs Coverage = 0x2
	CoverUnderLowerLegs Coverage = 0x4
	CoverUnderChest     Coverage = 0x8
	CoverUnderAbdomen   Coverage = 0x10
	CoverUnderUpperArms Coverage = 0x20
	CoverUnderLowerArms Coverage = 0x40
	CoverOuterUpperLegs Coverage = 0x100
	CoverOuterLowerLegs Coverage = 0x200
	CoverOuterChest     Coverage = 0x400
	CoverOuterAbdomen   Coverage = 0x800
	CoverOuterUpperArms Coverage = 0x1000
	CoverOuterLowerArms Coverage = 0x2000
	CoverHead           Coverage = 0x4000
	CoverHands          Coverage = 0x8000
	CoverFeet           Coverage = 0x10000
)

// AmmoType is the kind of ammunition that an item is, or that a launcher takes.
type AmmoType uint16

// The flags of [AmmoType].
const (
	AmmoArrow          AmmoType = 0x1
	AmmoBolt           AmmoType = 0x2
	AmmoDart           AmmoType = 0x4
	AmmoCrystalArrow   AmmoType = 0x8
	AmmoCrystalBolt    AmmoType = 0x10
	AmmoCrystalDart    AmmoType = 0x20
	AmmoChoriziteArrow AmmoType = 0x40
	AmmoChoriziteBolt  AmmoType = 0x80
	AmmoChoriziteDart  AmmoType = 0x100
)

// IconEffects is a set of the things that colour the outline of an item's icon.
type IconEffects uint32

// The flags of [IconEffects].
const (
	IconMagical  IconEffects = 0x1
	IconPoisoned IconEffects = 0x2
	IconHealth   IconEffects = 0x4
	IconMana     IconEffects = 0x8
	IconStamina  IconEffects = 0x10
	IconFire     IconEffects = 0x20
	IconElectric IconEffects = 0x40
	IconCold     IconEffects = 0x80
	IconAcid     IconEffects = 0x100
	IconBludgeon IconEffects = 0x200
	IconSlash    IconEffects = 0x400
	IconPierce   IconEffects = 0x800
	IconNether   IconEffects = 0x1000
)

// HookType is a set of the kinds of hook in a house.
type HookType uint16

// The flags of [HookType].
const (
	HookFloor   HookType = 0x1
	HookWall    HookType = 0x2
	HookCeiling HookType = 0x4
	HookYard    HookType = 0x8
	HookRoof    HookType = 0x10
)

// HookFlags says what the item on a hook is.
type HookFlags uint32

// The flags of [HookFlags].
const (
	HookedInscribable HookFlags = 0x1
	HookedHealer      HookFlags = 0x2
	HookedFood        HookFlags = 0x4
	HookedLockpick    HookFlags = 0x8
)

// WieldRequirement is the value of [IntWieldRequirement] and its like: what the stat and the difficulty beside it mean.
type WieldRequirement int32

// The values of [WieldRequirement].
const (
	RequiresSkill         WieldRequirement = 1
	RequiresBaseSkill     WieldRequirement = 2
	RequiresAttribute     WieldRequirement = 3
	RequiresBaseAttribute WieldRequirement = 4
	RequiresVital         WieldRequirement = 5
	RequiresBaseVital     WieldRequirement = 6
	RequiresLevel         WieldRequirement = 7
	RequiresTraining      WieldRequirement = 8
	RequiresInt           WieldRequirement = 9
	RequiresBool          WieldRequirement = 10
	RequiresCreatureType  WieldRequirement = 11
	RequiresHeritage      WieldRequirement = 12
)

// Imbues is the value of [IntImbuedEffect].
type Imbues uint32

// The flags of [Imbues].
const (
	ImbueCriticalStrike  Imbues = 0x1
	ImbueCripplingBlow   Imbues = 0x2
	ImbueArmorRending    Imbues = 0x4
	ImbueSlashRending    Imbues = 0x8
	ImbuePierceRending   Imbues = 0x10
	ImbueBludgeonRending Imbues = 0x20
	ImbueAcidRending     Imbues = 0x40
	ImbueColdRending     Imbues = 0x80
	ImbueElectricRending Imbues = 0x100
	ImbueFireRending     Imbues = 0x200
	ImbueMeleeDefense    Imbues = 0x400
	ImbueMissileDefense  Imbues = 0x800
	ImbueMagicDefense    Imbues = 0x1000
	ImbueSpellbook       Imbues = 0x2000
	ImbueNetherRending   Imbues = 0x4000
	ImbueMagicAbsorbing  Imbues = 0x20000000
	ImbueAlwaysCritical  Imbues = 0x40000000
	ImbueIgnoreArmor     Imbues = 0x80000000
)

// Source returns the flags that are about the object itself.
func (u Usable) Source() Usable { return u & 0xFFFF }

// Target returns the flags that are about the object's target. They are 0 if it needs none.
func (u Usable) Target() Usable { return u >> 16 }

// ItemEnchantmentLayer is the layer that, among the spells of an appraisal, marks an enchantment on the item.
const ItemEnchantmentLayer = 0x8000
