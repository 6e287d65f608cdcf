package motion

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

func TestAClipIsClampedToItsAnimation(t *testing.T) {
	for _, c := range [][4]int{{0, -1, 0, 9}, {12, -1, 9, 9}, {3, 15, 3, 9}, {5, 2, 5, 5}, {-3, 4, 0, 4}} {
		if got := newClip(newAnimation(numberedAnimation(0, 10)), cache.Clip{LowFrame: int32(c[0]), HighFrame: int32(c[1])}); got.low != c[2] || got.high != c[3] {
			t.Errorf("%v gave %d to %d", c, got.low, got.high)
		}
	}
}

func TestPlayback(t *testing.T) {
	for _, c := range []struct {
		framerate    float32
		start, shown float32
		forwards     float32
		passed       []int
	}{
		{30, 2, 3.5, 7.5, []int{2, 3, 4, 5, 6, 2}},
		{-30, 7, 5.5, -7.5, []int{7, 6, 5, 4, 3, 7}},
		{22, 2, 4.5, 5.5, []int{2, 3, 4, 5, 6}}, // halfway from the last keyframe to the first
		{0, 2, 2, 0, nil},
	} {
		clip := cache.Clip{LowFrame: 2, HighFrame: 7, Framerate: c.framerate}
		a := looping(numberedAnimation(0, 10), clip)
		if start, got := shown(a), passed(a, 0.25); start != c.start || !slices.Equal(got, c.passed) || exact.Abs(shown(a)-c.shown) > 1e-5 {
			t.Errorf("at %v: started at %v, passed %v and shows %v", c.framerate, start, got, shown(a))
		}
		if got := looping(numberedAnimation(0, 10), clip).Advance(0.25); exact.Abs(got.Origin[1]-c.forwards) > 1e-5 {
			t.Errorf("at %v: travelled %v", c.framerate, got.Origin)
		}
	}
}

func TestHooksHaveADirection(t *testing.T) {
	baked := numberedAnimation(0, 5)
	baked.Hooks[1].Value.Direction, baked.Hooks[2].Value.Direction = 1, -1
	for framerate, want := range map[float32][]int{1: {0, 1, 3}, -1: {4, 3, 2}} {
		if got := passed(looping(baked, cache.Clip{HighFrame: -1, Framerate: framerate}), 5); !slices.Equal(got, want) {
			t.Errorf("at %v: %v", framerate, got)
		}
	}
}

func TestTheKeyframeThatEndsAClipRaisesNoHooks(t *testing.T) {
	for clip, want := range map[cache.Clip][]int{
		{LowFrame: 1, HighFrame: 2, Framerate: 1}: {1, 1}, {LowFrame: 1, HighFrame: 2, Framerate: -1}: {2, 2}, {LowFrame: 1, HighFrame: 1, Framerate: 1}: nil,
	} {
		if got := passed(looping(numberedAnimation(0, 4), clip), 4); !slices.Equal(got, want) {
			t.Errorf("%+v raised %v, want %v", clip, got, want)
		}
	}
}

func TestRootMotionTurnsAndIsUndoneInReverse(t *testing.T) {
	baked := numberedAnimation(0, 2)
	baked.RootMotion[0].Orientation = exact.Heading(90)
	for framerate, want := range map[float32]space.Frame{
		1:  {Origin: mgl32.Vec3{1, 1, 0}, Orientation: exact.Heading(90)},
		-1: {Origin: mgl32.Vec3{1, -1, 0}, Orientation: exact.Heading(-90)},
	} {
		for _, ticks := range []int{1, 7} {
			a, at := looping(baked, cache.Clip{HighFrame: -1, Framerate: framerate}), identityFrame()
			for range ticks {
				step := a.Advance(2 / float64(ticks))
				at = space.Frame{Origin: at.Apply(step.Origin), Orientation: at.Orientation.Mul(step.Orientation)}
			}
			if at.Origin.Sub(want.Origin).Len() > 1e-5 || math.Abs(at.Heading()-want.Heading()) > 1e-3 {
				t.Errorf("at %v in %d ticks: %v", framerate, ticks, at)
			}
		}
	}
}

func TestTimeCarriesOverAtTheNextClipsRate(t *testing.T) {
	table := testTable()
	table.Cycles[1].Value.Anims[0].Framerate = 4
	a := animatorOf(table)
	a.Do(WalkForward, 1)
	if got := passed(a, 2.75); !slices.Equal(got, []int{120, 20, 20}) || shown(a) != 21 {
		t.Errorf("raised %v and shows %v", got, shown(a))
	}
}

func TestAnInterruptedPoseFades(t *testing.T) {
	a := animatorOf(testTable())
	shown(a) // a body that was never drawn has no pose to fade from
	a.Do(WalkForward, 1)
	a.SkipLinks()
	before := shown(a)
	a.Advance(0.5)
	if before != 10 || shown(a) != 20.5 {
		t.Errorf("showed %v and then %v", before, shown(a))
	}
}

func TestBlendingTurnsTheShorterWay(t *testing.T) {
	var between space.Frame
	lerpFrame(&between, &space.Frame{Orientation: exact.Heading(350)}, &space.Frame{Orientation: exact.Heading(30)}, 0.5)
	if got := between.Heading(); math.Abs(got-10) > 1e-3 {
		t.Errorf("halfway from 350 to 30 degrees is %v", got)
	}
}

func TestADefaultAnimationRaisesEachHookOnce(t *testing.T) {
	baked := numberedAnimation(0, 4)
	baked.Hooks[2].Value.Direction = -1
	a := newAnimation(baked)
	for times, want := range map[[2]float64][]uint32{
		{0, 0.5}: nil, {0.5, 1.5}: {0}, {1.5, 5.5}: {1, 0}, {7.5, 1e9}: {0, 1}, {3, 1}: nil, {math.NaN(), 1}: nil,
	} {
		var got []uint32
		for _, h := range a.Loop().AppendHooks(nil, times[0]/defaultFramerate, times[1]/defaultFramerate) {
			got = append(got, h.SoundType)
		}
		if !slices.Equal(got, want) {
			t.Errorf("between keyframes %v: %v", times, got)
		}
	}
}

func TestADefaultAnimationLoopsByTheClock(t *testing.T) {
	a, pose := newAnimation(numberedAnimation(5, 30)), make([]space.Frame, 2)
	for seconds, want := range map[float64]float32{0: 5, 1e6 + 0.25: 12.5, math.Inf(1): 5} {
		a.Loop().Pose(seconds, pose)
		if pose[0].Origin[0] != want {
			t.Errorf("at %v s: %v", seconds, pose)
		}
	}
}
