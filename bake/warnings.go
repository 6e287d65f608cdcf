package bake

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/bake/internal/cells"
	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// Warning is a record that could not be baked, in whole or in part.
type Warning struct {
	Dat       string     `json:"dat"` // cell, local, or portal for the portal and highres dats
	ID        space.ID   `json:"id"`
	Reason    string     `json:"reason"`
	Referrers []space.ID `json:"referrers"` // the records that name it
}

func (w Warning) String() string {
	text := fmt.Sprintf("%s record %v %s", w.Dat, w.ID, w.Reason)
	const shown = 5
	var names []string
	for _, id := range w.Referrers[:min(len(w.Referrers), shown)] {
		names = append(names, id.String())
	}
	if names != nil {
		text += "; named by " + strings.Join(names, ", ")
	}
	if len(w.Referrers) > shown {
		text += fmt.Sprintf(" and %d more", len(w.Referrers)-shown)
	}
	return text
}

// maxLacking is how many missing records are named for one value.
const maxLacking = 1024

// gatherWarnings gives one warning for each problem of each record, however many values met it.
func gatherWarnings(ledgers [][]cache.Line, dats *stage.Dats) []Warning {
	type referrers map[space.ID]bool
	problems := map[cache.Source]map[string]referrers{}
	note := func(p cache.Problem) {
		if problems[p.Record] == nil {
			problems[p.Record] = map[string]referrers{}
		}
		if problems[p.Record][p.Reason] == nil {
			problems[p.Record][p.Reason] = referrers{}
		}
		if p.Referrer != 0 {
			problems[p.Record][p.Reason][p.Referrer] = true
		}
	}
	baked := map[space.ID]bool{}
	for line := range cache.Lines(ledgers) {
		if line.Baked() && !line.Key.Kind.ByLandblock() {
			baked[line.Key.ID] = true
		}
		for _, p := range line.Problems {
			note(p)
		}
		for _, p := range missingRooms(line.Key, dats) {
			note(p)
		}
	}
	for line := range cache.Lines(ledgers) {
		if !slices.ContainsFunc(line.Uses, func(id space.ID) bool { return !baked[id] }) {
			continue
		}
		lacking := slices.DeleteFunc(slices.Clone(line.Uses), func(id space.ID) bool { return baked[id] })
		if len(lacking) > maxLacking {
			owner := stage.Asset(line.Key.ID)
			if line.Key.Kind.ByLandblock() {
				owner = stage.Cell(line.Key.Landblock().InfoID())
			}
			note(cache.Problem{Record: owner, Reason: fmt.Sprintf("names %d missing records, of which %d are listed", len(lacking), maxLacking)})
			lacking = lacking[:maxLacking]
		}
		for id, referrer := range referrersOf(line.Key, lacking, dats) {
			if len(problems[stage.Asset(id)]) == 0 {
				note(cache.Problem{Record: stage.Asset(id), Reason: stage.Missing})
			}
			for _, named := range problems[stage.Asset(id)] {
				named[referrer] = true
			}
		}
	}

	warnings := []Warning{}
	for source, reasons := range problems {
		kind := dat.Portal
		switch source.Aspect {
		case cache.CellContent:
			kind = dat.Cell
		case cache.LocalContent:
			kind = dat.Local
		}
		for reason, named := range reasons {
			warnings = append(warnings, Warning{kind.String(), source.ID, reason, append([]space.ID{}, slices.Sorted(maps.Keys(named))...)})
		}
	}
	slices.SortFunc(warnings, func(a, b Warning) int {
		return cmp.Or(cmp.Compare(a.Dat, b.Dat), cmp.Compare(a.ID, b.ID), cmp.Compare(a.Reason, b.Reason))
	})
	return warnings
}

// missingRooms checks the rooms that a landblock's LandBlockInfo names. The ledger does not hold this, so that neither
// the objects nor the rooms are baked again when only the other changes.
func missingRooms(key cache.Key, dats *stage.Dats) []cache.Problem {
	if key.Kind != cache.KindObjects {
		return nil
	}
	info := (&stage.Task{Dats: dats}).Info(key.Landblock())
	if info == nil {
		return nil
	}
	return cells.MissingRooms(dats, key.Landblock(), info)
}

// referrersOf returns the records behind a key that name each of some sorted ids. The ledger does not say which of a
// landblock's rooms names what, so those are read again.
func referrersOf(key cache.Key, ids []space.ID, dats *stage.Dats) iter.Seq2[space.ID, space.ID] {
	return func(yield func(id, referrer space.ID) bool) {
		named := func(referrer space.ID, among []space.ID) bool {
			return !slices.ContainsFunc(among, func(id space.ID) bool {
				_, wanted := slices.BinarySearch(ids, id)
				return wanted && !yield(id, referrer)
			})
		}
		switch {
		case key.Kind == cache.KindCells:
			for room := range (&stage.Task{Dats: dats}).Interior(key.Landblock()) {
				if !named(room.ID, cells.Uses(room)) {
					return
				}
			}
		case key.Kind.ByLandblock():
			named(key.Landblock().InfoID(), ids)
		default:
			named(key.ID, ids)
		}
	}
}
