package datcheck

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/retail"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

// The landblocks of the game below: two corridors of rooms, of which the second declares too few.
const (
	tidy, undercounted space.ID = 0x01010000, 0x02020000
	roomsEach                   = 150
	gameIteration               = 900
)

func header(id space.ID) record.Header { return record.Header{ID: id} }

// game returns dats with the flaws of the end-of-retail ones: 116 unanswered portals in declared cells, one of them
// one-way, more in undeclared cells, and the two Setups.
func game(t *testing.T) worldtest.World {
	w := worldtest.World{dat.Portal: {}, dat.Cell: {}}
	leaf := &record.BSPNode{Type: record.BSPLeaf}
	doors := record.Entries[uint16, record.Polygon]{{Key: 0}, {Key: 1}}
	w.Put(t, dat.Portal, &record.Environment{Header: header(0x0D000001), Cells: record.Entries[uint32, record.CellStruct]{
		{Value: record.CellStruct{Polygons: doors, CellBSP: leaf, PhysicsBSP: leaf}},
	}})
	w.Put(t, dat.Portal, &record.GfxObj{Header: header(0x01000001)})
	w.Put(t, dat.Portal, &record.Setup{Header: header(0x02000001), Parts: []space.ID{0x01000001}})
	for _, id := range []space.ID{0x02001C4F, 0x02001C50} {
		w.Put(t, dat.Portal, &record.Setup{Header: header(id), Parts: []space.ID{0x01004E29, 0}})
	}
	for block, declared := range map[space.ID]uint32{tidy: roomsEach, undercounted: roomsEach - 10} {
		w.Put(t, dat.Cell, &record.LandBlockInfo{Header: header(block | 0xFFFE), NumCells: declared})
		for i := range uint16(roomsEach) {
			w.Put(t, dat.Cell, &record.EnvCell{Header: header(block | space.ID(0x100+i)), EnvironmentID: 1, CellPortals: []record.CellPortal{
				{PolygonID: 0, OtherCellID: 0x100 + (i+roomsEach-1)%roomsEach, OtherPortalID: 1},
				{PolygonID: 1, OtherCellID: 0x100 + (i+1)%roomsEach, OtherPortalID: 0},
			}})
		}
	}
	for i := range space.ID(115) {
		misnumber(t, w, tidy|(0x100+i))
	}
	editRoom(t, w, undercounted|0x100, func(r *record.EnvCell) {
		r.CellPortals = append(r.CellPortals, record.CellPortal{OtherCellID: 0x110})
	})
	editRoom(t, w, undercounted|0x190, func(r *record.EnvCell) {
		r.CellPortals[0].PolygonID, r.CellPortals[0].OtherPortalID, r.CellPortals[1].OtherCellID = 77, 77, 0x777
	})
	setIteration(t, w, gameIteration)
	return w
}

func editRoom(t *testing.T, w worldtest.World, id space.ID, change func(*record.EnvCell)) {
	t.Helper()
	worldtest.Edit(t, w, dat.Cell, id, change)
}

func misnumber(t *testing.T, w worldtest.World, room space.ID) {
	t.Helper()
	editRoom(t, w, room, func(r *record.EnvCell) { r.CellPortals[1].OtherPortalID = 9 })
}

func setIteration(t *testing.T, w worldtest.World, iteration int32) {
	for kind := range w {
		w.Put(t, kind, record.NewIteration(iteration))
	}
}

// open writes dats. The entries of records that differ from the base's get the given iteration, and the others 1.
func open(t *testing.T, w, base worldtest.World, iteration int32) *catalog.Install {
	t.Helper()
	dir := t.TempDir()
	for kind, records := range w {
		file, err := os.Create(filepath.Join(dir, kind.FileName()))
		if err != nil {
			t.Fatal(err)
		}
		writer := dat.NewWriter(file, dat.NewHeader(kind))
		for _, id := range slices.Sorted(maps.Keys(records)) {
			entry := dat.Entry{ID: id, Iteration: 1}
			if !slices.Equal(records[id], base[kind][id]) {
				entry.Iteration = iteration
			}
			_ = writer.Add(entry, records[id]) // Close reports it
		}
		if err := errors.Join(writer.Close(), file.Close()); err != nil {
			t.Fatal(err)
		}
	}
	in, err := catalog.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = in.Close() })
	return in
}

// releaseOf takes a world for the game's own dats.
func releaseOf(w worldtest.World) retail.Release {
	release := retail.Release{}
	for kind, records := range w {
		directory := retail.Directory{Records: len(records)}
		for id, data := range records {
			directory.IDSum, directory.Bytes = directory.IDSum+uint64(id), directory.Bytes+uint64(len(data))
		}
		release[kind] = retail.Dat{Iteration: gameIteration, Directories: []retail.Directory{directory}}
	}
	return release
}

// wantFindings checks an install, wants these errors and warnings as "severity rule id", and returns the oddities.
func wantFindings(t *testing.T, in *catalog.Install, options Options, want ...string) string {
	t.Helper()
	var got, full []string
	oddities, err := Check(t.Context(), in, options, func(f Finding) error {
		if f.Severity != Oddity {
			got, full = append(got, fmt.Sprint(f.Severity, " ", f.Rule, " ", f.ID)), append(full, f.String())
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(got, want) {
		t.Errorf("want %q, got:\n%.2000s", want, strings.Join(full, "\n"))
	}
	return oddities.String()
}

const gameOddities = "116 unanswered portals, 10 undeclared cells in 1 landblock, 2 Setups with missing parts"

func TestTheGamesOwnFlawsAreOddities(t *testing.T) {
	w := game(t)
	if got := wantFindings(t, open(t, w, w, 0), Options{Release: releaseOf(w)}); got != gameOddities {
		t.Errorf("the oddities are %s", got)
	}
}

func TestAModdersMistakeIsTheOnlyFinding(t *testing.T) {
	pristine := game(t)
	for name, c := range map[string]struct {
		mistake func(worldtest.World)
		want    string
	}{
		"a wrong portal":                  {func(w worldtest.World) { misnumber(t, w, tidy|0x180) }, "error portal 0x01010180"},
		"the same among undeclared cells": {func(w worldtest.World) { misnumber(t, w, undercounted|0x120) }, "error portal 0x02020120"},
		"a portal back that was deleted": {func(w worldtest.World) {
			editRoom(t, w, tidy|0x180, func(r *record.EnvCell) { r.CellPortals = r.CellPortals[:1] })
		}, "error portal 0x01010181"},
		"a part that was removed": {func(w worldtest.World) { delete(w[dat.Portal], 0x01000001) }, "error dangling 0x02000001"},
		"a new user of the missing part": {func(w worldtest.World) {
			w.Put(t, dat.Portal, &record.Setup{Header: header(0x02000002), Parts: []space.ID{0x01004E29}})
		}, "error dangling 0x02000002"},
		"another missing part in a broken Setup": {func(w worldtest.World) {
			w.Put(t, dat.Portal, &record.Setup{Header: header(0x02001C4F), Parts: []space.ID{0x01004E29, 0, 0x01004E30}})
		}, "error dangling 0x02001C4F"},
		"a room that is not declared": {func(w worldtest.World) {
			w.Put(t, dat.Cell, &record.EnvCell{Header: header(tidy | (0x100 + roomsEach)), EnvironmentID: 1})
		}, "warning undeclared 0x01010196"},
	} {
		t.Run(name, func(t *testing.T) {
			w := pristine.Clone()
			c.mistake(w)
			setIteration(t, w, gameIteration+1)
			packed, options := open(t, w, pristine, gameIteration+1), Options{Release: releaseOf(pristine)}
			if got := wantFindings(t, packed, options, c.want); got != gameOddities {
				t.Errorf("the oddities are %s", got)
			}
			options.Older = open(t, pristine, pristine, 0)
			for _, in := range []*catalog.Install{packed, open(t, w, pristine, 1)} {
				if got := wantFindings(t, in, options, c.want); got != gameOddities {
					t.Errorf("against the pristine dats, the oddities are %s", got)
				}
			}
		})
	}
}

func TestAWrongPortalFailsEvenIfNothingShowsTheEdit(t *testing.T) {
	pristine := game(t)
	w := pristine.Clone()
	misnumber(t, w, tidy|0x180)
	wantFindings(t, open(t, w, pristine, 1), Options{Release: releaseOf(pristine)}, "error portal 0x00000000")
}

func TestAnEarlierMistakeOfTheModdersIsNoOddity(t *testing.T) {
	pristine := game(t)
	w := pristine.Clone()
	misnumber(t, w, tidy|0x180)
	setIteration(t, w, gameIteration+1)
	in := open(t, w, pristine, gameIteration+1)
	wantFindings(t, in, Options{Release: releaseOf(pristine), Older: in}, "warning portal 0x01010180")
}

func TestAFlawThatNobodyPublishedFailsOnlyDatsThatWereTouched(t *testing.T) {
	pristine := game(t)
	pristine.Put(t, dat.Portal, &record.PalSet{Header: header(0x0F000001), Palettes: []space.ID{0x04000001}})
	options, untouched := Options{Release: releaseOf(pristine)}, open(t, pristine, pristine, 0)
	wantFindings(t, untouched, options, "warning dangling 0x0F000001")

	w := pristine.Clone()
	w.Put(t, dat.Cell, &record.LandBlock{Header: header(0x0505FFFF)})
	wantFindings(t, open(t, w, pristine, 1), options, "warning dangling 0x0F000001")
	w.Put(t, dat.Portal, &record.Palette{Header: header(0x04000002)})
	wantFindings(t, open(t, w, pristine, 1), options, "error dangling 0x0F000001")

	setIteration(t, w, gameIteration+1)
	options.Older = untouched
	if got := wantFindings(t, open(t, w, pristine, gameIteration+1), options); got != gameOddities+", 1 other flaw" {
		t.Errorf("the oddities are %s", got)
	}
}

func TestARecordThatCannotBeDecodedFailsEvenUntouchedDats(t *testing.T) {
	w := game(t)
	w[dat.Portal][0x04000001] = []byte{1}
	wantFindings(t, open(t, w, w, 0), Options{Release: releaseOf(w)}, "error undecodable 0x04000001")
}

func TestAWorldOfOnesOwnAnswersForItsPortalsAndCells(t *testing.T) {
	const dungeon space.ID = 0x99A40000
	demo, options := worldtest.Demo(t), Options{Release: retail.Final()}
	w := demo.Clone()
	misnumber(t, w, dungeon|0x101)
	wantFindings(t, open(t, w, demo, 1), options, "error portal 0x99A40101")

	w = demo.Clone()
	worldtest.Edit(t, w, dat.Cell, dungeon|0xFFFE, func(r *record.LandBlockInfo) { r.NumCells = 5 })
	misnumber(t, w, dungeon|0x105)
	wantFindings(t, open(t, w, demo, 1), options, "warning undeclared 0x99A40105")
	editRoom(t, w, dungeon|0x102, func(r *record.EnvCell) { r.CellPortals = r.CellPortals[:1] })
	wantFindings(t, open(t, w, demo, 1), options, "error portal 0x99A40103", "warning undeclared 0x99A40105")
}

// The dungeon declares too few cells, and has a portal out of range and one that names the wrong portal.
func TestTheDemoWithOneOfEachOddityHasNoError(t *testing.T) {
	demo := worldtest.Demo(t)
	w := demo.Clone()
	worldtest.Edit(t, w, dat.Cell, 0x99A4FFFE, func(r *record.LandBlockInfo) { r.NumCells = 5 })
	misnumber(t, w, 0x99A40101)
	editRoom(t, w, 0x99A40102, func(r *record.EnvCell) { r.CellPortals[0].OtherPortalID = 0 })
	w.Put(t, dat.Portal, &record.Setup{Header: header(0x02001C50), Parts: []space.ID{0x01004E29}})
	w.Put(t, dat.Portal, &record.Setup{Header: header(0x02001C4F), Parts: []space.ID{0}})
	got := wantFindings(t, open(t, w, demo, 2), Options{Release: retail.Final()},
		"warning undeclared 0x99A40105", "warning portal 0x99A40101", "warning portal 0x99A40102")
	if got != "2 Setups with missing parts" {
		t.Errorf("the oddities are %s", got)
	}
}
