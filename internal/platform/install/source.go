package install

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
	"github.com/zeebo/xxh3"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/platform/busy"
)

const (
	sourceName = "SOURCE"
	draftName  = sourceName + ".new"
)

// NoteFiles returns the names of the files that this package writes into a cache.
func NoteFiles() []string { return []string{sourceName, draftName} }

// Source is a note in a cache of what it was baked from, by which it is known to be current without reading the dats.
type Source struct {
	Dats  string `json:"dats"`
	Files []File `json:"files"`

	// Version 0.1.0 wrote none of these.
	Recipe  string      `json:"recipe,omitempty"`  // the fingerprint of all the baking code
	Catalog string      `json:"catalog,omitempty"` // the checksum of the catalog that the note is about
	Area    *space.Area `json:"area,omitempty"`    // for when the catalog is lost

	Patches []Patch `json:"patches,omitempty"` // that were laid over the dats, in this order
	Base    string  `json:"base,omitempty"`    // the checksum of the catalog of the cache that this one is a patched copy of
}

// File is one dat. Times are in nanoseconds since 1970.
type File struct {
	Name     string `json:"name"`
	Size     int64  `json:"size"`
	Modified int64  `json:"modified"`

	// These tell a file from another of the same size and date. Each is 0 if it cannot be known.
	Changed int64  `json:"changed,omitempty"`       // when it was last written or replaced; copying tools do not keep this
	Inode   uint64 `json:"inode,omitempty,string"`  // or the file index on Windows
	Header  uint64 `json:"header,omitempty,string"` // a hash of the first bytes, for editors that write through a mapping
}

// Inspect returns some dats as they are now. A folder that cannot be read has no files.
func Inspect(dats string) Source {
	s := Source{Dats: folderOf(dats)}
	listing, _ := os.ReadDir(s.Dats)
	for _, entry := range listing {
		if !isDatName(entry.Name()) {
			continue
		}
		path := filepath.Join(s.Dats, entry.Name())
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		file := File{Name: entry.Name(), Size: info.Size(), Modified: info.ModTime().UnixNano(), Header: hashHeader(path)}
		file.Changed, file.Inode = identify(path)
		s.Files = append(s.Files, file)
	}
	return s
}

// isDatName takes every name that dat.OpenSet does.
func isDatName(name string) bool {
	stem, isDat := strings.CutSuffix(strings.ToLower(name), ".dat")
	return isDat && (strings.HasPrefix(stem, "client_") || slices.Contains([]string{"portal", "cell", "highres", "local"}, stem))
}

func hashHeader(path string) uint64 {
	const headerSize = 1024
	file, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer func() { _ = file.Close() }() // nothing was written
	header, err := io.ReadAll(io.LimitReader(file, headerSize))
	if err != nil {
		return 0
	}
	return xxh3.Hash(header)
}

// Settle waits until the disk's clock has ticked since the files last changed, so that any later write gives them
// another time. Only what is read after that may be noted as theirs.
func (s Source) Settle() {
	for _, file := range s.Files {
		tick := 20 * time.Millisecond
		if file.Changed%int64(time.Second) == 0 {
			tick = 2 * time.Second
		}
		age := time.Since(time.Unix(0, file.Changed))
		if age.Abs() < tick {
			time.Sleep(tick - age)
		}
	}
}

// SameFiles reports whether these are surely the very files of an earlier note, and untouched since.
func (s Source) SameFiles(earlier Source) bool {
	return slices.EqualFunc(s.Files, earlier.Files, func(now, then File) bool {
		if now.Header == 0 { // on Windows, another program may hold the file
			now.Header = then.Header
		}
		return now == then && now.Changed != 0
	})
}

// Changed reports whether the dats are still there, with other sizes or dates than the note has.
func (s Source) Changed() bool {
	now := Inspect(s.Dats).Files
	return slices.ContainsFunc(now, func(file File) bool {
		return !slices.ContainsFunc(s.Files, func(then File) bool {
			return file.Name == then.Name && file.Size == then.Size && file.Modified == then.Modified
		})
	})
}

// Save writes the note into a cache whose lock the caller holds. The note's date orders the caches; with keepDate it
// stays that of the note which is there.
func (s Source) Save(cache string, keepDate bool) error {
	path := filepath.Join(cache, sourceName)
	draft := filepath.Join(cache, draftName)
	text, err := json.MarshalIndent(s, "", " ")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft) }() // it is there only after a failure
	if err := os.WriteFile(draft, text, 0o666); err != nil {
		return err
	}
	var errDate error
	if old, err := os.Stat(path); keepDate && err == nil {
		errDate = os.Chtimes(draft, time.Time{}, old.ModTime())
	}
	return errors.Join(errDate, robustio.Rename(draft, path))
}

// SourceOf reads a cache's note, and reports whether it has one that makes sense.
func SourceOf(cache string) (s Source, known bool) {
	const longest = 1 << 20
	file, err := busy.Open(filepath.Join(cache, sourceName))
	if err != nil {
		return Source{}, false
	}
	defer func() { _ = file.Close() }() // nothing was written
	err = json.NewDecoder(io.LimitReader(file, longest)).Decode(&s)
	if err != nil || !filepath.IsAbs(s.Dats) {
		return Source{}, false
	}
	return s, true
}
