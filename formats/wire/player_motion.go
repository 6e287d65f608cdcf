package wire

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
)

// PlayerStamps are the latest stamps that a client has had for its player. ACE does not check them.
type PlayerStamps struct {
	Instance      Stamp
	ServerControl Stamp
	Teleport      Stamp
	ForcePosition Stamp
}

func playerStamps(c *coder, m *PlayerStamps) {
	u16(c, &m.Instance)
	u16(c, &m.ServerControl)
	u16(c, &m.Teleport)
	u16(c, &m.ForcePosition)
}

// MoveToState is the client's report that its movement keys have changed. It cancels a walk that the server started.
type MoveToState struct {
	ActionHeader
	State            RawMotionState
	Position         space.Position
	Stamps           PlayerStamps
	Contact          bool // it stands on something
	StandingLongJump bool // it is charging a jump from a standstill
}

func (m *MoveToState) code(c *coder) {
	rawMotionState(c, &m.State)
	position(c, &m.Position)
	playerStamps(c, &m.Stamps)
	bits := uint8(bitIf(m.Contact, 1) | bitIf(m.StandingLongJump, 2))
	u8(c, &bits)
	set(c, &m.Contact, bits&1 != 0)
	set(c, &m.StandingLongJump, bits&2 != 0)
	c.align()
}

// RawMotionState is the keys that a player holds: running is WalkForward with [HoldRun]. A command is 0 when absent. A
// speed is a factor, and 1 when absent.
type RawMotionState struct {
	Fields          RawMotionFields
	HoldKey         HoldKey // the only one that ACE heeds
	Stance          MotionCommand
	Forward         MotionCommand
	ForwardHoldKey  HoldKey
	ForwardSpeed    float32
	Sidestep        MotionCommand
	SidestepHoldKey HoldKey
	SidestepSpeed   float32
	Turn            MotionCommand
	TurnHoldKey     HoldKey
	TurnSpeed       float32
	Actions         []MotionAction
}

func rawMotionState(c *coder, m *RawMotionState) {
	const countShift = 11
	const fields = 1<<countShift - 1
	word := m.Fields&fields | RawMotionFields(c.fit(len(m.Actions), math.MaxUint16))<<countShift
	p := flagWord(c, &word)
	set(c, &m.Fields, word&fields)
	optional(p, RawHasHoldKey, &m.HoldKey, u32)
	optional(p, RawHasStance, &m.Stance, u32)
	optional(p, RawHasForward, &m.Forward, u32)
	optional(p, RawHasForwardHoldKey, &m.ForwardHoldKey, u32)
	optionalFactor(p, RawHasForwardSpeed, &m.ForwardSpeed)
	optional(p, RawHasSidestep, &m.Sidestep, u32)
	optional(p, RawHasSidestepHoldKey, &m.SidestepHoldKey, u32)
	optionalFactor(p, RawHasSidestepSpeed, &m.SidestepSpeed)
	optional(p, RawHasTurn, &m.Turn, u32)
	optional(p, RawHasTurnHoldKey, &m.TurnHoldKey, u32)
	optionalFactor(p, RawHasTurnSpeed, &m.TurnSpeed)
	items(c, &m.Actions, uint32(word>>countShift&math.MaxUint16), motionAction)
}

// RawMotionFields says which fields of a [RawMotionState] travel.
type RawMotionFields uint32

// The flags of [RawMotionFields].
const (
	RawHasHoldKey         RawMotionFields = 0x1
	RawHasStance          RawMotionFields = 0x2
	RawHasForward         RawMotionFields = 0x4
	RawHasForwardHoldKey  RawMotionFields = 0x8
	RawHasForwardSpeed    RawMotionFields = 0x10
	RawHasSidestep        RawMotionFields = 0x20
	RawHasSidestepHoldKey RawMotionFields = 0x40
	RawHasSidestepSpeed   RawMotionFields = 0x80
	RawHasTurn            RawMotionFields = 0x100
	RawHasTurnHoldKey     RawMotionFields = 0x200
	RawHasTurnSpeed       RawMotionFields = 0x400
)

// HoldKey tells running from walking. Absent, it means walking.
type HoldKey uint32

// The values of [HoldKey].
const (
	HoldNone HoldKey = 1
	HoldRun  HoldKey = 2
)

// AutonomousPosition is the client's report of where its player is, about once a second while it moves.
type AutonomousPosition struct {
	ActionHeader
	Position space.Position
	Stamps   PlayerStamps
	Contact  bool // it stands on something
}

func (m *AutonomousPosition) code(c *coder) {
	position(c, &m.Position)
	playerStamps(c, &m.Stamps)
	bool8(c, &m.Contact)
	c.align()
}

// Jump is the client's report that its player has jumped.
type Jump struct {
	ActionHeader
	Extent   float32        // the charge, from 0 to 1
	Velocity mgl32.Vec3     // metres a second, in the player's own axes
	Position space.Position // only in the form JumpWithPosition
	Stamps   PlayerStamps
	Form     JumpForm
}

// JumpForm is one of the layouts that clients give a [Jump]. Only their lengths tell them apart.
type JumpForm uint8

// The forms of a jump.
const (
	JumpWithPosition JumpForm = iota // as aclogview reads the retail client's; ACE accepts it
	JumpPadded                       // no position, and eight unused bytes at the end; the least that ACE accepts
	JumpBare                         // no position; ACE drops it
)

func (m *Jump) code(c *coder) {
	const stampsSize, paddingSize = 8, 8
	f32(c, &m.Extent)
	vec3(c, &m.Velocity)
	switch c.left() {
	case stampsSize:
		set(c, &m.Form, JumpBare)
	case stampsSize + paddingSize:
		set(c, &m.Form, JumpPadded)
	}
	if m.Form == JumpWithPosition {
		position(c, &m.Position)
	}
	playerStamps(c, &m.Stamps)
	if m.Form == JumpPadded {
		c.pad(paddingSize)
	}
}
