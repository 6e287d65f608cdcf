// Package motion plays motion tables: it turns commands into a queue of animations, and time into poses, root motion
// and hooks. It uses no GL, socket or clock.
package motion

// Command is a stance, a state, a modifier or an action, in ACE's numbering. Its high bits say which.
type Command uint32

// The classes of command. One command can be both a state and a modifier.
const (
	classStance   Command = 0x80000000
	classState    Command = 0x40000000
	classModifier Command = 0x20000000
	classAction   Command = 0x10000000
)

// The commands of a player. Left and backward are right and forward at a negative speed.
const (
	NonCombat   Command = 0x8000003D
	HandCombat  Command = 0x8000003C
	SwordCombat Command = 0x8000003E

	Ready         Command = 0x41000003
	WalkForward   Command = 0x45000005
	RunForward    Command = 0x44000007
	On            Command = 0x4000000B
	Off           Command = 0x4000000C
	Dead          Command = 0x40000011
	Falling       Command = 0x40000015
	TurnRight     Command = 0x6500000D
	SideStepRight Command = 0x6500000F

	ThrustMed  Command = 0x10000058
	SlashMed   Command = 0x1000005C
	AttackMed1 Command = 0x10000063
)

func (c Command) is(class Command) bool { return c&class != 0 }

// IsAction reports whether the command plays once, as an attack or a wave does.
func (c Command) IsAction() bool { return c.is(classAction) }

// IsStance reports whether the command is a stance.
func (c Command) IsStance() bool { return c.is(classStance) }

// key returns a table's key for a command in a stance. Either may be 0, for an entry that applies to all.
func key(stance, command Command) uint32 { return uint32(stance<<16 | command&0xFFFFFF) }
