//go:build cgo && linux

package main

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

const asProgram = "ACPLAY_TEST_AS_PROGRAM"

// TestMain lets a test start this binary as acplay, since GLFW reads its environment once.
func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

func program(t *testing.T, env []string, args ...string) *exec.Cmd {
	t.Helper()
	if os.Getenv("DISPLAY") == "" {
		t.Skip("no display; 'make test' runs this under Xvfb")
	}
	cmd := exec.CommandContext(t.Context(), os.Args[0], args...)
	cmd.Env = slices.Concat(os.Environ(), env, []string{asProgram + "=1", "XDG_CONFIG_HOME=" + t.TempDir()})
	return cmd
}

func shot(t *testing.T, dir string, args ...string) image.Image {
	t.Helper()
	path := filepath.Join(t.TempDir(), "shot.png")
	if out, err := program(t, nil, append([]string{"shot", "--cache", dir, "--out", path, "--size", "320x180"}, args...)...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return conformance.Picture(t, path)
}

func TestTheViewFromAboveMatchesTheOverview(t *testing.T) {
	dir := conformance.Dir(t, "world")
	got := shot(t, baked.Dats(t, dir), "--at", "AAB50001 0 0 0", "--overhead", "1152", "--size", "1536x1536", "--time", "0.5")
	conformance.WantOverview(t, got)
}

func TestTheDemoShowsDayAndNightWithoutItsDats(t *testing.T) {
	dir := baked.World(t, worldtest.Village(t))
	noon, night := shot(t, dir, "--time", "0.5", "--day-group", "0"), shot(t, dir, "--time", "0", "--day-group", "0")
	sky, ground := image.Rect(140, 0, 180, 10), image.Rect(0, 150, 100, 180)
	if c := conformance.Mean(noon, sky); c[2] < 180 || c[2] < c[0] {
		t.Errorf("the sky at noon is %v", c)
	}
	if day, dark := conformance.Mean(noon, ground).Len(), conformance.Mean(night, ground).Len(); day < 1.5*dark || dark < 10 {
		t.Errorf("the ground's brightness is %.0f at noon and %.0f at midnight", day, dark)
	}
}

// A millimetre's step must move the picture as little at the far corner of the world as at the near one.
func TestNothingJittersAtTheFarCorner(t *testing.T) {
	w := worldtest.Village(t)
	for _, block := range []space.Landblock{0x0000, 0xFEFE} {
		flat := &record.LandBlock{Header: record.Header{ID: block.TerrainID()}}
		for i := range flat.Terrain {
			flat.Terrain[i] = space.NewSample(1, 0, 1) // all road, so no scenery
		}
		w.Put(t, dat.Cell, flat)
	}
	dir := baked.World(t, w)
	near, far := shot(t, dir, "--at", "00000025 100.001 100.001 0"), shot(t, dir, "--at", "FEFE0025 100.001 100.001 0")
	for i := range 320 * 60 {
		pixel := image.Rect(0, 0, 1, 1).Add(image.Pt(i%320, 120+i/320))
		if a, b := conformance.Mean(near, pixel), conformance.Mean(far, pixel); a.Sub(b).Len() > 3 {
			t.Fatalf("pixel %v is %v at 0000 and %v at FEFE", pixel.Min, a, b)
		}
	}
}

func TestAMachineThatCannotDrawIsToldWhy(t *testing.T) {
	dir := baked.World(t, worldtest.Village(t))
	for env, want := range map[string]string{"DISPLAY=": "no display", "MESA_GL_VERSION_OVERRIDE=3.3": "OpenGL 4.1"} {
		cmd := program(t, []string{env, "LIBGL_ALWAYS_SOFTWARE=1"}, "--cache", dir, "--for", "1s")
		out, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(out), want) || strings.Count(string(out), "\n") != 1 {
			t.Errorf("%s: exit %d with %q", env, cmd.ProcessState.ExitCode(), out)
		}
	}
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	run(t, "", "--cache", dir, "--keys", "emacs").Want(t, 2, "retail")
	run(t, "", "--cache", dir, "--trace", "sky,moon").Want(t, 2, "moon", "physics")
	run(t, "", "--cache", dir, "--at", "0101").Want(t, 1, "0101", "acbake build")
	run(t, "", "--cache", dir, "--size", "big").Want(t, 2, "1280x720")
	run(t, "", "--cache", dir, "--day-group", "99").Want(t, 1, "acbake show sky")
}

// The terrain runs through the top of the inn's stairwell, and must not be seen there.
func TestTheStairsToACellarAreNotCoveredByTerrain(t *testing.T) {
	w, at := worldtest.Village(t), "0xA9B40101 [85 113.6 48.08] 0.707107 0 0 0.707107"
	look := func() image.Image { return shot(t, baked.World(t, w), "--at", at, "--fly") }
	before := look()
	worldtest.Edit(t, w, dat.Cell, space.Landblock(0xA9B4).TerrainID(), func(r *record.LandBlock) { clear(r.Heights[:]) })
	stairs := image.Rect(140, 150, 180, 180)
	if with, without := conformance.Mean(before, stairs), conformance.Mean(look(), stairs); with.Sub(without).Len() > 2 {
		t.Errorf("the stairwell is %v with the ground at its top and %v with the ground far below", with, without)
	}
}
