package physics

import (
	"testing"

	"github.com/derethkit/derethkit/formats/space"
)

func TestAnObjectIsSolidAcrossALandblockBorder(t *testing.T) {
	west, eastern := newTestBlock(westBlock).with(slab(1, 10, 3), upright(180.5, 90, 0), 1).build(), newTestBlock(eastBlock).with(slab(10, 10, 3), upright(1, 50, 0), 1).build()
	for _, order := range [][]*Block{{west, eastern}, {eastern, west}} {
		w := new(World)
		w.Add(order[0])
		w.Add(order[1])
		check := func(overhangStop float32) {
			t.Helper()
			wantStanding(t, walk(w, stand(w, westBlock, 185, 50, 0), east(3), 4), westBlock, vec{overhangStop, 50, 0}, 0.11)
			wantStanding(t, walk(w, stand(w, westBlock, 175, 90, 0), east(3), 4), westBlock, vec{179.5, 90, 0}, 0.11)
		}
		check(187.5)
		w.Remove(eastBlock)
		check(191.9) // the west keeps its own wall, and ends where the ground does
		w.Add(eastern)
		w.Remove(westBlock)
		w.Add(west)
		w.Add(eastern)
		check(187.5)
		w.Remove(eastBlock)
		if len(w.linked) != 0 {
			t.Errorf("%d cells still have visitors", len(w.linked))
		}
	}
}

func TestMissingGroundHoldsTheBody(t *testing.T) {
	w := worldOf(newTestBlock(westBlock), newTestBlock(0))
	wantStanding(t, walk(w, stand(w, 0, 3, 50, 0), east(-3), 2), 0, vec{0.05, 50, 0}, 0.06) // the edge of the world

	w.Add(must(NewLibrary(nil).Build(eastBlock, nil, nil))) // one that the cache lacks
	wantStanding(t, walk(w, stand(w, westBlock, 190, 50, 0), Input{Jump: vec{9, 0, 7}}, 3), westBlock, vec{191.8, 50, 0}, 0.21)

	falling := walk(w, stand(w, westBlock, 50, 50, 9), Input{}, 0.5)
	w.Remove(westBlock)
	if held := walk(w, falling, east(3), 5); held != falling {
		t.Errorf("with no landblock the body went from %+v to %+v", falling, held)
	}
	w.Add(newTestBlock(westBlock).build())
	wantStanding(t, walk(w, falling, Input{}, 3), westBlock, vec{50, 50, 0}, 0.001)
}

func TestADoorOpensClosesAndOutlastsItsLandblock(t *testing.T) {
	w := new(World)
	door := must(w.AddSolid(SolidOptions{Shape: slab(1, 4, 3), At: space.Position{Cell: westBlock.Cell(1), Frame: upright(48.5, 50, 0)}}))
	check := func(x float32) {
		t.Helper()
		wantStanding(t, walk(w, stand(w, westBlock, 45, 50, 0), east(3), 2), westBlock, vec{x, 50, 0}, 0.11)
	}
	w.Add(newTestBlock(westBlock).build())
	check(47.5)
	door.SetEthereal(true)
	check(51)
	switch {
	case !door.Overlaps(stand(w, westBlock, 48.5, 50, 0)):
		t.Error("the open door does not overlap a body in its way")
	case door.Overlaps(stand(w, westBlock, 47.4, 50, 0)):
		t.Error("the open door overlaps a body beside it")
	}
	door.SetEthereal(false)
	w.Remove(westBlock)
	w.Add(newTestBlock(westBlock).build())
	check(47.5)
	w.RemoveSolid(door)
	check(51)
}

func TestACameraStopsAtWallsAndGroundButNotAtCreatures(t *testing.T) {
	w := worldOf(newTestBlock(westBlock).with(slab(0.1, 10, 9), upright(50.05, 50, 0), 1))
	must(w.AddSolid(SolidOptions{Shape: slab(1, 1, 2), At: space.Position{Cell: westBlock.Cell(1), Frame: upright(47, 50, 0)}, Creature: true}))
	from := space.Position{Cell: westBlock.Cell(1), Frame: upright(45, 50, 1.5)}
	for offset, want := range map[vec]vec{{20, 0, 0}: {49.7, 50, 1.5}, {-4, 0, -4}: {43.8, 50, 0.3}, {0, 30, 1}: {45, 80, 2.5}, {}: from.Origin} {
		if got := must(SweepSphere(w, from, offset, 0.3)); got.Origin.Sub(want).Len() > 0.005 || got.Cell != westBlock.CellAt(want[0], want[1]) {
			t.Errorf("swept by %v the sphere is at %v, want %v", offset, got, want)
		}
	}
}

func TestAnAbsurdObjectIsListedInABoundedNumberOfCells(t *testing.T) {
	if b := newTestBlock(westBlock).with(slab(1, 1, 1), upright(9, 9, 0), 1e30).build(); len(b.overhangs) > (maxFootprint+1)*(maxFootprint+1) {
		t.Errorf("it overhangs %d cells", len(b.overhangs))
	}
}
