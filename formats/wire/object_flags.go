package wire

// DescriptionFlags says what sort of thing an object is and what may be done with it.
type DescriptionFlags uint32

// The flags of [DescriptionFlags].
const (
	DescriptionOpenable                 DescriptionFlags = 0x1
	DescriptionInscribable              DescriptionFlags = 0x2
	DescriptionStuck                    DescriptionFlags = 0x4
	DescriptionPlayer                   DescriptionFlags = 0x8
	DescriptionAttackable               DescriptionFlags = 0x10
	DescriptionPlayerKiller             DescriptionFlags = 0x20
	DescriptionHiddenAdmin              DescriptionFlags = 0x40
	DescriptionUIHidden                 DescriptionFlags = 0x80
	DescriptionBook                     DescriptionFlags = 0x100
	DescriptionVendor                   DescriptionFlags = 0x200
	DescriptionPKSwitch                 DescriptionFlags = 0x400
	DescriptionNPKSwitch                DescriptionFlags = 0x800
	DescriptionDoor                     DescriptionFlags = 0x1000
	DescriptionCorpse                   DescriptionFlags = 0x2000
	DescriptionLifeStone                DescriptionFlags = 0x4000
	DescriptionFood                     DescriptionFlags = 0x8000
	DescriptionHealer                   DescriptionFlags = 0x10000
	DescriptionLockpick                 DescriptionFlags = 0x20000
	DescriptionPortal                   DescriptionFlags = 0x40000
	DescriptionAdmin                    DescriptionFlags = 0x100000
	DescriptionFreePK                   DescriptionFlags = 0x200000
	DescriptionImmuneToCellRestrictions DescriptionFlags = 0x400000
	DescriptionRequiresPackSlot         DescriptionFlags = 0x800000
	DescriptionRetained                 DescriptionFlags = 0x1000000
	DescriptionPKLite                   DescriptionFlags = 0x2000000
	DescriptionMoreFields               DescriptionFlags = 0x4000000
	DescriptionBindStone                DescriptionFlags = 0x8000000
	DescriptionVolatileRare             DescriptionFlags = 0x10000000
	DescriptionWieldOnUse               DescriptionFlags = 0x20000000
	DescriptionWieldLeft                DescriptionFlags = 0x40000000
)

// ItemType is a set of kinds of object.
type ItemType uint32

// The flags of [ItemType].
const (
	ItemMeleeWeapon           ItemType = 0x1
	ItemArmor                 ItemType = 0x2
	ItemClothing              ItemType = 0x4
	ItemJewelry               ItemType = 0x8
	ItemCreature              ItemType = 0x10
	ItemFood                  ItemType = 0x20
	ItemMoney                 ItemType = 0x40
	ItemMisc                  ItemType = 0x80
	ItemMissileWeapon         ItemType = 0x100
	ItemContainer             ItemType = 0x200
	ItemUseless               ItemType = 0x400
	ItemGem                   ItemType = 0x800
	ItemSpellComponent        ItemType = 0x1000
	ItemWritable              ItemType = 0x2000
	ItemKey                   ItemType = 0x4000
	ItemCaster                ItemType = 0x8000
	ItemPortal                ItemType = 0x10000
	ItemLockable              ItemType = 0x20000
	ItemPromissoryNote        ItemType = 0x40000
	ItemManaStone             ItemType = 0x80000
	ItemService               ItemType = 0x100000
	ItemMagicWieldable        ItemType = 0x200000
	ItemCookingBase           ItemType = 0x400000
	ItemAlchemyBase           ItemType = 0x800000
	ItemFletchingBase         ItemType = 0x2000000
	ItemAlchemyIntermediate   ItemType = 0x4000000
	ItemFletchingIntermediate ItemType = 0x8000000
	ItemLifeStone             ItemType = 0x10000000
	ItemTinkeringTool         ItemType = 0x20000000
	ItemTinkeringMaterial     ItemType = 0x40000000
	ItemGameboard             ItemType = 0x80000000
)

// Usable says where an object must be to be used. The same flags in the high half say so of its target.
type Usable uint32

// The flags of [Usable].
const (
	UsableNo         Usable = 0x1
	UsableSelf       Usable = 0x2
	UsableWielded    Usable = 0x4
	UsableContained  Usable = 0x8
	UsableViewed     Usable = 0x10
	UsableRemote     Usable = 0x20
	UsableNeverWalk  Usable = 0x40
	UsableObjectSelf Usable = 0x80
)

// CombatUse is an item's part in a fight.
type CombatUse uint8

// The values of [CombatUse].
const (
	CombatUseMelee     CombatUse = 1
	CombatUseMissile   CombatUse = 2
	CombatUseAmmo      CombatUse = 3
	CombatUseShield    CombatUse = 4
	CombatUseTwoHanded CombatUse = 5
)

// RadarColor is the colour of a blip. With 0 the client chooses.
type RadarColor uint8

// The values of [RadarColor].
const (
	RadarBlue        RadarColor = 1
	RadarGold        RadarColor = 2
	RadarWhite       RadarColor = 3
	RadarPurple      RadarColor = 4
	RadarRed         RadarColor = 5
	RadarPink        RadarColor = 6
	RadarGreen       RadarColor = 7
	RadarYellow      RadarColor = 8
	RadarCyan        RadarColor = 9
	RadarBrightGreen RadarColor = 16
)

// RadarBehavior says when an object has a blip.
type RadarBehavior uint8

// The values of [RadarBehavior].
const (
	RadarShowNever     RadarBehavior = 1
	RadarShowMoving    RadarBehavior = 2
	RadarShowAttacking RadarBehavior = 3
	RadarShowAlways    RadarBehavior = 4
)

// EquipSlots is a set of places where things are worn or wielded.
type EquipSlots uint32

// The flags of [EquipSlots].
const (
	SlotHeadWear      EquipSlots = 0x1
	SlotChestWear     EquipSlots = 0x2
	SlotAbdomenWear   EquipSlots = 0x4
	SlotUpperArmWear  EquipSlots = 0x8
	SlotLowerArmWear  EquipSlots = 0x10
	SlotHandWear      EquipSlots = 0x20
	SlotUpperLegWear  EquipSlots = 0x40
	SlotLowerLegWear  EquipSlots = 0x80
	SlotFootWear      EquipSlots = 0x100
	SlotChestArmor    EquipSlots = 0x200
	SlotAbdomenArmor  EquipSlots = 0x400
	SlotUpperArmArmor EquipSlots = 0x800
	SlotLowerArmArmor EquipSlots = 0x1000
	SlotUpperLegArmor EquipSlots = 0x2000
	SlotLowerLegArmor EquipSlots = 0x4000
	SlotNeck          EquipSlots = 0x8000
	SlotLeftWrist     EquipSlots = 0x10000
	SlotRightWrist    EquipSlots = 0x20000
	SlotLeftFinger    EquipSlots = 0x40000
	SlotRightFinger   EquipSlots = 0x80000
	SlotMeleeWeapon   EquipSlots = 0x100000
	SlotShield        EquipSlots = 0x200000
	SlotMissileWeapon EquipSlots = 0x400000
	SlotAmmo          EquipSlots = 0x800000
	SlotHeld          EquipSlots = 0x1000000
	SlotTwoHanded     EquipSlots = 0x2000000
	SlotTrinket       EquipSlots = 0x4000000
	SlotCloak         EquipSlots = 0x8000000
	SlotSigil1        EquipSlots = 0x10000000
	SlotSigil2        EquipSlots = 0x20000000
	SlotSigil3        EquipSlots = 0x40000000
)
