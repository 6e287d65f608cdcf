// Package datpatch makes a patch from two sets of dats, and lays patches over a set without writing to it.
package datpatch

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/formats/record"
)

// Make returns what turns one set of dats into another, and what its maker should know.
func Make(ctx context.Context, before, after *dat.Set) (p *patch.Patch, warnings []string, err error) {
	p = new(patch.Patch)
	for _, kind := range dat.Kinds() {
		from, to := before.File(kind), after.File(kind)
		if to == nil {
			if from != nil {
				warnings = append(warnings, fmt.Sprintf("%s has no %v dat, so the patch leaves that dat as it is", after.Dir(), kind))
			}
			continue
		}
		section, err := makeSection(ctx, from, to)
		if err != nil {
			return nil, nil, err
		}
		p.Sections = append(p.Sections, section)
		if from == nil {
			warnings = append(warnings, fmt.Sprintf("%s has no %v dat, so the patch holds all of it, and fits only dats without one", before.Dir(), kind))
			continue
		}
		if len(section.Records) > 0 && section.To.Iteration <= section.From.Iteration {
			warnings = append(warnings, fmt.Sprintf("the %v dat has changed and its iteration has not risen, so a server cannot tell who has the patch", kind))
		}
		if from.Header().MasterMapID != to.Header().MasterMapID {
			warnings = append(warnings, fmt.Sprintf("the header of the %v dat names another master map, which a patch cannot carry", kind))
		}
	}
	return p, warnings, nil
}

func makeSection(ctx context.Context, from, to *dat.File) (patch.Section, error) {
	s := patch.Section{Dat: patch.Dat(to.Kind())}
	before, err := hashDat(ctx, from)
	if err != nil {
		return s, err
	}
	after, err := hashDat(ctx, to)
	if err != nil {
		return s, err
	}
	s.From = patch.State{Iteration: iterationOf(from), Content: before.content()}
	s.To = patch.State{Iteration: iterationOf(to), Content: after.content()}

	for i, j := 0, 0; i < len(before.entries) || j < len(after.entries); {
		switch {
		case j == len(after.entries) || i < len(before.entries) && before.entries[i].ID < after.entries[j].ID:
			s.Records = append(s.Records, patch.Record{ID: before.entries[i].ID, Change: patch.Removed, Iteration: s.To.Iteration})
			i++
		case i == len(before.entries) || after.entries[j].ID < before.entries[i].ID:
			err = addRecord(&s, patch.Added, to, after.entries[j])
			j++
		default:
			if before.hashes[i] != after.hashes[j] {
				err = addRecord(&s, patch.Changed, to, after.entries[j])
			}
			i, j = i+1, j+1
		}
		if err != nil {
			return s, err
		}
	}
	return s, dropUsualIteration(&s)
}

// addRecord keeps the entry's iteration if it is one of the patch's. Many editors leave it alone.
func addRecord(s *patch.Section, change patch.Change, file *dat.File, e dat.Entry) error {
	data, err := file.Append(nil, e)
	if e.Iteration <= s.From.Iteration || e.Iteration > s.To.Iteration {
		e.Iteration = s.To.Iteration
	}
	s.Records = append(s.Records, patch.Record{ID: e.ID, Change: change, Iteration: e.Iteration, Data: data})
	return err
}

// dropUsualIteration leaves the Iteration record out if applying the section would make the same one.
func dropUsualIteration(s *patch.Section) error {
	usual, err := iterationRecord(s.To.Iteration)
	s.Records = slices.DeleteFunc(s.Records, func(r patch.Record) bool {
		return r.ID == record.IterationID && s.From.Iteration != s.To.Iteration && bytes.Equal(r.Data, usual)
	})
	return err
}
