package motion

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// commandsByNumber indexes a table's commands by their low 16 bits. Links and defaults have the full command; a cycle
// that neither mentions is taken to be a state.
func commandsByNumber(baked *cache.MotionTable) map[uint16]Command {
	commands := map[uint16]Command{}
	for _, p := range baked.Cycles {
		commands[uint16(p.Key)] = classState | Command(uint16(p.Key))
	}
	for _, c := range [...]Command{Ready, WalkForward, RunForward, TurnRight, SideStepRight} {
		commands[uint16(c)] = c
	}
	for _, p := range baked.StyleDefaults {
		commands[uint16(p.Key)], commands[uint16(p.Value)] = Command(p.Key), Command(p.Value)
	}
	for _, from := range baked.Links {
		for _, to := range from.Value {
			commands[uint16(to.Key)] = Command(to.Key)
		}
	}
	return commands
}

// Command returns the command whose low 16 bits a server has sent, or 0 if the table has no use for it.
func (a *Animator) Command(number uint16) Command { return a.table.commands[number] }

// Speed returns the metres a second that a state's cycle moves the body in its present stance, at a speed of 1. It
// reports false if the table has no motion for that state.
func (a *Animator) Speed(state Command) (float64, bool) {
	cycle := a.table.cycle(a.stance, state)
	if cycle == nil || cycle.empty() {
		return 0, false
	}
	velocity := cycle.velocity
	if n := len(cycle.clips); n > 0 {
		loop := cycle.clips[n-1]
		var moved mgl32.Vec3
		for i := loop.low; i <= loop.high && i < len(loop.animation.root); i++ {
			moved = moved.Add(loop.animation.root[i].Origin)
		}
		velocity = velocity.Add(exact.Scale(moved, float32(loop.framerate/float64(loop.high-loop.low+1))))
	}
	return float64(velocity.Len()), true
}
