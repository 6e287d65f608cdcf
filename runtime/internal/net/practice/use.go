package practice

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/physics"
)

// moveTimeout is how long the server waits for a body to arrive where it was sent.
const moveTimeout = 15 * time.Second

// pendingUse is a use for which the player has yet to arrive.
type pendingUse struct {
	target   *object
	deadline time.Duration

	arrived, cancelled func()
}

// requestUse starts a use, which gets exactly one UseDone. The client must make the move itself, and report it with
// AutonomousPosition.
func (p *player) requestUse(o *object) {
	p.stopWalkingToUse()
	_, known := p.known[o]
	switch {
	case !known:
		p.send(&wire.UseDone{})
	case p.busy():
		p.send(&wire.UseDone{Code: wire.CodeTooBusy})
	case p.inUseRange(o):
		p.turnToUse(o)
	case o.Weenie.Type == wire.ItemPortal:
		p.walkToUse(o, moveToMotion(p.stance, 0, o.at(), walkParameters(0, 1), 0))
	default:
		p.walkToUse(o, moveToMotion(p.stance, o.Object, o.at(), walkParameters(o.Weenie.UseRadius, 1), 0))
	}
}

// turnToUse turns to an object that is in range, and uses it. Neither another Use nor a MoveToState cancels that.
func (p *player) turnToUse(o *object) {
	teleports := p.Physics.Stamps.Teleport
	p.schedule(p.orderTurn(o), func() {
		if o.deleted || p.busy() || p.Physics.Stamps.Teleport != teleports {
			p.send(&wire.UseDone{})
			return
		}
		p.finishUse(o)
	})
}

func (p *player) walkToUse(o *object, order wire.Movement) {
	p.pendingUse = &pendingUse{target: o, deadline: p.server.now + moveTimeout}
	p.pendingUse.arrived = func() { p.finishUse(o) }
	p.pendingUse.cancelled = func() { p.send(&wire.UseDone{}) }
	p.setMotion(order, false)
}

// orderTurn tells the player to face an object, and returns how long that takes.
func (p *player) orderTurn(o *object) time.Duration {
	p.setMotion(wire.Movement{
		Type: wire.MovementTurnToObject, Stance: short(p.stance), Target: o.Object, Parameters: wire.MoveParameters{Flags: walkFlags, Speed: 1},
	}, false)
	return p.turnTime(o)
}

func (p *player) turnTime(o *object) time.Duration {
	return seconds(math.Abs(p.angleTo(o.at())) / turnRate)
}

func (p *player) inUseRange(o *object) bool {
	const slack = 0.05 // for a client that stops exactly at the radius
	return p.edgeDistance(o) <= o.Weenie.UseRadius+slack
}

func (p *player) checkUse() {
	u := p.pendingUse
	switch {
	case u == nil:
	case u.target.deleted || p.server.now >= u.deadline:
		p.stopWalkingToUse()
	case p.inUseRange(u.target):
		p.pendingUse = nil
		u.arrived()
	}
}

func (p *player) finishUse(o *object) {
	if o.onUse != nil {
		o.onUse(p)
	}
	p.nextUseAt = p.server.now
	p.send(&wire.UseDone{})
}

// stopWalkingToUse cancels a pending use. As in ACE, its UseDone has no error and comes a moment later, after the
// answer to whatever cancelled it.
func (p *player) stopWalkingToUse() {
	if p.pendingUse != nil {
		p.schedule(Tick, p.pendingUse.cancelled)
		p.pendingUse = nil
	}
}

// touchPortals takes any portal that lay on the straight way to the player's position.
func (p *player) touchPortals(from space.Position) {
	for _, o := range p.server.objects {
		if p.hidden || o.Weenie.Type != wire.ItemPortal {
			continue
		}
		step, toPortal := physics.Toward(from, p.at()), physics.Toward(from, o.at())
		var nearest mgl32.Vec3
		if length := step.LenSqr(); length > 0 {
			nearest = step.Mul(min(max(0, toPortal.Dot(step)/length), 1))
		}
		if toPortal.Sub(nearest).Len() < o.radius+p.radius {
			o.onUse(p)
		}
	}
}
