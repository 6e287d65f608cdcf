package wire

// AddPermanentGuest is the owner's request to let a player into its house.
type AddPermanentGuest struct {
	ActionHeader
	Name string
}

func (m *AddPermanentGuest) code(c *coder) { text(c, &m.Name) }

// RemovePermanentGuest is the owner's request to undo an [AddPermanentGuest].
type RemovePermanentGuest struct {
	ActionHeader
	Name string
}

func (m *RemovePermanentGuest) code(c *coder) { text(c, &m.Name) }

// RemoveAllPermanentGuests is the owner's request to empty its list of guests.
type RemoveAllPermanentGuests struct{ ActionHeader }

func (*RemoveAllPermanentGuests) code(*coder) {}

// SetOpenHouseStatus is the owner's request to let everyone in, or no longer.
type SetOpenHouseStatus struct {
	ActionHeader
	Open bool
}

func (m *SetOpenHouseStatus) code(c *coder) { bool32(c, &m.Open) }

// ChangeStoragePermission is the owner's request to let a guest use the storage, or no longer.
type ChangeStoragePermission struct {
	ActionHeader
	Name    string
	Allowed bool
}

func (m *ChangeStoragePermission) code(c *coder) {
	text(c, &m.Name)
	bool32(c, &m.Allowed)
}

// AddAllStoragePermission is the owner's request to let all its guests use the storage.
type AddAllStoragePermission struct{ ActionHeader }

func (*AddAllStoragePermission) code(*coder) {}

// RemoveAllStoragePermission is the owner's request to let no guest use the storage.
type RemoveAllStoragePermission struct{ ActionHeader }

func (*RemoveAllStoragePermission) code(*coder) {}

// ModifyAllegianceGuestPermission is the owner's request to let its allegiance in, or no longer.
type ModifyAllegianceGuestPermission struct {
	ActionHeader
	Allowed bool
}

func (m *ModifyAllegianceGuestPermission) code(c *coder) { bool32(c, &m.Allowed) }

// ModifyAllegianceStoragePermission is the owner's request to let its allegiance use the storage, or no longer.
type ModifyAllegianceStoragePermission struct {
	ActionHeader
	Allowed bool
}

func (m *ModifyAllegianceStoragePermission) code(c *coder) { bool32(c, &m.Allowed) }

// BootSpecificHouseGuest is the owner's request to put one player out.
type BootSpecificHouseGuest struct {
	ActionHeader
	Name string
}

func (m *BootSpecificHouseGuest) code(c *coder) { text(c, &m.Name) }

// BootEveryone is the owner's request to put all visitors out.
type BootEveryone struct{ ActionHeader }

func (*BootEveryone) code(*coder) {}

// SetHooksVisibility is the owner's request to show or hide the hooks.
type SetHooksVisibility struct {
	ActionHeader
	Visible bool
}

func (m *SetHooksVisibility) code(c *coder) { bool32(c, &m.Visible) }

// RequestFullGuestList is the owner's request for its list of guests.
type RequestFullGuestList struct{ ActionHeader }

func (*RequestFullGuestList) code(*coder) {}

// HouseAccess is the server's list of who may enter the player's house.
type HouseAccess struct {
	EventHeader
	Version   uint32 // 0x10000002 from ACE, whose form this is
	Flags     AccessFlags
	Monarch   ObjectID // of the allegiance that Flags let in
	Guests    Table[ObjectID, Guest]
	Roommates []ObjectID // the other characters of the owner's account
}

func (m *HouseAccess) code(c *coder) {
	u32(c, &m.Version)
	u32(c, &m.Flags)
	u32(c, &m.Monarch)
	table(c, &m.Guests, guest)
	list(c, &m.Roommates, u32)
}

// HouseUpdateRestrictions is the server's word that a house's barrier now lets other players in.
type HouseUpdateRestrictions struct {
	EventHeader
	Stamp        ByteStamp
	House        ObjectID
	Restrictions HouseRestrictions
}

func (m *HouseUpdateRestrictions) code(c *coder) {
	u8(c, &m.Stamp)
	u32(c, &m.House)
	houseRestrictions(c, &m.Restrictions)
}

// Guest is a player who may enter a house.
type Guest struct {
	Storage bool // it may also use the storage
	Name    string
}

func guest(c *coder, m *Guest) {
	bool32(c, &m.Storage)
	text(c, &m.Name)
}

// AccessFlags says who may enter a house besides its guests.
type AccessFlags uint32

// The flags of [AccessFlags].
const (
	AccessEveryone          AccessFlags = 0x1
	AccessAllegiance        AccessFlags = 0x2
	AccessAllegianceStorage AccessFlags = 0x4
)
