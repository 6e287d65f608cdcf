package practice

import (
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

// ACE's distances between two fighters' sides, in metres.
const (
	meleeReach  = 0.6
	stickyReach = 4 // a swing from this near pulls the attacker along
)

const dyingTime = 2 * time.Second

// attack is a series of swings, which goes on until it is cancelled or cannot.
type attack struct {
	target                 *object
	height                 wire.AttackHeight
	power                  float64
	approaching, cancelled bool
}

func (p *player) setMode(mode wire.CombatMode) {
	p.endAttack()
	p.stance = p.fights.stance
	if mode != wire.ModeMelee {
		mode, p.stance = wire.ModeNonCombat, motion.NonCombat
	}
	p.send(&wire.UpdateInt{QualityHeader: next(&p.modeStamp), Property: wire.IntCombatMode, Value: int32(mode)})
	p.move(posture(p.stance, motion.Ready), false)
}

// engage starts an attack. During one, it only changes the target, height and power of the swings to come.
func (p *player) engage(m *wire.TargetedMeleeAttack) {
	target := p.server.object(m.Target)
	if _, known := p.known[target]; !known || !target.beast.alive() || p.hidden || p.dying || p.stance == motion.NonCombat ||
		m.Height < wire.AttackHigh || m.Height > wire.AttackLow {
		p.send(&wire.AttackDone{Code: wire.CodeCancelled})
		return
	}
	p.endErrand()
	swinging := p.attack != nil && !p.attack.approaching
	p.attack = &attack{target: target, height: m.Height, power: share(float64(m.Power)), approaching: !swinging}
	p.pursueAttack()
	if p.attack.approaching {
		p.move(goTo(p.stance, target.Object, target.at(), charge(1.5, 15), p.runRate()), false)
		p.task = p.server.after(patience, p.endAttack)
	}
}

func (p *player) pursueAttack() {
	if a := p.attack; a != nil && a.approaching && p.gap(a.target) <= stickyReach {
		a.approaching = false
		p.strike()
	}
}

// strike swings once, and again when the power bar has filled.
func (p *player) strike() {
	s, a := p.server, *p.attack
	swing := p.fights.attacks[a.height-wire.AttackHigh]
	p.change(stamina, -1-int(2*a.power))
	p.swing(p.stance, swing.command, a.target)
	again := func(do func()) {
		if a := p.attack; a.cancelled || !a.target.beast.alive() || p.gap(a.target) > stickyReach {
			p.endAttack()
		} else {
			do()
		}
	}
	p.task = s.after(swing.length*3/5, func() {
		a.target.beast.suffer(p, a)
		p.task = s.after(swing.length*2/5, func() {
			again(func() {
				p.send(&wire.AttackDone{}, &wire.CombatCommenceAttack{})
				p.task = s.after(time.Duration(p.attack.power*float64(time.Second)), func() { again(p.strike) })
			})
		})
	})
}

// relent lets a swing that has begun finish.
func (p *player) relent() {
	if p.attack == nil {
		return
	}
	p.attack.cancelled = true
	if p.attack.approaching {
		p.endAttack()
		p.move(posture(p.stance, motion.Ready), false)
	}
}

func (p *player) endAttack() {
	if p.attack != nil {
		p.attack, p.task = nil, task{}
		p.send(&wire.AttackDone{Code: wire.CodeCancelled})
	}
}

// bleed shows a wound at a height.
func (o *object) bleed(height wire.AttackHeight, volume float32) {
	const lowLeftFront wire.ScriptType = 0x5C // the middle and high splatters are 4 and 8 on
	o.sound(soundHitFlesh, volume)
	o.broadcast(&wire.PlayEffect{Object: o.Object, Type: lowLeftFront + 4*wire.ScriptType(wire.AttackLow-height), Intensity: 1})
	o.sound(soundWound+wire.SoundType(o.server.random.IntN(3)), 1)
}

// suffer takes a creature's blow.
func (p *player) suffer(from *object, height wire.AttackHeight) {
	random, v := p.server.random, &p.sheet.vitals[health]
	p.change(stamina, -1)
	if random.IntN(10) < 3 {
		p.send(&wire.EvasionDefenderNotification{Attacker: from.name()})
		return
	}
	damage := 2 + random.IntN(3)
	if damage >= v.now {
		p.die(from)
		return
	}
	p.change(health, -damage)
	p.send(&wire.DefenderNotification{
		Attacker: from.name(), DamageType: wire.DamagePierce, Fraction: float64(damage) / float64(v.most), Damage: uint32(damage),
		Location: [...]wire.BodyPart{wire.BodyChest, wire.BodyAbdomen, wire.BodyLowerLeg}[height-wire.AttackHigh],
	})
	p.bleed(height, 1)
}

// die leaves a corpse and sends the player home. With no killer it was the player's own wish.
func (p *player) die(killer *object) {
	const codeKilledYourself wire.ErrorCode = 0x4A
	if p.dying || p.hidden {
		return
	}
	p.interrupt()
	p.dying, p.stance = true, motion.NonCombat
	p.change(health, -p.sheet.vitals[health].most)
	if killer == nil {
		p.send(&wire.WeenieError{Code: codeKilledYourself})
	} else {
		p.send(&wire.VictimNotification{Text: "You were killed by " + killer.name() + "!"})
		for _, other := range p.server.players {
			if _, known := other.known[p.object]; known {
				other.send(&wire.PlayerKilled{Text: p.name() + " was killed by " + killer.name() + "!", Victim: p.Object, Killer: killer.Object})
			}
		}
	}
	p.send(&wire.PurgeEnchantments{})
	p.move(posture(motion.NonCombat, dead), false)
	p.task = p.server.after(dyingTime, func() {
		p.leaveCorpse()
		p.teleport(p.sheet.home)
	})
}

// revive restores three quarters of each vital. ACE sends them twice, the newer first.
func (p *player) revive() {
	p.dying, p.task = false, task{}
	p.setMode(wire.ModeNonCombat)
	var older []wire.Message
	for i, v := range p.sheet.vitals {
		older = append(older, p.adjust(i, (3*v.most+3)/4-v.now))
		p.change(i, 0)
	}
	p.send(older...)
}
