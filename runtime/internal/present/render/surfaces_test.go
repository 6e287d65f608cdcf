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
func (s *stage) pane(c pixels.Color, flags cache.SurfaceFlags, opacity float32) *kit {
	m, blend := newMesh(square(), nil), (&cache.Surface{Flags: flags}).Blend()
	k := &kit{own: m, bounds: m.bounds, levels: []level{{mesh: m, until: 100, batches: []batch{
		{patch: m.patches[0], picture: plainPicture(c | 0xFF000000), blend: blend, luminosity: 1, opacity: opacity},
	}}}}
	s.assets.upload(k)
	return k
}

// through returns the colour seen through panes that stand so many metres from the eye, in the order given.
func (s *stage) through(panes []*kit, metres ...float32) color.NRGBA {
	scene := s.portrait(9, 9)
	scene.Entities, scene.View = nil, camera.View{Eye: mgl32.Vec3{96, 96, 90}, Forward: mgl32.Vec3{0, 1, 0}}
	for _, village := range s.outdoors.Resident {
		village.instances, village.bounds = nil, sphere{scene.View.Eye, 100}
		for i, k := range panes {
			village.instances = append(village.instances, newInstance(k, transformOf(space.Frame{Origin: mgl32.Vec3{96, 96 + metres[i], 90}}, unscaled().Mul(9)), scene.View.Eye))
		}
	}
	return s.capture(scene).NRGBAAt(4, 4)
}

func TestTranslucentSurfacesAreBlendedFarToNear(t *testing.T) {
	s := newStage(t, worldtest.Village(t))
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
		got := s.through([]*kit{black, red, blue, green}, c.metres...)
		if math.Hypot(math.Hypot(float64(got.R)-float64(c.want.R), float64(got.G)-float64(c.want.G)), float64(got.B)-float64(c.want.B)) > 3 {
			t.Errorf("at %v m the panes make %v, not %v", c.metres, got, c.want)
		}
	}
}

func TestMingledParticlesTakeFewCallsAndKeepTheirRoughOrder(t *testing.T) {
	s := newStage(t, worldtest.Village(t))
	kits, q := []*kit{s.pane(0, cache.SurfaceAlpha, 0.5), s.composer.builtins.snowFlake}, newQueue()
	q.begin(mgl32.Vec3{}, false, len(s.assets.album.pages))
	const count = 2000
	for i := range count {
		q.add(zoneOutside, kits[i%2], transformOf(space.Frame{Origin: mgl32.Vec3{0, float32(i), 0}}, unscaled()), new(look))
	}
	q.finish()
	if calls := len(q.calls[zoneOutside][phaseBlended]); calls > maxBlendedCalls || len(q.entries) != count {
		t.Errorf("%d calls draw %d entries", calls, len(q.entries))
	}
	for i, e := range q.entries {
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
	s := newStage(t, dats)
	take := func(id space.ID) *kit {
		k, err := s.assets.take(kitKey{meshKey: meshKey{id: id}}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return k
	}
	k := take(plain)
	for metres, want := range map[float32]*mesh{0: take(near).own, 69.9: take(near).own, 70.1: take(far).own, 249.9: take(far).own} {
		if k.levelAt(metres).mesh != want {
			t.Errorf("the wrong mesh is drawn at %v m", metres)
		}
	}
	if len(k.levelAt(250.1).batches) > 0 || k.vanishes() != 250 || len(take(marker).levels) > 0 {
		t.Errorf("the mesh vanishes at %v m, and the marker has %d levels", k.vanishes(), len(take(marker).levels))
	}
}

func TestBillboardsTurnToTheEyeAndKeepTheirScale(t *testing.T) {
	for f, want := range map[facing][3]mgl32.Vec3{ // for the line (0, 3, 4), or (3, 0, 4) about Y and (3, 4, 0) about Z
		facesEye: {{1, 0, 0}, {0, 1.2, 1.6}, {0, -2.4, 1.8}}, facesAboutX: {{1, 0, 0}, {0, 1.6, -1.2}, {0, 1.8, 2.4}},
		4: {{0.6, 0, 0.8}, {0, 2, 0}, {-2.4, 0, 1.8}}, facesUpright: {{0.8, -0.6, 0}, {1.2, 1.6, 0}, {0, 0, 3}},
	} {
		got := transformOf(space.Frame{}, mgl32.Vec3{1, 2, 3})
		got.face(f, map[facing]mgl32.Vec3{2: {0, 3, 4}, 3: {7, 3, 4}, 4: {3, 7, 4}, 5: {3, 4, 7}}[f])
		for axis := range want {
			if got.axis(axis).Sub(want[axis]).Len() > 1e-5 {
				t.Errorf("mode %d turns axis %d to %v, not %v", f, axis, got.axis(axis), want[axis])
			}
		}
	}
}

func TestAnArenaKeepsWhatItHoldsAsItGrowsAndJoinsItsGaps(t *testing.T) {
	newStage(t, worldtest.Village(t))
	a, random, held := newArena[uint32](newStaging(), gl.R32UI, 4, 1<<16), rand.New(rand.NewPCG(1, 2)), []cache.Span{}
	for range 500 {
		if i := random.IntN(len(held) + 20); i < len(held) {
			a.free(held[i])
			held = slices.Delete(held, i, i+1)
		} else {
			count := 1 + random.IntN(9)
			held = append(held, a.put(slices.Repeat([]uint32{uint32(count)}, count)))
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
	if !slices.Equal(a.gaps, []cache.Span{{Count: a.size}}) || a.size > 512 {
		t.Errorf("an empty arena of %d has the gaps %v", a.size, a.gaps)
	}
}

func TestAJourneyLeavesNothingOnTheGPU(t *testing.T) {
	s := newStage(t, worldtest.Demo(t))
	held := func(loc string) [2]int {
		s.visit(view{loc: loc})
		return [...]int{s.MemoryStats().Textures, int(s.assets.geometry.used())}
	}
	const dungeon = "0x99A40100 [150 40 -12]" + east
	before, village := held(dungeon), held("0xA9B40104 [79.5 108 45.08]"+north)
	if after := held(dungeon); after != before || village[0] <= before[0] {
		t.Errorf("the GPU held %v, then %v in the village, and then %v", before, village, after)
	}
}

func TestTheDriverOffersAnisotropicFiltering(t *testing.T) {
	newStage(t, worldtest.Village(t))
	if most := maxAnisotropy(); most < 2 || most > 16 || InSoftware() != (anisotropy() == 1) {
		t.Errorf("%s allows %v and gets %v", Driver(), most, anisotropy())
	}
}
