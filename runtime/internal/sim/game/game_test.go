package game

import (
	"cmp"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
	"github.com/derethkit/derethkit/runtime/internal/sim/movement"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

// play holds an input for a time, at 60 frames a second, and returns the player's greatest height.
func play(t *testing.T, g *Game, in Input, seconds float64) (top float32) {
	t.Helper()
	top = g.Player.Origin[2]
	for range int(seconds * 60) {
		if err := cmp.Or(g.Step(in, 1.0/60), g.blocks.WaitLoaded(t.Context())); err != nil {
			t.Fatal(err)
		}
		top, in.ToggleFly = max(top, g.Player.Origin[2]), false
	}
	return top
}

func TestPlaying(t *testing.T) {
	w, err := world.Open(baked.World(t, worldtest.Demo(t)))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.Cache.Close() })
	start := func(t *testing.T, at string) *Game {
		t.Helper()
		place, errPlace := space.ParsePlace(at)
		g, err := New(w, Options{At: &place, Abilities: movement.Abilities{RunSkill: 200, JumpSkill: 200}})
		if err := cmp.Or(errPlace, err); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(g.Close)
		return g
	}
	const crossroads, innDoorstep = "0xA9B40025 [96 96 48] 1 0 0 0", "0xA9B4001D [91 109 48] 0.707107 0 0 0.707107"

	t.Run("running and jumping", func(t *testing.T) {
		g := start(t, crossroads)
		play(t, g, Input{Forward: 1, Jump: true}, 1)
		if math.Abs(float64(g.Player.Origin[1])-96-9.5*29/30) > 0.01 {
			t.Errorf("a second's run led to %v", g.Player)
		}
		if top := play(t, g, Input{}, 2); math.Abs(float64(top)-48-3.01) > 0.02 {
			t.Errorf("a full jump reached %v", top)
		}
	})

	t.Run("the camera follows into a house and stays within its walls", func(t *testing.T) {
		g := start(t, innDoorstep)
		play(t, g, Input{Forward: 1, Slow: true}, 1.7)
		if g.Player.Cell != 0xA9B40101 {
			t.Fatalf("the player is at %v, not in the hall", g.Player)
		}
		play(t, g, Input{Look: camera.Adjustment{Right: 1.5, Out: 0.1}}, 1)
		if g.EyeCell != 0xA9B40101 || g.View.Eye.Sub(g.Player.Origin).Vec2().Len() > 5.31 {
			t.Errorf("the eye is at %v in %v", g.View.Eye, g.EyeCell)
		}
	})

	t.Run("a cell id is a place to stand", func(t *testing.T) {
		for cell, floor := range map[space.CellID]float32{0xA9B40104: 45.08, 0x99A40104: -16} {
			g := start(t, cell.String())
			play(t, g, Input{}, 1)
			if g.Flying || g.Player.Cell != cell || math.Abs(float64(g.Player.Origin[2]-floor)) > 0.01 {
				t.Errorf("%v: the player is at %v", cell, g.Player)
			}
		}
	})

	t.Run("a dungeon's landblock starts beside the pillar of its first room", func(t *testing.T) {
		g := start(t, "9AA4")
		play(t, g, Input{}, 1)
		fromPillar := g.Player.Origin.Sub(mgl32.Vec3{-20, -230, 0})
		if !g.Status().Grounded || g.Player.Cell != 0x9AA40100 || g.EyeCell != g.Player.Cell || fromPillar.Len() < 1.08 || fromPillar[2] > 0.01 {
			t.Errorf("the player is at %v with its eye in %v", g.Player, g.EyeCell)
		}
	})

	t.Run("a place inside a solid house is on its roof", func(t *testing.T) {
		if g := start(t, "0xA9B40023 [108 60 0] 1 0 0 0"); g.Flying || g.Player.Origin[2] < 50 {
			t.Errorf("the player is at %v, flying: %v", g.Player, g.Flying)
		}
	})

	t.Run("the open sea can only be flown over", func(t *testing.T) {
		g := start(t, "99A5")
		play(t, g, Input{ToggleFly: true}, 0.1)
		if !g.Flying {
			t.Errorf("the player stands at %v", g.Player)
		}
	})

	t.Run("collision streams along a flight, and the player lands", func(t *testing.T) {
		g := start(t, crossroads)
		play(t, g, Input{ToggleFly: true, Rise: 1}, 1)
		play(t, g, Input{Right: 1}, 6)
		play(t, g, Input{ToggleFly: true}, 12)
		ground, err := w.OnGround(g.Player)
		if err != nil || g.Flying || g.solids.Has(0xA9B4) || math.Abs(float64(g.Player.Origin[2]-ground.Origin[2])) > 1 {
			t.Errorf("the player is at %v over ground at %v (%v); the village is loaded: %v", g.Player, ground.Origin[2], err, g.solids.Has(0xA9B4))
		}
	})
}
