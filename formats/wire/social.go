package wire

// SetTurbineChatChannels is the server's list of the player's chat rooms, with 0 for none.
type SetTurbineChatChannels struct {
	EventHeader
	Allegiance    uint32
	General       uint32
	Trade         uint32
	LFG           uint32
	Roleplay      uint32
	Olthoi        uint32
	Society       uint32
	CelestialHand uint32
	EldrytchWeb   uint32
	RadiantBlood  uint32
}

func (m *SetTurbineChatChannels) code(c *coder) {
	u32(c, &m.Allegiance)
	u32(c, &m.General)
	u32(c, &m.Trade)
	u32(c, &m.LFG)
	u32(c, &m.Roleplay)
	u32(c, &m.Olthoi)
	u32(c, &m.Society)
	u32(c, &m.CelestialHand)
	u32(c, &m.EldrytchWeb)
	u32(c, &m.RadiantBlood)
}

// FriendsListUpdate is the server's list of the player's friends, or a change to it.
type FriendsListUpdate struct {
	EventHeader
	Friends []Friend
	Change  FriendsChange
}

func (m *FriendsListUpdate) code(c *coder) {
	list(c, &m.Friends, friend)
	u32(c, &m.Change)
}

// FriendsChange says what the friends in a [FriendsListUpdate] are.
type FriendsChange uint32

// The values of [FriendsChange].
const (
	FriendsAll           FriendsChange = 0
	FriendsAdded         FriendsChange = 1
	FriendsRemoved       FriendsChange = 2
	FriendsStatusChanged FriendsChange = 4
)

// Friend is an entry of a [FriendsListUpdate].
type Friend struct {
	ID            ObjectID
	Online        bool
	AppearOffline bool
	Name          string
	Friends       []ObjectID
	FriendOf      []ObjectID
}

func friend(c *coder, m *Friend) {
	u32(c, &m.ID)
	bool32(c, &m.Online)
	bool32(c, &m.AppearOffline)
	text(c, &m.Name)
	list(c, &m.Friends, u32)
	list(c, &m.FriendOf, u32)
}

// CharacterTitle is the server's list of the titles that the player has earned.
type CharacterTitle struct {
	EventHeader
	Shown  uint32
	Titles []uint32
}

func (m *CharacterTitle) code(c *coder) {
	constant(c, 1)
	u32(c, &m.Shown)
	list(c, &m.Titles, u32)
}
