package entity

import (
	"cmp"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

// stopDelayTime is how many seconds an empty motion is delayed. ACE sends one just before each jump, even if the player
// keeps running or is in a combat stance.
const stopDelayTime = 0.04

func short(c motion.Command) wire.ShortCommand { return wire.MotionCommand(c).Short() }

func isEmptyMotion(m *wire.Movement) bool {
	s := &m.State
	return m.Type == wire.MovementInterpreted && m.Target == 0 && m.Stance|s.Stance|s.Forward|s.Sidestep|s.Turn == 0 && len(s.Actions) == 0
}

func (o *Object) applyMotion(m *wire.Movement, autonomous bool) {
	t := o.table
	if o.stopDelay > 0 {
		o.applyDelayedStop()
	}
	switch {
	case o != t.player && autonomous && o.body != nil && isEmptyMotion(m):
		o.stopDelay = stopDelayTime
	case o != t.player:
		o.playMotion(m, true)
	case !autonomous:
		o.playMotion(m, true)
		if t.Listener.Ordered != nil {
			t.Listener.Ordered(m)
		}
	}
}

func (o *Object) applyDelayedStop() {
	o.stopDelay = 0
	o.playMotion(&wire.Movement{}, false)
}

// applyInitialMotion sets the motion that an object is created in, such as an open door's, and skips the transition.
func (o *Object) applyInitialMotion(m *wire.Movement) {
	o.playMotion(m, false)
	if o.animator == nil {
		return
	}
	if o.body != nil {
		o.animator.SetGait(o.body.Gait())
	}
	o.animator.Snap()
}

// playMotion carries out a movement. Whatever the movement omits is reset to its default.
func (o *Object) playMotion(m *wire.Movement, withActions bool) {
	s, stance := &m.State, m.Stance
	if m.Type == wire.MovementInterpreted {
		stance = cmp.Or(s.Stance, stance, short(motion.NonCombat))
	}
	gait := gaitOf(s)
	o.startOrder(m)
	if o.body != nil {
		o.body.SetGait(gait)
		o.body.SetRunRate(float64(m.RunRate))
	}
	a := o.animator
	if a == nil {
		return
	}
	if c := a.Command(uint16(stance)); c.IsStance() {
		a.Do(c, 1)
	}
	// ACE sends attacks and looping states, such as Dead, as the forward command.
	forward, speed := a.Command(uint16(s.Forward)), speedFactor(s.ForwardSpeed)
	a.Hold(0, 0)
	if s.Forward != short(motion.WalkForward) && s.Forward != short(motion.RunForward) {
		a.Hold(forward, speed)
	}
	switch {
	case m.Type != wire.MovementInterpreted: // a repeated MoveTo must not interrupt the run cycle
	case o.body != nil && o.body.Grounded():
		a.SetGait(gait)
	case o.body == nil && (o != o.table.player || forward.IsAction() || o.IsDead()):
		a.SetGait(motion.Gait{})
	}
	if !withActions {
		return
	}
	if forward.IsAction() {
		a.Do(forward, speed)
	}
	for _, action := range s.Actions {
		if c := a.Command(uint16(action.Command)); c.IsAction() {
			a.Do(c, speedFactor(action.Speed))
		}
	}
}

// speedFactor returns a motion's speed, or 1 if that is absent or out of range.
func speedFactor(speed float32) float64 {
	const most = 20
	if speed == 0 || !(speed >= -most && speed <= most) {
		return 1
	}
	return float64(speed)
}

// The opposites of WalkForward, TurnRight and SideStepRight. For players, ACE sends those with a negative speed
// instead.
const walkBackwards, turnLeft, sideStepLeft wire.ShortCommand = 0x06, 0x0E, 0x10

func gaitOf(s *wire.MotionState) (g motion.Gait) {
	signed := func(got wire.ShortCommand, speed float32, positive motion.Command, negative wire.ShortCommand) float64 {
		switch got {
		case short(positive):
			return speedFactor(speed)
		case negative:
			return -speedFactor(speed)
		}
		return 0
	}
	g.Running = s.Forward == short(motion.RunForward)
	if g.Running {
		g.Forward = speedFactor(s.ForwardSpeed)
	} else {
		g.Forward = signed(s.Forward, s.ForwardSpeed, motion.WalkForward, walkBackwards)
	}
	g.Sidestep = signed(s.Sidestep, s.SidestepSpeed, motion.SideStepRight, sideStepLeft)
	g.Turn = signed(s.Turn, s.TurnSpeed, motion.TurnRight, turnLeft)
	return g
}
