package practice

import (
	"math"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
	"github.com/derethkit/derethkit/runtime/internal/sim/movement"
)

// ACE's limits, in metres.
const (
	maxStepDistance = 50
	maxJumpHeight   = 10
)

const maxActions = 8 // in one MoveToState

// moveHistory is what the server remembers of a player's movement.
type moveHistory struct {
	ground                         space.Position // the last AutonomousPosition that had contact
	jumpedAt, landsAt, broadcastAt time.Duration
	jumping                        bool // until a position with contact
}

func (p *player) runRate() float32 {
	return float32(movement.Abilities{RunSkill: p.character.levels.Skill(wire.SkillRun).Current, Burden: p.character.burdenRatio()}.RunRate())
}

func (p *player) moveToState(m *wire.MoveToState) {
	p.stopWalkingToUse() // but a charge goes on
	p.setMotion(interpret(m, p.runRate()), true)
	p.acceptPosition(m.Position, m.Contact, false)
}

// interpret turns held keys into the motion that ACE broadcasts. Only the overall hold key counts.
func interpret(m *wire.MoveToState, runRate float32) wire.Movement {
	raw, out := &m.State, wire.Movement{Stance: m.State.Stance.Short()}
	running, pace, turning := raw.HoldKey == wire.HoldRun, float32(1), float32(1)
	if running {
		pace, turning = runRate, 1.5
	}
	forward, sidestep := motion.Command(raw.Forward), motion.Command(raw.Sidestep)
	if m.StandingLongJump {
		out.Options, forward, sidestep = wire.OptionStandingLongJump, 0, 0
	}
	s := &out.State
	s.Stance = out.Stance
	switch {
	case forward == walkBackwards:
		s.Forward, s.ForwardSpeed = short(motion.WalkForward), -0.65*pace
	case forward == motion.WalkForward && running:
		s.Forward, s.ForwardSpeed = short(motion.RunForward), pace
	default:
		s.Forward = short(forward)
	}
	if sidestep != 0 {
		const ratio = 3.12 / 1.25 / 2 // half of the walking speed, as a factor of the sidestep's own
		s.Sidestep, s.SidestepSpeed = short(motion.SideStepRight), min(3, ratio*pace)
		if sidestep == sidestepLeft {
			s.SidestepSpeed *= -1
		}
	}
	if raw.Turn != 0 {
		if raw.Fields&wire.RawHasTurnSpeed != 0 && raw.TurnSpeed != 0 && raw.TurnSpeed <= 1.5 && exact.Finite(raw.TurnSpeed) {
			turning = raw.TurnSpeed
		}
		s.Turn, s.TurnSpeed = short(motion.TurnRight), turning
		if motion.Command(raw.Turn) == turnLeft {
			s.TurnSpeed *= -1
		}
	}
	for _, action := range raw.Actions {
		if action.Speed == 1 && len(s.Actions) < maxActions {
			s.Actions = append(s.Actions, action)
		}
	}
	return out
}

// validPosition reports whether a position is safe to relay to other clients.
func validPosition(at space.Position) bool {
	const farthest = 10_000
	return (at.Cell.Indoors() || at.Cell.Outdoors()) && at.Origin.Len() < farthest && exact.Abs(at.Orientation.Len()-1) < 0.1
}

// acceptPosition applies a position that the client reported, unless ACE would refuse it. It tests no collision.
func (p *player) acceptPosition(to space.Position, contact, autonomous bool) {
	from, now := p.at(), p.server.now
	blocks := blocksApart(from, to)
	if p.hidden || !validPosition(to) || blocks > 0 && from.Cell.Indoors() && to.Cell.Indoors() || blocks > 1 && physics.Toward(from, to).Len() > maxStepDistance {
		return
	}
	if autonomous && contact {
		p.ground, p.jumping = to, false
	}
	if blocks == 0 && to.Origin[2]-p.ground.Origin[2] > maxJumpHeight && now-p.jumpedAt > time.Second && now < p.landsAt {
		p.Physics.Position = p.ground
		p.Physics.Stamps.ForcePosition++
		p.broadcast(p.positionUpdate(false))
		return
	}
	p.Physics.Position = to
	update := p.positionUpdate(contact)
	if autonomous || now-p.broadcastAt >= time.Second {
		p.broadcastAt = now
		p.broadcast(update)
	} else {
		p.send(update)
	}
	p.checkUse()
	p.checkCharge()
	p.touchPortals(from)
}

func (p *player) jump(m *wire.Jump) {
	if m.Form == wire.JumpBare || !exact.Finite(m.Velocity.Len()) || !exact.Finite(m.Extent) {
		return
	}
	airborne := 2 * float64(min(max(0, m.Velocity[2]), physics.MaxSpeed)) / physics.Gravity
	p.jumpedAt, p.landsAt = p.server.now, p.server.now+seconds(airborne)
	p.jumping = true
	p.changeVital(stamina, -int(math.Ceil((p.character.burdenRatio()+0.5)*clampUnit(float64(m.Extent))*8+2)))
	p.setMotion(wire.Movement{}, true)
	stamps := &p.Physics.Stamps
	stamps.Vector++
	p.broadcast(&wire.VectorUpdate{
		Object: p.Object, Velocity: p.at().Orientation.Rotate(m.Velocity), InstanceStamp: stamps.Instance, VectorStamp: stamps.Vector,
	})
}
