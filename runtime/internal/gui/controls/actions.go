// Package controls turns keys and buttons into named actions. It knows no window.
package controls

import (
	"maps"
	"slices"
	"strings"
)

// Action is something that a key can do, by the name that the settings file uses.
type Action string

// The actions.
const (
	Forward      Action = "forward"
	Back         Action = "back"
	Stop         Action = "stop"
	TurnLeft     Action = "turn_left"
	TurnRight    Action = "turn_right"
	StepLeft     Action = "step_left"
	StepRight    Action = "step_right"
	Walk         Action = "walk"
	Autorun      Action = "autorun"
	Jump         Action = "jump"
	Fly          Action = "fly"
	Sink         Action = "sink"
	Combat       Action = "combat"
	Attack       Action = "attack"
	Outfit       Action = "outfit"
	Chat         Action = "chat"
	Select       Action = "select"
	NextTarget   Action = "next_target"
	NextThing    Action = "next_thing"
	Use          Action = "use"
	AttackHigh   Action = "attack_high"
	AttackLow    Action = "attack_low"
	MorePower    Action = "more_power"
	LessPower    Action = "less_power"
	OlderChat    Action = "older_chat"
	NewerChat    Action = "newer_chat"
	MouseLook    Action = "mouse_look"
	LookLeft     Action = "look_left"
	LookRight    Action = "look_right"
	RaiseCamera  Action = "raise_camera"
	LowerCamera  Action = "lower_camera"
	ZoomIn       Action = "zoom_in"
	ZoomOut      Action = "zoom_out"
	ResetCamera  Action = "reset_camera"
	NextCamera   Action = "next_camera"
	FirstPerson  Action = "first_person"
	LookDown     Action = "look_down"
	MapView      Action = "map_view"
	Help         Action = "help"
	Wireframes   Action = "wireframes"
	CopyLocation Action = "copy_location"
	Info         Action = "info"
	FrameGraph   Action = "frame_graph"
	Compass      Action = "compass"
	Settings     Action = "settings"
	SlowerMouse  Action = "slower_mouse"
	FasterMouse  Action = "faster_mouse"
	FullScreen   Action = "full_screen"
	Screenshot   Action = "screenshot"
	Quit         Action = "quit"
)

// Description is an action, what it does and its keys in each preset.
type Description struct {
	Action        Action
	Text          string
	usual, retail string
}

// Actions describes every action, in the order in which help lists them.
func Actions() []Description {
	return []Description{
		{Forward, "Forward", "W Up", "W Up"},
		{Back, "Back", "S X Down", "X Down"},
		{Stop, "Stop", "", "S"},
		{TurnLeft, "Turn left", "A Left", "A Left"},
		{TurnRight, "Turn right", "D Right", "D Right"},
		{StepLeft, "Step left", "Z", "Z Alt+A"},
		{StepRight, "Step right", "C", "C Alt+D"},
		{Walk, "Walk, or fly slowly", "Shift", "Shift"},
		{Autorun, "Autorun", "Q", "Q"},
		{Jump, "Charge a jump, or rise", "Space", "Space"},
		{Fly, "Fly or land", "F", "Ctrl+F"},
		{Sink, "Sink while flying", "Ctrl", "Ctrl"},
		{Combat, "Draw or sheathe", "Backtick", "Backtick"},
		{Attack, "Attack", "E", "End"},
		{Outfit, "Next outfit", "O", "Ctrl+O"},
		{Chat, "Chat", "Enter", "Enter Tab"},
		{OlderChat, "Older chat", "Shift+PageUp", "Shift+PageUp"},
		{NewerChat, "Newer chat", "Shift+PageDown", "Shift+PageDown"},
		{Select, "Select; twice to use", "MouseLeft", "MouseLeft"},
		{NextTarget, "Select the next creature", "Tab", "Apostrophe"},
		{NextThing, "Select the next thing", "T", "Backslash"},
		{Use, "Use what is selected", "R", "R"},
		{AttackHigh, "Attack high", "G", "PageDown"},
		{AttackLow, "Attack low", "B", "Delete"},
		{MorePower, "More power", "RightBracket", "PageUp"},
		{LessPower, "Less power", "LeftBracket", "Insert"},
		{MouseLook, "Look with the mouse", "MouseRight", "MouseMiddle MouseRight"},
		{LookLeft, "Swing the view left", "Comma Keypad4", "Keypad4"},
		{LookRight, "Swing the view right", "Period Keypad6", "Keypad6"},
		{RaiseCamera, "Raise the camera", "PageUp Keypad8", "Keypad8"},
		{LowerCamera, "Lower the camera", "PageDown Keypad2", "Keypad2"},
		{ZoomIn, "Nearer", "Equals KeypadMinus", "KeypadMinus"},
		{ZoomOut, "Farther", "Minus KeypadPlus", "KeypadPlus"},
		{ResetCamera, "Reset the camera", "Home Keypad0", "Keypad0"},
		{NextCamera, "Next camera", "V", "F2"},
		{FirstPerson, "First person", "KeypadDecimal", "KeypadDecimal"},
		{LookDown, "Look down", "Keypad5", "Keypad5"},
		{MapView, "View from high above", "M KeypadEnter", "KeypadEnter"},
		{Help, "This help", "F1", "F1 Ctrl+F1"},
		{Wireframes, "Collision wireframes", "F2", "Ctrl+F2"},
		{CopyLocation, "Copy /loc", "F3", "Ctrl+F3"},
		{Info, "Info", "F4", "Ctrl+F4"},
		{FrameGraph, "Frame graph", "F5", "Ctrl+F5"},
		{Compass, "Compass", "F6", "Ctrl+F6"},
		{Settings, "Settings", "F7", "Ctrl+F7 F11"},
		{SlowerMouse, "Slower mouse", "F8", "Ctrl+F8"},
		{FasterMouse, "Faster mouse", "F9", "Ctrl+F9"},
		{FullScreen, "Full screen", "Alt+Enter", "Alt+Enter"},
		{Screenshot, "Screenshot", "F12 KeypadMultiply", "KeypadMultiply"},
		{Quit, "Leave", "Shift+Escape", "Shift+Escape"},
	}
}

// Preset is a whole set of keys.
type Preset string

// The presets.
const (
	Default Preset = "default"
	Retail  Preset = "retail"
)

// Bindings is the keys of each action.
type Bindings map[Action][]Chord

// NewBindings returns a preset's keys with some actions' replaced. A key that is given away leaves its old action.
func NewBindings(preset Preset, own Bindings) Bindings {
	taken := slices.Concat(slices.Collect(maps.Values(own))...)
	b := Bindings{}
	for _, d := range Actions() {
		keys := d.usual
		if preset == Retail {
			keys = d.retail
		}
		for name := range strings.FieldsSeq(keys) {
			if chord, err := ParseChord(name); err == nil && !slices.Contains(taken, chord) {
				b[d.Action] = append(b[d.Action], chord)
			}
		}
	}
	maps.Copy(b, own)
	return b
}

// Describe writes an action's keys for a person.
func (b Bindings) Describe(a Action) string {
	var names []string
	for _, chord := range b[a] {
		names = append(names, chord.String())
	}
	return strings.Join(names, ", ")
}

// Applies reports whether the action does anything online, or else offline.
func (d Description) Applies(online bool) bool {
	switch d.Action {
	case Fly, Sink, Outfit:
		return !online
	case OlderChat, NewerChat, Select, NextTarget, NextThing, Use, AttackHigh, AttackLow, MorePower, LessPower:
		return online
	default:
		return true
	}
}
