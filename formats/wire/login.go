package wire

// CharacterList is the server's list of an account's characters, sent on connecting and after logging off.
type CharacterList struct {
	Status          uint32 // always 0
	Characters      []Character
	Deleted         []Character // always empty from ACE
	Slots           uint32      // how many characters the account may have
	Account         string      // to be sent back with exactly this spelling
	TurbineChat     bool
	ThroneOfDestiny bool // the account owns that expansion
}

func (m *CharacterList) code(c *coder) {
	u32(c, &m.Status)
	list(c, &m.Characters, character)
	list(c, &m.Deleted, character)
	u32(c, &m.Slots)
	text(c, &m.Account)
	bool32(c, &m.TurbineChat)
	bool32(c, &m.ThroneOfDestiny)
}

// Character is an entry of a [CharacterList].
type Character struct {
	ID               ObjectID
	Name             string
	SecondsGreyedOut uint32 // not 0 if it is about to be deleted
}

func character(c *coder, m *Character) {
	u32(c, &m.ID)
	text(c, &m.Name)
	u32(c, &m.SecondsGreyedOut)
}

// ServerName comes from the server with each [CharacterList].
type ServerName struct {
	Connections    int32
	MaxConnections int32 // -1 for no limit
	Name           string
}

func (m *ServerName) code(c *coder) {
	u32(c, &m.Connections)
	u32(c, &m.MaxConnections)
	text(c, &m.Name)
}

// CharacterEnterWorldRequest is the client's first step into the world.
type CharacterEnterWorldRequest struct{}

func (*CharacterEnterWorldRequest) code(*coder) {}

// CharacterEnterWorldServerReady is the server's answer to [CharacterEnterWorldRequest].
type CharacterEnterWorldServerReady struct{}

func (*CharacterEnterWorldServerReady) code(*coder) {}

// CharacterEnterWorld is the client's choice of character, once the server is ready.
type CharacterEnterWorld struct {
	Character ObjectID
	Account   string // as in [CharacterList]
}

func (m *CharacterEnterWorld) code(c *coder) {
	u32(c, &m.Character)
	text(c, &m.Account)
}

// CharacterLogOff is the client's request to leave the world, and the server's word that it has left.
type CharacterLogOff struct {
	Character ObjectID // a client may name it; ACE neither reads nor sends it
}

func (m *CharacterLogOff) code(c *coder) {
	if c.more(m.Character != 0) {
		u32(c, &m.Character)
	}
}

// CharacterError is the server's refusal of a login, or of a character.
type CharacterError struct {
	Reason CharacterErrorReason
}

func (m *CharacterError) code(c *coder) { u32(c, &m.Reason) }

// CharacterErrorReason is the reason in a [CharacterError].
type CharacterErrorReason uint32

// The values of [CharacterErrorReason].
const (
	ReasonAccountInUse           CharacterErrorReason = 1
	ReasonAccountLogin           CharacterErrorReason = 3
	ReasonServerCrash            CharacterErrorReason = 4
	ReasonLogOff                 CharacterErrorReason = 5
	ReasonDelete                 CharacterErrorReason = 6
	ReasonServerCrash2           CharacterErrorReason = 8
	ReasonAccountInvalid         CharacterErrorReason = 9
	ReasonNoSuchAccount          CharacterErrorReason = 10
	ReasonCannotEnter            CharacterErrorReason = 11
	ReasonStressAccount          CharacterErrorReason = 12
	ReasonCharacterInWorld       CharacterErrorReason = 13
	ReasonAccountMissing         CharacterErrorReason = 14
	ReasonCharacterNotOwned      CharacterErrorReason = 15
	ReasonCharacterInWorldServer CharacterErrorReason = 16
	ReasonOldCharacter           CharacterErrorReason = 17
	ReasonCorruptCharacter       CharacterErrorReason = 18
	ReasonStartServerDown        CharacterErrorReason = 19
	ReasonCannotPlaceCharacter   CharacterErrorReason = 20
	ReasonServerFull             CharacterErrorReason = 21
	ReasonCharacterLocked        CharacterErrorReason = 23
	ReasonSubscriptionExpired    CharacterErrorReason = 24
)

// AccountBoot is the server's word that it is ending the connection.
type AccountBoot struct {
	Reason string // may be empty; it is worded to follow "You have been booted"
}

func (m *AccountBoot) code(c *coder) {
	if c.more(m.Reason != "") {
		text(c, &m.Reason)
	}
}

// AccountBanned is the server's refusal of a banned account.
type AccountBanned struct {
	Seconds uint32 // until the ban ends
	Reason  string // may be empty
}

func (m *AccountBanned) code(c *coder) {
	u32(c, &m.Seconds)
	if c.more(m.Reason != "") {
		text(c, &m.Reason)
	}
}

// LoginComplete is the client's word that it has arrived, due after entering the world and after each
// [PlayerTeleport]. Until then the player is hidden and its positions are ignored.
type LoginComplete struct{ ActionHeader }

func (*LoginComplete) code(*coder) {}

// PingRequest is the client's request for a [PingResponse].
type PingRequest struct{ ActionHeader }

func (*PingRequest) code(*coder) {}

// PingResponse is the server's answer to [PingRequest]. ACE also sends it unasked at character selection.
type PingResponse struct{ EventHeader }

func (*PingResponse) code(*coder) {}
