package world

import (
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

func open(t *testing.T, w worldtest.World) *World {
	t.Helper()
	opened, err := Open(baked.World(t, w))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = opened.Cache.Close() })
	return opened
}

func TestStartIsOnTheVillageRoad(t *testing.T) {
	w := open(t, worldtest.Village(t))
	start, err := w.Start()
	ground, _ := w.Ground(home)
	if err != nil || start.Cell.Landblock() != home || !ground.OnRoad(start.Origin[0], start.Origin[1]) {
		t.Errorf("got %v, %v", start, err)
	}
}

func TestStartPassesSeaForDistantLand(t *testing.T) {
	dats := worldtest.Village(t)
	clear(dats[dat.Cell])
	if _, err := open(t, dats).Start(); err == nil || !strings.Contains(err.Error(), "no terrain") {
		t.Errorf("in an empty world: %v", err)
	}
	for block, terrainType := range map[space.Landblock]int{home: 20, 0x0203: 1} {
		r := &record.LandBlock{Header: record.Header{ID: block.TerrainID()}}
		for i := range r.Terrain {
			r.Terrain[i] = space.NewSample(terrainType, 0, 0)
		}
		dats.Put(t, dat.Cell, r)
	}
	if start, err := open(t, dats).Start(); err != nil || start.Cell.Landblock() != 0x0203 {
		t.Errorf("got %v, %v", start, err)
	}
}
