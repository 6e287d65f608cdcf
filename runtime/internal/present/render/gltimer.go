//go:build cgo

package render

import "time"

// glTimer adds up the time spent in GL calls. It does nothing unless a benchmark gives it a clock.
type glTimer struct {
	clock func() time.Duration
	inGL  time.Duration
}

func (timer *glTimer) now() time.Duration {
	if timer.clock == nil {
		return 0
	}
	return timer.clock()
}

func (timer *glTimer) addSince(entered time.Duration) { timer.inGL += timer.now() - entered }
