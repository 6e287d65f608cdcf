package stream

import (
	"errors"
	"maps"
	"math/rand/v2"
	"sync/atomic"
	"testing"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

type counter struct {
	loads   atomic.Int32
	leaves  int32
	inUse   map[space.Landblock]bool
	most    int
	failure error
}

func (c *counter) Load(space.Landblock) (int, error) { return int(c.loads.Add(1)), c.failure }

func (c *counter) Activate(block space.Landblock, _ int) {
	c.inUse[block] = true
	c.most = max(c.most, len(c.inUse))
}

func (c *counter) Unload(block space.Landblock, _ int) {
	c.leaves++
	delete(c.inUse, block)
}

func TestRingsVisitsEachOffsetOnceRingByRing(t *testing.T) {
	seen, ring := map[Offset]bool{}, 0
	for s := range Rings(5) {
		next := max(s.X, -s.X, s.Y, -s.Y)
		if seen[s] || next < ring {
			t.Fatalf("%v comes twice or late", s)
		}
		seen[s], ring = true, next
	}
	if len(seen) != 11*11 {
		t.Errorf("got %d steps", len(seen))
	}
}

func TestAMovingCentreLeaksNothingAndLeavesNoHole(t *testing.T) {
	c := &counter{inUse: map[space.Landblock]bool{}}
	s := New(c, 5)
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		s.SetCentre(space.Landblock(240+random.IntN(15))<<8 | space.Landblock(random.IntN(15)))
		for range random.IntN(100) {
			if _, err := s.Poll(); err != nil {
				t.Fatal(err)
			}
		}
	}
	s.SetCentre(0xFE00)
	if err := s.WaitLoaded(t.Context()); err != nil {
		t.Fatal(err)
	}
	if got := maps.Collect(s.Resident); len(got) != 6*6 || c.most > Capacity(5) {
		t.Errorf("%d landblocks are there at the world's corner, and %d were at once", len(got), c.most)
	}
	s.Close()
	if c.leaves != c.loads.Load() || len(c.inUse) != 0 {
		t.Errorf("%d loads, but %d leaves", c.loads.Load(), c.leaves)
	}
}

func TestAFailedLoadIsReported(t *testing.T) {
	s := New(&counter{failure: cache.ErrDamaged}, 1)
	defer s.Close()
	s.SetCentre(0xA9B4)
	if err := s.WaitLoaded(t.Context()); !errors.Is(err, cache.ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestTilesArriveByTheirCornersAndCanBeReloaded(t *testing.T) {
	c := &counter{inUse: map[space.Landblock]bool{}}
	s := NewTiled(c, 1, 8)
	defer s.Close()
	settle := func(centre space.Landblock) {
		t.Helper()
		s.SetCentre(centre)
		if err := s.WaitLoaded(t.Context()); err != nil || !s.Loaded(1) {
			t.Fatalf("around %v, not everything has arrived: %v", centre, err)
		}
	}
	if s.Loaded(0) {
		t.Error("something has arrived without a centre")
	}
	settle(0xFE05)
	settle(0xF800)
	want := map[space.Landblock]bool{0xF000: true, 0xF008: true, 0xF800: true, 0xF808: true}
	if !maps.Equal(c.inUse, want) || c.loads.Load() != 4 {
		t.Errorf("got %v in %d loads", c.inUse, c.loads.Load())
	}
	s.Reload()
	if s.Loaded(0) || len(c.inUse) > 0 {
		t.Errorf("%v stayed", c.inUse)
	}
	settle(0xF800)
	if !maps.Equal(c.inUse, want) {
		t.Errorf("got %v after reloading", c.inUse)
	}
}
