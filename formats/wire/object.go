package wire

import (
	"math"

	"github.com/derethkit/derethkit/formats/space"
)

// PlayerCreate is the server's word on which object is the player. Its [ObjectCreate] follows.
type PlayerCreate struct {
	Object ObjectID
}

func (m *PlayerCreate) code(c *coder) { u32(c, &m.Object) }

// ObjectCreate is the server's whole description of an object. It may come again for one that is already known.
type ObjectCreate struct {
	Object  ObjectID
	Model   ModelDesc
	Physics PhysicsDesc
	Weenie  WeenieDesc
}

func (m *ObjectCreate) code(c *coder) {
	u32(c, &m.Object)
	modelDesc(c, &m.Model)
	physicsDesc(c, &m.Physics)
	weenieDesc(c, &m.Weenie)
}

// UpdateObject is the server's new description of an object, in the form of an [ObjectCreate].
type UpdateObject ObjectCreate

func (m *UpdateObject) code(c *coder) { (*ObjectCreate)(m).code(c) }

// ObjDescEvent is the server's word that an object looks different, as after dressing. It replaces all earlier changes.
type ObjDescEvent struct {
	Object        ObjectID
	Model         ModelDesc
	InstanceStamp Stamp
	ModelStamp    Stamp
}

func (m *ObjDescEvent) code(c *coder) {
	u32(c, &m.Object)
	modelDesc(c, &m.Model)
	u16(c, &m.InstanceStamp)
	u16(c, &m.ModelStamp)
}

// ObjectDelete is the server's word that an object is gone. ACE sends none for what is merely far away.
type ObjectDelete struct {
	Object        ObjectID
	InstanceStamp Stamp
}

func (m *ObjectDelete) code(c *coder) {
	u32(c, &m.Object)
	u16(c, &m.InstanceStamp)
	c.align()
}

// ParentEvent is the server's word that one object now holds another. It can come before the child's [ObjectCreate].
type ParentEvent struct {
	Parent        ObjectID
	Child         ObjectID
	Location      ParentLocation
	Placement     Placement
	InstanceStamp Stamp // the parent's
	PositionStamp Stamp // the child's
}

func (m *ParentEvent) code(c *coder) {
	u32(c, &m.Parent)
	u32(c, &m.Child)
	u32(c, &m.Location)
	u32(c, &m.Placement)
	u16(c, &m.InstanceStamp)
	u16(c, &m.PositionStamp)
}

// PickupEvent is the server's word that an object has left the ground or a hand for a container.
type PickupEvent struct {
	Object        ObjectID
	InstanceStamp Stamp
	PositionStamp Stamp
}

func (m *PickupEvent) code(c *coder) {
	u32(c, &m.Object)
	u16(c, &m.InstanceStamp)
	u16(c, &m.PositionStamp)
}

// SetState is the server's new physics state for an object.
type SetState struct {
	Object        ObjectID
	State         PhysicsState
	InstanceStamp Stamp
	StateStamp    Stamp
}

func (m *SetState) code(c *coder) {
	u32(c, &m.Object)
	u32(c, &m.State)
	u16(c, &m.InstanceStamp)
	u16(c, &m.StateStamp)
}

// ModelDesc is how an object differs from its setup.
type ModelDesc struct {
	Palette     space.ID // the base that Subpalettes change; it travels only with them
	Subpalettes []Subpalette
	Textures    []TextureChange
	Parts       []PartChange
}

func modelDesc(c *coder, m *ModelDesc) {
	version := uint8(0x11)
	palettes := uint8(c.fit(len(m.Subpalettes), math.MaxUint8))
	textures := uint8(c.fit(len(m.Textures), math.MaxUint8))
	parts := uint8(c.fit(len(m.Parts), math.MaxUint8))
	each(c, u8, &version, &palettes, &textures, &parts)
	if palettes > 0 {
		paletteID(c, &m.Palette)
	}
	items(c, &m.Subpalettes, uint32(palettes), subpalette)
	items(c, &m.Textures, uint32(textures), textureChange)
	items(c, &m.Parts, uint32(parts), partChange)
	c.align()
}

// Subpalette replaces a range of colours with the same range of another palette.
type Subpalette struct {
	Palette space.ID
	Offset  uint8 // in eights of colours
	Length  uint8 // in eights of colours; 0 stands for 256
}

func subpalette(c *coder, m *Subpalette) {
	paletteID(c, &m.Palette)
	u8(c, &m.Offset)
	u8(c, &m.Length)
}

// TextureChange replaces a surface texture on one part.
type TextureChange struct {
	Part uint8
	Old  space.ID
	New  space.ID
}

func textureChange(c *coder, m *TextureChange) {
	u8(c, &m.Part)
	textureID(c, &m.Old)
	textureID(c, &m.New)
}

// PartChange replaces the GfxObj of one part.
type PartChange struct {
	Part  uint8
	Model space.ID
}

func partChange(c *coder, m *PartChange) {
	u8(c, &m.Part)
	modelID(c, &m.Model)
}
