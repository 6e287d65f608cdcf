package bake

import (
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

func TestOnlyAModelThatCollidesOtherwiseRedoesItsLandblocks(t *testing.T) {
	w, dir := worldtest.Village(t), t.TempDir()
	mustRun(t, Options{Dats: w.Save(t), Cache: dir})
	editMeshes := func(edit func(*record.GfxObj)) string {
		for _, id := range w.IDs(dat.Portal, record.TypeGfxObj) {
			worldtest.Edit(t, w, dat.Portal, id, edit)
		}
		return w.Save(t)
	}
	info, err := ReadInfo(dir)
	must(t, err)
	report := mustRun(t, Options{Dats: editMeshes(func(r *record.GfxObj) { r.SortCenter[2]++ }), Cache: dir})
	if most := info.Kinds["model"].Count + info.Kinds["collision"].Count; report.Baked > most {
		t.Errorf("%d values were baked, and the models have only %d", report.Baked, most)
	}

	dats := editMeshes(func(r *record.GfxObj) {
		for i := range r.VertexArray.Vertices {
			r.VertexArray.Vertices[i].Value.Origin[0] *= 2
		}
	})
	if mustRun(t, Options{Dats: dats, Cache: dir}).Digest != mustRun(t, Options{Dats: dats, Cache: t.TempDir()}).Digest {
		t.Error("with wider models, an updated cache differs from a fresh one")
	}
}
