package motion

import "github.com/derethkit/derethkit/internal/codec/exact"

// Gait is the movement commands that hold at one time. Each speed is a factor, and 0 means that the command is not given.
type Gait struct {
	Forward, Sidestep, Turn float64
	Running                 bool // whether Forward is RunForward and not WalkForward
	Airborne                bool
}

// SetGait gives the commands that bring the body to a gait. The first of falling, going forward, sidestepping and
// turning becomes the state, and the rest modify it. It returns the part of the gait that the table has no motion for.
func (a *Animator) SetGait(g Gait) (unmet Gait) {
	forward := WalkForward
	if g.Running {
		forward = RunForward
	}
	if g.Forward != 0 || g.Sidestep != 0 || g.Turn != 0 {
		a.held = request{}
	}
	if g.Airborne {
		g.Forward, g.Sidestep = 0, 0
	}
	switch {
	case g.Airborne && a.enter(Falling, 1):
		g.Airborne = false
	case a.enter(forward, g.Forward):
		g.Forward = 0
	case a.enter(SideStepRight, g.Sidestep):
		g.Sidestep = 0
	case a.enter(TurnRight, g.Turn):
		g.Turn = 0
	case a.held.command != 0 && a.enterViaDefault(a.held):
	default:
		a.changeState(a.defaultState())
	}
	a.modifiers = a.modifiers[:0]
	if g.Sidestep != 0 && a.Modify(SideStepRight, g.Sidestep) {
		g.Sidestep = 0
	}
	if g.Turn != 0 && a.Modify(TurnRight, g.Turn) {
		g.Turn = 0
	}
	return g
}

// Hold makes a state, such as sitting or lying dead, the one that SetGait shows until the body moves. A command that is
// not a state, or 0, restores the stance's default state.
func (a *Animator) Hold(state Command, speed float64) {
	a.held = (request{})
	if state.is(classState) && exact.Finite(speed) {
		a.held = request{state, speed}
	}
}

func (a *Animator) enter(state Command, speed float64) bool {
	if speed == 0 || !exact.Finite(speed) {
		return false
	}
	cycle := a.table.cycle(a.stance, state)
	return cycle != nil && !cycle.empty() && a.enterViaDefault(request{state, speed})
}

// enterViaDefault changes state directly if it can, and otherwise by way of the default state.
func (a *Animator) enterViaDefault(req request) bool {
	return a.changeState(req) || a.changeState(a.defaultState()) && a.changeState(req)
}

// empty reports whether a cycle neither shows nor moves anything, as when its animations are missing.
func (data *motionData) empty() bool {
	return len(data.clips) == 0 && data.velocity.Len()+data.omega.Len() == 0
}
