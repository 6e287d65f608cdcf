package compat

import (
	"os"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

func TestAAWrite(t *testing.T) {
	w := patchBase()
	old := w.Save(t)
	w[dat.Portal][0x06000001], w[dat.Portal][0x06000003] = []byte("new"), []byte("added")
	delete(w[dat.Portal], 0x06000002)
	w.Put(t, dat.Portal, record.NewIteration(2))
	b, _ := os.ReadFile(worldtest.Patch(t, old, w.Save(t)))
	must(t, os.MkdirAll("testdata/patch-format-1/cache.patched", 0o777), os.WriteFile("testdata/patch-format-1/update.acpatch", b, 0o666))
	one, two := patch.State{Iteration: 1}, patch.State{Iteration: 2}
	b, err := (&patch.Patch{Sections: []patch.Section{
		{patch.Portal, one, two, []patch.Record{{0x06000001, patch.Sent, 2, []byte("new")}, {0x06000002, patch.Removed, 2, nil}}},
		{patch.Cell, one, two, []patch.Record{{0xA9B4FFFF, patch.Purged, 2, nil}}}}}).Encode()
	kept, _ := install.ServerFiles(install.ServerCache("testdata/patch-format-1/cache", "marsh.example.org:9000"))
	must(t, err, os.WriteFile(kept, b, 0o666))
}
