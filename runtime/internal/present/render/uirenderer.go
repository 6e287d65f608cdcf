//go:build cgo

package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// UIRenderer draws the user interface alone, with no world behind it. It is valid as long as its GL context.
type UIRenderer struct{ overlay *overlayPass }

// NewUIRenderer needs a current context.
func NewUIRenderer() (UIRenderer, error) {
	overlay, err := newOverlayPass()
	return UIRenderer{overlay}, err
}

// Draw fills a window with an interface, on a dark ground.
func (r UIRenderer) Draw(list *toolkit.DrawList) {
	gl.Viewport(0, 0, int32(list.Width), int32(list.Height))
	gl.ClearColor(0.07, 0.06, 0.05, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	r.overlay.draw(&Scene{Width: list.Width, Height: list.Height, DrawList: list})
}

// Version returns the OpenGL version string of the current context.
func Version() string { return gl.GoStr(gl.GetString(gl.VERSION)) }
