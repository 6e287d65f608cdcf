package session

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/settings"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
	"github.com/derethkit/derethkit/runtime/internal/sim/game"
)

// Degrees for each point that the mouse moves, at a sensitivity of 1.
const (
	chaseDegrees = 1.3
	freeDegrees  = 0.2
	mouseStep    = 1.2 // the factor by which a key changes a sensitivity
)

// begin does what an action does once, when its key goes down.
func (s *Session) begin(action controls.Action, in *game.Input, requests *Requests) {
	switch action {
	case controls.Forward, controls.Back, controls.Stop:
		s.autorun = false
	case controls.Autorun:
		s.toggle(&s.autorun, "Autorun")
	case controls.Fly:
		in.ToggleFly = !in.ToggleFly
	case controls.Combat:
		in.ToggleCombat = true
	case controls.Attack:
		in.Attack = true
	case controls.Outfit:
		in.NextOutfit = true
	case controls.ResetCamera:
		in.Look.Reset, s.overlook = true, ""
	case controls.NextCamera:
		kinds := camera.Kinds()
		s.useCamera(kinds[(slices.Index(kinds, s.Settings.Camera)+1)%len(kinds)])
	case controls.FirstPerson:
		s.useCamera(cmp.Or(unless(s.Settings.Camera, camera.FirstPerson), camera.Chase))
	case controls.LookDown:
		s.overlook = unless(s.overlook, camera.LookDown)
	case controls.MapView:
		s.overlook = unless(s.overlook, camera.Map)
	case controls.Help, controls.Settings:
		s.panel = unless(s.panel, action)
		s.form.Blur()
	case controls.Wireframes:
		s.toggle(&s.wireframes, "Collision wireframes")
	case controls.Info:
		s.Settings.Info = !s.Settings.Info
	case controls.FrameGraph:
		s.Settings.FrameGraph = !s.Settings.FrameGraph
	case controls.Compass:
		s.Settings.Compass = !s.Settings.Compass
	case controls.CopyLocation:
		requests.Copy = s.Game.Player.String()
		s.Toast("Copied %s", requests.Copy)
	case controls.SlowerMouse:
		s.scaleMouse(1 / mouseStep)
	case controls.FasterMouse:
		s.scaleMouse(mouseStep)
	case controls.FullScreen:
		s.Settings.FullScreen = !s.Settings.FullScreen
	case controls.Screenshot:
		requests.Screenshot = true
	case controls.Quit:
		requests.Quit = true
	}
}

// unless returns what is wanted, or nothing if that is there already.
func unless[T comparable](current, wanted T) (next T) {
	if current == wanted {
		return next
	}
	return wanted
}

func (s *Session) toggle(flag *bool, name string) {
	*flag = !*flag
	if *flag {
		s.Toast("%s on", name)
	} else {
		s.Toast("%s off", name)
	}
}

func (s *Session) useCamera(kind camera.Kind) {
	s.Settings.Camera, s.overlook = kind, ""
	s.Toast("Camera: %s", spoken(string(kind)))
}

func spoken(name string) string { return strings.ReplaceAll(name, "_", " ") }

// mouse returns the sensitivity of the mode in use.
func (s *Session) mouse() (mode string, sensitivity *float64, degrees float64) {
	switch {
	case s.Game.Flying:
		return "fly", &s.Settings.FlyMouse, freeDegrees
	case s.Settings.Camera == camera.Orbit:
		return "orbit", &s.Settings.OrbitMouse, freeDegrees
	}
	return "chase", &s.Settings.ChaseMouse, chaseDegrees
}

func (s *Session) scaleMouse(factor float64) {
	mode, sensitivity, _ := s.mouse()
	*sensitivity = mgl64.Clamp(*sensitivity*factor, settings.MinMouse, settings.MaxMouse)
	s.Toast("Mouse sensitivity (%s): %.3g", mode, *sensitivity)
}

// steer reads the keys that act for as long as they are held, the mouse and the wheel.
func (s *Session) steer(in *game.Input) {
	keys := &s.Keys
	in.Forward = keys.Axis(controls.Forward, controls.Back)
	if s.autorun {
		in.Forward = 1
	}
	in.Right, in.Turn = keys.Axis(controls.StepRight, controls.StepLeft), keys.Axis(controls.TurnRight, controls.TurnLeft)
	if keys.Held(controls.Stop) {
		in.Forward, in.Right, in.Turn = 0, 0, 0
	}
	in.Slow, in.Jump, in.Rise = keys.Held(controls.Walk), keys.Held(controls.Jump), keys.Axis(controls.Jump, controls.Sink)

	look := &in.Look
	look.Around, look.Raise = keys.Axis(controls.LookRight, controls.LookLeft), keys.Axis(controls.RaiseCamera, controls.LowerCamera)
	look.Out, look.Notches = keys.Axis(controls.ZoomOut, controls.ZoomIn), s.Notches
	_, sensitivity, degrees := s.mouse()
	moved := s.filter.Apply(s.Moved, s.now, s.Settings.Tuning.FilterWindow).Mul(*sensitivity * degrees)
	look.Right, look.Up = moved[0], -moved[1]
	if s.Settings.Camera == camera.FirstPerson && !s.Game.Flying {
		in.Turn = cmp.Or(in.Turn, look.Around)
		if look.Out > 0 || look.Notches < 0 {
			s.useCamera(camera.Chase)
		}
	}
}
