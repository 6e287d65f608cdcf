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

func TestObjectsThatAreSteppedRarelyStayOnCourse(t *testing.T) {
	w := open(t, baked.World(t, worldtest.Village(t)))
	run := func(coarse, near bool) (end space.Position, skipped int) {
		s := newScene(t, w)
		s.Coarse = coarse
		s.crowd()
		o := s.Get(other)
		if near {
			s.here = o.Position()
		}
		for step := 0; step < 30 || o.IsBehind(); step++ {
			must(0, s.Step(1.0/30, s.here))
			if o.IsBehind() {
				skipped++
			}
		}
		return o.Position(), skipped
	}
	want, skipped := run(false, true)
	if skipped > 1 { // one may pass before it has found the player near
		t.Errorf("%d steps have left out an object beside the player", skipped)
	}
	for coarse, fewestSkipped := range map[bool]int{false: 14, true: 19} {
		end, skipped := run(coarse, false)
		if skipped < fewestSkipped {
			t.Errorf("with Coarse %v, only %d steps have left it out", coarse, skipped)
		}
		if apart := physics.Toward(want, end).Len(); apart > 0.6 { // it may have run for two more ticks
			t.Errorf("with Coarse %v, it ends %v m from where it would", coarse, apart)
		}
	}
}

func TestACrowdIsSteppedAtLowerRatesAndEvenlyOverTheFrames(t *testing.T) {
	s := newScene(t, open(t, baked.World(t, worldtest.Village(t))))
	s.crowd()
	var perFrame []int
	for range 8 {
		s.play(frame)
		stepped := 0
		for o := range s.All() {
			if o.rate == everyOtherTick && !o.isPosed {
				stepped++
			}
		}
		perFrame = append(perFrame, stepped)
		s.draw()
	}
	perFrame = perFrame[1:] // none had been posed before the first
	s.want(slices.Min(perFrame) > 25 && slices.Max(perFrame)-slices.Min(perFrame) < 10, "the frames step %v distant objects", perFrame)

	rateAt := func(metres float32) stepRate {
		o := s.Get(other + 97) // in the middle
		s.here = o.Position()
		s.here.Origin[2] += metres
		s.play(0.2)
		return o.rate
	}
	rates := []stepRate{rateAt(5), rateAt(15), rateAt(30)}
	s.want(slices.Equal(rates, []stepRate{everyFrame, everyTick, everyOtherTick}), "in a crowd the rates are %v", rates)
	for id := range wire.ObjectID(90) {
		s.remove(s.Get(other+id), nil)
		s.remove(s.Get(other+199-id), nil)
	}
	rates = []stepRate{rateAt(15), rateAt(35), rateAt(65)}
	s.want(slices.Equal(rates, []stepRate{everyFrame, everyTick, everyOtherTick}), "among few the rates are %v", rates)
}

// Whoever samples positions skips an object that is behind, so it must not be so after every frame.
func TestDistantObjectsAreNotAlwaysBehindAtAnyFrameRate(t *testing.T) {
	s := newScene(t, open(t, baked.World(t, worldtest.Village(t))))
	s.crowd()
	for _, rate := range []float64{5, 7.5, 15, 30, 60} {
		for id := range wire.ObjectID(distantPhases) {
			behind := 0
			for range 4 {
				must(0, s.Step(1/rate, s.here))
				if s.Get(other + id).IsBehind() {
					behind++
				}
			}
			s.want(behind <= 2, "at %v frames a second, %v is behind after %d of 4", rate, other+id, behind)
		}
	}
}

func TestSlotsAreSmallAndNotShared(t *testing.T) {
	s := newScene(t, open(t, baked.World(t, worldtest.Village(t))))
	for id := range wire.ObjectID(30) {
		s.send(person(other+id, s.here))
		if id%3 == 2 {
			s.remove(s.Get(other+id-1), nil)
		}
	}
	taken := map[Slot]bool{}
	for o := range s.All() {
		s.want(!taken[o.Slot()], "%v shares the slot %d", o.ID, o.Slot())
		s.want(int(o.Slot()) <= s.Len(), "%v has the slot %d among %d objects", o.ID, o.Slot(), s.Len())
		taken[o.Slot()] = true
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
