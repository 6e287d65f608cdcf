package main

import (
	"os"
	"path/filepath"
	"testing"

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
