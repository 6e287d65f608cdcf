package effects

import (
	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/derethkit/derethkit/formats/space"
)

// loadCacheSize is how many values a loadCache keeps.
const loadCacheSize = 4096

// loadCache loads values on demand and keeps the most recently used, absent ones included. It is safe for concurrent
// use, and no caller waits for another's load.
type loadCache[V any] struct {
	load   func(space.ID) (*V, error)
	values *lru.Cache[space.ID, *V]
}

func newLoadCache[V any](load func(space.ID) (*V, error)) *loadCache[V] {
	values, _ := lru.New[space.ID, *V](loadCacheSize) // it fails only for a size below 1
	return &loadCache[V]{load: load, values: values}
}

func (c *loadCache[V]) get(id space.ID) (*V, error) {
	if value, found := c.values.Get(id); found {
		return value, nil
	}
	value, err := c.load(id)
	if err != nil {
		return nil, err
	}
	// Another goroutine may have loaded it meanwhile, and all must share one value.
	if first, found, _ := c.values.PeekOrAdd(id, value); found {
		return first, nil
	}
	return value, nil
}
