//go:build cgo

package view

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/runtime/internal/gui/ui"
)

// typeKey takes the keys that edit a text without being characters.
func typeKey(in *ui.Input, key glfw.Key, action glfw.Action, modifiers glfw.ModifierKey) {
	switch {
	case action == glfw.Release:
	case key == glfw.KeyBackspace:
		in.Typed += "\b"
	case key == glfw.KeyTab:
		in.Typed += "\t"
	case (key == glfw.KeyEnter || key == glfw.KeyKPEnter) && modifiers&glfw.ModAlt == 0:
		in.Typed += "\n"
	case isPaste(key, modifiers, layoutName):
		in.Typed += strings.TrimSpace(strings.NewReplacer("\r", "", "\n", " ", "\t", " ").Replace(glfw.GetClipboardString()))
	}
}

// layoutName returns what a key types on the layout in use, or "".
func layoutName(key glfw.Key) string {
	if key == glfw.KeyUnknown {
		return ""
	}
	return glfw.GetKeyName(key, 0)
}

// isPaste reports whether a key is Ctrl+V or Cmd+V. On a layout of another alphabet, V is where a US keyboard has it.
// Windows reports AltGr as Ctrl and Alt, and AltGr+V types @ on several layouts.
func isPaste(key glfw.Key, modifiers glfw.ModifierKey, nameOf func(glfw.Key) string) bool {
	if modifiers&(glfw.ModControl|glfw.ModSuper) == 0 || modifiers&glfw.ModAlt != 0 {
		return false
	}
	if strings.EqualFold(nameOf(key), "v") {
		return true
	}
	typed, _ := utf8.DecodeRuneInString(nameOf(key))
	return key == glfw.KeyV && typed > unicode.MaxASCII && !unicode.Is(unicode.Latin, typed)
}

func click(in *ui.Input, button glfw.MouseButton, action glfw.Action) {
	if button != glfw.MouseButtonLeft {
		return
	}
	in.Down = action == glfw.Press
	if in.Down {
		in.Clicked, in.ClickedAt = true, in.Mouse
	}
}

func inPixels(window *glfw.Window, x, y float64) mgl32.Vec2 {
	pixels, _ := window.GetFramebufferSize()
	units, _ := window.GetSize()
	return mgl32.Vec2{float32(x), float32(y)}.Mul(float32(pixels) / float32(max(units, 1)))
}
