package main

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

func TestWhereFollowsReferencesToLandblocks(t *testing.T) {
	w := worldtest.Village(t)
	dir := baked.World(t, w)
	type line struct {
		Landblock space.Landblock
		Object    space.ID
		Count     int
	}
	spawns := conformance.DecodeLines[line](t, run(t, "show", "scenery", "--json", "--cache", dir).OK(t))
	tree := spawns[slices.IndexFunc(spawns, func(l line) bool { return !cache.IsMesh(l.Object) })].Object
	want := map[space.Landblock]int{}
	for _, l := range slices.Concat(spawns, conformance.DecodeLines[line](t, run(t, "show", "objects", "--json", "--cache", dir).OK(t))) {
		if l.Object == tree {
			want[l.Landblock]++
		}
	}
	where := func(id space.ID) map[space.Landblock]int {
		found := map[space.Landblock]int{}
		for _, l := range conformance.DecodeLines[line](t, run(t, "where", id.String(), "--json", "--cache", dir).OK(t)) {
			found[l.Landblock] = l.Count
		}
		return found
	}
	if got := where(tree); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	part := worldtest.Get[*record.GfxObj](t, w, dat.Portal, worldtest.Get[*record.Setup](t, w, dat.Portal, tree).Parts[0])
	bark := where(worldtest.Get[*record.Surface](t, w, dat.Portal, part.Surfaces[0]).OrigTextureID)
	for block, count := range want {
		if bark[block] < count {
			t.Errorf("the tree's texture appears %d times in %v, and the tree %d", bark[block], block, count)
		}
	}
	road := worldtest.Get[*record.Region](t, w, dat.Portal, record.RegionID).TerrainInfo.LandSurfaces.TexMerge.TerrainDesc.Get(record.TerrainRoad)
	if got := where(road.TextureID); got[0xA9B4] == 0 || got[0xA9B4] == 64 {
		t.Errorf("the road's texture appears in %v", got)
	}
	run(t, "where", "0200FFFF", "--cache", dir).Want(t, 1, "0x0200FFFF")
}

func TestTheMapMatchesTheOverview(t *testing.T) {
	path := filepath.Join(t.TempDir(), "map.png")
	run(t, "map", "--area", "A7B2-ACB7", "--scale", "32", "--out", path, "--cache", bakeConformance(t, "world")).OK(t)
	conformance.WantOverview(t, conformance.Picture(t, path))
}

func TestMapOfTheVillage(t *testing.T) {
	dir, path := baked.World(t, worldtest.Village(t)), filepath.Join(t.TempDir(), "new folder", "map.png")
	run(t, "map", "--out", path, "--scale", "2", "--cache", dir).Want(t, 0, "48x48")
	if c := conformance.Mean(conformance.Picture(t, path), image.Rect(0, 0, 48, 48)); c[1] < c[0] || c[1] < c[2] {
		t.Errorf("the countryside is %v, not green", c)
	}
	run(t, "map", "--out", path, "--area", "0000-0101", "--cache", dir).Want(t, 1, "0000-0101")
	run(t, "map", "--out", path, "--scale", "9999", "--cache", dir).Want(t, 2, "out of range")
	run(t, "map", "--out", path+".jpg", "--cache", dir).Want(t, 2, "saved as PNG")
}

func TestExportHoldsTheWholeLandblock(t *testing.T) {
	dir, out := baked.World(t, worldtest.Village(t)), t.TempDir()
	run(t, "export", "A9B4", "0101", "--out", out, "--cache", dir).Want(t, 1, "A9B4.glb", "0101")
	file, err := os.ReadFile(filepath.Join(out, "A9B4.glb"))
	if err != nil {
		t.Fatal(err)
	}
	type document struct {
		Nodes []struct {
			Name     string
			Children []int
		}
	}
	children := map[string]int{}
	for _, node := range conformance.DecodeLines[document](t, file[20:20+binary.LittleEndian.Uint32(file[12:])])[0].Nodes {
		children[node.Name] = len(node.Children)
	}
	lines := func(topic string) int {
		return bytes.Count(run(t, "show", topic, "A9B4", "--cache", dir).OK(t), []byte("\n"))
	}
	if children["scenery"] != lines("scenery") || children["objects"]+children["buildings"] != lines("objects") ||
		children["interiors"] < lines("cells") || lines("cells") == 0 || children["A9B4"] != 5 {
		t.Errorf("got %v", children)
	}
}

func TestMapsAndExportsShowWhatTheWindowShows(t *testing.T) {
	const (
		marker, coarse, fine space.ID = 0x0100F000, 0x0100F001, 0x0100F002
		ground               space.ID = 0x0500F000
	)
	w := worldtest.Village(t)
	floor := func(id space.ID, color record.Color) *record.GfxObj {
		surface := id + 0x07000000
		w.Put(t, dat.Portal, &record.Surface{Header: record.Header{ID: surface}, Type: 1, ColorValue: color})
		return worldtest.Rectangle(id, surface, mgl32.Vec3{}, mgl32.Vec3{10, 0, 0}, mgl32.Vec3{0, 10, 0}, 1)
	}
	w.Put(t, dat.Portal, floor(fine, 0x0000FF))
	w.PutDegrades(t, floor(marker, 0xFF00FF), record.Degrade{ID: marker})
	w.PutDegrades(t, floor(coarse, 0xFF0000), record.Degrade{ID: fine, MaxDist: 10}, record.Degrade{ID: coarse, MaxDist: 100})
	w.PutTexture(t, ground, 0x00C87828) // orange, with an alpha of 0
	worldtest.Edit(t, w, dat.Portal, record.RegionID, func(r *record.Region) {
		described := r.TerrainInfo.LandSurfaces.TexMerge.TerrainDesc
		for i := range described {
			described[i].Value.TextureID = ground
		}
	})
	w.Flatten(t, worldtest.Stand(marker, 48, 96, 1), worldtest.Stand(coarse, 144, 96, 1))
	dir, out, block := baked.World(t, w), t.TempDir(), worldtest.Field.String()

	run(t, "map", "--area", block, "--scale", "24", "--out", filepath.Join(out, "map.png"), "--cache", dir).OK(t)
	picture := conformance.Picture(t, filepath.Join(out, "map.png"))
	for x, want := range map[int]color.NRGBA{48: {200, 120, 40, 255}, 96: {200, 120, 40, 255}, 144: {0, 0, 255, 255}} {
		got := color.NRGBAModel.Convert(picture.At(x, 96)).(color.NRGBA)
		if want.R-got.R > 1 || want.G-got.G > 1 || want.B-got.B > 1 {
			t.Errorf("at x = %d the map has %v, not %v", x, got, want)
		}
	}

	run(t, "export", block, "--out", out, "--cache", dir).OK(t)
	file, err := os.ReadFile(filepath.Join(out, block+".glb"))
	if err != nil {
		t.Fatal(err)
	}
	for surface, want := range map[string]bool{"0x0800F000": false, "0x0800F001": false, "0x0800F002": true} {
		if bytes.Contains(file, []byte(surface)) != want {
			t.Errorf("the export has surface %s: %v", surface, !want)
		}
	}
	start := bytes.Index(file, []byte("\x89PNG"))
	if start < 0 {
		t.Fatal("the export has no picture")
	}
	terrain, err := png.Decode(bytes.NewReader(file[start:]))
	if err != nil {
		t.Fatal(err)
	}
	if got := color.NRGBAModel.Convert(terrain.At(9, 9)); got != (color.NRGBA{200, 120, 40, 255}) {
		t.Errorf("the exported ground is %v", got)
	}
}
