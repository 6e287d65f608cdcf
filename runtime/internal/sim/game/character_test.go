package game

import (
	"cmp"
	"math"
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
	"github.com/derethkit/derethkit/runtime/internal/sim/movement"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

const humanMotions space.ID = 0x09000001

// atCrossroads returns a function that starts games in the middle of the village, facing north.
func atCrossroads(t *testing.T, dats worldtest.World) func() *Game {
	t.Helper()
	w, errOpen := world.Open(baked.World(t, dats))
	place, errPlace := space.ParsePlace("0xA9B40025 [96 96 48] 1 0 0 0")
	if err := cmp.Or(errOpen, errPlace); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.Cache.Close() })
	return func() *Game {
		g, err := New(w, Options{At: &place, Abilities: movement.Abilities{RunSkill: 200, JumpSkill: 200}})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(g.Close)
		return g
	}
}

// perform holds an input, presses what is pressed once, and counts the hooks of each type.
func perform(t *testing.T, g *Game, in Input, seconds float64) map[record.HookType]int {
	t.Helper()
	hooks := map[record.HookType]int{}
	for range int(seconds * 60) {
		if err := g.Step(in, 1.0/60); err != nil {
			t.Fatal(err)
		}
		in.ToggleCombat, in.Attack, in.NextOutfit = false, false, false
		for _, h := range g.Hooks() {
			hooks[record.HookType(h.HookType)]++
		}
	}
	return hooks
}

// velocity is measured over half a second, once any links have played.
func velocity(t *testing.T, g *Game, in Input) mgl32.Vec2 {
	t.Helper()
	perform(t, g, in, 0.5)
	from := g.Player.Origin
	perform(t, g, in, 0.5)
	return g.Player.Origin.Sub(from).Vec2().Mul(2)
}

func TestTheCharacter(t *testing.T) {
	start := atCrossroads(t, worldtest.Village(t))
	state := func(g *Game) motion.Command {
		command, _ := g.Animator().State()
		return command
	}

	for _, c := range []struct {
		in       Input
		state    motion.Command
		velocity mgl32.Vec2
	}{
		{Input{}, motion.Ready, mgl32.Vec2{}},
		{Input{Forward: 1, Slow: true}, motion.WalkForward, mgl32.Vec2{0, 3.12}},
		{Input{Forward: 1}, motion.RunForward, mgl32.Vec2{0, 9.5}},
		{Input{Forward: -1, Slow: true}, motion.WalkForward, mgl32.Vec2{0, -2.028}},
		{Input{Right: -1, Slow: true}, motion.SideStepRight, mgl32.Vec2{-1.56, 0}},
		{Input{Forward: 1, Right: 1, Slow: true}, motion.WalkForward, mgl32.Vec2{1.56, 3.12}},
		{Input{Turn: 1}, motion.TurnRight, mgl32.Vec2{}},
	} {
		g := start()
		if got := velocity(t, g, c.in); got.Sub(c.velocity).Len() > 0.01 || state(g) != c.state {
			t.Errorf("%+v gave %v m/s in the state %x", c.in, got, state(g))
		}
		if want := c.in.Turn * mgl64.RadToDeg(2.25) * 29 / 30; math.Abs(g.Player.Heading()-want) > 0.01 {
			t.Errorf("%+v turned to %v, want %v", c.in, g.Player.Heading(), want)
		}
	}

	g := start()
	if hooks := perform(t, g, Input{Forward: 1, Slow: true}, 1.7); hooks[record.HookSoundTable] != 4 {
		t.Errorf("two strides raised %v", hooks)
	}
	perform(t, g, Input{Jump: true}, 1)
	perform(t, g, Input{}, 0.3)
	perform(t, g, Input{ToggleCombat: true}, 0.3)
	if state(g) != motion.Falling || g.Animator().Stance() != motion.NonCombat {
		t.Errorf("in the air the state is %x and the stance %x", state(g), g.Animator().Stance())
	}
	perform(t, g, Input{}, 2)
	if state(g) != motion.Ready || g.Figure().Held[0].Location != appearance.Belt {
		t.Errorf("after landing the state is %x, holding %v", state(g), g.Figure().Held)
	}

	perform(t, g, Input{Attack: true}, 0.8)
	if hooks := perform(t, g, Input{Attack: true}, 2); hooks[record.HookAttack] != 1 || g.Figure().Held[0].Location != appearance.RightHand {
		t.Errorf("an attack, and another in the middle of it, raised %v, holding %v", hooks, g.Figure().Held)
	}
	perform(t, g, Input{ToggleCombat: true}, 1)
	if g.Figure().Held[0].Location != appearance.Belt {
		t.Error("the sword was not put away")
	}

	first := g.Figure().Model
	for outfit := 1; outfit <= 3; outfit++ {
		perform(t, g, Input{NextOutfit: true}, 0.1)
		if reflect.DeepEqual(g.Figure().Model, first) != (outfit == 3) {
			t.Errorf("outfit %d should be like the first only if it has come round again", outfit)
		}
	}
}

func TestRootMotionSetsThePace(t *testing.T) {
	dats := worldtest.Village(t)
	worldtest.Edit(t, dats, dat.Portal, humanMotions, func(table *record.MotionTable) {
		for i := range table.Cycles {
			table.Cycles[i].Value.Anims[0].Framerate /= 2
		}
	})
	if got := velocity(t, atCrossroads(t, dats)(), Input{Forward: 1, Slow: true}); exact.Abs(got[1]-1.56) > 0.01 {
		t.Errorf("a walk at half the framerate went at %v", got)
	}
}

func TestWithoutAnimationsTheSpeedsAreNominal(t *testing.T) {
	for _, missing := range []space.ID{physics.PlayerSetup, humanMotions, 0x03000002} {
		dats := worldtest.Village(t)
		delete(dats[dat.Portal], missing)
		g := atCrossroads(t, dats)()
		got := velocity(t, g, Input{Forward: 1, Slow: true, NextOutfit: true, ToggleCombat: missing == humanMotions})
		if exact.Abs(got[1]-3.12) > 0.01 || (g.Figure() == nil) != (missing == physics.PlayerSetup) {
			t.Errorf("without %v the walk goes at %v; a stand-in: %v", missing, got, g.Figure() == nil)
		}
	}
}

func TestASwordThatCannotHangAtTheBeltStaysInTheHand(t *testing.T) {
	dats := worldtest.Village(t)
	worldtest.Edit(t, dats, dat.Portal, physics.PlayerSetup, func(s *record.Setup) { s.HoldingLocations = s.HoldingLocations[:1] })
	held := atCrossroads(t, dats)().Figure().Held
	if len(held) != 1 || held[0].Location != appearance.RightHand {
		t.Errorf("the player holds %v", held)
	}
}
