package plugin

import (
	"fmt"
	"time"
)

// What one plugin may have at once.
const (
	maxSubscriptions = 100
	maxCommands      = 50
	maxTimers        = 1000
	maxMarkers       = 256
)

// Longer texts are cut.
const (
	maxPanelLines = 24
	maxLineLength = 120 // characters
	maxChatLength = 1000
)

// rateLimit lets something be done in a burst, and after that at a steady rate of the client's time.
type rateLimit struct {
	what             string
	burst, perSecond float64
	used             float64
	at               time.Duration
}

type rateLimits struct{ chat, requests, orders, prints rateLimit }

func newRateLimits() rateLimits {
	return rateLimits{
		chat:     rateLimit{what: "lines of chat", burst: 20, perSecond: 2},
		requests: rateLimit{what: "uses, attacks and jumps", burst: 30, perSecond: 10},
		orders:   rateLimit{what: "orders to move", burst: 300, perSecond: 100},
		prints:   rateLimit{what: "printed lines", burst: 2000, perSecond: 100},
	}
}

func (l *rateLimit) take(amount float64, now time.Duration) error {
	l.used, l.at = max(0, l.used-(now-l.at).Seconds()*l.perSecond)+amount, now
	if l.used > l.burst {
		return fmt.Errorf("too many %s: the limit is %.0f at once, then %.0f a second", l.what, l.burst, l.perSecond)
	}
	return nil
}

// spend returns ErrStopped unless the plugin may do one more of something.
func (a *API) spend(l *rateLimit) error {
	if a.stopped {
		return ErrStopped
	}
	if err := l.take(1, a.Time()); err != nil {
		a.exceed(err)
		return ErrStopped
	}
	return nil
}

// hasRoom reports whether the plugin may have one more of something.
func (a *API) hasRoom(has, limit int, what string) bool {
	if !a.stopped && has >= limit {
		a.exceed(fmt.Errorf("too many %s: the limit is %d", what, limit))
	}
	return !a.stopped
}
