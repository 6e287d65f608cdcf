package appearance

import (
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// Location is a place where a Setup can hold something.
type Location uint32

// Placement names one of a Setup's fixed poses.
type Placement uint32

// The game's numbers for the locations and placements of a weapon.
const (
	RightHand Location = 1
	Belt      Location = 4

	InRightHand Placement = 1
	OnBelt      Placement = 4
	Resting     Placement = 101
)

// PosedModel is a Model in a pose, with the items that it holds.
type PosedModel struct {
	Model *Model
	Pose  []space.Frame // one for each part, in the model's own space
	Held  []Attachment
	Lit   bool // whether its Setup's lights are on
}

// Attachment is a posed model at a holding location of another.
type Attachment struct {
	PosedModel
	Location Location
	Scale    float32 // its own, whatever its holder's; 0 for 1
}

// AttachmentFrame returns the frame of a holding location in the model's own space, or false if its Setup lacks that.
func (m *PosedModel) AttachmentFrame(location Location) (space.Frame, bool) {
	sockets := m.Model.Setup.Holding
	i := slices.IndexFunc(sockets, func(s cache.Socket) bool { return Location(s.Location) == location })
	if i < 0 {
		return space.Frame{}, false
	}
	s := sockets[i]
	if s.Part < 0 || int(s.Part) >= len(m.Pose) {
		return s.Frame, true // it is fixed to the model's origin
	}
	part := m.Pose[s.Part]
	return space.Frame{Origin: part.Apply(s.Origin), Orientation: exact.Compose(exact.Unit(part.Orientation), exact.Unit(s.Orientation))}, true
}

// Has reports whether the model's Setup has a placement.
func (m *Model) Has(placement Placement) bool { return findPlacement(m.Setup, placement) >= 0 }

// AttachmentPart returns the part that has a holding location, or -1 for none.
func (m *PosedModel) AttachmentPart(location Location) int {
	for _, s := range m.Model.Setup.Holding {
		if Location(s.Location) == location {
			return int(s.Part)
		}
	}
	return -1
}
