package sheet

import (
	"math"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
)

// Ranks is the experience that each rank needs in all, from rank 0 up.
type Ranks []uint32

// SkillRanks returns the table for a training, or nil for one that cannot be raised.
func SkillRanks(table *cache.Experience, training wire.Training) Ranks {
	switch training {
	case wire.TrainingTrained:
		return table.TrainedSkills
	case wire.TrainingSpecialized:
		return table.SpecializedSkills
	default:
		return nil
	}
}

// Reached returns the rank that some experience pays for.
func (r Ranks) Reached(experience int64) int {
	for rank := len(r) - 1; rank > 0; rank-- {
		if int64(r[rank]) <= experience {
			return rank
		}
	}
	return 0
}

// Left returns how many more ranks a stat can have.
func (r Ranks) Left(stat Stat) int { return max(0, len(r)-1-stat.Ranks) }

// Cost returns the experience for so many more ranks, or for all that are left if those are fewer. A new character can
// have spent more than its rank needs, and then the least raise brings the rank up to date.
func (r Ranks) Cost(stat Stat, ranks int) int64 {
	ranks = min(ranks, r.Left(stat))
	if ranks <= 0 {
		return 0
	}
	return max(1, int64(r[stat.Ranks+ranks])-stat.Experience)
}

// Affordable returns how many more ranks some unspent experience pays for.
func (r Ranks) Affordable(stat Stat, unspent int64) int {
	if unspent <= 0 {
		return 0
	}
	return max(0, r.Reached(stat.Experience+min(unspent, math.MaxUint32))-stat.Ranks)
}

// VitaeStep returns the experience that wins back one point in a hundred of vitae, for the level at the latest death.
func VitaeStep(vitae float32, level int) int64 {
	factor := float64(min(max(vitae, 0), 1))
	return int64((2.5*math.Pow(float64(min(max(level, 0), 10_000)), 2.5)+20)*math.Pow(factor, 5) + 0.5)
}
