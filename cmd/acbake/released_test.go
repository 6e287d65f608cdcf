package main

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

// testdata/format-1 is a cache with a value of every kind, as the first release baked it from scraps of the demo
// world, and format-1.manifest is its manifest. Neither may ever be rewritten.
func TestWhatFormat1StoredStillOpens(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "cache")
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", "format-1"))); err != nil {
		t.Fatal(err)
	}
	run(t, "verify", "--cache", dir).Want(t, 0, "intact")
	run(t, "diff", filepath.Join("testdata", "format-1.manifest"), dir).Want(t, 0, "No differences")
	run(t, "show", "terrain", "--cache", dir).Want(t, 0, "A9B4  48.0 to 48.0 m  28 cells with road")
	run(t, "show", "sky", "--cache", dir).Want(t, 0, "group 0  Clear")
	run(t, "build", "--cache", dir, "--dats", worldtest.Village(t).Save(t)).OK(t)
	run(t, "verify", "--cache", dir).Want(t, 0, "intact")
}

func TestAnOlderCacheSaysToRebakeForTheTablesThatItLacks(t *testing.T) {
	c, err := cache.Open(filepath.Join("testdata", "format-1"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = c.Close() }()
	spells, err := c.Spells()
	if !errors.Is(err, cache.ErrTooOld) {
		t.Errorf("the spells: %v", err)
	}
	if spells.Spell(1) != nil {
		t.Error("a missing table has a spell")
	}
	if _, err := c.Skills(); err != nil {
		t.Errorf("the skills, which it has: %v", err)
	}
}
