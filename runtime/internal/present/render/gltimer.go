//go:build cgo

package render

import "time"

// glTimer adds up the time spent in GL calls. It does nothing unless a benchmark gives it a clock.
type glTimer struct {
	clock func() time.Duration
	inGL  time.Duration
}

func (m *glTimer) now() time.Duration {
	if m.clock == nil {
		return 0
	}
	return m.clock()
}

func (m *glTimer) addSince(entered time.Duration) { m.inGL += m.now() - entered }
