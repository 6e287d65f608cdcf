package movement

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/physics"
)

const home space.Landblock = 0x4040

// field is four landblocks whose ground is level, or rolls by so many metres.
func field(t *testing.T, relief float32) (*physics.World, *Controller) {
	t.Helper()
	w := new(physics.World)
	for block := range (space.Area{Min: home, Max: home + 0x101}).Landblocks() {
		var outdoors cache.Outdoors
		outdoors.Terrain.Landblock = block
		for i := range outdoors.Terrain.Heights {
			outdoors.Terrain.Heights[i] = relief * float32(i%2)
		}
		b, err := physics.NewLibrary(nil).Build(block, &outdoors, nil)
		if err != nil {
			t.Fatal(err)
		}
		w.Add(b)
	}
	body, err := physics.Place(w, physics.Human(), space.Position{Cell: home.Cell(1), Frame: space.Frame{Origin: mgl32.Vec3{170, 180, 0}}})
	if err != nil {
		t.Fatal(err)
	}
	return w, NewController(body, Abilities{RunSkill: 200, JumpSkill: 200})
}

// hold keeps keys down for a time, and returns what was drawn in each frame, in the frame of home.
func hold(t *testing.T, w *physics.World, ctl *Controller, in Intent, seconds, rate float64) (drawn []mgl32.Vec3) {
	t.Helper()
	for range int(math.Round(seconds * rate)) {
		if err := ctl.Advance(w, in, 1/rate); err != nil {
			t.Fatal(err)
		}
		at, _ := ctl.Interpolated()
		drawn = append(drawn, at.Origin.Add(space.Offset(home, at.Cell.Landblock())))
	}
	return drawn
}

func TestTheAccumulatorCarriesCutsAndDrops(t *testing.T) {
	var g accumulator
	for _, frame := range []struct {
		seconds float64
		steps   []float64
	}{
		{0.02, nil}, {0.02, []float64{0.04}}, {0.016666666, nil}, {0.016666666, []float64{1.0 / 30}},
		{0.42, []float64{0.2, 0.2}}, {0.03, []float64{0.05}}, {2.01, nil}, {0.03, nil}, {0.01, []float64{0.04}},
	} {
		var steps []float64
		g.add(frame.seconds)
		for dt, due := g.next(); due; dt, due = g.next() {
			steps = append(steps, dt)
		}
		if !slices.EqualFunc(steps, frame.steps, func(a, b float64) bool { return math.Abs(a-b) < 1e-6 }) {
			t.Errorf("a frame of %v s gave the steps %v, want %v", frame.seconds, steps, frame.steps)
		}
	}
}

func TestTheDrawnPositionMovesEvenlyAcrossABorder(t *testing.T) {
	for _, rate := range []float64{24, 60, 75, 144} {
		w, ctl := field(t, 0)
		drawn := hold(t, w, ctl, Intent{Forward: 1, Run: true}, 3, rate)
		for i := 7; i < len(drawn); i++ {
			if moved := drawn[i].Sub(drawn[i-1]); math.Abs(float64(moved[1])-9.5/rate) > 0.001 {
				t.Fatalf("frame %d at %v a second moved by %v", i, rate, moved)
			}
		}
		if ctl.Body().Cell.Landblock() != home+1 {
			t.Errorf("the run ended in %v", ctl.Body().Cell)
		}
	}
}

// The distances are those that docs/internals/physics.md states.
func TestFrameRatesEndTogether(t *testing.T) {
	type leg struct {
		in      Intent
		seconds float64
	}
	run := Intent{Forward: 1, Run: true}
	onFoot := []leg{{run, 2}, {Intent{Forward: 1, Turn: 1, Run: true}, 0.5}, {run, 3}, {Intent{Right: -1, Turn: -1}, 1}, {Intent{Forward: -1}, 1.5}, {Intent{}, 2}}
	jumping := slices.Concat([]leg{{Intent{Forward: 1, Run: true, Jump: true}, 1}}, onFoot)
	for within, route := range map[float32][]leg{0.05: onFoot, 0.5: jumping} {
		var ends []mgl32.Vec3
		for _, rate := range []float64{30, 60, 144} {
			w, ctl := field(t, 6)
			var drawn []mgl32.Vec3
			for _, l := range route {
				drawn = hold(t, w, ctl, l.in, l.seconds, rate)
			}
			ends = append(ends, drawn[len(drawn)-1])
		}
		for i, end := range ends {
			apart := end.Sub(ends[(i+1)%len(ends)]).Len()
			t.Logf("%.3f m apart", apart)
			if apart > within {
				t.Errorf("30, 60 and 144 frames a second ended at %v, more than %v m apart", ends, within)
			}
		}
	}
}

func TestTurningRates(t *testing.T) {
	for run, want := range map[bool]float64{false: 1.5, true: 2.25} {
		w, ctl := field(t, 0)
		hold(t, w, ctl, Intent{Turn: 1, Run: run}, 1, 60)
		if got := mgl64.DegToRad(ctl.Body().Heading()); math.Abs(got-want) > 0.001 {
			t.Errorf("running %v: a second's turn is %v radians, want %v", run, got, want)
		}
	}
}

func TestAJumpChargesWhileHeld(t *testing.T) {
	for _, c := range []struct{ seconds, burden, height float64 }{{0.05, 0, 0.35}, {0.5, 0, 1.505}, {1, 0, 3.01}, {3, 0, 3.01}, {1, 1.5, 1.505}, {1, 2, 0}} {
		w, ctl := field(t, 0)
		ctl.Abilities.Burden = c.burden
		hold(t, w, ctl, Intent{Jump: true}, c.seconds, 60)
		top := slices.MaxFunc(hold(t, w, ctl, Intent{}, 3, 60), func(a, b mgl32.Vec3) int { return cmp.Compare(a[2], b[2]) })
		if math.Abs(float64(top[2])-c.height) > 0.01 || ctl.Body().GroundState != physics.Grounded {
			t.Errorf("%+v: rose %v m and ended with stance %d", c, top[2], ctl.Body().GroundState)
		}
	}
}

func TestKeysAimAStandingJumpAndDoNothingInTheAir(t *testing.T) {
	w, ctl := field(t, 0)
	start := ctl.Body().Origin
	hold(t, w, ctl, Intent{Jump: true}, 0.5, 60)
	hold(t, w, ctl, Intent{Jump: true, Forward: 1}, 0.5, 60)
	if ctl.Body().Origin != start || ctl.JumpPower() < 0.999 {
		t.Errorf("charging moved the body to %v, with power %v", ctl.Body().Origin, ctl.JumpPower())
	}
	hold(t, w, ctl, Intent{Forward: 1}, 0.1, 60)
	hold(t, w, ctl, Intent{Right: 1, Jump: true}, 0.4, 60)
	hold(t, w, ctl, Intent{Right: 1}, 0.5, 60)
	if moved := ctl.Body().Origin.Sub(start); moved.Sub(mgl32.Vec3{0, 3.12, 7.681 - 4.9}).Len() > 0.01 {
		t.Errorf("a second into the jump the body has moved by %v", moved)
	}
}

func TestALongStallMovesNothingAndBadFramesAreErrors(t *testing.T) {
	w, ctl := field(t, 0)
	start := ctl.Body().Origin
	if err := ctl.Advance(w, Intent{Forward: 1}, 5); err != nil {
		t.Fatal(err)
	}
	if err := ctl.Advance(w, Intent{}, 0.1); err != nil {
		t.Fatal(err)
	}
	if ctl.Body().Origin != start {
		t.Errorf("after a stall the body is at %v, want %v", ctl.Body().Origin, start)
	}
	switch {
	case ctl.Advance(w, Intent{}, math.NaN()) == nil:
		t.Error("a time of NaN was accepted")
	case ctl.Advance(w, Intent{}, -1) == nil:
		t.Error("a negative time was accepted")
	case ctl.Advance(w, Intent{Turn: math.Inf(1)}, 1) == nil:
		t.Error("an infinite turn was accepted")
	}
}
