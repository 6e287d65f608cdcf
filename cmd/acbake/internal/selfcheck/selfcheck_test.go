package selfcheck

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/jpeg"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/bake"
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/retail"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func header(id space.ID) record.Header { return record.Header{ID: id} }

func quiet(string, int64, int64) {}

// world is the demo world, with a record of each sort that the published values speak of and that it lacks.
func world(t *testing.T) worldtest.World {
	var picture bytes.Buffer
	must(t, jpeg.Encode(&picture, image.NewGray(image.Rect(0, 0, 24, 16)), nil))
	clap := func(chance float32) record.ScriptStep {
		return record.ScriptStep{Hook: record.Hook{HookType: record.HookSoundTweaked, ID: 0x0A00F000, Probability: chance}}
	}
	spells := &record.SpellTable{Header: header(0x0E00000E)}
	spells.Spells.Entries = record.Entries[uint32, record.Spell]{{Key: 7, Value: record.Spell{Name: "Ferryman’s Call"}}}
	components := &record.SpellComponentTable{Header: header(0x0E00000F)}
	components.Components.Entries = record.Entries[uint32, record.SpellComponent]{{Key: 1}, {Key: 2}}

	w := worldtest.Demo(t)
	for _, r := range []record.Record{
		spells, components,
		&record.GfxObj{Header: header(0x0100F000), Flags: record.GfxObjHasDegrade, DIDDegrade: 0x1100F000},
		&record.GfxObjDegradeInfo{Header: header(0x1100F000), Degrades: []record.Degrade{{ID: 0x0100F001, MinDist: 10, IdealDist: 25, MaxDist: 50}, {}}},
		&record.Setup{Header: header(0x0200F000), Lights: record.Entries[int32, record.Light]{{Value: record.Light{Color: 0xFFFF9650, Intensity: 100, Falloff: 6}}}},
		&record.RenderSurface{Header: header(0x0600F000), Format: record.FormatJPEG, SourceData: picture.Bytes()},
		&record.Wave{Header: header(0x0A00F000), Format: []byte{0x55, 0, 1, 0, 0x11, 0x2B, 0, 0, 0xC4, 9, 0, 0, 1, 0, 0, 0}, Data: make([]byte, 5)},
		&record.PhysicsScript{Header: header(0x3300F000), ScriptData: []record.ScriptStep{clap(0.2), {}, clap(0.5)}},
	} {
		w.Put(t, dat.Portal, r)
	}
	for _, id := range w.IDs(dat.Local, record.TypeStringTable) {
		delete(w[dat.Local], id)
	}
	texts := &record.StringTable{Header: header(0x23000001)}
	texts.Strings.Entries = record.Entries[uint32, record.TableString]{{Key: 1}, {Key: 2}, {Key: 3}}
	w.Put(t, dat.Local, texts)
	return w
}

// demoTable takes a world for a release.
func demoTable(t *testing.T, w worldtest.World) *Table {
	release := retail.Release{}
	for kind, records := range w {
		directory := retail.Directory{Records: len(records)}
		for id, data := range records {
			directory.IDSum += uint64(id)
			directory.Bytes += uint64(len(data))
		}
		release[kind] = retail.Dat{Iteration: 1, Directories: []retail.Directory{directory}}
	}
	text, err := os.ReadFile("testdata/demo.txt")
	must(t, err)
	table, err := ParseTable(release, string(text))
	must(t, err)
	return table
}

func open(t *testing.T, w worldtest.World, area *space.Area) (*catalog.Install, *cache.Cache) {
	dats, dir := w.Save(t), t.TempDir()
	_, err := bake.Run(t.Context(), bake.Options{Dats: dats, Cache: dir, Area: area})
	must(t, err)
	in, err := catalog.Open(dats)
	must(t, err)
	c, err := cache.Open(dir)
	must(t, err)
	t.Cleanup(func() { must(t, in.Close(), c.Close()) })
	return in, c
}

// compare returns the results that have a status, by their names.
func compare(t *testing.T, table *Table, w worldtest.World, area *space.Area) map[Status]map[string]Result {
	in, c := open(t, w, area)
	results, err := table.Compare(t.Context(), in, c, quiet)
	must(t, err)
	byStatus := map[Status]map[string]Result{OK: {}, Differs: {}, Skipped: {}}
	for _, r := range results {
		byStatus[r.Status][r.Check] = r
	}
	return byStatus
}

func TestTheDemoWorldAgreesWithItsTable(t *testing.T) {
	t.Parallel()
	w := world(t)
	table := demoTable(t, w)
	results := compare(t, table, w, nil)
	for _, r := range results[Differs] {
		t.Errorf("%s: got %s, want %s", r.Check, r.Got, r.Expected)
	}
	if want := 4*len(dat.Kinds()) + len(table.Values) + len(table.Places); len(results[OK]) != want {
		t.Errorf("%d checks are ok, want %d", len(results[OK]), want)
	}
}

func TestEachChangeShowsInItsOwnChecks(t *testing.T) {
	t.Parallel()
	w := world(t)
	table := demoTable(t, w)
	worldtest.Edit(t, w, dat.Cell, 0xA9B4FFFF, func(r *record.LandBlock) { r.Heights[40]++ })
	worldtest.Edit(t, w, dat.Cell, 0x99A40101, func(r *record.EnvCell) { r.CellPortals[1].OtherPortalID = 9 })
	worldtest.Edit(t, w, dat.Cell, 0x9AA40100, func(r *record.EnvCell) { r.Position.Origin[1] += 100 })
	w[dat.Portal][0x3300F000] = w[dat.Portal][0x3300F000][:9]
	want := map[string]string{
		"portal dat: sum of sizes":                   "",
		"portal dat: records that cannot be decoded": "1, of which the first is 0x3300F000: this PhysicsScript cannot be decoded",
		"portal 0x3300F000: chances of its sounds":   "nothing",
		"cell dat: unanswered portals":               "1",
		"cell 0xA9B4FFFF: heights 40 and 80":         "25, 24",
		"cell 0xA9B4FFFF: sum of heights":            "1945",
		"place: The crossroads":                      "[96.000 96.000 50.0",
		"place: The crypt":                           "",
	}
	differing := compare(t, table, w, nil)[Differs]
	for name, got := range want {
		if r, found := differing[name]; !found || !strings.Contains(r.Got, got) {
			t.Errorf("%s gave %+v, want a difference with %q", name, r, got)
		}
		delete(differing, name)
	}
	// The raised vertex is a corner of the doorstep's cell.
	delete(differing, "place: A little above the inn's doorstep")
	if len(differing) > 0 {
		t.Errorf("these differ too: %+v", differing)
	}
}

func TestABodyMustStayWhereItIsPut(t *testing.T) {
	t.Parallel()
	table, err := ParseTable(nil, `[places]
		too high = 0xA9B40025 [96 96 48.1] within 0.02
		in the sky = 0xA9B40025 [96 96 500] within 0.25
		in the pillar = 0x9AA40100 [-20 -230 0.005] within 0.25
		in no room = 0xA9B40999 [96 96 48] within 0.25
		in a room that is elsewhere = 0xA9B40100 [96 96 48] within 0.25`)
	must(t, err)
	results := compare(t, table, worldtest.Demo(t), nil)
	if len(results[Differs]) != 5 {
		t.Errorf("these passed: %+v", results[OK])
	}
	if got := results[Differs]["place: in the sky"].Got; !strings.HasPrefix(got, "on no floor") {
		t.Errorf("the falling body is %s", got)
	}
}

func TestWhatIsNotThereIsSkipped(t *testing.T) {
	t.Parallel()
	w := world(t)
	table := demoTable(t, w)
	delete(w, dat.Highres)
	delete(w, dat.Local)
	results := compare(t, table, w, &space.Area{Min: 0xA9B4, Max: 0xA9B4})
	if len(results[Differs]) > 0 {
		t.Errorf("these differ: %+v", results[Differs])
	}
	for name, reason := range map[string]string{
		"highres dat: records": "client_highres.dat", "textures: images in both dats": "client_highres.dat", "local dat: iteration": "English",
		"cache: rooms": "--area", "cache 99A4: rooms": "--area", "place: The dungeon": "--area",
	} {
		if got := results[Skipped][name].Got; !strings.Contains(got, reason) {
			t.Errorf("%s was skipped for %q, want %q", name, got, reason)
		}
	}
	if _, ok := results[OK]["place: The cellar"]; !ok {
		t.Error("the place in the area was not checked")
	}
}

func TestOnlyThePortalDatAndTheCellIterationDecideRecognition(t *testing.T) {
	pristine := worldtest.Village(t)
	table := demoTable(t, pristine)
	for name, c := range map[string]struct {
		change func(worldtest.World)
		want   Status
	}{
		"untouched":            {func(worldtest.World) {}, OK},
		"fewer cells":          {func(w worldtest.World) { delete(w[dat.Cell], 0xA9B40100) }, OK},
		"no highres dat":       {func(w worldtest.World) { delete(w, dat.Highres) }, OK},
		"a patched cell dat":   {func(w worldtest.World) { w.Put(t, dat.Cell, record.NewIteration(2)) }, Skipped},
		"a patched portal dat": {func(w worldtest.World) { w.Put(t, dat.Portal, record.NewIteration(2)) }, Skipped},
		"other assets":         {func(w worldtest.World) { delete(w[dat.Portal], 0x02000001) }, Skipped},
	} {
		w := pristine.Clone()
		c.change(w)
		set, err := dat.OpenSet(w.Save(t))
		must(t, err)
		r, err := table.Recognise(set)
		must(t, err, set.Close())
		if r.Status != c.want {
			t.Errorf("%s: got %+v, want %s", name, r, c.want)
		}
	}
}

func TestEitherKnownCellDatIsComparedWithItsOwnFigures(t *testing.T) {
	for found, want := range map[string][]string{
		"805348": {"982", "805348", "885331203500348", "210460134"},
		"805003": {"982", "805003"},
		"7":      {"982", "805348", "885331203500348", "210460134"},
	} {
		var got []string
		for _, v := range directoryValues(retail.Final(), &measurements{found: map[string]facts{"cell dat": {"records": found}}}) {
			if v.Subject == "cell dat" {
				got = append(got, v.Expected)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("with %s records, it expects %v, want %v", found, got, want)
		}
	}
}

func TestNoonIsBlendedFromItsKeyframes(t *testing.T) {
	f := facts{}
	describeNoon(f, "", []cache.SkyKeyframe{
		{Time: 0},
		{Time: 0.25, SunPitch: 100, SunBrightness: 0.5, SunColor: 0xFF000010, AmbientColor: 0xFFE6E6FF, Ambient: 0.35, FogStart: 100, FogEnd: 2400},
		{Time: 0.75, SunPitch: 125.3, SunBrightness: 1, SunColor: 0xFFFF0020, AmbientColor: 0xFFE6E6FF, Ambient: 0.35, FogStart: 200, FogEnd: 2400},
	})
	for name, want := range (facts{
		"sun's elevation, colour and brightness": "67.35, #7F0018, 0.75", "ambient": "#E6E6FF, 0.35", "fog": "#000000, 150, 2400",
	}) {
		if f[name] != want {
			t.Errorf("%s: got %s, want %s", name, f[name], want)
		}
	}
}

func TestACancelledComparisonStops(t *testing.T) {
	w := worldtest.Village(t)
	in, c := open(t, w, nil)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := demoTable(t, w).Compare(ctx, in, c, quiet); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// Nobody here can run the published table on its dats, so a misspelt name would first show on a user's machine.
func TestEveryPublishedValueIsOneThatIsMeasured(t *testing.T) {
	t.Parallel()
	published, err := Retail()
	must(t, err)
	w := world(t)
	worldtest.Edit(t, w, dat.Cell, 0xA9B4FFFF, func(r *record.LandBlock) { r.Heights[0] = 0 }) // lowers the ground below the cellar
	in, c := open(t, w, nil)
	m, err := measure(t.Context(), in, c, demoTable(t, w).Values, quiet)
	must(t, err)

	numbers := regexp.MustCompile(`0x[0-9A-F]+|\b[0-9A-F]{4}\b|[0-9]+`)
	pattern := func(subject, name string) string {
		if key, ok := recordNamed(subject); ok {
			subject = key.Type().String()
		}
		if strings.HasSuffix(subject, " dat") && subject != "cell dat" {
			subject = "assets"
		}
		return numbers.ReplaceAllString(subject+": "+name, "N")
	}
	measured := map[string]bool{"cell dat: landblocks with houses and other rooms": true} // the demo's table has it
	for subject, f := range m.found {
		for name := range f {
			measured[pattern(subject, name)] = true
		}
	}
	for format := range record.PixelFormat(0x200) {
		measured[pattern("portal dat", "images in "+format.String())] = true
	}
	for _, v := range published.Values {
		if !measured[pattern(v.Subject, v.Name)] {
			t.Errorf("nothing measures %s: %s", v.Subject, v.Name)
		}
	}
}

func TestThePublishedValuesAddUp(t *testing.T) {
	published, err := Retail()
	must(t, err)
	sum := func(subject, names string) (total int) {
		for _, v := range published.Values {
			if v.Subject == subject && regexp.MustCompile(names).MatchString(v.Name) {
				n, err := strconv.Atoi(v.Expected)
				must(t, err)
				total += n
			}
		}
		return total
	}
	records := func(kind dat.Kind) int { return published.Release[kind].Directories[0].Records - 1 } // less the Iteration
	const types = `^[A-Z]\w+ records$|^tables$`
	for _, c := range []struct {
		subject, names string
		want           int
	}{
		{"portal dat", types, records(dat.Portal)}, {"cell dat", types, records(dat.Cell)},
		{"highres dat", types, records(dat.Highres)}, {"local dat", types, records(dat.Local)},
		{"portal dat", "^Surfaces of type", 6152}, {"portal dat", "^images in", 20684}, {"highres dat", "^images in", 2294},
		{"portal dat", "^degrade levels of mode", 14344}, {"portal dat", "with sides", 869312},
		{"cache", "overlays?$", 255 * 255 * 64},
	} {
		if got := sum(c.subject, c.names); got != c.want {
			t.Errorf("%s: %s add up to %d, want %d", c.subject, c.names, got, c.want)
		}
	}
	if len(published.Places) != 13 {
		t.Errorf("there are %d places", len(published.Places))
	}
	for _, p := range published.Places {
		if p.At.Cell.Outdoors() && p.At.Cell.Landblock().CellAt(p.At.Origin[0], p.At.Origin[1]) != p.At.Cell {
			t.Errorf("%s is not in its cell", p.Name)
		}
	}
}
