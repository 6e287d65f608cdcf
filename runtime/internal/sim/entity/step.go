package entity

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/runtime/internal/sim/movement"
)

const (
	// maxSubstep is the longest time that is simulated at once, in seconds. A longer frame is divided.
	maxSubstep = 0.1
	// clockSlack lets two frames of a sixtieth count as a tick, however a clock has rounded them.
	clockSlack = 1e-6

	hookEthereal, hookNoDraw = 6, 16
)

// Step advances all objects by dt seconds. The position is the player's, as it is drawn.
func (t *Table) Step(dt float64, player space.Position) error {
	t.ClearHooks()
	return t.Continue(dt, player)
}

// ClearHooks empties the Hooks of every object.
func (t *Table) ClearHooks() {
	for _, o := range t.objects {
		o.hooks = o.hooks[:0]
	}
}

// Continue is Step for a frame of several steps: it adds to the objects' Hooks. The caller advances the player's
// animator just before each call.
func (t *Table) Continue(dt float64, player space.Position) error {
	if dt < 0 || !exact.Finite(dt) {
		return fmt.Errorf("a frame needs a time of 0 or more, not %v", dt)
	}
	t.at, t.now, t.latestStep = player, t.now+dt, dt
	if p := t.player; p != nil && p.animator != nil {
		p.hooks = append(p.hooks, p.animator.Hooks()...)
	}
	for len(t.deferred) > 0 && t.now-t.deferred[0].time > deferTime {
		t.audit(Unknown, t.deferred[0].object, t.deferred[0].message, nil, nil)
		t.deferred = slices.Delete(t.deferred, 0, 1)
	}
	if dt > movement.HugeQuantum {
		dt = maxSubstep
	}
	count := math.Ceil(dt / maxSubstep)
	for range int(count) {
		t.substep(dt / count)
	}
	return nil
}

// substep animates what is due, and moves the bodies if a tick is.
func (t *Table) substep(dt float64) {
	t.pending += dt
	ticks := t.pending >= movement.MinQuantum-clockSlack
	t.findDue(dt, ticks)
	for i, o := range t.due {
		if i+1 < len(t.due) {
			t.due[i+1].prefetchStep()
		}
		if o.isFar {
			o.stepFar(ticks)
		} else {
			o.stepNear(dt, ticks)
		}
	}
	clear(t.due)
	t.hasJustTicked = ticks
	if ticks {
		t.pending = 0
		t.updateVisibility()
	}
}

// findDue lets time pass for all objects, and lists those that are to be stepped now.
func (t *Table) findDue(dt float64, ticks bool) {
	t.advancePhases(dt)
	t.due = t.due[:0]
	crowd := 0
	for _, o := range t.objects {
		if o.expired {
			continue
		}
		if o.addsToCrowd {
			crowd++
		}
		if !t.Coarse {
			o.prefetchDrawn()
		}
		o.easeDelay(dt)
		if o.isFar {
			o.owed += dt
		}
		if !o.isFar || o.timeDue(ticks) >= shortestFarStep {
			t.due = append(t.due, o)
		}
	}
	t.crowding = mgl32.Clamp(float32(crowd)/crowdSize, 1, mostCrowding)
}

func (o *Object) stepNear(dt float64, ticks bool) {
	o.animate(dt)
	if o.dynamics != nil {
		o.simulate(dt, ticks)
	}
	if ticks && o.body != nil {
		o.body.Tick(o.table.pending)
	}
	if ticks || o.body == nil {
		o.updateObstacle(dt)
	}
	if ticks {
		o.chooseRate()
		o.isFar, o.tickLength = o.rate != everyFrame, o.table.pending
	}
}

// interpolationLag returns the fraction of its latest tick by which drawing an object lags the simulation. Like the
// player, objects are drawn exactly MinQuantum in the past, or twice that if they are stepped half as often.
func (o *Object) interpolationLag() float64 {
	if o.tickLength == 0 {
		return 0
	}
	since := o.table.pending
	if o.isFar {
		since = o.owed
	}
	lag := (movement.MinQuantum + float64(o.extraDelay) - since) / o.tickLength
	if o.extraDelay > 0 { // while the delay eases, the time that is drawn can lie a little outside the tick
		return mgl64.Clamp(lag, -1, 3)
	}
	return mgl64.Clamp(lag, 0, 1)
}

func (o *Object) animate(dt float64) {
	if o.stopDelay > 0 {
		o.stopDelay -= dt
		if o.stopDelay <= 0 {
			o.applyDelayedStop()
		}
	}
	first := len(o.hooks)
	o.isPosed = false
	switch {
	case o == o.table.player:
		return
	case o.body != nil:
		if o.order.pilot.Active() {
			o.body.Steer(o.steer(o.body.PendingPosition(), o.body.RunSpeed(), dt))
		}
		o.body.Animate(dt)
	case o.animator != nil:
		o.animator.Advance(dt)
	}
	if o.animator != nil {
		o.hooks = append(o.hooks, o.animator.Hooks()...)
	} else if o.loop != nil {
		o.hooks = o.loop.AppendHooks(o.hooks, o.age, o.age+dt)
	}
	o.age += dt
	for _, h := range o.hooks[first:] {
		switch h.HookType {
		case hookEthereal:
			o.SetState(wire.StateEthereal, h.On)
		case hookNoDraw:
			o.SetState(wire.StateNoDraw, h.On)
		}
	}
}

// SetState sets or clears flags of the physics state, as a hook of an animation or a script does.
func (o *Object) SetState(flags wire.PhysicsState, on bool) {
	state := o.Physics.State &^ flags
	if on {
		state |= flags
	}
	o.replaceState(state)
	o.notifyIfChanged()
}
