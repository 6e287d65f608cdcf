package view

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/present/bench"
)

// Report is what Bench measured. docs/internals/performance.md explains each figure.
type Report struct {
	Driver         string  `json:"driver"`
	Frames         int     `json:"frames"`
	FirstFrameMS   float64 `json:"first_frame_ms"`
	TeleportMS     float64 `json:"teleport_ms"`
	CPUMedianMS    float64 `json:"cpu_median_ms"`
	CPUP99MS       float64 `json:"cpu_p99_ms"`
	GLMedianMS     float64 `json:"gl_median_ms"`
	GLP99MS        float64 `json:"gl_p99_ms"`
	DrawCallsMax   int     `json:"draw_calls_max"`
	TrianglesMax   int     `json:"triangles_max"`
	Holes          int     `json:"holes"`
	IdleFrames     int     `json:"idle_frames"`
	IdleAllocating int     `json:"idle_frames_allocating"`
	HeapMB         float64 `json:"heap_mb"`
	GLMB           float64 `json:"gl_mb"`
	// Tenths has the peaks of each tenth of the run, which show whether anything grows.
	Tenths []Peaks `json:"tenths"`
}

// Peaks is the most memory that a part of a benchmark had in use.
type Peaks struct {
	HeapMB     float64 `json:"heap_mb"`
	GLTextures int     `json:"gl_textures"`
	GLMB       float64 `json:"gl_mb"`
}

var errBenchStopped = errors.New("the benchmark was stopped before its end; run it again and leave its window open")

// Bench opens a window, and runs, flies and teleports along a fixed route for a time, with the default settings.
func Bench(ctx context.Context, options Options, length time.Duration) (report Report, err error) {
	if length < time.Second || length > 24*time.Hour {
		return report, fmt.Errorf("a benchmark of %v is out of range; choose from 1s to 24h", length)
	}
	started := time.Now()
	err = withClient(&options, func(c *client.Client) error {
		report, err = measure(ctx, c, options, length, started)
		return err
	})
	return report, err
}

func reportOf(s bench.Summary, first, teleport time.Duration, driver string) Report {
	ms := func(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
	mb := func(bytes uint64) float64 { return math.Round(float64(bytes)/1e5) / 10 }
	r := Report{
		Driver: driver, Frames: s.Frames, FirstFrameMS: ms(first), TeleportMS: ms(teleport),
		CPUMedianMS: ms(s.CPU.Median), CPUP99MS: ms(s.CPU.P99), GLMedianMS: ms(s.GL.Median), GLP99MS: ms(s.GL.P99),
		DrawCallsMax: s.DrawCalls, TrianglesMax: s.Triangles, Holes: s.Holes, IdleFrames: s.Idle, IdleAllocating: s.IdleAllocating,
	}
	for _, p := range s.Tenths {
		peaks := Peaks{mb(p.Heap), p.Textures, mb(uint64(p.GLBytes))}
		r.HeapMB, r.GLMB = max(r.HeapMB, peaks.HeapMB), max(r.GLMB, peaks.GLMB)
		r.Tenths = append(r.Tenths, peaks)
	}
	return r
}
