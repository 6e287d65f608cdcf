package wire

import "github.com/derethkit/derethkit/formats/space"

// TeleToLifestone is the client's request to recall to its lifestone. Like every recall, it ends with a teleport or an
// error code.
type TeleToLifestone struct{ ActionHeader }

func (*TeleToLifestone) code(*coder) {}

// TeleToMarketplace is the client's request to recall to the marketplace.
type TeleToMarketplace struct{ ActionHeader }

func (*TeleToMarketplace) code(*coder) {}

// TeleToHouse is the client's request to recall to its house.
type TeleToHouse struct{ ActionHeader }

func (*TeleToHouse) code(*coder) {}

// TeleToMansion is the client's request to recall to its monarch's villa or mansion.
type TeleToMansion struct{ ActionHeader }

func (*TeleToMansion) code(*coder) {}

// RecallAllegianceHometown is the client's request to recall to its allegiance's hometown.
type RecallAllegianceHometown struct{ ActionHeader }

func (*RecallAllegianceHometown) code(*coder) {}

// TeleToPKArena is a player killer's request to recall to an arena.
type TeleToPKArena struct{ ActionHeader }

func (*TeleToPKArena) code(*coder) {}

// TeleToPKLiteArena is [TeleToPKArena] for a player killer lite.
type TeleToPKLiteArena struct{ ActionHeader }

func (*TeleToPKLiteArena) code(*coder) {}

// AdvocateTeleport is the client's request to go to a place on the map. ACE grants it only to its staff.
type AdvocateTeleport struct {
	ActionHeader
	Name     string // whom to move; ACE ignores it
	Position space.Position
}

func (m *AdvocateTeleport) code(c *coder) {
	text(c, &m.Name)
	position(c, &m.Position)
}
