//go:build cgo

package view

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"runtime"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/game"
	"github.com/derethkit/derethkit/runtime/view/internal/render"
)

// withWindow gives a function a window with a current GL context and a renderer for it.
func withWindow(g *game.Game, o Options, visible bool, use func(*glfw.Window, *render.Renderer) error) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if !startGLFW() {
		return fmt.Errorf("%w because there is no display; run this on a desktop, or under 'xvfb-run -a'", ErrNoWindow)
	}
	defer glfw.Terminate()
	window, err := openWindow(o, visible)
	if err != nil {
		return fmt.Errorf("%w because OpenGL 4.1 is not available (%w); update the graphics driver, or install Mesa", ErrNoWindow, err)
	}
	renderer, err := render.New(g.World, o.Radius, o.Overhead > 0)
	if err != nil {
		return err
	}
	defer renderer.Close()
	return use(window, renderer)
}

// startGLFW reports success, which the binding does not: it logs a missing display and panics on the next call.
func startGLFW() (started bool) {
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	defer func() { started = recover() == nil && started }()
	started = glfw.Init() == nil
	glfw.DefaultWindowHints()
	glfw.GetTime()
	return started
}

// openWindow starts with a hidden window, which is all that a shot needs, and which says who draws.
func openWindow(o Options, visible bool) (*glfw.Window, error) {
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.Visible, glfw.False)
	hidden, err := createWindow(16, 16, "")
	if err != nil || !visible {
		return hidden, err
	}
	if !strings.Contains(gl.GoStr(gl.GetString(gl.RENDERER)), "llvmpipe") { // software has no time for smooth edges
		glfw.WindowHint(glfw.Samples, render.Samples)
	}
	hidden.Destroy()
	glfw.WindowHint(glfw.Visible, glfw.True)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	return createWindow(o.Width, o.Height, "acplay")
}

func createWindow(width, height int, title string) (*glfw.Window, error) {
	window, err := glfw.CreateWindow(width, height, title, nil, nil)
	if err != nil {
		return nil, err
	} else if window == nil { // the binding only logs some failures
		return nil, errors.New("the system refused the window")
	}
	window.MakeContextCurrent()
	return window, gl.InitWithProcAddrFunc(glfw.GetProcAddress)
}

func sceneOf(g *game.Game, o Options, width, height int) render.Scene {
	return render.Scene{
		Width: width, Height: height, Player: g.Player, ShowPlayer: g.PlayerOpacity() > 0, PlayerOpacity: g.PlayerOpacity(), View: g.View, EyeCell: g.EyeCell, Overhead: o.Overhead,
		Group: g.Group, Sky: &g.Sky, Figure: g.Figure(), Seconds: g.Clock.Ticks,
	}
}

func shoot(ctx context.Context, g *game.Game, o Options) (picture *image.NRGBA, err error) {
	if o.Radius = cmp.Or(o.Radius, DefaultRadius); o.Overhead > 0 {
		half := o.Overhead / 2 * max(1, float32(o.Height)/float32(o.Width))
		o.Radius = min(MaxRadius, int(half/space.BlockSize)+1)
	}
	err = withWindow(g, o, false, func(_ *glfw.Window, r *render.Renderer) error {
		if err := r.Settle(ctx, g.Player.Cell.Landblock()); err != nil {
			return err
		}
		picture, err = r.Capture(sceneOf(g, o, o.Width, o.Height))
		return err
	})
	return picture, err
}
