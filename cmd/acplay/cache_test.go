//go:build cgo && linux

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/derethkit/derethkit/bake"
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

const heightQuestion = `{"landblock": "A9B4", "x": 0, "y": 0}`

func raisedVillage(t *testing.T) string {
	w := worldtest.Village(t)
	worldtest.Edit(t, w, dat.Cell, 0xA9B4FFFF, func(r *record.LandBlock) { r.Heights[0] += 5 })
	return w.Save(t)
}

func TestWithoutAcbakeEveryCommandRefusesACacheThatIsBehind(t *testing.T) {
	dats := worldtest.Village(t).Save(t)
	dir, raised := baked.Dats(t, dats), raisedVillage(t)
	t.Setenv("PATH", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	t.Chdir(t.TempDir())
	for _, line := range []string{"query height", "shot --out a.png", "bench", "serve --listen 127.0.0.1:0", "replay a.pcap --headless", "replay a.pcap", "--headless", "--for 1s"} {
		r := run(t, heightQuestion, append(strings.Fields(line), "--cache", dir, "--dats", raised)...)
		r.Want(t, 2, "cannot be brought up to date", "acbake is neither beside", "to use it as it is")
		if r.Stdout != "" {
			t.Errorf("%s printed %s", line, r.Stdout)
		}
	}
	if r := run(t, heightQuestion, "query", "height", "--cache", dir, "--dats", dats); r.Err != nil || r.Stderr != "" {
		t.Errorf("a current cache needs acbake: %v %s", r.Err, r.Stderr)
	}
}

func TestAFolderDroppedOnTheProgramIsExplained(t *testing.T) {
	run(t, "", t.TempDir()).Want(t, 2, "onto its window")
}

func TestAnAcbakeOfAnOlderVersionIsNamed(t *testing.T) {
	bin := t.TempDir()
	script := "#!/bin/sh\necho 'acbake: unknown command \"update\" for \"acbake\"' >&2\nexit 2\n"
	if err := os.WriteFile(filepath.Join(bin, "acbake"), []byte(script), 0o777); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin)
	run(t, heightQuestion, "query", "height", "--cache", t.TempDir(), "--dats", raisedVillage(t)).Want(t, 2, bin, "another version")
}

func TestClientsThatStartTogetherAllGetTheNewWorld(t *testing.T) {
	bin, dir, raised := t.TempDir(), baked.World(t, worldtest.Village(t)), raisedVillage(t)
	build := exec.CommandContext(t.Context(), "go", "build", "-o", bin, "./cmd/acbake")
	build.Dir = conformance.Checkout(t)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	t.Setenv("PATH", bin)
	old := run(t, heightQuestion, "query", "height", "--cache", dir).OK(t)
	want := run(t, heightQuestion, "query", "height", "--cache", baked.Dats(t, raised)).OK(t)
	if string(old) == string(want) {
		t.Fatal("the edit changed nothing")
	}
	var clients errgroup.Group
	for range 6 {
		clients.Go(func() error {
			r := run(t, heightQuestion, "query", "height", "--json", "--cache", dir, "--dats", raised)
			if r.Stdout != string(want) || strings.Contains(r.Stderr, "{") {
				return fmt.Errorf("got %s%s%w", r.Stdout, r.Stderr, r.Err)
			}
			return r.Err
		})
	}
	if err := errors.Join(clients.Wait(), bake.Verify(t.Context(), bake.VerifyOptions{Cache: dir, Dats: raised})); err != nil {
		t.Error(err)
	}
}
