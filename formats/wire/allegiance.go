package wire

import (
	"math"

	"github.com/derethkit/derethkit/formats/space"
)

// SwearAllegiance is the client's request to become a player's vassal. The server first orders the player to go there.
type SwearAllegiance struct {
	ActionHeader
	Patron ObjectID
}

func (m *SwearAllegiance) code(c *coder) { u32(c, &m.Patron) }

// BreakAllegiance is the client's request to part from its patron or from a vassal.
type BreakAllegiance struct {
	ActionHeader
	Target ObjectID
}

func (m *BreakAllegiance) code(c *coder) { u32(c, &m.Target) }

// AllegianceUpdateRequest is the client's request for an [AllegianceUpdate], which ACE does not send at login.
type AllegianceUpdateRequest struct {
	ActionHeader
	On bool // the panel is open; ACE ignores it
}

func (m *AllegianceUpdateRequest) code(c *coder) { bool32(c, &m.On) }

// AllegianceInfoRequest is an officer's request for an [AllegianceInfoResponse].
type AllegianceInfoRequest struct {
	ActionHeader
	Name string
}

func (m *AllegianceInfoRequest) code(c *coder) { text(c, &m.Name) }

// AllegianceUpdate is the server's description of the player's place in its allegiance.
type AllegianceUpdate struct {
	EventHeader
	Rank       uint32 // 0 without an allegiance
	Allegiance Allegiance
}

func (m *AllegianceUpdate) code(c *coder) {
	u32(c, &m.Rank)
	allegiance(c, &m.Allegiance)
}

// AllegianceUpdateDone is the server's end mark after an [AllegianceUpdate].
type AllegianceUpdateDone struct {
	EventHeader
	Code ErrorCode
}

func (m *AllegianceUpdateDone) code(c *coder) { u32(c, &m.Code) }

// AllegianceUpdateAborted is the server's refusal of an [AllegianceUpdateRequest]. ACE does not send it.
type AllegianceUpdateAborted struct {
	EventHeader
	Code ErrorCode
}

func (m *AllegianceUpdateAborted) code(c *coder) { u32(c, &m.Code) }

// AllegianceInfoResponse is the server's description of another member's place in the allegiance.
type AllegianceInfoResponse struct {
	EventHeader
	Member     ObjectID
	Allegiance Allegiance
}

func (m *AllegianceInfoResponse) code(c *coder) {
	u32(c, &m.Member)
	allegiance(c, &m.Allegiance)
}

// AllegianceLoginNotification is the server's word that a member has entered or left the world.
type AllegianceLoginNotification struct {
	EventHeader
	Member ObjectID
	Online bool
}

func (m *AllegianceLoginNotification) code(c *coder) {
	u32(c, &m.Member)
	bool32(c, &m.Online)
}

// Allegiance is an allegiance as one member sees it: the monarch, the member's patron, the member and its vassals.
type Allegiance struct {
	Members                uint32                        // of the whole allegiance
	Followers              uint32                        // of this member, at any depth
	Officers               Table[ObjectID, OfficerLevel] // always empty from ACE
	OfficerTitles          []string                      // always empty from ACE
	MonarchBroadcastTime   uint32
	MonarchBroadcastsToday uint32
	SpeakerBroadcastTime   uint32
	SpeakerBroadcastsToday uint32
	Motd                   string // the message of the day; always empty from ACE
	MotdSetBy              string
	Room                   uint32         // its chat room
	Hometown               space.Position // in cell 0 if it has none
	Name                   string
	NameSetTime            uint32
	Locked                 bool
	ApprovedVassal         ObjectID
	Monarch                AllegianceMember // zero without an allegiance
	Vassals                []Vassal         // all the others, each after its patron
}

func allegiance(c *coder, m *Allegiance) {
	const knownVersion = 11
	each(c, u32, &m.Members, &m.Followers)
	count, version := uint16(0), uint16(knownVersion)
	if m.Monarch != (AllegianceMember{}) || len(m.Vassals) > 0 {
		count = uint16(c.fit(1+len(m.Vassals), math.MaxUint16))
	}
	each(c, u16, &count, &version)
	if version != knownVersion {
		c.fail("the allegiance is of version %d, and only %d is known", version, knownVersion)
	}
	table(c, &m.Officers, u32)
	list(c, &m.OfficerTitles, text)
	each(c, u32, &m.MonarchBroadcastTime, &m.MonarchBroadcastsToday, &m.SpeakerBroadcastTime, &m.SpeakerBroadcastsToday)
	each(c, text, &m.Motd, &m.MotdSetBy)
	u32(c, &m.Room)
	position(c, &m.Hometown)
	text(c, &m.Name)
	u32(c, &m.NameSetTime)
	bool32(c, &m.Locked)
	u32(c, &m.ApprovedVassal)
	if count > 0 {
		allegianceMember(c, &m.Monarch)
		items(c, &m.Vassals, uint32(count)-1, vassal)
	}
}

// Vassal is a member of an allegiance other than its monarch.
type Vassal struct {
	Patron ObjectID // for the viewer's own patron, ACE names the monarch
	Member AllegianceMember
}

func vassal(c *coder, m *Vassal) {
	u32(c, &m.Patron)
	allegianceMember(c, &m.Member)
}

// AllegianceMember is a character in an allegiance.
type AllegianceMember struct {
	ID               ObjectID
	CachedExperience uint32 // received from vassals, and not yet collected
	TithedExperience uint32 // passed up to its patron
	Flags            MemberFlags
	Gender           uint8 // a key of the CharGen table
	Heritage         uint8 // likewise
	Rank             uint16
	Level            uint32
	Loyalty          uint16
	Leadership       uint16
	TimeOnline       uint32 // always 0 from ACE
	Age              uint32 // of its oath; always 0 from ACE
	OldTimeOnline    uint64 // in place of both without [MemberHasAge]
	Name             string
}

func allegianceMember(c *coder, m *AllegianceMember) {
	u32(c, &m.ID)
	each(c, u32, &m.CachedExperience, &m.TithedExperience)
	p := flagWord(c, &m.Flags)
	each(c, u8, &m.Gender, &m.Heritage)
	u16(c, &m.Rank)
	optional(p, MemberHasLevel, &m.Level, u32)
	each(c, u16, &m.Loyalty, &m.Leadership)
	if p.has(MemberHasAge, m.TimeOnline != 0 || m.Age != 0) {
		each(c, u32, &m.TimeOnline, &m.Age)
	} else {
		u64(c, &m.OldTimeOnline)
	}
	text(c, &m.Name)
}

// MemberFlags says how an [AllegianceMember] stands, and which of its fields travel.
type MemberFlags uint32

// The flags of [MemberFlags].
const (
	MemberOnline           MemberFlags = 0x1
	MemberUpdated          MemberFlags = 0x2
	MemberHasAge           MemberFlags = 0x4
	MemberHasLevel         MemberFlags = 0x8
	MemberPassesExperience MemberFlags = 0x10
)
