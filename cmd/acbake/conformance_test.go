package main

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/derethkit/derethkit/bake"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/clitest"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
)

func run(t *testing.T, args ...string) clitest.Result {
	t.Helper()
	return clitest.Run(t, newRoot(), "", args...)
}

func bakeConformance(t *testing.T, folder string) string {
	t.Helper()
	dir := t.TempDir()
	run(t, "build", "--strict", "--dats", conformance.Dir(t, folder), "--cache", dir).OK(t)
	return dir
}

func TestTerrainAgreesWithACViewer(t *testing.T) {
	type line struct {
		Landblock string
		Splits    []int
		VertexZ   []float32   `json:"vertex_z"`
		Normals   [][]float64 `json:"vertex_normals"`
		Cells     []map[string]any
	}
	got := conformance.DecodeLines[line](t, run(t, "show", "terrain", "--json", "--cache", bakeConformance(t, "world")).OK(t))
	normals := cmp.Comparer(func(a, b []float64) bool { return conformance.Near(a, b, 0.01) })
	if diff := cmp.Diff(conformance.Lines[line](t, "world", "terrain.jsonl"), got, normals); diff != "" {
		t.Errorf("%.3000s", diff)
	}
}

func TestSceneryAgreesWithACViewer(t *testing.T) {
	type line struct {
		Landblock, Object, ID string
		Position, Rotation    []float64
		Scale                 float64
	}
	got := conformance.DecodeLines[line](t, run(t, "show", "scenery", "--json", "--cache", bakeConformance(t, "world")).OK(t))
	want := conformance.Lines[line](t, "world", "scenery.jsonl")
	if len(got) != len(want) {
		t.Fatalf("got %d spawns, want %d", len(got), len(want))
	}
	ids := map[string]bool{}
	for i, g := range got {
		w := want[i]
		negated := []float64{-g.Rotation[0], -g.Rotation[1], -g.Rotation[2], -g.Rotation[3]}
		if g.Landblock != w.Landblock || g.Object != w.Object || !conformance.Near(g.Position, w.Position, 2e-3) ||
			math.Abs(g.Scale-w.Scale) > 1e-5 ||
			!conformance.Near(g.Rotation, w.Rotation, 1e-4) && !conformance.Near(negated, w.Rotation, 1e-4) {
			t.Fatalf("spawn %d: got %+v, want %+v", i, g, w)
		}
		ids[g.ID] = true
	}
	if len(ids) != len(got) {
		t.Errorf("%d spawns share %d ids", len(got), len(ids))
	}
}

func TestTheObstacleCourseIsBakedWhole(t *testing.T) {
	type line struct {
		Kind string
		Cell space.CellID
	}
	dir := bakeConformance(t, "physics")
	counts := map[string]int{}
	for _, l := range conformance.Lines[line](t, "physics", "objects.jsonl") {
		if l.Kind != "static" || l.Cell.Outdoors() { // the others belong to their cells
			counts[l.Kind]++
		}
	}
	for topic, want := range map[string]int{
		"objects": counts["static"] + counts["building"], "scenery": counts["scenery"], "cells": counts["cell"],
	} {
		if got := strings.Count(string(run(t, "show", topic, "--cache", dir).OK(t)), "\n"); got != want {
			t.Errorf("%s: got %d lines, want %d", topic, got, want)
		}
	}
	run(t, "show", "collision", "A9B4", "--json", "--cache", dir).Want(t, 0, `"shape":"bsp"`, `"shape":"cylinders"`, `"shape":"spheres"`)
}

// These dats have every type of record, filled with random numbers.
func TestEveryKindIsBakedFromAnotherWritersRecords(t *testing.T) {
	dir := t.TempDir()
	run(t, "build", "--dats", conformance.Dir(t, "dat"), "--cache", dir).OK(t)
	info := conformance.DecodeLines[bake.Info](t, run(t, "info", "--json", "--cache", dir).OK(t))[0]
	for kind, want := range map[string]int{
		"model": 97 + 48, "animation": 24, "palette": 7, "texture": 400, "image": 62 + 26, "surface": 1300, "motion_table": 10,
		"sound": 12, "environment": 12, "chargen": 1, "skills": 1, "vitals": 1, "palette_set": 150, "clothing": 6, "degrade": 6,
		"sound_table": 6, "emitter": 14, "script": 24, "script_table": 6,
	} {
		if got := info.Kinds[kind].Count; got != want {
			t.Errorf("%s: baked %d of %d", kind, got, want)
		}
	}
	run(t, "verify", "--cache", dir, "--dats", conformance.Dir(t, "dat")).OK(t)
}
