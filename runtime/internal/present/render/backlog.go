//go:build cgo

package render

import "sync"

// maxBacklog is roughly how many bytes of textures a stream may have loaded and not yet uploaded.
const maxBacklog = 24 << 20

// backlog makes a stream's loaders wait while too much is waiting to be uploaded, so that slow frames cannot fill the
// heap. Only finished batches count. The stream takes those without any loader's help, so the wait cannot deadlock.
type backlog struct {
	changed sync.Cond
	bytes   int64
}

func newBacklog() *backlog { return &backlog{changed: sync.Cond{L: new(sync.Mutex)}} }

// load waits until the backlog is short enough, and then calls populate on a new batch.
func (b *backlog) load(a *assets, populate func(*staticBatch) error) (*staticBatch, error) {
	b.changed.L.Lock()
	for b.bytes > maxBacklog {
		b.changed.Wait()
	}
	b.changed.L.Unlock()

	batch, before := newStaticBatch(a), a.decoded.Load()
	err := populate(batch)
	if err == nil {
		batch.backlogBytes = a.decoded.Load() - before // this includes what other loaders decoded meanwhile, which errs on the safe side
		b.add(batch.backlogBytes)
	}
	return batch, err
}

// release takes a batch out of the backlog, once it has been uploaded or unloaded.
func (b *backlog) release(batch *staticBatch) {
	b.add(-batch.backlogBytes)
	batch.backlogBytes = 0
}

func (b *backlog) add(bytes int64) {
	b.changed.L.Lock()
	b.bytes += bytes
	b.changed.L.Unlock()
	b.changed.Broadcast()
}
