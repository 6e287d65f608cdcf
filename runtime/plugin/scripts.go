package plugin

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/derethkit/derethkit/runtime/internal/lua/sandbox"
	"github.com/derethkit/derethkit/runtime/internal/lua/watch"
)

// Load starts a Lua file, and again whenever it is saved, even if it failed this time. A file that is loaded already is
// left as it is. The error for a missing one matches fs.ErrNotExist.
func (h *Host) Load(path string) error {
	if h.closed {
		return ErrStopped
	}
	switch f, isNew := h.watch().Add(filepath.Clean(path)); {
	case errors.Is(f.Err, fs.ErrNotExist):
		return fmt.Errorf("there is no plugin %s (%w); give the path of a Lua file", path, fs.ErrNotExist)
	case isNew:
		return h.run(f)
	}
	return nil
}

// LoadFolder loads every *.lua in a folder, and those that are added later. The folder need not exist. A bad file does
// not keep the others from starting.
func (h *Host) LoadFolder(dir string) error {
	if h.closed {
		return ErrStopped
	}
	files, err := h.watch().AddFolder(dir)
	if err != nil {
		err = fmt.Errorf("the folder of plugins cannot be read: %w", err)
	}
	for _, f := range files {
		err = errors.Join(err, h.run(f))
	}
	return err
}

func (h *Host) watch() *watch.Watcher {
	if h.watcher == nil {
		h.watcher = watch.New(sandbox.MaxSource)
	}
	return h.watcher
}

func (h *Host) reload() {
	if h.watcher == nil {
		return
	}
	for _, f := range h.watcher.Changes() {
		if errors.Is(f.Err, fs.ErrNotExist) {
			h.unload(f.Path)
		} else if err := h.run(f); err != nil {
			h.warn(err)
		} else {
			h.client.Print("Loaded " + f.Path + ".")
		}
	}
}

func (h *Host) unload(path string) {
	for _, s := range h.slots {
		if s.path == path && s.running != nil {
			h.warn(s.running.stop(nil))
			h.client.Print("Stopped " + s.name + ", since " + path + " is gone.")
		}
	}
}

// run starts a file. If it runs already, the old version stops only once the new one has compiled.
func (h *Host) run(f watch.File) error {
	name := strings.TrimSuffix(filepath.Base(f.Path), filepath.Ext(f.Path))
	s, err := h.slotFor(name, f.Path)
	if err != nil {
		h.noteFailure(name)
		return fmt.Errorf("%s: %w", f.Path, err)
	}
	var program sandbox.Program
	if err = f.Err; err == nil {
		program, err = sandbox.Compile(f.Path, []byte(f.Text))
	}
	switch {
	case err != nil && s.running != nil:
		s.problem = fmt.Errorf("plugin %s goes on as it was: %w%s", s.name, err, s.advice())
	case err != nil:
		s.problem = fmt.Errorf("plugin %s was not started: %w%s", s.name, err, s.advice())
	default:
		if s.running != nil {
			h.warn(s.running.stop(nil))
		}
		return h.start(s, func(a *API) error { return startScript(a, program) })
	}
	h.noteFailure(name)
	return s.problem
}
