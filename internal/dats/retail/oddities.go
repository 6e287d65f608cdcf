package retail

import "github.com/derethkit/derethkit/formats/space"

// Cells is how many EnvCells the end-of-retail cell dat has.
const Cells = 734_976

// The flaws of the end-of-retail cell dat, as lifestone counts them. It does not list the portals' ids.
const (
	// UndercountedLandblocks have more EnvCells than their LandBlockInfo declares.
	UndercountedLandblocks = 38
	// UndeclaredCells is how many more they have in all.
	UndeclaredCells = 5088
	// UnansweredPortals are not answered by the portal that they name.
	UnansweredPortals = 1778
	// PortalsOutOfRange is how many of those name a portal that the other cell does not have.
	PortalsOutOfRange = 697
	// UnansweredInDeclaredCells is how many of the unanswered portals are in declared cells.
	UnansweredInDeclaredCells = 116
)

// MissingPart is a GfxObj that the end-of-retail portal dat names and lacks.
const MissingPart space.ID = 0x01004E29

// BrokenSetups returns the Setups that have MissingPart and a null part.
func BrokenSetups() []space.ID { return []space.ID{0x02001C4F, 0x02001C50} }
