package serverpatch

import (
	"iter"
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/sim/stream"
)

// How far from the player purged records matter, in rings of landblocks. Each batch costs a rebake, so one that is
// started early takes in more.
const (
	collisionRings = 1 // the ground that the player needs now
	prefetchRings  = 2
	batchRings     = 4
)

const (
	maxUnanswered = 32
	// CellTimeout is how long a server may leave all requests unanswered. ACE ignores one for a record that it lacks.
	CellTimeout = 30 * time.Second
)

// Cells decides which purged records of the cell dat to ask for, a batch at a time, as the player comes near them. It
// asks for each only once.
type Cells struct {
	download *patch.Download
	unasked  map[space.Landblock][]space.ID
	tried    map[space.ID]bool
	batch
}

// batch is the records that are baked together.
type batch struct {
	blocks          []space.Landblock
	queue           []space.ID
	unanswered      map[space.ID]bool
	received, total int
	heardAt         time.Duration
}

// NewCells starts with the patch that is kept.
func NewCells(kept *patch.Patch) *Cells {
	c := &Cells{tried: map[space.ID]bool{}}
	c.EndBatch(kept)
	return c
}

// EndBatch goes on with the patch that is kept now, in which other clients may have filled in records too.
func (c *Cells) EndBatch(kept *patch.Patch) {
	c.download, c.unasked, c.batch = kept.Remainder(), map[space.Landblock][]space.ID{}, batch{unanswered: map[space.ID]bool{}}
	for id := range c.download.Purged() {
		if !c.tried[id] {
			block := space.CellID(id).Landblock()
			c.unasked[block] = append(c.unasked[block], id)
		}
	}
}

// Lacks reports whether the ground at a place is still to come.
func (c *Cells) Lacks(at space.CellID) bool {
	return anyWithin(at, collisionRings, func(block space.Landblock) bool { return c.unasked[block] != nil || c.InBatch(block) })
}

// InBatch reports whether records of a landblock are in the batch that is under way.
func (c *Cells) InBatch(block space.Landblock) bool { return slices.Contains(c.blocks, block) }

// landblocksNear yields the landblocks around a place, nearest first. For a room it yields only that room's.
func landblocksNear(at space.CellID, rings int) iter.Seq[space.Landblock] {
	if at.Indoors() {
		rings = 0
	}
	centre := at.Landblock()
	return func(yield func(space.Landblock) bool) {
		for offset := range stream.Rings(rings) {
			block, inWorld := space.LandblockAt(centre.X()+offset.X, centre.Y()+offset.Y)
			if inWorld && !yield(block) {
				return
			}
		}
	}
}

func anyWithin(at space.CellID, rings int, test func(space.Landblock) bool) bool {
	for block := range landblocksNear(at, rings) {
		if test(block) {
			return true
		}
	}
	return false
}

// Requests returns what to ask for now, with the player at a place.
func (c *Cells) Requests(at space.CellID, now time.Duration) (requests []*wire.DDDRequest) {
	isUnasked := func(block space.Landblock) bool { return c.unasked[block] != nil }
	switch {
	case len(c.unasked) == 0:
	case anyWithin(at, collisionRings, isUnasked):
		c.enqueue(at, collisionRings)
	case c.total == 0 && anyWithin(at, prefetchRings, isUnasked):
		c.enqueue(at, batchRings)
	}
	if len(c.unanswered) == 0 {
		c.heardAt = now
	}
	for len(c.queue) > 0 && len(c.unanswered) < maxUnanswered {
		id := c.queue[0]
		c.queue, c.unanswered[id], c.tried[id] = c.queue[1:], true, true
		requests = append(requests, &wire.DDDRequest{Type: wire.CellRecordType(id), ID: id})
	}
	return requests
}

// enqueue puts the records around a place before any others.
func (c *Cells) enqueue(at space.CellID, rings int) {
	var ids []space.ID
	for block := range landblocksNear(at, rings) {
		if unasked := c.unasked[block]; unasked != nil {
			slices.Sort(unasked)
			ids, c.blocks = append(ids, unasked...), append(c.blocks, block)
			delete(c.unasked, block)
		}
	}
	c.queue, c.total = append(ids, c.queue...), c.total+len(ids)
}

// Add takes a record from the server.
func (c *Cells) Add(m *wire.DDDData, now time.Duration) error {
	lacked, err := c.download.Add(m)
	if lacked {
		c.received++
	}
	if m.File == wire.CellDat() && c.unanswered[m.ID] {
		delete(c.unanswered, m.ID)
		c.heardAt = now
	}
	return err
}

// GiveUp stops waiting if the server has been silent for too long, and returns for how many records.
func (c *Cells) GiveUp(now time.Duration) (lost int) {
	if len(c.unanswered) == 0 || now-c.heardAt < CellTimeout {
		return 0
	}
	lost = len(c.unanswered) + len(c.queue)
	for _, id := range c.queue {
		c.tried[id] = true
	}
	c.queue = nil
	clear(c.unanswered)
	return lost
}

// Interrupt is called when the character leaves the world, since ACE then takes no requests. What has not come is asked
// for again in a later batch.
func (c *Cells) Interrupt() {
	for id := range c.unanswered {
		delete(c.tried, id)
	}
	c.queue = nil
	clear(c.unanswered)
}

// Progress returns how many records of the batch have come, and how many it has. Without a batch both are 0.
func (c *Cells) Progress() (done, total int) { return min(c.received, c.total), c.total }

// IsAnswered reports whether there is a batch, and nothing more of it is awaited.
func (c *Cells) IsAnswered() bool { return c.total > 0 && len(c.queue)+len(c.unanswered) == 0 }

// Patch returns what has come since the last batch ended, or nil if nothing has.
func (c *Cells) Patch() *patch.Patch {
	if c.received == 0 {
		return nil
	}
	return c.download.Patch()
}
