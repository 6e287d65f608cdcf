package sound

import (
	"io"
	"math"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/testkit/memtest"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

// The tests share one bake.
func TestSystem(t *testing.T) {
	w := testWorld(t)
	for name, test := range map[string]func(*testing.T, *world.World){
		"level and pan": levelAndPan, "volumes": volumes, "table": tableSound, "bad sounds": badSounds, "teleport": teleport,
		"background": loadsInTheBackground, "eviction": eviction, "allocation": allocatesNothing,
		"length": recordingLastsAsLongAsPlay, "crash": recordingIsAlwaysWhole, "unwritable": recordingSaysWhyItFails,
		"repeatable": recordingRepeatsBesideADevice, "ambient": demoAmbience,
	} {
		t.Run(name, func(t *testing.T) { test(t, w) })
	}
}

func sheltered() Listener { return Listener{Position: place(0, 0, 0)} }

func decibels(sample int16) float64 { return math.Round(20 * math.Log10(float64(sample)/loud)) }

// The levels by distance and the pans are OpenAC's test values.
func levelAndPan(t *testing.T, w *world.World) {
	silent := math.Inf(-1)
	for _, c := range []struct {
		at          space.Position
		heading     float64
		volume      float32
		left, right float64
	}{
		{place(0, 0, 0), 0, 1, 0, 0}, {place(0, 5, 0), 0, 1, 0, 0}, {place(0, 10, 0), 0, 1, -12, -12},
		{place(0, -20, 0), 0, 1, -24, -24}, {place(0, 30, 0), 0, 1, -31, -31}, {place(0, 94, 0), 0, 1, -50, -50},
		{place(0, 95, 0), 0, 1, silent, silent}, {place(0, 200, 0), 0, 10, -44, -44}, {place(0, 1, 0), 0, 10, 0, 0},
		{place(0, 1, 0), 0, 0.5, -6, -6}, {place(0, 0, 10), 70, 1, -12, -12},
		{place(10, 0, 0), 0, 1, -27, -12}, {place(-10, 0, 0), 0, 1, -12, -27}, {place(4.9, 0, 0), 0, 1, 0, 0},
		{place(10, 0, 0), 90, 1, -12, -12}, {place(10, 0, 0), 180, 1, -12, -27}, {place(0, 10, 0), 360 - 64.158, 1, -25, -12},
	} {
		got := recorded(t, w, 1, func(p *System) {
			p.Play(steadyID, c.at, c.volume, 0)
			step(t, p, Listener{Position: place(0, 0, 0), Heading: c.heading}, 0.01)
		})[100]
		if decibels(got[0]) != c.left || decibels(got[1]) != c.right {
			t.Errorf("%+v is heard at %v and %v dB", c, decibels(got[0]), decibels(got[1]))
		}
	}
}

func volumes(t *testing.T, w *world.World) {
	nan := float32(math.NaN())
	for v, want := range map[Volumes]int16{{1, 1, 0}: loud, {0.5, 0.5, 1}: loud / 4, {0, 1, 1}: 0, {7, 7, 7}: loud, {-1, -1, 1}: 0, {nan, 1, 1}: 0} {
		got := recorded(t, w, 1, func(p *System) {
			p.SetVolumes(v)
			p.Play(steadyID, place(0, 0, 0), 1, 0)
			step(t, p, sheltered(), 0.01)
		})[0][0]
		if got != want {
			t.Errorf("%v gives %d, not %d", v, got, want)
		}
	}
}

func tableSound(t *testing.T, w *world.World) {
	got := recorded(t, w, 1, func(p *System) {
		p.PlayFromTable(tableID, 1, place(0, 10, 0))
		step(t, p, sheltered(), 0.01)
	})[100][0]
	if decibels(got) != -32 {
		t.Errorf("a tenth of the volume at 10 m is %v dB", decibels(got))
	}
}

func TestTheLastOfSeveralChoicesNeverPlays(t *testing.T) {
	table := &cache.SoundTable{Sounds: []cache.Pair[uint32, []cache.SoundChoice]{
		{Key: 3}, {Key: 7, Value: []cache.SoundChoice{{ID: 1, Probability: 1}, {ID: 2, Probability: 0.2}, {ID: 3, Probability: 1}}},
	}}
	rng, counts := rand.New(rand.NewPCG(1, 1)), map[space.ID]float64{}
	for range 10000 {
		counts[pick(table, 7, rng).ID]++
	}
	if !near(counts[1], 5000, 200) || !near(counts[2], 1000, 120) || counts[3] != 0 {
		t.Errorf("the picks are %v", counts)
	}
	switch {
	case pick(table, 3, rng).ID != 0:
		t.Error("sound type 3 has a sound")
	case pick(table, 4, rng).ID != 0:
		t.Error("sound type 4 has a sound")
	}
}

func badSounds(t *testing.T, w *world.World) {
	var warnings []string
	nan, here := float32(math.NaN()), place(0, 0, 0)
	lost := here
	lost.Origin[0] = nan
	h := recorded(t, w, 1, func(p *System) {
		p.Warn = func(err error) { warnings = append(warnings, err.Error()) }
		for _, dt := range []float64{0.01, -1, math.NaN(), 0.01} {
			for _, id := range []space.ID{0, brokenID, missingID, tableID} {
				p.Play(id, here, 1, 0)
				p.PlayFromTable(id, 99, here)
			}
			p.Play(steadyID, lost, 1, 0)
			p.Play(steadyID, here, nan, 0)
			p.Play(steadyID, here, -1, 0)
			step(t, p, sheltered(), dt)
		}
		step(t, p, Listener{Position: lost, Outdoors: true}, 0.01)
		p.Play(steadyID, here, 1, nan)
		step(t, p, Listener{Position: here, Heading: math.NaN()}, 0.01)
	})
	if len(h) != 4*441 || !h[:3*441].silent() || h[3*441] != [2]int16{loud, loud} {
		t.Errorf("%d frames, of which the last is %v", len(h), h[len(h)-1])
	}
	if len(warnings) != 1 || !strings.Contains(warnings[0], brokenID.String()) {
		t.Errorf("the warnings are %q", warnings)
	}
}

func teleport(t *testing.T, w *world.World) {
	h := recorded(t, w, 1, func(p *System) {
		p.Play(steadyID, place(0, 0, 0), 1, 0)
		step(t, p, sheltered(), 0.1)
		step(t, p, Listener{Position: place(1000, 0, 0)}, 0.1)
	})
	if h[4409][0] != loud || !h[4410+fadeFrames:].silent() || h.biggestJump() > 100 {
		t.Errorf("the sound goes from %v to %v with a jump of %d", h[4409], h[len(h)-1], h.biggestJump())
	}
}

func loadsInTheBackground(t *testing.T, w *world.World) {
	p := newSystem(t, w, 1)
	for id := range space.ID(3 * queueSize) {
		p.Play(missingID+id, place(0, 0, 0), 1, 0)
	}
	p.PlayFromTable(tableID, 2, place(0, 0, 0))
	step(t, p, sheltered(), 0)
	if !listen(t, p.Mix(), 10).silent() {
		t.Fatal("Step waited for the sound")
	}
	for len(p.cues) > 0 {
		runtime.Gosched()
		step(t, p, sheltered(), 0)
	}
	if got := listen(t, p.Mix(), 1)[0][0]; got != loud {
		t.Errorf("once loaded it starts at %d", got)
	}
}

func eviction(t *testing.T, w *world.World) {
	h := recorded(t, w, 1, func(p *System) {
		p.bank.budget = 4 * minCost
		p.Play(steadyID, place(0, 0, 0), 1, 0)
		for id := range space.ID(50) {
			p.Play(missingID+id, place(0, 0, 0), 1, 0)
			p.Play(brokenID, place(0, 0, 0), 1, 0)
			step(t, p, sheltered(), 0.001)
		}
		switch kept := p.bank.assets; {
		case kept.Len() > 5:
			t.Errorf("the bank keeps %v, want at most 5", kept.Keys())
		case kept.Contains(assetKey{cache.KindSound, steadyID}):
			t.Error("the sound that was used first is kept")
		case !kept.Contains(assetKey{cache.KindSound, brokenID}):
			t.Error("the sound that is in use was evicted")
		}
		p.Play(steadyID, place(0, 0, 0), 1, 0)
		step(t, p, sheltered(), 0.001)
	})
	if before, after := h[len(h)-100][0], h[len(h)-1][0]; before != loud || after != 2*loud {
		t.Errorf("an evicted sound plays at %d, and at %d with a second", before, after)
	}
}

func allocatesNothing(t *testing.T, w *world.World) {
	p, out := newSystem(t, w, 1), make([]byte, Rate/10*FrameBytes)
	if err := p.Record(filepath.Join(t.TempDir(), "mix.wav")); err != nil {
		t.Fatal(err)
	}
	walk := func() {
		for i := range 600 {
			l := Listener{Position: place(float32(i%200)-100, 0, 0), Heading: float64(i), Outdoors: true}
			p.Play(blipID, l.Position, 1, 0)
			p.PlayFromTable(tableID, 1, l.Position)
			step(t, p, l, 0.1)
			_, _ = p.Mix().Read(out)
		}
	}
	memtest.NoAllocations(t, walk)
}

// withDevice reads the live mix from another goroutine meanwhile.
func withDevice(p *System, play func()) {
	var device sync.WaitGroup
	stop := make(chan struct{})
	device.Go(func() {
		for {
			select {
			case <-stop:
				return
			default:
				_, _ = io.CopyN(io.Discard, p.Mix(), 1024)
				runtime.Gosched()
			}
		}
	})
	defer device.Wait()
	defer close(stop)
	play()
}
