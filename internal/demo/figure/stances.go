package figure

import (
	"slices"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/demo/effects"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// The other stances, in ACE's numbering.
const (
	handCombat     record.MotionCommand = 0x8000003C
	bowCombat      record.MotionCommand = 0x8000003F
	shieldCombat   record.MotionCommand = 0x80000040
	crossbowCombat record.MotionCommand = 0x80000041
	twoHanded      record.MotionCommand = 0x80000044
	dualWield      record.MotionCommand = 0x80000046
	thrownCombat   record.MotionCommand = 0x80000047
	magic          record.MotionCommand = 0x80000049
	thrownShield   record.MotionCommand = 0x8000013C
)

// The indices of a pose's sides.
const left, right = 0, 1

// withArms returns the pose with other arms, and its own legs.
func (p pose) withArms(l, r side) pose { return p.withArm(left, l).withArm(right, r) }

func (p pose) withArm(which int, arm side) pose {
	s := &p.sides[which]
	s.arm, s.elbow, s.armSpread, s.across = arm.arm, arm.elbow, arm.armSpread, arm.across
	return p
}

// bent returns the pose with another lean and twist.
func (p pose) bent(lean, twist float32) pose {
	p.lean, p.twist = lean, twist
	return p
}

// guards returns the pose in which each stance waits.
func guards() []record.Entry[record.MotionCommand, pose] {
	stand := onGuard(0)
	sword, shield := stand.sides[right], side{arm: 30, elbow: 70, across: 55}
	fist, raised := side{arm: 35, elbow: 105, armSpread: 6, across: 18}, side{arm: 65, elbow: 118, armSpread: 25}
	return []record.Entry[record.MotionCommand, pose]{
		{Key: handCombat, Value: stand.withArms(fist, fist)},
		{Key: shieldCombat, Value: stand.withArm(left, shield)},
		{Key: twoHanded, Value: stand.withArms(side{arm: 35, elbow: 38, across: 33}, side{arm: 35, elbow: 62, across: 25})},
		{Key: dualWield, Value: stand.withArms(sword, sword)},
		{Key: bowCombat, Value: stand.bent(5, -20).withArms(side{arm: 45, elbow: 25, across: -5}, side{arm: 5, elbow: 70, across: 45})},
		{Key: crossbowCombat, Value: stand.bent(5, -20).withArms(side{arm: 40, elbow: 35}, side{arm: 15, elbow: 65, across: 50})},
		{Key: thrownCombat, Value: stand.withArm(right, raised)},
		{Key: thrownShield, Value: stand.withArms(shield, raised)},
		{Key: magic, Value: stand.bent(2, 0).withArms(side{arm: 15, elbow: 60, armSpread: 20, across: -15}, side{arm: 25, elbow: 75, armSpread: 12})},
	}
}

// armedStances adds every stance but the sword's, each with its movements and its attacks.
func (b motionBuilder) armedStances() {
	var still shape.Vec
	b.strikes(SwordCombat, onGuard(0), thrusts())
	b.pickUp(SwordCombat, onGuard(0))
	for _, entry := range guards() {
		stance, guard := entry.Key, entry.Value
		idle := func(phase float32) pose { return guard.bent(guard.lean+sway(phase, -1.5, 1.5), guard.twist) }
		b.stance(stance, idle, func(at func(float32) pose) func(float32) pose {
			return func(phase float32) pose {
				p := at(phase)
				return p.bent(p.lean, guard.twist).withArms(guard.sides[left], guard.sides[right])
			}
		})
		draw := b.lib.Add(animate(15, still, keyframed(standing(0), standing(0), guard, guard)))
		Link(b.table, NonCombat, Ready, stance, Play(draw))
		Link(b.table, stance, Ready, NonCombat, backwards(draw))
		b.pickUp(stance, guard)
		for _, attack := range attacksOf(stance) {
			b.strikes(stance, guard, attack)
		}
		switch stance {
		case bowCombat, crossbowCombat, thrownCombat, thrownShield:
			b.shooting(stance, guard)
		case magic:
			b.casting(guard)
		}
	}
}

// attack is one kind of blow. Its arm goes through three positions, and is higher or lower for the other heights.
type attack struct {
	kind     record.AttackType
	commands [3]record.MotionCommand // high, medium and low
	side     int
	arm      [3]side // wound up, striking and spent
}

func slashes() attack {
	return attack{0x4, [3]record.MotionCommand{SlashHigh, SlashMed, SlashLow}, right, [3]side{
		{arm: 105, elbow: 60, armSpread: 12}, {arm: 75, elbow: 5, across: 5}, {arm: 35, elbow: 10, across: 25},
	}}
}

func thrusts() attack {
	return attack{0x2, [3]record.MotionCommand{0x1000005A, 0x10000058, 0x10000059}, right, [3]side{
		{arm: -35, elbow: 75, armSpread: 14}, {arm: 58, elbow: 0}, {arm: 45, elbow: 10},
	}}
}

func attacksOf(stance record.MotionCommand) []attack {
	switch stance {
	case handCombat:
		return []attack{{0x1, [3]record.MotionCommand{0x10000062, 0x10000063, 0x10000064}, right, [3]side{
			{arm: -10, elbow: 120, armSpread: 14}, {arm: 100, elbow: 0}, {arm: 80, elbow: 30},
		}}}
	case SwordCombat, shieldCombat, twoHanded:
		return []attack{slashes(), thrusts()}
	case dualWield:
		return []attack{
			slashes(), thrusts(), {0x400, [3]record.MotionCommand{0x10000173, 0x10000174, 0x10000175}, left, slashes().arm},
			{0x200, [3]record.MotionCommand{0x10000176, 0x10000177, 0x10000178}, left, thrusts().arm},
		}
	}
	return nil
}

// strikes adds an attack at its three heights.
func (b motionBuilder) strikes(stance record.MotionCommand, guard pose, a attack) {
	turn := float32(2*a.side - 1)
	for height, command := range a.commands {
		lean, raise := [3]float32{-10, 0, 18}[height], [3]float32{22, 0, -12}[height]
		phase := func(i int, lean, twist float32) pose {
			arm := a.arm[i]
			arm.arm += raise
			if stance == twoHanded {
				arm.arm, arm.armSpread, arm.across = max(arm.arm, 10), 0, 25
				return guard.bent(lean, shape.Half(twist)-12).withArms(side{arm: arm.arm - 10, elbow: arm.elbow, across: 27}, arm)
			}
			return guard.bent(lean, twist*turn).withArm(a.side, arm)
		}
		windUp := phase(0, -6, -20)
		blow := animate(20, shape.Vec{}, keyframed(guard, windUp, windUp, phase(1, 18+lean, 20), phase(2, 22+lean, 30), guard))
		blow.PartFrames[8].Hooks = []record.Hook{effects.Sound(effects.Swoosh)}
		blow.PartFrames[12].Hooks = []record.Hook{AttackHook(uint32(forearms + a.side))}
		b.link(stance, Ready, command, blow)
	}
}

func combatTable() *record.CombatTable {
	table := &record.CombatTable{}
	for _, stance := range []record.MotionCommand{handCombat, SwordCombat, shieldCombat, twoHanded, dualWield} {
		for _, a := range attacksOf(stance) {
			for height, command := range a.commands {
				table.CombatManeuvers = append(table.CombatManeuvers, record.CombatManeuver{
					Style: stance, AttackHeight: record.AttackHeight(height + 1), AttackType: a.kind, Motion: command,
				})
			}
		}
	}
	return table
}

// shooting adds aiming, level and at every 15 degrees up and down, and reloading. ACE shoots as the aim ends.
func (b motionBuilder) shooting(stance record.MotionCommand, guard pose) {
	const reload, aimLevel, aimHigh15, aimLow15 record.MotionCommand = 0x40000016, 0x4000001E, 0x4000001F, 0x40000025
	aim := func(degrees float32) []pose {
		switch stance {
		case bowCombat:
			bow := side{arm: 90 + degrees, across: -45}
			nocked := guard.bent(0, -55).withArms(bow, side{arm: 80 + degrees, elbow: 15, across: 85})
			return []pose{nocked, nocked.withArm(right, side{arm: -40 + degrees, elbow: 135, armSpread: 20, across: 65})}
		case crossbowCombat:
			return []pose{guard.bent(0, -25).withArms(side{arm: 70 + degrees, elbow: 20, across: -15}, side{arm: 35 + degrees, elbow: 65, across: 65})}
		}
		back := guard.bent(-10, -25).withArm(right, side{arm: 130, elbow: 70, armSpread: 15, across: 20})
		return []pose{back, guard.bent(12, 15).withArm(right, side{arm: 150 + degrees, elbow: 38, across: -10})}
	}
	b.hold(stance, guard, 15, aim(0), aimLevel)
	// The body stops following at 45 degrees.
	for _, way := range []struct {
		first record.MotionCommand
		sign  float32
	}{{aimHigh15, 1}, {aimLow15, -1}} {
		b.hold(stance, guard, 15, aim(15*way.sign), way.first)
		b.hold(stance, guard, 15, aim(30*way.sign), way.first+1)
		b.hold(stance, guard, 15, aim(45*way.sign), way.first+2, way.first+3, way.first+4, way.first+5)
	}
	b.hold(stance, guard, 12, []pose{guard.withArm(right, side{arm: 140, elbow: 110, armSpread: 10})}, reload)
}

// hold adds states that are reached from Ready through some poses, keep the last, and are left the way they came.
func (b motionBuilder) hold(stance record.MotionCommand, rest pose, keyframes int, poses []pose, states ...record.MotionCommand) {
	through := keyframed(slices.Concat([]pose{rest}, poses, poses[len(poses)-1:])...)
	id := b.lib.Add(animate(keyframes, shape.Vec{}, through))
	for _, state := range states {
		Link(b.table, stance, Ready, state, Play(id))
		Cycle(b.table, stance, state, frozen(id, keyframes-1))
		Link(b.table, stance, state, Ready, backwards(id))
	}
}
