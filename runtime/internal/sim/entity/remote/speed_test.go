package remote

import (
	"errors"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

// The gaits that ACE relays for a run rate of 2.25.
func gaits() map[string]motion.Gait {
	return map[string]motion.Gait{
		"walk": {Forward: 1}, "run": {Forward: 2.25, Running: true},
		"slow back": {Forward: -0.65}, "fast back": {Forward: -0.65 * 2.25},
		"slow right": {Sidestep: 1.248}, "fast right": {Sidestep: 1.248 * 2.25},
		"slow left": {Sidestep: -1.248}, "fast left": {Sidestep: -1.248 * 2.25},
		"slow diagonal": {Forward: 1, Sidestep: 1.248}, "fast diagonal": {Forward: 2.25, Running: true, Sidestep: 1.248 * 2.25},
	}
}

func velocity(g motion.Gait) mgl32.Vec3 {
	v := nominalVelocity(g)
	return mgl32.Vec3{float32(v[0]), float32(v[1]), 0}
}

func (a *actor) shows(g motion.Gait) bool {
	want, factor := motion.WalkForward, g.Forward
	if g.Running {
		want = motion.RunForward
	} else if g.Forward == 0 {
		want, factor = motion.SideStepRight, g.Sidestep
	}
	state, speed := a.animator.State()
	return state == want && math.Abs(speed-factor) < 0.01
}

// report sends updates of a body that goes at a velocity from where it was last reported. Time stops at the last.
func (a *actor) report(v mgl32.Vec3, interval float64, updates int) {
	for range updates {
		at := a.lastUpdate
		at.Origin = at.Origin.Add(v.Mul(float32(interval)))
		at, _ = at.Rebased()
		a.play(interval)
		a.hear(at)
	}
}

// going returns an actor that has kept a gait for a second, after a run at a rate.
func (s *scene) going(g motion.Gait, scale float32, rate float64) *actor {
	a := s.actor(spot(plain, 96, 60, 0, 0), scale)
	a.SetRunRate(rate)
	a.SetGait(g)
	a.hear(a.Position())
	a.report(velocity(g).Mul(scale), 1, 1)
	return a
}

func bothWays(pairs ...[2]string) (all [][2]string) {
	for _, p := range pairs {
		all = append(all, p, [2]string{p[1], p[0]})
	}
	return all
}

func paceChanges() [][2]string {
	return [][2]string{{"run", "walk"}, {"fast back", "slow back"}, {"fast left", "slow left"}, {"fast right", "slow right"}, {"fast diagonal", "slow diagonal"}}
}

func (s *scene) testGaits(t *testing.T) {
	for _, change := range bothWays(append(paceChanges(), [2]string{"run", "fast back"}, [2]string{"fast left", "fast right"}, [2]string{"run", "fast right"})...) {
		from, to := gaits()[change[0]], gaits()[change[1]]
		a := s.going(from, 1, 2.25)
		a.SetGait(to)
		a.play(0.1)
		if !a.shows(to) {
			t.Errorf("%v: not shown after 100 ms", change)
		}
		a.play(0.6)
		if a.Velocity().Sub(velocity(to)).Len() > 0.05 {
			t.Errorf("%v: it moves at %v", change, a.Velocity())
		}

		a = s.going(from, 1, 2.25)
		a.SetGait(to)
		a.hear(a.lastUpdate)
		a.report(velocity(from), 0.15, 2)
		a.play(0.19)
		if !a.shows(to) {
			t.Errorf("%v: updates overruled the motion within 500 ms", change)
		}
	}
}

func (s *scene) testEstimatedSpeed(t *testing.T) {
	for _, change := range bothWays(paceChanges()...) {
		for _, interval := range []float64{0.2, 1} {
			from, to := gaits()[change[0]], gaits()[change[1]]
			a := s.going(from, 1, 2.25)
			a.report(velocity(to), interval, 1)
			a.play(0.2)
			if !a.shows(to) {
				t.Errorf("%v, every %v s: after 200 ms the gait is %+v", change, interval, a.Gait())
			}
		}
	}

	// This one walks at 2.5 m/s and runs at 9.
	const scale, rate = 2.5 / 3.12, 9 / (4 * 2.5 / 3.12)
	walk, run := motion.Gait{Forward: 1}, motion.Gait{Forward: rate, Running: true}
	for _, c := range []struct {
		from, want motion.Gait
		speed      float32
	}{{run, run, 4.55}, {run, walk, 4.45}, {walk, walk, 5.45}, {walk, run, 5.55}} {
		a := s.going(c.from, scale, rate)
		a.report(mgl32.Vec3{0, c.speed, 0}, 1, 3)
		a.play(0.2)
		if !a.shows(c.want) {
			t.Errorf("from %+v at %v m/s: %+v", c.from, c.speed, a.Gait())
		}
	}

	for spread, refines := range map[float64]bool{1.45: false, 1.55: true} {
		rate := (3.12 + spread) / 4
		a := s.going(walk, 1, rate)
		a.report(mgl32.Vec3{0, float32(4 * rate), 0}, 1, 2)
		a.play(0.2)
		if a.Gait().Running != refines {
			t.Errorf("with speeds %v m/s apart: %+v", spread, a.Gait())
		}
	}

	a := s.going(walk, 1, 0)
	a.report(mgl32.Vec3{0, 9, 0}, 1, 2)
	if !a.shows(gaits()["run"]) {
		t.Errorf("never seen running, at 9 m/s: %+v", a.Gait())
	}
}

func (s *scene) testSteadyGait(t *testing.T) {
	run, walking := gaits()["run"], velocity(gaits()["walk"])
	for name, disturb := range map[string]func(*actor){
		"turning by command": func(a *actor) {
			a.gait.Turn = 1.5
			a.report(walking, 1, 2)
		},
		"turning between updates": func(a *actor) {
			a.play(1)
			a.hear(spot(plain, 96, a.lastUpdate.Origin[1]+3, 0, 15))
		},
		"an emote": func(a *actor) {
			must(0, done(a.animator.Do(a.animator.Command(0x87), 1)))
			a.report(walking, 1, 1)
		},
		"an attack": func(a *actor) {
			must(0, done(a.animator.Do(motion.SwordCombat, 1) && a.animator.Do(motion.SlashMed, 1)))
			a.report(walking, 1, 1)
		},
		"a jump": func(a *actor) {
			a.Launch(mgl32.Vec3{0, 3, 4})
			a.report(walking, 1, 1)
		},
		"a dead stop":          func(a *actor) { a.report(mgl32.Vec3{}, 1, 2) },
		"sliding along a wall": func(a *actor) { a.report(mgl32.Vec3{3, 1.5, 0}, 1, 2) },
		"updates that were held up": func(a *actor) {
			a.play(0.3)
			a.report(velocity(run), 0.2, 1)
			a.report(velocity(run).Mul(0.2/frame), frame, 1)
		},
	} {
		a := s.going(run, 1, 2.25)
		disturb(a)
		a.play(0.2)
		if !a.Gait().Running {
			t.Errorf("%s: %+v", name, a.Gait())
		}
	}

	// It meets the inn's wall a third of the way between two updates, which looks just like a walk.
	stopped := s.actor(spot(village, 94, 105, 48, 270), 1)
	stopped.SetGait(run)
	stopped.play(2)
	wall := stopped.Position()
	a := s.actor(spot(village, wall.Origin[0]+3, 105, 48, 270), 1)
	a.SetGait(run)
	a.hear(a.Position())
	a.play(1)
	a.hear(wall)
	a.play(0.2)
	if !a.Gait().Running || wall.Origin[0] < 88 {
		t.Errorf("running into the wall at %v: %+v", wall, a.Gait())
	}
}

func done(ok bool) error {
	if !ok {
		return errors.New("the table refused the command")
	}
	return nil
}
