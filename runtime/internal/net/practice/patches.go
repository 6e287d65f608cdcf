package practice

import (
	"maps"
	"slices"

	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
)

// What a client is sent of a patch in a tick. The answers pace its requests, which must keep within the rate limit.
const (
	recordsPerTick = 4
	bytesPerTick   = 32 << 10
)

const noPatching = "Your DAT files are incomplete.\nThis server does not support dynamic DAT updating at this time"

// patchRecords is the last change to each record, by dat.
type patchRecords map[patch.Dat]map[space.ID]*patch.Record

func indexPatches(patches []*patch.Patch) patchRecords {
	index := patchRecords{patch.Portal: {}, patch.Cell: {}, patch.Highres: {}, patch.Local: {}}
	for _, p := range patches {
		for _, s := range p.Sections {
			for i, r := range s.Records {
				index[s.Dat][r.ID] = &s.Records[i]
			}
		}
	}
	return index
}

// patchQueue is the records that a client is yet to be sent.
type patchQueue struct {
	records []queuedRecord
	owed    int // bytes by which the last ticks were over their share
}

type queuedRecord struct {
	*patch.Record
	dat patch.Dat
}

// compareDats looks only at the dats that the client lists, and lets a cell dat without iterations pass.
func (c *client) compareDats(dats []wire.DatIterations) {
	if c.patching {
		return
	}
	older := map[patch.Dat]int32{}
	for _, d := range dats {
		dat, named := patch.DatOf(d.File)
		ours, known := c.server.world.Cache.Iterations[dat.String()]
		switch {
		case !named || !known || d.Total == ours.Current || d.Total == 0 && dat == patch.Cell:
		case d.Total > ours.Current:
			c.boot("Your DAT files are newer than expected")
			return
		default:
			older[dat] = d.Total
		}
	}
	switch {
	case len(older) == 0:
		c.send(&wire.DDDEnd{})
	case c.server.offersPatches() && c.server.canPatch(older):
		c.offerPatch(older)
	default:
		c.boot(noPatching)
	}
}

func (s *Server) offersPatches() bool { return s.config.OfferPatches || len(s.config.Patches) > 0 }

// canPatch reports false for dats that are older than those which the first patch file is for.
func (s *Server) canPatch(older map[patch.Dat]int32) bool {
	if len(s.config.Patches) == 0 {
		return true
	}
	for dat, iteration := range older {
		if first := s.config.Patches[0].Section(dat); first == nil || iteration < first.From.Iteration {
			return false
		}
	}
	return true
}

func (c *client) offerPatch(older map[patch.Dat]int32) {
	offer := new(wire.DDDBegin)
	for _, dat := range slices.Sorted(maps.Keys(older)) {
		current := c.server.world.Cache.Iterations[dat.String()].Current
		revisions := map[int32]wire.DatRevision{current: {}}
		records := c.server.patches[dat]
		for _, id := range slices.Sorted(maps.Keys(records)) {
			if r := records[id]; r.Iteration > older[dat] && r.Iteration <= current {
				revisions[r.Iteration] = c.offerRecord(revisions[r.Iteration], dat, r)
			}
		}
		for _, iteration := range slices.Sorted(maps.Keys(revisions)) {
			revision := revisions[iteration]
			revision.File, revision.Iteration = dat.File(), iteration
			offer.Revisions = append(offer.Revisions, revision)
		}
	}
	for _, r := range c.patchQueue.records {
		offer.Bytes += uint32(len(r.Data))
	}
	c.patching = true
	c.logf("is offered a patch, with %d records to download", len(c.patchQueue.records))
	c.send(offer)
}

// offerRecord only purges the cell dat's records, as ACE does. So nothing can say that one of those is gone.
func (c *client) offerRecord(revision wire.DatRevision, dat patch.Dat, r *patch.Record) wire.DatRevision {
	switch {
	case dat == patch.Cell && r.Change.HasData(), dat != patch.Cell && r.Change == patch.Removed:
		revision.Purge = append(revision.Purge, r.ID)
	case dat != patch.Cell:
		revision.Download = append(revision.Download, r.ID)
		c.patchQueue.records = append(c.patchQueue.records, queuedRecord{r, dat})
	}
	return revision
}

// requestRecord has only the records of the patch files to send. Like ACE, it ignores a request for one that it lacks.
func (c *client) requestRecord(m *wire.DDDRequest) {
	if !c.server.offersPatches() {
		c.boot(noPatching)
		return
	}
	c.logf("asks for the cell record %v", m.ID)
	r := c.server.patches[patch.Cell][m.ID]
	if r != nil && r.Change.HasData() && len(c.patchQueue.records) < patch.MaxRecords {
		c.patchQueue.records = append(c.patchQueue.records, queuedRecord{r, patch.Cell})
	}
}

func (c *client) sendQueuedRecords() {
	q := &c.patchQueue
	q.owed = max(0, q.owed-bytesPerTick)
	for sent := 0; sent < recordsPerTick && q.owed < bytesPerTick && len(q.records) > 0; sent++ {
		m := q.records[0].Message(q.records[0].dat)
		q.records, q.owed = q.records[1:], q.owed+len(m.Data)
		c.send(m)
	}
}
