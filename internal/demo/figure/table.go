package figure

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/library"
)

// onlyFromDefault is the bit that keeps a cycle from replacing any state but Ready, so that it modifies the others.
const onlyFromDefault = 2

// Play returns the motion that plays a whole animation.
func Play(animation space.ID) record.MotionData {
	return record.MotionData{Anims: []record.AnimData{{AnimID: animation, HighFrame: -1, Framerate: Framerate}}}
}

// backwards returns the motion that plays a whole animation from its end.
func backwards(animation space.ID) record.MotionData {
	return record.MotionData{Anims: []record.AnimData{{AnimID: animation, HighFrame: -1, Framerate: -Framerate}}}
}

// frozen returns the motion that stays at one keyframe.
func frozen(animation space.ID, keyframe int) record.MotionData {
	return record.MotionData{Anims: []record.AnimData{{AnimID: animation, LowFrame: int32(keyframe), HighFrame: int32(keyframe)}}}
}

// AddOpenAndShut writes the motion table of a door or a lid. As in the game, closing is opening played backwards.
func AddOpenAndShut(lib *library.Library, opening *record.Animation) space.ID {
	const open, shut record.MotionCommand = 0x4000000B, 0x4000000C
	id, table := lib.Add(opening), &record.MotionTable{DefaultStyle: NonCombat}
	Stance(table, NonCombat, shut)
	Cycle(table, NonCombat, shut, frozen(id, 0))
	Cycle(table, NonCombat, open, frozen(id, len(opening.PartFrames)-1))
	Link(table, NonCombat, shut, open, Play(id))
	Link(table, NonCombat, open, shut, backwards(id))
	return lib.Add(table)
}

// AttackHook returns the hook at which an attack with a part lands.
func AttackHook(part uint32) record.Hook {
	return record.Hook{HookType: record.HookAttack, PartIndex: part, Left: mgl32.Vec2{-0.5, 1}, Right: mgl32.Vec2{0.5, 1}, Radius: 1.5, Height: 1.2}
}

// Stance sets the default state of a stance.
func Stance(table *record.MotionTable, stance, state record.MotionCommand) {
	table.StyleDefaults = append(table.StyleDefaults, record.Entry[record.MotionCommand, record.MotionCommand]{Key: stance, Value: state})
}

// Cycle adds a state to a stance. A sidestep or a turn is a modifier as well, with the motion's velocity or omega.
func Cycle(table *record.MotionTable, stance, state record.MotionCommand, m record.MotionData) {
	type entry = record.Entry[record.MotionKey, record.MotionData]
	key := record.NewMotionKey(stance, state)
	switch state {
	case TurnRight:
		m.Bitfield, m.Flags = onlyFromDefault, record.MotionHasOmega
		table.Modifiers = append(table.Modifiers, entry{Key: key, Value: record.MotionData{Flags: m.Flags, Omega: m.Omega}})
	case SideStepRight:
		m.Bitfield = onlyFromDefault
		table.Modifiers = append(table.Modifiers, entry{Key: key, Value: record.MotionData{Flags: record.MotionHasVelocity, Velocity: m.Velocity}})
	}
	m.Velocity = mgl32.Vec3{} // root motion carries it
	table.Cycles = append(table.Cycles, entry{Key: key, Value: m})
}

// Link adds a link from one state of a stance or, if from is 0, from any.
func Link(table *record.MotionTable, stance, from, to record.MotionCommand, m record.MotionData) {
	type targets = record.Entries[record.MotionCommand, record.MotionData]
	key := record.NewMotionKey(stance, from)
	i := slices.IndexFunc(table.Links, func(e record.Entry[record.MotionKey, targets]) bool { return e.Key == key })
	if i < 0 {
		i, table.Links = len(table.Links), append(table.Links, record.Entry[record.MotionKey, targets]{Key: key})
	}
	table.Links[i].Value = append(table.Links[i].Value, record.Entry[record.MotionCommand, record.MotionData]{Key: to, Value: m})
}
