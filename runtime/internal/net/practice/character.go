package practice

import (
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
)

// The vitals, as indices.
const (
	health = iota
	stamina
	mana
	vitalCount
)

type vital struct{ current, max int }

// ACE gives its human heritages one augmentation, Jack of All Trades, which raises every skill.
const jackOfAllTrades = wire.IntAugmentationJackOfAllTrades

// character is what lasts from one login to the next, for as long as the server runs.
type character struct {
	id         wire.ObjectID
	name       string
	visuals    visuals
	attributes attributes
	skills     wire.Table[wire.SkillID, wire.Skill]
	vitals     [vitalCount]vital
	belongings
	growth
	spellbook

	position, home space.Position
	logins         wire.Stamp
	deaths         int32
	age            time.Duration

	social
}

// setTraining gives a skill what ACE gives it at creation.
func (ch *character) setTraining(id wire.SkillID, training wire.Training) {
	skill := wire.Skill{AdjustPoints: 1, Training: training}
	switch training {
	case wire.TrainingTrained:
		skill.Ranks, skill.Experience = 5, 526
	case wire.TrainingSpecialized:
		skill.Initial = 10
	default:
	}
	ch.skills.Set(id, skill)
}

// burdenRatio returns the burden as a fraction of what the character can carry.
func (ch *character) burdenRatio() float64 {
	return float64(ch.burden()) / float64(ch.levels.BurdenCapacity())
}

func (ch *character) describe(now time.Duration) *wire.PlayerDescription {
	const creatureWeenie, buckets = 10, 32
	const allAttributes = wire.AttributesHasMana<<1 - 1
	d := &wire.PlayerDescription{HasHealth: true, Skills: ch.skills}
	d.Properties.WeenieType, d.Properties.Ints.Buckets, d.Properties.Strings.Buckets, d.Skills.Buckets = creatureWeenie, buckets, buckets, buckets
	d.Properties.Ints.Set(jackOfAllTrades, 1)
	d.Properties.Strings.Set(wire.StringName, ch.name)
	d.Options = ch.options
	d.Attributes.Fields = allAttributes
	ch.describeGrowth(d)
	ch.describeSpells(d, now)
	return d
}
