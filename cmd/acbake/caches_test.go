package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

func (u *user) wantStates(want ...string) []defaultCache {
	u.t.Helper()
	caches := conformance.DecodeLines[defaultCache](u.t, run(u.t, "caches", "--json").OK(u.t))
	var got []string
	for _, c := range caches {
		got = append(got, c.State)
	}
	if !slices.Equal(got, want) {
		u.t.Fatalf("the caches are %+v, and should be %v", caches, want)
	}
	return caches
}

func TestCachesAreListedAndRemoved(t *testing.T) {
	u := newUser(t)
	run(t, "caches").Want(t, 0, "0 caches")
	deleted, kept := u.world.Save(t), u.world.Save(t)
	for _, dats := range []string{u.dats, deleted, kept} {
		run(t, "build", "--dats", dats).OK(t)
	}
	u.edit()
	u.must(os.RemoveAll(deleted))
	caches := u.wantStates("current", "no_dats", "behind")
	run(t, "caches").Want(t, 0, caches[0].Name, kept, "3 caches")

	t.Chdir(kept)
	run(t, "caches", "remove").Want(t, 2, "say which")
	run(t, "caches", "remove", "").Want(t, 1, "nothing was removed")
	run(t, "caches", "remove", caches[0].Name, "typo").Want(t, 1, "typo", "nothing was removed")
	run(t, "caches", "remove", "--no-dats").Want(t, 0, "Removed "+caches[1].Name)
	u.wantStates("current", "behind")
	run(t, "caches", "remove", u.dats, caches[0].Name).OK(t)
	if rest, err := os.ReadDir(filepath.Dir(caches[0].Cache)); err != nil || len(rest) > 0 {
		t.Errorf("%v is left (%v)", rest, err)
	}
	if install.DatsAreGone(u.dats) {
		t.Error("the dats were removed")
	}
}

func TestRemovingCachesDeletesNothingElse(t *testing.T) {
	u := newUser(t)
	run(t, "build", "--dats", u.dats).OK(t)
	dir := u.wantStates("current")[0].Cache
	home, elsewhere := filepath.Dir(dir), baked.Dats(t, u.dats)
	others := []string{
		filepath.Join(home, "demo-dats", "client_portal.dat"), filepath.Join(home, "notes.txt"),
		filepath.Join(home, "shop", "CATALOG"), filepath.Join(home, "shop", "generation-1", "000001.sst"),
		filepath.Join(dir, "mine.txt"), filepath.Join(dir, "generation-1", "mine.txt"), filepath.Join(dir, "generation-old", "000001.sst"),
	}
	for _, path := range others {
		u.must(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte("mine"), 0o666))
	}
	for _, name := range []string{"shop", "demo-dats", "..", home, elsewhere} {
		run(t, "caches", "remove", name).Want(t, 1, "names no cache")
	}

	baker, err := cache.Begin(dir, false)
	u.must(err)
	run(t, "caches", "remove", "--all").Want(t, 2, "another bake")
	u.must(baker.Close())
	u.wantStates("current")

	code := 0
	if os.Symlink(elsewhere, filepath.Join(home, "link")) == nil { // Windows may not allow it
		code = 2
		u.must(os.Symlink(filepath.Join(elsewhere, "generation-1"), filepath.Join(dir, "generation-9")))
	}
	run(t, "caches", "remove", "--all").Want(t, code, "Removed", "stays")
	run(t, "info", "--cache", dir).Want(t, 2, "no cache")
	run(t, "verify", "--cache", elsewhere).Want(t, 0, "intact")
	for _, path := range others {
		if _, err := os.Stat(path); err != nil {
			t.Error(err)
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "generation-1", "000001.sst")); err == nil {
		t.Error("a table is left")
	}
	run(t, "build", "--dats", u.dats).OK(t)
}

func TestAServersCacheIsListedAndRemovedWithItsPatch(t *testing.T) {
	u := newUser(t)
	run(t, "build", "--dats", u.dats).OK(t)
	own := u.wantStates("current")[0]
	u.world.Put(t, dat.Cell, record.NewIteration(2))
	dir := install.ServerCache(own.Cache, "marsh.example.org:9000")
	kept, _ := install.ServerFiles(dir)
	u.must(os.MkdirAll(filepath.Dir(dir), 0o777), os.Rename(worldtest.Patch(t, u.dats, u.world.Save(t)), kept))
	run(t, "update", "--base", own.Cache, "--patch", kept).Want(t, 2, "--cache")
	run(t, "update", "--base", own.Cache, "--patch", kept, "--cache", own.Cache).Want(t, 2, "its own base")
	run(t, "update", "--base", own.Cache, "--patch", kept, "--cache", dir).OK(t)

	patched := u.wantStates("current", "current")[0]
	if patched.Bytes > own.Bytes/10 {
		t.Errorf("it is listed with %d bytes, beside its base's %d", patched.Bytes, own.Bytes)
	}
	run(t, "caches", "remove", patched.Name).Want(t, 0, "Removed", "server-marsh-example-org-9000")
	if _, err := os.Stat(filepath.Dir(dir)); err == nil {
		t.Error("the patch is left")
	}
	run(t, "verify", "--dats", u.dats).Want(t, 0, own.Cache, "intact and current")
}
