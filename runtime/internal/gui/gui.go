// Package gui is a person at the controls of a client: it turns keys and clicks into actions, keeps the settings and
// draws the panels. It sees the game only through the client and the viewpoint, and knows no window and no GL.
package gui

import (
	"cmp"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/internal/platform/servers"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/panels"
	"github.com/derethkit/derethkit/runtime/internal/gui/settings"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/present/debugdraw"
	"github.com/derethkit/derethkit/runtime/internal/present/viewpoint"
	"github.com/derethkit/derethkit/runtime/plugin"
)

// Options starts a GUI.
type Options struct {
	SettingsFile string                   // "" for none
	Keys         string                   // a preset that replaces the file's; "" for that
	Override     func(*settings.Settings) // changes the settings for this run only; may be nil
	Warn         func(error)
	Login        *client.Login // nil to play offline; else the client was started Online
}

// Requests is what a frame asks of the window.
type Requests struct{ Screenshot bool }

// GUI belongs to the window's goroutine.
type GUI struct {
	panels.Env
	Lines []debugdraw.Line // the wireframes to draw

	file       *settings.File
	layoutFile *settings.LayoutFile
	stored     settings.Settings // as the file last had them
	touched    bool              // the settings may have changed since they were saved

	build    func() // Env.Build, bound once
	input    inputState
	moved    mgl64.Vec2 // by the mouse, while it turns the view
	notches  float64    // of the wheel
	requests Requests
	driver   controls.Driver
	camera   cameraControls
}

// New starts a GUI. A mistake in the settings file costs only the settings.
func New(c *client.Client, plugins *plugin.Host, o Options) (*GUI, error) {
	preset := controls.Preset(strings.ToLower(o.Keys))
	if preset != "" && preset != controls.Default && preset != controls.Retail {
		return nil, fmt.Errorf("%q is not a set of keys; choose default or retail", o.Keys)
	}
	g := &GUI{Env: panels.Env{UI: toolkit.New(), Client: c, Plugins: plugins, View: viewpoint.New(c.Scene()), Settings: settings.Default(), Warn: o.Warn}}
	g.build, g.Debug.Inspector = g.Build, debugdraw.New(c.Scene().World.Cache)
	g.Folder = filepath.Dir(o.SettingsFile)
	g.loadSettings(o, preset)
	g.Start()
	c.Subscribe(g.followWorld)

	if o.Login != nil {
		g.Lobby.Start(&g.Env, *o.Login, servers.PathBeside(o.SettingsFile))
	}
	return g, nil
}

func (g *GUI) followWorld(event client.Event) {
	if _, changed := event.(client.WorldChanged); changed {
		g.Debug.Inspector = debugdraw.New(g.Client.Scene().World.Cache)
	}
}

func (g *GUI) loadSettings(o Options, preset controls.Preset) {
	if o.SettingsFile != "" {
		var err error
		g.file, g.Settings, err = settings.Load(o.SettingsFile)
		if err == nil {
			err = g.file.Save(g.Settings) // so that a new player has a file to edit
		}
		g.Complain(err)
		g.layoutFile, g.Layout, err = settings.LoadLayout(o.SettingsFile)
		g.Complain(err)
		g.SetPlacements(g.Layout.Windows)
	}
	g.Settings.Preset = cmp.Or(preset, g.Settings.Preset)
	if o.Override != nil {
		o.Override(&g.Settings)
	}
	g.stored = g.Settings
	if g.file != nil {
		g.file.Assume(g.Settings)
	}
	g.Keys.Bindings = controls.NewBindings(g.Settings.Preset, g.Settings.Keys)
}

// save writes the settings and the layout, if they have changed.
func (g *GUI) save() {
	g.touched = false
	if g.file == nil {
		return
	}
	if !reflect.DeepEqual(g.Settings, g.stored) {
		g.stored = g.Settings
		g.Complain(g.file.Save(g.Settings))
	}
	g.Layout.Windows = g.Placements()
	g.Complain(g.layoutFile.Save(g.Layout))
}

// Close saves what has changed. It must come before the cache is closed.
func (g *GUI) Close() {
	g.Stop()
	g.save()
}

// Problem returns why the last login failed or ended, unless another has begun since.
func (g *GUI) Problem() error { return g.Lobby.Problem(&g.Env) }

// Step acts on the input, and then plays dt seconds. The input's scale is the display's.
func (g *GUI) Step(in toolkit.Input, dt float64) (Requests, error) {
	const longestReplayFrame = 0.25 // or a machine that falls behind would have more to play in each frame
	g.Now, g.requests, g.Locked = in.Time.Seconds(), Requests{}, g.Settings.LockWindows
	g.Debug.AddFrame(dt)
	in.Scale = cmp.Or(in.Scale, 1) * float32(g.Settings.TextScale)
	g.Begin(in)
	for _, e := range in.Events {
		g.handle(e)
	}
	look, turn := g.camera.read(g, dt)
	g.drive(turn)
	g.Keys.EndFrame()
	g.moved, g.notches = mgl64.Vec2{}, 0

	playback, isReplay := g.Client.Playback()
	g.Seeking = playback.Seeking
	if isReplay {
		dt = min(dt, longestReplayFrame)
	}
	if err := g.Client.Step(time.Duration(dt * float64(time.Second))); err != nil {
		return g.requests, err
	}
	g.View.Aside = g.isInMelee()
	g.View.Follow(g.Client.Scene(), look, dt)
	return g.requests, g.inspect()
}

// inspect reads the surroundings if anything on screen needs them.
func (g *GUI) inspect() (err error) {
	const wireframeDistance = 40
	inspector, at := g.Debug.Inspector, g.View.Player()
	g.Lines = g.Lines[:0]
	if g.Debug.Wireframes || g.Settings.Info {
		err = inspector.SetCentre(at.Cell.Landblock())
	}
	if g.Debug.Wireframes && err == nil {
		g.Lines, err = inspector.AppendLines(g.Lines, at.Frame, wireframeDistance)
	}
	return err
}

// Draw ends the frame that Step began.
func (g *GUI) Draw() toolkit.Output {
	out := g.End(g.build)
	for _, drop := range out.Drops {
		g.DropOnWorld(drop)
	}
	if g.touched && !g.IsPressed() { // not on every frame of a drag
		g.save()
	}
	return out
}
