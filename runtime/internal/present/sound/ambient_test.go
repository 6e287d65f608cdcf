package sound

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

// patchwork has a group for each sound, and cells of that group at the given vertices of the village's landblock and
// those around. All other cells have none.
func patchwork(from mgl32.Vec3, sounds []ambientSound, cells map[[2]int]int) *ambience {
	stored := &cache.Ambience{ByTerrain: [][]int32{{-1}}, Groups: make([]cache.AmbientGroup, len(sounds))}
	for i, s := range sounds {
		stored.ByTerrain = append(stored.ByTerrain, []int32{int32(i)})
		g := &stored.Groups[i]
		g.STBID, g.AmbientSounds = s.table, append(g.AmbientSounds, struct {
			SType                                uint32
			Volume, BaseChance, MinRate, MaxRate float32
		}{s.soundType, s.volume, s.chance, s.minRate, s.maxRate})
	}
	around := &surroundings{centre: village}
	for i := range around.grounds {
		block, _ := space.LandblockAt(village.X()+i/3-1, village.Y()+i%3-1)
		around.grounds[i] = &space.Ground{Landblock: block}
	}
	for at, group := range cells {
		x, y := at[0]+8, at[1]+8
		around.grounds[x/8*3+y/8].Samples[x%8*9+y%8] = space.NewSample(1+group, 0, 0)
	}
	a := newAmbience(stored)
	a.computeShares(around, from)
	return a
}

func cuesOver(a *ambience, seconds, dt float64) (cues []cue) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range int(seconds / dt) {
		cues = a.step(cues, dt, rng)
	}
	return cues
}

func TestContinuousSoundsPlayAtTheirShare(t *testing.T) {
	continuous := func(table space.ID) ambientSound {
		return ambientSound{table: table, volume: 0.5, minRate: 2, maxRate: 9}
	}
	// The last group repeats the first. Weights: 1 at 0 m, 400/24², 400/48² across the border, 400/120², none at 144 m.
	a := patchwork(mgl32.Vec3{0, 0, 500}, []ambientSound{continuous(1), continuous(2), continuous(3), continuous(1)},
		map[[2]int]int{{0, 0}: 0, {0, 1}: 3, {-2, 0}: 1, {3, -4}: 2, {6, 0}: 1})
	const total = 1 + 400.0/576 + 400.0/2304 + 400.0/14400
	want := map[space.ID]float64{1: 0.5 * (1 + 400.0/576) / total, 2: 0.5 * 400 / 2304 / total}
	for _, dt := range []float64{0.01, 0.3} {
		cues := cuesOver(a, 99, dt)
		a.restart()
		if len(cues) != 2*50 {
			t.Errorf("99 s in steps of %v have %d cues", dt, len(cues))
		}
		for _, c := range cues {
			if !near(float64(c.volume), want[c.table], 1e-6) || c.offset != (mgl32.Vec3{}) {
				t.Fatalf("a continuous sound is %+v, not at %v", c, want[c.table])
			}
		}
	}
}

func TestOccasionalSoundsComeFromTheirCells(t *testing.T) {
	bird := ambientSound{table: 1, volume: 0.7, chance: 0.8, minRate: 1, maxRate: 3}
	for cell, bearing := range map[[2]int]float64{
		{1, 3}: 0, {1, 2}: 45, {3, 1}: 90, {2, -2}: 135, {-1, -3}: 180, {-2, -1}: 225, {-3, -1}: 270, {-2, 3}: 315,
	} {
		a := patchwork(mgl32.Vec3{}, []ambientSound{bird, {table: 2}}, map[[2]int]int{cell: 0, {-cell[0], -cell[1]}: 1})
		cues, distance, mean := cuesOver(a, 4000, 0.25), 24*math.Hypot(float64(cell[0]), float64(cell[1])), 0.0
		for _, c := range cues {
			off := math.Remainder(math.Atan2(float64(c.offset[0]), float64(c.offset[1]))*180/math.Pi-bearing, 360)
			switch {
			case math.Abs(off) > 11.251:
				t.Fatalf("cell %v is heard %v degrees off", cell, off)
			case !near(float64(c.offset.Len()), distance, 10.001):
				t.Fatalf("cell %v is heard from %v m, want about %v", cell, c.offset.Len(), distance)
			case c.volume != 0.7:
				t.Fatalf("cell %v has a volume of %v, want 0.7", cell, c.volume)
			}
			mean += float64(c.offset.Len()) / float64(len(cues))
		}
		if !near(float64(len(cues)), 2000*0.8*0.5, 70) || !near(mean, distance-10+20.0/3, 0.7) {
			t.Errorf("cell %v at %.1f m gives %d sounds at %.1f m", cell, distance, len(cues), mean)
		}
	}
	quarters := map[[2]bool]bool{}
	for _, c := range cuesOver(patchwork(mgl32.Vec3{9, 9, 0}, []ambientSound{bird}, map[[2]int]int{{0, 0}: 0}), 200, 1) {
		quarters[[2]bool{c.offset[0] > 0, c.offset[1] > 0}] = true
		if !near(float64(c.offset.Len()), 7, 3.001) {
			t.Fatalf("the listener's own cell gives %+v", c)
		}
	}
	if len(quarters) != 4 {
		t.Errorf("the listener's own cell is heard from %v", quarters)
	}
}

func TestOddRatesDoNotFlood(t *testing.T) {
	for _, rate := range []float64{0, -5, math.NaN(), math.Inf(1)} {
		a := patchwork(mgl32.Vec3{}, []ambientSound{{table: 1, volume: 1, minRate: float32(rate)}}, map[[2]int]int{{0, 0}: 0})
		if n := len(cuesOver(a, 1, 0.001)); n < 1 || n > 11 {
			t.Errorf("a rate of %v plays %d times in a second", rate, n)
		}
	}
}

// demoShares works each table's share out from global vertices, without landblocks around a centre.
func demoShares(t *testing.T, w *world.World, at space.Position) map[space.ID]float64 {
	t.Helper()
	stored, err := cache.Get[cache.Ambience](w.Cache, cache.RegionID)
	if err != nil {
		t.Fatal(err)
	}
	block := at.Cell.Landblock()
	x, y := float64(192*block.X())+float64(at.Origin[0]), float64(192*block.Y())+float64(at.Origin[1])
	shares, total := map[space.ID]float64{}, 0.0
	for gx := int(x/24) - 6; gx <= int(x/24)+6; gx++ {
		for gy := int(y/24) - 6; gy <= int(y/24)+6; gy++ {
			d := math.Hypot(float64(24*gx)-x, float64(24*gy)-y)
			ground, err := w.Ground(space.Landblock(gx/8<<8 | gy/8))
			if d > 120 || err != nil {
				continue
			}
			if s := ground.Samples[gx%8*9+gy%8]; stored.ByTerrain[s.Type()][s.Scene()] >= 0 {
				shares[stored.Groups[stored.ByTerrain[s.Type()][s.Scene()]].STBID] += min(1, 400/(d*d))
				total += min(1, 400/(d*d))
			}
		}
	}
	for table := range shares {
		shares[table] /= total
	}
	return shares
}

func demoAmbience(t *testing.T, w *world.World) {
	mixed := 0
	recorded(t, w, 1, func(p *System) {
		for i := range 20 {
			at := place(float32(29*i-280), float32(23*i-230), 0)
			step(t, p, Listener{Position: at, Outdoors: true}, 0)
			want := demoShares(t, w, at)
			for _, s := range p.ambience.sources {
				if !near(float64(s.share), want[s.table], 1e-4) {
					t.Errorf("at %v table %v has a share of %v, not %v", at, s.table, s.share, want[s.table])
				}
			}
			if len(want) > 1 {
				mixed++
			}
		}
	})
	if mixed == 0 {
		t.Error("no place has two kinds of terrain")
	}

	stand := func(p *System, openAir bool) {
		for range 100 {
			step(t, p, Listener{Position: place(213, 161, 0), Outdoors: openAir}, 0.1) // by windy ground
		}
	}
	full := recorded(t, w, 1, func(p *System) { stand(p, true); stand(p, false) })
	if full[:10*Rate].rms(0) < 100 || !full[15*Rate:].silent() {
		t.Errorf("the level is %.0f in the open air and %.0f out of it", full[:10*Rate].rms(0), full[15*Rate:].rms(0))
	}
	half := recorded(t, w, 1, func(p *System) { p.SetVolumes(Volumes{Master: 1, Ambient: 0.5}); stand(p, true) })
	if ratio := half.rms(0) / full[:10*Rate].rms(0); !near(ratio, 0.5, 0.01) {
		t.Errorf("half the ambient volume gives %v of the level", ratio)
	}
}
