package practice

import (
	"cmp"
	"errors"
	"math"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
)

// rules is the cache's tables of characters.
type rules struct {
	charGen *cache.CharGen
	skills  []cache.Pair[uint32, cache.Skill]
	vitals  cache.Vitals
}

func loadRules(c *cache.Cache) (*rules, error) {
	charGen, errCharGen := cache.Lookup[cache.CharGen](c, cache.CharGenID)
	skills, errSkills := cache.Lookup[cache.Skills](c, cache.SkillsID)
	vitals, errVitals := cache.Lookup[cache.Vitals](c, cache.VitalsID)
	if err := cmp.Or(errCharGen, errSkills, errVitals); err != nil {
		return nil, err
	}
	if charGen == nil || skills == nil || vitals == nil {
		return nil, errors.New("the cache lacks the tables of character creation, skills or vitals: bake one from dats that have them, such as those of `acdat demo`")
	}
	return &rules{charGen, skills.Skills, *vitals}, nil
}

// valueOf returns nil if no pair has the key.
func valueOf[K comparable, V any](pairs []cache.Pair[K, V], key K) *V {
	for i := range pairs {
		if pairs[i].Key == key {
			return &pairs[i].Value
		}
	}
	return nil
}

// attributes are indexed by wire.AttributeID.
type attributes [wire.AttributeSelf + 1]uint32

func (a *attributes) apply(f cache.Formula) int {
	if f.Attribute1Multiplier == 0 || f.Divisor <= 0 || max(f.Attribute1, f.Attribute2) >= uint32(len(a)) {
		return 0
	}
	return int(math.Round(float64(a[f.Attribute1]+a[f.Attribute2]) / float64(f.Divisor)))
}

// skillCost returns the credits that a training takes. As in ACE, a heritage's PrimaryCost comes on top of its NormalCost.
func skillCost(h *cache.Heritage, id uint32, skill *cache.Skill, training wire.Training) int64 {
	train, specialize := int64(skill.TrainedCost), int64(skill.SpecializedCost)-int64(skill.TrainedCost)
	for _, own := range h.Skills {
		if own.ID == id {
			train, specialize = int64(own.NormalCost), int64(own.PrimaryCost)
		}
	}
	switch training {
	case wire.TrainingTrained:
		return train
	case wire.TrainingSpecialized:
		return train + specialize
	default:
		return 0
	}
}
