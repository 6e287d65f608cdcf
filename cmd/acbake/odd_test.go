package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/bake"
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

// The records of a sketch.
const (
	sketchMesh, sketchSetup, sketchShapes     space.ID = 0x0100F000, 0x0200F000, 0x0D00F000
	sketchPlain, sketchPainted, sketchTexture space.ID = 0x0800F000, 0x0800F001, 0x0500F000
	sketchImage, sketchInfo, sketchRoom       space.ID = 0x0600F000, 0xA9B4FFFE, 0xA9B40100
)

func head(id space.ID) record.Header { return record.Header{ID: id} }

// sketch is a landblock with a building and a room, each of one triangle with no UVs in a plain colour. A painted
// surface lies ready, whose only image is DXT and in the highres dat.
func sketch(t *testing.T) worldtest.World {
	w := worldtest.World{dat.Portal: {}, dat.Cell: {}, dat.Highres: {}}
	leaf, upright := &record.BSPNode{Type: record.BSPLeaf}, space.Frame{Orientation: mgl32.QuatIdent()}
	var vertices record.VertexArray
	for i, origin := range []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}} {
		vertices.Vertices = append(vertices.Vertices, record.Entry[uint16, record.Vertex]{Key: uint16(i), Value: record.Vertex{Origin: origin}})
	}
	polygons := record.Entries[uint16, record.Polygon]{{Value: record.Polygon{Stippling: record.StipplingNoPosUVs, VertexIDs: []uint16{0, 1, 2}}}}
	for _, r := range []record.Record{
		&record.Region{Header: head(record.RegionID)},
		&record.GfxObj{
			Header: head(sketchMesh), Flags: record.GfxObjHasDrawing, Surfaces: []space.ID{sketchPlain},
			VertexArray: vertices, Polygons: polygons, DrawingBSP: leaf,
		},
		&record.Setup{Header: head(sketchSetup), Parts: []space.ID{sketchMesh}},
		&record.Environment{Header: head(sketchShapes), Cells: record.Entries[uint32, record.CellStruct]{
			{Value: record.CellStruct{VertexArray: vertices, Polygons: polygons, CellBSP: leaf, PhysicsBSP: leaf}},
		}},
		&record.Surface{Header: head(sketchPlain), Type: record.SurfaceSolid, ColorValue: 0xFFC08040},
		&record.Surface{Header: head(sketchPainted), Type: record.SurfaceImage, OrigTextureID: sketchTexture},
		&record.SurfaceTexture{Header: head(sketchTexture), Textures: []space.ID{sketchImage}},
	} {
		w.Put(t, dat.Portal, r)
	}
	w.Put(t, dat.Highres, &record.RenderSurface{Header: head(sketchImage), Width: 4, Height: 4, Format: record.FormatDXT1, SourceData: make([]byte, 8)})
	w.Put(t, dat.Cell, &record.LandBlockInfo{Header: head(sketchInfo), NumCells: 1, Buildings: []record.Building{{ModelID: sketchSetup, Frame: upright}}})
	w.Put(t, dat.Cell, &record.EnvCell{Header: head(sketchRoom), Surfaces: []uint16{0xF000}, EnvironmentID: 0xF000, Position: upright})
	return w
}

type gltf struct {
	Images []struct{ Name string }
	Meshes []struct {
		Primitives []struct{ Attributes map[string]int }
	}
}

func readGLB(t *testing.T, path string) gltf {
	t.Helper()
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return conformance.DecodeLines[gltf](t, file[20:20+binary.LittleEndian.Uint32(file[12:])])[0]
}

func exportBlock(t *testing.T, dir string) gltf {
	t.Helper()
	out := t.TempDir()
	run(t, "export", "A9B4", "--out", out, "--cache", dir).OK(t)
	return readGLB(t, filepath.Join(out, "A9B4.glb"))
}

func TestExportKeepsThePlainWallsThatTheClientDraws(t *testing.T) {
	w := sketch(t)
	if got := exportBlock(t, baked.World(t, w)); len(got.Meshes) != 2 {
		t.Errorf("with no texture anywhere, there are %d meshes", len(got.Meshes))
	}
	worldtest.Edit(t, w, dat.Cell, sketchRoom, func(r *record.EnvCell) { r.Surfaces = append(r.Surfaces, 0xF001) })
	if got := exportBlock(t, baked.World(t, w)); len(got.Meshes) != 0 {
		t.Errorf("with a texture in a room, %d plain meshes are left", len(got.Meshes))
	}
	w = sketch(t)
	worldtest.Edit(t, w, dat.Portal, sketchMesh, func(r *record.GfxObj) {
		r.Surfaces, r.Polygons = append(r.Surfaces, sketchPainted), append(r.Polygons, r.Polygons...)
		r.Polygons[1].Value.PosSurface = 1
	})
	if got := exportBlock(t, baked.World(t, w)); len(got.Meshes) != 2 || len(got.Meshes[0].Primitives) != 1 {
		t.Errorf("with a texture on the building, the meshes are %v", got.Meshes)
	}
}

func TestAPolygonWithNoUVsOnAHighresDXTImageIsExported(t *testing.T) {
	w := sketch(t)
	worldtest.Edit(t, w, dat.Portal, sketchMesh, func(r *record.GfxObj) { r.Surfaces[0] = sketchPainted })
	dats, dir := w.Save(t), t.TempDir()
	run(t, "build", "--strict", "--dats", dats, "--cache", dir).OK(t)
	in := openInstall(t, dats)
	items, err := in.Lookup(sketchSetup, catalog.Filter{})
	if err != nil {
		t.Fatal(err)
	}
	for tool, got := range map[string]gltf{"acbake": exportBlock(t, dir), "acdat": readGLB(t, exportRecords(t, in, items)[0].File)} {
		if _, mapped := got.Meshes[0].Primitives[0].Attributes["TEXCOORD_0"]; !mapped || len(got.Images) != 1 {
			t.Errorf("%s gave %+v", tool, got)
		}
	}
	delete(w, dat.Highres)
	run(t, "build", "--dats", w.Save(t), "--cache", dir).Want(t, 0, "0x0600F000 is missing; named by 0x0500F000")
	if got := exportBlock(t, dir); len(got.Images) != 0 || len(got.Meshes) != 2 {
		t.Errorf("without the highres dat: %+v", got)
	}
}

func TestEachOddityCostsAWarning(t *testing.T) {
	nan := float32(math.NaN())
	mesh := func(change func(*record.GfxObj)) func(worldtest.World) {
		return func(w worldtest.World) { worldtest.Edit(t, w, dat.Portal, sketchMesh, change) }
	}
	setup := func(change func(*record.Setup)) func(worldtest.World) {
		return func(w worldtest.World) { worldtest.Edit(t, w, dat.Portal, sketchSetup, change) }
	}
	portals := func(ids ...uint16) func(worldtest.World) {
		return func(w worldtest.World) {
			worldtest.Edit(t, w, dat.Portal, sketchShapes, func(r *record.Environment) { r.Cells[0].Value.Portals = ids })
		}
	}
	added := func(r record.Record) func(worldtest.World) {
		return func(w worldtest.World) { w.Put(t, dat.Portal, r) }
	}
	shrink := record.Hook{HookType: record.HookScale, End: nan}
	const mostLines = 30
	for want, spoil := range map[string]func(worldtest.World){
		"0x0100F000 has polygons that name a surface outside": mesh(func(r *record.GfxObj) { r.Polygons[0].Value.PosSurface = -1 }),
		"0x0100F000 has polygons whose vertices are missing":  mesh(func(r *record.GfxObj) { r.Polygons[0].Value.VertexIDs[0] = 0xFFFF }),
		"or not usable numbers":                               mesh(func(r *record.GfxObj) { r.VertexArray.Vertices[0].Value.Origin[0] = 3e38 }),
		"0x0100F000 has numbers that are not finite":          mesh(func(r *record.GfxObj) { r.SortCenter[0] = nan }),
		"0x0200F000 has numbers that are not finite":          setup(func(r *record.Setup) { r.Height = float32(math.Inf(1)) }),
		"0xFFFFFFFF is missing; named by 0x0200F000":          setup(func(r *record.Setup) { r.Parts[0] = 0xFFFFFFFF }),
		"0x0200F000 has 1025 parts":                           setup(func(r *record.Setup) { r.Parts = slices.Repeat(r.Parts, 1025) }),
		"0x13000000 has more than 256 terrain textures or 85 masks": func(w worldtest.World) {
			worldtest.Edit(t, w, dat.Portal, record.RegionID, func(r *record.Region) {
				r.TerrainInfo.LandSurfaces.TexMerge.RoadMaps = make([]record.AlphaMap, 86)
			})
		},
		"0x0200F000 has more problems than are listed": setup(func(r *record.Setup) {
			r.Flags, r.Parts, r.DefaultScale = record.SetupHasDefaultScale, slices.Repeat(r.Parts, 99), slices.Repeat([]mgl32.Vec3{{nan}}, 99)
		}),
		"0x3200F000 has a number that is NaN":               added(&record.ParticleEmitter{Header: head(0x3200F000), Lifespan: math.NaN()}),
		"0x3300F000 has hooks with a number":                added(&record.PhysicsScript{Header: head(0x3300F000), ScriptData: []record.ScriptStep{{Hook: shrink}}}),
		"0x0300F000 has hooks with a number":                added(&record.Animation{Header: head(0x0300F000), PartFrames: []record.Keyframe{{Hooks: []record.Hook{shrink}}}}),
		"0x0D00F000 has portals whose polygons are missing": portals(0xFFFF),
		"0x0D00F000 has more than 16384 portals":            portals(make([]uint16, 20000)...),
		"0x0100F000 cannot be decoded":                      func(w worldtest.World) { w[dat.Portal][sketchMesh] = nil },
		"0xA9B4FFFE is empty":                               func(w worldtest.World) { w[dat.Cell][sketchInfo] = nil },
	} {
		w, dir := sketch(t), t.TempDir()
		spoil(w)
		r := run(t, "build", "--dats", w.Save(t), "--cache", dir)
		r.Want(t, 0, want)
		if strings.Count(r.Stdout+r.Stderr, "\n") > mostLines {
			t.Errorf("%s: it printed\n%s%s", want, r.Stdout, r.Stderr)
		}
		wantFiniteValues(t, dir)
		exportBlock(t, dir)
	}
}

func TestMissingRecordsAreListedUpToALimit(t *testing.T) {
	w, set := sketch(t), &record.PalSet{Header: head(0x0F00F000)}
	for i := range space.ID(5000) {
		set.Palettes = append(set.Palettes, 0x04000001+i)
	}
	w.Put(t, dat.Portal, set)
	report, err := bake.Run(t.Context(), bake.Options{Dats: w.Save(t), Cache: t.TempDir()})
	if err != nil || len(report.Warnings) != 1025 || !strings.Contains(report.Warnings[1024].Reason, "5000 missing") {
		t.Errorf("got %.300v, %v", fmt.Sprint(report), err)
	}
}

func TestRecordsThatNameEachOtherInACircle(t *testing.T) {
	const first, second space.ID = 0x3300F000, 0x3300F001
	w := sketch(t)
	before := baked.World(t, w)
	for id, next := range map[space.ID]space.ID{first: second, second: first} {
		w.Put(t, dat.Portal, &record.PhysicsScript{Header: head(id), ScriptData: []record.ScriptStep{{Hook: record.Hook{HookType: record.HookCallPES, ID: next}}}})
	}
	worldtest.Edit(t, w, dat.Portal, sketchSetup, func(r *record.Setup) {
		r.Flags, r.Parts, r.ParentIndex = record.SetupHasParent, []space.ID{sketchMesh, sketchSetup, sketchMesh}, []uint32{1, 0, 0xFFFF}
		r.DefaultScript = first
	})
	worldtest.Edit(t, w, dat.Cell, sketchRoom, func(r *record.EnvCell) {
		r.CellPortals = []record.CellPortal{{OtherCellID: 0x100}, {PolygonID: 0xFFFF, OtherCellID: 0xFFFF, OtherPortalID: 0xFFFF}}
		r.VisibleCells = []uint16{0x100, 0xFFFF}
	})
	dats := w.Save(t)
	after := baked.Dats(t, dats)
	run(t, "where", second.String(), "--cache", after).Want(t, 0, "A9B4")
	runTextTools(t, before, after)
	runPictureTools(t, before, after)
	runDatTools(t, dats, dats, map[catalog.Key]bool{{ID: sketchSetup}: true, {ID: first}: true, {Dat: dat.Cell, ID: sketchRoom}: true})
}

func TestAnOddNameIsReadAsWindows1252AndStaysText(t *testing.T) {
	w := sketch(t)
	w.Put(t, dat.Cell, &record.LandBlock{Header: head(0xA9B4FFFF)})
	named := func(name string) string {
		w.Put(t, dat.Portal, &record.Region{
			Header: head(record.RegionID), PartsMask: record.RegionHasSky, SkyInfo: &record.SkyDesc{DayGroups: []record.DayGroup{{DayName: name}}},
			TerrainInfo: record.TerrainDesc{TerrainTypes: []record.TerrainType{{TerrainName: name}}},
		})
		return baked.World(t, w)
	}
	before, after := named("Plain"), named(oddName)
	if !bytes.Contains(w[dat.Portal][record.RegionID], []byte("Caf\xE9 d\x92Or")) {
		t.Error("the name is not stored in Windows-1252")
	}
	for command, banned := range map[string][]string{
		"show sky": nil, "show sky --json": nil, "show terrain": nil, "diff": nil, "diff --json": nil,
		"diff --format markdown": {"<b>", `"|`, "/`"}, "diff --format html": {`"<b>`, "<b>\\"},
	} {
		args := append(strings.Fields(command), "--cache", after)
		if args[0] == "diff" {
			args = append(args, before, after)
		}
		text := strings.ReplaceAll(run(t, args...).Stdout, "\n", "")
		if !strings.Contains(text, "Café d’Or") || cli.Plain(text) != text || slices.ContainsFunc(banned, func(s string) bool { return strings.Contains(text, s) }) {
			t.Errorf("%s printed %.3000q", command, text)
		}
	}
}
