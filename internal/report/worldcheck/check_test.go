package worldcheck_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/acesql"
	"github.com/derethkit/derethkit/internal/report/worldcheck"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

const village space.Landblock = 0xA9B4

// The land cells of some of the village's buildings.
const (
	cottage  space.CellID = 0xA9B40024
	lodge    space.CellID = 0xA9B40026
	tower    space.CellID = 0xA9B40027
	windmill space.CellID = 0xA9B40017
)

const crate space.ID = 0x0100005E

func open(t *testing.T, w worldtest.World) *cache.Cache {
	t.Helper()
	c, err := cache.Open(baked.World(t, w))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func buildingIn(info *record.LandBlockInfo, cell space.CellID) int {
	return slices.IndexFunc(info.Buildings, func(b record.Building) bool { return village.CellAt(b.Frame.Origin[0], b.Frame.Origin[1]) == cell })
}

// expect checks that each finding matches one pattern of the form "severity rule id: words", and the reverse.
func expect(t *testing.T, c *cache.Cache, options worldcheck.Options, patterns ...string) {
	t.Helper()
	findings, err := worldcheck.Run(t.Context(), c, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range findings {
		at := slices.IndexFunc(patterns, func(pattern string) bool {
			head, words, _ := strings.Cut(pattern, ": ")
			return strings.HasPrefix(fmt.Sprint(f.Severity, " ", f.Rule, " ", f.ID), head) && strings.Contains(f.Message, words)
		})
		if at < 0 {
			t.Errorf("unexpected: %v", f)
			continue
		}
		patterns = slices.Delete(slices.Clone(patterns), at, at+1)
		if place, err := space.ParsePlace(f.Teleloc()); err != nil || place.Cell.Landblock() != village {
			t.Errorf("%v is at %s (%v)", f, f.Teleloc(), err)
		}
	}
	for _, pattern := range patterns {
		t.Errorf("not found: %s", pattern)
	}
}

func spawn(t *testing.T, guid space.ID, loc string) acesql.Instance {
	t.Helper()
	place, err := space.ParsePlace(loc)
	if err != nil {
		t.Fatal(err)
	}
	return acesql.Instance{GUID: guid, Position: place.Position}
}

func TestRules(t *testing.T) {
	w := worldtest.Village(t)
	old, harmless := open(t, w), w.Clone()
	worldtest.Edit(t, w, dat.Cell, village.TerrainID(), func(r *record.LandBlock) {
		for _, v := range space.CornerVertices(2, 6) {
			r.Heights[v] += 6
		}
	})
	worldtest.Edit(t, w, dat.Cell, village.InfoID(), func(r *record.LandBlockInfo) {
		r.Buildings[buildingIn(r, cottage)].Frame.Origin[1] -= 3
		r.Buildings[buildingIn(r, tower)].Frame.Origin[2] += 4
		at := buildingIn(r, lodge)
		r.Buildings = slices.Delete(r.Buildings, at, at+1)
		for i := range 9 {
			r.Objects = append(r.Objects, worldtest.Stand(crate, 89.2, 108.1+0.9*float32(i%3), 48+0.9*float32(i/3)))
		}
	})
	broken := open(t, w)

	t.Run("the untouched world has no finding", func(t *testing.T) { expect(t, old, worldcheck.Options{}) })

	faults := func(severity string) []string {
		return []string{
			fmt.Sprint(severity, " buried ", windmill, ": buried 12.0 m deep"),
			severity + " buried 0xA9B4001E: buried 4.0 m deep", // two houses on the side of the hill
			severity + " buried 0xA9B4001F: buried 5.8 m deep",
			fmt.Sprint(severity, " floating ", tower, ": floats 3.5 m"),
			fmt.Sprint(severity, " hollow ", cottage, ": lies 3.0 m from its doorway"),
			severity + " hollow 0xA9B401: no building stands around",
		}
	}
	newFaults := append(faults("error"),
		"error cut_off 0xA9B40100: 0xA9B40104",               // the inn, down to its cellar
		"error cut_off 0xA9B40108: can no longer be reached") // the lodge, without its shell
	t.Run("what is new is an error", func(t *testing.T) { expect(t, broken, worldcheck.Options{Old: old}, newFaults...) })
	t.Run("a harmless edit has no finding", func(t *testing.T) {
		worldtest.Edit(t, harmless, dat.Cell, village.InfoID(), func(r *record.LandBlockInfo) {
			r.Objects = append(r.Objects, worldtest.Stand(crate, 91, 109, 48))
		})
		worldtest.Edit(t, harmless, dat.Cell, village.TerrainID(), func(r *record.LandBlock) { r.Heights[1*9+1] += 6 })
		expect(t, open(t, harmless), worldcheck.Options{Old: old, Everywhere: true})
	})
	t.Run("the rest is a warning", func(t *testing.T) {
		expect(t, broken, worldcheck.Options{}, faults("warning")...)
		expect(t, broken, worldcheck.Options{Old: broken, Everywhere: true}, faults("warning")...)
	})
	t.Run("what did not change is passed over", func(t *testing.T) { expect(t, broken, worldcheck.Options{Old: broken}) })

	t.Run("spawns", func(t *testing.T) {
		spawns := []acesql.Instance{
			spawn(t, 1, "0xA9B40025 [96 96 48.005]"),    // the crossroads
			spawn(t, 2, "0xA9B40101 [85.5 107 48.085]"), // the inn's hall
			spawn(t, 3, "0xA9B4001D [88.5 109 48.08]"),  // its door
			spawn(t, 4, "0xA9B4001D [85.5 107 48.085]"), // its hall, under the land cell's number
			spawn(t, 5, "0xA9B40017 [50 146 48.005]"),
			spawn(t, 6, "0xA9B401F0 [85.5 107 48.085]"),
			spawn(t, 7, "0xA9B4001C [83 82 48.005]"), // a house without rooms
			spawn(t, 8, "0xA9B40025 [106 109 48]"),   // the well
			spawn(t, 9, "0xA9B40101 [96 96 48.005]"),
		}
		expect(t, broken, worldcheck.Options{Old: old, Spawns: worldcheck.Spawns{Old: spawns, New: spawns}}, append(newFaults,
			"error spawn 0x00000005: 12.0 m underground",
			"warning spawn 0x00000006: does not exist",
			"warning spawn 0x00000007: inside a wall",
			"warning spawn 0x00000008: inside a wall or an object",
			"warning spawn 0x00000009: not in its room",
		)...)
	})
	t.Run("a spawn that is added or moved wrongly is an error", func(t *testing.T) {
		const deep = "0xA9B40025 [96 96 30]"
		spawns := worldcheck.Spawns{
			Old: []acesql.Instance{
				spawn(t, 1, deep), spawn(t, 2, deep), spawn(t, 3, "0xA9B40025 [96 96 48]"), spawn(t, 4, deep), spawn(t, 9, deep),
				spawn(t, 0, deep),
			},
			New: []acesql.Instance{
				spawn(t, 1, deep), spawn(t, 2, "0xA9B40025 [96.0001 96 30] 0 0 0 1"), // the same, and turned
				spawn(t, 3, deep), spawn(t, 4, "0xA9B40025 [96 96 40]"), // moved
				spawn(t, 5, deep), spawn(t, 6, "0xA9B40025 [96 96 48]"), // added
				spawn(t, 0, deep), spawn(t, 0, deep), // a row without a guid, and its copy
			},
		}
		expect(t, old, worldcheck.Options{Old: old, Spawns: spawns},
			"warning spawn 0x00000001: 18.0 m", "warning spawn 0x00000002: 18.0 m",
			"error spawn 0x00000003: 18.0 m", "error spawn 0x00000004: 8.0 m", "error spawn 0x00000005: 18.0 m",
			"warning spawn 0x00000000: 18.0 m", "error spawn 0x00000000: 18.0 m")
	})
}
