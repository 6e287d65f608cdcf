package practice

import (
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

func TestInAnotherWorldBothPeopleFindAFloor(t *testing.T) {
	unbaked := position(0x860201AD, 12.32, -28.482, 0.005, 0)
	for name, starts := range map[string][]space.Position{
		"facing a wall":            {position(dungeonCell, 150, 40, dungeonLevel+0.005, 0)},
		"in a corner":              {position(dungeonCell, 145.5, 35.5, dungeonLevel+0.005, 225)},
		"with a pillar 8 m ahead":  {position(0x99A4010A, 219, 32.5, -21, 0)},
		"in the second area":       {unbaked, position(0x9AA40100, -18, -232, 0.005, 0)},
		"in the air over the road": {position(0xA9B40025, 96, 96, villageLevel+5, 180)},
	} {
		t.Run(name, func(t *testing.T) {
			dats, start := worldtest.Village(t), starts[len(starts)-1]
			for id, data := range worldtest.Demo(t)[dat.Cell] {
				if space.CellID(id).Landblock() == start.Cell.Landblock() {
					dats[dat.Cell][id] = data
				}
			}
			delete(dats[dat.Portal], doorSetup)
			worldtest.Edit(t, dats, dat.Portal, cache.CharGenID, func(g *record.CharGen) {
				for i, at := range starts {
					g.StartingAreas[i].Locations[0] = at
				}
			})
			r := newTestServerOn(t, baked.World(t, dats), Config{})
			floor := start.Origin[2]
			if !start.Cell.Indoors() {
				floor = villageLevel
			}
			_, partner := r.find(Partner)
			_, carter := r.find(Carter)
			for _, at := range []space.Position{partner, carter} {
				if exact.Abs(at.Origin[2]-floor) > 0.02 || at.Cell.Indoors() != start.Cell.Indoors() || physics.Toward(start, at).Vec2().Len() < 1 {
					t.Errorf("somebody stands at %v", at)
				}
			}
			if physics.Toward(partner, carter).Len() < 1 {
				t.Errorf("they stand together at %v", carter)
			}
			r.run(7 * time.Second)
			if _, later := r.find(Carter); physics.Toward(carter, later).Len() < 0.5 {
				t.Errorf("the villager stays at %v", later)
			}
		})
	}
}

func TestTeleportingToADungeonsLandblockOrRoomEndsOnItsFloor(t *testing.T) {
	r := newTestServer(t, Config{})
	for _, text := range []string{"9AA4", "0x9AA40100"} {
		at, found := r.resolve(text)
		if want := position(0x9AA40100, -21, -231, 0.005, 0); !found || at.Cell != want.Cell || physics.Toward(at, want).Len() > 0.001 {
			t.Errorf("%s leads to %v, want %v", text, at, want)
		}
	}
}
