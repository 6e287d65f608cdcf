package remote

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
	"github.com/derethkit/derethkit/runtime/internal/sim/movement"
)

func (s *scene) land(block space.Landblock, fall float32) *physics.Block {
	var o cache.Outdoors
	o.Terrain.Landblock = block
	for i := range o.Terrain.Heights {
		o.Terrain.Heights[i] = fall * (space.BlockSize - o.Terrain.Vertex(i)[0])
	}
	return must(s.world.Library.Build(block, &o, nil))
}

func TestAlongPlane(t *testing.T) {
	if got := alongPlane(mgl32.Vec3{4, 0, 0}, mgl32.Vec3{0.5, 0, 0.866}); got.Sub(mgl32.Vec3{3, 0, -1.732}).Len() > 1e-4 {
		t.Errorf("on the slope: %v", got)
	}
	if got := alongPlane(mgl32.Vec3{4, 0, 0}, mgl32.Vec3{0, 0, 1}); got != (mgl32.Vec3{4, 0, 0}) {
		t.Errorf("on the flat: %v", got)
	}
}

// shadow walks a player east or west, and has a remote follow its updates. It returns where each was drawn.
func (s *scene) shadow(start space.Position, run bool, perSecond int, seconds float64) (player, remote []mgl32.Vec3) {
	p := movement.NewController(must(physics.Place(s.solids, physics.Human(), start)), movement.Abilities{RunSkill: 200})
	p.Animator = motion.NewAnimator(s.table)
	in := movement.Intent{Forward: 1, Run: run}
	a := s.actor(p.Body().Position, 1)
	a.SetGait(p.Abilities.Gait(in))
	for i := 1; i <= int(seconds*60); i++ {
		must(0, p.Advance(s.solids, in, frame))
		a.play(frame)
		if i%(60/perSecond) == 0 {
			a.Update(p.Body().Position, p.Body().GroundState == physics.Grounded, start)
		}
		at, _ := p.Interpolated()
		player, remote = append(player, at.Origin), append(remote, a.drawn().Origin)
	}
	return player, remote
}

// heightAt reads a track's height at an x, from the two points either side of it.
func heightAt(track []mgl32.Vec3, x float32) (float32, bool) {
	for i, b := range track[1:] {
		if a := track[i]; a[0] != b[0] && (x-a[0])*(x-b[0]) <= 0 {
			return a[2] + (b[2]-a[2])*(x-a[0])/(b[0]-a[0]), true
		}
	}
	return 0, false
}

func (s *scene) testGround(t *testing.T) {
	onSlope := func(x float32, heading float64) space.Position { return spot(slope, x, 90, (192-x)*0.57735, heading) }
	inRoom := func(cell space.CellID, x, z float32, heading float64) space.Position {
		at := spot(village, x, 113.6, z, heading)
		at.Cell = cell
		return at
	}

	t.Run("4 m/s down 30 degrees", func(t *testing.T) {
		a := s.actor(onSlope(50, 90), 1)
		a.SetGait(motion.Gait{Forward: 1, Running: true})
		a.play(1)
		if a.Velocity().Sub(mgl32.Vec3{3, 0, -1.732}).Len() > 0.01 {
			t.Errorf("its velocity is %v", a.Velocity())
		}
	})

	for name, c := range map[string]struct {
		start         space.Position
		run           bool
		seconds       float64
		climb, within float32
	}{
		"walking up a slope":   {onSlope(150, 270), false, 5, 6, 0.02},
		"running up a slope":   {onSlope(150, 270), true, 5, 19, 0.02},
		"walking down a slope": {onSlope(50, 90), false, 5, -7, 0.02},
		"running down a slope": {onSlope(50, 90), true, 5, -22, 0.02},
		"down the stairs":      {inRoom(0xA9B40107, 85.8, 48.08, 270), false, 2.6, -2.9, 0.15},
		"up the stairs":        {inRoom(0xA9B40105, 77.95, 45.08, 90), false, 2.6, 2.9, 0.15},
	} {
		t.Run(name, func(t *testing.T) {
			for _, perSecond := range []int{1, 5} {
				player, remote := s.shadow(c.start, c.run, perSecond, c.seconds)
				if climbed := remote[len(remote)-1][2] - c.start.Origin[2]; climbed/c.climb < 1 {
					t.Errorf("at %d a second it climbed %v m", perSecond, climbed)
				}
				for i, at := range remote[1:] {
					if z, ok := heightAt(player, at[0]); ok && math.Abs(float64(z-at[2])) > float64(c.within) {
						t.Fatalf("at %d a second, frame %d is at %v where the ground is at %v", perSecond, i, at, z)
					}
					if step := at.Sub(remote[i]); math.Abs(float64(step[2])) > 0.2 || i > 30 && step[0]*(player[59][0]-player[0][0]) < 0 {
						t.Fatalf("at %d a second, frame %d jerks by %v", perSecond, i, step)
					}
				}
			}
		})
	}

	t.Run("on the flat, updates do not show", func(t *testing.T) {
		for _, perSecond := range []int{1, 5} {
			player, remote := s.shadow(spot(plain, 20, 50, 0, 90), true, perSecond, 6)
			for i := 120; i < len(remote); i++ {
				if step := remote[i][0] - remote[i-1][0]; math.Abs(float64(step)-9.5/60) > 0.01 || player[i].Sub(remote[i]).Len() > 0.4 {
					t.Fatalf("at %d a second, frame %d moves %v m to %v, after %v", perSecond, i, step, remote[i], player[i])
				}
			}
		}
	})

	t.Run("without collision it follows the terrain, and joins the physics later", func(t *testing.T) {
		far := scene{s.world, new(physics.World), s.table}
		start := must(s.world.OnGround(spot(0xA9B5, 30, 150, 0, 0)))
		a := far.actor(start, 1)
		a.SetGait(motion.Gait{Forward: 1})
		a.play(3)
		ground := must(s.world.OnGround(a.Position())).Origin[2]
		wantAt(t, a.Position(), 30, 159.36, ground, 0.4)
		if math.Abs(float64(ground-a.Position().Origin[2])) > 0.001 || ground == start.Origin[2] {
			t.Errorf("from %v it came to %v, where the ground is at %v", start, a.Position(), ground)
		}
		far.solids.Add(must(s.world.Library.Load(0xA9B5)))
		a.play(0.1)
		if !a.simulated {
			t.Error("it is still without collision")
		}
	})

	t.Run("where nothing is baked it goes only where it is told", func(t *testing.T) {
		a := s.actor(spot(0x1010, 50, 50, 7, 0), 1)
		a.SetGait(motion.Gait{Forward: 1})
		a.hear(spot(0x1010, 53, 50, 8, 0))
		a.play(2)
		wantAt(t, a.Position(), 53, 50, 8, 0.01)
	})
}
