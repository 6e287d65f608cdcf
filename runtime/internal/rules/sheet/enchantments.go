package sheet

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

const maxEnchantments = 1024

// firstCooldown is the spell id of cooldown 0.
const firstCooldown = 0x8000

// Enchantment is a spell at work on the player, a cooldown or vitae.
type Enchantment struct {
	wire.Enchantment
	Began time.Duration // by the clock that Apply was given
}

// IsVitae reports whether it is the penalty for dying.
func (e *Enchantment) IsVitae() bool { return e.Flags&wire.EnchantVitae != 0 }

// Cooldown returns the number that items with this cooldown share, or false if it is none.
func (e *Enchantment) Cooldown() (uint32, bool) {
	return uint32(e.ID.Spell) &^ firstCooldown, e.ID.Spell >= firstCooldown
}

// IsPermanent reports whether it lasts until the server takes it away, as the spells of worn items do.
func (e *Enchantment) IsPermanent() bool { return e.Duration < 0 }

// Length returns how long it lasts in all, or 0 if it is permanent.
func (e *Enchantment) Length() time.Duration { return max(0, seconds(e.Duration)) }

// Left returns how long it still lasts. It stays at 0 until the server ends it, which ACE does every five seconds.
func (e *Enchantment) Left(now time.Duration) time.Duration {
	return min(max(0, e.Began+e.Length()-now), e.Length())
}

func seconds(s float64) time.Duration {
	const longest = 1e9
	if math.IsNaN(s) {
		return 0
	}
	return time.Duration(min(max(s, -longest), longest) * float64(time.Second))
}

// beats reports whether it counts in place of an earlier one of its category: it is stronger, or as strong and no older.
func (e *Enchantment) beats(rival *Enchantment) bool {
	return cmp.Or(cmp.Compare(e.Power, rival.Power), cmp.Compare(e.Began, rival.Began)) >= 0
}

// Enchantments are in the order in which the server last told of each.
type Enchantments []Enchantment

func (list *Enchantments) apply(message wire.Message, now time.Duration) bool {
	switch m := message.(type) {
	case *wire.UpdateEnchantment:
		list.add(now, m.Enchantment)
	case *wire.UpdateEnchantments:
		list.add(now, m.Enchantments...)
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

func (list *Enchantments) add(now time.Duration, added ...wire.Enchantment) {
	for _, e := range added {
		list.remove(e.ID)
		if e.ID.Spell != 0 && exact.Finite(e.Value) && len(*list) < maxEnchantments {
			*list = append(*list, Enchantment{e, now + seconds(e.Start)})
		}
	}
}

// remove ignores the layer of vitae, of which there is only one.
func (list *Enchantments) remove(ids ...wire.LayeredSpell) {
	for _, id := range ids {
		*list = slices.DeleteFunc(*list, func(e Enchantment) bool { return e.ID == id || e.IsVitae() && e.ID.Spell == id.Spell })
	}
}

// purge also spares cooldowns, and what is permanent.
func (list *Enchantments) purge(spared wire.EnchantmentFlags) {
	*list = slices.DeleteFunc(*list, func(e Enchantment) bool {
		_, isCooldown := e.Cooldown()
		return e.Flags&spared == 0 && !e.IsPermanent() && !isCooldown
	})
}

// Vitae returns the factor on vitals and skills, which is 1 without a penalty.
func (list Enchantments) Vitae() float32 {
	for i := range list {
		if list[i].IsVitae() {
			return list[i].Value
		}
	}
	return 1
}

// IsSurpassed reports whether another of its category counts in place of the enchantment at an index.
func (list Enchantments) IsSurpassed(index int) bool {
	e := &list[index]
	if _, isCooldown := e.Cooldown(); isCooldown {
		return false
	}
	for i := range list {
		rival := &list[i]
		if i == index || rival.Category != e.Category || rival.Key != e.Key {
			continue
		}
		if i > index && rival.beats(e) || i < index && !e.beats(rival) {
			return true
		}
	}
	return false
}

// strongest returns the one that counts of each category, among those that match.
func (list Enchantments) strongest(matches func(*Enchantment) bool) (best []*Enchantment) {
	for i := range list {
		e := &list[i]
		if !matches(e) {
			continue
		}
		rival := slices.IndexFunc(best, func(other *Enchantment) bool { return other.Category == e.Category })
		if rival < 0 {
			best = append(best, e)
		} else if e.beats(best[rival]) {
			best[rival] = e
		}
	}
	return best
}

func (e *Enchantment) has(flags wire.EnchantmentFlags) bool { return e.Flags&flags == flags }

// changing returns those that change one stat in one way, be it alone or with all of its family. Vitae is left out.
func (list Enchantments) changing(how wire.EnchantmentFlags, key uint32) []*Enchantment {
	return list.strongest(func(e *Enchantment) bool {
		return e.has(how|wire.EnchantSingleStat) && e.Key == key || e.has(how|wire.EnchantMultipleStats) && e.Key == 0 && !e.IsVitae()
	})
}

func (list Enchantments) factor(family wire.EnchantmentFlags, key uint32) float32 {
	product := float32(1)
	for _, e := range list.changing(family|wire.EnchantMultiplicative, key) {
		product *= e.Value
	}
	return product
}

// addend sums what is added to a stat. ACE drops each one's fraction, but for a vital.
func (list Enchantments) addend(family wire.EnchantmentFlags, key uint32) (sum float32) {
	for _, e := range list.changing(family|wire.EnchantAdditive, key) {
		if family == wire.EnchantVital {
			sum += e.Value
		} else {
			sum += float32(math.Trunc(float64(e.Value)))
		}
	}
	return sum
}

// groupAddend sums what is added to all attack skills, or to all defence skills.
func (list Enchantments) groupAddend(group wire.EnchantmentFlags) float32 {
	var sum float32
	for _, e := range list.strongest(func(e *Enchantment) bool { return e.has(wire.EnchantSkill|wire.EnchantAdditive|group) && e.Key == 0 }) {
		sum += e.Value
	}
	return float32(math.RoundToEven(float64(sum)))
}
