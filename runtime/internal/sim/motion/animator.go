package motion

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// fadeTime is how many seconds it takes to blend out of an interrupted animation. It affects only the pose that is
// drawn.
const fadeTime = 0.12

// Animator plays a motion table for one body. It belongs to one goroutine.
type Animator struct {
	table      *Table
	stance     Command
	state      request
	held       request // what SetGait shows at a standstill, or zero for the default state
	cycle      *motionData
	modifiers  []request
	sequence   sequence
	usualClips [2]queuedClip // the memory that the sequence starts with, which saves a crowd a cache miss each

	fadeFrom []space.Frame // the pose of the interrupted animation; nil until the body is first posed
	fadeLeft float64       // seconds left
}

// NewAnimator starts in the table's default stance and state. It returns nil if the table is nil or has no such cycle.
func NewAnimator(t *Table) *Animator {
	if t == nil {
		return nil
	}
	a := &Animator{table: t, stance: t.defaultStance}
	cycle := t.cycle(a.stance, a.defaultState().command)
	if cycle == nil {
		return nil
	}
	a.sequence.queue = a.usualClips[:0]
	a.startCycle(a.defaultState(), cycle)
	return a
}

// Stance returns the stance last entered, which the animations may not have reached.
func (a *Animator) Stance() Command { return a.stance }

// State returns the looping state last entered, and its speed.
func (a *Animator) State() (Command, float64) { return a.state.command, a.state.speed }

// ShownStance returns the stance that the body is seen in. It changes halfway through the link between two.
func (a *Animator) ShownStance() Command {
	s := &a.sequence
	if len(s.queue) == 0 {
		return a.stance
	}
	c := &s.queue[0]
	return c.stances[min(1, int(2*s.played)/(c.high-c.low+1))]
}

// Busy reports whether an action or a change of stance has yet to finish.
func (a *Animator) Busy() bool {
	return slices.ContainsFunc(a.sequence.queue, func(c queuedClip) bool { return c.goal.command.is(classAction | classStance) })
}

// RootMotion is how a body moves during a time, in its own axes at the start of that time.
type RootMotion struct {
	// Frame is the root motion, with the velocity of the cycle and the modifiers added.
	space.Frame
	// Spin is the radians that the cycle and the modifiers turn about each axis, besides.
	Spin mgl32.Vec3
}

// Advance lets time pass. A time that is negative or not finite counts as none.
func (a *Animator) Advance(seconds float64) RootMotion {
	a.sequence.hooks = a.sequence.hooks[:0]
	if seconds <= 0 || !exact.Finite(seconds) {
		return RootMotion{Frame: identityFrame()}
	}
	a.fadeLeft = max(0, a.fadeLeft-seconds)
	moved := RootMotion{Frame: a.sequence.advance(seconds)}
	moved.add(a.cycle, a.state.speed*seconds)
	for _, m := range a.modifiers {
		moved.add(a.table.modifier(a.stance, m.command), m.speed*seconds)
	}
	if !exact.Finite(moved.Origin.LenSqr(), moved.Spin.LenSqr()) {
		return RootMotion{Frame: identityFrame()}
	}
	return moved
}

func (r *RootMotion) add(data *motionData, seconds float64) {
	if data != nil {
		r.Origin, r.Spin = r.Origin.Add(exact.Scale(data.velocity, float32(seconds))), r.Spin.Add(exact.Scale(data.omega, float32(seconds)))
	}
}

// Hooks returns the hooks that the latest Advance passed, in order. The next Advance reuses the slice.
func (a *Animator) Hooks() []*cache.Hook { return a.sequence.hooks }

// Pose sets each part's frame, in the body's own space. Parts that the animation lacks are left as they are.
func (a *Animator) Pose(pose []space.Frame) {
	if len(a.fadeFrom) != len(pose) {
		a.fadeFrom, a.fadeLeft = slices.Clone(pose), 0
	}
	a.sequence.pose(pose)
	if a.fadeLeft > 0 {
		blend(pose, pose, a.fadeFrom, float32(a.fadeLeft/fadeTime))
	}
}

// removeClips removes the queued clips from first up to end. If the one that is playing is among them, its pose fades
// out.
func (a *Animator) removeClips(first, end int) {
	if first == 0 && end > 0 && a.fadeFrom != nil {
		var buffer [64]space.Frame
		shown := append(buffer[:0], a.fadeFrom...)
		a.Pose(shown)
		copy(a.fadeFrom, shown)
		a.fadeLeft = fadeTime
	}
	a.sequence.drop(first, end)
}
