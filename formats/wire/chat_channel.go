package wire

// TalkChannel is what a client says on a channel, such as its fellowship's.
type TalkChannel struct {
	ActionHeader
	Channel Channel
	Text    string
}

func (m *TalkChannel) code(c *coder) {
	u32(c, &m.Channel)
	text(c, &m.Text)
}

// ChannelBroadcast is the server's report of something said on a channel.
type ChannelBroadcast struct {
	EventHeader
	Channel    Channel
	SenderName string // empty for the player's own line
	Text       string
}

func (m *ChannelBroadcast) code(c *coder) {
	u32(c, &m.Channel)
	text(c, &m.SenderName)
	text(c, &m.Text)
}

// AddChannel is the client's request to hear a channel of the staff. ACE ignores it from other players.
type AddChannel struct {
	ActionHeader
	Channel Channel
}

func (m *AddChannel) code(c *coder) { u32(c, &m.Channel) }

// RemoveChannel is the client's request to undo an [AddChannel].
type RemoveChannel struct {
	ActionHeader
	Channel Channel
}

func (m *RemoveChannel) code(c *coder) { u32(c, &m.Channel) }

// ListChannels is the client's request for a [ChannelList]. ACE answers only its staff.
type ListChannels struct {
	ActionHeader
	Channel Channel
}

func (m *ListChannels) code(c *coder) { u32(c, &m.Channel) }

// ChannelList is the server's list of the players who hear a channel.
type ChannelList struct {
	EventHeader
	Names []string
}

func (m *ChannelList) code(c *coder) { list(c, &m.Names, text) }

// IndexChannels is the client's request for a [ChannelIndex]. ACE answers only its staff.
type IndexChannels struct{ ActionHeader }

func (*IndexChannels) code(*coder) {}

// ChannelIndex is the server's list of the channels that the player may join.
type ChannelIndex struct {
	EventHeader
	Lists [][]string // ACE writes one for each role on its staff that the player has
}

func (m *ChannelIndex) code(c *coder) {
	for i := 0; c.more(i < len(m.Lists)); i++ {
		if !c.writing {
			m.Lists = append(m.Lists, nil)
		}
		list(c, &m.Lists[i], text)
	}
}

// SetAwayMode is the client's request to be shown as away from the keyboard, or as back.
type SetAwayMode struct {
	ActionHeader
	Away bool
}

func (m *SetAwayMode) code(c *coder) { bool32(c, &m.Away) }

// SetAwayMessage is the client's answer to tells while it is away.
type SetAwayMessage struct {
	ActionHeader
	Text string // empty for the server's own
}

func (m *SetAwayMessage) code(c *coder) { text(c, &m.Text) }

// Channel is a channel of chat, or a set of them. Those up to [ChannelHelp] are for the staff.
type Channel uint32

// The flags of [Channel].
const (
	ChannelAbuse               Channel = 0x1
	ChannelAdmin               Channel = 0x2
	ChannelAudit               Channel = 0x4
	ChannelAdvocate1           Channel = 0x8
	ChannelAdvocate2           Channel = 0x10
	ChannelAdvocate3           Channel = 0x20
	ChannelQA1                 Channel = 0x40
	ChannelQA2                 Channel = 0x80
	ChannelDebug               Channel = 0x100
	ChannelSentinel            Channel = 0x200
	ChannelHelp                Channel = 0x400
	ChannelFellowship          Channel = 0x800
	ChannelVassals             Channel = 0x1000
	ChannelPatron              Channel = 0x2000
	ChannelMonarch             Channel = 0x4000
	ChannelCoVassals           Channel = 0x1000000
	ChannelAllegianceBroadcast Channel = 0x2000000
	ChannelFellowshipBroadcast Channel = 0x4000000
	ChannelCelestialHand       Channel = 0x8000000
	ChannelEldrytchWeb         Channel = 0x10000000
	ChannelRadiantBlood        Channel = 0x20000000
	ChannelOlthoi              Channel = 0x40000000
)
