package datpack

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/datpatch"
)

// unpatched is what a dat was before patch files were laid over it.
type unpatched struct {
	iteration int32
	had       map[space.ID]bool // for each record that they change
}

// addPatchFile lays a patch over the source, so that the other inputs see the patched dats, and each record keeps the
// iteration that the patch gives it.
func (p *Patch) addPatchFile(ctx context.Context, path string) error {
	file, err := patch.Open(path)
	if err != nil {
		return err
	}
	for _, section := range file.Sections {
		p.rememberUnpatched(&section)
	}
	warnings, err := datpatch.Apply(ctx, p.source.Set, file)
	for _, warning := range warnings {
		p.options.Warn(warning)
	}
	return err
}

func (p *Patch) rememberUnpatched(s *patch.Section) {
	kind := dat.Kind(s.Dat)
	file := p.source.File(kind)
	if p.unpatched[kind] == nil {
		p.unpatched[kind] = &unpatched{had: map[space.ID]bool{}}
		if file != nil {
			p.unpatched[kind].iteration, _ = catalog.Iteration(file) // a dat without one counts as 0
		}
	}
	had := p.unpatched[kind].had
	for _, r := range s.Records {
		_, noted := had[r.ID]
		if noted || r.Change == patch.Purged || r.ID == record.IterationID {
			continue
		}
		old, exists := readRecord(file, r.ID)
		if exists != r.Change.HasData() || !bytes.Equal(old, r.Data) { // a patch from a capture may repeat unchanged records
			had[r.ID] = exists
		}
	}
}

// readRecord takes nil for a dat that is not there. A damaged record exists, and has no bytes.
func readRecord(file *dat.File, id space.ID) (data []byte, exists bool) {
	if file == nil {
		return nil, false
	}
	data, err := file.Read(id)
	return data, !errors.Is(err, dat.ErrNotFound)
}

func (plan *plan) isPatched() bool { return plan.source != nil && plan.source.HasOverlay() }

// includePatchFiles counts their changes, and gives the records that they add an entry version.
func (plan *plan) includePatchFiles(before *unpatched) {
	if !plan.isPatched() {
		return
	}
	plan.OldIteration = before.iteration
	for id, had := range before.had {
		_, replaced := plan.puts[id]
		_, removed := slices.BinarySearch(plan.removed, id)
		_, has := readRecord(plan.source, id)
		switch {
		case replaced || removed: // another input has the last word, and was counted
		case had && has:
			plan.Changed++
		case has:
			plan.Added++
		case had:
			plan.Removed++
		}
	}
	for i := range plan.entries {
		if e := &plan.entries[i]; e.IsOverlaid() && e.Version == 0 {
			e.Version = newEntryVersion
			e.Version = plan.versionFor(e.ID)
		}
	}
}
