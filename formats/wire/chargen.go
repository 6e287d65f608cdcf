package wire

// SkillSlots is how many entries [CharacterCreate.Skills] must have for ACE to accept it.
const SkillSlots = 55

// NoHeadgear is the headgear style of a bare head.
const NoHeadgear = 0xFFFFFFFF

// CharacterCreate is the client's request for a new character. Its choices refer to the CharGen table.
type CharacterCreate struct {
	Account      string // as in [CharacterList]
	Heritage     uint32 // a key
	Gender       uint32 // a key
	Appearance   Appearance
	Template     int32 // an index
	Strength     uint32
	Endurance    uint32
	Coordination uint32
	Quickness    uint32
	Focus        uint32
	Self         uint32
	Slot         uint32     // in the account's list
	ClassID      uint32     // ACE ignores it
	Skills       []Training // indexed by [SkillID], with [SkillSlots] entries
	Name         string
	StartArea    uint32 // an index
	Admin        bool
	Sentinel     bool
	Checksum     uint32 // ACE ignores it
}

func (m *CharacterCreate) code(c *coder) {
	text(c, &m.Account)
	constant(c, 1)
	u32(c, &m.Heritage)
	u32(c, &m.Gender)
	appearance(c, &m.Appearance)
	u32(c, &m.Template)
	u32(c, &m.Strength)
	u32(c, &m.Endurance)
	u32(c, &m.Coordination)
	u32(c, &m.Quickness)
	u32(c, &m.Focus)
	u32(c, &m.Self)
	u32(c, &m.Slot)
	u32(c, &m.ClassID)
	list(c, &m.Skills, u32)
	text(c, &m.Name)
	u32(c, &m.StartArea)
	bool32(c, &m.Admin)
	bool32(c, &m.Sentinel)
	u32(c, &m.Checksum)
}

// Appearance is how a new character looks. Features and styles are indices into its gender's lists, the colours of
// clothes are palette templates, and hues run from 0 to 1.
type Appearance struct {
	Eyes          uint32
	Nose          uint32
	Mouth         uint32
	HairColor     uint32
	EyeColor      uint32
	HairStyle     uint32
	HeadgearStyle uint32 // or [NoHeadgear]
	HeadgearColor uint32
	ShirtStyle    uint32
	ShirtColor    uint32
	PantsStyle    uint32
	PantsColor    uint32
	FootwearStyle uint32
	FootwearColor uint32
	SkinHue       float64
	HairHue       float64
	HeadgearHue   float64
	ShirtHue      float64
	PantsHue      float64
	FootwearHue   float64
}

func appearance(c *coder, m *Appearance) {
	u32(c, &m.Eyes)
	u32(c, &m.Nose)
	u32(c, &m.Mouth)
	u32(c, &m.HairColor)
	u32(c, &m.EyeColor)
	u32(c, &m.HairStyle)
	u32(c, &m.HeadgearStyle)
	u32(c, &m.HeadgearColor)
	u32(c, &m.ShirtStyle)
	u32(c, &m.ShirtColor)
	u32(c, &m.PantsStyle)
	u32(c, &m.PantsColor)
	u32(c, &m.FootwearStyle)
	u32(c, &m.FootwearColor)
	f64(c, &m.SkinHue)
	f64(c, &m.HairHue)
	f64(c, &m.HeadgearHue)
	f64(c, &m.ShirtHue)
	f64(c, &m.PantsHue)
	f64(c, &m.FootwearHue)
}

// CharacterCreateResponse is the server's answer to [CharacterCreate], and to restoring a deleted character. No new
// [CharacterList] follows. ACE sends [CreateNameInUse] twice.
type CharacterCreateResponse struct {
	Result    CreateResult
	Character Character // only with [CreateOK]
}

func (m *CharacterCreateResponse) code(c *coder) {
	u32(c, &m.Result)
	if m.Result == CreateOK {
		character(c, &m.Character)
	}
}

// CreateResult says what became of a [CharacterCreate].
type CreateResult uint32

// The values of [CreateResult].
const (
	CreateOK           CreateResult = 1
	CreatePending      CreateResult = 2
	CreateNameInUse    CreateResult = 3
	CreateNameBanned   CreateResult = 4
	CreateCorrupt      CreateResult = 5
	CreateDatabaseDown CreateResult = 6
	CreateAdminDenied  CreateResult = 7
)
