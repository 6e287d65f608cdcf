package wire

// The requests in this file manage an allegiance. Most need an officer's rank, and ACE answers them with chat text or an
// error code.

// QueryAllegianceName is the client's request for the allegiance's name.
type QueryAllegianceName struct{ ActionHeader }

func (*QueryAllegianceName) code(*coder) {}

// SetAllegianceName is the client's request to name the allegiance.
type SetAllegianceName struct {
	ActionHeader
	Name string
}

func (m *SetAllegianceName) code(c *coder) { text(c, &m.Name) }

// ClearAllegianceName is the client's request to take away the allegiance's name.
type ClearAllegianceName struct{ ActionHeader }

func (*ClearAllegianceName) code(*coder) {}

// QueryMotd is the client's request for the allegiance's message of the day.
type QueryMotd struct{ ActionHeader }

func (*QueryMotd) code(*coder) {}

// SetMotd is the client's request to set the message of the day.
type SetMotd struct {
	ActionHeader
	Text string
}

func (m *SetMotd) code(c *coder) { text(c, &m.Text) }

// ClearMotd is the client's request to erase the message of the day.
type ClearMotd struct{ ActionHeader }

func (*ClearMotd) code(*coder) {}

// ListAllegianceOfficers is the client's request for the names of the officers.
type ListAllegianceOfficers struct{ ActionHeader }

func (*ListAllegianceOfficers) code(*coder) {}

// SetAllegianceOfficer is the client's request to make a member an officer.
type SetAllegianceOfficer struct {
	ActionHeader
	Name  string
	Level OfficerLevel
}

func (m *SetAllegianceOfficer) code(c *coder) {
	text(c, &m.Name)
	u32(c, &m.Level)
}

// RemoveAllegianceOfficer is the client's request to dismiss an officer.
type RemoveAllegianceOfficer struct {
	ActionHeader
	Name string
}

func (m *RemoveAllegianceOfficer) code(c *coder) { text(c, &m.Name) }

// ClearAllegianceOfficers is the client's request to dismiss all officers.
type ClearAllegianceOfficers struct{ ActionHeader }

func (*ClearAllegianceOfficers) code(*coder) {}

// ListAllegianceOfficerTitles is the client's request for what each level of officer is called.
type ListAllegianceOfficerTitles struct{ ActionHeader }

func (*ListAllegianceOfficerTitles) code(*coder) {}

// SetAllegianceOfficerTitle is the client's request to rename a level of officer.
type SetAllegianceOfficerTitle struct {
	ActionHeader
	Level OfficerLevel
	Title string
}

func (m *SetAllegianceOfficerTitle) code(c *coder) {
	u32(c, &m.Level)
	text(c, &m.Title)
}

// ClearAllegianceOfficerTitles is the client's request to restore the usual titles of officers.
type ClearAllegianceOfficerTitles struct{ ActionHeader }

func (*ClearAllegianceOfficerTitles) code(*coder) {}

// DoAllegianceLockAction is the client's request to change or learn whether new vassals may join.
type DoAllegianceLockAction struct {
	ActionHeader
	Command LockCommand
}

func (m *DoAllegianceLockAction) code(c *coder) { u32(c, &m.Command) }

// SetAllegianceApprovedVassal is the client's request to let one player join a locked allegiance.
type SetAllegianceApprovedVassal struct {
	ActionHeader
	Name string
}

func (m *SetAllegianceApprovedVassal) code(c *coder) { text(c, &m.Name) }

// DoAllegianceHouseAction is the client's request to change or learn the members' access to the monarch's house.
type DoAllegianceHouseAction struct {
	ActionHeader
	Command AllegianceHouseCommand
}

func (m *DoAllegianceHouseAction) code(c *coder) { u32(c, &m.Command) }

// AllegianceChatGag is the client's request to silence a member in the allegiance's room, or no longer.
type AllegianceChatGag struct {
	ActionHeader
	Name   string
	Gagged bool
}

func (m *AllegianceChatGag) code(c *coder) {
	text(c, &m.Name)
	bool32(c, &m.Gagged)
}

// AllegianceChatBoot is the client's request to remove a member from the allegiance's room.
type AllegianceChatBoot struct {
	ActionHeader
	Name   string
	Reason string
}

func (m *AllegianceChatBoot) code(c *coder) {
	text(c, &m.Name)
	text(c, &m.Reason)
}

// BreakAllegianceBoot is the client's request to expel a member.
type BreakAllegianceBoot struct {
	ActionHeader
	Name    string
	Account bool // with the other characters of its account
}

func (m *BreakAllegianceBoot) code(c *coder) {
	text(c, &m.Name)
	bool32(c, &m.Account)
}

// ListAllegianceBans is the client's request for the players who may not join.
type ListAllegianceBans struct{ ActionHeader }

func (*ListAllegianceBans) code(*coder) {}

// AddAllegianceBan is the client's request to keep a player from joining.
type AddAllegianceBan struct {
	ActionHeader
	Name string
}

func (m *AddAllegianceBan) code(c *coder) { text(c, &m.Name) }

// RemoveAllegianceBan is the client's request to undo an [AddAllegianceBan].
type RemoveAllegianceBan struct {
	ActionHeader
	Name string
}

func (m *RemoveAllegianceBan) code(c *coder) { text(c, &m.Name) }

// OfficerLevel is the rank of an officer of an allegiance.
type OfficerLevel uint32

// The values of [OfficerLevel].
const (
	OfficerSpeaker   OfficerLevel = 1
	OfficerSeneschal OfficerLevel = 2
	OfficerCastellan OfficerLevel = 3
)

// LockCommand is what a [DoAllegianceLockAction] asks for.
type LockCommand uint32

// The values of [LockCommand].
const (
	LockOff           LockCommand = 1
	LockOn            LockCommand = 2
	LockToggle        LockCommand = 3
	LockCheck         LockCommand = 4
	LockListApproved  LockCommand = 5
	LockClearApproved LockCommand = 6
)

// AllegianceHouseCommand is what a [DoAllegianceHouseAction] asks for.
type AllegianceHouseCommand uint32

// The values of [AllegianceHouseCommand].
const (
	AllegianceHouseCheck        AllegianceHouseCommand = 1
	AllegianceHouseOpen         AllegianceHouseCommand = 2
	AllegianceHouseClose        AllegianceHouseCommand = 3
	AllegianceHouseOpenStorage  AllegianceHouseCommand = 4
	AllegianceHouseCloseStorage AllegianceHouseCommand = 5
)
