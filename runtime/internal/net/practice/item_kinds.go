package practice

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/demo/demoids"
)

// The names of the items.
const (
	Sword        = "Practice Sword"
	Coins        = "Coin"
	Satchel      = "Satchel"
	Pouch        = "Pouch"
	Apple        = "Apple"
	HealingKit   = "Healing Kit"
	Dagger       = "Iron Dagger"
	Greatsword   = "Steel Greatsword"
	GiantSword   = "Giant's Sword"
	Shield       = "Oak Shield"
	Helm         = "Steel Helm"
	Breastplate  = "Steel Breastplate"
	Cuirass      = "Bronze Cuirass"
	Ring         = "Silver Ring"
	Badge        = "Village Badge"
	Pelt         = "Wolf Pelt"
	Key          = "Chest Key"
	ManaStone    = "Mana Stone"
	Book         = "Village Almanac"
	SalvageTool  = "Salvaging Hook"
	SteelSalvage = "Steel Salvage"
	Shafts       = "Arrow Shafts"
	Arrowheads   = "Arrowheads"
	Arrow        = "Arrow"
	Anvil        = "Anvil"
)

// itemKind is what all items of a class have in common. Value and Burden are those of one.
type itemKind struct {
	wire.WeenieDesc
	setup    space.ID // 0 for a sack
	about    string
	clothing space.ID
	dye      uint32
	armor    int32
	weapon   wire.WeaponProfile
	mana     int32  // the most that it holds
	strength uint32 // that wielding it takes
	attuned  bool
	restores int32 // the game's number for a vital
	boost    int32
	pages    []string
	use      func(*player, *item)                  // nil if using it does nothing
	useOn    func(p *player, it *item, on *object) // likewise
}

const (
	usableOnOwned  = wire.UsableContained | wire.UsableContained<<16
	usableOnRemote = wire.UsableContained | wire.UsableRemote<<16
	torso          = wire.SlotChestArmor | wire.SlotAbdomenArmor
)

const (
	boostsHealth, boostsStamina = 2, 4
	appleStamina                = 10
)

func goods(name string, t wire.ItemType, icon space.ID, value uint32, burden uint16) wire.WeenieDesc {
	return wire.WeenieDesc{Name: name, Type: t, Icon: icon, Value: value, Burden: burden, Usable: wire.UsableNo, UseRadius: 0.6}
}

// with returns the kind after some changes to its description.
func (k itemKind) with(change func(*wire.WeenieDesc)) itemKind {
	change(&k.WeenieDesc)
	return k
}

func (k itemKind) stacksTo(most uint16) itemKind {
	k.MaxStackSize = most
	return k
}

func (k itemKind) madeOf(material uint32, workmanship float32) itemKind {
	k.Material, k.Workmanship = material, workmanship
	return k
}

func (k itemKind) wornAt(slots wire.EquipSlots, coverage wire.Coverage, use wire.CombatUse) itemKind {
	k.ValidSlots, k.Coverage, k.CombatUse = slots, coverage, use
	k.Flags |= wire.DescriptionInscribable
	return k
}

func (k itemKind) usable(usable wire.Usable, target wire.ItemType, uses uint16) itemKind {
	k.Usable, k.TargetType, k.Structure, k.MaxStructure = usable, target, uses, uses
	return k
}

func blade(skill wire.SkillID, damage, time uint32) wire.WeaponProfile {
	return wire.WeaponProfile{DamageType: wire.DamageSlash, Skill: skill, Damage: damage, Time: time, Variance: 0.45, DamageFactor: 1, Offense: 1}
}

func gearKinds() []itemKind {
	const overTorso = wire.CoverOuterChest | wire.CoverOuterAbdomen
	return []itemKind{
		itemKind{WeenieDesc: goods(Sword, wire.ItemMeleeWeapon, demoids.IconSword, 20, 50), setup: demoids.SetupSword, weapon: blade(wire.SkillHeavyWeapons, 9, 35)}.
			wornAt(wire.SlotMeleeWeapon, 0, wire.CombatUseMelee),
		itemKind{WeenieDesc: goods(Dagger, wire.ItemMeleeWeapon, demoids.IconDagger, 45, 30), setup: demoids.SetupDagger, weapon: blade(wire.SkillFinesseWeapons, 6, 15)}.
			wornAt(wire.SlotMeleeWeapon, 0, wire.CombatUseMelee).madeOf(demoids.MaterialIron, 3),
		itemKind{WeenieDesc: goods(Greatsword, wire.ItemMeleeWeapon, demoids.IconGreatsword, 320, 550), setup: demoids.SetupGreatsword, weapon: blade(wire.SkillTwoHandedCombat, 16, 55)}.
			wornAt(wire.SlotTwoHanded, 0, wire.CombatUseTwoHanded).madeOf(demoids.MaterialSteel, 6),
		itemKind{WeenieDesc: goods(GiantSword, wire.ItemMeleeWeapon, demoids.IconGreatsword, 900, 1500), setup: demoids.SetupGreatsword, weapon: blade(wire.SkillTwoHandedCombat, 30, 90), strength: 200}.
			wornAt(wire.SlotTwoHanded, 0, wire.CombatUseTwoHanded),
		itemKind{WeenieDesc: goods(Shield, wire.ItemArmor, demoids.IconShield, 80, 300), setup: demoids.SetupShield, armor: 40}.
			wornAt(wire.SlotShield, 0, wire.CombatUseShield).madeOf(demoids.MaterialOak, 4),
		itemKind{WeenieDesc: goods(Helm, wire.ItemArmor, demoids.IconHelm, 110, 200), setup: demoids.SetupHelm, clothing: demoids.ClothingHelm, dye: 1, armor: 70}.
			wornAt(wire.SlotHeadWear, wire.CoverHead, 0).madeOf(demoids.MaterialSteel, 5),
		itemKind{WeenieDesc: goods(Breastplate, wire.ItemArmor, demoids.IconBreastplate, 260, 700), setup: demoids.SetupArmor, clothing: demoids.ClothingBreastplate, dye: 1, armor: 90}.
			wornAt(torso, overTorso, 0).madeOf(demoids.MaterialSteel, 5),
		itemKind{WeenieDesc: goods(Cuirass, wire.ItemArmor, demoids.IconBreastplate, 140, 600), setup: demoids.SetupArmor, clothing: demoids.ClothingBreastplate, dye: 2, armor: 60}.
			wornAt(torso, overTorso, 0).madeOf(demoids.MaterialBronze, 3),
		itemKind{WeenieDesc: goods(Ring, wire.ItemJewelry, demoids.IconRing, 200, 10), setup: demoids.SetupGem, mana: 120, about: "It hums faintly."}.
			wornAt(wire.SlotLeftFinger|wire.SlotRightFinger, 0, 0).madeOf(demoids.MaterialSilver, 7).with(func(w *wire.WeenieDesc) { w.IconEffects = wire.IconMagical }),
		itemKind{WeenieDesc: goods(Badge, wire.ItemJewelry, demoids.IconNecklace, 0, 5), setup: demoids.SetupGem, attuned: true, about: "It cannot be dropped or given away."}.
			wornAt(wire.SlotNeck, 0, 0),
		itemKind{WeenieDesc: goods(Arrow, wire.ItemMissileWeapon, demoids.IconArrow, 1, 2), setup: demoids.SetupArrow}.
			wornAt(wire.SlotAmmo, 0, wire.CombatUseAmmo).stacksTo(250).with(func(w *wire.WeenieDesc) { w.AmmoType = wire.AmmoArrow }),
	}
}

func sundryKinds() []itemKind {
	holding := func(capacity uint8) func(*wire.WeenieDesc) {
		return func(w *wire.WeenieDesc) { w.ItemCapacity, w.Flags = capacity, wire.DescriptionOpenable }
	}
	const anyGear = wire.ItemMeleeWeapon | wire.ItemArmor | wire.ItemJewelry
	return []itemKind{
		itemKind{WeenieDesc: goods(Coins, wire.ItemMoney, demoids.IconCoins, 1, 0), setup: demoids.SetupCoins}.stacksTo(25000),
		itemKind{WeenieDesc: goods(Satchel, wire.ItemContainer, demoids.IconPack, 60, 15)}.with(holding(24)),
		itemKind{WeenieDesc: goods(Pouch, wire.ItemContainer, demoids.IconPouch, 15, 5)}.with(holding(4)),
		itemKind{WeenieDesc: goods(Pelt, wire.ItemMisc, demoids.IconPelt, 25, 40), setup: demoids.SetupBundle}.stacksTo(10),
		{WeenieDesc: goods(Anvil, wire.ItemMisc, demoids.IconSalvage, 5, 60000), about: "Nobody can lift it."},
		itemKind{WeenieDesc: goods(Apple, wire.ItemFood, demoids.IconApple, 4, 5), setup: demoids.SetupApple, use: eat, restores: boostsStamina, boost: appleStamina, about: "It restores some stamina."}.
			stacksTo(20).usable(wire.UsableContained, 0, 0),
		itemKind{WeenieDesc: goods(HealingKit, wire.ItemMisc, demoids.IconHealingKit, 50, 25), useOn: heal, restores: boostsHealth, about: "Use it on yourself or another player."}.
			usable(usableOnRemote|wire.UsableSelf<<16, wire.ItemCreature, 5).with(func(w *wire.WeenieDesc) { w.Flags |= wire.DescriptionHealer }),
		itemKind{WeenieDesc: goods(Key, wire.ItemKey, demoids.IconKey, 15, 10), setup: demoids.SetupKey, useOn: unlock, about: "It fits the chest at the market."}.
			usable(usableOnRemote, wire.ItemContainer, 3),
		itemKind{WeenieDesc: goods(ManaStone, wire.ItemManaStone, demoids.IconManaStone, 90, 20), setup: demoids.SetupGem, useOn: moveMana, about: "Empty, it destroys an item for its mana. Full, it gives that to another."}.
			usable(usableOnOwned, anyGear, 0),
		itemKind{WeenieDesc: goods(Book, wire.ItemWritable, demoids.IconBook, 10, 30), setup: demoids.SetupBook, use: (*player).sendBook, pages: []string{
			"The key by the market fits the chest.\n\nArrowheads on shafts make arrows.", "The hook salvages what has a material. Steel salvage strengthens armour, if it does not ruin it.",
		}}.usable(wire.UsableContained, 0, 0),
		itemKind{WeenieDesc: goods(SalvageTool, wire.ItemTinkeringTool, demoids.IconSalvageTool, 10, 10)}.usable(wire.UsableContained, 0, 0),
		itemKind{WeenieDesc: goods(SteelSalvage, wire.ItemTinkeringMaterial, demoids.IconSalvage, 40, 100), useOn: tinker}.
			usable(usableOnOwned, wire.ItemArmor, 100).madeOf(demoids.MaterialSteel, 5),
		itemKind{WeenieDesc: goods(Shafts, wire.ItemFletchingIntermediate, demoids.IconShafts, 3, 8)}.stacksTo(50),
		itemKind{WeenieDesc: goods(Arrowheads, wire.ItemFletchingIntermediate, demoids.IconArrowheads, 4, 6), useOn: fletch, about: "Use them on arrow shafts."}.
			stacksTo(50).usable(usableOnOwned, wire.ItemFletchingIntermediate, 0),
	}
}

// lot is an amount of a kind of item.
type lot struct {
	name   string
	amount int
}

// addKinds makes kinds of item known by their names, and numbers those that have no class.
func (s *Server) addKinds(kinds ...itemKind) error {
	const firstClass = 100
	if s.kinds == nil {
		s.kinds, s.itemVisuals = map[string]*itemKind{}, map[space.ID]visuals{}
	}
	for _, k := range kinds {
		if k.Class == 0 {
			k.Class = firstClass + uint32(len(s.kinds))
		}
		if k.setup == 0 {
			k.setup = demoids.SetupSack
		}
		v, err := setupVisuals(s.world.Cache, k.setup)
		if err != nil {
			return err
		}
		s.kinds[k.Name], s.itemVisuals[k.setup] = &k, v
	}
	return nil
}
