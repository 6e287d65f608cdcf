package entity

import (
	"slices"
	"testing"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

// crowd has 200 characters run in circles on the hills north of the village, and returns a tick in which a thirtieth
// of them send an update.
func (s *scene) crowd() (tick func()) {
	const block, count space.Landblock = 0xA9B5, 200
	for b := range (space.Area{Min: 0xA8B4, Max: 0xAAB6}).Landblocks() {
		s.solids.Add(must(s.world.Library.Load(b)))
	}
	s.teleport(me, must(s.world.OnGround(spot(block, 96, 96, 0))))
	for i := range wire.ObjectID(count) {
		m := person(other+i, must(s.world.OnGround(spot(block, 50+float32(i%15)*6, 50+float32(i/15)*6, 0))))
		m.Weenie.Flags = wire.DescriptionAttackable
		s.send(m, s.order(other+i, wire.Movement{State: wire.MotionState{Forward: short(motion.RunForward), ForwardSpeed: 2, Turn: short(motion.TurnRight)}}))
	}
	s.play(2)
	update, turn := &wire.UpdatePosition{Flags: wire.PositionGrounded}, 0
	return func() {
		for range 7 {
			o := s.Get(other + wire.ObjectID(turn%int(count)))
			update.Object, update.Position, update.PositionStamp = o.ID, o.Position(), o.Physics.Stamps.Position+1
			update.Position.Origin = update.Position.Origin.Add(o.Velocity().Mul(0.03))
			must(0, s.Apply(update))
			turn++
		}
		must(0, s.Step(1.0/30, s.here))
	}
}

func (s *scene) draw() {
	for o := range s.All() {
		if o.Shown() && o.Drawn().Cell != 0 {
			o.Figure()
		}
	}
}

func testAllocation(s *scene) {
	tick := s.crowd()
	n := testing.AllocsPerRun(60, func() { tick(); s.draw() })
	s.want(n == 0, "a tick allocates %v times", n)
}

func BenchmarkTickOf200(b *testing.B) {
	s := newScene(b, open(b, baked.World(b, worldtest.Village(b))))
	tick := s.crowd()
	for name, work := range map[string]func(){"moving": tick, "moving and posing": func() { tick(); s.draw() }} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				work()
			}
			var speed float32
			for o := range s.All() {
				speed += o.Velocity().Len() / 200
			}
			b.ReportMetric(float64(speed), "m/s")
		})
	}
}

func TestACoarseTableKeepsDistantObjectsOnCourse(t *testing.T) {
	w := open(t, baked.World(t, worldtest.Village(t)))
	var ends [2]space.Position
	for i, coarse := range []bool{false, true} {
		s := newScene(t, w)
		s.Coarse = coarse
		s.crowd()
		o, skipped := s.Get(other), 0
		for step := 0; step < 30 || o.IsBehind(); step++ {
			must(0, s.Step(1.0/30, s.here))
			if o.IsBehind() {
				skipped++
			}
		}
		s.want(coarse == (skipped > 0), "with Coarse %v, %d steps have left it out", coarse, skipped)
		ends[i] = o.Position()
	}
	if apart := physics.Toward(ends[0], ends[1]).Len(); apart > 0.6 { // it may have run for two more ticks
		t.Errorf("it ends %v m from where it would", apart)
	}
}

func TestDistantObjectsAreDrawnAtAnEvenPace(t *testing.T) {
	s := newScene(t, open(t, baked.World(t, worldtest.Village(t))))
	s.crowd()
	s.play(0.5)
	for _, id := range []wire.ObjectID{other, other + 1} { // which are stepped in different frames
		o := s.Get(id)
		s.want(physics.Toward(s.here, o.Position()).Len() > 25, "%v is not far away", id)
		var strides []float32
		for range 12 {
			before := o.Drawn()
			s.play(frame)
			strides = append(strides, physics.Toward(before, o.Drawn()).Vec2().Len())
		}
		s.want(slices.Min(strides) > 0.9*slices.Max(strides), "%v moves by %v", id, strides)
	}
}

func TestObjectsKeepTheirPaceAsTheyBecomeNearAndFar(t *testing.T) {
	s := newScene(t, open(t, baked.World(t, worldtest.Village(t))))
	s.crowd()
	s.play(0.5)
	away := s.here
	for _, id := range []wire.ObjectID{other, other + 1} {
		o := s.Get(id)
		var strides []float32
		for _, player := range []space.Position{o.Position(), away} {
			s.here = player
			for range 8 {
				before := o.Drawn()
				s.play(frame)
				strides = append(strides, physics.Toward(before, o.Drawn()).Vec2().Len())
			}
			s.want(o.isFar == (player == away), "%v counts as far: %v", id, o.isFar)
		}
		s.want(slices.Min(strides) > 0.9*slices.Max(strides), "%v moves by %v", id, strides)
	}
}
