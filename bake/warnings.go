package bake

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// Warning is a record that cost the bake something: itself, or a part of itself.
type Warning struct {
	Dat       string     `json:"dat"` // cell, or portal for the portal and highres dats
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

// gatherWarnings gives one warning for each problem of each record, however many values met it.
func gatherWarnings(ledgers [][]cache.Line) []Warning {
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
	}
	for line := range cache.Lines(ledgers) {
		for _, id := range line.Uses {
			if baked[id] {
				continue
			}
			if len(problems[stage.Asset(id)]) == 0 {
				note(cache.Problem{Record: stage.Asset(id), Reason: stage.Missing})
			}
			for _, named := range problems[stage.Asset(id)] {
				named[recordOf(line.Key)] = true
			}
		}
	}

	warnings := []Warning{}
	for source, reasons := range problems {
		kind := dat.Portal
		if source.Aspect == cache.CellContent {
			kind = dat.Cell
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

// recordOf returns the record that stands for a key. For a landblock that is its LandBlockInfo.
func recordOf(key cache.Key) space.ID {
	if key.Kind.ByLandblock() {
		return key.Landblock().InfoID()
	}
	return key.ID
}
