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
func hold(t *testing.T, w *physics.World, p *Controller, in Intent, seconds, rate float64) (drawn []mgl32.Vec3) {
	t.Helper()
	for range int(math.Round(seconds * rate)) {
		if err := p.Advance(w, in, 1/rate); err != nil {
			t.Fatal(err)
		}
		at, _ := p.Interpolated()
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
		w, p := field(t, 0)
		drawn := hold(t, w, p, Intent{Forward: 1, Run: true}, 3, rate)
		for i := 7; i < len(drawn); i++ {
			if moved := drawn[i].Sub(drawn[i-1]); math.Abs(float64(moved[1])-9.5/rate) > 0.001 {
				t.Fatalf("frame %d at %v a second moved by %v", i, rate, moved)
			}
		}
		if p.Body().Cell.Landblock() != home+1 {
			t.Errorf("the run ended in %v", p.Body().Cell)
		}
	}
}

// The distances are those that docs/physics.md states.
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
			w, p := field(t, 6)
			var drawn []mgl32.Vec3
			for _, l := range route {
				drawn = hold(t, w, p, l.in, l.seconds, rate)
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
		w, p := field(t, 0)
		hold(t, w, p, Intent{Turn: 1, Run: run}, 1, 60)
		if got := mgl64.DegToRad(p.Body().Heading()); math.Abs(got-want) > 0.001 {
			t.Errorf("running %v: a second's turn is %v radians, want %v", run, got, want)
		}
	}
}

func TestAJumpChargesWhileHeld(t *testing.T) {
	for _, c := range []struct{ seconds, burden, height float64 }{{0.05, 0, 0.35}, {0.5, 0, 1.505}, {1, 0, 3.01}, {3, 0, 3.01}, {1, 1.5, 1.505}, {1, 2, 0}} {
		w, p := field(t, 0)
		p.Abilities.Burden = c.burden
		hold(t, w, p, Intent{Jump: true}, c.seconds, 60)
		top := slices.MaxFunc(hold(t, w, p, Intent{}, 3, 60), func(a, b mgl32.Vec3) int { return cmp.Compare(a[2], b[2]) })
		if math.Abs(float64(top[2])-c.height) > 0.01 || p.Body().GroundState != physics.Grounded {
			t.Errorf("%+v: rose %v m and ended with stance %d", c, top[2], p.Body().GroundState)
		}
	}
}

func TestKeysAimAStandingJumpAndDoNothingInTheAir(t *testing.T) {
	w, p := field(t, 0)
	start := p.Body().Origin
	hold(t, w, p, Intent{Jump: true}, 0.5, 60)
	hold(t, w, p, Intent{Jump: true, Forward: 1}, 0.5, 60)
	if p.Body().Origin != start || p.JumpPower() < 0.999 {
		t.Errorf("charging moved the body to %v, with power %v", p.Body().Origin, p.JumpPower())
	}
	hold(t, w, p, Intent{Forward: 1}, 0.1, 60)
	hold(t, w, p, Intent{Right: 1, Jump: true}, 0.4, 60)
	hold(t, w, p, Intent{Right: 1}, 0.5, 60)
	if moved := p.Body().Origin.Sub(start); moved.Sub(mgl32.Vec3{0, 3.12, 7.681 - 4.9}).Len() > 0.01 {
		t.Errorf("a second into the jump the body has moved by %v", moved)
	}
}

func TestALongStallMovesNothingAndBadFramesAreErrors(t *testing.T) {
	w, p := field(t, 0)
	start := p.Body().Origin
	if err := cmp.Or(p.Advance(w, Intent{Forward: 1}, 5), p.Advance(w, Intent{}, 0.1)); err != nil || p.Body().Origin != start {
		t.Errorf("after a stall the body is at %v: %v", p.Body().Origin, err)
	}
	if p.Advance(w, Intent{}, math.NaN()) == nil || p.Advance(w, Intent{}, -1) == nil || p.Advance(w, Intent{Turn: math.Inf(1)}, 1) == nil {
		t.Error("a bad frame was accepted")
	}
}
