// Package session is one player at the controls: it turns keys into play, keeps the settings and draws the overlay.
// It knows no window and no GL.
package session

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/engine"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/settings"
	"github.com/derethkit/derethkit/runtime/internal/gui/ui"
	"github.com/derethkit/derethkit/runtime/internal/net/online"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
	"github.com/derethkit/derethkit/runtime/internal/present/debugdraw"
	"github.com/derethkit/derethkit/runtime/internal/sim/game"
	"github.com/derethkit/derethkit/runtime/plugin"
)

// Options starts a session.
type Options struct {
	SettingsFile string                   // "" for none
	Keys         string                   // a preset that replaces the file's; "" for that
	Override     func(*settings.Settings) // changes the settings for this run only; may be nil
	Warn         func(error)
	Login        *client.Login // nil to play offline; else the client was started Online
}

// Requests is what a frame asks of the window.
type Requests struct {
	Quit, Screenshot bool
	Copy             string // for the clipboard
}

// Streaming is a few figures for the frame graph.
type Streaming struct{ Terrains, Crowds, Waiting, Meshes, DrawCalls int }

// Session belongs to the window's goroutine, which fills the first fields between frames.
type Session struct {
	Keys      controls.State
	Pointer   ui.Input
	Moved     mgl64.Vec2 // by the mouse, while it turns the view
	Notches   float64    // of the wheel
	Streaming Streaming

	Game     *game.Game
	Online   *online.Session // nil offline, and before the first login
	Settings settings.Settings
	Lines    []debugdraw.Line // the wireframes to draw
	Canvas   ui.Canvas

	lobby
	client     *client.Client
	inside     *engine.Engine
	plugins    *plugin.Host
	hud        *hud
	file       *settings.File
	stored     settings.Settings // as the file last had them
	warn       func(error)
	survey     *debugdraw.Inspector
	filter     camera.MouseFilter
	form       ui.Form
	now        float64
	touched    bool // the settings may have changed since they were saved
	autorun    bool
	toggleFly  bool // asked for in the settings panel
	wireframes bool
	panel      controls.Action // Help, Settings or none
	overlook   camera.Kind     // a view that is up for a while, or none
	place      string          // being typed
	toasts     []toast
	frames     [120]float32 // seconds, oldest first
}

// New starts a session. A mistake in the settings file costs only the settings.
func New(c *client.Client, plugins *plugin.Host, o Options) (*Session, error) {
	inside := engine.Of(c)
	g := inside.Game
	s := &Session{
		Game: g, Online: inside.Session, Settings: settings.Default(), client: c, inside: inside, plugins: plugins, hud: newHUD(),
		warn: o.Warn, survey: debugdraw.New(g.World.Cache),
	}
	inside.Began, inside.BackgroundLookup = s.adopt, true
	c.Subscribe(s.hear)
	s.form.Canvas = &s.Canvas
	preset := controls.Preset(strings.ToLower(o.Keys))
	if preset != "" && preset != controls.Default && preset != controls.Retail {
		return nil, fmt.Errorf("%q is not a set of keys; choose default or retail", o.Keys)
	}
	if o.SettingsFile != "" {
		var err error
		if s.file, s.Settings, err = settings.Load(o.SettingsFile); err == nil {
			err = s.file.Save(s.Settings) // so that a new player has a file to edit
		}
		s.Complain(err)
	}
	s.Settings.Preset = cmp.Or(preset, s.Settings.Preset)
	if o.Override != nil {
		o.Override(&s.Settings)
	}
	s.stored = s.Settings
	if s.file != nil {
		s.file.Assume(s.Settings)
	}
	s.Keys.Bindings = controls.NewBindings(s.Settings.Preset, s.Settings.Keys)
	if inside.Deck != nil {
		s.Toast("Space pauses, Left and Right seek, and Up and Down change the speed")
	} else if keys := s.Keys.Bindings[controls.Help]; len(keys) > 0 {
		s.Toast("Press %v for help", keys[0])
	}
	if o.Login != nil {
		s.login = new(*o.Login)
		if s.login.Server != "" && s.login.Account != "" && s.login.Password != "" {
			s.connect()
		}
	}
	return s, nil
}

func (s *Session) adopt(session *online.Session) {
	s.Online = session
	if s.inside.Deck != nil {
		s.hud.chatWindow = chatWindow{} // it is all about to be said again
	}
}

func (s *Session) hear(event client.Event) {
	switch e := event.(type) {
	case client.Chat:
		s.hud.add(e, s.now)
	case client.Vitals:
		s.hud.setVitals(e)
	case client.StateChanged:
		s.follow(e)
	}
}

// Press takes a key or a button that went down.
func (s *Session) Press(key controls.Key) {
	switch {
	case s.Keys.ActionOf(key) == controls.FullScreen && s.Keys.CompletesChord(key):
		s.Keys.Press(key)
	case key == controls.Escape && s.form.Typing():
		s.form.Blur()
	case key == controls.Escape && s.panel != "" && !s.Keys.CompletesChord(key):
		s.panel = ""
	case key == controls.Escape && s.Online != nil && s.Online.Selected != 0 && s.Keys.ActionOf(key) == "":
		s.Online.Select(0)
	case key == "MouseLeft" && s.panel == controls.Settings, s.form.Typing() && key != controls.Alt && !strings.HasPrefix(string(key), "Mouse"):
	case s.opensChat(key), s.worksDeck(key):
	default:
		s.Keys.Press(key)
	}
}

// Frame plays dt seconds.
func (s *Session) Frame(dt float64) (Requests, error) {
	s.now += dt
	copy(s.frames[:], s.frames[1:])
	s.frames[len(s.frames)-1] = float32(dt)

	in := game.Input{ToggleFly: s.toggleFly}
	s.toggleFly = false
	var requests Requests
	for _, action := range s.Keys.Begun() {
		if s.Online == nil || s.inLobby() || !s.act(action) {
			s.begin(action, &in, &requests)
		}
		s.touched = true
	}
	s.steer(&in)
	g := s.Game
	g.Camera.Tuning = s.Settings.Tuning
	g.Camera.Use(cmp.Or(s.overlook, s.Settings.Camera))
	wasFlying := g.Flying
	s.inside.Keys = in
	err := s.client.Step(time.Duration(dt * float64(time.Second)))
	if in.ToggleFly && wasFlying && g.Flying && !g.Served() {
		s.Toast("There is no room to stand here")
	}
	s.Keys.EndFrame()
	s.Moved, s.Notches = mgl64.Vec2{}, 0
	return requests, cmp.Or(err, s.look())
}

// look surveys the surroundings if anything on screen needs them.
func (s *Session) look() (err error) {
	const wireframeDistance = 40
	s.Lines = s.Lines[:0]
	if s.wireframes || s.Settings.Info {
		err = s.survey.SetCentre(s.Game.Player.Cell.Landblock())
	}
	if s.wireframes && err == nil {
		s.Lines, err = s.survey.AppendLines(s.Lines, s.Game.Player.Frame, wireframeDistance)
	}
	return err
}

// Save writes the settings that have changed.
func (s *Session) Save() {
	s.touched = false
	if s.file != nil && !reflect.DeepEqual(s.Settings, s.stored) {
		s.stored = s.Settings
		s.Complain(s.file.Save(s.Settings))
	}
}

// Complain shows an error, if there is one, on screen and in the log.
func (s *Session) Complain(err error) {
	if err == nil {
		return
	}
	s.addToast(toast{err.Error(), s.now + 4*toastTime, true})
	if s.warn != nil {
		s.warn(err)
	}
}
