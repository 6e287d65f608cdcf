package effects

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

const (
	home, east  space.Landblock = 0xA9B4, 0xAAB4
	spark, post space.ID        = 0x01000001, 0x01000002
	body        space.ID        = 0x02000001 // two posts, the second 2 m north of the first
	wholeObject                 = math.MaxUint32
)

type (
	vec  = mgl32.Vec3
	hook = record.Hook
)

// testWorld is a world of two bare landblocks, to which a test adds its own records.
type testWorld struct {
	testing.TB
	records worldtest.World
	count   space.ID
}

func newTestWorld(t testing.TB) *testWorld {
	demo := worldtest.Demo(t)
	s := &testWorld{TB: t, count: 0x10, records: worldtest.World{dat.Cell: {}, dat.Portal: {cache.RegionID: demo[dat.Portal][cache.RegionID]}}}
	for _, block := range []space.Landblock{home, east} {
		s.records[dat.Cell][block.TerrainID()] = demo[dat.Cell][block.TerrainID()]
	}
	s.mesh(spark, 0)
	s.mesh(post, 0)
	s.setup(record.Setup{Header: record.Header{ID: body}})
	return s
}

// add gives a record the next id of its type, unless it has one.
func (s *testWorld) add(first space.ID, header *record.Header, r record.Record) space.ID {
	s.count++
	if header.ID == 0 {
		header.ID = first + s.count
	}
	s.records.Put(s, dat.Portal, r)
	return header.ID
}

// mesh adds one that reaches a metre from its origin.
func (s *testWorld) mesh(id, degrade space.ID) space.ID {
	g := &record.GfxObj{Header: record.Header{ID: id}, DIDDegrade: degrade}
	g.VertexArray.Vertices = record.Entries[uint16, record.Vertex]{{Value: record.Vertex{Origin: vec{0, 0, 1}}}}
	g.VertexArray.VertexType = 1
	if degrade != 0 {
		g.Flags = record.GfxObjHasDegrade
	}
	return s.add(0x01000000, &g.Header, g)
}

func (s *testWorld) setup(r record.Setup) space.ID {
	r.Parts = []space.ID{post, post}
	r.PlacementFrames = record.Entries[record.Placement, record.Keyframe]{{Value: record.Keyframe{Frames: []space.Frame{at(0, 0, 0), at(0, 2, 0)}}}}
	return s.add(0x02000000, &r.Header, &r)
}

// emitter makes one still particle that lives 10 s, unless the change says otherwise.
func (s *testWorld) emitter(change func(*record.ParticleEmitter)) space.ID {
	e := &record.ParticleEmitter{
		EmitterType: perSecond, ParticleType: record.ParticleType(still), HwGfxObjID: spark, Birthrate: 1000, MaxParticles: 100,
		InitialParticles: 1, Lifespan: 10, MinA: 1, MaxA: 1, MinB: 1, MaxB: 1, MinC: 1, MaxC: 1, StartScale: 1, FinalScale: 1,
	}
	change(e)
	return s.add(0x32000000, &e.Header, e)
}

// flame rises at 1 m/s, four particles a second, of which each lives 2 s.
func flame(e *record.ParticleEmitter) {
	e.ParticleType, e.A, e.Birthrate, e.Lifespan, e.InitialParticles = record.ParticleType(localVelocity), vec{0, 0, 1}, 0.25, 2, 0
}

func (s *testWorld) script(steps ...record.ScriptStep) space.ID {
	r := &record.PhysicsScript{ScriptData: steps}
	return s.add(0x33000000, &r.Header, r)
}

// nextScript returns the id that a script will have if it is the next record.
func (s *testWorld) nextScript() space.ID { return 0x33000000 + s.count + 1 }

func (s *testWorld) torch(emitter space.ID) space.ID {
	return s.setup(record.Setup{DefaultScript: s.script(after(0, create(emitter)))})
}

func (s *testWorld) stand(block space.Landblock, objects ...record.Stab) {
	s.records.Put(s, dat.Cell, &record.LandBlockInfo{Header: record.Header{ID: block.InfoID()}, Objects: objects})
}

func (s *testWorld) room(id space.CellID, flags record.EnvCellFlags, objects ...record.Stab) {
	s.records.Put(s, dat.Cell, &record.EnvCell{
		Header: record.Header{ID: space.ID(id)}, Flags: flags | record.CellHasStaticObjects, Position: at(0, 0, 0), StaticObjects: objects,
	})
}

func after(seconds float64, h hook) record.ScriptStep {
	return record.ScriptStep{StartTime: seconds, Hook: h}
}

func create(emitter space.ID) hook {
	return hook{HookType: record.HookCreateParticle, ID: emitter, PartIndex: wholeObject, Offset: at(0, 0, 0)}
}

func chime(id space.ID) hook { return hook{HookType: record.HookSound, ID: id} }

func call(script space.ID, pause float32) hook {
	return hook{HookType: record.HookCallPES, ID: script, Pause: pause}
}

func at(x, y, z float32) space.Frame {
	return space.Frame{Origin: vec{x, y, z}, Orientation: mgl32.QuatIdent()}
}

// facingWest turns local +X to the north, and local +Y to the west.
func facingWest(x, y, z float32) space.Frame {
	return space.Frame{Origin: vec{x, y, z}, Orientation: exact.Heading(270)}
}

func open(t testing.TB, dir string) *world.World {
	w, err := world.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.Cache.Close() })
	return w
}

func (s *testWorld) bake() *world.World { return open(s, baked.World(s, s.records)) }

// fixture is a System with sinks that record what it draws and plays. The eye starts at the corner of home.
type fixture struct {
	*System
	t      testing.TB
	Moment FrameState
	heard  []sound
	drawn  []DrawItem
	sees   func(cell space.CellID, centre vec, radius float32) bool
}

type sound struct {
	id               space.ID
	soundType        uint32
	at               space.Position
	volume, priority float32
	time             float64
}

func newFixture(t testing.TB, w *world.World, seed uint64) *fixture {
	s := &fixture{t: t, Moment: FrameState{Player: space.Position{Cell: home.Cell(1)}, EyeCell: home.Cell(1)}}
	s.System = New(w, s, 6, seed)
	t.Cleanup(s.Close)
	s.waitLoaded()
	return s
}

func (s *fixture) waitLoaded() {
	if err := s.WaitLoaded(s.t.Context(), s.Moment.Player.Cell.Landblock()); err != nil {
		s.t.Fatal(err)
	}
}

func (s *fixture) Play(id space.ID, at space.Position, volume, priority float32) {
	s.heard = append(s.heard, sound{id: id, at: at, volume: volume, priority: priority, time: s.now})
}

func (s *fixture) PlayFromTable(table space.ID, soundType uint32, at space.Position) {
	s.heard = append(s.heard, sound{id: table, soundType: soundType, at: at, time: s.now})
}

func (s *fixture) Visible(cell space.CellID, centre vec, radius float32) bool {
	return s.sees == nil || s.sees(cell, centre, radius)
}

func (s *fixture) Draw(item *DrawItem) { s.drawn = append(s.drawn, *item) }

func (s *fixture) step(seconds float64) {
	if err := s.Step(s.Moment, seconds); err != nil {
		s.t.Fatal(err)
	}
}

// run takes steps that add up without rounding.
func (s *fixture) run(seconds float64) {
	for range int(seconds * 64) {
		s.step(1.0 / 64)
	}
}

func (s *fixture) actor(frame space.Frame, script space.ID) *Actor {
	a, err := s.Add(body)
	if err != nil {
		s.t.Fatal(err)
	}
	a.SetPosition(space.Position{Cell: home.Cell(1), Frame: frame})
	a.Play(script)
	return a
}

func (s *fixture) items(mesh space.ID) []DrawItem {
	s.drawn = nil
	s.Submit(s)
	return slices.DeleteFunc(s.drawn, func(item DrawItem) bool { return item.Mesh != mesh })
}

func (s *fixture) sky(afterLandscape bool) []DrawItem {
	s.drawn = nil
	s.SubmitSky(s, afterLandscape)
	return s.drawn
}

func (s *fixture) wantSparks(count int, when string) []DrawItem {
	s.t.Helper()
	got := s.items(spark)
	if len(got) != count {
		s.t.Fatalf("%s there are %d particles, not %d", when, len(got), count)
	}
	return got
}

func near(a, b vec) bool { return a.Sub(b).Len() < 1e-3 }
