// Package watch reads Lua files again when they have been saved, away from the game's goroutine.
package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/derethkit/derethkit/internal/platform/userfile"
)

// Interval is the time between two looks. A change counts once two in a row agree on it, since an editor may be half way.
const Interval = 400 * time.Millisecond

// coarsestClock is longer than the steps of any file system's times. Within it, two savings may have the same time.
const coarsestClock = 3 * time.Second

// File is a file at one moment.
type File struct {
	Path string
	Text string
	Err  error
	time time.Time // saving it unchanged counts too

	settledAs fs.FileInfo // nil unless it was read long enough after its last change
}

// isCurrent reports whether the file need not be read again.
func (f File) isCurrent() bool {
	if f.settledAs == nil {
		return false
	}
	now, err := os.Stat(f.Path)
	return err == nil && os.SameFile(now, f.settledAs) && now.Size() == f.settledAs.Size() && now.ModTime().Equal(f.time)
}

func (f File) equals(other File) bool {
	return f.Text == other.Text && f.time.Equal(other.time) && fmt.Sprint(f.Err) == fmt.Sprint(other.Err)
}

type entry struct {
	told, latest File
	named        bool // and not only found in a folder
}

// Watcher watches files and folders. It must be closed.
type Watcher struct {
	limit   int
	changes chan []File
	closed  chan struct{}

	mutex   sync.Mutex
	files   map[string]*entry
	folders []string
}

// New starts to watch nothing. limit is the size of the largest file.
func New(limit int) *Watcher {
	w := &Watcher{limit: limit, changes: make(chan []File, 1), closed: make(chan struct{}), files: map[string]*entry{}}
	go w.run()
	return w
}

func (w *Watcher) run() {
	for {
		select {
		case <-w.closed:
			return
		case <-time.After(Interval):
			w.Look()
		}
	}
}

// Close stops the watching.
func (w *Watcher) Close() { close(w.closed) }

// Changes returns the files that have been saved, added or removed since it was last called. It does not block.
func (w *Watcher) Changes() []File {
	select {
	case files := <-w.changes:
		return files
	default:
		return nil
	}
}

func (w *Watcher) read(path string) File {
	f := File{Path: path}
	if info, err := os.Stat(path); err == nil {
		f.time = info.ModTime()
		if time.Since(f.time) > coarsestClock {
			f.settledAs = info
		}
	}
	text, err := userfile.ReadUTF8(path, w.limit)
	f.Text, f.Err = string(text), err
	if err != nil {
		f.settledAs = nil
	}
	return f
}

// Add reads a file and watches it. isNew is false if it is watched already, under any name. A missing one is not watched.
func (w *Watcher) Add(path string) (f File, isNew bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if e := w.find(path); e != nil && !errors.Is(e.told.Err, fs.ErrNotExist) {
		e.named = true
		return e.told, false
	}
	if f = w.read(path); !errors.Is(f.Err, fs.ErrNotExist) {
		w.files[path] = &entry{f, f, true}
	}
	return f, true
}

// Follow reads a file and watches it under this very name, even if it is missing.
func (w *Watcher) Follow(path string) File {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	f := w.read(path)
	w.files[path] = &entry{f, f, true}
	return f
}

// AddFolder reads the Lua files of a folder that are not watched yet, and watches it. It need not exist.
func (w *Watcher) AddFolder(dir string) (files []File, err error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if !slices.Contains(w.folders, dir) {
		w.folders = append(w.folders, dir)
	}
	paths, err := w.newcomers(dir)
	for _, path := range paths {
		if w.find(path) == nil { // two of them may be one
			f := w.read(path)
			w.files[path], files = &entry{told: f, latest: f}, append(files, f)
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return files, err
}

func (w *Watcher) find(path string) *entry {
	if e := w.files[path]; e != nil {
		return e
	}
	if wanted, err := os.Stat(path); err == nil {
		for other, e := range w.files {
			if info, err := os.Stat(other); err == nil && os.SameFile(info, wanted) {
				return e
			}
		}
	}
	return nil
}

// newcomers leaves out hidden files, which is where editors keep their locks and copies.
func (w *Watcher) newcomers(dir string) (paths []string, err error) {
	entries, err := os.ReadDir(dir)
	for _, e := range entries {
		path := filepath.Join(dir, e.Name())
		if strings.EqualFold(filepath.Ext(path), ".lua") && e.Name()[0] != '.' && !e.IsDir() && w.find(path) == nil {
			paths = append(paths, path)
		}
	}
	return paths, err
}

// Look looks once. The watcher calls it by itself.
func (w *Watcher) Look() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if len(w.changes) > 0 {
		return
	}
	for _, dir := range w.folders {
		paths, _ := w.newcomers(dir) // AddFolder has told of a folder that cannot be read
		for _, path := range paths {
			w.files[path] = &entry{told: File{Err: fs.ErrNotExist}}
		}
	}
	var removed, saved []File
	for _, path := range slices.Sorted(maps.Keys(w.files)) {
		e := w.files[path]
		f := e.latest
		if !f.isCurrent() {
			f = w.read(path)
		}
		settled := f.equals(e.latest)
		e.latest = f
		if !settled || f.equals(e.told) {
			continue
		}
		e.told = f
		if !errors.Is(f.Err, fs.ErrNotExist) {
			saved = append(saved, f)
		} else {
			removed = append(removed, f)
			if !e.named {
				delete(w.files, path)
			}
		}
	}
	if len(removed)+len(saved) > 0 {
		w.changes <- append(removed, saved...) // a renamed plugin gives up its commands before it asks for them
	}
}
