package physics

import (
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/memtest"
)

func course(t testing.TB) *scene {
	t.Helper()
	outdoors := slices.Collect(space.Area{Min: 0xA8B3, Max: 0xAAB5}.Landblocks())
	return bakeScene(t, conformance.Dir(t, "physics"), append(outdoors, 0x01D9)...)
}

type place struct {
	Cell space.CellID
	Pos  vec
}

func (p place) position() space.Position {
	return space.Position{Cell: p.Cell, Frame: space.Frame{Origin: p.Pos, Orientation: mgl32.QuatIdent()}}
}

func (p place) matches(b Body, tolerance float32) bool {
	return b.Cell == p.Cell && b.Origin.Sub(p.Pos).Len() <= tolerance
}

type sweepCase struct {
	Name, Quirk        string
	Start, End         place
	Grounded, Collided bool
	Offset             vec
	EndGrounded        bool `json:"end_grounded"`
	ContactNormal      *vec `json:"contact_normal"`
	Tolerance          float32
}

func TestSweepsAgreeWithACE(t *testing.T) {
	s := course(t)
	for _, c := range conformance.Lines[sweepCase](t, "physics", "sweeps.jsonl") {
		b := Body{Collider: s.collider, Position: c.Start.position()}
		if c.Grounded {
			b = must(Place(s.World, s.collider, b.Position))
		}
		b, swept, err := Sweep(s.World, b, c.Offset)
		sameContact := b.GroundState == Airborne
		if c.ContactNormal != nil {
			sameContact = b.Contact.Normal.Sub(*c.ContactNormal).Len() < 0.01
		}
		switch {
		case err != nil:
			t.Errorf("%v %v: %v", c.Name, c.Quirk, err)
		case !c.End.matches(b, c.Tolerance):
			t.Errorf("%v %v: it ended at %v %v, want %v", c.Name, c.Quirk, b.Cell, b.Origin, c.End)
		case (b.GroundState == Grounded) != c.EndGrounded:
			t.Errorf("%v %v: the ground state is %v, want grounded: %v", c.Name, c.Quirk, b.GroundState, c.EndGrounded)
		case swept.Collided != c.Collided:
			t.Errorf("%v %v: collided is %v, want %v", c.Name, c.Quirk, swept.Collided, c.Collided)
		case !sameContact:
			t.Errorf("%v %v: the contact normal is %v, want %v", c.Name, c.Quirk, b.Contact.Normal, c.ContactNormal)
		}
	}
}

type walkCase struct {
	Name, Quirk   string
	Start         place
	Dt, Tolerance float32
	Inputs        []struct {
		Ticks int
		Move  [2]float32
		Jump  vec
	}
	Track []struct {
		place
		Grounded bool
		Vel      vec
	}
}

func (c *walkCase) ticks() (inputs []Input) {
	for _, in := range c.Inputs {
		first := len(inputs)
		inputs = append(inputs, slices.Repeat([]Input{{Move: vec{in.Move[0], in.Move[1], 0}}}, in.Ticks)...)
		inputs[first].Jump = in.Jump
	}
	return inputs
}

func TestWalksAgreeWithACE(t *testing.T) {
	s := course(t)
	for _, c := range conformance.Lines[walkCase](t, "physics", "walks.jsonl") {
		b := must(Place(s.World, s.collider, c.Start.position()))
		for i, in := range c.ticks() {
			b = must(Step(s.World, b, in, c.Dt))
			if want := c.Track[i]; !want.matches(b, c.Tolerance) || (b.GroundState == Grounded) != want.Grounded || b.Velocity.Sub(want.Vel).Len() > 0.01 {
				t.Errorf("%s %s, tick %d: got %v %v, stance %v, velocity %v; want %+v", c.Name, c.Quirk, i, b.Cell, b.Origin, b.GroundState, b.Velocity, want)
				break
			}
		}
	}
}

// tick is one recorded step of a walk.
type tick struct {
	body Body
	in   Input
	dt   float32
}

func recordTicks(t testing.TB, s *scene) (ticks []tick) {
	for _, c := range conformance.Lines[walkCase](t, "physics", "walks.jsonl") {
		b := must(Place(s.World, s.collider, c.Start.position()))
		for _, in := range c.ticks() {
			ticks = append(ticks, tick{b, in, c.Dt})
			b = must(Step(s.World, b, in, c.Dt))
		}
	}
	return ticks
}

func TestTicksDoNotAllocate(t *testing.T) {
	s := course(t)
	ticks := recordTicks(t, s)
	memtest.NoAllocations(t, func() {
		for _, k := range ticks {
			must(Step(s.World, k.body, k.in, k.dt))
		}
	})
}

// BenchmarkWalks runs every tick of walks.jsonl in order, once per operation. Each is timed on its own, clock
// included. A tick's time is its median over the last runs, and the figures are taken over all ticks.
func BenchmarkWalks(b *testing.B) {
	const kept = 31
	s := course(b)
	ticks := recordTicks(b, s)
	samples := make([][kept]time.Duration, len(ticks))
	runs, epoch := 0, time.Now()
	b.ReportAllocs()
	for b.Loop() {
		last := time.Since(epoch)
		for i := range ticks {
			k := &ticks[i]
			if _, err := Step(s.World, k.body, k.in, k.dt); err != nil {
				b.Fatal(err)
			}
			now := time.Since(epoch)
			samples[i][runs%kept], last = now-last, now
		}
		runs++
	}
	times := make([]time.Duration, len(ticks))
	for i := range samples {
		own := samples[i][:min(runs, kept)]
		slices.Sort(own)
		times[i] = own[len(own)/2]
	}
	slices.Sort(times)
	b.ReportMetric(float64(times[len(times)/2]), "median-ns/tick")
	b.ReportMetric(float64(times[len(times)*99/100]), "p99-ns/tick")
}
