package effects

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

func (s *fixture) times(id space.ID) (times []float64) {
	for _, heard := range s.heard {
		if heard.id == id {
			times = append(times, heard.time)
		}
	}
	return times
}

func TestScriptsRunOneAfterAnother(t *testing.T) {
	set := newTestWorld(t)
	called := set.script(after(0.25, chime(3)))
	first, second := set.script(after(1, chime(1)), after(0.5, call(called, 0))), set.script(after(0.5, chime(2)))
	s := newFixture(t, set.bake(), 1)
	a := s.actor(at(0, 0, 0), first)
	a.Play(0x3300FFFF)
	a.Play(second)
	s.run(3)
	if got := slices.Concat(s.times(1), s.times(2), s.times(3)); !slices.Equal(got, []float64{1, 1.5, 1.75}) {
		t.Errorf("heard at %v", got)
	}
}

func TestACallWaitsUpToItsPause(t *testing.T) {
	set := newTestWorld(t)
	loop := set.script(after(0, chime(1)), after(1, call(set.nextScript(), 2)))
	s := newFixture(t, set.bake(), 1)
	s.actor(at(0, 0, 0), loop)
	s.run(200)
	var gaps []float64
	for times := s.times(1); len(times) > 1; times = times[1:] {
		gaps = append(gaps, times[1]-times[0])
	}
	if least, most := slices.Min(gaps), slices.Max(gaps); least < 0.98 || least > 1.2 || most < 2.8 || most > 3.02 {
		t.Errorf("the gaps run from %v to %v s", least, most)
	}
}

func TestLoopsOfNoLengthTakeATickEach(t *testing.T) {
	set := newTestWorld(t)
	loop := set.script(after(0, chime(1)), after(0, call(set.nextScript(), 0)))
	emit := create(set.emitter(func(e *record.ParticleEmitter) { e.InitialParticles, e.MaxParticles = math.MaxInt32, math.MaxInt32 }))
	self := set.nextScript()
	doubling := set.script(after(0, emit), after(0, call(self, 0)), after(0, call(self, 0)), after(0, call(self, 0.01)))
	s := newFixture(t, set.bake(), 1)
	s.actor(at(0, 0, 0), loop)
	s.run(1 + 1.0/64)
	if len(s.heard) != 31 {
		t.Errorf("it ran %d times in a second", len(s.heard))
	}
	a := s.actor(at(0, 0, 0), doubling)
	s.run(1)
	s.wantSparks(maxParticles, "with every limit reached")
	s.step(1e30)
	if len(a.emitters) != maxEmitters || len(a.scripts.queue) > maxQueued || len(a.scripts.calls) > maxQueued {
		t.Errorf("%d emitters, %d scripts and %d calls", len(a.emitters), len(a.scripts.queue), len(a.scripts.calls))
	}
}

func TestAScriptTableGivesTheFirstThatIsIntenseEnough(t *testing.T) {
	set := newTestWorld(t)
	table := &record.PhysicsScriptTable{ScriptTable: record.Entries[record.ScriptType, []record.ScriptChoice]{{Key: 4, Value: []record.ScriptChoice{
		{Mod: 0.5, ScriptID: set.script(after(0, chime(1)))}, {Mod: 1, ScriptID: set.script(after(0, chime(2)))},
	}}}}
	set.add(0x34000000, &table.Header, table)
	s := newFixture(t, set.bake(), 1)
	a, held := s.actor(at(0, 0, 0), 0), s.actor(at(0, 0, 0), 0)
	a.PlayType(4, 0)
	a.SetScriptTable(table.ID)
	for _, intensity := range []float32{0.5, 0.6, 1.1} {
		a.PlayType(4, intensity)
		a.PlayType(5, intensity)
	}
	a.SetDefaultScript(4, 0)
	a.SetHeld(1, held)
	held.SetScriptTable(table.ID)
	held.SetDefaultScript(4, 1)
	a.RunHooks([]*cache.Hook{{HookType: 17}, {HookType: 18}, {HookType: 18, PartIndex: 1}})
	s.step(0)
	var got []space.ID
	for _, heard := range s.heard {
		got = append(got, heard.id)
	}
	if !slices.Equal(got, []space.ID{1, 2, 1, 2}) {
		t.Errorf("heard %v", got)
	}
}

func TestEmittersAreReplacedBlockedStoppedAndDestroyedByName(t *testing.T) {
	set := newTestWorld(t)
	fire := set.emitter(flame)
	s := newFixture(t, set.bake(), 1)
	a := s.actor(at(0, 0, 0), 0)
	for _, c := range []struct {
		kind record.HookType
		name uint32
		want int // a second later
	}{
		{record.HookCreateParticle, 1, 4}, {record.HookCreateParticle, 1, 4}, {record.HookCreateBlockingParticle, 1, 8},
		{record.HookStopParticle, 2, 8}, {record.HookStopParticle, 1, 4}, {record.HookCreateBlockingParticle, 1, 0},
		{record.HookCreateBlockingParticle, 1, 4}, {record.HookDestroyParticle, 1, 0},
		{record.HookCreateParticle, 0, 4}, {record.HookCreateBlockingParticle, 0, 12}, {record.HookDestroyParticle, 0, 16},
	} {
		a.RunHooks([]*cache.Hook{{HookType: uint32(c.kind), ID: fire, EmitterID: c.name}})
		s.run(1)
		s.wantSparks(c.want, "after "+c.kind.String())
	}
	a.Remove()
	s.wantSparks(0, "without the actor")
}

func TestHooksChangeHowAnActorLooks(t *testing.T) {
	set := newTestWorld(t)
	script := set.script(
		after(0, hook{HookType: record.HookTransparent, Start: 0.5, End: 1, Time: 2}),
		after(0, hook{HookType: record.HookLuminous, Start: 1, End: 0.25}),
		after(0, hook{HookType: record.HookDiffusePart, PartIndex: 1, Start: 1, Time: 4}),
		after(0, hook{HookType: record.HookTextureVelocity, UVSpeed: mgl32.Vec2{1.25, -0.25}}),
		after(0, hook{HookType: record.HookReplaceObject, PartIndex: 1, ID: spark}),
		after(0, hook{HookType: record.HookScale, End: 4, Time: 2}),
		after(0, hook{HookType: record.HookSetOmega, Axis: vec{0, 0, 3}}),
		after(0, hook{HookType: record.HookEthereal, On: true}),
		after(0, hook{HookType: record.HookSetLight}),
		after(1.5, hook{HookType: record.HookTransparentPart, Start: 1}),
		after(1.5, hook{HookType: record.HookLuminousPart, End: 1, Time: 1}),
		after(1.5, hook{HookType: record.HookDiffuse, End: 0.5}),
		after(1.5, hook{HookType: record.HookTextureVelocityPart}),
		after(1.5, hook{HookType: record.HookLuminousPart, PartIndex: wholeObject}),
		after(3, hook{HookType: record.HookNoDraw, On: true}),
	)
	s := newFixture(t, set.bake(), 1)
	a := s.actor(at(0, 0, 0), script)
	a.SetScale(2)
	switch {
	case a.PartState(0) != (PartState{}):
		t.Errorf("part 0 starts as %+v", a.PartState(0))
	case a.PartState(-1) != (PartState{}):
		t.Errorf("a part that does not exist is %+v", a.PartState(-1))
	case !a.Lights().Or(true):
		t.Error("the lights start off")
	case a.Ethereal().Or(false):
		t.Error("the actor starts ethereal")
	}
	want := func(scale float32, looks ...PartState) {
		t.Helper()
		s.run(1)
		a.SetScale(2)
		if a.Scale() != scale || a.PartState(0) != looks[0] || a.PartState(1) != looks[1] {
			t.Errorf("at %v s the scale is %v and the parts are\n%+v\n%+v", s.now, a.Scale(), a.PartState(0), a.PartState(1))
		}
	}
	dim, half, scroll := Override{0.25, true}, Override{0.5, true}, mgl32.Vec2{0.25, 0.75}
	want(3, PartState{MaterialOverride: MaterialOverride{0.75, dim, Override{}, scroll}}, PartState{MaterialOverride: MaterialOverride{0.75, dim, Override{0.75, true}, scroll}, Mesh: spark})
	gone := PartState{MaterialOverride: MaterialOverride{1, dim, half, mgl32.Vec2{0.5, 0.5}}, Mesh: spark, Hidden: true}
	want(4, PartState{MaterialOverride: MaterialOverride{Luminosity: half, Diffuse: half}}, gone)
	gone.Scroll = mgl32.Vec2{0.75, 0.25}
	want(4, PartState{MaterialOverride: MaterialOverride{Luminosity: Override{1, true}, Diffuse: half}, Hidden: true}, gone)
	if a.Spin() != (vec{0, 0, 3}) || !a.Ethereal().Or(false) || a.Lights().Or(true) {
		t.Errorf("spin %v, ethereal %v, lights %v", a.Spin(), a.Ethereal(), a.Lights())
	}
}

func TestHooksPlaySounds(t *testing.T) {
	s := newFixture(t, newTestWorld(t).bake(), 1)
	a := s.actor(at(1, 2, 3), 0)
	footstep := &cache.Hook{HookType: 2, SoundType: 9}
	a.RunHooks([]*cache.Hook{footstep, {HookType: 3}, {HookType: 4}, {HookType: 99}})
	a.SetSoundTable(0x20000001)
	a.RunHooks([]*cache.Hook{footstep, {HookType: 1, ID: 5}, {HookType: 21, ID: 6, Probability: 1, Priority: 0.25, Volume: 0.75}})
	where := space.Position{Cell: home.Cell(1), Frame: at(1, 2, 3)}
	want := []sound{{id: 0x20000001, soundType: 9, at: where}, {id: 5, at: where, volume: 1, priority: 0.5}, {id: 6, at: where, volume: 0.75, priority: 0.25}}
	if !slices.Equal(s.heard, want) {
		t.Errorf("heard %+v", s.heard)
	}
	a.RunHooks(slices.Repeat([]*cache.Hook{{HookType: 21, ID: 7, Probability: 0.2}}, 1000))
	if n := len(s.times(7)); n < 160 || n > 240 {
		t.Errorf("a chance of a fifth came up %d times in 1000", n)
	}
}

func TestBadNumbersCostOnlyTheirOwnEffect(t *testing.T) {
	type emitter = record.ParticleEmitter
	set, nan := newTestWorld(t), float32(math.NaN())
	steps := []record.ScriptStep{
		after(math.NaN(), chime(1)), after(math.Inf(1), chime(1)), after(-5, create(set.emitter(flame))), after(0, create(0x3200FFFF)),
		after(0, hook{HookType: record.HookScale, End: nan}), after(0, hook{HookType: record.HookTransparent, End: 1, Time: nan}), after(0, call(0, nan)),
	}
	for _, spoil := range []func(*emitter){
		func(e *emitter) { e.A[0] = nan }, func(e *emitter) { e.MaxOffset = math.MaxFloat32 }, func(e *emitter) { e.Lifespan = math.NaN() },
		func(e *emitter) { e.MaxParticles = -1 }, func(e *emitter) { e.Lifespan = -1 }, func(e *emitter) { e.HwGfxObjID = 0 },
		func(e *emitter) { e.Lifespan = 1e-300 }, func(e *emitter) { e.Birthrate, e.InitialParticles = math.Inf(1), -1 },
	} {
		steps = append(steps, after(0, create(set.emitter(func(e *emitter) { flame(e); spoil(e) }))))
	}
	script := set.script(steps...)
	s := newFixture(t, set.bake(), 1)
	a := s.actor(at(0, 0, 0), script)
	a.SetPosition(space.Position{Cell: home.Cell(1), Frame: at(nan, 0, 0)})
	for _, seconds := range []float64{math.NaN(), -1, math.Inf(1), 1} {
		s.step(seconds)
	}
	switch item := s.wantSparks(8, "from the one sound emitter")[0]; {
	case a.Scale() != 1:
		t.Errorf("the scale is %v, want 1", a.Scale())
	case a.PartState(0) != (PartState{}):
		t.Errorf("part 0 is %+v, want it unchanged", a.PartState(0))
	case len(s.heard) > 0:
		t.Errorf("heard %v, want nothing", s.heard)
	case item.Frame.Origin != (vec{}):
		t.Errorf("the particle is at %v, want the origin", item.Frame.Origin)
	}
}
