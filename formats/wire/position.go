package wire

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
)

// UpdatePosition is the server's word on where an object is. ACE also echoes a player's own reports, which is no
// correction unless TeleportStamp or ForcePositionStamp has risen.
type UpdatePosition struct {
	Object             ObjectID
	Flags              PositionFlags
	Position           space.Position
	Velocity           mgl32.Vec3 // metres a second, in world axes
	Placement          Placement
	InstanceStamp      Stamp
	PositionStamp      Stamp
	TeleportStamp      Stamp
	ForcePositionStamp Stamp
}

func (m *UpdatePosition) code(c *coder) {
	u32(c, &m.Object)
	p := flagWord(c, &m.Flags)
	u32(c, &m.Position.Cell)
	vec3(c, &m.Position.Origin)
	q := &m.Position.Orientation
	for i, part := range []*float32{&q.W, &q.V[0], &q.V[1], &q.V[2]} {
		if m.Flags&(PositionNoW<<i) == 0 {
			f32(c, part)
		}
	}
	optional(p, PositionHasVelocity, &m.Velocity, vec3)
	optional(p, PositionHasPlacement, &m.Placement, u32)
	each(c, u16, &m.InstanceStamp, &m.PositionStamp, &m.TeleportStamp, &m.ForcePositionStamp)
}

// PositionFlags says what an [UpdatePosition] holds. A part of the orientation that is left out is 0.
type PositionFlags uint32

// The flags of [PositionFlags].
const (
	PositionHasVelocity  PositionFlags = 0x1
	PositionHasPlacement PositionFlags = 0x2
	PositionGrounded     PositionFlags = 0x4
	PositionNoW          PositionFlags = 0x8
	PositionNoX          PositionFlags = 0x10
	PositionNoY          PositionFlags = 0x20
	PositionNoZ          PositionFlags = 0x40
)

// VectorUpdate is the server's word that an object was launched, as by a jump.
type VectorUpdate struct {
	Object        ObjectID
	Velocity      mgl32.Vec3 // metres a second, in world axes
	Omega         mgl32.Vec3 // radians a second
	InstanceStamp Stamp
	VectorStamp   Stamp
}

func (m *VectorUpdate) code(c *coder) {
	u32(c, &m.Object)
	vec3(c, &m.Velocity)
	vec3(c, &m.Omega)
	u16(c, &m.InstanceStamp)
	u16(c, &m.VectorStamp)
}

// PlayerTeleport is the server's word that the player is entering portal space. An [UpdatePosition] says where to, and
// the client owes a [LoginComplete].
type PlayerTeleport struct {
	TeleportStamp Stamp
}

func (m *PlayerTeleport) code(c *coder) {
	u16(c, &m.TeleportStamp)
	c.align()
}
