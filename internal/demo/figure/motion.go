package figure

import (
	"slices"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/effects"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// The stances and the commands that a body needs, in ACE's numbering.
const (
	NonCombat     record.MotionCommand = 0x8000003D
	SwordCombat   record.MotionCommand = 0x8000003E
	Ready         record.MotionCommand = 0x41000003
	WalkForward   record.MotionCommand = 0x45000005
	RunForward    record.MotionCommand = 0x44000007
	Falling       record.MotionCommand = 0x40000015
	TurnRight     record.MotionCommand = 0x6500000D
	SideStepRight record.MotionCommand = 0x6500000F
	SlashHigh     record.MotionCommand = 0x1000005B
	SlashMed      record.MotionCommand = 0x1000005C
	SlashLow      record.MotionCommand = 0x1000005D
	Dead          record.MotionCommand = 0x40000011
	Wave          record.MotionCommand = 0x13000087
	LogOut        record.MotionCommand = 0x1000011E
)

// Framerate is that of every animation, in keyframes a second.
const Framerate = 30

// animate returns an animation whose root motion has a velocity.
func animate(keyframes int, velocity shape.Vec, at func(phase float32) pose) *record.Animation {
	return Animate(keyframes, velocity, func(phase float32) []space.Frame { return at(phase).frames() })
}

// Animate is animate for the parts of any body.
func Animate(keyframes int, velocity shape.Vec, at func(phase float32) []space.Frame) *record.Animation {
	a := &record.Animation{NumParts: uint32(len(at(0)))}
	for i := range keyframes {
		a.PartFrames = append(a.PartFrames, record.Keyframe{Frames: at(float32(i) / float32(keyframes))})
	}
	if velocity != (shape.Vec{}) {
		a.Flags = record.AnimationHasPosFrames
		a.PosFrames = slices.Repeat([]space.Frame{shape.Stand(exact.Scale(velocity, 1.0/Framerate), 0)}, keyframes)
	}
	return a
}

// motionBuilder fills a motion table.
type motionBuilder struct {
	lib   *library.Library
	table *record.MotionTable
}

// gait is a looping state.
type gait struct {
	command         record.MotionCommand
	keyframes       int
	velocity, omega shape.Vec
	at              func(phase float32) pose
}

// cycle sounds two footsteps if the gait moves the body.
func (b motionBuilder) cycle(stance record.MotionCommand, g gait) {
	a := animate(g.keyframes, g.velocity, g.at)
	for step := 0; step < 2 && a.PosFrames != nil; step++ {
		a.PartFrames[g.keyframes*(1+2*step)/4].Hooks = []record.Hook{effects.Sound(effects.Footstep + record.SoundType(step))}
	}
	m := Play(b.lib.Add(a))
	m.Velocity, m.Omega = g.velocity, g.omega
	Cycle(b.table, stance, g.command, m)
}

func (b motionBuilder) link(stance, from, to record.MotionCommand, a *record.Animation) {
	Link(b.table, stance, from, to, Play(b.lib.Add(a)))
}

// stance adds the states of a stance and their links. As in the game, root motion carries the nominal speeds.
func (b motionBuilder) stance(stance record.MotionCommand, idle func(float32) pose, carry func(func(float32) pose) func(float32) pose) {
	var still shape.Vec
	ready, fall := gait{Ready, 90, still, still, idle}, gait{Falling, 30, still, still, carry(airborne)}
	walk := gait{WalkForward, 24, shape.V(0, 3.12, 0), still, carry(striding(30, 25, 3))}
	run := gait{RunForward, 36, shape.V(0, 4, 0), still, carry(striding(44, 80, 11))}
	sidestep := gait{SideStepRight, 20, shape.V(1.25, 0, 0), still, carry(sidestepping)}
	turn := gait{TurnRight, 24, still, shape.V(0, 0, -1.5), carry(striding(8, 14, 0))}
	Stance(b.table, stance, Ready)
	for _, g := range []gait{ready, walk, run, sidestep, turn, fall} {
		b.cycle(stance, g)
	}
	ease := func(from, to gait, velocity shape.Vec) {
		b.link(stance, from.command, to.command, animate(3, velocity, keyframed(from.at(0), to.at(0))))
	}
	for _, g := range []gait{walk, run, sidestep} {
		ease(ready, g, g.velocity)
		ease(g, ready, exact.Scale(g.velocity, 0.5))
	}
	for _, pair := range [][2]gait{{walk, run}, {run, walk}, {fall, walk}, {fall, run}} {
		ease(pair[0], pair[1], pair[1].velocity)
	}
	jump := keyframed(crouching(25, side{arm: -25, elbow: 30, armSpread: 10}), springing(), springing(), airborne(0))
	b.link(stance, 0, Falling, animate(12, still, carry(jump)))
	landed := carry(func(float32) pose { return crouching(35, side{arm: 30, elbow: 40, armSpread: 20}) })
	b.link(stance, Falling, Ready, animate(6, still, keyframed(fall.at(0), landed(0), idle(0))))
}

// swordMotions adds drawing and sheathing a sword, in which the hand reaches the hilt halfway through, and three
// slashes.
func (b motionBuilder) swordMotions() {
	var still shape.Vec
	raised := fencing(0, 0, side{arm: 75, elbow: 35, armSpread: 10, across: 15})
	b.link(NonCombat, Ready, SwordCombat, animate(20, still, keyframed(standing(0), reaching(), reaching(), raised, onGuard(0))))
	b.link(SwordCombat, Ready, NonCombat, animate(20, still, keyframed(onGuard(0), raised, reaching(), reaching(), standing(0))))

	b.slash(SlashMed, 0, 0)
	b.slash(SlashHigh, -10, 30)
	b.slash(SlashLow, 18, -25)
}

// slash adds one attack, with extra degrees of lean and of arm height.
func (b motionBuilder) slash(command record.MotionCommand, lean, raise float32) {
	windUp := fencing(-6, -20, side{arm: 105 + raise, elbow: 60, armSpread: 12})
	strike := fencing(18+lean, 20, side{arm: 75 + raise, elbow: 5, across: 5})
	spent := fencing(22+lean, 35, side{arm: 35 + raise, elbow: 10, across: 25})
	slash := animate(20, shape.Vec{}, keyframed(onGuard(0), windUp, windUp, strike, spent, onGuard(0)))
	slash.PartFrames[8].Hooks = []record.Hook{effects.Sound(effects.Swoosh)}
	slash.PartFrames[12].Hooks = []record.Hook{AttackHook(forearms + 1)}
	b.link(SwordCombat, Ready, command, slash)
}

func addMotions(lib *library.Library) space.ID {
	b := motionBuilder{lib, &record.MotionTable{DefaultStyle: NonCombat}}
	b.stance(NonCombat, standing, func(at func(float32) pose) func(float32) pose { return at })
	b.stance(SwordCombat, onGuard, armed)
	b.swordMotions()
	b.gestures()
	lib.WithHighIDs(func() {
		b.armedStances()
		b.everydayActions()
	})
	return lib.Add(b.table)
}
