//go:build cgo

package view

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image/png"
	"path/filepath"
	"time"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/derethkit/derethkit/internal/platform/userfile"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/panels"
	"github.com/derethkit/derethkit/runtime/internal/gui/settings"
	"github.com/derethkit/derethkit/runtime/internal/present/audiovisual"
	"github.com/derethkit/derethkit/runtime/internal/present/render"
	"github.com/derethkit/derethkit/runtime/internal/present/sound"
	"github.com/derethkit/derethkit/runtime/plugin"
)

const (
	// A fifth of a frame goes to what has loaded, within these limits, so that loading keeps up at any frame rate.
	leastUploading, mostUploading = 3 * time.Millisecond, 40 * time.Millisecond

	titleEvery  = 200 * time.Millisecond
	pollEvery   = time.Second           // for trouble in drawing
	hiddenFrame = 50 * time.Millisecond // between steps while there is nothing to draw on
)

// gameWindow is the game in a window.
type gameWindow struct {
	*gui.GUI
	options        Options
	window         *inputWindow
	renderer       *render.Renderer
	world          *client.World // that the renderer draws
	av             *audiovisual.System
	trace          tracer
	scene          render.Scene
	requests       gui.Requests
	clock          time.Duration // of the interface
	load           loadMeter
	title          []byte
	titled, polled time.Time
}

func play(ctx context.Context, c *client.Client, o Options) error {
	return withGameWindow(c, o, func(p *gameWindow) (err error) {
		for last := time.Now(); !p.window.ShouldClose() && ctx.Err() == nil && err == nil; {
			p.window.follow(&p.Settings)
			p.awaitFrame(last)
			now := time.Now()
			err, last = p.frame(now.Sub(last).Seconds()), now
		}
		return cmp.Or(err, p.Problem())
	})
}

func withGameWindow(c *client.Client, o Options, use func(*gameWindow) error) error {
	if err := o.recordOrReplay(c); err != nil {
		return err
	}
	return withPlugins(c, o, func(host *plugin.Host) error {
		g, err := gui.New(c, host, gui.Options{SettingsFile: o.Settings, Keys: o.Keys, Override: o.override, Warn: o.Warn, Login: o.Login})
		if err != nil {
			return err
		}
		defer g.Close()
		return (&gameWindow{GUI: g, options: o, trace: newTracer(o), title: make([]byte, 0, 256)}).open(use)
	})
}

func (p *gameWindow) open(use func(*gameWindow) error) error {
	o := p.options
	return withWindow(p.Client, sizeOf(o, &p.Settings), &p.Settings, func(window *glfw.Window, r *render.Renderer) (err error) {
		p.window, p.renderer, p.world = listen(window), r, p.Client.World()
		defer func() { p.renderer.Close() }() // it may be another by then
		p.window.look = p.Look
		p.av, err = audiovisual.New(p.Client, p.View, audiovisual.Options{
			Speaker: !o.NoAudio, Recording: o.AudioOut, Radius: distancesOf(&p.Settings).Objects, Seed: uint64(time.Now().UnixNano()), Warn: p.Complain,
		})
		if err != nil {
			return err
		}
		defer func() { err = cmp.Or(err, p.av.Close()) }()
		if hint := r.Hint(); hint != "" {
			p.Notice("%s", hint)
		}
		return use(p)
	})
}

func distancesOf(s *settings.Settings) render.Distances {
	return render.Distances{Terrain: int(s.Distance), Objects: int(min(s.ObjectDistance, s.Distance))}
}

// awaitFrame handles events until the next frame is due.
func (p *gameWindow) awaitFrame(last time.Time) {
	// Windows waits for events in steps of about 16 ms, and Go's own sleep is finer.
	const coarsestWait = 20 * time.Millisecond
	glfw.PollEvents()
	for !p.window.ShouldClose() {
		pause := p.window.shortestFrame(&p.Settings) - time.Since(last)
		switch {
		case pause <= 0:
			return
		case pause < coarsestWait:
			time.Sleep(pause)
			glfw.PollEvents()
		default:
			glfw.WaitEventsTimeout(pause.Seconds())
		}
	}
}

func (p *gameWindow) frame(dt float64) error {
	if err := p.simulate(dt); err != nil {
		return err
	}
	p.answer()
	if p.window.hidden() {
		return nil
	}
	p.compose()
	if p.requests.Screenshot {
		p.Complain(p.screenshot())
	}
	p.present()
	return nil
}

// simulate moves the game on and takes in what has loaded.
func (p *gameWindow) simulate(dt float64) (err error) {
	in, began := p.window.input(), time.Now()
	p.clock += time.Duration(dt * float64(time.Second))
	in.Time = p.clock
	p.requests, err = p.Step(in, dt)
	if err != nil {
		return err
	}
	if err := p.followWorld(); err != nil {
		return err
	}
	p.trace.write(p.Client.Scene(), p.View)
	distances := distancesOf(&p.Settings)
	p.renderer.SetDistances(distances)
	p.av.Effects.SetRadius(distances.Objects)
	p.av.Sound.SetVolumes(sound.Volumes{Master: float32(p.Settings.Volume), Effects: float32(p.Settings.EffectsVolume), Ambient: float32(p.Settings.AmbientVolume)})
	budget := min(max(time.Duration(dt*float64(time.Second)/5), leastUploading), mostUploading)
	if err := p.av.Step(dt); err != nil {
		return err
	}
	if p.load.isHeavy(time.Since(began)) {
		p.Hurry()
	}
	return p.renderer.Stream(p.View.Player().Cell.Landblock(), p.View.EyeCell, budget)
}

// followWorld gives the window a new renderer when a server's patch has replaced the world.
func (p *gameWindow) followWorld() error {
	if p.Client.World() == p.world {
		return nil
	}
	p.renderer.Release()
	renderer, err := newRenderer(p.Client, &p.Settings)
	if err != nil {
		return err
	}
	p.renderer, p.world = renderer, p.Client.World()
	return nil
}

// answer does what the frame asks of the window.
func (p *gameWindow) answer() {
	if p.Client.Quitting() {
		p.window.SetShouldClose(true)
	}
	p.window.holdPointer(p.Keys.Holding(controls.MouseLook))
	at := p.View.Player()
	if time.Since(p.titled) >= titleEvery {
		p.titled, p.title = time.Now(), append(p.title[:0], "acplay "...)
		if name := p.Client.Player().Name; name != "" {
			p.title = append(append(append(p.title[:0], name...), " - "...), "acplay "...) // first, since a taskbar cuts the rest
		}
		if !at.Cell.Indoors() {
			p.title = append(at.AppendMapCoordinates(p.title), ' ')
		}
		p.title = at.AppendLoc(p.title)
		p.window.SetTitle(unsafe.String(&p.title[0], len(p.title))) // which copies it
	}
}

// compose works out the frame, without GL.
func (p *gameWindow) compose() {
	out := p.Draw()
	p.window.apply(out)
	setScene(&p.scene, p.Client.Scene(), p.View, p.av, &p.Settings)
	p.scene.Width, p.scene.Height, p.scene.Overhead = p.window.width, p.window.height, p.options.Overhead
	p.scene.Lines, p.scene.DrawList = p.Lines, out.DrawList
	p.renderer.Prepare(&p.scene)
}

func (p *gameWindow) present() {
	p.renderer.Draw(&p.scene)
	counts := p.renderer.Counts()
	p.Debug.Streaming = panels.Streaming{Terrains: counts.Terrains, StaticBatches: counts.StaticBatches, Waiting: counts.Pending, Meshes: counts.Meshes, DrawCalls: counts.DrawCalls}
	p.window.SwapBuffers()
	if time.Since(p.polled) >= pollEvery {
		p.polled = time.Now()
		p.Complain(p.renderer.PollErrors())
	}
}

// screenshot saves the frame in a folder beside the settings, or with none beneath the current one.
func (p *gameWindow) screenshot() error {
	picture, err := p.renderer.Capture(&p.scene)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	path := filepath.Join(filepath.Dir(p.options.Settings), "screenshots", time.Now().Format("2006-01-02_15-04-05.000")+".png")
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture); err != nil {
		return err
	}
	if err := userfile.Replace(path, file.Bytes()); err != nil {
		return fmt.Errorf("the screenshot cannot be saved (%w); check the folder and the disk", err)
	}
	p.Notice("Saved %s", path)
	return nil
}
