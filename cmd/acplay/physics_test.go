package main

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

type point struct {
	Cell string
	Pos  mgl32.Vec3
}

func (p point) near(want point, tolerance float32) bool {
	return p.Cell == want.Cell && p.Pos.Sub(want.Pos).Len() <= tolerance
}

func TestSweepQueriesAgreeWithACE(t *testing.T) {
	type line struct {
		Name          string
		End           point
		EndGrounded   bool        `json:"end_grounded"`
		ContactNormal *mgl32.Vec3 `json:"contact_normal"`
		Collided      bool
		Tolerance     float32
	}
	got, want := ask[line](t, "sweep", "physics", "sweeps.jsonl")
	for i, g := range got {
		w := want[i]
		sameContact := g.ContactNormal == w.ContactNormal ||
			g.ContactNormal != nil && w.ContactNormal != nil && g.ContactNormal.Sub(*w.ContactNormal).Len() < 0.01
		if g.Name != w.Name || !g.End.near(w.End, w.Tolerance) || g.EndGrounded != w.EndGrounded || g.Collided != w.Collided || !sameContact {
			t.Errorf("got %+v, want %+v", g, w)
		}
	}
}

func TestWalkQueriesAgreeWithACE(t *testing.T) {
	type tick struct {
		point
		Grounded bool
		Vel      mgl32.Vec3
	}
	type line struct {
		Name      string
		Track     []tick
		Tolerance float32
	}
	got, want := ask[line](t, "walk", "physics", "walks.jsonl")
	for i, w := range want {
		same := func(a, b tick) bool {
			return a.near(b.point, w.Tolerance) && a.Grounded == b.Grounded && a.Vel.Sub(b.Vel).Len() < 0.01
		}
		if got[i].Name != w.Name || !slices.EqualFunc(got[i].Track, w.Track, same) {
			t.Errorf("%s: got %+v", w.Name, got[i])
		}
	}
}

func TestPhysicsQueriesExplainBadLines(t *testing.T) {
	dir := baked.World(t, worldtest.Village(t))
	const start = `{"name": "n", "start": {"cell": "0xA9B40025", "pos": [99, 99, 48]}, `
	for _, c := range []struct {
		query, line string
		code        int
		want        string
	}{
		{"sweep", start + `"grounded": true, "offset": [0, 0.25, 0]}`, 0, `"end":{"cell":"0xA9B40025","pos":[99,99.25,48.00`},
		{"sweep", start + `"grounded": true, "offset": [0, 2]}`, 2, "write one line such as"},
		{"sweep", start + `"grounded": true, "offset": [1e30, 0, 0]}`, 2, "at most 480 m"},
		{"sweep", `{"start": {"cell": "0xA9B40999", "pos": [1, 1, 1]}, "grounded": false, "offset": [0, 0, 0]}`, 1, "0xA9B40999"},
		{"sweep", `{"start": {"cell": "0x01010001", "pos": [1, 1, 1]}, "grounded": true, "offset": [0, 0, 0]}`, 1, "acbake"},
		{"sweep", `{"start": {"cell": "0xFFFF0001", "pos": [1, 1, 1e30]}, "grounded": true, "offset": [0, 0, 0]}`, 2, "not a usable position"},
		{"walk", start + `"dt": 0.1, "inputs": []}`, 0, `{"name":"n","track":[]}`},
		{"walk", start + `"dt": 0, "inputs": [{"ticks": 1}]}`, 2, "a time above 0"},
		{"walk", start + `"dt": 0.1, "inputs": [{"ticks": -1}]}`, 2, "write one line such as"},
		{"walk", start + `"dt": 0.1, "inputs": [{"ticks": 1000000000}]}`, 2, "at most 200000 ticks"},
	} {
		run(t, c.line, "query", c.query, "--cache", dir).Want(t, c.code, c.want)
	}
	run(t, "", "--cache", dir, "--run-skill", "-1").Want(t, 2, "run skill of -1")
}
