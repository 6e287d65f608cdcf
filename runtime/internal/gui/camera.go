package gui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/settings"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
)

// Degrees for each point that the mouse moves, at a sensitivity of 1.
const (
	chaseDegrees = 1.3
	freeDegrees  = 0.2
	mouseStep    = 1.2 // the factor by which a key changes a sensitivity
)

// cameraControls works the camera by the keys, the mouse and the wheel.
type cameraControls struct {
	filter   camera.MouseFilter
	overlook camera.Kind // a view that is up for a while, or none
	reset    bool
}

func (c *cameraControls) begin(g *GUI, action controls.Action) {
	switch action {
	case controls.ResetCamera:
		c.reset, c.overlook = true, ""
	case controls.NextCamera:
		kinds := camera.Kinds()
		c.use(g, kinds[(slices.Index(kinds, g.Settings.Camera)+1)%len(kinds)])
	case controls.FirstPerson:
		c.use(g, cmp.Or(toggled(g.Settings.Camera, camera.FirstPerson), camera.Chase))
	case controls.LookDown:
		c.overlook = toggled(c.overlook, camera.LookDown)
	case controls.MapView:
		c.overlook = toggled(c.overlook, camera.Map)
	case controls.SlowerMouse:
		scaleMouse(g, 1/mouseStep)
	case controls.FasterMouse:
		scaleMouse(g, mouseStep)
	}
}

func (c *cameraControls) use(g *GUI, kind camera.Kind) {
	g.Settings.Camera, c.overlook = kind, ""
	g.Notice("Camera: %s", strings.ReplaceAll(string(kind), "_", " "))
}

// mouseOf returns the sensitivity of the mode in use.
func mouseOf(g *GUI) (mode string, sensitivity *float64, degrees float64) {
	switch {
	case g.View.IsInHead():
		return "fly", &g.Settings.FlyMouse, freeDegrees
	case g.Settings.Camera == camera.Orbit:
		return "orbit", &g.Settings.OrbitMouse, freeDegrees
	}
	return "chase", &g.Settings.ChaseMouse, chaseDegrees
}

func scaleMouse(g *GUI, factor float64) {
	mode, sensitivity, _ := mouseOf(g)
	*sensitivity = mgl64.Clamp(*sensitivity*factor, settings.MinMouse, settings.MaxMouse)
	g.Notice("Mouse sensitivity (%s): %.3g", mode, *sensitivity)
}

// read returns what moves the camera in a frame of dt seconds. In first person, the keys that swing it turn the player.
func (c *cameraControls) read(g *GUI, dt float64) (look camera.Adjustment, turn int) {
	const flightTurn = 130 // degrees a second
	keys := &g.Keys
	_, sensitivity, degrees := mouseOf(g)
	moved := c.filter.Apply(g.moved, g.Now, g.Settings.Tuning.FilterWindow).Mul(*sensitivity * degrees)
	look = camera.Adjustment{
		Right: moved[0], Up: -moved[1], Notches: g.notches, Reset: c.reset, Out: keys.Axis(controls.ZoomOut, controls.ZoomIn),
		Around: keys.Axis(controls.LookRight, controls.LookLeft), Raise: keys.Axis(controls.RaiseCamera, controls.LowerCamera),
	}
	c.reset = false
	switch {
	case g.View.IsInHead():
		head := client.Look{Right: look.Right + look.Around*flightTurn*dt, Up: look.Up - look.Raise*flightTurn*dt/2}
		if head != (client.Look{}) {
			g.Client.Do(head)
		}
	case g.Settings.Camera == camera.FirstPerson:
		turn = int(look.Around)
		if look.Out > 0 || look.Notches < 0 {
			c.use(g, camera.Chase)
		}
	}
	g.View.Tuning = g.Settings.Tuning
	g.View.Use(cmp.Or(c.overlook, g.Settings.Camera))
	return look, turn
}

// isInMelee reports whether the player stands at a foe or its corpse, which the figure would hide from straight behind.
func (g *GUI) isInMelee() bool {
	const reach = 4 // metres
	if !g.Settings.AsideInMelee || g.Client.Combat().Mode != client.ModeMelee || g.driver.IsDriving() {
		return false
	}
	if order := g.Client.Order(); order != nil && !g.Client.Combat().Attacking && !g.View.Aside {
		return false // it is only passing
	}
	isFoe := func(o client.Object) bool { return o.Attackable || o.Dead || o.Kind == client.KindCorpse }
	return slices.ContainsFunc(g.Client.FindObjects(client.ObjectSearch{Within: reach}), isFoe)
}
