package movement

import "github.com/go-gl/mathgl/mgl64"

// The quanta of time, in seconds.
const (
	// MinQuantum is the shortest step. Less is carried over to the next frame.
	MinQuantum = 1.0 / 30
	// MaxQuantum is the longest step. A longer frame is cut up.
	MaxQuantum = 0.2
	// HugeQuantum is the most that is simulated at once. More is dropped, all of it.
	HugeQuantum = 2.0

	// clockSlack lets two frames of a sixtieth count as a thirtieth, however a clock has rounded them.
	clockSlack = 1e-6
)

// gate cuts the time of frames into the steps of physics.
type gate struct {
	pending float64 // not yet simulated
	last    float64 // the length of the latest step
}

// admit adds a frame's time, and reports false if that made too much and all of it was dropped.
func (g *gate) admit(seconds float64) bool {
	g.pending += seconds
	if g.pending > HugeQuantum {
		*g = gate{}
		return false
	}
	return true
}

// next returns the length of a step that is due.
func (g *gate) next() (seconds float64, due bool) {
	if g.pending < MinQuantum-clockSlack {
		return 0, false
	}
	g.last = min(g.pending, MaxQuantum)
	g.pending -= g.last
	return g.last, true
}

// blend returns how far through the latest step to draw. The picture runs exactly MinQuantum behind the frames'
// time, which always falls within that step, so it moves evenly although the steps differ in length.
func (g *gate) blend() float64 {
	if g.last == 0 {
		return 1
	}
	return mgl64.Clamp(1-(MinQuantum-g.pending)/g.last, 0, 1)
}
