package motion

import (
	"slices"

	"github.com/derethkit/derethkit/internal/codec/exact"
)

// mostCues bounds the queue. When commands come faster than they play, the oldest links are skipped.
const mostCues = 64

// Do carries out a command of any class at a speed, and reports whether the table allows it. A command that is both
// a state and a modifier modifies the current state if it cannot replace it.
func (a *Animator) Do(command Command, speed float64) bool {
	o := order{command, speed}
	switch {
	case !exact.Finite(speed):
		return false
	case command.is(classStance):
		return a.changeStance(o)
	case command.is(classState) && a.changeState(o):
		return true
	case command.is(classAction):
		return a.act(o)
	}
	return a.Modify(command, speed)
}

// Modify adds a modifier's velocity and spin to the current state's, or changes its speed.
func (a *Animator) Modify(command Command, speed float64) bool {
	if !command.is(classModifier) || !exact.Finite(speed) || a.cycle.bits&clearsModifiers != 0 || a.table.modifier(a.stance, command) == nil {
		return false
	}
	a.unmodify(command)
	a.modifiers = append(a.modifiers, order{command, speed})
	return true
}

// Stop ends a modifier, or leaves a state for the stance's default one.
func (a *Animator) Stop(command Command) {
	if command == a.state.command {
		a.changeState(a.atRest())
	}
	a.unmodify(command)
}

// SkipLinks goes straight to the current cycle, as a body does on leaving the ground or meeting it.
func (a *Animator) SkipLinks() { a.cut(0, a.links()) }

// Snap is SkipLinks for a body that has not been seen yet, and so has no pose to fade from.
func (a *Animator) Snap() {
	a.SkipLinks()
	a.fading = 0
}

func (a *Animator) unmodify(command Command) {
	a.modifiers = slices.DeleteFunc(a.modifiers, func(m order) bool { return m.command == command })
}

func (a *Animator) atRest() order { return order{a.table.defaults[a.stance], 1} }

// links counts the cues that come before the cycle.
func (a *Animator) links() (n int) {
	for n < len(a.sequence.cues) && a.sequence.cues[n].goal.command != 0 {
		n++
	}
	return n
}

func (a *Animator) changeState(to order) bool {
	from, rest, cycle := a.state, a.atRest(), a.table.cycle(a.stance, to.command)
	sameSign := from.backwards() == to.backwards()
	switch {
	case cycle == nil, cycle.bits&onlyFromDefault != 0 && from.command != rest.command && from.command != to.command:
		return false
	case from.command == to.command && sameSign:
		a.rescale(to.speed)
		return true
	}
	a.endCycle()
	if !a.turnBack(to) {
		if direct := a.table.passage(a.stance, from, to); direct.link != nil && sameSign {
			a.queue(direct, to)
		} else {
			a.queue(a.toRest(), rest)
			a.queue(a.fromRest(to), to)
		}
	}
	if from.command.is(classModifier) && from.command != to.command && to.command != rest.command {
		a.modifiers = append(a.modifiers, from) // a body that was turning goes on turning as it sets off
	}
	a.unmodify(to.command)
	a.begin(to, cycle)
	return true
}

func (a *Animator) rescale(speed float64) {
	a.state.speed = speed
	for i := a.links(); i < len(a.sequence.cues); i++ {
		a.sequence.cues[i].speed = speed
	}
}

// turnBack drops the links that lead away from a state which is still being entered, and reports whether there is
// such a state. Otherwise tapping a key would queue links faster than they play.
func (a *Animator) turnBack(to order) bool {
	for i, c := range slices.Backward(a.sequence.cues) {
		if !c.goal.command.is(classState) {
			break
		}
		if c.goal.command == to.command && c.goal.backwards() == to.backwards() {
			a.cut(i+1, len(a.sequence.cues))
			return true
		}
	}
	return false
}

func (a *Animator) toRest() passage {
	if rest := a.atRest(); a.state.command != rest.command {
		return a.table.passage(a.stance, a.state, rest)
	}
	return passage{}
}

func (a *Animator) fromRest(to order) passage {
	if rest := a.atRest(); to.command != rest.command {
		return a.table.passage(a.stance, rest, to)
	}
	return passage{}
}

func (a *Animator) act(action order) bool {
	var route [3]passage
	if !a.state.backwards() { // the lookup for a negative speed would find the way to rest, and not the action
		route[1] = a.table.passage(a.stance, a.state, action)
	}
	if route[1].link == nil {
		route = [3]passage{a.toRest(), a.fromRest(action), a.fromRest(a.state)}
	}
	if route[1].link == nil {
		return false
	}
	a.endCycle()
	for _, p := range route {
		a.queue(p, action)
	}
	a.begin(a.state, a.cycle)
	return true
}

func (a *Animator) changeStance(to order) bool {
	if to.command == a.stance {
		return true
	}
	t := a.table
	arrival := order{t.defaults[to.command], 1}
	cycle := t.cycles[key(to.command, arrival.command)]
	if cycle == nil {
		return false
	}
	a.endCycle()
	a.queue(a.toRest(), to)
	if t.passage(a.stance, a.atRest(), to).link == nil && a.stance != t.defaultStance {
		a.cross(order{t.defaultStance, 1})
	}
	a.cross(to)
	a.begin(arrival, cycle)
	return true
}

// cross queues the link from one stance's default state to another stance.
func (a *Animator) cross(to order) {
	if to.command == a.stance {
		return
	}
	first := len(a.sequence.cues)
	a.queue(a.table.passage(a.stance, a.atRest(), to), to)
	a.stance = to.command
	added := a.sequence.cues[first:]
	for half := len(added); half < 2*len(added); half++ {
		added[half/2].stances[half%2] = to.command
	}
}

// endCycle clears the way for new cues. A link that holds a pose would never end by itself, so it goes too.
func (a *Animator) endCycle() {
	a.cut(a.links(), len(a.sequence.cues))
	for i := len(a.sequence.cues) - 1; i >= 0; i-- {
		if a.sequence.cues[i].rate() == 0 {
			a.cut(i, i+1)
		}
	}
	a.cut(0, max(0, len(a.sequence.cues)-mostCues))
}

func (a *Animator) queue(p passage, goal order) {
	if p.link == nil {
		return
	}
	for _, c := range p.link.clips {
		a.sequence.cues = append(a.sequence.cues, cue{c, p.speed, goal, [2]Command{a.stance, a.stance}})
	}
}

func (a *Animator) begin(state order, cycle *entry) {
	a.state, a.cycle = state, cycle
	if cycle.bits&clearsModifiers != 0 {
		a.modifiers = a.modifiers[:0]
	}
	a.queue(passage{cycle, state.speed}, order{})
}
