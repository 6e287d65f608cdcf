package practice

import (
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/physics"
)

// ACE's figures for melee. Distances are in metres, and the reaches are between two fighters' sides.
const (
	meleeReach   = 0.6
	stickyReach  = 4 // a swing from this near pulls the attacker along
	chargeLimit  = 15
	chargeSpeed  = 1.5 // times the running speed
	defaultPower = 0.5 // if the queue of powers is empty

	codeChargedTooFar wire.ErrorCode = 0x3D
	codeObjectGone    wire.ErrorCode = 0x37
	codeInTheAir      wire.ErrorCode = 0x4EB
)

const maxQueuedPowers = 64

// melee is a player's attack: a series of swings or shots, which repeat until it is cancelled or the target is dead or too far.
type melee struct {
	target *object // nil if there is no attack
	height wire.AttackHeight
	power  float64
	// powers is what the client has asked for. Each swing uses one up, but the last stays.
	powers []float64

	swinging  bool // a swing cannot be cancelled until its animation ends
	cancelled bool // during the swing
	refillAt  time.Duration
	charge    *chargeRun
	// nextStep outlives a cancelled attack, as in ACE, and then sends a second AttackDone. A new attack replaces it.
	nextStep task
}

// chargeRun is the run to a target that is out of reach. The client must make it, and report its positions.
type chargeRun struct {
	target *object
	start  space.Position
}

// requestAttack starts an attack. During one, it only changes the height and power of the swings to come.
func (p *player) requestAttack(mode wire.CombatMode, targetID wire.ObjectID, height wire.AttackHeight, power float32) {
	a := &p.melee
	if !p.mayAttack(mode) {
		p.endAttack()
		return
	}
	a.height = height
	if len(a.powers) == maxQueuedPowers {
		a.powers = a.powers[1:]
	}
	a.powers = append(a.powers, clampUnit(float64(power)))
	if a.target == nil {
		a.takePower()
	}
	if a.swinging || a.target != nil && a.target.monster.alive() {
		return
	}
	target := p.server.object(targetID)
	_, known := p.known[target]
	if known && target.monster == nil && target.Weenie.Type == wire.ItemCreature {
		p.send(&wire.TransientString{Text: "You cannot attack " + target.name()})
	}
	if !known || !target.monster.alive() {
		p.endAttack()
		return
	}
	a.target, a.charge, a.nextStep = target, nil, task{}
	if wait := a.refillAt - p.server.now; wait > 0 {
		a.nextStep = p.server.after(wait, func() { p.approach(target) })
	} else {
		p.approach(target)
	}
}

// mayAttack reports whether the player can attack now. If not, it sends the error that ACE sends, if any.
func (p *player) mayAttack(mode wire.CombatMode) bool {
	if p.requestedMode == mode {
		p.mode = mode // even if the stance has yet to change
	}
	switch {
	case p.mode != mode:
	case p.busy() || p.hidden:
		p.send(&wire.WeenieError{Code: wire.CodeTooBusy})
	case p.jumping && p.server.now < p.landsAt:
		p.send(&wire.WeenieError{Code: codeInTheAir})
	default:
		return true
	}
	return false
}

// takePower sets the power of the next swing from the queue.
func (a *melee) takePower() {
	if len(a.powers) > 1 {
		a.powers = a.powers[1:]
	}
	a.power = defaultPower
	if len(a.powers) > 0 {
		a.power = a.powers[0]
	}
}

// approach turns to a target that is near, and charges at one that is not.
func (p *player) approach(target *object) {
	switch {
	case !target.monster.alive():
		p.endAttack()
	case p.isBeyondReach(target):
		p.startCharge(target)
	case p.angleTo(target.at()) != 0:
		p.melee.nextStep = p.server.after(p.orderTurn(target), func() { p.strike(target, false) })
	default:
		p.strike(target, false)
	}
}

func (p *player) isBeyondReach(target *object) bool {
	return p.mode != wire.ModeMissile && p.edgeDistance(target) > stickyReach
}

// startCharge orders a run to the target, and sets a timer for its failure. ACE simulates the run itself, so a charge
// that is too long fails whatever the client reports.
func (p *player) startCharge(target *object) {
	s, a := p.server, &p.melee
	a.charge = &chargeRun{target: target, start: p.at()}
	p.setMotion(moveToMotion(p.stance, target.Object, target.at(), chargeParameters(chargeSpeed, chargeLimit), p.runRate()), false)
	running := seconds(chargeLimit / (chargeSpeed * runSpeed * float64(p.runRate())))
	a.nextStep = s.after(p.turnTime(target)+running, func() {
		if !p.chargeReaches() {
			p.abortCharge(codeChargedTooFar)
			return
		}
		a.nextStep = s.after(moveTimeout, func() { p.abortCharge(wire.CodeCancelled) })
	})
}

// chargeReaches reports whether the target is near enough to where the charge began.
func (p *player) chargeReaches() bool {
	c := p.melee.charge
	return physics.Toward(c.start, c.target.at()).Len()-p.radius-c.target.radius-meleeReach <= chargeLimit
}

// checkCharge ends a charge that has arrived or failed. It counts stickyReach as arriving, since a client reports its
// position only about once a second.
func (p *player) checkCharge() {
	c := p.melee.charge
	switch {
	case c == nil:
	case c.target.deleted:
		p.abortCharge(codeObjectGone)
	case p.edgeDistance(c.target) <= stickyReach && p.chargeReaches():
		p.melee.charge, p.melee.nextStep = nil, task{}
		p.strike(c.target, false)
	case physics.Toward(c.start, p.at()).Len() > chargeLimit:
		p.abortCharge(codeChargedTooFar)
	}
}

// abortCharge ends a charge with an error. As in ACE it sends no motion, so the client must stop by itself.
func (p *player) abortCharge(why wire.ErrorCode) {
	a := &p.melee
	if a.charge == nil {
		return
	}
	a.charge, a.nextStep = nil, task{}
	p.send(&wire.WeenieError{Code: why})
	if a.target != nil {
		p.endAttack()
	}
}

// strike swings once. No attack has an animation in the stance of peace, so that ends it.
func (p *player) strike(target *object, repeated bool) {
	s, a := p.server, &p.melee
	mode, _ := p.character.fightingStyle()
	ready := p.mode == mode && p.stance == p.combatMotions.stance && p.alive()
	if !ready || a.target == nil || !target.monster.alive() || a.height < wire.AttackHigh || a.height > wire.AttackLow {
		p.endAttack()
		return
	}
	if mode == wire.ModeMissile {
		p.shoot(target, repeated)
		return
	}
	swing := p.combatMotions.attacks[a.height-wire.AttackHigh]
	p.swing(p.stance, swing.command, target)
	a.swinging = true
	if repeated {
		p.send(&wire.CombatCommenceAttack{})
	}
	p.changeVital(stamina, -1-int(2*a.power))
	a.nextStep = s.after(swing.length*3/5, func() {
		if p.alive() {
			target.monster.takeHit(p, a.power, a.height)
		} else {
			p.endAttack()
		}
		a.nextStep = s.after(swing.length*2/5, func() { p.finishSwing(target) })
	})
}

// finishSwing ends the attack, or strikes again when the power bar has filled.
func (p *player) finishSwing(target *object) {
	a := &p.melee
	a.swinging = false
	a.takePower()
	refill := seconds(a.power)
	a.refillAt = p.server.now + refill
	if a.cancelled || p.dying || !target.monster.alive() || p.isBeyondReach(target) {
		p.endAttack()
		return
	}
	p.send(&wire.AttackDone{})
	a.nextStep = p.server.after(refill, func() { p.strike(target, true) })
}

// cancelAttack lets a swing that has begun finish. With no attack it says nothing.
func (p *player) cancelAttack() {
	a := &p.melee
	switch {
	case a.swinging:
		a.cancelled = true
	case a.target != nil:
		p.endAttack()
	}
	p.abortCharge(wire.CodeCancelled)
}

// endAttack ends or refuses an attack. ACE sends the same code whatever the reason.
func (p *player) endAttack() {
	a := &p.melee
	a.target, a.powers, a.cancelled = nil, nil, false
	p.send(&wire.AttackDone{Code: wire.CodeCancelled})
}
