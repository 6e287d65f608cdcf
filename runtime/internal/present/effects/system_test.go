package effects

import (
	"flag"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/testkit/memtest"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

func TestATorchIsAlreadyBurningAndCostsNothingFromAfar(t *testing.T) {
	set := newTestWorld(t)
	levels := &record.GfxObjDegradeInfo{Degrades: []record.Degrade{{MaxDist: 10}, {MaxDist: 150}, {MaxDist: math.MaxFloat32}}}
	farSeen := set.mesh(0, set.add(0x11000000, &levels.Header, levels))
	smoke := set.torch(set.emitter(func(e *record.ParticleEmitter) { flame(e); e.HwGfxObjID, e.Lifespan = farSeen, 20 }))
	set.stand(east, record.Stab{ID: set.torch(set.emitter(flame)), Frame: at(8, 0, 0)}, record.Stab{ID: smoke, Frame: at(8, 0, 0)})
	s := newFixture(t, set.bake(), 1)
	for _, c := range []struct {
		x              float32
		sparks, smokes int
	}{{101, 8, 80}, {99, 0, 80}, {49, 0, 0}, {101, 8, 80}} {
		s.Moment.Eye[0] = c.x
		s.step(0.125)
		s.wantSparks(c.sparks, "at once")
		if got := len(s.items(farSeen)); got != c.smokes || s.pool.live != c.sparks+c.smokes || len(s.items(post)) != 4 {
			t.Errorf("from %v m: %d puffs of smoke, %d particles in all and %d posts", 200-c.x, got, s.pool.live, len(s.items(post)))
		}
		s.run(5)
	}
	s.sees = func(space.CellID, vec, float32) bool { return false }
	s.items(0)
	if cap(s.drawn) > 0 {
		t.Error("what is out of view is drawn")
	}
	s.sees, s.Moment.Player.Cell = nil, space.Landblock(0x1010).Cell(1)
	s.step(0)
	if len(s.outdoors.blocks) > 0 || s.pool.live > 0 {
		t.Errorf("%d landblocks and %d particles are left behind", len(s.outdoors.blocks), s.pool.live)
	}
}

// mill moves its second part a metre east at each of 30 keyframes, and turns a quarter a second.
func (s *testWorld) mill() space.ID {
	a := &record.Animation{NumParts: 2}
	for k := range 30 {
		a.PartFrames = append(a.PartFrames, record.Keyframe{Frames: []space.Frame{at(0, 0, 0), at(float32(k), 0, 0)}})
	}
	a.PartFrames[0].Hooks = []hook{{HookType: record.HookSetOmega, Axis: vec{0, 0, math.Pi / 60}}}
	a.PartFrames[14].Hooks = []hook{chime(1)}
	return s.setup(record.Setup{DefaultAnimation: s.add(0x03000000, &a.Header, a), DefaultScript: s.script(
		after(0, hook{HookType: record.HookTextureVelocity, UVSpeed: mgl32.Vec2{0.25, 0}}), after(0, hook{HookType: record.HookTransparentPart, End: 1}),
	)})
}

func TestAStaticMovesAtAnyDistanceButIsHeardOnlyNearby(t *testing.T) {
	set := newTestWorld(t)
	mill := set.mill()
	set.stand(east, record.Stab{ID: mill, Frame: at(8, 0, 0)}, record.Stab{ID: body, Frame: at(0, 0, 0)})
	set.records.Put(t, dat.Cell, &record.LandBlockInfo{Header: record.Header{ID: home.InfoID()}, Buildings: []record.Building{{ModelID: mill, Frame: at(0, 0, 0)}}})
	s := newFixture(t, set.bake(), 1)
	s.run(2.5)
	got := s.items(post) // 15 m out, after five eighths of a turn
	switch side := float32(15 / math.Sqrt2); {
	case len(got) != 1:
		t.Errorf("drew %+v, want one item", got)
	case !near(got[0].Frame.Origin, vec{200 - side, -side, 0}):
		t.Errorf("the part is at %v", got[0].Frame.Origin)
	case got[0].Scroll[0] != 0.625:
		t.Errorf("the texture has scrolled by %v, want 0.625", got[0].Scroll[0])
	case len(s.heard) > 0:
		t.Errorf("heard %v from afar", s.heard)
	}
	s.Moment.Eye[0] = 190
	s.run(2)
	if !slices.Equal(s.times(1), []float64{3.5, 4.5}) || s.heard[0].at.Cell != east.Cell(1) {
		t.Errorf("heard %+v", s.heard)
	}
	s.SetRadius(0)
	if len(s.items(post)) > 0 {
		t.Error("it is drawn beyond the radius")
	}
}

func TestAStaticWithOnlyAMotionTablePlaysItsDefaultState(t *testing.T) {
	const stance, ready = 0x8000003D, 0x41000003
	set := newTestWorld(t)
	a := &record.Animation{NumParts: 2}
	for k := range 30 {
		a.PartFrames = append(a.PartFrames, record.Keyframe{Frames: []space.Frame{at(0, 0, 9), at(float32(k), 0, 0)}})
	}
	backwards := record.AnimData{AnimID: set.add(0x03000000, &a.Header, a), LowFrame: 10, HighFrame: 19, Framerate: -4}
	table := &record.MotionTable{DefaultStyle: stance}
	table.StyleDefaults = record.Entries[record.MotionCommand, record.MotionCommand]{{Key: stance, Value: ready}}
	table.Cycles = record.Entries[record.MotionKey, record.MotionData]{{Key: 0x003D0003, Value: record.MotionData{Anims: []record.AnimData{backwards}}}}
	set.stand(home, record.Stab{ID: set.setup(record.Setup{DefaultMotionTable: set.add(0x09000000, &table.Header, table)}), Frame: at(0, 0, 0)})
	s := newFixture(t, set.bake(), 1)
	s.run(3) // twelve keyframes, which is once round and two more
	if got := s.items(post); len(got) != 2 || !near(got[1].Frame.Origin, vec{17, 0, 0}) {
		t.Errorf("drew %+v", got)
	}
}

func TestTheDungeonNextDoorSleeps(t *testing.T) {
	set := newTestWorld(t)
	torch := set.torch(set.emitter(flame))
	set.room(home.Cell(0x100), 0, record.Stab{ID: torch, Frame: at(2, 0, 0)})
	set.room(east.Cell(0x100), 0, record.Stab{ID: torch, Frame: at(-190, 0, 0)})
	set.room(east.Cell(0x101), record.CellSeenOutside, record.Stab{ID: torch, Frame: at(-190, 0, 0)})
	s := newFixture(t, set.bake(), 1)
	s.step(0)
	for _, item := range s.wantSparks(16, "in two rooms") {
		if item.Cell != home.Cell(0x100) && item.Cell != east.Cell(0x101) || item.Frame.Origin[0] != 2 {
			t.Errorf("drew %+v", item)
		}
	}
}

func TestTheLoadCacheKeepsWhatIsInUseAndStaysBounded(t *testing.T) {
	loads := map[space.ID]int{}
	c := newLoadCache(func(id space.ID) (*int, error) { loads[id]++; return nil, nil })
	for id := range space.ID(5 * loadCacheSize) {
		_, _ = c.get(id)
		_, _ = c.get(0)
	}
	if loads[0] != 1 {
		t.Errorf("the value in use was loaded %d times", loads[0])
	}
	if c.values.Len() > loadCacheSize {
		t.Errorf("the cache holds %d values, want at most %d", c.values.Len(), loadCacheSize)
	}
}

// busy has as many emitters and particles as the busiest known dungeon, in the rain, with mills and a spell.
func busy(t testing.TB) (w *world.World, spell space.ID) {
	set := newTestWorld(t)
	var models []space.ID
	for path := range record.ParticleType(globalVelocity) {
		models = append(models, set.torch(set.emitter(func(e *record.ParticleEmitter) {
			flame(e)
			e.ParticleType, e.Birthrate, e.LifespanRand, e.MaxOffset, e.B, e.C = path+1, 0.1, 0.5, 1, vec{0, 0, -1}, vec{1, 1, 1}
		})))
	}
	models = append(models, set.mill())
	var objects []record.Stab
	for i := range 272 {
		objects = append(objects, record.Stab{ID: models[i%len(models)], Frame: at(float32(i%16*4), float32(i/16*4), 0)})
	}
	set.stand(home, objects[:136]...)
	set.room(home.Cell(0x100), 0, objects[136:]...)
	burst := create(set.emitter(func(e *record.ParticleEmitter) { flame(e); e.TotalSeconds, e.Lifespan = 0.5, 0.5 }))
	spell = set.script(after(0, burst), after(0, hook{HookType: record.HookLuminous, Start: 1, Time: 1}), after(0.5, call(set.nextScript(), 0.5)))
	return set.bake(), spell
}

func TestTheSeedDecidesTheScene(t *testing.T) {
	w, spell := busy(t)
	scene := func(seed uint64, watched bool) []DrawItem {
		s := newFixture(t, w, seed)
		s.actor(at(0, 0, 0), spell)
		s.run(1)
		if watched {
			s.Submit(s)
		}
		s.run(1)
		return s.items(spark)
	}
	if first := scene(1, false); len(first) < 4500 || !slices.Equal(first, scene(1, true)) || slices.Equal(first, scene(2, false)) {
		t.Errorf("%d particles, which must be the same for the same seed only", len(first))
	}
}

// countingSink sees all that lies in a quarter of the compass, or everything.
type countingSink struct {
	eye     vec
	quarter bool
	drawn   int
}

func (c *countingSink) Visible(_ space.CellID, centre vec, radius float32) bool {
	return !c.quarter || min(centre[0]-c.eye[0], centre[1]-c.eye[1]) > -radius
}

func (c *countingSink) Draw(*DrawItem) { c.drawn++ }

func (s *fixture) frame(sink DrawSink) {
	s.heard = s.heard[:0]
	s.step(1.0 / 60)
	s.Submit(sink)
	s.SubmitSky(sink, false)
	s.SubmitSky(sink, true)
}

func TestAFrameAllocatesNothing(t *testing.T) {
	w, spell := busy(t)
	s, v := newFixture(t, w, 1), new(countingSink)
	s.Moment.Group = &cache.DayGroup{Name: "Rain"}
	a, pose, hooks := s.actor(at(0, 0, 0), spell), make([]space.Frame, 2), []*cache.Hook{{HookType: 1}}
	frames := func() {
		for i := range 300 {
			s.Moment.Eye[0] = float32(i) // so that statics sleep and wake
			a.SetPosition(space.Position{Cell: home.Cell(1), Frame: at(float32(i), 0, 0)})
			a.SetPose(pose)
			a.RunHooks(hooks)
			s.frame(v)
		}
	}
	memtest.NoAllocations(t, frames)
	if v.drawn == 0 {
		t.Error("nothing was drawn")
	}
}

func (s *fixture) measure(b *testing.B, v *countingSink) {
	s.run(3)
	for b.Loop() {
		s.frame(v)
	}
	b.ReportMetric(float64(v.drawn)/float64(b.N), "items")
}

func BenchmarkBusy(b *testing.B) {
	w, _ := busy(b)
	b.Run("all in view", func(b *testing.B) { newFixture(b, w, 1).measure(b, new(countingSink)) })
	b.Run("none in view", func(b *testing.B) { newFixture(b, w, 1).measure(b, &countingSink{eye: vec{999, 999}, quarter: true}) })
	b.Run("rain", func(b *testing.B) {
		s := newFixture(b, w, 1)
		s.Moment.Player.Cell, s.Moment.Group = space.Landblock(0).Cell(1), &cache.DayGroup{Name: "Rain"}
		s.measure(b, new(countingSink))
	})
}

// BenchmarkWorld stands in the middle of a few landblocks of the cache that follows the flags, as in -args DIR.
func BenchmarkWorld(b *testing.B) {
	if flag.NArg() == 0 {
		b.Skip("name a cache after -args")
	}
	w := open(b, flag.Arg(0))
	for _, block := range []space.Landblock{home, 0x4040, 0x7F7F, 0xC060} {
		b.Run(block.String(), func(b *testing.B) {
			s := newFixture(b, w, 1)
			p, err := w.OnGround(space.Position{Cell: block.Cell(1), Frame: at(96, 96, 0)})
			if err != nil {
				b.Skip(err)
			}
			s.Moment = FrameState{Player: p, Eye: p.Origin}
			s.waitLoaded()
			s.measure(b, &countingSink{eye: p.Origin, quarter: true})
			statics := 0
			for _, fx := range slices.Concat(s.outdoors.blocks, s.indoors.blocks) {
				statics += len(fx.statics)
			}
			b.ReportMetric(float64(statics), "statics")
		})
	}
}
