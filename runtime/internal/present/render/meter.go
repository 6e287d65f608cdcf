//go:build cgo

package render

import "time"

// meter adds up the time spent inside GL, by a clock that only a benchmark gives it.
type meter struct {
	clock func() time.Duration
	inGL  time.Duration
}

func (m *meter) now() time.Duration {
	if m.clock == nil {
		return 0
	}
	return m.clock()
}

func (m *meter) leaveGL(entered time.Duration) { m.inGL += m.now() - entered }
