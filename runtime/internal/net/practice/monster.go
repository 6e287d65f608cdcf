package practice

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

const (
	monsterHealth    = 40
	monsterRunRate   = 1.5
	maxChaseDistance = 40 // metres from its home
	respawnTime      = 15 * time.Second
)

// monster is a creature that only retaliates. It chases whoever attacked it last, until one of them dies or the player
// is more than maxChaseDistance from the monster's home.
type monster struct {
	*npc
	home          space.Position
	combatMotions combatMotions
	health        vital

	enemy              *player
	chasing, returning bool
}

func (s *Server) addMonster(name string, v visuals, home space.Position) {
	start := s.clearOfCorpses(v, home)
	w := s.newNPC(v, start, creatureDesc(name, wire.DescriptionAttackable))
	if w == nil {
		return
	}
	if start == home {
		home = w.at() // which is on the ground
	}
	w.monster = &monster{npc: w, home: home, combatMotions: s.loadCombatMotions(v, motion.HandCombat), health: vital{monsterHealth, monsterHealth}}
	w.onTick = w.monster.update
}

// clearOfCorpses returns a monster's home or, if a corpse lies there, a place that is a short walk from it.
func (s *Server) clearOfCorpses(v visuals, home space.Position) space.Position {
	const clearance, stride = 2, 3.5 // metres
	isClear := func(at space.Position) bool {
		return !slices.ContainsFunc(s.objects, func(o *object) bool {
			return o.Weenie.Flags&wire.DescriptionCorpse != 0 && physics.Toward(at, o.at()).Len() < clearance
		})
	}
	figure, err := s.world.Library.Collider(v.setup, v.scale)
	if err != nil || isClear(home) {
		return home
	}
	found := home
	// If there is no room even at home, newNPC says so.
	_ = s.solids.Around(home, 0, func(solids *physics.World) error {
		body, err := physics.Place(solids, figure, home)
		if err != nil {
			return err
		}
		for _, way := range [...]mgl32.Vec3{{stride, 0, 0}, {-stride, 0, 0}, {0, stride, 0}, {0, -stride, 0}} {
			goal := body.Position
			goal.Origin = goal.Origin.Add(way)
			end, _ := physics.TryWalk(solids, body, goal)
			if isClear(end.Position) {
				found = end.Position
				found.Orientation = home.Orientation
				break
			}
		}
		return nil
	})
	return found
}

func (b *monster) alive() bool { return b != nil && b.health.current > 0 }

// takeHit resolves a player's attack on the monster, which may evade it.
func (b *monster) takeHit(from *player, power float64, height wire.AttackHeight) {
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
		b.aggro(from, false)
		return
	}
	if !b.wound(from, damage) {
		return
	}
	from.send(&wire.AttackerNotification{
		Defender: b.name(), DamageType: wire.DamageSlash, Fraction: float64(damage) / monsterHealth, Damage: uint32(damage), Critical: critical,
	})
	b.playHitEffects(height, 0.5)
	b.aggro(from, true)
}

// wound takes health away, and reports whether the monster lives.
func (b *monster) wound(by *player, damage int) bool {
	b.health.current = max(0, b.health.current-damage)
	b.reportHealth()
	if b.alive() {
		return true
	}
	by.send(&wire.KillerNotification{Text: "You have slain " + b.name() + "!"})
	b.die()
	by.earn(int64(killExperience * b.health.max))
	return false
}

func (b *monster) aggro(by *player, hurt bool) {
	if b.enemy == nil {
		b.returning = false
		if hurt {
			b.playAction(b.combatMotions.stance, twitch)
		} else {
			b.setMotion(stateMotion(b.combatMotions.stance, motion.Ready), false)
		}
		b.task = b.server.after(time.Second, func() {})
	}
	b.enemy, b.chasing = by, b.chasing && b.enemy == by
}

func (b *monster) update() {
	switch enemy := b.enemy; {
	case !b.alive():
	case b.returning:
		b.advance(b.home, runSpeed*monsterRunRate, 1.5*turnRate)
		if b.near(b.home, meleeReach) {
			b.finishReturn()
		}
	case enemy == nil || b.task.pending():
	case enemy.hidden || enemy.dying || enemy.leaving || physics.Toward(b.home, enemy.at()).Len() > maxChaseDistance:
		p := walkParameters(meleeReach, 1)
		p.WalkRunThreshold = 1
		b.enemy, b.chasing, b.returning, b.facesGoal = nil, false, true, false
		b.setMotion(moveToMotion(b.combatMotions.stance, 0, b.home, p, monsterRunRate), false)
		b.task = b.server.after(moveTimeout, b.finishReturn)
	case b.edgeDistance(enemy.object) <= meleeReach:
		b.attack(enemy)
	default:
		if !b.chasing {
			b.chasing, b.facesGoal = true, false
			b.setMotion(moveToMotion(b.combatMotions.stance, enemy.Object, enemy.at(), chargeParameters(1, 2*maxChaseDistance), monsterRunRate), false)
		}
		b.advance(enemy.at(), runSpeed*monsterRunRate, 1.5*turnRate)
	}
}

func (b *monster) finishReturn() {
	b.returning, b.health.current, b.task = false, b.health.max, task{}
	b.broadcastPosition()
	b.setMotion(stateMotion(motion.NonCombat, motion.Ready), false)
}

// attack swings at a player. At the end of a chase it raises the teleport stamp, as ACE does, though nothing has
// teleported.
func (b *monster) attack(enemy *player) {
	s := b.server
	b.Physics.Position.Orientation = facing(b.at().Heading() + b.angleTo(enemy.at()))
	if b.chasing {
		b.chasing = false
		b.Physics.Stamps.Teleport++
		b.broadcastPosition()
	}
	height := s.random.IntN(len(b.combatMotions.attacks))
	swing := b.combatMotions.attacks[height]
	b.swing(b.combatMotions.stance, swing.command, enemy.object)
	b.task = s.after(swing.length/2, func() {
		if !enemy.hidden && !enemy.dying && !enemy.leaving && b.edgeDistance(enemy.object) <= stickyReach {
			enemy.takeHit(b.object, wire.AttackHigh+wire.AttackHeight(height))
		}
		b.task = s.after(swing.length/2+time.Second, func() {})
	})
}

// die leaves a corpse and then deletes the monster. It respawns later under a new id.
func (b *monster) die() {
	s := b.server
	b.setMotion(stateMotion(motion.NonCombat, dead), false)
	b.task = s.after(dyingTime, func() {
		b.leaveCorpse()
		s.remove(b.object)
		s.respawns = append(s.respawns, s.after(respawnTime, func() { s.addMonster(b.name(), b.visuals, b.home) }))
	})
}
