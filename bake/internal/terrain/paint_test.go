package terrain

import (
	"slices"
	"testing"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// The cases are OpenAC's.
func TestOverlays(t *testing.T) {
	for types, want := range map[[4]uint32][]overlay{
		{1, 1, 1, 1}: nil,
		{1, 2, 2, 1}: {{2, 6}},
		{1, 2, 1, 3}: {{2, 2}, {3, 8}},
		{1, 2, 3, 4}: {{2, 2}, {3, 4}, {4, 8}},
	} {
		if base, got := splitCorners(types, nil); base != 1 || !slices.Equal(got, want) {
			t.Errorf("%v: got base %d and %v", types, base, got)
		}
	}
	if got := roadPieces(14); !slices.Equal(got, []space.Corners{6, 12}) {
		t.Errorf("a bend is cut into %v", got)
	}
	if got := fit(0, mask{corners: 3}, 12); got.Turns() != 2 || got.Corners() != 12 {
		t.Errorf("a south mask covers the north as %+v", got)
	}
	if got := fit(0, mask{corners: 3}, 5); got != (cache.Layer{}) {
		t.Errorf("a side mask was used for a diagonal: %+v", got)
	}
}

func TestPaletteCode(t *testing.T) {
	var g space.Ground
	for i := range g.Samples {
		g.Samples[i] = space.NewSample(1, 0, 0)
	}
	if got := cache.PaletteCode(&g, 0, 0); got != 0x10008421 {
		t.Errorf("got 0x%X", got)
	}
}

func TestARegionWithNoTexturesStillPaints(t *testing.T) {
	if got := newPainter(&record.TexMerge{}).choose(0x14008422); got != (cache.Paint{}) {
		t.Errorf("got %+v", got)
	}
}
