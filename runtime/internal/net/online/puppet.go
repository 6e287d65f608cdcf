package online

import (
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/game"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
	"github.com/derethkit/derethkit/runtime/internal/sim/steer"
)

// restTime is a little more than a client lets pass before it reports that it has moved.
const restTime = positionEvery + 200*time.Millisecond

// puppet is the latest of a recorded client's reports. Its keys drive the body, and its positions correct that.
type puppet struct {
	at       space.Position
	grounded bool
	due      bool          // the position is to be taken after this step
	settled  bool          // the body has come to rest there
	busyAt   time.Duration // when the body last had a reason to move
	action   wire.MotionAction
}

// forgetReports follows the server's placing the player.
func (s *Session) forgetReports() {
	s.watch.puppet = (puppet{action: s.watch.action})
	if s.State == Entering {
		s.Game.ReloadCollision()
	}
}

func (s *Session) overhearMove(message wire.Message) {
	if !s.InWorld() || s.inPortal {
		return
	}
	switch m := message.(type) {
	case *wire.MoveToState:
		s.Objects.StopSteering()
		s.keys = keysOf(m)
		s.takeReport(m.Position, m.Contact, false)
		s.act(m.State.Actions)
	case *wire.AutonomousPosition:
		s.takeReport(m.Position, m.Contact, true)
	case *wire.Jump:
		s.Objects.StopSteering()
		if m.Position.Cell != 0 {
			s.takeReport(m.Position, true, false)
		}
		if walker := s.Game.Walker(); walker != nil {
			walker.ReplayJump(m.Velocity)
		}
		s.keys.rooted, s.watch.settled = false, true // it is not going to rest where it took off
	}
}

// takeReport minds that a client reports its keys before a step, and its position after.
func (s *Session) takeReport(at space.Position, grounded, afterStep bool) {
	if at, ok := s.Objects.Usable(at); ok {
		s.watch.puppet = puppet{at: at, grounded: grounded, due: afterStep, busyAt: s.now, action: s.watch.action}
		if !afterStep {
			s.note(s.Game.Correct(at, grounded))
		}
	}
}

func keysOf(m *wire.MoveToState) keys {
	st := &m.State
	axis := func(got wire.MotionCommand, speed float32, positive motion.Command, negative wire.MotionCommand) (sign int) {
		switch got {
		case wire.MotionCommand(positive):
			sign = 1
		case negative:
			sign = -1
		}
		if speed < 0 {
			return -sign
		}
		return sign
	}
	if st.Forward == wire.MotionCommand(motion.RunForward) {
		st.Forward, st.HoldKey = wire.MotionCommand(motion.WalkForward), wire.HoldRun
	}
	return keys{
		forward: axis(st.Forward, st.ForwardSpeed, motion.WalkForward, walkBackwards),
		right:   axis(st.Sidestep, st.SidestepSpeed, motion.SideStepRight, sideStepLeft),
		turn:    axis(st.Turn, st.TurnSpeed, motion.TurnRight, turnLeft),
		run:     st.HoldKey == wire.HoldRun, rooted: m.StandingLongJump,
	}
}

// act plays the actions, such as a wave, that have not been reported before.
func (s *Session) act(actions []wire.MotionAction) {
	a := s.Game.Animator()
	for i := len(actions) - 1; i >= 0; i-- {
		if actions[i] == s.watch.action {
			actions = actions[i+1:]
			break
		}
	}
	for _, action := range actions {
		s.watch.action = action
		if a != nil && a.Command(uint16(action.Command)).IsAction() {
			a.Do(a.Command(uint16(action.Command)), 1)
		}
	}
}

// mimic is drive for a recorded player.
func (s *Session) mimic(dt float64) game.Input {
	s.embody()
	walker, o, k := s.Game.Walker(), s.Objects.Player(), s.keys
	switch {
	case walker == nil || o == nil || s.State != Playing || s.inPortal || o.IsDead():
		return game.Input{}
	case s.Objects.Steering():
		s.watch.busyAt = s.now
		return s.obey(walker, game.Input{}, dt)
	case k.rooted:
		k.forward, k.right = 0, 0
	}
	if k.moving() {
		s.watch.busyAt = s.now
	}
	return game.Input{Forward: float64(k.forward), Right: float64(k.right), Turn: float64(k.turn), Slow: !k.run}
}

// catchUp takes a position that is due, and brings a body that has come to rest elsewhere back to the last one.
func (s *Session) catchUp() {
	const near = 0.001
	p, walker := &s.watch.puppet, s.Game.Walker()
	if !s.InWorld() || p.at.Cell == 0 {
		return
	}
	if !p.due && !p.settled && p.grounded && s.now-p.busyAt > restTime && walker != nil && walker.Body().GroundState == physics.Grounded {
		p.due, p.settled = steer.Toward(walker.Body().Position, p.at).Len() > near, true
	}
	if p.due {
		p.due = false
		s.note(s.Game.Correct(p.at, p.grounded))
	}
}
