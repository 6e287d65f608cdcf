package items

import (
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
)

// Sets of slots.
const (
	// Garments is the slots of clothing and armour, of which an item takes all that it can.
	Garments = wire.SlotNeck - 1
	// MainHand is the slots of which only one can be filled.
	MainHand = wire.SlotMeleeWeapon | wire.SlotMissileWeapon | wire.SlotHeld | wire.SlotTwoHanded
)

// Worn is an item with the slots that it has, or is to have.
type Worn struct {
	ID    wire.ObjectID
	Slots wire.EquipSlots
	*wire.WeenieDesc
}

func lowest(slots wire.EquipSlots) wire.EquipSlots { return slots & -slots }

// ValidSlots returns where an item can go. A one-handed weapon can go into the shield hand too.
func ValidSlots(w *wire.WeenieDesc) wire.EquipSlots {
	if w.ValidSlots == wire.SlotMeleeWeapon {
		return w.ValidSlots | wire.SlotShield
	}
	return w.ValidSlots
}

// ChooseSlots returns the slots to ask for, among some that are wanted or with 0 among all. Of a pair it prefers the
// free one. It returns 0 if the item does not go there.
func ChooseSlots(w *wire.WeenieDesc, wanted wire.EquipSlots, worn []Worn) wire.EquipSlots {
	choices := ValidSlots(w) & wanted
	switch {
	case wanted == 0 && w.Flags&wire.DescriptionWieldLeft != 0 && w.ValidSlots == wire.SlotMeleeWeapon:
		return wire.SlotShield
	case wanted == 0:
		choices = w.ValidSlots
	}
	if choices&Garments != 0 {
		return w.ValidSlots
	}
	free := choices
	for _, other := range worn {
		free &^= other.Slots
	}
	if free != 0 {
		return lowest(free)
	}
	return lowest(choices)
}

// Conflicts returns what must come off before an item can go on.
func Conflicts(item Worn, worn []Worn) []Worn {
	return slices.DeleteFunc(slices.Clone(worn), func(other Worn) bool { return other.ID == item.ID || !conflict(item, other) })
}

func conflict(a, b Worn) bool {
	if a.Slots&Garments != 0 && b.Slots&Garments != 0 && a.Coverage != 0 && b.Coverage != 0 {
		return a.Coverage&b.Coverage != 0
	}
	return a.Slots&b.Slots != 0 || excludes(a, b) || excludes(b, a)
}

// excludes reports whether a weapon in the main hand rules another item out.
func excludes(weapon, other Worn) bool {
	if weapon.Slots&MainHand == 0 {
		return false
	}
	isLauncher := weapon.Slots == wire.SlotMissileWeapon && weapon.AmmoType != 0
	switch other.Slots {
	case wire.SlotAmmo:
		return isLauncher && other.AmmoType != weapon.AmmoType
	case wire.SlotShield:
		isSecondWeapon := other.ValidSlots&wire.SlotMeleeWeapon != 0
		isCaster := weapon.Type&wire.ItemCaster != 0
		return isLauncher || isCaster || weapon.Slots == wire.SlotTwoHanded || isSecondWeapon && weapon.Slots == wire.SlotMissileWeapon
	}
	return other.Slots&MainHand != 0
}
