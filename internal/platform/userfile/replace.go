package userfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

// draftPrefix hides what is still being written, from people and from 'acdat pack'.
const draftPrefix = ".derethkit-partial-"

// Replace leaves the old file or the new one, never a part. A link stays a link, and the file keeps its permissions.
func Replace(path string, content []byte) error { return replace(path, content, true) }

// replace waits for the disk if it is told to, and always before it lets go of an earlier file.
func replace(path string, content []byte, sync bool) error {
	d, err := newDraft(path)
	if err != nil {
		return err
	}
	d.sync = d.sync || sync
	if _, err := d.Write(content); err != nil {
		d.Discard()
		return err
	}
	return d.Commit()
}

// Draft is a file that is being written, and that takes the place of any earlier one only at Commit.
type Draft struct {
	*os.File
	target string
	sync   bool
}

// Create starts a file that grows over time, such as a recording. With no earlier file to keep, it is written under
// its own name, so that a crash leaves what was recorded.
func Create(path string) (*Draft, error) {
	info, err := os.Stat(path)
	if err == nil && info.Mode().IsRegular() {
		return newDraft(path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	return &Draft{File: file, target: path}, nil
}

func newDraft(path string) (*Draft, error) {
	path = followLinks(path)
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(filepath.Join(dir, draftPrefix+rand.Text()[:12]), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	d := &Draft{File: file, target: path}
	if earlier, err := os.Stat(path); err == nil {
		d.sync = true
		_ = file.Chmod(earlier.Mode().Perm()) // some disks have no permissions
	}
	return d, nil
}

// followLinks returns the file that a path leads to, which need not exist yet.
func followLinks(path string) string {
	const longestChain = 40
	for range longestChain {
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
			path = filepath.Join(dir, filepath.Base(path))
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		path = target
	}
	return path
}

// Path returns the name that the file has after Commit.
func (d *Draft) Path() string { return d.target }

// WriteAt words its errors by the file's final name.
func (d *Draft) WriteAt(data []byte, offset int64) (int, error) {
	n, err := d.File.WriteAt(data, offset)
	if err != nil {
		return n, &fs.PathError{Op: "write", Path: d.target, Err: withoutPath(err)}
	}
	return n, nil
}

// Commit closes the file and puts it in place. If that fails, the earlier file stays.
func (d *Draft) Commit() error {
	if d.Name() == d.target {
		return d.Close()
	}
	var err error
	if d.sync {
		err = d.Sync()
	}
	if err == nil {
		err = d.Close()
	}
	if err == nil {
		err = robustio.Rename(d.Name(), d.target) // Windows refuses while another program reads the file
	}
	if err != nil {
		d.Discard()
	}
	return err
}

// Discard closes the file and keeps the earlier one.
func (d *Draft) Discard() {
	_ = d.Close() // the error that led here matters more
	if d.Name() != d.target {
		_ = os.Remove(d.Name())
	}
}

// withoutPath drops a draft's name from an error, since the user knows only the final one.
func withoutPath(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return e.Err
	}
	return err
}
