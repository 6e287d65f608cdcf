package datpatch

import (
	"context"
	"errors"
	"fmt"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/platform/plural"
)

// ErrWrongBase means that a patch was made for other dats, or comes out of order.
var ErrWrongBase = errors.New("does not fit the dats")

// Apply lays a patch over a set, which then reads as the patched dats, and returns what its user should know. If the
// patch is refused, the set is as it was.
func Apply(ctx context.Context, set *dat.Set, file *patch.File) (warnings []string, err error) {
	overlays := map[dat.Kind][]dat.Override{}
	for _, s := range file.Sections {
		kind := dat.Kind(s.Dat)
		optional := kind == dat.Highres || kind == dat.Local
		if set.File(kind) == nil && optional && s.From != (patch.State{}) {
			if !s.IsEmpty() {
				warnings = append(warnings, fmt.Sprintf("%s has no %v dat, so that part of %s is left out", set.Dir(), kind, file.Path))
			}
			continue
		}
		misfit, err := whyNot(ctx, set.File(kind), &s)
		if err != nil {
			return nil, err
		}
		if misfit != "" {
			return nil, fmt.Errorf("%s %w in %s: %s", file.Path, ErrWrongBase, set.Dir(), misfit)
		}
		if purged := s.Count(patch.Purged); purged > 0 {
			warnings = append(warnings, fmt.Sprintf("%s lacks %s that the server purged and did not send, so the cell dat is at iteration %d and not %d",
				file.Path, plural.Count(purged, "record"), s.Complete(), s.To.Iteration))
		}
		if s.IsEmpty() {
			continue
		}
		overlays[kind], err = overrides(set.File(kind), &s)
		if err != nil {
			return nil, fmt.Errorf("%s cannot be applied: %w", file.Path, err)
		}
	}
	for kind, records := range overlays {
		set.Overlay(kind, records)
	}
	return warnings, nil
}

// whyNot says why a section is not for a dat, which may be nil, or returns "".
func whyNot(ctx context.Context, file *dat.File, s *patch.Section) (string, error) {
	now := patch.State{Iteration: iterationOf(file)}
	if s.From.Content != 0 {
		h, err := hashDat(ctx, file)
		if err != nil {
			return "", err
		}
		now.Content = h.content()
	}
	switch {
	case now == s.From:
		return "", nil
	case file == nil:
		return fmt.Sprintf("they have no %v dat; give a folder that has %s", s.Dat, dat.Kind(s.Dat).FileName()), nil
	case now == s.To:
		return fmt.Sprintf("the %v dat has this patch already; leave it out", s.Dat), nil
	case now.Iteration < s.From.Iteration:
		return fmt.Sprintf("it needs iteration %d of the %v dat, which is only at %d; give the earlier patches first, in their order",
			s.From.Iteration, s.Dat, now.Iteration), nil
	case now.Iteration > s.From.Iteration:
		return fmt.Sprintf("it needs iteration %d of the %v dat, which is at %d already; give the patches in their order, or start from the dats that it was made for",
			s.From.Iteration, s.Dat, now.Iteration), nil
	}
	return fmt.Sprintf("the %v dat is at the right iteration, %d, but has other records than it was made for; start from those dats, with any earlier patches",
		s.Dat, now.Iteration), nil
}

// overrides leaves a purged record as it is: old ground is better than a hole.
func overrides(file *dat.File, s *patch.Section) ([]dat.Override, error) {
	var records []dat.Override
	if s.Complete() != s.From.Iteration {
		data, err := iterationRecord(s.Complete())
		if err != nil {
			return nil, err
		}
		records = append(records, dat.Override{Entry: entryFor(file, patch.Record{ID: record.IterationID}), Data: data})
	}
	for _, r := range s.Records {
		if len(r.Data) > dat.MaxRecordSize {
			return nil, fmt.Errorf("its %v record %v is larger than the %d bytes that a record may have", s.Dat, r.ID, dat.MaxRecordSize)
		}
		if r.Change != patch.Purged {
			records = append(records, dat.Override{Entry: entryFor(file, r), Data: r.Data, Removed: r.Change == patch.Removed})
		}
	}
	return records, nil
}

// entryFor returns the dat's own entry if it has one, stamped with the iteration by which ACE finds what to send.
func entryFor(file *dat.File, r patch.Record) dat.Entry {
	var e dat.Entry
	if file != nil {
		e, _ = file.Find(r.ID) // a new record has none
	}
	e.ID = r.ID
	if r.ID != record.IterationID {
		e.Iteration = r.Iteration
	}
	return e
}
