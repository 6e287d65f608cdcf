package entity

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
	"github.com/derethkit/derethkit/runtime/internal/sim/steer"
)

// moveOrder is the MoveTo, TurnTo or sticky attack of an object's latest motion.
type moveOrder struct {
	pilot  steer.Pilot
	target wire.ObjectID // or 0 for goal
	goal   space.Position
	dead   bool
}

// startOrder replaces the object's order. If the target is unknown, it uses the position or heading in the message.
func (o *Object) startOrder(m *wire.Movement) {
	if o.finishesTurnDuring(m) {
		return
	}
	t, p := o.table, &m.Parameters
	o.order = moveOrder{dead: m.State.Forward == short(motion.Dead)}
	order := steer.Order{
		Flags: steer.Flags(p.Flags), Distance: float64(p.Distance), MinDistance: float64(p.MinDistance), FailDistance: float64(p.FailDistance),
		RunBeyond: float64(p.WalkRunThreshold), Heading: float64(p.Heading), Speed: float64(p.Speed),
	}
	target := t.Get(m.Target)
	known := target != nil && target != o && (target.inWorld || target.holder != nil)
	if known {
		o.order.target = m.Target
	}
	switch {
	case m.Type == wire.MovementInterpreted && known:
		order = steer.Order{Kind: steer.Stick}
	case m.Type == wire.MovementMoveToObject && known:
		order.Kind = steer.MoveToObject
	case m.Type == wire.MovementMoveToObject, m.Type == wire.MovementMoveToPosition:
		goal, ok := t.Usable(space.Position{Cell: m.Cell, Frame: space.Frame{Origin: m.Origin, Orientation: mgl32.QuatIdent()}})
		o.order.target, o.order.goal = 0, goal
		if ok {
			order.Kind = steer.MoveToPosition
		}
	case m.Type == wire.MovementTurnToObject && known:
		order.Kind = steer.TurnToObject
	case m.Type == wire.MovementTurnToObject:
		order.Kind, order.Heading = steer.TurnToHeading, float64(m.TargetHeading)
	case m.Type == wire.MovementTurnToHeading:
		order.Kind = steer.TurnToHeading
	}
	o.order.pilot.Start(order)
}

// finishesTurnDuring reports whether the player goes on turning to its target during a motion. ACE begins a spell's
// gestures when it reckons that the turn is over, which lag or an old heading makes too early.
func (o *Object) finishesTurnDuring(m *wire.Movement) bool {
	isGesture := m.Type == wire.MovementInterpreted && m.Target == 0 && m.State.Forward != short(motion.Dead)
	return isGesture && o == o.table.player && o.order.pilot.Kind() == steer.TurnToObject
}

func (o *Object) steer(at space.Position, runSpeed, dt float64) steer.Control {
	e := &o.order
	self, goal := steer.Subject{Position: at, Radius: o.Radius(), Height: o.Height()}, steer.Subject{Position: e.goal}
	if e.target != 0 {
		target := o.table.Get(e.target)
		if target == nil || !target.inWorld && target.holder == nil {
			return e.pilot.Step(self, nil, runSpeed, dt)
		}
		goal = steer.Subject{Position: target.Position(), Radius: target.Radius(), Height: target.Height()}
	}
	return e.pilot.Step(self, &goal, runSpeed, dt)
}

// Steer returns what the player, at a position and with a running speed in metres a second, should do for the next dt
// seconds to carry out the server's latest MoveTo, TurnTo or sticky attack. Its Status is steer.Idle if there is none.
func (t *Table) Steer(at space.Position, runSpeed, dt float64) steer.Control {
	if !t.Steering() {
		return steer.Control{}
	}
	return t.player.steer(at, runSpeed, dt)
}

// Steering reports whether the player has a MoveTo, TurnTo or sticky attack to carry out.
func (t *Table) Steering() bool { return t.player != nil && t.player.order.pilot.Active() }

// StopSteering cancels the player's order, as when a key is pressed.
func (t *Table) StopSteering() {
	if t.player != nil {
		t.player.order.pilot.Stop()
	}
}
