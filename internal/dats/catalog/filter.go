package catalog

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
)

// Filter selects records. Each part that is given must match, and the zero Filter selects everything.
type Filter struct {
	Dats  []dat.Kind
	Types []record.Type
	Range *IDRange
	Areas []space.Area // of the cell dat
}

// IDRange is the ids from First to Last, both included.
type IDRange struct{ First, Last space.ID }

// ParseRange reads FIRST-LAST, or one id.
func ParseRange(text string) (*IDRange, error) {
	first, last, isPair := strings.Cut(strings.Replace(text, "..", "-", 1), "-")
	if !isPair {
		last = first
	}
	var r IDRange
	if r.First.UnmarshalText([]byte(first)) != nil || r.Last.UnmarshalText([]byte(last)) != nil || r.First > r.Last {
		return nil, fmt.Errorf("%q is not a range of ids: write the lower one first, such as 06000000-060000FF", text)
	}
	return &r, nil
}

func isCellType(t record.Type) bool {
	return t == record.TypeLandBlock || t == record.TypeLandBlockInfo || t == record.TypeEnvCell
}

func (f Filter) allowsDat(kind dat.Kind) bool {
	mayHold := func(t record.Type) bool {
		return t == record.TypeUnknown || t == record.TypeIteration || isCellType(t) == (kind == dat.Cell)
	}
	return (f.Dats == nil || slices.Contains(f.Dats, kind)) && (f.Areas == nil || kind == dat.Cell) &&
		(f.Types == nil || slices.ContainsFunc(f.Types, mayHold))
}

func (f Filter) allows(key Key) bool {
	inArea := func(a space.Area) bool { return a.Contains(space.CellID(key.ID).Landblock()) }
	return (f.Types == nil || slices.Contains(f.Types, key.Type())) && (f.Areas == nil || slices.ContainsFunc(f.Areas, inArea)) &&
		(f.Range == nil || key.ID >= f.Range.First && key.ID <= f.Range.Last)
}

// Selects reports whether a record passes the filter.
func (f Filter) Selects(key Key) bool { return f.allowsDat(key.Dat) && f.allows(key) }

// Select lists the records that a filter allows, by dat and then by id.
func (in *Install) Select(filter Filter) ([]Item, error) {
	ids := cmp.Or(filter.Range, &IDRange{Last: math.MaxUint32})
	var items []Item
	for _, file := range in.Files() {
		if !filter.allowsDat(file.Kind()) {
			continue
		}
		entries, err := file.Range(ids.First, ids.Last)
		if err != nil {
			return nil, err
		}
		items = ItemsOf(items, file, slices.DeleteFunc(entries, func(e dat.Entry) bool { return !filter.allows(Key{file.Kind(), e.ID}) }))
	}
	return items, nil
}

// UsualDat returns the dat in which the game keeps a type.
func UsualDat(t record.Type) dat.Kind {
	switch {
	case isCellType(t):
		return dat.Cell
	case t == record.TypeLayoutDesc, t == record.TypeStringTable, t == record.TypeLanguageInfo:
		return dat.Local
	}
	return dat.Portal
}
