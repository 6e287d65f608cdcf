package baked

import (
	"hash/maphash"
	"io/fs"
	"os"
	"slices"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

// World returns the folder of a cache of a world. The test may change it, and its dats are gone.
//
// Most tests ask for the same few worlds, and baking those again would take most of their time. So a test gets a copy if
// the same records were baked lately. A test of the bake itself should use Dats.
func World(t testing.TB, w worldtest.World) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, recent.filesOf(t, w)); err != nil {
		t.Fatal(err)
	}
	return dir
}

var recent recentBakes

// recentBakes keeps the caches in memory, since a test binary has no moment at which to delete files.
type recentBakes struct {
	mutex sync.Mutex
	bakes []bakedWorld // the latest used first
}

type bakedWorld struct {
	hash  uint64
	files fstest.MapFS
}

func (r *recentBakes) filesOf(t testing.TB, w worldtest.World) fs.FS {
	const kept = 4
	r.mutex.Lock()
	defer r.mutex.Unlock()
	wanted := bakedWorld{hash: hashOf(w)}
	if i := slices.IndexFunc(r.bakes, func(b bakedWorld) bool { return b.hash == wanted.hash }); i >= 0 {
		wanted = r.bakes[i]
		r.bakes = slices.Delete(r.bakes, i, i+1)
	} else {
		wanted.files = bakeToMemory(t, w)
	}
	r.bakes = slices.Insert(r.bakes[:min(len(r.bakes), kept-1)], 0, wanted)
	return wanted.files
}

var hashSeed = maphash.MakeSeed()

// hashOf adds up the hashes of the dats and their records, so that their order does not matter.
func hashOf(w worldtest.World) (sum uint64) {
	type hashedRecord struct {
		kind dat.Kind
		id   space.ID
		data uint64
	}
	for kind, records := range w {
		sum += maphash.Comparable(hashSeed, kind)
		for id, data := range records {
			sum += maphash.Comparable(hashSeed, hashedRecord{kind, id, maphash.Bytes(hashSeed, data)})
		}
	}
	return sum
}

func bakeToMemory(t testing.TB, w worldtest.World) fstest.MapFS {
	dats := w.Save(t)
	onDisk, files := os.DirFS(Dats(t, dats)), fstest.MapFS{}
	if err := os.RemoveAll(dats); err != nil {
		t.Fatal(err)
	}
	err := fs.WalkDir(onDisk, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(onDisk, path)
		files[path] = &fstest.MapFile{Data: data}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
