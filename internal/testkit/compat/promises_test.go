package compat

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/manual"
)

var update = flag.Bool("update", false, "add what the manual now shows to the ledger")

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// keep compares what there is with its record, from which -update never takes anything away.
func keep(t *testing.T, name string, present []string) {
	path := filepath.Join("testdata", name)
	text, err := os.ReadFile(path)
	if !*update {
		must(t, err)
	}
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	slices.Sort(promised)
	slices.Sort(present)
	without := func(these, those []string) []string {
		return slices.DeleteFunc(slices.Compact(slices.Clone(these)), func(line string) bool {
			_, found := slices.BinarySearch(those, line)
			return found
		})
	}
	if broken := without(promised, present); len(broken) > 0 {
		t.Errorf("this was promised in %s, and is gone or has changed:\n%s", path, strings.Join(broken, "\n"))
	}
	if *update {
		shown := slices.DeleteFunc(slices.Concat(promised, present), isNotInManual(t))
		must(t, os.WriteFile(path, []byte(strings.Join(slices.Compact(slices.Sorted(slices.Values(shown))), "\n")+"\n"), 0o666))
	}
}

// isNotInManual returns a test of whether the manual lacks the flag, the key or the Lua name that a line ends with.
func isNotInManual(t *testing.T) func(line string) bool {
	word, shown := regexp.MustCompile(`[\w-]+`), map[string]bool{}
	for _, page := range manual.Pages(t) {
		text, err := os.ReadFile(page)
		must(t, err)
		for _, code := range regexp.MustCompile("(?s)```.*?```|`[^`]+`").FindAllString(string(text), -1) {
			for _, name := range word.FindAllString(code, -1) {
				shown[name] = true
			}
		}
	}
	name := regexp.MustCompile(`^lua (string|table|math)\.|(--[a-z-]+)(?: VALUE)?$|(?:^lua | gives )\S*?(\w+)(?:\[\])*(?: \w+)?$`)
	return func(line string) bool {
		match := name.FindStringSubmatch(line)
		return match != nil && !shown[match[1]+match[2]+match[3]]
	}
}

func TestPromises(t *testing.T) {
	p := build(t)
	t.Run("commands and flags", func(t *testing.T) {
		keep(t, "flags.txt", slices.Concat(flags(t, p, "acdat"), flags(t, p, "acbake"), flags(t, p, "acplay")))
	})
	t.Run("JSON keys, exit codes and Lua", func(t *testing.T) { keep(t, "outputs.txt", outputs(t, p)) })
	t.Run("what 0.1.0 stored", func(t *testing.T) { stored(t, programs{p.bin, t.TempDir()}, "0.1.0") })
}

// stored opens the files that a release wrote, none of which may ever be rewritten.
func stored(t *testing.T, p programs, release string) {
	must(t, os.CopyFS(p.work, os.DirFS(filepath.Join("testdata", release))))
	events, err := os.ReadFile(filepath.Join(p.work, "play.events"))
	must(t, err)
	simulated := regexp.MustCompile(`(?m)^ *[0-9.]+  | at 0x.*`) // times and places, which a correction may change
	for line, want := range map[string]string{
		"acbake verify":                                                 "intact",
		"acbake diff world.manifest cache":                              "No differences",
		"acplay doctor --settings acplay.toml":                          "distance 12, object distance 6, camera orbit, default keys with 49 changed",
		"acplay --headless --settings acplay.toml < /route list\n/quit": "2: 0xA9B40025 [100.000000 100.000000",
		"acplay replay play.pcap --headless --events state,chat,vitals,object_appeared,object_left,object_changed": string(events),
	} {
		if stdout, stderr, _ := p.run(t, line); !strings.Contains(simulated.ReplaceAllString(stdout, ""), want) || strings.Contains(stderr, "warning") {
			t.Errorf("%s gave no %q in:\n%s%s", line, want, stdout, stderr)
		}
	}
}
