package wire

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
)

// UpdateMotion is the server's word on what an object is doing. ACE also echoes each [MoveToState] as one.
type UpdateMotion struct {
	Object             ObjectID
	InstanceStamp      Stamp
	MovementStamp      Stamp
	ServerControlStamp Stamp
	Autonomous         bool // it came from the object's own client
	Movement           Movement
}

func (m *UpdateMotion) code(c *coder) {
	u32(c, &m.Object)
	u16(c, &m.InstanceStamp)
	u16(c, &m.MovementStamp)
	u16(c, &m.ServerControlStamp)
	bool16(c, &m.Autonomous)
	movement(c, &m.Movement)
}

// Movement is a state of motion, or an order to go or turn somewhere. Type says which of the fields travel.
type Movement struct {
	Type    MovementType
	Options MovementOptions
	Stance  ShortCommand // 0 in the echo of a MoveToState that named none

	State MotionState // MovementInterpreted
	// Target is what to move or turn to, or with MovementInterpreted what to stick to.
	Target ObjectID

	Cell    space.CellID // both MoveTo types: with Origin, the goal or where Target was
	Origin  mgl32.Vec3
	RunRate float32 // both MoveTo types; ACE sends 0 to a player who uses something from afar

	TargetHeading float32        // MovementTurnToObject: degrees, for when Target is not known
	Parameters    MoveParameters // all but MovementInterpreted
}

func movement(c *coder, m *Movement) {
	options := m.Options
	if m.Type == MovementInterpreted && m.Target != 0 {
		options |= OptionStickToObject
	}
	u8(c, &m.Type)
	u8(c, &options)
	set(c, &m.Options, options)
	u16(c, &m.Stance)
	p := &m.Parameters
	switch m.Type {
	case MovementInterpreted:
		motionState(c, &m.State)
		if options&OptionStickToObject != 0 {
			u32(c, &m.Target)
		}
	case MovementMoveToObject:
		u32(c, &m.Target)
		fallthrough
	case MovementMoveToPosition:
		u32(c, &m.Cell)
		vec3(c, &m.Origin)
		u32(c, &p.Flags)
		each(c, f32, &p.Distance, &p.MinDistance, &p.FailDistance, &p.Speed, &p.WalkRunThreshold, &p.Heading, &m.RunRate)
	case MovementTurnToObject:
		u32(c, &m.Target)
		f32(c, &m.TargetHeading)
		fallthrough
	case MovementTurnToHeading:
		u32(c, &p.Flags)
		each(c, f32, &p.Speed, &p.Heading)
	}
}

// MoveParameters says how to go or turn somewhere. A turn has only Flags, Speed and Heading.
type MoveParameters struct {
	Flags            MoveFlags
	Distance         float32 // metres from the goal at which to stop
	MinDistance      float32 // metres to keep away
	FailDistance     float32 // metres after which to give up
	Speed            float32 // a factor
	WalkRunThreshold float32 // metres beyond which to run
	Heading          float32 // degrees clockwise from north
}

// MotionState is how an object moves, after its keys were interpreted: backwards is forwards at a negative speed, and
// left is right at a negative speed. A command is 0 when absent. A speed is a factor, and 1 when absent.
type MotionState struct {
	Fields        MotionFields
	Stance        ShortCommand
	Forward       ShortCommand
	Sidestep      ShortCommand
	Turn          ShortCommand
	ForwardSpeed  float32
	SidestepSpeed float32
	TurnSpeed     float32
	Actions       []MotionAction // at most 127
}

func motionState(c *coder, m *MotionState) {
	const countShift, maxCount = 7, 0x7F
	const fields = 1<<countShift - 1
	word := m.Fields&fields | MotionFields(c.fit(len(m.Actions), maxCount))<<countShift
	p := flagWord(c, &word)
	set(c, &m.Fields, word&fields)
	optional(p, MotionHasStance, &m.Stance, u16)
	optional(p, MotionHasForward, &m.Forward, u16)
	optional(p, MotionHasSidestep, &m.Sidestep, u16)
	optional(p, MotionHasTurn, &m.Turn, u16)
	optionalFactor(p, MotionHasForwardSpeed, &m.ForwardSpeed)
	optionalFactor(p, MotionHasSidestepSpeed, &m.SidestepSpeed)
	optionalFactor(p, MotionHasTurnSpeed, &m.TurnSpeed)
	items(c, &m.Actions, uint32(word>>countShift&maxCount), motionAction)
	c.align()
}

// MotionAction is a motion that plays once, such as a swing or a wave.
type MotionAction struct {
	Command    ShortCommand
	Sequence   uint16 // 15 bits that wrap, so that an action sent twice plays once
	Autonomous bool
	Speed      float32 // a factor; ACE takes only 1 from a client
}

func motionAction(c *coder, m *MotionAction) {
	const autonomous = 0x8000
	word := m.Sequence&^autonomous | uint16(bitIf(m.Autonomous, autonomous))
	u16(c, &m.Command)
	u16(c, &word)
	f32(c, &m.Speed)
	set(c, &m.Sequence, word&^autonomous)
	set(c, &m.Autonomous, word&autonomous != 0)
}

// MovementType is the form of a [Movement]. Types without a name here carry nothing after the stance.
type MovementType uint8

// The values of [MovementType].
const (
	MovementInterpreted    MovementType = 0
	MovementMoveToObject   MovementType = 6
	MovementMoveToPosition MovementType = 7
	MovementTurnToObject   MovementType = 8
	MovementTurnToHeading  MovementType = 9
)

// MovementOptions is a set of flags of a [Movement].
type MovementOptions uint8

// The flags of [MovementOptions].
const (
	OptionStickToObject    MovementOptions = 0x1
	OptionStandingLongJump MovementOptions = 0x2
)

// MotionFields says which fields of a [MotionState] travel.
type MotionFields uint32

// The flags of [MotionFields].
const (
	MotionHasStance        MotionFields = 0x1
	MotionHasForward       MotionFields = 0x2
	MotionHasForwardSpeed  MotionFields = 0x4
	MotionHasSidestep      MotionFields = 0x8
	MotionHasSidestepSpeed MotionFields = 0x10
	MotionHasTurn          MotionFields = 0x20
	MotionHasTurnSpeed     MotionFields = 0x40
)

// MoveFlags says what an object may do on its way.
type MoveFlags uint32

// The flags of [MoveFlags].
const (
	MoveCanWalk                MoveFlags = 0x1
	MoveCanRun                 MoveFlags = 0x2
	MoveCanSidestep            MoveFlags = 0x4
	MoveCanWalkBackwards       MoveFlags = 0x8
	MoveCanCharge              MoveFlags = 0x10
	MoveFailWalk               MoveFlags = 0x20
	MoveUseFinalHeading        MoveFlags = 0x40
	MoveSticky                 MoveFlags = 0x80
	MoveAway                   MoveFlags = 0x100
	MoveTowards                MoveFlags = 0x200
	MoveUseSpheres             MoveFlags = 0x400
	MoveSetHoldKey             MoveFlags = 0x800
	MoveAutonomous             MoveFlags = 0x1000
	MoveModifyRawState         MoveFlags = 0x2000
	MoveModifyInterpretedState MoveFlags = 0x4000
	MoveCancelMoveTo           MoveFlags = 0x8000
	MoveStopCompletely         MoveFlags = 0x10000
	MoveDisableJumpDuringLink  MoveFlags = 0x20000
)
