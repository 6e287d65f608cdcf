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
		} else {
			h.runAgain(f)
		}
	}
	for _, s := range h.slots {
		if s.required != nil {
			h.reloadRequired(s, s.required.Changes())
		}
	}
}

func (h *Host) runAgain(f watch.File) {
	if err := h.run(f); err != nil {
		h.warn(err)
	} else {
		h.client.Print("Loaded " + f.Path + ".")
	}
}

// reloadRequired starts a plugin afresh after files that it requires have changed, unless one of them does not compile.
func (h *Host) reloadRequired(s *slot, changed []watch.File) {
	for _, f := range changed {
		if _, err := compile(f); err != nil {
			h.warn(h.refuse(s, err))
			return
		}
	}
	if len(changed) > 0 {
		h.runAgain(s.file)
	}
}

func (s *slot) forgetRequired() {
	if s.required != nil {
		s.required.Close()
		s.required = nil
	}
}

func (h *Host) unload(path string) {
	for _, s := range h.slots {
		if s.path == path && s.running != nil {
			h.warn(s.running.stop(nil))
			h.client.Print("Stopped " + s.name + ", since " + path + " is gone.")
		}
		if s.path == path {
			s.forgetRequired()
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
	s.file = f
	program, err := compile(f)
	if err != nil {
		return h.refuse(s, err)
	}
	if s.running != nil {
		h.warn(s.running.stop(nil))
	}
	s.forgetRequired()
	return h.start(s, func(a *API) error { return startScript(a, program) })
}

func compile(f watch.File) (*sandbox.Program, error) {
	if f.Err != nil {
		return nil, f.Err
	}
	return sandbox.Compile(f.Path, []byte(f.Text))
}

// refuse notes that a new version of a plugin cannot be run, and returns what to tell the player.
func (h *Host) refuse(s *slot, reason error) error {
	state := "was not started"
	if s.running != nil {
		state = "goes on as it was"
	}
	h.noteFailure(s.name)
	s.problem = fmt.Errorf("plugin %s %s: %w%s", s.name, state, reason, s.advice())
	return s.problem
}
