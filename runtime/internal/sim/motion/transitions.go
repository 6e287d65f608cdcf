package motion

import (
	"slices"

	"github.com/derethkit/derethkit/internal/codec/exact"
)

// maxQueuedClips bounds the queue. When commands come faster than they play, the oldest links are skipped.
const maxQueuedClips = 64

// Do carries out a command of any class at a speed, and reports whether the table allows it. A command that is both
// a state and a modifier modifies the current state if it cannot replace it.
func (a *Animator) Do(command Command, speed float64) bool {
	req := request{command, speed}
	switch {
	case !exact.Finite(speed):
		return false
	case command.is(classStance):
		return a.changeStance(req)
	case command.is(classState) && a.changeState(req):
		return true
	case command.is(classAction):
		return a.playAction(req)
	}
	return a.Modify(command, speed)
}

// Modify adds a modifier's velocity and spin to the current state's, or changes its speed.
func (a *Animator) Modify(command Command, speed float64) bool {
	if !command.is(classModifier) || !exact.Finite(speed) || a.cycle.bits&clearsModifiers != 0 || a.table.modifier(a.stance, command) == nil {
		return false
	}
	a.removeModifier(command)
	a.modifiers = append(a.modifiers, request{command, speed})
	return true
}

// Stop ends a modifier, or leaves a state for the stance's default one.
func (a *Animator) Stop(command Command) {
	if command == a.state.command {
		a.changeState(a.defaultState())
	}
	a.removeModifier(command)
}

// SkipLinks goes straight to the current cycle, as a body does on leaving the ground or landing.
func (a *Animator) SkipLinks() { a.removeClips(0, a.linkCount()) }

// Snap is SkipLinks for a body that has not been seen yet, and so has no pose to fade from.
func (a *Animator) Snap() {
	a.SkipLinks()
	a.fadeLeft = 0
}

func (a *Animator) removeModifier(command Command) {
	a.modifiers = slices.DeleteFunc(a.modifiers, func(m request) bool { return m.command == command })
}

func (a *Animator) defaultState() request { return request{a.table.defaults[a.stance], 1} }

// linkCount counts the clips that come before the cycle.
func (a *Animator) linkCount() (n int) {
	for n < len(a.sequence.queue) && a.sequence.queue[n].goal.command != 0 {
		n++
	}
	return n
}

func (a *Animator) changeState(to request) bool {
	from, rest, cycle := a.state, a.defaultState(), a.table.cycle(a.stance, to.command)
	sameSign := from.backwards() == to.backwards()
	switch {
	case cycle == nil, cycle.bits&onlyFromDefault != 0 && from.command != rest.command && from.command != to.command:
		return false
	case from.command == to.command && sameSign:
		a.setCycleSpeed(to.speed)
		return true
	}
	a.endCycle()
	if !a.returnToPendingState(to) {
		if direct := a.table.transition(a.stance, from, to); direct.link != nil && sameSign {
			a.enqueue(direct, to)
		} else {
			a.enqueue(a.toDefault(), rest)
			a.enqueue(a.fromDefault(to), to)
		}
	}
	if from.command.is(classModifier) && from.command != to.command && to.command != rest.command {
		a.modifiers = append(a.modifiers, from) // a body that was turning goes on turning as it sets off
	}
	a.removeModifier(to.command)
	a.startCycle(to, cycle)
	return true
}

func (a *Animator) setCycleSpeed(speed float64) {
	a.state.speed = speed
	for i := a.linkCount(); i < len(a.sequence.queue); i++ {
		a.sequence.queue[i].speed = speed
	}
}

// returnToPendingState drops the links that lead away from a state which is still being entered, and reports whether
// there is such a state. Otherwise tapping a key would queue links faster than they play.
func (a *Animator) returnToPendingState(to request) bool {
	for i, c := range slices.Backward(a.sequence.queue) {
		if !c.goal.command.is(classState) {
			break
		}
		if c.goal.command == to.command && c.goal.backwards() == to.backwards() {
			a.removeClips(i+1, len(a.sequence.queue))
			return true
		}
	}
	return false
}

func (a *Animator) toDefault() transition {
	if rest := a.defaultState(); a.state.command != rest.command {
		return a.table.transition(a.stance, a.state, rest)
	}
	return transition{}
}

func (a *Animator) fromDefault(to request) transition {
	if rest := a.defaultState(); to.command != rest.command {
		return a.table.transition(a.stance, rest, to)
	}
	return transition{}
}

func (a *Animator) playAction(action request) bool {
	var route [3]transition
	if !a.state.backwards() { // at a negative speed the lookup would find the link to the default state, not the action
		route[1] = a.table.transition(a.stance, a.state, action)
	}
	if route[1].link == nil {
		route = [3]transition{a.toDefault(), a.fromDefault(action), a.fromDefault(a.state)}
	}
	if route[1].link == nil {
		return false
	}
	a.endCycle()
	for _, p := range route {
		a.enqueue(p, action)
	}
	a.startCycle(a.state, a.cycle)
	return true
}

func (a *Animator) changeStance(to request) bool {
	if to.command == a.stance {
		return true
	}
	t := a.table
	arrival := request{t.defaults[to.command], 1}
	cycle := t.cycles[key(to.command, arrival.command)]
	if cycle == nil {
		return false
	}
	a.endCycle()
	a.enqueue(a.toDefault(), to)
	if t.transition(a.stance, a.defaultState(), to).link == nil && a.stance != t.defaultStance {
		a.queueStanceLink(request{t.defaultStance, 1})
	}
	a.queueStanceLink(to)
	a.startCycle(arrival, cycle)
	return true
}

// queueStanceLink queues the link from one stance's default state to another stance.
func (a *Animator) queueStanceLink(to request) {
	if to.command == a.stance {
		return
	}
	first := len(a.sequence.queue)
	a.enqueue(a.table.transition(a.stance, a.defaultState(), to), to)
	a.stance = to.command
	added := a.sequence.queue[first:]
	for half := len(added); half < 2*len(added); half++ {
		added[half/2].stances[half%2] = to.command
	}
}

// endCycle removes the cycle's clips, so that new ones can be queued. It also removes links with a rate of 0, which
// would never end.
func (a *Animator) endCycle() {
	a.removeClips(a.linkCount(), len(a.sequence.queue))
	for i := len(a.sequence.queue) - 1; i >= 0; i-- {
		if a.sequence.queue[i].rate() == 0 {
			a.removeClips(i, i+1)
		}
	}
	a.removeClips(0, max(0, len(a.sequence.queue)-maxQueuedClips))
}

func (a *Animator) enqueue(p transition, goal request) {
	if p.link == nil {
		return
	}
	for _, c := range p.link.clips {
		a.sequence.queue = append(a.sequence.queue, queuedClip{c, p.speed, goal, [2]Command{a.stance, a.stance}})
	}
}

func (a *Animator) startCycle(state request, cycle *motionData) {
	a.state, a.cycle = state, cycle
	if cycle.bits&clearsModifiers != 0 {
		a.modifiers = a.modifiers[:0]
	}
	a.enqueue(transition{cycle, state.speed}, request{})
}
