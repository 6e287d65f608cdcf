package creature

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/effects"
	"github.com/derethkit/derethkit/internal/demo/figure"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// wolfSize is how many times larger than the fox the wolf is.
const wolfSize = 2.1

// The commands that only the wolf has, in ACE's numbering. The medium and low attacks follow the high one.
const (
	handCombat record.MotionCommand = 0x8000003C
	twitch     record.MotionCommand = 0x10000051
	attackHigh record.MotionCommand = 0x10000062
)

// wolfPose is the wolf's pose: degrees of the legs, the head and the whole body, and metres of the whole body.
type wolfPose struct{ swing, nod, rear, roll, forward, lift float32 }

func (b wolfPose) frames() []space.Frame {
	whole := pitched(shape.V(0, b.forward, 0.36*wolfSize+b.lift), b.rear)
	whole.Orientation = exact.Compose(whole.Orientation, exact.Turn(shape.V(0, 1, 0), float64(b.roll)))
	frames := skeleton(b.swing, b.nod)
	for i, f := range frames {
		f.Origin = exact.Scale(f.Origin, wolfSize)
		frames[i] = shape.Within(whole, f)
	}
	return frames
}

// keyframed interpolates linearly from each pose to the next.
func keyframed(poses ...wolfPose) func(float32) []space.Frame {
	return func(phase float32) []space.Frame {
		along := exact.Mul(phase, float32(len(poses)-1))
		a, b := poses[int(along)], poses[int(along)+1]
		mix := func(from, to float32) float32 { return exact.Lerp(from, to, along-float32(int(along))) }
		return wolfPose{
			mix(a.swing, b.swing), mix(a.nod, b.nod), mix(a.rear, b.rear), mix(a.roll, b.roll), mix(a.forward, b.forward), mix(a.lift, b.lift),
		}.frames()
	}
}

// AddWolf writes the creature that a server can set on a player.
func AddWolf(lib *library.Library) {
	const radius, height = 0.5, 1.1
	bounds := record.Sphere{Origin: shape.V(0, 0, 0.6), Radius: 1.3}
	lib.Pin(library.WolfSetup, &record.Setup{
		Parts: addParts(lib, 0x70747C, 0xD0D0CC, wolfSize), PlacementFrames: library.Resting(wolfPose{}.frames()...),
		Spheres: []record.Sphere{{Origin: shape.V(0, 0, radius), Radius: radius}}, Height: height, Radius: radius,
		StepUpHeight: 0.6, StepDownHeight: 1.5, SortingSphere: bounds, SelectionSphere: record.Sphere{Origin: bounds.Origin, Radius: 0.9},
		DefaultMotionTable: addWolfMotions(lib), DefaultSoundTable: effects.AddBodySounds(lib, 310), DefaultScriptTable: effects.AddCreatureScripts(lib, 0.6),
	})
}

func addWolfMotions(lib *library.Library) space.ID {
	table := &record.MotionTable{DefaultStyle: figure.NonCombat}
	// play adds a sound hook to the second keyframe, unless the sound is 0.
	play := func(keyframes int, speed float32, sound record.SoundType, poses ...wolfPose) *record.Animation {
		a := figure.Animate(keyframes, shape.V(0, speed, 0), keyframed(poses...))
		if sound != 0 {
			a.PartFrames[1].Hooks = []record.Hook{effects.Sound(sound)}
		}
		return a
	}
	add := func(a *record.Animation) record.MotionData { return figure.Play(lib.Add(a)) }
	calm, bristling := wolfPose{}, wolfPose{nod: 15, rear: -5, lift: -0.03}
	stances := []record.MotionCommand{figure.NonCombat, handCombat}
	for i, rest := range []wolfPose{calm, bristling} {
		stance, breath := stances[i], rest
		stride := func(keyframes int, speed, swing float32, sound record.SoundType) record.MotionData {
			fore, aft := rest, rest
			fore.swing, aft.swing = swing, -swing
			return add(play(keyframes, speed, sound, rest, fore, rest, aft, rest))
		}
		breath.nod += 6
		turn := stride(20, 0, 10, 0)
		turn.Omega = shape.V(0, 0, -1.5)
		figure.Stance(table, stance, figure.Ready)
		figure.Cycle(table, stance, figure.Ready, add(play(50, 0, 0, rest, breath, rest)))
		figure.Cycle(table, stance, figure.WalkForward, stride(16, 3.12, 32, effects.Footstep))
		figure.Cycle(table, stance, figure.RunForward, stride(16, 4, 48, effects.Footstep))
		figure.Cycle(table, stance, figure.TurnRight, turn)
		figure.Link(table, stance, figure.Ready, twitch, add(play(10, 0, 0, rest, wolfPose{nod: -25, roll: 12, forward: -0.12}, rest)))
	}
	figure.Link(table, figure.NonCombat, figure.Ready, handCombat, add(play(9, 0, effects.Attack, calm, bristling)))
	figure.Link(table, handCombat, figure.Ready, figure.NonCombat, add(play(4, 0, 0, bristling, calm)))

	coiled := wolfPose{nod: 20, rear: -8, forward: -0.2, lift: -0.08}
	for i, lunge := range []wolfPose{{swing: 35, nod: 25, rear: 35, lift: 0.3}, {swing: 25, rear: 12, lift: 0.1}, {swing: 20, nod: 30, rear: -10}} {
		lunge.forward = 0.4
		bite := play(24, 0, effects.Attack, bristling, coiled, lunge, bristling, bristling)
		bite.PartFrames[12].Hooks = []record.Hook{figure.AttackHook(1)}
		figure.Link(table, handCombat, figure.Ready, attackHigh+record.MotionCommand(i), add(bite))
	}

	fallen := wolfPose{swing: 12, nod: 15, roll: 88, lift: -0.52}
	figure.Link(table, figure.NonCombat, figure.Ready, figure.Dead, add(play(30, 0, effects.Death, calm, wolfPose{nod: -35, rear: 15, roll: 20}, fallen, fallen)))
	figure.Cycle(table, figure.NonCombat, figure.Dead, add(play(2, 0, 0, fallen, fallen)))
	return lib.Add(table)
}
