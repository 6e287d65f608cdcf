package main

import (
	"bytes"
	"cmp"
	"errors"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"acdat": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("AC_DATS", filepath.Join(env.WorkDir, "dats"))
			return writeDats(env.Getenv("AC_DATS"), fixture())
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "edit": edit},
	})
}

// exits runs acdat and checks its exit code: exits CODE ARG...
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if exit, ok := errors.AsType[*exec.ExitError](ts.Exec("acdat", args[1:]...)); ok {
		code = exit.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// edit saves the last output with the first of each OLD replaced: edit FILE [OLD NEW]...
func edit(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile("stdout")
	for pair := range slices.Chunk(args[1:], 2) {
		if !strings.Contains(text, pair[0]) {
			ts.Fatalf("the output lacks %s", pair[0])
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
}

// acdat runs the program in this process and returns its output. The exit code must be 0.
func acdat(t *testing.T, stdin []byte, args ...string) []byte {
	t.Helper()
	var stdout bytes.Buffer
	root := newRoot()
	root.SetArgs(args)
	root.SetIn(bytes.NewReader(stdin))
	root.SetOut(&stdout)
	if code := cli.Run(root); code != 0 {
		t.Fatalf("acdat %v: exit code %d", args, code)
	}
	return stdout.Bytes()
}

func TestConformanceRecordsSurviveShowThenPack(t *testing.T) {
	source, empty, out := conformance.Dir(t, "dat"), t.TempDir(), t.TempDir()
	if err := writeDats(empty, map[dat.Kind][]record.Record{dat.Portal: nil}); err != nil {
		t.Fatal(err)
	}
	shown := acdat(t, nil, "show", "--all", "--json", "--dats", source)
	acdat(t, shown, "pack", "--dats", empty, "--out", out, "-")
	if !bytes.Equal(acdat(t, nil, "show", "--all", "--json", "--dats", out), shown) {
		t.Error("the packed dats show differently")
	}
	type line struct {
		Dat, ID, Type, SHA256 string
		Size                  int
	}
	byID := func(a, b line) int { return cmp.Compare(a.Dat+a.ID, b.Dat+b.ID) }
	got, want := conformance.DecodeLines[line](t, shown), conformance.Lines[line](t, "dat", "records.jsonl")
	slices.SortFunc(got, byID)
	slices.SortFunc(want, byID)
	if !slices.Equal(got, want) {
		t.Error("the records are not those of records.jsonl")
	}
}

func TestPackKeepsHeaderAndEntries(t *testing.T) {
	source, out := t.TempDir(), t.TempDir()
	if err := writeDats(source, fixture()); err != nil {
		t.Fatal(err)
	}
	line := `{"dat":"portal","id":"31000001","type":"String","value":{"value":"new"}}`
	acdat(t, []byte(line+strings.Replace(line, "31000001", "31000002", 1)), "pack", "--dats", source, "--out", out, "-")
	set, err := dat.OpenSet(out)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = set.Close() })
	portal := set.File(dat.Portal)
	for _, want := range []dat.Entry{
		{ID: 0x02000001, Version: 3, Date: 1000, Iteration: 1},
		{ID: 0x31000001, Version: 3, Date: 1000, Iteration: 6},
		{ID: 0x31000002, Version: 3, Iteration: 6},
	} {
		got, err := portal.Find(want.ID)
		got.Offset, got.Size = 0, 0
		if got != want || portal.Header().GameVersion != 77 {
			t.Errorf("got %+v (%v), want %+v", got, err, want)
		}
	}
}

func TestExportedModelHasItsSurfacesPalette(t *testing.T) {
	records, source, out := fixture(), t.TempDir(), t.TempDir()
	own := &record.Palette{Header: record.Header{ID: 0x04000002}, Colors: []record.Color{0xFFAA5500}}
	for _, r := range records[dat.Portal] {
		if surface, ok := r.(*record.Surface); ok {
			surface.Type, surface.OrigPaletteID = record.SurfaceImage, own.ID
		}
	}
	records[dat.Portal] = append(records[dat.Portal], own)
	if err := writeDats(source, records); err != nil {
		t.Fatal(err)
	}
	acdat(t, nil, "export", "02000001", "--dats", source, "--out", out)
	model, err := os.ReadFile(filepath.Join(out, "02000001.glb"))
	if err != nil {
		t.Fatal(err)
	}
	texture, err := png.Decode(bytes.NewReader(model[max(0, bytes.Index(model, []byte("\x89PNG"))):]))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := color.NRGBAModel.Convert(texture.At(0, 0)), own.Colors[0].NRGBA(); got != want {
		t.Errorf("the texture is %v, want %v", got, want)
	}
}

func TestEveryCommandHasAnExampleAndIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join(conformance.Checkout(t), "docs", "operators", "acdat.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, cmd := range newRoot().Commands() {
		if name := "acdat " + cmd.Name(); !strings.Contains(cmd.Example, name) || !bytes.Contains(manual, []byte(name)) {
			t.Errorf("%s lacks an example or a place in the manual", name)
		}
	}
}
