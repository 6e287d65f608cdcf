package cache

import (
	"encoding/binary"
	"sort"
	"sync/atomic"

	"github.com/dgraph-io/badger/v4/fb"
	"github.com/dgraph-io/badger/v4/y"

	"github.com/derethkit/derethkit/internal/platform/mapped"
)

// prefetchSize is how much is asked of the disk at a time. Neighbouring values are often needed together.
const prefetchSize = 64 << 10

// prefetcher asks the disk for just the parts of a table that are about to be read. A client's start needs some
// hundreds of places in the cache, and the system would read its whole read-ahead around each.
type prefetcher struct {
	data      mapped.Bytes
	index     *fb.TableIndex
	requested []atomic.Bool // for each prefetchSize of the data
}

// newPrefetcher needs a table that Badger has opened. Such a table ends with its index and its checksum, each
// followed by its length.
func newPrefetcher(data mapped.Bytes) *prefetcher {
	cutLast := func(b []byte) (before, last []byte) {
		end := len(b) - 4
		start := end - int(binary.BigEndian.Uint32(b[end:]))
		return b[:start], b[start:end]
	}
	rest, _ := cutLast(data)
	_, index := cutLast(rest)
	return &prefetcher{data, fb.GetRootAsTableIndex(index, 0), make([]atomic.Bool, len(data)/prefetchSize+1)}
}

// prefetch requests the blocks that hold the keys from first to last, unless it has done so before.
func (p *prefetcher) prefetch(first, last []byte) {
	var block fb.BlockOffset
	startsAfter := func(i int, key []byte) bool {
		p.index.Offsets(&block, i)
		return y.CompareKeys(block.KeyBytes(), key) > 0
	}
	count := p.index.OffsetsLength()
	after := sort.Search(count, func(i int) bool { return startsAfter(i, first) })
	for i := max(after-1, 0); i < count && !startsAfter(i, last); i++ {
		p.request(int(block.Offset()), int(block.Offset()+block.Len()))
	}
}

func (p *prefetcher) request(start, end int) {
	for part := start / prefetchSize; part*prefetchSize < end; part++ {
		if !p.requested[part].Swap(true) {
			p.data.Prefetch(part*prefetchSize, (part+1)*prefetchSize)
		}
	}
}
