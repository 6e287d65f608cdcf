package wire

// NoLongerViewingContents is the client's request to close the chest or corpse that it has open.
type NoLongerViewingContents struct {
	ActionHeader
	Container ObjectID
}

func (m *NoLongerViewingContents) code(c *coder) { u32(c, &m.Container) }

// CloseGroundContainer is the server's word that the open chest or corpse has closed. Its contents are not deleted.
type CloseGroundContainer struct {
	EventHeader
	Container ObjectID
}

func (m *CloseGroundContainer) code(c *coder) { u32(c, &m.Container) }

// AddPlayerPermission is the client's request to let another player loot its corpse.
type AddPlayerPermission struct {
	ActionHeader
	Name string
}

func (m *AddPlayerPermission) code(c *coder) { text(c, &m.Name) }

// RemovePlayerPermission is the client's request to undo an [AddPlayerPermission].
type RemovePlayerPermission struct {
	ActionHeader
	Name string
}

func (m *RemovePlayerPermission) code(c *coder) { text(c, &m.Name) }

// DisplayPlayerConsentList is the client's request for the players whose corpses it may loot. The answer is chat text.
type DisplayPlayerConsentList struct{ ActionHeader }

func (*DisplayPlayerConsentList) code(*coder) {}

// RemoveFromPlayerConsentList is the client's request to give up the right to loot one player's corpse.
type RemoveFromPlayerConsentList struct {
	ActionHeader
	Name string
}

func (m *RemoveFromPlayerConsentList) code(c *coder) { text(c, &m.Name) }

// ClearPlayerConsentList is the client's request to give up the right to loot any player's corpse.
type ClearPlayerConsentList struct{ ActionHeader }

func (*ClearPlayerConsentList) code(*coder) {}
