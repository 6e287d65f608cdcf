package worldcheck_test

import (
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/report/worldcheck"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

const scene space.ID = 0x1200F001

// plantBeforeTheInn leaves the village one piece of scenery: a crate at [102 109], across the road from the inn's door.
func plantBeforeTheInn(t *testing.T, w worldtest.World) {
	w.Put(t, dat.Portal, &record.Scene{Header: record.Header{ID: scene}, Objects: []record.SceneObject{{
		ObjectID: crate, BaseLoc: worldtest.Stand(crate, -13, 6, 0).Frame, Frequency: 1, MinScale: 1, MaxScale: 1, MaxSlope: 1,
	}}})
	const kind, slot, vertex = 0, 31, 4*9 + 4 // each vertex turns the offset in its own way
	worldtest.Edit(t, w, dat.Portal, record.RegionID, func(r *record.Region) {
		for i := range r.SceneInfo.SceneTypes {
			r.SceneInfo.SceneTypes[i].Scenes = nil
		}
		own := r.SceneInfo.SceneTypes[0]
		own.Scenes = []space.ID{scene}
		r.TerrainInfo.TerrainTypes[kind].SceneTypes[slot] = uint32(len(r.SceneInfo.SceneTypes))
		r.SceneInfo.SceneTypes = append(r.SceneInfo.SceneTypes, own)
	})
	worldtest.Edit(t, w, dat.Cell, village.TerrainID(), func(r *record.LandBlock) {
		r.Terrain[vertex] = space.NewSample(kind, slot, r.Terrain[vertex].Road())
	})
}

func TestSceneryCutsOff(t *testing.T) {
	w := worldtest.Village(t)
	plantBeforeTheInn(t, w)
	small := open(t, w)
	worldtest.Edit(t, w, dat.Portal, scene, func(r *record.Scene) { r.Objects[0].MinScale, r.Objects[0].MaxScale = 30, 30 })
	large := open(t, w)
	const finding = "error cut_off 0xA9B40100: can no longer be reached: scenery is in the way"
	t.Run("an edited Scene closes a door", func(t *testing.T) { expect(t, large, worldcheck.Options{Old: small}, finding) })
	t.Run("opening it is harmless", func(t *testing.T) { expect(t, small, worldcheck.Options{Old: large}) })
	t.Run("a door that was closed before is no finding", func(t *testing.T) {
		worldtest.Edit(t, w, dat.Portal, scene, func(r *record.Scene) { r.Objects[0].MinScale, r.Objects[0].MaxScale = 31, 31 })
		expect(t, open(t, w), worldcheck.Options{Old: large})
	})
}
