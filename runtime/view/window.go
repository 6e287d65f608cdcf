//go:build cgo

package view

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"log"
	"runtime"
	"strings"
	"time"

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

func openWindow(o Options, visible bool) (*glfw.Window, error) {
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	if visible {
		glfw.WindowHint(glfw.Samples, render.Samples)
	} else {
		glfw.WindowHint(glfw.Visible, glfw.False)
		o.Width, o.Height = 16, 16 // a shot is drawn off screen
	}
	window, err := glfw.CreateWindow(o.Width, o.Height, "acplay", nil, nil)
	if err != nil {
		return nil, err
	}
	window.MakeContextCurrent()
	return window, gl.InitWithProcAddrFunc(glfw.GetProcAddress)
}

func sceneOf(g *game.Game, o Options, width, height int) render.Scene {
	return render.Scene{
		Width: width, Height: height, Player: g.Player, ShowPlayer: g.PlayerOpacity() > 0, PlayerOpacity: 1, View: g.View, EyeCell: g.EyeCell, Overhead: o.Overhead,
		Group: g.Group, Sky: &g.Sky, Figure: g.Figure(), Seconds: g.Clock.Ticks,
	}
}

func shoot(ctx context.Context, g *game.Game, o Options) (picture *image.NRGBA, err error) {
	if o.Overhead > 0 {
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

const (
	// uploadBudget is the time in each frame that goes to landblocks that have loaded.
	uploadBudget = 3 * time.Millisecond
	titleEvery   = 200 * time.Millisecond
)

func play(ctx context.Context, g *game.Game, o Options) error {
	return withWindow(g, o, true, func(window *glfw.Window, r *render.Renderer) error {
		glfw.SwapInterval(1)
		controls := newControls(window)
		var titled time.Time
		for last := time.Now(); !window.ShouldClose() && ctx.Err() == nil; {
			glfw.PollEvents()
			now := time.Now()
			if err := cmp.Or(g.Step(controls.read(), now.Sub(last).Seconds()), r.Stream(g.Player.Cell.Landblock(), uploadBudget)); err != nil {
				return err
			}
			if last = now; now.Sub(titled) >= titleEvery {
				titled = now
				window.SetTitle(strings.Join(strings.Fields(fmt.Sprint("acplay ", g.Player.MapCoordinates(), " ", g.Player)), " "))
			}
			width, height := window.GetFramebufferSize()
			if min(width, height) == 0 || window.GetAttrib(glfw.Iconified) == glfw.True {
				glfw.WaitEventsTimeout(0.1)
				continue
			}
			r.Draw(sceneOf(g, o, width, height))
			window.SwapBuffers()
		}
		return nil
	})
}
