package plugin_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

func reloading(t *testing.T, r *clienttest.Rig) {
	s := offline(t, r)
	if err := s.Load(filepath.Join(s.dir, "absent.lua")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
	if err := s.load("\nif then"); err == nil || !strings.Contains(err.Error(), "test.lua:2: syntax error") {
		t.Errorf("a mistake gives %v", err)
	}
	version := func(n int) string {
		return fmt.Sprintf(`set_setting("runs", setting("runs", 0) + 1) on_stop(function() print("bye") end)
command("v", "", function() print("version %d, run", setting("runs")) end) sleep(99)`, n)
	}
	expect := func(text, answer string) {
		t.Helper()
		s.write("test.lua", text)
		s.notice()
		s.warnings = nil
		s.enter("/v")
		s.hear(answer)
	}
	expect(version(1), "version 1, run 1")
	expect(version(2)[:120], "test.lua:2: ") // half saved
	s.hear("version 1, run 1")
	expect(version(2), "bye")
	s.hear("version 2, run 2")

	r.Do(os.Remove(filepath.Join(s.dir, "test.lua")))
	s.notice()
	s.hear("is gone")
	expect(version(3), "version 3, run 3")
	r.Do(os.Chtimes(filepath.Join(s.dir, "test.lua"), time.Time{}, time.Now().Add(time.Hour))) // saved unchanged
	s.notice()
	s.enter("/v")
	s.hear("version 3, run 4")
}

func folders(t *testing.T, r *clienttest.Rig) {
	s := offline(t, r)
	r.Do(s.Load(s.write("b.lua", `print("b runs")`)))
	s.write("a.lua", `error("bad")`)
	s.write("C.LUA", `command("c", "", print) print("c runs")`)
	s.write(".#d.lua", `print("d runs")`)
	s.write("d.txt", `print("d runs")`)
	t.Chdir(s.dir)
	if err := s.LoadFolder("."); err == nil || !strings.Contains(err.Error(), "a.lua:1: bad") {
		t.Errorf("the folder gives %v", err)
	}
	r.Do(s.Load(filepath.Join(s.dir, "C.LUA")))
	r.Do(s.LoadFolder("later"))
	r.Do(os.Mkdir("later", 0o700))
	s.write("later/e.lua", `print("e runs")`)
	s.write("later/b.lua", `print("b runs")`)
	s.notice()
	if s.count("b runs") != 1 || s.count("c runs") != 1 || s.count("d runs") != 0 || s.count("e runs") != 1 || s.count("b is already running") != 1 {
		t.Errorf("the chat has %q", s.chat)
	}
	r.Do(os.Rename("C.LUA", "B2.lua"))
	s.notice()
	if s.count("c runs") != 2 {
		t.Errorf("after a renaming the chat has %q", s.chat)
	}
}

// oldFiles are not read at each look, so a change must show in their size or their time.
func oldFiles(t *testing.T, r *clienttest.Rig) {
	s := offline(t, r)
	save := func(word string, age time.Duration) string {
		path, then := s.write("test.lua", fmt.Sprintf("print(%q)", word)), time.Now().Add(-age).Truncate(time.Hour)
		r.Do(os.Chtimes(path, then, then))
		return path
	}
	r.Do(s.Load(save("one", 5*time.Hour)))
	for _, word := range []string{"two", "three"} {
		save(word, 3*time.Hour)
		s.notice()
		s.hear(word)
	}
}

func watching(t *testing.T, r *clienttest.Rig) {
	s := offline(t, r)
	r.Do(s.LoadFolder(s.dir))
	s.write("new.lua", `print("new runs")`)
	r.Await("the loading", func() bool {
		time.Sleep(5 * time.Millisecond)
		return s.count("new runs") > 0
	})
}

func encodings(t *testing.T, r *clienttest.Rig) {
	const text = "-- é\r\nprint('Grüße', #[[a\r\nb]], setting('to'))\r\nerror('here')\r\n"
	for _, encode := range []func(string) (string, error){
		unicode.UTF8BOM.NewEncoder().String,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String, unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String,
	} {
		s := offline(t, r)
		s.write("test.json", must(encode("{\r\n\"to\": \"Zoë\"}\r\n")))
		if err := s.load(must(encode(text))); err == nil || !strings.Contains(err.Error(), "test.lua:4: here") {
			t.Errorf("the error is %v", err)
		}
		s.hear("Grüße 3 Zoë")
	}
	for text, want := range map[string]string{"\n-- \xe9": "test.lua:2: this is not UTF-8", strings.Repeat(" ", 5<<20): "limit of 4096 KiB"} {
		if err := offline(t, r).load(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v lacks %q", err, want)
		}
	}
}

func settings(t *testing.T, r *clienttest.Rig) {
	first := offline(t, r)
	second := sit(t, r, r.Offline(client.Options{}), first.dir)
	r.Do(first.load(`set_setting("gone", 1) set_setting("gone", nil) set_setting("first", {list = {1, "two", false}, empty = {}})`))
	r.Do(second.load(`set_setting("second", 0.1)`))
	r.Do(errors.Join(first.Close(), second.Close()))
	path := filepath.Join(first.dir, "test.json")
	if got := string(must(os.ReadFile(path))); got != "{\n  \"first\": {\"empty\":[],\"list\":[1,\"two\",false]},\n  \"second\": 0.1\n}\n" {
		t.Errorf("the file has %s", got)
	}
	third := sit(t, r, first.client, first.dir)
	r.Do(third.load(`local list = setting("first").list assert(#list == 3 and list[2] == "two" and setting("gone", 7) == 7) set_setting("x", 1)`))
	r.Do(third.Close())

	third.write("test.json", "{\n\"first\": 1,\n}")
	fourth := sit(t, r, first.client, first.dir)
	if err := fourth.load(`set_setting("x", 2)`); err == nil || !strings.Contains(err.Error(), "test.json:3: ") {
		t.Errorf("a damaged file gives %v", err)
	}
	r.Do(fourth.Close())
	if string(must(os.ReadFile(path))) != "{\n\"first\": 1,\n}" {
		t.Error("a damaged file was overwritten")
	}
}
