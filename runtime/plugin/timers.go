package plugin

import (
	"cmp"
	"slices"
	"time"

	"github.com/derethkit/derethkit/runtime/client"
)

// longestWait keeps sums of times from overflowing.
const longestWait = 100 * 365 * 24 * time.Hour

type timer struct {
	due, period time.Duration // period is 0 for one that fires once
	callback    func()
	counted     bool // against maxTimers
	ended       bool
}

// After calls f at the first tick when some of the client's time has passed.
func (a *API) After(wait time.Duration, f func()) (cancel func()) { return a.addTimer(wait, 0, f) }

// Every calls f again and again, at most once a tick. It does not make up for calls that a long step has skipped.
func (a *API) Every(period time.Duration, f func()) (cancel func()) {
	return a.addTimer(period, min(max(period, client.TickLength), longestWait), f)
}

func (a *API) addTimer(wait, period time.Duration, f func()) (cancel func()) {
	if !a.hasRoom(a.countedTimers, maxTimers, "timers") {
		return func() {}
	}
	t := a.schedule(wait, period, f)
	t.counted = true
	a.countedTimers++
	return func() { a.endTimer(t) }
}

// schedule adds a timer that is not counted. Lua's waits use it, and have a limit of their own.
func (a *API) schedule(wait, period time.Duration, f func()) *timer {
	if len(a.timers) == cap(a.timers) { // or a loop that sets and cancels timers would fill memory
		a.dropEndedTimers()
	}
	t := &timer{due: a.Time() + min(max(wait, 1), longestWait), period: period, callback: f}
	a.timers = append(a.timers, t)
	return t
}

func (a *API) endTimer(t *timer) {
	if t.counted && !t.ended {
		a.countedTimers--
	}
	t.ended = true
}

func (a *API) dropEndedTimers() {
	a.timers = slices.DeleteFunc(a.timers, func(t *timer) bool { return t.ended })
}

// fireTimers goes from the earliest. One that is set meanwhile is not due before the next step.
func (a *API) fireTimers() {
	now := a.Time()
	a.dropEndedTimers()
	a.dueTimers = a.dueTimers[:0]
	for _, t := range a.timers {
		if t.due <= now {
			a.dueTimers = append(a.dueTimers, t)
		}
	}
	slices.SortStableFunc(a.dueTimers, func(x, y *timer) int { return cmp.Compare(x.due, y.due) })
	for _, t := range a.dueTimers {
		if t.ended {
			continue
		}
		if t.period == 0 {
			a.endTimer(t)
		} else {
			t.due += ((now-t.due)/t.period + 1) * t.period
		}
		a.call(t.callback)
	}
	clear(a.dueTimers)
}
