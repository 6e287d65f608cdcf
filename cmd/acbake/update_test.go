package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/bake"
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

// user has a home of their own, and a folder of dats that they edit.
type user struct {
	t          *testing.T
	world      worldtest.World
	home, dats string
}

func newUser(t *testing.T) *user {
	u := &user{t: t, world: worldtest.Village(t), home: t.TempDir()}
	u.dats = u.world.Save(t)
	for _, variable := range []string{"HOME", "USERPROFILE", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(variable, u.home)
	}
	t.Setenv("AC_DATS", "")
	t.Setenv("AC_CACHE", "")
	return u
}

func (u *user) must(errs ...error) {
	u.t.Helper()
	if err := errors.Join(errs...); err != nil {
		u.t.Fatal(err)
	}
}

func (u *user) edit() {
	worldtest.Edit(u.t, u.world, dat.Cell, 0xA9B4FFFF, func(r *record.LandBlock) { r.Heights[0]++ })
	u.must(os.Rename(filepath.Join(u.world.Save(u.t), dat.Cell.FileName()), filepath.Join(u.dats, dat.Cell.FileName())))
}

func (u *user) isCurrent(dir string) bool {
	return bake.Verify(u.t.Context(), bake.VerifyOptions{Cache: dir, Dats: u.dats}) == nil
}

func TestEveryReaderUpdatesTheCacheFirst(t *testing.T) {
	u, dir := newUser(t), t.TempDir()
	t.Chdir(t.TempDir())
	for _, line := range []string{"info", "manifest", "show terrain A9B4", "where 08000001", "map --out m.png --area A9B4", "export A9B4 --out e", "update"} {
		u.edit()
		args := append(strings.Fields(line), "--json", "--cache", dir, "--dats", u.dats)
		first := run(t, args...)
		first.Want(t, 0, "Updating the cache")
		if !u.isCurrent(dir) {
			t.Errorf("%s left the cache behind", line)
		}
		if again := run(t, args...); again.Stdout != first.Stdout || again.Stderr != "" {
			t.Errorf("%s printed\n%.300s\nand then\n%.300s%s", line, first.Stdout, again.Stdout, again.Stderr)
		}
	}
}

func TestWhichDatsACacheFollows(t *testing.T) {
	u, dir := newUser(t), t.TempDir()
	run(t, "build", "--dats", u.dats, "--cache", dir).OK(t)
	before := run(t, "manifest", "--cache", dir).OK(t)
	u.edit()
	u.must(os.Chtimes(filepath.Join(u.dats, dat.Cell.FileName()), time.Time{}, time.Unix(1e9, 0)))
	bare := run(t, "manifest", "--cache", dir)
	bare.Want(t, 0, "have changed", "acbake update")
	if !bytes.Equal(bare.OK(t), before) {
		t.Error("a cache that was named alone has changed")
	}
	run(t, "verify", "--cache", dir).Want(t, 0, "intact", "have changed")
	run(t, "verify", "--cache", dir, "--dats", u.dats).Want(t, 1, "out of date")
	run(t, "info", "--cache", dir, "--dats", filepath.Join(u.home, "typo")).Want(t, 2, "typo", "cannot be brought up to date")

	t.Setenv("AC_DATS", worldtest.Village(t).Save(t))
	run(t, "info", "--cache", dir).Want(t, 2, "$AC_DATS names", "unset AC_DATS")
	t.Setenv("AC_DATS", u.dats)
	run(t, "info", "--cache", dir).Want(t, 0, "Updating")
	if !u.isCurrent(dir) {
		t.Error("the cache did not follow $AC_DATS")
	}
	t.Setenv("AC_DATS", "")

	u.edit()
	run(t, "update", "--cache", dir).Want(t, 0, "is current")
	run(t, "update", "--cache", dir, "--base", dir).Want(t, 2, "--base and --patch go together")
	run(t, "caches", "remove", "--all", "--no-dats").Want(t, 2, "say which caches to remove")
	run(t, "update", "--cache", dir, "--recipe", "0").Want(t, 2, "another version")

	u.must(os.Truncate(filepath.Join(u.dats, dat.Cell.FileName()), 9000))
	run(t, "info", "--cache", dir, "--dats", u.dats).Want(t, 2, "truncated", "to use it as it is")
	u.must(os.RemoveAll(u.dats))
	run(t, "info", "--cache", dir, "--dats", u.dats).Want(t, 0, "are gone")
}

func TestWithNothingNamedTheLatestCacheFollowsItsDats(t *testing.T) {
	u := newUser(t)
	run(t, "build", "--dats", u.dats).OK(t)
	before := run(t, "manifest").OK(t)
	u.edit()
	edited := run(t, "manifest").OK(t)
	if bytes.Equal(edited, before) {
		t.Error("the answer is stale")
	}

	later := worldtest.Village(t).Save(t)
	run(t, "build", "--dats", later).OK(t)
	u.edit()
	run(t, "info", "--dats", u.dats).Want(t, 0, "Updating")
	u.must(os.RemoveAll(later))
	if r := run(t, "manifest"); !bytes.Equal(r.OK(t), before) || r.Stderr != "" {
		t.Errorf("an update took the place of the latest bake, or deleted dats were missed: %s", r.Stderr)
	}
}

func TestDatsInAUsualFolderAreBakedOnFirstUse(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the usual folders there include ones that a test cannot set")
	}
	u := newUser(t)
	run(t, "info").Want(t, 2, "no cache")
	documents := filepath.Join(u.home, "Documents")
	u.must(os.Mkdir(documents, 0o777), os.Rename(u.dats, filepath.Join(documents, "Asheron's Call")))
	run(t, "info", "--cache", filepath.Join(u.home, "typo")).Want(t, 2, "no cache")
	run(t, "info").Want(t, 0, "Updating", "asherons-call-")
}

func TestWhatAnEarlierVersionBakedIsRedone(t *testing.T) {
	u, dir := newUser(t), filepath.Join(t.TempDir(), "cache")
	u.must(os.CopyFS(dir, os.DirFS(filepath.Join("testdata", "format-1"))))
	run(t, "info", "--cache", dir, "--dats", u.dats).Want(t, 0, "Updating")
	if !u.isCurrent(dir) {
		t.Error("the cache is behind")
	}
}
