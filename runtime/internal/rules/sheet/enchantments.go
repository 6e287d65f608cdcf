package sheet

import (
	"math"
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

const maxEnchantments = 1024

// enchantments are those that change attributes, vitals or skills, oldest first.
type enchantments []wire.Enchantment

func (list *enchantments) apply(message wire.Message) bool {
	switch m := message.(type) {
	case *wire.UpdateEnchantment:
		list.add(m.Enchantment)
	case *wire.UpdateEnchantments:
		list.add(m.Enchantments...)
	case *wire.RemoveEnchantment:
		list.remove(m.ID)
	case *wire.RemoveEnchantments:
		list.remove(m.IDs...)
	case *wire.DispelEnchantment:
		list.remove(m.ID)
	case *wire.DispelEnchantments:
		list.remove(m.IDs...)
	case *wire.PurgeEnchantments:
		list.purge(wire.EnchantVitae)
	case *wire.PurgeBadEnchantments:
		list.purge(wire.EnchantVitae | wire.EnchantBeneficial)
	default:
		return false
	}
	return true
}

func (list *enchantments) add(added ...wire.Enchantment) {
	for _, e := range added {
		list.remove(e.ID)
		if e.Flags&(wire.EnchantAttribute|wire.EnchantVital|wire.EnchantSkill) != 0 && exact.Finite(e.Value) && len(*list) < maxEnchantments {
			*list = append(*list, e)
		}
	}
}

func (list *enchantments) remove(ids ...wire.LayeredSpell) {
	*list = slices.DeleteFunc(*list, func(e wire.Enchantment) bool { return slices.Contains(ids, e.ID) })
}

// purge spares those that have no end, which come from what is worn.
func (list *enchantments) purge(spared wire.EnchantmentFlags) {
	*list = slices.DeleteFunc(*list, func(e wire.Enchantment) bool { return e.Flags&spared == 0 && e.Duration >= 0 })
}

// change multiplies and then adds. Of each category only the most powerful counts, and of equals the latest.
func (list enchantments) change(family wire.EnchantmentFlags, key uint32, base float64) float64 {
	const far = 1e9
	best := map[uint16]wire.Enchantment{}
	for _, e := range list {
		toAll := e.Flags&wire.EnchantMultipleStats != 0 && e.Flags&(wire.EnchantAttackSkills|wire.EnchantDefenseSkills) == 0
		if rival, has := best[e.Category]; e.Flags&family != 0 && (e.Key == key || toAll) && (!has || e.Power >= rival.Power) {
			best[e.Category] = e
		}
	}
	added := 0.0
	for _, e := range best {
		if e.Flags&wire.EnchantMultiplicative != 0 {
			base = max(-far, min(base*float64(e.Value), far))
		} else {
			added += float64(e.Value)
		}
	}
	return max(0, min(math.Round(base+added), far))
}
