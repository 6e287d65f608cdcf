package practice

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/demo/demoids"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/rules/magic"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

// ACE's usual figures, in metres a second and metres.
const (
	missileSpeed, boltSpeed = 20, 15
	missileRange            = missileSpeed * missileSpeed / physics.Gravity
)

const (
	aimLevel motion.Command = 0x4000001E
	reload   motion.Command = 0x40000016

	missileState = wire.StateMissile | wire.StateAlignPath | wire.StatePathClipped | wire.StateInelastic | wire.StateReportCollisions
)

// ammunition returns what a shot uses up, or nil.
func (b *belongings) ammunition() *item {
	weapon := b.wieldedIn(wire.SlotMissileWeapon)
	if weapon != nil && weapon.Weenie.AmmoType != 0 {
		return b.wieldedIn(wire.SlotAmmo)
	}
	return weapon
}

// shoot aims, shoots and reloads. With the last missile, ACE ends the attack and puts the player at peace.
func (p *player) shoot(target *object, repeated bool) {
	const aimTime, reloadTime = 400 * time.Millisecond, 700 * time.Millisecond
	s, a := p.server, &p.melee
	if physics.Toward(p.at(), target.at()).Len() > missileRange {
		p.send(&wire.WeenieError{Code: magic.CodeOutOfRange})
		p.endAttack()
		return
	}
	a.swinging = true
	if repeated {
		p.send(&wire.CombatCommenceAttack{})
	}
	p.setMotion(stateMotion(p.stance, aimLevel), false)
	a.nextStep = s.after(aimTime, func() {
		missile := p.character.ammunition()
		isLast := missile == nil || missile.stack() == 1
		if missile != nil && p.alive() {
			power, height := a.power, a.height
			p.changeVital(stamina, -1)
			arrow := p.launch(missile.name(), missile.visuals, missileState|wire.StateGravity, missileSpeed, target, func(arrow *object) {
				s.remove(arrow)
				target.monster.takeHit(p, power, height)
			})
			arrow.Physics.Placement = 52 // in flight
			p.showNew()
			p.useUp(missile)
		}
		if isLast || !p.alive() {
			p.stopShooting()
			return
		}
		p.setMotion(stateMotion(p.stance, reload), false)
		a.nextStep = s.after(reloadTime, func() {
			p.setMotion(stateMotion(p.stance, motion.Ready), false)
			p.finishSwing(target)
		})
	})
}

// useUp takes one off a stack. As in ACE, the last is deleted only after the attack has ended.
func (p *player) useUp(missile *item) {
	if missile.stack() > 1 {
		p.consume(missile, 1)
		return
	}
	p.take(missile)
	p.sendLoad()
	p.schedule(2*Tick, func() { p.send(&wire.ObjectDelete{Object: missile.Object}) })
}

func (p *player) stopShooting() {
	if p.alive() {
		p.notice("You are out of ammunition!")
		p.requestedMode = wire.ModeNonCombat
		p.setStance(wire.ModeNonCombat, motion.NonCombat)
	}
	p.melee.swinging = false
	p.endAttack()
}

// launch makes a missile that flies to where a target is now, and calls arrive then. Nothing stops it on the way.
func (p *player) launch(name string, v visuals, state wire.PhysicsState, speed float32, target *object, arrive func(*object)) *object {
	const hands, chest = 1.3, 0.6 // metres above the feet
	s, from := p.server, p.at()
	from.Origin[2] += hands
	way := physics.Toward(from, target.at()).Add(mgl32.Vec3{0, 0, chest})
	flight := max(way.Len()/speed, 0.05)
	o := s.add(s.newObject(s.newID(), v, from, state, wire.WeenieDesc{Name: name, Class: 6, Type: wire.ItemMisc}))
	o.Physics.Velocity = way.Mul(1 / flight)
	if state&wire.StateGravity != 0 {
		o.Physics.Velocity[2] += physics.Gravity * flight / 2
	}
	o.task = s.after(seconds(float64(flight)), func() { arrive(o) })
	return o
}

// showNew tells everybody of new objects at once, ahead of any message about them.
func (p *player) showNew() {
	for _, other := range p.server.players {
		other.updateVisibility()
	}
}

// launchBolt sends a spell's projectile. As in ACE, it bursts unseen and is deleted seconds later.
func (p *player) launchBolt(name string, target *object, hit func()) {
	const launch, explode wire.ScriptType = 4, 5
	s := p.server
	v, _ := setupVisuals(s.world.Cache, demoids.SetupBolt) // without it the bolt is not seen
	bolt := p.launch(name, v, missileState|wire.StateLightingOn, boltSpeed, target, func(bolt *object) {
		hit()
		bolt.setState(missileState | wire.StateNoDraw | wire.StateEthereal)
		bolt.Physics.Velocity = mgl32.Vec3{}
		bolt.Physics.Stamps.Vector++
		bolt.broadcast(&wire.PlayEffect{Object: bolt.Object, Type: explode, Intensity: 1}, &wire.VectorUpdate{Object: bolt.Object, VectorStamp: bolt.Physics.Stamps.Vector})
		bolt.task = s.after(5*time.Second, func() { s.remove(bolt) })
	})
	p.showNew()
	bolt.broadcast(&wire.PlayEffect{Object: bolt.Object, Type: launch, Intensity: 1})
}
