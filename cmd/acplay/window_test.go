//go:build cgo && linux

package main

import (
	"context"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/conformance"
	"github.com/derethkit/derethkit/internal/worldtest"
	"github.com/derethkit/derethkit/internal/worldtest/baked"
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
	cmd.Env = slices.Concat(os.Environ(), env, []string{asProgram + "=1"})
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
	run(t, "", "--cache", dir, "--at", "0101").Want(t, 1, "0101", "acbake build")
	run(t, "", "--cache", dir, "--size", "big").Want(t, 2, "1280x720")
	run(t, "", "--cache", dir, "--day-group", "99").Want(t, 1, "acbake show sky")
}

// window drives a running acplay with real key events, and reads the player's place from its title.
type window struct {
	t  *testing.T
	id string
}

func openWindow(t *testing.T, args ...string) window {
	t.Helper()
	cmd := program(t, nil, append(args, "--size", "320x180", "--radius", "2", "--for", "120s")...)
	if _, err := exec.LookPath("xdotool"); err != nil {
		t.Skip("xdotool is not installed")
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has ended it
	w := window{t: t}
	w.id = w.xdotool("search", "--sync", "--all", "--pid", strconv.Itoa(cmd.Process.Pid), "--name", `acplay.*\[`)
	w.xdotool("windowfocus", "--sync", w.id)
	return w
}

func (w window) xdotool(args ...string) string {
	w.t.Helper()
	ctx, cancel := context.WithTimeout(w.t.Context(), time.Minute)
	defer cancel()
	out, err := exec.CommandContext(ctx, "xdotool", args...).Output()
	if err != nil {
		w.t.Fatalf("xdotool %v: %v", args, err)
	}
	return strings.TrimSpace(string(out))
}

func (w window) position() space.Position {
	w.t.Helper()
	_, loc, _ := strings.Cut(w.xdotool("getwindowname", w.id), "0x")
	place, err := space.ParsePlace("0x" + loc)
	if err != nil {
		w.t.Fatal(err)
	}
	return place.Position
}

// hold keeps a key down until the player gets somewhere.
func (w window) hold(key string, arrived func(space.Position) bool) {
	w.t.Helper()
	w.xdotool("keydown", key)
	defer w.xdotool("keyup", key)
	for range 600 {
		if arrived(w.position()) {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
	w.t.Fatalf("holding %s left the player at %v", key, w.position())
}

func TestRealKeysWalkTurnAndFly(t *testing.T) {
	w := openWindow(t, "--cache", baked.World(t, worldtest.Demo(t)))
	start := w.position()
	if start.Cell.Landblock() != 0xA9B4 {
		t.Fatalf("the game starts at %v, not in the village", start)
	}
	w.hold("w", func(p space.Position) bool { return p.Origin[1] > start.Origin[1]+3 })
	w.hold("d", func(p space.Position) bool { return p.Heading() > 10 && p.Heading() < 180 })
	w.xdotool("key", "f")
	w.hold("space", func(p space.Position) bool { return p.Origin[2] > start.Origin[2]+50 })
	w.hold("w", func(p space.Position) bool { // far enough for the village to be evicted
		return space.Offset(0xA9B4, p.Cell.Landblock()).Len() >= 5*space.BlockSize
	})
}

func TestRealKeysJumpAndEnterAHouse(t *testing.T) {
	const innDoorstep = "0xA9B4001D [91 109 48] 0.707107 0 0 0.707107"
	w := openWindow(t, "--cache", baked.World(t, worldtest.Village(t)), "--at", innDoorstep, "--jump-skill", "5000")
	w.xdotool("keydown", "space", "sleep", "1", "keyup", "space")
	w.hold("shift", func(p space.Position) bool { return p.Origin[2] > 52 }) // higher than the default skill jumps
	w.hold("w", func(p space.Position) bool { return p.Cell == 0xA9B40101 })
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
