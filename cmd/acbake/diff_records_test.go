package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

func manifestOf(t *testing.T, cache string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "world.manifest")
	run(t, "manifest", "--cache", cache, "--out", path).OK(t)
	return path
}

func TestEveryChangedRecordIsNamedWhateverTheSides(t *testing.T) {
	const font, texts, stray space.ID = 0x40000FFF, 0x23000FFF, 0xFF000001
	var image space.ID
	before, after := edited(t, func(w worldtest.World) {
		image = w.IDs(dat.Portal, record.TypeRenderSurface)[0]
		worldtest.Edit(t, w, dat.Portal, 0x0E00000E, func(r *record.SpellTable) { r.Spells.Entries[0].Value.Name = "Renamed" })
		worldtest.Edit(t, w, dat.Portal, image, func(r *record.RenderSurface) { r.DataCategory++ })
		worldtest.Edit(t, w, dat.Cell, 0xA9B4FFFE, func(r *record.LandBlockInfo) { r.Buildings[0].NumLeaves++ })
		w[dat.Portal][font], w[dat.Local][texts], w[dat.Cell][stray] = []byte("new"), []byte("new"), []byte("new")
		w[dat.Highres][image] = []byte("hidden by the portal dat's")
	})
	want := "0x0E00000E spells changed, 0xA9B4FFFE record changed, 0xFF000001 record added, " + image.String() + " record added, " +
		"0x23000FFF record added, " + image.String() + " record changed, 0x40000FFF record added"
	old, changed := manifestOf(t, before), manifestOf(t, after)
	for _, sides := range [][]string{{before, after}, {old, after}, {before, changed}, {old, changed}} {
		if got := subjects(changesOf(t, sides...)); got != want {
			t.Errorf("%v: got %s\nwant %s", sides, got, want)
		}
	}
	run(t, "diff", changed, after).Want(t, 0, "No differences.")
	run(t, "diff", after, before).Want(t, 1, `"Renamed" ->`, "local record 0x23000FFF: StringTable removed, with no effect on what is baked\n")
	if got := subjects(changesOf(t, before, after, "--ignore", "Record")); got != "0x0E00000E spells changed" {
		t.Errorf("without records: %s", got)
	}
	if got := subjects(changesOf(t, before, after, "--only", "record")); strings.Contains(got, "0x0E00000E") {
		t.Errorf("the record of a kind that was left out is named: %s", got)
	}
}

func TestARebakeNoticesARecordThatIsNotBaked(t *testing.T) {
	w := worldtest.Village(t)
	cache := baked.World(t, w)
	old := manifestOf(t, cache)
	w[dat.Local][0x23000FFF] = []byte("new")
	worldtest.Edit(t, w, dat.Portal, record.IterationID, func(r *record.Iteration) { r.CurrentIteration, r.Runs[0].Count = 7, 7 })
	run(t, "build", "--cache", cache, "--dats", w.Save(t)).OK(t)
	run(t, "diff", old, cache).Want(t, 1, "1 difference.", "The portal dat's iteration went from 1 to 7.")

	old = manifestOf(t, cache)
	w[dat.Local][0x23000FFF] = []byte("newer")
	run(t, "build", "--cache", cache, "--dats", w.Save(t)).OK(t)
	run(t, "diff", old, cache).Want(t, 1, "local record 0x23000FFF: StringTable changed")
}

func TestSidesFromAnOlderVersionSayWhatTheyCannotShow(t *testing.T) {
	cache := filepath.Join("testdata", "format-1")
	r := run(t, "diff", cache+".manifest", cache, "--json")
	r.Want(t, 0, "format-1.manifest is from an older version", "the highres and language dats")
	if r.Stdout != "" {
		t.Errorf("the JSON is %q", r.Stdout)
	}
	if lines := strings.Split(read(t, manifestOf(t, cache)), "\n"); slices.Contains(lines, "dat local 0") {
		t.Error("a manifest claims to cover a dat that its cache does not")
	}
}
