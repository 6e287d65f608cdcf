package client

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/derethkit/derethkit/runtime/internal/net/serverpatch"
)

// PatchStage is how far a server's patch has come.
type PatchStage string

// The stages.
const (
	PatchWaiting     PatchStage = "waiting" // for another client that is taking the same patch
	PatchDownloading PatchStage = "downloading"
	PatchBaking      PatchStage = "baking"
	PatchDone        PatchStage = "done"
	PatchStopped     PatchStage = "stopped" // a StateChanged or the chat says why
)

// PatchProgress tells of a patch from the server: at login, or of the land near the player. It comes with each stage, and
// within one at most twice a second.
type PatchProgress struct {
	Stage PatchStage `help:"waiting, downloading, baking, and then done or stopped"`
	Done  int        `help:"records while downloading, and percent while baking"`
	Total int
}

// EventName implements Event.
func (PatchProgress) EventName() string { return "patch" }

func (e PatchProgress) text() string {
	if e.Total == 0 {
		return string(e.Stage)
	}
	return fmt.Sprintf("%s, %d of %d", e.Stage, e.Done, e.Total)
}

// Patching returns how far the server's patch has come, or false if none is under way.
func (c *Client) Patching() (PatchProgress, bool) {
	now := c.patches.progress.now
	return now, now.Stage != ""
}

// patchProgress is the zero value while nothing is under way.
type patchProgress struct {
	now, published PatchProgress
	publishedAt    time.Duration
}

func (p *patchProgress) set(c *Client, now PatchProgress) {
	const interval = 500 * time.Millisecond
	p.now = now
	isDue := now.Stage != p.published.Stage || now.Done == now.Total || c.now-p.publishedAt >= interval
	if now != p.published && isDue {
		p.published, p.publishedAt = now, c.now
		c.emit(now)
	}
}

func (p *patchProgress) end(c *Client, how PatchStage) {
	if p.now.Stage != "" {
		c.emit(PatchProgress{Stage: how})
	}
	*p = patchProgress{}
}

func (p *patches) appendPresent(events []Event) []Event {
	if p.progress.published.Stage == "" {
		return events
	}
	return append(events, p.progress.published)
}

// patchJob is work on the disk, which goes on beside the steps so that the server keeps hearing from the client.
type patchJob struct {
	stop     context.CancelFunc
	ended    chan func()
	progress atomic.Pointer[PatchProgress]
}

// startJob runs work on another goroutine. The function that it returns is called in a later step.
func (p *patches) startJob(work func(context.Context, serverpatch.Progress) func()) {
	ctx, stop := context.WithCancel(context.Background())
	j := &patchJob{stop: stop, ended: make(chan func(), 1)}
	p.job = j
	go func() { j.ended <- work(ctx, j.advance) }()
}

// advance makes one scale of acbake's stages, of which reading the dats is the shorter.
func (j *patchJob) advance(stage string, done, total int64) {
	const reading = 20 // percent
	now := PatchProgress{Stage: PatchBaking, Total: 100}
	switch stage {
	case serverpatch.Waiting:
		now = PatchProgress{Stage: PatchWaiting}
	case "reading":
		now.Done = int(reading * done / max(total, 1))
	case "baking":
		now.Done = reading + int((100-reading)*done/max(total, 1))
	}
	j.progress.Store(&now)
}

func (j *patchJob) cancel() {
	j.stop()
	<-j.ended
}

func (p *patches) stepJob() {
	j := p.job
	var then func()
	select {
	case then = <-j.ended:
	default:
	}
	if now := j.progress.Load(); now != nil {
		p.progress.set(p.c, *now)
	}
	if then != nil {
		j.stop()
		p.job = nil
		then()
	}
}

func patchesAPI() []Entry {
	return []Entry{
		event("A patch from the server has come further.", PatchProgress.text),
		event("The client plays from another cache, as after a patch from the server.", func(e WorldChanged) string { return e.Cache }),
	}
}
