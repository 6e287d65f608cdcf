package practice

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
)

// patience is how long the server waits for a player to arrive where it was sent.
const patience = 15 * time.Second

// errand is a use for which the player has yet to arrive or to turn.
type errand struct {
	target  *object
	turning bool
}

// setOut starts a use. The client must make the move itself, and report it with AutonomousPosition.
func (p *player) setOut(o *object) {
	if p.hidden || p.dying {
		p.send(&wire.UseDone{Code: wire.CodeTooBusy})
		return
	}
	p.interrupt()
	if _, known := p.known[o]; !known || o.use == nil {
		p.send(&wire.UseDone{})
		return
	}
	p.errand = &errand{target: o, turning: p.within(o)}
	if p.errand.turning {
		p.move(wire.Movement{
			Type: wire.MovementTurnToObject, Stance: short(p.stance), Target: o.Object, Parameters: wire.MoveParameters{Flags: usualMove, Speed: 1},
		}, false)
		p.task = p.server.after(time.Duration(math.Abs(p.turnTowards(o.at()))/turnRate*float64(time.Second)), p.finishErrand)
		return
	}
	m := goTo(p.stance, o.Object, o.at(), stroll(o.Weenie.UseRadius, 1), 0)
	if o.Weenie.Type == wire.ItemPortal {
		m = goTo(p.stance, 0, o.at(), stroll(0, 1), 0)
	}
	p.move(m, false)
	p.task = p.server.after(patience, p.endErrand)
}

func (p *player) within(o *object) bool {
	const slack = 0.05 // for a client that stops exactly at the radius
	return p.gap(o) <= o.Weenie.UseRadius+slack
}

func (p *player) pursueErrand() {
	if e := p.errand; e != nil && !e.turning && p.within(e.target) {
		p.finishErrand()
	}
}

func (p *player) finishErrand() {
	target := p.errand.target
	p.errand, p.task = nil, task{}
	target.use(p)
	p.send(&wire.UseDone{})
}

func (p *player) endErrand() {
	if p.errand != nil {
		p.errand, p.task = nil, task{}
		p.send(&wire.UseDone{})
	}
}

// touchPortals takes any portal that lay on the straight way to the player's position.
func (p *player) touchPortals(from space.Position) {
	for _, o := range p.server.objects {
		if p.hidden || o.Weenie.Type != wire.ItemPortal {
			continue
		}
		step, toPortal := offset(from, p.at()), offset(from, o.at())
		var nearest mgl32.Vec3
		if length := step.LenSqr(); length > 0 {
			nearest = step.Mul(min(max(0, toPortal.Dot(step)/length), 1))
		}
		if toPortal.Sub(nearest).Len() < o.radius+p.radius {
			o.use(p)
		}
	}
}
