//go:build cgo

package view

import (
	"fmt"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/runtime/internal/gui"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
)

// keyNames gives GLFW's keys the names of package controls.
func keyNames() map[glfw.Key]controls.Key {
	names := map[glfw.Key]controls.Key{
		glfw.KeyLeftShift: controls.Shift, glfw.KeyRightShift: controls.Shift, glfw.KeyLeftControl: controls.Ctrl,
		glfw.KeyRightControl: controls.Ctrl, glfw.KeyLeftAlt: controls.Alt, glfw.KeyRightAlt: controls.Alt, glfw.KeyEscape: controls.Escape,
		glfw.KeySpace: "Space", glfw.KeyEnter: "Enter", glfw.KeyTab: "Tab", glfw.KeyBackspace: "Backspace", glfw.KeyInsert: "Insert",
		glfw.KeyDelete: "Delete", glfw.KeyHome: "Home", glfw.KeyEnd: "End", glfw.KeyPageUp: "PageUp", glfw.KeyPageDown: "PageDown",
		glfw.KeyUp: "Up", glfw.KeyDown: "Down", glfw.KeyLeft: "Left", glfw.KeyRight: "Right", glfw.KeyGraveAccent: "Backtick",
		glfw.KeyMinus: "Minus", glfw.KeyEqual: "Equals", glfw.KeyComma: "Comma", glfw.KeyPeriod: "Period", glfw.KeySlash: "Slash",
		glfw.KeyBackslash: "Backslash", glfw.KeySemicolon: "Semicolon", glfw.KeyApostrophe: "Apostrophe",
		glfw.KeyLeftBracket: "LeftBracket", glfw.KeyRightBracket: "RightBracket", glfw.KeyCapsLock: "CapsLock",
		glfw.KeyPrintScreen: "PrintScreen", glfw.KeyPause: "Pause", glfw.KeyKPDecimal: "KeypadDecimal", glfw.KeyKPDivide: "KeypadDivide",
		glfw.KeyKPMultiply: "KeypadMultiply", glfw.KeyKPSubtract: "KeypadMinus", glfw.KeyKPAdd: "KeypadPlus", glfw.KeyKPEnter: "KeypadEnter",
	}
	for i := range glfw.Key(26) {
		names[glfw.KeyA+i] = controls.Key(rune('A' + i))
	}
	for i := range glfw.Key(10) {
		names[glfw.Key0+i], names[glfw.KeyKP0+i] = controls.Key(fmt.Sprint(int(i))), controls.Key(fmt.Sprint("Keypad", int(i)))
	}
	for i := range glfw.Key(12) {
		names[glfw.KeyF1+i] = controls.Key(fmt.Sprint("F", int(i)+1))
	}
	return names
}

// listener passes a window's events to the GUI.
type listener struct {
	window  *glfw.Window
	gui     *gui.GUI
	names   map[glfw.Key]controls.Key
	looking bool       // whether the mouse turns the view, with its pointer hidden
	last    mgl64.Vec2 // where the pointer was
}

func listen(window *glfw.Window, s *gui.GUI) *watchedWindow {
	l := &listener{window: window, gui: s, names: keyNames()}
	window.SetKeyCallback(l.key)
	window.SetMouseButtonCallback(l.button)
	window.SetCursorPosCallback(l.pointer)
	window.SetCharCallback(func(_ *glfw.Window, char rune) { s.Pointer.Typed += string(char) })
	window.SetScrollCallback(func(_ *glfw.Window, _, notches float64) { s.Notches += notches })
	return watch(window, func() {
		s.Keys.ReleaseAll()
		s.Pointer.Down = false
		l.grab()
	})
}

func (l *listener) key(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, modifiers glfw.ModifierKey) {
	typeKey(&l.gui.Pointer, key, action, modifiers)
	l.change(l.names[key], action)
}

func (l *listener) button(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
	click(&l.gui.Pointer, button, action)
	if names := [...]controls.Key{"MouseLeft", "MouseRight", "MouseMiddle", "Mouse4", "Mouse5"}; int(button) < len(names) {
		l.change(names[button], action)
	}
}

func (l *listener) change(key controls.Key, action glfw.Action) {
	switch action {
	case glfw.Press:
		l.gui.Press(key)
	case glfw.Release:
		l.gui.Keys.Release(key)
	}
	l.grab()
}

// grab holds the pointer while the mouse turns the view, so that the screen's edge does not stop it.
func (l *listener) grab() {
	if looking := l.gui.Keys.Holding(controls.MouseLook); looking != l.looking {
		mode := glfw.CursorNormal
		l.looking = looking
		if looking {
			mode = glfw.CursorDisabled
		}
		l.window.SetInputMode(glfw.CursorMode, mode)
		l.last[0], l.last[1] = l.window.GetCursorPos()
	}
}

func (l *listener) pointer(window *glfw.Window, x, y float64) {
	at := (mgl64.Vec2{x, y})
	if l.looking {
		l.gui.Moved, l.last = l.gui.Moved.Add(at.Sub(l.last)), at
		return
	}
	l.gui.Pointer.Mouse = inPixels(window, x, y)
}
