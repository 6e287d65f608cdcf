package panels

import (
	"cmp"
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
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
	{kindOwnTell, "Your tells", 0xD2D264, tabTalk},
	{client.ChatEmote, "Emotes", 0xD2D2C8, tabTalk},
	{client.ChatFellowship, "Fellowship", 0xFFFF3F, tabTalk},
	{client.ChatAllegiance, "Allegiance", 0xEE921E, tabTalk},
	{client.ChatRoom, "General, trade and other rooms", 0xB4DCF0, tabTalk},
	{client.ChatCombat, "Your blows", 0xF57572, tabCombat},
	{client.ChatHurt, "Blows against you", 0xFF3F3F, tabCombat},
	{kindMagic, "Magic", 0x3FBFFF, tabCombat},
	{kindAdvancement, "Advancement", 0x3FDCDC, tabSystem},
	{kindServer, "The server's warnings", 0xFF7FFF, tabSystem},
	{client.ChatNotice, "Refusals and warnings", 0xF07862, tabSystem},
	{client.ChatLocal, "Plugins", 0xB4DCF0, tabSystem},
	{client.ChatSystem, "The game's messages", 0x80FF7F, tabSystem},
}

// The kinds that only the window tells apart, by the server's type of a text.
const (
	kindOwnTell     client.ChatKind = "own_tell"
	kindMagic       client.ChatKind = "magic"
	kindAdvancement client.ChatKind = "advancement"
	kindServer      client.ChatKind = "server"
)

var kindsOfTypes = map[wire.ChatType]client.ChatKind{
	wire.ChatOutgoingTell: kindOwnTell, wire.ChatMagic: kindMagic, wire.ChatSpellcasting: kindMagic,
	wire.ChatAdvancement: kindAdvancement, wire.ChatSystem: kindServer,
}

func chatKindOf(line client.Chat) chatKind {
	kind := cmp.Or(kindsOfTypes[line.Type], line.Kind)
	if i := slices.IndexFunc(chatKinds, func(k chatKind) bool { return k.kind == kind }); i >= 0 {
		return chatKinds[i]
	}
	return chatKinds[len(chatKinds)-1]
}

func chatColor(line client.Chat) toolkit.Color {
	if line.IsNews {
		return noticeColor(line)
	}
	return toolkit.RGB(chatKindOf(line).color)
}

// noticeColor keeps red for refusals and warnings.
func noticeColor(line client.Chat) toolkit.Color {
	if line.IsNews {
		return toolkit.ColorText
	}
	return toolkit.ColorBad
}

// showsIn follows the player's filters. At first tabAll leaves out notices, which show over the world.
func (k chatKind) showsIn(e *Env, tab string) bool {
	if chosen, isSet := e.Layout.ChatFilters[tab][string(k.kind)]; isSet {
		return chosen
	}
	return k.tab == tab || tab == tabAll && k.kind != client.ChatNotice
}
