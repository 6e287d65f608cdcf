package entity

import (
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/movement"
)

// What is beyond farDistance metres is stepped only once a tick. In a Coarse table it waits until coarseStep seconds
// have passed, as does all that is carried.
const farDistance, coarseStep = 20, 0.09

func (o *Object) mayStepRarely() bool {
	t := o.table
	if o.dynamics != nil || o == t.player || !t.Coarse && !o.inWorld {
		return false
	}
	return !o.inWorld || physics.Toward(t.at, o.Position()).LenSqr() > farDistance*farDistance
}

// IsBehind reports whether a tick has passed without the object, which happens only in a Coarse table.
func (o *Object) IsBehind() bool { return o.owed > 0 && o.table.Coarse }

// stepFar saves up time, and simulates it in one step. An object rejoins the near ones only on a tick, since it shares
// their clock from then on.
func (o *Object) stepFar(dt float64, ticks bool) {
	o.owed += dt
	if !o.isFarStepDue(ticks) {
		return
	}
	o.animate(o.owed)
	if o.body != nil {
		o.body.Tick(o.owed)
	}
	o.updateObstacle(o.owed)
	o.tickLength, o.owed = o.owed, 0
	o.isFar = !ticks || o.mayStepRarely()
}

// isFarStepDue spreads the work of a crowd that is drawn over two frames: objects with odd ids wait for the frame after a
// tick.
func (o *Object) isFarStepDue(ticks bool) bool {
	const shortest = 0.75 * movement.MinQuantum // a shorter step would not reach back to the time that is drawn
	t := o.table
	switch {
	case t.Coarse:
		return ticks && o.owed >= coarseStep
	case o.owed < shortest:
		return false
	case o.ID%2 == 1 && o.mayStepRarely():
		return t.hasJustTicked
	}
	return ticks
}
