package practice

import (
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

const (
	dyingTime = 2 * time.Second
	// restoreTime is how long after the teleport home ACE leaves a dead player without health.
	restoreTime = 3 * time.Second

	codeKilledYourself wire.ErrorCode   = 0x4A
	intDeaths          wire.IntProperty = 43
)

// playHitEffects plays the sounds and the splatter of a hit at a height.
func (o *object) playHitEffects(height wire.AttackHeight, volume float32) {
	const lowLeftFront wire.ScriptType = 0x5C // add 4 for the middle splatter and 8 for the high one
	o.sound(soundHitFlesh, volume)
	o.broadcast(&wire.PlayEffect{Object: o.Object, Type: lowLeftFront + 4*wire.ScriptType(wire.AttackLow-height), Intensity: 1})
	o.sound(soundWound+wire.SoundType(o.server.random.IntN(3)), 1)
}

func (p *player) alive() bool { return p.character.vitals[health].current > 0 }

// takeHit resolves a monster's attack on the player, who may evade it.
func (p *player) takeHit(from *object, height wire.AttackHeight) {
	if !p.alive() {
		return
	}
	random := p.server.random
	if p.mode != wire.ModeNonCombat {
		p.changeVital(stamina, -1)
	}
	if random.IntN(10) < 3 {
		p.send(&wire.EvasionDefenderNotification{Attacker: from.name()})
		return
	}
	damage := 2 + random.IntN(3)
	p.changeVital(health, -damage)
	p.reportHealth()
	if !p.alive() {
		p.send(&wire.VictimNotification{Text: "You were killed by " + from.name() + "!"})
		p.broadcast(&wire.PlayerKilled{Text: p.name() + " was killed by " + from.name() + "!", Victim: p.Object, Killer: from.Object})
		p.die(false)
		return
	}
	p.send(&wire.DefenderNotification{
		Attacker: from.name(), DamageType: wire.DamagePierce, Damage: uint32(damage),
		Fraction: float64(damage) / float64(p.character.vitals[health].max),
		Location: [...]wire.BodyPart{wire.BodyChest, wire.BodyAbdomen, wire.BodyLowerLeg}[height-wire.AttackHigh],
	})
	p.playHitEffects(height, 1)
}

func (p *player) suicide() {
	if !p.alive() || p.hidden {
		p.send(&wire.WeenieError{Code: wire.CodeTooBusy})
		return
	}
	end := func() {
		if p.alive() {
			p.changeVital(health, -p.character.vitals[health].current)
			p.die(true)
		}
	}
	if wait := p.server.suicideTime; wait > 0 {
		p.schedule(wait, end)
		return
	}
	end()
}

// die leaves a corpse and sends the player home. ACE repeats the health of 0, and an attack ends only at its next step.
func (p *player) die(suicide bool) {
	p.dying = true
	p.character.deaths++
	p.stopWalkingToUse()
	p.abortCharge(wire.CodeCancelled)
	p.setMotion(stateMotion(motion.NonCombat, dead), false)
	p.send(p.adjustVital(health, 0), &wire.UpdateInt{QualityHeader: nextHeader(&p.deathsStamp), Property: intDeaths, Value: p.character.deaths})
	if suicide {
		p.send(&wire.WeenieError{Code: codeKilledYourself})
	}
	p.send(&wire.PurgeEnchantments{})
	p.character.enchantments = nil
	p.server.recalculate(p.character)
	p.task = p.server.after(dyingTime, func() {
		p.leaveCorpse()
		p.teleport(p.character.home)
	})
}

// revive ends the death animation. The vitals are restored after restoreTime.
func (p *player) revive() {
	p.dying = false
	p.setStance(wire.ModeNonCombat, motion.NonCombat)
	p.task = p.server.after(restoreTime, p.restoreVitals)
}

// restoreVitals sets each to three quarters. ACE sends them twice, the newer first.
func (p *player) restoreVitals() {
	var older []wire.Message
	for i, v := range p.character.vitals {
		older = append(older, p.adjustVital(i, (3*v.max+3)/4-v.current))
		p.send(p.adjustVital(i, 0))
	}
	p.send(older...)
	p.reportHealth()
}
