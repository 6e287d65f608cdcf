package practice

import (
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

const (
	// modeDelay is ACE's margin after an animation, before the next change of mode.
	modeDelay = 50 * time.Millisecond
	// maxStanceQueue bounds how many changes a flood of requests can keep waiting.
	maxStanceQueue = time.Minute
)

// combatMode is a player's mode and stance, which can differ while a change waits.
type combatMode struct {
	mode, requestedMode wire.CombatMode
	stance              motion.Command
	stanceReadyAt       time.Duration // when the animations of all changes so far end
	nextUseAt           time.Duration // a change of mode waits for this
}

// requestMode changes the mode once the previous change has played.
func (p *player) requestMode(mode wire.CombatMode) {
	p.requestedMode = mode
	wait := p.nextUseAt + modeDelay - p.server.now
	if wait <= 0 {
		p.changeMode(mode)
		return
	}
	p.schedule(wait, func() { p.changeMode(mode) })
}

// changeMode takes any mode but melee as peace, since nobody here has a bow or a wand.
func (p *player) changeMode(mode wire.CombatMode) {
	if p.busy() {
		return
	}
	p.cancelAttack()
	switch {
	case mode != wire.ModeMelee:
		p.setStance(wire.ModeNonCombat, motion.NonCombat)
	case p.stance != p.combatMotions.stance:
		p.setStance(mode, p.combatMotions.stance)
	default: // ACE does not answer
		p.nextUseAt = p.server.now
		return
	}
	p.nextUseAt = p.stanceReadyAt
}

func (p *player) setStance(mode wire.CombatMode, stance motion.Command) {
	var length time.Duration
	switch stance {
	case p.stance:
	case motion.NonCombat:
		length = p.combatMotions.leaveTime
	default:
		length = p.combatMotions.enterTime
	}
	now := p.server.now
	p.mode, p.stance = mode, stance
	p.stanceReadyAt = min(max(p.stanceReadyAt, now)+length, now+maxStanceQueue)
	p.setMotion(stateMotion(stance, motion.Ready), false)
	p.send(&wire.UpdateInt{QualityHeader: nextHeader(&p.modeStamp), Property: wire.IntCombatMode, Value: int32(mode)})
}
