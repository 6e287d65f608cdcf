package wire

// AddShortcut is the client's request to store an entry of the shortcut bar. It has no answer.
type AddShortcut struct {
	ActionHeader
	Shortcut Shortcut
}

func (m *AddShortcut) code(c *coder) { shortcut(c, &m.Shortcut) }

// RemoveShortcut is the client's request to empty a place on the shortcut bar. It has no answer.
type RemoveShortcut struct {
	ActionHeader
	Index uint32 // from 0
}

func (m *RemoveShortcut) code(c *coder) { u32(c, &m.Index) }
