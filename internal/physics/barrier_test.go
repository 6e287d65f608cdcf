package physics

import (
	"testing"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

func TestABarrierStopsABodyFromEntering(t *testing.T) {
	const house = 0x7A9B4100
	plot := newTestBlock(village)
	plot.Objects.Barriers = []cache.Pair[space.CellID, uint32]{{Key: village.Cell(2*space.BlockCells + 2), Value: house}} // x from 48, y from 24
	w, barred := worldOf(plot), true
	w.Barred = func(id uint32) bool { return barred && id == house }
	z := plot.Terrain.Heights[0]

	stopped := walk(w, stand(w, village, 45, 30, z), east(4), 3)
	if x := stopped.Origin[0]; x < 47.5 || x > 48 {
		t.Errorf("a stranger ends at %v", stopped.Position)
	}
	slid := walk(w, stopped, Input{Move: vec{3, 3, 0}}, 10)
	if slid.Origin[0] < 50 || slid.Origin[1] < 48 {
		t.Errorf("one who walks along the barrier ends at %v", slid.Position)
	}
	if left := walk(w, stand(w, village, 68, 30, z), east(4), 3); left.Origin[0] < 75 {
		t.Errorf("one who is inside ends at %v", left.Position)
	}
	barred = false
	if guest := walk(w, stopped, east(4), 3); guest.Origin[0] < 55 {
		t.Errorf("a guest ends at %v", guest.Position)
	}
}
