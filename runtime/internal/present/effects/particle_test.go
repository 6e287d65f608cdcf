package effects

import (
	"math"
	"slices"
	"testing"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
)

// The parent stands at (10, 20, 30) facing west, and the hook's offset (1, 0, 0) puts the birth at (10, 21, 30).
// A = (1, 2, 3) turns to (-2, 1, 3) and B = (4, 0, -2) to (0, 4, -2). The particle is 2 s old.
func TestEachTypeOfParticleFollowsItsFormula(t *testing.T) {
	a, b, quarter := vec{1, 2, 3}, vec{4, 0, -2}, vec{math.Pi / 4, 0, 0}
	north, up := vec{0, 1, 0}, vec{0, 0, 1}
	cases := []struct {
		path          particleType
		a, b, c       vec
		want, forward vec
	}{
		{still, a, b, quarter, vec{10, 21, 30}, north},
		{localVelocity, a, b, quarter, vec{6, 23, 36}, north},
		{globalVelocity, a, b, quarter, vec{12, 25, 36}, north},
		{parabolicLVGA, a, b, quarter, vec{14, 23, 32}, north},
		{parabolicLVLA, a, b, quarter, vec{6, 31, 32}, north},
		{parabolicGVGA, a, b, quarter, vec{20, 25, 32}, north},
		{parabolicLVGAGR, a, b, quarter, vec{14, 23, 32}, up}, // a quarter turn about its own X
		{parabolicGVGAGR, a, b, quarter, vec{20, 25, 32}, up},
		{parabolicLVLALR, a, b, quarter, vec{6, 31, 32}, vec{-1, 0, 0}}, // C has turned to its own Y
		// (6, 23, 36) + (5 cos 180°, 6 sin 90°, 7 cos 60°)
		{swarm, a, vec{math.Pi / 2, math.Pi / 4, math.Pi / 6}, vec{5, 6, 7}, vec{1, 29, 39.5}, north},
		// With no C it has no direction: 4 B, and 2 A.z upwards.
		{explode, a, b, vec{}, vec{26, 21, 28}, north},
		// The offset is stretched to (0, 3, 0): (10, 20, 30) + (1 + cos 60°) (0, 3, 0) + 4 B.
		{implode, vec{math.Pi / 6, 9, 9}, b, vec{2, 3, 4}, vec{26, 24.5, 22}, north},
	}
	set := newTestWorld(t)
	var scripts []space.ID
	for _, c := range cases {
		h := create(set.emitter(func(e *record.ParticleEmitter) {
			e.ParticleType, e.A, e.B, e.C = record.ParticleType(c.path), c.a, c.b, c.c
			e.StartScale, e.FinalScale, e.StartTrans, e.FinalTrans = 1, 6, 0.5, 1
		}))
		h.Offset.Origin = vec{1, 0, 0}
		scripts = append(scripts, set.script(after(0, h)))
	}
	s := newFixture(t, set.bake(), 1)
	for i, c := range cases {
		actor := s.actor(facingWest(10, 20, 30), scripts[i])
		s.run(2)
		item := s.wantSparks(1, "after 2 s")[0]
		if forward := item.Frame.Orientation.Rotate(north); !near(item.Frame.Origin, c.want) || !near(forward, c.forward) {
			t.Errorf("type %d is at %v facing %v, not at %v facing %v", c.path, item.Frame.Origin, forward, c.want, c.forward)
		}
		if !near(item.Scale, vec{2, 2, 2}) || math.Abs(float64(item.Translucency)-0.6) > 1e-6 || item.Cell != home.Cell(1) {
			t.Errorf("type %d, a fifth through its life: %+v", c.path, item)
		}
		actor.Remove()
	}
}

func TestRandomValuesFillTheirRanges(t *testing.T) {
	set := newTestWorld(t)
	ring := set.script(after(0, create(set.emitter(func(e *record.ParticleEmitter) {
		e.InitialParticles, e.OffsetDir, e.MinOffset, e.MaxOffset, e.LifespanRand = 100, vec{0, 0, 1}, 2, 3, 5
		e.StartScale, e.ScaleRand, e.StartTrans, e.TransRand = 0.3, 0.5, 0.25, 0.5
	}))))
	burst := set.script(after(0, create(set.emitter(func(e *record.ParticleEmitter) {
		e.InitialParticles, e.ParticleType, e.A, e.MaxA, e.C = 100, record.ParticleType(explode), vec{2, 0, 0}, 2, vec{1, 0, 1}
	}))))
	s := newFixture(t, set.bake(), 1)
	spans := func(name string, items []DrawItem, low, high float32, of func(DrawItem) float32) {
		var values []float32
		for _, item := range items {
			values = append(values, of(item))
		}
		least, most, slack := slices.Min(values), slices.Max(values), (high-low)/10
		if least < low-1e-4 || least > low+slack || most > high+1e-4 || most < high-slack {
			t.Errorf("%s runs from %v to %v, not %v to %v", name, least, most, low, high)
		}
	}
	a := s.actor(at(0, 0, 0), ring)
	s.step(0)
	born := s.wantSparks(100, "at first")
	spans("the offset", born, 2, 3, func(item DrawItem) float32 { return item.Frame.Origin.Len() })
	spans("the height", born, 0, 0, func(item DrawItem) float32 { return item.Frame.Origin[2] })
	spans("the scale", born, 0.1, 0.8, func(item DrawItem) float32 { return item.Scale[0] })
	spans("the translucency", born, 0, 0.75, func(item DrawItem) float32 { return item.Translucency })
	s.step(4.9)
	s.wantSparks(100, "before the shortest life is over")
	s.step(5.1)
	if len(s.items(spark)) < 35 || len(s.items(spark)) > 65 {
		t.Errorf("%d outlive the mean", len(s.items(spark)))
	}
	a.Remove()

	s.actor(at(0, 0, 0), burst)
	s.step(1)
	flying := s.wantSparks(100, "in the burst")
	spans("the speed", flying, 2, 4, func(item DrawItem) float32 { return item.Frame.Origin.Len() })
	spans("the northing", flying, 0, 0, func(item DrawItem) float32 { return item.Frame.Origin[1] })
	spans("the climb", flying, -1, 1, func(item DrawItem) float32 { return item.Frame.Origin.Normalize()[2] })
}

func TestBirthsAndTheirLimits(t *testing.T) {
	type emitter = record.ParticleEmitter
	cases := map[string]struct {
		change func(*emitter)
		want   [4]int // just after 1, 2, 3 and 4 s
	}{
		"endless":         {func(*emitter) {}, [4]int{4, 8, 8, 8}},
		"initial":         {func(e *emitter) { e.InitialParticles = 3 }, [4]int{7, 8, 8, 8}},
		"most at once":    {func(e *emitter) { e.MaxParticles = 3 }, [4]int{3, 3, 3, 3}},
		"total":           {func(e *emitter) { e.TotalParticles = 6 }, [4]int{4, 6, 2, 0}},
		"seconds":         {func(e *emitter) { e.TotalSeconds = 1.3 }, [4]int{4, 5, 1, 0}},
		"one a tick":      {func(e *emitter) { e.Birthrate = 0 }, [4]int{30, 60, 60, 60}},
		"of unknown type": {func(e *emitter) { e.EmitterType, e.InitialParticles = 0, 2 }, [4]int{2, 0, 0, 0}},
	}
	set, scripts := newTestWorld(t), map[string]space.ID{}
	for name, c := range cases {
		scripts[name] = set.script(after(0, create(set.emitter(func(e *emitter) { flame(e); c.change(e) }))))
	}
	s := newFixture(t, set.bake(), 1)
	for name, c := range cases {
		for _, pass := range []func(float64){s.run, s.step} { // the frame rate must not matter
			a, got := s.actor(at(0, 0, 0), scripts[name]), [4]int{}
			s.step(1.0 / 64)
			for i := range got {
				pass(1)
				got[i] = len(s.items(spark))
			}
			if finite := name == "total" || name == "seconds"; got != c.want || finite != (len(a.emitters) == 0) {
				t.Errorf("%s: %v, not %v, and %d emitters are left", name, got, c.want, len(a.emitters))
			}
			a.Remove()
		}
	}
}

func TestATrailStaysBehindAcrossLandblocks(t *testing.T) {
	set := newTestWorld(t)
	script := set.script(after(0, create(set.emitter(func(e *record.ParticleEmitter) { e.EmitterType, e.Birthrate, e.InitialParticles = perMetre, 1.5, 0 }))))
	s := newFixture(t, set.bake(), 1)
	s.Moment.Eye = vec{190, 0, 0}
	a := s.actor(at(188, 5, 0), script)
	s.run(1)
	s.wantSparks(1, "while it stands still")
	for x := range 8 {
		p, _ := space.Position{Cell: home.Cell(1), Frame: at(189+float32(x), 5, 0)}.Rebased()
		a.SetPosition(p)
		s.run(0.125)
	}
	s.sees = func(_ space.CellID, centre vec, radius float32) bool { return centre[0]-radius < 188 }
	for i, item := range s.wantSparks(5, "after 8 m") {
		if want := (vec{196 - 2*float32(i), 5, 0}); !near(item.Frame.Origin, want) {
			t.Errorf("got %v, not %v", item.Frame.Origin, want)
		}
	}
}

func TestParticlesHangFromAPartAndMayFollowIt(t *testing.T) {
	set := newTestWorld(t)
	follows, stays := create(set.emitter(func(e *record.ParticleEmitter) { e.IsParentLocal = true })), create(set.emitter(func(*record.ParticleEmitter) {}))
	follows.PartIndex, stays.PartIndex = 1, 1
	astray := stays
	astray.PartIndex = 7
	script := set.script(after(0, follows), after(0, stays), after(0, astray))
	s := newFixture(t, set.bake(), 1)
	a := s.actor(facingWest(10, 0, 0), script)
	a.SetScale(2)
	s.run(1)
	a.SetPose([]space.Frame{at(0, 0, 0), at(0, 2, 3)})
	s.run(1)
	for i, item := range s.wantSparks(3, "then") {
		if want := []vec{{6, 0, 6}, {6, 0, 0}, {10, 0, 0}}[i]; !near(item.Frame.Origin, want) {
			t.Errorf("emitter %d has its particle at %v, not %v", i, item.Frame.Origin, want)
		}
	}
}

func TestNoParticleLeavesTheSphereThatIsCulled(t *testing.T) {
	set := newTestWorld(t)
	var scripts []space.ID
	for path := range record.ParticleType(globalVelocity + 2) {
		h := create(set.emitter(func(e *record.ParticleEmitter) {
			e.ParticleType, e.InitialParticles, e.Lifespan, e.LifespanRand, e.MaxOffset = path, 100, 2, 1, 2
			e.A, e.B, e.C, e.MinA, e.MaxB, e.MinC = vec{3, 0, 2}, vec{0, 1, 1}, vec{2, 3, 1}, -2, 2, -1
		}))
		h.Offset.Origin = vec{0, 1, 1}
		scripts = append(scripts, set.script(after(0, h)))
	}
	s := newFixture(t, set.bake(), 1)
	var bounds float32
	s.sees = func(_ space.CellID, _ vec, radius float32) bool { bounds = radius; return true }
	for path, script := range scripts {
		a := s.actor(facingWest(0, 0, 0), script)
		for range 30 {
			s.step(0.1)
			for _, item := range s.items(spark) {
				if item.Frame.Origin.Len()+1 > bounds {
					t.Fatalf("type %d reaches %v, beyond %v m", path, item.Frame.Origin, bounds)
				}
			}
		}
		a.Remove()
	}
}
