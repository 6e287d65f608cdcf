package figure

import (
	"slices"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/effects"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/shape"
	"github.com/derethkit/derethkit/internal/exact"
)

// The stance and the commands that a body needs, in ACE's numbering.
const (
	NonCombat     record.MotionCommand = 0x8000003D
	Ready         record.MotionCommand = 0x41000003
	WalkForward   record.MotionCommand = 0x45000005
	RunForward    record.MotionCommand = 0x44000007
	Falling       record.MotionCommand = 0x40000015
	TurnRight     record.MotionCommand = 0x6500000D
	SideStepRight record.MotionCommand = 0x6500000F
)

// Framerate is that of every animation, in keyframes a second.
const Framerate = 30

// side is the angles of one arm and one leg, in degrees: swung forwards, bent at the joint, and spread outwards.
type side struct{ arm, elbow, armSpread, leg, knee, legSpread float32 }

// pose is the body's angles, with its left side first.
type pose struct {
	lift, lean float32 // metres, and degrees forwards
	sides      [2]side
}

// frames places every part in the body's own space.
func (p pose) frames() []space.Frame {
	joint := func(parent space.Frame, at shape.Vec, swing, spread float32) space.Frame {
		turn := exact.Compose(exact.Turn(shape.V(1, 0, 0), float64(swing)), exact.Turn(shape.V(0, -1, 0), float64(spread)))
		return shape.Within(parent, space.Frame{Origin: at, Orientation: turn})
	}
	f := make([]space.Frame, parts)
	f[hips] = shape.Stand(shape.V(0, 0, hipHeight+p.lift), 0)
	f[chest] = joint(f[hips], shape.V(0, 0, waistRise), -p.lean, 0)
	f[head] = joint(f[chest], shape.V(0, 0, neckRise), shape.Half(p.lean), 0)
	for i, s := range p.sides {
		out := float32(2*i - 1)
		f[upperArms+i] = joint(f[chest], shape.V(out*shoulderSpan, 0, shoulderRise), s.arm, out*s.armSpread)
		f[forearms+i] = joint(f[upperArms+i], shape.V(0, 0, -upperArmLength), s.elbow, 0)
		f[thighs+i] = joint(f[hips], shape.V(out*hipSpread, 0, 0), s.leg, out*s.legSpread)
		f[shins+i] = joint(f[thighs+i], shape.V(0, 0, -thighLength), -s.knee, 0)
	}
	return f
}

// sway goes from the middle of a range to its top, its bottom and back as the phase goes from 0 to 1.
func sway(phase, low, high float32) float32 {
	return exact.Lerp(float32(low), float32(high), shape.Half(shape.Around(phase*360, 1, 0)[1]+1))
}

func standing(phase float32) pose {
	s := side{elbow: sway(phase, 10, 14), armSpread: sway(phase, 6, 8), legSpread: 1.5}
	return pose{lean: sway(phase, -1, 1), sides: [2]side{s, s}}
}

// striding swings the limbs by so many degrees. The knee bends most while its leg comes forwards.
func striding(swing, elbow, lean float32) func(float32) pose {
	return func(phase float32) pose {
		p := pose{lean: lean, lift: sway(phase+phase+0.25, -swing/600, 0)}
		for i, t := range []float32{phase, phase + 0.5} {
			p.sides[i] = side{arm: sway(t, swing, -swing), elbow: elbow, armSpread: 7, leg: sway(t, 8-swing, 8+swing), knee: sway(t+0.3, 4, swing*1.9)}
		}
		return p
	}
}

func sidling(phase float32) pose {
	s := side{elbow: 15, armSpread: 10, legSpread: sway(phase, 0, 16)}
	return pose{lift: sway(phase, 0, -0.035), sides: [2]side{s, s}}
}

func airborne(phase float32) pose {
	spread := sway(phase, 40, 52)
	return pose{lean: 6, sides: [2]side{{15, 35, spread, 35, 55, 4}, {15, 35, spread, 5, 45, 4}}}
}

// addCycle writes a looping animation. With a velocity it moves the body and sounds two footsteps.
func addCycle(lib *library.Library, keyframes int, velocity shape.Vec, at func(phase float32) pose) record.MotionData {
	a := &record.Animation{NumParts: parts}
	for i := range keyframes {
		a.PartFrames = append(a.PartFrames, record.Keyframe{Frames: at(float32(i) / float32(keyframes)).frames()})
	}
	if velocity != (shape.Vec{}) {
		a.Flags = record.AnimationHasPosFrames
		a.PosFrames = slices.Repeat([]space.Frame{shape.Stand(exact.Scale(velocity, 1.0/Framerate), 0)}, keyframes)
		for step := range 2 {
			a.PartFrames[keyframes*(1+2*step)/4].Hooks = []record.Hook{{HookType: record.HookSoundTable, SoundType: effects.Footstep + record.SoundType(step)}}
		}
	}
	return Play(lib.Add(a))
}

// Play returns the motion that plays a whole animation.
func Play(animation space.ID) record.MotionData {
	return record.MotionData{Anims: []record.AnimData{{AnimID: animation, HighFrame: -1, Framerate: Framerate}}}
}

// addMotions writes the motion table. As in the game, the cycles move the body by root motion at the nominal speeds.
func addMotions(lib *library.Library) space.ID {
	type motions = record.Entries[record.MotionKey, record.MotionData]
	key := func(command record.MotionCommand) record.MotionKey { return record.NewMotionKey(NonCombat, command) }
	sideways, spin := shape.V(1.25, 0, 0), shape.V(0, 0, -1.5)
	turn := addCycle(lib, 24, shape.Vec{}, striding(8, 14, 0))
	turn.Flags, turn.Omega = record.MotionHasOmega, spin
	return lib.Add(&record.MotionTable{
		DefaultStyle:  NonCombat,
		StyleDefaults: record.Entries[record.MotionCommand, record.MotionCommand]{{Key: NonCombat, Value: Ready}},
		Cycles: motions{
			{Key: key(Ready), Value: addCycle(lib, 90, shape.Vec{}, standing)},
			{Key: key(WalkForward), Value: addCycle(lib, 24, shape.V(0, 3.12, 0), striding(30, 25, 3))},
			{Key: key(RunForward), Value: addCycle(lib, 28, shape.V(0, 4, 0), striding(44, 80, 11))},
			{Key: key(TurnRight), Value: turn},
			{Key: key(SideStepRight), Value: addCycle(lib, 20, sideways, sidling)},
			{Key: key(Falling), Value: addCycle(lib, 30, shape.Vec{}, airborne)},
		},
		Modifiers: motions{
			{Key: key(TurnRight), Value: record.MotionData{Flags: record.MotionHasOmega, Omega: spin}},
			{Key: key(SideStepRight), Value: record.MotionData{Flags: record.MotionHasVelocity, Velocity: sideways}},
		},
	})
}
