package physics

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
)

var (
	randomTicks = flag.Int("ticks", 100_000, "how many ticks the random runs take in all")
	randomSeed  = flag.Uint64("seed", 1, "the seed of the random runs")
)

const (
	ticksPerRun = 500
	// A body that is off its feet for this long without getting anywhere hangs.
	hangSeconds, hangMetres = 3, 0.1
)

func TestRandomRunsOverTheCourse(t *testing.T) {
	s := course(t)
	var starts []space.Position
	for _, c := range conformance.Lines[sweepCase](t, "physics", "sweeps.jsonl") {
		starts = append(starts, c.Start.position())
	}
	runAtRandom(t, s, starts)
}

func TestRandomRunsOverTheDemo(t *testing.T) {
	s := demoScene(t)
	var starts []space.Position
	for _, p := range demo.Places() {
		starts = append(starts, p.Position, p.Position, p.Position)
	}
	for _, b := range s.blocks {
		for _, c := range b.rooms {
			middle := scaled(c.room.shape.bounds.min.Add(c.room.shape.bounds.max), 0.5)
			starts = append(starts, place{c.id, c.room.walls.toBlock(middle).Sub(vec{0, 0, 0.9})}.position())
		}
		for i := 0; i < len(b.land) && !b.land[i].land.sea; i += 7 {
			for _, o := range slices.Concat(b.land[i].buildings, b.land[i].objects[:min(1, len(b.land[i].objects))]) {
				starts = append(starts, place{b.land[i].id, vec{o.pose.origin[0] + 0.3, o.pose.origin[1], o.bounds.max[2]}}.position())
			}
		}
	}
	runAtRandom(t, s, starts)
}

func runAtRandom(t *testing.T, s *scene, starts []space.Position) {
	failures := 0
	for run := 0; run*ticksPerRun < *randomTicks/2 && failures < 5; run++ {
		rng := rand.New(rand.NewPCG(*randomSeed, uint64(run)))
		b, err := Place(s.World, s.collider, starts[rng.IntN(len(starts))])
		if err == nil {
			err = s.wander(b, rng)
		}
		if err != nil {
			t.Errorf("seed %d, run %d: %v", *randomSeed, run, err)
			failures++
		}
	}
}

// wander walks, runs and jumps at speeds up to the fastest character's, with steps of every allowed length.
func (s *scene) wander(b Body, rng *rand.Rand) error {
	var in Input
	var dt, stuckFor float32
	stuckAt := b.Position
	for tick := range ticksPerRun {
		if tick == 0 || rng.IntN(15) == 0 {
			east, north := exact.SinCos(rng.Float64() * 2 * math.Pi)
			speed := []float32{0, 1.56, 3.12, 3.12, 9.5, 9.5, 18}[rng.IntN(7)]
			in = Input{Move: vec{float32(east) * speed, float32(north) * speed, 0}, Momentum: true, StepOff: true}
			dt = []float32{1.0 / 30, 1.0 / 30, 1.0 / 30, 5.0 / 144, 0.05, 0.1, 0.2}[rng.IntN(7)]
		}
		in.Jump = (vec{})
		if b.GroundState == Grounded && rng.IntN(25) == 0 {
			in.Jump = in.Move.Add(vec{0, 0, 2.6 + 9*rng.Float32()})
		}
		next, err := Step(s.World, b, in, dt)
		stuckFor += dt
		if next.GroundState == Grounded || apart(stuckAt, next.Position) > hangMetres {
			stuckFor, stuckAt = 0, next.Position
		}
		if stuckFor > hangSeconds {
			err = errors.New("hangs")
		}
		if err == nil {
			err = s.checkPlace(next)
		}
		if err == nil {
			err = s.checkPath(b, next)
		}
		if err != nil {
			return fmt.Errorf("tick %d: %w, after %+v for %v s from %#v to %#v", tick, err, in, dt, b, next)
		}
		b = next
	}
	if !s.canLeave(b) {
		return fmt.Errorf("wedged at %#v", b)
	}
	return nil
}

func apart(a, b space.Position) float32 {
	return b.Origin.Add(space.Offset(a.Cell.Landblock(), b.Cell.Landblock())).Sub(a.Origin).Len()
}

func (b Body) centreIn(block space.Landblock, sphere int) vec {
	return b.Origin.Add(b.Collider.spheres[sphere].centre).Add(space.Offset(block, b.Cell.Landblock()))
}

func (s *scene) checkPlace(b Body) error {
	foot := b.centreIn(b.Cell.Landblock(), 0)
	switch c := s.cell(b.Cell); {
	case !finite(b.Origin) || !finite(b.Velocity) || !finite(b.Contact.Normal):
		return errors.New("not a number")
	case c == nil || !c.contains(foot):
		return errors.New("outside its cell")
	case c.land != nil:
		if plane, depth := c.land.under(&foot); c.land.sea || plane.distance(&b.Origin)+depth < -0.01 {
			return errors.New("under the ground or at sea")
		}
	}
	return nil
}

// checkPath looks at everything in the landblocks, whatever cells list it, for a face that a centre went through or
// a round shape that it is inside.
func (s *scene) checkPath(from, to Body) error {
	for _, b := range s.blocks {
		if offset := space.Offset(b.landblock, to.Cell.Landblock()).Add(to.Origin).Sub(vec{96, 96, 0}); max(offset[0], -offset[0], offset[1], -offset[1]) > 120 &&
			b.landblock != to.Cell.Landblock() {
			continue
		}
		for sphere := range to.Collider.count {
			start, end := from.centreIn(b.landblock, sphere), to.centreIn(b.landblock, sphere)
			for _, c := range b.rooms {
				if c.room.walls.pierced(start, end) {
					return fmt.Errorf("through a wall of %v", c.id)
				}
			}
			for _, o := range s.objects[b] {
				if o.bounds.near(end[0], end[1], end[2], 8) && o.pierced(start, end) {
					return fmt.Errorf("into the object at %v", o.pose.origin)
				}
			}
		}
	}
	return nil
}

func (o *object) pierced(start, end vec) bool {
	return slices.ContainsFunc(o.parts, func(p part) bool { return p.pierced(start, end) }) ||
		!o.building && slices.ContainsFunc(o.parts, func(p part) bool { return p.tree.inSolidLeaf(&sphere{p.toLocal(end), epsilon}) }) ||
		slices.ContainsFunc(o.cylinders, func(c cylinder) bool { return c.overlaps(end.Sub(c.base), 0.4) }) ||
		slices.ContainsFunc(o.spheres, func(s sphere) bool { return s.overlaps(&sphere{end, 0.4}) })
}

// pierced reports whether a line enters a face. A tick of several substeps may round a corner, so a long line must
// enter well inside the face's edges.
func (p *part) pierced(start, end vec) bool {
	margin := max(0, end.Sub(start).Len()-0.9) / p.scale
	start, end = p.toLocal(start), p.toLocal(end)
	around := sphere{end, end.Sub(start).Len() + 0.01}
	return p.tree.forEachTouching(&around, func(face *polygon) bool {
		before, after := face.distance(&start), face.distance(&end)
		if before < 0 || after >= 0 {
			return false
		}
		at := start.Add(scaled(end.Sub(start), before/(before-after)))
		return !slices.ContainsFunc(face.edges, func(e edge) bool { return dot(at.Sub(e.start), e.inward) < margin })
	})
}

// canLeave reports whether walking or jumping in some direction takes the body away.
func (s *scene) canLeave(start Body) bool {
	for _, jump := range []float32{0, 7.7} {
		for heading := range 16 {
			east, north := exact.SinCos(float64(heading) * math.Pi / 8)
			b, move := start, vec{3 * float32(east), 3 * float32(north), 0}
			for range 90 {
				in := Input{Move: move, StepOff: true}
				if b.GroundState == Grounded && jump > 0 {
					in.Jump = move.Add(vec{0, 0, jump})
				}
				if b = must(Step(s.World, b, in, 1.0/30)); apart(start.Position, b.Position) > 1 {
					return true
				}
			}
		}
	}
	return false
}
