//go:build cgo

package view

import (
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"runtime"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/settings"
	"github.com/derethkit/derethkit/runtime/internal/present/render"
)

// withWindow gives a function a window with a current GL context and a renderer for it.
func withWindow(c *client.Client, size *windowSize, chosen *settings.Settings, use func(*glfw.Window, *render.Renderer) error) error {
	return withContext(size, func(window *glfw.Window) error {
		renderer, err := newRenderer(c, chosen)
		if err != nil {
			return err
		}
		defer renderer.Close()
		return use(window, renderer)
	})
}

func newRenderer(c *client.Client, chosen *settings.Settings) (*render.Renderer, error) {
	return render.New(c.Scene().World, render.Options{Distances: distancesOf(chosen), ReducedTextures: chosen.Textures == settings.ReducedTextures})
}

// withContext takes no size for a window that stays hidden.
func withContext(size *windowSize, use func(*glfw.Window) error) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if !startGLFW() {
		return fmt.Errorf("%w because there is no display; run this on a desktop, or under 'xvfb-run -a'", ErrNoWindow)
	}
	defer glfw.Terminate()
	window, err := openWindow(size)
	if err != nil {
		return fmt.Errorf("%w because OpenGL 4.1 is not available (%w); update the graphics driver, or install Mesa", ErrNoWindow, err)
	}
	return use(window)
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
func openWindow(size *windowSize) (*glfw.Window, error) {
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	glfw.WindowHint(glfw.AutoIconify, glfw.False) // players watch one client in full screen while they work another
	window, err := createWindow()
	if size == nil || err != nil {
		return window, err
	}
	if !render.InSoftware() {
		window.Destroy()
		glfw.WindowHint(glfw.Samples, render.Samples)
		window, err = createWindow()
		if err != nil {
			return nil, err
		}
	}
	size.apply(window)
	window.Show()
	return window, nil
}

func createWindow() (*glfw.Window, error) {
	const anySide = 16
	window, err := glfw.CreateWindow(anySide, anySide, "acplay", nil, nil)
	if err != nil {
		return nil, err
	} else if window == nil { // the binding only logs some failures
		return nil, errors.New("the system refused the window")
	}
	window.MakeContextCurrent()
	return window, gl.InitWithProcAddrFunc(glfw.GetProcAddress)
}

// watchedWindow learns its state from events, since asking for it costs a round trip and an allocation.
type watchedWindow struct {
	*glfw.Window
	width, height      int // pixels
	scale              float32
	focused, minimised bool
	resized            bool // since remember was last called

	windowed    *image.Rectangle // where it goes back to; nil unless it is full screen
	vsync       *bool            // nil until it is set
	refreshRate int              // of the fastest monitor
}

func watch(window *glfw.Window, blurred func()) *watchedWindow {
	w := &watchedWindow{Window: window, focused: window.GetAttrib(glfw.Focused) == glfw.True, minimised: window.GetAttrib(glfw.Iconified) == glfw.True}
	w.width, w.height = window.GetFramebufferSize()
	w.scale, _ = window.GetContentScale()
	w.refreshRate = fastestRefreshRate()
	window.SetFramebufferSizeCallback(func(_ *glfw.Window, width, height int) {
		w.width, w.height, w.resized = width, height, true
	})
	window.SetContentScaleCallback(func(_ *glfw.Window, scale, _ float32) { w.scale = scale })
	window.SetIconifyCallback(func(_ *glfw.Window, minimised bool) { w.minimised = minimised })
	window.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		w.focused = focused
		if !focused {
			blurred()
		}
	})
	return w
}

func (w *watchedWindow) hidden() bool { return w.minimised || min(w.width, w.height) == 0 }
