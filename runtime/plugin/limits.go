package plugin

import (
	"fmt"
	"time"

	"golang.org/x/time/rate"

	"github.com/derethkit/derethkit/runtime/client"
)

// What one plugin may have at once.
const (
	maxSubscriptions = 100
	maxCommands      = 50
	maxTimers        = 1000
	maxMarkers       = 256
	maxWindows       = 8
	maxModules       = 200
)

// What one window may have.
const (
	maxWidgets                     = 200
	maxOptions                     = 2000
	minWindowWidth, maxWindowWidth = 120, 800
)

// Messages between clients.
const (
	maxMessageSize     = 8 << 10 // bytes of a value's JSON
	maxMessagesPerTick = 20      // that one client takes in

	rateMessage client.Rate = "message"
)

// Longer texts are cut.
const (
	maxPanelLines = 24
	maxLineLength = 120 // characters
	maxChatLength = 1000
)

// rateLimit lets something be done in a burst, and after that at a steady rate of the client's time.
type rateLimit struct {
	what    string
	limiter *rate.Limiter
}

func newRateLimit(what string, burst int, perSecond rate.Limit) *rateLimit {
	return &rateLimit{what, rate.NewLimiter(perSecond, burst)}
}

func newRateLimits() map[client.Rate]*rateLimit {
	return map[client.Rate]*rateLimit{
		client.RateChat:    newRateLimit("lines of chat", 20, 2),
		client.RateRequest: newRateLimit("uses, attacks and other requests", 30, 10),
		client.RateMove:    newRateLimit("orders to move", 300, 100),
		client.RatePrint:   newRateLimit("printed lines", 2000, 100),
		rateMessage:        newRateLimit("messages to other clients", 100, 20),
	}
}

func (l *rateLimit) take(amount int, now time.Duration) error {
	if !l.limiter.AllowN(time.Unix(0, 0).Add(now), amount) {
		return fmt.Errorf("too many %s: the limit is %d at once, then %.0f a second", l.what, l.limiter.Burst(), l.limiter.Limit())
	}
	return nil
}

// spend returns ErrStopped unless the plugin may do one more of something.
func (a *API) spend(class client.Rate) error {
	if a.stopped {
		return ErrStopped
	}
	if err := a.rates[class].take(1, a.Time()); err != nil {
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
