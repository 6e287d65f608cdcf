package bake

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

func readTable[T any](t *testing.T, dir string, read func(*cache.Cache) (*T, error)) (*T, error) {
	t.Helper()
	c, err := cache.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = c.Close() }()
	return read(c)
}

func mustReadTable[T any](t *testing.T, dir string, read func(*cache.Cache) (*T, error)) *T {
	t.Helper()
	table, err := readTable(t, dir, read)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func TestTheTablesThatACEReadAreBaked(t *testing.T) {
	dir := t.TempDir()
	if report := mustRun(t, Options{Dats: conformance.Dir(t, "gameplay"), Cache: dir}); len(report.Warnings) > 0 {
		t.Errorf("warnings: %v", report.Warnings)
	}
	spells, components := mustReadTable(t, dir, (*cache.Cache).Spells), mustReadTable(t, dir, (*cache.Cache).Components)
	for name, check := range map[string][2]any{
		"components":           {len(components.Components), 20},
		"a component's class":  {components.Component(188).Class, uint32(408)},
		"a class's component":  {components.OfClass(403), uint32(7)},
		"a material":           {mustReadTable(t, dir, (*cache.Cache).Materials).Name(64), "Steel"},
		"a title":              {mustReadTable(t, dir, (*cache.Cache).Titles).Name(3), "Bogtrotter"},
		"the first level's XP": {mustReadTable(t, dir, (*cache.Cache).Experience).Levels[1], uint64(0)},
		"an emote": {
			mustReadTable(t, dir, (*cache.Cache).Emotes).Emote("WAVE"),
			&cache.Emote{Pose: "Wave", Motion: 0x13000087, Mine: "wave.", Others: "waves."},
		},
	} {
		if diff := cmp.Diff(check[1], check[0]); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
	type state struct {
		Truth struct{ Formulas map[uint32][]uint32 }
	}
	compared := 0
	for _, line := range conformance.Lines[state](t, "gameplay", "player-b.state.jsonl") {
		for id, want := range line.Truth.Formulas {
			sameButForTapers := slices.EqualFunc(spells.Spell(id).Formula, want, func(a, b uint32) bool {
				return a == b || min(a, b) >= 63 && max(a, b) < 75
			})
			if !sameButForTapers {
				t.Fatalf("spell %d: got %v, and ACE has %v", id, spells.Spell(id).Formula, want)
			}
			compared++
		}
	}
	if compared == 0 {
		t.Error("no formula was compared")
	}
	if _, err := readTable(t, dir, (*cache.Cache).IconMaps); !errors.Is(err, cache.ErrNotInDats) {
		t.Errorf("the maps of icons, which these dats lack: %v", err)
	}
}

func TestTablesFollowTheRecordsThatTheyAreJoinedFrom(t *testing.T) {
	const symbol, backgrounds = "ID_CharacterTitle_Guide", space.ID(0x25000777)
	w, dir := worldtest.Village(t), t.TempDir()
	images := w.IDs(dat.Portal, record.TypeRenderSurface)
	putMap := func(id space.ID, key uint32, value space.ID) {
		m := &record.EnumIDMap{Header: record.Header{ID: id}}
		m.ClientEnumToID.Entries = record.Entries[uint32, uint32]{{Key: key, Value: uint32(value)}}
		w.Put(t, dat.Portal, m)
	}
	symbols := &record.EnumMapper{Header: record.Header{ID: record.TitleSymbolsID}}
	symbols.IDToStringMap.Entries = record.Entries[uint32, string]{{Key: 5, Value: symbol}}
	w.Put(t, dat.Portal, symbols)
	putMap(record.MasterMapID, record.MapItemBackgrounds, backgrounds)
	for i, title := range []string{"Guide", "Scout"} {
		texts := &record.StringTable{Header: record.Header{ID: record.TitleStringsID}}
		texts.Strings.Entries = record.Entries[uint32, record.TableString]{
			{Key: record.StringKey(symbol), Value: record.TableString{Strings: []string{title}}},
		}
		w.Put(t, dat.Local, texts)
		putMap(backgrounds, 1, images[i])
		report := mustRun(t, Options{Dats: w.Save(t), Cache: dir})
		if i > 0 && report.Baked != 2 {
			t.Errorf("two edits baked %d values", report.Baked)
		}
		if got := mustReadTable(t, dir, (*cache.Cache).Titles).Name(5); got != title {
			t.Errorf("the title is %q, want %q", got, title)
		}
		if got := mustReadTable(t, dir, (*cache.Cache).IconMaps).ItemBackgrounds.Image(1); got != images[i] {
			t.Errorf("the background is %v, want %v", got, images[i])
		}
	}

	w[dat.Local][record.TitleStringsID] = []byte{1, 2}
	warnings := mustRun(t, Options{Dats: w.Save(t), Cache: dir}).Warnings
	if !slices.ContainsFunc(warnings, func(w Warning) bool { return w.Dat == "local" && w.ID == record.TitleStringsID }) {
		t.Errorf("no warning names the broken table: %v", warnings)
	}
	delete(w, dat.Local)
	mustRun(t, Options{Dats: w.Save(t), Cache: dir})
	if _, err := readTable(t, dir, (*cache.Cache).Titles); !errors.Is(err, cache.ErrNotInDats) {
		t.Errorf("titles without the language dat: %v", err)
	}
}
