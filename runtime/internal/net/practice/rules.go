package practice

import (
	"cmp"
	"errors"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/rules/sheet"
)

// rules is the cache's tables of characters.
type rules struct {
	charGen  *cache.CharGen
	skills   []cache.Pair[uint32, cache.Skill]
	formulas *sheet.Tables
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
	return &rules{charGen, skills.Skills, &sheet.Tables{Vitals: *vitals, Skills: skills}}, nil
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
