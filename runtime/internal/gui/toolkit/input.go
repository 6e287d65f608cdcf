package toolkit

import (
	"strings"
	"time"
)

// Input is what a frame is made from.
type Input struct {
	Width, Height int           // of the screen, in pixels
	Scale         float32       // pixels to a point, from 0.5 to 4; 0 means 1
	Time          time.Duration // since any fixed moment
	Events        []Event       // since the last frame, in order
}

// EventKind says which of an event's fields count.
type EventKind uint8

// The kinds of event.
const (
	PointerMove EventKind = iota + 1 // At
	ButtonDown                       // At, Button, Mods
	ButtonUp                         // At, Button, Mods
	Wheel                            // At, Notches, Mods
	KeyDown                          // Key, Mods, Command, Repeat
	KeyUp                            // Key, Mods
	TextInput                        // Text
	FocusLost                        // the program's window no longer gets input, so nothing is held any more
)

// Event is one thing that the user did.
type Event struct {
	Kind    EventKind
	At      Point // in pixels
	Button  Button
	Notches float32 // away from the user
	Key     Key
	Mods    Mods
	Command Command
	Repeat  bool   // the key was down already
	Text    string // what was typed; for Paste, what the clipboard holds
}

// Button is a mouse button.
type Button uint8

// The mouse buttons. Further ones count on from here.
const (
	LeftButton Button = iota
	RightButton
	MiddleButton
)

// Key returns the button's name as a key, or "" if it has none.
func (b Button) Key() Key {
	names := [...]Key{"MouseLeft", "MouseRight", "MouseMiddle", "Mouse4", "Mouse5"}
	if int(b) >= len(names) {
		return ""
	}
	return names[b]
}

// Key names a key. The toolkit acts on the constants below. The program names the others, as it wants them shown.
type Key string

// The keys that the toolkit acts on.
const (
	KeyEnter       Key = "Enter"
	KeyKeypadEnter Key = "KeypadEnter" // which widgets take for Enter
	KeyEscape      Key = "Escape"
	KeyTab         Key = "Tab"
	KeyBackspace   Key = "Backspace"
	KeyDelete      Key = "Delete"
	KeyLeft        Key = "Left"
	KeyRight       Key = "Right"
	KeyUpArrow     Key = "Up"
	KeyDownArrow   Key = "Down"
	KeyHome        Key = "Home"
	KeyEnd         Key = "End"
	KeyShift       Key = "Shift"
	KeyCtrl        Key = "Ctrl"
	KeyAlt         Key = "Alt"
)

// Mods is the modifier keys that are held.
type Mods uint8

// The modifiers.
const (
	Shift Mods = 1 << iota
	Ctrl
	Alt
)

// Chord is a key with its modifiers.
type Chord struct {
	Key  Key
	Mods Mods
}

// String returns a text such as "Ctrl+Shift+F".
func (c Chord) String() string {
	var parts []string
	if c.Mods&Ctrl != 0 {
		parts = append(parts, "Ctrl")
	}
	if c.Mods&Alt != 0 {
		parts = append(parts, "Alt")
	}
	if c.Mods&Shift != 0 {
		parts = append(parts, "Shift")
	}
	return strings.Join(append(parts, string(c.Key)), "+")
}

// Command is what a key means for editing on the user's keyboard layout.
type Command uint8

// The editing commands.
const (
	Copy Command = iota + 1
	Cut
	Paste
	SelectAll
)

// Cursor is the shape that the pointer should have.
type Cursor uint8

// The pointer's shapes.
const (
	CursorArrow Cursor = iota
	CursorText
	CursorHand
	CursorResizeX
	CursorResizeY
	CursorResizeCorner
	CursorCrosshair
)

// Output is what a frame gives back. It is valid until the next frame.
type Output struct {
	DrawList *DrawList
	Events   []Event     // those that the interface did not take, in order: for the key bindings, then the world
	Drops    []WorldDrop // drags that ended outside every window
	Copied   string      // to put on the clipboard, unless empty
	Cursor   Cursor
}
