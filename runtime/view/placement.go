//go:build cgo

package view

import (
	"image"
	"math"
	"runtime"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/derethkit/derethkit/runtime/internal/gui/settings"
)

// windowSize is the size that a window should open at.
type windowSize struct {
	image.Point
	exact bool // it is in pixels, whatever the display's scale and size
}

// sizeOf returns the size that the options give, or else the one that the settings remember.
func sizeOf(o Options, chosen *settings.Settings) *windowSize {
	if o.Width > 0 {
		return &windowSize{image.Pt(o.Width, o.Height), true}
	}
	return &windowSize{Point: image.Pt(int(chosen.Width), int(chosen.Height))}
}

// unitsPerPoint returns how many of GLFW's screen units make a pixel at 100%. On macOS its units are already scaled.
func unitsPerPoint(contentScale float32) float64 {
	if runtime.GOOS == "darwin" || !(contentScale > 0) {
		return 1
	}
	return float64(contentScale)
}

// apply sizes a window that is not yet shown.
func (s *windowSize) apply(window *glfw.Window) {
	monitor := monitorOf(window)
	if s.exact || monitor == nil {
		window.SetSize(s.X, s.Y)
		return
	}
	x, y, width, height := monitor.GetWorkarea()
	left, top, right, bottom := window.GetFrameSize()
	room := image.Rectangle{image.Pt(x+left, y+top), image.Pt(x+width-right, y+height-bottom)}
	scale, _ := monitor.GetContentScale()
	placed := fit(s.Point, unitsPerPoint(scale), room)
	window.SetSize(placed.Dx(), placed.Dy())
	window.SetPos(placed.Min.X, placed.Min.Y)
}

// fit scales a size and centres it in the room that there is, shrinking it in proportion if need be.
func fit(size image.Point, scale float64, room image.Rectangle) image.Rectangle {
	if !room.Empty() {
		scale = min(scale, float64(room.Dx())/float64(size.X), float64(room.Dy())/float64(size.Y))
	}
	scaled := image.Pt(max(1, int(math.Round(float64(size.X)*scale))), max(1, int(math.Round(float64(size.Y)*scale))))
	if room.Empty() {
		return image.Rectangle{Max: scaled}
	}
	corner := room.Min.Add(room.Size().Sub(scaled).Div(2))
	return image.Rectangle{corner, corner.Add(scaled)}
}

func boundsOf(window *glfw.Window) image.Rectangle {
	corner := image.Pt(window.GetPos())
	return image.Rectangle{corner, corner.Add(image.Pt(window.GetSize()))}
}

// monitorOf returns the monitor that shows the middle of a window, or else the primary one, or nil if there is none.
func monitorOf(window *glfw.Window) *glfw.Monitor {
	bounds := boundsOf(window)
	middle := bounds.Min.Add(bounds.Size().Div(2))
	for _, monitor := range glfw.GetMonitors() {
		corner, mode := image.Pt(monitor.GetPos()), monitor.GetVideoMode()
		if mode != nil && middle.In(image.Rectangle{corner, corner.Add(image.Pt(mode.Width, mode.Height))}) {
			return monitor
		}
	}
	return glfw.GetPrimaryMonitor()
}

func fastestRefreshRate() (rate int) {
	for _, monitor := range glfw.GetMonitors() {
		if mode := monitor.GetVideoMode(); mode != nil {
			rate = max(rate, mode.RefreshRate)
		}
	}
	return rate
}

// follow makes the window as the settings say, and notes in them the size that the player has given it.
func (w *watchedWindow) follow(chosen *settings.Settings) {
	if w.resized && w.windowed == nil && !w.hidden() && w.GetAttrib(glfw.Maximized) == glfw.False {
		width, height := w.GetSize()
		points := func(units int) float64 {
			return min(max(math.Round(float64(units)/unitsPerPoint(w.scale)), settings.MinWindowSide), settings.MaxWindowSide)
		}
		chosen.Width, chosen.Height = points(width), points(height)
	}
	w.resized = false

	if chosen.FullScreen != (w.windowed != nil) {
		w.toggleFullScreen()
		chosen.FullScreen = w.windowed != nil
		w.vsync = nil // some drivers forget it
	}
	if w.vsync == nil || *w.vsync != chosen.VSync {
		w.vsync = new(chosen.VSync)
		interval := 0
		if chosen.VSync {
			interval = 1
		}
		glfw.SwapInterval(interval)
	}
}

// toggleFullScreen keeps the desktop's video mode, so that switching to another program is instant.
func (w *watchedWindow) toggleFullScreen() {
	if back := w.windowed; back != nil {
		w.SetMonitor(nil, back.Min.X, back.Min.Y, back.Dx(), back.Dy(), glfw.DontCare)
		w.windowed = nil
		return
	}
	monitor := monitorOf(w.Window)
	if monitor == nil {
		return
	}
	if mode := monitor.GetVideoMode(); mode != nil {
		w.windowed = new(boundsOf(w.Window))
		w.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	}
}

// shortestFrame returns the least time from one frame to the next. Players run several clients, and look at one.
func (w *watchedWindow) shortestFrame(chosen *settings.Settings) time.Duration {
	rate := chosen.FrameCap
	switch {
	case w.hidden():
		return hiddenFrame
	case !w.focused:
		rate = chosen.BackgroundRate
	case chosen.VSync:
		// A driver may ignore vsync, so there is still a cap, which is well above what vsync would allow.
		rate = max(rate, 2*float64(w.refreshRate))
	}
	return time.Duration(float64(time.Second) / rate)
}
