package dat

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Set is the dats of one install. Any of them may be absent.
type Set struct {
	dir   string
	files [4]*File
}

// OpenSet opens the dats in a folder, or in the folder of the dat that path names. File names match in any letter
// case, and portal.dat and cell.dat are accepted too. It fails if there is no dat, or if one is unusable.
func OpenSet(path string) (*Set, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, &Error{path, 0, ErrNotFound, "there is no such folder; give the one that holds " + Portal.FileName()}
	} else if err != nil {
		return nil, systemError(path, err)
	}
	set := &Set{dir: filepath.Clean(path)}
	if !info.IsDir() {
		set.dir = filepath.Dir(path)
	}
	listing, err := os.ReadDir(set.dir)
	if err != nil {
		return nil, systemError(set.dir, err)
	}
	for _, kind := range Kinds() {
		if name := findFile(listing, kind); name != "" {
			if set.files[kind], err = openAs(filepath.Join(set.dir, name), kind); err != nil {
				return nil, errors.Join(err, set.Close())
			}
		}
	}
	if len(set.Files()) == 0 {
		return nil, set.Require(Portal)
	}
	return set, nil
}

func findFile(listing []fs.DirEntry, kind Kind) string {
	var found string
	best := 0
	for _, entry := range listing {
		name, rank := strings.ToLower(entry.Name()), 0
		switch {
		case entry.Name() == kind.FileName():
			rank = 3
		case strings.EqualFold(name, kind.FileName()):
			rank = 2
		case name == kind.String()+".dat",
			kind == Local && strings.HasPrefix(name, "client_local_") && strings.HasSuffix(name, ".dat"):
			rank = 1
		}
		if rank > best {
			found, best = entry.Name(), rank
		}
	}
	return found
}

func openAs(path string, kind Kind) (*File, error) {
	f, err := Open(path)
	if err == nil && f.kind != kind {
		reason := fmt.Sprintf("this is a %v dat under the %v dat's name, so files were swapped; rename it to %s",
			f.kind, kind, f.kind.FileName())
		return nil, errors.Join(&Error{path, 0, ErrCorrupt, reason}, f.Close())
	}
	return f, err
}

// Dir returns the folder that holds the dats.
func (s *Set) Dir() string { return s.dir }

// File returns one dat, or nil if the install lacks it.
func (s *Set) File(kind Kind) *File {
	if int(kind) >= len(s.files) {
		return nil
	}
	return s.files[kind]
}

// Files returns the dats that are present, in the order of [Kinds].
func (s *Set) Files() []*File {
	var present []*File
	for _, f := range s.files {
		if f != nil {
			present = append(present, f)
		}
	}
	return present
}

// Require returns an error that names the first of these dats that is missing.
func (s *Set) Require(kinds ...Kind) error {
	for _, kind := range kinds {
		if s.File(kind) == nil {
			return &Error{s.dir, 0, ErrNotFound, fmt.Sprintf(
				"%s is missing; copy it here, or give the folder of your Asheron's Call install", kind.FileName())}
		}
	}
	return nil
}

// Close closes every dat.
func (s *Set) Close() error {
	var errs []error
	for _, f := range s.Files() {
		errs = append(errs, f.Close())
	}
	return errors.Join(errs...)
}
