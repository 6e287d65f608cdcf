package game

import (
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

func TestWildRootMotionGivesWayToTheNominalSpeed(t *testing.T) {
	want := velocity(t, atCrossroads(t, worldtest.Village(t))(), Input{Forward: 1})
	for _, wild := range []float32{1e3, -1e9} {
		dats := worldtest.Village(t)
		for _, id := range dats.IDs(dat.Portal, record.TypeAnimation) {
			worldtest.Edit(t, dats, dat.Portal, id, func(a *record.Animation) {
				for i := range a.PosFrames {
					a.PosFrames[i].Origin[1] = wild
				}
			})
		}
		if got := velocity(t, atCrossroads(t, dats)(), Input{Forward: 1}); !(got.Sub(want).Len() < 0.02*want.Len()) {
			t.Errorf("with root motion of %v m a frame the player runs at %v, want %v", wild, got, want)
		}
	}
}
