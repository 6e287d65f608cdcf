package compat

import (
	"path/filepath"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/internal/dats/datpatch"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

// patchBase is the dats that the stored patches were made for. The records' bytes mean nothing.
func patchBase() worldtest.World {
	const iteration = "\x01\x00\x00\x00\xFF\xFF\xFF\xFF\x01\x00\x00\x00"
	return worldtest.World{
		dat.Portal: {0x06000001: []byte("old"), 0x06000002: []byte("gone"), 0xFFFF0001: []byte(iteration)},
		dat.Cell:   {0xA9B4FFFF: []byte("flat"), 0xFFFF0001: []byte(iteration)},
	}
}

func TestStoredPatchesStillApply(t *testing.T) {
	stored := filepath.Join("testdata", "patch-format-1")
	t.Setenv(install.PatchedVariable, "")
	kept, _ := install.ServerFiles(install.ServerCache(filepath.Join(stored, "cache"), "marsh.example.org:9000"))
	for _, path := range []string{filepath.Join(stored, "update.acpatch"), kept} {
		file, errFile := patch.Open(path)
		set, errSet := dat.OpenSet(patchBase().Save(t))
		must(t, errFile, errSet)
		_, err := datpatch.Apply(t.Context(), set, file)
		must(t, err)
		changed, errChanged := set.File(dat.Portal).Read(0x06000001)
		_, errRemoved := set.File(dat.Portal).Read(0x06000002)
		must(t, errChanged, set.Close())
		if string(changed) != "new" {
			t.Errorf("with %s, the changed record is %q", path, changed)
		}
		if errRemoved == nil {
			t.Errorf("with %s, the removed record is still there", path)
		}
	}
}
