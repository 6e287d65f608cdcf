package main

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/testkit/clitest"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

func run(t *testing.T, stdin string, args ...string) clitest.Result {
	t.Helper()
	return clitest.Run(t, newRoot(""), stdin, args...)
}

// ask feeds a conformance file to a query, and returns the answers beside the file's own lines.
func ask[T any](t *testing.T, query, folder, file string) (got, want []T) {
	t.Helper()
	dir := conformance.Dir(t, folder)
	lines, err := os.ReadFile(filepath.Join(dir, file))
	if err != nil {
		t.Fatal(err)
	}
	got = conformance.DecodeLines[T](t, run(t, string(lines), "query", query, "--cache", baked.Dats(t, dir)).OK(t))
	if want = conformance.DecodeLines[T](t, lines); len(got) != len(want) || len(want) == 0 {
		t.Fatalf("%d answers to %d queries", len(got), len(want))
	}
	return got, want
}

func TestHeightsAgreeWithACViewer(t *testing.T) {
	type line struct {
		Z      float64
		Normal []float64
		OnRoad bool `json:"on_road"`
	}
	got, want := ask[line](t, "height", "world", "heights.jsonl")
	for i, g := range got {
		if w := want[i]; math.Abs(g.Z-w.Z) > 2e-3 || !conformance.Near(g.Normal, w.Normal, 1e-4) || g.OnRoad != w.OnRoad {
			t.Fatalf("line %d: got %+v, want %+v", i+1, g, w)
		}
	}
}

func TestSkyAgreesWithLifestone(t *testing.T) {
	type (
		fine   float64
		coarse float64
		shade  float64
	)
	type line struct {
		Group          int
		Sun            []fine
		Ambient        fine
		AmbientFloored fine    `json:"ambient_floored"`
		SunColor       []shade `json:"sun_color"`
		AmbientColor   []shade `json:"ambient_color"`
		Fog            *struct {
			Min, Max coarse
			Color    []shade
		}
		Objects []*struct {
			Gfx                                     string
			Heading, Angle, Luminosity, Transparent coarse
			MaxBright                               coarse `json:"max_bright"`
		}
	}
	tolerances := cmp.Options{
		cmp.Comparer(func(a, b fine) bool { return exact.Abs(a-b) <= 1e-4 }),
		cmp.Comparer(func(a, b coarse) bool { return exact.Abs(a-b) <= 0.01 }),
		cmp.Comparer(func(a, b shade) bool { return exact.Abs(a-b) <= 1 }),
	}
	got, want := ask[line](t, "sky", "world", "sky.jsonl")
	for i := range got {
		if want[i].Sun != nil {
			want[i].Group = 0 // here it is part of the question
		}
		if diff := cmp.Diff(want[i], got[i], tolerances); diff != "" {
			t.Fatalf("line %d: %s", i+1, diff)
		}
	}
}

func TestBadQueriesKeepTheAnswersInStep(t *testing.T) {
	dir := baked.World(t, worldtest.Village(t))
	const good = `{"landblock": "a9b4", "x": 192, "y": 0}`
	for stdin, code := range map[string]int{
		"\uFEFF" + good + "\r\n\r\n" + good:                      0,
		`{"landblock": "A8B4", "x": 200, "y": 5}` + "\n" + good:  0,
		`{"landblock": "0101", "x": 1, "y": 1}` + "\n" + good:    1,
		`{"landblock": "A9B4", "x": 1e30, "y": 1}` + "\n" + good: 1,
		`{"landblock": "A9B4", "x": 1}` + "\n" + good:            2,
		"[oops\n" + good: 2,
	} {
		result := run(t, stdin, "query", "height", "--cache", dir)
		answers := strings.Split(strings.TrimSpace(result.Stdout), "\n")
		if result.ExitCode() != code || len(answers) != 2 || !strings.Contains(answers[1], `"z"`) ||
			strings.Contains(answers[0], `"error"`) != (code != 0) {
			t.Errorf("%q: exit %d with %q", stdin, result.ExitCode(), answers)
		}
	}
	run(t, `{"kind": "time", "group": 99, "time": 0.5}`, "query", "sky", "--cache", dir).Want(t, 1, "day group 99")
	run(t, `{"kind": "time", "group": 0, "time": 7}`, "query", "sky", "--cache", dir).Want(t, 2, "line 1", "not a time of day")
	run(t, good, "query", "height", "--cache", t.TempDir()).Want(t, 2, "no cache", "acbake build")
}
