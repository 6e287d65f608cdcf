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

// The stances that package motion has no name for, in ACE's numbering.
const (
	bowStance          motion.Command = 0x8000003F
	shieldStance       motion.Command = 0x80000040
	crossbowStance     motion.Command = 0x80000041
	twoHandedStance    motion.Command = 0x80000044
	dualWieldStance    motion.Command = 0x80000046
	thrownStance       motion.Command = 0x80000047
	magicStance        motion.Command = 0x80000049
	thrownShieldStance motion.Command = 0x8000013C
)

// fightingStyle returns the mode and the stance that go with what is wielded.
func (b *belongings) fightingStyle() (wire.CombatMode, motion.Command) {
	missile, offHand := b.wieldedIn(wire.SlotMissileWeapon), b.wieldedIn(wire.SlotShield)
	switch {
	case b.wieldedIn(wire.SlotHeld) != nil:
		return wire.ModeMagic, magicStance
	case missile != nil && missile.Weenie.AmmoType == wire.AmmoArrow:
		return wire.ModeMissile, bowStance
	case missile != nil && missile.Weenie.AmmoType == wire.AmmoBolt:
		return wire.ModeMissile, crossbowStance
	case missile != nil && offHand != nil:
		return wire.ModeMissile, thrownShieldStance
	case missile != nil:
		return wire.ModeMissile, thrownStance
	case b.wieldedIn(wire.SlotTwoHanded) != nil:
		return wire.ModeMelee, twoHandedStance
	case b.wieldedIn(wire.SlotMeleeWeapon) == nil:
		return wire.ModeMelee, motion.HandCombat
	case offHand == nil:
		return wire.ModeMelee, motion.SwordCombat
	case offHand.Weenie.Type == wire.ItemArmor:
		return wire.ModeMelee, shieldStance
	}
	return wire.ModeMelee, dualWieldStance
}

// changeMode takes any mode but that of the weapon as peace.
func (p *player) changeMode(mode wire.CombatMode) {
	if p.busy() {
		return
	}
	p.cancelAttack()
	fitting, _ := p.character.fightingStyle()
	switch {
	case mode != fitting:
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
