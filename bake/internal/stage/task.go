package stage

import (
	"fmt"
	"iter"
	"slices"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// Missing is the reason given for a record that is not in the dats.
const Missing = "is missing"

// Task is the baking of one key. A goroutine uses one Task for all its keys, calling Start before each.
type Task struct {
	Dats *Dats
	Line cache.Line
	Err  error // trouble that ends the bake

	buffer []byte
	// Neighbouring keys are mostly made from the same few records.
	recent [4]decoded
	oldest int
}

type decoded struct {
	source cache.Source
	record record.Record
	reason string // why there is no record
}

// Start begins a key.
func (t *Task) Start(key cache.Key) {
	t.Line = cache.Line{Key: key, Reads: t.Line.Reads[:0], Uses: t.Line.Uses[:0]}
}

// Finish returns the key's line.
func (t *Task) Finish() cache.Line {
	line := t.Line
	slices.Sort(line.Uses)
	line.Reads, line.Uses = slices.Clone(line.Reads), slices.Clone(slices.Compact(line.Uses))
	return line
}

// Depend notes that the value depends on a source.
func (t *Task) Depend(id space.ID, aspect cache.Aspect) {
	t.Line.Reads = append(t.Line.Reads, cache.Source{ID: id, Aspect: aspect})
}

// Use notes that the value names another, which the bake warns of if it does not exist. 0 names nothing.
func (t *Task) Use(id space.ID) {
	if id != 0 {
		t.Line.Uses = append(t.Line.Uses, id)
	}
}

// maxProblems keeps a record with thousands of bad entries from filling the ledger of every landblock that reads it.
const maxProblems = 16

// Warn notes a problem with a record. The text completes a sentence that starts with the record.
func (t *Task) Warn(source cache.Source, format string, args ...any) {
	problem, noted := cache.Problem{Record: source, Reason: fmt.Sprintf(format, args...)}, t.Line.Problems
	first := len(noted)
	for first > 0 && noted[first-1].Record == source {
		first--
	}
	if len(noted)-first >= maxProblems {
		problem.Reason = "has more problems than are listed"
	}
	if !slices.Contains(noted[first:], problem) {
		t.Line.Problems = append(t.Line.Problems, problem)
	}
}

// Asset names an asset in a warning.
func Asset(id space.ID) cache.Source { return cache.Source{ID: id, Aspect: cache.AssetContent} }

// Cell names a record of the cell dat in a warning.
func Cell(id space.ID) cache.Source { return cache.Source{ID: id, Aspect: cache.CellContent} }

// HasAsset reports whether an asset exists.
func (t *Task) HasAsset(id space.ID) bool {
	t.Depend(id, cache.AssetPresence)
	_, found := search(t.Dats.Assets, id)
	return found
}

// Read decodes a record, or warns and returns nil. The referrer is the record that named it, or 0.
func Read[R record.Record](t *Task, source cache.Source, referrer space.ID) R {
	t.Depend(source.ID, source.Aspect)
	return expect[R](t, t.fetch(source), referrer)
}

// Info returns a landblock's LandBlockInfo, or nil if it has none.
func (t *Task) Info(block space.Landblock) *record.LandBlockInfo {
	return optional[*record.LandBlockInfo](t, block.InfoID())
}

// Terrain returns a landblock's LandBlock, or nil if it has none.
func (t *Task) Terrain(block space.Landblock) *record.LandBlock {
	return optional[*record.LandBlock](t, block.TerrainID())
}

// Strings returns a StringTable of the language dat, or nil if there is none.
func (t *Task) Strings(id space.ID) *record.StringTable {
	t.Depend(id, cache.LocalContent)
	i, found := search(t.Dats.Local, id)
	if !found {
		return nil
	}
	source := cache.Source{ID: id, Aspect: cache.LocalContent}
	return expect[*record.StringTable](t, t.decode(source, t.Dats.Local[i], t.Dats.Stamps.Local[i]), 0)
}

// optional reads a record of the cell dat whose absence is no problem.
func optional[R record.Record](t *Task, id space.ID) (none R) {
	t.Depend(id, cache.CellContent)
	if _, found := search(t.Dats.Cells, id); !found {
		return none
	}
	return expect[R](t, t.fetch(Cell(id)), 0)
}

// Interior yields a landblock's interior cells, whether or not its LandBlockInfo counts them.
func (t *Task) Interior(block space.Landblock) iter.Seq[*record.EnvCell] {
	t.Depend(block.TerrainID(), cache.CellInterior)
	first, _ := search(t.Dats.Cells, space.ID(block.Cell(0x100)))
	end, _ := search(t.Dats.Cells, block.InfoID())
	return func(yield func(*record.EnvCell) bool) {
		for i := first; i < end; i++ {
			entry := t.Dats.Cells[i]
			if entry.Size == 0 {
				continue // ACE's tests of the retail files allow empty ones
			}
			cell := expect[*record.EnvCell](t, t.decode(Cell(entry.ID), entry, t.Dats.Stamps.Cells[i]), 0)
			if cell == nil {
				continue
			}
			cell.ID = entry.ID
			if !yield(cell) {
				return
			}
		}
	}
}

func expect[R record.Record](t *Task, d decoded, referrer space.ID) R {
	typed, ok := d.record.(R)
	if ok {
		return typed
	}
	if _, unknown := d.record.(*record.Unknown); unknown && d.source.Aspect == cache.CellContent {
		d.reason = "is empty"
	} else if d.record != nil {
		d.reason = fmt.Sprintf("has the type %v where %v is needed", record.TypeFor(d.record), record.TypeFor(typed))
	}
	t.Line.Problems = append(t.Line.Problems, cache.Problem{Record: d.source, Referrer: referrer, Reason: d.reason})
	return typed
}

func (t *Task) fetch(source cache.Source) decoded {
	for _, d := range t.recent {
		if d.source == source && d.record != nil {
			return d
		}
	}
	entries, stamps := t.Dats.Assets, t.Dats.Stamps.Assets
	if source.Aspect == cache.CellContent {
		entries, stamps = t.Dats.Cells, t.Dats.Stamps.Cells
	}
	i, found := search(entries, source.ID)
	if !found {
		return decoded{source: source, reason: Missing}
	}
	t.oldest = (t.oldest + 1) % len(t.recent)
	t.recent[t.oldest] = t.decode(source, entries[i], stamps[i])
	return t.recent[t.oldest]
}

func (t *Task) decode(source cache.Source, entry dat.Entry, stamp cache.Stamp) decoded {
	file, d := t.Dats.fileOf(source.Aspect, stamp), decoded{source: source}
	hash, err := hashRecord(file, entry, &t.buffer)
	if hash != stamp.Hash {
		t.Err = fmt.Errorf("%s, record %v: it changed during the bake; bake again once nothing is writing to the file",
			file.Path(), entry.ID)
	}
	if err == nil {
		d.record, err = record.Codec{}.Decode(file.Kind(), entry.ID, t.buffer)
	}
	if err != nil {
		d.reason = reasonOf(err)
	}
	return d
}

// SaneFrame is exact.Sane for a frame.
func SaneFrame(f space.Frame) bool {
	return exact.Sane(f.Origin[:]...) && exact.Sane(f.Orientation.W) && exact.Sane(f.Orientation.V[:]...)
}
