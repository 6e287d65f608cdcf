package record

// ChatPoseTable holds the emotes that can be typed between asterisks.
type ChatPoseTable struct {
	Header
	ChatPoses  Table[string, string]
	ChatEmotes Table[string, ChatEmote]
}

func (r *ChatPoseTable) code(c *coder) {
	u32(c, &r.ID)
	packedTable(c, &r.ChatPoses, (*coder).paddedText, (*coder).paddedText)
	packedTable(c, &r.ChatEmotes, (*coder).paddedText, each)
}

// ChatEmote is what an emote says to its maker and to others.
type ChatEmote struct{ MyEmote, OtherEmote string }

func (e *ChatEmote) code(c *coder) {
	c.paddedText(&e.MyEmote)
	c.paddedText(&e.OtherEmote)
}

// TabooTable holds the words that are banned.
type TabooTable struct {
	Header
	AudienceToBannedPatterns Table[uint32, TabooEntry]
}

func (r *TabooTable) code(c *coder) {
	u32(c, &r.ID)
	hashTable(c, &r.AudienceToBannedPatterns, each)
}

// TabooEntry is the patterns that are banned for one audience.
type TabooEntry struct {
	Key            uint32
	Unknown2       uint16
	BannedPatterns []string
}

func (e *TabooEntry) code(c *coder) {
	u32(c, &e.Key)
	u16(c, &e.Unknown2)
	list(c, &e.BannedPatterns, (*coder).shortText)
}

// NameFilterTable holds the rules for character names, by language.
type NameFilterTable struct {
	Header
	LanguageData Table[uint32, NameRules]
}

func (r *NameFilterTable) code(c *coder) {
	u32(c, &r.ID)
	hashTable(c, &r.LanguageData, each)
}

// NameRules says what makes a name pronounceable in one language.
type NameRules struct {
	MaximumSameCharactersInARow    uint32
	MaximumVowelsInARow            uint32
	FirstNCharactersMustHaveAVowel uint32
	VowelContainingSubstringLength uint32
	ExtraAllowedCharacters         string
	CompoundLetterGroups           []string
}

func (n *NameRules) code(c *coder) {
	u32(c, &n.MaximumSameCharactersInARow, &n.MaximumVowelsInARow, &n.FirstNCharactersMustHaveAVowel,
		&n.VowelContainingSubstringLength)
	c.wideText(&n.ExtraAllowedCharacters)
	list(c, &n.CompoundLetterGroups, (*coder).wideText)
}
