package bake

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

const smallTables = 400 << 10

func mustRun(t testing.TB, o Options) *Report {
	t.Helper()
	o.tableWeight = smallTables
	report, err := Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func raise(t testing.TB, w worldtest.World) {
	worldtest.Edit(t, w, dat.Cell, 0xA8B3FFFF, func(r *record.LandBlock) { r.Heights[40] += 6 })
}

// editAtRandom changes one record: with sense, without, or by taking it away or bringing it back.
func editAtRandom(random *rand.Rand, w, original worldtest.World) string {
	targets := []struct {
		kind dat.Kind
		of   record.Type
	}{
		{dat.Cell, record.TypeLandBlock}, {dat.Cell, record.TypeLandBlockInfo}, {dat.Cell, record.TypeEnvCell},
		{dat.Portal, record.TypeScene}, {dat.Portal, record.TypeSetup}, {dat.Portal, record.TypeSetup}, {dat.Portal, record.TypeGfxObj},
		{dat.Portal, record.TypeGfxObj}, {dat.Portal, record.TypeRegion}, {dat.Portal, record.TypeSurfaceTexture},
		{dat.Portal, record.TypeRenderSurface}, {dat.Highres, record.TypeRenderSurface}, {dat.Portal, record.TypeEnvironment},
	}
	target := targets[random.IntN(len(targets))]
	ids := original.IDs(target.kind, target.of)
	id := ids[random.IntN(len(ids))]
	data := slices.Clone(original[target.kind][id])
	how := []string{"restored", "removed", "truncated", "swapped", "scrambled", "scrambled"}[random.IntN(6)]
	switch how {
	case "truncated":
		data = data[:random.IntN(len(data))]
	case "swapped":
		data = original[target.kind][ids[random.IntN(len(ids))]]
	case "scrambled":
		for range 3 {
			data[random.IntN(len(data))] = byte(random.Uint32())
		}
	}
	if _, err := (record.Codec{}).Decode(target.kind, id, data); id == record.RegionID && (err != nil || how == "removed") {
		return "" // there is no bake without it
	}
	w[target.kind][id] = data
	if how == "removed" {
		delete(w[target.kind], id)
	}
	return fmt.Sprint(target.of, " ", id, " ", how)
}

func TestAnUpdatedCacheEqualsAFreshOne(t *testing.T) {
	original := worldtest.Village(t)
	w, dir, random := original.Clone(), t.TempDir(), rand.New(rand.NewPCG(4, 7))
	var edits []string
	for round := range 30 {
		for range random.IntN(8) {
			edits = append(edits, editAtRandom(random, w, original))
		}
		if round%6 == 5 {
			w = original.Clone()
		}
		o := Options{Dats: w.Save(t), Cache: dir, Jobs: 1 + random.IntN(5)}
		if round%7 == 3 {
			o.Area = &space.Area{Min: 0xA9B3, Max: 0xAAB4}
		}
		updated := mustRun(t, o)
		if err := Verify(t.Context(), VerifyOptions{Cache: dir, Dats: o.Dats}); err != nil {
			t.Fatal(err)
		}
		o.Cache, o.Jobs = t.TempDir(), 2
		fresh := mustRun(t, o)
		switch {
		case fresh.Digest != updated.Digest:
			t.Fatalf("round %v: the digest differs from a fresh bake's after %v", round, edits)
		case !reflect.DeepEqual(fresh.Warnings, updated.Warnings):
			t.Fatalf("round %v: the warnings differ from a fresh bake's after %v", round, edits)
		case updated.Added+updated.Updated+updated.Kept != fresh.Added:
			t.Fatalf("round %v: the count of values differs from a fresh bake's after %v", round, edits)
		}
	}
}

func TestOnlyWhatDependsOnAnEditIsRedone(t *testing.T) {
	w, dir := worldtest.Village(t), t.TempDir()
	first := mustRun(t, Options{Dats: w.Save(t), Cache: dir})
	step := func(name string, baked, updated int) {
		t.Helper()
		if r := mustRun(t, Options{Dats: w.Save(t), Cache: dir}); r.Baked != baked || r.Updated != updated || r.Kept != first.Added-updated {
			t.Errorf("%s: got %+v", name, r)
		}
	}
	step("no edit", 0, 0)
	raise(t, w)
	step("a vertex, which the terrain, the scenery and the horizon show, and the routes might", 4, 3)
	worldtest.Edit(t, w, dat.Portal, record.RegionID, func(r *record.Region) { r.SkyInfo.DayGroups[0].SkyTime[1].MaxWorldFog++ })
	step("the fog, which no landblock depends on", 4, 1)
	worldtest.Edit(t, w, dat.Portal, w.IDs(dat.Portal, record.TypeRenderSurface)[0], func(r *record.RenderSurface) { r.SourceData[0]++ })
	step("a pixel", 1, 1)
}

// Whether scenery fits its landblock depends on the parts of its Setup, two references away.
func TestAPartBecomingSolidMovesScenery(t *testing.T) {
	w, dir := worldtest.Village(t), t.TempDir()
	var solid *record.GfxObj
	for _, id := range w.IDs(dat.Portal, record.TypeGfxObj) {
		if r := worldtest.Get[*record.GfxObj](t, w, dat.Portal, id); r.PhysicsBSP != nil {
			solid = r
		}
	}
	for _, id := range w.IDs(dat.Portal, record.TypeSetup) {
		worldtest.Edit(t, w, dat.Portal, id, func(r *record.Setup) { r.SortingSphere.Radius = 60 })
	}
	mustRun(t, Options{Dats: w.Save(t), Cache: dir})
	for _, solid.ID = range w.IDs(dat.Portal, record.TypeGfxObj) {
		w.Put(t, dat.Portal, solid)
	}
	dats := w.Save(t)
	if updated, fresh := mustRun(t, Options{Dats: dats, Cache: dir}), mustRun(t, Options{Dats: dats, Cache: t.TempDir()}); updated.Digest != fresh.Digest {
		t.Errorf("got %+v, want %+v", updated, fresh)
	}
}

func TestOtherCodeInvalidatesWhatItMade(t *testing.T) {
	o := Options{Dats: worldtest.Village(t).Save(t), Cache: t.TempDir()}
	first := mustRun(t, o)

	// Store the same cache as an older terrain stage would have.
	writer, err := cache.Begin(o.Cache, false)
	if err != nil {
		t.Fatal(err)
	}
	builder, err := writer.NewBuilder()
	must(t, err)
	must(t, writer.Start(1))
	for line := range cache.Lines(writer.Previous.Tables) {
		if line.Key.Kind == cache.KindTerrain {
			line.Recipe++
		}
		must(t, builder.Keep(*line))
	}
	_, err = builder.Finish(0)
	builder.Close()
	must(t, err)
	must(t, writer.Publish(writer.Previous.Whole(), writer.Previous.Stamps))
	must(t, writer.Close())

	if err := Verify(t.Context(), VerifyOptions{Cache: o.Cache, Dats: o.Dats}); !errors.Is(err, ErrStale) {
		t.Errorf("verify: %v", err)
	}
	if again := mustRun(t, o); again.Baked != 9 || again.Digest != first.Digest {
		t.Errorf("got %+v, want only the nine terrains redone", again)
	}
}
