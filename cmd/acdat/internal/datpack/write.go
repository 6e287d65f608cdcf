package datpack

import (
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
	"github.com/derethkit/derethkit/internal/platform/userfile"
)

// Written says what became of one dat.
type Written struct {
	Dat                               dat.Kind
	Path                              string
	Added, Changed, Removed, Inflated int
	OldIteration, Iteration           int32
}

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

func copyFile(out io.Writer, path string) error {
	in, err := os.Open(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, in.Close())
}
