package plugin_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

func requiring(t *testing.T, r *clienttest.Rig) {
	s := offline(t, r)
	s.write("tools/lists.lua", "\ufeffruns = (runs or 0) + 1\r\nreturn {name = ..., nap = function() sleep(1) return require 'tools.empty' end}")
	s.write("tools/empty.lua", "sleep(0.1)")
	r.Do(s.load(`local lists = require "tools.lists"
print(lists.name, lists == require "tools/lists", runs, lists.nap(), (pcall(require, "absent")))`))
	s.hear("tools.lists true 1 true false")

	big := "--" + strings.Repeat(" ", 3<<20)
	for _, c := range []struct{ module, want string }{
		{"\nif then", "m.lua:2: syntax error"},
		{"\nerror('bad')", "m.lua:2: bad"},
		{"return {f = function()\nreturn nil + 1 end}", "m.lua:2: "},
		{"\nwhile true do end", "m.lua:2: it ran too long"},
		{"\nfor i = 1, 9999 do every(1, print) end", "m.lua:2: too many timers"},
		{"\nrequire 'm'", `m.lua:2: "m" is still being loaded`},
		{"\nrequire 'm.lua'", `to require; a name has dots for folders, and no ".lua"`},
		{"\nfor i = 1, 999 do pcall(require, 'n' .. i) end", "m.lua:2: too many required files"},
		{"\nrequire 'big'\n" + big, "m.lua:2: the required files are too long"},
	} {
		s := offline(t, r)
		s.write("m.lua", c.module)
		s.write("big.lua", big)
		if err := s.load(`require("m").f()`); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q gives %v, which lacks %q", c.module, err, c.want)
		}
	}
}

func confinedRequire(t *testing.T, r *clienttest.Rig) {
	s := offline(t, r)
	outside := s.write("outside.lua", `print("outside runs")`)
	main := s.write("own/main.lua", `command("try", "", function(name) print(pcall(require, name)) end)`)
	s.write("own/inside.lua", `return "inside runs"`)
	r.Do(s.Load(main))
	for _, name := range []string{"../outside", `..\outside`, "..outside", strings.TrimSuffix(outside, ".lua"), "C:outside", ""} {
		s.enter("/try " + name)
		s.hear("cannot be required")
	}
	if err := os.Symlink(s.dir, filepath.Join(s.dir, "own", "up")); err != nil {
		t.Skip("links cannot be made:", err)
	}
	s.enter("/try up.outside")
	s.hear("it must be a file within")

	linked := offline(t, r)
	r.Do(os.Symlink(main, filepath.Join(linked.dir, "link.lua")))
	r.Do(linked.Load(filepath.Join(linked.dir, "link.lua")))
	linked.enter("/try inside")
	linked.hear("true inside runs")
}

func reloadingRequired(t *testing.T, r *clienttest.Rig) {
	s := offline(t, r)
	if err := s.load(`local version = require "lib.version" command("v", "", function() print("version", version) end)`); err == nil {
		t.Error("it starts without the file that it requires")
	}
	expect := func(text, answer string) {
		t.Helper()
		s.write("lib/version.lua", text)
		s.notice()
		s.warnings = nil
		s.enter("/v")
		s.hear(answer)
	}
	expect("return 1", "version 1")
	expect("return (", "goes on as it was")
	s.hear("version 1")
	expect("return 2", "version 2")

	r.Do(os.Remove(filepath.Join(s.dir, "test.lua")))
	s.notice()
	s.hear("is gone")
	s.write("lib/version.lua", "return 3")
	s.notice()
	if s.count("Loaded") > 0 {
		t.Errorf("a deleted plugin came back: %q", s.chat)
	}
}
