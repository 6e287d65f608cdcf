//go:build cgo

package view

import "time"

// loadMeter picks out the frames in which the game's step took unusually long, as when a burst of messages came. The
// interface puts off what it can in those, which keeps the frames even.
type loadMeter struct{ usual time.Duration }

// isHeavy takes how long a step took. Since it compares with the running mean, some steps are always light.
func (m *loadMeter) isHeavy(step time.Duration) bool {
	const (
		negligible = 300 * time.Microsecond
		meanOver   = 64 // frames
	)
	isHeavy := step > max(m.usual, negligible)
	m.usual += (step - m.usual) / meanOver
	return isHeavy
}
