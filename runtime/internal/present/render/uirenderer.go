//go:build cgo

package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/derethkit/derethkit/runtime/internal/gui/ui"
)

// UIRenderer draws the user interface alone, with no world behind it. It is valid as long as its GL context.
type UIRenderer struct{ overlay *overlayPass }

// NewUIRenderer needs a current context.
func NewUIRenderer() (UIRenderer, error) {
	overlay, err := newOverlayPass()
	return UIRenderer{overlay}, err
}

// Draw clears a window of the given size in pixels and draws the canvas.
func (r UIRenderer) Draw(canvas *ui.Canvas, width, height int) {
	gl.Viewport(0, 0, int32(width), int32(height))
	gl.ClearColor(0.13, 0.2, 0.3, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	r.overlay.draw(&Scene{Width: width, Height: height, Canvas: canvas})
}

// Version returns the OpenGL version string of the current context.
func Version() string { return gl.GoStr(gl.GetString(gl.VERSION)) }
