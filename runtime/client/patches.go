package client

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/net/refusals"
	"github.com/derethkit/derethkit/runtime/internal/net/serverpatch"
)

// patchTimeout is how long a download may bring nothing. ACE shares 1,000 records a minute among all its clients.
const patchTimeout = 2 * time.Minute

// patches is the exchange about the dats at login, and the patch that the server sends. A replay takes none.
type patches struct {
	base
	baker    serverpatch.Baker
	progress patchProgress
	patchLogin
}

// patchLogin is forgotten with the connection.
type patchLogin struct {
	store        *serverpatch.Store // nil until the server has asked
	kept         *patch.Patch       // nil if there is none
	reportMode   serverpatch.ReportMode
	reported     []wire.DatIterations
	awaitsAnswer bool            // the iterations have been reported, and the server has not answered
	download     *patch.Download // nil unless records are coming
	heardAt      time.Duration
	job          *patchJob
	// cells is nil unless the server has offered patches on this connection. Any other may boot a player who asks.
	cells *serverpatch.Cells
}

func (p *patches) received(message wire.Message) {
	if _, online := p.c.source.(*network); !online {
		return
	}
	switch m := message.(type) {
	case *wire.DDDInterrogation:
		p.onInterrogation()
	case *wire.DDDEnd:
		p.onServerAnswer(nil, false)
	case *wire.DDDBegin:
		p.onServerAnswer(m.Revisions, true)
	case *wire.DDDData:
		p.onRecord(m)
	}
}

// onInterrogation tells the server the iterations, once it is known what is kept from it.
func (p *patches) onInterrogation() {
	if p.store != nil {
		return
	}
	store := serverpatch.NewStore(p.c.ownWorld.inner.Cache, p.c.login.Server, p.baker)
	p.store = store
	if !store.IsUsed() {
		p.report(nil)
		return
	}
	p.startJob(func(ctx context.Context, progress serverpatch.Progress) func() {
		kept, err := store.Load(ctx, progress)
		if err != nil {
			return func() { p.refuse(err) }
		}
		return func() { p.report(kept) }
	})
}

func (p *patches) report(kept *patch.Patch) {
	p.kept, p.reportMode, p.awaitsAnswer = kept, p.c.login.reportMode.FirstUsable(kept), true
	p.c.login.reportMode = serverpatch.ReportComplete
	m := refusals.Iterations(p.c.ownWorld.inner.Cache)
	m.Dats = p.reportMode.Iterations(m.Dats, kept)
	p.reported = m.Dats
	p.c.send(m)
}

// onServerAnswer handles the server's answer: either the dats agree, or it offers what they lack.
func (p *patches) onServerAnswer(missing []wire.DatRevision, offered bool) {
	c := p.c
	if !p.awaitsAnswer {
		return
	}
	p.awaitsAnswer, c.connection.datsAgreed = false, true
	if !offered && p.reportMode == serverpatch.ReportUnpatched {
		p.playUnpatched()
		return
	}
	download, err := patch.NewDownload(p.reported, missing)
	switch {
	case err != nil:
		p.refuse(fmt.Errorf("%w; tell the server's operator", err))
	case c.State() != Connecting:
		c.connection.disconnect(errors.New("the server was too slow to compare the dats; log in again"))
	case p.reportMode == serverpatch.ReportComplete && serverpatch.IsBehind(download.Patch(), p.kept):
		p.c.login.startOver(serverpatch.ReportUnpatched)
	case offered:
		p.startDownload(download)
	default:
		p.commit(nil, func() {
			p.warnOfPurged(errors.New("the server has stopped sending patches; ask its operator for the dats"))
		})
	}
}

func (p *patches) playUnpatched() {
	if p.store.IsUsed() {
		p.store.Forget()
	}
	p.c.changeWorld(p.c.ownWorld)
	p.progress.end(p.c, PatchDone)
}

// startDownload leaves the download to another client that has begun it.
func (p *patches) startDownload(download *patch.Download) {
	p.download, p.heardAt = download, p.c.gameTime
	if download.IsComplete() {
		p.finishDownload()
		return
	}
	reserved, err := p.store.Reserve()
	switch {
	case err != nil:
		p.refuse(err)
	case !reserved:
		p.c.login.startOver(serverpatch.ReportComplete)
	}
}

func (p *patches) onRecord(m *wire.DDDData) {
	if p.download == nil {
		p.onCellRecord(m)
		return
	}
	lacked, err := p.download.Add(m)
	if err != nil {
		p.refuse(fmt.Errorf("%w; tell the server's operator", err))
		return
	}
	if lacked {
		p.heardAt = p.c.gameTime
	}
	if p.download.IsComplete() {
		p.finishDownload()
	}
}

func (p *patches) finishDownload() {
	download := p.download
	p.download = nil
	if done, total := download.Progress(); total > 0 {
		p.progress.set(p.c, PatchProgress{PatchDownloading, done, total})
	}
	p.commit(download.Patch(), p.startCells)
	p.c.send(new(wire.DDDEnd))
}

// commit keeps a download, which may be nil, and moves the client to the server's world. A failure ends the login.
func (p *patches) commit(download *patch.Patch, then func()) {
	isRejected := p.kept != nil && p.reportMode == serverpatch.ReportUnpatched
	p.bake(download, isRejected, func(err error) {
		if err != nil {
			p.refuse(err)
			return
		}
		then()
	})
}

// bake stores a download and bakes it in the background. The client has the new world when ended is told of no error.
func (p *patches) bake(download *patch.Patch, replace bool, ended func(error)) {
	store, own := p.store, p.c.ownWorld
	p.startJob(func(ctx context.Context, progress serverpatch.Progress) func() {
		var patched *World
		kept, err := store.Commit(ctx, download, replace, progress)
		if err == nil {
			patched, err = own.openPatched(store.Cache())
		}
		if err != nil {
			return func() { ended(err) }
		}
		return func() {
			p.kept = kept
			p.c.changeWorld(patched)
			p.progress.end(p.c, PatchDone)
			ended(nil)
		}
	})
}

// refuse ends a login that would fail in the same way again.
func (p *patches) refuse(why error) {
	p.c.connection.disconnect(fmt.Errorf("%w, and the server's patch cannot be used: %w", ErrDats, why))
}

// retryAfterBoot logs in again if there are other iterations to report, and reports whether it does.
func (p *patches) retryAfterBoot() bool {
	if !p.awaitsAnswer || p.reportMode == serverpatch.ReportUnpatched || p.c.State() != Connecting {
		return false
	}
	p.c.login.startOver(p.reportMode + 1)
	return true
}

// isBusy reports whether the login, or the arrival in the world, waits for a patch. Those have limits of their own.
func (p *patches) isBusy() bool {
	switch p.c.State() {
	case Connecting:
		return p.download != nil || p.job != nil
	case Entering:
		return p.holdsArrival()
	}
	return false
}

func (p *patches) step() {
	c := p.c
	switch {
	case p.job != nil:
		p.stepJob()
	case p.download != nil:
		done, total := p.download.Progress()
		p.progress.set(c, PatchProgress{PatchDownloading, done, total})
		if c.gameTime-p.heardAt > patchTimeout {
			c.connection.disconnect(fmt.Errorf("the server sent %d of its patch's %d records, and then none for %v; log in again", done, total, patchTimeout))
		}
	case p.cells != nil:
		p.stepCells()
	}
}

// close drops a download, and stops a bake.
func (p *patches) close() {
	if p.job != nil {
		p.job.cancel()
	}
	if p.store != nil {
		p.store.Release()
	}
	p.patchLogin = patchLogin{}
	p.progress.end(p.c, PatchStopped)
}
