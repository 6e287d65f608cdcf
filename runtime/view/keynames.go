//go:build cgo

package view

import (
	"fmt"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// keyNames gives GLFW's keys the names of package controls.
func keyNames() map[glfw.Key]toolkit.Key {
	names := map[glfw.Key]toolkit.Key{
		glfw.KeyLeftShift: toolkit.KeyShift, glfw.KeyRightShift: toolkit.KeyShift, glfw.KeyLeftControl: toolkit.KeyCtrl,
		glfw.KeyRightControl: toolkit.KeyCtrl, glfw.KeyLeftAlt: toolkit.KeyAlt, glfw.KeyRightAlt: toolkit.KeyAlt, glfw.KeyEscape: toolkit.KeyEscape,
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
		names[glfw.KeyA+i] = toolkit.Key(rune('A' + i))
	}
	for i := range glfw.Key(10) {
		names[glfw.Key0+i], names[glfw.KeyKP0+i] = toolkit.Key(fmt.Sprint(int(i))), toolkit.Key(fmt.Sprint("Keypad", int(i)))
	}
	for i := range glfw.Key(12) {
		names[glfw.KeyF1+i] = toolkit.Key(fmt.Sprint("F", int(i)+1))
	}
	return names
}
