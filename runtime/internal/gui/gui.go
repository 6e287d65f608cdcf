// Package gui is a person at the controls of a client: it turns keys and clicks into actions, keeps the settings and
// draws the panels. It sees the game only through the client and the viewpoint, and knows no window and no GL.
package gui

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/panels"
	"github.com/derethkit/derethkit/runtime/internal/gui/settings"
	"github.com/derethkit/derethkit/runtime/internal/gui/ui"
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
type Requests struct {
	Screenshot bool
	Copy       string // for the clipboard
}

// GUI belongs to the window's goroutine, which fills the first fields between frames.
type GUI struct {
	Pointer ui.Input
	Moved   mgl64.Vec2 // by the mouse, while it turns the view
	Notches float64    // of the wheel

	panels.Env
	Panels panels.Set
	Lines  []debugdraw.Line // the wireframes to draw

	file    *settings.File
	stored  settings.Settings // as the file last had them
	touched bool              // the settings may have changed since they were saved

	driver     controls.Driver
	camera     cameraControls
	wireframes bool
}

// New starts a GUI. A mistake in the settings file costs only the settings.
func New(c *client.Client, plugins *plugin.Host, o Options) (*GUI, error) {
	preset := controls.Preset(strings.ToLower(o.Keys))
	if preset != "" && preset != controls.Default && preset != controls.Retail {
		return nil, fmt.Errorf("%q is not a set of keys; choose default or retail", o.Keys)
	}
	g := &GUI{Env: panels.Env{Client: c, Plugins: plugins, View: viewpoint.New(c.Scene()), Settings: settings.Default(), Warn: o.Warn}}
	g.Form.Canvas = &g.Canvas
	g.Panels.Debug.Inspector = debugdraw.New(c.Scene().World.Cache)
	c.Subscribe(func(e client.Event) { g.Panels.Hear(&g.Env, e) })
	g.loadSettings(o, preset)

	if _, replaying := c.Playback(); replaying {
		g.Toast("Space pauses, Left and Right seek, and Up and Down change the speed")
	} else if keys := g.Keys.Bindings[controls.Help]; len(keys) > 0 {
		g.Toast("Press %v for help", keys[0])
	}
	if o.Login != nil {
		g.Panels.Lobby.Start(&g.Env, *o.Login)
	}
	return g, nil
}

func (g *GUI) loadSettings(o Options, preset controls.Preset) {
	if o.SettingsFile != "" {
		var err error
		g.file, g.Settings, err = settings.Load(o.SettingsFile)
		if err == nil {
			err = g.file.Save(g.Settings) // so that a new player has a file to edit
		}
		g.Complain(err)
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

// Save writes the settings that have changed.
func (g *GUI) Save() {
	g.touched = false
	if g.file != nil && !reflect.DeepEqual(g.Settings, g.stored) {
		g.stored = g.Settings
		g.Complain(g.file.Save(g.Settings))
	}
}

// Problem returns why the last login failed or ended, unless another has begun since.
func (g *GUI) Problem() error { return g.Panels.Lobby.Problem(&g.Env) }

// Frame acts on the input, and then plays dt seconds.
func (g *GUI) Frame(dt float64) (Requests, error) {
	const longestReplayFrame = 0.25 // or a machine that falls behind would have more to play in each frame
	g.Now += dt
	g.Age(dt)
	g.Panels.Debug.AddFrame(dt)
	var requests Requests
	for _, action := range g.Keys.Begun() {
		g.begin(action, &requests)
		g.touched = true
	}
	look, turn := g.camera.read(g, dt)
	g.drive(turn)
	g.Keys.EndFrame()
	g.Moved, g.Notches = mgl64.Vec2{}, 0

	if _, replaying := g.Client.Playback(); replaying {
		dt = min(dt, longestReplayFrame)
	}
	if err := g.Client.Step(time.Duration(dt * float64(time.Second))); err != nil {
		return requests, err
	}
	g.View.Follow(g.Client.Scene(), look, dt)
	return requests, g.inspect()
}

// inspect reads the surroundings if anything on screen needs them.
func (g *GUI) inspect() (err error) {
	const wireframeDistance = 40
	inspector, at := g.Panels.Debug.Inspector, g.View.Player()
	g.Lines = g.Lines[:0]
	if g.wireframes || g.Settings.Info {
		err = inspector.SetCentre(at.Cell.Landblock())
	}
	if g.wireframes && err == nil {
		g.Lines, err = inspector.AppendLines(g.Lines, at.Frame, wireframeDistance)
	}
	return err
}

// Draw fills the canvas for a window of so many pixels, and lets the panels act on the pointer.
func (g *GUI) Draw(width, height int, displayScale float32) error {
	if err := g.Form.Begin(width, height, displayScale*float32(g.Settings.TextScale), &g.Pointer); err != nil {
		return err
	}
	g.Panels.Draw(&g.Env)
	g.touched = g.touched || g.Panels.Open == controls.Settings
	if g.touched && !g.Pointer.Down { // not on every frame of a drag
		g.Save()
	}
	return nil
}
