package wire

// SetTitle is the client's request to show one of the titles that the player has earned.
type SetTitle struct {
	ActionHeader
	Title uint32
}

func (m *SetTitle) code(c *coder) { u32(c, &m.Title) }

// UpdateTitle is the server's word that the player has earned a title, or now shows it.
type UpdateTitle struct {
	EventHeader
	Title uint32
	Shown bool
}

func (m *UpdateTitle) code(c *coder) {
	u32(c, &m.Title)
	bool32(c, &m.Shown)
}
