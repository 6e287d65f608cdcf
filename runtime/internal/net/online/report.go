package online

import (
	"cmp"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/game"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
	"github.com/derethkit/derethkit/runtime/internal/sim/movement"
	"github.com/derethkit/derethkit/runtime/internal/sim/steer"
)

// The commands that only a client's keys have. A server turns each into its twin at a negative speed.
const (
	walkBackwards wire.MotionCommand = 0x45000006
	turnLeft      wire.MotionCommand = 0x6500000E
	sideStepLeft  wire.MotionCommand = 0x65000010
)

const positionEvery = time.Second

// keys is all of the controls that a server hears of.
type keys struct {
	forward, right, turn int
	run, rooted          bool
}

func (k keys) moving() bool { return k.forward != 0 || k.right != 0 || k.turn != 0 }

// reporter is what the server was last told.
type reporter struct {
	keys         keys
	emotes       uint16
	reportedAt   time.Duration
	reported     space.Frame
	reportedCell space.CellID // 0 makes a report due
	ground       mgl32.Vec3   // the normal of what the player stood on; zero once it has been in the air
}

// canAct reports whether the player's character takes orders.
func (s *Session) canAct() bool {
	return s.State == Playing && !s.inPortal && s.Sheet.Vitals.Health.Current > 0 && s.Objects.Player() != nil && !s.Objects.Player().IsDead()
}

// drive returns what moves the player in this step: its own keys, which it reports, or else the server's order.
func (s *Session) drive(in game.Input, dt float64) game.Input {
	s.embody()
	walker := s.Game.Walker()
	if !s.canAct() || walker == nil {
		return game.Input{Look: in.Look}
	}
	now := keys{cmp.Compare(in.Forward, 0), cmp.Compare(in.Right, 0), cmp.Compare(in.Turn, 0), !in.Slow, walker.AimingJump()}
	if now.moving() && now != s.keys || in.Jump {
		s.Objects.StopSteering()
		s.StopAttacking()
	}
	if !s.Objects.Steering() {
		s.reportKeys(now)
		return in
	}
	return s.obey(walker, in, dt)
}

// obey carries out the server's order. A report of the keys would cancel it on the server.
func (s *Session) obey(walker *movement.Controller, in game.Input, dt float64) game.Input {
	at := walker.PendingPosition() // steering from where it is drawn, a step behind, would overshoot
	at.Orientation = s.Game.Player.Orientation
	order := s.Objects.Steer(at, walker.Abilities.Velocity(movement.Intent{Forward: 1, Run: true}).Len(), dt)
	s.keys.forward, s.keys.right, s.keys.turn = 0, 0, 0
	if order.Status == steer.Arrived {
		s.reportedCell = 0
	}
	if order.Stuck {
		walker.Drag(order.Pull, order.Face)
		return game.Input{Look: in.Look}
	}
	return game.Input{Haste: order.Speed, Forward: order.Forward, Right: order.Right, Turn: order.Turn, Slow: !order.Run, Look: in.Look}
}

func (s *Session) stamps() wire.PlayerStamps {
	st := s.Objects.Player().Physics.Stamps
	return wire.PlayerStamps{Instance: st.Instance, ServerControl: st.ServerControl, Teleport: st.Teleport, ForcePosition: st.ForcePosition}
}

// body returns false while the player has none that a server would listen to.
func (s *Session) body() (physics.Body, bool) {
	if walker := s.Game.Walker(); walker != nil && s.InWorld() && !s.inPortal && s.Objects.Player() != nil {
		return walker.Body(), true
	}
	return physics.Body{}, false
}

func (s *Session) reportKeys(now keys, actions ...wire.MotionAction) {
	body, has := s.body()
	if !has || now == s.keys && len(actions) == 0 {
		return
	}
	state := wire.RawMotionState{Actions: actions}
	hold := wire.HoldNone
	if now.run {
		state.HoldKey, hold = wire.HoldRun, wire.HoldRun
	}
	axis := func(sign int, positive motion.Command, negative wire.MotionCommand) (wire.MotionCommand, wire.HoldKey) {
		switch {
		case sign > 0:
			return wire.MotionCommand(positive), hold
		case sign < 0:
			return negative, hold
		}
		return 0, 0
	}
	state.Forward, state.ForwardHoldKey = axis(now.forward, motion.WalkForward, walkBackwards)
	state.Sidestep, state.SidestepHoldKey = axis(now.right, motion.SideStepRight, sideStepLeft)
	state.Turn, state.TurnHoldKey = axis(now.turn, motion.TurnRight, turnLeft)
	if a := s.Game.Animator(); a != nil && a.Stance() != motion.NonCombat {
		state.Stance = wire.MotionCommand(a.Stance())
	}
	s.keys, s.reportedAt = now, s.now
	s.send(&wire.MoveToState{State: state, Position: body.Position, Stamps: s.stamps(), Contact: body.GroundState != physics.Airborne, StandingLongJump: now.rooted})
}

func (s *Session) reportJump(power float64, velocity mgl32.Vec3) {
	if body, has := s.body(); has {
		s.send(&wire.Jump{Extent: float32(power), Velocity: velocity, Position: body.Position, Stamps: s.stamps()})
	}
}

// reportPosition speaks only from walkable ground: at once in a new cell or on a new plane, and else once a second.
func (s *Session) reportPosition() {
	const samePlane = 0.0002
	body, has := s.body()
	if !has || body.GroundState != physics.Grounded {
		s.ground = mgl32.Vec3{}
		return
	}
	moved := body.Origin.Sub(s.reported.Origin).Len() > samePlane || !body.Orientation.OrientationEqualThreshold(s.reported.Orientation, 1e-7)
	if body.Cell != s.reportedCell || body.Contact.Normal.Sub(s.ground).Len() > samePlane || moved && s.now-s.reportedAt > positionEvery {
		s.reportedAt, s.reported, s.reportedCell, s.ground = s.now, body.Frame, body.Cell, body.Contact.Normal
		s.send(&wire.AutonomousPosition{Position: body.Position, Stamps: s.stamps(), Contact: true})
	}
}
