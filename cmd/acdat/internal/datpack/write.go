package datpack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/platform/userfile"
)

// Written says what became of one dat.
type Written struct {
	Dat                               dat.Kind
	Path                              string
	Added, Changed, Removed, Inflated int
	OldIteration, Iteration           int32
}

// newEntryVersion is the version that DatReaderWriter gives a new entry.
const newEntryVersion = 2

// Write writes the patched copy into a folder. The dats appear there only once all of them are complete.
func (p *Patch) Write(ctx context.Context, dir string) ([]Written, error) {
	var plans []*plan
	var names []string
	for _, kind := range dat.Kinds() {
		plan, err := p.plan(kind)
		if err != nil {
			return nil, err
		}
		if plan != nil {
			plans, names = append(plans, plan), append(names, plan.name)
		}
	}
	if err := p.checkOutput(dir, names); err != nil {
		return nil, err
	}
	folder, err := userfile.NewFolder(dir)
	if err != nil {
		return nil, err
	}
	defer folder.Discard()
	if err := p.writeAll(ctx, plans, folder); err != nil {
		return nil, fmt.Errorf("%s was not written: %w; if the disk is full, make room or choose another --out", dir, err)
	}
	var results []Written
	for _, plan := range plans {
		plan.Path = filepath.Join(dir, plan.name)
		results = append(results, plan.Written)
	}
	return results, folder.Commit()
}

// writeAll writes the dats in parallel.
func (p *Patch) writeAll(ctx context.Context, plans []*plan, folder *userfile.Folder) error {
	var done, total int64
	files := make([]*os.File, len(plans))
	for i, plan := range plans {
		var err error
		if files[i], err = folder.Create(plan.name); err != nil {
			return err
		}
		if !plan.isCopy() {
			total += int64(len(plan.entries))
		}
	}
	var progress sync.Mutex
	advance := func(records int) {
		progress.Lock()
		defer progress.Unlock()
		done += int64(records)
		p.options.Progress("writing", done, total)
	}
	group, ctx := errgroup.WithContext(ctx)
	for i, plan := range plans {
		group.Go(func() error { return p.writeDat(ctx, plan, files[i], advance) })
	}
	return group.Wait()
}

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

func (p *Patch) writeDat(ctx context.Context, plan *plan, out *os.File, advance func(records int)) error {
	if plan.isCopy() {
		return copyFile(out, plan.source.Path())
	}
	w := dat.NewWriter(out, plan.header)
	added := maps.Clone(plan.puts)
	var buffer []byte
	for i, e := range plan.entries {
		const batch = 1024
		if i%batch == batch-1 {
			advance(batch)
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		stored := e
		if p.options.Inflate {
			e.Flags &^= dat.FlagCompressed
		}
		read := plan.source.AppendStored
		if e.Flags != stored.Flags {
			read = plan.source.Append
		}
		var err error
		if data, replaced := plan.puts[e.ID]; replaced {
			delete(added, e.ID)
			err = w.Add(plan.stamped(e), data)
		} else if buffer, err = read(buffer[:0], stored); err == nil {
			err = w.AddStored(e, buffer)
		}
		if err != nil {
			return err
		}
	}
	for _, id := range slices.Sorted(maps.Keys(added)) {
		if err := w.Add(plan.stamped(dat.Entry{ID: id, Version: plan.versionFor(id)}), added[id]); err != nil {
			return err
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return w.Close()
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

func copyFile(out io.Writer, path string) error {
	in, err := os.Open(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, in.Close())
}
