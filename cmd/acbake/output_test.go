package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestACommandReplacesItsOwnOutputAndNoOtherFile(t *testing.T) {
	before, after := edited(t, func(w worldtest.World) {
		raiseBy12(t)(w)
		w[dat.Local][0x23000FFF] = []byte("new")
	})
	for _, line := range []string{
		"manifest", "manifest --json", "map --scale 2", "diff", "diff --json",
		"diff --format markdown --only record", "diff --format html --only record",
	} {
		out, code := filepath.Join(t.TempDir(), "out"), 0
		command := func(cache string, more ...string) []string {
			args := append(strings.Fields(line), "--out", out, "--cache", cache)
			if args[0] == "diff" {
				args, code = append(args, cache, map[string]string{before: after, after: before}[cache]), 1
			}
			return append(args, more...)
		}
		run(t, command(before)...).Want(t, code)
		first := read(t, out)
		run(t, command(after)...).Want(t, code)
		if read(t, out) == first {
			t.Errorf("%s kept its earlier output", line)
		}
		if !strings.HasPrefix(line, "map") {
			annotated := read(t, out) + "# Ask Ana about this hill.\n"
			write(t, out, annotated)
			run(t, command(before)...).Want(t, 2, "edited", "--overwrite")
			if read(t, out) != annotated {
				t.Errorf("%s replaced a file that was added to", line)
			}
		}
		write(t, out, "my notes")
		run(t, command(after)...).Want(t, 2, "--overwrite")
		if read(t, out) != "my notes" {
			t.Errorf("%s replaced another file", line)
		}
		run(t, command(after, "--overwrite")...).Want(t, code)
	}
}

func TestNoInputAndNoDatIsWrittenOver(t *testing.T) {
	cache, other := edited(t, raiseBy12(t))
	portal := filepath.Join(worldtest.Village(t).Save(t), "client_portal.dat")
	backup, manifest := portal+".backup", filepath.Join(t.TempDir(), "world.manifest")
	write(t, backup, read(t, portal))
	run(t, "manifest", "--cache", other, "--out", manifest).OK(t)
	for _, path := range []string{portal, backup, manifest, filepath.Join(cache, "CATALOG")} {
		content := read(t, path)
		run(t, "diff", manifest, cache, "--out", path, "--overwrite").Want(t, 2, "never written over")
		if path != manifest {
			run(t, "manifest", "--cache", cache, "--out", path, "--overwrite").Want(t, 2, "never written over")
		}
		if read(t, path) != content {
			t.Errorf("%s was written over", path)
		}
	}
}

func TestAnExportLeavesAnEditedModelAlone(t *testing.T) {
	cache, _ := edited(t, raiseBy12(t))
	out := t.TempDir()
	model := filepath.Join(out, "A9B4.glb")
	write(t, model, "edited")
	run(t, "export", "A9B4", "A8B3", "--cache", cache, "--out", out).Want(t, 1, "A9B4.glb is there", "A8B3.glb")
	if read(t, model) != "edited" {
		t.Error("the model was replaced")
	}
	run(t, "export", "A9B4", "--cache", cache, "--out", out, "--overwrite").OK(t)
	run(t, "export", "A9B4", "--cache", cache, "--out", out).OK(t)
}
