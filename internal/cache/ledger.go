package cache

import (
	"iter"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
)

// Digest identifies a value's uncompressed bytes. It is zero where a bake made no value.
type Digest [16]byte

// Line is the ledger's entry for one key: the value that the bake made for it, if any, and the records that it depends
// on.
type Line struct {
	Key          Key
	Digest       Digest
	Size, Stored uint32 // before and after compression
	Recipe       uint64 // identifies the code that made it
	Reads        []Source
	Uses         []space.ID // the other values that it names
	Problems     []Problem
}

// Baked reports whether there is a value under the key.
func (l *Line) Baked() bool { return l.Size != 0 }

// Aspect is the part of the dats that a Source stands for.
type Aspect uint32

// The aspects. An asset is a record of the portal dat or, failing that, of the highres dat.
const (
	AssetContent  Aspect = iota
	AssetPresence        // only whether the asset exists
	CellContent          // a record of the cell dat
	CellInterior         // all the interior cells of the landblock whose terrain has the id
	RegionTerrain        // the Region's heights and textures
	RegionScenery        // the Region's heights and scene lists
	ModelShape           // whatever the Collision of the model with the id is made from
	LocalContent         // a record of the language dat
	MasterMap            // which record the portal dat's header names as its master map; the id is 0
)

// Source is something that a value was made from. It need not exist: a value also depends on what was missing.
type Source struct {
	ID     space.ID
	Aspect Aspect
}

// Problem is a record that could not be baked, in whole or in part.
type Problem struct {
	Record   Source
	Referrer space.ID // the record that named it, or 0
	Reason   string   // completes a sentence that starts with the record
}

// Stamps holds a hash of everything that the bake could read, so that the next one can tell what changed.
type Stamps struct {
	Assets, Cells                []Stamp // in id order
	RegionTerrain, RegionScenery uint64
	Local                        []Stamp // the few records of the language dat that are baked
	MasterMap                    space.ID
	// Unread holds the records that no stage can read, for diffs: the rest of the language dat, highres records that
	// the portal dat hides, and cell records outside the world. It lists every dat by name, or none in an older cache.
	Unread []Pair[string, []Stamp]
}

// Stamp is the hash of one record.
type Stamp struct {
	Hash    uint64
	ID      space.ID
	Highres uint32 // 1 if the record is in the highres dat
}

type ledger struct{ Lines []Line }

// Lines yields every line of a ledger that is held table by table.
func Lines(tables [][]Line) iter.Seq[*Line] {
	return func(yield func(*Line) bool) {
		for _, lines := range tables {
			for i := range lines {
				if !yield(&lines[i]) {
					return
				}
			}
		}
	}
}

// Pairs yields the two lines for each key that either ledger has. Where one lacks the key, its line has nothing else.
func Pairs(before, after [][]Line) iter.Seq2[*Line, *Line] {
	return func(yield func(*Line, *Line) bool) {
		a, b := slices.Collect(Lines(before)), slices.Collect(Lines(after))
		for more := true; more && len(a)+len(b) > 0; {
			switch {
			case len(b) == 0 || len(a) > 0 && a[0].Key.Compare(b[0].Key) < 0:
				more, a = yield(a[0], &Line{Key: a[0].Key}), a[1:]
			case len(a) == 0 || b[0].Key.Compare(a[0].Key) < 0:
				more, b = yield(&Line{Key: b[0].Key}, b[0]), b[1:]
			default:
				more, a, b = yield(a[0], b[0]), a[1:], b[1:]
			}
		}
	}
}
