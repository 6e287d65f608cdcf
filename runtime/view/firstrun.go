//go:build cgo

package view

import (
	"context"
	"image"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/derethkit/derethkit/runtime/internal/gui/firstrun"
	"github.com/derethkit/derethkit/runtime/internal/present/render"
)

func showFirstRun(ctx context.Context, screen *firstrun.Screen) error {
	return withContext(&windowSize{Point: image.Pt(860, 540)}, func(window *glfw.Window) error {
		board, err := render.NewUIRenderer()
		w, started := listen(window), time.Now()
		window.SetDropCallback(func(_ *glfw.Window, paths []string) { screen.Drop(paths) })
		for err == nil && ctx.Err() == nil && !window.ShouldClose() && !screen.Done() {
			in := w.input()
			in.Time = time.Since(started)
			out := screen.UI.Frame(in, screen.Build)
			w.apply(out)
			if !w.hidden() {
				board.Draw(out.DrawList)
				window.SwapBuffers()
			}
			glfw.WaitEventsTimeout(hiddenFrame.Seconds())
		}
		return err
	})
}
