//go:build cgo

package render

import "sync"

// maxBacklog is about how many bytes of pictures a stream may have loaded and not yet uploaded.
const maxBacklog = 24 << 20

// backlog keeps a stream's loaders from filling the heap when frames are too slow to upload what they bring. Only
// finished crowds count, which the stream will take whatever its loaders do.
type backlog struct {
	changed sync.Cond
	bytes   int64
}

func newBacklog() *backlog { return &backlog{changed: sync.Cond{L: new(sync.Mutex)}} }

// load waits for room, and then lets a function fill a new crowd.
func (b *backlog) load(a *assets, populate func(*staticBatch) error) (*staticBatch, error) {
	b.changed.L.Lock()
	for b.bytes > maxBacklog {
		b.changed.Wait()
	}
	b.changed.L.Unlock()

	c, before := newStaticBatch(a), a.decoded.Load()
	err := populate(c)
	if err == nil {
		c.backlogBytes = a.decoded.Load() - before // with what others decoded meanwhile, which errs on the safe side
		b.add(c.backlogBytes)
	}
	return c, err
}

// release is for a crowd that has arrived or left.
func (b *backlog) release(c *staticBatch) {
	b.add(-c.backlogBytes)
	c.backlogBytes = 0
}

func (b *backlog) add(bytes int64) {
	b.changed.L.Lock()
	b.bytes += bytes
	b.changed.L.Unlock()
	b.changed.Broadcast()
}
