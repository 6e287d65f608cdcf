//go:build cgo

package view

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/derethkit/derethkit/runtime/internal/game"
)

const degreesPerPixel = 0.2

// controls turns keys and the mouse into the game's input.
type controls struct {
	window  *glfw.Window
	pending game.Input // what happened since the last frame
	x, y    float64
}

func newControls(window *glfw.Window) *controls {
	c := &controls{window: window}
	window.SetInputMode(glfw.StickyKeysMode, glfw.True) // a tap between two frames still counts
	window.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		switch {
		case action != glfw.Press:
		case key == glfw.KeyF:
			c.pending.ToggleFly = !c.pending.ToggleFly
		case key == glfw.KeyEscape:
			window.SetShouldClose(true)
		}
	})
	c.x, c.y = window.GetCursorPos()
	window.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) {
		if window.GetMouseButton(glfw.MouseButtonRight) == glfw.Press {
			c.pending.Look.Right += (x - c.x) * degreesPerPixel
			c.pending.Look.Up -= (y - c.y) * degreesPerPixel
		}
		c.x, c.y = x, y
	})
	window.SetScrollCallback(func(_ *glfw.Window, _, notches float64) { c.pending.Look.Notches += notches })
	return c
}

func (c *controls) held(keys ...glfw.Key) (level float64) {
	for _, key := range keys {
		if c.window.GetKey(key) == glfw.Press {
			level = 1
		}
	}
	return level
}

func (c *controls) read() game.Input {
	in := c.pending
	c.pending = game.Input{}
	in.Forward = c.held(glfw.KeyW, glfw.KeyUp) - c.held(glfw.KeyS, glfw.KeyX, glfw.KeyDown)
	in.Turn = c.held(glfw.KeyD, glfw.KeyRight) - c.held(glfw.KeyA, glfw.KeyLeft)
	in.Right = c.held(glfw.KeyC) - c.held(glfw.KeyZ)
	space := c.held(glfw.KeySpace) // reading a sticky key clears it
	in.Jump, in.Rise = space > 0, space-c.held(glfw.KeyLeftControl, glfw.KeyRightControl)
	in.Slow = c.held(glfw.KeyLeftShift, glfw.KeyRightShift) > 0
	return in
}
