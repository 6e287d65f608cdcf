package practice

import (
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
)

func (p *player) handleChannels(message wire.Message) {
	switch m := message.(type) {
	case *wire.TalkChannel:
		p.talkOn(m.Channel, sanitizeText(m.Text))
	case *wire.TurbineChat:
		if m.Kind == wire.RoomKindRequest && len(m.Text) <= 4*maxText {
			p.talkInRoom(m)
		}
	}
}

func (p *player) talkOn(channel wire.Channel, text string) {
	listens, refusal := p.listenersOn(channel)
	if refusal != 0 {
		p.sendCode(refusal)
		return
	}
	textType := wire.ChatAllegiance
	if channel == wire.ChannelFellowship {
		textType = wire.ChatFellowship
	}
	for _, other := range p.server.players {
		if other == p {
			p.send(&wire.ChannelBroadcast{Channel: channel, Text: text})
		} else if listens(other.character) && other.hears(p.Object, textType) {
			other.send(&wire.ChannelBroadcast{Channel: channel, SenderName: p.name(), Text: text})
		}
	}
}

func (p *player) listenersOn(channel wire.Channel) (listens func(*character) bool, refusal wire.ErrorCode) {
	ch := p.character
	switch {
	case channel == wire.ChannelFellowship && ch.fellowship == nil:
		return nil, codeNoFellowship
	case channel == wire.ChannelFellowship:
		return func(other *character) bool { return other.fellowship == ch.fellowship }, 0
	case !p.server.inAllegiance(ch):
		return nil, codeNoAllegiance
	case channel == wire.ChannelAllegianceBroadcast && ch.patron != nil:
		return nil, codeNoAuthority
	case channel == wire.ChannelAllegianceBroadcast:
		return func(other *character) bool { return other.monarch() == ch }, 0
	case channel == wire.ChannelVassals && len(p.server.vassalsOf(ch)) > 0:
		return func(other *character) bool { return other.patron == ch }, 0
	case ch.patron == nil:
	case channel == wire.ChannelMonarch:
		return func(other *character) bool { return other == ch.monarch() }, 0
	case channel == wire.ChannelPatron:
		return func(other *character) bool { return other == ch.patron }, 0
	case channel == wire.ChannelCoVassals:
		return func(other *character) bool { return slices.Contains([]*character{other, other.patron}, ch.patron) }, 0
	}
	return nil, codeChannelDenied
}

// talkInRoom ignores a line for a room that the player has not got, as ACE does.
func (p *player) talkInRoom(m *wire.TurbineChat) {
	option, known := map[wire.RoomType]wire.Option{
		wire.RoomAllegiance: wire.OptionHearAllegiance, wire.RoomGeneral: wire.OptionHearGeneral, wire.RoomTrade: wire.OptionHearTrade,
		wire.RoomLFG: wire.OptionHearLFG, wire.RoomRoleplay: wire.OptionHearRoleplay,
	}[m.Type]
	private := m.Type == wire.RoomAllegiance
	if !known || private && !p.server.inAllegiance(p.character) {
		return
	}
	for _, other := range p.server.players {
		belongs := !private || other.character.monarch() == p.character.monarch()
		if belongs && other.hasOption(option) && other.hears(p.Object, wire.ChatAllChannels) {
			other.send(wire.RoomLine(m.Room, m.Type, p.Object, p.name(), m.Text))
		}
	}
	p.send(wire.RoomReceipt(m.Context))
}
