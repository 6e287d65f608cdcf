package wire

// ModifyCharacterSquelch is the client's request to stop or resume hearing one character.
type ModifyCharacterSquelch struct {
	ActionHeader
	Squelch   bool
	Character ObjectID // 0 to go by the name
	Name      string
	Type      ChatType // or [ChatAllChannels]
}

func (m *ModifyCharacterSquelch) code(c *coder) {
	bool32(c, &m.Squelch)
	u32(c, &m.Character)
	text(c, &m.Name)
	u32(c, &m.Type)
}

// ModifyAccountSquelch is the client's request to stop or resume hearing all the characters of an account.
type ModifyAccountSquelch struct {
	ActionHeader
	Squelch bool
	Name    string // of one of its characters
}

func (m *ModifyAccountSquelch) code(c *coder) {
	bool32(c, &m.Squelch)
	text(c, &m.Name)
}

// ModifyGlobalSquelch is the client's request to stop or resume hearing one type of text from everyone.
type ModifyGlobalSquelch struct {
	ActionHeader
	Squelch bool
	Type    ChatType
}

func (m *ModifyGlobalSquelch) code(c *coder) {
	bool32(c, &m.Squelch)
	u32(c, &m.Type)
}

// SetSquelchDB is the server's whole list of what the player does not hear. The server does the filtering.
type SetSquelchDB struct {
	EventHeader
	Accounts   Table[string, uint32] // always empty from ACE
	Characters Table[ObjectID, Squelch]
	Global     Squelch
}

func (m *SetSquelchDB) code(c *coder) {
	keyedTable(c, &m.Accounts, text, u32)
	table(c, &m.Characters, squelch)
	squelch(c, &m.Global)
}

// Squelch is what the player does not hear from one character, or from everyone.
type Squelch struct {
	Masks   []SquelchMask // the first counts; ACE may repeat it
	Name    string
	Account bool // it holds for the character's whole account
}

func squelch(c *coder, m *Squelch) {
	list(c, &m.Masks, u32)
	text(c, &m.Name)
	bool32(c, &m.Account)
}

// SquelchMask is a set of chat types, each with the bit of its number.
type SquelchMask uint32

// SquelchAll is the mask of every chat type.
const SquelchAll SquelchMask = 0xFFFFFFFF

// Has reports whether the mask covers a type.
func (m SquelchMask) Has(t ChatType) bool { return m>>t&1 != 0 }
