package worlddiff

import (
	"testing"

	"github.com/derethkit/derethkit/internal/cache"
)

func TestASummaryOfEdgesShowsAChangeOrNothing(t *testing.T) {
	routes := func(west ...cache.Crossing) *cache.BlockRoutes {
		others := []cache.Crossing{{Side: cache.East, To: 192}, {Side: cache.South, To: 192}, {Side: cache.North, To: 192}}
		return &cache.BlockRoutes{Regions: make([]cache.Region, 1), Crossings: append(west, others...)}
	}
	open := routes(cache.Crossing{To: 192})
	for name, c := range map[string]struct {
		after *cache.BlockRoutes
		want  string
	}{
		"a few centimetres": {routes(cache.Crossing{To: 100}, cache.Crossing{From: 100.1, To: 192}), ""},
		"a bridge":          {routes(cache.Crossing{From: 10, To: 14, Raised: 1}, cache.Crossing{To: 192}), ""},
		"a wall":            {routes(cache.Crossing{To: 100}, cache.Crossing{From: 110, To: 192}), "758 m of its edges can be crossed, was 768"},
	} {
		if got := compareRoutes(open, c.after).summary; got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestARebuiltMeshOfTheSameSizeSaysSo(t *testing.T) {
	model := func(indices ...uint32) *cache.Model { return &cache.Model{Mesh: cache.Mesh{Indices: indices}} }
	if got := compareModels(model(0, 1, 2), model(0, 2, 1), 0); got != "mesh changed, still 1 triangle" {
		t.Errorf("got %q", got)
	}
}
