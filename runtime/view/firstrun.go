//go:build cgo

package view

import (
	"context"
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/derethkit/derethkit/runtime/internal/gui/firstrun"
	"github.com/derethkit/derethkit/runtime/internal/present/render"
)

func showFirstRun(ctx context.Context, screen *firstrun.Screen) error {
	return withContext(&windowSize{Point: image.Pt(720, 440)}, func(window *glfw.Window) error {
		board, err := render.NewUIRenderer()
		in, watched := &screen.Input, watch(window, func() {})
		window.SetCharCallback(func(_ *glfw.Window, char rune) { in.Typed += string(char) })
		window.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, held glfw.ModifierKey) {
			typeKey(in, key, action, held)
		})
		window.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
			click(in, button, action)
		})
		window.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { in.Mouse = inPixels(window, x, y) })
		window.SetDropCallback(func(_ *glfw.Window, paths []string) { screen.Drop(paths) })
		for err == nil && ctx.Err() == nil && !window.ShouldClose() && !screen.Done() {
			if err = screen.Draw(watched.width, watched.height, watched.scale); err == nil && !watched.hidden() {
				board.Draw(&screen.Canvas, watched.width, watched.height)
				window.SwapBuffers()
			}
			glfw.WaitEventsTimeout(hiddenFrame.Seconds())
		}
		return err
	})
}
