//go:build cgo

package view

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// inputWindow turns a window's callbacks into the toolkit's events, and does what a frame's output asks of it.
type inputWindow struct {
	*watchedWindow
	events  []toolkit.Event
	names   map[glfw.Key]toolkit.Key
	pointer toolkit.Point // in pixels

	// look takes the mouse's movements while the pointer is held. It may be nil.
	look         func(right, down float64)
	held         bool
	lastX, lastY float64

	cursor  toolkit.Cursor
	cursors map[toolkit.Cursor]*glfw.Cursor
}

func listen(window *glfw.Window) *inputWindow {
	w := &inputWindow{names: keyNames(), cursors: map[toolkit.Cursor]*glfw.Cursor{}}
	w.watchedWindow = watch(window, func() { w.add(toolkit.Event{Kind: toolkit.FocusLost}) })
	w.pointer = w.inPixels(window.GetCursorPos()) // for a click that comes before any movement
	window.SetKeyCallback(w.key)
	window.SetMouseButtonCallback(w.button)
	window.SetCursorPosCallback(w.move)
	window.SetCharCallback(func(_ *glfw.Window, char rune) { w.add(toolkit.Event{Kind: toolkit.TextInput, Text: string(char)}) })
	window.SetScrollCallback(func(_ *glfw.Window, _, notches float64) {
		w.add(toolkit.Event{Kind: toolkit.Wheel, At: w.pointer, Notches: float32(notches)})
	})
	return w
}

func (w *inputWindow) add(e toolkit.Event) { w.events = append(w.events, e) }

// input returns the events since the last call. They are good until the window's events are next handled.
func (w *inputWindow) input() toolkit.Input {
	events := w.events
	w.events = w.events[:0]
	return toolkit.Input{Width: w.width, Height: w.height, Scale: w.scale, Events: events}
}

func (w *inputWindow) key(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, modifiers glfw.ModifierKey) {
	e := toolkit.Event{Kind: toolkit.KeyUp, Key: w.names[key], Mods: modsOf(modifiers)}
	if action != glfw.Release {
		e.Kind, e.Repeat, e.Command = toolkit.KeyDown, action == glfw.Repeat, commandOf(key, modifiers, layoutName)
	}
	if e.Command == toolkit.Paste {
		e.Text = strings.TrimSpace(strings.NewReplacer("\r", "", "\n", " ", "\t", " ").Replace(glfw.GetClipboardString()))
	}
	w.add(e)
}

func (w *inputWindow) button(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, modifiers glfw.ModifierKey) {
	e := toolkit.Event{Kind: toolkit.ButtonUp, At: w.pointer, Button: toolkit.Button(button), Mods: modsOf(modifiers)}
	if action == glfw.Press {
		e.Kind = toolkit.ButtonDown
	}
	w.add(e)
}

func (w *inputWindow) move(_ *glfw.Window, x, y float64) {
	if w.held {
		w.look(x-w.lastX, y-w.lastY)
		w.lastX, w.lastY = x, y
		return
	}
	w.pointer = w.inPixels(x, y)
	if last := len(w.events) - 1; last >= 0 && w.events[last].Kind == toolkit.PointerMove {
		w.events = w.events[:last] // a fast mouse reports a thousand times a second
	}
	w.add(toolkit.Event{Kind: toolkit.PointerMove, At: w.pointer})
}

func (w *inputWindow) inPixels(x, y float64) toolkit.Point {
	units, _ := w.GetSize()
	return toolkit.Point{float32(x), float32(y)}.Mul(float32(w.width) / float32(max(units, 1)))
}

// holdPointer hides the pointer while the mouse turns the view, so that the screen's edge does not stop it.
func (w *inputWindow) holdPointer(held bool) {
	if held == w.held {
		return
	}
	mode := glfw.CursorNormal
	if held {
		mode = glfw.CursorDisabled
	}
	w.held = held
	w.SetInputMode(glfw.CursorMode, mode)
	w.lastX, w.lastY = w.GetCursorPos()
}

var cursorShapes = map[toolkit.Cursor]glfw.StandardCursor{
	toolkit.CursorArrow: glfw.ArrowCursor, toolkit.CursorText: glfw.IBeamCursor, toolkit.CursorHand: glfw.HandCursor,
	toolkit.CursorResizeX: glfw.HResizeCursor, toolkit.CursorResizeY: glfw.VResizeCursor, toolkit.CursorCrosshair: glfw.CrosshairCursor,
	toolkit.CursorResizeCorner: glfw.CrosshairCursor, // GLFW 3.3 has no diagonal arrows
}

// apply sets the clipboard and the pointer's shape.
func (w *inputWindow) apply(out toolkit.Output) {
	if out.Copied != "" {
		glfw.SetClipboardString(out.Copied)
	}
	if out.Cursor == w.cursor {
		return
	}
	w.cursor = out.Cursor
	if w.cursors[w.cursor] == nil {
		w.cursors[w.cursor] = glfw.CreateStandardCursor(cursorShapes[w.cursor])
	}
	w.SetCursor(w.cursors[w.cursor])
}

func modsOf(modifiers glfw.ModifierKey) (mods toolkit.Mods) {
	if modifiers&glfw.ModShift != 0 {
		mods |= toolkit.Shift
	}
	if modifiers&glfw.ModControl != 0 {
		mods |= toolkit.Ctrl
	}
	if modifiers&glfw.ModAlt != 0 {
		mods |= toolkit.Alt
	}
	return mods
}

// layoutName returns what a key types on the layout in use, or "".
func layoutName(key glfw.Key) string {
	if key == glfw.KeyUnknown {
		return ""
	}
	return glfw.GetKeyName(key, 0)
}

var commandLetters = map[rune]toolkit.Command{'c': toolkit.Copy, 'x': toolkit.Cut, 'v': toolkit.Paste, 'a': toolkit.SelectAll}

// commandOf returns what Ctrl or Cmd with a letter means, or 0. On a layout of another alphabet, the letters are where a
// US keyboard has them. Windows reports AltGr as Ctrl and Alt, and AltGr+V types @ on several layouts.
func commandOf(key glfw.Key, modifiers glfw.ModifierKey, nameOf func(glfw.Key) string) toolkit.Command {
	if modifiers&(glfw.ModControl|glfw.ModSuper) == 0 || modifiers&glfw.ModAlt != 0 {
		return 0
	}
	letter, _ := utf8.DecodeRuneInString(nameOf(key))
	if letter > unicode.MaxASCII && !unicode.Is(unicode.Latin, letter) {
		letter = rune(key) // GLFW numbers these keys as ASCII does
	}
	return commandLetters[unicode.ToLower(letter)]
}
