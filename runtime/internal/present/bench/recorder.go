// Package bench has the flight path of acplay's benchmark, and the statistics of its frames. It makes no GL calls.
package bench

import (
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/space"
)

// Frame is what one frame took.
type Frame struct {
	CPU, GL, Whole              time.Duration
	DrawCalls, Triangles, Holes int
	Allocations                 uint64 // by all goroutines
	Loading                     bool   // whether anything to be seen was on its way
	Landblock                   space.Landblock
	Peaks
}

// Peaks is memory in use.
type Peaks struct {
	Heap              uint64
	Textures, GLBytes int
}

// Percentiles describes a time that differs from frame to frame.
type Percentiles struct{ Median, P99 time.Duration }

// Summary is the statistics of a run.
type Summary struct {
	Frames, Idle, IdleAllocating int
	CPU, GL                      Percentiles
	DrawCalls, Triangles, Holes  int // the maxima of the first two, and the total of the third
	Tenths                       [10]Peaks
}

// settleTime is how long collision may still be loading after the renderer has finished, or after a change of
// landblock.
const settleTime = 500 * time.Millisecond

// Recorder gathers frames.
type Recorder struct {
	Summary
	length        time.Duration
	start, loaded time.Time
	landblock     space.Landblock
	cpu, gl       []time.Duration
}

// NewRecorder prepares for a run of a length.
func NewRecorder(length time.Duration) *Recorder { return &Recorder{length: length} }

// Add counts a frame that has just ended.
func (r *Recorder) Add(f Frame) {
	now := time.Now()
	r.Frames++
	if r.Frames == 1 {
		r.start = now
	}
	if r.Frames == 1 || f.Loading || f.Landblock != r.landblock {
		r.loaded, r.landblock = now, f.Landblock
	} else if now.Sub(r.loaded) > settleTime+f.Whole {
		r.Idle++
		if f.Allocations > 0 {
			r.IdleAllocating++
		}
	}
	r.cpu, r.gl = append(r.cpu, f.CPU), append(r.gl, f.GL)
	r.DrawCalls, r.Triangles, r.Holes = max(r.DrawCalls, f.DrawCalls), max(r.Triangles, f.Triangles), r.Holes+f.Holes
	p := &r.Tenths[min(9, 10*now.Sub(r.start)/r.length)]
	*p = Peaks{max(p.Heap, f.Heap), max(p.Textures, f.Textures), max(p.GLBytes, f.GLBytes)}
}

// Finish returns the statistics.
func (r *Recorder) Finish() Summary {
	r.CPU, r.GL = percentilesOf(r.cpu), percentilesOf(r.gl)
	return r.Summary
}

func percentilesOf(times []time.Duration) Percentiles {
	if len(times) == 0 {
		return Percentiles{}
	}
	slices.Sort(times)
	return Percentiles{times[len(times)/2], times[(len(times)*99+99)/100-1]}
}
