package panels

import (
	"slices"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// The chat's tabs.
const (
	tabAll    = "All"
	tabTalk   = "Talk"
	tabCombat = "Combat"
	tabSystem = "System"
)

var chatTabs = [...]string{tabAll, tabTalk, tabCombat, tabSystem}

// chatKind is how a kind of line is shown.
type chatKind struct {
	kind  client.ChatKind
	label string // in the menu of filters
	color uint32 // the game's
	tab   string // that shows it at first, besides tabAll
}

// chatKinds decides the chat's colours and filters. The last row also serves for a kind that has none.
var chatKinds = []chatKind{
	{client.ChatSpeech, "Speech", 0xFFFFFF, tabTalk},
	{client.ChatTell, "Tells", 0xFFFF3F, tabTalk},
	{client.ChatEmote, "Emotes", 0xD2D2C8, tabTalk},
	{client.ChatCombat, "Your blows", 0xF57572, tabCombat},
	{client.ChatHurt, "Blows against you", 0xFF3F3F, tabCombat},
	{client.ChatNotice, "Refusals and warnings", 0xF07862, tabSystem},
	{client.ChatLocal, "Plugins", 0xB4DCF0, tabSystem},
	{client.ChatSystem, "The game's messages", 0x80FF7F, tabSystem},
}

func chatKindOf(line client.Chat) chatKind {
	if i := slices.IndexFunc(chatKinds, func(k chatKind) bool { return k.kind == line.Kind }); i >= 0 {
		return chatKinds[i]
	}
	return chatKinds[len(chatKinds)-1]
}

func chatColor(line client.Chat) toolkit.Color { return toolkit.RGB(chatKindOf(line).color) }

// showsIn follows the player's filters. At first tabAll leaves out notices, which show over the world.
func (k chatKind) showsIn(e *Env, tab string) bool {
	if chosen, isSet := e.Layout.ChatFilters[tab][string(k.kind)]; isSet {
		return chosen
	}
	return k.tab == tab || tab == tabAll && k.kind != client.ChatNotice
}
