package bake

import (
	"path/filepath"
	"sync"
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/holdtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

func TestABusyCatalogIsWaitedFor(t *testing.T) {
	w, dir := worldtest.Village(t), t.TempDir()
	hold := func() { holdtest.Briefly(t, filepath.Join(dir, "CATALOG")) }
	before := mustRun(t, Options{Dats: w.Save(t), Cache: dir}).Digest
	hold()
	wantWhole(t, dir, before)

	raise(t, w)
	var once sync.Once
	after := mustRun(t, Options{Dats: w.Save(t), Cache: dir, Progress: func(stage string, done, total int64) {
		if stage == "baking" && done == total {
			once.Do(hold)
		}
	}}).Digest
	wantWhole(t, dir, after)
}
