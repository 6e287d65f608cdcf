package main

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

func copyOfCache(t *testing.T, dir string) string {
	t.Helper()
	copied := t.TempDir()
	if err := os.CopyFS(copied, os.DirFS(dir)); err != nil {
		t.Fatal(err)
	}
	return copied
}

func TestABadIndexBehindGoodChecksumsIsDamage(t *testing.T) {
	dats := hamlet(t).Save(t)
	good := baked.Dats(t, dats)
	bad := copyOfCache(t, good)
	baked.Rewrite(t, bad, func(_ cache.Key, value cache.Value) {
		if model, ok := value.(*cache.Model); ok && len(model.Mesh.Indices) > 0 {
			model.Mesh.Indices[0] = math.MaxUint32
		}
	})
	said := []string{"damaged", "model 0x01", "vertex 4294967295", "acbake build --full"}
	out := t.TempDir()
	run(t, "map", "--cache", bad, "--scale", "8", "--out", filepath.Join(out, "map.png")).Want(t, 2, said...)
	run(t, "export", "A9B4", "--cache", bad, "--out", out).Want(t, 2, said...)
	run(t, "diff", good, bad, "--format", "html").Want(t, 2, said...)
	run(t, "verify", "--cache", bad).Want(t, 1, said...)

	run(t, "build", "--full", "--dats", dats, "--cache", bad).OK(t)
	run(t, "diff", good, bad).Want(t, 0, "No differences")
}

// FuzzSpoiltCache runs the tools on odd values behind good checksums. What the cache does not refuse, they must bear.
func FuzzSpoiltCache(f *testing.F) {
	before := baked.World(f, hamlet(f))
	f.Add(uint64(60), uint8(4))
	f.Add(uint64(4), uint8(60))
	f.Fuzz(func(t *testing.T, seed uint64, changes uint8) {
		after := copyOfCache(t, before)
		baked.Spoil(t, after, seed, int(changes))
		runTextTools(t, before, after)
		if !drawsPictures(seed, changes) {
			return
		}
		runPictureTools(t, before, after)
		run(t, "diff", before, after, "--format", "html").Want(t, min(len(changesOf(t, before, after)), 1))
	})
}
