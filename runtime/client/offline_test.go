package client_test

import (
	"math"
	"reflect"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
	"github.com/derethkit/derethkit/runtime/internal/present/viewpoint"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

const humanMotions space.ID = 0x09000001

// atCrossroads returns a function that starts clients in the middle of the village, facing north.
func atCrossroads(t *testing.T, dats worldtest.World) func() *guest {
	t.Helper()
	r := newRig(t, baked.World(t, dats))
	return func() *guest { return newGuest(r.Offline(client.Options{At: place(crossroads)})) }
}

// perform does some actions and holds keys for a time, at 60 frames a second. It counts the hooks of each type.
func perform(t *testing.T, g *guest, keys client.Controls, seconds float64, actions ...client.Action) map[record.HookType]int {
	t.Helper()
	for _, action := range append(actions, keys) {
		g.Do(action)
	}
	hooks := map[record.HookType]int{}
	for range int(seconds * 60) {
		check(g.Step((time.Second + 59) / 60))
		check(g.AwaitCollision())
		for _, h := range g.self().Hooks() {
			hooks[record.HookType(h.HookType)]++
		}
	}
	return hooks
}

// velocity is measured over half a second, once any links have played.
func velocity(t *testing.T, g *guest, in client.Controls) mgl32.Vec2 {
	t.Helper()
	perform(t, g, in, 0.5)
	from := g.at().Origin
	perform(t, g, in, 0.5)
	return g.at().Origin.Sub(from).Vec2().Mul(2)
}

func TestTheCharacter(t *testing.T) {
	start := atCrossroads(t, worldtest.Village(t))
	state := func(g *guest) motion.Command {
		command, _ := g.self().Animator().State()
		return command
	}

	for _, c := range []struct {
		in       client.Controls
		state    motion.Command
		velocity mgl32.Vec2
	}{
		{client.Controls{}, motion.Ready, mgl32.Vec2{}},
		{client.Controls{Forward: 1, Walk: true}, motion.WalkForward, mgl32.Vec2{0, 3.12}},
		{client.Controls{Forward: 1}, motion.RunForward, mgl32.Vec2{0, 9.5}},
		{client.Controls{Forward: -1, Walk: true}, motion.WalkForward, mgl32.Vec2{0, -2.028}},
		{client.Controls{Right: -1, Walk: true}, motion.SideStepRight, mgl32.Vec2{-1.56, 0}},
		{client.Controls{Forward: 1, Right: 1, Walk: true}, motion.WalkForward, mgl32.Vec2{1.56, 3.12}},
		{client.Controls{Turn: 1}, motion.TurnRight, mgl32.Vec2{}},
	} {
		g := start()
		if got := velocity(t, g, c.in); got.Sub(c.velocity).Len() > 0.01 || state(g) != c.state {
			t.Errorf("%+v gave %v m/s in the state %x", c.in, got, state(g))
		}
		if want := float64(c.in.Turn) * mgl64.RadToDeg(2.25) * 29 / 30; math.Abs(g.at().Heading()-want) > 0.01 {
			t.Errorf("%+v turned to %v, want %v", c.in, g.at().Heading(), want)
		}
	}

	g := start()
	if hooks := perform(t, g, client.Controls{Forward: 1, Walk: true}, 1.7); hooks[record.HookSoundTable] != 4 {
		t.Errorf("two strides raised %v", hooks)
	}
	perform(t, g, client.Controls{Jump: true}, 1)
	perform(t, g, client.Controls{}, 0.3)
	perform(t, g, client.Controls{}, 0.3)
	if state(g) != motion.Falling {
		t.Errorf("in the air the state is %x", state(g))
	}
	perform(t, g, client.Controls{}, 2)
	if state(g) != motion.Ready || g.self().Figure().Held[0].Location != appearance.Belt {
		t.Errorf("after landing the state is %x, holding %v", state(g), g.self().Figure().Held)
	}

	perform(t, g, client.Controls{}, 0.8, client.Swing{})
	if hooks := perform(t, g, client.Controls{}, 2, client.Swing{}); hooks[record.HookAttack] != 1 || g.self().Figure().Held[0].Location != appearance.RightHand {
		t.Errorf("an attack, and another in the middle of it, raised %v, holding %v", hooks, g.self().Figure().Held)
	}
	perform(t, g, client.Controls{}, 1, client.SetCombat{})
	if g.self().Figure().Held[0].Location != appearance.Belt {
		t.Error("the sword was not put away")
	}

	first := g.self().Figure().Model
	for outfit := 1; outfit <= 3; outfit++ {
		perform(t, g, client.Controls{}, 0.1, client.NextOutfit{})
		if reflect.DeepEqual(g.self().Figure().Model, first) != (outfit == 3) {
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
	if got := velocity(t, atCrossroads(t, dats)(), client.Controls{Forward: 1, Walk: true}); exact.Abs(got[1]-1.56) > 0.01 {
		t.Errorf("a walk at half the framerate went at %v", got)
	}
}

func TestWithoutAnimationsTheSpeedsAreNominal(t *testing.T) {
	for _, missing := range []space.ID{physics.PlayerSetup, humanMotions, 0x03000002} {
		dats := worldtest.Village(t)
		delete(dats[dat.Portal], missing)
		g := atCrossroads(t, dats)()
		perform(t, g, client.Controls{}, 0, client.NextOutfit{}, client.SetCombat{On: missing == humanMotions})
		got := velocity(t, g, client.Controls{Forward: 1, Walk: true})
		if exact.Abs(got[1]-3.12) > 0.01 || (g.self().Figure() == nil) != (missing == physics.PlayerSetup) {
			t.Errorf("without %v the walk goes at %v; a stand-in: %v", missing, got, g.self().Figure() == nil)
		}
	}
}

func TestASwordThatCannotHangAtTheBeltStaysInTheHand(t *testing.T) {
	dats := worldtest.Village(t)
	worldtest.Edit(t, dats, dat.Portal, physics.PlayerSetup, func(s *record.Setup) { s.HoldingLocations = s.HoldingLocations[:1] })
	held := atCrossroads(t, dats)().self().Figure().Held
	if len(held) != 1 || held[0].Location != appearance.RightHand {
		t.Errorf("the player holds %v", held)
	}
}

func TestWildRootMotionGivesWayToTheNominalSpeed(t *testing.T) {
	want := velocity(t, atCrossroads(t, worldtest.Village(t))(), client.Controls{Forward: 1})
	for _, wild := range []float32{1e3, -1e9} {
		dats := worldtest.Village(t)
		for _, id := range dats.IDs(dat.Portal, record.TypeAnimation) {
			worldtest.Edit(t, dats, dat.Portal, id, func(a *record.Animation) {
				for i := range a.PosFrames {
					a.PosFrames[i].Origin[1] = wild
				}
			})
		}
		if got := velocity(t, atCrossroads(t, dats)(), client.Controls{Forward: 1}); !(got.Sub(want).Len() < 0.02*want.Len()) {
			t.Errorf("with root motion of %v m a frame the player runs at %v, want %v", wild, got, want)
		}
	}
}

func TestOfflinePlaces(t *testing.T) {
	r := newRig(t, baked.World(t, worldtest.Demo(t)))
	start := func(at string) *guest { return newGuest(r.Offline(client.Options{At: place(at)})) }
	still := client.Controls{}

	t.Run("running and jumping", func(t *testing.T) {
		g := start(crossroads)
		perform(t, g, client.Controls{Forward: 1, Jump: true}, 1)
		if math.Abs(float64(g.at().Origin[1])-96-9.5*29/30) > 0.01 {
			t.Errorf("a second's run led to %v", g.at())
		}
		var top float32
		for range 60 {
			perform(t, g, still, 1.0/30)
			top = max(top, g.Player().Position.Origin[2])
		}
		if math.Abs(float64(top)-48-3.01) > 0.02 {
			t.Errorf("a full jump reached %v", top)
		}
	})
	t.Run("the camera follows into a house and stays within its walls", func(t *testing.T) {
		g := start("0xA9B4001D [91 109 48] 0.707107 0 0 0.707107")
		perform(t, g, client.Controls{Forward: 1, Walk: true}, 1.7)
		if g.at().Cell != 0xA9B40101 {
			t.Fatalf("the player is at %v, not in the hall", g.at())
		}
		eye := viewpoint.New(g.Scene())
		for range 60 {
			eye.Follow(g.Scene(), camera.Adjustment{Right: 1.5, Out: 0.1}, 1.0/60)
		}
		if eye.EyeCell != 0xA9B40101 || eye.View.Eye.Sub(g.at().Origin).Vec2().Len() > 5.31 {
			t.Errorf("the eye is at %v in %v", eye.View.Eye, eye.EyeCell)
		}
	})
	t.Run("a cell id is a place to stand", func(t *testing.T) {
		for cell, floor := range map[space.CellID]float32{0xA9B40104: 45.08, 0x99A40104: -16} {
			g := start(cell.String())
			perform(t, g, still, 1)
			if g.Player().Flying || g.at().Cell != cell || math.Abs(float64(g.at().Origin[2]-floor)) > 0.01 {
				t.Errorf("%v: the player is at %v", cell, g.at())
			}
		}
	})
	t.Run("a dungeon's landblock starts beside the pillar of its first room", func(t *testing.T) {
		g := start("9AA4")
		perform(t, g, still, 1)
		fromPillar, eyeCell := g.at().Origin.Sub(mgl32.Vec3{-20, -230, 0}), viewpoint.New(g.Scene()).EyeCell
		if !g.Player().Grounded || g.at().Cell != 0x9AA40100 || eyeCell != g.at().Cell || fromPillar.Len() < 1.08 || fromPillar[2] > 0.01 {
			t.Errorf("the player is at %v with its eye in %v", g.at(), eyeCell)
		}
	})
	t.Run("a place inside a solid house is on its roof", func(t *testing.T) {
		if p := start("0xA9B40023 [108 60 0] 1 0 0 0").Player(); p.Flying || p.Position.Origin[2] < 50 {
			t.Errorf("the player is %+v", p)
		}
	})
	t.Run("the open sea can only be flown over", func(t *testing.T) {
		g := start("99A5")
		if err := g.Do(client.Fly{On: false}).Err(); err == nil || !g.Player().Flying {
			t.Errorf("the player stands at %v", g.at())
		}
	})
	t.Run("collision streams along a flight, and the player lands", func(t *testing.T) {
		g := start(crossroads)
		perform(t, g, client.Controls{Jump: true}, 1, client.Fly{On: true})
		perform(t, g, client.Controls{Right: 1}, 6)
		perform(t, g, still, 12, client.Fly{On: false})
		ground := must(r.World.Ground(g.at().Cell.Landblock(), g.at().Origin[0], g.at().Origin[1]))
		if g.Player().Flying || g.Scene().Solids.Has(0xA9B4) || math.Abs(float64(g.at().Origin[2]-ground.Z)) > 1 {
			t.Errorf("the player is at %v over ground at %v; the village is loaded: %v", g.at(), ground.Z, g.Scene().Solids.Has(0xA9B4))
		}
	})
}
