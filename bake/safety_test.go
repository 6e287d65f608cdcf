package bake

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/dgraph-io/badger/v4"
	"github.com/zeebo/xxh3"
	"golang.org/x/sync/errgroup"

	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/flat"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

func listFiles(t *testing.T, dir string) (files []string) {
	t.Helper()
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && entry.Name() != "acbake.lock" && entry.Name() != "SOURCE" {
			files = append(files, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func wantWhole(t *testing.T, dir string, digests ...string) {
	t.Helper()
	info, err := ReadInfo(dir)
	must(t, err)
	must(t, Verify(t.Context(), VerifyOptions{Cache: dir}))
	if !slices.Contains(digests, info.Digest) {
		t.Fatalf("the cache has digest %s, want one of %v", info.Digest, digests)
	}
}

func wantNoDebris(t *testing.T, dir string) {
	t.Helper()
	if listing, err := os.ReadDir(dir); err != nil || len(listing) != 4 {
		t.Fatalf("besides the catalog, the lock, the note and one generation there is something in %v (%v)", listing, err)
	}
}

// readAll returns a digest of each value, or the first error.
func readAll(dir string, keys []cache.Key) (map[cache.Key]uint64, error) {
	c, err := cache.Open(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = c.Close() }()
	return readFrom(c, keys)
}

func readFrom(c *cache.Cache, keys []cache.Key) (map[cache.Key]uint64, error) {
	sums := map[cache.Key]uint64{}
	for _, key := range keys {
		value, err := c.Value(key)
		if err != nil {
			return nil, err
		}
		sums[key] = xxh3.Hash(flat.For(reflect.TypeOf(value).Elem()).Encode(nil, value))
	}
	return sums, nil
}

func openWithKeys(t *testing.T, dir string) (c *cache.Cache, keys []cache.Key) {
	t.Helper()
	c, err := cache.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	ledger, err := c.Ledger()
	if err != nil {
		t.Fatal(err)
	}
	for line := range cache.Lines(ledger) {
		if line.Baked() {
			keys = append(keys, line.Key)
		}
	}
	return c, keys
}

func TestDamageIsFoundAndMendedAndNeverRead(t *testing.T) {
	o := Options{Dats: worldtest.Village(t).Save(t), Cache: t.TempDir()}
	digest := mustRun(t, o).Digest
	c, keys := openWithKeys(t, o.Cache)
	want, err := readFrom(c, keys)
	must(t, err)
	must(t, c.Close())
	random := rand.New(rand.NewPCG(9, 9))
	for round := range 90 {
		files := listFiles(t, o.Cache)
		path := files[[]int{0, len(files) - 1, len(files) - 2, random.IntN(len(files))}[min(round/6, 3)]]
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		switch round % 6 {
		case 0:
			data = nil
		case 1:
			data = data[:random.IntN(len(data))]
		case 2, 3: // a table's index and last blocks
			data[len(data)-1-random.IntN(min(len(data), 400))] ^= 1 << random.IntN(8)
		default:
			data[random.IntN(len(data))] ^= 0xFF
		}
		must(t, os.Remove(path))
		if data != nil {
			must(t, os.WriteFile(path, data, 0o666))
		}
		saysRebake := func(err error) bool {
			return (errors.Is(err, ErrDamaged) || errors.Is(err, ErrNoCache)) && strings.Contains(err.Error(), "acbake build")
		}
		if got, err := readAll(o.Cache, keys); !maps.Equal(got, want) && !saysRebake(err) {
			t.Fatalf("round %d, %s: reading gave other data, or %v", round, path, err)
		}
		if err := Verify(t.Context(), VerifyOptions{Cache: o.Cache}); !saysRebake(err) {
			t.Fatalf("round %d, %s: verify gave %v", round, path, err)
		}
		mustRun(t, o)
		wantWhole(t, o.Cache, digest)
		wantNoDebris(t, o.Cache)
	}
}

func TestATableCutShortWhileOpenIsAnError(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let a mapped file be cut")
	}
	dir := t.TempDir()
	mustRun(t, Options{Dats: worldtest.Village(t).Save(t), Cache: dir})
	c, keys := openWithKeys(t, dir)
	if err := os.Truncate(listFiles(t, dir)[1], 0); err != nil {
		t.Fatal(err)
	}
	if _, err := readFrom(c, keys); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestReadersRunThroughRebakes(t *testing.T) {
	w, dir := worldtest.Village(t), t.TempDir()
	mustRun(t, Options{Dats: w.Save(t), Cache: dir})
	c, keys := openWithKeys(t, dir)
	want, err := readAll(dir, keys)
	if err != nil {
		t.Fatal(err)
	}
	var done atomic.Bool
	var readers errgroup.Group
	readers.Go(func() (err error) {
		for !done.Load() && err == nil {
			_, err = readAll(dir, keys[:20])
		}
		return err
	})
	for round := range 8 {
		raise(t, w)
		mustRun(t, Options{Dats: w.Save(t), Cache: dir, Full: round%2 == 0})
	}
	done.Store(true)
	must(t, readers.Wait())
	got, err := readFrom(c, keys)
	must(t, err)
	if !maps.Equal(got, want) {
		t.Error("the bakes changed what an open cache reads")
	}
}

func TestAnInterruptedBakeLeavesTheOldCacheAndASecondBakerIsTold(t *testing.T) {
	w, dir := worldtest.Village(t), t.TempDir()
	old := mustRun(t, Options{Dats: w.Save(t), Cache: dir}).Digest
	raise(t, w)
	dats := w.Save(t)
	ctx, cancel := context.WithCancel(t.Context())
	var second error
	_, err := Run(ctx, Options{Dats: dats, Cache: dir, Jobs: 1, tableWeight: smallTables, Progress: func(stage string, _, _ int64) {
		if stage == "baking" && second == nil {
			_, second = Run(t.Context(), Options{Dats: dats, Cache: dir})
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || !errors.Is(second, ErrBusy) {
		t.Errorf("the first baker got %v, and the second %v", err, second)
	}
	wantWhole(t, dir, old)
	wantNoDebris(t, dir)
}

func TestAFolderThatIsNotACacheIsLeftAlone(t *testing.T) {
	dats := worldtest.Village(t).Save(t)
	before := listFiles(t, dats)
	for _, target := range []string{dats, before[0]} {
		if _, err := Run(t.Context(), Options{Dats: dats, Cache: target, Full: true}); err == nil || !strings.Contains(err.Error(), "--cache") {
			t.Errorf("%s: got %v", target, err)
		}
	}
	if listing, _ := os.ReadDir(dats); len(listing) != len(before) {
		t.Errorf("the folder now holds %v", listing)
	}
}

func TestANewerFormatIsRefusedWithBothNumbers(t *testing.T) {
	o := Options{Dats: worldtest.Village(t).Save(t), Cache: t.TempDir()}
	digest := mustRun(t, o).Digest
	if err := os.WriteFile(filepath.Join(o.Cache, "CATALOG"), []byte("derethkit-cache 7 of some other shape"), 0o666); err != nil {
		t.Fatal(err)
	}
	before := listFiles(t, o.Cache)
	_, errRead := ReadInfo(o.Cache)
	_, errBake := Run(t.Context(), o)
	for _, err := range []error{errRead, errBake} {
		if err == nil || !strings.Contains(err.Error(), "format 7") || !strings.Contains(err.Error(), "format 2") {
			t.Errorf("got %v", err)
		}
	}
	if !slices.Equal(listFiles(t, o.Cache), before) {
		t.Error("the newer cache was touched")
	}
	o.Full = true
	mustRun(t, o)
	wantWhole(t, o.Cache, digest)
	wantNoDebris(t, o.Cache)
}

func TestBadgerItselfOpensAGeneration(t *testing.T) {
	dir := t.TempDir()
	report := mustRun(t, Options{Dats: worldtest.Village(t).Save(t), Cache: dir})
	db, err := badger.Open(badger.DefaultOptions(filepath.Join(dir, "generation-1")).WithReadOnly(true).WithBypassLockGuard(true).WithLogger(nil))
	if err != nil {
		t.Fatal(err)
	}
	values := 0
	err = db.View(func(txn *badger.Txn) error {
		it := txn.NewIterator(badger.DefaultIteratorOptions)
		defer it.Close()
		for it.Rewind(); it.Valid(); it.Next() {
			if it.Item().Key()[5] == 0 {
				values++
			}
		}
		_, err := txn.Get([]byte{0, 0, 0xA9, 0xB4, byte(cache.KindTerrain), 0})
		return err
	})
	must(t, err)
	must(t, db.VerifyChecksum())
	must(t, db.Close())
	if values != report.Added {
		t.Errorf("Badger finds %d of %d values", values, report.Added)
	}
}

func TestADatThatChangesDuringTheBakeEndsItAndLeavesTheOldCache(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let a mapped file be cut")
	}
	w, dir := worldtest.Village(t), t.TempDir()
	old := mustRun(t, Options{Dats: w.Save(t), Cache: dir}).Digest
	cut := func(path string) error { return os.Truncate(path, 8192) }
	blank := func(path string) error {
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		return os.WriteFile(path, make([]byte, info.Size()), 0o666)
	}
	for when, change := range map[string]func(string) error{"reading": cut, "baking": blank} {
		dats := w.Save(t)
		path := filepath.Join(dats, "client_portal.dat")
		var once sync.Once
		_, err := Run(t.Context(), Options{Dats: dats, Cache: dir, Full: true, Jobs: 1, tableWeight: smallTables, Progress: func(stage string, _, _ int64) {
			if stage == when {
				once.Do(func() {
					if err := change(path); err != nil {
						t.Error(err)
					}
				})
			}
		}})
		if err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), "once nothing is writing") {
			t.Errorf("a change while %s gave %v", when, err)
		}
		wantWhole(t, dir, old)
		wantNoDebris(t, dir)
	}
}
