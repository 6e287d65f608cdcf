package wire

import "github.com/derethkit/derethkit/formats/space"

// StartBarber is the server's offer to change the player's looks.
type StartBarber struct {
	EventHeader
	Looks Looks // as they are
}

func (m *StartBarber) code(c *coder) { looks(c, &m.Looks) }

// FinishBarber is the client's answer to [StartBarber].
type FinishBarber struct {
	ActionHeader
	Looks Looks
}

func (m *FinishBarber) code(c *coder) { looks(c, &m.Looks) }

// Looks are the records that make up a character's face and hair. Each default texture is the one that is replaced.
type Looks struct {
	BasePalette         space.ID
	Head                space.ID
	HairTexture         space.ID
	DefaultHairTexture  space.ID
	EyesTexture         space.ID
	DefaultEyesTexture  space.ID
	NoseTexture         space.ID
	DefaultNoseTexture  space.ID
	MouthTexture        space.ID
	DefaultMouthTexture space.ID
	SkinPalette         space.ID
	HairPalette         space.ID
	EyesPalette         space.ID
	Setup               space.ID
	NoLevitation        bool   // for an Empyrean
	Unknown             uint32 // always 0 from ACE
}

func looks(c *coder, m *Looks) {
	u32(c, &m.BasePalette)
	u32(c, &m.Head)
	u32(c, &m.HairTexture)
	u32(c, &m.DefaultHairTexture)
	u32(c, &m.EyesTexture)
	u32(c, &m.DefaultEyesTexture)
	u32(c, &m.NoseTexture)
	u32(c, &m.DefaultNoseTexture)
	u32(c, &m.MouthTexture)
	u32(c, &m.DefaultMouthTexture)
	u32(c, &m.SkinPalette)
	u32(c, &m.HairPalette)
	u32(c, &m.EyesPalette)
	u32(c, &m.Setup)
	bool32(c, &m.NoLevitation)
	u32(c, &m.Unknown)
}
