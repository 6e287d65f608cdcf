package entity

import (
	"math"

	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/movement"
)

// stepRate is how often an object is animated and moved.
type stepRate uint8

const (
	everyFrame stepRate = iota
	everyTick
	everyOtherTick
)

const (
	// Beyond these many metres an object is stepped at everyTick and at everyOtherTick.
	farDistance, distantDistance = 20, 60
	// With more than crowdSize creatures within distantDistance, both shrink in proportion, by at most mostCrowding times.
	crowdSize, mostCrowding = 64, 3

	// The seconds of a step at everyOtherTick, and in a Coarse table of all that is far or carried.
	distantStep, coarseStep = 2 * movement.MinQuantum, 0.09
	// A step shorter than shortestFarStep would not reach back to the time that is drawn.
	shortestFarStep = 0.75 * movement.MinQuantum
	// distantPhases is over how many moments the steps at everyOtherTick are spread: one for each frame, at 60 a second.
	distantPhases = 4
)

// chooseRate measures the object's distance, and sets its rate by that.
func (o *Object) chooseRate() {
	t := o.table
	if o.dynamics != nil || o == t.player || !o.inWorld {
		o.rate, o.addsToCrowd = everyFrame, false
		if t.Coarse && o != t.player && !o.inWorld {
			o.rate = everyTick
		}
		return
	}
	distance := physics.Toward(t.at, o.Position()).Len()
	o.addsToCrowd = o.body != nil && distance <= distantDistance
	distance *= t.crowding
	switch {
	case distance > distantDistance && o.body != nil:
		o.rate = everyOtherTick
	case distance > farDistance:
		o.rate = everyTick
	default:
		o.rate = everyFrame
	}
}

// easeDelay follows a change to or from everyOtherTick. It takes most of a second, so that no change of pace is seen.
func (o *Object) easeDelay(dt float64) {
	const pace = 0.04
	if o.rate == everyOtherTick {
		o.extraDelay = min(o.extraDelay+float32(pace*dt), distantStep-movement.MinQuantum)
	} else {
		o.extraDelay = max(o.extraDelay-float32(pace*dt), 0)
	}
}

// advancePhases moves on the clocks of the objects that are stepped at everyOtherTick.
func (t *Table) advancePhases(dt float64) {
	first := t.sincePhase[0] + dt
	for i := range t.sincePhase {
		t.sincePhase[i] = math.Mod(first+float64(i)*distantStep/distantPhases, distantStep)
	}
}

// IsBehind reports whether both a tick's time and the latest step have passed without the object.
func (o *Object) IsBehind() bool {
	return o.owed >= max(movement.MinQuantum, o.table.latestStep)-clockSlack
}

// stepFar simulates the time that is due in one step. An object rejoins the near ones only on a tick, since it shares
// their clock from then on.
func (o *Object) stepFar(ticks bool) {
	due := o.timeDue(ticks)
	o.animate(due)
	if o.body != nil {
		o.body.Tick(due)
	}
	o.updateObstacle(due)
	o.tickLength, o.owed = due, o.owed-due
	o.chooseRate()
	o.isFar = !ticks || o.owed > 0 || o.rate != everyFrame
}

// timeDue returns how much of the time that is owed may be simulated now. It spreads the work of a crowd evenly over the
// frames, by the objects' ids.
func (o *Object) timeDue(ticks bool) float64 {
	t, isDue := o.table, ticks
	switch {
	case t.Coarse:
		isDue = ticks && o.owed >= coarseStep
	case o.dynamics != nil: // it was launched, and moves again only as a near object
	case o.rate == everyOtherTick:
		return o.owed - t.sincePhase[o.ID%distantPhases]
	case o.rate == everyTick && o.ID%2 == 1:
		isDue = t.hasJustTicked
	}
	if !isDue {
		return 0
	}
	return o.owed
}
