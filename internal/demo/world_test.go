package demo

import (
	"reflect"
	"slices"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/land"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// world is every record of a demo, decoded.
type world struct {
	assets map[space.ID]record.Record // the portal, highres and language dats
	cells  map[space.ID]record.Record
}

func load(t *testing.T, dir string) *world {
	t.Helper()
	set, err := dat.OpenSet(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = set.Close() }()
	if err := set.Require(dat.Kinds()...); err != nil {
		t.Fatal(err)
	}
	w := &world{map[space.ID]record.Record{}, map[space.ID]record.Record{}}
	for _, file := range set.Files() {
		entries, faults := file.Verify()
		if _, err := record.Get[*record.Iteration](file, record.IterationID); err != nil || len(faults) > 0 {
			t.Fatal(err, faults)
		}
		for _, e := range entries {
			r, err := record.Codec{}.Read(file, e.ID)
			switch _, unknown := r.(*record.Unknown); {
			case err != nil || unknown || r.Head().ID != e.ID:
				t.Fatalf("%v does not decode as itself: %v", e.ID, err)
			case file.Kind() == dat.Cell:
				w.cells[e.ID] = r
			default:
				w.assets[e.ID] = r
			}
		}
	}
	return w
}

func all[R record.Record](records map[space.ID]record.Record) (found []R) {
	for _, r := range records {
		if typed, ok := r.(R); ok {
			found = append(found, typed)
		}
	}
	return found
}

func (w *world) checkSound(t *testing.T) {
	t.Run("references resolve", w.checkReferences)
	t.Run("images decode", w.checkImages)
	t.Run("seams meet", w.checkSeams)
	t.Run("buildings keep to their cells", w.checkBuildings)
	t.Run("portals pair up", w.checkPortals)
	t.Run("physics trees are sound", w.checkPhysicsTrees)
	t.Run("only textures that must repeat are stippled", w.checkStippling)
	t.Run("degrade tables are as the game's", w.checkDegrades)
	t.Run("buildings and rooms have a detail texture", w.checkDetailTexture)
	t.Run("no leaf of a room is solid", w.checkHollowRooms)
	t.Run("places are where they say", w.checkPlaces)
}

func TestSmallWorld(t *testing.T) {
	t.Parallel()
	w := load(t, written(t, Options{Seed: DefaultSeed}, 0))
	w.checkSound(t)
	w.checkFlaws(t, tally{"unanswered portals": 0, "undeclared cells": 0, "broken Setups": 0})
	t.Run("rooms are lit", w.checkLights)
	t.Run("only the rainy day has weather objects", w.checkWeather)
	t.Run("every type of particle is shown", w.checkExhibition)
	t.Run("surfaces have the game's types", w.checkSurfaceTypes)
	t.Run("a static has only a motion table", w.checkWhirligig)
	t.Run("the human is as the game's", w.checkHuman)
	t.Run("ACE can dress a new character", w.checkWardrobe)

	blocks, dry := all[*record.LandBlock](w.cells), space.Area{Min: land.VillageBlock, Max: land.VillageBlock}
	for _, block := range blocks {
		if slices.ContainsFunc(block.Terrain[:], func(s space.Sample) bool { return !s.Water() }) {
			dry = dry.Including(space.CellID(block.ID).Landblock())
		}
	}
	switch across, up := dry.Size(); {
	case len(blocks) != 32*32:
		t.Errorf("%v landblocks, want 32 by 32", len(blocks))
	case min(across, up) < 24 || max(across, up) > 30:
		t.Errorf("the island spans %v, want 24 to 30 landblocks a side", dry)
	}
}

func TestShareOfRetail(t *testing.T) {
	t.Parallel()
	dir := written(t, Options{Seed: 3}, 50)
	cacheDir := checkPasses(t, dir)
	w := load(t, dir)
	w.checkWalks(t, cacheDir)
	w.checkSound(t)
	w.checkFlaws(t, aTwentiethOfTheFlaws())

	counts := map[record.Type]int{record.TypeEnvCell: len(all[*record.EnvCell](w.cells))}
	for id := range w.assets {
		counts[record.TypeOf(dat.Portal, id)]++
	}
	for kind, want := range map[record.Type]int{
		record.TypeGfxObj: 766, record.TypeSetup: 297, record.TypePalette: 226, record.TypeEnvironment: 39, record.TypeEnvCell: 36_749,
	} {
		if counts[kind] != want {
			t.Errorf("got %d of %v, want %d", counts[kind], kind, want)
		}
	}

	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest))
	if err != nil {
		t.Fatal(err)
	}
	var plain, packed int
	for _, r := range all[*record.RenderSurface](w.assets) {
		plain, packed = plain+len(r.SourceData), packed+len(encoder.EncodeAll(r.SourceData, nil))
	}
	if saved := 100 - 100*packed/plain; saved < 30 || saved > 60 {
		t.Errorf("zstd saves %d%% of the images, want 30 to 60%%", saved)
	}
}

// eachID visits the ids that a value holds at any depth, except a record's own.
func eachID(v reflect.Value, visit func(space.ID)) {
	switch v.Kind() {
	case reflect.Uint32:
		if v.Type() == reflect.TypeFor[space.ID]() && v.Uint() != 0 {
			visit(space.ID(v.Uint()))
		}
	case reflect.Pointer:
		if v.Type() != reflect.TypeFor[*record.BSPNode]() {
			eachID(v.Elem(), visit)
		}
	case reflect.Struct:
		for i := 0; i < v.NumField() && v.Type() != reflect.TypeFor[record.Header](); i++ {
			eachID(v.Field(i), visit)
		}
	case reflect.Slice:
		for i := 0; i < v.Len() && v.Type().Elem().Size() >= 4; i++ {
			eachID(v.Index(i), visit)
		}
	default:
	}
}

func (w *world) checkReferences(t *testing.T) {
	for _, records := range []map[space.ID]record.Record{w.assets, w.cells} {
		for from, r := range records {
			visit := func(id space.ID) {
				missingInRetail := id == 0x01004E29 && (from == 0x02001C4F || from == 0x02001C50)
				if (w.assets[id] == nil) != missingInRetail {
					t.Fatalf("%v refers to %v, which is missing", from, id)
				}
			}
			eachID(reflect.ValueOf(r), visit)
			if cell, ok := r.(*record.EnvCell); ok {
				eachID(reflect.ValueOf(append(cell.SurfaceIDs(), cell.Environment())), visit)
			}
		}
	}
	region := w.assets[record.RegionID].(*record.Region)
	for _, terrain := range region.TerrainInfo.TerrainTypes {
		if len(terrain.SceneTypes) != 32 || int(slices.Max(terrain.SceneTypes)) >= len(region.SceneInfo.SceneTypes) {
			t.Errorf("%s has the scene slots %v", terrain.TerrainName, terrain.SceneTypes)
		}
	}
	for kind := range record.TerrainRoad + 1 {
		if texture := region.TerrainInfo.LandSurfaces.TexMerge.TerrainDesc.Get(kind); texture == nil || texture.TextureID == 0 {
			t.Errorf("%v has no texture", kind)
		}
	}
}

func (w *world) checkImages(t *testing.T) {
	for _, r := range all[*record.RenderSurface](w.assets) {
		var colors []record.Color
		if r.Format.Paletted() {
			colors = w.assets[r.DefaultPaletteID].(*record.Palette).Colors
		}
		if _, err := r.Image(colors); err != nil {
			t.Error(err)
		}
	}
}

func (w *world) checkSeams(t *testing.T) {
	for _, block := range all[*record.LandBlock](w.cells) {
		if hasInfo := w.cells[block.ID-1] != nil; hasInfo != block.HasObjects {
			t.Errorf("%v is wrong about having a LandBlockInfo", block.ID)
		}
		meets := func(otherID space.ID, mine, theirs int) bool {
			other, exists := w.cells[otherID].(*record.LandBlock)
			return !exists || block.Heights[mine] == other.Heights[theirs] && block.Terrain[mine] == other.Terrain[theirs]
		}
		for i := range 9 {
			if !meets(block.ID+0x01000000, 72+i, i) || !meets(block.ID+0x00010000, 9*i+8, 9*i) {
				t.Fatalf("%v does not meet its neighbours", block.ID)
			}
		}
	}
}

// checkBuildings holds the rule by which the game finds a building's collision: through the cell of its origin.
func (w *world) checkBuildings(t *testing.T) {
	for _, info := range all[*record.LandBlockInfo](w.cells) {
		b, taken := space.CellID(info.ID).Landblock(), map[space.CellID]bool{}
		for _, building := range info.Buildings {
			home := b.CellAt(building.Frame.Origin[0], building.Frame.Origin[1])
			if taken[home] {
				t.Errorf("%v has two buildings", home)
			}
			taken[home] = true
			shell := w.assets[building.ModelID].(*record.GfxObj)
			for _, polygon := range shell.PhysicsPolygons {
				for _, p := range corners(shell.VertexArray, &polygon.Value, building.Frame) {
					if b.CellAt(p[0], p[1]) != home {
						t.Fatalf("building %v reaches out of %v", shell.ID, home)
					}
				}
			}
		}
	}
}

func (w *world) checkPlaces(t *testing.T) {
	for _, place := range Places() {
		p := place.Position
		if cell, indoors := w.cells[space.ID(p.Cell)].(*record.EnvCell); indoors {
			switch {
			case !w.holds(cell, p.Origin.Add(shape.V(0, 0, 0.5))):
				t.Errorf("the %v is not in its cell", place.Name)
			case w.holds(cell, p.Origin.Sub(shape.V(0, 0, 0.01))):
				t.Errorf("the %v is above the floor of its cell", place.Name)
			}
			continue
		}
		block := w.cells[p.Cell.Landblock().TerrainID()].(*record.LandBlock)
		if low, high := slices.Min(block.Heights[:]), slices.Max(block.Heights[:]); low != high || land.HeightTable()[low] != land.VillageLevel {
			t.Errorf("the ground under the %s runs from %d to %d", place.Name, low, high)
		}
	}
}
