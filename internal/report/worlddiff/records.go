package worlddiff

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/report/manifest"
)

// kindRecord is the kind of an entry for a record that no changed value stands for. No baked kind has its number.
const (
	kindRecord     cache.Kind = 0
	kindRecordName            = "record"
)

func kindName(kind cache.Kind) string {
	if kind == kindRecord {
		return kindRecordName
	}
	return kind.String()
}

func parseKind(name string) (cache.Kind, error) {
	if strings.EqualFold(name, kindRecordName) {
		return kindRecord, nil
	}
	kind, err := cache.ParseKind(name)
	if err != nil {
		return 0, fmt.Errorf("%w, %s", err, kindRecordName)
	}
	return kind, nil
}

// twoCaches reports whether neither side is a manifest.
func (d *Diff) twoCaches() bool { return d.old.cache != nil && d.new.cache != nil }

// otherRecords gives an entry to each changed record that is not behind one of the changed values. A manifest does not
// say what a value is made from, so with one only the value's own record counts.
func (d *Diff) otherRecords(values [][2]*cache.Line, changes cache.Changes) (entries []Entry, err error) {
	explained := map[cache.Record]bool{}
	for _, pair := range values {
		causes, err := d.causesOf(pair[0], pair[1], changes)
		if err != nil {
			return nil, err
		}
		for _, cause := range causes {
			explained[cause] = true
		}
		if own, has := manifest.OwnRecord(pair[0].Key); has && !d.twoCaches() {
			explained[own] = true
		}
		if pair[0].Key.Kind == cache.KindImage && !d.twoCaches() {
			explained[cache.Record{Dat: dat.Highres.String(), ID: pair[0].Key.ID}] = true
		}
	}
	before, after := d.old.records, d.new.records
	if d.old.cache != nil && d.new.cache == nil {
		before = manifest.Shorten(before)
	} else if d.old.cache == nil && d.new.cache != nil {
		after = manifest.Shorten(after)
	}
	for r, in := range cache.Differences(before, after) {
		if !explained[r] {
			entries = append(entries, d.recordEntry(r, in))
		}
	}
	return entries, nil
}

func (d *Diff) recordEntry(r cache.Record, in cache.Presence) Entry {
	e := Entry{Key: cache.Key{ID: r.ID, Kind: kindRecord}, Change: Changed, Causes: []cache.Record{r}}
	if !in.Before {
		e.Change = Added
	} else if !in.After {
		e.Change = Removed
	}
	switch block := space.CellID(r.ID).Landblock(); {
	case d.twoCaches():
		e.Summary = typeName(r) + " " + e.Change + ", with no effect on what is baked"
	case r == manifest.Rooms(block):
		e.Summary = fmt.Sprintf("this or another room of %v %s", block, e.Change)
	default:
		e.Summary = typeName(r) + " " + e.Change
	}
	return e
}

func typeName(r cache.Record) string {
	for _, kind := range dat.Kinds() {
		if t := record.TypeOf(kind, r.ID); kind.String() == r.Dat && t != record.TypeUnknown {
			return t.String()
		}
	}
	return "record of an unknown type"
}

// iterationNotes names the dats whose iteration differs. That alone is no difference in the world.
func (d *Diff) iterationNotes() (notes []string) {
	for _, name := range slices.Sorted(maps.Keys(d.old.iterations)) {
		was, now := d.old.iterations[name], d.new.iterations[name]
		if was != now && was != 0 && now != 0 {
			notes = append(notes, fmt.Sprintf("The %s dat's iteration went from %d to %d.", name, was, now))
		}
	}
	return notes
}

// coverageNotes says which records a side from an older version has no hashes of.
func (s *side) coverageNotes() []string {
	const note = "%s is from an older version, so %s compared only as far as they are baked; %s it again to compare all."
	name, remedy := filepath.Base(s.path), "write"
	if s.cache != nil {
		remedy = "bake"
	}
	switch {
	case len(s.records) == 0:
		return []string{fmt.Sprintf(note, name, "records are", remedy)}
	case len(s.records) < len(dat.Kinds()):
		return []string{fmt.Sprintf(note, name, "the highres and language dats are", remedy)}
	}
	return nil
}
