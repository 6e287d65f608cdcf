//go:build cgo

package view

import (
	"cmp"
	"context"
	"runtime"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/present/bench"
	"github.com/derethkit/derethkit/runtime/internal/present/render"
)

// benchFrame paces the benchmark as a 60 Hz display would, since what loads in a frame depends on its length.
const benchFrame = time.Second / 60

func measure(ctx context.Context, c *client.Client, o Options, length time.Duration, started time.Time) (report Report, err error) {
	o.Settings, o.NoAudio = "", true
	o.Width, o.Height = cmp.Or(o.Width, 1280), cmp.Or(o.Height, 720) // the same pixels on every display
	err = withGameWindow(c, o, func(p *gameWindow) error {
		glfw.SwapInterval(0)
		b := &benchmark{gameWindow: p, tally: bench.NewRecorder(length), last: time.Now()}
		first, err := b.untilPlayable(ctx, started)
		if err != nil {
			return err
		}
		afterTeleport, err := b.travel(ctx, length)
		report = reportOf(b.tally.Finish(), first, afterTeleport, render.Driver())
		return cmp.Or(err, render.Finish())
	})
	return report, err
}

type benchmark struct {
	*gameWindow
	tally  *bench.Recorder
	last   time.Time
	memory runtime.MemStats
}

// travel follows the route, and returns how long the teleport in its middle took.
func (b *benchmark) travel(ctx context.Context, length time.Duration) (teleport time.Duration, err error) {
	town, err := bench.FarTown(b.Client.Scene().World, b.View.Player().Cell.Landblock())
	if err = cmp.Or(err, b.leg(ctx, length/2), render.Finish()); err != nil {
		return 0, err
	}
	left := time.Now()
	if err := b.Client.Do(client.Teleport{Place: town}).Err(); err != nil {
		return 0, err
	}
	b.Client.Do(client.Fly{On: false}) // where there is no room to stand, it flies on
	if teleport, err = b.untilPlayable(ctx, left); err != nil {
		return 0, err
	}
	return teleport, b.leg(ctx, length/2)
}

// leg runs in circles for a while, and then flies off.
func (b *benchmark) leg(ctx context.Context, length time.Duration) (err error) {
	const longestRun = 4 * time.Second
	run := min(length*3/10, longestRun)
	b.Press("W")
	b.Press("D")
	for start := time.Now(); time.Since(start) < run && err == nil; {
		err = b.timedFrame(ctx, true)
	}
	b.Keys.ReleaseAll()
	flight := bench.NewFlight(b.Client.Scene().World, b.View.Player())
	for start := time.Now(); time.Since(start) < length-run && err == nil; {
		b.Client.Do(client.Hover{At: flight.After(time.Since(start)), Pitch: bench.Pitch})
		err = b.timedFrame(ctx, true)
	}
	return err
}

// untilPlayable returns how long after a moment a frame with the player's surroundings was on the screen.
func (b *benchmark) untilPlayable(ctx context.Context, since time.Time) (time.Duration, error) {
	for {
		if err := b.timedFrame(ctx, false); err != nil || b.renderer.Playable(&b.scene) {
			err = cmp.Or(err, render.Finish())
			return time.Since(since), err
		}
	}
}

// timedFrame is frame with a stopwatch. Our own time is by the thread's CPU clock, since a software renderer and the
// loaders may take its core from it.
func (b *benchmark) timedFrame(ctx context.Context, counted bool) error {
	if counted {
		time.Sleep(benchFrame - time.Since(b.last))
	}
	glfw.PollEvents()
	if b.window.ShouldClose() || ctx.Err() != nil {
		return errBenchStopped
	}
	runtime.ReadMemStats(&b.memory)
	now, allocated := time.Now(), b.memory.Mallocs
	dt, waiting := now.Sub(b.last).Seconds(), b.renderer.Counts().Pending+b.av.Effects.Pending()
	b.last = now

	cpu, uploading, err := b.timeComposing(dt)
	if err != nil {
		return err
	}
	f := bench.Frame{CPU: cpu, Landblock: b.View.Player().Cell.Landblock()}
	composed := time.Now()
	b.answer()
	if !counted && !b.renderer.Playable(&b.scene) {
		time.Sleep(time.Millisecond)
		return nil
	}
	b.present()
	f.GL, f.Whole = time.Since(composed)+uploading, time.Since(now)

	runtime.ReadMemStats(&b.memory)
	counts, held := b.renderer.Counts(), b.renderer.MemoryStats()
	f.Allocations, f.Heap, f.Loading = b.memory.Mallocs-allocated, b.memory.HeapInuse, waiting+counts.Pending > 0
	f.DrawCalls, f.Triangles, f.Holes, f.Textures, f.GLBytes = counts.DrawCalls, counts.Triangles, b.renderer.Holes(), held.TextureArrays, held.Bytes
	if counted {
		b.tally.Add(f)
	}
	return nil
}

// timeComposing simulates and composes a frame. It returns the thread's CPU time for that, and for the uploads within it.
func (p *gameWindow) timeComposing(dt float64) (own, uploading time.Duration, err error) {
	began, uploadedBefore := bench.ThreadTime(), p.renderer.TimeGL(bench.ThreadTime)
	if err := p.simulate(dt); err != nil {
		return 0, 0, err
	}
	p.compose()
	uploading = p.renderer.TimeGL(nil) - uploadedBefore
	return bench.ThreadTime() - began - uploading, uploading, nil
}
