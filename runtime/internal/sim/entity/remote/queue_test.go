package remote

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

func (s *scene) testQueue(t *testing.T) {
	on := func(x, y float32) space.Position { return spot(plain, x, y, 0, 0) }

	t.Run("catching up is twice the run, takes the heading and never overshoots", func(t *testing.T) {
		a := s.actor(on(50, 50), 1)
		a.SetRunRate(2)
		a.hear(spot(plain, 60, 50, 0, 90))
		a.play(0.5)
		wantAt(t, a.Position(), 58, 50, 0, 0.01)
		a.play(0.5)
		wantAt(t, a.Position(), 60, 50, 0, 0.01)
		if math.Abs(a.drawn().Heading()-90) > 0.01 || len(a.queue.nodes) != 0 {
			t.Errorf("it faces %v with %d nodes left", a.drawn().Heading(), len(a.queue.nodes))
		}
	})

	t.Run("without motions it is 7.5 m/s", func(t *testing.T) {
		a := actor{Body: New(s.world, s.solids, physics.Human(), nil, 1, on(50, 50))}
		a.hear(on(60, 50))
		a.play(1)
		wantAt(t, a.Position(), 57.5, 50, 0, 0.01)
	})

	t.Run("it replaces root motion, which goes on afterwards", func(t *testing.T) {
		a := s.actor(on(50, 50), 1)
		a.SetGait(motion.Gait{Forward: 1})
		a.hear(on(58, 50))
		a.play(1)
		wantAt(t, a.Position(), 58, 50, 0, 0.01)
		a.play(1)
		wantAt(t, a.Position(), 58, 53.12, 0, 0.01)
	})

	t.Run("twenty nodes are kept, and near ones merge", func(t *testing.T) {
		a := s.actor(on(50, 50), 1)
		for i := range 25 {
			a.hear(on(51+float32(i), 50))
			a.hear(on(51+float32(i), 50.04))
		}
		wantAt(t, a.queue.nodes[0], 56, 50.04, 0, 1e-4)
		if len(a.queue.nodes) != 20 {
			t.Errorf("%d nodes", len(a.queue.nodes))
		}
	})

	t.Run("an update in the air is ignored", func(t *testing.T) {
		a := s.actor(on(50, 50), 1)
		a.Update(spot(plain, 55, 50, 2, 0), false, a.Position())
		a.play(1)
		wantAt(t, a.Position(), 50, 50, 0, 0.01)
	})

	t.Run("snaps", func(t *testing.T) {
		room := spot(village, 85, 107, 48.08, 0)
		room.Cell = 0xA9B40101
		for name, c := range map[string]struct {
			from, to, player space.Position
			snaps            bool
		}{
			"99 m outdoors":        {on(20, 50), on(119, 50), on(20, 50), false},
			"101 m outdoors":       {on(20, 50), on(121, 50), on(20, 50), true},
			"19 m indoors":         {room, spot(village, 104, 107, 48, 0), room, false},
			"21 m indoors":         {room, spot(village, 96, 125, 48, 0), room, true},
			"95 m from the player": {on(20, 50), on(25, 50), on(115, 50), false},
			"96 m from the player": {on(20, 50), on(25, 50), on(116, 50), true},
		} {
			a := s.actor(c.from, 1)
			a.Update(c.to, true, c.player)
			if snapped := a.drawn().Origin.Sub(c.to.Origin).Len() < 0.1; snapped != c.snaps {
				t.Errorf("%s: it is at %v", name, a.drawn())
			}
		}
	})

	t.Run("a stall that empties the queue snaps, and so does the fourth", func(t *testing.T) {
		for nodes, ticks := range map[int]int{1: 5, 10: 20} {
			a := s.actor(on(50, 50), 1)
			for i := range nodes {
				a.hear(spot(plain, 50, 50, 10+float32(i), 0)) // out of reach
			}
			a.play(float64(ticks-1) / 30)
			wantAt(t, a.Position(), 50, 50, 0, 0.01)
			a.play(1.0 / 30)
			wantAt(t, a.Position(), 50, 50, 9+float32(nodes), 0.01)
		}
	})

	t.Run("extrapolation slows from 10 m and stops at 50", func(t *testing.T) {
		a := s.actor(on(50, 50), 1)
		a.SetGait(motion.Gait{Forward: 2, Running: true})
		a.play(1)
		if math.Abs(float64(a.Velocity().Len())-8) > 0.01 {
			t.Errorf("near the last update it runs at %v", a.Velocity())
		}
		a.play(60)
		wantAt(t, a.Position(), 50, 100, 0, 0.01)
	})

	t.Run("a jump", func(t *testing.T) {
		a := s.actor(on(50, 50), 1)
		a.Launch(mgl32.Vec3{0, 4, 4.9})
		a.play(0.5)
		if state, _ := a.animator.State(); state != motion.Falling {
			t.Errorf("in the air its state is %#x", state)
		}
		wantAt(t, a.Position(), 50, 52, 1.23, 0.01)
		a.hear(on(50, 54)) // where it lands, a little early
		a.play(0.2)
		wantAt(t, a.Position(), 50, 52.8, 1.03, 0.01)
		a.play(2)
		wantAt(t, a.Position(), 50, 54, 0, 0.06)
		if a.body.GroundState != physics.Grounded {
			t.Error("it has not landed")
		}
	})

	t.Run("a small correction is smoothed", func(t *testing.T) {
		a := s.actor(on(50, 50), 1)
		a.Place(on(51, 50))
		wantAt(t, a.drawn(), 50, 50, 0, 0.01)
		a.play(0.5)
		wantAt(t, a.drawn(), 51, 50, 0, 0.01)
	})

	t.Run("nonsense moves nothing", func(t *testing.T) {
		a := s.actor(on(50, 50), 1)
		a.SetGait(motion.Gait{Forward: math.NaN(), Sidestep: 1e30, Turn: math.Inf(1)})
		a.Launch(mgl32.Vec3{float32(math.NaN()), 0, 1e30})
		a.play(1)
		wantAt(t, a.drawn(), 50, 50, 0, 0.01)
	})
}
