package client

import (
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
	walking "github.com/derethkit/derethkit/runtime/internal/sim/movement"
	"github.com/derethkit/derethkit/runtime/internal/sim/player"
)

// restTime is a little more than a client lets pass before it reports that it has moved.
const restTime = positionEvery + 200*time.Millisecond

// recordedPlayer is the latest of a recorded client's reports. Its keys drive the body, and its positions correct that.
type recordedPlayer struct {
	at       space.Position
	grounded bool
	due      bool          // the position is to be taken after this step
	settled  bool          // the body has come to rest there
	busyAt   time.Duration // when the body last had a reason to move
	action   wire.MotionAction
}

func (m *movement) applyRecorded(message wire.Message) {
	c := m.c
	if !c.State().inWorld() || c.arrival.inPortal {
		return
	}
	switch report := message.(type) {
	case *wire.MoveToState:
		c.table.StopSteering()
		m.keys = keysOf(report)
		m.takeReport(report.Position, report.Contact, false)
		m.holdRecordedPose(report.State.Forward)
		m.performRecorded(report.State.Actions)
	case *wire.AutonomousPosition:
		m.takeReport(report.Position, report.Contact, true)
	case *wire.Jump:
		c.table.StopSteering()
		if report.Position.Cell != 0 {
			m.takeReport(report.Position, true, false)
		}
		if controller := c.body.Controller(); controller != nil {
			controller.ReplayJump(report.Velocity)
		}
		m.keys.rooted, m.recorded.settled = false, true // it is not going to rest where it took off
	}
}

// takeReport minds that a client reports its keys before a step, and its position after.
func (m *movement) takeReport(at space.Position, grounded, afterStep bool) {
	c := m.c
	at, usable := c.table.Usable(at)
	if !usable || c.playback().restoring {
		return
	}
	m.recorded = recordedPlayer{at: at, grounded: grounded, due: afterStep, busyAt: c.gameTime, action: m.recorded.action}
	if !afterStep {
		c.fail(c.body.Correct(at, grounded))
	}
}

func keysOf(m *wire.MoveToState) keys {
	st := m.State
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

// performRecorded plays the actions, such as a wave, that have not been reported before.
func (m *movement) performRecorded(actions []wire.MotionAction) {
	for i, action := range slices.Backward(actions) {
		if action == m.recorded.action {
			actions = actions[i+1:]
			break
		}
	}
	a := m.c.animator()
	for _, action := range actions {
		m.recorded.action = action
		if a != nil && a.Command(uint16(action.Command)).IsAction() {
			a.Do(a.Command(uint16(action.Command)), 1)
		}
	}
}

// recordedInput is input for a recorded player.
func (m *movement) recordedInput(dt time.Duration) player.Input {
	c, k := m.c, m.keys
	controller := c.body.Controller()
	switch {
	case controller == nil || !c.canAct():
		return player.Input{Intent: walking.Intent{Run: true}}
	case c.table.Steering():
		m.recorded.busyAt = c.gameTime
		return m.obeyServer(controller, dt)
	case k.rooted:
		k.forward, k.right = 0, 0
	}
	if k.moving() {
		m.recorded.busyAt = c.gameTime
	}
	return player.Input{Intent: walking.Intent{Forward: float64(k.forward), Right: float64(k.right), Turn: float64(k.turn), Run: k.run}}
}

// catchUp takes a position that is due, and brings a body that has come to rest elsewhere back to the last one.
func (m *movement) catchUp() {
	const near = 0.001
	c, p := m.c, &m.recorded
	if !c.State().inWorld() || p.at.Cell == 0 {
		return
	}
	if !p.due && !p.settled && p.grounded && c.gameTime-p.busyAt > restTime && c.body.Grounded() {
		p.due, p.settled = Distance(c.body.Position(), p.at) > near, true
	}
	if p.due {
		p.due = false
		c.fail(c.body.Correct(p.at, p.grounded))
	}
}
