package vtank

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
)

// property is one of an item's values as Decal, the retail client's plugin loader, gives it: 0 or "" if it is missing.
// Keys below gameKeys are the game's own, and Decal has ranges above for what the game sends in other ways.
type property[T any] struct {
	appraised bool // it needs an appraisal
	of        func(*Subject) T
}

const (
	gameKeys                            = 1 << 16
	decalReals, decalStrings, decalInts = 0x0A000000, 0x0B000000, 0x0D000000

	keyDamage, keyVariance, keyAttack, keyDamageFactor = decalInts + 34, decalReals + 11, decalReals + 12, decalReals + 14
)

// idNumber is the part of a record's id that Decal shows.
const idNumber = 0xFFFFFF

func withoutType(id space.ID) int { return int(id & idNumber) }

var describedInts = map[int]func(w *wire.WeenieDesc) uint32{
	5:              func(w *wire.WeenieDesc) uint32 { return uint32(w.Burden) },
	10:             func(w *wire.WeenieDesc) uint32 { return uint32(w.WieldedSlots) },
	19:             func(w *wire.WeenieDesc) uint32 { return w.Value },
	91:             func(w *wire.WeenieDesc) uint32 { return uint32(w.MaxStructure) },
	92:             func(w *wire.WeenieDesc) uint32 { return uint32(w.Structure) },
	131:            func(w *wire.WeenieDesc) uint32 { return w.Material },
	decalInts:      func(w *wire.WeenieDesc) uint32 { return w.Class },
	decalInts + 1:  func(w *wire.WeenieDesc) uint32 { return uint32(withoutType(w.Icon)) },
	decalInts + 4:  func(w *wire.WeenieDesc) uint32 { return uint32(w.ItemCapacity) },
	decalInts + 5:  func(w *wire.WeenieDesc) uint32 { return uint32(w.ContainerCapacity) },
	decalInts + 6:  func(w *wire.WeenieDesc) uint32 { return uint32(w.StackSize) },
	decalInts + 7:  func(w *wire.WeenieDesc) uint32 { return uint32(w.MaxStackSize) },
	decalInts + 8:  func(w *wire.WeenieDesc) uint32 { return uint32(w.Spell) },
	decalInts + 13: func(w *wire.WeenieDesc) uint32 { return uint32(w.Coverage) },
	decalInts + 14: func(w *wire.WeenieDesc) uint32 { return uint32(w.ValidSlots) },
	decalInts + 15: func(w *wire.WeenieDesc) uint32 { return uint32(w.CombatUse) },
	decalInts + 16: func(w *wire.WeenieDesc) uint32 { return uint32(w.IconEffects) },
	decalInts + 17: func(w *wire.WeenieDesc) uint32 { return uint32(w.AmmoType) },
	decalInts + 18: func(w *wire.WeenieDesc) uint32 { return uint32(w.TargetType) },
	decalInts + 26: func(w *wire.WeenieDesc) uint32 { return uint32(w.Type) },
	decalInts + 27: func(w *wire.WeenieDesc) uint32 { return uint32(w.Flags) },
	decalInts + 41: func(w *wire.WeenieDesc) uint32 { return uint32(withoutType(w.IconOverlay)) },
	decalInts + 42: func(w *wire.WeenieDesc) uint32 { return uint32(withoutType(w.IconUnderlay)) },
}

var appraisedInts = map[int]func(s *Subject) uint32{
	decalInts + 30: func(s *Subject) uint32 { return uint32(len(s.spells())) },
	decalInts + 31: func(s *Subject) uint32 { return s.Appraisal.Weapon.Time },
	decalInts + 32: func(s *Subject) uint32 { return uint32(s.Appraisal.Weapon.Skill) },
	decalInts + 33: func(s *Subject) uint32 { return uint32(s.Appraisal.Weapon.DamageType) },
	keyDamage:      func(s *Subject) uint32 { return s.Appraisal.Weapon.Damage },
	decalInts + 40: func(s *Subject) uint32 { return uint32(len(s.Appraisal.Spells) - len(s.spells())) },
}

var appraisedReals = map[int]func(a *wire.IdentifyObjectResponse) float64{
	decalReals:      func(a *wire.IdentifyObjectResponse) float64 { return float64(a.Armor.Slash) },
	decalReals + 1:  func(a *wire.IdentifyObjectResponse) float64 { return float64(a.Armor.Pierce) },
	decalReals + 2:  func(a *wire.IdentifyObjectResponse) float64 { return float64(a.Armor.Bludgeon) },
	decalReals + 3:  func(a *wire.IdentifyObjectResponse) float64 { return float64(a.Armor.Acid) },
	decalReals + 4:  func(a *wire.IdentifyObjectResponse) float64 { return float64(a.Armor.Electric) },
	decalReals + 5:  func(a *wire.IdentifyObjectResponse) float64 { return float64(a.Armor.Fire) },
	decalReals + 6:  func(a *wire.IdentifyObjectResponse) float64 { return float64(a.Armor.Cold) },
	keyVariance:     func(a *wire.IdentifyObjectResponse) float64 { return a.Weapon.Variance },
	keyAttack:       func(a *wire.IdentifyObjectResponse) float64 { return a.Weapon.Offense },
	decalReals + 13: func(a *wire.IdentifyObjectResponse) float64 { return a.Weapon.MaxVelocity },
	keyDamageFactor: func(a *wire.IdentifyObjectResponse) float64 { return a.Weapon.DamageFactor },
}

// intProperty gives whole numbers with a sign and 32 bits.
func intProperty(key int) (_ property[float64], supported bool) {
	if get := describedInts[key]; get != nil {
		return property[float64]{false, func(s *Subject) float64 { return float64(int32(get(s.Item))) }}, true
	}
	if get := appraisedInts[key]; get != nil {
		return property[float64]{true, func(s *Subject) float64 { return float64(int32(get(s))) }}, true
	}
	return property[float64]{true, func(s *Subject) float64 { return s.gameInt(wire.IntProperty(key)) }}, key >= 0 && key < gameKeys
}

func (s *Subject) gameInt(key wire.IntProperty) float64 {
	n, _ := s.Appraisal.Ints.Get(key)
	return float64(n)
}

func realProperty(key int) (_ property[float64], supported bool) {
	const workmanship = decalReals + 9
	if key == workmanship {
		return property[float64]{false, func(s *Subject) float64 { return float64(s.Item.Workmanship) }}, true
	}
	if get := appraisedReals[key]; get != nil {
		return property[float64]{true, func(s *Subject) float64 { return get(s.Appraisal) }}, true
	}
	return property[float64]{true, func(s *Subject) float64 { return s.gameReal(wire.FloatProperty(key)) }}, key >= 0 && key < gameKeys
}

func (s *Subject) gameReal(key wire.FloatProperty) float64 {
	n, _ := s.Appraisal.Floats.Get(key)
	return n
}

func stringProperty(key int) (_ property[string], supported bool) {
	const name, pluralName = 1, decalStrings
	switch key {
	case name:
		return property[string]{false, func(s *Subject) string { return s.Item.Name }}, true
	case pluralName:
		return property[string]{false, func(s *Subject) string { return s.Item.PluralName }}, true
	}
	return property[string]{true, func(s *Subject) string {
		text, _ := s.Appraisal.Strings.Get(wire.StringProperty(key))
		return text
	}}, key >= 0 && key < gameKeys
}

// spells returns the item's own, without the enchantments on it.
func (s *Subject) spells() (own []wire.SpellID) {
	for _, spell := range s.Appraisal.Spells {
		if spell.Layer&wire.ItemEnchantmentLayer == 0 {
			own = append(own, spell.Spell)
		}
	}
	return own
}
