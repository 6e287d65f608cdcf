package client

import (
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/platform/plural"
	"github.com/derethkit/derethkit/runtime/internal/net/serverpatch"
)

// longestHold is for a player who waits in portal space for patched ground. ACE logs one off after five minutes there.
const longestHold = 4 * time.Minute

// startCells fetches nothing that could not be baked, which would leave the server's cache behind its patch.
func (p *patches) startCells() {
	if err := p.store.CheckCanBake(); err != nil {
		p.warnOfPurged(err)
		return
	}
	p.cells = serverpatch.NewCells(p.kept)
}

func (p *patches) warnOfPurged(why error) {
	if serverpatch.LacksCells(p.kept) {
		p.c.notice("Some places are out of date, since %v.", why)
	}
}

// holdsArrival reports whether the player should stay in portal space, since the ground there is still to come.
func (p *patches) holdsArrival() bool {
	c := p.c
	return p.cells != nil && c.arrival.inPortal && c.gameTime-c.arrival.began < longestHold && p.cells.Lacks(c.body.At.Cell)
}

// stepCells asks for the purged records near the player, and has each batch baked.
func (p *patches) stepCells() {
	c := p.c
	if c.State() == Playing || c.State() == Entering && c.arrival.inPortal {
		for _, request := range p.cells.Requests(c.body.At.Cell, c.gameTime) {
			c.send(request)
		}
	}
	if p.cells == nil { // sending has ended the connection
		return
	}
	if lost := p.cells.GiveUp(c.gameTime); lost > 0 {
		c.notice("The server has not sent %s of the land here, which stays as it was until your next login.", plural.Count(lost, "record"))
	}
	if done, total := p.cells.Progress(); total > 0 {
		p.progress.set(c, PatchProgress{PatchDownloading, done, total})
	}
	if p.cells.IsAnswered() {
		p.bakeCells()
	}
}

func (p *patches) onCellRecord(m *wire.DDDData) {
	if p.cells == nil {
		return
	}
	if err := p.cells.Add(m, p.c.gameTime); err != nil {
		p.c.notice("The server's patch cannot be used, since %v. The land stays as it was.", err)
		if p.job == nil {
			p.progress.end(p.c, PatchStopped)
		}
		p.cells = nil
	}
}

// bakeCells lets the player play on, on the old ground if it fails.
func (p *patches) bakeCells() {
	c, cells := p.c, p.cells
	download := cells.Patch()
	if download == nil {
		cells.EndBatch(p.kept)
		p.progress.end(c, PatchStopped)
		return
	}
	p.bake(download, false, func(err error) {
		if err != nil {
			c.notice("The land here stays as it was, since the server's patch cannot be baked: %v.", err)
			p.progress.end(c, PatchStopped)
		} else if cells.InBatch(c.body.At.Cell.Landblock()) {
			c.placeOnNewGround()
		}
		cells.EndBatch(p.kept)
	})
}

// placeOnNewGround puts the player on ground that has changed: where the server said if it is arriving, and else where it is.
func (c *Client) placeOnNewGround() {
	self := c.table.Player()
	if self == nil {
		return
	}
	at := c.body.Position()
	if c.arrival.inPortal {
		at = self.Reported()
	}
	if !at.Cell.Indoors() {
		ground, err := c.world.inner.OnGround(at)
		if err == nil && ground.Origin[2] > at.Origin[2] {
			at = ground
		}
	}
	c.movement.place(at)
}

func (p *patches) reset() {
	if p.cells != nil {
		p.cells.Interrupt()
	}
}
