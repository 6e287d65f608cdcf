package edits_test

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/datcheck"
	"github.com/derethkit/derethkit/internal/dats/edits"
	"github.com/derethkit/derethkit/internal/dats/workset"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

const village space.Landblock = 0xA9B4

// fixture is the demo's village and dungeon, saved once for all the edits of a test.
type fixture struct {
	world  worldtest.World
	source *catalog.Install
}

func newFixture(t testing.TB) fixture {
	t.Helper()
	w := worldtest.Village(t)
	for id, data := range worldtest.Demo(t)[dat.Cell] {
		if block := space.CellID(id).Landblock(); block == 0x99A4 || block == 0x99A5 {
			w[dat.Cell][id] = data
		}
	}
	return fixture{w, open(t, w)}
}

func open(t testing.TB, w worldtest.World) *catalog.Install {
	t.Helper()
	in, err := catalog.Open(w.Save(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = in.Close() })
	return in
}

func (f fixture) try(t testing.TB, text string) (worldtest.World, edits.Result, error) {
	records := workset.New(f.source)
	result, err := edits.Apply(t.Context(), records, "a.toml", strings.NewReader(text))
	w := f.world.Clone()
	for kind := range w {
		puts, removed := records.Changes(kind)
		maps.Copy(w[kind], puts)
		for _, id := range removed {
			delete(w[kind], id)
		}
	}
	return w, result, err
}

// apply returns the edited world. Each warning must hold the next of the given texts.
func (f fixture) apply(t *testing.T, text string, warnings ...string) worldtest.World {
	t.Helper()
	w, result, err := f.try(t, text)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.EqualFunc(result.Warnings, warnings, strings.Contains) {
		t.Errorf("the warnings are %q, want %q", result.Warnings, warnings)
	}
	return w
}

// differences lists the records that differ.
func differences(a, b worldtest.World) (ids []space.ID) {
	for kind := range a {
		all := maps.Clone(a[kind])
		maps.Copy(all, b[kind])
		for id := range all {
			if !bytes.Equal(a[kind][id], b[kind][id]) {
				ids = append(ids, id)
			}
		}
	}
	slices.Sort(ids)
	return ids
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func infoOf(t *testing.T, w worldtest.World, block space.Landblock) *record.LandBlockInfo {
	t.Helper()
	return worldtest.Get[*record.LandBlockInfo](t, w, dat.Cell, block.InfoID())
}

func terrainOf(t *testing.T, w worldtest.World, block space.Landblock) *record.LandBlock {
	t.Helper()
	return worldtest.Get[*record.LandBlock](t, w, dat.Cell, block.TerrainID())
}

func roomOf(t *testing.T, w worldtest.World, id space.CellID) *record.EnvCell {
	t.Helper()
	return worldtest.Get[*record.EnvCell](t, w, dat.Cell, space.ID(id))
}

// mustBeSound applies the rules of 'acdat check --strict': references, portals, counts, flags and seams.
func mustBeSound(t *testing.T, w worldtest.World) {
	t.Helper()
	_, err := datcheck.Check(t.Context(), open(t, w), datcheck.Options{}, func(f datcheck.Finding) error {
		t.Error(f)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestSet(t *testing.T) {
	f := newFixture(t)
	w := f.apply(t, `
		[[set]]
		id = "13000000"
		field = "sky_info.day_groups[0].sky_time[5].world_fog_color"
		value = "0xFFC080C0"

		[[set]]
		id = "13000000"
		field = "terrain_info.land_surfaces.tex_merge.terrain_desc[snow].tex_tiling"
		value = 9

		[[set]]
		id = "0E00000E"
		field = "spells.entries[10].school"
		value = "lifemagic"

		[[set]]
		id = "0E00000E"
		field = "spells.entries[0xA].name"
		value = "Cafe\u0301 # 1"

		[[set]]
		id = "A9B40100"
		field = "flags"
		value = "SeenOutside | HasStaticObjs"

		[[set]]
		id = "A9B40100"
		field = "static_objects[0]"
		[set.value]
		id = "02008003"
		frame = { origin = [1, 2, 3], orientation = [1, 0, 0, 0] }`)
	equal(t, "changed records", differences(f.world, w), []space.ID{0x0E00000E, 0x13000000, 0xA9B40100})
	region := worldtest.Get[*record.Region](t, w, dat.Portal, record.RegionID)
	equal(t, "fog", region.SkyInfo.DayGroups[0].SkyTime[5].WorldFogColor, 0xFFC080C0)
	equal(t, "tiling", region.TerrainInfo.LandSurfaces.TexMerge.TerrainDesc.Get(15).TexTiling, 9)
	spell := worldtest.Get[*record.SpellTable](t, w, dat.Portal, 0x0E00000E).Spells.Entries.Get(10)
	equal(t, "spell", spell.Name+" "+spell.School.String(), "Caf\u00E9 # 1 LifeMagic")
	equal(t, "furniture", roomOf(t, w, 0xA9B40100).StaticObjects, []record.Stab{worldtest.Stand(0x02008003, 1, 2, 3)})
}

func TestFilesAsPeopleSaveAndTypeThem(t *testing.T) {
	const clean = `[[set]]
id = "A9B3FFFF"
field = "has_objects"
value = true

[[place]]
model = "02008003"
at = "0xA9B40025 [96 112 48]"
heading = 90

[[raise]]
at = "A8B5"
by = 4
`
	f := newFixture(t)
	want := f.apply(t, clean)
	equal(t, "changed records", differences(f.world, want), []space.ID{0xA8B4FFFF, 0xA8B5FFFF, 0xA9B3FFFF, 0xA9B4FFFE, 0xA9B4FFFF, 0xA9B5FFFF})
	f.apply(t, "# nothing yet", "a.toml, line 1: the file holds no edit")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"a mark and CRLF": "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":          utf16,
		"upper case":      strings.ToUpper(clean),
		"lower case":      strings.ToLower(clean),
		"an ANSI comment": "# caf\xE9's \"\n" + clean,
		"quoted values":   strings.NewReplacer("90", `" 90 "`, "= 4", `= "+4.0"`, "true", `"True"`).Replace(clean),
		"bare ids":        strings.NewReplacer(`"A9B3FFFF"`, "0XA9B3_FFFF", `"02008003"`, "2008003").Replace(clean),
		"one bracket":     strings.NewReplacer("[[", "[", "]]", "]", " = ", "\u00A0=\t").Replace(clean),
		"a /loc":          strings.Replace(clean, `"0xA9B40025 [96 112 48]"`, `'Your location is: 0xA9B40025 [96.000000 112.000000 48.000000] 0 0 0 1'`, 1),
		"no height":       strings.Replace(clean, "96 112 48", "96, 112", 1),
		"inline tables": `set = {id = "A9B3FFFF", field = "HasObjects", value = true}
			place = [{model = "02008003", at = "A9B40025 96 112 48", heading = 90}]
			raise.at = "A8B5"
			raise.by = 4`,
	} {
		if got, _, err := f.try(t, text); err != nil || differences(want, got) != nil {
			t.Errorf("%s: %v differ, error %v", name, differences(want, got), err)
		}
	}
}

func TestMistakesAreNamedWithTheirLine(t *testing.T) {
	const set, place = "[[set]]\nid = '13000000'\n", "[[place]]\nmodel = '02008003'\n"
	f := newFixture(t)
	for text, want := range map[string]string{
		"# a\n\n[[plcae]]":                     `line 3: "plcae" is not a kind of edit; did you mean place?`,
		place + "at = 'A9B4'\nheadng = 1":      `line 4: place has no key "headng"; did you mean heading?`,
		place + "scale = 2":                    "line 3: place has no key \"scale\"; choose from model, building, at, heading",
		place:                                  `line 1: place needs "at"`,
		place + "at = 'A9B4'\nAT = 'A9B5'":     `line 4: "at" was already given on line 3`,
		place + "at = 'Holtburg'":              `line 3: at: "Holtburg" is not a place`,
		place + "at = '5050'":                  "line 3: at: the world has no landblock 5050",
		place + "at = 'A9B401F0'":              "line 3: at: there is no room 0xA9B401F0",
		place + "at = 'A9B40101 [9 9 48]'":     "lies in no room",
		place + "at = A9B4":                    `line 3: "at = A9B4" is not TOML`,
		place + "at = \u201CA9B4\u201D":        "straight quotes",
		place + "at = 'caf\xE9'":               "line 3: this is not UTF-8",
		place + "at = 'A9B4'\nheading = '1,5'": `line 4: heading: "1,5" will not do`,
		place + "at = 'A9B4'\nheading = nan":   `line 4: heading: "nan" will not do`,
		place + "at = [":                       "line 3: ",
		place + "building = 'A9B4'":            `line 3: building: this does not go with "model"`,
		"id = 1":                               `line 1: "id" belongs to no edit`,
		"a = " + strings.Repeat("[", 200000):   "line 1: ",

		"[[place]]\nat = 'A9B4'\nmodel = '01FFFF00'":               "line 3: model: there is no model 0x01FFFF00",
		set + "value = 1\nfield = 'sky_info.day_gruops[0]'":        `line 4: field: portal 0x13000000 Region: sky_info: there is no field "day_gruops"; did you mean day_groups?`,
		set + "value = 1\nfield = 'sky_info.day_groups[99].x'":     "there is no item [99]; the list has 8",
		set + "field = 'version'\nvalue = -1":                      `line 4: version: "-1" does not fit`,
		set + "field = 'parts_mask'\nvalue = 'HasSkyInf'":          "line 4: parts_mask: \"HasSkyInf\" is not a name for this; did you mean HasSkyInfo?",
		set + "field = 'parts_mask'\nvalue = 0":                    "line 4: value: sky_info would not be stored",
		set + "field = 'id'\nvalue = 1":                            "line 3: field: a record cannot be given another id",
		"[[set]]\nid = 'FFFF0001'\nfield = 'a'\nvalue = 1":         "under [iteration]",
		"[[remove]]\nid = '13000001'":                              "line 2: id: there is no record 0x13000001",
		"[[remove]]\nbuilding = 'A9B40025 [96 96 48]'":             "line 2: building: no building is there; the nearest is building",
		"[[remove]]\nbuilding = 'A9B4'":                            "this could be building",
		"[[remove]]\nobject = 'A9B40025 [96 90 48]'":               "line 2: object: no such object is within 1 m, and the nearest is",
		"[[move]]\nbuilding = 'A9B40101'":                          "line 1: move needs one of by, to, heading, turn",
		"[[move]]\nbuilding = 'A9B40101'\nby = 3":                  "line 3: by: write metres east, north and up",
		"[[move]]\nbuilding = 'A9B40101'\nby = [\n0,\n'x']":        `line 5: by: "x" will not do`,
		"[[move]]\nbuilding = 'A9B40101'\nby = [40000, 0, 0]":      "line 3: by: that is beyond the edge of the world",
		"[[paint]]\nat = 'A9B4'\nterrain = 'snw'":                  "line 3: terrain: \"snw\" is not a type of terrain; did you mean Snow?",
		"[[raise]]\nat = 'A9B40101'\nby = 2":                       "line 2: at: 0xA9B40101 is a room",
		"[[road]]\nfrom = 'A9B4'\nto = 'A9B5'\nvia = ['A9B3', '']": "line 4: via: ",
		"[[copy]]\ndungeon = 'A9B4'\nto = '99A5'":                  "line 2: dungeon: landblock A9B4 has no rooms outside buildings",
		"[[copy]]\ndungeon = '99A4'\nto = 'A9B4'":                  "line 3: to: landblock A9B4 has rooms already",
		"[iteration]\ncell = 1.5":                                  "line 2: cell: \"1.5\" will not do",
	} {
		_, _, err := f.try(t, text)
		if err == nil || !strings.HasPrefix(err.Error(), "a.toml, line ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%.200q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func FuzzApply(f *testing.F) {
	world := newFixture(f)
	for _, seed := range []string{
		"[[set]]\nid = '0E00000E'\nfield = 'spells.entries[10].school'\nvalue = 'LifeMagic'\n[iteration]\ncell = 2",
		"[[set]]\nid = 'A9B4FFFE'\nfield = 'buildings[0].frame'\n[set.value]\norigin = [1, nan, 3]\norientation = [1, 0, 0, 0]\n[[remove]]\nbuilding = 'A9B40101'",
		"[[raise]]\nat = 'A9B4'\nradius = 30\nfalloff = 50\nto = 60\n[[paint]]\nat = 'A9B4'\nterrain = 3\n[[road]]\nfrom = 'A9B4'\nto = 'A8B3'",
		"place = [{building = 'A9B40101', at = 'A9B5', heading = 30}, {model = '02008003', at = 'A9B40101'}]",
		"[[move]]\nbuilding = 'A9B40024'\nby = [0, -100]\n[[move]]\nobject = 'A9B40025 [106 109]'\nto = '99A40101'\nturn = 5",
		"[[set]]\nid = '99A4FFFE'\nfield = 'num_cells'\nvalue = 5\n[[copy]]\ndungeon = '99A4'\nto = '0001'\n[[remove]]\ndungeon = '99A4'",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		w, _, err := world.try(t, text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "a.toml") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		again, _, _ := world.try(t, text)
		equal(t, "records that differ in a second run", differences(w, again), nil)
		for _, id := range differences(world.world, w) {
			if data, ok := w[dat.Cell][id]; ok {
				if _, err := (record.Codec{}).Decode(dat.Cell, id, data); err != nil {
					t.Error(err)
				}
			}
		}
	})
}
