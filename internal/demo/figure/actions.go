package figure

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// The gestures of magic, and the emotes, in ACE's numbering.
const (
	FirstWindup      record.MotionCommand = 0x1000006F // of ten
	MagicBlast       record.MotionCommand = 0x4000002B
	MagicSelfHeart   record.MotionCommand = 0x4000002D
	MagicBonus       record.MotionCommand = 0x4000002E
	MagicEnchantItem record.MotionCommand = 0x40000037
	MagicPortal      record.MotionCommand = 0x40000038

	Cheer     record.MotionCommand = 0x1300004C
	BowDeep   record.MotionCommand = 0x1300007D
	ClapHands record.MotionCommand = 0x1300007E
	Point     record.MotionCommand = 0x13000084
	Shrug     record.MotionCommand = 0x13000086
	Salute    record.MotionCommand = 0x1300008A
)

// casting adds the windups and the gestures, which ACE plays at twice their speed.
func (b motionBuilder) casting(guard pose) {
	const castSpell, useWand record.MotionCommand = 0x400000D3, 0x400000E1
	both := func(lean float32, arm side) pose { return guard.bent(lean, 0).withArms(arm, arm) }
	wide, high := both(-4, side{arm: 20, elbow: 20, armSpread: 75}), both(-8, side{arm: 20, elbow: 20, armSpread: 155})
	gathered := both(4, side{arm: 25, elbow: 105, across: 45})
	windup := b.lib.Add(animate(36, shape.Vec{}, keyframed(guard, wide, high, gathered, guard)))
	for i := range record.MotionCommand(10) {
		Link(b.table, magic, Ready, FirstWindup+i, Play(windup))
	}
	b.hold(magic, guard, 36, []pose{gathered, both(14, side{arm: 95, elbow: 5, across: 14})}, MagicBlast, castSpell, useWand)
	b.hold(magic, guard, 36, []pose{wide, gathered}, MagicSelfHeart)
	b.hold(magic, guard, 36, []pose{gathered, both(6, side{arm: 65, elbow: 25, across: -30})}, MagicBonus)
	b.hold(magic, guard, 36, []pose{wide, both(16, side{arm: 45, elbow: 40, across: 24})}, MagicEnchantItem)
	b.hold(magic, guard, 36, []pose{wide, high}, MagicPortal)
}

// pickUp adds stooping. ACE asks for one of four more states for what lies higher.
func (b motionBuilder) pickUp(stance record.MotionCommand, rest pose) {
	const pickup, pickup5 record.MotionCommand = 0x40000018, 0x40000136
	stooped := crouching(62, side{arm: 40, elbow: 50, armSpread: 15}).withArm(right, side{arm: 80, elbow: 5})
	b.hold(stance, rest, 15, []pose{stooped}, pickup, pickup5)
	b.hold(stance, rest, 12, []pose{rest.bent(15, 10).withArm(right, side{arm: 80, elbow: 15})}, pickup5+1, pickup5+2, pickup5+3)
}

// everydayActions adds what is done at peace: picking up, eating, reading, healing, recalling and the emotes.
func (b motionBuilder) everydayActions() {
	const eat, drink, read record.MotionCommand = 0x4000001A, 0x4000001B, 0x4000001C
	const sanctuary, healSelf, healOther, lifestoneRecall record.MotionCommand = 0x10000057, 0x1000010E, 0x1000010F, 0x10000153
	rest := standing(0)
	one := func(lean float32, arm side) pose { return rest.bent(lean, 0).withArm(right, arm) }
	both := func(lean float32, arm side) pose { return rest.bent(lean, 0).withArms(arm, arm) }
	b.pickUp(NonCombat, rest)
	b.hold(NonCombat, rest, 21, []pose{one(3, side{arm: 55, elbow: 125, across: 50})}, eat)
	b.hold(NonCombat, rest, 21, []pose{one(-12, side{arm: 70, elbow: 115, across: 50})}, drink)
	b.hold(NonCombat, rest, 15, []pose{both(8, side{arm: 25, elbow: 85, across: 18})}, read)

	// act goes to and fro between two poses.
	act := func(keyframes int, first, second pose, commands ...record.MotionCommand) {
		id := b.lib.Add(animate(keyframes, shape.Vec{}, keyframed(rest, first, second, first, second, rest)))
		for _, command := range commands {
			Link(b.table, NonCombat, Ready, command, Play(id))
		}
	}
	pause := func(keyframes int, p pose, commands ...record.MotionCommand) { act(keyframes, p, p, commands...) }
	act(45, both(14, side{arm: 25, elbow: 70, across: 45}), both(14, side{arm: 35, elbow: 80, across: 25}), healSelf, healOther)
	pause(75, both(-8, side{arm: 20, elbow: 20, armSpread: 130}), sanctuary, lifestoneRecall)
	act(45, both(-6, side{arm: 10, elbow: 10, armSpread: 160}), both(-2, side{arm: 20, elbow: 50, armSpread: 125}), Cheer)
	act(30, both(2, side{arm: 35, elbow: 75}), both(2, side{arm: 35, elbow: 75, across: 26}), ClapHands)
	pause(45, one(60, side{arm: 25, elbow: 90, across: 65}), BowDeep)
	pause(40, one(3, side{arm: 92, across: 5}), Point)
	pause(30, both(-3, side{arm: 5, elbow: 95, armSpread: 15, across: -45}), Shrug)
	pause(40, one(-3, side{arm: 100, elbow: 115, across: 35}), Salute)
}
