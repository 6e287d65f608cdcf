package remote

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

const (
	village space.Landblock = 0xA9B4
	// The plain is bare and level at height 0. The slope rises westwards at 30 degrees. The cache has neither.
	plain, slope space.Landblock = 0x4040, 0x5050

	frame = 1.0 / 60
)

type scene struct {
	world  *world.World
	solids *physics.World
	table  *motion.Table
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestRemotes(t *testing.T) {
	w := must(world.Open(baked.World(t, worldtest.Village(t))))
	t.Cleanup(func() { _ = w.Cache.Close() })
	s := &scene{w, new(physics.World), must(w.Models.Table(0x09000001))}
	s.solids.Add(must(w.Library.Load(village)))
	s.solids.Add(s.land(plain, 0))
	s.solids.Add(s.land(slope, 0.57735))
	t.Run("queue", s.testQueue)
	t.Run("ground", s.testGround)
	t.Run("gaits", s.testGaits)
	t.Run("estimated speed", s.testEstimatedSpeed)
	t.Run("what never changes the gait", s.testSteadyGait)
}

func spot(block space.Landblock, x, y, z float32, heading float64) space.Position {
	return space.Position{Cell: block.CellAt(x, y), Frame: space.Frame{Origin: mgl32.Vec3{x, y, z}, Orientation: exact.Heading(heading)}}
}

// actor plays a Body at 60 frames and 30 ticks a second.
type actor struct {
	*Body
	frames int
}

func (s *scene) actor(at space.Position, scale float32) *actor {
	return &actor{Body: New(s.world, s.solids, physics.Human(), motion.NewAnimator(s.table), scale, at)}
}

func (a *actor) play(seconds float64) {
	for range int(seconds/frame + 0.5) {
		a.Animate(frame)
		a.frames++
		if a.frames%2 == 0 {
			a.Tick(2 * frame)
		}
	}
}

func (a *actor) drawn() space.Position { return a.Drawn(1 - float64(a.frames%2)/2) }

// hear gives it a grounded update, with the player close by.
func (a *actor) hear(at space.Position) { a.Update(at, true, a.Position()) }

func wantAt(t *testing.T, got space.Position, x, y, z, tolerance float32) {
	t.Helper()
	if want := (mgl32.Vec3{x, y, z}); !(got.Origin.Sub(want).Len() <= tolerance) {
		t.Errorf("it is at %v; want within %v m of %v", got, tolerance, want)
	}
}
