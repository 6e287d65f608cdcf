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

// accumulator turns the time of frames into physics steps.
type accumulator struct {
	pending float64 // not yet simulated
	last    float64 // the length of the latest step
}

// add adds a frame's time. If more than HugeQuantum is then pending, it drops all of it and reports false.
func (a *accumulator) add(seconds float64) bool {
	a.pending += seconds
	if a.pending > HugeQuantum {
		*a = accumulator{}
		return false
	}
	return true
}

// next returns the length of a step that is due.
func (a *accumulator) next() (seconds float64, due bool) {
	if a.pending < MinQuantum-clockSlack {
		return 0, false
	}
	a.last = min(a.pending, MaxQuantum)
	a.pending -= a.last
	return a.last, true
}

// blend returns how far through the latest step to draw. The picture runs exactly MinQuantum behind the frames'
// time, which always falls within that step, so it moves evenly although the steps differ in length.
func (a *accumulator) blend() float64 {
	if a.last == 0 {
		return 1
	}
	return mgl64.Clamp(1-(MinQuantum-a.pending)/a.last, 0, 1)
}
