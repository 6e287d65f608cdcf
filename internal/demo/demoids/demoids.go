// Package demoids lists the ids in the demo world that a server needs. It imports nothing, so the runtime may use it.
// The ids are the same for every seed and size; docs/operators/demo-world.md describes what they name.
package demoids

// SetupSword is the sword that new characters have.
const SetupSword = 0x02000002

// The other Setups of things that are held, or lie on the ground.
const (
	SetupShield = 0x02008010 + iota
	SetupGreatsword
	SetupDagger
	SetupBow
	SetupArrow // also a crossbow's quarrel
	SetupCrossbow
	SetupJavelin
	SetupWand
	SetupBolt  // a war spell in flight; its script table has Launch and Explode
	SetupChest // its motion table has Off (shut) and On (open)
	SetupSack  // for packs, and anything without a Setup of its own
	SetupCoins
	SetupKey
	SetupGem
	SetupBottle
	SetupBook
	SetupScroll
	SetupApple
	SetupBundle // folded clothes
	SetupArmor
	SetupHelm
)

// The clothing tables of armour, for the player's Setup. Their dyes are 1 steel, 2 bronze and 3 black.
const (
	ClothingHelm = 0x10008001 + iota
	ClothingBreastplate
	ClothingGauntlets
	ClothingLeggings
	ClothingBoots
)

// The icons of objects.
const (
	IconSword = 0x06008001 + iota
	IconGreatsword
	IconDagger
	IconShield
	IconBow
	IconArrow
	IconCrossbow
	IconQuarrel
	IconJavelin
	IconWand
	IconHelm
	IconBreastplate
	IconGauntlets
	IconLeggings
	IconBoots
	IconShirt
	IconTrousers
	IconHat
	IconRing
	IconNecklace
	IconCoins
	IconToken
	IconPack
	IconPouch
	IconKey
	IconChest
	IconGem
	IconGoblet
	IconPelt
	IconApple
	IconBread
	IconPotion
	IconHealingKit
	IconManaStone
	IconBook
	IconScroll
	IconSalvageTool
	IconSalvage
	IconShafts
	IconArrowheads
	IconFocus
	IconPerson
	IconWolf
	IconCorpse
	IconDoor
	IconPortal
	IconLifestone
	IconUnderlay // a golden glow
	IconOverlay  // a star in a corner
)

// The spells. The cache has their names, icons, costs and formulas.
const (
	SpellStrengthOther = 1 + iota
	SpellStrengthSelf
	SpellWeaknessOther
	SpellStrengthSelf2 // of the same category as the first, and stronger
	SpellHealOther
	SpellHealSelf
	SpellRunSelf
	SpellArmorSelf
	SpellKeenEdge // on an item
	SpellFlameBolt
	SpellFlameBolt2

	SpellVitae           = 666
	SpellLifestoneRecall = 1635
)

// The spell components, under the numbers that the game's rules give each sort.
const (
	ComponentTinScarab    = 1
	ComponentBronzeScarab = 2
	ComponentMint         = 7
	ComponentThistle      = 8
	ComponentChalk        = 25
	ComponentOchre        = 26
	ComponentOil          = 37
	ComponentBrine        = 38
	ComponentSelfCharm    = 49 // this and the next four are talismans
	ComponentOtherCharm   = 50
	ComponentWarCharm     = 51
	ComponentItemCharm    = 57
	ComponentPortalCharm  = 59
	ComponentFirstTaper   = 63 // of twelve
	ComponentPrismatic    = 188

	// ComponentClassBase plus a component's number is the class of its items.
	ComponentClassBase = 9000
)

// The materials that have names, under the game's numbers.
const (
	MaterialLinen   = 4
	MaterialRuby    = 38
	MaterialLeather = 52
	MaterialBronze  = 58
	MaterialGold    = 60
	MaterialIron    = 61
	MaterialSilver  = 63
	MaterialSteel   = 64
	MaterialOak     = 75
)

// The titles.
const (
	TitleAdventurer = 1 + iota
	TitleWolfHunter
	TitleDelver
	TitleHedgeMage
)

// ContractWolves is the one contract.
const ContractWolves = 1
