package datpack

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/derethkit/derethkit/formats/dat"
)

// checkOutput refuses a folder in which writing would harm the source, lose dats unasked or mix two sets.
func (p *Patch) checkOutput(dir string, names []string) error {
	out, err := os.Stat(dir)
	if err != nil {
		return nil // it is yet to be made, and making it says what is wrong
	}
	if !out.IsDir() {
		return fmt.Errorf("%s is a file; give a folder with --out", dir)
	}
	isSource := func(path string, candidate fs.FileInfo) bool {
		source, err := os.Stat(path)
		return err == nil && os.SameFile(source, candidate)
	}
	if isSource(p.source.Dir(), out) {
		return fmt.Errorf("%s holds the source dats, which pack never changes; choose another folder with --out", dir)
	}
	listing, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range listing {
		path := filepath.Join(dir, entry.Name())
		info, err := entry.Info()
		switch {
		case !strings.EqualFold(filepath.Ext(path), ".dat"):
		case err == nil && slices.ContainsFunc(p.source.Files(), func(f *dat.File) bool { return isSource(f.Path(), info) }):
			return fmt.Errorf("%s is one of the source dats, which pack never changes; choose another folder with --out", path)
		case !p.options.Overwrite:
			return fmt.Errorf("%s already exists; choose another folder, or replace its dats with --overwrite", path)
		case !slices.Contains(names, entry.Name()) || entry.IsDir():
			return fmt.Errorf("%s would be left among the new dats; remove it or choose another folder", path)
		}
	}
	return nil
}

// stage is a hidden folder, on the output's own disk, in which the dats are written before they are moved into place.
type stage struct {
	dir, temporary string
	dirExists      bool
}

func newStage(dir string) (*stage, error) {
	s, parent := &stage{dir: dir}, filepath.Dir(dir)
	if _, err := os.Stat(dir); err == nil {
		s.dirExists, parent = true, dir
	}
	err := os.MkdirAll(parent, 0o777)
	if err == nil {
		s.temporary, err = os.MkdirTemp(parent, ".acdat-pack-")
	}
	if err != nil {
		return nil, err
	}
	// The inner folder gets ordinary permissions, which MkdirTemp's does not.
	if err := os.Mkdir(s.path("new"), 0o777); err != nil {
		s.discard()
		return nil, err
	}
	return s, nil
}

func (s *stage) path(parts ...string) string {
	return filepath.Join(s.temporary, filepath.Join(parts...))
}

func (s *stage) write(name string, fill func(*os.File) error) error {
	file, err := os.Create(s.path("new", name))
	if err != nil {
		return err
	}
	if err = fill(file); err == nil {
		err = file.Sync()
	}
	return cmp.Or(err, file.Close())
}

// publish renames a new folder into place. In an existing one it moves the files, and undoes that if one fails.
func (s *stage) publish(names []string) error {
	if !s.dirExists {
		return robustio.Rename(s.path("new"), s.dir)
	}
	var moves [][2]string
	for _, name := range names {
		target := filepath.Join(s.dir, name)
		if _, err := os.Lstat(target); err == nil {
			moves = append(moves, [2]string{target, s.path(name)})
		}
		moves = append(moves, [2]string{s.path("new", name), target})
	}
	for i, move := range moves {
		if err := robustio.Rename(move[0], move[1]); err != nil {
			for _, done := range slices.Backward(moves[:i]) {
				err = errors.Join(err, robustio.Rename(done[1], done[0]))
			}
			return fmt.Errorf("%w; close the programs that use %s and try again", err, s.dir)
		}
	}
	return nil
}

func (s *stage) discard() { _ = os.RemoveAll(s.temporary) }
