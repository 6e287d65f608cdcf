package client

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
)

// Event is one of the types of this package that have an EventName.
type Event interface {
	// EventName returns the name that Lua plugins and acplay's JSON have for the event.
	EventName() string
}

// StateChanged tells of a new State. Err is why the connection ended or the latest request failed, if it did.
type StateChanged struct {
	State State
	Err   error
}

// ObjectAppeared tells of an object that has come into sight.
type ObjectAppeared struct{ Object }

// ObjectMoved comes for each half metre that an object goes, at most once a tick, and when it comes to rest.
type ObjectMoved struct{ Object }

// ObjectChanged tells of a change in anything but an object's position.
type ObjectChanged struct{ Object }

// ObjectLeft tells of an object that is gone, as it was last told of.
type ObjectLeft struct{ Object }

// ChatKind is what a line of chat is.
type ChatKind string

// The kinds of chat.
const (
	ChatSpeech ChatKind = "speech"
	ChatTell   ChatKind = "tell"
	ChatEmote  ChatKind = "emote"
	ChatSystem ChatKind = "system"
	ChatCombat ChatKind = "combat"
	ChatHurt   ChatKind = "hurt"   // combat that goes against the player
	ChatNotice ChatKind = "notice" // a refusal or a warning
	ChatLocal  ChatKind = "local"  // from Print
)

// Chat is a line of the chat window. Its texts have no control characters but line breaks.
type Chat struct {
	Kind   ChatKind
	Sender wire.ObjectID // 0 for none
	From   string        // the sender's name
	Said   string        // the sender's own words
	Line   string        // all of it, as it is shown
}

// Level is how much there is of a vital.
type Level struct{ Current, Max int }

// Vitals is the player's, and the event for a change in them. Offline they are zero.
type Vitals struct{ Health, Stamina, Mana Level }

// Teleported comes when the player has arrived, on entering the world too.
type Teleported struct{ Position space.Position }

// LandblockLoaded tells of a landblock that is now the player's or one of the eight around it.
type LandblockLoaded struct{ Landblock space.Landblock }

// LandblockUnloaded tells of one that no longer is.
type LandblockUnloaded struct{ Landblock space.Landblock }

// WalkEnded tells how a WalkTo ended.
type WalkEnded struct {
	To      space.Position
	Outcome Outcome
}

// Tick comes for every TickLength of the client's time, after the other events of its step.
type Tick struct{}

// EventName implements Event.
func (StateChanged) EventName() string { return "state" }

// EventName implements Event.
func (ObjectAppeared) EventName() string { return "object_appeared" }

// EventName implements Event.
func (ObjectMoved) EventName() string { return "object_moved" }

// EventName implements Event.
func (ObjectChanged) EventName() string { return "object_changed" }

// EventName implements Event.
func (ObjectLeft) EventName() string { return "object_left" }

// EventName implements Event.
func (Chat) EventName() string { return "chat" }

// EventName implements Event.
func (Vitals) EventName() string { return "vitals" }

// EventName implements Event.
func (Teleported) EventName() string { return "teleport" }

// EventName implements Event.
func (LandblockLoaded) EventName() string { return "landblock_loaded" }

// EventName implements Event.
func (LandblockUnloaded) EventName() string { return "landblock_unloaded" }

// EventName implements Event.
func (WalkEnded) EventName() string { return "walk_ended" }

// EventName implements Event.
func (Tick) EventName() string { return "tick" }
