package chat

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
)

// The kinds of what is said on a Channel.
const (
	Fellowship Kind = "fellowship"
	Allegiance Kind = "allegiance"
	Room       Kind = "room"
)

// Channel is a channel of a server, or one of its rooms.
type Channel struct {
	Name, Title string
	Kind        Kind

	Mask wire.Channel // 0 for a room

	Room   wire.RoomType
	Option wire.Option // by which a room is heard; 0 if it always is
}

// Channels lists them all, with those of a server's staff last.
func Channels() []Channel {
	return []Channel{
		{"fellowship", "Fellowship", Fellowship, wire.ChannelFellowship, 0, 0},
		{"allegiance", "Allegiance", Allegiance, 0, wire.RoomAllegiance, wire.OptionHearAllegiance},
		{"broadcast", "Allegiance broadcast", Allegiance, wire.ChannelAllegianceBroadcast, 0, 0},
		{"monarch", "To monarch", Allegiance, wire.ChannelMonarch, 0, 0},
		{"patron", "To patron", Allegiance, wire.ChannelPatron, 0, 0},
		{"vassals", "To vassals", Allegiance, wire.ChannelVassals, 0, 0},
		{"covassals", "Co-vassals", Allegiance, wire.ChannelCoVassals, 0, 0},
		{"general", "General", Room, 0, wire.RoomGeneral, wire.OptionHearGeneral},
		{"trade", "Trade", Room, 0, wire.RoomTrade, wire.OptionHearTrade},
		{"lfg", "LFG", Room, 0, wire.RoomLFG, wire.OptionHearLFG},
		{"roleplay", "Roleplay", Room, 0, wire.RoomRoleplay, wire.OptionHearRoleplay},
		{"society", "Society", Room, 0, wire.RoomSociety, wire.OptionHearSociety},
		{"olthoi", "Olthoi", Room, 0, wire.RoomOlthoi, 0},
		{"abuse", "Abuse", Room, wire.ChannelAbuse, 0, 0},
		{"admin", "Admin", Room, wire.ChannelAdmin, 0, 0},
		{"audit", "Audit", Room, wire.ChannelAudit, 0, 0},
		{"advocate1", "Advocate 1", Room, wire.ChannelAdvocate1, 0, 0},
		{"advocate2", "Advocate 2", Room, wire.ChannelAdvocate2, 0, 0},
		{"advocate3", "Advocate 3", Room, wire.ChannelAdvocate3, 0, 0},
		{"sentinel", "Sentinel", Room, wire.ChannelSentinel, 0, 0},
		{"help", "Help", Room, wire.ChannelHelp, 0, 0},
	}
}

// findChannel has a stand-in for one that is not known, so that no line is dropped.
func findChannel(is func(Channel) bool) Channel {
	all := Channels()
	if i := slices.IndexFunc(all, is); i >= 0 {
		return all[i]
	}
	return Channel{Name: "other", Title: "Channel", Kind: Room}
}

func (c Channel) line(sender wire.ObjectID, from, said string) Line {
	line := spoken(c.Kind, sender, from, "["+c.Title+`] %s says, "%s"`, said)
	line.Channel = c.Name
	return line
}

func onChannel(m *wire.ChannelBroadcast, player wire.ObjectID) Line {
	if m.Channel == wire.ChannelFellowshipBroadcast {
		return Note(Fellowship, "%s", m.Text)
	}
	channel := findChannel(func(c Channel) bool { return c.Mask == m.Channel && c.Mask != 0 })
	if m.SenderName != "" {
		return channel.line(0, m.SenderName, m.Text)
	}
	own := channel.line(player, "", m.Text)
	own.Sentence = fmt.Sprintf(`[%s] You say, "%s"`, channel.Title, own.Said)
	return own
}

// inRoom always goes by the sender's name, since ACE passes on whatever id the sender claims.
func inRoom(m *wire.TurbineChat) Line {
	if m.Kind != wire.RoomKindLine {
		return Line{}
	}
	room := cmp.Or(m.Type, wire.RoomGeneral)
	if room > wire.RoomSociety && room <= wire.RoomRadiantBlood {
		room = wire.RoomSociety
	}
	return findChannel(func(c Channel) bool { return c.Room == room }).line(m.Sender, m.SenderName, m.Text)
}

// social returns the line of a message about other players, or else that of a fight.
func social(message wire.Message, player wire.ObjectID) Line {
	switch m := message.(type) {
	case *wire.ChannelBroadcast:
		return onChannel(m, player)
	case *wire.TurbineChat:
		return inRoom(m)
	case *wire.QueryAgeResponse:
		if m.Name == "" {
			return Note(System, "You have played for %s.", m.Age)
		}
		return Note(System, "%s has played for %s.", m.Name, m.Age)
	}
	return fight(message)
}
