// Package worldtest gives tests a copy of the demo world that they can edit and save as dats.
package worldtest

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo"
)

// World is records by dat and id. The bytes are shared between copies, so replace them rather than change them.
type World map[dat.Kind]map[space.ID][]byte

var generated = sync.OnceValues(func() (World, error) {
	dir, err := os.MkdirTemp("", "worldtest")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if err := demo.Write(context.Background(), dir, demo.Options{Seed: demo.DefaultSeed}); err != nil {
		return nil, err
	}
	return read(dir)
})

func read(dir string) (World, error) {
	set, err := dat.OpenSet(dir)
	if err != nil {
		return nil, err
	}
	w := World{}
	for _, file := range set.Files() {
		w[file.Kind()] = map[space.ID][]byte{}
		entries, listErr := file.Entries()
		for err = cmp.Or(err, listErr); len(entries) > 0 && err == nil; entries = entries[1:] {
			w[file.Kind()][entries[0].ID], err = file.Append(nil, entries[0])
		}
	}
	return w, errors.Join(err, set.Close())
}

// Demo returns the whole demo world.
func Demo(t testing.TB) World {
	t.Helper()
	w, err := generated()
	if err != nil {
		t.Fatal(err)
	}
	return w.Clone()
}

// Village returns the demo world with only the nine landblocks around A9B4. A starting area that lay elsewhere is
// moved to the crossroads.
func Village(t testing.TB) World {
	t.Helper()
	w, area := Demo(t), space.Area{Min: 0xA8B3, Max: 0xAAB5}
	maps.DeleteFunc(w[dat.Cell], func(id space.ID, _ []byte) bool {
		return id != record.IterationID && !area.Contains(space.CellID(id).Landblock())
	})
	const charGen space.ID = 0x0E000002
	Edit(t, w, dat.Portal, charGen, func(g *record.CharGen) {
		for _, start := range g.StartingAreas {
			if !area.Contains(start.Locations[0].Cell.Landblock()) {
				start.Locations[0] = g.StartingAreas[0].Locations[0]
			}
		}
	})
	return w
}

// Clone returns a copy that can be edited apart.
func (w World) Clone() World {
	clone := World{}
	for kind, records := range w {
		clone[kind] = maps.Clone(records)
	}
	return clone
}

// IDs lists the records of one type, in order.
func (w World) IDs(kind dat.Kind, of record.Type) []space.ID {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(w[kind])), func(id space.ID) bool { return record.TypeOf(kind, id) != of })
}

// Get decodes a record.
func Get[R record.Record](t testing.TB, w World, kind dat.Kind, id space.ID) R {
	t.Helper()
	r, err := record.Codec{}.Decode(kind, id, w[kind][id])
	if err != nil {
		t.Fatal(err)
	}
	return r.(R)
}

// Put adds or replaces a record.
func (w World) Put(t testing.TB, kind dat.Kind, r record.Record) {
	t.Helper()
	data, err := record.Codec{}.Encode(r)
	if err != nil {
		t.Fatal(err)
	}
	w[kind][r.Head().ID] = data
}

// Edit changes a record.
func Edit[R record.Record](t testing.TB, w World, kind dat.Kind, id space.ID, change func(R)) {
	t.Helper()
	r := Get[R](t, w, kind, id)
	change(r)
	w.Put(t, kind, r)
}

// Save writes the dats to a new folder. Like an editor, it leaves every date and iteration alone.
func (w World) Save(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	for kind, records := range w {
		file, err := os.Create(filepath.Join(dir, kind.FileName()))
		if err != nil {
			t.Fatal(err)
		}
		writer := dat.NewWriter(file, dat.NewHeader(kind))
		for _, id := range slices.Sorted(maps.Keys(records)) {
			_ = writer.Add(dat.Entry{ID: id}, records[id]) // Close reports it
		}
		if err := errors.Join(writer.Close(), file.Close()); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}
