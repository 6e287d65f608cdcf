package motion

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

const stride, dance Command = 0x40000030, 0x80000049

// numberedAnimation has one part, which stands at x = first + k in keyframe k. Each keyframe has a hook with that number,
// and moves the body a metre forwards.
func numberedAnimation(first, keyframes int) *cache.Animation {
	a := &cache.Animation{Parts: 1, Keyframes: uint32(keyframes)}
	for k := range keyframes {
		a.Frames = append(a.Frames, space.Frame{Origin: mgl32.Vec3{float32(first + k), 0, 0}})
		a.RootMotion = append(a.RootMotion, space.Frame{Origin: mgl32.Vec3{0, 1, 0}})
		a.Hooks = append(a.Hooks, cache.Pair[uint32, cache.Hook]{Key: uint32(k), Value: cache.Hook{SoundType: uint32(first + k)}})
	}
	return a
}

// plays returns a motion at one keyframe a second. Animation n has the two keyframes n and n + 1.
func plays(animations ...space.ID) (m cache.Motion) {
	for _, id := range animations {
		m.Anims = append(m.Anims, cache.Clip{AnimID: id, HighFrame: -1, Framerate: 1})
	}
	return m
}

type motions = []cache.Pair[uint32, cache.Motion]

func testTable() *cache.MotionTable {
	turn, fall := plays(40), plays(50)
	turn.Bitfield, turn.Omega, fall.Bitfield = onlyFromDefault, mgl32.Vec3{0, 0, -1.5}, clearsModifiers
	link := func(stance, from Command, to motions) cache.Pair[uint32, motions] {
		return cache.Pair[uint32, motions]{Key: key(stance, from), Value: to}
	}
	to := func(c Command, animation space.ID) cache.Pair[uint32, cache.Motion] {
		return cache.Pair[uint32, cache.Motion]{Key: uint32(c), Value: plays(animation)}
	}
	return &cache.MotionTable{
		DefaultStyle: uint32(NonCombat),
		StyleDefaults: []cache.Pair[uint32, uint32]{
			{Key: uint32(NonCombat), Value: uint32(Ready)}, {Key: uint32(SwordCombat), Value: uint32(Ready)}, {Key: uint32(dance), Value: uint32(stride)},
		},
		Cycles: motions{
			{Key: 0x003D0003, Value: plays(10)}, {Key: key(NonCombat, WalkForward), Value: plays(20)}, {Key: key(NonCombat, RunForward), Value: plays(30)},
			{Key: key(NonCombat, TurnRight), Value: turn}, {Key: key(NonCombat, Falling), Value: fall},
			{Key: key(SwordCombat, Ready), Value: plays(60)}, {Key: key(dance, stride), Value: plays(70, 80)},
		},
		Modifiers: motions{
			{Key: key(0, TurnRight), Value: cache.Motion{Omega: mgl32.Vec3{0, 0, -1.5}}},
			{Key: key(SwordCombat, TurnRight), Value: cache.Motion{Omega: mgl32.Vec3{0, 0, -3}}},
			{Key: key(NonCombat, SideStepRight), Value: cache.Motion{Velocity: mgl32.Vec3{1.25, 0, 0}}},
		},
		Links: []cache.Pair[uint32, motions]{
			link(NonCombat, Ready, motions{to(WalkForward, 120), to(RunForward, 130), to(SwordCombat, 160), to(dance, 170), to(SlashMed, 190)}),
			link(NonCombat, WalkForward, motions{to(Ready, 210), to(RunForward, 230), to(ThrustMed, 290)}),
			link(NonCombat, RunForward, motions{to(Ready, 310)}),
			link(NonCombat, 0, motions{to(Falling, 500)}),
			link(SwordCombat, Ready, motions{to(NonCombat, 610)}),
		},
	}
}

func animatorOf(baked *cache.MotionTable) *Animator {
	return NewAnimator(newTable(baked, func(id space.ID) *Animation { return newAnimation(numberedAnimation(int(id), 2)) }))
}

// looping plays one clip for ever.
func looping(baked *cache.Animation, c cache.Clip) *Animator {
	table := testTable()
	table.Cycles[0].Value.Anims = []cache.Clip{c}
	animation := newAnimation(baked)
	return NewAnimator(newTable(table, func(space.ID) *Animation { return animation }))
}

// played returns the numbers of the keyframes that some steps of equal length start in.
func played(a *Animator, steps int, seconds float64) (numbers []int) {
	for range steps {
		keyframe, _ := a.sequence.at()
		numbers = append(numbers, int(a.sequence.queue[0].animation.keyframe(keyframe)[0].Origin[0]))
		a.Advance(seconds)
	}
	return numbers
}

// passed returns the numbers of the hooks that a time raises.
func passed(a *Animator, seconds float64) (numbers []int) {
	a.Advance(seconds)
	for _, h := range a.Hooks() {
		numbers = append(numbers, int(h.SoundType))
	}
	return numbers
}

func shown(a *Animator) float32 {
	pose := make([]space.Frame, 1)
	a.Pose(pose)
	return pose[0].Origin[0]
}
