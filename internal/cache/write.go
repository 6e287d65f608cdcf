package cache

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"
	"golang.org/x/sync/errgroup"

	"github.com/derethkit/derethkit/internal/platform/userfile"
)

// lockName is held by the baker. It is the first file of a cache, so it also marks the folder as one.
const lockName = "acbake.lock"

// ErrBusy means that another bake is writing to the cache.
var ErrBusy = errors.New("another bake is running")

// Writer builds the next generation of a cache beside the published one. Different tables may be made concurrently.
type Writer struct {
	Previous *Previous

	dir        string
	lock       *flock.Flock
	generation int
	published  int // the generation that the catalog names, or 0
	layouts    *layouts
	tables     []TableInfo
	ledgers    [][]Line
	syncs      errgroup.Group
}

// Begin takes the cache in a folder for writing, creating it if the folder is absent or empty, and clears away what
// earlier bakes left. With fromNothing the published generation is not looked at, whatever its format.
func Begin(dir string, fromNothing bool) (*Writer, error) {
	if err := claimFolder(dir); err != nil {
		return nil, err
	}
	w := &Writer{dir: dir, layouts: newLayouts(), Previous: &Previous{}}
	if err := w.takeLock(); err != nil {
		return nil, err
	}
	catalog, err := readCatalog(dir)
	switch {
	case err == nil:
		w.published = catalog.Generation
		w.clearExcept(w.published)
	case errors.Is(err, ErrNoCache) || errors.Is(err, ErrDamaged):
		w.clearExcept(0)
	case !errors.Is(err, ErrNewer) || !fromNothing:
		return nil, errors.Join(err, w.lock.Unlock())
	}
	w.generation = slices.Max(append(w.generations(), w.published)) + 1
	if !fromNothing {
		w.Previous = salvage(dir, (*table).intact)
	}
	return w, nil
}

func (w *Writer) takeLock() error {
	w.lock = flock.New(filepath.Join(w.dir, lockName), flock.SetPermissions(0o666))
	locked, err := w.lock.TryLock()
	if err != nil {
		return w.cannotWrite(err)
	}
	if !locked {
		return fmt.Errorf("%w on the cache in %s; wait for it to end, or choose another cache", ErrBusy, w.dir)
	}
	return nil
}

func claimFolder(dir string) error {
	listing, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		err = os.MkdirAll(dir, 0o777)
	}
	if err != nil {
		return fmt.Errorf("%s cannot hold a cache (%w); choose another folder with --cache", dir, err)
	}
	if len(listing) > 0 && !IsCache(dir) {
		return fmt.Errorf("%s is not a cache and is not empty (it holds %q), so it was left alone; "+
			"choose a new or empty folder with --cache", dir, listing[0].Name())
	}
	return nil
}

func (w *Writer) cannotWrite(err error) error {
	return fmt.Errorf("the cache in %s cannot be written (%w) and is as it was; check the disk's free space and "+
		"the folder's permissions", w.dir, err)
}

func (w *Writer) generations() []int {
	var found []int
	listing, _ := os.ReadDir(w.dir) // an unreadable folder fails the next write instead
	for _, entry := range listing {
		digits, named := strings.CutPrefix(entry.Name(), generationPrefix)
		if n, err := strconv.Atoi(digits); named && err == nil {
			found = append(found, n)
		}
	}
	return found
}

// clearExcept removes the other generations. Windows refuses while a player has one open; a later bake removes it.
func (w *Writer) clearExcept(keep int) {
	for _, generation := range w.generations() {
		if generation != keep {
			_ = os.RemoveAll(generationDir(w.dir, generation))
		}
	}
}

// Start makes room for a generation with so many tables of values.
func (w *Writer) Start(tables int) error {
	w.tables, w.ledgers = make([]TableInfo, tables+1), make([][]Line, tables)
	if err := os.Mkdir(generationDir(w.dir, w.generation), 0o777); err != nil {
		return w.cannotWrite(err)
	}
	return nil
}

func (w *Writer) path(name string) string {
	return filepath.Join(generationDir(w.dir, w.generation), name)
}

// Share makes a table of the previous generation one of the new, without a copy if the disk has hard links.
func (w *Writer) Share(index, previousIndex int) error {
	old := w.Previous.cache.tables[previousIndex]
	w.tables[index], w.ledgers[index] = old.TableInfo, w.Previous.Tables[previousIndex]
	if os.Link(old.path, w.path(tableName(index))) == nil {
		return nil
	}
	return w.writeFile(tableName(index), old.data)
}

// writeFile writes a file and syncs it in the background, so that baking goes on. Publish waits for the syncs.
func (w *Writer) writeFile(name string, data []byte) error {
	f, err := os.OpenFile(w.path(name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return w.cannotWrite(err)
	}
	if _, err := f.Write(data); err != nil {
		_ = f.Close() // the write's error is the one that explains
		return w.cannotWrite(err)
	}
	w.syncs.Go(func() error {
		errSync := f.Sync()
		errClose := f.Close()
		return cmp.Or(errSync, errClose)
	})
	return nil
}

// StartFrom sets Previous to the generation that is published in a folder, for a Writer that began from nothing. The
// folder may hold another cache, which is only read, and whose unchanged tables are then shared. The tables are not
// verified, so a damaged block is carried over, and fails its checksum when it is used.
func (w *Writer) StartFrom(dir string) {
	w.Previous = salvage(dir, func(*table) error { return nil })
	w.Previous.whole = w.Previous.whole && dir == w.dir
}

// Publish completes the catalog, whose Area, NoRoutes and Iterations the caller gives, and switches to the new
// generation.
func (w *Writer) Publish(catalog *Catalog, stamps *Stamps) error {
	builder, err := w.NewBuilder()
	if err != nil {
		return err
	}
	defer builder.Close()
	if err := builder.finish(len(w.ledgers), stampsRank, w.layouts.stamps, stamps); err != nil {
		return err
	}
	catalog.Format, catalog.Generation, catalog.Tables = Format, w.generation, w.tables
	catalog.Digest, catalog.Kinds = sumUp(w.ledgers)
	manifest, err := badgerManifest(len(w.tables))
	if err != nil {
		return err
	}
	encoded, err := catalog.encode()
	if err != nil {
		return err
	}
	if err := w.writeFile(badgerManifestName, manifest); err != nil {
		return err
	}
	if err := w.writeFile(catalogName, encoded); err != nil {
		return err
	}
	if err := w.syncs.Wait(); err != nil {
		return w.cannotWrite(err)
	}
	userfile.SyncFolder(w.path(""))
	// Windows refuses for the moment in which a reader or a virus scanner has either file open.
	if err := robustio.Rename(w.path(catalogName), filepath.Join(w.dir, catalogName)); err != nil {
		return w.cannotWrite(err)
	}
	userfile.SyncFolder(w.dir)
	w.published = w.generation
	return nil
}

func sumUp(ledgers [][]Line) (digest string, kinds map[string]Tally) {
	var tallies [kindLimit]Tally
	hash := sha256.New()
	var buffer []byte
	for _, lines := range ledgers {
		buffer = buffer[:0]
		for i := range lines {
			if line := &lines[i]; line.Baked() {
				buffer = append(binary.BigEndian.AppendUint64(buffer, line.Key.rank()), line.Digest[:]...)
				t := &tallies[line.Key.Kind]
				*t = Tally{t.Count + 1, t.Bytes + int64(line.Stored), t.RawBytes + int64(line.Size)}
			}
		}
		hash.Write(buffer)
	}
	kinds = map[string]Tally{}
	for _, k := range Kinds() {
		kinds[k.String()] = tallies[k]
	}
	return hex.EncodeToString(hash.Sum(nil)), kinds
}

// Close ends the bake. It removes the old generation if the new one was published, and otherwise the new one.
func (w *Writer) Close() error {
	_ = w.syncs.Wait() // Publish has reported it, or nothing was published
	err := w.Previous.close()
	if w.published == w.generation {
		w.clearExcept(w.generation)
	} else {
		_ = os.RemoveAll(w.path("")) // what stays, the next bake clears
	}
	return errors.Join(err, w.lock.Unlock())
}
