package wire

// QueryItemMana is the client's request for how much mana an item has left.
type QueryItemMana struct {
	ActionHeader
	Item ObjectID // 0 for none
}

func (m *QueryItemMana) code(c *coder) { u32(c, &m.Item) }

// QueryItemManaResponse is the server's answer to [QueryItemMana].
type QueryItemManaResponse struct {
	EventHeader
	Item    ObjectID
	Mana    float32 // from 0 to 1
	Success bool
}

func (m *QueryItemManaResponse) code(c *coder) {
	u32(c, &m.Item)
	f32(c, &m.Mana)
	bool32(c, &m.Success)
}

// SetInscription is the client's request to write on an item. It has no answer.
type SetInscription struct {
	ActionHeader
	Item ObjectID
	Text string // empty to erase
}

func (m *SetInscription) code(c *coder) {
	u32(c, &m.Item)
	text(c, &m.Text)
}

// GetInscriptionResponse is the server's copy of an item's inscription. An appraisal carries it too.
type GetInscriptionResponse struct {
	EventHeader
	Item          ObjectID
	Text          string
	Scribe        ObjectID // ACE puts the receiver here
	ScribeName    string
	ScribeAccount string
}

func (m *GetInscriptionResponse) code(c *coder) {
	u32(c, &m.Item)
	text(c, &m.Text)
	u32(c, &m.Scribe)
	text(c, &m.ScribeName)
	text(c, &m.ScribeAccount)
}
