//go:build cgo && linux

package render

import (
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/codec/pixels"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
)

// pane is a square that gives its own light.
func (s *fixture) pane(c pixels.Color, flags cache.SurfaceFlags, opacity float32) *model {
	m, blend := newMesh(square(), nil), (&cache.Surface{Flags: flags}).Blend()
	mdl := &model{baseMesh: m, bounds: m.bounds, lods: []lod{{mesh: m, maxDistance: 100, primitives: []primitive{
		{submesh: m.submeshes[0], texture: solidTexture(c | 0xFF000000), blend: blend, luminosity: 1, opacity: opacity},
	}}}}
	s.assets.upload(mdl)
	return mdl
}

// through returns the colour seen through panes that stand so many metres from the eye, in the order given.
func (s *fixture) through(panes []*model, metres ...float32) color.NRGBA {
	scene := s.portrait(9, 9)
	scene.Entities, scene.View = nil, camera.View{Eye: mgl32.Vec3{96, 96, 90}, Forward: mgl32.Vec3{0, 1, 0}}
	for _, village := range s.outdoors.Resident {
		village.instances, village.bounds = nil, sphere{scene.View.Eye, 100}
		for i, mdl := range panes {
			village.instances = append(village.instances, newInstance(mdl, transformOf(space.Frame{Origin: mgl32.Vec3{96, 96 + metres[i], 90}}, unitScale().Mul(9)), scene.View.Eye))
		}
	}
	return s.capture(scene).NRGBAAt(4, 4)
}

func TestTranslucentSurfacesAreBlendedFarToNear(t *testing.T) {
	s := newFixture(t, worldtest.Village(t))
	s.SetDistances(Distances{1, 0})
	black, red, blue := s.pane(0, cache.SurfaceImage, 1), s.pane(0xFF0000, cache.SurfaceAlpha, 0.5), s.pane(0x0000FF, cache.SurfaceAlpha, 0.5)
	green := s.pane(0x00FF00, cache.SurfaceAlpha|cache.SurfaceAdditive, 0.5)
	for _, c := range []struct {
		metres []float32 // of black, red, blue and green
		want   color.NRGBA
	}{
		{[]float32{9, 2, 3, 1}, color.NRGBA{128, 128, 64, 255}},
		{[]float32{9, 3, 2, 4}, color.NRGBA{64, 32, 128, 255}},
		{[]float32{2.5, 3, 2, 4}, color.NRGBA{0, 0, 128, 255}},
	} {
		got := s.through([]*model{black, red, blue, green}, c.metres...)
		if math.Hypot(math.Hypot(float64(got.R)-float64(c.want.R), float64(got.G)-float64(c.want.G)), float64(got.B)-float64(c.want.B)) > 3 {
			t.Errorf("at %v m the panes make %v, not %v", c.metres, got, c.want)
		}
	}
}

func TestMingledParticlesTakeFewCallsAndKeepTheirRoughOrder(t *testing.T) {
	s := newFixture(t, worldtest.Village(t))
	models, q := []*model{s.pane(0, cache.SurfaceAlpha, 0.5), s.builder.builtins.snowFlake}, newQueue()
	q.begin(mgl32.Vec3{}, false, len(s.assets.texturePool.arrays))
	const count = 2000
	for i := range count {
		q.add(zoneOutside, models[i%2], new(transformOf(space.Frame{Origin: mgl32.Vec3{0, float32(i), 0}}, unitScale())), new(drawParams))
	}
	q.finish()
	if calls := len(q.calls[zoneOutside][phaseBlended]); calls > maxBlendedCalls || len(q.entries) != count {
		t.Errorf("%d calls draw %d entries", calls, len(q.entries))
	}
	for i, run := range q.entries {
		e := q.runs[run]
		if exact.Abs(float32(count-1-i)-float32(e.instance)) > count/40 {
			t.Fatalf("the particle at %d m is drawn as number %d", e.instance, i)
		}
	}
}

func TestDegradesAndEditorMarkers(t *testing.T) {
	const near, far, plain, marker space.ID = 0x01000001, 0x01000002, 0x0100F000, 0x0100F001
	dats := worldtest.Village(t)
	for id, ladder := range map[space.ID][]record.Degrade{
		plain:  {{ID: near, DegradeMode: 1, IdealDist: 10, MaxDist: 20}, {ID: far, DegradeMode: 5, IdealDist: 100, MaxDist: 200}, {}},
		marker: {{ID: near, DegradeMode: 1}, {}},
	} {
		mesh := worldtest.Get[*record.GfxObj](t, dats, dat.Portal, near)
		mesh.ID, mesh.Flags, mesh.DIDDegrade = id, mesh.Flags|record.GfxObjHasDegrade, id+0x10000000
		dats.Put(t, dat.Portal, mesh)
		dats.Put(t, dat.Portal, &record.GfxObjDegradeInfo{Header: record.Header{ID: mesh.DIDDegrade}, Degrades: ladder})
	}
	s := newFixture(t, dats)
	take := func(id space.ID) *model {
		mdl, err := s.assets.acquire(modelKey{meshKey: meshKey{id: id}}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return mdl
	}
	mdl := take(plain)
	for metres, want := range map[float32]*mesh{0: take(near).baseMesh, 69.9: take(near).baseMesh, 70.1: take(far).baseMesh, 249.9: take(far).baseMesh} {
		if mdl.lodAt(metres).mesh != want {
			t.Errorf("the wrong mesh is drawn at %v m", metres)
		}
	}
	switch {
	case len(mdl.lodAt(250.1).primitives) > 0:
		t.Error("the mesh is drawn beyond 250 m")
	case mdl.drawDistance() != 250:
		t.Errorf("the draw distance is %v m, want 250", mdl.drawDistance())
	case len(take(marker).lods) > 0:
		t.Errorf("the marker has %v levels, want none", len(take(marker).lods))
	}
}

func TestABillboardInADoorwayIsTurnedAlikeInBothZones(t *testing.T) {
	offCentre := &mesh{sortCentre: mgl32.Vec3{1, 0, 0}}
	mdl := &model{lods: []lod{{mesh: offCentre, primitives: []primitive{{}}, billboard: billboardFull}}}
	b := frameBuilder{queue: newQueue()}
	b.queue.begin(mgl32.Vec3{}, false, 1)
	b.addTo(^zoneSet(0), mdl, new(transformOf(space.Frame{Origin: mgl32.Vec3{2, 1, 0}}, unitScale())), new(drawParams))
	if first, second := b.queue.instances[0].transform, b.queue.instances[1].transform; first != second {
		t.Errorf("it is turned to %v, and then to %v", first, second)
	}
}

func TestBillboardsTurnToTheEyeAndKeepTheirScale(t *testing.T) {
	for f, want := range map[billboardMode][3]mgl32.Vec3{ // for the line (0, 3, 4), or (3, 0, 4) about Y and (3, 4, 0) about Z
		billboardFull: {{1, 0, 0}, {0, 1.2, 1.6}, {0, -2.4, 1.8}}, billboardX: {{1, 0, 0}, {0, 1.6, -1.2}, {0, 1.8, 2.4}},
		4: {{0.6, 0, 0.8}, {0, 2, 0}, {-2.4, 0, 1.8}}, billboardZ: {{0.8, -0.6, 0}, {1.2, 1.6, 0}, {0, 0, 3}},
	} {
		got := transformOf(space.Frame{}, mgl32.Vec3{1, 2, 3})
		got.orientBillboard(f, vectorOf(new(map[billboardMode]mgl32.Vec3{2: {0, 3, 4}, 3: {7, 3, 4}, 4: {3, 7, 4}, 5: {3, 4, 7}}[f])))
		for axis := range want {
			if got.column(axis).array().Sub(want[axis]).Len() > 1e-5 {
				t.Errorf("mode %d turns axis %d to %v, not %v", f, axis, got.column(axis).array(), want[axis])
			}
		}
	}
}

func TestAnArenaKeepsWhatItHoldsAsItGrowsAndJoinsItsGaps(t *testing.T) {
	newFixture(t, worldtest.Village(t))
	a, random, held := newArena[uint32](newStaging(), gl.R32UI, 4, 1<<16), rand.New(rand.NewPCG(1, 2)), []cache.Span{}
	for range 500 {
		if i := random.IntN(len(held) + 20); i < len(held) {
			a.free(held[i])
			held = slices.Delete(held, i, i+1)
		} else {
			count := 1 + random.IntN(9)
			held = append(held, a.alloc(slices.Repeat([]uint32{uint32(count)}, count)))
		}
	}
	content := make([]uint32, a.size)
	gl.BindBuffer(gl.TEXTURE_BUFFER, a.buffer)
	gl.GetBufferSubData(gl.TEXTURE_BUFFER, 0, 4*len(content), gl.Ptr(content))
	for _, s := range held {
		if got := cache.In(content, s); slices.Min(got) != s.Count || slices.Max(got) != s.Count {
			t.Errorf("%v holds %v", s, got)
		}
		a.free(s)
	}
	if !slices.Equal(a.freeSpans, []cache.Span{{Count: a.size}}) || a.size > 512 {
		t.Errorf("an empty arena of %d has the gaps %v", a.size, a.freeSpans)
	}
}

func TestAJourneyLeavesNothingOnTheGPU(t *testing.T) {
	s := newFixture(t, worldtest.Demo(t))
	held := func(loc string) [2]int {
		s.sceneAt(view{loc: loc})
		return [...]int{s.MemoryStats().Textures, int(s.assets.geometry.used())}
	}
	const dungeon = "0x99A40100 [150 40 -12]" + east
	before, village := held(dungeon), held("0xA9B40104 [79.5 108 45.08]"+north)
	if after := held(dungeon); after != before || village[0] <= before[0] {
		t.Errorf("the GPU held %v, then %v in the village, and then %v", before, village, after)
	}
}

func TestTheDriverOffersAnisotropicFiltering(t *testing.T) {
	newFixture(t, worldtest.Village(t))
	if upperLimit := maxAnisotropy(); upperLimit < 2 || upperLimit > 16 || InSoftware() != (anisotropy() == 1) {
		t.Errorf("%s allows %v and gets %v", Driver(), upperLimit, anisotropy())
	}
}
