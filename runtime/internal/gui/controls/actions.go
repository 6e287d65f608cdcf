// Package controls turns keys and buttons into named actions. It knows no window.
package controls

import (
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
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
	Examine      Action = "examine"
	PickUp       Action = "pick_up"
	Split        Action = "split"
	Inventory    Action = "inventory"
	AttackHigh   Action = "attack_high"
	AttackLow    Action = "attack_low"
	MorePower    Action = "more_power"
	LessPower    Action = "less_power"
	Character    Action = "character"
	Skills       Action = "skills"
	Spellbook    Action = "spellbook"
	Enchantments Action = "enchantments"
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
	Map          Action = "map"
	Social       Action = "social"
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
	Action                  Action
	Text                    string
	defaultKeys, retailKeys string // separated by spaces
	where                   where
	// Game returns the action that a press asks of the client, or nil for none. Keys that are held, and keys of the
	// camera or the interface, have no Game.
	Game func(*client.Client) (client.Action, error)
}

type where uint8

const (
	anywhere where = iota
	online
	offline
)

// Actions describes every action, in the order in which help lists them.
func Actions() []Description {
	return append([]Description{
		{Forward, "Forward", "W Up", "W Up", anywhere, nil},
		{Back, "Back", "S X Down", "X Down", anywhere, nil},
		{Stop, "Stop", "", "S", anywhere, always(client.Stop{})},
		{TurnLeft, "Turn left", "A Left", "A Left", anywhere, nil},
		{TurnRight, "Turn right", "D Right", "D Right", anywhere, nil},
		{StepLeft, "Step left", "Z", "Z Alt+A", anywhere, nil},
		{StepRight, "Step right", "C", "C Alt+D", anywhere, nil},
		{Walk, "Walk, or fly slowly", "Shift", "Shift", anywhere, nil},
		{Autorun, "Autorun", "Q", "Q", anywhere, nil},
		{Jump, "Charge a jump, or rise", "Space", "Space", anywhere, nil},
		{Fly, "Fly or land", "F", "Ctrl+F", offline, toggleFlight},
		{Sink, "Sink while flying", "Ctrl", "Ctrl", offline, nil},
		{Combat, "Draw or sheathe", "Backtick", "Backtick", anywhere, toggleCombat},
		{Attack, "Attack, or cast", "E", "End", anywhere, attack(wire.AttackMedium)},
		{Outfit, "Next outfit", "O", "Ctrl+O", offline, always(client.NextOutfit{})},
		{Chat, "Chat", "Enter", "Enter Tab", anywhere, nil},
		{OlderChat, "Older chat", "Shift+PageUp", "Shift+PageUp", online, nil},
		{NewerChat, "Newer chat", "Shift+PageDown", "Shift+PageDown", online, nil},
		{Select, "Select; twice to use", "MouseLeft", "MouseLeft", online, nil},
		{NextTarget, "Select the next creature", "Tab", "Apostrophe", online, selectNext(isLivingCreature)},
		{NextThing, "Select the next thing", "T", "Backslash", online, selectNext(isThing)},
		{Use, "Use what is selected", "R", "R", online, useSelection},
		{Examine, "Examine what is selected", "Y", "E", online, nil},
		{PickUp, "Pick up what is selected", "Shift+R", "F", online, nil},
		{Split, "Choose part of a stack", "Shift+T", "T", online, nil},
		{Inventory, "Inventory", "I", "F12", online, nil},
		{AttackHigh, "Attack high; next spell", "G", "PageDown", online, attack(wire.AttackHigh)},
		{AttackLow, "Attack low; previous spell", "B", "Delete", online, attack(wire.AttackLow)},
		{MorePower, "More power; next spell bar", "RightBracket", "PageUp", online, changePower(1)},
		{LessPower, "Less power; previous bar", "LeftBracket", "Insert", online, changePower(-1)},
		{Character, "Character", "P", "F8", online, nil},
		{Skills, "Skills", "K", "F9", online, nil},
		{Spellbook, "Spellbook", "L", "F5", online, nil},
		{Enchantments, "Enchantments", "Shift+L", "Shift+F5", online, nil},
		{MouseLook, "Look with the mouse", "MouseRight", "MouseMiddle MouseRight", anywhere, nil},
		{LookLeft, "Swing the view left", "Comma Keypad4", "Keypad4", anywhere, nil},
		{LookRight, "Swing the view right", "Period Keypad6", "Keypad6", anywhere, nil},
		{RaiseCamera, "Raise the camera", "PageUp Keypad8", "Keypad8", anywhere, nil},
		{LowerCamera, "Lower the camera", "PageDown Keypad2", "Keypad2", anywhere, nil},
		{ZoomIn, "Nearer", "Equals KeypadMinus", "KeypadMinus", anywhere, nil},
		{ZoomOut, "Farther", "Minus KeypadPlus", "KeypadPlus", anywhere, nil},
		{ResetCamera, "Reset the camera", "Home Keypad0", "Keypad0", anywhere, nil},
		{NextCamera, "Next camera", "V", "F2", anywhere, nil},
		{FirstPerson, "First person", "KeypadDecimal", "KeypadDecimal", anywhere, nil},
		{LookDown, "Look down", "Keypad5", "Keypad5", anywhere, nil},
		{MapView, "View from high above", "M KeypadEnter", "KeypadEnter", anywhere, nil},
		{Map, "Map", "F10", "F10", anywhere, nil},
		{Social, "Fellowship, allegiance and friends", "J", "F3 F4", online, nil},
		{Help, "This help", "F1", "F1 Ctrl+F1", anywhere, nil},
		{Wireframes, "Collision wireframes", "F2", "Ctrl+F2", anywhere, nil},
		{CopyLocation, "Copy /loc", "F3", "Ctrl+F3", anywhere, nil},
		{Info, "Info", "F4", "Ctrl+F4", anywhere, nil},
		{FrameGraph, "Frame graph", "F5", "Ctrl+F5", anywhere, nil},
		{Compass, "Compass", "F6", "Ctrl+F6", anywhere, nil},
		{Settings, "Options", "F7", "Ctrl+F7 F11", anywhere, nil},
		{SlowerMouse, "Slower mouse", "F8", "Ctrl+F8", anywhere, nil},
		{FasterMouse, "Faster mouse", "F9", "Ctrl+F9", anywhere, nil},
		{FullScreen, "Full screen", "Alt+Enter", "Alt+Enter", anywhere, nil},
		{Screenshot, "Screenshot", "F12 KeypadMultiply", "KeypadMultiply", anywhere, nil},
		{Quit, "Leave", "Shift+Escape", "Shift+Escape", anywhere, always(client.Quit{})},
	}, shortcutActions()...)
}

// Applies reports whether the action does anything online, or else offline.
func (d Description) Applies(isOnline bool) bool {
	return d.where == anywhere || (d.where == online) == isOnline
}

// Describe returns an action's row of Actions.
func Describe(a Action) Description {
	all := Actions()
	return all[slices.IndexFunc(all, func(d Description) bool { return d.Action == a })]
}
