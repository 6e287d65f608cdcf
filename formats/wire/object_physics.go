package wire

import (
	"encoding/binary"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
)

// PhysicsDesc is an object's place and body.
type PhysicsDesc struct {
	Fields          PhysicsFields
	State           PhysicsState
	Movement        *Movement // what it is doing, or nil
	Autonomous      bool      // Movement came from the object's own client
	Placement       Placement
	Position        space.Position // can be stale if there is a Parent
	MotionTable     space.ID
	SoundTable      space.ID
	ScriptTable     space.ID
	Setup           space.ID
	Parent          ObjectID // what holds it
	ParentLocation  ParentLocation
	Children        []Child
	Scale           float32 // 1 when absent
	Friction        float32
	Elasticity      float32
	Translucency    float32    // 0 is opaque and 1 unseen
	Velocity        mgl32.Vec3 // metres a second
	Acceleration    mgl32.Vec3
	Omega           mgl32.Vec3 // radians a second
	DefaultScript   ScriptType
	ScriptIntensity float32
	Stamps          ObjectStamps
}

func physicsDesc(c *coder, m *PhysicsDesc) {
	p := flagWord(c, &m.Fields)
	u32(c, &m.State)
	if p.has(PhysicsHasMovement, m.Movement != nil) {
		m.codeMovement(c)
	}
	optional(p, PhysicsHasPlacement, &m.Placement, u32)
	optional(p, PhysicsHasPosition, &m.Position, position)
	optional(p, PhysicsHasMotionTable, &m.MotionTable, u32)
	optional(p, PhysicsHasSoundTable, &m.SoundTable, u32)
	optional(p, PhysicsHasScriptTable, &m.ScriptTable, u32)
	optional(p, PhysicsHasSetup, &m.Setup, u32)
	if p.has(PhysicsHasParent, m.Parent != 0) {
		u32(c, &m.Parent)
		u32(c, &m.ParentLocation)
	}
	optionalList(p, PhysicsHasChildren, &m.Children, child)
	optionalFactor(p, PhysicsHasScale, &m.Scale)
	optional(p, PhysicsHasFriction, &m.Friction, f32)
	optional(p, PhysicsHasElasticity, &m.Elasticity, f32)
	optional(p, PhysicsHasTranslucency, &m.Translucency, f32)
	optional(p, PhysicsHasVelocity, &m.Velocity, vec3)
	optional(p, PhysicsHasAcceleration, &m.Acceleration, vec3)
	optional(p, PhysicsHasOmega, &m.Omega, vec3)
	optional(p, PhysicsHasDefaultScript, &m.DefaultScript, u32)
	optional(p, PhysicsHasScriptIntensity, &m.ScriptIntensity, f32)
	objectStamps(c, &m.Stamps)
	c.align()
}

// codeMovement codes the movement behind its size in bytes, which may be 0.
func (m *PhysicsDesc) codeMovement(c *coder) {
	var size uint32
	u32(c, &size)
	if size != 0 {
		m.Movement = new(Movement)
	}
	if m.Movement == nil {
		return
	}
	start := c.offset()
	movement(c, m.Movement)
	used := uint32(c.offset() - start)
	if c.writing {
		binary.LittleEndian.PutUint32(c.data[start-4:], used)
	} else if used != size {
		c.fail("its movement takes %d bytes, not %d", used, size)
	}
	bool32(c, &m.Autonomous)
}

// Child is an object that another holds.
type Child struct {
	Object   ObjectID
	Location ParentLocation
}

func child(c *coder, m *Child) {
	u32(c, &m.Object)
	u32(c, &m.Location)
}

// ObjectStamps are all the stamps of an object.
type ObjectStamps struct {
	Position      Stamp
	Movement      Stamp
	State         Stamp
	Vector        Stamp
	Teleport      Stamp
	ServerControl Stamp // rises with each movement that the server starts
	ForcePosition Stamp // rises when the server puts a player back
	Model         Stamp
	Instance      Stamp // a player's count of logins; the others start again when it rises
}

func objectStamps(c *coder, m *ObjectStamps) {
	u16(c, &m.Position)
	u16(c, &m.Movement)
	u16(c, &m.State)
	u16(c, &m.Vector)
	u16(c, &m.Teleport)
	u16(c, &m.ServerControl)
	u16(c, &m.ForcePosition)
	u16(c, &m.Model)
	u16(c, &m.Instance)
}

// PhysicsFields says which fields of a [PhysicsDesc] travel.
type PhysicsFields uint32

// The flags of [PhysicsFields].
const (
	PhysicsHasSetup           PhysicsFields = 0x1
	PhysicsHasMotionTable     PhysicsFields = 0x2
	PhysicsHasVelocity        PhysicsFields = 0x4
	PhysicsHasAcceleration    PhysicsFields = 0x8
	PhysicsHasOmega           PhysicsFields = 0x10
	PhysicsHasParent          PhysicsFields = 0x20
	PhysicsHasChildren        PhysicsFields = 0x40
	PhysicsHasScale           PhysicsFields = 0x80
	PhysicsHasFriction        PhysicsFields = 0x100
	PhysicsHasElasticity      PhysicsFields = 0x200
	PhysicsHasSoundTable      PhysicsFields = 0x800
	PhysicsHasScriptTable     PhysicsFields = 0x1000
	PhysicsHasDefaultScript   PhysicsFields = 0x2000
	PhysicsHasScriptIntensity PhysicsFields = 0x4000
	PhysicsHasPosition        PhysicsFields = 0x8000
	PhysicsHasMovement        PhysicsFields = 0x10000
	PhysicsHasPlacement       PhysicsFields = 0x20000
	PhysicsHasTranslucency    PhysicsFields = 0x40000
)

// PhysicsState is a set of flags for how an object collides, moves and is drawn.
type PhysicsState uint32

// The flags of [PhysicsState].
const (
	StateStatic              PhysicsState = 0x1
	StateEthereal            PhysicsState = 0x4
	StateReportCollisions    PhysicsState = 0x8
	StateIgnoreCollisions    PhysicsState = 0x10
	StateNoDraw              PhysicsState = 0x20
	StateMissile             PhysicsState = 0x40
	StatePushable            PhysicsState = 0x80
	StateAlignPath           PhysicsState = 0x100
	StatePathClipped         PhysicsState = 0x200
	StateGravity             PhysicsState = 0x400
	StateLightingOn          PhysicsState = 0x800
	StateParticleEmitter     PhysicsState = 0x1000
	StateHidden              PhysicsState = 0x4000
	StateScriptedCollision   PhysicsState = 0x8000
	StateHasPhysicsBSP       PhysicsState = 0x10000
	StateInelastic           PhysicsState = 0x20000
	StateHasDefaultAnimation PhysicsState = 0x40000
	StateHasDefaultScript    PhysicsState = 0x80000
	StateCloaked             PhysicsState = 0x100000
	StateReportAsEnvironment PhysicsState = 0x200000
	StateEdgeSlide           PhysicsState = 0x400000
	StateSledding            PhysicsState = 0x800000
	StateFrozen              PhysicsState = 0x1000000
)

// ParentLocation is a key of a setup's holding locations.
type ParentLocation uint32

// The values of [ParentLocation].
const (
	LocationRightHand   ParentLocation = 1
	LocationLeftHand    ParentLocation = 2
	LocationShield      ParentLocation = 3
	LocationBelt        ParentLocation = 4
	LocationQuiver      ParentLocation = 5
	LocationHeraldry    ParentLocation = 6
	LocationMouth       ParentLocation = 7
	LocationLeftWeapon  ParentLocation = 8
	LocationLeftUnarmed ParentLocation = 9
)
