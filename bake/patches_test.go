package bake

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

func digestIn(t *testing.T, dir string) string {
	t.Helper()
	info, err := ReadInfo(dir)
	must(t, err)
	return info.Digest
}

func TestPatchedDatsBakeAsTheNewDatsDo(t *testing.T) {
	world := worldtest.Village(t)
	dats, base := world.Save(t), t.TempDir()
	original := mustRun(t, Options{Dats: dats, Cache: base}).Digest
	files := install.Inspect(dats)

	raise(t, world)
	world.Put(t, dat.Cell, record.NewIteration(2))
	raised := world.Save(t)
	delete(world[dat.Cell], 0xA9B4FFFE)
	world.Put(t, dat.Cell, record.NewIteration(3))
	cleared := world.Save(t)
	first, second := worldtest.Patch(t, dats, raised), worldtest.Patch(t, raised, cleared)

	plain := t.TempDir()
	wantRaised := mustRun(t, Options{Dats: raised, Cache: plain}).Digest
	wantCleared := mustRun(t, Options{Dats: cleared, Cache: plain}).Digest

	patched := filepath.Join(t.TempDir(), "patched")
	derive := func(patches ...string) error {
		return UpdatePatched(t.Context(), PatchOptions{Base: base, Patches: patches, UpdateOptions: UpdateOptions{Cache: patched}})
	}
	wantDigest := func(what, dir, want string) {
		t.Helper()
		if digestIn(t, dir) != want {
			t.Errorf("%s has another digest than a bake of such dats", what)
		}
	}
	if err := derive(second); !errors.Is(err, ErrWrongBase) {
		t.Errorf("the second patch alone gives %v", err)
	}
	if cache.IsCache(patched) {
		t.Error("a patch that was refused has started a cache")
	}
	must(t, derive(first, second))
	wantDigest("a copy with two patches", patched, wantCleared)
	must(t, derive(first))
	wantDigest("a copy that has lost a patch", patched, wantRaised)
	wantDigest("the base", base, original)

	mustRun(t, Options{Dats: dats, Cache: base, Patches: []string{first}})
	wantDigest("a bake with a patch", base, wantRaised)
	must(t, Verify(t.Context(), VerifyOptions{Cache: base, Dats: dats}))
	must(t, derive(second))
	wantDigest("a copy of a patched base", patched, wantCleared)

	must(t, os.Rename(worldtest.Patch(t, dats, cleared), first))
	mustUpdate(t, Options{Dats: dats, Cache: base})
	wantDigest("a cache whose patch file was replaced", base, wantCleared)
	if !install.Inspect(dats).SameFiles(files) {
		t.Error("the dats were written to")
	}
}

func TestAPatchedCopyReadsDatsThatHaveChangedSinceItsBase(t *testing.T) {
	world := worldtest.Village(t)
	dats, base, patched := world.Save(t), t.TempDir(), t.TempDir()
	mustRun(t, Options{Dats: dats, Cache: base})
	raise(t, world)
	raised := world.Save(t)
	world.Put(t, dat.Portal, record.NewIteration(2))
	newer := world.Save(t)
	update := worldtest.Patch(t, raised, newer)
	must(t, os.Rename(filepath.Join(raised, dat.Cell.FileName()), filepath.Join(dats, dat.Cell.FileName())))

	must(t, UpdatePatched(t.Context(), PatchOptions{Base: base, Patches: []string{update}, UpdateOptions: UpdateOptions{Cache: patched}}))
	if digestIn(t, patched) != mustRun(t, Options{Dats: newer, Cache: base}).Digest {
		t.Error("the copy has the land as the base had it")
	}
}
