package edits_test

import (
	"testing"

	"github.com/derethkit/derethkit/formats/space"
)

func TestTerrain(t *testing.T) {
	f := newFixture(t)

	t.Run("a hill on a corner rises in all four landblocks", func(t *testing.T) {
		w := f.apply(t, "[[raise]]\nat = '0xA9B40001 [0 0]'\nby = 20\nradius = 24\nfalloff = 48")
		equal(t, "changed records", differences(f.world, w), []space.ID{0xA8B3FFFF, 0xA8B4FFFF, 0xA9B3FFFF, 0xA9B4FFFF})
		before, after := terrainOf(t, f.world, village).Heights, terrainOf(t, w, village).Heights
		var steps []uint8
		for y := range 4 {
			steps = append(steps, after[y]-before[y])
		}
		equal(t, "steps of 2 m, northwards", steps, []uint8{10, 10, 5, 0})
		mustBeSound(t, w)
	})

	t.Run("objects follow the ground, but for a building and its own", func(t *testing.T) {
		w := f.apply(t, "[[raise]]\nat = 'A9B4'\nby = 1")
		before, after := infoOf(t, f.world, village), infoOf(t, w, village)
		equal(t, "buildings", after.Buildings, before.Buildings)
		equal(t, "the well's height", after.Objects[0].Frame.Origin[2], 50)
		equal(t, "the windmill's sails", after.Objects[len(after.Objects)-1], before.Objects[len(before.Objects)-1])
	})

	t.Run("what cannot be done is said", func(t *testing.T) {
		f.apply(t, "[[raise]]\nat = 'A9B4'\nby = 0.5", "line 1: this changes nothing")
		w := f.apply(t, "[[raise]]\nat = 'A9B3'\nradius = 0\nto = -5", "can only lie between 0 and")
		equal(t, "height", terrainOf(t, w, 0xA9B3).Heights[40], 0)
	})

	t.Run("paint and roads cross borders and keep each other", func(t *testing.T) {
		w := f.apply(t, `
			[[road]]
			from = "0xA9B40001 [24 24]"
			via = "0xA9B40001 [-24 72]"
			to = "0xA8B40001 [120 72]"
			[[paint]]
			at = "0xA9B40001 [0 48]"
			terrain = "packed dirt"
			scenery = 3`)
		equal(t, "the vertex, from the east", terrainOf(t, w, village).Terrain[2], space.NewSample(7, 3, 1))
		equal(t, "the vertex, from the west", terrainOf(t, w, 0xA8B4).Terrain[74], space.NewSample(7, 3, 1))
		var laid []int
		for i, s := range terrainOf(t, w, 0xA8B4).Terrain {
			if s.Road() > terrainOf(t, f.world, 0xA8B4).Terrain[i].Road() {
				laid = append(laid, i)
			}
		}
		equal(t, "new road", laid, []int{5*9 + 3, 6*9 + 3, 7*9 + 3, 8*9 + 2})

		w = f.apply(t, "[[road]]\nfrom = 'A9B4'\nto = 'A9B4'\nerase = true")
		equal(t, "the crossroads", terrainOf(t, w, village).Terrain[40].Road(), 0)
	})
}
