package bulk

import (
	"slices"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/figure"
	"github.com/derethkit/derethkit/internal/demo/rng"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// The first of ACE's numbers for the fourteen stances and for the three thrusts.
const (
	firstStance record.MotionCommand = 0x8000003C
	firstThrust record.MotionCommand = 0x10000058
	stances                          = record.MotionCommand(14)
	thrusts                          = record.MotionCommand(3)
)

func (f *Filler) addMotion() {
	f.animations = f.add("animations", record.TypeAnimation, 2066, func(rnd *rng.Rand, _ int) record.Record { return f.animation(rnd) })
	f.motionTables = f.add("motion tables", record.TypeMotionTable, 436, func(rnd *rng.Rand, _ int) record.Record { return f.motionTable(rnd) })
	f.add("combat tables", record.TypeCombatTable, 71, func(rnd *rng.Rand, _ int) record.Record {
		const thrustAttack = 2
		table := &record.CombatTable{}
		for i := range stances * 3 {
			table.CombatManeuvers = append(table.CombatManeuvers, record.CombatManeuver{
				Style: firstStance + i/3, AttackHeight: record.AttackHeight(1 + i%3), AttackType: thrustAttack,
				Motion: firstThrust + record.MotionCommand(rnd.Below(int(thrusts))),
			})
		}
		return table
	})
}

// animation sways a creature's stack of parts like a snake.
func (f *Filler) animation(rnd *rng.Rand) *record.Animation {
	a := &record.Animation{NumParts: creatureParts, PartFrames: make([]record.Keyframe, 10+rnd.Below(73))}
	reach, twist := rnd.Between(0.02, 0.3), rnd.Between(5, 40)
	for i := range a.PartFrames {
		for part := range creatureParts {
			degrees := exact.MulAdd(float32(part), twist, float32(360*i)/float32(len(a.PartFrames)))
			a.PartFrames[i].Frames = append(a.PartFrames[i].Frames, shape.Stand(shape.Around(degrees, reach, float32(part)/10), degrees))
		}
		if rnd.Chance(0.067) {
			a.PartFrames[i].Hooks = []record.Hook{f.hook(rnd)}
		}
	}
	if rnd.Chance(0.25) {
		a.Flags = record.AnimationHasPosFrames
		a.PosFrames = slices.Repeat([]space.Frame{shape.Stand(shape.V(0, rnd.Between(0.03, 0.15), 0), 0)}, len(a.PartFrames))
	}
	return a
}

func (f *Filler) motionTable(rnd *rng.Rand) *record.MotionTable {
	type (
		motion = record.Entry[record.MotionKey, record.MotionData]
		target = record.Entry[record.MotionCommand, record.MotionData]
		link   = record.Entry[record.MotionKey, record.Entries[record.MotionCommand, record.MotionData]]
	)
	t := &record.MotionTable{DefaultStyle: figure.NonCombat}
	for stance := firstStance; stance < firstStance+stances; stance++ {
		t.StyleDefaults = append(t.StyleDefaults, record.Entry[record.MotionCommand, record.MotionCommand]{Key: stance, Value: figure.Ready})
		for _, state := range []record.MotionCommand{figure.Ready, figure.WalkForward, figure.RunForward} {
			targets := []record.MotionCommand{figure.Ready}
			if state == figure.Ready {
				targets = []record.MotionCommand{figure.WalkForward, figure.RunForward, firstThrust, firstThrust + 1, firstThrust + 2}
			}
			from := link{Key: record.NewMotionKey(stance, state)}
			for _, to := range targets {
				from.Value = append(from.Value, target{Key: to, Value: figure.Play(f.animations.pick(rnd))})
			}
			t.Cycles, t.Links = append(t.Cycles, motion{Key: from.Key, Value: figure.Play(f.animations.pick(rnd))}), append(t.Links, from)
		}
		if stance < firstStance+3 {
			t.Modifiers = append(t.Modifiers, motion{
				Key:   record.NewMotionKey(stance, figure.TurnRight),
				Value: record.MotionData{Flags: record.MotionHasOmega, Omega: shape.V(0, 0, -rnd.Between(1, 3))},
			})
		}
	}
	return t
}
