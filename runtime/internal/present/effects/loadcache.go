package effects

import (
	"sync"

	"github.com/derethkit/derethkit/formats/space"
)

// loadCacheSize is how many values a shelf takes in before it forgets those that were not asked for meanwhile.
const loadCacheSize = 2048

// loadCache remembers the values used most recently, absent ones included. It is safe for concurrent use, and nobody
// waits for another's load.
type loadCache[V any] struct {
	load         func(space.ID) (*V, error)
	mutex        sync.Mutex
	fresh, stale map[space.ID]*V
}

func (c *loadCache[V]) get(id space.ID) (*V, error) {
	c.mutex.Lock()
	value, isFresh := c.fresh[id]
	older, isStale := c.stale[id]
	c.mutex.Unlock()
	switch {
	case isFresh:
		return value, nil
	case isStale:
		return c.keep(id, older), nil
	}
	value, err := c.load(id)
	if err != nil {
		return nil, err
	}
	return c.keep(id, value), nil
}

// keep returns the value to use, which is another goroutine's if that came first.
func (c *loadCache[V]) keep(id space.ID, value *V) *V {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if first, found := c.fresh[id]; found {
		return first
	}
	if c.fresh == nil || len(c.fresh) >= loadCacheSize {
		c.fresh, c.stale = map[space.ID]*V{}, c.fresh
	}
	c.fresh[id] = value
	return value
}
