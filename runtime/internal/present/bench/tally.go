// Package bench is the route of acplay's benchmark, and the sums over its frames. It knows no GL.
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

// Summary is the sums over a run.
type Summary struct {
	Frames, Idle, IdleAllocating int
	CPU, GL                      Percentiles
	DrawCalls, Triangles, Holes  int // the most of the first two, and all of the third
	Tenths                       [10]Peaks
}

// settling is how long after the renderer's loading, or a new landblock, collision may still load.
const settling = 500 * time.Millisecond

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
func (t *Recorder) Add(f Frame) {
	now := time.Now()
	t.Frames++
	if t.Frames == 1 {
		t.start = now
	}
	if t.Frames == 1 || f.Loading || f.Landblock != t.landblock {
		t.loaded, t.landblock = now, f.Landblock
	} else if now.Sub(t.loaded) > settling+f.Whole {
		t.Idle++
		if f.Allocations > 0 {
			t.IdleAllocating++
		}
	}
	t.cpu, t.gl = append(t.cpu, f.CPU), append(t.gl, f.GL)
	t.DrawCalls, t.Triangles, t.Holes = max(t.DrawCalls, f.DrawCalls), max(t.Triangles, f.Triangles), t.Holes+f.Holes
	p := &t.Tenths[min(9, 10*now.Sub(t.start)/t.length)]
	*p = Peaks{max(p.Heap, f.Heap), max(p.Textures, f.Textures), max(p.GLBytes, f.GLBytes)}
}

// Finish returns the sums.
func (t *Recorder) Finish() Summary {
	t.CPU, t.GL = spreadOf(t.cpu), spreadOf(t.gl)
	return t.Summary
}

func spreadOf(times []time.Duration) Percentiles {
	if len(times) == 0 {
		return Percentiles{}
	}
	slices.Sort(times)
	return Percentiles{times[len(times)/2], times[(len(times)*99+99)/100-1]}
}
