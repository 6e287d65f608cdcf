package vtank

import (
	"github.com/derethkit/derethkit/formats/wire"
)

// The game's properties that VTClassic computes with.
const (
	keyArmorLevel, keyTimesTinkered, keyImbued, keyElementalBonus = 28, 171, 179, 204
	keyDefense, keyManaConversion, keyElementalFactor             = 29, 144, 152
)

// cantripKey is a property. The keys of integers and of reals overlap.
type cantripKey struct {
	isReal bool
	key    int
}

// cantrips is what VTClassic counts in a buffed value, by the item's spell. Mana Conversion's are factors.
var cantrips = map[cantripKey]map[wire.SpellID]float64{
	{false, keyDamage}:         {2598: 2, 2586: 4, 4661: 7, 6089: 10},
	{false, keyArmorLevel}:     {2604: 20, 2592: 40, 4667: 60, 6095: 80},
	{true, keyElementalFactor}: {3251: 0.01, 3250: 0.03, 4670: 0.05, 6098: 0.07},
	{true, keyAttack}:          {2603: 0.03, 2591: 0.05, 4666: 0.07, 6094: 0.09},
	{true, keyDefense}:         {2600: 0.03, 3985: 0.04, 2588: 0.05, 4663: 0.07, 6091: 0.09},
	{true, keyManaConversion}:  {3201: 1.05, 3199: 1.10, 3202: 1.15, 3200: 1.20, 6086: 1.25, 6087: 1.30},
}

// buffed returns a property with the item's cantrips, all of which are on properties that need an appraisal.
func buffed(base property[float64], key cantripKey) property[float64] {
	if cantrips[key] == nil {
		return base
	}
	return property[float64]{true, func(s *Subject) float64 { return s.withCantrips(base.of(s), key) }}
}

func (s *Subject) withCantrips(value float64, key cantripKey) float64 {
	if value == 0 { // the item lacks the property
		return 0
	}
	for _, spell := range s.spells() {
		change, changes := cantrips[key][spell]
		if changes && key.key == keyManaConversion {
			value *= change
		} else {
			value += change
		}
	}
	return value
}

func (s *Subject) buffedDamage() float64 {
	return s.withCantrips(float64(s.Appraisal.Weapon.Damage), cantripKey{false, keyDamage})
}

func (s *Subject) leastDamage() float64 {
	most := float64(s.Appraisal.Weapon.Damage)
	return most - most*s.Appraisal.Weapon.Variance
}

func (s *Subject) medianDamage() float64 {
	return s.buffedDamage() * (1 - s.Appraisal.Weapon.Variance/2)
}

// missileDamage counts three per cent of a launcher's bonus as one point.
func (s *Subject) missileDamage() float64 {
	return s.buffedDamage() + (s.Appraisal.Weapon.DamageFactor-1)*100/3 + s.gameInt(keyElementalBonus)
}

func (s *Subject) totalRatings() (sum float64) {
	for _, rating := range []wire.IntProperty{370, 371, 372, 373, 374, 375, 376, 379} {
		sum += s.gameInt(rating)
	}
	return sum
}

type weapon struct{ damage, variance, defense, attack float64 }

// damageOverTime is the mean blow, under the best Blood Drinker and with one critical hit in ten.
func (w weapon) damageOverTime() float64 {
	const bloodDrinker, criticalChance, criticalFactor = 24, 0.1, 2
	return (w.damage + bloodDrinker) * ((1-criticalChance)*(1-w.variance/2) + criticalChance*criticalFactor)
}

// tinkered returns the weapon after all the tinkers that it has left, less one for an imbue. They go to defence and to
// attack until those reach the target, and then to iron or granite, whichever gives more.
func (s *Subject) tinkered(target weapon) weapon {
	const mostTinkers, bonusStep, graniteFactor = 10, 0.01, 0.8
	w := weapon{
		damage: s.buffedDamage(), variance: s.Appraisal.Weapon.Variance,
		defense: s.withCantrips(s.gameReal(keyDefense), cantripKey{true, keyDefense}),
		attack:  s.withCantrips(s.Appraisal.Weapon.Offense, cantripKey{true, keyAttack}),
	}
	if s.Item.Material == 0 {
		return w
	}
	left := mostTinkers - int(max(0, s.gameInt(keyTimesTinkered)))
	if s.gameInt(keyImbued) == 0 {
		left--
	}
	for range left {
		iron, granite := w, w
		iron.damage++
		granite.variance *= graniteFactor
		switch {
		case w.defense < target.defense:
			w.defense += bonusStep
		case w.attack < target.attack:
			w.attack += bonusStep
		case iron.damageOverTime() >= granite.damageOverTime():
			w = iron
		default:
			w = granite
		}
	}
	return w
}
