package wire

// Talk is what a client says aloud. Text that starts with @ is a command for the server.
type Talk struct {
	ActionHeader
	Text string
}

func (m *Talk) code(c *coder) { text(c, &m.Text) }

// Tell is what a client says to one player, by name.
type Tell struct {
	ActionHeader
	Text   string
	Target string
}

func (m *Tell) code(c *coder) {
	text(c, &m.Text)
	text(c, &m.Target)
}

// TalkDirect is what a client says to one player or creature, by id.
type TalkDirect struct {
	ActionHeader
	Text   string
	Target ObjectID
}

func (m *TalkDirect) code(c *coder) {
	text(c, &m.Text)
	u32(c, &m.Target)
}

// Emote is a client's own words for what its player does.
type Emote struct {
	ActionHeader
	Text string
}

func (m *Emote) code(c *coder) { text(c, &m.Text) }

// SoulEmote is a client's words for a pose. The motion travels in a [MoveToState].
type SoulEmote struct {
	ActionHeader
	Text string
}

func (m *SoulEmote) code(c *coder) { text(c, &m.Text) }

// HearSpeech is the server's report of something said nearby, also by the player itself.
type HearSpeech struct {
	Text       string
	SenderName string
	Sender     ObjectID
	Type       ChatType
}

func (m *HearSpeech) code(c *coder) {
	text(c, &m.Text)
	text(c, &m.SenderName)
	u32(c, &m.Sender)
	u32(c, &m.Type)
}

// HearRangedSpeech is the server's report of something said that carries a given distance.
type HearRangedSpeech struct {
	Text       string
	SenderName string
	Sender     ObjectID
	Range      float32 // metres
	Type       ChatType
}

func (m *HearRangedSpeech) code(c *coder) {
	text(c, &m.Text)
	text(c, &m.SenderName)
	u32(c, &m.Sender)
	f32(c, &m.Range)
	u32(c, &m.Type)
}

// HearTell is the server's report of something said to the player alone.
type HearTell struct {
	EventHeader
	Text        string
	SenderName  string
	Sender      ObjectID
	Target      ObjectID
	Type        ChatType
	SecretFlags uint32 // always 0 from ACE
}

func (m *HearTell) code(c *coder) {
	text(c, &m.Text)
	text(c, &m.SenderName)
	u32(c, &m.Sender)
	u32(c, &m.Target)
	u32(c, &m.Type)
	u32(c, &m.SecretFlags)
}

// HearEmote is the server's report of an [Emote].
type HearEmote struct {
	Sender     ObjectID
	SenderName string
	Text       string
}

func (m *HearEmote) code(c *coder) {
	u32(c, &m.Sender)
	text(c, &m.SenderName)
	text(c, &m.Text)
}

// HearSoulEmote is the server's report of a [SoulEmote].
type HearSoulEmote struct {
	Sender     ObjectID
	SenderName string
	Text       string
}

func (m *HearSoulEmote) code(c *coder) {
	u32(c, &m.Sender)
	text(c, &m.SenderName)
	text(c, &m.Text)
}

// ServerMessage is the server's own text for the chat window. It may have several lines.
type ServerMessage struct {
	Text string
	Type ChatType
}

func (m *ServerMessage) code(c *coder) {
	text(c, &m.Text)
	u32(c, &m.Type)
}

// PopupString is the server's text for a dialog.
type PopupString struct {
	EventHeader
	Text string
}

func (m *PopupString) code(c *coder) { text(c, &m.Text) }

// TransientString is the server's text to show for a moment.
type TransientString struct {
	EventHeader
	Text string
}

func (m *TransientString) code(c *coder) { text(c, &m.Text) }

// ChatType says what a line of text is about, and so its colour.
type ChatType uint32

// The values of [ChatType].
const (
	ChatBroadcast      ChatType = 0
	ChatAllChannels    ChatType = 1
	ChatSpeech         ChatType = 2
	ChatTell           ChatType = 3
	ChatOutgoingTell   ChatType = 4
	ChatSystem         ChatType = 5
	ChatCombat         ChatType = 6
	ChatMagic          ChatType = 7
	ChatChannel        ChatType = 8
	ChatChannelSend    ChatType = 9
	ChatSocial         ChatType = 10
	ChatSocialSend     ChatType = 11
	ChatEmote          ChatType = 12
	ChatAdvancement    ChatType = 13
	ChatAbuse          ChatType = 14
	ChatHelp           ChatType = 15
	ChatAppraisal      ChatType = 16
	ChatSpellcasting   ChatType = 17
	ChatAllegiance     ChatType = 18
	ChatFellowship     ChatType = 19
	ChatWorldBroadcast ChatType = 20
	ChatCombatEnemy    ChatType = 21
	ChatCombatSelf     ChatType = 22
	ChatRecall         ChatType = 23
	ChatCraft          ChatType = 24
	ChatSalvaging      ChatType = 25
	ChatAdminTell      ChatType = 31
)
