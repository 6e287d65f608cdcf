package wire

// FellowshipCreate is the client's request to found a fellowship.
type FellowshipCreate struct {
	ActionHeader
	Name            string
	ShareExperience bool
}

func (m *FellowshipCreate) code(c *coder) {
	text(c, &m.Name)
	bool32(c, &m.ShareExperience)
}

// FellowshipQuit is the client's request to leave its fellowship.
type FellowshipQuit struct {
	ActionHeader
	Disband bool // only for the leader
}

func (m *FellowshipQuit) code(c *coder) { bool32(c, &m.Disband) }

// FellowshipDismiss is the leader's request to remove a fellow.
type FellowshipDismiss struct {
	ActionHeader
	Fellow ObjectID
}

func (m *FellowshipDismiss) code(c *coder) { u32(c, &m.Fellow) }

// FellowshipRecruit is the client's request to invite a player.
type FellowshipRecruit struct {
	ActionHeader
	Target ObjectID
}

func (m *FellowshipRecruit) code(c *coder) { u32(c, &m.Target) }

// FellowshipUpdateRequest is the client's request to be told of its fellows' vitals, or no longer.
type FellowshipUpdateRequest struct {
	ActionHeader
	On bool
}

func (m *FellowshipUpdateRequest) code(c *coder) { bool32(c, &m.On) }

// FellowshipAssignNewLeader is the leader's request to hand over the fellowship.
type FellowshipAssignNewLeader struct {
	ActionHeader
	Fellow ObjectID
}

func (m *FellowshipAssignNewLeader) code(c *coder) { u32(c, &m.Fellow) }

// FellowshipChangeOpenness is the leader's request to let every fellow recruit, or no longer.
type FellowshipChangeOpenness struct {
	ActionHeader
	Open bool
}

func (m *FellowshipChangeOpenness) code(c *coder) { bool32(c, &m.Open) }

// FellowshipFullUpdate is the server's whole description of the player's fellowship.
type FellowshipFullUpdate struct {
	EventHeader
	Empty           bool // nothing follows, which ACE sends if the fellowship has just ended
	Members         Table[ObjectID, Fellow]
	Name            string
	Leader          ObjectID
	ShareExperience bool
	EvenShares      bool
	Open            bool // every fellow may recruit
	Locked          bool
	Departed        Table[ObjectID, int32] // when each left a locked fellowship, in Unix seconds
	Locks           Table[string, FellowshipLock]
}

func (m *FellowshipFullUpdate) code(c *coder) {
	if !c.more(!m.Empty) {
		set(c, &m.Empty, true)
		return
	}
	table(c, &m.Members, fellow)
	text(c, &m.Name)
	u32(c, &m.Leader)
	each(c, bool32, &m.ShareExperience, &m.EvenShares, &m.Open, &m.Locked)
	table(c, &m.Departed, u32)
	keyedTable(c, &m.Locks, text, fellowshipLock)
}

// FellowshipUpdateFellow is the server's word that one fellow has joined or changed.
type FellowshipUpdateFellow struct {
	EventHeader
	ID     ObjectID
	Fellow Fellow
	Change FellowChange
}

func (m *FellowshipUpdateFellow) code(c *coder) {
	u32(c, &m.ID)
	fellow(c, &m.Fellow)
	u32(c, &m.Change)
}

// FellowshipFellowUpdateDone is the server's word that a run of updates to the fellowship is over.
type FellowshipFellowUpdateDone struct{ EventHeader }

func (*FellowshipFellowUpdateDone) code(*coder) {}

// FellowLeft is the server's word that a fellow has left. It may be the player.
type FellowLeft struct {
	EventHeader
	Fellow ObjectID
}

func (m *FellowLeft) code(c *coder) { u32(c, &m.Fellow) }

// FellowDismissed is the server's word that a fellow was removed. It may be the player.
type FellowDismissed struct {
	EventHeader
	Fellow ObjectID
}

func (m *FellowDismissed) code(c *coder) { u32(c, &m.Fellow) }

// FellowshipDisband is the server's word that the fellowship has ended.
type FellowshipDisband struct{ EventHeader }

func (*FellowshipDisband) code(*coder) {}

// Fellow is a member of a fellowship.
type Fellow struct {
	CachedExperience uint32 // always 0 from ACE
	CachedLuminance  uint32 // always 0 from ACE
	Level            uint32
	MaxHealth        uint32
	MaxStamina       uint32
	MaxMana          uint32
	Health           uint32
	Stamina          uint32
	Mana             uint32
	ShareLoot        uint32 // from ACE always 16 in a full update, and otherwise 2 for yes
	Name             string
}

func fellow(c *coder, m *Fellow) {
	u32(c, &m.CachedExperience)
	u32(c, &m.CachedLuminance)
	u32(c, &m.Level)
	u32(c, &m.MaxHealth)
	u32(c, &m.MaxStamina)
	u32(c, &m.MaxMana)
	u32(c, &m.Health)
	u32(c, &m.Stamina)
	u32(c, &m.Mana)
	u32(c, &m.ShareLoot)
	text(c, &m.Name)
}

// FellowshipLock is a quest's lock on a fellowship.
type FellowshipLock struct {
	Unknown  [3]uint32 // always 0 from ACE
	Time     uint32    // Unix seconds
	Sequence uint32    // counts its renewals from 1
}

func fellowshipLock(c *coder, m *FellowshipLock) {
	each(c, u32, &m.Unknown[0], &m.Unknown[1], &m.Unknown[2])
	u32(c, &m.Time)
	u32(c, &m.Sequence)
}

// FellowChange says what is new in a [FellowshipUpdateFellow]. All fields travel in each case.
type FellowChange uint32

// The values of [FellowChange].
const (
	FellowFull   FellowChange = 1
	FellowStats  FellowChange = 2
	FellowVitals FellowChange = 3
)
