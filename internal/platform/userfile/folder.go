package userfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/robustio"
)

// Folder is files that belong together, such as a set of dats. They are written in a hidden folder on the same disk,
// and appear only once all are complete.
type Folder struct {
	dir, hidden string
	dirExists   bool
	files       []*os.File
}

// NewFolder starts files for a folder, which need not exist yet. The caller must call Discard, also after Commit.
func NewFolder(dir string) (*Folder, error) {
	dir = filepath.Clean(dir)
	f, parent := &Folder{dir: dir}, filepath.Dir(dir)
	if _, err := os.Stat(dir); err == nil {
		f.dirExists, parent = true, dir
	}
	err := os.MkdirAll(parent, 0o777)
	if err == nil {
		f.hidden, err = os.MkdirTemp(parent, draftPrefix)
	}
	if err == nil { // the inner folder gets ordinary permissions, which MkdirTemp's does not
		err = os.Mkdir(filepath.Join(f.hidden, "new"), 0o777)
	}
	if err != nil {
		f.Discard()
		return nil, fmt.Errorf("%s cannot be written (%w); choose another folder with --out", dir, withoutPath(err))
	}
	return f, nil
}

// Create starts one file. Commit or Discard closes it.
func (f *Folder) Create(name string) (*os.File, error) {
	file, err := os.OpenFile(filepath.Join(f.hidden, "new", name), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		f.files = append(f.files, file)
	}
	return file, err
}

type move struct{ from, to string }

// Commit renames a new folder into place. In an existing one it moves the files, and undoes that if one fails. It first
// waits for the disk, or a power cut could leave files of the right name and size without their content.
func (f *Folder) Commit() error {
	var moves []move
	for _, file := range f.files {
		name := filepath.Base(file.Name())
		target := filepath.Join(f.dir, name)
		if _, err := os.Lstat(target); err == nil {
			moves = append(moves, move{target, filepath.Join(f.hidden, name)})
		}
		if err := errors.Join(file.Sync(), file.Close()); err != nil {
			return fmt.Errorf("%s cannot be written (%w); make room, or choose another --out", target, withoutPath(err))
		}
		moves = append(moves, move{file.Name(), target})
	}
	if !f.dirExists {
		complete := filepath.Join(f.hidden, "new")
		SyncFolder(complete)
		moves = []move{{complete, f.dir}}
	}
	for i, m := range moves {
		if err := robustio.Rename(m.from, m.to); err != nil {
			return errors.Join(fmt.Errorf("%w; close the programs that use %s and try again", err, f.dir), f.undo(moves[:i]))
		}
	}
	SyncFolder(filepath.Dir(f.hidden)) // where the new names are
	return nil
}

// SyncFolder makes a folder's names survive a power cut, on the systems that can.
func SyncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
}

func (f *Folder) undo(moves []move) error {
	for _, m := range slices.Backward(moves) {
		if err := robustio.Rename(m.to, m.from); err != nil {
			kept := f.hidden
			f.hidden = "" // so that Discard spares it
			return fmt.Errorf("%w; move the earlier files back from %s", err, kept)
		}
	}
	return nil
}

// Discard removes whatever has not been committed.
func (f *Folder) Discard() {
	for _, file := range f.files {
		_ = file.Close() // it may be closed already
	}
	if f.hidden != "" {
		_ = os.RemoveAll(f.hidden)
	}
}
