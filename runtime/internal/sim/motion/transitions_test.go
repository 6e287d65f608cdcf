package motion

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

func TestCommandsQueueTheirLinks(t *testing.T) {
	walking, backing, running := request{WalkForward, 1}, request{WalkForward, -1}, request{RunForward, 1}
	for name, c := range map[string]struct {
		settled []request
		then    []request
		want    []int
	}{
		"a link and then the cycle":        {nil, []request{walking}, []int{120, 121, 20, 21, 20}},
		"a direct link":                    {[]request{walking}, []request{running}, []int{230, 231, 30}},
		"by the default state":             {[]request{running}, []request{walking}, []int{310, 311, 120, 121, 20}},
		"the link from any state":          {[]request{running}, []request{{Falling, 1}}, []int{500, 501, 50}},
		"backwards reverses the way out":   {nil, []request{backing}, []int{211, 210, 21, 20, 21}},
		"stopping reverses the way in":     {[]request{backing}, []request{{Ready, 1}}, []int{121, 120, 10}},
		"a change of sign":                 {[]request{walking}, []request{backing}, []int{210, 211, 211, 210, 21}},
		"a change of sign and state":       {[]request{backing}, []request{running}, []int{121, 120, 130, 131, 30}},
		"an action resumes the cycle":      {[]request{walking}, []request{{ThrustMed, 1}}, []int{290, 291, 20}},
		"an action by the default state":   {[]request{walking}, []request{{SlashMed, 1}}, []int{210, 211, 190, 191, 120, 121, 20}},
		"an action while going backwards":  {[]request{backing}, []request{{SlashMed, 1}}, []int{121, 120, 190, 191, 211, 210, 21}},
		"a stance":                         {[]request{walking}, []request{{SwordCombat, 1}}, []int{210, 211, 160, 161, 60}},
		"the default stance's cycle":       {[]request{{SwordCombat, 1}}, []request{walking}, []int{20, 21}},
		"only a cycle's last clip loops":   {nil, []request{{dance, 1}}, []int{170, 171, 70, 71, 80, 81, 80}},
		"a stance by the default stance":   {[]request{{SwordCombat, 1}}, []request{{dance, 1}}, []int{610, 611, 170, 171, 70}},
		"links wait their turn":            {nil, []request{walking, {Ready, 1}}, []int{120, 121, 210, 211, 10}},
		"turning back drops the way out":   {nil, []request{walking, {Ready, 1}, walking}, []int{120, 121, 20}},
		"turning back never drops a blow":  {nil, []request{walking, {ThrustMed, 1}, {Ready, 1}, walking}, []int{120, 121, 290, 291, 210, 211, 120}},
		"a link at no speed does not stay": {nil, []request{{SlashMed, 0}, walking}, []int{120, 121, 20}},
	} {
		a := animatorOf(testTable())
		for i, req := range slices.Concat(c.settled, c.then) {
			if !a.Do(req.command, req.speed) {
				t.Errorf("%s: %x was refused", name, req)
			}
			if i < len(c.settled) {
				a.Advance(21)
			}
		}
		if got := played(a, len(c.want), 1); !slices.Equal(got, c.want) {
			t.Errorf("%s: played %v, want %v", name, got, c.want)
		}
	}
}

func TestWhatTheTableLacksIsRefusedAndChangesNothing(t *testing.T) {
	a := animatorOf(testTable())
	a.Advance(1)
	for _, req := range []request{{HandCombat, 1}, {AttackMed1, 1}, {stride, 1}, {0, 1}, {WalkForward, math.NaN()}, {TurnRight, math.Inf(1)}} {
		if a.Do(req.command, req.speed) {
			t.Errorf("%x was accepted", req)
		}
	}
	if got := played(a, 1, 1); !slices.Equal(got, []int{11}) {
		t.Errorf("played %v", got)
	}
	switch {
	case NewAnimator(nil) != nil:
		t.Error("there is an animator without a table")
	case animatorOf(new(cache.MotionTable)) != nil:
		t.Error("there is an animator without a default cycle")
	}
}

func TestTheSameStateOnlyChangesSpeed(t *testing.T) {
	a := animatorOf(testTable())
	a.Do(WalkForward, 1)
	a.Advance(3)
	a.Do(WalkForward, 4)
	if got := played(a, 3, 0.25); !slices.Equal(got, []int{21, 20, 21}) {
		t.Errorf("played %v", got)
	}
}

func TestModifiersAddOnlyVelocityAndSpin(t *testing.T) {
	a := animatorOf(testTable())
	want := func(what string, right, spin float32) {
		t.Helper()
		if got := a.Advance(2); got.Origin != (mgl32.Vec3{2 * right, 2, 0}) || got.Spin[2] != 2*spin {
			t.Errorf("%s: travelled %v", what, got)
		}
	}
	a.Do(TurnRight, -1)
	a.Do(WalkForward, 1)
	want("a turn outlasts its own cycle", 0, 1.5)
	a.Do(TurnRight, 2)
	a.Do(SideStepRight, -2)
	want("both, while walking", -2.5, -3)
	if state, _ := a.State(); state != WalkForward {
		t.Errorf("the state is %x", state)
	}
	a.Stop(SideStepRight)
	a.Do(SwordCombat, 1)
	want("the stance's own modifier", 0, -6)
	a.Do(Falling, 1)
	want("a cycle that clears them", 0, 0)
	if a.Modify(TurnRight, 1) {
		t.Error("a modifier was added to a cycle that clears them")
	}
	a.Stop(Falling)
	if a.state.command != Ready {
		t.Errorf("stopping led to %x", a.state.command)
	}
}

func TestAStanceShowsHalfwayThroughItsLink(t *testing.T) {
	a := animatorOf(testTable())
	a.Do(SwordCombat, 1)
	for _, want := range []struct {
		stance Command
		busy   bool
	}{{NonCombat, true}, {SwordCombat, true}, {SwordCombat, false}} {
		a.Advance(0.75)
		switch {
		case a.ShownStance() != want.stance:
			t.Errorf("shown in stance %v, want %v", a.ShownStance(), want.stance)
		case a.Busy() != want.busy:
			t.Errorf("busy is %v, want %v", a.Busy(), want.busy)
		case a.Stance() != SwordCombat:
			t.Errorf("the stance is %v, want SwordCombat", a.Stance())
		}
	}
}

func TestSetGaitReturnsWhatItCannotShow(t *testing.T) {
	a := animatorOf(testTable())
	for _, c := range []struct {
		gait, unmet Gait
		state       Command
	}{
		{Gait{Forward: 2, Running: true, Sidestep: 1, Turn: 1}, Gait{Running: true}, RunForward},
		{Gait{Turn: -1}, Gait{}, TurnRight},
		{Gait{Forward: 1, Turn: 1, Airborne: true}, Gait{Turn: 1}, Falling},
		{Gait{}, Gait{}, Ready},
	} {
		if unmet := a.SetGait(c.gait); unmet != c.unmet || a.state.command != c.state {
			t.Errorf("%+v led to %x and left %+v", c.gait, a.state.command, unmet)
		}
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	a, pose := animatorOf(testTable()), make([]space.Frame, 1)
	if n := testing.AllocsPerRun(100, func() {
		a.SetGait(Gait{Forward: 2, Sidestep: 1, Turn: 1})
		a.Advance(1.3)
		a.Pose(pose)
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestRandomCommandsOnOddTablesStayBounded(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	odd := func() float64 {
		return []float64{0, 1, 1, -1, 0.3, 1e-30, 1e30, -1e300, math.NaN(), math.Inf(1)}[random.IntN(10)]
	}
	commands := []Command{NonCombat, SwordCombat, dance, Ready, WalkForward, RunForward, Falling, TurnRight, SideStepRight, SlashMed, ThrustMed}
	for range 60 {
		table := testTable()
		for i := range table.Cycles {
			m := &table.Cycles[i].Value
			m.Velocity[0], m.Anims[0].Framerate = float32(odd()), float32(odd())
			m.Anims[0].LowFrame, m.Anims[0].HighFrame = random.Int32N(9)-4, random.Int32N(9)-4
		}
		a := NewAnimator(newTable(table, func(space.ID) *Animation {
			baked := numberedAnimation(0, random.IntN(4))
			baked.Parts = random.Uint32N(3)
			if baked.Keyframes > 1 {
				baked.Frames[0].Origin[0], baked.RootMotion[0].Origin[0], baked.RootMotion = float32(odd()), float32(odd()), baked.RootMotion[:1]
			}
			return newAnimation(baked)
		}))
		for i := range 400 {
			a.Do(commands[random.IntN(len(commands))], odd())
			if i < 200 {
				continue // commands pile up
			}
			moved := a.Advance(odd())
			a.ShownStance()
			if !exact.Finite(shown(a), moved.Origin.Len(), moved.Spin.Len(), moved.Orientation.W) || len(a.sequence.queue) > maxQueuedClips+5 || len(a.modifiers) > 2 {
				t.Fatalf("travelled %v, showing %v, with %d cues and the modifiers %x", moved, shown(a), len(a.sequence.queue), a.modifiers)
			}
		}
	}
}
