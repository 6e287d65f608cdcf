package plugin

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/derethkit/derethkit/internal/platform/userfile"
	"github.com/derethkit/derethkit/runtime/internal/lua/sandbox"
	"github.com/derethkit/derethkit/runtime/internal/lua/watch"
)

// modules is what one script has required.
type modules struct {
	byFile map[string]*module // by the name within the plugin's folder
	size   int                // of all their text
}

// module is a required file. It is read and compiled once, whether that works or not.
type module struct {
	topLevel *sandbox.Held
	err      error // why there is no top level
	running  bool
	result   *sandbox.Held // nil until the top level has returned
}

// moduleName has parts that can name a file on any system, and can never lead upwards.
var moduleName = regexp.MustCompile(`^[\pL\pM\pN_ -]+([./][\pL\pM\pN_ -]+)*$`)

// require is Lua's, but looks only in the plugin's folder.
func (s *script) require(l *lua.LState) int {
	const longestName = 200
	name := sandbox.CheckString(l, 1)
	if len(name) > longestName || !moduleName.MatchString(name) {
		l.ArgError(1, fmt.Sprintf(`%.60q cannot be required; for tools/lists.lua in the plugin's folder, write "tools.lists"`, name))
	}
	m := s.module(filepath.FromSlash(strings.ReplaceAll(name, ".", "/")) + ".lua")
	raiseIf(l, m.err)
	if m.running {
		l.RaiseError("%q is still being loaded: two files require each other, or it waits at its top level", name)
	}
	if m.result == nil {
		m.result = s.vm.Hold(m.run(l, s.vm.String(name)))
	}
	return sandbox.Return(l, m.result.Value())
}

func (m *module) run(l *lua.LState, name lua.LValue) lua.LValue {
	m.running = true
	defer func() { m.running = false }() // also after an error that pcall catches
	l.Push(m.topLevel.Value())
	l.Push(name)
	l.Call(1, 1)
	if l.Get(-1) == lua.LNil {
		return lua.LTrue
	}
	return l.Get(-1)
}

func (s *script) module(file string) *module {
	if m := s.modules.byFile[file]; m != nil {
		return m
	}
	s.api.hasRoom(len(s.modules.byFile), maxModules, "required files")
	m := new(module)
	m.topLevel, m.err = s.loadModule(file)
	s.modules.byFile[file] = m
	return m
}

func (s *script) loadModule(file string) (*sandbox.Held, error) {
	slot := s.api.slot
	path, err := userfile.Within(slot.folder(), file)
	if err != nil {
		return nil, err
	}
	if slot.required == nil {
		slot.required = watch.New(sandbox.MaxSource)
	}
	f := slot.required.Follow(path)
	if errors.Is(f.Err, fs.ErrNotExist) {
		return nil, fmt.Errorf(`there is no %s to require; a name has dots for folders, and no ".lua"`, path)
	}
	s.modules.size += len(f.Text)
	if s.modules.size > sandbox.MaxSource {
		s.vm.Abort(fmt.Errorf("the required files are too long: the limit is %d MiB in all", sandbox.MaxSource>>20))
	}
	program, err := compile(f)
	if err != nil {
		return nil, err
	}
	return s.vm.Load(program), nil
}
