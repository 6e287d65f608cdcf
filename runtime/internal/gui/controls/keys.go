package controls

import (
	"fmt"
	"strconv"
	"strings"
)

// Key is a key or a mouse button by name. Letters name the place on a US keyboard.
type Key string

// The keys that have a meaning of their own.
const (
	Shift  Key = "Shift"
	Ctrl   Key = "Ctrl"
	Alt    Key = "Alt"
	Escape Key = "Escape"
)

// Keys lists every key.
func Keys() []Key {
	names := strings.Fields(`Shift Ctrl Alt Escape Space Enter Tab Backspace Insert Delete Home End PageUp PageDown Up Down Left Right
		Backtick Minus Equals Comma Period Slash Backslash Semicolon Apostrophe LeftBracket RightBracket CapsLock PrintScreen Pause
		KeypadDecimal KeypadDivide KeypadMultiply KeypadMinus KeypadPlus KeypadEnter MouseLeft MouseRight MouseMiddle Mouse4 Mouse5`)
	for i := range 26 {
		names = append(names, string(rune('A'+i)))
	}
	for i := range 10 {
		names = append(names, strconv.Itoa(i), "Keypad"+strconv.Itoa(i))
	}
	for i := range 12 {
		names = append(names, "F"+strconv.Itoa(i+1))
	}
	keys := make([]Key, len(names))
	for i, name := range names {
		keys[i] = Key(name)
	}
	return keys
}

// Chord is a key with the modifiers that must be held with it.
type Chord struct {
	Key              Key
	Ctrl, Alt, Shift bool
}

// ParseChord reads a key such as "w", "page up" or "CTRL + F1".
func ParseChord(text string) (Chord, error) {
	var chord Chord
	for name := range strings.SplitSeq(text, "+") {
		switch chord.Key {
		case "":
		case Ctrl:
			chord.Ctrl = true
		case Alt:
			chord.Alt = true
		case Shift:
			chord.Shift = true
		default:
			return chord, fmt.Errorf("%q is not a key: only Ctrl, Alt and Shift can come before a +", text)
		}
		chord.Key = parseKey(name)
		if chord.Key == "" {
			return chord, fmt.Errorf("%q is not a key: write one such as W, PageUp, Keypad4, MouseRight or Ctrl+F1", text)
		}
	}
	return chord, nil
}

func parseKey(name string) Key {
	aliases := map[string]Key{
		"esc": Escape, "control": Ctrl, "return": "Enter", "del": "Delete", "ins": "Insert", "pgup": "PageUp", "pgdn": "PageDown",
		"`": "Backtick", "-": "Minus", "=": "Equals", ",": "Comma", ".": "Period", "/": "Slash", `\`: "Backslash", ";": "Semicolon",
		"'": "Apostrophe", "[": "LeftBracket", "]": "RightBracket",
	}
	plain := strings.NewReplacer(" ", "", "_", "", "numpad", "keypad").Replace(strings.ToLower(name))
	for _, key := range Keys() {
		if strings.EqualFold(plain, string(key)) {
			return key
		}
	}
	return aliases[plain]
}

func (c Chord) modifiers() (held []Key) {
	if c.Ctrl {
		held = append(held, Ctrl)
	}
	if c.Alt {
		held = append(held, Alt)
	}
	if c.Shift {
		held = append(held, Shift)
	}
	return held
}

func (c Chord) String() string {
	text := ""
	for _, key := range c.modifiers() {
		text += string(key) + "+"
	}
	return text + string(c.Key)
}
