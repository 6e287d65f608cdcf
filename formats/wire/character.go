package wire

// CharacterRestore is the client's request to keep a character that it has deleted. A [CharacterCreateResponse] answers
// it.
type CharacterRestore struct {
	Character ObjectID
}

func (m *CharacterRestore) code(c *coder) { u32(c, &m.Character) }

// CharacterDelete is the client's request to delete a character. The server's answer has no fields, and a new
// [CharacterList] follows it.
type CharacterDelete struct {
	Account string // as in [CharacterList]
	Index   uint32 // in [CharacterList.Characters]
}

func (m *CharacterDelete) code(c *coder) {
	if c.more(*m != CharacterDelete{}) {
		text(c, &m.Account)
		u32(c, &m.Index)
	}
}

// QueryAge is the client's request for how long the player has played.
type QueryAge struct {
	ActionHeader
	Name string // ACE ignores it
}

func (m *QueryAge) code(c *coder) { text(c, &m.Name) }

// QueryAgeResponse is the server's answer to [QueryAge].
type QueryAgeResponse struct {
	EventHeader
	Name string // empty for the player
	Age  string // such as "2d 5h 1m 7s"
}

func (m *QueryAgeResponse) code(c *coder) {
	text(c, &m.Name)
	text(c, &m.Age)
}

// QueryBirth is the client's request for when the player was created. The answer is chat text.
type QueryBirth struct {
	ActionHeader
	Name string // ACE ignores it
}

func (m *QueryBirth) code(c *coder) { text(c, &m.Name) }

// EnterPKLite is the client's request to become a player killer lite, who loses nothing by dying.
type EnterPKLite struct{ ActionHeader }

func (*EnterPKLite) code(*coder) {}
