package datpack

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
)

// newEntryVersion is the version that DatReaderWriter gives a new entry.
const newEntryVersion = 2

// plan is what to write for one dat.
type plan struct {
	Written
	name    string
	source  *dat.File // nil for a dat that the patch creates
	header  dat.Header
	entries []dat.Entry // in id order
	puts    map[space.ID][]byte
	removed []space.ID // in order
}

func (p *Patch) plan(kind dat.Kind) (*plan, error) {
	plan := &plan{Written: Written{Dat: kind}, name: kind.FileName(), source: p.source.File(kind), header: dat.NewHeader(kind)}
	plan.puts, plan.removed = p.records.Changes(kind)
	if plan.source == nil && len(plan.puts) == 0 {
		if _, asked := p.iterations().Of[kind]; asked {
			return nil, fmt.Errorf("%s has no %v dat to give an iteration; leave it out of --iteration", p.source.Dir(), kind)
		}
		return nil, nil
	}
	history := record.NewIteration(0)
	if plan.source != nil {
		var err error
		if plan.entries, err = plan.source.Entries(); err != nil {
			return nil, err
		}
		plan.name, plan.header = filepath.Base(plan.source.Path()), plan.source.Header()
		if stored, err := record.Get[*record.Iteration](plan.source, record.IterationID); err == nil {
			history = stored
		}
	}
	plan.countChanges(p)
	if err := plan.setIteration(history, p.iterations()); err != nil {
		return nil, err
	}
	plan.includePatchFiles(p.unpatched[kind])
	return plan, nil
}

func (plan *plan) countChanges(p *Patch) {
	plan.entries = slices.DeleteFunc(plan.entries, func(e dat.Entry) bool {
		_, replaced := plan.puts[e.ID]
		_, removed := slices.BinarySearch(plan.removed, e.ID)
		switch {
		case removed:
			plan.Removed++
		case replaced && e.ID != record.IterationID:
			plan.Changed++
		case e.Compressed() && p.options.Inflate:
			plan.Inflated++
		}
		return removed
	})
	plan.Added = len(plan.puts) - plan.Changed
	if _, given := plan.puts[record.IterationID]; given {
		plan.Added--
	}
}

// isCopy reports whether the dat stays as it is. Any other change also puts in an Iteration.
func (plan *plan) isCopy() bool {
	return len(plan.puts) == 0 && plan.Inflated == 0 && !plan.isPatched()
}

// stamped marks an entry as part of the new iteration, which is how ACE finds the records to send to a client.
func (plan *plan) stamped(e dat.Entry) dat.Entry {
	if e.ID != record.IterationID {
		e.Iteration = plan.Iteration
	}
	return e
}

// versionFor returns the entry version that a new record's neighbours of the same type have.
func (plan *plan) versionFor(id space.ID) uint16 {
	at, _ := slices.BinarySearchFunc(plan.entries, id, func(e dat.Entry, id space.ID) int { return cmp.Compare(e.ID, id) })
	for _, e := range plan.entries[max(at-1, 0):min(at+1, len(plan.entries))] {
		if record.TypeOf(plan.Dat, e.ID) == record.TypeOf(plan.Dat, id) {
			return e.Version
		}
	}
	return newEntryVersion
}
