package practice

import (
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

const (
	beastHealth  = 40
	beastRunRate = 1.5
	leash        = 40 // metres from its home
	respawnTime  = 15 * time.Second
)

// beast only retaliates. It chases whoever attacked it last, until one of them dies or the leash runs out.
type beast struct {
	*walker
	home   space.Position
	moves  repertoire
	health vital

	foe               *player
	chasing, homeward bool
}

func (s *Server) addBeast(name string, l looks, home space.Position) {
	if w := s.newWalker(l, home, creature(name, wire.DescriptionAttackable)); w != nil {
		w.beast = &beast{walker: w, home: w.at(), moves: s.rehearse(l, motion.HandCombat), health: vital{beastHealth, beastHealth}}
		w.think = w.beast.decide
	}
}

func (b *beast) alive() bool { return b != nil && b.health.now > 0 }

// suffer takes a player's blow.
func (b *beast) suffer(from *player, power float64, height wire.AttackHeight) {
	if !b.alive() {
		return
	}
	random := b.server.random
	damage, critical := int(float64(5+random.IntN(5))*(0.5+power)), random.IntN(10) == 0
	if critical {
		damage *= 2
	}
	if random.IntN(4) == 0 {
		from.send(&wire.EvasionAttackerNotification{Defender: b.name()})
		b.provoke(from, false)
		return
	}
	b.health.now = max(0, b.health.now-damage)
	b.reportHealth()
	if !b.alive() {
		from.send(&wire.KillerNotification{Text: "You have slain " + b.name() + "!"})
		b.die()
		return
	}
	from.send(&wire.AttackerNotification{
		Defender: b.name(), DamageType: wire.DamageSlash, Fraction: float64(damage) / beastHealth, Damage: uint32(damage), Critical: critical,
	})
	b.bleed(height, 0.5)
	b.provoke(from, true)
}

func (b *beast) provoke(by *player, hurt bool) {
	if b.foe == nil {
		b.homeward = false
		if hurt {
			b.act(b.moves.stance, twitch)
		} else {
			b.move(posture(b.moves.stance, motion.Ready), false)
		}
		b.task = b.server.after(time.Second, func() {})
	}
	b.foe, b.chasing = by, b.chasing && b.foe == by
}

func (b *beast) decide() {
	switch foe := b.foe; {
	case !b.alive():
	case b.homeward:
		b.advance(b.home, runSpeed*beastRunRate, 1.5*turnRate)
		if b.near(b.home, meleeReach) {
			b.settle()
		}
	case foe == nil || b.task.pending():
	case foe.hidden || foe.dying || foe.leaving || offset(b.home, foe.at()).Len() > leash:
		p := stroll(meleeReach, 1)
		p.WalkRunThreshold = 1
		b.foe, b.chasing, b.homeward, b.aimed = nil, false, true, false
		b.move(goTo(b.moves.stance, 0, b.home, p, beastRunRate), false)
		b.task = b.server.after(moveTimeout, b.settle)
	case b.gap(foe.object) <= meleeReach:
		b.bite(foe)
	default:
		if !b.chasing {
			b.chasing, b.aimed = true, false
			b.move(goTo(b.moves.stance, foe.Object, foe.at(), charge(1, 2*leash), beastRunRate), false)
		}
		b.advance(foe.at(), runSpeed*beastRunRate, 1.5*turnRate)
	}
}

func (b *beast) settle() {
	b.homeward, b.health.now, b.task = false, b.health.most, task{}
	b.share()
	b.move(posture(motion.NonCombat, motion.Ready), false)
}

// bite raises the teleport stamp at the end of a chase, as ACE does, though nothing has teleported.
func (b *beast) bite(foe *player) {
	s := b.server
	b.Physics.Position.Orientation = facing(b.at().Heading() + b.turnTowards(foe.at()))
	if b.chasing {
		b.chasing = false
		b.Physics.Stamps.Teleport++
		b.share()
	}
	height := s.random.IntN(len(b.moves.attacks))
	swing := b.moves.attacks[height]
	b.swing(b.moves.stance, swing.command, foe.object)
	b.task = s.after(swing.length/2, func() {
		if !foe.hidden && !foe.dying && !foe.leaving && b.gap(foe.object) <= stickyReach {
			foe.suffer(b.object, wire.AttackHigh+wire.AttackHeight(height))
		}
		b.task = s.after(swing.length/2+time.Second, func() {})
	})
}

// die creates the corpse before it deletes the creature. Another comes later, under a new id.
func (b *beast) die() {
	s := b.server
	b.move(posture(motion.NonCombat, dead), false)
	b.task = s.after(dyingTime, func() {
		b.leaveCorpse()
		s.remove(b.object)
		s.respawn = s.after(respawnTime, func() { s.addBeast(b.name(), b.looks, b.home) })
	})
}
