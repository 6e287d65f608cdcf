package install

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const sourceName = "SOURCE"

// Source is a note in a cache of the dats that it was baked from. It is only a hint, by which a change is noticed
// without reading them.
type Source struct {
	Dats  string `json:"dats"`
	Files []File `json:"files"`
}

// File is one dat.
type File struct {
	Name     string `json:"name"`
	Size     int64  `json:"size"`
	Modified int64  `json:"modified"` // in nanoseconds since 1970
}

// Inspect returns some dats as they are now.
func Inspect(dats string) Source {
	s := Source{Dats: folderOf(dats)}
	listing, _ := os.ReadDir(s.Dats) // then it has no files
	for _, entry := range listing {
		if info, err := os.Stat(filepath.Join(s.Dats, entry.Name())); err == nil && strings.EqualFold(filepath.Ext(entry.Name()), ".dat") {
			s.Files = append(s.Files, File{entry.Name(), info.Size(), info.ModTime().UnixNano()})
		}
	}
	return s
}

// Save writes the note into a cache.
func (s Source) Save(cache string) error {
	text, err := json.MarshalIndent(s, "", " ")
	if err == nil {
		err = os.WriteFile(filepath.Join(cache, sourceName), text, 0o666)
	}
	if err != nil {
		return fmt.Errorf("acplay will not notice when the dats change (%w); check the folder and the disk", err)
	}
	return nil
}

// SourceOf reads a cache's note, and reports whether it has one that makes sense.
func SourceOf(cache string) (s Source, known bool) {
	const longest = 1 << 20
	file, err := os.Open(filepath.Join(cache, sourceName))
	if err != nil {
		return s, false
	}
	defer func() { _ = file.Close() }() // nothing was written
	err = json.NewDecoder(io.LimitReader(file, longest)).Decode(&s)
	return s, err == nil && filepath.IsAbs(s.Dats)
}

// Changed reports whether the dats are still there, and not as they were.
func (s Source) Changed() bool {
	now := Inspect(s.Dats).Files
	return len(now) > 0 && !slices.Equal(now, s.Files)
}
