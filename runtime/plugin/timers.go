package plugin

import (
	"slices"
	"time"

	"github.com/derethkit/derethkit/runtime/client"
)

// longestWait keeps sums of times from overflowing.
const longestWait = 100 * 365 * 24 * time.Hour

type timer struct {
	due, period time.Duration // period is 0 for one that rings once
	ring        func()
}

// After calls f at the first tick when some of the client's time has passed.
func (a *API) After(wait time.Duration, f func()) (cancel func()) { return a.addTimer(wait, 0, f) }

// Every calls f again and again, at most once a tick. It does not make up for calls that a long step has skipped.
func (a *API) Every(period time.Duration, f func()) (cancel func()) {
	return a.addTimer(period, min(max(period, client.TickLength), longestWait), f)
}

func (a *API) addTimer(wait, period time.Duration, f func()) (cancel func()) {
	t := &timer{a.Time() + min(max(wait, 1), longestWait), period, f}
	if a.room(len(a.timers), maxTimers, "timers") {
		a.timers = append(a.timers, t)
	}
	return func() { a.removeTimer(t) }
}

func (a *API) removeTimer(t *timer) {
	if i := slices.Index(a.timers, t); i >= 0 {
		a.timers = slices.Delete(a.timers, i, i+1)
	}
}

// ringTimers goes from the earliest. One that is set meanwhile is not due before the next step.
func (a *API) ringTimers() {
	for now := a.Time(); ; {
		var next *timer
		for _, t := range a.timers {
			if t.due <= now && (next == nil || t.due < next.due) {
				next = t
			}
		}
		if next == nil {
			return
		}
		if next.period == 0 {
			a.removeTimer(next)
		} else {
			next.due += ((now-next.due)/next.period + 1) * next.period
		}
		a.call(next.ring)
	}
}
