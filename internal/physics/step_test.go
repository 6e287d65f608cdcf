package physics

import (
	"errors"
	"math"
	"testing"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

func TestFloorZIsTheGamesFloat(t *testing.T) {
	if bits := math.Float32bits(FloorZ); bits != 0x3F2A0751 {
		t.Errorf("FloorZ has the bits %#x", bits)
	}
}

func TestAWallStopsTheBodyOrTurnsItAlong(t *testing.T) {
	w := worldOf(newTestBlock(westBlock).with(slab(1, 40, 3), upright(50.5, 50, 0), 1))
	b := stand(w, westBlock, 45, 50, 0)
	wantStanding(t, walk(w, b, east(3), 3), westBlock, vec{49.47, 50, 0}, 0.06)
	wantStanding(t, walk(w, b, Input{Move: vec{3, 2, 0}}, 3), westBlock, vec{49.47, 56, 0}, 0.06)
}

func TestStepsAreClimbedUpToAboutTheStepHeight(t *testing.T) {
	doubled := &Shape{parts: slab(2, 2, 0.125).parts}
	doubled.parts[0].scale = 2
	for name, c := range map[string]struct {
		shape *Shape
		scale float32
		want  vec
	}{
		"low":           {slab(4, 4, 0.5), 1, vec{50, 50, 0.5}},
		"high":          {slab(4, 4, 0.95), 1, vec{47.5, 50, 0}},
		"scaled twice":  {doubled, 2, vec{50, 50, 0.5}},
		"stump":         {&Shape{cylinders: []cache.Cylinder{{Radius: 1, Height: 0.25}}}, 2, vec{50, 50, 0.5}},
		"trunk":         {&Shape{cylinders: []cache.Cylinder{{Radius: 1, Height: 2}}}, 2, vec{47.5, 50, 0}},
		"boulder":       {&Shape{spheres: []cache.Sphere{{Origin: vec{0, 0, 0.475}, Radius: 2}}}, 1, vec{47.5, 50, 0}},
		"nothing solid": {&Shape{}, 1, vec{50, 50, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			w := worldOf(newTestBlock(westBlock).with(c.shape, upright(50, 50, 0), c.scale))
			wantStanding(t, walk(w, stand(w, westBlock, 44, 50, 0), east(3), 2), westBlock, c.want, 0.11)
		})
	}
}

func TestATallEdgeHoldsAWalkerButNotAJumper(t *testing.T) {
	for _, scale := range []float32{1, 2.5} { // ACE loses the ground at the edge of a scaled object
		w := worldOf(newTestBlock(westBlock).with(slab(4/scale, 4/scale, 3/scale), upright(50, 50, 0), scale))
		b := walk(w, stand(w, westBlock, 50, 50, 3.1), east(3), 2)
		wantStanding(t, b, westBlock, vec{52.2, 50, 3}, 0.06)
		if b = walk(w, b, Input{Jump: vec{3, 0, 3}}, 3); b.GroundState != Grounded || b.Origin[2] > 0.01 {
			t.Errorf("at scale %v a jump ended at %v", scale, b.Position)
		}
	}
}

func TestAJumpRisesToItsHeightUnlessTheHeadBumps(t *testing.T) {
	w := worldOf(newTestBlock(westBlock).with(slab(4, 4, 1), upright(50, 50, 2.5), 1))
	for x, want := range map[float32][2]float32{40: {2.49, 2.51}, 50: {0.45, 0.67}} {
		b, in, top := stand(w, westBlock, x, 50, 0), Input{Jump: vec{0, 0, 7}}, float32(0)
		for range 90 {
			b, in = must(Step(w, b, in, tickTime)), Input{}
			top = max(top, b.Origin[2])
		}
		wantStanding(t, b, westBlock, vec{x, 50, 0}, 0.001)
		if top < want[0] || top > want[1] {
			t.Errorf("at x %v the jump rose to %v, want %v", x, top, want)
		}
	}
}

func TestOnlyMomentumCarriesAWalkIntoTheAir(t *testing.T) {
	w := worldOf(newTestBlock(westBlock))
	b := stand(w, westBlock, 50, 50, 0)
	b.Velocity = vec{0, 0, 1} // as after a hard landing
	for momentum, want := range map[bool]vec{false: {0, 0, 1}, true: {3, 0, 0}} {
		if got := must(Step(w, b, Input{Move: vec{3, 0, 0}, Momentum: momentum}, tickTime)); got.GroundState != Airborne || got.Velocity != want {
			t.Errorf("momentum %v: stance %d and velocity %v, want %v", momentum, got.GroundState, got.Velocity, want)
		}
	}
}

func TestTerrainIsWalkableUpToFloorZ(t *testing.T) {
	for rise, wantClimb := range map[float32]bool{26: true, 28: false} { // 47.3 and 49.4 degrees
		p := newTestBlock(westBlock)
		for i := 2 * (space.BlockCells + 1); i < space.BlockVertices; i++ {
			p.Terrain.Heights[i] = rise
		}
		w := worldOf(p)
		if b := walk(w, stand(w, westBlock, 20, 60, 0), east(3), 5); (b.Origin[2] > 3) != wantClimb || b.GroundState != Grounded {
			t.Errorf("a rise of %v m in a cell left the body at %v with stance %d", rise, b.Position, b.GroundState)
		}
	}
}

func TestABodySlidesOffASteepFace(t *testing.T) {
	for _, degrees := range []float64{49, 56, 70, 84} {
		roof := space.Frame{Origin: vec{50, 50, 3}, Orientation: exact.Turn(vec{0, 1, 0}, degrees)}
		w := worldOf(newTestBlock(westBlock).with(slab(14, 30, 0.2), roof, 1))
		for _, velocity := range []vec{{}, {-4, 0, 0}, {-3, 2, 3}, {-1, 0, -30}} {
			b := Body{Collider: Human(), Position: space.Position{Cell: westBlock.CellAt(51, 50), Frame: upright(50.8, 50, 6)}, Velocity: velocity}
			if b = walk(w, b, Input{}, 5); b.GroundState != Grounded || b.Origin[2] > 0.01 {
				t.Errorf("%v degrees, velocity %v: the body is still at %v with stance %d", degrees, velocity, b.Position, b.GroundState)
			}
		}
	}
}

func TestABodyBetweenTwoSteepFacesIsGivenAFloorToJumpFrom(t *testing.T) {
	lean := func(x float32, degrees float64) space.Frame {
		return space.Frame{Origin: vec{x, 50, 3}, Orientation: exact.Turn(vec{0, 1, 0}, degrees)}
	}
	for degrees := 49.0; degrees < 85; degrees += 2.5 {
		w := worldOf(newTestBlock(westBlock).with(slab(20, 90, 0.2), lean(49.9, degrees), 1).with(slab(20, 90, 0.2), lean(50.1, -60), 1))
		for _, velocity := range []vec{{}, {1, 0, -9}, {-1, 2, 0}} {
			for _, dt := range []float32{tickTime, 0.1, 0.2} {
				b := stand(w, westBlock, 50.4, 50, 7)
				b.Velocity = velocity
				for range int(9 / dt) {
					b = must(Step(w, b, Input{}, dt))
				}
				if up := walk(w, b, Input{Jump: vec{0, 0, 7}}, 0.5); b.GroundState != Grounded || b.Origin[2] < 3 || up.Origin[2] < b.Origin[2]+2 {
					t.Errorf("%v degrees, %v, %v s: at %v with stance %d, and a jump reached %v", degrees, velocity, dt, b.Origin, b.GroundState, up.Origin)
				}
			}
		}
	}
}

func TestJumpingInTheAirDoesNotCountAsBeingStuck(t *testing.T) {
	w := worldOf(newTestBlock(westBlock))
	b := stand(w, westBlock, 50, 50, 9)
	for range 10 {
		if b = walk(w, b, Input{Jump: vec{0, 0, 1.47}}, 0.3); b.GroundState != Airborne {
			t.Fatalf("the body has stance %d at %v", b.GroundState, b.Position)
		}
	}
}

func TestWaterHasThreeDepthsAndTheSeaCannotBeEntered(t *testing.T) {
	w := worldOf(newTestBlock(westBlock).flooded(6), newTestBlock(eastBlock).flooded(0))
	b := stand(w, westBlock, 105, 60, 0)
	for _, want := range []vec{{115, 60, 0}, {125, 60, -0.1}, {135, 60, -0.45}, {145, 60, -0.9}} {
		b = walk(w, b, east(5), 2)
		wantStanding(t, b, westBlock, want, 0.01)
	}
	wantStanding(t, walk(w, b, east(5), 12), westBlock, vec{191.9, 60, -0.9}, 0.11)
	if _, err := Place(w, Human(), space.Position{Cell: eastBlock.Cell(1), Frame: upright(90, 90, 0)}); !errors.Is(err, ErrNoRoom) {
		t.Errorf("placing a body at sea gave %v", err)
	}
}

func TestPlacingFindsRoom(t *testing.T) {
	w := worldOf(newTestBlock(westBlock).with(slab(2, 2, 5), upright(50, 50, 0), 1))
	wantStanding(t, stand(w, westBlock, 20, 20, -7), westBlock, vec{20, 20, 0}, 0.001)
	wantStanding(t, stand(w, westBlock, 20, 20, 1.4), westBlock, vec{20, 20, 0}, 0.001)
	wantStanding(t, stand(w, westBlock, 50, 50, 0), westBlock, vec{50, 50 + 4*4.0/9, 0}, 0.001) // due north on the fourth ring
	if b := stand(w, westBlock, 20, 20, 1.6); b.GroundState != Airborne || b.Origin[2] != 1.6 {
		t.Errorf("a body placed more than a step up is at %v with stance %d", b.Position, b.GroundState)
	}
}

func TestBadInputIsAnError(t *testing.T) {
	w := worldOf(newTestBlock(westBlock))
	b, nan := stand(w, westBlock, 50, 50, 0), float32(math.NaN())
	changed := func(change func(*Body)) Body {
		b := b
		change(&b)
		return b
	}
	step := func(b Body, in Input, dt float32) error { _, err := Step(w, b, in, dt); return err }
	sweep := func(b Body, offset vec) error { _, _, err := Sweep(w, b, offset); return err }
	place := func(cell space.CellID, x float32) error {
		_, err := Place(w, Human(), space.Position{Cell: cell, Frame: upright(x, 1, 0)})
		return err
	}
	for name, err := range map[string]error{
		"no time": step(b, Input{}, 0), "too much time": step(b, Input{}, 3), "NaN time": step(b, Input{}, nan),
		"NaN move": step(b, east(nan), 1), "huge move": step(b, east(1e30), 1), "NaN jump": step(b, Input{Jump: vec{nan}}, 1),
		"NaN offset": sweep(b, vec{nan}), "huge offset": sweep(b, vec{1e6}),
		"no collider":    sweep(changed(func(b *Body) { b.Collider = nil }), vec{1}),
		"NaN position":   sweep(changed(func(b *Body) { b.Origin[2] = nan }), vec{1}),
		"unknown room":   step(changed(func(b *Body) { b.Cell = westBlock.Cell(0x100) }), Input{}, 1),
		"not a cell":     place(westBlock.Cell(0x50), 1),
		"not loaded":     place(eastBlock.Cell(1), 1),
		"off the world":  place(westBlock.Cell(1), -30000),
		"infinite place": place(westBlock.Cell(1), float32(math.Inf(1))),
	} {
		if err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

func TestALongSweepCrossesManyCells(t *testing.T) {
	w := worldOf(newTestBlock(westBlock), newTestBlock(eastBlock), newTestBlock(eastBlock+0x100))
	b, _, err := Sweep(w, stand(w, westBlock, 10, 48, 0), vec{470, 0, 0})
	wantStanding(t, b, eastBlock+0x100, vec{96, 48, 0}, 0.02)
	if err != nil {
		t.Error(err)
	}
}
