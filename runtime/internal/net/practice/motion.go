package practice

import (
	"math"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

// The commands that package motion has no name for, in ACE's numbering.
const (
	walkBackwards motion.Command = 0x45000006
	turnLeft      motion.Command = 0x6500000E
	sidestepLeft  motion.Command = 0x65000010
	doorOpen      motion.Command = 0x4000000B
	doorShut      motion.Command = 0x4000000C
	dead          motion.Command = 0x40000011
	twitch        motion.Command = 0x10000051
	slashHigh     motion.Command = 0x1000005B // Med and Low follow
	attackHigh    motion.Command = 0x10000062 // likewise
	wave          motion.Command = 0x13000087
	logOut        motion.Command = 0x1000011E
)

// The flags that ACE gives a walk to something that is to be used, and a charge.
const (
	walkFlags   wire.MoveFlags = 0x1EE0F
	chargeFlags wire.MoveFlags = 0x1EFFF
)

const resting wire.Placement = 101

func short(c motion.Command) wire.ShortCommand { return wire.MotionCommand(c).Short() }

func stateMotion(stance, state motion.Command) wire.Movement {
	return wire.Movement{Stance: short(stance), State: wire.MotionState{Stance: short(stance), Forward: short(state)}}
}

// moveToMotion orders a walk to a position, or to an object if target is not 0.
func moveToMotion(stance motion.Command, target wire.ObjectID, at space.Position, p wire.MoveParameters, runRate float32) wire.Movement {
	m := wire.Movement{
		Type: wire.MovementMoveToPosition, Stance: short(stance), Target: target, Cell: at.Cell, Origin: at.Origin, Parameters: p, RunRate: runRate,
	}
	if target != 0 {
		m.Type = wire.MovementMoveToObject
	}
	return m
}

func chargeParameters(speed, failDistance float32) wire.MoveParameters {
	return wire.MoveParameters{Flags: chargeFlags, Distance: meleeReach, FailDistance: failDistance, Speed: speed, WalkRunThreshold: 1}
}

func walkParameters(distance, speed float32) wire.MoveParameters {
	return wire.MoveParameters{Flags: walkFlags, Distance: distance, FailDistance: math.MaxFloat32, Speed: speed, WalkRunThreshold: 15}
}

// setMotion broadcasts a motion, and stores it without its one-off actions for players who see the object later.
func (o *object) setMotion(m wire.Movement, autonomous bool) {
	stamps := &o.Physics.Stamps
	stamps.Movement++
	if !autonomous {
		stamps.ServerControl++
	}
	for i := range m.State.Actions {
		o.actions = (o.actions + 1) & 0x7FFF
		m.State.Actions[i].Sequence = o.actions
	}
	o.broadcast(&wire.UpdateMotion{
		Object: o.Object, InstanceStamp: stamps.Instance, MovementStamp: stamps.Movement, ServerControlStamp: stamps.ServerControl,
		Autonomous: autonomous, Movement: m,
	})
	m.State.Actions = nil
	o.Physics.Movement, o.Physics.Autonomous = &m, autonomous
}

func (o *object) playAction(stance, action motion.Command) {
	m := stateMotion(stance, motion.Ready)
	m.State.Actions = []wire.MotionAction{{Command: short(action), Speed: 1}}
	o.setMotion(m, false)
}

// swing attacks as ACE does: with the attack in the place of the forward command, stuck to the target.
func (o *object) swing(stance, attack motion.Command, target *object) {
	m := stateMotion(stance, attack)
	m.Target, m.State.TurnSpeed = target.Object, 2.25
	o.setMotion(m, false)
	o.Physics.Movement = new(stateMotion(stance, motion.Ready))
}

// combatMotions is the commands and animation lengths that a motion table has for fighting.
type combatMotions struct {
	stance               motion.Command
	enterTime, leaveTime time.Duration // from peace to the stance, and back
	attacks              [3]struct {
		command motion.Command
		length  time.Duration
	} // high, medium and low
}

// loadCombatMotions plays the attacks and changes of stance to measure them. An attack that the table lacks takes a
// second.
func (s *Server) loadCombatMotions(v visuals, stance motion.Command) combatMotions {
	table, _ := motion.LoadTable(s.world.Cache, v.motions) // without a table, attacks have no animation
	r := combatMotions{stance: stance}
	r.enterTime, _ = motionLength(table, motion.NonCombat, stance)
	r.leaveTime, _ = motionLength(table, stance, motion.NonCombat)
	for height := range r.attacks {
		attack := &r.attacks[height]
		attack.command, attack.length = attackHigh+motion.Command(height), time.Second
		for _, high := range []motion.Command{slashHigh, attackHigh} {
			if length, ok := motionLength(table, stance, high+motion.Command(height)); ok {
				attack.command, attack.length = high+motion.Command(height), length
				break
			}
		}
	}
	return r
}

// motionLength returns how long a command plays from a stance, and whether the table has it.
func motionLength(table *motion.Table, stance, command motion.Command) (length time.Duration, ok bool) {
	const frame, longest = time.Second / 30, 5 * time.Second
	a := motion.NewAnimator(table)
	if a == nil {
		return 0, false
	}
	a.Do(stance, 1)
	a.Advance(longest.Seconds())
	if a.Stance() != stance || !a.Do(command, 1) {
		return 0, false
	}
	for length = frame; a.Busy() && length < longest; length += frame {
		a.Advance(frame.Seconds())
	}
	return length, true
}
