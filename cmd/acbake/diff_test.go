package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/derethkit/derethkit/bake"
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

// edited bakes the village before and after an edit.
func edited(t *testing.T, edit func(worldtest.World)) (before, after string) {
	t.Helper()
	w := worldtest.Village(t)
	before = baked.World(t, w)
	edit(w)
	return before, baked.World(t, w)
}

func changesOf(t *testing.T, args ...string) []bake.Change {
	t.Helper()
	r := run(t, append([]string{"diff", "--json"}, args...)...)
	changes := conformance.DecodeLines[bake.Change](t, []byte(r.Stdout))
	r.Want(t, min(len(changes), 1))
	return changes
}

func subjects(changes []bake.Change) string {
	var names []string
	for _, c := range changes {
		names = append(names, c.ID+" "+c.Kind+" "+c.Change)
	}
	return strings.Join(names, ", ")
}

func raiseBy12(t *testing.T) func(worldtest.World) {
	return func(w worldtest.World) {
		worldtest.Edit(t, w, dat.Cell, 0xA8B3FFFF, func(r *record.LandBlock) { r.Heights[40] += 6 })
	}
}

func TestDiffOfARaisedVertex(t *testing.T) {
	before, after := edited(t, raiseBy12(t))
	run(t, "diff", before, before).Want(t, 0, "No differences.")
	run(t, "diff", before, after).Want(t, 1, "A8B3 terrain: 1 vertex raised by 12 m; caused by cell record 0xA8B3FFFF\n"+
		"    @teleloc 0xA8B30025 [96.000000 96.000000 ", "A8B3 scenery: ", " moved")
	run(t, "diff", after, before, "--format", "markdown").Want(t, 1, "| A8B3 terrain | 1 vertex lowered by 12 m | cell record 0xA8B3FFFF | `@teleloc")
	for want, flags := range map[string][]string{
		"A8B3 terrain changed, A8B3 scenery changed": {"--tolerance", "0.01"},
		"A8B3 scenery changed":                       {"--ignore", "terrain,sky"},
		"A8B3 terrain changed":                       {"--only", "Terrain"},
		"":                                           {"--tolerance", "13", "--only", "terrain"},
	} {
		if got := subjects(changesOf(t, append(flags, before, after)...)); got != want {
			t.Errorf("%v: got %q, want %q", flags, got, want)
		}
	}
	run(t, "diff", before, after, "--only", "trees").Want(t, 2, "scenery")

	earlier := filepath.Join(t.TempDir(), "world.manifest")
	run(t, "manifest", "--cache", before, "--out", earlier).OK(t)
	run(t, "diff", earlier, after, "--tolerance", "13").Want(t, 1, "--tolerance ignores nothing")
	run(t, "diff", before, after, "--format", "pdf").Want(t, 2, "markdown")
	run(t, "diff", before, filepath.Join(after, "nothing")).Want(t, 2, "nothing", "manifest")
}

func TestDiffOfModelsObjectsRoomsAndSky(t *testing.T) {
	var house space.ID
	before, after := edited(t, func(w worldtest.World) {
		worldtest.Edit(t, w, dat.Cell, 0xA9B4FFFE, func(r *record.LandBlockInfo) {
			house = r.Buildings[0].ModelID
			r.Objects[3].Frame.Origin[0] += 2
			r.Objects = r.Objects[1:]
		})
		worldtest.Edit(t, w, dat.Portal, house, func(r *record.GfxObj) { r.PhysicsBSP.BoundingSphere.Radius++ })
		worldtest.Edit(t, w, dat.Cell, 0xA9B40101, func(r *record.EnvCell) { r.Position.Origin[2]++ })
		worldtest.Edit(t, w, dat.Portal, record.RegionID, func(r *record.Region) { r.SkyInfo.DayGroups[0].SkyTime[5].MaxWorldFog = 900 })
	})
	run(t, "diff", before, after).Want(t, 1,
		"A9B4 objects: 1 object moved, 1 removed; caused by cell record 0xA9B4FFFE",
		"A9B4 cells: 1 room moved; caused by cell record 0xA9B40101\n    @teleloc 0xA9B40101",
		fmt.Sprintf("model %v: collision changed (its BSP was rebuilt); stands in 1 landblock; caused by portal record %v", house, house),
		"sky group 0, keyframe 5: fog end 2400 -> 900; caused by portal record 0x13000000")
	if got := subjects(changesOf(t, before, after, "--tolerance", "3", "--only", "objects,cells")); got != "A9B4 objects changed" {
		t.Errorf("with a tolerance, only the removal should be left: %s", got)
	}
}

func TestRoutesNameTheCausesOfTheirOwnLandblock(t *testing.T) {
	const crate, room space.ID = 0x0100005E, 0xA9B40101
	var house space.ID
	before, after := edited(t, func(w worldtest.World) {
		worldtest.Edit(t, w, dat.Cell, 0xA9B4FFFE, func(r *record.LandBlockInfo) {
			house = r.Buildings[0].ModelID
			r.Buildings = r.Buildings[:len(r.Buildings)-1]
		})
		worldtest.Edit(t, w, dat.Portal, house, func(r *record.GfxObj) { r.PhysicsBSP.BoundingSphere.Radius++ })
		worldtest.Edit(t, w, dat.Cell, room, func(r *record.EnvCell) { r.Position.Origin[2]++ })
		// The crate stands on the edge of A9B3 and A8B3.
		var height float32
		worldtest.Edit(t, w, dat.Cell, 0xA9B3FFFF, func(r *record.LandBlock) { r.HasObjects, height = true, 2*float32(r.Heights[4]) })
		onEdge := []record.Stab{worldtest.Stand(crate, 0.1, 96, height)}
		w.Put(t, dat.Cell, &record.LandBlockInfo{Header: record.Header{ID: 0xA9B3FFFE}, Objects: onEdge})
	})
	got := map[string][]space.ID{}
	for _, c := range changesOf(t, before, after, "--only", "routes") {
		got[c.ID] = c.Causes
	}
	want := map[string][]space.ID{"A9B4": {0xA9B4FFFE, house, room}, "A9B3": {0xA9B3FFFF, 0xA9B3FFFE}, "A8B3": {0xA9B3FFFE}}
	if !maps.EqualFunc(got, want, slices.Equal) {
		t.Errorf("the causes are %v, want %v", got, want)
	}
}

func TestANewDungeonsRoutesLeadIntoIt(t *testing.T) {
	w := worldtest.Demo(t)
	const dungeon space.Landblock = 0x9AA4
	maps.DeleteFunc(w[dat.Cell], func(id space.ID, _ []byte) bool {
		return id != record.IterationID && space.CellID(id).Landblock() != dungeon
	})
	whole := baked.World(t, w)
	worldtest.Edit(t, w, dat.Cell, dungeon.TerrainID(), func(r *record.LandBlock) { r.HasObjects = false })
	maps.DeleteFunc(w[dat.Cell], func(id space.ID, _ []byte) bool { return id != record.IterationID && id != dungeon.TerrainID() })
	changes := changesOf(t, baked.World(t, w), whole, "--only", "routes")
	if len(changes) != 1 || !strings.HasPrefix(changes[0].Teleloc, "@teleloc 0x9AA401") {
		t.Errorf("got %+v, want one change with a place in a room", changes)
	}
}

func TestALargeDiffIsSummedUpFirstAndNamesStayText(t *testing.T) {
	before, after := edited(t, func(w worldtest.World) {
		worldtest.Edit(t, w, dat.Portal, record.RegionID, func(r *record.Region) {
			r.SkyInfo.DayGroups[0].DayName = "<script>a|b\x1b[31m @everyone"
			for i := range r.LandDefs.LandHeightTable {
				r.LandDefs.LandHeightTable[i]++
			}
		})
		for i := range space.ID(63) {
			w.Put(t, dat.Portal, &record.Palette{Header: record.Header{ID: 0x0400F000 + i}})
		}
	})
	text := run(t, "diff", before, after).Stdout
	if overview, _, _ := strings.Cut(text, "\n\n"); !strings.Contains(overview, "terrain: 9 changed") || !strings.Contains(overview, "0x13000000 is behind") {
		t.Errorf("the overview is %q", overview)
	}
	for format, banned := range map[string][]string{
		"text": {"\x1b"}, "markdown": {"\x1b", "<script>", "a|b", "@everyone"}, "html": {"\x1b", "<script>", "http", "ZgotmplZ"},
	} {
		out := regexp.MustCompile(`base64,[^"]*`).ReplaceAllString(run(t, "diff", before, after, "--format", format, "--only", "sky,palette").Stdout, "")
		if !strings.Contains(out, "everyone") || slices.ContainsFunc(banned, func(s string) bool { return strings.Contains(out, s) }) {
			t.Errorf("%s has one of %q:\n%.3000s", format, banned, out)
		}
		if format == "html" && !strings.Contains(out, "Not pictured: 3 more assets, beyond the limit of 60.") {
			t.Error("the page does not say what it leaves out")
		}
	}
}

func TestAManifestStandsInForACache(t *testing.T) {
	before, after := edited(t, raiseBy12(t))
	old, changed := string(run(t, "manifest", "--cache", before).OK(t)), string(run(t, "manifest", "--cache", after).OK(t))
	lines := strings.Split(strings.TrimSpace(old), "\n")
	if differing := slices.DeleteFunc(slices.Clone(lines), func(l string) bool { return strings.Contains(changed, l) }); len(differing) != 2 || !slices.IsSorted(lines[:len(lines)-1]) {
		t.Errorf("the manifest is unsorted, or the edit changed %q", differing)
	}
	save := func(text string) string {
		path := filepath.Join(t.TempDir(), "world.manifest")
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		return path
	}
	crlf := strings.ReplaceAll(old, "\n", "\r\n")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	for _, text := range []string{old, crlf, "\uFEFF" + crlf + "\r\n", utf16, strings.ReplaceAll(old, "\n", "\r")} {
		for _, sides := range [][]string{{save(text), after}, {after, save(text)}, {save(text), save(changed)}} {
			if got := subjects(changesOf(t, sides...)); got != "A8B3 terrain changed, A8B3 scenery changed" {
				t.Errorf("%.40q: got %q", text, got)
			}
		}
	}
	run(t, "diff", save(old), save(changed), "--format", "html").Want(t, 1, "A8B3 terrain")
	run(t, "diff", save(lines[0]+"\n<<<<<<< HEAD\n"), after).Want(t, 2, "world.manifest, line 2", "acbake manifest")
	run(t, "diff", save(old+changed), after).Want(t, 2, "two digests")
	run(t, "diff", save("# derethkit manifest 9\n"), after).Want(t, 2, "format 9", "format 3")
	for _, kept := range []int{1, len(lines) / 2, len(lines) - 1} {
		run(t, "diff", save(strings.Join(lines[:kept], "\n")+"\n"), before).Want(t, 2, "cut short")
	}
	run(t, "diff", save("hello\n"), after).Want(t, 2, "not a manifest")
}
