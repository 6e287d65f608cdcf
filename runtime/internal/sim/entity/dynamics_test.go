package entity

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

// ball is not a creature, but has the wolf's Setup: one sphere that rests on its origin.
func ball(id wire.ObjectID, at space.Position, state wire.PhysicsState) *wire.ObjectCreate {
	m := object(id, "Ball", wolf, at)
	m.Physics.State = state
	return m
}

func (s *scene) setState(id wire.ObjectID, state wire.PhysicsState) {
	s.send(&wire.SetState{Object: id, State: state, StateStamp: s.next()})
}

func (s *scene) wantAtRest(id wire.ObjectID) {
	s.Helper()
	s.want(s.Get(id).dynamics == nil, "%v is still simulated: %+v", id, s.Get(id).dynamics)
}

func TestDynamics(t *testing.T) {
	w := open(t, baked.World(t, worldtest.Village(t)))
	for name, test := range map[string]func(*scene){
		"falling": testFalling, "hanging": testHanging, "spinning": testSpinning, "friction": testFriction, "bouncing": testBouncing,
		"unloaded landblocks": testFallingWaits, "obstacles": testMovedObstacle, "coming to rest": testEverythingComesToRest,
	} {
		t.Run(name, func(t *testing.T) { test(newScene(t, w)) })
	}
}

func testFalling(s *scene) {
	for _, rate := range []int{20, 60, 240} {
		s.send(ball(thing, spot(plain, 50, 50, 10), wire.StateGravity))
		o, height := s.Get(thing), float32(10)
		for i := range rate {
			must(0, s.Step(1/float64(rate), s.here))
			z := o.Drawn().Origin[2]
			s.want(z < height || i < rate/5, "at %d frames a second, frame %d draws it at %v after %v", rate, i, z, height)
			height = z
		}
		s.want(math.Abs(float64(o.Velocity()[2]+physics.Gravity)) < 0.35, "at %d frames a second it falls at %v after a second", rate, o.Velocity())
		s.play(2)
		s.wantAt(thing, on(50, 50), 0.01)
		s.wantAtRest(thing)
	}
}

func testHanging(s *scene) {
	up := spot(plain, 50, 50, 3)
	for _, state := range []wire.PhysicsState{0, wire.StateGravity | wire.StateStatic, wire.StateGravity | wire.StateFrozen, wire.StateGravity | wire.StateHidden} {
		s.send(ball(thing, up, state))
		s.play(1)
		s.wantAt(thing, up, 0)
		s.wantAtRest(thing)
		s.setState(thing, wire.StateGravity)
		s.play(2)
		s.wantAt(thing, on(50, 50), 0.01)
	}

	sphereless := object(thing, "Sword", sword, up)
	sphereless.Physics.State, sphereless.Physics.Velocity = wire.StateGravity, mgl32.Vec3{1, 0, 0}
	s.send(sphereless)
	s.play(1)
	s.wantAt(thing, up, 0)
	s.wantAtRest(thing)

	drifting := ball(thing, up, wire.StateFrozen)
	drifting.Physics.Velocity = mgl32.Vec3{2, 0, 0}
	s.send(drifting)
	s.play(1)
	s.wantAt(thing, up, 0)
	s.setState(thing, 0)
	s.play(5)
	s.wantAt(thing, spot(plain, 60, 50, 3), 0.1)
}

func testSpinning(s *scene) {
	up, quarterTurn := spot(plain, 50, 50, 3), mgl32.Vec3{0, 0, -math.Pi / 2}
	wantHeading := func(id wire.ObjectID, want float64) {
		s.Helper()
		got := s.Get(id).Drawn().Heading()
		s.want(math.Abs(math.Remainder(got-want, 360)) < 0.1, "%v has the heading %v, want %v", id, got, want)
	}
	for i, m := range []*wire.ObjectCreate{object(0, "Sword", sword, up), ball(0, up, wire.StateStatic), ball(0, spot(plain, 60, 50, 3), wire.StateGravity)} {
		m.Object, m.Physics.Omega = thing+wire.ObjectID(i), quarterTurn
		s.send(m)
	}
	s.play(0.5)
	wantHeading(thing, 45)
	wantHeading(thing+1, 0)
	wantHeading(thing+2, 45)

	s.send(s.position(thing, up))
	s.play(2)
	wantHeading(thing, 180)
	s.wantAt(thing, up, 0)
	s.wantAtRest(thing + 2) // landing ends a spin
	s.send(&wire.VectorUpdate{Object: thing, VectorStamp: 1})
	s.wantAtRest(thing)
}

func testFriction(s *scene) {
	const speed, stopSpeed = 5, 0.25
	for _, c := range []struct{ sent, used float32 }{{0, 0.95}, {0.5, 0.5}, {2, 0.95}, {1, 1}} {
		m := ball(thing, on(50, 50), wire.StateGravity)
		m.Physics.Velocity, m.Physics.Friction = mgl32.Vec3{speed, 0, 0}, c.sent
		s.send(m)
		s.play(6)
		slide := (speed - stopSpeed) / -math.Log(float64(1-c.used))
		s.wantAt(thing, on(50+float32(slide), 50), speed/30.0+0.01) // it has no contact during the first tick
		s.wantAtRest(thing)
	}
}

func testBouncing(s *scene) {
	for _, c := range []struct {
		state         wire.PhysicsState
		sent, rebound float32
	}{{0, 0, 1}, {0, 0.08, 1.6}, {0, 1, 2}, {0, -1, 0}, {wire.StateInelastic, 0.1, 0}} {
		m := ball(thing, spot(plain, 50, 50, 3), c.state)
		m.Physics.Velocity, m.Physics.Elasticity = mgl32.Vec3{0, 0, -20}, c.sent
		s.send(m)
		s.play(0.5)
		got := s.Get(thing).Velocity()
		s.want(got.Sub(mgl32.Vec3{0, 0, c.rebound}).Len() < 1e-3, "with %+v it rebounds at %v", c, got)
	}
}

func testFallingWaits(s *scene) {
	floor := must(s.world.OnGround(spot(village, 96, 90, 0)))
	up := floor
	up.Origin[2] += 3
	s.teleport(me, spot(village, 96, 96, floor.Origin[2]))
	s.send(ball(thing, up, wire.StateGravity))
	s.play(2)
	s.wantAt(thing, up, 0)
	s.solids.Add(must(s.world.Library.Load(village)))
	s.play(2)
	s.wantAt(thing, floor, 0.05)
	s.wantAtRest(thing)
}

func testMovedObstacle(s *scene) {
	blocks := func(x float32) bool {
		walker := must(physics.Place(s.solids, physics.Human(), on(x, 47)))
		_, swept, err := physics.Sweep(s.solids, walker, mgl32.Vec3{0, 6, 0})
		return must(swept, err).Collided
	}
	s.send(ball(thing, on(50, 50), wire.StateGravity))
	for i := range 30 {
		s.play(frame)
		s.want(blocks(50), "it is not in the way in frame %d of settling", i)
	}
	for _, velocity := range []float32{10, -10} {
		from := s.Get(thing).Position().Origin[0]
		s.send(&wire.VectorUpdate{Object: thing, VectorStamp: s.next(), Velocity: mgl32.Vec3{velocity, 0, 0}})
		s.play(3)
		s.want(!blocks(from), "it is still in the way where it was")
		s.want(blocks(s.Get(thing).Position().Origin[0]), "it is not in the way where it has come to rest")
	}
}

// scatter throws objects about in the village, over and into its houses.
func (s *scene) scatter(count int, state wire.PhysicsState) {
	s.solids.Add(must(s.world.Library.Load(village)))
	s.teleport(me, must(s.world.OnGround(spot(village, 96, 96, 0))))
	random := rand.New(rand.NewPCG(5, 6))
	within := func(limit float32) float32 { return limit * (2*random.Float32() - 1) }
	for i := range wire.ObjectID(count) {
		m := ball(thing+i, spot(village, 96+within(40), 96+within(40), s.here.Origin[2]+6+within(6)), state)
		m.Physics.Scale, m.Physics.Velocity, m.Physics.Omega = 0.6+within(0.5), mgl32.Vec3{within(9), within(9), within(9)}, mgl32.Vec3{within(9), 0, 0}
		s.send(m)
	}
}

func testEverythingComesToRest(s *scene) {
	s.scatter(300, wire.StateGravity)
	s.play(15)
	for o := range s.All() {
		s.wantAtRest(o.ID)
		at := o.Position()
		ground := must(s.world.OnGround(spot(village, at.Origin[0], at.Origin[1], 0)))
		s.want(at.Origin[2] > ground.Origin[2]-0.1, "%v is under the ground, at %v", o.ID, at)
	}
	n := testing.AllocsPerRun(60, func() { s.play(frame) })
	s.want(n == 0, "an idle frame allocates %v times", n)
}

func BenchmarkTickOf1000LooseObjects(b *testing.B) {
	w := open(b, baked.World(b, worldtest.Village(b)))
	b.Run("at rest", func(b *testing.B) {
		s := newScene(b, w)
		s.scatter(1000, wire.StateGravity|wire.StateEthereal)
		s.play(15)
		b.ReportAllocs()
		for b.Loop() {
			must(0, s.Step(1.0/30, s.here))
		}
	})
	b.Run("never moved", func(b *testing.B) {
		s := newScene(b, w)
		for i := range wire.ObjectID(1000) {
			s.send(ball(thing+i, on(50, 50), wire.StateEthereal))
		}
		b.ReportAllocs()
		for b.Loop() {
			must(0, s.Step(1.0/30, s.here))
		}
	})
}
